//! The order of the options in a plan.

use std::cmp::Reverse;

use super::trail::Trail;
use super::{DepthFirst, Glance, Open, POSITIONS_BETWEEN_LOOKS, address, slice};
use crate::rules::Flow;
use crate::solve::outcome::key_map::hash_of;

/// An optional move is tried if it has this chance to win.
const LIKELY: f32 = 0.8;

impl DepthFirst<'_> {
    /// Gives each option of a plan a better cost: that of the options which its hardest part still has to refute.
    pub(super) fn look_ahead(&mut self, base: usize) -> Flow {
        let (mut first, end, words) = (base, self.open.len(), self.words.len());
        while first < end {
            let Open { key, option, wanted, hardness, .. } = self.open[first].clone();
            let count = self.open[first..].iter().take_while(|entry| entry.option == option).count();
            let star = if count == 1 { wanted } else { 0 };
            let known = self.options.table.get(address(&self.words, &key, &self.question, self.lab));
            let glance = if known.is(star).is_some() { None } else { Some(self.glance(&key, star, known, 0)?) };
            if let Some(Glance::Settled(_)) = glance {
                let address = address(&self.words, &key, &self.question, self.lab);
                self.options.table.set(address, self.options.known, 1, self.lab.limits);
            }
            let mut total = match glance {
                Some(Glance::Planned(_)) => {
                    let left = (self.open.len() - end) as f32;
                    self.words.truncate(words);
                    left * self.open.drain(end..).map(|entry| cost(entry.hardness)).sum::<f32>()
                }
                _ if count == 1 => 0.0,
                _ => 5.0 * cost(hardness),
            };
            let entries = &mut self.open[first..first + count];
            total += entries[1..].iter().map(|entry| 10.0 * cost(entry.hardness)).sum::<f32>();
            entries.iter_mut().for_each(|entry| entry.cost = total);
            first += count;
        }
        Ok(())
    }

    /// Gives each option of a plan the cost that has been learnt, and drops the optional ones that are not likely to win.
    pub(super) fn guess_costs(&mut self, base: usize) -> Flow {
        let mut kept = base;
        for at in base..self.open.len() {
            let guess = self.options.guess(slice(&self.words, &self.open[at].key))?;
            if !self.open[at].is_optional || guess.chance() > LIKELY {
                self.open[kept] = Open { cost: guess.cost(), ..self.open[at].clone() };
                kept += 1;
            }
        }
        self.open.truncate(kept);
        Ok(())
    }

    /// Puts the cheapest option last, and in each option its easiest part. Of equal costs the first move is tried first.
    pub(super) fn sort_plan(&mut self, base: usize) {
        let order = |entry: &Open| (u64::from(entry.cost.to_bits()) << 32 | u64::from(entry.option), entry.hardness);
        self.open[base..].sort_unstable_by_key(|entry| Reverse(order(entry)));
    }

    /// Puts first the option that another thread is in, or that the last run was in. Two that went their own ways might
    /// prove two winning moves.
    pub(super) fn follow(&mut self, base: usize) {
        let (plan, key) = (&self.open[base..], |open: &Open| slice(&self.words, &open.key));
        let visited =
            |trail: &mut Trail| plan.iter().filter_map(|it| Some((trail.last_visit(key(it))?, it.option))).max();
        let resumed = self.trail.as_mut().filter(|_| self.is_resuming).and_then(visited).map(|(_, option)| option);
        let is_busy = |open: &&Open| self.busy.is_some_and(|busy| busy.has(hash_of(key(open))));
        if let Some(option) = plan.iter().rfind(is_busy).map(|open| open.option).or(resumed) {
            self.open[base..].sort_by_key(|open| open.option == option);
            self.frame().next_look = self.frame().next_look.max(POSITIONS_BETWEEN_LOOKS);
        }
        self.is_resuming = resumed.is_some();
    }
}

pub(super) fn cost(hardness: u32) -> f32 {
    (hardness as f32).powi(3)
}
