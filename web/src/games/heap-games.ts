// The other games on heaps, rows and coins.

import { choice, listed } from "../words";
import { coins } from "./further";
import { type Field, type Game, type Values, heaped, heaps, laidOut, number, numbersOf, size, takes } from "./game";
import { SHUFFLE, grid, mixed } from "./starts";

const LAST_COUNTER = () => "takes the last counter";

/** A game on one row, which play may break. */
const row = (id: string, title: string, field: [string, number], rules: string, ruleset = id): Game => ({
  id,
  title,
  fields: [number("size", ...field, 1, 40)],
  program: (value) => `${ruleset}(${value("size")})`,
  rules: () => rules,
});

const moore = (id: string, title: string, amount: string, initial: string): Game => ({
  id,
  title,
  fields: [heaps("Heaps", initial, 8, 5), number("most", "Heaps in a move", 2, 1, 3)],
  program: (value) => `${id}(${value("most")})(${value("heaps")})`,
  rules: (value) =>
    `Take ${amount} from ${value("most") === "1" ? "one heap" : `each of up to ${value("most")} heaps`}.`,
  last: LAST_COUNTER,
});

const poker = (id: string, title: string, rules: string, reserve: number): Game => ({
  id,
  title,
  fields: [
    heaps("Heaps", "2,3,4", 12, 4),
    number("lefts", "Left’s reserve", reserve, 0, 9),
    number("rights", "Right’s reserve", reserve, 0, 9),
  ],
  program: (value) => `${id}(${value("lefts")}, ${value("rights")})(${value("heaps")})`,
  rules: () => rules,
});

const pair = (a: number, b: number, least: number, most: number): Field[] => [
  number("a", "First heap", a, least, most),
  number("b", "Second heap", b, least, most),
];
const paired = (ruleset: string, value: Values) => `${ruleset}(${value("a")}, ${value("b")})`;

const ownTakes = (left: string, right: string) => [
  takes("Left takes", left, "lefts"),
  takes("Right takes", right, "rights"),
];
const ownTakesInWords = (value: Values) =>
  `Left takes ${choice(numbersOf(value("lefts")))}, and Right takes ${choice(numbersOf(value("rights")))}`;

