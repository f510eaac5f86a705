//! NoGo: Go in which no stone may be captured, not even one's own.

use base::error::{Error, Result};
use data::{Definition, Meaning};
use engine::rules::board::{Cells, Grid};
use engine::rules::{Flow, Name};
use values::Player;

use super::shared::board::{BoardGame, Pieces, STONES, Sets, for_mover, grid_game, name_of, stones_swapped};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "nogo(rows, columns)",
    summary: "Place a stone so that every group on the board keeps a liberty. It also takes a grid.",
    example: "nogo(2, 3)",
    meaning: Meaning::Constant(grid_game::<NoGo, 3>),
}];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct NoGo;

impl Pieces<3> for NoGo {
    const NAME: &str = "nogo";
    const LETTERS: &[(char, [u8; 3])] = STONES;
    const START: Option<[char; 2]> = Some(['.'; 2]);
}

/// The stones of one colour whose group touches no empty cell.
#[inline]
fn smothered<L: Grid>(grid: &L, stones: &L::Cells, empty: &L::Cells) -> L::Cells {
    let (mut rest, mut front) = (stones.clone(), empty.clone());
    while !front.is_empty() && !rest.is_empty() {
        front = grid.neighbours(&front).and(&rest);
        rest = rest.without(&front);
    }
    rest
}

impl<L: Grid> BoardGame<L, 3> for NoGo {
    fn moves(
        grid: &L,
        [empty, left, right]: &Sets<L, 3>,
        player: Player,
        visit: &mut impl FnMut(Name, Sets<L, 3>) -> Flow,
    ) -> Flow {
        let (own, other) = for_mover(player, left, right);
        for cell in empty.indexes().map(L::Cells::only) {
            let (empty, (left, right)) = (empty.without(&cell), for_mover(player, own.or(&cell), other.clone()));
            if [&left, &right].into_iter().all(|stones| smothered(grid, stones, &empty).is_empty()) {
                visit(Some(&|| name_of(grid, &cell)), [empty, left, right])?;
            }
        }
        Ok(())
    }

    fn split(grid: &L, board: &Sets<L, 3>, visit: &mut impl FnMut(&Sets<L, 3>) -> Flow) -> Flow {
        grid.components(&Cells::union(board), false, |room| visit(&board.each_ref().map(|cells| cells.and(&room))))
    }

    fn swapped(_grid: &L, board: &Sets<L, 3>) -> Option<Sets<L, 3>> {
        Some(stones_swapped(board))
    }

    fn check(grid: &L, [empty, left, right]: &Sets<L, 3>) -> Result<()> {
        match smothered(grid, left, empty).or(&smothered(grid, right, empty)).indexes().next() {
            Some(stone) => Err(Error::input(format!("the group at {} has no liberty", grid.cell_name(stone)))),
            None => Ok(()),
        }
    }
}
