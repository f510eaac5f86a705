// The games that a lesson begins with.

import { choice } from "../words";
import { type Family, type Game, heaps, number, numbersOf, takes } from "./game";

const oneHeap = (meaning: string, shown: number, least = 1): Family => ({
  meanings: [meaning],
  least,
  shown,
  tested: 100,
  settings: ([size]) => ({ size: size! }),
});

const threeHeaps = (noun: string): Family => ({
  meanings: [`first ${noun}`, `second ${noun}`, `third ${noun}`],
  least: 0,
  shown: 7,
  tested: 12,
  settings: (sizes) => ({ heaps: sizes.join() }),
});

const BINARY = { limit: "k", name: "binary" };

const limited = (id: string, title: string, ruleset: string, times: string, limit: string, name: string): Game => ({
  id,
  title,
  fields: [number("size", "Counters", 20, 2, 100)],
  program: (value) => `${ruleset}(${value("size")})`,
  rules: () =>
    `The first player takes any number of counters, but not all. After that, take at most ${times}as many as your opponent just took.`,
  last: () => "takes the last counter",
  family: () => oneHeap("number of counters at the start", 24, 2),
  columns: { limit, name },
});

const race = (goal: number, step: number): Game => ({
  id: `race${goal}`,
  title: `The race to ${goal}`,
  fields: [
    number("goal", "Goal", goal, 5, 120),
    number("step", "Largest step", step, 1, 20),
    number("from", "Starting total", 0, 0, 119),
  ],
  program: (value) => `race(${value("goal")}, ${value("step")})(${value("from")})`,
  rules: (value) => `Take turns to add a number from 1 to ${value("step")} to the total.`,
  last: (value) => `reaches ${value("goal")}`,
  family: (value) => ({
    meanings: ["total so far"],
    least: 0,
    shown: Number(value("goal")) - 1,
    tested: Number(value("goal")) - 1,
    settings: ([from]) => ({ from: from! }),
  }),
});

export const CLASSROOM: Game[] = [
  {
    id: "flags",
    title: "21 flags",
    fields: [number("size", "Flags", 21, 1, 100), takes("A move may take", "1,2,3")],
    program: (value) => `subtraction(${value("takes")})(${value("size")})`,
    rules: (value) =>
      `Take turns to take ${choice(numbersOf(value("takes")))} flag${value("takes") === "1" ? "" : "s"}.`,
    last: (value) => (numbersOf(value("takes"))[0] === 1 ? "takes the last flag" : "makes the last move"),
    look: "flag",
    family: () => oneHeap("number of flags left", 24),
  },
  {
    id: "nim",
    title: "Nim",
    fields: [heaps("Heaps", "3,4,5", 30)],
    program: (value) => `nim(${value("heaps")})`,
    rules: () => "Take as many counters as you like, all from one heap.",
    last: () => "takes the last counter",
    family: () => threeHeaps("heap"),
    columns: { ...BINARY, adds: true },
  },
  {
    id: "marienbad",
    title: "Marienbad",
    fields: [heaps("Heaps", "1,3,5,7", 30)],
    program: (value) => `nim(${value("heaps")})`,
    rules: () => "Take as many matches as you like, all from one heap.",
    last: () => "takes the last match",
    look: "match",
    misere: true,
    family: () => threeHeaps("heap"),
    columns: { ...BINARY, adds: true },
  },
  limited("identity", "Identity Nim", "identity_nim", "", "k", "binary"),
  limited("doubling", "Doubling Nim", "fibonacci_nim", "twice ", "2 * k", "Fibonacci"),
  limited("tripling", "Tripling Nim", "tripling_nim", "three times ", "3 * k", "tripling"),
  race(30, 6),
  race(100, 10),
  {
    id: "dr_nim",
    title: "Dr. Nim",
    fields: [number("size", "Marbles", 15, 1, 100)],
    program: (value) => `subtraction(1, 2, 3)(${value("size")})`,
    rules: () => "Take 1, 2 or 3 marbles, against a machine with only three flip-flops for a brain.",
    last: () => "takes the last marble",
    look: "marble",
    misere: true,
    opponent: "dr_nim",
    family: () => oneHeap("number of marbles left", 20),
  },
];
