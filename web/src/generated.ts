// Written from crates/reports/src/view/protocol.rs by `UPDATE_EXPECT=1 cargo test -p bouton-reports`.

export type Action = { "start": Setup } | { "open": string } | { "enter": { text: string, way: number, } } | "respond" | "undo" | "redo" | { "seek": number } | "look";

export type Block = { "kind": "paragraph", text: string, } | { "kind": "list", heading: string, items: Array<string>, } | { "kind": "table", header: Array<string>, rows: Array<Array<string>>, footer: Array<Array<string>>, };

export type BoardCells = { rows: Array<Array<Cell>>, above: Array<string>, beside: Array<string>,
/**
 * The rows and columns of stones that join two sides of a board of hexagons, in order.
 */
chain: Array<[number, number]>, };

export type BoundarySpot = { spot: string, name: string, note: string, };

export type Cell = { spot: string, holds: Piece,
/**
 * The index of the move that last changed it.
 */
ply: number | null, };

/**
 * Who chooses the moves of one side.
 */
export type Contestant = "human" | "perfect" | "strong" | "fallible" | "random" | "dr_nim";

export type Edge = { spot: string | null, from: number, to: number, owner: Side | null, directed: boolean, last: boolean, };

export type Heap = { number: number, size: number, first: number, };

export type HeapRow = { heaps: Array<Heap>, slots: Array<Slot>, };

export type Hint = { blocks: Array<Block>, spots: Array<string>, advice: string | null, };

export type Line = { from: string, to: string, around: Array<number>, };

export type Machine = { flip_flops: [boolean, boolean, boolean], equalizer: boolean, };

/**
 * Dr. Nim before the last move, and the marbles of that move.
 */
export type MachineMove = { before: Machine, own_turn: boolean, marbles: Array<Marble>, story: Array<string>, };

/**
 * The way that one marble took.
 */
export type Marble = {
/**
 * The flip-flop that it turned off; `None` if it turned them all on.
 */
turned_off: number | null, equalized: boolean, releases_next: boolean, leaves: Machine, };

/**
 * The number of a move, from 0, and a better one.
 */
export type Mistake = { ply: number, better: string, };

export type Move = { name: string, label: string, ways: Array<Way>, };

export type Panel = { caption: string, } & ({ "kind": "heaps", rows: Array<HeapRow>, in_runs: boolean, is_track: boolean, } | { "kind": "numbers", sizes: Array<string>, } | { "kind": "grid" } & BoardCells | { "kind": "hexagons" } & BoardCells | { "kind": "graph", vertices: Array<Vertex>, edges: Array<Edge>, ground: number | null, } | { "kind": "regions", regions: Array<Array<Array<BoundarySpot>>>, } | { "kind": "sheet", has_crosses: boolean, spots: number, lines: Array<Line>, regions: Array<Array<Array<SheetCorner>>>, } | { "kind": "text" });

/**
 * What stands somewhere: `empty`, `blocked`, `gone`, `counter`, `heads`, `tails`, `Left`, `Right`, one letter, or
 * a player and a letter, as in `Left T`.
 */
export type Piece = string;

/**
 * A position in a value, and a program that ends with it. The label is empty if it is the whole value.
 */
export type Playable = { label: string, program: string, };

export type Player = { name: string, contestant: Contestant, side: Side | null, };

export type Players = { first: Player, second: Player, };

/**
 * One way to read a rule.
 */
export type Reading = {
/**
 * Its meaning, in words that can be taken in only one way.
 */
words: string,
/**
 * It defines `rule` as a function of the numbers.
 */
program: string,
/**
 * How many of the numbers it is about. The others are 0.
 */
heaps: number,
/**
 * Whether it calls each position lost, if it is about that one.
 */
says: Array<boolean | null>, };

/**
 * A request gets any number of parts, and then one of the others.
 */
export type Reply = { "part": { text: string, blocks: Array<Block>, svg: string | null, plays: Array<Playable>, } } | { "done": unknown } | { "error": { message: string, hint: string | null, report: string, span: [number, number] | null, out_of_memory: boolean, } };

export type Request = { "op": "play", action: Action, hints: number, review: boolean, } | { "op": "eval", program: string, } | { "op": "run", program: string, } | { "op": "check", program: string, } | { "op": "rule" } & RuleQuestion | { "op": "catalogue" };

export type Review = { mistakes: Array<Mistake>,
/**
 * The loser's last mistake.
 */
decisive: number | null, summary: string, };

export type RuleQuestion = { text: string,
/**
 * What each number of a position is, such as "number of flags left". They are called n, or a, b and c.
 */
meanings: Array<string>, positions: Array<Array<number>>, };

/**
 * A game in play, with all that the page shows.
 */
export type Scene = { record: string, position: string, misere: boolean, players: Players, turn: Seat, winner: Seat | "nobody" | null, status: string,
/**
 * The moves made, and after them those that were undone.
 */
history: Array<string>, played: number, can_undo: boolean, can_redo: boolean, moves: Array<Move>, all_moves_listed: boolean, panels: Array<Panel>, suits_machine: boolean, machine: MachineMove | null, hints: Array<Hint>,
/**
 * That of the player to move, if a hint was asked for.
 */
standing: Standing | null, review: Review | null, };

export type Seat = "first" | "second";

/**
 * A game and who plays it. The same setup and the same human moves give the same game, as long as the computer is sure
 * of its moves.
 */
export type Setup = {
/**
 * A program that ends with the first position.
 */
game: string,
/**
 * Whether the player who cannot move wins.
 */
misere: boolean,
/**
 * Who moves first.
 */
first: Contestant,
/**
 * Who moves second.
 */
second: Contestant,
/**
 * Whether the first player of a partizan game is Right.
 */
right_starts: boolean,
/**
 * Whether Dr. Nim makes one deliberate mistake.
 */
equalizer: boolean,
/**
 * Settles every choice that is left to chance.
 */
seed: number, };

export type SheetCorner = { spot: string, name: string, };

export type Side = "Left" | "Right";

export type Slot = { spot: string | null, full: boolean,
/**
 * The index of the move that last changed it.
 */
ply: number | null, last: boolean, };

/**
 * What best play on both sides brings a player.
 */
export type Standing = "lost" | "drawn" | "won";

export type Vertex = { spot: string | null, name: string, holds: Piece, last: boolean, x: number, y: number, };

/**
 * One way to make a move: the spots to click, and all those that it changes.
 */
export type Way = { clicks: Array<string>, ordered: boolean, covers: Array<string>, };
