//! Who wins a partizan sum: a search of its hard parts, beside one value for all the easy ones.
//!
//! Some large games, such as those on a path, have few different parts, and their values are far cheaper than any
//! search of their sums. So the search takes turns with the canonical form, which gets a small share of the work.

use base::error::{Error, ErrorKind, Result};
use smallvec::SmallVec;
use values::{Arena, Options, Outcome, Player, Value};

use super::count_position;
use super::forgetful::Forgetful;
use crate::rules::{Flow, Lab, Method, Name, Ruleset, Stop, Theorems, Verdict, Visit};
use crate::solve::canonical::{self, ValueTable, VisitInSum, value_table};
use crate::solve::descent::{MAX_DEPTH, too_deep};
use crate::solve::pool::Pool;
use crate::solve::{after_move, each_part};

/// A part is replaced by its value up to this hardness.
const EASY: u32 = 12;
/// What one point of lead counts in the order of moves, beside one point of hardness.
const LEAD_WEIGHT: i64 = 8;
/// The positions that the canonical form gets in its first turn. They double with each turn.
const FIRST_TURN: u64 = 64;
/// How many positions the search gets for each of those, if the game guides it and if not.
const GUIDED_SHARE: u64 = 256;
const BLIND_SHARE: u64 = 4;

pub fn outcome<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Verdict<Outcome>> {
    let (left_wins, method) = wins(rules, states, Player::Left, lab)?;
    let (right_wins, how) = wins(rules, states, Player::Right, lab)?;
    // A theorem that settles only one start has not settled the outcome.
    Ok((Outcome::partizan(!left_wins, !right_wins), if method == how { method } else { Method::Search }))
}

/// Visits the moves with which `player` wins, each with the index of its state.
pub fn winning_moves<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    player: Player,
    lab: &Lab,
    visit: &mut VisitInSum<R::State>,
) -> Flow {
    if !wins(rules, states, player, lab)?.0 {
        return Ok(());
    }
    let values = value_table(rules, lab)?;
    if Split::of(rules, states, &values, lab)?.hard.iter().all(|part| values.get(rules, part).is_some()) {
        return canonical::winning_moves(rules, states, player, lab, visit);
    }
    rules.moves_in_sum(states, player, lab, &mut |index, name: Name, to: &[R::State]| {
        let option: SmallVec<[_; 3]> = after_move(states, index, to);
        if wins(rules, &option, player.opponent(), lab)?.0 { Ok(()) } else { visit(index, name, to) }
    })
}

/// Whether `mover` wins, moving first.
pub fn wins<R: Ruleset>(rules: &R, states: &[R::State], mover: Player, lab: &Lab) -> Result<Verdict<bool>> {
    let values = value_table(rules, lab)?;
    let Split { hard, mut easy, method } = Split::of(rules, states, &values, lab)?;
    if hard.is_empty() {
        return Ok((values_win(&easy, mover, lab.arena())?, method));
    }
    let share = if hard.iter().all(|part| rules.hardness(part).is_some()) { GUIDED_SHARE } else { BLIND_SHARE };
    let tables: &Pool<Forgetful<Turn<R::State>, bool>> = lab.table(rules)?;
    tables.with(|table| {
        let (path, options, arena) = (Vec::new(), Vec::new(), &**lab.arena());
        let mut search = Search { rules, lab, arena, values, table, positions: 0, path, options };
        // Theorems come before anything that was found earlier, so that the method does not depend on that.
        let mut root = Turn { parts: hard, rest: arena.sum(easy.iter().copied())?, mover };
        if let Some(verdict) = search.by_theorem(&root)? {
            return Ok(verdict);
        }
        // A large value that is at hand settles a position, although it would slow a search down.
        root.parts.retain(|part| search.values.get(rules, part).map(|value| easy.push(Value(value))).is_none());
        if root.parts.is_empty() {
            return Ok((values_win(&easy, mover, arena)?, Method::Search));
        }
        root.rest = arena.sum(easy)?;
        if let Some(wins) = search.settle(&root)? {
            return Ok((wins, Method::Search));
        }
        search.enter(root.clone())?;
        let mut turn = FIRST_TURN;
        loop {
            if let Some(mut values) = values_within(rules, &root.parts, turn, lab)? {
                values.push(root.rest);
                return Ok((values_win(&values, mover, arena)?, Method::Search));
            }
            if let Some(wins) = search.go_on(turn.saturating_mul(share))? {
                return Ok((wins, Method::Search));
            }
            turn = turn.saturating_mul(2);
        }
    })
}

