//! Misère play. Values do not add, so a node is the whole sum, as its parts' numbers in order, with the mover.

use base::number::Count;
use values::Player;

use super::{Options, Tree};
use crate::rules::{Flow, Hints, Lab, Name, Presentation, Rules};
use crate::solve::journal::Spelling;
use crate::solve::numbered::Numbered;

/// Whether the mover loses. `mover` is `None` for an impartial game.
pub fn loses(rules: &Numbered, parts: &[u32], mover: Option<Player>, lab: &Lab) -> Flow<bool> {
    let (mut turn, mut root) = (Turn(vec![mover.map_or(Turn::IMPARTIAL, |player| player as u32)]), Vec::new());
    turn.add(parts, rules);
    turn.pack(&mut root);
    let guides = !parts.is_empty() && parts.iter().all(|part| rules.work_to_refute(part).is_some());
    super::has_grundy(&Sums { rules, guides }, lab.table(rules)?, &root, &Count::ZERO, lab)
}

/// The mover and `SINGLE_MOVE`, and then the parts.
struct Turn(Vec<u32>);

impl Turn {
    const IMPARTIAL: u32 = 2;
    /// There is also a Nim heap of 1. In an impartial game two of those cancel, even in misère play.
    const SINGLE_MOVE: u32 = 4;
    /// Fills the last word of a key.
    const NO_PART: u32 = u32::MAX;

    fn mover(&self) -> Option<Player> {
        Player::BOTH.get((self.0[0] & !Self::SINGLE_MOVE) as usize).copied()
    }

    fn parts(&self) -> &[u32] {
        &self.0[1..]
    }

    #[inline]
    fn add(&mut self, parts: &[u32], rules: &Numbered) {
        for &part in parts {
            if self.mover().is_none() && rules.is_single_move(part) {
                self.0[0] ^= Self::SINGLE_MOVE;
            } else {
                let lower = self.parts().iter().filter(|&&other| other < part).count();
                self.0.insert(1 + lower, part);
            }
        }
    }

    #[inline]
    fn pack(&self, words: &mut Vec<u64>) {
        let word = |pair: &[u32]| u64::from(pair[0]) | u64::from(*pair.get(1).unwrap_or(&Self::NO_PART)) << 32;
        self.0.chunks(2).for_each(|pair| words.push(word(pair)));
    }

    fn unpack(node: &[u64]) -> Self {
        let mut numbers = Vec::with_capacity(2 * node.len());
        node.iter().for_each(|&word| numbers.extend([word as u32, (word >> 32) as u32]));
        numbers.pop_if(|last| *last == Self::NO_PART);
        Self(numbers)
    }
}

struct Sums<'a> {
    rules: &'a Numbered,
    /// Whether the game guesses the work to refute a part.
    guides: bool,
}

impl Tree for Sums<'_> {
    fn list_options(&self, node: &[u64], options: &mut Options, lab: &Lab) -> Flow {
        let turn = Turn::unpack(node);
        let (parts, mover) = (turn.parts(), turn.mover());
        let (mut option, mut has_move) = (Turn(Vec::with_capacity(parts.len() + 4)), false);
        let mut add = |head: u32, others: [&[u32]; 2], to: &[u32]| {
            has_move = true;
            if options.skips_move() {
                return Ok(());
            }
            option.0.clear();
            option.0.push(head);
            others.iter().for_each(|others| option.0.extend_from_slice(others));
            option.add(to, self.rules);
            options.add_node(|words| {
                option.pack(words);
                Ok(())
            })
        };
        let head = mover.map_or(turn.0[0], |player| player.opponent() as u32);
        if head & Turn::SINGLE_MOVE != 0 {
            add(head ^ Turn::SINGLE_MOVE, [parts, &[]], &[])?;
        }
        for (at, part) in parts.iter().enumerate().filter(|&(at, part)| at == 0 || parts[at - 1] != *part) {
            let visit = &mut |_: Name, to: &[u32]| add(head, [&parts[..at], &parts[at + 1..]], to);
            self.rules.moves(part, mover.unwrap_or(Player::EITHER), lab, visit)?;
        }
        if has_move { Ok(()) } else { options.settle(false) }
    }

    fn name(&self, node: &[u64], _lab: &Lab) -> String {
        self.rules.notation(Turn::unpack(node).parts())
    }

    fn portable_name(&self) -> Option<String> {
        Some(format!("misere {}", self.rules.portable_name_of_rules()?))
    }

    fn spell(&self, node: &[u64], spelling: &mut Spelling, lab: &Lab) -> Option<()> {
        let turn = Turn::unpack(node);
        spelling.words.push(turn.0[0].into());
        spelling.in_any_order(turn.parts().iter(), |&part, spelling| self.rules.spell(part, spelling, lab))
    }

    fn work_to_refute(&self, node: &[u64], _lab: &Lab) -> Option<u32> {
        let turn = self.guides.then(|| Turn::unpack(node))?;
        Some(turn.parts().iter().filter_map(|part| self.rules.work_to_refute(part)).fold(1, u32::saturating_add))
    }
}
