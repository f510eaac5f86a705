//! Who wins, where that is cheaper to learn than the value: one winning move settles a position.
//!
//! There is one search, that of Lemoine and Viennot. It asks whether a node has a given Grundy number, which is so
//! exactly when the node is lost beside a Nim heap of that size. Of an option that falls apart, every part but the
//! hardest is replaced by its number. Who wins a partizan or a misère game is the same question with the number 0, of
//! a node that holds the whole sum and the mover. The search sees only keys, and is compiled once.

mod depth_first;
pub(crate) mod floors;
mod guide;
pub mod impartial;
mod key_map;
pub mod misere;
mod options;
pub mod partizan;
pub mod partizan_parts;
mod proof_graph;
mod proof_number;
mod sum;
mod table;

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use base::error::{Error, ErrorKind, Result};
use base::number::Count;
use base::threads::with_helpers;

use crate::rules::{Flow, Lab, Stop};
use crate::solve::journal::Spelling;
use depth_first::DepthFirst;
use proof_number::ProofNumber;
pub(crate) use table::Known;
use table::{Address, Busy, View};

pub use guide::Features;
pub use options::Options;
pub use table::Table;

/// Threads look at one another, and at the rival, after so many positions.
const POSITIONS_PER_ROUND: u64 = 1 << 8;
/// A search that has come this far takes on the other threads.
const LONG_SEARCH: u64 = 1 << 11;
const POSITIONS_PER_REPORT: u64 = 1 << 13;

/// A game as the search sees it. Only Grundy numbers matter, so it may use any reduction that keeps them.
pub trait Tree: Sync {
    /// Adds the options of a node, a few at a time, and has `options` look at each few.
    fn list_options(&self, node: &[u64], options: &mut Options, lab: &Lab) -> Flow;

    /// How a node is shown if play goes round, or lasts too long.
    fn name(&self, _node: &[u64], _lab: &Lab) -> String {
        "this game".into()
    }

    /// See `Rules::slot`.
    fn slot(&self, _node: &[u64], _lab: &Lab) -> Option<usize> {
        None
    }

    /// See `Hints::work_to_refute`.
    fn work_to_refute(&self, _node: &[u64], _lab: &Lab) -> Option<u32> {
        None
    }

    /// Whether the hardness that it gives its parts tells the size of their search, and is not just an order.
    fn has_hardness(&self) -> bool {
        false
    }

    /// Whether it describes its nodes, so that the search can learn an order for them.
    fn has_features(&self) -> bool {
        false
    }

    fn describe(&self, _node: &[u64], _features: &mut Features, _lab: &Lab) -> Result<()> {
        Ok(())
    }

    /// What it goes by in a journal; see `Presentation::portable_name`.
    fn portable_name(&self) -> Option<String>;

    /// Adds words for a node that mean the same in every run.
    fn spell(&self, node: &[u64], spelling: &mut Spelling, _lab: &Lab) -> Option<()> {
        spelling.words.extend_from_slice(node);
        Some(())
    }
}

/// Whether the node `root` has the Grundy number `star`.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub tree: &'a dyn Tree,
    /// It holds the nodes of this tree alone.
    pub table: &'a Table,
    pub root: &'a [u64],
    pub star: u32,
}

/// Another way to the answer, which is told now and then how many positions the search has taken.
pub type Rival<'a> = dyn FnMut(u64) -> Flow<Option<bool>> + 'a;

/// An order in which to work on a question.
trait Driver<'a> {
    /// The answer, if it is found within about so many more positions.
    fn go_on(&mut self, positions: u64) -> Flow<Option<bool>>;

    /// For each node on its path, how many options have been seen to fail, and how many there are.
    fn refuted(&self) -> Vec<(usize, usize)>;

    /// Tells it that it is one of several threads.
    fn join(&mut self, thread: usize, busy: &'a Busy);
}

pub fn has_grundy(tree: &dyn Tree, table: &Table, root: &[u64], star: &Count, lab: &Lab) -> Flow<bool> {
    // No node that can be searched has 2^31 options.
    match star.small().filter(|&star| star < Known::EXACT.into()) {
        Some(star) => Question { tree, table, root, star: star as u32 }.answer(lab, &mut |_| Ok(None)),
        None => Ok(false),
    }
}

