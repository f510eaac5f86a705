//! How many moves a player of Domineering can count on, after the areas of Bullock's solver.
//!
//! The player sets aside areas that do not overlap, and plays only there. A *safe* area is a domino that the opponent
//! cannot touch. A *sheltered* one is a 2×2 square against a wall: a domino in its open half makes the other half safe.
//! Any other domino is *lone* if no other area lies beside it, and *crowded* if one move can spoil it and another.

use std::sync::LazyLock;

use engine::rules::board::{Cells, DOWN, Direction, Grid, RIGHT};
use values::Player;

/// The way in which a player's dominoes lie.
#[inline(always)]
pub(super) fn direction(player: Player) -> Direction {
    if player == Player::Left { DOWN } else { RIGHT }
}

#[inline(always)]
fn back((down, right): Direction) -> Direction {
    (-down, -right)
}

/// The cells that the most dominoes in one direction can cover.
#[inline(always)]
fn packed<L: Grid>(grid: &L, cells: &L::Cells, along: Direction) -> L::Cells {
    let (mut firsts, mut covered) = (cells.and(&grid.step(cells, back(along))), L::Cells::default());
    while !firsts.is_empty() {
        let heads = firsts.without(&grid.step(&firsts, along));
        covered = covered.or(&heads).or(&grid.step(&heads, along));
        firsts = firsts.without(&covered);
    }
    covered
}

#[inline(always)]
fn beside<L: Grid>(grid: &L, cells: &L::Cells, direction: Direction) -> L::Cells {
    grid.step(cells, direction).or(&grid.step(cells, back(direction)))
}

/// The moves that `player` would have if left alone, and again those that nobody can take away.
#[inline(always)]
pub(super) fn room<L: Grid>(grid: &L, empty: &L::Cells, player: Player) -> i32 {
    let protected = empty.without(&beside(grid, empty, direction(player.opponent())));
    (packed(grid, empty, direction(player)).len() + packed(grid, &protected, direction(player)).len()) as i32 / 2
}

/// The moves that `player` can make, going second, less the most that the opponent then has room for.
pub(super) fn spare_moves<L: Grid>(grid: &L, empty: &L::Cells, player: Player) -> i64 {
    // Packing dominoes takes a pass over the board for each one in a line, which a long strip can do without.
    if empty.len() > 128
        && let Some(owner) = super::owner_of_strip(grid, empty)
    {
        let mut moves = 0;
        let walk = grid.components(empty, false, |strip| {
            moves += i64::from(strip.len() / 2);
            Ok(())
        });
        assert!(walk.is_ok(), "only its visitor stops a split");
        return if owner == player { moves } else { -moves };
    }
    let (along, across) = (direction(player), direction(player.opponent()));
    let [open_behind, open_ahead] = [across, back(across)].map(|way| empty.and(&grid.step(empty, way)));
    let protected = empty.without(&open_behind.or(&open_ahead));

    let by_first_wall = packed(grid, &open_ahead.without(&open_behind), along);
    let sheltered = by_first_wall.or(&grid.step(&by_first_wall, across));
    // No move of the opponent's may reach two sheltered areas.
    let clear = empty.without(&sheltered.or(&grid.step(&sheltered, across)));
    let by_second_wall = packed(grid, &clear.without(&open_ahead).and(&grid.step(&clear, across)), along);
    let sheltered = sheltered.or(&by_second_wall).or(&grid.step(&by_second_wall, back(across)));

    let safe = packed(grid, &protected, along);
    let exposed = packed(grid, &empty.without(&sheltered.or(&safe)), along);
    let touched = exposed.and(&beside(grid, &exposed.or(&sheltered), across));
    // A domino is crowded if either of its cells is touched; a run of dominoes pairs off only as it was packed.
    let firsts = first_cells(grid, &exposed, along);
    let crowded = firsts.and(&touched.or(&grid.step(&touched, back(along)))).len();
    let contested = moves_going_second(sheltered.len() / 4, crowded, firsts.len() - crowded);

    let moves = i64::from(safe.len() / 2 + contested);
    let never_covered = protected.without(&safe.or(&exposed)).len();
    let by_cells = i64::from(empty.len() - never_covered) / 2 - moves;
    moves - by_cells.min(i64::from(packed(grid, empty, across).len() / 2))
}

/// The first cell of each domino in a set that `packed` gave.
#[inline(always)]
fn first_cells<L: Grid>(grid: &L, covered: &L::Cells, along: Direction) -> L::Cells {
    let (mut rest, mut firsts) = (covered.clone(), L::Cells::default());
    while !rest.is_empty() {
        let heads = rest.without(&grid.step(&rest, along));
        rest = rest.without(&heads.or(&grid.step(&heads, along)));
        firsts = firsts.or(&heads);
    }
    firsts
}

/// Areas past these numbers are not counted, which can only weaken the bound.
const MOST: [usize; 3] = [12, 32, 32];

/// The moves that the owner of these areas gets out of them when the opponent starts, by playing out the counts.
fn moves_going_second(sheltered: u32, crowded: u32, lone: u32) -> u32 {
    // A sheltered area may become a lone one, so the table has room for both.
    type Table = [[[u8; MOST[2] + MOST[0] + 1]; MOST[1] + 1]; MOST[0] + 1];
    static SECOND: LazyLock<Box<Table>> = LazyLock::new(|| {
        let empty = || Box::new([[[0; MOST[2] + MOST[0] + 1]; MOST[1] + 1]; MOST[0] + 1]);
        let (mut first, mut second): (Box<Table>, Box<Table>) = (empty(), empty());
        for (s, c) in itertools::iproduct!(0..=MOST[0], 0..=MOST[1]) {
            for l in 0..=MOST[2] + MOST[0] - s {
                let after = |table: &Table, [fewer_s, fewer_c, fewer_l]: [usize; 3], more_l: usize| {
                    Some(table[s.checked_sub(fewer_s)?][c.checked_sub(fewer_c)?][l.checked_sub(fewer_l)? + more_l])
                };
                let own = [([1, 0, 0], 2), ([0, 1, 0], 1), ([0, 0, 1], 1)];
                let own = own.into_iter().filter_map(|(played, moves)| Some(after(&second, played, 0)? + moves));
                first[s][c][l] = own.max().unwrap_or(0);
                // A move that touches only the open half of a sheltered area leaves the other half lone.
                let spoiling = [
                    ([0, 0, 0], 0),
                    ([1, 0, 0], 0),
                    ([1, 0, 0], 1),
                    ([1, 1, 0], 1),
                    ([0, 1, 0], 0),
                    ([0, 2, 0], 0),
                    ([0, 0, 1], 0),
                ];
                second[s][c][l] =
                    spoiling.into_iter().filter_map(|(lost, left)| after(&first, lost, left)).min().unwrap_or(0);
            }
        }
        second
    });
    let [s, c, l] = [sheltered, crowded, lone].map(|count| count as usize);
    SECOND[s.min(MOST[0])][c.min(MOST[1])][l.min(MOST[2])].into()
}
