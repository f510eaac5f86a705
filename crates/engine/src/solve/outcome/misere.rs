//! Misère play. Values do not add, so a node is the whole sum, as its parts' numbers in order, with the mover.

use base::number::Count;
use smallvec::SmallVec;
use values::Player;

use super::{Options, Tree};
use crate::rules::{Flow, Hints, Lab, Name, Presentation, Rules};
use crate::solve::numbered::Numbered;

/// Whether the mover loses. `mover` is `None` for an impartial game.
pub fn loses(rules: &Numbered, parts: &[u32], mover: Option<Player>, lab: &Lab) -> Flow<bool> {
    let mut root = Vec::new();
    Turn { mover, has_single_move: false, parts: SmallVec::new() }.with(parts, rules).pack(&mut root);
    let guides = !parts.is_empty() && parts.iter().all(|part| rules.work_to_refute(part).is_some());
    super::has_grundy(&Sums { rules, guides }, lab.table(rules)?, &root, &Count::ZERO, lab)
}

#[derive(Clone)]
struct Turn {
    mover: Option<Player>,
    /// Whether there is also a Nim heap of 1. In an impartial game two of those cancel, even in misère play.
    has_single_move: bool,
    parts: SmallVec<[u32; 16]>,
}

impl Turn {
    fn with(mut self, parts: &[u32], rules: &Numbered) -> Self {
        for &part in parts {
            if self.mover.is_none() && rules.is_single_move(part) {
                self.has_single_move ^= true;
            } else {
                self.parts.insert(self.parts.partition_point(|&other| other < part), part);
            }
        }
        self
    }

    /// Two numbers to a word, after one for the rest.
    fn pack(&self, words: &mut Vec<u64>) {
        let head = (self.parts.len() as u32) << 3
            | u32::from(self.has_single_move) << 2
            | self.mover.map_or(2, |player| player as u32);
        let (first, rest) = self.parts.split_first().unwrap_or((&0, &[]));
        let word = |pair: &[u32]| pair.iter().rfold(0, |word, &number| word << 32 | u64::from(number));
        words.extend([word(&[head, *first])].into_iter().chain(rest.chunks(2).map(word)));
    }

    fn unpack(node: &[u64]) -> Self {
        let (head, numbers) = (node[0] as u32, node.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]));
        let mover = Player::BOTH.get(head as usize & 3).copied();
        Self { mover, has_single_move: head & 4 != 0, parts: numbers.skip(1).take(head as usize >> 3).collect() }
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
        let (next, mut has_move) = (Turn { mover: turn.mover.map(Player::opponent), ..turn.clone() }, false);
        let mut add = |option: &dyn Fn() -> Turn| {
            has_move = true;
            if options.skips_move() {
                return Ok(());
            }
            options.add_node(|words| Ok(option().pack(words)))
        };
        if turn.has_single_move {
            add(&|| Turn { has_single_move: false, ..next.clone() })?;
        }
        for (index, part) in turn.parts.iter().enumerate().filter(|&(at, part)| at == 0 || turn.parts[at - 1] != *part)
        {
            let mut others = next.clone();
            others.parts.remove(index);
            let visit = &mut |_: Name, to: &[u32]| add(&|| others.clone().with(to, self.rules));
            self.rules.moves(part, turn.mover.unwrap_or(Player::EITHER), lab, visit)?;
        }
        if has_move { Ok(()) } else { options.settle(false) }
    }

    fn name(&self, node: &[u64], _lab: &Lab) -> String {
        self.rules.notation(&Turn::unpack(node).parts)
    }

    fn work_to_refute(&self, node: &[u64], _lab: &Lab) -> Option<u32> {
        let parts = self.guides.then(|| Turn::unpack(node).parts)?;
        Some(parts.iter().filter_map(|part| self.rules.work_to_refute(part)).fold(1, u32::saturating_add))
    }
}
