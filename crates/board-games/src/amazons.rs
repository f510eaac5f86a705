//! Amazons: a piece moves like a queen, and then shoots an arrow in the same way, which blocks its square.

use data::{Definition, Meaning};
use engine::rules::board::{COMPASS, Cells, Grid};
use engine::rules::{Flow, Name};
use values::Player;

use super::shared::board::{BoardGame, Pieces, STONES, Sets, for_mover, grid_game, name_of, stones_swapped};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "amazons(grid)",
    summary: "Move an amazon like a queen, then shoot an arrow like a queen; the arrow blocks its square.",
    example: "amazons(\"x..|#.o\")",
    meaning: Meaning::Constant(grid_game::<Amazons, 3>),
}];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Amazons;

impl Pieces<3> for Amazons {
    const NAME: &str = "amazons";
    const LETTERS: &[(char, [u8; 3])] = STONES;
    const START: Option<[char; 2]> = None;
}

/// The squares that a queen on `from` can go to.
#[inline]
fn reach<L: Grid>(grid: &L, from: &L::Cells, empty: &L::Cells) -> L::Cells {
    let mut reached = L::Cells::default();
    for direction in COMPASS {
        let mut square = grid.step(from, direction).and(empty);
        while !square.is_empty() {
            reached = reached.or(&square);
            square = grid.step(&square, direction).and(empty);
        }
    }
    reached
}

impl<L: Grid> BoardGame<L, 3> for Amazons {
    #[inline]
    fn moves(
        grid: &L,
        [empty, left, right]: &Sets<L, 3>,
        player: Player,
        visit: &mut impl FnMut(Name, Sets<L, 3>) -> Flow,
    ) -> Flow {
        let (own, other) = for_mover(player, left, right);
        for from in own.indexes().map(L::Cells::only) {
            for to in reach(grid, &from, empty).indexes().map(L::Cells::only) {
                let (left, right) = for_mover(player, own.without(&from).or(&to), other.clone());
                let empty = empty.without(&to).or(&from);
                for arrow in reach(grid, &to, &empty).indexes().map(L::Cells::only) {
                    let name = || format!("{}-{}/{}", name_of(grid, &from), name_of(grid, &to), name_of(grid, &arrow));
                    visit(Some(&name), [empty.without(&arrow), left.clone(), right.clone()])?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn split(grid: &L, board: &Sets<L, 3>, visit: &mut impl FnMut(&Sets<L, 3>) -> Flow) -> Flow {
        grid.components(&Cells::union(board), true, |room| {
            let part = board.each_ref().map(|cells| cells.and(&room));
            if part[0].is_empty() || part[0] == room { Ok(()) } else { visit(&part) }
        })
    }

    fn swapped(_grid: &L, board: &Sets<L, 3>) -> Option<Sets<L, 3>> {
        Some(stones_swapped(board))
    }
}
