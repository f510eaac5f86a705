// What a pupil is told of their marks or their rule.

import { type Child, button, fill, html } from "../dom";
import { type Engine, type Errand, explain } from "../engine";
import { type Family, checked } from "../games/game";
import type { App } from "../section";
import { type Settings, withValues } from "../settings";
import { plural } from "../words";
import { describe } from "./family";

/** A place for an answer that takes time. One that comes after the question has changed is dropped. */
export class Answer {
  readonly element: HTMLElement;
  private latest = 0;

  constructor(
    private readonly errand: Errand,
    kind = "verdict",
  ) {
    this.element = html("div", { class: kind, role: kind === "verdict" ? "status" : null });
  }

  show(...children: Child[]) {
    this.latest++;
    fill(this.element, children);
  }

  /** The job may show something for the time being. */
  async work(job: (engine: Engine, meanwhile: (child: Child) => void) => Promise<Child>) {
    this.show(html("p", { class: "muted" }, "Working it out…"));
    const number = this.latest;
    const show = (child: Child) => void (number === this.latest && fill(this.element, child));
    try {
      show(await this.errand.run((engine) => job(engine, show)));
    } catch (error) {
      show(html("p", { class: "fault" }, explain(error)));
    }
  }
}

/** A position, what the pupil says of it and what is so. */
export interface Case {
  name: string;
  saidLost: boolean;
  isLost: boolean;
  /** It has none if it is too large for the page. */
  play?: (youStart: boolean, notice: string) => void;
}

/** Makes the cases of a family. */
export const casesOf =
  (app: App, settings: Settings, family: Family) =>
  (numbers: (number | string)[], saidLost: boolean, isLost: boolean): Case => {
    const values = family.settings(numbers.map(String));
    const fits = settings.game.fields.every((field) => !(field.key in values) || checked(field, values[field.key]!));
    const play: Case["play"] = (youStart, notice) =>
      app.begin({ ...withValues(settings, values), opponent: "perfect", youStart }, { notice, isTrial: true });
    return { name: describe(numbers), saidLost, isLost, play: fits ? play : undefined };
  };

export const praise = (words: string) => html("p", { class: "right" }, `✓ ${words}`);
export const blame = (words: string) => html("p", { class: "wrong" }, `✗ ${words}`);

/** In a counterexample the pupil gets the side that they say should win. */
export function challenge({ name, saidLost, play }: Case): Child {
  if (!play)
    return html("p", {}, `You say that ${name} is ${saidLost ? "lost, but it is not" : "not lost, but it is"}.`);
  const words = saidLost
    ? `You say that ${name} is lost. Then you should win if the computer moves first.`
    : `You say that ${name} is not lost. Then you should not lose if you move first.`;
  return [html("p", {}, words), button("Play this position", () => play(!saidLost, words), { class: "primary" })];
}

/** Nothing, if the pupil is right in every case. */
export function objection(cases: Case[]): Child {
  const wrong = cases.filter(({ saidLost, isLost }) => saidLost !== isLost);
  const example = wrong.find(({ saidLost }) => saidLost) ?? wrong[0];
  return (
    example && [blame(`Not yet: wrong for ${wrong.length} of ${plural(cases.length, "position")}.`), challenge(example)]
  );
}
