//! From the rules of a game on heaps to a theorem about its lost positions.

mod question;
pub(crate) mod steps;

use std::cell::OnceCell;

use automata::{Automaton, Halt, Learned, Prover, Work};
use base::error::{Error, Result};
use base::words::{grouped, join};
use dashu_int::UBig;
use data::{Datum, Function};
use engine::rules::Lab;
use logic::{Formula, MOST_HEAPS, Measure, Numeration, Var};
use reports::discover::{self, Claim, Judgement, formula, position_text};
use reports::study::theorem::{Proof, Theorem};

use crate::specialise::exact;
pub use question::{Formulas, Question};

/// The steps of a proof that was asked for, of one that `discover` tries, and of one way to write a law down.
const STEPS: u64 = 700_000_000;
const STEPS_IN_PASSING: u64 = 60_000_000;
const STEPS_FOR_A_FORMULA: u64 = 5_000_000;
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
        let attempt = self
            .read(lab)
            .and_then(|formulas| Attorney::with(&formulas, self, STEPS, lab, |attorney| attorney.theorem()));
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
        Attorney::with(&formulas, &question, STEPS_IN_PASSING, lab, |attorney| {
            claims
                .iter()
                .map(|claim| settled(attorney.judge(claim)).map(Option::unwrap_or_default))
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

/// A game whose reading has no trouble, and whose play is known to end.
struct Attorney<'a, 'w> {
    formulas: &'a Formulas,
    question: &'a Question<'a>,
    prover: &'a Prover<'w>,
    measure: Measure,
    measure_text: String,
    learned: OnceCell<Learned>,
    lab: &'a Lab<'a>,
}

impl Attorney<'_, '_> {
    fn with<T>(
        formulas: &Formulas,
        question: &Question,
        steps: u64,
        lab: &Lab,
        then: impl FnOnce(&Attorney) -> Attempt<T>,
    ) -> Attempt<T> {
        let (work, game) = (Work::new(steps, lab.limits), &formulas.subject.game);
        let prover =
            Prover::new(game, formulas.numerations(), &work).expect("the formulas need one numeration at most");
        for (reading, heaps) in formulas.readings() {
            if let Some((trouble, at)) = prover.trouble(reading, heaps)? {
                return Err(Unproved::Open(format!("{trouble} at {}", position_text(&at))));
            }
        }
        let (measure, measure_text) = match formulas.measure.as_ref().zip(question.measure) {
            Some((measure, given)) => match prover.unmeasured(measure)? {
                Some([from, to]) => {
                    return Err(Unproved::Open(format!(
                        "the measure does not fall from {} to {}, or is negative there",
                        position_text(&from),
                        position_text(&to)
                    )));
                }
                None => (measure.clone(), given.text()),
            },
            None => {
                let unending = || {
                    Unproved::Open(
                        "no weighted total of the heaps shows that play ends, nor any list of such totals".into(),
                    )
                };
                let sums = prover.find_measure()?.ok_or_else(unending)?;
                (
                    Measure::of_sums(&sums, game.heaps),
                    formula::function(game.heaps, &formula::of_sums(&sums, game.heaps)),
                )
            }
        };
        then(&Attorney { formulas, question, prover: &prover, measure, measure_text, learned: OnceCell::new(), lab })
    }

    fn learned(&self) -> Attempt<&Learned> {
        if self.learned.get().is_none() {
            let learned = self.prover.learn().map_err(|halt| match (halt, &self.prover.reached.borrow()[..]) {
                (Halt::Spent, sizes @ [_, ..]) => Unproved::Open(format!(
                    "play ends, but no law was found in tables of up to {} positions",
                    join(sizes.iter().map(grouped), " × ")
                )),
                (halt, _) => halt.into(),
            })?;
            self.learned.get_or_init(|| learned);
        }
        Ok(self.learned.get().expect("it was just learned"))
    }

    /// The lost elements by a law.
    fn lost(&self, law: &Automaton) -> Attempt<Automaton> {
        let subject = &self.formulas.subject;
        Ok(self.prover.decider(law.numeration()).on_heaps(&subject.lost(), Some(law), subject.heaps)?)
    }

    /// The law of the game if the claim is right where `scope` holds, and otherwise the least element at which it is not.
    /// `claim` makes its automaton in a numeration, if it can.
    fn settle(
        &self,
        own: Numeration,
        claim: &dyn Fn(Numeration) -> Attempt<Automaton>,
        scope: &Formula,
    ) -> Attempt<Result<Automaton, Vec<UBig>>> {
        let subject = &self.formulas.subject;
        if subject.is_direct() && *scope == Formula::TRUE && self.prover.takes(own) {
            let law = claim(own)?;
            return Ok(self.prover.counterexample(&law, &self.measure)?.map_or(Ok(law), Err));
        }
        // The claim leaves some positions open, so it is compared with the whole law.
        let law = &self.learned()?.law;
        let decider = self.prover.decider(law.numeration());
        let wrong = self.lost(law)?.differing(&claim(law.numeration())?, decider.work)?;
        let wrong = wrong.and(&decider.automaton(scope, None, &[])?, decider.work)?;
        Ok(decider.least(&wrong, subject.heaps)?.map_or_else(|| Ok(law.clone()), Err))
    }

    fn automaton_of(&self, claim: &Formula, numeration: Numeration) -> Attempt<Automaton> {
        if claim.numerations().iter().any(|&needed| needed != numeration) {
            return Err(Unproved::Open("the claim and the law need different numerations".into()));
        }
        Ok(self.prover.decider(numeration).on_heaps(claim, None, self.question.heaps)?)
    }

    /// The formula of an expression in the names of the heaps, if it has no trouble.
    fn read(&self, expression: &str) -> Attempt<Formula> {
        let heaps = self.question.heaps;
        let function: Function =
            crate::value_of(&formula::function(heaps, expression), &[], self.lab)?.function("a claim")?.clone();
        let reading = exact::claim(&function, heaps, &mut self.formulas.vars.clone(), self.lab)?;
        if reading.numerations().len() > 1 || self.prover.trouble(&reading, heaps)?.is_some() {
            return Err(Unproved::Spent);
        }
        Ok(reading.has_any())
    }

    fn judge(&self, claim: &Claim) -> Attempt<Judgement> {
        let scope = self.read(&claim.scope)?;
        let verdict = match &claim.law {
            discover::Statement::Formula(expression) => {
                let formula = self.read(expression)?;
                let own = formula.numerations().pop_first().unwrap_or(self.prover.own_decider().numeration);
                self.settle(own, &|numeration| self.automaton_of(&formula, numeration), &scope)?
            }
            discover::Statement::Automaton(law, exceptions) => {
                let exceptions = self.read(exceptions)?;
                let mended = |numeration| match numeration == law.numeration() {
                    true => Ok(law.differing(&self.automaton_of(&exceptions, numeration)?, self.prover.work)?),
                    false => Err(Unproved::Spent),
                };
                self.settle(law.numeration(), &mended, &scope)?
            }
        };
        Ok(verdict.map_or_else(Judgement::Refuted, |_| Judgement::Proved))
    }

    fn theorem(&self) -> Attempt<Theorem> {
        let subject = &self.formulas.subject;
        let (law, formula) = match self.formulas.claim.as_ref().map(logic::Reading::has_any) {
            Some(claim) => {
                let own = self.prover.own_decider().numeration;
                match self.settle(own, &|numeration| self.automaton_of(&claim, numeration), &Formula::TRUE)? {
                    Ok(law) => (law, None),
                    Err(at) => {
                        return Ok(Theorem::Refuted {
                            is_lost: !self.automaton_of(&claim, own)?.accepts(&at, self.lab.limits)?,
                            at,
                        });
                    }
                }
            }
            None => {
                let learned = self.learned()?;
                let formula = learned
                    .periodic
                    .as_ref()
                    .map(formula::of_periodic)
                    .or_else(|| learned.pieces.as_ref().map(formula::of_pieces));
                (learned.law.clone(), formula.filter(|_| subject.is_direct()))
            }
        };
        let lost = self.lost(&law)?;
        let formula =
            if formula.is_none() && self.question.claim.is_none() { self.formula_for(&lost)? } else { formula };
        let (claim, measure) = (self.question.claim.map(Function::text), self.measure_text.clone());
        Ok(Theorem::Proved(Box::new(Proof { is_misere: subject.game.is_misere, law, lost, formula, claim, measure })))
    }

    /// An expression that is proved to say the same as an automaton.
    fn formula_for(&self, lost: &Automaton) -> Result<Option<String>> {
        for expression in discover::formulas_for(lost, self.lab)? {
            let work = Work::new(STEPS_FOR_A_FORMULA, self.lab.limits);
            let automaton = self.read(&expression).and_then(|formula| {
                let heaps: Vec<_> = (0..self.question.heaps).map(Var::heap).collect();
                let fits = formula.numerations().iter().all(|&needed| needed == lost.numeration());
                Ok(fits
                    .then(|| automata::Decider::new(lost.numeration(), &work).automaton(&formula, None, &heaps))
                    .transpose()?)
            });
            if settled(automaton)?.flatten().as_ref() == Some(lost) {
                return Ok(Some(expression));
            }
        }
        Ok(None)
    }
}
