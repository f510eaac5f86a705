// What the page and the engine say to each other: the types that are generated from Rust, and names for their cases.

import type * as engine from "./generated";

export type * from "./generated";

/** The worker itself reports a trap. */
export type Reply = engine.Reply | { trap: "stack" | "other" };
export type Part = Extract<Reply, { part: unknown }>["part"];

export type Heaps = Extract<engine.Panel, { kind: "heaps" }>;
export type Board = Extract<engine.Panel, { kind: "grid" | "hexagons" }>;
export type Graph = Extract<engine.Panel, { kind: "graph" }>;
export type Regions = Extract<engine.Panel, { kind: "regions" }>;

/** A game in the catalogue, which comes as a value of the language. */
export interface Entry {
  name: string;
  summary: string;
  example: string;
}

/** Who makes the move of this index. */
export const seatOf = (ply: number): engine.Seat => (ply % 2 === 0 ? "first" : "second");
