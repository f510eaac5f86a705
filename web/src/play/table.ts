// The board in play: it draws a scene, and takes a move by click, touch or keyboard.

import { drawScene } from "../board/index";
import { Draft, lineOf, pathOf, sheetOf } from "../board/paper/draft";
import { button, fill, html } from "../dom";
import type { Look } from "../games/game";
import { inWords } from "../games/retold";
import type { Scene } from "../protocol";
import { headed } from "../words";
import { instruction } from "./instruction";
import { revealOnBoard } from "./reveal";
import { type Choice, Selection } from "./selection";

/** Up to so many moves are offered as buttons. */
const MOST_BUTTONS = 10;
/** Of the moves that cannot be clicked, so many are. The rest can be typed. */
const MOST_NAMED = 100;
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const spotOf = (target: EventTarget | null) => (target as Element | null)?.closest<SVGElement>("[data-spot].live");

export class Table {
  private readonly board = html("div", { class: "board", tabindex: -1 });
  private readonly caption = html("p", { class: "caption" });
  private readonly buttons = html("div", { class: "choices", role: "group", "aria-label": "Moves", tabindex: -1 });
  private readonly zoom = button("", () => this.fit(!this.board.classList.contains("whole")), { class: "quiet zoom" });
  readonly element = html("div", {}, this.board, this.zoom, this.caption, this.buttons);
  description = "";
  private scene?: Scene;
  private look: Look = "counter";
  private isOpen = false;
  private selection = new Selection([]);
  private hinted: string[] = [];
  /** A line on paper that has its ends, and is not yet drawn. */
  private draft?: Draft;
  /** The width for which the picture was drawn. */
  private room = 0;

  constructor(private readonly onMove: (name: string, way: number) => void) {
    const { board } = this;
    board.addEventListener("click", ({ target }) => this.click(spotOf(target)));
    board.addEventListener("keydown", (event) => this.press(event));
    board.addEventListener(
      "pointerover",
      (event) => event.pointerType !== "touch" && this.preview(spotOf(event.target)),
    );
    board.addEventListener("pointerleave", () => this.preview(null));
    board.addEventListener("focusin", ({ target }) => this.preview(spotOf(target)));
    const redraw = () => this.scene && ![0, this.room].includes(board.clientWidth) && this.draw(this.scene);
    new ResizeObserver(() => requestAnimationFrame(redraw)).observe(board);
  }

  /** `isOpen` is whether a move may be made. */
  show(scene: Scene, look: Look, isOpen: boolean) {
    [this.scene, this.look, this.isOpen, this.draft] = [scene, look, isOpen, undefined];
    this.selection = new Selection(isOpen ? scene.moves : []);
    this.hinted = scene.hints.findLast((hint) => hint.spots.length > 0)?.spots ?? [];
    this.draw(scene);
  }

  /** The name and the way of a move that is typed as it is shown here. Other text is for the engine to read. */
  read(text: string): [string, number] {
    const choice = this.selection.open([]).find(({ move }) => move.label === text.trim().toLowerCase());
    return choice ? [choice.move.name, choice.index] : [text, 0];
  }

  private figures = () => [...this.board.querySelectorAll("figure")];

  private draw(scene: Scene) {
    const focus = [this.board, this.buttons].find((part) => part.contains(document.activeElement));
    const scrolls = this.figures().map((figure) => figure.scrollLeft);
    this.room = this.board.clientWidth;
    const padding = 2 * parseFloat(getComputedStyle(this.board).paddingLeft);
    const picture = drawScene(scene, this.look, innerWidth < 600, this.room ? this.room - padding : undefined);
    this.description = picture.description;
    fill(this.board, picture.element);
    this.mark();
    this.figures().forEach((figure, index) => (figure.scrollLeft = scrolls[index] ?? 0));
    this.fit(scene.played > 0 && this.board.classList.contains("whole"));
    // The keyboard stays where it was, on the frame while the computer moves.
    const inner = focus?.querySelector<HTMLElement>('[tabindex="0"], button:enabled');
    (inner ?? focus)?.focus({ preventScroll: true });
  }

