// Dawson's chess and Treblecross are games on heaps to the engine. Their moves are told by the place at which they are made.

import { centres, playedAt } from "../board/files";
import type { Block, Heaps, Move, Review, Scene, Slot, Way } from "../protocol";
import { range } from "../words";
import { click } from "./way";

/** The places of each heap before a move. A heap gives way to its pieces, the smaller first. */
function heapsBefore(slots: Slot[], ply: number): number[][] {
  const broken = (heaps: number[][], earlier: number) =>
    heaps.flatMap((heap) => {
      const taken = heap.filter((place) => slots[place]!.ply === earlier);
      if (taken.length === 0) return [heap];
      const pieces = [heap.filter((place) => place < taken[0]!), heap.filter((place) => place > taken.at(-1)!)];
      return pieces.filter((piece) => piece.length > 0).sort((a, b) => a.length - b.length);
    });
  return range(0, ply - 1).reduce(broken, [range(0, slots.length - 1)]);
}

/** Where a move such as `heap 2: take 3, leave 1 and 4` would have been made. */
function placeOfMove(slots: Slot[], ply: number, name: string): number {
  const [, number = 1, take, before = 0] = /(?:heap (\d+): )?take (\d+)(?:, leave (\d+))?/.exec(name) ?? [];
  const heap = heapsBefore(slots, ply)[Number(number) - 1] ?? [];
  const run = heap.slice(Number(before)).slice(0, Number(take));
  return centres(run, (place) => heap.includes(place))[0]!;
}

function reviewed(scene: Scene, review: Review, history: string[], better: (name: string, ply: number) => string) {
  const mistakes = review.mistakes.map((each) => ({ ...each, better: better(each.better, each.ply) }));
  const at = mistakes.findIndex(({ ply }) => ply === review.decisive);
  if (at < 0) return { ...review, mistakes };
  const { ply } = mistakes[at]!;
  const summary = review.summary
    .replace(`“${scene.history[ply]}”`, `“${history[ply]}”`)
    .replace(`“${review.mistakes[at]!.better}”`, `“${mistakes[at]!.better}”`);
  return { ...review, mistakes, summary };
}

/** Later moves and the sizes to leave are given in heaps, which the picture does not have. */
function withoutHeaps(block: Block): Block[] {
  if (block.kind === "table" && block.rows.flat().some((cell) => /take \d/.test(cell))) return [];
  if (block.kind !== "paragraph") return [block];
  const text = block.text
    .replace(/ Later on you will .*/, "")
    .replace(/heap \d+, the one with \d+/, "the marked stretch");
  return [{ ...block, text }];
}

/** A run of counters is one click, on the file or the square at which it is played. */
export function byPlaces(scene: Scene, { rows }: Heaps, words: (place: number) => string): Partial<Scene> {
  const label = (row: number, place: number) => `${rows.length > 1 ? `row ${row + 1}: ` : ""}${words(place)}`;
  const movesOf = (move: Move, { covers }: Way, index: number) =>
    rows.flatMap(({ slots }, row) => {
      const run = slots.flatMap(({ spot }, place) => (covers.includes(spot!) ? [place] : []));
      return centres(run, (place) => slots[place]?.full ?? false).map((place, other) => ({
        ...move,
        label: label(row, place),
        ways: [click(slots[place]!.spot!, covers, index + other)],
      }));
    });
  const told = (ply: number) =>
    rows.flatMap(({ slots }, row) => [playedAt(slots, ply, scene) ?? []].flat().map((place) => label(row, place)));
  const history = scene.history.map((name, ply) => told(ply)[0] ?? name);
  const better = (name: string, ply: number) =>
    rows.length === 1 ? words(placeOfMove(rows[0]!.slots, ply, name)) : name;
  return {
    moves: scene.moves.flatMap((move) => move.ways.flatMap((way, index) => movesOf(move, way, index))),
    history,
    hints: scene.hints.map((hint) => ({ ...hint, blocks: hint.blocks.flatMap(withoutHeaps) })),
    review: scene.review && reviewed(scene, scene.review, history, better),
  };
}
