// A piece of cake. It is cut along its lines, or eaten by its squares.

import { svg } from "../dom";
import type { Board } from "../protocol";
import { range } from "../words";
import { UNIT, at, counter, hit, square } from "./pieces";
import { type Sketch, type Style, spot } from "./sketch";

/** The spot of the line after so many columns, for Left, or rows. */
export const cutSpot = (panel: number, isLeft: boolean, count: number) => `${panel}${isLeft ? "|" : "-"}${count}`;

/** The squares that are left. The board also has those that were cut off. */
export const slab = ({ rows }: Board) =>
  rows.map((cells) => cells.filter(({ holds }) => holds === "counter")).filter((cells) => cells.length > 0);

export function cake(panel: Board, { scene }: Style): Sketch {
  const rows = slab(panel);
  const [width, height] = [(rows[0]?.length ?? 0) * UNIT, rows.length * UNIT];
  const squares = rows.map((cells, row) =>
    cells.map((cell, column) => {
      const [name, place] = [`row ${row + 1}, column ${column + 1}`, at((column + 0.5) * UNIT, (row + 0.5) * UNIT)];
      return spot(cell.spot, name, place, counter("cake"), square(UNIT - 5, "halo", 6));
    }),
  );
  const isLeft = scene.players[scene.turn].side === "Left";
  const used = new Set(scene.moves.flatMap(({ ways }) => ways.flatMap(({ covers }) => covers)));
  const cuts = range(1, (isLeft ? width : height) / UNIT - 1).map((count) => {
    const id = cutSpot(scene.panels.indexOf(panel), isLeft, count);
    const place = isLeft ? at(count * UNIT, height / 2) : at(width / 2, count * UNIT);
    const shapes = isLeft
      ? [hit(UNIT, height), square(8, "halo knife", 4, height + 8)]
      : [hit(width, UNIT), square(width + 8, "halo knife", 4, 8)];
    return used.has(id) && spot(id, `the line after ${isLeft ? "column" : "row"} ${count}`, place, shapes);
  });
  return {
    box: [-6, -6, width + 12, height + 12],
    target: UNIT,
    shapes: [squares, svg("rect", { width, height, class: "crust" }), cuts],
    description: `A cake of ${rows.length} by ${width / UNIT}`,
  };
}
