//! The parts of a partizan game by their keys. This is all of its outcome search that is compiled for each ruleset.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};

use base::error::{ErrorKind, Result};
use values::{Options, Player, Value};

use super::Table;
use super::guide::Features;
use super::sum::Sum;
use crate::rules::{
    Ending, Floors, Flow, Lab, Method, Name, Packed, Ruleset, Stop, Technique, Theorems, Verdict, Visit, by_theorem,
};
use crate::solve::canonical::{self, Followers, ValueTable, value_table};
use crate::solve::journal::{Journal, Spelling};
use crate::solve::{each_part, keys};

/// A part is always replaced by its value up to this hardness.
pub const EASY: u32 = 12;

/// Takes the keys that a move leaves, and the mean of the mover's floor in them.
pub type TakeMove<'a> = dyn FnMut(&[u64], Option<f32>) -> Flow + 'a;

pub trait Parts: Sync {
    /// See `Packed::WORDS`.
    fn width(&self) -> Option<usize>;
    fn table(&self) -> &Table;
    /// Visits the sum that each move in a part leaves, in `option`. If nothing is `beside` the part, a theorem may leave
    /// out the moves that cannot win.
    fn moves(
        &self,
        part: &[u64],
        beside: &Sum,
        mover: Player,
        lab: &Lab,
        option: &mut Sum,
        visit: &mut dyn FnMut(&Sum) -> Flow,
    ) -> Flow;
    /// Finds a value, and puts it in the database.
    fn value(&self, part: &[u64], lab: &Lab) -> Flow<Value>;
    fn value_at_hand(&self, part: &[u64], lab: &Lab) -> Option<Value>;
    /// See [`Floors`].
    fn mean_of_floor(&self, part: &[u64], player: Player, lab: &Lab) -> Result<Option<f32>>;
    fn add_floor(&self, part: &[u64], player: Player, lab: &Lab, terms: &mut Options) -> Result<()>;
    /// Visits what each move leaves, not yet split.
    fn moves_with_floors(&self, part: &[u64], mover: Player, lab: &Lab, visit: &mut TakeMove) -> Flow;
    /// Splits such states, and adds their parts.
    fn add_states(&self, states: &[u64], sum: &mut Sum, lab: &Lab) -> Flow;
    fn known_win(&self, part: &[u64], mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>>;
    fn left_lead(&self, part: &[u64], lab: &Lab) -> i32;
    /// Adds its patterns, and gives its hardness.
    fn describe(&self, part: &[u64], features: &mut Features, lab: &Lab) -> u32;
    fn notation(&self, parts: &[u64], lab: &Lab) -> String;
    fn portable_name(&self) -> Option<String>;
    fn spell(&self, part: &[u64], spelling: &mut Spelling, lab: &Lab) -> Option<()>;
}

/// A position as the keys of its hard parts and the values of the others. It does not depend on earlier questions.
pub struct Split {
    pub hard: Vec<u64>,
    pub easy: Vec<Value>,
    /// How those values were found.
    pub method: Option<Method>,
    /// Whether the game tells the hardness of every hard part.
    pub is_guided: bool,
}

/// What a ruleset's searches share. It may have impartial states too, whose nodes are in a table of their own.
#[derive(Default)]
struct Shared {
    table: Table,
    /// No harder part has been put in the database, so none is looked for there.
    hardest_known: AtomicU32,
}

/// A ruleset as its [`Parts`].
pub struct PartsOf<'a, R: Ruleset> {
    rules: &'a R,
    shared: &'a Shared,
    floors: Option<&'a dyn Floors<R::State>>,
    /// Whether an earlier run may have found values for the database.
    is_resumed: bool,
    is_full: AtomicBool,
}

impl<'a, R: Ruleset> PartsOf<'a, R> {
    pub fn new(rules: &'a R, lab: &Lab<'a>) -> Result<Self> {
        let floors = by_theorem(rules, lab, |game| game.floors(lab))?;
        Ok(Self {
            rules,
            shared: lab.table(rules)?,
            floors,
            is_resumed: lab.journal().is_some_and(Journal::has_earlier_work),
            is_full: false.into(),
        })
    }

