// A game with its settings, and the link that holds them.

import { OWN } from "./games/further";
import { type Game, type Values, checked, numbersOf } from "./games/game";
import { asLinked, initialValues } from "./games/index";
import type { Contestant, Setup } from "./protocol";
import { choice } from "./words";

/** Links call the strong player `perfect`, which it is wherever it can solve the game. */
type Opponent = Exclude<Contestant, "strong">;
const asListed = (name: string) => (name === "strong" ? "perfect" : name) as Opponent;

export const OPPONENTS: Record<Opponent, string> = {
  perfect: "Computer, plays its best",
  fallible: "Computer, makes slips",
  random: "Computer, at random",
  dr_nim: "Dr. Nim, the machine",
  human: "A friend",
};

export interface Settings {
  game: Game;
  /** Those that were set, by the keys of the game's fields. */
  values: Record<string, string>;
  misere: boolean;
  opponent: Opponent;
  youStart: boolean;
  youAreRight: boolean;
  equalizer: boolean;
  hints: boolean;
}

export const defaults = (game: Game, hints = true): Settings => ({
  game,
  values: {},
  misere: game.misere ?? false,
  opponent: asListed(game.opponent ?? "perfect"),
  youStart: true,
  youAreRight: false,
  equalizer: false,
  hints,
});

export const valuesOf =
  ({ game, values }: Settings): Values =>
  (key) =>
    values[key] ?? initialValues(game)(key);

export const withValues = (settings: Settings, values: Record<string, string>): Settings => ({
  ...settings,
  values: { ...settings.values, ...values },
});

export const programOf = (settings: Settings) => settings.game.program(valuesOf(settings));

/** `21 flags` is no name for a game of 17. */
export function titleOf(settings: Settings): string {
  const size = settings.game.fields[0];
  return size?.kind === "number"
    ? settings.game.title.replace(size.initial, valuesOf(settings)(size.key)).replace(/^(1 \w+)s$/, "$1")
    : settings.game.title;
}

/** The title, with all that was set otherwise than in the game's usual form. */
export function headingOf(settings: Settings): string {
  const [{ game, misere }, values, title] = [settings, valuesOf(settings), titleOf(settings)];
  const isNamed = (index: number) => index === 0 && title !== game.title;
  const changed = game.fields.filter(({ key, initial }, index) => values(key) !== initial && !isNamed(index));
  const changes = changed.map(({ kind, key, label }) => {
    if (kind === "program") return values(key).split("\n").at(-1)!.slice(0, 60);
    if (kind === "takes") return `${label.toLowerCase()} ${choice(numbersOf(values(key)))}`;
    if (kind === "number" && label.endsWith("s"))
      return `${values(key)} ${label.toLowerCase().slice(0, values(key) === "1" ? -1 : undefined)}`;
    return `${label.toLowerCase()} ${values(key)
      .replace(/,(?=\d)/g, ", ")
      .slice(0, 60)}`;
  });
  if (misere !== (game.misere ?? false)) changes.push(`the last move ${misere ? "loses" : "wins"}`);
  return changes.length > 0 ? `${title} (${changes.join("; ")})` : title;
}

/** How to move, and how to win. */
export function rulesOf(settings: Settings, misere = settings.misere): [string, string] {
  const [{ game }, values] = [settings, valuesOf(settings)];
  const ending = `Whoever ${game.last?.(values) ?? "makes the last move"} ${misere ? "loses" : "wins"}.`;
  return [game.rules(values), game.hasOwnEnding ? "" : ending];
}

export function setupOf(settings: Settings, seed = Math.floor(Math.random() * 2 ** 32)): Setup {
  const { misere, youStart, youAreRight, equalizer } = settings;
  const opponent = settings.opponent === "perfect" ? "strong" : settings.opponent;
  return {
    game: programOf(settings),
    misere,
    first: youStart ? "human" : opponent,
    second: youStart ? opponent : "human",
    right_starts: youStart === youAreRight,
    equalizer: equalizer && opponent === "dr_nim",
    seed,
  };
}

/** The settings of a saved game. They keep those of `near`, if that is the same game. */
export function settingsOf(setup: Setup, near: Settings): Settings {
  const youStart = setup.first === "human";
  const game = programOf(near) === setup.game ? near : withValues(defaults(OWN, near.hints), { program: setup.game });
  return {
    ...game,
    misere: setup.misere,
    opponent: asListed(youStart ? setup.second : setup.first),
    youStart,
    youAreRight: youStart === setup.right_starts,
    equalizer: setup.equalizer,
  };
}

/** What follows the `#` of a link. It holds every setting, so that it outlasts a change of the defaults. */
export function toLink(settings: Settings): string {
  const link = new URLSearchParams({ game: settings.game.id });
  for (const { key } of settings.game.fields) link.set(key, valuesOf(settings)(key));
  link.set("last", settings.misere ? "loses" : "wins");
  link.set("opponent", settings.opponent);
  link.set("starts", settings.youStart ? "you" : "opponent");
  if (settings.youAreRight) link.set("side", "right");
  if (settings.equalizer) link.set("equalizer", "on");
  if (!settings.hints) link.set("hints", "off");
  return link.toString().replaceAll("%2C", ",");
}

/** The settings of a link, and the parts of it that could not be used. */
export function fromLink(fragment: string, games: Game[]): { settings: Settings; faults: string[] } {
  const [link, faults] = [new URLSearchParams(fragment), [] as string[]];
  function read<T>(key: string, meaning: (text: string) => T | null | undefined): T | undefined {
    const text = link.get(key);
    const value = text === null ? undefined : (meaning(text) ?? undefined);
    if (text !== null && value === undefined) faults.push(`${key}=${text.slice(0, 60)}`);
    return value;
  }
  const either = (key: string, yes: string, no: string) =>
    read(key, (text) => (text === yes ? true : text === no ? false : null));

  // Links of the first version do not say so.
  read("version", (text) => (text === "1" ? text : null));
  const game = asLinked(read("game", (id) => games.find((game) => game.id === id)) ?? games[0]!, link);
  const settings = defaults(game, either("hints", "on", "off"));
  for (const field of game.fields) {
    settings.values[field.key] = read(field.key, (text) => checked(field, text)) ?? field.initial;
  }
  settings.misere = !game.hasOwnEnding && (either("last", "loses", "wins") ?? settings.misere);
  settings.opponent =
    read("opponent", (text) => (Object.hasOwn(OPPONENTS, asListed(text)) ? asListed(text) : null)) ?? settings.opponent;
  settings.youStart = either("starts", "you", "opponent") ?? true;
  settings.youAreRight = either("side", "right", "left") ?? false;
  settings.equalizer = either("equalizer", "on", "off") ?? false;
  return { settings, faults };
}
