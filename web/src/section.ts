// What the sections of the page know of each other.

import type { Shelf } from "./games/index";
import type { Sitting } from "./play/sitting";
import type { Settings } from "./settings";

/** How a game begins, if not at its first position and without a word. */
export interface Opening {
  record?: string;
  notice?: string;
  /** Whether it is a counterexample, after which the game in play comes back. */
  isTrial?: boolean;
}

export interface App {
  /** The game in play, and its settings. */
  readonly sitting: Sitting;
  readonly settings: Settings;
  readonly shelves: Shelf[];
  /** Goes to a game of the gallery. If that is the one in play, it stays as it is. */
  play(settings: Settings): void;
  /** Goes to a new game. The one before is kept. */
  begin(settings: Settings, opening?: Opening): void;
  /** Goes to a game as it was left. */
  resume(sitting: Sitting): void;
  /** Notes how the game in play has gone on. */
  keep(changes: Partial<Sitting>): void;
  /** Shows a section. */
  go(tab: string): void;
  /** Notes in the browser's history what is shown: as a `step` that Back undoes, or in place of the last. */
  mark(how: "step" | "in place"): void;
  /** The settings of a link. */
  read(fragment: string): Settings;
}

export interface Section {
  readonly element: HTMLElement;
  /** Called each time it comes into view. */
  open?(): void;
}
