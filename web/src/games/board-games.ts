// The other games on boards and strips.

import { range } from "../words";
import { type Game, type Values, heaps, laidOut, number, size, sized } from "./game";
import { SHUFFLE, chequered, corridors, grid, herdFields, herdRow, mixed } from "./starts";

type Letter = Parameters<typeof grid>[1];

/** A game that begins with pieces on a board. */
const board = (id: string, title: string, fields: Game["fields"], letter: Letter, rules: string): Game => ({
  id,
  title,
  fields,
  program: laidOut(id, (value) => grid(value, letter)),
  rules: () => rules,
});

const captures = (id: string, title: string, piece: string, how: string, rows = 3, columns = 3) =>
  board(id, title, size(rows, columns, 6), chequered, `Move one of your ${piece}s onto ${how}, and remove that.`);

const toads = (id: string, title: string, how: string, each = 2, spaces = 3, ruleset = id): Game => ({
  id,
  title,
  fields: herdFields("Toads", "Frogs", each, spaces),
  program: laidOut(ruleset, herdRow),
  rules: () =>
    `Left moves a blue toad (T) to the right, and Right a red frog (F) to the left, into an empty square: ${how}`,
});

const cake = (id: string, title: string, rules: string, rows = 3, columns = 4): Game => ({
  id,
  title,
  fields: size(rows, columns, 6, 8),
  program: sized(id),
  rules: () => rules,
});

const foxAndGeese: Letter = (row, column, [last]) =>
  row + column === 0 ? "o" : row === last - 1 && (row + column) % 2 === 0 ? "x" : ".";
const corners: Letter = (row, column, [bottom, right]) =>
  row + column === 0 ? "x" : row === bottom && column === right ? "o" : ".";

const herds = (value: Values) =>
  grid(value, (...cell) => ({ x: value("sheep"), o: `-${value("sheep")}` })[corners(...cell)]?.concat(" ") ?? "0 ")
    .split("|")
    .map((row) => `[${row.trim().replaceAll(" ", ", ")}]`)
    .join(", ");

/** The sets of three numbers up to a size of which one is halfway between the others. */
const progressions = (size: number) =>
  range(1, size).flatMap((first) =>
    range(1, (size - first) / 2).map((step) => [first, first + step, first + 2 * step]),
  );

