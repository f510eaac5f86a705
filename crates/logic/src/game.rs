//! A game on a fixed number of heaps, and the formulas that are true where a proof about it fails.

use std::collections::BTreeSet;

use crate::{Formula, Linear, Numeration, Var};

/// Some numbers, for each value of the variables that meets the condition.
#[derive(Clone, Debug)]
pub struct Case {
    pub vars: Vec<Var>,
    pub condition: Formula,
    pub numbers: Vec<Linear>,
}

impl Case {
    /// Whether it has numbers of which this is true.
    pub fn with(&self, test: impl FnOnce(&[Linear]) -> Formula) -> Formula {
        Formula::exists(self.vars.clone(), Formula::all([self.condition.clone(), test(&self.numbers)]))
    }
}

/// What a function gives. That is so only if none of its troubles is ever met.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    pub cases: Vec<Case>,
    /// Each with what is wrong where it is true.
    pub troubles: Vec<(Formula, String)>,
}

impl Reading {
    pub fn with(&self, mut test: impl FnMut(&[Linear]) -> Formula) -> Formula {
        Formula::any(self.cases.iter().map(|case| case.with(&mut test)))
    }

    pub fn has_any(&self) -> Formula {
        self.with(|_| Formula::TRUE)
    }

    pub fn numerations(&self) -> BTreeSet<Numeration> {
        let conditions = self.cases.iter().map(|case| &case.condition);
        conditions.chain(self.troubles.iter().map(|(trouble, _)| trouble)).flat_map(Formula::numerations).collect()
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub heaps: usize,
    /// The heaps after each kind of move. That one is negative is among the troubles.
    pub moves: Reading,
    pub is_misere: bool,
}

impl Game {
    /// Whether one of these moves leads from the heaps to the heaps after.
    pub fn leads_to(case: &Case) -> Formula {
        case.with(|to| Formula::all(to.iter().enumerate().map(|(index, heap)| Formula::equal(Var::after(index), heap))))
    }

    /// The positions at which the law is not what the moves make of it.
    ///
    /// If there is none, and play ends, the law is right: a position is lost exactly when no move leads to a lost one.
    pub fn unclosed(&self) -> Formula {
        let is_over = if self.is_misere { !self.moves.has_any() } else { Formula::FALSE };
        let is_won = Formula::any([self.moves.with(Formula::law), is_over]);
        Formula::differ(Formula::law(&Linear::heaps(self.heaps)), !is_won)
    }

    /// For each kind of move, those that do not lower a measure, which is given for the heaps and for the heaps after.
    ///
    /// Its first number that changes has to fall, from one that is not negative.
    pub fn unmeasured(&self, [before, after]: &[Reading; 2]) -> Vec<Formula> {
        let falls = |before: &[Linear], after: &[Linear]| {
            before.iter().zip(after).rev().fold(Formula::FALSE, |later, (before, after)| {
                let here = Formula::all([Formula::less(after, before), Formula::at_most(0, before)]);
                Formula::any([here, Formula::all([Formula::equal(before, after), later])])
            })
        };
        let stays = before.with(|before| after.with(|after| !falls(before, after)));
        self.moves.cases.iter().map(|case| Formula::all([Self::leads_to(case), stays.clone()])).collect()
    }
}
