//! Whether the mover loses one impartial part, for any game: the search stops at the first winning move.

use std::slice;

use base::error::Result;
use values::Player;

use crate::rules::{Flow, Lab, Name, Ruleset, Stop, Theorems, Verdict, by_theorem, stopped_early};
use crate::solve::descent::Descent;
use crate::solve::each_part;
use crate::solve::grundy::GrundySearch;
use crate::solve::state_table::StateTable;

pub(super) fn search<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Result<bool> {
    let search = LossSearch {
        rules,
        lab,
        table: StateTable::open(rules, lab)?,
        descent: Descent::new(lab.limits),
        sums: GrundySearch::new(rules, lab)?,
    };
    search.descent.run(part, |part| search.part(part), |part| rules.notation(slice::from_ref(part)))
}

fn closed_form<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Result<Option<Verdict<bool>>> {
    match by_theorem(rules, lab, |game| game.known_loss(part, lab))? {
        Some(verdict) => Ok(Some(verdict)),
        None => by_grundy(rules, part, lab),
    }
}

/// Whether the mover loses, if a closed form gives the Grundy number.
pub(super) fn by_grundy<R: Ruleset>(rules: &R, part: &R::State, lab: &Lab) -> Result<Option<Verdict<bool>>> {
    let known = by_theorem(rules, lab, |game| game.known_grundy(part, lab))?;
    Ok(known.map(|(value, method)| (value.is_zero(), method)))
}

enum Losses {}

struct LossSearch<'a, R: Ruleset> {
    rules: &'a R,
    lab: &'a Lab<'a>,
    table: StateTable<'a, R, Losses>,
    descent: Descent<'a, R::State>,
    /// Outcomes do not add, so an option that falls apart needs Grundy numbers.
    sums: GrundySearch<'a, R>,
}

impl<R: Ruleset> LossSearch<'_, R> {
    #[inline(always)]
    fn part(&self, part: &R::State) -> Flow<bool> {
        match self.table.get(self.rules, part) {
            Some(lost) => Ok(lost == 1),
            None => self.compute(part),
        }
    }

    #[inline(never)]
    fn compute(&self, part: &R::State) -> Flow<bool> {
        self.descent.step(part, || {
            let lost = match closed_form(self.rules, part, self.lab)? {
                Some((lost, _)) => lost,
                None => !stopped_early(self.rules.moves(
                    part,
                    Player::EITHER,
                    self.lab,
                    &mut std::convert::identity(
                        #[inline(always)]
                        |_: Name, option: &[R::State]| if self.option(option)? { Err(Stop::Enough) } else { Ok(()) },
                    ),
                ))?,
            };
            self.table.set(self.rules, part, lost.into(), self.lab.limits)?;
            Ok(lost)
        })
    }

    #[inline(always)]
    fn option(&self, option: &[R::State]) -> Flow<bool> {
        match option {
            [only] if let Some(lost) = self.table.at_hand(self.rules, only) => Ok(lost == 1),
            [only] => self.single(only.clone()),
            _ => self.sum(option),
        }
    }

    #[inline(never)]
    fn single(&self, state: R::State) -> Flow<bool> {
        self.sum(slice::from_ref(&state))
    }

    #[inline(never)]
    fn sum(&self, option: &[R::State]) -> Flow<bool> {
        let mut first = None;
        let mut others = None;
        each_part(self.rules, option, |part| {
            match first {
                None => first = Some(part.clone()),
                Some(_) => others = Some(others.unwrap_or(0) ^ self.sums.solve(part)?),
            }
            Ok(())
        })?;
        match (first, others) {
            (None, _) => Ok(true),
            (Some(only), None) => self.part(&only),
            (Some(first), Some(others)) => Ok(self.sums.solve(&first)? == others),
        }
    }
}
