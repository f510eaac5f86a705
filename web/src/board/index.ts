// The picture of a scene. It knows the kinds of drawing, and the looks that games ask for.

import { html, svg } from "../dom";
import type { Look } from "../games/game";
import { lookOf, reservesOf, rulesetOf } from "../games/looks";
import type { Panel, Scene } from "../protocol";
import { range } from "../words";
import { cake } from "./cake";
import { crosses, pawns } from "./files";
import { goBoard } from "./go";
import { graph } from "./graph";
import { grid } from "./grid";
import { heaps } from "./heaps";
import { sheet } from "./paper/index";
import { regions } from "./regions";
import { FINGER, type Sketch, type Style } from "./sketch";

const MOST_IN_RESERVE = 12;

function sketch(panel: Exclude<Panel, { kind: "text" | "numbers" }>, style: Style): Sketch {
  const { look } = style;
  switch (panel.kind) {
    case "heaps":
      return (look === "pawn" ? pawns : look === "cross" ? crosses : heaps)(panel, style);
    case "graph":
      return graph(panel, style);
    case "regions":
      return regions(panel, style);
    case "sheet":
      return sheet(panel);
    default:
      return (look === "go" || look === "nogo" ? goBoard : look === "cake" ? cake : grid)(panel, style);
  }
}

function reserves(counts: number[]): [Element, string] {
  const said = counts.map((count, side) => `${side === 0 ? "Left" : "Right"}’s reserve: ${count}`);
  const trays = counts.map((count, side) => {
    const counters = range(1, Math.min(count, MOST_IN_RESERVE)).map(() => html("i"));
    return html("li", { class: side === 0 ? "of-left" : "of-right" }, said[side], html("span", {}, counters));
  });
  return [html("ul", { class: "reserves" }, trays), said.join(". ")];
}

function figure(panel: Panel, style: Style): [Element, string] {
  if (panel.kind === "text") return [html("p", { class: "notation" }, panel.caption), panel.caption];
  if (panel.kind === "numbers") {
    const sizes = panel.sizes.map((size, index) => html("li", {}, html("small", {}, `heap ${index + 1} `), size));
    return [html("ul", { class: "large-heaps" }, sizes), `Heaps of ${panel.sizes.join("; ")}`];
  }
  const { box, target, shapes, description } = sketch(panel, style);
  const attributes = { viewBox: box.join(" "), role: "group", "aria-label": description, class: `of-${panel.kind}` };
  const picture = svg("svg", attributes, shapes);
  picture.style.setProperty("--width", String(box[2]));
  picture.style.setProperty("--ratio", String(box[2] / box[3]));
  picture.style.setProperty("--least", `${Math.ceil((box[2] * FINGER) / target)}px`);
  return [picture, description];
}

/** `look` is for the panels whose rulesets have none, and `room` is the width in pixels. */
export function drawScene(scene: Scene, look: Look = "counter", isNarrow = false, room = isNarrow ? 420 : 720) {
  const isSum = scene.panels.length > 1;
  const isMixed = new Set(scene.panels.map(rulesetOf)).size > 1;
  const said: string[] = [];
  const panels = scene.panels.map((panel, index) => {
    const counts = reservesOf(panel);
    const parts = [figure(panel, { scene, look: lookOf(panel, look), isNarrow, room })];
    if (counts && (panel.kind === "heaps" || counts.some(Boolean))) parts.push(reserves(counts));
    said.push(...parts.map(([, description]) => description));
    const title = isMixed && panel.kind !== "text" && `: ${panel.caption}`;
    return html(
      "figure",
      {},
      parts.map(([element]) => element),
      isSum && html("figcaption", {}, `part ${index + 1}`, title),
    );
  });
  if (panels.length === 0) panels.push(html("figure", {}, "Nothing is left to play."));
  return { element: html("div", { class: isSum ? "picture sum" : "picture" }, panels), description: said.join(". ") };
}
