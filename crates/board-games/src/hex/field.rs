//! A Hex position as the search sees it: up to 64 empty cells, and each group of stones as the set of cells beside it.

use smallvec::SmallVec;

/// A set of the cells that were empty when the search began.
pub(super) type Cells = u64;

#[inline]
pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(cell)
    })
}

/// Players are 0 and 1.
#[derive(Clone)]
pub(super) struct Field<'a> {
    /// The cells that touch each cell.
    pub near: &'a [Cells; 64],
    pub empty: Cells,
    /// The cells that each player has filled since the search began. A dead cell goes to neither.
    pub stones: [Cells; 2],
    /// Of each player. The first two are the sides.
    pub groups: [SmallVec<[Cells; 8]>; 2],
    pub winner: Option<usize>,
}

/// One player's view: two cells are linked if they touch each other, or the same group.
pub(super) struct Links {
    pub of: [Cells; 64],
    sides: [Cells; 2],
}

impl Field<'_> {
    pub fn play(&mut self, cell: usize, player: usize) {
        let (stone, groups) = (1 << cell, &mut self.groups[player]);
        let mut joined = self.near[cell] & self.empty;
        for index in (2..groups.len()).rev() {
            if groups[index] & stone != 0 {
                joined |= groups.swap_remove(index);
            }
        }
        match [0, 1].map(|side| groups[side] & stone != 0) {
            [true, true] => self.winner = self.winner.or(Some(player)),
            [true, false] => groups[0] |= joined,
            [false, true] => groups[1] |= joined,
            [false, false] => groups.push(joined),
        }
        self.stones[player] |= stone;
        self.remove(stone);
    }

    fn remove(&mut self, cells: Cells) {
        self.empty &= !cells;
        self.groups.iter_mut().flatten().for_each(|group| *group &= !cells);
    }

    pub fn links(&self, player: usize) -> Links {
        let groups = &self.groups[player];
        let mut of = self.near.map(|near| near & self.empty);
        groups.iter().for_each(|&group| each(group).for_each(|cell| of[cell] |= group & !(1 << cell)));
        Links { of, sides: [groups[0], groups[1]] }
    }

    /// Removes the dead cells, whose colour cannot matter, and gives each player the pairs of cells in which an
    /// intruder can be made dead. The winner stays the same.
    pub fn fill_in(&mut self) {
        while self.winner.is_none() {
            let (links, before) = ([self.links(0), self.links(1)], self.empty);
            // What is dead or captured stays so when other cells are filled, so one view serves for a whole pass.
            self.remove(
                each(before)
                    .filter(|&cell| links.iter().any(|links| links.is_dead(cell, 0)))
                    .map(|cell| 1 << cell)
                    .sum(),
            );
            for cell in each(self.empty) {
                for other in each(self.near[cell] & self.empty & !0 << cell) {
                    let captures =
                        |&player: &usize| kills(&links, player, cell, other) && kills(&links, player, other, cell);
                    if self.empty >> cell & 1 == 1
                        && let Some(player) = (0..2).find(captures)
                    {
                        self.play(cell, player);
                        self.play(other, player);
                    }
                }
            }
            if self.empty == before {
                break;
            }
        }
    }

    /// Those of `cells` that one stone of `player` makes dead, each with the place of that stone.
    pub fn vulnerable(&self, cells: Cells, player: usize) -> SmallVec<[(usize, usize); 16]> {
        let links = [self.links(0), self.links(1)];
        let killer = |cell: usize| each(self.near[cell] & self.empty).find(|&stone| kills(&links, player, stone, cell));
        each(cells).filter_map(|cell| Some((cell, killer(cell)?))).collect()
    }
}

/// Whether a stone of `player` makes the cell beside it dead.
#[inline]
fn kills(links: &[Links; 2], player: usize, stone: usize, cell: usize) -> bool {
    links[1 - player].is_dead(cell, 1 << stone) || links[player].is_dead_beside(cell, stone)
}

impl Links {
    /// Whether every path through a cell can skip it, once `blocked` is the opponent's.
    #[inline]
    fn is_dead(&self, cell: usize, blocked: Cells) -> bool {
        let around = self.of[cell] & !blocked;
        match self.sides.map(|side| side >> cell & 1 == 1) {
            [true, true] => false,
            [true, false] => around & !self.sides[0] == 0,
            [false, true] => around & !self.sides[1] == 0,
            [false, false] => each(around).all(|other| around & !self.of[other] == 1 << other),
        }
    }

    /// The same, once the player has a stone beside it.
    #[inline]
    fn is_dead_beside(&self, cell: usize, stone: usize) -> bool {
        let (pair, joined) = (1 << cell | 1 << stone, self.of[stone]);
        let around = (self.of[cell] | joined) & !pair;
        let side = |side: Cells| if side >> stone & 1 == 1 { side | joined } else { side };
        match self.sides.map(|side| side & pair != 0) {
            [true, true] => false,
            [true, false] => around & !side(self.sides[0]) == 0,
            [false, true] => around & !side(self.sides[1]) == 0,
            [false, false] => each(around & !joined).all(|other| around & !self.of[other] == 1 << other),
        }
    }
}
