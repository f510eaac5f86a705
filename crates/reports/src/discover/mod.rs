//! Laws for the lost positions: fitted to the outcomes of the smaller positions, tested on the larger ones, and then
//! tried beyond the domain.

mod beyond;
mod claim;
mod conjecture;
mod discovery;
mod explorer;
pub mod formula;
mod kinds;
mod law;
mod order;
mod repetition;
mod sample;
mod scope;
mod small;
mod surd;
mod target;
mod wording;

use base::error::Result;
use base::limits::Limits;

use beyond::Beyond;
use conjecture::Conjecture;

pub use claim::{Claim, Judgement, Statement};
pub use discovery::{Discovery, FoundLaw, Judge};
pub use explorer::position_of;
pub use law::position_text;
pub use sample::Sample;
pub use small::{element, first_wrong, formula_for};
pub use target::Target;
pub(crate) use wording::is_partizan;

/// How many eighths of the positions a law is fitted on, in the order tried. A late period needs more than half, and
/// lost positions that are far apart need a longer test.
const FITTED_EIGHTHS: [usize; 3] = [4, 6, 2];
const MOST_EXTRA_BITS: f64 = 32.0;

/// The simplest law of each kind that stands its test, best first.
fn conjectures(sample: &Sample, beyond: &Beyond, limits: &Limits) -> Result<Vec<Conjecture>> {
    let mut splits: Vec<_> = FITTED_EIGHTHS.iter().filter_map(|&eighths| sample.split(eighths)).collect();
    splits.dedup_by_key(|split| split.bound);
    let mut found = Vec::new();
    for (kind, fit) in kinds::ALL {
        let mut best: Option<Conjecture> = None;
        for split in &splits {
            let mut laws = fit(split, limits)?;
            laws.sort_by(|a, b| a.bits.total_cmp(&b.bits));
            for law in laws {
                if best.as_ref().is_some_and(|best| !best.partial && best.bits <= law.bits) {
                    break;
                }
                if let Some(tested) = Conjecture::test(kind, law, split, beyond, limits)?
                    && best.as_ref().is_none_or(|best| tested.rank(best).is_lt())
                {
                    best = Some(tested);
                }
            }
        }
        found.extend(best);
    }
    found.sort_by(Conjecture::rank);
    Ok(found)
}

/// Takes out the laws that the first makes idle.
fn keep_the_best(found: &mut Vec<Conjecture>) {
    // Beside a short law for every position, a partial one adds nothing, and a long one is a table that mimics it.
    if let Some(shortest) = found.first().filter(|best| !best.partial).map(|best| best.bits) {
        found.retain(|conjecture| !conjecture.partial && conjecture.bits <= shortest + MOST_EXTRA_BITS);
    }
}
