//! The steps of a proof: that the rules were read rightly, that play ends, and that a law is closed.

use std::cell::OnceCell;

use automata::{Automaton, Decider, Halt, Learned, Prover, Work};
use base::error::Result;
use base::words::{grouped, join};
use dashu_int::UBig;
use data::Function;
use engine::rules::Lab;
use logic::{Formula, Measure, Numeration};
use reports::discover::{self, Claim, Judgement, formula, position_text};
use reports::study::theorem::{Proof, Theorem};

use super::{Attempt, Formulas, Question, Unproved, settled};
use crate::specialise::exact;

/// The steps for one way to write a law down.
const STEPS_FOR_A_FORMULA: u64 = 30_000_000;
const SHORT_FORMULA: usize = 60;

/// A game whose reading has no trouble, and whose play is known to end.
pub(super) struct Proving<'a, 'w> {
    formulas: &'a Formulas,
    question: &'a Question<'a>,
    prover: &'a Prover<'w>,
    measure: Measure,
    measure_text: String,
    learned: OnceCell<Learned>,
    lab: &'a Lab<'a>,
}

impl Proving<'_, '_> {
    pub fn with<T>(
        formulas: &Formulas,
        question: &Question,
        steps: u64,
        lab: &Lab,
        then: impl FnOnce(&Proving) -> Attempt<T>,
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
        then(&Proving { formulas, question, prover: &prover, measure, measure_text, learned: OnceCell::new(), lab })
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

    pub fn judge(&self, claim: &Claim) -> Attempt<Judgement> {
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

    pub fn theorem(&self) -> Attempt<Theorem> {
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
        // On more heaps than two, a table of residues or a list of symmetric cases is often the long way to say it.
        let is_short = |formula: &String| subject.heaps <= 2 || formula.len() <= SHORT_FORMULA;
        let is_settled = self.question.claim.is_some() || formula.as_ref().is_some_and(is_short);
        let other = if is_settled { None } else { self.formula_for(&lost)? };
        let formula = formula.into_iter().chain(other).min_by_key(String::len);
        let (claim, measure) = (self.question.claim.map(Function::text), self.measure_text.clone());
        Ok(Theorem::Proved(Box::new(Proof { is_misere: subject.game.is_misere, law, lost, formula, claim, measure })))
    }

    /// An expression that is proved to say the same as an automaton.
    fn formula_for(&self, lost: &Automaton) -> Result<Option<String>> {
        let is_proved = |expression: &str| {
            let work = Work::new(STEPS_FOR_A_FORMULA, self.lab.limits);
            let automaton = self.read(expression).and_then(|formula| {
                let fits = formula.numerations().iter().all(|&needed| needed == lost.numeration());
                Ok(fits
                    .then(|| Decider::new(lost.numeration(), &work).on_heaps(&formula, None, lost.heaps()))
                    .transpose()?)
            });
            Ok(settled(automaton)?.flatten().as_ref() == Some(lost))
        };
        discover::formula_for(lost, &is_proved, self.lab)
    }
}
