// What each ruleset looks like, wherever it comes up: in its own game, in a sum or in a saved record.

import type { Panel } from "../protocol";
import type { Look } from "./game";

const LOOKS: [RegExp, Look][] = [
  [/^(dawsons_)?kayles$/, "pin"],
  [/^dawson$/, "pawn"],
  [/^treblecross$/, "cross"],
  [/^chomp$/, "square"],
  [/cake$/, "cake"],
  [/^toppling_dominoes$/, "domino"],
  [/toads_and_frogs$/, "toad"],
  [/^elephants_and_rhinos$/, "elephant"],
  [/fox_and_geese$/, "fox"],
  [/^(kings|king_dirt)$/, "king"],
  [/^(queens|amazons)$/, "queen"],
  [/^rooks$/, "rook"],
  [/^fission$/, "atom"],
  [/^go$/, "go"],
  [/^nogo$/, "nogo"],
  [/^battle_sheep$/, "sheep"],
  [/^maker_breaker$/, "claim"],
];

/** A caption is the notation of its panel, which begins with the ruleset. */
export const rulesetOf = ({ caption }: Panel) => /^\w*/.exec(caption)![0];

export const lookOf = (panel: Panel, otherwise: Look = "counter"): Look =>
  LOOKS.find(([name]) => name.test(rulesetOf(panel)))?.[1] ?? otherwise;

/** Left's and Right's, in the games that have them. */
export function reservesOf({ caption }: Panel): [number, number] | undefined {
  const found = /^(?:(?:loopy_)?poker_nim\(|king_dirt\("[^"]*", )(\d+), (\d+)/.exec(caption);
  return found ? [Number(found[1]), Number(found[2])] : undefined;
}