    pub fn split(&self, states: &[R::State], lab: &Lab) -> Flow<Split> {
        let (rules, values) = (self.rules, value_table(self.rules, lab)?);
        let mut split = Split { hard: Vec::new(), easy: Vec::new(), method: None, is_guided: true };
        for part in &crate::solve::parts(rules, states)? {
            if let Some((value, how)) = self.easy_value(part, rules.hardness(part), &values, lab)? {
                split.easy.push(value);
                split.method = Some(how.after(split.method));
            } else {
                split.is_guided &= rules.hardness(part).is_some();
                self.add_hard(part, &mut split.hard, lab)?;
            }
        }
        Ok(split)
    }

    #[inline(always)]
    fn easy_value(
        &self,
        part: &R::State,
        hardness: Option<u32>,
        values: &ValueTable<R>,
        lab: &Lab,
    ) -> Flow<Option<Verdict<Value>>> {
        if hardness > Some(if lab.uses(Technique::Database) { EASY } else { 0 }) && self.rules.is_partizan(part) {
            return Ok(None);
        }
        self.value_if_easy(part, values, lab)
    }

    #[inline(never)]
    fn value_if_easy(&self, part: &R::State, values: &ValueTable<R>, lab: &Lab) -> Flow<Option<Verdict<Value>>> {
        if let Some(verdict) = canonical::without_search(self.rules, part, lab)? {
            return Ok(Some(verdict));
        }
        let value = match values.get(self.rules, part) {
            _ if self.rules.hardness(part).is_none() => return Ok(None),
            Some(value) => Value(value),
            None => match self.find_value(part, &lab.nested())? {
                Some(value) => value,
                None => return Ok(None),
            },
        };
        Ok(Some((value, Method::Search)))
    }

    /// The database cannot forget, so when memory is short it stops growing. The search can do without.
    fn find_value(&self, part: &R::State, lab: &Lab) -> Flow<Option<Value>> {
        if self.is_full.load(Relaxed) {
            return Ok(None);
        }
        match canonical::search(self.rules, part, Followers::All, lab) {
            Err(Stop::Failed(error)) if error.kind() == ErrorKind::OutOfMemory => {
                self.is_full.store(true, Relaxed);
                Ok(lab.limits.check().map(|()| None)?)
            }
            found => found.map(Some),
        }
    }

    #[inline(never)]
    fn add_parts(&self, state: &R::State, values: &ValueTable<R>, sum: &mut Sum, lab: &Lab) -> Flow {
        let (rules, hardest_known) = (self.rules, Some(self.shared.hardest_known.load(Relaxed)));
        each_part(rules, std::slice::from_ref(state), |part| {
            let hardness = rules.hardness(part);
            let recalled = || self.is_resumed.then(|| canonical::recalled(rules, part, lab))?;
            let at_hand = || (hardness <= hardest_known).then(|| values.get(rules, part).map(Value))?;
            match self
                .easy_value(part, hardness, values, lab)?
                .map(|(value, _)| value)
                .or_else(at_hand)
                .or_else(recalled)
            {
                Some(value) => Ok(sum.add_value(value, lab.arena())?),
                None => Ok(self.add_hard(part, &mut sum.hard, lab)?),
            }
        })
    }

    #[inline(always)]
    fn add_hard(&self, part: &R::State, hard: &mut Vec<u64>, lab: &Lab) -> Result<()> {
        if hard.is_empty() { keys::pack::<R>(part, hard, lab) } else { self.add_beside_others(part, hard, lab) }
    }

    /// The second player wins a game beside its negative by the mirror strategy, if play ends.
    #[inline(never)]
    fn add_beside_others(&self, part: &R::State, hard: &mut Vec<u64>, lab: &Lab) -> Result<()> {
        let may_cancel = lab.uses(Technique::Twins) && self.rules.ending(part) == Ending::Sure;
        match may_cancel.then(|| self.rules.swapped(part)).flatten() {
            Some(twin) if keys::remove::<R>(&self.rules.part_form(&twin), hard, lab)? => Ok(()),
            _ => keys::insert::<R>(part, hard, lab),
        }
    }
}

