// Two games on a row of counters that have pictures of their own: Dawson's chess, and Treblecross.

import { type Child, svg } from "../dom";
import type { Heaps, Scene, Slot } from "../protocol";
import { PAWN } from "./figures";
import { UNIT, at, hit, onward, path, square, text } from "./pieces";
import { type Sketch, type Style, evenly, fitting, spot } from "./sketch";

const HEADING = 22;

/** Of a run of places that one move takes, those at which it can have been played: the middle, or an outer end. */
export function centres(run: number[], isStanding: (place: number) => boolean): number[] {
  if (run.length !== 2) return run.slice(run.length >> 1).slice(0, 1);
  return run.filter((place, index) => !isStanding(place + 2 * index - 1));
}

/** The place at which an earlier move was played, if that was in this row. Of a lone pair, its way tells which. */
export function playedAt(slots: Slot[], ply: number, { record }: Scene): number | undefined {
  const run = slots.flatMap((slot, place) => (slot.ply === ply ? [place] : []));
  const { ways = [] } = JSON.parse(record) as { ways?: number[] };
  const stood = (place: number) => slots[place] !== undefined && (slots[place].ply ?? Infinity) > ply;
  return centres(run, stood).at(ways[ply] ? -1 : 0);
}

interface Place {
  slot: Slot;
  number: number;
  /** Whether a move was played on it, and whether it can be. */
  isPlayed: boolean;
  isOpen: boolean;
}

/** Lays out the places of each row, which are so many squares deep. */
function strips(rows: Place[][], depth: number, style: Style, draw: (place: Place) => [string, Child]): Sketch {
  const across = evenly(Math.max(...rows.map((row) => row.length), 1), fitting(style, UNIT, 16));
  const [height, said] = [depth * UNIT, [] as string[]];
  let lines = 0;
  const shapes = rows.map((row) =>
    row.map((place, index): Child => {
      if (index % across === 0) lines++;
      const [x, y] = [((index % across) + 0.5) * UNIT, lines * (height + HEADING + 6) - height / 2 - 6];
      const [name, shapes] = draw(place);
      said.push(name);
      const isLatest = place.isPlayed && place.slot.last;
      const marks = [square(UNIT - 5, "halo", 6, height - 5), isLatest && square(UNIT - 5, "latest", 6, height - 5)];
      return [
        text(String(place.number), x, y - height / 2 - 11, "note"),
        spot(place.slot.spot, name, at(x, y), shapes, hit(UNIT, height), marks),
        (index + 1) % across === 0 && index + 1 < row.length && onward(across * UNIT + 2, y),
      ];
    }),
  );
  return {
    box: [-4, 0, across * UNIT + 16, Math.max(lines, 1) * (height + HEADING + 6)],
    target: UNIT,
    shapes,
    description: said.join(", "),
  };
}

const placesOf = (slots: Slot[], first: number, { scene }: Style): Place[] =>
  slots.map((slot, place) => ({
    slot,
    number: first + place,
    isPlayed: slot.ply !== null && playedAt(slots, slot.ply, scene) === place,
    isOpen: slot.full,
  }));

/** White starts. The captures leave the mover's pawn in the middle of its file, face to face with the other. */
export function pawns(panel: Heaps, style: Style): Sketch {
  const rows = panel.rows.map(({ slots }) => placesOf(slots, 1, style));
  return strips(rows, 3, style, ({ slot, number, isPlayed, isOpen }) => {
    const ranks = isOpen ? [-1, 1] : !isPlayed ? [] : slot.ply! % 2 === 0 ? [-1, 0] : [0, 1];
    const on = (rank: number, shape: Child) => svg("g", { transform: at(0, rank * UNIT) }, shape);
    const squares = [-1, 0, 1].map((rank) => on(rank, square(UNIT, (rank + number) % 2 ? "light" : "dark", 0)));
    const men = ranks.map((rank, index) => on(rank, path(PAWN, index === 0 ? "ebony" : "ivory")));
    const state = isOpen ? "two pawns" : isPlayed ? "blocked" : "empty";
    return [`file ${number} ${state}`, [squares, svg("g", { class: isOpen ? "piece" : "piece spent" }, men)]];
  });
}

/** A cross takes the counters under it and beside it. So the row has one more at each end than the strip has squares. */
export function crosses(panel: Heaps, style: Style): Sketch {
  const rows = panel.rows.map(({ slots }) =>
    placesOf(slots, 0, style)
      .slice(1, -1)
      .map((place) => ({
        ...place,
        isOpen: slots.slice(place.number - 1, place.number + 2).every(({ full }) => full),
      })),
  );
  return strips(rows, 1, style, ({ number, isPlayed, isOpen }) => [
    `square ${number} ${isPlayed ? "crossed" : isOpen ? "safe" : "not safe"}`,
    [
      square(UNIT, isOpen || isPlayed ? "cell" : "cell barred", 0),
      isPlayed && path("M-12 -12L12 12M12 -12L-12 12", "treble"),
    ],
  ]);
}
