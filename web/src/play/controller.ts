// A game in progress: it passes actions to the engine, and has the computer answer.

import { likesMotion, pause } from "../dom";
import { Engine, Stopped } from "../engine";
import type { Action, Review, Scene } from "../protocol";
import { NO_PROGRESS, type Progress, movesOf } from "./sitting";
import { DOUBLE_TAP } from "./taps";

export interface Watcher {
  /** Ends when a move has been seen. `isNew` is whether one has just been made. */
  show(scene: Scene, isNew: boolean): Promise<void>;
  /** `isOwn` is whether a human has just moved. */
  keep(progress: Progress, isOwn: boolean): void;
  say(fault: string): void;
  /** The words for an action's failure. */
  explain(error: unknown, action: Action): string;
  /** Whether the engine has been at work for a noticeable time. */
  think(isThinking: boolean): void;
}

export const isHumansTurn = (scene: Scene) => !scene.winner && scene.players[scene.turn].contestant === "human";

export class Controller {
  readonly engine = new Engine();
  scene?: Scene;
  /** It is kept while the moves that it marks are gone through. */
  review: Review | null = null;
  private progress = NO_PROGRESS;
  /** Whether the engine has the game as `progress` has it. */
  private isLoaded = false;
  /** Each action takes the next number, and whatever an earlier one still had to do is dropped. */
  private latest = 0;

  constructor(private readonly watcher: Watcher) {}

  /** Whether the action was carried out. */
  async act(action: Action, hints = 0, review = false): Promise<boolean> {
    const number = ++this.latest;
    const entered = typeof action === "object" && "enter" in action ? action.enter : undefined;
    const isMove = action === "respond" || entered !== undefined;
    if (this.engine.isBusy) this.engine.stop();
    this.watcher.say("");
    const timer = setTimeout(() => number === this.latest && this.watcher.think(true), 1500);
    let scene: Scene;
    try {
      if (this.engine.isFresh || !this.isLoaded) await this.load();
      scene = await this.engine.play(action, hints, review);
    } catch (error) {
      const stopped = "Stopped. A smaller game is quicker to work out, and the random opponent needs no time.";
      if (number === this.latest)
        this.watcher.say(error instanceof Stopped ? stopped : this.watcher.explain(error, action));
      return false;
    } finally {
      clearTimeout(timer);
      if (number === this.latest) this.watcher.think(false);
    }
    const { record, ways } = this.progress;
    this.progress = {
      record: scene.played < scene.history.length ? record : scene.record,
      played: scene.played,
      ways: isMove
        ? Array.from(scene.history, (_, ply) => (ply < scene.played - 1 ? ways[ply] : entered?.way) ?? 0)
        : ways,
    };
    this.watcher.keep(this.progress, entered !== undefined);
    this.scene = scene;
    this.review = scene.review ?? (isMove ? null : this.review);
    void this.answer(this.watcher.show(scene, isMove), scene, number);
    return true;
  }

  /** Leaves the game in progress for another, which the next action finds or starts. */
  turnTo({ record, played, ways }: Progress) {
    [this.scene, this.review, this.progress, this.isLoaded] = [undefined, null, { record, played, ways }, false];
    this.latest++;
  }

  /** A record has neither the ways of its moves nor the place that undoing has reached. */
  private async load() {
    const { record, played, ways } = this.progress;
    this.isLoaded = false;
    if (record) {
      await this.engine.play({ open: record });
      const [moves, first] = [movesOf(record), ways.findIndex(Boolean)];
      if (first >= 0) await this.engine.play({ seek: first });
      for (let ply = first; first >= 0 && ply < moves.length; ply++) {
        await this.engine.play({ enter: { text: moves[ply]!, way: ways[ply] ?? 0 } });
      }
      if (played < moves.length) await this.engine.play({ seek: played });
    }
    this.isLoaded = true;
  }

  /** The computer waits while earlier moves are being looked at, and never gives the turn back within a double tap. */
  private async answer(shown: Promise<void>, scene: Scene, number: number) {
    if (scene.winner || isHumansTurn(scene) || scene.can_redo) return;
    await shown;
    await pause(likesMotion() ? 400 : DOUBLE_TAP);
    if (number === this.latest) await this.act("respond");
  }
}
