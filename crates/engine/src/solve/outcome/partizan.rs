//! Partizan games in normal play. A node is the mover and a [`Sum`].
//!
//! A hard part that keeps coming up gets work on its value in proportion, and once that is found it stands for the
//! part. So the database has what this search needs, and costs no more than a share of it. In the same way the whole
//! position takes turns with its canonical form: some large games, such as those on a path, have few different parts.

use base::error::{ErrorKind, Result};
use smallvec::SmallVec;
use values::{Arena, Player, Value};

use super::floors::Moves;
use super::guide::{Features, logarithm};
use super::partizan_parts::{Parts, Split};
use super::sum::{self, Sum};
use super::{Options, Question, Tree, floors};
use crate::rules::{Flow, Lab, Method, Stop, Technique, Verdict};
use crate::solve::journal::Spelling;
use crate::solve::keys;

/// The positions that the canonical form gets in its first turn. They double with each turn.
const FIRST_TURN: u64 = 64;
/// How many positions the search gets for each of those, if the game guides it and if not.
const GUIDED_SHARE: u64 = 256;
const BLIND_SHARE: u64 = 4;
/// The sums and comparisons that go with each position of a canonical form.
const STEPS_FOR_A_POSITION: u64 = 200;
/// A part that has come up so often gets work on its value, and again each time that count doubles.
const FREQUENT: u32 = 4;
/// So many are looked up together, since that is no slower than one.
const OPTIONS_AT_A_TIME: usize = 4;
/// With floors, moves are tried in the order of this less their merit, in 256ths. A cost is its cube, where that has to show.
const LEVEL: f32 = 65_536.0;
/// The winning moves come from the values of the parts if the product of their sizes is no more than this.
const LARGEST_SUM: f32 = 1e6;

/// Whether `mover` wins, moving first.
pub fn wins(game: &dyn Parts, split: Split, mover: Player, lab: &Lab) -> Flow<Verdict<bool>> {
    let (Split { hard, easy, method, is_guided }, arena) = (split, &**lab.arena());
    if hard.is_empty() {
        return Ok((arena.wins(&easy, mover)?, method.unwrap_or(Method::Search)));
    }
    let mut sum = Sum { hard, ..Sum::default() };
    let has_floors = is_guided && lab.uses(Technique::Bounds) && floors::lead(game, &sum.hard, mover, lab)?.is_some();
    let tree = Turns { game, is_guided, has_floors };
    let (simple, braced): (Vec<_>, Vec<_>) = easy.into_iter().partition(|&value| arena.as_simple(value).is_some());
    braced.into_iter().chain([arena.sum(simple)?]).try_for_each(|value| sum.add_value(value, arena))?;
    // Theorems come before anything that was found earlier, so that the method does not depend on that.
    if let Some(verdict) = tree.without_moves(&sum, mover, lab)? {
        return Ok(verdict);
    }
    if tree.replace_parts(&mut sum, &mut |part| Ok(game.value_at_hand(part, lab)), lab)?
        && let Some((wins, _)) = tree.without_moves(&sum, mover, lab)?
    {
        return Ok((wins, Method::Search));
    }
    let mut root = Vec::new();
    sum::pack(&sum.hard, &sum.values, mover, &mut root);
    let question = Question { tree: &tree, table: game.table(), root: &root, star: 0 };
    if let Some(is_lost) = question.known(lab) {
        return Ok((!is_lost, Method::Search));
    }
    let (mut turn, mut due) = (FIRST_TURN, 0);
    let is_lost = question.answer(lab, &mut |positions| {
        if positions < due || lab.most_searched < FIRST_TURN || !lab.uses(Technique::Database) {
            return Ok(None);
        }
        let share = turn;
        due = positions.saturating_add(turn.saturating_mul(if is_guided { GUIDED_SHARE } else { BLIND_SHARE }));
        turn = turn.saturating_mul(2);
        attempt(share, lab, &|lab| {
            let mut values = sum.values.to_vec();
            keys::split(&sum.hard, game.width())
                .try_for_each(|part| game.value(part, lab).map(|it| values.push(it)))?;
            Ok(!arena.wins(&values, mover)?)
        })
    })?;
    Ok((!is_lost, Method::Search))
}

