// The shapes that stand on a board, each centred on the origin of a square of side UNIT. No two differ by colour alone.

import { svg } from "../dom";
import type { Counter, Look } from "../games/game";
import type { Piece, Side } from "../protocol";
import { DOMINO, FIGURES } from "./figures";

export const UNIT = 48;

export const text = (content: string, x: number, y: number, kind: string) =>
  svg("text", { x, y, dy: "0.35em", class: kind }, content);

export const at = (x: number, y: number) => `translate(${x} ${y})`;

export const square = (side: number, kind: string, rx = 8, height = side) =>
  svg("rect", { x: -side / 2, y: -height / 2, width: side, height, rx, class: kind });

/** It takes the clicks on the whole of a place. */
export const hit = (width = UNIT, height = UNIT) => square(width, "hit", 0, height);

/** Says that a row goes on in the next line. */
export const onward = (x: number, y: number) =>
  svg("path", { d: "M2 -6h4v12h-6m3 -3l-3 3l3 3", transform: at(x, y), class: "onward" });

export const path = (d: string, kind: string) => svg("path", { d, class: kind });
export const disc = (r: number, kind: string, cx = 0, cy = 0) => svg("circle", { r, cx, cy, class: kind });

const COUNTERS: Record<Counter, () => SVGElement[]> = {
  counter: () => [disc(18, "gold"), disc(12, "rim")],
  flag: () => [path("M-11 -20L19 -10L-11 1z", "cloth"), path("M-11 -21V20M-17 20H-5", "pole")],
  match: () => [path("M-3 -12h6v33h-6z", "wood"), svg("ellipse", { cy: -14, rx: 5.5, ry: 8, class: "cloth" })],
  marble: () => [disc(17, "glass"), path("M-10 -3A11 11 0 0 1 -2 -11", "shine")],
  pin: () => [
    path(
      "M0 -22c7 0 7 8 4.500 13c-1.500 5 7.500 10 7.500 19c0 5 -2 9 -4 12h-16c-2 -3 -4 -7 -4 -12c0 -9 9 -14 7.500 -19c-2.500 -5 -2.500 -13 4.500 -13z",
      "ivory",
    ),
    path("M-4.500 -8h9M-5.500 -4h11", "band"),
  ],
  square: () => [square(46, "chocolate", 4), square(32, "rim", 3)],
  cake: () => [square(UNIT, "sponge", 0), disc(5, "cloth")],
  domino: () => [path(DOMINO, "either"), path("M-7 0h14", "cross")],
};

const counterOf = (look: Look) => (look in COUNTERS ? (look as Counter) : "counter");
const group = (shapes: SVGElement[]) => svg("g", { class: "piece" }, shapes);

export const counter = (look: Look) => group(COUNTERS[counterOf(look)]());

/** The player whose piece it is, and its letter if it has one. */
function ownerOf(holds: Piece): [Side, string | undefined] | undefined {
  const [side, letter] = holds.split(" ");
  return side === "Left" || side === "Right" ? [side, letter] : undefined;
}

function owned(side: Side, letter: string | undefined, look: Look): SVGElement {
  const [kind, figure] = [side.toLowerCase(), FIGURES[look]?.[side]];
  if (!figure) return group([disc(18, kind), text(letter ?? side.charAt(0), 0, 0, `letter on-${kind}`)]);
  // Left's creatures face right, and Right's face left.
  const facing = side === "Left" ? 1 : -1;
  const [x, y] = figure.letterAt;
  const eyes = (figure.eyes ?? []).map(([x, y]) => disc(1.8, "eye", x, y));
  return group([
    svg("g", { transform: `scale(${facing} 1)` }, path(figure.outline, kind), eyes),
    text(figure.letter ?? side.charAt(0), facing * x, y, `initial on-${kind}`),
  ]);
}

export function piece(holds: Piece, look: Look): SVGElement | null {
  const lettered = (kind: string, letter: string) => [disc(18, kind), text(letter, 0, 0, `letter on-${kind}`)];
  const owner = ownerOf(holds);
  // The engine writes an atom as Left's stone, though either player splits it.
  if (owner) return look === "atom" ? counter(look) : owned(...owner, look);
  switch (holds) {
    case "empty":
    case "gone":
      return null;
    case "counter":
      return counter(look);
    case "blocked":
      return group([square(40, "wall", 4), path("M-8 -8L8 8M8 -8L-8 8", "cross")]);
    case "heads":
      return group(lettered("gold", "H"));
    case "tails":
      return group(lettered("ivory", "T"));
    case "fallen left":
    case "fallen right": {
      const transform = `translate(0 9) rotate(${holds === "fallen left" ? -72 : 72})`;
      return svg("g", { class: "taken", transform }, group([path(DOMINO, "")]));
    }
    // Two kinds of letter are more easily told apart if their colours differ too.
    default:
      return group(
        look === "square"
          ? [square(46, "ivory", 4), text(holds, 0, 0, "letter large on-ivory")]
          : lettered(holds < "N" ? "gold" : "ivory", holds),
      );
  }
}

/** What a screen reader says of it. */
export function pieceName(holds: Piece, look: Look): string {
  const [side, letter] = ownerOf(holds) ?? [];
  if (side && look === "atom") return "stone";
  if (side && look === "sheep") return `${side}’s ${letter} sheep`;
  if (side) return `${side}’s ${FIGURES[look]?.[side].name ?? letter ?? "stone"}`;
  return holds === "counter" ? counterOf(look) : holds;
}
