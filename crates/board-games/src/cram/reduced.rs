//! Cram as its search sees it. A cell with a dead end beside it can be taken alone, wherever that dead end lies and
//! however many it has; so the dead ends are dropped and the cell is marked. Many more positions are then the same.

use engine::rules::board::{Cells, DOWN, Grid, Layout, RIGHT};
use engine::rules::{Flow, Lab, Packed};
use engine::solve::outcome::{Options, Tree};

use super::mirror;

/// The cells, and those of them that are marked. A move takes two neighbours, or one marked cell.
pub(super) type Marked<L> = [<L as Layout>::Cells; 2];

/// Drops the dead ends, and the cells that are no more use than dead ends because all their neighbours are marked.
#[inline(always)]
pub(super) fn reduce<L: Grid>(grid: &L, [cells, marked]: Marked<L>) -> Marked<L> {
    let ends = cells.without(&marked.or(&grid.between(&cells)));
    // Of two ends that touch, one stays to be marked.
    let dropped = ends.without(&grid.step(&ends, DOWN).or(&grid.step(&ends, RIGHT)));
    let marked = marked.or(&grid.neighbours(&dropped).and(&cells));
    let plain = cells.without(&marked.or(&dropped));
    [marked.or(&plain.and(&grid.neighbours(&plain))), marked]
}

/// The first cells of the dominoes that lie across, and of those that lie down.
#[inline(always)]
pub(super) fn dominoes<L: Grid>(grid: &L, cells: &L::Cells) -> [L::Cells; 2] {
    [cells.and(&grid.step(cells, (0, -1))), cells.and(&grid.step(cells, (-1, 0)))]
}

#[inline(always)]
pub(super) fn hardness<L: Grid>(grid: &L, [cells, marked]: &Marked<L>) -> u32 {
    let [across, down] = dominoes(grid, cells);
    3 * cells.len() + 2 * (across.len() + down.len()) + 4 * marked.len()
}

/// Whether the options of a part are held against the mirror strategy. Only in a large part does that pay.
#[inline(always)]
pub(super) fn looks_for_mirrors(cells: &impl Cells) -> bool {
    cells.len() >= 24
}

/// The search on a grid of any shape.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Reduced<L>(pub L);

impl<L: Grid> Tree for Reduced<L> {
    fn list_options(&self, mut node: &[u64], options: &mut Options, lab: &Lab) -> Flow {
        let [cells, marked] = &Marked::<L>::unpack(&mut node);
        let (grid, mirrors) = (&self.0, looks_for_mirrors(cells));
        let [across, down] = dominoes(grid, cells);
        for (firsts, direction) in [(&across, RIGHT), (&down, DOWN), (marked, (0, 0))] {
            for first in firsts.indexes().map(L::Cells::only) {
                lab.limits.check()?;
                let taken = first.or(&grid.step(&first, direction));
                let [cells, marked] = reduce(grid, [cells.without(&taken), marked.without(&taken)]);
                let joined = cells.and(&grid.neighbours(&cells));
                let option = options.add(&[cells.without(&joined).len() as u64 % 2]);
                grid.components(&joined, false, |part| {
                    let part = grid.least_image(&[part.clone(), part.and(&marked)], true, true);
                    if mirrors && mirror::loses(grid, &part) == Some(true) {
                        return Ok(());
                    }
                    options.add_part(option, hardness(grid, &part), |words| {
                        part.pack(words);
                        Ok(())
                    })
                })?;
                options.look()?;
            }
        }
        Ok(())
    }

    fn has_hardness(&self) -> bool {
        true
    }

    fn portable_name(&self) -> Option<String> {
        let rows = self.0.rows();
        Some(format!("reduced cram({}, {})", rows.len(), rows.first()?.len()))
    }
}
