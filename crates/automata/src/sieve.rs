//! The outcomes of a box of positions, from the automaton of the moves. It goes back from each lost position to those
//! that can move to it, which is quick however wastefully the rule lists its options.

use itertools::Itertools;
use logic::{Formula, Game, Linear, Var};

use crate::automaton::DEAD;
use crate::learn::{Label, Table};
use crate::{Automaton, Decider, Flow};

pub(crate) struct Sieve<'a, 'w> {
    game: &'a Game,
    moves: &'a Automaton,
    decider: &'a Decider<'w>,
    /// Whether every move leads to an earlier cell.
    is_in_order: bool,
}

/// Goes through the cells that an automaton accepts.
struct Walk<'a, F> {
    automaton: &'a Automaton,
    table: &'a Table,
    /// From the highest.
    places: &'a [usize],
    /// For an automaton of moves, the digits after the move: those of the highest place first.
    after: Option<&'a [u8]>,
    heaps: Vec<usize>,
    steps: usize,
    visit: F,
}

impl<F: FnMut(usize)> Walk<'_, F> {
    fn go(&mut self, place: usize, heap: usize, node: u32, cell: usize) {
        if place == self.places.len() {
            return if self.automaton.is_accepting(node) {
                (self.visit)(cell)
            };
        }
        let (width, before, worth) = (self.heaps.len(), self.heaps[heap], self.places[place]);
        let (later_place, later_heap) = if heap + 1 == width { (place + 1, 0) } else { (place, heap + 1) };
        self.steps += 1;
        for digit in 0..self.automaton.numeration.radix() {
            if before + digit * worth >= self.table.sizes[heap] {
                break;
            }
            let next = match self.after {
                Some(after) => self.automaton.next(
                    2 * heap + 1,
                    self.automaton.next(2 * heap, node, digit),
                    after[place * width + heap].into(),
                ),
                None => self.automaton.next(heap, node, digit),
            };
            if next != DEAD {
                self.heaps[heap] = before + digit * worth;
                self.go(later_place, later_heap, next, cell + digit * worth * self.table.strides[heap]);
            }
        }
        self.heaps[heap] = before;
    }
}

impl<'a, 'w> Sieve<'a, 'w> {
    pub fn new(game: &'a Game, moves: &'a Automaton, decider: &'a Decider<'w>) -> Flow<Self> {
        let is_earlier = (0..game.heaps).rev().fold(Formula::FALSE, |later, index| {
            let (before, after) = (Var::heap(index), Var::after(index));
            Formula::any([Formula::less(after, before), Formula::all([Formula::equal(after, before), later])])
        });
        let is_in_order = moves.and(&decider.automaton(&!is_earlier, None, &[])?, decider.work)?.is_empty();
        Ok(Self { game, moves, decider, is_in_order })
    }

    /// The table of the largest box within these sizes on which nothing outside them bears.
    pub fn table(&self, sizes: &[usize]) -> Flow<Table> {
        let (frame, work) = (Table::unknown(sizes, self.decider.work)?, self.decider.work);
        let largest = sizes.iter().copied().max().unwrap_or(0);
        let places = self
            .decider
            .numeration
            .places()
            .map_while(|place| usize::try_from(place).ok().filter(|&place| place < largest));
        let places = places.collect_vec().into_iter().rev().collect_vec();
        let (mut heaps, mut digits) = (vec![0; sizes.len()], vec![0; sizes.len() * places.len()]);
        let mut each = |automaton: &Automaton, to: Option<usize>, visit: &mut dyn FnMut(usize)| {
            for (heap, mut rest) in to.into_iter().flat_map(|cell| frame.heaps(cell)).enumerate() {
                for (place, &worth) in places.iter().enumerate() {
                    let digit = if rest < worth { 0 } else { rest / worth };
                    (digits[place * sizes.len() + heap], rest) = (digit as u8, rest - digit * worth);
                }
            }
            let (after, own) = (to.map(|_| &digits[..]), std::mem::take(&mut heaps));
            let mut walk = Walk { automaton, table: &frame, places: &places, after, heaps: own, steps: 0, visit };
            walk.go(0, 0, 0, 0);
            heaps = walk.heaps;
            work.spend(walk.steps * 2 / 3 + 2)
        };
        let of = |formula: Formula| self.decider.on_heaps(&formula, None, sizes.len());
        let is_outside =
            |to: &[Linear]| Formula::any(to.iter().zip(sizes).map(|(heap, &size)| Formula::at_most(size as i64, heap)));
        let is_inside = !is_outside(&Linear::heaps(sizes.len()));
        // A cell is lost until a move is found that wins, or that leads to what is not known.
        let mut labels = vec![Label::Lost; frame.labels.len()];
        each(&of(self.game.moves.with(|to| Formula::all([is_inside.clone(), is_outside(to)])))?, None, &mut |cell| {
            labels[cell] = Label::Unknown
        })?;
        if self.game.is_misere {
            each(&of(!self.game.moves.has_any())?, None, &mut |cell| labels[cell] = Label::Won)?;
        }
        let mut sources = |cell, visit: &mut dyn FnMut(usize)| each(self.moves, Some(cell), visit);
        if self.is_in_order {
            (0..labels.len()).try_for_each(|cell| pass_on(&mut labels, cell, &mut sources))?;
        } else {
            // Each cell waits for all its options.
            work.limits.ensure_room::<[u32; 3]>(labels.len())?;
            let mut open = vec![0u32; labels.len()];
            (0..labels.len()).try_for_each(|cell| sources(cell, &mut |source| open[source] += 1))?;
            let mut ready = open.iter().positions(|&options| options == 0).collect_vec();
            while let Some(cell) = ready.pop() {
                let label = labels[cell];
                sources(cell, &mut |source| {
                    labels[source] = labels[source].with_option(label);
                    open[source] -= 1;
                    ready.extend((open[source] == 0).then_some(source));
                })?;
            }
        }
        Table { labels, ..frame }.known_box(work)
    }
}

fn pass_on(labels: &mut [Label], cell: usize, sources: &mut impl FnMut(usize, &mut dyn FnMut(usize)) -> Flow) -> Flow {
    match labels[cell] {
        Label::Won => Ok(()),
        label => sources(cell, &mut |source| labels[source] = labels[source].with_option(label)),
    }
}

impl Label {
    #[inline]
    fn with_option(self, option: Self) -> Self {
        match (self, option) {
            (_, Self::Lost) => Self::Won,
            (Self::Lost, Self::Unknown) => Self::Unknown,
            _ => self,
        }
    }
}
