// A game in progress: it passes actions to the engine, and has the computer answer.

import { likesMotion, pause } from "../dom";
import { Engine, Stopped, explain } from "../engine";
import type { Action, Review, Scene } from "../protocol";

export interface Watcher {
  /** Ends when a move has been seen. `isNew` is whether one has just been made. */
  show(scene: Scene, isNew: boolean): Promise<void>;
  say(fault: string): void;
  /** Whether the engine has been at work for a noticeable time. */
  think(isThinking: boolean): void;
}

export const isHumansTurn = (scene: Scene) => !scene.winner && scene.players[scene.turn].contestant === "human";

export class Controller {
  readonly engine = new Engine();
  scene?: Scene;
  /** It is kept while the moves that it marks are gone through. */
  review: Review | null = null;
  /** Each action takes the next number, and whatever an earlier one still had to do is dropped. */
  private latest = 0;

  constructor(private readonly watcher: Watcher) {}

  /** Whether the action was carried out. */
  async act(action: Action, hints = 0, review = false): Promise<boolean> {
    const number = ++this.latest;
    const begins = typeof action === "object" && ("start" in action || "open" in action);
    const isMove = action === "respond" || (typeof action === "object" && "enter" in action);
    if (this.engine.isBusy) this.engine.stop();
    this.watcher.say("");
    const timer = setTimeout(() => number === this.latest && this.watcher.think(true), 1500);
    let scene: Scene;
    try {
      if (this.engine.isFresh && this.scene && !begins) await this.engine.play({ open: this.scene.record });
      scene = await this.engine.play(action, hints, review);
    } catch (error) {
      const stopped = "Stopped. A smaller game is quicker to work out, and the random opponent needs no time.";
      if (number === this.latest) this.watcher.say(error instanceof Stopped ? stopped : explain(error));
      return false;
    } finally {
      clearTimeout(timer);
      if (number === this.latest) this.watcher.think(false);
    }
    this.scene = scene;
    this.review = scene.review ?? (begins || isMove ? null : this.review);
    void this.answer(this.watcher.show(scene, isMove), scene, number);
    return true;
  }

  /** Ends the game in progress, when there is nothing to show in its place. */
  abandon() {
    this.scene = undefined;
    this.latest++;
  }

  /** The computer waits while earlier moves are being looked at. */
  private async answer(shown: Promise<void>, scene: Scene, number: number) {
    if (scene.winner || isHumansTurn(scene) || scene.can_redo) return;
    await shown;
    await pause(likesMotion() ? 400 : 150);
    if (number === this.latest) await this.act("respond");
  }
}
