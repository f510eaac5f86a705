//! Positions of a user's rule on heaps that are too large to search, and the law that answers for them.

use std::sync::OnceLock;

use automata::{Automaton, Decider, Halt, Prover, Work};
use base::error::{Error, Result};
use base::number::Count;
use base::words::plural;
use dashu_base::BitTest;
use dashu_int::UBig;
use data::{Datum, ListBuilder};
use engine::rules::{Extent, Flow, Lab, Method, Stop, Verdict};
use logic::{Formula, Game};

use crate::own_rules::OwnRules;
use crate::user_state::UserState;

const MOST_HEAPS: u64 = 6;
/// A law is sought where the positions below, times the largest heap, have more bits than the first number. It may
/// take the second number of steps. A search would then take some seconds, or far longer.
const EFFORTS: [(usize, u64); 2] = [(44, 300_000_000), (33, 20_000_000)];
/// With at most so many bits in the number of positions below, `solve` still searches for the Grundy number.
const SEARCHED_BITS: usize = 24;

pub(crate) struct Lawful<'a> {
    game: &'a Game,
    law: &'a Automaton,
    heaps: Vec<UBig>,
    is_list: bool,
}

fn positions_below(heaps: &[UBig]) -> UBig {
    heaps.iter().map(|heap| heap + 1u8).product()
}

impl<'a> Lawful<'a> {
    /// Only the size of a position decides whether a law is used, so that a report depends on no earlier question.
    #[inline]
    pub fn of(rules: &OwnRules, state: &UserState, is_misere: bool, lab: &Lab<'a>) -> Result<Option<Self>> {
        let is_small = match state {
            UserState::Int(heap) => *heap < 1 << 16,
            UserState::Short(heaps) => heaps.len() as u64 > MOST_HEAPS || heaps.iter().all(|heap| heap < 16),
            UserState::Other(value) => value.as_list().is_some_and(|list| list.len() > MOST_HEAPS),
            UserState::Game(_) => true,
        };
        if is_small || rules.partizan || lab.limits.is_counted() {
            Ok(None)
        } else {
            Self::of_large(rules, state, is_misere, lab)
        }
    }

    /// For what needs only the moves, and that play ends.
    pub fn in_either_play(rules: &OwnRules, state: &UserState, lab: &Lab<'a>) -> Result<Option<Self>> {
        Self::of(rules, state, false, lab)?.map_or_else(|| Self::of(rules, state, true, lab), |normal| Ok(Some(normal)))
    }

    fn of_large(rules: &OwnRules, state: &UserState, is_misere: bool, lab: &Lab<'a>) -> Result<Option<Self>> {
        let value = state.value();
        let list = value.as_list();
        let natural = |heap: Datum| UBig::try_from(heap.to_integer().filter(|_| !heap.is_game())?).ok();
        let heaps: Option<Vec<_>> =
            list.map_or_else(|| Some(vec![natural(value.clone())?]), |list| list.iter().map(natural).collect());
        let (Some(heaps), Some(rule)) = (heaps, rules.rule.compiled()) else { return Ok(None) };
        let size = (positions_below(&heaps) * heaps.iter().max().unwrap_or(&UBig::ZERO)).bit_len();
        let Some(&(_, steps)) = EFFORTS.iter().find(|(bits, _)| size > *bits) else { return Ok(None) };
        let len = list.map(|_| heaps.len());
        let known = lab.shared(&(rules.rule.clone(), len, is_misere, steps), OnceLock::new)?;
        if known.get().is_none() {
            let game = rule.as_formulas(len, lab)?.map(|moves| Game { heaps: heaps.len(), moves, is_misere });
            let law = game.as_ref().map_or(Ok(None), |game| law_of(game, &Work::new(steps, lab.limits)));
            let law = law.or_else(|halt| if let Halt::Failed(error) = halt { Err(error) } else { Ok(None) })?;
            known.get_or_init(|| game.zip(law));
        }
        Ok(known.get().and_then(Option::as_ref).map(|(game, law)| Self { game, law, heaps, is_list: len.is_some() }))
    }

    pub fn verdict(&self, lab: &Lab) -> Result<Verdict<bool>> {
        Ok((self.law.accepts(&self.heaps, lab.limits)?, Method::Theorem("a law that is proved from the rule")))
    }

    pub fn extent(&self) -> Extent {
        if positions_below(&self.heaps).bit_len() <= SEARCHED_BITS { Extent::Value } else { Extent::Moves }
    }

    pub fn reason(&self) -> String {
        format!(
            "This was found by a theorem, which was proved from the rule for heaps of every size: an automaton of {} \
             tells the lost positions from their {}. prove(…) states it.",
            plural(self.law.states(), "state"),
            self.law.numeration().digits_name(),
        )
    }

    pub fn each_lost_option(&self, lab: &Lab, visit: &mut dyn FnMut(UserState) -> Flow) -> Flow {
        self.each_option_in(self.law, lab, visit)
    }

    pub fn move_to(&self, heaps: &[Count], lab: &Lab, visit: &mut dyn FnMut(UserState) -> Flow) -> Flow {
        if heaps.len() != self.heaps.len() {
            return Err(Stop::Spent);
        }
        let (heaps, work) = (heaps.iter().map(Count::big).collect::<Vec<_>>(), Work::new(u64::MAX, lab.limits));
        let only = Decider::new(self.law.numeration(), &work).on_heaps(&Formula::at(&heaps), None, heaps.len());
        self.each_option_in(&only.map_err(too_long)?, lab, visit)
    }

    fn each_option_in(&self, set: &Automaton, lab: &Lab, visit: &mut dyn FnMut(UserState) -> Flow) -> Flow {
        let (work, mut walk) = (Work::new(u64::MAX, lab.limits), Ok(()));
        let prover = Prover::new(self.game, [], &work).expect("it has proved the law");
        let listed = prover.each_option_in(set, &self.heaps, &mut |mut to| {
            let to = if self.is_list {
                ListBuilder::of_numbers(to.into_iter().map(Datum::from))
            } else {
                to.remove(0).into()
            };
            walk = visit(UserState::new(to));
            walk.is_ok()
        });
        listed.map_err(too_long)?;
        walk
    }
}

fn too_long(halt: Halt) -> Error {
    if let Halt::Failed(error) = halt {
        error
    } else {
        Error::input("these heaps have too many digits for their moves to be found")
    }
}

fn law_of(game: &Game, work: &Work) -> automata::Flow<Option<Automaton>> {
    let Some(prover) = Prover::new(game, [], work) else { return Ok(None) };
    if prover.trouble(&game.moves, game.heaps)?.is_some() || prover.find_measure()?.is_none() {
        return Ok(None);
    }
    Ok(Some(prover.learn()?.law))
}
