// Heaps as rows of counters, and a growing heap as a numbered track.

import { type Child, classes, svg } from "../dom";
import type { Heaps } from "../protocol";
import { listed, plural } from "../words";
import { UNIT, at, counter, hit, onward, square, text } from "./pieces";
import { type Sketch, type Style, evenly, fitting, spot } from "./sketch";

const LABEL = 68;

function perLine({ rows, in_runs, is_track }: Heaps, isNarrow: boolean, most: number): number {
  const longest = Math.max(1, ...rows.map((row) => row.slots.length));
  if (is_track) return Math.min(longest, most < 10 ? 5 : most < 20 || longest <= 50 ? 10 : 20);
  if (in_runs) return evenly(longest, most);
  if (rows.length > 1) return Math.min(longest, most, isNarrow ? 10 : 20);
  // Lines of these lengths do not give away a pattern in fours to those who only look.
  const lengths = isNarrow ? (longest <= 35 ? [7] : [10, 9, 7]) : longest <= 44 ? [11, 9] : [19, 15, 11, 9];
  return Math.min(longest, lengths.find((length) => length <= most) ?? 5);
}

export function heaps(panel: Heaps, style: Style): Sketch {
  const { scene, look } = style;
  const pitch = look === "pin" || look === "match" ? 0.7 * UNIT : UNIT;
  const all = panel.rows.flatMap((row) => row.heaps).sort((a, b) => a.number - b.number);
  const isLabelled = panel.rows.length > 1 && !panel.in_runs;
  const across = perLine(panel, style.isNarrow, fitting(style, pitch, isLabelled ? LABEL + 8 : panel.in_runs ? 16 : 8));
  const takes = takesBySpot(panel, scene.moves);
  const lineHeight = UNIT + (panel.in_runs ? 18 : takes.size > 0 ? 10 : panel.is_track ? 0 : 4);
  const shapes: Child[] = [];
  let top = 0;
  for (const row of panel.rows) {
    const place = (index: number) =>
      [((index % across) + 0.5) * pitch, top + Math.floor(index / across) * lineHeight + UNIT / 2] as const;
    row.slots.forEach((slot, index) => {
      const heap = row.heaps.findLast((heap) => heap.first <= index);
      const number = index - (heap?.first ?? 0) + 1;
      const name = panel.is_track
        ? `square ${number}`
        : `${all.length > 1 ? `heap ${heap?.number}, ` : ""}${look} ${number}`;
      const take = takes.get(slot.spot ?? "");
      const shape = panel.is_track
        ? [
            square(44, classes({ step: true, full: slot.full, recent: slot.last, total: number === heap?.size })),
            text(String(number), 0, 0, classes({ count: true, "on-gold": slot.full })),
          ]
        : slot.full
          ? [counter(look), take !== undefined && badge(take)]
          : slot.last
            ? svg("g", { class: "taken" }, counter(look))
            : svg("circle", { r: 2.5, class: "trace" });
      const halo = square(pitch - 3, "halo", 8, UNIT);
      shapes.push(
        spot(slot.spot, name, at(...place(index)), hit(pitch), panel.is_track ? [shape, halo] : [halo, shape]),
      );
      const isBroken = panel.in_runs && (index + 1) % across === 0 && index + 1 < row.slots.length;
      if (isBroken) shapes.push(onward(across * pitch, place(index)[1]));
    });
    const depth = Math.max(1, Math.ceil(row.slots.length / across)) * lineHeight;
    for (const { number, size, first } of row.heaps) {
      if (isLabelled) {
        shapes.push(
          text(`heap ${number}`, -LABEL / 2, top + 11, "note"),
          text(String(size), -LABEL / 2, top + 32, "size"),
        );
      } else if (all.length > 1 && size > 0) {
        const [x, y] = place(first);
        const width = Math.min(size, across - (first % across));
        shapes.push(text(`heap ${number}`, x + ((width - 1) * pitch) / 2, y + UNIT / 2 + 8, "note small"));
      }
    }
    top += depth + (isLabelled ? 4 : 0);
  }
  const sizes = all.map((heap) => heap.size);
  const left = isLabelled ? -LABEL : 0;
  return {
    box: [left - 4, -4, across * pitch - left + (panel.in_runs ? 16 : 8), Math.max(top, UNIT) + 8],
    target: pitch,
    shapes,
    description: panel.is_track
      ? `The total is ${sizes[0]}`
      : sizes.length > 1
        ? `Heaps of ${listed(sizes)}`
        : `${plural(sizes[0] ?? 0, look)} left`,
  };
}

/** In one heap, how many counters a click on each would take. */
function takesBySpot(panel: Heaps, moves: Style["scene"]["moves"]): Map<string, number> {
  if (panel.rows.length > 1 || panel.in_runs || panel.is_track) return new Map();
  const ways = moves.flatMap((move) => move.ways).filter((way) => way.covers.length > 0);
  // The empty key keeps the spacing of the lines the same when no move is left.
  return new Map([["", 0], ...ways.map((way) => [way.clicks[0] ?? "", way.covers.length] as const)]);
}

const badge = (take: number) =>
  svg("g", { class: "badge", transform: at(12, 17) }, svg("circle", { r: 10 }), text(String(take), 0, 0, ""));