export const HEAP_GAMES: Game[] = [
  {
    ...row(
      "dawson",
      "Dawson’s chess",
      ["Files", 9],
      "Push a pawn forward. Captures are compulsory, so the pawns in the files beside it are traded off at once, and its own file is left blocked.",
    ),
    fields: [number("size", "Files", 9, 5, 40)],
    last: () => "pushes the last pawn",
  },
  row("dawsons_kayles", "Dawson’s Kayles", ["Pins", 10], "Knock down two pins that stand side by side."),
  row("officers", "Officers", ["Counters", 8], "Take any one counter, unless it stands alone."),
  {
    id: "treblecross",
    title: "Treblecross",
    fields: [number("size", "Squares", 10, 3, 40)],
    // A cross rules out its neighbours, which at the ends would lie beyond the strip.
    program: (value) => `treblecross(${Number(value("size")) + 2})`,
    rules: () =>
      "Put a cross in a square. Three in a row would win, so a shaded square, one or two from a cross, is never safe and is not played.",
    last: () => "crosses the last safe square",
  },
  {
    id: "lasker",
    title: "Lasker’s Nim",
    fields: [heaps("Heaps", "3,4", 12, 4)],
    program: heaped("lasker"),
    rules: () => "Take any number of counters from one heap, or split a heap in two.",
    last: LAST_COUNTER,
  },
  moore("moore", "Moore’s Nim", "any number of counters", "3,1,4,2"),
  moore("slow_moore", "Slow Moore’s Nim", "exactly one counter", "3,1,2,3"),
  {
    id: "all_but",
    title: "All but",
    fields: [heaps("Heaps", "9,7", 30), takes("No move may take", "2,4")],
    program: (value) => `all_but(${value("takes")})(${value("heaps")})`,
    rules: (value) => `Take any number of counters from one heap, except ${listed(numbersOf(value("takes")), "or")}.`,
  },
  {
    id: "with_pass",
    title: "Nim with a pass",
    fields: [heaps("Heaps", "2,3,4", 12, 4)],
    program: (value) => `with_pass(nim(${value("heaps")}))`,
    rules: () => "Take any number of counters from one heap. Once in the game, one of the players may pass.",
    last: LAST_COUNTER,
  },
  {
    ...row(
      "dynamic_nim",
      "Two more",
      ["Counters", 14],
      "First take any number of counters, but not all. After that, take at most two more than were just taken.",
      "dynamic_nim(k -> k + 2)",
    ),
    last: LAST_COUNTER,
  },
  {
    id: "mem",
    title: "Never fewer",
    fields: [heaps("Heaps", "7,10", 20, 3, 1)],
    program: (value) =>
      numbersOf(value("heaps"))
        .map((size) => `mem(${size})`)
        .join(" + "),
    rules: () => "Take from one heap at least as many counters as were last taken from that heap.",
  },
  row(
    "impartial",
    "Subtract a square",
    ["Counters", 29],
    "Take 1, 4, 9, 16 or another square number of counters.",
    "impartial(n -> [n - k * k for k in 1..n if k * k <= n])",
  ),
  {
    id: "euclid",
    title: "Euclid’s game",
    fields: pair(7, 25, 1, 60),
    program: (value) => paired("euclid", value),
    rules: () => "Take a multiple of the smaller heap from the larger, and leave at least one counter in it.",
  },
  {
    id: "r_wythoff",
    title: "Wider Wythoff",
    fields: [...pair(5, 8, 0, 20), number("slack", "Takes may differ by", 1, 1, 4)],
    program: (value) => paired(`r_wythoff(${Number(value("slack")) + 1})`, value),
    rules: (value) =>
      `Take any number of counters from one heap, or take from both heaps numbers that differ by at most ${value("slack")}.`,
    last: LAST_COUNTER,
  },
  row(
    "octal",
    "An octal game",
    ["Counters", 10],
    "Take one counter from the end of a row, or two that lie side by side from anywhere.",
    'octal("0.37")',
  ),
  row(
    "hexadecimal",
    "A hexadecimal game",
    ["Counters", 9],
    "Take one counter from the end of a row, or take two and leave the rest in up to three rows.",
    'hexadecimal("0.3F")',
  ),
  row(
    "take_and_break",
    "Take and break",
    ["Counters", 9],
    "Take one counter from a heap, or take two and leave the rest in up to three heaps of different sizes.",
    'take_and_break("0.3F!")',
  ),
  {
    id: "end_nim",
    title: "End-Nim",
    fields: [heaps("Heaps", "3,5,2,4", 12, 6, 1)],
    program: heaped("end_nim"),
    rules: () => "Left takes any number of counters from the first heap, and Right from the last.",
    last: LAST_COUNTER,
  },
  poker("poker_nim", "Poker Nim", "Take counters from one heap, or put some on it from your reserve.", 3),
  poker("loopy_poker_nim", "Endless Poker Nim", "Take counters from one heap into your reserve, or put some back.", 1),
  {
    id: "partizan",
    title: "Different takes",
    fields: [number("size", "Counters", 12, 1, 60), ...ownTakes("1,3", "2,3")],
    program: (value) =>
      `partizan((n, p) -> [n - k for k in (if p == left then [${value("lefts")}] else [${value("rights")}]) if k <= n])(${value("size")})`,
    rules: (value) => `${ownTakesInWords(value)}.`,
  },
  {
    id: "partizan_subtraction",
    title: "Different takes, more heaps",
    fields: [heaps("Heaps", "6,7", 20, 4), ...ownTakes("1,4", "2,3")],
    program: (value) => `partizan_subtraction([${value("lefts")}], [${value("rights")}])(${value("heaps")})`,
    rules: (value) => `${ownTakesInWords(value)}, from any one heap.`,
  },
  {
    id: "partizan_euclid",
    title: "Euclid for Left and Right",
    fields: pair(13, 8, 1, 60),
    program: (value) => paired("partizan_euclid", value),
    rules: () =>
      "Divide the first heap by the second, which then comes first. Left makes the remainder the new second heap, and Right what the remainder lacks of the divisor. With no remainder there is no move.",
  },
  coins("ruler", "The ruler game", "a run of neighbouring coins", 7),
  // With more coins, not every move would be listed.
  coins("moidores", "Moidores", "from one to nine coins", 10, 10),
  { ...coins("turnips", "Turnips", "three equally spaced coins", 9), last: undefined },
  coins("sym", "Sym", "any coins that lie in a symmetrical pattern", 6),
  {
    id: "turning_corners",
    title: "Turning Corners",
    fields: [...size(4, 5, 6, 6, 2), SHUFFLE],
    program: laidOut("turning_corners", (value) => {
      const faces = mixed("TH", 36, value);
      const isLast = (row: number, column: number, last: number[]) => row === last[0] && column === last[1];
      return grid(value, (row, column, last) =>
        row * column === 0 ? "T" : isLast(row, column, last) ? "H" : faces[6 * row + column]!,
      );
    }),
    rules: () =>
      "Turn over the four coins at the corners of a rectangle. The lower right one must go from heads (H) to tails (T).",
  },
];
