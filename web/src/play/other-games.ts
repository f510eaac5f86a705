// The games that are not in play: the one that was just replaced, earlier ones, and those in files.

import { type Child, button, download, fill, html } from "../dom";
import { Earlier } from "../earlier";
import { Errand, explain } from "../engine";
import { opener } from "../files";
import type { Setup } from "../protocol";
import type { App } from "../section";
import { headingOf, settingsOf, titleOf, toLink } from "../settings";
import { plural } from "../words";
import { type Sitting, sittings } from "./sitting";

export class OtherGames {
  private readonly errand = new Errand();
  readonly wayBack = html("div", { class: "way-back" });
  private readonly earlier = new Earlier(
    "Earlier games",
    () => sittings.all().filter(({ id, isOwn }) => isOwn && id !== this.app.sitting.id),
    (sitting) => this.name(sitting),
    (sitting) => this.app.resume(sitting),
  );
  readonly tools: Child;

  /** `record` gives that of the moves that are on the board. */
  constructor(
    private readonly app: App,
    private readonly record: () => string | undefined,
    private readonly say: (fault: string) => void,
  ) {
    const save = button("Save the game", () => this.save(), { class: "quiet" });
    const open = opener("saved game", ".json", (text) => this.open(text), say);
    this.tools = [html("div", { class: "tools" }, save, open), this.earlier.element];
  }

  show() {
    const { app } = this;
    const { isTrial } = app.sitting;
    const before = sittings.get(app.sitting.before);
    fill(
      this.wayBack,
      before && [
        html("span", {}, `The game before is kept: ${this.name(before)}.`),
        button(`Back to ${titleOf(app.read(before.link))}`, () => app.resume(before)),
        isTrial && button("Back to the pattern", () => app.go("pattern")),
      ],
    );
    this.earlier.refresh();
  }

  private name(sitting: Sitting): string {
    const moves = Math.max(sitting.ways.length, sitting.played);
    return headingOf(this.app.read(sitting.link)) + (moves > 0 ? `, after ${plural(moves, "move")}` : "");
  }

  /** The record is that of `bouton play`, with the link added so that the page finds the game's words again. */
  private save() {
    const [record, { settings }] = [this.record(), this.app];
    const link = `,"page":${JSON.stringify(toLink(settings))}}\n`;
    if (record) download(`${settings.game.id}.json`, "application/json", record.slice(0, -1) + link);
  }

  /** Another engine tries the file, so that a bad one leaves the game in play alone. */
  private async open(text: string) {
    try {
      const { record } = await this.errand.run((engine) => engine.play({ open: text }));
      const { page } = JSON.parse(text) as { page?: unknown };
      const near = { ...this.app.read(typeof page === "string" ? page : ""), hints: this.app.settings.hints };
      this.app.begin(settingsOf(JSON.parse(record) as Setup, near), { record });
    } catch (error) {
      this.say(explain(error));
    }
  }
}
