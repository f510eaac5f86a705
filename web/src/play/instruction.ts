// What to do next on the board, in words.

import { lookOf } from "../games/looks";
import type { Look } from "../games/game";
import type { Panel, Way } from "../protocol";

const BY_LOOK: Partial<Record<Look, string>> = {
  pawn: "Pick the file of the pawn to push.",
  cross: "Pick a square to cross.",
  domino: "Pick a domino to push.",
  claim: "Pick a number.",
  go: "Pick a point.",
  nogo: "Pick a point.",
};

/** How to begin one of these moves. `canAdd` is whether some of them put counters on a heap. */
export function instruction(panel: Panel, ways: Way[], gameLook: Look, canAdd: boolean): string {
  const look = lookOf(panel, gameLook);
  const isSingle = ways.every(({ clicks }) => clicks.length === 1);
  if (BY_LOOK[look] && isSingle) return BY_LOOK[look];
  if (panel.kind === "sheet") return panel.has_crosses ? "Pick two free arms." : "Pick two spots, or one spot twice.";
  if (panel.kind === "heaps" && !panel.in_runs) {
    if (panel.is_track) return "Pick the new total.";
    if (ways[0]!.covers.length === 0) return "Pick where the second heap begins.";
    if (canAdd) return "Pick a counter to take from there on, or a ring to fill up to it.";
    return `Pick a ${look} to take it and all after it${isSingle ? "" : ", in each heap that you take from"}.`;
  }
  if (panel.kind === "heaps") return `Pick each ${look} that you take.`;
  if (look === "cake") return ways[0]!.clicks[0]!.includes("c") ? "Pick what to eat." : "Pick a line to cut along.";
  const holds = panel.kind === "grid" ? panel.rows[0]?.[0]?.holds : undefined;
  if (holds === "heads" || holds === "tails") return "Pick each coin that you turn.";
  if (ways.some(({ ordered }) => ordered)) return "Pick a piece, and then where it goes.";
  if (panel.kind === "graph" && panel.ground !== null) return "Pick an edge to cut.";
  if (panel.kind === "graph") return isSingle ? "Pick a circle." : "Pick each circle in your move.";
  return isSingle ? "Pick where to play." : "Pick each place in your move.";
}
