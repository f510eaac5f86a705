//! From the rules of a game on heaps to a theorem about its lost positions.

mod proving;
mod question;
pub(crate) mod steps;

use automata::Halt;
use base::error::{Error, Result};
use dashu_int::UBig;
use data::Datum;
use engine::rules::Lab;
use logic::MOST_HEAPS;
use reports::discover::{self, Claim, Judgement, position_text};
use reports::study::theorem::{Proof, Theorem};

use proving::Proving;
pub use question::{Formulas, Question};

/// The steps of a proof that was asked for, and of one that `discover` tries.
const STEPS: u64 = 300_000_000;
const STEPS_IN_PASSING: u64 = 50_000_000;
/// A proved law is held against the search on so many small elements, and a claim that stays open on so many.
const ELEMENTS_CHECKED: usize = 40;
const ELEMENTS_SEARCHED: usize = 5_000;

pub enum Unproved {
    /// The reason, as a sentence without its capital and its full stop.
    Open(String),
    Spent,
    Failed(Error),
}

pub type Attempt<T> = Result<T, Unproved>;

impl From<Error> for Unproved {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<Halt> for Unproved {
    fn from(halt: Halt) -> Self {
        if let Halt::Failed(error) = halt { Self::Failed(error) } else { Self::Spent }
    }
}

impl Question<'_> {
    pub fn prove(&self, lab: &Lab) -> Result<Theorem> {
        self.try_on_zeros(lab)?;
        let attempt =
            self.read(lab).and_then(|formulas| Proving::with(&formulas, self, STEPS, lab, |proving| proving.theorem()));
        let reason = match attempt {
            Ok(Theorem::Proved(proof)) => return self.checked(proof, lab),
            Ok(other) => return Ok(other),
            Err(Unproved::Failed(error)) => return Err(error),
            Err(Unproved::Open(reason)) => reason,
            Err(Unproved::Spent) => "the automata grew too large".into(),
        };
        let Some(claim) = self.claim else { return Ok(Theorem::Open(reason)) };
        let says =
            |element: &Datum| claim.call(&claim.arguments_for(element.clone(), 0), lab)?.truth("what a claim gives");
        let wrong =
            discover::first_wrong(self.rules, self.heaps, ELEMENTS_SEARCHED, &mut |element, _| says(element), lab)?;
        Ok(wrong.map_or(Theorem::Open(reason), |(at, is_lost)| Theorem::Refuted { at, is_lost }))
    }

    /// A plain mistake, such as the wrong number of heaps, is an error and no open question.
    fn try_on_zeros(&self, lab: &Lab) -> Result<()> {
        if !(1..=MOST_HEAPS).contains(&self.heaps) {
            return Err(Error::input(format!("a proof takes from 1 to {MOST_HEAPS} heaps, not {}", self.heaps)));
        }
        let element = discover::element(&vec![UBig::ZERO; self.heaps]);
        discover::position_of(self.rules, &element, lab)?.game()?;
        let Some(claim) = self.claim else { return Ok(()) };
        let verdict = claim
            .call(&claim.arguments_for(element.clone(), 0), lab)
            .and_then(|verdict| verdict.truth("what a claim gives"));
        verdict.map(drop).map_err(|error| claim.blame(error, format!("for the element {element}")))
    }

    fn checked(&self, proof: Box<Proof>, lab: &Lab) -> Result<Theorem> {
        let says = &mut |_: &Datum, heaps: &[UBig]| proof.lost.accepts(heaps, lab.limits);
        Ok(match discover::first_wrong(self.rules, self.heaps, ELEMENTS_CHECKED, says, lab)? {
            Some((at, _)) => Theorem::Open(format!(
                "the moves were read wrongly, since the search disagrees at {}",
                position_text(&at)
            )),
            None => Theorem::Proved(proof),
        })
    }
}

/// Says of each claim whether it is a theorem about `rules`, with little effort. The last heap may be one of Nim.
pub fn judge(rules: &Datum, heaps: usize, is_beside_nim: bool, claims: &[Claim], lab: &Lab) -> Result<Vec<Judgement>> {
    let question = Question { rules, heaps, claim: None, measure: None };
    let judged = question.read_with(is_beside_nim, lab).and_then(|formulas| {
        Proving::with(&formulas, &question, STEPS_IN_PASSING, lab, |proving| {
            claims
                .iter()
                .map(|claim| settled(proving.judge(claim)).map(Option::unwrap_or_default))
                .collect::<Result<_>>()
                .map_err(Unproved::Failed)
        })
    });
    Ok(settled(judged)?.unwrap_or_else(|| claims.iter().map(|_| Judgement::Open).collect()))
}

fn settled<T>(attempt: Attempt<T>) -> Result<Option<T>> {
    match attempt {
        Err(Unproved::Failed(error)) => Err(error),
        attempt => Ok(attempt.ok()),
    }
}
