// The Laboratory section: programs in the language, run in a worker that can be stopped.

import { button, download, fill, html } from "../dom";
import { Earlier } from "../earlier";
import { Engine, Refusal, Stopped } from "../engine";
import { LinkBox, opener } from "../files";
import { OWN } from "../games/further";
import type { Part } from "../protocol";
import type { App, Section } from "../section";
import { defaults, withValues } from "../settings";
import { Drawer, type Item } from "../store";
import { Editor } from "./editor";
import { EXAMPLES } from "./examples";
import { result } from "./result";

/** After so many values the program is stopped, since nobody reads them and the page would slow down. */
const MOST_VALUES = 200;

/** `before` is the id of the program that it replaced. */
type Draft = { text: string; before: string } & Item;

const drafts = new Drawer("program", { text: "", before: "" });

const nameOf = ({ text }: Draft) => text.trim().split("\n", 1)[0]!.slice(0, 60) || "An empty program";

export class LabSection implements Section {
  readonly element = html("div", { class: "lab" });
  draft: Draft;
  private editor?: Editor;
  private readonly engine = new Engine();
  private readonly start = button("Run", () => this.run(), { class: "primary" });
  private readonly stop = button("Stop", () => this.engine.stop(), { disabled: true });
  private readonly state = html("span", { class: "muted", role: "status" }, "Ctrl+Enter runs it.");
  private readonly fault = html("p", { class: "fault", role: "alert" });
  private readonly wayBack = html("div", { class: "way-back" });
  private readonly link = new LinkBox("lab-link", "Link to send");
  private readonly earlier = new Earlier(
    "Earlier programs",
    () => drafts.all().filter(({ id, isOwn }) => isOwn && id !== this.draft.id),
    nameOf,
    (draft) => this.stepTo(draft),
  );
  private readonly results = html("div", { class: "results" });
  private runs = 0;

  /** `id` is that of the program to begin with. */
  constructor(
    private readonly app: App,
    id: string,
  ) {
    this.draft = drafts.get(id) ?? drafts.add({ text: Object.values(EXAMPLES)[0]! });
  }

  /** Most pupils never come here, so the editor is made when somebody does. */
  open() {
    if (this.editor) return;
    this.editor = new Editor(
      this.draft.text,
      (text) => this.edit(text),
      () => void this.run(),
    );
    const example = ([name, text]: [string, string]) => {
      const show = () => {
        this.stepTo(this.draftOf(text, false));
        void this.run();
      };
      return button(name, show, { class: "quiet" });
    };
    const files = [
      button("Save the program", () => download("program.bouton", "text/plain", this.draft.text), { class: "quiet" }),
      opener(
        "program",
        "",
        (text) => this.stepTo(this.draftOf(text)),
        (fault) => (this.fault.textContent = fault),
      ),
      button("Send as a link", () => this.send(), { class: "quiet" }),
    ];
    fill(
      this.element,
      html(
        "header",
        {},
        html("h1", { tabindex: -1 }, "Laboratory"),
        html("p", { class: "rules" }, "Ask about any game, or invent one. Start from an example, and change it."),
      ),
      html(
        "section",
        { class: "card" },
        html(
          "div",
          { class: "tools examples", role: "group", "aria-label": "Examples" },
          Object.entries(EXAMPLES).map(example),
        ),
        this.editor.element,
        html(
          "div",
          { class: "tools" },
          this.start,
          this.stop,
          this.state,
          html("div", { class: "tools files" }, files),
        ),
        this.fault,
        this.wayBack,
        this.link.element,
        this.earlier.element,
      ),
      this.results,
    );
    this.showDraft();
  }

  /** Takes the program of a link, or the one that an entry of the browser's history had. */
  follow(text: string | null, id: string) {
    const draft = drafts.get(id) ?? (text === null ? this.draft : this.draftOf(text));
    if (draft.id !== this.draft.id) this.turnTo(draft);
  }

  /** A program that takes the place of the one in the editor, which is kept. */
  private draftOf(written: string, isOwn = true): Draft {
    const [text, old] = [written.replace(/\r\n?/g, "\n"), this.draft];
    return text === old.text ? old : drafts.add({ text, isOwn, before: old.isOwn ? old.id : old.before });
  }

  private stepTo(draft: Draft) {
    this.turnTo(draft);
    this.app.mark("step");
  }

  private turnTo(draft: Draft) {
    this.draft = draft;
    this.runs++;
    if (this.engine.isBusy) this.engine.stop();
    this.editor?.replace(draft.text);
    [this.stop.disabled, this.state.textContent] = [true, "Ctrl+Enter runs it."];
    fill(this.results);
    this.showDraft();
  }

  private edit(text: string) {
    const { id } = this.draft;
    this.draft = drafts.change(this.draft, { text, isOwn: true, before: "" });
    if (this.draft.id !== id) this.app.mark("in place");
    this.showDraft();
  }

  private showDraft() {
    const before = drafts.get(this.draft.before);
    fill(
      this.wayBack,
      before && [
        html("span", {}, "What you wrote is kept."),
        button("Back to your program", () => this.stepTo(before)),
      ],
    );
    [this.link.element.hidden, this.fault.textContent] = [true, ""];
    this.earlier.refresh();
  }

  private send() {
    this.link.element.hidden = false;
    this.link.show(new URLSearchParams({ tab: "lab", lab: this.draft.text }).toString());
    void this.link.copy();
  }

  private async run() {
    const [run, program] = [++this.runs, this.draft.text];
    if (this.engine.isBusy) this.engine.stop();
    [this.stop.disabled, this.state.textContent] = [false, "Running…"];
    fill(this.results);
    let state = "Done.";
    try {
      await this.engine.ask({ op: "run", program }, (part) => this.show(part));
      this.editor?.underline(program);
    } catch (error) {
      if (run !== this.runs) return;
      if (!(error instanceof Refusal || error instanceof Stopped)) throw error;
      if (error instanceof Refusal) {
        this.results.append(html("pre", { class: "card fault", role: "alert", tabindex: 0 }, error.report));
        this.editor?.underline(program, error);
      }
      state = error instanceof Stopped ? "Stopped." : "There is an error.";
    }
    if (document.activeElement === this.stop) this.start.focus();
    [this.stop.disabled, this.state.textContent] = [true, state];
  }

  private show(part: Part) {
    if (this.results.childElementCount === MOST_VALUES) {
      return this.engine.stop(new Refusal(`the page shows at most ${MOST_VALUES} values`, "put them in a list"));
    }
    this.results.append(result(part, (program) => this.app.begin(withValues(defaults(OWN), { program }))));
  }
}
