// Boards of squares and of hexagons.

import { type Child, svg } from "../dom";
import { type Board, type Cell, seatOf } from "../protocol";
import { UNIT, at, hit, onward, path, piece, pieceName, square, text } from "./pieces";
import { type Sketch, type Style, evenly, fitting, spot } from "./sketch";

const RADIUS = UNIT / Math.sqrt(3);
const MARGIN = 26;

/** The corners of a hexagon, clockwise from the top. */
const corner = (index: number, radius = RADIUS) =>
  [radius * Math.sin((index * Math.PI) / 3), -radius * Math.cos((index * Math.PI) / 3)] as const;

const hexagon = (radius: number, kind: string) =>
  svg("polygon", { points: [0, 1, 2, 3, 4, 5].map((index) => corner(index, radius).join()).join(" "), class: kind });

export function grid(panel: Board, style: Style): Sketch {
  const { rows, above, beside, chain } = panel;
  const isHex = panel.kind === "hexagons";
  const isStrip = !isHex && rows.length === 1;
  const across = isStrip ? evenly(above.length, fitting(style, UNIT, 16)) : above.length || 1;
  const lineOf = (column: number) => Math.floor(column / across);
  const centre = (row: number, column: number) =>
    isHex
      ? ([(column + row / 2 + 0.5) * UNIT, (row * 1.5 + 1) * RADIUS] as const)
      : ([((column % across) + 0.5) * UNIT, (row + 0.5) * UNIT + lineOf(column) * (UNIT + MARGIN + 4)] as const);
  const isLaid = (cell: Cell) => cell.holds === "blocked" && cell.ply !== null;
  const name = (row: number, column: number) =>
    /^\d/.test(above[column] ?? "") && beside[row]
      ? `row ${beside[row]}, column ${above[column]}`
      : `${above[column]}${beside[row]}`;

  const [floor, tiles, spots, said]: [Child[], Child[], Child[], string[]] = [[], [], [], []];
  const laid = new Map<number, (readonly [number, number])[]>();
  rows.forEach((cells, row) => {
    cells.forEach((cell, column) => {
      const place = at(...centre(row, column));
      const isRecent = cell.ply !== null && cell.ply === style.scene.played - 1;
      const base = cell.holds === "gone" ? square(UNIT - 6, isRecent ? "gone recent" : "gone") : null;
      const shade = style.look === "fox" && (row + column) % 2 === 1 ? "cell barred" : "cell";
      const ground = style.look === "domino" ? path("M-24 23h48", "pole") : square(UNIT, shade, 0);
      floor.push(svg("g", { transform: place }, base ?? (isHex ? hexagon(RADIUS, "cell") : ground)));
      if (isLaid(cell)) laid.set(cell.ply!, [...(laid.get(cell.ply!) ?? []), centre(row, column)]);
      const what = `${name(row, column)} ${pieceName(cell.holds, style.look)}`.trim();
      if (!["empty", "gone"].includes(cell.holds)) said.push(what);
      const mark =
        isRecent && !base && !isLaid(cell) && (isHex ? hexagon(RADIUS - 3, "latest") : square(UNIT - 5, "latest"));
      const halo = isHex ? hexagon(RADIUS - 3, "halo") : square(UNIT - 5, "halo", 6);
      const isFree = style.look === "claim" && cell.holds === "empty";
      const stands = isFree ? text(above[column]!, 0, 0, "letter") : !isLaid(cell) && piece(cell.holds, style.look);
      const layers = style.look === "square" ? [stands, halo] : [halo, mark, stands];
      spots.push(spot(cell.spot, what, place, isHex ? hexagon(RADIUS, "hit") : hit(), layers));
    });
  });
  for (const [ply, centres] of laid) tiles.push(tile(centres, ply, style));

  const gap = isHex ? 8 : 0;
  const heading = (words: string, column: number) => {
    const [x, y] = centre(0, column);
    const isBroken = (column + 1) % across === 0 && column + 1 < above.length;
    return [text(words, x - gap, isHex ? -17 : y - UNIT / 2 - 13, "note"), isBroken && onward(x + UNIT / 2 + 2, y)];
  };
  const headings = [
    style.look !== "claim" && above.map(heading),
    !isStrip &&
      beside.map((words, row) => text(words, centre(row, 0)[0] - UNIT / 2 - 13 - gap, centre(row, 0)[1], "note")),
  ];
  const links = chain.map((cell) => centre(...cell).join()).join(" ");
  const last = Math.max(rows.length, 1) - 1;
  const [right, bottom] = [centre(last, across - 1)[0], centre(last, Math.max(above.length, 1) - 1)[1]];
  const hasSides = isHex && style.look !== "sheep";
  const left = isStrip ? 4 : MARGIN + gap;
  const far =
    UNIT / 2 + (isStrip ? 12 : style.isNarrow && rows.length > 3 ? 5 : MARGIN + (hasSides && rows.length < 4 ? 20 : 0));
  return {
    box: [-left, -MARGIN - gap, right + far + left, bottom + (hasSides ? UNIT : UNIT / 2 + 6) + MARGIN + gap],
    target: UNIT,
    shapes: [
      floor,
      hasSides && sides(rows.length, above.length, centre),
      chain.map((cell) => svg("g", { transform: at(...centre(...cell)) }, hexagon(RADIUS, "linked"))),
      links && svg("polyline", { points: links, class: "chain" }),
      tiles,
      spots,
      headings,
    ],
    description: `${beside[0] ? `${rows.length} rows of` : "A row of"} ${above.length}: ${said.join(", ") || "all empty"}${links && `. The winning chain is ${chain.map((cell) => name(...cell)).join(", ")}`}`,
  };
}

