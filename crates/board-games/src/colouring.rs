//! Col and Snort: place a stone that touches none of your own, or none of your opponent's.

use base::error::{Error, Result};
use dashu_int::UBig;
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::board::{Cells, Layout, Letters, OnGraph};
use engine::rules::{Flow, Name};
use values::Player;

use super::shared::board::{BoardGame, Pieces, Sets, board_game, for_mover, name_of, on_grid, on_layout, read};

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "col(rows, columns)",
        summary: "Place a stone next to none of your own. It also takes a grid, or a graph and optionally a letter \
                  for each vertex; l and r are cells kept for one player.",
        example: "col(2, 3)",
        meaning: Meaning::Constant(|| board_game::<Colouring<false>, 4>(|_, arguments, _| start::<false>(arguments))),
    },
    Definition {
        usage: "snort(rows, columns)",
        summary: "Place a stone next to none of the opponent's. Its boards are those of col.",
        example: "snort(graph(\"a-b, b-c, c-d, c-e\"))",
        meaning: Meaning::Constant(|| board_game::<Colouring<true>, 4>(|_, arguments, _| start::<true>(arguments))),
    },
];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Colouring<const SNORT: bool>;

fn start<const SNORT: bool>(arguments: &[Datum]) -> Result<Position> {
    let (graph, letters) = match arguments {
        [Datum::Graph(graph)] => (graph, Letters::filled(1, graph.vertices, |_, _| '.')?),
        [Datum::Graph(graph), letters] => (graph, read::<Colouring<SNORT>, 4>(letters.text("the stones")?)?),
        _ => return on_grid::<Colouring<SNORT>, 4>(arguments),
    };
    graph.require_undirected(Colouring::<SNORT>::NAME)?;
    let (rows, columns) = letters.size();
    if rows * columns != graph.vertices {
        return Err(Error::input(format!(
            "the graph has {} vertices, and there are letters for {}",
            graph.vertices,
            rows * columns
        )));
    }
    match graph.vertices {
        ..=128 => on_layout::<Colouring<SNORT>, _, 4>(OnGraph::<u128>::new(graph.clone())?, &letters),
        _ => on_layout::<Colouring<SNORT>, _, 4>(OnGraph::<UBig>::new(graph.clone())?, &letters),
    }
}

/// The sets are the cells open to Left and to Right, whatever stones they touch, and then the stones of each.
impl<const SNORT: bool> Pieces<4> for Colouring<SNORT> {
    const NAME: &str = if SNORT { "snort" } else { "col" };
    const LETTERS: &[(char, [u8; 4])] = &[
        ('.', [1, 1, 0, 0]),
        ('#', [0; 4]),
        ('x', [0, 0, 1, 0]),
        ('o', [0, 0, 0, 1]),
        ('l', [1, 0, 0, 0]),
        ('r', [0, 1, 0, 0]),
    ];
    const START: Option<[char; 2]> = Some(['.'; 2]);
}

impl<const SNORT: bool> Colouring<SNORT> {
    #[inline(always)]
    fn playable<L: Layout>(layout: &L, board: &Sets<L, 4>, player: Player) -> L::Cells {
        let forbidding = if SNORT { player.opponent() } else { player };
        board[player as usize].without(&layout.neighbours(&board[2 + forbidding as usize]))
    }
}

impl<L: Layout, const SNORT: bool> BoardGame<L, 4> for Colouring<SNORT> {
    #[inline]
    fn moves(layout: &L, board: &Sets<L, 4>, player: Player, visit: &mut impl FnMut(Name, Sets<L, 4>) -> Flow) -> Flow {
        let (own, other) = for_mover(player, &board[2], &board[3]);
        Self::playable(layout, board, player).indexes().map(L::Cells::only).try_for_each(|cell| {
            let (left, right) = for_mover(player, own.or(&cell), other.clone());
            visit(Some(&|| name_of(layout, &cell)), [board[0].without(&cell), board[1].without(&cell), left, right])
        })
    }

    /// A stone matters only by the cells that it closes, so a part has no stones.
    #[inline]
    fn split(layout: &L, board: &Sets<L, 4>, visit: &mut impl FnMut(&Sets<L, 4>) -> Flow) -> Flow {
        let [left, right] = Player::BOTH.map(|player| Self::playable(layout, board, player));
        layout.components(&left.or(&right), false, |region| {
            visit(&[region.and(&left), region.and(&right), Default::default(), Default::default()])
        })
    }

    fn swapped(_layout: &L, board: &Sets<L, 4>) -> Option<Sets<L, 4>> {
        Some([1, 0, 3, 2].map(|set| board[set].clone()))
    }
}
