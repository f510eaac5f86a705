//! Partizan games in normal play. A node is the mover, the hard parts of a sum, and one value for all the easy ones.
//!
//! Some large games, such as those on a path, have few different parts, and their values are far cheaper than any
//! search of their sums. So the search takes turns with the canonical form, which gets a small share of the work.

use base::error::{ErrorKind, Result};
use smallvec::SmallVec;
use values::{Arena, Player, Value};

use super::partizan_parts::{Parts, Split};
use super::{Options, Question, Tree};
use crate::rules::{Flow, Lab, Method, Stop, Verdict};
use crate::solve::keys;

/// The positions that the canonical form gets in its first turn. They double with each turn.
const FIRST_TURN: u64 = 64;
/// How many positions the search gets for each of those, if the game guides it and if not.
const GUIDED_SHARE: u64 = 256;
const BLIND_SHARE: u64 = 4;
/// Moves are tried in the order of this less their merit. A cost is its cube, in which it has to show.
const NO_MERIT: i64 = 1 << 16;

/// Whether `mover` wins, moving first.
pub fn wins(
    game: &dyn Parts,
    Split { hard, mut easy, method, is_guided }: Split,
    mover: Player,
    lab: &Lab,
) -> Flow<Verdict<bool>> {
    let (tree, arena) = (Turns(game), &**lab.arena());
    let method = method.unwrap_or(Method::Search);
    let mut parts = keys::split(&hard, game.width());
    if parts.is_empty() {
        return Ok((values_win(&easy, mover, arena)?, method));
    }
    parts.sort_unstable();
    // Theorems come before anything that was found earlier, so that the method does not depend on that.
    if let Some(verdict) = tree.without_moves(&parts, arena.sum(easy.iter().copied())?, mover, lab)? {
        return Ok(verdict);
    }
    // A large value that is at hand settles a position, although it would slow a search down.
    parts.retain(|part| game.value_at_hand(part, lab).map(|value| easy.push(value)).is_none());
    if parts.is_empty() {
        return Ok((values_win(&easy, mover, arena)?, Method::Search));
    }
    let rest = arena.sum(easy)?;
    let mut root = Vec::new();
    pack(&parts, rest, mover, &mut root);
    let question = Question { tree: &tree, table: game.table(lab)?, root: &root, star: 0 };
    if let Some(is_lost) = question.known(lab) {
        return Ok((!is_lost, Method::Search));
    }
    let (mut turn, mut due) = (FIRST_TURN, 0);
    let is_lost = question.answer(lab, &mut |positions| {
        if positions < due {
            return Ok(None);
        }
        let within = lab.within_positions(turn);
        due = positions.saturating_add(turn.saturating_mul(if is_guided { GUIDED_SHARE } else { BLIND_SHARE }));
        turn = turn.saturating_mul(2);
        match parts.iter().map(|part| game.value(part, &within)).chain([Ok(rest)]).collect::<Flow<Vec<_>>>() {
            Ok(values) => Ok(Some(!values_win(&values, mover, arena)?)),
            Err(Stop::Spent) => Ok(None),
            // The search may never come to what is wrong with a value, and reports it if it does.
            Err(Stop::Failed(error)) if error.kind() == ErrorKind::Input => Ok(None),
            Err(stop) => Err(stop),
        }
    })?;
    Ok((!is_lost, Method::Search))
}

/// Whether the values of all the parts are known, or easy to find.
pub fn has_values(game: &dyn Parts, split: &Split, lab: &Lab) -> bool {
    keys::split(&split.hard, game.width()).iter().all(|part| game.value_at_hand(part, lab).is_some())
}

fn values_win(values: &[Value], mover: Player, arena: &Arena) -> Result<bool> {
    let (&last, others) = values.split_last().unwrap_or((&Value::ZERO, &[]));
    Ok(arena.outcome_of_sum(arena.sum(others.iter().copied())?, last)?.winner(mover) == Some(mover))
}

/// The parts are in order.
#[inline]
fn pack(parts: &[&[u64]], rest: Value, mover: Player, words: &mut Vec<u64>) {
    words.push(u64::from(rest.0) << 1 | mover as u64);
    parts.iter().for_each(|part| words.extend(part.iter().copied()));
}

struct Turns<'a>(&'a dyn Parts);

impl Tree for Turns<'_> {
    fn list_options(&self, node: &[u64], options: &mut Options, lab: &Lab) -> Flow {
        let (game, arena, width) = (self.0, &**lab.arena(), self.0.width());
        let (rest, mover) = (Value((node[0] >> 1) as u32), Player::BOTH[node[0] as usize & 1]);
        let (parts, opponent) = (keys::split(&node[1..], width), mover.opponent());
        let mut add = |parts: &mut [&[u64]], rest: Value, merit: &dyn Fn() -> i64| {
            lab.limits.check()?;
            match self.without_moves(parts, rest, opponent, lab)? {
                Some((true, _)) => return Ok(()),
                Some((false, _)) => return options.settle(false),
                None => parts.sort_unstable(),
            }
            let option = options.add(&[0]);
            let order = NO_MERIT.saturating_sub(merit()).clamp(0, 2 * NO_MERIT) as u32;
            options.add_part(option, order, |words| Ok(pack(parts, rest, opponent, words)))?;
            options.look()
        };
        for (index, part) in parts.iter().enumerate().filter(|&(at, part)| at == 0 || parts[at - 1] != *part) {
            game.moves(part, mover, parts.len() == 1 && rest == Value::ZERO, lab, &mut |hard, easy, merit| {
                let mut after: SmallVec<_> = keys::split(hard, width);
                after.extend_from_slice(&parts[..index]);
                after.extend_from_slice(&parts[index + 1..]);
                add(&mut after, arena.add(rest, easy)?, merit)
            })?;
        }
        arena.options(rest, mover)?.iter().try_for_each(|&rest| add(&mut parts.clone(), rest, &|| i64::MIN))
    }

    fn name(&self, node: &[u64], lab: &Lab) -> String {
        self.0.notation(&keys::split(&node[1..], self.0.width()), lab)
    }
}

impl Turns<'_> {
    /// Whether the mover wins, if values or a theorem tell.
    #[inline]
    fn without_moves(&self, parts: &[&[u64]], rest: Value, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        const SAFE_MOVES: Method = Method::Theorem("a count of safe moves");
        let (arena, opponent) = (lab.arena(), mover.opponent());
        // Whether the opponent wins going second, if the parts are worth just what `player` is sure of.
        let opponent_wins = |player: Player| {
            let spare: Option<i64> = parts.iter().map(|part| self.0.spare_moves(part, player, lab)).sum();
            let balance = spare.map(|spare| arena.integer(-spare * i64::from(player.sign())));
            balance.map(|balance| arena.prefers(opponent, rest, balance?)).transpose()
        };
        // The opponent's safe moves cover the rest.
        if opponent_wins(opponent)? == Some(true) {
            return Ok(Some((false, SAFE_MOVES)));
        }
        // The mover's safe moves leave a first-move win.
        if opponent_wins(mover)? == Some(false) {
            return Ok(Some((true, SAFE_MOVES)));
        }
        if let ([part], Value::ZERO) = (parts, rest) { self.0.known_win(part, mover, lab) } else { Ok(None) }
    }
}
