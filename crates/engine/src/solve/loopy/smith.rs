//! Smith's generalised Grundy values.
//!
//! A position has the value m if its options have every smaller value and not m, and each option of no value up to m
//! has a move back to m. The values are handed out in ascending order; a position that gets none is infinite.

use base::digraph::Digraph;
use base::error::Result;
use base::limits::Limits;

const NO_VALUE: u32 = u32::MAX;

pub struct SmithValues {
    values: Vec<u32>,
    /// The round, among those for its value, in which a position got it. 0 for a position that reaches no cycle.
    rounds: Vec<u32>,
}

impl SmithValues {
    /// `ending` has the positions that reach no cycle, each after its options.
    pub(super) fn of(moves: &Digraph, reversed: &Digraph, ending: &[u32], limits: &Limits) -> Result<Self> {
        limits.ensure_room::<[u32; 8]>(moves.len())?;
        let mut found = Self { values: vec![NO_VALUE; moves.len()], rounds: vec![0; moves.len()] };
        let by_value = found.take_mexes(moves, ending, limits)?;
        found.go_round(moves, reversed, &by_value, limits)?;
        Ok(found)
    }

    /// `None` if it is infinite.
    pub fn value(&self, position: u32) -> Option<u32> {
        Some(self.values[position as usize]).filter(|&value| value != NO_VALUE)
    }

    /// A move that raises a value can be answered by one back to that value, in an earlier round.
    pub fn round(&self, position: u32) -> u32 {
        self.rounds[position as usize]
    }

    /// Gives the ordinary Grundy values, and lists the positions that have each.
    fn take_mexes(&mut self, moves: &Digraph, ending: &[u32], limits: &Limits) -> Result<Vec<Vec<u32>>> {
        let mut by_value: Vec<Vec<u32>> = Vec::new();
        // For each value, the last position that had an option with it.
        let mut seen_from = Vec::new();
        for &position in ending {
            limits.check()?;
            for &option in moves.targets(position) {
                seen_from[self.values[option as usize] as usize] = position;
            }
            let mex = seen_from.iter().take_while(|&&source| source == position).count();
            if mex == by_value.len() {
                by_value.push(Vec::new());
                seen_from.push(u32::MAX);
            }
            self.values[position as usize] = mex as u32;
            by_value[mex].push(position);
        }
        Ok(by_value)
    }

    fn go_round(&mut self, moves: &Digraph, reversed: &Digraph, ending: &[Vec<u32>], limits: &Limits) -> Result<()> {
        let values = &mut self.values;
        let unvalued = |position| moves.targets(position).iter().filter(|&&to| values[to as usize] == NO_VALUE).count();
        // How many options have no value yet; and how many of those have no move to the value in hand.
        let mut open: Vec<u32> = moves.vertices().map(|position| unvalued(position) as u32).collect();
        let mut unanswered = vec![0u32; moves.len()];
        // The last value that a position was found to have a move to.
        let mut reaches = vec![NO_VALUE; moves.len()];
        let mut candidates: Vec<u32> = moves.vertices().filter(|&at| values[at as usize] == NO_VALUE).collect();
        let mut value = 0;
        while !candidates.is_empty() {
            let (mut ready, mut answered) = (Vec::new(), Vec::new());
            for &position in &candidates {
                unanswered[position as usize] = open[position as usize];
                ready.extend((open[position as usize] == 0).then_some(position));
            }
            let mut fresh = ending.get(value as usize).cloned().unwrap_or_default();
            for round in 1.. {
                for &source in fresh.iter().flat_map(|&position| reversed.targets(position)) {
                    open[source as usize] -= u32::from(round > 1);
                    if values[source as usize] == NO_VALUE && reaches[source as usize] != value {
                        reaches[source as usize] = value;
                        answered.push(source);
                    }
                }
                for position in answered.drain(..) {
                    limits.check()?;
                    for &source in reversed.targets(position) {
                        let left = &mut unanswered[source as usize];
                        ready.extend((*left == 1).then_some(source));
                        *left = left.saturating_sub(1);
                    }
                }
                fresh = ready.drain(..).filter(|&position| reaches[position as usize] != value).collect();
                if fresh.is_empty() {
                    break;
                }
                for &position in &fresh {
                    (values[position as usize], self.rounds[position as usize]) = (value, round);
                }
            }
            candidates.retain(|&position| {
                unanswered[position as usize] = 0;
                reaches[position as usize] == value
            });
            value += 1;
        }
        Ok(())
    }
}
