// Graphs, and pictures that grow from the ground.

import { type Child, classes, svg } from "../dom";
import type { Graph } from "../protocol";
import { type Point, between } from "./paper/geometry";
import { at, piece, pieceName, text } from "./pieces";
import { type Sketch, type Style, spot } from "./sketch";

const VERTEX = 19;
const MARGIN = 32;
/** The engine places smaller circles. */
const SCALE = 1.25;
const TARGET = 44;

type Edge = Graph["edges"][number];

export function graph(panel: Graph, { look, isNarrow }: Style): Sketch {
  const { vertices, edges, ground } = panel;
  // A wide graph stands on its end on a phone.
  const reach = (axis: "x" | "y") => Math.max(...vertices.map((vertex) => vertex[axis]));
  const isTurned = isNarrow && reach("x") > Math.max(360, 1.3 * reach("y"));
  const scaled = ({ x, y }: Point) => (isTurned ? { x: SCALE * y, y: SCALE * x } : { x: SCALE * x, y: SCALE * y });
  const places = ground === null ? vertices.map(scaled) : vertices;
  const standing = places.filter((_, index) => index !== ground);
  const xs = (standing.length > 0 ? standing : [{ x: 0 }]).map(({ x }) => x);
  const ys = (places.length > 0 ? places : [{ y: 0 }]).map(({ y }) => y);
  const above = edges.some((edge) => edge.from === edge.to) ? 56 : ground === null ? MARGIN : 20;
  const [left, top] = [Math.min(...xs) - MARGIN, Math.min(...ys) - above];
  const [width, height] = [Math.max(...xs) + MARGIN - left, Math.max(...ys) + (ground === null ? MARGIN : 16) - top];

  const isOut = (vertex: number) => ["gone", "blocked"].includes(vertices[vertex]!.holds);
  const edgeName = ({ from, to, owner, directed }: Edge) =>
    `${owner ? `${owner}’s ` : ""}edge ${vertices[from]!.name} ${directed ? "to" : "–"} ${vertices[to]!.name}`;
  const lines = edges.map((edge) => {
    const [d, middle, arrow] = curve(edge, panel, places);
    const colour = edge.owner?.toLowerCase() ?? (ground === null ? "plain" : "either");
    const line = svg("path", {
      d,
      class: classes({
        edge: true,
        [`edge-${colour}`]: true,
        cut: !edge.spot || isOut(edge.from) || isOut(edge.to),
        recent: edge.last,
      }),
    });
    const grip = svg("circle", { r: TARGET / 2, cx: middle.x, cy: middle.y, class: "hit" });
    const halo = edge.spot && [grip, svg("path", { d, class: "halo along" })];
    return spot(edge.spot, edgeName(edge), null, halo, line, !isOut(edge.from) && arrow);
  });
  const dots = vertices.map((vertex, index): Child => {
    const place = at(places[index]!.x, places[index]!.y);
    if (ground !== null) {
      const joint = [svg("circle", { r: 8.5, class: "joint" }), text(vertex.name, 0, 0, "small")];
      return index !== ground && vertex.spot && svg("g", { transform: place }, joint);
    }
    const stands = !isOut(index) && piece(vertex.holds, look);
    const name = vertex.name.length > 6 ? `${vertex.name.slice(0, 5)}…` : vertex.name;
    return spot(
      vertex.spot,
      `vertex ${vertex.name} ${pieceName(vertex.holds, look)}`,
      place,
      svg("circle", { r: VERTEX + 6, class: "halo" }),
      vertex.last && svg("circle", { r: VERTEX + 6, class: "latest" }),
      svg("circle", { r: VERTEX, class: isOut(index) ? "vertex out" : "vertex" }),
      stands || text(name, 0, 0, classes({ note: isOut(index), count: !isOut(index), small: name.length > 3 })),
      stands && text(name, 22, -24, "note"),
    );
  });
  const earth =
    ground !== null && svg("rect", { x: left, y: places[ground]!.y, width, height: 12, rx: 4, class: "earth" });
  const held = vertices.filter(({ holds }) => !["empty", "gone"].includes(holds));
  const said = [
    ...edges.filter((edge) => edge.spot).map(edgeName),
    ...held.map(({ name, holds }) => `${name} ${pieceName(holds, look)}`),
  ];
  return {
    box: [left, top, width, height],
    target: TARGET,
    shapes: [lines, earth, dots],
    description: said.join(", ") || "No edges",
  };
}

/** The path of an edge, bowed away from its twins and from vertices in its way; its middle; and its arrowhead. */
function curve(edge: Edge, { edges, ground }: Graph, places: Point[]): [string, Point, Child] {
  const twins = edges.filter(({ from, to }) => [from, to].sort().join() === [edge.from, edge.to].sort().join());
  const rank = twins.indexOf(edge);
  // The ground is one vertex, but an edge meets it straight below its other end.
  const end = (own: number, other: number) =>
    own === ground ? { x: places[other]!.x, y: places[own]!.y } : places[own]!;
  const [from, to] = [end(edge.from, edge.to), end(edge.to, edge.from)];
  if (edge.from === edge.to) {
    const reach = 64 - 24 / (rank + 1);
    return [
      `M${from.x} ${from.y}c${-reach} ${-1.4 * reach} ${reach} ${-1.4 * reach} 0 0`,
      { x: from.x, y: from.y - reach },
      null,
    ];
  }
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy) || 1;
  const isInTheWay = ({ x, y }: Point, index: number) => {
    const along = ((x - from.x) * dx + (y - from.y) * dy) / length ** 2;
    return (
      index !== ground && along > 0.1 && along < 0.9 && Math.abs((x - from.x) * dy - (y - from.y) * dx) < 16 * length
    );
  };
  const bow =
    ((rank - (twins.length - 1) / 2) * 44 + (places.some(isInTheWay) ? -64 : 0)) * (edge.from < edge.to ? 1 : -1);
  const bend = { x: from.x + dx / 2 - (dy * bow) / length, y: from.y + dy / 2 + (dx * bow) / length };
  const heading = (Math.atan2(to.y - bend.y, to.x - bend.x) * 180) / Math.PI;
  const transform = `${at(to.x, to.y)} rotate(${heading})`;
  const arrow = edge.directed && svg("path", { d: `M${-VERTEX} 0l-14 -7v14z`, transform, class: "arrow" });
  return [`M${from.x} ${from.y}Q${bend.x} ${bend.y} ${to.x} ${to.y}`, between(between(from, to), bend), arrow];
}