/// Work on values, which is given up after so many new positions in a part, or the steps that go with them.
fn attempt<T>(positions: u64, lab: &Lab, work: &dyn Fn(&Lab) -> Flow<T>) -> Flow<Option<T>> {
    let within = lab.nested().within_positions(positions);
    match Arena::attempt(positions.saturating_mul(STEPS_FOR_A_POSITION), || work(&within)) {
        None | Some(Err(Stop::Spent)) => Ok(None),
        // The search may never come to what is wrong with a value, and reports it if it does. It can also do without
        // the memory.
        Some(Err(Stop::Failed(error))) if matches!(error.kind(), ErrorKind::Input | ErrorKind::OutOfMemory) => Ok(None),
        Some(found) => found.map(Some),
    }
}

/// Whether the values of all the parts are known, and can be added.
pub fn has_values(game: &dyn Parts, split: &Split, lab: &Lab) -> bool {
    let size = |part| game.value_at_hand(part, lab).map(|value| lab.arena().size(value) as f32);
    let sizes: Option<Vec<_>> = keys::split(&split.hard, game.width()).map(size).collect();
    sizes.is_some_and(|sizes| sizes.len() <= 1 || sizes.iter().product::<f32>() <= LARGEST_SUM)
}

struct Turns<'a> {
    game: &'a dyn Parts,
    /// Only a game that tells its hardness is asked for hints and theorems at each move.
    is_guided: bool,
    has_floors: bool,
}

impl Tree for Turns<'_> {
    fn list_options(&self, node: &[u64], options: &mut Options, lab: &Lab) -> Flow {
        let ((hard, values, mover), game, arena) = (sum::unpack(node), self.game, &**lab.arena());
        let mut sum = Sum { hard: hard.to_vec(), values: values.collect() };
        // Floors end a search before the parts are small enough for their values to pay.
        if lab.uses(Technique::Database)
            && !self.has_floors
            && self.replace_parts(&mut sum, &mut |part| self.value_of_frequent(part, options, lab), lab)?
            && let Some((wins, _)) = self.without_moves(&sum, mover, lab)?
        {
            return options.settle(!wins);
        }
        if self.has_floors {
            return self.list_by_floors(&sum, mover, options, lab);
        }
        let (mut option, mut beside) = (Sum::default(), Sum::default());
        for (at, value) in sum.different_values() {
            for &to in arena.options(value, mover)? {
                option.copy_from(&sum);
                option.values.remove(at);
                option.add_value(to, arena)?;
                self.add(&option, mover, options, lab)?;
            }
        }
        sum.different_parts(game.width()).try_for_each(|place| {
            beside.copy_from(&sum);
            beside.hard.drain(place.clone());
            let add = &mut |option: &Sum| self.add(option, mover, options, lab);
            game.moves(&sum.hard[place], &beside, mover, lab, &mut option, add)
        })
    }

    fn name(&self, node: &[u64], lab: &Lab) -> String {
        self.game.notation(sum::unpack(node).0, lab)
    }

    fn has_features(&self) -> bool {
        self.is_guided && !self.has_floors
    }

    fn describe(&self, node: &[u64], features: &mut Features, lab: &Lab) -> Result<()> {
        let ((hard, values, mover), arena) = (sum::unpack(node), lab.arena());
        let sign = f32::from(mover.opponent().sign());
        let (mut hardness, mut parts, mut lead, mut in_values, mut size) = (0, 0, 0.0, 0.0, 0.0);
        features.begin(mover as u64);
        for part in keys::split(hard, self.game.width()) {
            let (own, left_lead) = (self.game.describe(part, features, lab), self.game.left_lead(part, lab));
            (hardness, parts, lead) = (hardness + i64::from(own), parts + 1, lead + left_lead as f32 * sign);
            features.class(0, own.into());
        }
        for value in values {
            (in_values, size) =
                (in_values + arena.left_lead(value)? * sign, size + logarithm(arena.size(value) as f32));
            features.class(1, value.0.into());
        }
        features.class(2, 8 * hardness + parts);
        features.class(3, (4.0 * in_values) as i64);
        features.class(4, size as i64);
        features.class(5, (4.0 * (lead + in_values)) as i64);
        features.amount(6, in_values / 2.0);
        features.amount(7, lead / 2.0);
        features.class(8, 0);
        features.size = (hardness as f32 + size - lead) / 6.0;
        Ok(())
    }

    fn portable_name(&self) -> Option<String> {
        Some(format!("partizan {}", self.game.portable_name()?))
    }

    fn spell(&self, node: &[u64], spelling: &mut Spelling, lab: &Lab) -> Option<()> {
        let (hard, values, mover) = sum::unpack(node);
        let mut values: SmallVec<[_; 8]> = values.map(|value| spelling.value(value, lab)).collect::<Option<_>>()?;
        values.sort_unstable();
        spelling.words.extend([mover as u64, values.len() as u64].into_iter().chain(values));
        spelling
            .in_any_order(keys::split(hard, self.game.width()), |part, spelling| self.game.spell(part, spelling, lab))
    }
}

