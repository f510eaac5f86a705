// The Find the pattern section: the pupil says which positions are lost, and gets a counterexample to play.

import { fill, html } from "../dom";
import { Errand } from "../engine";
import { linkOf } from "../play/sitting";
import type { App, Section } from "../section";
import { headingOf, rulesOf, valuesOf, withValues } from "../settings";
import { namesOf } from "./family";
import { chartCard, picturesCard } from "./marks";
import { Notes } from "./notes";
import { ruleCard } from "./rule";
import { secretsCard } from "./secrets";

export class PatternSection implements Section {
  readonly element = html("div", { class: "pattern" });
  private readonly errand = new Errand();
  /** The game that is shown. The verdicts stay while its counterexamples are played. */
  private shown = "";

  constructor(private readonly app: App) {}

  open() {
    const { app, errand } = this;
    const { settings } = app;
    const family = settings.game.family?.(valuesOf(settings));
    const general = family ? withValues(settings, family.settings(namesOf(family))) : settings;
    const link = linkOf({ ...general, opponent: "perfect", youStart: true, youAreRight: false, equalizer: false });
    const key = [link, settings.hints, headingOf(settings)].join();
    if (key === this.shown) return;
    this.shown = key;
    const heading = html(
      "header",
      {},
      html("h1", { tabindex: -1 }, `Find the pattern: ${headingOf(settings)}`),
      html("p", { class: "rules" }, rulesOf(settings).join(" ")),
      html(
        "p",
        {},
        "A position is ",
        html("strong", {}, "lost"),
        " if the player whose turn it is cannot win against best play.",
      ),
    );
    const notes = new Notes(link);
    const cards = family
      ? [
          chartCard(app, errand, settings, family, notes),
          ruleCard(app, settings, family, notes),
          settings.hints && secretsCard(settings, family),
        ]
      : picturesCard(app, errand, settings, notes);
    fill(this.element, heading, cards);
  }
}
