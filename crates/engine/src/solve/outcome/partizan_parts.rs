//! The parts of a partizan game by their keys. This is all of its outcome search that is compiled for each ruleset.

use std::slice;

use base::error::Result;
use values::{Player, Value};

use super::Table;
use crate::rules::{Flow, Lab, Method, Name, Packed, Ruleset, Theorems, Verdict, Visit, by_theorem};
use crate::solve::canonical::{self, ValueTable, value_table};
use crate::solve::{each_part, keys};

/// A part is replaced by its value up to this hardness.
const EASY: u32 = 12;
/// What one point of lead counts in the order of moves, beside one point of hardness.
const LEAD_WEIGHT: i64 = 8;

/// The keys of the hard parts of a sum, in order, and the value of the others.
pub type Sum<'a> = (&'a [u64], Value);

/// Takes the sum that a move leaves, and a way to find its merit.
pub type TakeMove<'a> = dyn FnMut(Sum, &dyn Fn() -> i64) -> Flow + 'a;

pub trait Parts: Sync {
    /// See `Packed::WORDS`.
    fn width(&self) -> Option<usize>;
    fn table<'a>(&self, lab: &Lab<'a>) -> Result<&'a Table>;
    /// The moves in a part. If nothing is `beside` it, a theorem may leave out those that cannot win.
    fn moves(&self, part: &[u64], beside: Sum, mover: Player, lab: &Lab, visit: &mut TakeMove) -> Flow;
    fn value(&self, part: &[u64], lab: &Lab) -> Flow<Value>;
    fn value_at_hand(&self, part: &[u64], lab: &Lab) -> Option<Value>;
    fn spare_moves(&self, parts: &[u64], player: Player, lab: &Lab) -> Option<i64>;
    fn known_win(&self, part: &[u64], mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>>;
    fn notation(&self, parts: &[u64], lab: &Lab) -> String;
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

impl Split {
    pub fn of<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Flow<Self> {
        let (values, mut split) =
            (value_table(rules, lab)?, Self { hard: Vec::new(), easy: Vec::new(), method: None, is_guided: true });
        for part in &crate::solve::parts(rules, states)? {
            if let Some((value, how)) = easy_value(rules, part, &values, lab)? {
                split.easy.push(value);
                split.method = Some(how.after(split.method));
            } else {
                split.is_guided &= rules.hardness(part).is_some();
                keys::insert::<R>(part, &mut split.hard, lab)?;
            }
        }
        Ok(split)
    }
}

#[inline(always)]
fn easy_value<R: Ruleset>(
    rules: &R,
    part: &R::State,
    values: &ValueTable<R>,
    lab: &Lab,
) -> Flow<Option<Verdict<Value>>> {
    if rules.hardness(part) > Some(EASY) && rules.is_partizan(part) {
        return Ok(None);
    }
    value_if_easy(rules, part, values, lab)
}

#[inline(never)]
fn value_if_easy<R: Ruleset>(
    rules: &R,
    part: &R::State,
    values: &ValueTable<R>,
    lab: &Lab,
) -> Flow<Option<Verdict<Value>>> {
    if let Some(verdict) = canonical::without_search(rules, part, lab)? {
        return Ok(Some(verdict));
    }
    let value = match values.get(rules, part) {
        _ if rules.hardness(part).is_none() => return Ok(None),
        Some(value) => Value(value),
        None => canonical::search(rules, part, &lab.nested())?,
    };
    Ok(Some((value, Method::Search)))
}

/// A ruleset as its [`Parts`].
pub struct PartsOf<'a, R>(pub &'a R);

impl<R: Ruleset> Parts for PartsOf<'_, R> {
    fn width(&self) -> Option<usize> {
        R::State::WORDS
    }

    fn table<'a>(&self, lab: &Lab<'a>) -> Result<&'a Table> {
        // A ruleset may have impartial states too, whose nodes are in the table of the plain type.
        Ok(&lab.table::<R, (Table,)>(self.0)?.0)
    }

    fn moves(&self, part: &[u64], (others, rest): Sum, mover: Player, lab: &Lab, visit: &mut TakeMove) -> Flow {
        let (rules, part, values) = (self.0, &keys::unpack::<R>(part, lab), value_table(self.0, lab)?);
        let (lead_before, hardness_before) = (rules.left_lead(part), i64::from(rules.hardness(part).unwrap_or(0)));
        let mut hard = Vec::with_capacity(16);
        let mut add: &mut dyn Visit<R> = &mut |_: Name, to: &[R::State]| {
            let (mut easy, mut eased) = (rest, hardness_before);
            hard.clear();
            others.iter().for_each(|&word| hard.push(word));
            each_part(rules, to, |part| {
                let at_hand = || rules.hardness(part).is_none().then(|| values.get(rules, part).map(Value))?;
                match easy_value(rules, part, &values, lab)?.map(|(value, _)| value).or_else(at_hand) {
                    Some(value) => easy = lab.arena().add(easy, value)?,
                    None => {
                        eased -= i64::from(rules.hardness(part).unwrap_or(0));
                        keys::insert::<R>(part, &mut hard, lab)?;
                    }
                }
                Ok(())
            })?;
            visit((&hard, easy), &|| {
                let gain = to.iter().map(|state| rules.left_lead(state)).sum::<i32>() - lead_before;
                LEAD_WEIGHT * i64::from(gain) * i64::from(mover.sign()) + eased
            })
        };
        match rules.theorems(lab).filter(|_| others.is_empty() && rest == Value::ZERO) {
            Some(game) => game.moves_to_try(part, mover, lab, &mut add),
            None => rules.moves(part, mover, lab, &mut add),
        }
    }

    fn value(&self, part: &[u64], lab: &Lab) -> Flow<Value> {
        Ok(canonical::value(self.0, slice::from_ref(&keys::unpack::<R>(part, lab)), lab)?.0)
    }

    fn value_at_hand(&self, part: &[u64], lab: &Lab) -> Option<Value> {
        value_table(self.0, lab).ok()?.get(self.0, &keys::unpack::<R>(part, lab)).map(Value)
    }

    fn spare_moves(&self, parts: &[u64], player: Player, lab: &Lab) -> Option<i64> {
        let spare = |part| self.0.theorems(lab)?.spare_moves(&keys::unpack::<R>(part, lab), player, lab);
        keys::split(parts, R::State::WORDS).try_fold(0, |total, part| Some(total + spare(part)?))
    }

    fn known_win(&self, part: &[u64], mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        by_theorem(self.0, lab, |game| game.known_win(&keys::unpack::<R>(part, lab), mover, lab))
    }

    fn notation(&self, parts: &[u64], lab: &Lab) -> String {
        let mut states = Vec::new();
        keys::split(parts, R::State::WORDS).for_each(|part| states.push(keys::unpack::<R>(part, lab)));
        self.0.notation(&states)
    }
}
