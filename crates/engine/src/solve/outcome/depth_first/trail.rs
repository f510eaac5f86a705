//! Where a depth-first search was when its run ended. The next run goes back there, whatever order it would choose.

use crate::rules::Lab;
use crate::solve::journal::Shelf;
use crate::solve::outcome::{Known, Tree};

/// Positions are counted in these, so that 31 bits hold them.
const UNIT: u64 = 1 << 8;

/// For each node that a long search has been in, how many positions the question had taken by then, in all its runs.
pub(super) struct Trail<'a> {
    shelf: Shelf<'a>,
    tree: &'a dyn Tree,
    lab: &'a Lab<'a>,
}

impl<'a> Trail<'a> {
    pub fn open(tree: &'a dyn Tree, lab: &'a Lab<'a>) -> Option<Self> {
        Some(Self { shelf: Shelf::open(|| Some(format!("trail of {}", tree.portable_name()?)), lab)?, tree, lab })
    }

    pub fn mark(&mut self, node: &[u64], positions: u64) {
        let time = Known::exactly((positions / UNIT).min(i32::MAX as u64) as u32);
        self.shelf.put(time.0, &mut |spelling| self.tree.spell(node, spelling, self.lab));
    }

    pub fn last_visit(&mut self, node: &[u64]) -> Option<u64> {
        let time = Known(self.shelf.get(&mut |spelling| self.tree.spell(node, spelling, self.lab))?);
        Some(u64::from(time.exact()?) * UNIT)
    }
}