impl<'a> Question<'a> {
    /// The answer, if the table has it.
    pub fn known(&self, lab: &Lab) -> Option<bool> {
        View::of(self.table).get(Address::new(self.root, self.tree.slot(self.root, lab))).is(self.star)
    }

    pub fn answer(self, lab: &Lab, rival: &mut Rival) -> Flow<bool> {
        let threads = if lab.is_nested { 1 } else { lab.limits.threads() };
        let (inner, positions, busy) = (&lab.nested(), &AtomicU64::new(0), &OnceLock::new());
        let (of_helper, has_ended) = (&OnceLock::new(), &AtomicBool::new(false));
        let mut reported = 0;
        // The answer, unless the search has taken so many positions first.
        let mut lead = |driver: &mut dyn Driver, most: u64| -> Flow<Option<bool>> {
            loop {
                let so_far = positions.fetch_add(POSITIONS_PER_ROUND, Relaxed);
                if so_far >= reported + POSITIONS_PER_REPORT && !lab.is_nested {
                    reported = so_far;
                    lab.limits.report_proof(so_far, share_done(&driver.refuted()));
                }
                let answer = match of_helper.get().copied().map_or_else(|| rival(so_far), |answer| Ok(Some(answer)))? {
                    None => driver.go_on(POSITIONS_PER_ROUND.min(most))?,
                    answer => answer,
                };
                if answer.is_some() || so_far + POSITIONS_PER_ROUND >= most {
                    return Ok(answer);
                }
            }
        };
        // A helper that fails leaves it to the first thread to meet the same fault.
        let help = |thread| {
            let mut driver = self.driver(inner);
            driver.join(thread, busy.get_or_init(Busy::default));
            while let (false, Ok(answer)) = (has_ended.load(Relaxed), driver.go_on(POSITIONS_PER_ROUND)) {
                positions.fetch_add(POSITIONS_PER_ROUND, Relaxed);
                if let Some(answer) = answer {
                    of_helper.get_or_init(|| answer);
                    return;
                }
            }
        };
        if threads > 1 && lab.most_searched > LONG_SEARCH {
            let mut driver = self.driver(inner);
            if let Some(answer) = lead(&mut *driver, LONG_SEARCH)? {
                return Ok(answer);
            }
            driver.join(0, busy.get_or_init(Busy::default));
            match with_helpers(threads, &help, || {
                (lead(&mut *driver, lab.most_searched), has_ended.store(true, Relaxed)).0
            }) {
                Ok(Some(answer)) => return Ok(answer),
                Err(Stop::Failed(error)) if !error.is_refusal() && error.kind() != ErrorKind::OutOfMemory => {
                    return Err(error.into());
                }
                // Threads change the order of the moves, and take memory. A fault counts if one thread meets it too.
                _ => {}
            }
        }
        lead(&mut *self.driver(inner), lab.most_searched)?.ok_or_else(|| spent().into())
    }

    fn driver(self, lab: &'a Lab<'a>) -> Box<dyn Driver<'a> + 'a> {
        let options = Options::new(self.tree, self.table, lab);
        match self.tree.work_to_refute(self.root, lab) {
            Some(_) => Box::new(ProofNumber::new(self, options, lab)),
            None => Box::new(DepthFirst::new(self, options, lab)),
        }
    }
}

/// A node in which an option has failed is taken to be lost, so that each of its options is an equal share of it.
fn share_done(path: &[(usize, usize)]) -> f32 {
    let lost = path.iter().filter(|&&(refuted, _)| refuted > 0);
    lost.rfold(0.0, |below, &(refuted, options)| (refuted as f32 + below) / options.max(refuted + 1) as f32)
}

/// It is an error and not a [`Stop`], since it has to pass through theorems that search.
fn spent() -> Error {
    Error::new(ErrorKind::OutOfTime, "the search has taken the positions that it was allowed")
}

fn too_large() -> Error {
    Error::new(ErrorKind::OutOfMemory, "this search needs more than the 8 GiB that its lists can use")
}
