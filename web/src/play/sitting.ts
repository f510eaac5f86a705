// A game as the browser keeps it.

import { type Settings, defaults, toLink } from "../settings";
import { Drawer, type Item } from "../store";

export interface Progress {
  /** With the moves that were undone. It is empty until the game has begun. */
  record: string;
  played: number;
  /** How each move was made, where the picture allows several ways. */
  ways: number[];
}

export const NO_PROGRESS: Progress = { record: "", played: 0, ways: [] };

interface Contents extends Progress {
  /** The settings. Whether there are hints is up to the address, and is no part of a game. */
  link: string;
  /** The id of the game that it replaced, if that is worth going back to. */
  before: string;
  /** Whether it is a counterexample, which stands in for `before` only for a while. */
  isTrial: boolean;
}

export type Sitting = Contents & Item;

export const sittings = new Drawer<Contents>("game", { ...NO_PROGRESS, link: "", before: "", isTrial: false });

export const linkOf = (settings: Settings) => toLink({ ...settings, hints: true });

/** The record is one that the engine has read or written. */
export const movesOf = (record: string) => (record ? (JSON.parse(record) as { moves: string[] }).moves : []);

/** What a new game leads back to: the old one if it has moves, or settings that are now gone; or else what that did. */
export function wayBack(old: Sitting, was: Settings, now: Settings, isTrial: boolean): string {
  const isSetUp = old.link !== linkOf(defaults(was.game)) && was.game !== now.game;
  return !old.isTrial && (old.isOwn || isSetUp || isTrial) ? old.id : old.before;
}
