//! Cram: Domineering in which either player may lay a domino either way.

mod lanes;
mod mirror;
mod reduced;

use std::sync::{Arc, LazyLock};

use base::error::Result;
use base::isa::Isa;
use base::number::Count;
use codes::heap_rule::{HeapRule, OctalCode};
use data::{Definition, Meaning};
use engine::rules::board::{Cells, Grid};
use engine::rules::{Extent, Flow, Lab, Method, Name, Packed, Verdict};
use engine::solve::heap_values::heap_grundy;
use engine::solve::outcome;
use values::Player;

use super::domineering::{Domineering, owner_of_strip};
use super::shared::board::{BoardGame, Pieces, Sets, grid_game};
use lanes::InLanes;
use reduced::Reduced;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "cram(rows, columns)",
    summary: "Lay a domino on two empty cells, either way. It also takes a grid of . and #.",
    example: "cram(3, 3)",
    meaning: Meaning::Constant(grid_game::<Cram, 1>),
}];

/// Where the mirror strategy wins, a report searches for the value and the other winning moves among so many cells.
const MOST_CELLS_FOR_VALUE: u32 = 36;

static DAWSONS_KAYLES: LazyLock<Arc<HeapRule>> =
    LazyLock::new(|| Arc::new(HeapRule::Octal(OctalCode::parse("0.07").expect("the code is octal"))));

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Cram;

impl Pieces<1> for Cram {
    const NAME: &str = "cram";
    const LETTERS: &[(char, [u8; 1])] = Domineering::LETTERS;
    const START: Option<[char; 2]> = Domineering::START;
    const PARTIZAN: bool = false;
}

impl<L: Grid> BoardGame<L, 1> for Cram {
    #[inline]
    fn moves(grid: &L, board: &Sets<L, 1>, _player: Player, visit: &mut impl FnMut(Name, Sets<L, 1>) -> Flow) -> Flow {
        Player::BOTH.into_iter().try_for_each(|player| Domineering::moves(grid, board, player, visit))
    }

    #[inline(always)]
    fn split(grid: &L, board: &Sets<L, 1>, visit: &mut impl FnMut(&Sets<L, 1>) -> Flow) -> Flow {
        Domineering::split(grid, board, visit)
    }

    fn swapped(_grid: &L, _board: &Sets<L, 1>) -> Option<Sets<L, 1>> {
        None
    }

    fn known_grundy(grid: &L, [empty]: &Sets<L, 1>, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        let strip = owner_of_strip(grid, empty).map(|_| heap_grundy(&DAWSONS_KAYLES, &empty.len().into(), lab));
        Ok(strip.transpose()?.map(|(value, _)| (value, Method::Theorem("a strip is a row of Dawson's Kayles"))))
    }

    fn known_loss(grid: &L, [empty]: &Sets<L, 1>) -> Option<Verdict<bool>> {
        Some((mirror::loses(grid, &[empty.clone(), L::Cells::default()])?, Method::MIRROR))
    }

    fn affordable(grid: &L, board: &Sets<L, 1>) -> Option<Extent> {
        let (lost, _) = Self::known_loss(grid, board)?;
        Some(if lost || board[0].len() <= MOST_CELLS_FOR_VALUE { Extent::Value } else { Extent::Outcome })
    }

    fn explain(grid: &L, board: &Sets<L, 1>) -> Option<String> {
        let plan = match Self::known_loss(grid, board)? {
            (true, _) => "The second player wins by answering each move with its image.",
            (false, _) => {
                "The first player wins by laying the domino at its centre, and then answering each move with its image."
            }
        };
        Some(format!("A half turn leaves the board as it is. {plan}"))
    }

    fn known_to_have_grundy(grid: &L, board: &Sets<L, 1>, star: &Count, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        if let Some((lost, method)) = Self::known_loss(grid, board)
            && (lost || star.is_zero())
        {
            return Ok(Some((lost == star.is_zero(), method)));
        }
        if let Some((value, method)) = Self::known_grundy(grid, board, lab)? {
            return Ok(Some((value == *star, method)));
        }
        let ([empty], mut root) = (board, Vec::new());
        let has_it = if let Some(empty) = grid.in_word(empty, 8) {
            outcome::has_grundy(&InLanes::<8>(Isa::best()), lab.table(&(Self, 8))?, &[empty, 0], star, lab)
        } else if let Some(empty) = grid.in_word(empty, 16) {
            outcome::has_grundy(&InLanes::<16>(Isa::best()), lab.table(&(Self, 16))?, &[empty, 0], star, lab)
        } else {
            let tree = Reduced(grid.clone());
            [empty.clone(), L::Cells::default()].pack(&mut root);
            outcome::has_grundy(&tree, lab.table(&tree)?, &root, star, lab)
        };
        Ok(Some((has_it?, Method::Search)))
    }
}
