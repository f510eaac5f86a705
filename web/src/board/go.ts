// A Go board: stones stand on the points at which its lines meet.

import { svg } from "../dom";
import type { Board, Piece } from "../protocol";
import { UNIT, at, disc, hit, path, square, text } from "./pieces";
import { type Sketch, type Style, spot } from "./sketch";

const MARGIN = 24;
const STONES: Record<Piece, [kind: string, name: string, isSafe?: true]> = {
  Left: ["ebony", "black stone"],
  Right: ["ivory", "white stone"],
  "Left x": ["ebony", "black stone"],
  "Right o": ["ivory", "white stone"],
  "Left b": ["ebony", "safe black stone", true],
  "Right w": ["ivory", "safe white stone", true],
};

export function goBoard({ rows, above, beside }: Board, { scene }: Style): Sketch {
  const [width, height, said] = [above.length * UNIT, rows.length * UNIT, [] as string[]];
  const middle = (index: number) => (index + 0.5) * UNIT;
  const lines = [
    ...above.map((_, column) => `M${middle(column)} ${UNIT / 2}v${height - UNIT}`),
    ...beside.map((_, row) => `M${UNIT / 2} ${middle(row)}h${width - UNIT}`),
  ];
  const points = rows.map((cells, row) =>
    cells.map(({ spot: id, holds, ply }, column) => {
      const [kind, stone = holds, isSafe] = STONES[holds] ?? [];
      const name = `${above[column]}${beside[row]} ${stone}`;
      if (kind && !isSafe) said.push(name);
      const mark = isSafe
        ? square(8, `stamp on-${kind}`, 0)
        : ply === scene.played - 1 && disc(10, `latest on-${kind}`);
      const shapes = kind ? [disc(22.5, kind), mark] : holds === "blocked" && square(UNIT, "wall", 0);
      return spot(id, name, at(middle(column), middle(row)), hit(), shapes, disc(20, "halo"));
    }),
  );
  return {
    box: [-MARGIN, -MARGIN, width + MARGIN + 4, height + MARGIN + 4],
    target: UNIT,
    shapes: [
      svg("rect", { width, height, rx: 6, class: "goban" }),
      path(lines.join(""), "ruled"),
      points,
      above.map((heading, column) => text(heading, middle(column), -MARGIN / 2, "note")),
      beside.map((heading, row) => text(heading, -MARGIN / 2, middle(row), "note")),
    ],
    description: `${rows.length} rows of ${above.length} points: ${said.join(", ") || "no stone to capture"}`,
  };
}
