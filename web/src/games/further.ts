// Games with more to them.

import { type Family, type Game, heaped, heaps, laidOut, letters, number, size, sized } from "./game";
import { bush, bushFields, coinFields, coinRow, herdFields, herdRow } from "./starts";

const twoHeaps = (noun: string, shown: number, tested: number): Family => ({
  meanings: [`first ${noun}`, `second ${noun}`],
  least: 0,
  shown,
  tested,
  settings: (sizes) => ({ heaps: sizes.join() }),
});

export const coins = (id: string, title: string, which: string, count = 8, most = 14): Game => ({
  id,
  title,
  fields: coinFields(count, most),
  board: letters("Coins", "THTH", /^[ht]{1,14}$/i, "Write up to 14 letters: H for heads and T for tails."),
  program: laidOut(id, coinRow),
  rules: () => `Turn over ${which}. The rightmost coin that you turn must go from heads (H) to tails (T).`,
  last: () => "turns the last head",
});

export const FURTHER: Game[] = [
  {
    id: "wythoff",
    title: "Wythoff’s game",
    fields: [number("a", "First heap", 7, 0, 40), number("b", "Second heap", 10, 0, 40)],
    program: (value) => `wythoff(${value("a")}, ${value("b")})`,
    rules: () => "Take any number of counters from one heap, or the same number from both.",
    last: () => "takes the last counter",
    family: () => ({ ...twoHeaps("heap", 13, 40), settings: ([a, b]) => ({ a: a!, b: b! }) }),
  },
  {
    id: "kayles",
    title: "Kayles",
    fields: [heaps("Rows of pins", "11", 20, 4)],
    program: heaped("kayles"),
    rules: () => "Knock down one pin, or two that stand side by side.",
    last: () => "knocks down the last pin",
    family: () => twoHeaps("row", 9, 20),
  },
  coins("turning_turtles", "Turning Turtles", "one coin or two"),
  {
    id: "chomp",
    title: "Chomp",
    fields: size(4, 6, 8, 10),
    program: sized("chomp"),
    rules: () =>
      "Bite off a square of chocolate, with all the squares below it and to its right. The corner marked × is poisoned.",
    last: () => "leaves only the poisoned square",
  },
  {
    id: "hackenbush",
    title: "Hackenbush",
    fields: bushFields(10),
    board: letters(
      "Picture",
      "BRG",
      /^([brg]{1,16}|(\d{1,2}-\d{1,2}:[brg][, ]*){1,20})$/i,
      "Write a stalk such as BRG, or up to 20 edges such as 0-1:B, 1-2:R. Vertex 0 is the ground.",
    ),
    program: laidOut("hackenbush", bush),
    rules: () =>
      "Left cuts a solid blue edge, and Right a dashed red one. Either may cut a dotted green edge. Whatever no longer reaches the ground falls.",
    last: () => "makes the last cut",
  },
  {
    id: "domineering",
    title: "Domineering",
    fields: size(4, 4, 8),
    program: sized("domineering"),
    rules: () => "Lay a domino on two empty squares. Left lays them upright, and Right lays them across.",
    last: () => "lays the last domino",
  },
  {
    id: "hex",
    title: "Hex",
    fields: [number("size", "Side", 4, 2, 11), number("wider", "Extra columns", 0, 0, 3)],
    program: (value) => `hex(${value("size")}, ${Number(value("size")) + Number(value("wider"))})`,
    rules: () =>
      "Take turns to place a stone. Left wins by joining the top to the bottom, and Right by joining the left side to the right.",
    hasOwnEnding: true,
  },
  {
    id: "cram",
    title: "Cram",
    fields: size(4, 5, 8),
    program: sized("cram"),
    rules: () => "Lay a domino on two empty squares, either way round.",
    last: () => "lays the last domino",
  },
  coins("mock_turtles", "Mock Turtles", "one, two or three coins"),
  {
    id: "welter",
    title: "Welter’s game",
    fields: [heaps("Squares with a coin", "2,5,7,10", 15)],
    program: heaped("welter"),
    rules: () => "Move a coin to any empty square with a lower number. It may jump over other coins.",
  },
  {
    id: "grundys_game",
    title: "Grundy’s game",
    fields: [heaps("Heaps", "11", 20, 3)],
    program: heaped("grundys_game"),
    rules: () => "Split a heap into two heaps of different sizes.",
    last: () => "makes the last split",
    family: () => ({ ...twoHeaps("heap", 20, 20), meanings: ["size of the heap"], least: 1 }),
  },
  {
    id: "toads_and_frogs",
    title: "Toads and Frogs",
    fields: herdFields("Toads", "Frogs", 3, 2),
    board: letters("Row", "ttt..fff", /^[tf.]{1,20}$/i, "Write up to 20 letters: t a toad, f a frog, . a space."),
    program: laidOut("toads_and_frogs", herdRow),
    rules: () =>
      "Left moves a blue toad (T) to the right, and Right a red frog (F) to the left: one step, or a hop over one of the other kind, into an empty square.",
  },
  {
    id: "clobber",
    title: "Clobber",
    fields: size(3, 4, 6),
    program: sized("clobber"),
    rules: () => "Move one of your stones onto a stone of your opponent’s beside, above or below it, and remove that.",
  },
  {
    id: "col",
    title: "Col",
    fields: size(3, 4, 6),
    program: sized("col"),
    rules: () => "Place a stone on an empty square that shares no side with another stone of yours.",
  },
];

export const OWN: Game = {
  id: "own",
  title: "Your own game",
  fields: [{ kind: "program", key: "program", label: "Position", initial: "nim(2, 3) + kayles(5)" }],
  program: (value) => value("program"),
  rules: () => "Any position that the laboratory can write, your own rules included.",
};
