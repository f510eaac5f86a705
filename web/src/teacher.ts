// The For teachers section: a link to hand out, and a worksheet to print.

import { button, fill, html } from "./dom";
import { Errand, explain } from "./engine";
import { LinkBox } from "./files";
import type { App, Section } from "./section";
import { OPPONENTS, headingOf, rulesOf, toLink } from "./settings";
import { recall, remember } from "./store";
import { fitToPaper, worksheet } from "./worksheet";

export class TeacherSection implements Section {
  private readonly errand = new Errand();
  private choices = recall("teacher", { hints: true, onPattern: false, withKey: true, seed: 0 });
  private readonly summary = html("p", { class: "rules" });
  private readonly link = new LinkBox("link", "Link");
  private readonly sheets = html("div", { class: "sheets" });
  private readonly back = button("The positions before", () => this.deal(-1));
  private readonly print = button("Print", () => print(), { class: "primary" });

  readonly element = html(
    "div",
    { class: "teacher" },
    html("header", {}, html("h1", { tabindex: -1 }, "For teachers"), this.summary),
    html(
      "section",
      { class: "card" },
      html("h2", {}, "A link to hand out"),
      this.tick("hints", "Allow hints, answers and the laboratory"),
      this.tick("onPattern", "Open on “Find the pattern”"),
      this.link.element,
    ),
    html(
      "section",
      { class: "card" },
      html("h2", {}, "A worksheet"),
      this.tick("withKey", "With the answer key, on a page of its own"),
      html(
        "div",
        { class: "tools" },
        this.print,
        button("Other positions", () => this.deal(1)),
        this.back,
      ),
    ),
    this.sheets,
  );

  constructor(private readonly app: App) {}

  open() {
    const { settings } = this.app;
    const who = `Opponent: ${OPPONENTS[settings.opponent]}. ${settings.youStart ? "The pupil" : "The opponent"} starts.`;
    fill(
      this.summary,
      html("strong", {}, `${headingOf(settings)}. `),
      `${rulesOf(settings).join(" ")} ${who} Change any of this under Play.`,
    );
    this.choose({});
    void this.showSheets();
  }

  private tick(key: "hints" | "onPattern" | "withKey", label: string) {
    const onchange = () => this.choose({ [key]: box.checked });
    const box: HTMLInputElement = html("input", { type: "checkbox", checked: this.choices[key], onchange });
    return html("label", { class: "tick" }, box, label);
  }

  private choose(changes: Partial<typeof this.choices>) {
    const { hints, onPattern, withKey, seed } = (this.choices = { ...this.choices, ...changes });
    remember("teacher", this.choices);
    this.link.show(toLink({ ...this.app.settings, hints }) + (onPattern ? "&tab=pattern" : ""));
    this.sheets.classList.toggle("without-key", !withKey);
    this.back.disabled = seed <= 0;
  }

  private deal(step: number) {
    this.choose({ seed: this.choices.seed + step });
    void this.showSheets();
  }

  private async showSheets() {
    const { seed } = this.choices;
    this.print.disabled = true;
    fill(this.sheets, html("p", { class: "muted" }, "Working out the answers…"));
    try {
      const sheets = await this.errand.run((engine) => worksheet(engine, this.app.settings, seed));
      fill(this.sheets, sheets);
      sheets.forEach(fitToPaper);
      this.print.disabled = false;
    } catch (error) {
      if (explain(error)) fill(this.sheets, html("p", { class: "fault" }, explain(error)));
    }
  }
}