impl Turns<'_> {
    /// Whether the mover wins, if values or a theorem tell.
    #[inline]
    fn without_moves(&self, sum: &Sum, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let game = self.game;
        if sum.hard.is_empty() {
            let wins = if lab.uses(Technique::Bounds) { lab.arena().wins_by_bounds(&sum.values, mover)? } else { None };
            return Ok(wins.map(|wins| (wins, Method::Search)));
        }
        for player in [mover.opponent(), mover].into_iter().filter(|_| self.has_floors) {
            if floors::suffice(game, sum, player, mover, lab)?.0 {
                return Ok(Some((player == mover, floors::METHOD)));
            }
        }
        let is_alone = sum.values.is_empty() && keys::split(&sum.hard, game.width()).count() == 1;
        if is_alone { game.known_win(&sum.hard, mover, lab) } else { Ok(None) }
    }

    /// Adds an option that `mover` leaves.
    #[inline]
    fn add(&self, option: &Sum, mover: Player, options: &mut Options, lab: &Lab) -> Flow {
        lab.limits.check()?;
        if (self.is_guided || option.hard.is_empty())
            && let Some((opponent_wins, _)) = self.without_moves(option, mover.opponent(), lab)?
        {
            return if opponent_wins { Ok(()) } else { options.settle(false) };
        }
        let mut add = |values: &[Value], is_optional| {
            options.add_whole(0, is_optional, |words| sum::pack(&option.hard, values, mover.opponent(), words));
        };
        add(&option.values, false);
        // A win without what favours the mover is a win with it, and has fewer moves to answer.
        if self.is_guided && !option.hard.is_empty() && lab.uses(Technique::Concessions) {
            let mut kept = SmallVec::<[_; 8]>::new();
            for &value in &option.values {
                kept.extend((!lab.arena().prefers(mover, value, Value::ZERO)?).then_some(value));
            }
            if kept.len() < option.values.len() {
                add(&kept, true);
            }
        }
        options.look_after(OPTIONS_AT_A_TIME)
    }

    fn list_by_floors(&self, sum: &Sum, mover: Player, options: &mut Options, lab: &Lab) -> Flow {
        let Some(moves) = Moves::unless_won(self.game, sum, mover, lab)? else { return options.settle(false) };
        let mut option = Sum::default();
        for found in &moves.list {
            let Some(merit) = moves.option_unless_lost(found, &mut option, lab)? else { continue };
            let has_split = option.values != sum.values || option.hard.len() != sum.hard.len();
            match has_split.then(|| self.without_moves(&option, mover.opponent(), lab)).transpose()?.flatten() {
                Some((true, _)) => {}
                Some((false, _)) => return options.settle(false),
                None => {
                    let order = (LEVEL - 256.0 * merit).clamp(0.0, 2.0 * LEVEL) as u32;
                    options.add_whole(order, false, |words| {
                        sum::pack(&option.hard, &option.values, mover.opponent(), words)
                    });
                    options.look_after(OPTIONS_AT_A_TIME)?;
                }
            }
        }
        Ok(())
    }

    /// Replaces the hard parts for which there is a value, and tells whether there were any.
    fn replace_parts(
        &self,
        sum: &mut Sum,
        value_of: &mut dyn FnMut(&[u64]) -> Flow<Option<Value>>,
        lab: &Lab,
    ) -> Flow<bool> {
        let (mut start, words) = (0, sum.hard.len());
        while let Some(len) = { keys::split(&sum.hard[start..], self.game.width()).next().map(<[_]>::len) } {
            match value_of(&sum.hard[start..start + len])? {
                Some(value) => {
                    sum.hard.drain(start..start + len);
                    sum.add_value(value, lab.arena())?;
                }
                None => start += len,
            }
        }
        Ok(sum.hard.len() < words)
    }

    /// The value of a part that is in the database, or that has come up often enough to be put there now.
    fn value_of_frequent(&self, part: &[u64], options: &mut Options, lab: &Lab) -> Flow<Option<Value>> {
        let sightings = options.guide().sight(part);
        if sightings < FREQUENT || !sightings.is_power_of_two() {
            return Ok(None);
        }
        attempt((sightings / 2).into(), lab, &|lab| self.game.value(part, lab))
    }
}
