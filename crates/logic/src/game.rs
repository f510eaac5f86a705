//! A game on a fixed number of heaps, and the formulas that are true where a proof about it fails.

use std::collections::BTreeSet;

use crate::{Formula, Linear, Numeration, Relation, Var};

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
    pub fn of(numbers: Vec<Linear>) -> Self {
        Self { cases: vec![Case { vars: Vec::new(), condition: Formula::TRUE, numbers }], troubles: Vec::new() }
    }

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

    /// For each kind of move, those that do not lower the measure.
    pub fn unmeasured(&self, measure: &Measure) -> Vec<Formula> {
        let stays = measure.compared(|falls| !falls);
        self.moves.cases.iter().map(|case| Formula::all([Self::leads_to(case), stays.clone()])).collect()
    }

    /// The positions that the law holds, and below which in the measure it holds none.
    pub fn lowest_in_law(&self, measure: &Measure) -> Formula {
        let afters: Vec<_> = (0..self.heaps).map(Var::after).collect();
        let lower = Formula::all([Formula::Holds(Relation::Law, afters.clone()), measure.compared(|falls| falls)]);
        Formula::all([Formula::law(&Linear::heaps(self.heaps)), !Formula::exists(afters, lower)])
    }
}

/// Some numbers of the heaps, and the same of the heaps after a move. It falls if the first to change does, from one
/// that is not negative. So it cannot fall for ever.
#[derive(Clone, Debug)]
pub struct Measure {
    pub before: Reading,
    pub after: Reading,
}

impl Measure {
    pub fn of_sums(sums: &[Linear], heaps: usize) -> Self {
        let moved = |sum: &Linear| {
            (0..heaps).fold(sum.clone(), |sum, index| sum.with(Var::heap(index), &Var::after(index).into()))
        };
        Self { before: Reading::of(sums.into()), after: Reading::of(sums.iter().map(moved).collect()) }
    }

    fn compared(&self, test: fn(Formula) -> Formula) -> Formula {
        let falls = |before: &[Linear], after: &[Linear]| {
            before.iter().zip(after).rev().fold(Formula::FALSE, |later, (before, after)| {
                let here = Formula::all([Formula::less(after, before), Formula::at_most(0, before)]);
                Formula::any([here, Formula::all([Formula::equal(before, after), later])])
            })
        };
        self.before.with(|before| self.after.with(|after| test(falls(before, after))))
    }
}

/// What a theorem speaks of: a game, and its position for each element.
#[derive(Clone, Debug)]
pub struct Subject {
    pub game: Game,
    /// How many numbers an element has. They are the first heaps in `position`.
    pub heaps: usize,
    pub position: Reading,
}

impl Subject {
    /// Whether each element is the position itself.
    pub fn is_direct(&self) -> bool {
        matches!(&self.position.cases[..], [only] if only.condition == Formula::TRUE && only.numbers == Linear::heaps(self.heaps))
    }

    /// The elements that are lost by the law.
    pub fn lost(&self) -> Formula {
        self.position.with(Formula::law)
    }
}

/// A formula that is never true if a proof holds.
pub struct Obligation {
    /// One word.
    pub name: &'static str,
    pub never: Formula,
    /// What is wrong where it is true.
    pub failure: String,
}
