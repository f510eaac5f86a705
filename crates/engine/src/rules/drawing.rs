//! What a position looks like, as data. Each front end renders it in its own way.

use std::fmt;

use base::number::Count;
use graphs::Graph;
use values::Player;

use super::board::square_name;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Drawing {
    /// Stacks of counters, from left to right.
    Heaps(Vec<Count>),
    /// A strip of squares, numbered from `first_number` if that is given.
    Row { cells: Vec<Cell>, first_number: Option<usize> },
    /// Rows of squares from the top down. They may differ in length.
    Grid(Vec<Vec<Cell>>),
    /// Rows of points of a Go board, from the top down. They are numbered from the bottom.
    Goban(Vec<Vec<Cell>>),
    /// Rows of hexagons from the top down, each half a cell to the right of the one above. The top and bottom sides
    /// are Left's and the other two Right's. Columns are lettered from `a` and rows numbered from 1.
    Hexagons(Vec<Vec<Cell>>),
    /// Regions of the plane, each with its boundaries, each with the spots met on a walk along it.
    Regions(Vec<Vec<Vec<Spot>>>),
    /// A game of lines on paper.
    Sheet(Sheet),
    /// Edges name their ends by index. The vertex `ground`, if there is one, is drawn as the ground.
    Graph { vertices: Vec<Vertex>, edges: Vec<Edge>, ground: Option<usize> },
}

/// What stands on a square or a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    Empty,
    Blocked,
    /// A coin or token that belongs to no one, and whose face does not matter.
    Counter,
    Heads,
    Tails,
    Stone(Player),
    Letter(char),
    /// A player's piece that has a letter of its own, as a toad does.
    Piece(Player, char),
}

/// Spots or crosses, and the lines that were drawn between them. It tells what each line encloses, and not where it runs.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sheet {
    pub has_crosses: bool,
    /// How many there were at first. They count from 1, and each line adds the next.
    pub spots: usize,
    pub lines: Vec<Line>,
    /// The boundaries of each region: the one round it, and then its islands. A boundary has the corners that can take
    /// a line, as they are met on a walk with the region on the left. That is clockwise round an island.
    pub regions: Vec<Vec<Vec<Corner>>>,
}

/// A place where a line can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner {
    pub spot: usize,
    /// The arms of a cross go clockwise from `a`. A spot with two lines has `a` clockwise after the older line, and `b`
    /// after the other. So for what is put on a line, `a` is on its left.
    pub side: Option<char>,
}

/// A line from a boundary to itself has on its right the stretch of that boundary from `from` to `to`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    pub from: Corner,
    pub to: Corner,
    /// A spot of each island on its right. A loop may go round its own.
    pub around: Vec<usize>,
}

impl fmt::Display for Corner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.spot, String::from_iter(self.side))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    /// What moves call it.
    pub name: String,
    /// A word or a symbol to put beside it.
    pub note: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Vertex {
    pub name: String,
    pub holds: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// `None` for an edge that is either player's.
    pub owner: Option<Player>,
    pub directed: bool,
}

/// Go players leave out the I.
pub fn go_column(column: usize) -> char {
    b"ABCDEFGHJKLMNOPQRSTUVWXYZ"[column].into()
}

impl Drawing {
    /// The cells of a board. Heaps and graphs have none.
    pub fn rows(&self) -> &[Vec<Cell>] {
        match self {
            Self::Row { cells, .. } => std::slice::from_ref(cells),
            Self::Grid(rows) | Self::Goban(rows) | Self::Hexagons(rows) => rows,
            Self::Heaps(_) | Self::Regions(_) | Self::Sheet(_) | Self::Graph { .. } => &[],
        }
    }

    /// What is written above a column and beside a row, as the names of moves count them.
    pub fn headings(&self, row: usize, column: usize) -> (String, String) {
        let is_coin = |cell: &Cell| matches!(cell, Cell::Heads | Cell::Tails);
        match self {
            Self::Row { first_number, .. } => ((first_number.unwrap_or(1) + column).to_string(), String::new()),
            Self::Grid(rows) if rows.iter().flatten().next().is_some_and(is_coin) => {
                (column.to_string(), row.to_string())
            }
            Self::Goban(rows) => (go_column(column).into(), (rows.len() - row).to_string()),
            _ => (square_name(0, column).trim_end_matches('1').into(), (row + 1).to_string()),
        }
    }

    /// The name of a cell, in the games whose moves are named by cells.
    pub fn cell_name(&self, row: usize, column: usize) -> Option<String> {
        let (above, beside) = self.headings(row, column);
        let is_named =
            matches!(self, Self::Row { first_number: Some(_), .. }) || above.starts_with(char::is_alphabetic);
        is_named.then(|| above + &beside)
    }

    /// A graph, with what stands on each vertex.
    pub fn of_graph(graph: &Graph, holds: impl Fn(u32) -> Cell) -> Self {
        let vertex = |index| Vertex { name: graph.vertex_name(index), holds: holds(index as u32) };
        let edges = graph.edges.iter().map(|edge| Edge {
            from: edge.from as usize,
            to: edge.to as usize,
            owner: None,
            directed: edge.directed,
        });
        Self::Graph { vertices: (0..graph.vertices).map(vertex).collect(), edges: edges.collect(), ground: None }
    }

    /// A board written as text, with rows joined by `|`.
    pub fn of_text(board: &str) -> Self {
        let cells = |row: &str| row.chars().map(Cell::of_letter).collect();
        if board.contains('|') {
            Self::Grid(board.split('|').map(cells).collect())
        } else {
            Self::Row { cells: cells(board), first_number: None }
        }
    }
}

impl Cell {
    pub fn of_letter(letter: char) -> Self {
        match letter {
            '.' => Self::Empty,
            '#' => Self::Blocked,
            '*' => Self::Counter,
            'H' => Self::Heads,
            'T' => Self::Tails,
            'x' | 'X' => Self::Stone(Player::Left),
            'o' | 'O' => Self::Stone(Player::Right),
            _ => Self::Letter(letter),
        }
    }
}