export const BOARD_GAMES: Game[] = [
  {
    id: "go",
    title: "A Go endgame",
    fields: [heaps("Black’s corridors", "2,4", 7, 3, 1, "black"), heaps("White’s corridors", "3", 7, 3, 0, "white")],
    program: laidOut("go", corridors),
    rules: () =>
      "Left is Black, and Right is White. Place a stone; a group with no empty point beside it is captured, unless it has a stone marked with a square. Nobody passes, but you may hand back a prisoner instead of moving.",
  },
  {
    id: "nogo",
    title: "NoGo",
    fields: size(3, 3, 7),
    program: sized("nogo"),
    rules: () =>
      "Left is Black, and Right is White. Place a stone. Every connected group of one colour must still touch an empty point.",
  },
  {
    id: "toppling_dominoes",
    title: "Toppling Dominoes",
    fields: [number("rows", "Rows", 2, 1, 4), number("size", "Dominoes in a row", 6, 1, 12), SHUFFLE],
    program: (value) => {
      const [rows, size] = [Number(value("rows")), Number(value("size"))];
      const all = mixed("lrlre", rows * size, value);
      const row = (index: number) => `toppling_dominoes("${all.slice(index * size, (index + 1) * size)}")`;
      return range(0, rows - 1)
        .map(row)
        .join(" + ");
    },
    rules: () =>
      "Push one of your dominoes, or a green one, to the left or to the right. It falls with all the dominoes on that side in its row.",
    last: () => "topples the last domino",
  },
  board(
    "amazons",
    "Amazons",
    size(3, 4, 6, 6, 2),
    corners,
    "Move your amazon like a chess queen. From there, shoot an arrow in the same way to block a square.",
  ),
  board(
    "konane",
    "Kōnane",
    size(4, 4, 8, 8, 3),
    (row, column, [bottom, right]) =>
      row === bottom >> 1 && [0, 1].includes(column - (right >> 1)) ? "." : chequered(row, column),
    "Jump over a neighbouring stone of your opponent’s and capture it. You may jump on in a straight line.",
  ),
  board(
    "fox_and_geese",
    "Fox and Geese",
    size(5, 6, 8, 8, 3),
    foxAndGeese,
    "Left moves a goose one step diagonally upwards. Right moves the fox one step diagonally, up or down.",
  ),
  board(
    "ceylonese_fox_and_geese",
    "Ceylonese Fox and Geese",
    size(5, 6, 8, 8, 3),
    foxAndGeese,
    "Left moves a goose one step diagonally upwards. Right moves the fox one or two steps along any diagonal.",
  ),
  {
    id: "elephants_and_rhinos",
    title: "Elephants and Rhinos",
    fields: [number("size", "Squares", 12, 2, 20), SHUFFLE],
    program: laidOut("elephants_and_rhinos", (value) => {
      const [lefts, rights] = [Math.floor, Math.ceil].map((round) => round(Number(value("size")) / 2));
      return mixed("t..", lefts!, value) + mixed("f..", rights!, value);
    }),
    rules: () =>
      "Left moves an elephant (E) one step to the right, and Right a rhino (R) one step to the left. Nobody jumps.",
  },
  toads(
    "long_jump_toads_and_frogs",
    "Long-jumping Toads and Frogs",
    "one step, or a hop over one or two of the other kind.",
  ),
  toads(
    "backsliding_toads_and_frogs",
    "Backsliding Toads and Frogs",
    "one step, or a hop over one of the other kind. Either may also take a step back.",
    2,
    1,
  ),
  toads(
    "general_toads_and_frogs",
    "Sliding Toads and Frogs",
    "one or two steps, or a hop over one piece of either kind.",
    2,
    3,
    "general_toads_and_frogs(2, 1, true)",
  ),
  captures("cannibal_clobber", "Cannibal Clobber", "stone", "any stone beside, above or below it, even your own", 2),
  captures("kings", "Kings", "king", "an opponent’s that touches it at a side or a corner"),
  captures("rooks", "Rooks", "rook", "an opponent’s in its row or column, across empty squares only"),
  captures(
    "queens",
    "Queens",
    "queen",
    "an opponent’s in its row, column or diagonal, across empty squares only",
    2,
    4,
  ),
  board(
    "diagonal_clobber",
    "Diagonal Clobber",
    size(3, 4, 6, 6, 2),
    (row) => chequered(row, 0),
    "Move one of your stones one step diagonally onto a stone of your opponent’s, and remove that.",
  ),
  board(
    "anti_clobber",
    "Anti-Clobber",
    size(2, 4, 5, 5, 2),
    corners,
    "Move one of your stones to an empty square beside, above or below it. A stone of your opponent’s appears where it stood.",
  ),
  {
    id: "impartial_variant",
    title: "Impartial Clobber",
    fields: size(3, 3, 6),
    program: (value) => `impartial_variant(${sized("clobber")(value)})`,
    rules: () => "Move any stone onto a stone of the other colour beside, above or below it, and remove that.",
  },
  board(
    "fission",
    "Fission",
    size(5, 5, 8, 8, 3),
    (row, column, [bottom, right]) =>
      row % 2 && column % 2 && row < bottom && column < right && (row + column) % 4 ? "x" : ".",
    "Split a stone into two, on the empty squares next to it. Left puts them above and below, and Right to its left and right.",
  ),
  {
    id: "king_dirt",
    title: "King Dirt",
    fields: [...size(3, 3, 5, 5, 2), number("reserve", "Kings in each reserve", 0, 0, 2)],
    program: (value) => `king_dirt("${grid(value, corners)}", ${value("reserve")}, ${value("reserve")}, false)`,
    rules: () =>
      "Move your king one step in any direction, which blocks the square that it left. If you have a king in reserve, you may place that instead.",
  },
  {
    id: "battle_sheep",
    title: "Battle Sheep",
    fields: [...size(3, 3, 5, 5, 2), number("sheep", "Sheep in each herd", 4, 2, 9)],
    program: (value) => `battle_sheep(${herds(value)})`,
    rules: () =>
      "Slide some sheep from one of your herds in a straight line, as far as they can go. At least one stays behind.",
  },
  {
    id: "board_game",
    title: "Trominoes",
    fields: size(4, 5, 7),
    program: sized('board_game(orientations("... -> ###"))'),
    rules: () => "Lay a strip on three empty squares in a line, either way round.",
  },
  cake(
    "cutcake",
    "Cutcake",
    "Cut a piece of cake in two along a line. Left cuts from top to bottom, and Right across.",
  ),
  cake(
    "maundy_cake",
    "Maundy Cake",
    "Cut a piece of cake into any number of equal pieces. Left cuts from top to bottom, and Right across.",
    2,
    6,
  ),
  cake("eatcake", "Eatcake", "Left eats a whole column of a piece of cake, and Right a whole row."),
  {
    id: "maker_breaker",
    title: "Maker and Breaker",
    fields: [number("size", "Numbers", 6, 3, 14)],
    program: (value) => `maker_breaker(${JSON.stringify(progressions(Number(value("size"))))})`,
    rules: () =>
      "Take turns to claim a number. Left wins by owning three that are equally spaced, such as 1, 3 and 5. Right wins by making that impossible.",
    hasOwnEnding: true,
  },
];
