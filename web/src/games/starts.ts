// Starting positions of any size, made from the fields of a game.

import { range } from "../words";
import { type Field, type Values, number, numbersOf, oneOf } from "./game";

export const SHUFFLE = number("shuffle", "Arrangement", 1, 1, 99);

/** Numbers below a bound, which the arrangement settles. Links depend on them, so they never change. */
export function dice(value: Values): (bound: number) => number {
  let state = Number(value("shuffle")) * 7919;
  return (bound) => (state = (state * 48271) % 2147483647) % bound;
}

/** The letters in turn, up to a count, and then shuffled. */
export function mixed(letters: string, count: number, value: Values): string {
  const roll = dice(value);
  const ranked = range(0, count - 1).map((at) => [roll(1 << 20), letters[at % letters.length]!] as const);
  return ranked
    .sort((a, b) => a[0] - b[0])
    .map(([, letter]) => letter)
    .join("");
}

/** A board of the rows and columns that are set. Both count from 0. */
export function grid(value: Values, letter: (row: number, column: number, last: [number, number]) => string): string {
  const last: [number, number] = [Number(value("rows")) - 1, Number(value("columns")) - 1];
  const line = (row: number) => range(0, last[1]).map((column) => letter(row, column, last));
  return range(0, last[0])
    .map((row) => line(row).join(""))
    .join("|");
}

export const chequered = (row: number, column: number) => ((row + column) % 2 === 0 ? "x" : "o");

export const coinFields = (count: number, most: number) => [number("size", "Coins", count, 1, most), SHUFFLE];
/** Tails after the last head would take no part. */
export const coinRow = (value: Values) => `${mixed("TH", Number(value("size")) - 1, value)}H`;

export const herdFields = (left: string, right: string, each: number, spaces: number) => [
  number("lefts", left, each, 1, 6),
  number("rights", right, each, 1, 6),
  number("spaces", "Spaces", spaces, 1, 8),
];
export const herdRow = (value: Values) =>
  "t".repeat(Number(value("lefts"))) + ".".repeat(Number(value("spaces"))) + "f".repeat(Number(value("rights")));

export const bushFields = (edges: number) => [
  number("size", "Edges", edges, 1, 20),
  SHUFFLE,
  oneOf("colours", "Colours", { BRBRG: "Blue, red and green", BR: "Blue and red", G: "Green" }),
];

/** Trees, in which each edge grows from the end of one of the last few, or now and then from the ground. */
export function bush(value: Values): string {
  const roll = dice(value);
  const colours = [...mixed(value("colours"), Number(value("size")), value)];
  const foot = (at: number) => (at % 4 === 0 ? 0 : at - roll(Math.min(at % 4, 2)));
  return colours.map((colour, at) => `${foot(at)}-${at + 1}:${colour}`).join(", ");
}

export const graphFields = (rows: number, columns: number): Field[] => [
  oneOf("shape", "Shape", { grid: "A grid", tube: "A tube", comb: "A comb" }),
  number("rows", "Rows", rows, 1, 5),
  number("columns", "Circles in a row", columns, 1, 8),
];

/** A graph in the language. Its vertices count from 0, row by row. */
export function graphOf(value: Values): string {
  const [rows, columns] = [Number(value("rows")), Number(value("columns"))];
  if (value("shape") === "tube" && columns > 2) return `cartesian_product(path(${rows}), cycle(${columns}))`;
  const cuts = range(columns, rows * columns - 1).flatMap((at) => (at % columns > 0 ? [[at - 1, at]] : []));
  const whole = `grid(${rows}, ${columns})`;
  return value("shape") === "comb" ? `without_edges(${whole}, ${JSON.stringify(cuts)})` : whole;
}

/** Each corridor is walled by stones of one colour, and a stone of the other stands at its mouth. */
export function corridors(value: Values): string {
  const [black, white] = ["black", "white"].map((key) => numbersOf(value(key)).filter((length) => length > 0));
  const width = Math.max(1, ...black!, ...white!) + 2;
  const block = (lengths: number[], wall: string, mouth: string) => {
    const rows = lengths.flatMap((length) => [wall.repeat(width), (mouth + ".".repeat(length)).padEnd(width, wall)]);
    return [...rows, wall.repeat(width)];
  };
  return [...block(black!, "b", "w"), ...(white!.length > 0 ? block(white!, "w", "b") : [])].join("|");
}
