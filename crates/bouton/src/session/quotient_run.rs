//! A long computation of one misère quotient, which a front end follows and reports.

use base::error::Result;
use base::number::Count;
use data::Rules;
use engine::rules::Lab;
use reports::study::quotient::QuotientStudy;

use super::Answer;

/// The misère quotient of one heap game, as far as it has been verified.
///
/// ```
/// let mut session = bouton::Session::default();
/// let mut run = session.quotient("0.75")?;
/// let mut orders = Vec::new();
/// run.compute(None, |stage| orders.push(stage.order))?;
/// assert_eq!(orders, [1, 2, 6, 8]);
/// assert!(run.last_heap().is_some());
/// assert!(run.report()?.to_string().contains("period 2"));
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct QuotientRun<'a> {
    study: QuotientStudy,
    largest: Option<Count>,
    lab: Lab<'a>,
}

/// A quotient that is larger than the one before it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct QuotientStage {
    /// The heap that made it grow.
    pub heap: u64,
    /// How many elements it has.
    pub order: u64,
    /// How many of them are P-elements.
    pub losing: u64,
}

impl<'a> QuotientRun<'a> {
    pub(super) fn new(rules: Rules, lab: Lab<'a>) -> Self {
        Self { study: QuotientStudy::new(rules), largest: None, lab }
    }

    /// Works from heap 0 up to heap `largest`, or with `None` until a period is proved.
    ///
    /// When a budget ends this, the last quotient that was verified can still be reported.
    pub fn compute(&mut self, largest: Option<u64>, mut grew: impl FnMut(QuotientStage)) -> Result<()> {
        self.largest = largest.map(Count::from);
        let grew = |heap, order, losing| grew(QuotientStage { heap, order, losing });
        self.study.advance(self.largest.as_ref(), &self.lab, grew)
    }

    /// The largest heap that was verified one by one, if any was.
    pub fn last_heap(&self) -> Option<u64> {
        self.study.last_heap().map(|heap| heap as u64)
    }

    /// The order, the presentation, the P-elements, each heap's element and the period.
    pub fn report(&self) -> Result<Answer> {
        self.study.quotient(self.largest.as_ref(), &self.lab)?.record(self.lab.limits).map(Answer::from)
    }
}
