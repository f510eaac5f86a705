//! What the page and the engine say to each other, as JSON. A test writes `web/src/generated.ts` from these types.

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::play::dr_nim::{Machine, Marble};
use crate::play::review::Review;
use crate::play::turn::Standing;
use crate::play::{Contestant, Seat, Setup};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "snake_case")]
pub enum Request {
    /// Acts on the game in play, and replies with its scene.
    Play {
        action: Action,
        hints: usize,
        review: bool,
    },
    /// The last value of a program.
    Eval {
        program: String,
    },
    /// Sends each value of a program as text and as a picture.
    Run {
        program: String,
    },
    /// Finds a program's mistake of syntax, and runs nothing.
    Check {
        program: String,
    },
    /// The readings of a pupil's rule.
    Rule(crate::check::rule::RuleQuestion),
    Catalogue,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Start(Setup),
    Open(String),
    Enter { text: String, way: usize },
    Respond,
    Undo,
    Redo,
    Seek(usize),
    Look,
}

/// A request gets any number of parts, and then one of the others.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    /// A value of a program that is being run.
    Part {
        text: String,
        blocks: Vec<Block>,
        svg: Option<String>,
        plays: Vec<Playable>,
    },
    Done(#[cfg_attr(test, ts(type = "unknown"))] Box<RawValue>),
    /// The `report` has the line of the program underlined.
    Error {
        message: String,
        hint: Option<String>,
        report: String,
        span: Option<[usize; 2]>,
        out_of_memory: bool,
    },
}

/// A position in a value, and a program that ends with it. The label is empty if it is the whole value.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Playable {
    pub label: String,
    pub program: String,
}

impl From<engine::rules::Block> for Block {
    fn from(block: engine::rules::Block) -> Self {
        use engine::rules::{Block, Table};
        match block {
            Block::Paragraph(text) => Self::Paragraph { text },
            Block::List(heading, items) => Self::List { heading, items },
            Block::Table(Table { header, rows, footer, .. }) => Self::Table { header, rows, footer },
        }
    }
}

/// A game in play, with all that the page shows.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Scene {
    pub record: String,
    pub position: String,
    pub misere: bool,
    pub players: Players,
    pub turn: Seat,
    #[cfg_attr(test, ts(type = r#"Seat | "nobody" | null"#))]
    pub winner: Option<&'static str>,
    pub status: String,
    /// The moves made, and after them those that were undone.
    pub history: Vec<String>,
    pub played: usize,
    pub can_undo: bool,
    pub can_redo: bool,
    pub moves: Vec<Move>,
    pub all_moves_listed: bool,
    pub panels: Vec<Panel>,
    pub suits_machine: bool,
    pub machine: Option<MachineMove>,
    pub hints: Vec<Hint>,
    /// That of the player to move, if a hint was asked for.
    pub standing: Option<Standing>,
    pub review: Option<Review>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Players {
    pub first: Player,
    pub second: Player,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Player {
    pub name: String,
    pub contestant: Contestant,
    pub side: Option<Side>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Side {
    Left,
    Right,
}

impl From<values::Player> for Side {
    fn from(player: values::Player) -> Self {
        if player == values::Player::Left { Self::Left } else { Self::Right }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Move {
    pub name: String,
    pub label: String,
    pub ways: Vec<Way>,
}

/// One way to make a move: the spots to click, and all those that it changes.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Way {
    pub clicks: Vec<String>,
    pub ordered: bool,
    pub covers: Vec<String>,
}

/// Dr. Nim before the last move, and the marbles of that move.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MachineMove {
    pub before: Machine,
    pub own_turn: bool,
    pub marbles: Vec<Marble>,
    pub story: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    pub blocks: Vec<Block>,
    pub spots: Vec<String>,
    pub advice: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Block {
    Paragraph { text: String },
    List { heading: String, items: Vec<String> },
    Table { header: Vec<String>, rows: Vec<Vec<String>>, footer: Vec<Vec<String>> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Panel {
    #[serde(flatten)]
    pub picture: Picture,
    pub caption: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Picture {
    Heaps {
        rows: Vec<HeapRow>,
        in_runs: bool,
        is_track: bool,
    },
    Numbers {
        sizes: Vec<String>,
    },
    Grid(BoardCells),
    Hexagons(BoardCells),
    Graph {
        vertices: Vec<Vertex>,
        edges: Vec<Edge>,
        ground: Option<usize>,
    },
    /// Regions, each with its boundaries, each with its spots.
    Regions {
        regions: Vec<Vec<Vec<BoundarySpot>>>,
    },
    /// A `Sheet` of the engine's, with its corners by name.
    Sheet {
        has_crosses: bool,
        spots: usize,
        lines: Vec<Line>,
        regions: Vec<Vec<Vec<SheetCorner>>>,
    },
    Text,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Line {
    pub from: String,
    pub to: String,
    pub around: Vec<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetCorner {
    pub spot: String,
    pub name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct HeapRow {
    pub heaps: Vec<Heap>,
    pub slots: Vec<Slot>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Heap {
    pub number: usize,
    pub size: usize,
    pub first: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slot {
    pub spot: Option<String>,
    pub full: bool,
    /// The index of the move that last changed it.
    pub ply: Option<usize>,
    pub last: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardCells {
    pub rows: Vec<Vec<Cell>>,
    pub above: Vec<String>,
    pub beside: Vec<String>,
    /// The rows and columns of stones that join two sides of a board of hexagons, in order.
    pub chain: Vec<(usize, usize)>,
}

/// What stands somewhere: `empty`, `blocked`, `gone`, `counter`, `heads`, `tails`, `Left`, `Right`, one letter, or
/// a player and a letter, as in `Left T`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Piece(pub String);

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Cell {
    pub spot: String,
    pub holds: Piece,
    /// The index of the move that last changed it.
    pub ply: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Vertex {
    pub spot: Option<String>,
    pub name: String,
    pub holds: Piece,
    pub last: bool,
    pub x: f64,
    pub y: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Edge {
    pub spot: Option<String>,
    pub from: usize,
    pub to: usize,
    pub owner: Option<Side>,
    pub directed: bool,
    pub last: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoundarySpot {
    pub spot: String,
    pub name: String,
    pub note: String,
}
