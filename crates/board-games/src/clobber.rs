//! Clobber: a stone takes the place of a neighbouring stone of the opponent's.

use data::{Definition, Meaning};
use engine::rules::board::{Cells, Grid};
use engine::rules::{Extent, Flow, Name};
use values::Player;

use super::shared::board::{BoardGame, Pieces, Sets, for_mover, grid_game, name_of};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "clobber(rows, columns)",
    summary: "Move a stone onto a neighbouring stone of the opponent's, which is removed. It also takes a grid of x, o and .",
    example: "clobber(2, 3)",
    meaning: Meaning::Constant(grid_game::<Clobber, 2>),
}];

/// A report tries for no value with more stones in contact, where one that bends counts a quarter more. A long row has
/// few positions, but their forms are huge.
const MOST_STONES_FOR_VALUE: u32 = 28;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Clobber;

impl Pieces<2> for Clobber {
    const NAME: &str = "clobber";
    const LETTERS: &[(char, [u8; 2])] = &[('.', [0, 0]), ('#', [0, 0]), ('x', [1, 0]), ('o', [0, 1])];
    const START: Option<[char; 2]> = Some(['x', 'o']);
}

impl<L: Grid> BoardGame<L, 2> for Clobber {
    #[inline]
    fn moves(
        grid: &L,
        [left, right]: &Sets<L, 2>,
        player: Player,
        visit: &mut impl FnMut(Name, Sets<L, 2>) -> Flow,
    ) -> Flow {
        let (own, other) = for_mover(player, left, right);
        for from in own.and(&grid.neighbours(other)).indexes().map(L::Cells::only) {
            for to in other.and(&grid.neighbours(&from)).indexes().map(L::Cells::only) {
                let board = for_mover(player, own.without(&from).or(&to), other.without(&to));
                visit(Some(&|| format!("{}-{}", name_of(grid, &from), name_of(grid, &to))), board.into())?;
            }
        }
        Ok(())
    }

    #[inline]
    fn split(grid: &L, [left, right]: &Sets<L, 2>, visit: &mut impl FnMut(&Sets<L, 2>) -> Flow) -> Flow {
        grid.components(&left.or(right), false, |group| {
            if group.meets(left) && group.meets(right) { visit(&[group.and(left), group.and(right)]) } else { Ok(()) }
        })
    }

    // Values of Clobber grow much faster than those of most games.
    const SPARES_FOLLOWERS: bool = false;

    #[inline]
    fn hardness(_grid: &L, [left, right]: &Sets<L, 2>) -> u32 {
        left.or(right).len() * 3 / 2
    }

    /// Both players have the same number of moves, so this counts the stones that have one of their own beside them.
    #[inline]
    fn left_lead(grid: &L, [left, right]: &Sets<L, 2>) -> i32 {
        left.and(&grid.neighbours(left)).len() as i32 - right.and(&grid.neighbours(right)).len() as i32
    }

    fn affordable(grid: &L, [left, right]: &Sets<L, 2>) -> Option<Extent> {
        let in_contact = left.and(&grid.neighbours(right)).or(&right.and(&grid.neighbours(left)));
        (in_contact.len() + grid.bends(&in_contact) / 4 > MOST_STONES_FOR_VALUE).then_some(Extent::Moves)
    }

    fn swapped(_grid: &L, [left, right]: &Sets<L, 2>) -> Option<Sets<L, 2>> {
        Some([right.clone(), left.clone()])
    }
}