fn values_win(values: &[Value], mover: Player, arena: &Arena) -> Result<bool> {
    let (&last, others) = values.split_last().unwrap_or((&Value::ZERO, &[]));
    Ok(arena.outcome_of_sum(arena.sum(others.iter().copied())?, last)?.winner(mover) == Some(mover))
}

fn values_within<R: Ruleset>(rules: &R, parts: &[R::State], positions: u64, lab: &Lab) -> Result<Option<Options>> {
    match canonical::value_within(positions, lab, |lab| canonical::part_values(rules, parts, lab)) {
        // The search may never come to what is wrong with a value, and reports it if it does.
        Err(error) if error.kind() == ErrorKind::Input && !error.is_endless() => Ok(None),
        found => Ok(found?.map(|(values, _)| values)),
    }
}

type Parts<S> = SmallVec<[S; 2]>;

/// A position as its hard parts, in order, and the values of the others. It does not depend on earlier questions.
struct Split<S> {
    hard: Parts<S>,
    easy: Vec<Value>,
    method: Method,
}

impl<S: Clone + Ord> Split<S> {
    fn of<R: Ruleset<State = S>>(rules: &R, states: &[S], values: &ValueTable<R>, lab: &Lab) -> Result<Self> {
        let (mut hard, mut easy, mut method) = (Parts::new(), Vec::new(), None);
        for part in super::parts(rules, states)? {
            match easy_value(rules, &part, values, lab)? {
                Some((value, how)) => {
                    easy.push(value);
                    method = Some(method.map_or(how, |so_far: Method| so_far.and(how)));
                }
                None => hard.push(part),
            }
        }
        hard.sort_unstable();
        Ok(Self { hard, easy, method: method.unwrap_or(Method::Search) })
    }
}

fn insert_in_order<S: Ord>(parts: &mut Parts<S>, part: S) {
    parts.insert(parts.partition_point(|other| *other <= part), part);
}

