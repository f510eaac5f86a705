//! The automaton that a table suggests, by the method of Trakhtenbrot and Barzdin.
//!
//! Two beginnings are taken for one state if every ending that the table holds for both has the same outcome after each.
//! The numbers with one beginning and so many more digits lie side by side, so those endings are a box of the table.

use std::cell::Cell;

use logic::Numeration;
use smallvec::SmallVec;

use super::{Fold, Label, Table};
use crate::{Automaton, Flow, Work};

const MOST_STATES: usize = 2000;
const MOST_COLUMNS: usize = 1 << 12;
/// A state is no more than a guess unless the table shows so many digits after each of its columns.
const LEAST_EVIDENCE: usize = 1;

/// The first digits of one heap. With r digits to come they are worth `u` times place r and `v` times b times place r - 1.
#[derive(Clone, Copy, Default)]
struct Beginning {
    u: i64,
    v: i64,
    is_restricted: bool,
}

#[derive(Clone)]
struct State {
    heaps: SmallVec<[Beginning; 4]>,
    digits: usize,
}

struct Learner<'a> {
    table: &'a Table,
    folds: &'a [Option<Fold>],
    /// For each number of digits to come: what `u` and `v` are worth, and the endings without and with a restriction.
    worths: Vec<[i64; 2]>,
    endings: Vec<[usize; 2]>,
    steps: Cell<usize>,
}

/// The table goes on without end in a heap that has a fold.
pub fn fit_digits(
    table: &Table,
    folds: &[Option<Fold>],
    numeration: Numeration,
    work: &Work,
) -> Flow<Option<Automaton>> {
    let (heaps, radix, [a, b]) = (table.sizes.len(), numeration.radix(), numeration.recurrence());
    let side =
        table.sizes.iter().zip(folds).filter(|(_, fold)| fold.is_none()).map(|(&size, _)| size).min().unwrap_or(0);
    let places: Vec<i64> = numeration
        .places()
        .map_while(|place| i64::try_from(place).ok().filter(|&place| place <= side as i64))
        .collect();
    let columns =
        radix.checked_pow(heaps as u32).filter(|&columns| columns <= MOST_COLUMNS && places.len() > LEAST_EVIDENCE + 2);
    let Some(columns) = columns else { return Ok(None) };
    let mut endings = vec![[false, true].map(|is_restricted| usize::from(numeration.may_end(is_restricted)))];
    for shorter in 0..places.len() {
        let count = |state| {
            (0..radix)
                .filter_map(|digit| numeration.after(state, digit))
                .map(|next| endings[shorter][usize::from(next)])
                .sum()
        };
        endings.push([false, true].map(count));
    }
    let before = [numeration.second_place() - a].into_iter().chain(places.iter().map(|place| b * place));
    let worths = places.iter().zip(before).map(|(&place, before)| [place, before]).collect();
    let (learner, length) = (Learner { table, folds, worths, endings, steps: Cell::new(0) }, places.len() - 1);

    let mut states = vec![State { heaps: SmallVec::from_elem(Beginning::default(), heaps), digits: 0 }];
    let (mut labels, mut next) = (vec![learner.label(&states[0])], Vec::new());
    while let Some(state) = states.get(next.len() / columns) {
        let longer = |(index, heap): (usize, &Beginning)| {
            let digit = next.len() % columns / radix.pow((heaps - 1 - index) as u32) % radix;
            let is_restricted = numeration.after(heap.is_restricted, digit)?;
            Some(Beginning { u: a * heap.u + b * heap.v + digit as i64, v: heap.u, is_restricted })
        };
        let Some(heaps) = state.heaps.iter().enumerate().map(longer).collect() else {
            next.push(None);
            continue;
        };
        let longer = State { heaps, digits: state.digits + 1 };
        let same = states.iter().position(|known| learner.are_alike(known, &longer, length - longer.digits));
        work.spend(learner.steps.take() / 4 + states.len() / 4)?;
        next.push(Some(same.unwrap_or(states.len())));
        match same {
            Some(same) if labels[same] == Label::Unknown => labels[same] = learner.label(&longer),
            Some(_) => {}
            None if longer.digits + 1 + LEAST_EVIDENCE > length || states.len() == MOST_STATES => return Ok(None),
            None => {
                labels.push(learner.label(&longer));
                states.push(longer);
            }
        }
    }
    Automaton::by_columns(
        numeration,
        heaps,
        |state, column| next[state * columns + column],
        |state| labels[state] == Label::Lost,
        work,
    )
    .map(Some)
}

impl Learner<'_> {
    fn first(&self, heap: Beginning, to_come: usize) -> usize {
        (heap.u * self.worths[to_come][0] + heap.v * self.worths[to_come][1]) as usize
    }

    fn offset(&self, index: usize, heap: usize) -> usize {
        self.folds[index].map_or(heap, |fold| fold.class(heap)) * self.table.strides[index]
    }

    fn label(&self, state: &State) -> Label {
        if state.heaps.iter().any(|heap| self.endings[0][usize::from(heap.is_restricted)] == 0) {
            return Label::Won;
        }
        self.table.labels[state
            .heaps
            .iter()
            .enumerate()
            .map(|(index, &heap)| self.offset(index, self.first(heap, 0)))
            .sum::<usize>()]
    }

    fn are_alike(&self, a: &State, b: &State, most_to_come: usize) -> bool {
        a.heaps.iter().zip(&b.heaps).all(|(a, b)| a.is_restricted == b.is_restricted)
            && (0..=most_to_come).all(|to_come| self.agree(&a.heaps, &b.heaps, to_come, 0, [0, 0]))
    }

    /// Compares the boxes from heap `index` on. The earlier heaps have come to these cells.
    fn agree(&self, a: &[Beginning], b: &[Beginning], to_come: usize, index: usize, [x, y]: [usize; 2]) -> bool {
        let (from_a, from_b) = (self.first(a[index], to_come), self.first(b[index], to_come));
        let mut len = self.endings[to_come][usize::from(a[index].is_restricted)];
        if let Some(Fold { start, period }) = self.folds[index] {
            len = len.min(start + period);
        }
        self.steps.set(self.steps.get() + 4 + len / 4);
        let mut cells =
            (0..len).map(|step| [x + self.offset(index, from_a + step), y + self.offset(index, from_b + step)]);
        if index + 1 < a.len() {
            return cells.all(|cells| self.agree(a, b, to_come, index + 1, cells));
        }
        // Only a won cell and a lost one add up to 1.
        cells.all(|[x, y]| self.table.labels[x] as u8 + self.table.labels[y] as u8 != 1)
    }
}
