//! Partizan games in normal play. A node is the mover, the hard parts of a sum, and one value for all the easy ones.
//!
//! Some large games, such as those on a path, have few different parts, and their values are far cheaper than any
//! search of their sums. So the search takes turns with the canonical form, which gets a small share of the work.

use base::error::{ErrorKind, Result};
use smallvec::SmallVec;
use values::{Arena, Player, Value};

use super::partizan_parts::{Parts, Split, Sum, TakeMove};
use super::{Options, Question, Tree};
use crate::rules::{Flow, Lab, Method, Stop, Verdict};
use crate::solve::keys;

/// The positions that the canonical form gets in its first turn. They double with each turn.
const FIRST_TURN: u64 = 64;
/// How many positions the search gets for each of those, if the game guides it and if not.
const GUIDED_SHARE: u64 = 256;
const BLIND_SHARE: u64 = 4;
/// So many are looked up together, since that is no slower than one.
const OPTIONS_AT_A_TIME: usize = 4;
/// Moves are tried in the order of this less their merit. A cost is its cube, in which it has to show.
const NO_MERIT: i64 = 1 << 16;

/// Whether `mover` wins, moving first.
pub fn wins(
    game: &dyn Parts,
    Split { hard, mut easy, method, is_guided }: Split,
    mover: Player,
    lab: &Lab,
) -> Flow<Verdict<bool>> {
    let (tree, arena) = (Turns { game, is_guided }, &**lab.arena());
    let method = method.unwrap_or(Method::Search);
    if hard.is_empty() {
        return Ok((values_win(&easy, mover, arena)?, method));
    }
    // Theorems come before anything that was found earlier, so that the method does not depend on that.
    if let Some(verdict) = tree.without_moves((&hard, arena.sum(easy.iter().copied())?), mover, lab)? {
        return Ok(verdict);
    }
    // A large value that is at hand settles a position, although it would slow a search down.
    let is_unknown = |part: &&[u64]| game.value_at_hand(part, lab).map(|value| easy.push(value)).is_none();
    let parts: Vec<_> = keys::split(&hard, game.width()).filter(is_unknown).collect();
    if parts.is_empty() {
        return Ok((values_win(&easy, mover, arena)?, Method::Search));
    }
    let rest = arena.sum(easy)?;
    let mut root = Vec::new();
    pack((&parts.concat(), rest), mover, &mut root);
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
    keys::split(&split.hard, game.width()).all(|part| game.value_at_hand(part, lab).is_some())
}

fn values_win(values: &[Value], mover: Player, arena: &Arena) -> Result<bool> {
    let (&last, others) = values.split_last().unwrap_or((&Value::ZERO, &[]));
    Ok(arena.outcome_of_sum(arena.sum(others.iter().copied())?, last)?.winner(mover) == Some(mover))
}

#[inline(always)]
fn pack((parts, rest): Sum, mover: Player, words: &mut Vec<u64>) {
    words.push(u64::from(rest.0) << 1 | mover as u64);
    parts.iter().for_each(|&word| words.push(word));
}

struct Turns<'a> {
    game: &'a dyn Parts,
    /// Only a game that tells its hardness is asked for bounds and theorems at each move.
    is_guided: bool,
}

impl Tree for Turns<'_> {
    fn list_options(&self, node: &[u64], options: &mut Options, lab: &Lab) -> Flow {
        let (game, parts) = (self.game, &node[1..]);
        let (rest, mover) = (Value((node[0] >> 1) as u32), Player::BOTH[node[0] as usize & 1]);
        let add: &mut TakeMove = &mut |sum, merit| {
            lab.limits.check()?;
            if (self.is_guided || sum.0.is_empty())
                && let Some((opponent_wins, _)) = self.without_moves(sum, mover.opponent(), lab)?
            {
                return if opponent_wins { Ok(()) } else { options.settle(false) };
            }
            let (option, order) = (options.add(&[0]), NO_MERIT.saturating_sub(merit()).clamp(0, 2 * NO_MERIT) as u32);
            options.add_part(option, order, |words| {
                pack(sum, mover.opponent(), words);
                Ok(())
            })?;
            options.look_after(OPTIONS_AT_A_TIME)
        };
        let mut start = 0;
        for part in keys::split(parts, game.width()) {
            let (before, after) = (&parts[..start], &parts[start + part.len()..]);
            start += part.len();
            // Of equal parts, only the last is moved in.
            if !after.starts_with(part) {
                let others: SmallVec<[_; 8]> = before.iter().chain(after).copied().collect();
                game.moves(part, (&others, rest), mover, lab, add)?;
            }
        }
        lab.arena().options(rest, mover)?.iter().try_for_each(|&rest| add((parts, rest), &|| i64::MIN))
    }

    fn name(&self, node: &[u64], lab: &Lab) -> String {
        self.game.notation(&node[1..], lab)
    }
}

impl Turns<'_> {
    /// Whether the mover wins, if values or a theorem tell.
    #[inline(always)]
    fn without_moves(&self, (parts, rest): Sum, mover: Player, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        const SAFE_MOVES: Method = Method::Theorem("a count of safe moves");
        let (game, arena, opponent) = (self.game, lab.arena(), mover.opponent());
        // Whether the opponent wins going second, if the parts are worth just the spare moves of `player`.
        let opponent_wins = |player: Player, spare: i64| {
            arena.prefers(opponent, rest, arena.integer(-spare * i64::from(player.sign()))?)
        };
        // The opponent's safe moves cover the rest.
        if let Some(spare) = game.spare_moves(parts, opponent, lab)
            && opponent_wins(opponent, spare)?
        {
            return Ok(Some((false, SAFE_MOVES)));
        }
        // The mover's safe moves leave a first-move win.
        if let Some(spare) = game.spare_moves(parts, mover, lab)
            && !opponent_wins(mover, spare)?
        {
            return Ok(Some((true, SAFE_MOVES)));
        }
        let is_alone = rest == Value::ZERO && keys::split(parts, game.width()).count() == 1;
        if is_alone { game.known_win(parts, mover, lab) } else { Ok(None) }
    }
}