#[inline]
fn easy_value<R: Ruleset>(
    rules: &R,
    part: &R::State,
    values: &ValueTable<R>,
    lab: &Lab,
) -> Result<Option<Verdict<Value>>> {
    let hardness = rules.hardness(part);
    if hardness > Some(EASY) && rules.is_partizan(part) {
        return Ok(None);
    }
    if let Some(verdict) = canonical::without_search(rules, part, lab)? {
        return Ok(Some(verdict));
    }
    let value = match values.get(rules, part) {
        _ if hardness.is_none() => return Ok(None),
        Some(value) => Value(value),
        None => canonical::search(rules, part, &lab.nested())?,
    };
    Ok(Some((value, Method::Search)))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn<S> {
    parts: Parts<S>,
    rest: Value,
    mover: Player,
}

/// A turn on the path of the search.
struct Frame<S> {
    turn: Turn<S>,
    /// Whether an option was seen to win with no search.
    is_won: bool,
    first_option: usize,
    positions_before: u64,
}

struct Search<'a, 't, R: Ruleset> {
    rules: &'a R,
    lab: &'a Lab<'a>,
    arena: &'a Arena,
    values: ValueTable<'a, R>,
    table: &'t mut Forgetful<Turn<R::State>, bool>,
    positions: u64,
    path: Vec<Frame<R::State>>,
    /// The options not yet tried of every turn on the path, each with its merit. The next to try is the last.
    options: Vec<(i64, Turn<R::State>)>,
}

impl<'a, R: Ruleset> Search<'a, '_, R> {
    /// Whether the mover wins the first turn on the path, if that is found within so many more positions.
    fn go_on(&mut self, positions: u64) -> Result<Option<bool>> {
        let end = self.positions.saturating_add(positions);
        while self.positions < end {
            let frame = self.path.last().expect("the search has not ended");
            let mut wins = frame.is_won;
            if !wins && self.options.len() > frame.first_option {
                let (_, option) = self.options.pop().expect("an option is left");
                match self.table.get(&option) {
                    Some(true) => continue,
                    Some(false) => wins = true,
                    None => {
                        self.enter(option)?;
                        continue;
                    }
                }
            }
            // A lost turn wins the one before it. After a won turn, that one goes on to its next move.
            loop {
                let Frame { turn, first_option, positions_before, .. } =
                    self.path.pop().expect("a turn is on the path");
                self.options.truncate(first_option);
                self.table.set(turn, wins, self.positions - positions_before, self.lab.limits);
                match (self.path.is_empty(), wins) {
                    (true, _) => return Ok(Some(wins)),
                    (false, true) => break,
                    (false, false) => wins = true,
                }
            }
        }
        Ok(None)
    }

    /// The turn after a move in the part of this index, which leaves `to`.
    fn after(&self, turn: &Turn<R::State>, index: usize, to: &[R::State]) -> Flow<Turn<R::State>> {
        let mut option =
            Turn { parts: after_move(&turn.parts, index, &[]), rest: turn.rest, mover: turn.mover.opponent() };
        each_part(self.rules, to, |part| {
            let at_hand =
                || self.rules.hardness(part).is_none().then(|| self.values.get(self.rules, part).map(Value))?;
            match easy_value(self.rules, part, &self.values, self.lab)?.map(|(value, _)| value).or_else(at_hand) {
                Some(value) => option.rest = self.arena.add(option.rest, value)?,
                None => insert_in_order(&mut option.parts, part.clone()),
            }
            Ok(())
        })?;
        Ok(option)
    }

    /// Whether the mover wins, if that is known with no look at the moves.
    fn settle(&self, turn: &Turn<R::State>) -> Result<Option<bool>> {
        if turn.parts.is_empty() {
            return Ok(Some(!self.arena.prefers(turn.mover.opponent(), turn.rest, Value::ZERO)?));
        }
        match self.by_safe_moves(turn)?.or_else(|| self.table.get(turn)) {
            Some(wins) => Ok(Some(wins)),
            None => Ok(self.by_own_theorem(turn)?.map(|(wins, _)| wins)),
        }
    }

    fn by_theorem(&self, turn: &Turn<R::State>) -> Result<Option<Verdict<bool>>> {
        match self.by_safe_moves(turn)? {
            Some(wins) => Ok(Some((wins, Method::Theorem("a count of safe moves")))),
            None => self.by_own_theorem(turn),
        }
    }

    /// The parts are worth at least so much to each player, so the rest has to make up for that.
    #[inline]
    fn by_safe_moves(&self, turn: &Turn<R::State>) -> Result<Option<bool>> {
        let Some(game) = self.rules.theorems(self.lab) else { return Ok(None) };
        let (mover, opponent) = (turn.mover, turn.mover.opponent());
        // Whether the opponent wins going second, if the parts are worth just what `player` is sure of.
        let opponent_wins = |player: Player| {
            let spare: Option<i64> = turn.parts.iter().map(|part| game.spare_moves(part, player, self.lab)).sum();
            let balance = spare.map(|spare| self.arena.integer(-spare * i64::from(player.sign())));
            balance.map(|balance| self.arena.prefers(opponent, turn.rest, balance?)).transpose()
        };
        if opponent_wins(opponent)? == Some(true) {
            return Ok(Some(false));
        }
        Ok((opponent_wins(mover)? == Some(false)).then_some(true))
    }

    fn by_own_theorem(&self, turn: &Turn<R::State>) -> Result<Option<Verdict<bool>>> {
        self.alone(turn).map_or(Ok(None), |(game, part)| game.known_win(part, turn.mover, self.lab))
    }

    /// The theorems, and the one part of a turn, if nothing else is in play.
    fn alone<'t>(&self, turn: &'t Turn<R::State>) -> Option<(&'a R::Proved, &'t R::State)> {
        let [part] = &turn.parts[..] else { return None };
        self.rules.theorems(self.lab).filter(|_| turn.rest == Value::ZERO).map(|game| (game, part))
    }

    fn enter(&mut self, turn: Turn<R::State>) -> Result<()> {
        count_position(&mut self.positions, self.lab)?;
        self.check_path(&turn)?;
        let first_option = self.options.len();
        let is_won = Stop::settle(self.list_options(&turn))?;
        if !is_won {
            // Of equal merits the move that came first is tried first.
            self.options[first_option..].reverse();
            self.options[first_option..].sort_by_cached_key(|&(merit, _)| merit);
        }
        self.lab.limits.push(&mut self.path, Frame { turn, is_won, first_option, positions_before: self.positions })
    }

    /// Lists the options that have to be searched. It stops at one that is known to win.
    fn list_options(&mut self, turn: &Turn<R::State>) -> Flow {
        let (rules, lab, alone) = (self.rules, self.lab, self.alone(turn));
        for (index, part) in turn.parts.iter().enumerate() {
            if index > 0 && turn.parts[index - 1] == *part {
                continue;
            }
            let before = rules.left_lead(part);
            let mut add: &mut dyn Visit<R> = &mut |_: Name, to: &[R::State]| {
                self.list(self.after(turn, index, to)?, |option| {
                    let gain = to.iter().map(|state| rules.left_lead(state)).sum::<i32>() - before;
                    let hardness = option.parts.iter().map(|part| i64::from(rules.hardness(part).unwrap_or(0)));
                    LEAD_WEIGHT * i64::from(gain) * i64::from(turn.mover.sign()) - hardness.sum::<i64>()
                })
            };
            match alone {
                Some((game, _)) => game.moves_to_try(part, turn.mover, lab, &mut add)?,
                None => rules.moves(part, turn.mover, lab, &mut add)?,
            }
        }
        for &rest in self.arena.options(turn.rest, turn.mover)? {
            self.list(Turn { parts: turn.parts.clone(), rest, mover: turn.mover.opponent() }, |_| i64::MIN)?;
        }
        Ok(())
    }

    fn list(&mut self, option: Turn<R::State>, merit: impl FnOnce(&Turn<R::State>) -> i64) -> Flow {
        self.lab.limits.check()?;
        match self.settle(&option)? {
            Some(true) => Ok(()),
            Some(false) => Err(Stop::Enough),
            None => Ok(self.lab.limits.push(&mut self.options, (merit(&option), option))?),
        }
    }

    /// Fails if the path has come round, or is too long.
    fn check_path(&self, turn: &Turn<R::State>) -> Result<()> {
        let name = |frame: &Frame<R::State>| self.rules.notation(&frame.turn.parts);
        // Brent's test, as in `Descent`.
        if self.path.len().checked_ilog2().is_some_and(|log| self.path[(1 << log) - 1].turn == *turn) {
            let start = self.path.iter().rposition(|frame| frame.turn == *turn).unwrap_or_default();
            return Err(Error::endless(&mut self.path[start..].iter().map(name)));
        }
        if self.path.len() > MAX_DEPTH { Err(too_deep(&name(&self.path[0]))) } else { Ok(()) }
    }
}
