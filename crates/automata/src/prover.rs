//! The steps of a proof about one game, and the search for its law.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use dashu_int::UBig;
use itertools::Itertools;
use logic::{Formula, Game, Linear, Measure, Numeration, Reading, Relation, Var};

use crate::learn::{self, Periodic, Pieces, Table};
use crate::sieve::Sieve;
use crate::spot_check::seems_closed;
use crate::{Automaton, Decider, Flow, Halt, Work, measure};

/// The side of the first table, for one heap, two, and so on.
const FIRST_SIDES: [usize; 6] = [64, 32, 12, 8, 6, 4];
const MOST_CELLS: usize = 1 << 25;
/// The steps for making a guess into an automaton, and for proving one that has passed its spot check.
const TRIALS: [u64; 2] = [30_000_000, 150_000_000];

/// A law that is closed under the moves.
pub struct Learned {
    pub law: Automaton,
    /// At most one of these two says the same in another way.
    pub periodic: Option<Periodic>,
    pub pieces: Option<Pieces>,
}

pub struct Prover<'a> {
    pub game: &'a Game,
    pub work: &'a Work<'a>,
    /// The numeration that the moves need.
    needed: Option<Numeration>,
    deciders: RefCell<BTreeMap<Numeration, Rc<Decider<'a>>>>,
    unclosed: Formula,
    /// The sides of the largest table that a law has been sought in.
    pub reached: RefCell<Vec<usize>>,
}

impl<'a> Prover<'a> {
    /// `None` if the moves and these other needs come to two numerations.
    pub fn new(game: &'a Game, needs: impl IntoIterator<Item = Numeration>, work: &'a Work<'a>) -> Option<Self> {
        let needed = game.moves.numerations().into_iter().chain(needs).unique().at_most_one().ok()?;
        let (deciders, reached) = Default::default();
        Some(Self { game, work, needed, deciders, unclosed: game.unclosed(), reached })
    }

    pub fn decider(&self, numeration: Numeration) -> Rc<Decider<'a>> {
        self.deciders
            .borrow_mut()
            .entry(numeration)
            .or_insert_with(|| Decider::new(numeration, self.work).into())
            .clone()
    }

    /// Whether a law in this numeration can be tried.
    pub fn takes(&self, numeration: Numeration) -> bool {
        self.needed.is_none_or(|needed| needed == numeration)
    }

    pub fn own_decider(&self) -> Rc<Decider<'a>> {
        self.decider(self.needed.unwrap_or(Numeration::BINARY))
    }

    /// The first trouble of a reading that is met, with the least heaps at which it is.
    pub fn trouble<'r>(&self, reading: &'r Reading, heaps: usize) -> Flow<Option<(&'r str, Vec<UBig>)>> {
        for (trouble, words) in &reading.troubles {
            let decider = self.decider(trouble.numerations().pop_first().unwrap_or(Numeration::BINARY));
            let met = decider.automaton(trouble, None, &[])?;
            if !met.is_empty() {
                return Ok(decider.least(&met, heaps)?.map(|at| (&words[..], at)));
            }
        }
        Ok(None)
    }

    /// It has a track for each heap before and after.
    fn moves_in(&self, numeration: Numeration) -> Flow<Automaton> {
        let moves = Formula::any(self.game.moves.cases.iter().map(Game::leads_to));
        self.decider(numeration).automaton(&moves, None, &self.tracks())
    }

    /// Sums of heaps that show that play ends. The first is the total, if every move lowers that.
    pub fn find_measure(&self) -> Flow<Option<Vec<Linear>>> {
        let decider = self.own_decider();
        measure::find(&self.moves_in(decider.numeration)?, self.game.heaps, &decider)
    }

    /// The heaps before and after a move that does not lower the measure, if there is one.
    pub fn unmeasured(&self, measure: &Measure) -> Flow<Option<[Vec<UBig>; 2]>> {
        let moves = self.own_decider().automaton(&Formula::any(self.game.unmeasured(measure)), None, &self.tracks())?;
        Ok(moves.example().map(|both| [0, 1].map(|side| both.iter().skip(side).step_by(2).cloned().collect())))
    }

    fn tracks(&self) -> Vec<Var> {
        (0..self.game.heaps).flat_map(|index| [Var::heap(index), Var::after(index)]).collect()
    }

    /// A position at which a law is wrong, unless it is right. Below the lowest at which it is not closed it is right,
    /// so there the moves have the last word.
    pub fn counterexample(&self, law: &Automaton, measure: &Measure) -> Flow<Option<Vec<UBig>>> {
        let (unclosed, decider) = (self.unclosed(law)?, self.decider(law.numeration()));
        if unclosed.is_empty() {
            return Ok(None);
        }
        let lowest = decider.on_heaps(&self.game.lowest_in_law(measure), Some(&unclosed), self.game.heaps)?;
        Ok(Some(decider.least(&lowest, self.game.heaps)?.expect("a measure cannot fall for ever")))
    }

    /// Visits the options of a position that an automaton accepts, for as long as `visit` gives true.
    pub fn each_option_in(&self, law: &Automaton, from: &[UBig], visit: &mut dyn FnMut(Vec<UBig>) -> bool) -> Flow {
        let (at, decider) = (Formula::at(from), self.decider(law.numeration()));
        let afters = (0..from.len()).map(Var::after).collect_vec();
        let mut goes_on = true;
        for case in &self.game.moves.cases {
            let moves = Formula::exists(
                (0..from.len()).map(Var::heap).collect(),
                Formula::all([at.clone(), Game::leads_to(case)]),
            );
            let lost = Formula::all([moves, Formula::Holds(Relation::Law, afters.clone())]);
            decider.automaton(&lost, Some(law), &afters)?.each_accepted(self.work, &mut |to| {
                goes_on = visit(to);
                goes_on
            })?;
            if !goes_on {
                break;
            }
        }
        Ok(())
    }

    /// The positions at which a law is not what the moves make of it.
    fn unclosed(&self, law: &Automaton) -> Flow<Automaton> {
        self.decider(law.numeration()).on_heaps(&self.unclosed, Some(law), self.game.heaps)
    }

    /// Guesses laws from ever larger tables, until one is closed. Play has to end.
    pub fn learn(&self) -> Flow<Learned> {
        let (decider, heaps) = (self.own_decider(), self.game.heaps);
        let moves = self.moves_in(decider.numeration)?;
        let sieve = Sieve::new(self.game, &moves, &decider)?;
        let mut sizes = vec![FIRST_SIDES.get(heaps - 1).copied().unwrap_or(3); heaps];
        let mut round = Round { prover: self, tried: Vec::new(), too_costly: Vec::new(), beyond: Vec::new() };
        while sizes
            .iter()
            .try_fold(1usize, |cells, &size| cells.checked_mul(size))
            .is_some_and(|cells| cells <= MOST_CELLS)
        {
            let table = sieve.table(&sizes)?;
            self.work.limits.report("positions", table.labels.len() as u64, None);
            self.reached.replace(table.sizes.clone());
            let folds = learn::folds(&table, self.work)?;
            round.beyond = vec![false; heaps];
            if let Some(learned) = round.guess(&table, &folds)? {
                return Ok(learned);
            }
            // A heap in which the table seems to repeat grows only when a guess has failed beyond it.
            let grows =
                folds.iter().zip(&round.beyond).map(|(fold, &is_beyond)| fold.is_none() || is_beyond).collect_vec();
            let count = grows.iter().filter(|&&grows| grows).count();
            for (size, _) in sizes.iter_mut().zip(grows).filter(|(_, grows)| *grows || count == 0) {
                *size += if count > 2 { size.div_ceil(2) } else { *size };
            }
        }
        Err(Halt::Spent)
    }
}