impl<R: Ruleset> Parts for PartsOf<'_, R> {
    fn width(&self) -> Option<usize> {
        R::State::WORDS
    }

    fn table(&self) -> &Table {
        &self.shared.table
    }

    fn moves(
        &self,
        part: &[u64],
        beside: &Sum,
        mover: Player,
        lab: &Lab,
        option: &mut Sum,
        visit: &mut dyn FnMut(&Sum) -> Flow,
    ) -> Flow {
        let (rules, part, values) = (self.rules, &keys::unpack::<R>(part, lab), value_table(self.rules, lab)?);
        let mut add: &mut dyn Visit<R> = &mut |_: Name, to: &[R::State]| {
            option.copy_from(beside);
            to.iter().try_for_each(|state| self.add_parts(state, &values, option, lab))?;
            visit(option)
        };
        match rules.theorems(lab).filter(|_| beside.hard.is_empty() && beside.values.is_empty()) {
            Some(game) => game.moves_to_try(part, mover, lab, &mut add),
            None => rules.moves(part, mover, lab, &mut add),
        }
    }

    fn value(&self, part: &[u64], lab: &Lab) -> Flow<Value> {
        let part = &keys::unpack::<R>(part, lab);
        let (value, hardness) =
            (self.find_value(part, lab)?.ok_or(Stop::Spent)?, self.rules.hardness(part).unwrap_or(0));
        if hardness > self.shared.hardest_known.load(Relaxed) {
            self.shared.hardest_known.fetch_max(hardness, Relaxed);
        }
        Ok(value)
    }

    fn value_at_hand(&self, part: &[u64], lab: &Lab) -> Option<Value> {
        value_table(self.rules, lab).ok()?.get(self.rules, &keys::unpack::<R>(part, lab)).map(Value)
    }

    fn mean_of_floor(&self, part: &[u64], player: Player, lab: &Lab) -> Result<Option<f32>> {
        self.floors.map_or(Ok(None), |floors| floors.mean(&keys::unpack::<R>(part, lab), player, lab))
    }

    fn add_floor(&self, part: &[u64], player: Player, lab: &Lab, terms: &mut Options) -> Result<()> {
        self.floors.expect("the part has a floor").add_floor(&keys::unpack::<R>(part, lab), player, lab, terms)
    }

    fn moves_with_floors(&self, part: &[u64], mover: Player, lab: &Lab, visit: &mut TakeMove) -> Flow {
        let (floors, mut words) = (self.floors.expect("the game has floors"), Vec::new());
        floors.count_position();
        let mut add: &mut dyn Visit<R> = &mut |_: Name, to: &[R::State]| {
            let mut total = Some(0.0);
            words.clear();
            for state in to {
                keys::pack::<R>(state, &mut words, lab)?;
                total = total.zip(floors.mean(state, mover, lab)?).map(|(total, mean)| total + mean);
            }
            visit(&words, total)
        };
        self.rules.moves(&keys::unpack::<R>(part, lab), mover, lab, &mut add)
    }

    fn add_states(&self, states: &[u64], sum: &mut Sum, lab: &Lab) -> Flow {
        let values = value_table(self.rules, lab)?;
        keys::split(states, R::State::WORDS)
            .try_for_each(|key| self.add_parts(&keys::unpack::<R>(key, lab), &values, sum, lab))
    }

    fn known_win(&self, part: &[u64], mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        by_theorem(self.rules, lab, |game| game.known_win(&keys::unpack::<R>(part, lab), mover, lab))
    }

    fn left_lead(&self, part: &[u64], lab: &Lab) -> i32 {
        self.rules.left_lead(&keys::unpack::<R>(part, lab))
    }

    fn describe(&self, part: &[u64], features: &mut Features, lab: &Lab) -> u32 {
        let part = &keys::unpack::<R>(part, lab);
        self.rules.patterns(part, |hash| features.pattern(hash));
        self.rules.hardness(part).unwrap_or(0)
    }

    fn notation(&self, parts: &[u64], lab: &Lab) -> String {
        let mut states = Vec::new();
        keys::split(parts, R::State::WORDS).for_each(|part| states.push(keys::unpack::<R>(part, lab)));
        self.rules.notation(&states)
    }

    fn portable_name(&self) -> Option<String> {
        self.rules.portable_name(&[])
    }

    fn spell(&self, part: &[u64], spelling: &mut Spelling, lab: &Lab) -> Option<()> {
        keys::spell(self.rules, part, spelling, lab)
    }
}