/** The squares that one move covered, as one piece in its player's colour. */
function tile(centres: (readonly [number, number])[], ply: number, { scene }: Style): Child {
  const [xs, ys] = [centres.map(([x]) => x), centres.map(([, y]) => y)];
  const [width, height] = [xs, ys].map((along) => Math.max(...along) - Math.min(...along) + UNIT) as [number, number];
  if (width * height !== centres.length * UNIT * UNIT)
    return centres.map((centre) => tile([centre], ply, { scene } as Style));
  const { side } = scene.players[seatOf(ply)];
  const kind = side?.toLowerCase() ?? (ply % 2 === 0 ? "gold" : "ivory");
  return svg(
    "g",
    { transform: at(Math.min(...xs) + (width - UNIT) / 2, Math.min(...ys) + (height - UNIT) / 2) },
    ply === scene.played - 1 && square(width - 3, "latest", 10, height - 3),
    square(width - 10, kind, 7, height - 10),
    text(centres.length === 1 ? "×" : (side?.charAt(0) ?? String(ply + 1)), 0, 0, `letter on-${kind}`),
  );
}

/** The top and the bottom are Left's, and the other two sides Right's. */
function sides(rows: number, columns: number, centre: (row: number, column: number) => readonly [number, number]) {
  const line = (kind: string, count: number, cell: (index: number) => [number, number], corners: number[]) => {
    const points = Array.from({ length: count }, (_, index) => centre(...cell(index))).flatMap(([x, y]) =>
      corners.map((index) => [x + corner(index)[0], y + corner(index)[1]].join()),
    );
    return svg("polyline", { points: points.join(" "), class: `side edge-${kind}` });
  };
  const [bottom, right] = [centre(rows - 1, (columns - 1) / 2), centre((rows - 1) / 2, columns - 1)];
  return [
    line("left", columns, (column) => [0, column], [5, 0, 1]),
    line("left", columns, (column) => [rows - 1, column], [4, 3, 2]),
    line("right", rows, (row) => [row, 0], [5, 4]),
    line("right", rows, (row) => [row, columns - 1], [1, 2]),
    text("Left", bottom[0], bottom[1] + RADIUS + 12, "note"),
    text("Right", right[0] + UNIT - 2, right[1] - 24, "note"),
  ];
}
