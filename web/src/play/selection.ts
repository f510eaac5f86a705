// Turns clicks into a move, from the ways that the engine gives for each.

import type { RetoldWay } from "../games/way";
import type { Move, Way } from "../protocol";

export interface Choice {
  move: Move;
  way: Way;
  /** The index of the way among the move's. */
  index: number;
}

function allows({ clicks, ordered }: Way, chosen: string[]): boolean {
  if (ordered) return chosen.every((spot, index) => clicks[index] === spot);
  return new Set(chosen).size === chosen.length && chosen.every((spot) => clicks.includes(spot));
}

export class Selection {
  chosen: string[] = [];
  private readonly choices: Choice[];

  constructor(moves: Move[]) {
    this.choices = moves.flatMap((move) =>
      move.ways.map((way: RetoldWay, at) => ({ move, way, index: way.index ?? at })),
    );
  }

  /** The moves that these clicks can still become. */
  open(chosen = this.chosen): Choice[] {
    return this.choices.filter(({ way }) => allows(way, chosen));
  }

  /** The moves that these clicks are already. */
  complete(chosen = this.chosen): Choice[] {
    return this.open(chosen).filter(({ way }) => way.clicks.length === chosen.length);
  }

  /** The spots that lead on from these clicks. */
  next(chosen = this.chosen): Set<string> {
    const onward = ({ way }: Choice) =>
      way.ordered
        ? way.clicks.slice(chosen.length, chosen.length + 1)
        : way.clicks.filter((spot) => !chosen.includes(spot));
    return new Set(this.open(chosen).flatMap(onward));
  }

  /** The clicks after one more: it leads on, takes one back, or begins again. */
  after(spot: string): string[] {
    const attempts = [
      [...this.chosen, spot],
      this.chosen.includes(spot) ? this.chosen.filter((other) => other !== spot) : [spot],
    ];
    return attempts.find((chosen) => this.open(chosen).length > 0) ?? [];
  }

  /** The move to make now, if the click leaves no doubt. */
  click(spot: string): Choice | undefined {
    this.chosen = this.after(spot);
    const [open, [complete]] = [this.open(), this.complete()];
    const isTwin = ({ move, way }: Choice) =>
      move === complete?.move ||
      (way.clicks.length === this.chosen.length && move.label.replace(/ \(\d+\)$/, "") === complete?.move.label);
    return open.every(isTwin) ? complete : undefined;
  }

  /** What a move will take, as far as the clicks tell. */
  covered(chosen = this.chosen): string[] {
    const [first, ...rest] = this.complete(chosen).length > 0 ? this.complete(chosen) : this.open(chosen);
    if (!first || chosen.length === 0) return [];
    return first.way.covers.filter((spot) => rest.every(({ way }) => way.covers.includes(spot)));
  }
}
