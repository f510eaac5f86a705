// What the page and the engine say to each other. The other side is crates/wasm and crates/reports/src/view/scene.rs.

export type Contestant = "human" | "perfect" | "fallible" | "random" | "dr_nim";
export type Seat = "first" | "second";
export type Side = "Left" | "Right";

export interface Setup {
  game: string;
  misere: boolean;
  first: Contestant;
  second: Contestant;
  right_starts: boolean;
  equalizer: boolean;
  seed: number;
}

export type Action =
  | { start: Setup }
  | { open: string }
  | { enter: { text: string; way: number } }
  | { seek: number }
  | "respond"
  | "undo"
  | "redo"
  | "look";

export type Request =
  | { op: "play"; action: Action; hints: number; review: boolean }
  | { op: "eval" | "run"; program: string }
  | { op: "catalogue" };

export interface Failure {
  message: string;
  hint: string | null;
  /** With the line of the program underlined. */
  report: string;
  out_of_memory: boolean;
}

/** A value of a program that is being run. */
export interface Part {
  text: string;
  svg: string | null;
}

export type Reply = { part: Part } | { done: unknown } | { error: Failure } | { trap: "stack" | "other" };

export interface Entry {
  name: string;
  summary: string;
  example: string;
}

/** One way to make a move: the spots to click, and all those that it changes. */
export interface Way {
  clicks: string[];
  ordered: boolean;
  covers: string[];
}

export interface Move {
  name: string;
  label: string;
  ways: Way[];
}

export interface Heaps {
  kind: "heaps";
  rows: {
    heaps: { number: number; size: number; first: number }[];
    slots: { spot: string | null; full: boolean; last: boolean }[];
  }[];
  in_runs: boolean;
  is_track: boolean;
}

/** What stands somewhere: `empty`, `blocked`, `gone`, `counter`, `heads`, `tails`, `Left`, `Right`, or one letter. */
export type Piece = string;

export interface Cell {
  spot: string;
  holds: Piece;
  /** The index of the move that last changed it. */
  ply: number | null;
}

export interface Board {
  kind: "grid" | "hexagons";
  rows: Cell[][];
  above: string[];
  beside: string[];
}

export interface Graph {
  kind: "graph";
  vertices: { spot: string | null; name: string; holds: Piece; last: boolean; x: number; y: number }[];
  edges: { spot: string | null; from: number; to: number; owner: Side | null; directed: boolean; last: boolean }[];
  ground: number | null;
}

/** Regions, each with its boundaries, each with its spots. */
export interface Regions {
  kind: "regions";
  regions: { spot: string; name: string; note: string }[][][];
}

export type Panel = { caption: string } & (
  Heaps | Board | Graph | Regions | { kind: "numbers"; sizes: string[] } | { kind: "text" }
);

export interface Machine {
  flip_flops: boolean[];
  equalizer: boolean;
}

export interface Marble {
  turned_off: number | null;
  equalized: boolean;
  releases_next: boolean;
  leaves: Machine;
}

export type Block =
  | { kind: "paragraph"; text: string }
  | { kind: "list"; heading: string; items: string[] }
  | { kind: "table"; header: string[]; rows: string[][]; footer: string[][] };

export interface Hint {
  blocks: Block[];
  spots: string[];
  advice: string | null;
}

export interface Review {
  mistakes: { ply: number; better: string }[];
  decisive: number | null;
  summary: string;
}

export interface Scene {
  record: string;
  position: string;
  misere: boolean;
  players: Record<Seat, { name: string; contestant: Contestant; side: Side | null }>;
  turn: Seat;
  winner: Seat | "nobody" | null;
  status: string;
  /** The moves made, and after them those that were undone. */
  history: string[];
  played: number;
  can_undo: boolean;
  can_redo: boolean;
  moves: Move[];
  all_moves_listed: boolean;
  panels: Panel[];
  suits_machine: boolean;
  /** Dr. Nim before the last move, and the marbles of that move. */
  machine: { before: Machine; own_turn: boolean; marbles: Marble[]; story: string[] } | null;
  hints: Hint[];
  /** That of the player to move, if a hint was asked for. */
  standing: "won" | "drawn" | "lost" | null;
  review: Review | null;
}

/** Who makes the move of this index. */
export const seatOf = (ply: number): Seat => (ply % 2 === 0 ? "first" : "second");
