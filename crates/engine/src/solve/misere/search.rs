//! Misère play by search. Values do not add, so the whole sum is searched, as a sorted list of its parts.

use base::error::Result;
use base::memo::Memo;
use values::Player;

use crate::rules::{Flow, Lab, Name, Presentation, Rules, Ruleset, Stop, stopped_early};
use crate::solve::descent::Descent;
use crate::solve::numbered::{Numbered, Numbers};

/// A sum, and who is to move if that matters.
type Turn = (Numbers, Option<Player>);

/// Whether the mover loses. `mover` is `None` for an impartial game.
pub fn loses<R: Ruleset>(rules: &R, states: &[R::State], mover: Option<Player>, lab: &Lab) -> Result<bool> {
    let (rules, parts) = Numbered::of(rules, states, lab)?;
    parts_lose(rules, parts, mover, lab)
}

fn parts_lose(rules: &Numbered, mut parts: Numbers, mover: Option<Player>, lab: &Lab) -> Result<bool> {
    let search = MisereSearch { rules, lab, table: lab.table(rules)?, descent: Descent::new(lab.limits) };
    parts.sort_unstable();
    search.descent.run(&(parts, mover), |turn| search.loses(turn), |(parts, _)| rules.notation(parts))
}

struct MisereSearch<'a> {
    rules: &'a Numbered,
    lab: &'a Lab<'a>,
    table: &'a Memo<Turn, bool>,
    descent: Descent<'a, Turn>,
}

impl MisereSearch<'_> {
    fn loses(&self, turn: &Turn) -> Flow<bool> {
        if let Some(&lost) = self.table.get(turn) {
            return Ok(lost);
        }
        self.descent.step(turn, || {
            let lost = self.every_move_loses(turn)?;
            Ok(*self.table.insert(turn.clone(), lost, self.lab.limits)?)
        })
    }

    fn every_move_loses(&self, (parts, mover): &Turn) -> Flow<bool> {
        let mut has_move = false;
        let mut option = (Numbers::new(), mover.map(Player::opponent));
        let player = mover.unwrap_or(Player::EITHER);
        for (index, part) in parts.iter().enumerate().filter(|&(index, part)| index == 0 || parts[index - 1] != *part) {
            let walk = self.rules.moves(part, player, self.lab, &mut |_: Name, to: &[u32]| {
                has_move = true;
                option.0.clear();
                option.0.extend(parts[..index].iter().chain(&parts[index + 1..]).chain(to).copied());
                option.0.sort_unstable();
                if self.loses(&option)? { Err(Stop::Enough) } else { Ok(()) }
            });
            if stopped_early(walk)? {
                return Ok(false);
            }
        }
        Ok(has_move)
    }
}