  /** A board with too many places for a finger scrolls sideways, unless the whole of it is asked for. */
  private fit(isWhole: boolean) {
    this.board.classList.toggle("whole", isWhole);
    this.zoom.hidden = !isWhole && this.figures().every((figure) => figure.scrollWidth <= figure.clientWidth + 1);
    this.zoom.textContent = isWhole ? "Zoom in" : "Slide the board, or show all of it";
    this.figures().forEach(revealOnBoard);
  }

  private spots = () => [...this.board.querySelectorAll<SVGElement>("[data-spot]")];

  private mark() {
    const { selection, draft } = this;
    const [next, starts, covered] = draft
      ? [new Set(draft.free()), new Set(draft.enclosed()), draft.enclosed()]
      : [selection.next(), selection.next([]), selection.covered()];
    const focused = spotOf(document.activeElement);
    const live: SVGElement[] = [];
    for (const element of this.spots()) {
      const spot = element.dataset.spot!;
      const isChosen = selection.chosen.includes(spot);
      const isLive = next.has(spot) || starts.has(spot) || isChosen;
      const states = {
        live: isLive,
        next: next.has(spot),
        chosen: isChosen || covered.includes(spot),
        hinted: this.hinted.includes(spot),
      };
      for (const [name, holds] of Object.entries(states)) element.classList.toggle(name, holds);
      const move = isLive && !draft ? selection.complete([spot])[0]?.move.label : undefined;
      const label = `${element.dataset.name}${move ? `: ${move}` : ""}`;
      const attributes = { role: "button", tabindex: "-1", "aria-pressed": String(isChosen), "aria-label": label };
      for (const [name, value] of Object.entries(attributes)) {
        if (isLive) element.setAttribute(name, value);
        else element.removeAttribute(name);
      }
      if (isLive) live.push(element);
    }
    (live.find((element) => element === focused) ?? live[0])?.setAttribute("tabindex", "0");
    this.board.classList.toggle("choosing", selection.chosen.length > 0);
    // Where most places are open, marking each would only clutter the picture.
    const places = this.spots().filter((spot) => !spot.querySelector(".trace, .taken, .edge"));
    this.board.classList.toggle("sparse", live.length <= places.length / 2 || selection.chosen.length > 0);
    this.pencil();
    this.preview(null);
    this.offer();
  }

  private hintedLine = () => lineOf(this.scene?.hints.at(-1)?.advice ?? "");

  /** Shows the line that is being chosen, or else that of a hint. */
  private pencil() {
    for (const line of this.board.querySelectorAll(".pencil")) line.removeAttribute("d");
    const [end = ""] = this.draft ? this.selection.chosen : this.hinted;
    const [sheet, hinted] = [sheetOf(this.scene!, end), this.hintedLine()];
    const path = sheet && (this.draft?.path ?? (hinted && pathOf(sheet, hinted)));
    if (path) this.figures()[parseInt(end)]!.querySelector(".pencil")!.setAttribute("d", path);
  }

  private offer() {
    const { scene, selection, draft } = this;
    const choose = ({ move, index }: Pick<Choice, "move" | "index">, kind = "") =>
      button(headed(move.label), () => this.onMove(move.name, index), { class: kind, disabled: !this.isOpen });
    const cancel = button("Cancel", () => this.cancel(), { class: "quiet" });
    if (draft) {
      const draw = button("Draw it", () => this.onMove(draft.name, 0), { class: "primary" });
      const turn = () => {
        draft.next();
        this.pencil();
        this.preview(null);
      };
      return fill(this.buttons, draw, draft.hasOtherWays && button("Another way", turn), cancel);
    }
    if (selection.chosen.length > 0) {
      const complete = selection.complete();
      const others = selection.open().filter((choice) => !complete.includes(choice));
      const onward = others.length === 1 ? others.map((choice) => choose(choice)) : [];
      return fill(
        this.buttons,
        complete.map((choice) => choose(choice, "primary")),
        onward,
        cancel,
      );
    }
    const moves = scene?.moves ?? [];
    const isNumber = (label: string) => /^(take|add) \d+$/.test(label);
    const inOneHeap =
      moves.every(({ label }) => isNumber(label)) &&
      !scene?.panels.some((panel) => "in_runs" in panel && panel.in_runs);
    const offered = moves.filter(({ ways }) => ways.length === 0 || (inOneHeap && moves.length <= MOST_BUTTONS));
    if (inOneHeap) offered.sort((a, b) => a.label.localeCompare(b.label, "en", { numeric: true }));
    fill(
      this.buttons,
      offered.slice(0, MOST_NAMED).map((move) => choose({ move, index: 0 }, "primary")),
    );
  }

