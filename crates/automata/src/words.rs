//! The numbers that an automaton accepts, and its table by whole columns of digits.

use std::collections::VecDeque;

use base::error::Result;
use base::limits::Limits;
use dashu_int::UBig;
use itertools::Itertools;
use logic::{Numeration, Var};

use crate::automaton::DEAD;
use crate::{Automaton, Flow, Work};

/// For a state, each column of digits that leads to another from which something is accepted, and that state.
pub type Row = Vec<(Vec<u8>, usize)>;

impl Automaton {
    /// There is a number for each track.
    pub fn accepts(&self, numbers: &[UBig], limits: &Limits) -> Result<bool> {
        let digits: Vec<_> =
            numbers.iter().map(|number| self.numeration.digits(number, || limits.check())).try_collect()?;
        let places = (0..digits.iter().map(Vec::len).max().unwrap_or(0)).rev();
        let digit =
            |digits: &Vec<u8>, place: usize| digits.len().checked_sub(place + 1).map_or(0, |index| digits[index]);
        let column = |state, place| {
            (0..digits.len()).fold(state, |node, layer| self.next(layer, node, digit(&digits[layer], place).into()))
        };
        Ok(self.is_accepting(places.fold(0, column)))
    }

    fn numbers(&self, word: &[u8]) -> Vec<UBig> {
        let track = |layer| word.iter().copied().skip(layer).step_by(self.tracks.len()).collect_vec();
        (0..self.tracks.len()).map(|layer| self.numeration.value(&track(layer))).collect()
    }

    /// The numbers of its first word, by length and then by digits. With one track, that is its least number.
    pub fn example(&self) -> Option<Vec<UBig>> {
        let (width, radix) = (self.tracks.len(), self.numeration.radix());
        let mut reached_by: Vec<Vec<Option<(u32, u8)>>> =
            self.layers.iter().map(|row| vec![None; row.len() / radix]).collect();
        let mut waiting = VecDeque::from([(0, 0)]);
        while let Some((mut layer, mut node)) = waiting.pop_front() {
            if layer == 0 && self.is_accepting(node) {
                let mut word = Vec::new();
                while (layer, node) != (0, 0) {
                    let (before, digit) = reached_by[layer][node as usize]?;
                    word.push(digit);
                    (layer, node) = ((layer + width - 1) % width, before);
                }
                word.reverse();
                return Some(self.numbers(&word));
            }
            for digit in (0..radix).filter(|_| width > 0) {
                let (later, next) = ((layer + 1) % width, self.next(layer, node, digit));
                if next != DEAD && (later, next) != (0, 0) && reached_by[later][next as usize].is_none() {
                    reached_by[later][next as usize] = Some((node, digit as u8));
                    waiting.push_back((later, next));
                }
            }
        }
        None
    }

    /// The least number on one track.
    pub fn least(&self, track: Var, work: &Work) -> Flow<Option<UBig>> {
        let mut others = self.tracks.iter().filter(|&&other| other != track);
        let alone = others.try_fold(self.with_tracks(&[track], work)?, |rest, &other| rest.exists(other, work))?;
        Ok(alone.example().and_then(|mut only| only.pop()))
    }

    /// Visits all that it accepts, which is finite, for as long as `visit` gives true.
    pub fn each_accepted(&self, work: &Work, visit: &mut dyn FnMut(Vec<UBig>) -> bool) -> Flow {
        let (width, radix) = (self.tracks.len(), self.numeration.radix());
        let (mut path, mut word, mut digit) = (vec![0], Vec::<u8>::new(), 0);
        let mut goes_on = !self.is_accepting(0) || visit(self.numbers(&[]));
        while goes_on && width > 0 {
            work.spend(1)?;
            if digit == radix {
                let Some(last) = word.pop() else { break };
                path.pop();
                digit = usize::from(last) + 1;
                continue;
            }
            let (next, ends_column) =
                (self.next(word.len() % width, path[word.len()], digit), (word.len() + 1) % width == 0);
            if next == DEAD || ends_column && next == 0 {
                digit += 1;
                continue;
            }
            path.push(next);
            word.push(std::mem::take(&mut digit) as u8);
            goes_on = !(ends_column && self.is_accepting(next)) || visit(self.numbers(&word));
        }
        Ok(())
    }

    /// For each state, whether it accepts, and its row. `None` if there are more than so many entries in all.
    pub fn rows(&self, mut most: usize) -> Option<Vec<(bool, Row)>> {
        let row = |state: usize| {
            let mut partial = vec![(Vec::new(), state)];
            for layer in 0..self.tracks.len() {
                let longer = partial.iter().cartesian_product(0..self.numeration.radix()).filter_map(
                    |((digits, node), digit)| {
                        let next = Some(self.next(layer, *node as u32, digit)).filter(|&next| next != DEAD)?;
                        Some(([&digits[..], &[digit as u8]].concat(), next as usize))
                    },
                );
                partial = longer.take(most + 1).collect();
                most.checked_sub(partial.len())?;
            }
            most -= partial.len();
            Some((self.accepts[state], partial))
        };
        (0..self.states()).map(row).collect()
    }

    /// The automaton on so many heaps whose states go by `after` a column of digits. They start from 0.
    pub fn by_columns(
        numeration: Numeration,
        heaps: usize,
        after: impl Fn(usize, usize) -> Option<usize>,
        accepts: impl Fn(usize) -> bool,
        work: &Work,
    ) -> Flow<Self> {
        let step = |&(state, column): &(usize, usize), layer: usize, digit| {
            let column = column * numeration.radix() + digit;
            Ok(if layer + 1 < heaps { Some((state, column)) } else { after(state, column).map(|next| (next, 0)) })
        };
        let tracks = (0..heaps).map(Var::heap).collect();
        Self::explore((numeration, tracks), (0, 0), step, |&(state, _)| accepts(state), work)?.on_numbers(work)
    }
}
