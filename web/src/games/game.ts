// A game of the gallery: the program that makes its position, and words for a pupil. It has no drawing code.

import type { Contestant } from "../protocol";

/** A setting. Its value is text, as it stands in a link. */
export type Field = { key: string; label: string; initial: string } & (
  | { kind: "number"; least: number; most: number }
  | { kind: "heaps"; least: number; most: number; count: number }
  | { kind: "choice"; options: Record<string, string> }
  | { kind: "takes" }
  | { kind: "letters"; form: RegExp; advice: string }
  | { kind: "program" }
);

/** The value of a field, which has passed its check. */
export type Values = (key: string) => string;

/** What a game's board and pieces look like. */
export type Look = Counter | Stone | "pawn" | "cross" | "go" | "nogo" | "atom" | "sheep" | "claim";
/** The shapes of things that are nobody's, and of those that are a player's. */
export type Counter = "counter" | "flag" | "match" | "marble" | "pin" | "square" | "cake" | "domino";
export type Stone = "domino" | "toad" | "elephant" | "king" | "queen" | "rook" | "fox";

/** Positions named by one, two or three numbers, in which to look for a pattern. */
export interface Family {
  /** What each number is. They are called n, or a, b and c. */
  meanings: string[];
  least: number;
  /** The largest number in the table, and the largest on which a rule is tested. */
  shown: number;
  tested: number;
  /** The settings that give a position. The numbers may also be names in a program. */
  settings: (numbers: string[]) => Record<string, string>;
}

export interface Game {
  id: string;
  title: string;
  fields: Field[];
  program: (values: Values) => string;
  rules: (values: Values) => string;
  /** What the last move does, after "Whoever". */
  last?: (values: Values) => string;
  /** Whether `rules` says who wins, so that there is no misère version. */
  hasOwnEnding?: boolean;
  /** For a game whose position is one text: the field in which to write that. */
  board?: Field;
  /** Whether the picture leaves out something that the notation has. */
  showsNotation?: boolean;
  /** It is for a game that does not look as its ruleset does. */
  look?: Look;
  /** The same game with its position written out, and from there the way back to its fields. */
  written?: Game;
  sized?: Game;
  misere?: boolean;
  opponent?: Contestant;
  family?: (values: Values) => Family;
  /** The largest take after a take of k, whose numeration base gives the game's columns, and their name. */
  columns?: { limit: string; name: string; adds?: boolean };
}

export const number = (key: string, label: string, initial: number, least: number, most: number): Field => ({
  kind: "number",
  key,
  label,
  initial: String(initial),
  least,
  most,
});

export const heaps = (label: string, initial: string, most: number, count = 6, least = 0, key = "heaps"): Field => ({
  kind: "heaps",
  key,
  label,
  initial,
  least,
  most,
  count,
});

export const takes = (label: string, initial: string, key = "takes"): Field => ({ kind: "takes", key, label, initial });

/** The first option is the initial one. */
export const oneOf = (key: string, label: string, options: Record<string, string>): Field => ({
  kind: "choice",
  key,
  label,
  initial: Object.keys(options)[0]!,
  options,
});

export const size = (rows: number, columns: number, most: number, mostColumns = most, least = 1): Field[] => [
  number("rows", "Rows", rows, least, most),
  number("columns", "Columns", columns, least, mostColumns),
];

/** Calls of a ruleset with the fields above, or with a board that is made from them. */
export const sized = (ruleset: string) => (value: Values) => `${ruleset}(${value("rows")}, ${value("columns")})`;
export const heaped = (ruleset: string) => (value: Values) => `${ruleset}(${value("heaps")})`;
export const laidOut = (ruleset: string, board: (value: Values) => string) => (value: Values) =>
  `${ruleset}(${JSON.stringify(board(value))})`;

export const letters = (label: string, initial: string, form: RegExp, advice: string): Field => ({
  kind: "letters",
  key: "board",
  label,
  initial,
  form,
  advice,
});

export const numbersOf = (value: string) => value.split(",").map(Number);

/** The value in its usual spelling, or null if the field cannot have it. */
export function checked(field: Field, text: string): string | null {
  const words = text.split(/[\s,;]+/).filter(Boolean);
  const numbers = words.map((word) => (/^\d{1,4}$/.test(word) ? Number(word) : NaN));
  const lie = (least: number, most: number, count: number) =>
    numbers.length > 0 && numbers.length <= count && numbers.every((number) => number >= least && number <= most);
  switch (field.kind) {
    case "number":
      return lie(field.least, field.most, 1) ? numbers.join() : null;
    case "heaps":
      return lie(field.least, field.most, field.count) ? numbers.join() : null;
    case "choice":
      return Object.hasOwn(field.options, text) ? text : null;
    case "takes":
      return lie(1, MOST_TAKE, MOST_TAKE) ? [...new Set(numbers)].sort((a, b) => a - b).join() : null;
    case "letters":
      return field.form.test(text.trim()) ? text.trim() : null;
    case "program":
      return text.trim() || null;
  }
}

export const MOST_TAKE = 10;

export function advice(field: Field): string {
  switch (field.kind) {
    case "number":
      return `Give a whole number from ${field.least} to ${field.most}.`;
    case "heaps":
      return `Give up to ${field.count} numbers, each from ${field.least} to ${field.most}, such as ${field.initial.replaceAll(",", ", ")}.`;
    case "choice":
      return "Choose one from the list.";
    case "takes":
      return "Choose at least one number.";
    case "letters":
      return field.advice;
    case "program":
      return "Write a position, such as nim(3, 4, 5).";
  }
}