struct Round<'a, 'w> {
    prover: &'a Prover<'w>,
    tried: Vec<Automaton>,
    /// The numerations in which the moves themselves took too many steps.
    too_costly: Vec<Numeration>,
    /// The heaps in which a guess has failed outside the table.
    beyond: Vec<bool>,
}

impl Round<'_, '_> {
    fn guess(&mut self, table: &Table, folds: &[Option<learn::Fold>]) -> Flow<Option<Learned>> {
        let Prover { work, game, .. } = self.prover;
        let (decider, mut folds) = (self.prover.own_decider(), folds);
        let unfolded = vec![None; folds.len()];
        if let Some(periodic) = Periodic::of(table, folds) {
            let law = work.within(TRIALS[1], || periodic.automaton(&decider))?;
            if let Some(law) = self.closed(law, table)? {
                return Ok(Some(Learned { law, periodic: Some(periodic), pieces: None }));
            }
            folds = &unfolded;
        }
        if let Some(pieces) = Pieces::fit(&table.sample(), game.heaps, work)? {
            let law = work.within(TRIALS[0], || decider.on_heaps(&pieces.formula(), None, game.heaps))?;
            if let Some(law) = self.closed(law, table)? {
                return Ok(Some(Learned { law, periodic: None, pieces: Some(pieces) }));
            }
        }
        let numerations = Numeration::all().filter(|&numeration| self.prover.takes(numeration));
        let mut laws: Vec<_> = numerations
            .filter_map(|numeration| learn::fit_digits(table, folds, numeration, work).transpose())
            .try_collect()?;
        laws.sort_by_key(Automaton::states);
        for law in laws {
            if !self.is_plausible(&law)? {
                // The table may only seem to repeat.
                self.beyond
                    .iter_mut()
                    .zip(folds)
                    .for_each(|(is_beyond, fold)| *is_beyond |= fold.is_some_and(|fold| fold.period > 1));
                continue;
            }
            if let Some(law) = self.closed(Some(law), table)? {
                return Ok(Some(Learned { law, periodic: None, pieces: None }));
            }
        }
        Ok(None)
    }

    /// Whether an automaton that was learned from its digits is worth a proof.
    fn is_plausible(&mut self, law: &Automaton) -> Flow<bool> {
        let (Prover { work, game, .. }, numeration) = (self.prover, law.numeration());
        if self.too_costly.contains(&numeration) {
            return Ok(false);
        }
        let Some(moves) = work.within(TRIALS[0], || self.prover.moves_in(numeration))? else {
            self.too_costly.push(numeration);
            return Ok(false);
        };
        Ok(work.within(TRIALS[0], || seems_closed(law, &moves, game.is_misere, work))? == Some(true))
    }

    fn closed(&mut self, law: Option<Automaton>, table: &Table) -> Flow<Option<Automaton>> {
        let Some(law) = law.filter(|law| !self.tried.contains(law)) else { return Ok(None) };
        self.tried.push(law.clone());
        let Some(unclosed) = self.prover.work.within(TRIALS[1], || self.prover.unclosed(&law))? else {
            return Ok(None);
        };
        let Some(example) = unclosed.example() else { return Ok(Some(law)) };
        for ((is_beyond, heap), &size) in self.beyond.iter_mut().zip(example).zip(&table.sizes) {
            *is_beyond |= heap >= size.into();
        }
        Ok(None)
    }
}
