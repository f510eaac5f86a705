//! What is to be proved, as formulas.

use data::{Datum, Function};
use engine::rules::Lab;
use logic::{Case, Formula, Game, Linear, MOST_HEAPS, Measure, Numeration, Obligation, Reading, Subject, Var, Vars};

use super::{Attempt, Unproved};
use crate::closure::Closure;
use crate::specialise::Shape;
use crate::specialise::exact::{self, Parts};

/// As the user gave it.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    /// A ruleset, or a function from an element to a position.
    pub rules: &'a Datum,
    pub heaps: usize,
    pub claim: Option<&'a Function>,
    pub measure: Option<&'a Function>,
}

pub struct Formulas {
    pub subject: Subject,
    /// It has a case where it is true.
    pub claim: Option<Reading>,
    pub measure: Option<Measure>,
    pub(super) vars: Vars,
}

impl Question<'_> {
    pub fn read(&self, lab: &Lab) -> Attempt<Formulas> {
        self.read_with(false, lab)
    }

    /// The last heap may be a Nim heap beside the position that the others give.
    pub(super) fn read_with(&self, is_beside_nim: bool, lab: &Lab) -> Attempt<Formulas> {
        let (mut vars, own) = (Vars::default(), self.heaps - usize::from(is_beside_nim));
        let (mut position, Parts { mut parts, is_misere }) = exact::position(self.rules, own, &mut vars, lab)?;
        if is_beside_nim {
            position.cases.iter_mut().for_each(|case| case.numbers.push(Var::heap(own).into()));
            parts.push((crate::value_of("n -> 0..n - 1", &[], lab)?.function("a rule")?.clone(), Shape::Number));
        }
        let heaps = position.cases.first().map_or(0, |case| case.numbers.len());
        if !(1..=MOST_HEAPS).contains(&heaps) {
            return Err(Unproved::Open(format!(
                "a position has {heaps} heaps, and a proof takes from 1 to {MOST_HEAPS}"
            )));
        }
        let (all, mut first, mut moves) = (Linear::heaps(heaps), 0, Reading::default());
        for (rule, shape) in &parts {
            let unwritten = || Unproved::Open(format!("the rule {} is not written in the language", rule.text()));
            let (mut bounds, rule) = (Vec::new(), Closure::of(rule).ok_or_else(unwritten)?);
            shape.add_bounds([0, 0], &mut bounds);
            let own = first..first + bounds.len();
            let Reading { cases, troubles } = exact::moves(rule, shape, &all[own.clone()], &mut vars, lab)?;
            let in_sum =
                |case: Case| Case { numbers: [&all[..own.start], &case.numbers, &all[own.end..]].concat(), ..case };
            moves.cases.extend(cases.into_iter().map(in_sum));
            moves.troubles.extend(troubles);
            first = own.end;
        }
        let claim = self.claim.map(|claim| exact::claim(claim, self.heaps, &mut vars, lab)).transpose()?;
        let mut measure = |measure| {
            let [before, after] =
                [&all, &Linear::afters(heaps)].map(|heaps| exact::measure(measure, heaps, &mut vars, lab));
            Attempt::Ok(Measure { before: before?, after: after? })
        };
        let measure = self.measure.map(&mut measure).transpose()?;
        let formulas = Formulas {
            subject: Subject { game: Game { heaps, moves, is_misere }, heaps: self.heaps, position },
            claim,
            measure,
            vars,
        };
        if formulas.numerations().len() > 1 {
            return Err(Unproved::Open("no one numeration has both the bit operations and these square roots".into()));
        }
        Ok(formulas)
    }
}

impl Formulas {
    /// Each with the number of heaps that it speaks of.
    pub fn readings(&self) -> impl Iterator<Item = (&Reading, usize)> {
        let Subject { game, heaps, position } = &self.subject;
        let of_game = [&game.moves].into_iter().chain(self.measure.as_ref().map(|measure| &measure.before));
        of_game
            .map(|reading| (reading, game.heaps))
            .chain([position].into_iter().chain(&self.claim).map(|reading| (reading, *heaps)))
    }

    /// All that a certificate has to show. It has a measure.
    pub fn obligations(&self) -> Vec<Obligation> {
        let (Subject { game, .. }, measure) =
            (&self.subject, self.measure.as_ref().expect("a certificate has a measure"));
        let obligation = |name, failure: &str, never| Obligation { name, never, failure: failure.into() };
        let troubles = self
            .readings()
            .flat_map(|(reading, _)| &reading.troubles)
            .filter(|(trouble, _)| *trouble != Formula::FALSE);
        let mut all: Vec<_> = troubles.map(|(trouble, words)| obligation("defined", words, trouble.clone())).collect();
        all.extend(
            game.unmeasured(measure)
                .into_iter()
                .map(|moves| obligation("ends", "a move does not lower the measure", moves)),
        );
        all.push(obligation("closed", "the law is not what the moves make of it", game.unclosed()));
        let differs = |claim: &Reading| Formula::differ(claim.has_any(), self.subject.lost());
        all.extend(self.claim.iter().map(|claim| obligation("claimed", "the claim is not the law", differs(claim))));
        all
    }

    pub fn numerations(&self) -> std::collections::BTreeSet<Numeration> {
        self.readings().flat_map(|(reading, _)| reading.numerations()).collect()
    }
}
