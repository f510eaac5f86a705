//! NoGo: Go in which no stone may be captured, not even one's own.

use base::error::{Error, Result};
use data::{Definition, Meaning};
use engine::rules::board::{Cells, DOWN, Grid};
use engine::rules::{Extent, Flow, Name};
use values::Player;

use super::shared::board::{BoardGame, Pieces, STONES, Sets, for_mover, grid_game, name_of, stones_swapped};

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "nogo(rows, columns)",
    summary: "Place a stone so that every group on the board keeps a liberty. It also takes a grid.",
    example: "nogo(2, 3)",
    meaning: Meaning::Constant(grid_game::<NoGo, 3>),
}];

/// A report tries for no value with more cells open to a player, where one that bends counts a quarter more.
const MOST_CELLS_FOR_VALUE: u32 = 24;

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

/// The cells that each player may take: none that is the last liberty of the opponent's group, or leaves its own none.
#[inline]
fn playable<L: Grid>(grid: &L, [empty, left, right]: &Sets<L, 3>) -> [L::Cells; 2] {
    let [(left_last, left_spare), (right_last, right_spare)] = [left, right].map(|stones| {
        let (mut last, mut spare) = (L::Cells::default(), L::Cells::default());
        let walk = grid.components(stones, false, |group| {
            let liberties = grid.neighbours(&group).and(empty);
            let kind = if liberties == liberties.first() { &mut last } else { &mut spare };
            *kind = kind.or(&liberties);
            Ok(())
        });
        assert!(walk.is_ok(), "only its visitor stops a split");
        (last, spare)
    });
    let open = empty.and(&grid.neighbours(empty));
    [open.or(&left_spare).without(&right_last), open.or(&right_spare).without(&left_last)]
}

impl<L: Grid> BoardGame<L, 3> for NoGo {
    // The best move is hard to guess, so comparisons come to most followers anyway.
    const SPARES_FOLLOWERS: bool = false;

    fn moves(
        grid: &L,
        board @ [empty, left, right]: &Sets<L, 3>,
        player: Player,
        visit: &mut impl FnMut(Name, Sets<L, 3>) -> Flow,
    ) -> Flow {
        let (own, other) = for_mover(player, left, right);
        playable(grid, board)[player as usize].indexes().map(L::Cells::only).try_for_each(|cell| {
            let (left, right) = for_mover(player, own.or(&cell), other.clone());
            visit(Some(&|| name_of(grid, &cell)), [empty.without(&cell), left, right])
        })
    }

    /// No stone is ever taken, so stones of different colours are walls to each other.
    fn split(grid: &L, board @ [empty, left, right]: &Sets<L, 3>, visit: &mut impl FnMut(&Sets<L, 3>) -> Flow) -> Flow {
        if !left.meets(&grid.neighbours(right)) {
            return grid
                .components(&Cells::union(board), false, |room| visit(&board.each_ref().map(|set| set.and(&room))));
        }
        let (ways, mut rest) = ([left, right].map(|stones| stones.or(empty)), empty.clone());
        while !rest.is_empty() {
            let (mut room, mut before) = (rest.first(), L::Cells::default());
            while room != before {
                let [one, other] = ways.each_ref().map(|way| grid.neighbours(&room.and(way)).and(way));
                before = room;
                room = before.or(&one).or(&other);
            }
            rest = rest.without(&room);
            visit(&board.each_ref().map(|set| set.and(&room)))?;
        }
        Ok(())
    }

    /// A stone at the tip of a group that touches no empty cell does nothing. In one row a group is as good as a stone.
    fn condensed(grid: &L, part: &Sets<L, 3>) -> Sets<L, 3> {
        let (mut part, cells) = (part.clone(), Cells::union(part));
        if cells.meets(&grid.step(&cells, DOWN)) {
            let breathing = grid.neighbours(&part[0]);
            for stones in &mut part[1..] {
                while let tips = stones.without(&breathing.or(&grid.between(stones)))
                    && !tips.is_empty()
                {
                    *stones = stones.without(&tips);
                }
            }
            return part;
        }
        let doubled = |stones: &L::Cells| stones.and(&grid.step(stones, (0, -1)));
        while let Some(at) = { doubled(&part[1]).or(&doubled(&part[2])).indexes().next() } {
            part = part.map(|set| set.without(&set.lowered(at).raised(at)).or(&set.lowered(at + 1).raised(at)));
        }
        part
    }

    #[inline]
    fn hardness(_grid: &L, [empty, left, right]: &Sets<L, 3>) -> u32 {
        2 * empty.len() + left.or(right).len() / 2
    }

    #[inline]
    fn left_lead(grid: &L, board: &Sets<L, 3>) -> i32 {
        let [left, right] = playable(grid, board);
        left.len() as i32 - right.len() as i32
    }

    fn affordable(grid: &L, board: &Sets<L, 3>) -> Option<Extent> {
        let open = Cells::union(&playable(grid, board));
        (open.len() + grid.bends(&open) / 4 > MOST_CELLS_FOR_VALUE).then_some(Extent::Moves)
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
