//! From a formula to the automaton of the numbers that make it true.

use std::cell::RefCell;
use std::rc::Rc;

use base::stack::with_stack;
use dashu_int::UBig;
use foldhash::HashMap;
use logic::{Formula, Linear, Numeration, Relation, Var};

use crate::{Automaton, Flow, Work};

/// It works in one numeration, which has to be the one that the formulas need, if they need any.
pub struct Decider<'a> {
    pub numeration: Numeration,
    pub work: &'a Work<'a>,
    /// What does not mention the law is the same for every law that is tried.
    known: RefCell<HashMap<Formula, Rc<Automaton>>>,
}

impl<'a> Decider<'a> {
    pub fn new(numeration: Numeration, work: &'a Work<'a>) -> Self {
        Self { numeration, work, known: RefCell::default() }
    }

    /// Its tracks are the free variables of the formula, and `also`.
    pub fn automaton(&self, formula: &Formula, law: Option<&Automaton>, also: &[Var]) -> Flow<Automaton> {
        assert!(formula.numerations().iter().all(|&needed| needed == self.numeration), "it needs other digits");
        self.planned(&formula.planned(), law)?.with_tracks(also, self.work)
    }

    /// The same, for a formula about so many heaps.
    pub fn on_heaps(&self, formula: &Formula, law: Option<&Automaton>, heaps: usize) -> Flow<Automaton> {
        self.automaton(formula, law, &(0..heaps).map(Var::heap).collect::<Vec<_>>())
    }

    fn planned(&self, formula: &Formula, law: Option<&Automaton>) -> Flow<Rc<Automaton>> {
        if let Some(known) = self.known.borrow().get(formula) {
            return Ok(known.clone());
        }
        let automaton = Rc::new(with_stack(|| self.build(formula, law))?);
        if !formula.has_law() {
            self.known.borrow_mut().insert(formula.clone(), automaton.clone());
        }
        Ok(automaton)
    }

    fn build(&self, formula: &Formula, law: Option<&Automaton>) -> Flow<Automaton> {
        let (Self { numeration, work, .. }, of) = (self, |part| self.planned(part, law));
        match formula {
            Formula::Constant(truth) => Ok(Automaton::constant(*numeration, *truth)),
            Formula::Zero(sum) => Automaton::of_sum(*numeration, sum, true, work),
            Formula::NotPositive(sum) => Automaton::of_sum(*numeration, sum, false, work),
            Formula::Multiple(sum, modulus) => Automaton::of_multiple(*numeration, sum, modulus, work),
            Formula::Holds(Relation::Law, vars) => Ok(law.expect("a formula about a law is given one").renamed(vars)),
            Formula::Holds(relation, vars) => Automaton::of_relation(*numeration, *relation, vars, work),
            Formula::Not(only) => of(only)?.complement(work),
            Formula::Differ(both) => of(&both[0])?.differing(&*of(&both[1])?, work),
            Formula::Exists(vars, body) => {
                vars.iter().try_fold(Rc::unwrap_or_clone(of(body)?), |rest, &var| rest.exists(var, work))
            }
            Formula::Any(parts) => {
                parts.iter().try_fold(Automaton::constant(*numeration, false), |all, part| all.or(&*of(part)?, work))
            }
            Formula::All(parts) => {
                let (with_law, plain): (Vec<_>, Vec<_>) = parts.iter().cloned().partition(Formula::has_law);
                let mut parts =
                    if with_law.is_empty() { plain } else { [vec![Formula::all(plain)], with_law].concat() };
                // Few variables and equations first, since they keep the products small.
                parts.sort_by_cached_key(|part| (part.has_law(), !matches!(part, Formula::Zero(_)), part.free().len()));
                parts.iter().try_fold(Automaton::constant(*numeration, true), |all, part| {
                    all.and(&*self.planned(part, law)?, work)
                })
            }
        }
    }

    /// The heaps that it accepts with the least total, and of those the least lexicographically.
    pub fn least(&self, automaton: &Automaton, heaps: usize) -> Flow<Option<Vec<UBig>>> {
        let (mut rest, mut least, each) = (automaton.clone(), Vec::new(), Linear::heaps(heaps));
        // It is no heap, and no formula here has any other variable.
        let size = logic::Vars::default().fresh();
        for sum in [Linear::weighted(&vec![1; heaps], &each)].iter().chain(&each) {
            let with_size = rest.and(&self.automaton(&Formula::equal(size, sum), None, &[])?, self.work)?;
            let Some(number) = with_size.least(size, self.work)? else { return Ok(None) };
            rest =
                rest.and(&self.automaton(&Formula::equal(sum, Linear::number(number.clone())), None, &[])?, self.work)?;
            least.push(number);
        }
        Ok(Some(least.split_off(1)))
    }
}
