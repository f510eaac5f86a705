// The Play section: the board with all that stands around it.

import { block } from "../blocks";
import { button, classes, download, fill, form, html } from "../dom";
import { columnsOf } from "../pattern/columns";
import { type Scene, type Seat, type Setup, seatOf } from "../protocol";
import type { App, Section } from "../section";
import { type Settings, rulesOf, settingsOf, setupOf, titleOf, toLink } from "../settings";
import { Controller, type Watcher, isHumansTurn } from "./controller";
import { history } from "./history";
import { MachineView } from "./machine";
import { revealAdvice } from "./reveal";
import { SetupForm } from "./setup-form";
import { Table } from "./table";

const HINT_STEPS = ["Hint: can I win?", "Hint: where to look", "Hint: the move", "Hint: the reason"];
const MAX_RECORD = 4 << 20;

export class PlaySection implements Section, Watcher {
  private readonly game = new Controller(this);
  private readonly table = new Table((text, way) => void this.enter(text, way));
  private readonly machine = new MachineView();
  private readonly setup = new SetupForm((settings) => this.app.play(settings));

  private readonly title = html("h1", { tabindex: -1 });
  private readonly rules = html("p", { class: "rules" });
  private readonly status = html("p", { class: "status" });
  private readonly players = html("ul", { class: "players" });
  private readonly recent = html("p", { class: "recent-move" });
  private readonly spoken = html("p", { class: "unseen", role: "status" });
  private readonly fault = html("p", { class: "fault", role: "alert" });
  private readonly notice = html("p", { class: "notice" });
  private readonly hints = html("div", { class: "hints", "aria-live": "polite" });
  private readonly columns = html("div");
  private readonly columnsBox = html("details", { ontoggle: () => this.showColumns() }, html("summary"), this.columns);
  private readonly moves = html("div", { class: "moves" });

  private readonly thinking = html(
    "p",
    { class: "thinking", hidden: true, role: "status" },
    "Thinking… ",
    button("Stop", () => this.game.engine.stop()),
  );
  private readonly again = button("New game", () => this.begin());
  private readonly undo = button("Undo", () => this.game.act("undo"));
  private readonly redo = button("Redo", () => this.game.act("redo"));
  private readonly resume = button("Let the computer move", () => this.game.act("respond"), { hidden: true });
  private readonly hint = button("", () =>
    this.game.act("look", Math.min((this.game.scene?.hints.length ?? 0) + 1, 4)),
  );
  private readonly review = button("Review the game", () => this.game.act("look", 0, true), { hidden: true });

  private readonly names = html("datalist", { id: "move-names" });
  private readonly typed = html("input", {
    id: "typed",
    list: this.names.id,
    autocomplete: "off",
    autocapitalize: "off",
  });
  private readonly file = html("input", {
    type: "file",
    accept: ".json",
    hidden: true,
    onchange: () => this.openFile(),
  });

  readonly element = html(
    "div",
    { class: "play" },
    html(
      "section",
      { class: "card stage" },
      html("header", {}, this.title, this.rules),
      this.notice,
      html("div", { class: "state" }, html("div", {}, this.status, this.recent), this.players),
      this.spoken,
      this.table.element,
      this.thinking,
      this.fault,
      this.machine.element,
      html("div", { class: "tools" }, this.again, this.review, this.undo, this.redo, this.resume, this.hint),
      this.hints,
      this.columnsBox,
    ),
    html(
      "div",
      { class: "aside" },
      this.setup.element,
      html(
        "section",
        { class: "card" },
        html("h2", {}, "Moves"),
        this.moves,
        form(
          () => this.enterTyped(),
          { class: "inline" },
          html("label", { for: this.typed.id }, "Type a move"),
          this.typed,
          html("button", {}, "Play it"),
          this.names,
        ),
        html(
          "div",
          { class: "tools" },
          button("Save the game", () => this.save(), { class: "quiet" }),
          button("Open a saved game", () => this.file.click(), { class: "quiet" }),
          this.file,
        ),
      ),
    ),
  );

  constructor(private readonly app: App) {
    matchMedia("(max-width: 599px)").addEventListener(
      "change",
      () => this.game.scene && void this.show(this.game.scene, false),
    );
  }

  /** Begins a game with the app's settings, or goes on with a record. */
  async begin(record?: string, notice = "") {
    const { settings } = this.app;
    this.notice.textContent = notice;
    this.describe(settings);
    this.game.abandon();
    this.element.classList.add("starting");
    const attempt = this.game.act(record ? { open: record } : { start: setupOf(settings) });
    if (!(await attempt) && !this.game.scene && settings === this.app.settings) {
      this.element.classList.add("broken");
      this.setup.show(settings);
    }
  }

  async show(scene: Scene, isNew: boolean) {
    const { settings } = this.app;
    const isOpen = isHumansTurn(scene);
    if (this.element.classList.contains("starting")) this.setup.show(settings, scene);
    this.element.classList.remove("starting", "broken");
    this.describe(settings, scene.misere);
    this.table.show(scene, settings.game.look ?? "counter", isOpen);
    this.showState(scene);
    this.showTools(scene);
    this.showColumns();

    const { review } = this.game;
    const focused = this.moves.contains(document.activeElement) ? document.activeElement?.id : undefined;
    fill(
      this.moves,
      history(scene, review, settings.hints, (ply) => void this.game.act({ seek: ply })),
    );
    if (focused) document.getElementById(focused)?.focus();
    if (isNew) this.moves.scrollTop = this.moves.scrollHeight;
    fill(this.names, isOpen && scene.moves.slice(0, 200).map(({ label }) => html("option", { value: label })));
    // Without hints, a review says where the game was lost but not how to win it.
    const summary = review && (settings.hints ? review.summary : review.summary.replace(/”\. “.*$/, "”."));
    const decisive = review?.decisive ?? null;
    const retry = decisive !== null && button("Go back to that move", () => this.game.act({ seek: decisive }));
    fill(
      this.hints,
      summary && html("div", { class: "hint" }, html("p", {}, summary), scene.played !== decisive && retry),
      scene.hints.map((hint) => html("div", { class: "hint" }, hint.blocks.map(block))),
    );
    revealAdvice(this.element);
    await this.machine.show(scene.machine, isNew);
  }

