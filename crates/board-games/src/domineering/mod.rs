//! Domineering: Left lays dominoes down the board, and Right lays them across.

mod safe_moves;
mod strips;

use base::error::Result;
use data::{Definition, Meaning};
use engine::rules::board::{Cells, Grid, ORTHOGONAL};
use engine::rules::{Extent, Floors, Flow, Lab, Method, Name, Verdict};
use values::Player;

use super::shared::board::{BoardGame, Pieces, Sets, grid_game, name_of};
use strips::Strips;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "domineering(rows, columns)",
    summary: "Left lays a domino vertically, Right horizontally. It also takes a grid of . and #.",
    example: "domineering(3, 3)",
    meaning: Meaning::Constant(grid_game::<Domineering, 1>),
}];

/// A report tries for no value where more cells have all four neighbours, as on 6×6.
const MOST_INNER_CELLS_FOR_VALUE: u32 = 15;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Domineering;

impl Pieces<1> for Domineering {
    const NAME: &str = "domineering";
    const LETTERS: &[(char, [u8; 1])] = &[('.', [1]), ('#', [0]), ('x', [0]), ('o', [0])];
    const START: Option<[char; 2]> = Some(['.'; 2]);
    const TURNS: bool = false;
}

/// The player along whose dominoes a connected part lies, if it is one row or one column.
#[inline]
pub(super) fn owner_of_strip<L: Grid>(grid: &L, part: &L::Cells) -> Option<Player> {
    Player::BOTH
        .into_iter()
        .find(|player| part.and(&grid.step(part, safe_moves::direction(player.opponent()))).is_empty())
}

impl<L: Grid> BoardGame<L, 1> for Domineering {
    #[inline]
    fn moves(grid: &L, [empty]: &Sets<L, 1>, player: Player, visit: &mut impl FnMut(Name, Sets<L, 1>) -> Flow) -> Flow {
        let (down, right) = safe_moves::direction(player);
        empty.and(&grid.step(empty, (-down, -right))).indexes().try_for_each(|index| {
            let first = L::Cells::only(index);
            let second = grid.step(&first, (down, right));
            visit(
                Some(&|| format!("{}-{}", name_of(grid, &first), name_of(grid, &second))),
                [empty.without(&first.or(&second))],
            )
        })
    }

    #[inline(always)]
    fn split(grid: &L, [empty]: &Sets<L, 1>, visit: &mut impl FnMut(&Sets<L, 1>) -> Flow) -> Flow {
        grid.components(&empty.and(&grid.neighbours(empty)), false, |region| visit(&[region]))
    }

    #[inline]
    fn swapped(grid: &L, [empty]: &Sets<L, 1>) -> Option<Sets<L, 1>> {
        grid.transposed(empty).map(|empty| [empty])
    }

    #[inline]
    fn known_integer(grid: &L, [empty]: &Sets<L, 1>) -> Option<Verdict<i64>> {
        let moves = i64::from(empty.len() / 2) * i64::from(owner_of_strip(grid, empty)?.sign());
        Some((moves, Method::Theorem("only one player can move on a strip")))
    }

    #[inline]
    fn left_lead(grid: &L, [empty]: &Sets<L, 1>) -> i32 {
        safe_moves::room(grid, empty, Player::Left) - safe_moves::room(grid, empty, Player::Right)
    }

    fn affordable(grid: &L, [empty]: &Sets<L, 1>) -> Option<Extent> {
        let inner = ORTHOGONAL.iter().fold(empty.clone(), |inner, &way| inner.and(&grid.step(empty, way)));
        (inner.len() > MOST_INNER_CELLS_FOR_VALUE).then_some(Extent::Moves)
    }

    fn floors<'a>(grid: &L, lab: &Lab<'a>) -> Result<Option<&'a dyn Floors<Sets<L, 1>>>> {
        Ok(Some(lab.shared(grid, || Strips::on(grid))?))
    }
}
