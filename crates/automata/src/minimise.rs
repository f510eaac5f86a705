//! Moore's minimisation, a layer at a time.

use foldhash::HashMap;

use crate::automaton::DEAD;
use crate::{Automaton, Flow, Work};

impl Automaton {
    /// After k rounds, two states share a class if they accept the same words of up to k columns. Those that accept
    /// none have the class `DEAD`.
    pub(crate) fn minimal(&self, work: &Work) -> Flow<Self> {
        let (radix, width) = (self.numeration.radix(), self.tracks.len());
        if width == 0 {
            return Ok(self.clone());
        }
        let own: Vec<u32> = self.accepts.iter().map(|&accepts| if accepts { 0 } else { DEAD }).collect();
        let mut classes = vec![Vec::new(); width];
        classes[0].clone_from(&own);
        let (mut numbers, mut count) = (HashMap::<u64, u32>::default(), usize::from(self.accepts.contains(&true)));
        loop {
            for layer in (0..width).rev() {
                let (row, later) = (&self.layers[layer], &classes[(layer + 1) % width]);
                work.spend(row.len() / 2 + 1)?;
                let after =
                    |node: usize, digit: usize| later.get(row[node * radix + digit] as usize).copied().unwrap_or(DEAD);
                let mut new: Vec<u32> =
                    if layer == 0 { own.clone() } else { (0..row.len() / radix).map(|node| after(node, 0)).collect() };
                for digit in usize::from(layer > 0)..radix {
                    numbers.clear();
                    for (node, class) in new.iter_mut().enumerate() {
                        let (pair, next) =
                            (u64::from(*class) << 32 | u64::from(after(node, digit)), numbers.len() as u32);
                        *class = if pair == u64::MAX { DEAD } else { *numbers.entry(pair).or_insert(next) };
                    }
                }
                classes[layer] = new;
            }
            if std::mem::replace(&mut count, numbers.len()) == count {
                return Ok(self.merged(&classes));
            }
        }
    }

    /// One node for each class, numbered in the order in which they are reached.
    fn merged(&self, classes: &[Vec<u32>]) -> Self {
        let (radix, width) = (self.numeration.radix(), self.tracks.len());
        let mut numbers: Vec<_> = classes.iter().map(|classes| vec![DEAD; classes.len()]).collect();
        let (mut kept, mut layers) = (vec![Vec::new(); width], vec![Vec::new(); width]);
        kept[0].push(0);
        if let Some(first) = numbers[0].get_mut(classes[0][0] as usize) {
            *first = 0;
        }
        while layers[0].len() < radix * kept[0].len() {
            for (layer, row) in layers.iter_mut().enumerate() {
                let later = (layer + 1) % width;
                while row.len() < radix * kept[layer].len() {
                    let next = self.next(layer, kept[layer][row.len() / radix], row.len() % radix);
                    let class = classes[later].get(next as usize).copied().unwrap_or(DEAD);
                    row.push(numbers[later].get_mut(class as usize).map_or(DEAD, |number| {
                        if *number == DEAD {
                            *number = kept[later].len() as u32;
                            kept[later].push(next);
                        }
                        *number
                    }));
                }
            }
        }
        let accepts = kept[0].iter().map(|&state| self.is_accepting(state)).collect();
        Self { numeration: self.numeration, tracks: self.tracks.clone(), layers, accepts }
    }
}
