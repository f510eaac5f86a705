// All the games. One of the engine's catalogue that has no entry here is offered as the catalogue describes it.

import type { Entry } from "../protocol";
import { capital } from "../words";
import { BOARD_GAMES } from "./board-games";
import { CLASSROOM } from "./classroom";
import { FURTHER, OWN } from "./further";
import type { Game, Values } from "./game";
import { GRAPH_GAMES } from "./graph-games";
import { HEAP_GAMES } from "./heap-games";

export interface Shelf {
  title: string;
  games: Game[];
}

export const initialValues =
  (game: Game): Values =>
  (key) =>
    game.fields.find((field) => field.key === key)?.initial ?? "";

const rulesetOf = (program: string) => program.split("(")[0];
const initialProgram = (game: Game) => game.program(initialValues(game));

function fromCatalogue({ name, summary, example }: Entry): Game {
  return {
    id: name,
    title: name.split("_").map(capital).join(" "),
    fields: [{ kind: "program", key: "program", label: "Position", initial: example }],
    program: (value) => value("program"),
    showsNotation: true,
    rules: () => summary.replaceAll("`", ""),
  };
}

/** The calls of a sum without their last arguments: each ruleset once, with its parameters. */
function rulesIn(program: string): string {
  const ruleset = (call: string) => {
    let depth = 0;
    const opening = [...call].findLastIndex((letter) => (depth += { ")": 1, "(": -1 }[letter] ?? 0) === 0);
    return call.slice(0, opening);
  };
  return [
    ...new Set(
      program
        .replaceAll(" ", "")
        .split(/(?<=\))\+/)
        .map(ruleset),
    ),
  ].join();
}

/** Their last arguments are rules too. */
const NESTS = ["with_pass", "impartial_variant", "maker_breaker"];

/** Gives a game a twin whose position is written out: as its board, or else in the language. */
function withWritten(game: Game, entry?: Entry): Game {
  const sized = { ...game };
  if (game.board) {
    const program = (value: Values) => `${game.id}(${JSON.stringify(value("board"))})`;
    sized.written = { ...game, sized, fields: [game.board], program };
  } else if (entry) {
    const plain = fromCatalogue({ ...entry, example: initialProgram(game) });
    const ruleset = rulesIn(initialProgram(game));
    // The pupils' words are about one set of rules. The catalogue's summary is true of all.
    const isSame = (value: Values) => rulesIn(value("program")) === ruleset && !NESTS.includes(game.id);
    const rules = (value: Values) => (isSame(value) ? game.rules(initialValues(game)) : plain.rules(value));
    sized.written = {
      ...plain,
      sized,
      title: game.title,
      hasOwnEnding: game.hasOwnEnding,
      showsNotation: false,
      rules,
    };
  }
  return sized;
}

/** The value of the field of a game's written twin, for a program that its own fields made. */
export const writtenValues = ({ board }: Game, program: string): Record<string, string> =>
  board ? { board: program.split('"')[1]! } : { program };

/** The game, or its written twin if a link has that one's field. */
export const asLinked = (game: Game, link: URLSearchParams) =>
  game.written?.fields.some(({ key }) => link.has(key)) ? game.written : game;

export function shelves(catalogue: Entry[]): Shelf[] {
  const entryOf = (game: Game) => catalogue.find(({ name }) => name === game.id);
  const offered = (games: Game[]) => games.filter(entryOf).map((game) => withWritten(game, entryOf(game)));
  const all = [
    { title: "Start here", games: CLASSROOM },
    { title: "Go further", games: FURTHER.map((game) => withWritten(game)) },
    { title: "Lines and graphs", games: offered(GRAPH_GAMES) },
    { title: "More boards", games: offered(BOARD_GAMES) },
    { title: "More heaps and coins", games: offered(HEAP_GAMES) },
  ];
  const described = new Set(all.flatMap(({ games }) => games.map((game) => rulesetOf(initialProgram(game)))));
  // That is Go from a file, which the page cannot read.
  const rest = catalogue.filter(({ name }) => !described.has(name) && name !== "go_record");
  return [...all, { title: "Your own", games: [...rest.map(fromCatalogue), OWN] }];
}
