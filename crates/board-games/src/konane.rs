//! Konane: a stone jumps over the opponent's stones in a straight line, and captures them.

use data::{Definition, Meaning};
use engine::rules::board::{Cells, Grid, ORTHOGONAL};
use engine::rules::{Flow, Name};
use values::Player;

use super::shared::board::{BoardGame, Pieces, STONES, Sets, for_mover, grid_game, name_of, stones_swapped};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "konane(grid)",
    summary: "Jump over a neighbouring stone of the opponent's and capture it; a stone may jump on in a straight line.",
    example: "konane(\".xo.o.|xo.x.o\")",
    meaning: Meaning::Constant(grid_game::<Konane, 3>),
}];

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Konane;

impl Pieces<3> for Konane {
    const NAME: &str = "konane";
    const LETTERS: &[(char, [u8; 3])] = STONES;
    const START: Option<[char; 2]> = None;
}

impl<L: Grid> BoardGame<L, 3> for Konane {
    fn moves(
        grid: &L,
        [empty, left, right]: &Sets<L, 3>,
        player: Player,
        visit: &mut impl FnMut(Name, Sets<L, 3>) -> Flow,
    ) -> Flow {
        let (own, other) = for_mover(player, left, right);
        for from in own.and(&grid.neighbours(other)).indexes().map(L::Cells::only) {
            for direction in ORTHOGONAL {
                let (mut to, mut captured) = (from.clone(), L::Cells::default());
                loop {
                    let jumped = grid.step(&to, direction).and(other);
                    to = grid.step(&jumped, direction).and(empty);
                    if to.is_empty() {
                        break;
                    }
                    captured = captured.or(&jumped);
                    let (left, right) = for_mover(player, own.without(&from).or(&to), other.without(&captured));
                    let name = || format!("{}-{}", name_of(grid, &from), name_of(grid, &to));
                    visit(Some(&name), [empty.or(&from).or(&captured).without(&to), left, right])?;
                }
            }
        }
        Ok(())
    }

    fn swapped(_grid: &L, board: &Sets<L, 3>) -> Option<Sets<L, 3>> {
        Some(stones_swapped(board))
    }
}
