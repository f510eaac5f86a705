// The picture of Sprouts and of Brussels Sprouts.

import { classes, svg } from "../../dom";
import { plural } from "../../words";
import { at, disc, text } from "../pieces";
import { type Sheet, type Sketch, spot } from "../sketch";
import { type Point, ahead, between, heading, neighbours, pairs } from "./geometry";
import { paperOf } from "./ink";

const TARGET = 38;

/** A smooth path that keeps close to the points. */
export function curve(points: Point[]): string {
  const pair = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const bends = pairs(points.slice(1)).map(([point, next]) => `Q${pair(point)} ${pair(between(point, next))}`);
  return `M${pair(points[0]!)}L${pair(between(points[0]!, points[1]!))}${bends.join("")}L${pair(points.at(-1)!)}`;
}

export function sheet(panel: Sheet): Sketch {
  const paper = paperOf(panel);
  const corners = panel.regions.flat(2);
  const links = neighbours(paper);
  const strokes = paper.strokes.map(({ points, of }) => {
    const kind = { ink: true, arm: typeof of === "string", newest: of === panel.lines.length - 1 };
    return svg("path", { d: curve(points), class: classes(kind) });
  });
  const numbered = (number: number, isAlive: boolean, radius: number) => [
    disc(radius, isAlive ? "sprout" : "sprout dead"),
    text(String(number), 0, 0, classes({ number: true, small: radius < 10, dead: !isAlive })),
  ];
  const spots = paper.spots.map((point, index) => {
    const id = corners.find(({ name }) => parseInt(name) === index + 1)?.spot;
    const place = at(point.x, point.y);
    if (paper.hasCrosses) return svg("g", { transform: place }, numbered(index + 1, id !== undefined, 7));
    const name = `spot ${index + 1} with ${plural(links.get(point)!.length, "line")}`;
    const halo = id && [disc(TARGET / 2, "hit"), disc(17, "halo")];
    return spot(id ?? null, name, place, halo, numbered(index + 1, id !== undefined, id ? 11.5 : 8));
  });
  const arms = paper.strokes.map(({ points: [centre, tip], of }) => {
    const corner = paper.hasCrosses && corners.find(({ name }) => name === of);
    if (!corner) return null;
    const { x, y } = ahead(tip!, heading(centre!, tip!), 3);
    const beside = ahead({ x: 0, y: 0 }, heading(centre!, tip!) + 1.5, 9);
    const letter = text(corner.name.slice(-1), beside.x, beside.y, "note small");
    return spot(corner.spot, `arm ${corner.name}`, at(x, y), disc(TARGET / 2, "hit"), disc(14, "halo"), letter);
  });
  const lines = panel.lines.map(({ from, to }, index) => `${from} to ${to} through ${panel.spots + index + 1}`);
  const count = `${paper.spots.length} ${paper.hasCrosses ? "crosses" : "spots"}`;
  return {
    box: [0, 0, paper.side, paper.side],
    target: TARGET,
    shapes: [strokes, svg("path", { class: "pencil" }), spots, arms],
    description: `${count}, with ${lines.length > 0 ? `lines from ${lines.join(", ")}` : "no lines"}`,
  };
}
