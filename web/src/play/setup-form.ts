// The pupil's choices: the size, the rule, the opponent and who starts. Any change begins a new game.

import { type Child, button, fill, html } from "../dom";
import { type Field, MOST_TAKE, advice, checked, numbersOf } from "../games/game";
import { writtenValues } from "../games/index";
import type { Scene } from "../protocol";
import { OPPONENTS, type Settings, programOf, valuesOf, withValues } from "../settings";
import { range } from "../words";

type Change = (settings: Settings) => void;

const TWIN = "set-twin";

function either(
  key: string,
  legend: string,
  labels: [string, string],
  isFirst: boolean,
  set: (isFirst: boolean) => void,
) {
  const option = (label: string, index: number) => {
    const input = html("input", {
      type: "radio",
      name: key,
      id: `set-${key}-${index}`,
      checked: isFirst === (index === 0),
      onchange: () => set(index === 0),
    });
    return html("label", {}, input, html("span", {}, label));
  };
  return html("fieldset", {}, html("legend", {}, legend), html("div", { class: "segments" }, labels.map(option)));
}

function field(field: Field, settings: Settings, change: Change): Child {
  const [id, value] = [`set-${field.key}`, valuesOf(settings)(field.key)];
  const fault = html("p", { class: "fault", role: "alert", id: `${id}-fault` });
  const set = (text: string) => {
    const value = checked(field, text);
    fault.textContent = value === null ? advice(field) : "";
    if (value !== null) change(withValues(settings, { [field.key]: value }));
  };
  if (field.kind === "takes") {
    const boxes = range(1, MOST_TAKE).map((take) =>
      html("input", { type: "checkbox", id: `${id}-${take}`, value: take, checked: numbersOf(value).includes(take) }),
    );
    const onchange = () => set(boxes.flatMap((box) => (box.checked ? [box.value] : [])).join());
    const chips = boxes.map((box) => html("label", {}, box, html("span", {}, box.value)));
    return html(
      "fieldset",
      { onchange },
      html("legend", {}, field.label),
      html("div", { class: "chips" }, chips),
      fault,
    );
  }
  if (field.kind === "choice") {
    const select: HTMLSelectElement = html(
      "select",
      { id, onchange: () => set(select.value) },
      Object.entries(field.options).map(([key, label]) =>
        html("option", { value: key, selected: key === value }, label),
      ),
    );
    return html("div", { class: "field" }, html("label", { for: id }, field.label), select);
  }
  const common = { id, "aria-describedby": fault.id, spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const input =
    field.kind === "number"
      ? html("input", { ...common, type: "number", min: field.least, max: field.most, inputmode: "numeric" })
      : html(field.kind === "program" ? "textarea" : "input", { ...common, rows: field.kind === "program" ? 3 : null });
  input.value = field.kind === "heaps" ? value.replaceAll(",", ", ") : value;
  input.addEventListener("change", () => set(input.value));
  return html("div", { class: `field ${field.kind}` }, html("label", { for: id }, field.label), input, fault);
}

export class SetupForm {
  private readonly fields = html("div", { class: "fields" });
  private readonly choices = html("div", { class: "fields" });
  readonly element = html(
    "section",
    { class: "card setup" },
    html("h2", {}, "Change the game"),
    this.fields,
    this.choices,
  );
  private settings?: Settings;
  /** The settings that the fields show, where those were last drawn or edited. */
  private shown = "";

  private shownChoices = "";

  constructor(private readonly onChange: Change) {}

  /** A second change may come before the game of the first has begun. */
  private change(settings: Settings) {
    this.settings = settings;
    this.onChange(settings);
  }

  show(settings: Settings, scene?: Scene) {
    this.settings = settings;
    const keyOf = (settings: Settings) =>
      JSON.stringify([settings.game.id, settings.game.fields.map(({ key }) => valuesOf(settings)(key))]);
    // A field that has just been edited is left alone, so that typing and tabbing go on undisturbed.
    if (keyOf(settings) !== this.shown) {
      const edit = (key: string) => (edited: Settings) => {
        const next = withValues(this.settings!, { [key]: edited.values[key]! });
        this.shown = keyOf(next);
        this.change(next);
      };
      const hadFocus = document.activeElement?.id === TWIN;
      fill(
        this.fields,
        settings.game.fields.map((each) => field(each, settings, edit(each.key))),
        this.twin(settings),
      );
      if (hadFocus) document.getElementById(TWIN)?.focus({ preventScroll: true });
      this.shown = keyOf(settings);
    }
    // Leaving a field begins a game while the mouse is down, and that click must still find its control.
    const shownChoices = JSON.stringify([
      { ...settings, game: settings.game.id, values: settings.game.last?.(valuesOf(settings)) },
      [scene?.suits_machine, scene?.players.first.side === null],
    ]);
    if (shownChoices === this.shownChoices) return;
    this.shownChoices = shownChoices;
    const focused = this.choices.contains(document.activeElement) ? document.activeElement?.id : undefined;
    fill(this.choices, this.common(settings, scene));
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /** The way from a game's fields to its position as text, and back. */
  private twin({ game }: Settings): Child {
    const other = game.written ?? game.sized;
    const turn = () => {
      const settings = this.settings!;
      const values = game.written ? writtenValues(game, programOf(settings)) : {};
      this.change(withValues({ ...settings, game: other! }, values));
    };
    return (
      other && button(game.written ? "Write a position" : "Back to the sizes", turn, { id: TWIN, class: "quiet twin" })
    );
  }

  private common(settings: Settings, scene?: Scene): Child {
    const set = (changes: Partial<Settings>) => this.change({ ...this.settings!, ...changes });
    const { game, opponent } = settings;
    const offered = Object.entries(OPPONENTS).filter(
      ([key]) => key !== "dr_nim" || scene?.suits_machine || opponent === key,
    );
    const select: HTMLSelectElement = html(
      "select",
      { id: "set-opponent", onchange: () => set({ opponent: select.value as Settings["opponent"] }) },
      offered.map(([value, label]) => html("option", { value, selected: value === opponent }, label)),
    );
    const equalizer: HTMLInputElement = html("input", {
      type: "checkbox",
      id: "set-equalizer",
      checked: settings.equalizer,
      onchange: () => set({ equalizer: equalizer.checked }),
    });
    const isPair = opponent === "human";
    const last = `Whoever ${game.last?.(valuesOf(settings)) ?? "makes the last move"}`;
    return [
      !game.hasOwnEnding && either("last", last, ["wins", "loses"], !settings.misere, (wins) => set({ misere: !wins })),
      html("div", { class: "field" }, html("label", { for: select.id }, "Opponent"), select),
      opponent === "dr_nim" && html("label", { class: "tick" }, equalizer, "Equalizer: Dr. Nim makes one mistake"),
      !isPair &&
        either("starts", "Who starts", ["You", "Opponent"], settings.youStart, (youStart) => set({ youStart })),
      scene?.players.first.side &&
        (isPair
          ? either("side", "Who starts", ["Left", "Right"], settings.youStart !== settings.youAreRight, (isLeft) =>
              set({ youStart: true, youAreRight: !isLeft }),
            )
          : either("side", "You play", ["Left", "Right"], !settings.youAreRight, (isLeft) =>
              set({ youAreRight: !isLeft }),
            )),
    ];
  }
}