  say(fault: string) {
    this.fault.textContent = fault;
    const { scene } = this.game;
    if (fault && scene && !scene.winner && !isHumansTurn(scene)) this.resume.hidden = false;
  }

  think(isThinking: boolean) {
    this.thinking.hidden = !isThinking;
  }

  private describe(settings: Settings, misere = settings.misere) {
    const [moving, winning] = rulesOf(settings, misere);
    this.title.textContent = titleOf(settings);
    fill(this.rules, `${moving} `, html("strong", {}, winning));
  }

  private showState(scene: Scene) {
    const player = (seat: Seat) => {
      const { name, side } = scene.players[seat];
      const isActive = scene.winner ? scene.winner === seat : scene.turn === seat;
      const stone = side && html("span", { class: `stone ${side.toLowerCase()}`, "aria-hidden": true }, side.charAt(0));
      const mark = html("span", { "aria-hidden": true }, isActive && (scene.winner ? "★ " : "▶ "));
      return html(
        "li",
        { class: classes({ active: isActive }) },
        mark,
        name,
        stone,
        side && html("span", { class: "unseen" }, side),
      );
    };
    fill(this.players, player("first"), player("second"));
    const last = scene.played - 1;
    const recent = last < 0 ? "" : `${scene.players[seatOf(last)].name}: ${scene.history[last]}. `;
    const [panel, ...others] = scene.panels;
    const isOneHeap = panel?.kind === "heaps" && panel.rows.length === 1 && !panel.in_runs && others.length === 0;
    this.status.textContent = scene.status;
    this.status.classList.toggle("over", scene.winner !== null);
    // Heaps may not be all there is to know, as when the players have reserves.
    const hasMore = this.app.settings.game.showsNotation && html("b", {}, scene.position);
    fill(this.recent, recent, hasMore || (isOneHeap && html("b", {}, `${this.table.description}.`)));
    this.spoken.textContent = `${recent}${this.table.description}. ${scene.status}`;
  }

  private showTools(scene: Scene) {
    const hadFocus = document.activeElement;
    this.undo.disabled = !scene.can_undo;
    this.redo.disabled = !scene.can_redo;
    this.resume.hidden = scene.winner !== null || isHumansTurn(scene) || !scene.can_redo;
    this.review.hidden = !scene.winner;
    this.again.classList.toggle("primary", scene.winner !== null);
    this.hint.hidden = !this.app.settings.hints || scene.winner !== null;
    this.hint.disabled = !isHumansTurn(scene) || scene.hints.length >= HINT_STEPS.length;
    this.hint.textContent = HINT_STEPS[scene.hints.length] ?? "No more hints";
    if (hadFocus instanceof HTMLButtonElement && (hadFocus.disabled || hadFocus.hidden))
      this.again.focus({ preventScroll: true });
  }

  private showColumns() {
    const { game, hints } = this.app.settings;
    const panel = this.game.scene?.panels[0];
    this.columnsBox.hidden = !game.columns || !hints;
    this.columnsBox.firstChild!.textContent = `Show the ${game.columns?.name} columns`;
    if (!this.columnsBox.open || !game.columns || panel?.kind !== "heaps") return fill(this.columns);
    const sizes = panel.rows.flatMap((row) => row.heaps.map((heap) => heap.size));
    void columnsOf(game.columns, [sizes]).then((tables) => tables && fill(this.columns, tables));
  }

  private enter(text: string, way: number): Promise<boolean> | undefined {
    const { scene, engine } = this.game;
    // A second click that comes before the first is answered would be a move in another position.
    const isOpen = scene && isHumansTurn(scene) && (!engine.isBusy || !this.thinking.hidden);
    this.notice.textContent = "";
    return isOpen ? this.game.act({ enter: { text, way } }) : undefined;
  }

  private async enterTyped() {
    const attempt = this.enter(...this.table.read(this.typed.value));
    if (!attempt) this.fault.textContent = this.game.scene?.winner ? "The game is over." : "It is not your turn yet.";
    if (await attempt) this.typed.value = "";
    else this.fault.scrollIntoView({ block: "nearest" });
  }

  /** The record is that of `bouton play`, with the link added so that the page finds the game's words again. */
  private save() {
    const { scene } = this.game;
    const link = `,"page":${JSON.stringify(toLink(this.app.settings))}}\n`;
    if (scene) download(`${this.app.settings.game.id}.json`, "application/json", scene.record.slice(0, -1) + link);
  }

  private async openFile() {
    const file = this.file.files?.[0];
    if (!file) return;
    const bytes = file.size <= MAX_RECORD ? await file.arrayBuffer() : null;
    this.file.value = "";
    if (bytes === null) return this.say("This file is too large to be a saved game.");
    let record: string;
    try {
      record = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    } catch {
      return this.say("This file is not UTF-8 text. If you edited a saved game, save it as UTF-8.");
    }
    if (!(await this.game.act({ open: record }))) return;
    const { page } = JSON.parse(record) as { page?: unknown };
    const near = { ...this.app.read(typeof page === "string" ? page : ""), hints: this.app.settings.hints };
    this.app.play(settingsOf(JSON.parse(this.game.scene!.record) as Setup, near), record);
  }
}
