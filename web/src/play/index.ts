// The Play section: the board with all that stands around it.

import { block } from "../blocks";
import { button, classes, fill, form, html } from "../dom";
import { Refusal, explain, explainWithoutValues } from "../engine";
import { columnsOf } from "../pattern/columns";
import { type Action, type Scene, type Seat, type Setup, seatOf } from "../protocol";
import type { App, Section } from "../section";
import { type Settings, programOf, rulesOf, setupOf, titleOf, valuesOf } from "../settings";
import { Controller, type Watcher, isHumansTurn } from "./controller";
import { history } from "./history";
import { MachineView } from "./machine";
import { OtherGames } from "./other-games";
import { revealAdvice } from "./reveal";
import { SetupForm } from "./setup-form";
import { type Progress, linkOf } from "./sitting";
import { Table } from "./table";
import { Taps } from "./taps";

const HINT_STEPS = ["Hint: can I win?", "Hint: where to look", "Hint: the move", "Hint: the reason"];

export class PlaySection implements Section, Watcher {
  private readonly game = new Controller(this);
  private readonly table = new Table((text, way) => void this.enter(text, way));
  private readonly machine = new MachineView();
  private readonly setup = new SetupForm((settings) => this.change(settings));
  private readonly others: OtherGames;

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
  private readonly again = button("New game", () => this.restart());
  private readonly undo = button("Undo", () => this.game.act("undo"));
  private readonly redo = button("Redo", () => this.game.act("redo"));
  private readonly resume = button("Let the computer move", () => this.game.act("respond"), { hidden: true });
  private readonly hint = button("", () =>
    this.game.act("look", Math.min((this.game.scene?.hints.length ?? 0) + 1, 4)),
  );
  private readonly review = button("Review the game", () => this.game.act("look", 0, true), { hidden: true });
  private readonly tools = html(
    "div",
    { class: "tools", tabindex: -1 },
    this.again,
    this.review,
    this.undo,
    this.redo,
    this.resume,
    this.hint,
  );

  private readonly names = html("datalist", { id: "move-names" });
  private readonly typed = html("input", {
    id: "typed",
    list: this.names.id,
    autocomplete: "off",
    autocapitalize: "off",
  });

  readonly element = html("div", { class: "play" });
  private readonly taps = new Taps(this.element);

  constructor(private readonly app: App) {
    this.others = new OtherGames(
      app,
      () => this.game.scene?.record,
      (fault) => this.say(fault),
    );
    fill(
      this.element,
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
        this.tools,
        this.hints,
        this.others.wayBack,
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
          this.others.tools,
        ),
      ),
    );
    matchMedia("(max-width: 599px)").addEventListener(
      "change",
      () => this.game.scene && void this.show(this.game.scene, false),
    );
  }

  /** Shows the app's game, from its start or from where it was left. */
  async begin(notice = "") {
    const { settings, sitting } = this.app;
    this.notice.textContent = notice;
    this.describe(settings);
    this.others.show();
    this.game.turnTo(sitting);
    this.element.classList.add("starting");
    const attempt = this.game.act(sitting.record ? "look" : { start: setupOf(settings) });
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

  keep(progress: Progress, isOwn: boolean) {
    this.app.keep(progress);
    if (!isOwn) return;
    // A move of one's own takes up the new game, and the one before is left to the list of earlier games.
    const { isTrial, before } = this.app.sitting;
    this.app.keep({ isOwn, before: isTrial ? before : "" });
    this.others.show();
  }

  /** Without hints, a program that the pupil can edit must not serve as a laboratory. */
  explain(error: unknown, action: Action): string {
    const { settings } = this.app;
    const isAboutMove = typeof action === "object" && "enter" in action && error instanceof Refusal && !error.span;
    const isFree = settings.hints || isAboutMove || !valuesOf(settings)("program");
    return isFree ? explain(error) : explainWithoutValues(error, programOf(settings));
  }

  say(fault: string) {
    this.fault.textContent = fault;
    const { scene } = this.game;
    if (fault && scene && !scene.winner && !isHumansTurn(scene)) this.resume.hidden = false;
  }

  think(isThinking: boolean) {
    this.thinking.hidden = !isThinking;
  }

  private restart() {
    this.app.begin(this.app.settings, { isTrial: this.app.sitting.isTrial });
  }

  /** A new opponent takes over the game as it stands. Any other change begins a new one. */
  private change(settings: Settings) {
    const { record, link, isOwn } = this.app.sitting;
    if (
      !isOwn ||
      this.element.classList.contains("broken") ||
      linkOf({ ...settings, opponent: this.app.settings.opponent }) !== link
    ) {
      return this.app.begin(settings);
    }
    const { first, second, equalizer } = setupOf(settings);
    const taken = JSON.stringify({ ...(JSON.parse(record) as Setup), first, second, equalizer });
    this.app.keep({ link: linkOf(settings), record: taken });
    this.app.resume(this.app.sitting);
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
    // The focus goes where one Enter too many does nothing.
    if (hadFocus instanceof HTMLButtonElement && (hadFocus.disabled || hadFocus.hidden))
      this.tools.focus({ preventScroll: true });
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
    if (isOpen) this.taps.makeMove();
    return isOpen ? this.game.act({ enter: { text, way } }) : undefined;
  }

  private async enterTyped() {
    const attempt = this.enter(...this.table.read(this.typed.value));
    if (!attempt) this.fault.textContent = this.game.scene?.winner ? "The game is over." : "It is not your turn yet.";
    if (await attempt) this.typed.value = "";
    else this.fault.scrollIntoView({ block: "nearest" });
  }
}