  private preview(element: SVGElement | null | undefined) {
    if (this.draft) {
      const more = this.draft.free().length > 0 ? " Pick anything that it should go around." : "";
      this.caption.textContent = `${headed(inWords(this.draft.name, this.draft.sheet))}.${more}`;
      for (const other of this.spots()) other.classList.remove("doomed");
      return;
    }
    const chosen = element ? this.selection.after(element.dataset.spot!) : this.selection.chosen;
    const covered = element ? this.selection.covered(chosen) : [];
    for (const other of this.spots()) other.classList.toggle("doomed", covered.includes(other.dataset.spot!));
    const move = chosen.length > 0 && element && this.selection.complete(chosen)[0]?.move.label;
    this.caption.textContent = move ? headed(move) : this.instruction();
  }

  private instruction(): string {
    const ways = this.selection.open().map(({ way }) => way);
    const panel = this.scene?.panels[0];
    if (!ways[0] || !panel) return "";
    if (this.selection.chosen.length > 0) {
      return this.selection.complete().length > 0
        ? this.selection.next().size > 0
          ? "Confirm your move, or pick more."
          : "Say which move you mean."
        : "Now pick a marked place.";
    }
    return instruction(panel, ways, this.look, this.board.querySelector(".live > :is(.trace, .taken)") !== null);
  }

  private click(element: SVGElement | null | undefined) {
    const spot = element?.dataset.spot;
    if (spot === undefined) return;
    if (this.draft) {
      if (this.selection.chosen.includes(spot)) return;
      this.draft.toggle(spot);
      return this.mark();
    }
    const choice = this.selection.click(spot);
    const [sheet, [listed]] = [sheetOf(this.scene!, spot), this.selection.complete()];
    const draft = sheet && listed && new Draft(sheet, this.selection.chosen, listed.move.name, this.hintedLine());
    const isOpen = draft && (draft.hasOtherWays || draft.free().length + draft.enclosed().length > 0);
    const move = draft ? !isOpen && ([draft.name, 0] as const) : choice && ([choice.move.name, choice.index] as const);
    if (isOpen) this.draft = draft;
    if (move) this.selection.chosen = [];
    this.mark();
    if (move) this.onMove(...move);
    else if (this.buttons.querySelector(".primary")) this.buttons.scrollIntoView({ block: "nearest" });
  }

  private cancel() {
    const hadFocus = this.element.contains(document.activeElement);
    [this.selection.chosen, this.draft] = [[], undefined];
    this.mark();
    if (hadFocus) this.board.querySelector<SVGElement>('[tabindex="0"]')?.focus({ preventScroll: true });
  }

  private press(event: KeyboardEvent) {
    const [from, arrow] = [spotOf(event.target), ARROWS[event.key]];
    if (!from) return;
    if (event.key === "Enter" || event.key === " ") this.click(from);
    else if (event.key === "Escape") this.cancel();
    else if (arrow) {
      const to = nearest(
        from,
        this.spots().filter((spot) => spot.classList.contains("live")),
        arrow,
      );
      from.setAttribute("tabindex", "-1");
      to.setAttribute("tabindex", "0");
      to.focus();
    } else return;
    event.preventDefault();
  }
}

/** Left and right go through all the spots in order, so that each can be reached. Up and down go by the picture. */
function nearest(from: SVGElement, spots: SVGElement[], [right, down]: [number, number]): SVGElement {
  if (right !== 0) return spots.at((spots.indexOf(from) + right) % spots.length)!;
  const centre = (spot: SVGElement) => {
    const { x, y, width, height } = spot.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const origin = centre(from);
  const cost = (spot: SVGElement) => {
    const { x, y } = centre(spot);
    return (y - origin.y) * down > 8 ? 2 * Math.abs(y - origin.y) + Math.abs(x - origin.x) : Infinity;
  };
  return spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best), from);
}
