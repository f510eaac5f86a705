//! Finding a measure that shows that play ends: weighted totals of the heaps, of which the first to change falls.

use dashu_int::IBig;
use itertools::Itertools;
use logic::{Formula, Linear, Var, Vars};

use crate::{Automaton, Decider, Flow};

/// So many lists of weights are held against the moves that have been seen, and so many of them against all moves.
const MOST_WEIGHTS: usize = 60_000;
const MOST_TRIALS: usize = 40;

/// `moves` has a track for each heap before and after.
pub(crate) fn find(moves: &Automaton, heaps: usize, decider: &Decider) -> Flow<Option<Vec<Linear>>> {
    let (mut rest, mut measure) = (moves.clone(), Vec::new());
    while !rest.is_empty() || measure.is_empty() {
        let mut search = Search { moves: &rest, heaps, decider, seen: Vec::new() };
        let Some((weights, sum)) =
            search.weights(true).transpose().or_else(|| search.weights(false).transpose()).transpose()?
        else {
            return Ok(None);
        };
        rest = search.with(&Formula::equal(search.fall(&weights), 0))?;
        measure.push(sum);
    }
    Ok(Some(measure))
}

struct Search<'a, 'w> {
    moves: &'a Automaton,
    heaps: usize,
    decider: &'a Decider<'w>,
    /// What some moves take from each heap.
    seen: Vec<Vec<IBig>>,
}

impl Search<'_, '_> {
    fn fall(&self, weights: &[i64]) -> Linear {
        Linear::weighted(weights, &Linear::heaps(self.heaps)) - Linear::weighted(weights, &Linear::afters(self.heaps))
    }

    fn with(&self, formula: &Formula) -> Flow<Automaton> {
        self.moves.and(&self.decider.automaton(formula, None, &[])?, self.decider.work)
    }

    /// Weights whose total every move lowers, or else none raises and some lower. With them goes that total, made so
    /// that it is not negative where there is a move.
    fn weights(&mut self, is_strict: bool) -> Flow<Option<(Vec<i64>, Linear)>> {
        let (least, mut trials) = (IBig::from(is_strict), 0);
        for weights in candidates(self.heaps) {
            let fall =
                |taken: &Vec<IBig>| taken.iter().zip(&weights).map(|(taken, &weight)| taken * weight).sum::<IBig>();
            self.decider.work.spend(1)?;
            if self.seen.iter().rev().any(|taken| fall(taken) < least) {
                continue;
            }
            trials += 1;
            if trials > MOST_TRIALS {
                break;
            }
            if let Some(example) =
                self.with(&Formula::less(self.fall(&weights), Linear::number(least.clone())))?.example()
            {
                self.seen
                    .push(example.into_iter().tuples().map(|(before, after)| IBig::from(before) - after).collect());
            } else if (is_strict || !self.with(&Formula::less(0, self.fall(&weights)))?.is_empty())
                && let Some(sum) = self.made_natural(Linear::weighted(&weights, &Linear::heaps(self.heaps)))?
            {
                return Ok(Some((weights, sum)));
            }
        }
        Ok(None)
    }

    fn made_natural(&self, sum: Linear) -> Flow<Option<Linear>> {
        if sum.is_natural() {
            return Ok(Some(sum));
        }
        let (lift, work) = (Vars::default().fresh(), self.decider.work);
        let mut tracks = (0..self.heaps).flat_map(|index| [Var::after(index), Var::heap(index)]);
        let too_little = tracks
            .try_fold(self.with(&Formula::less(sum.clone() + lift, 0))?, |rest, track| rest.exists(track, work))?;
        Ok(too_little.complement(work)?.least(lift, work)?.map(|lift| sum + Linear::number(lift)))
    }
}

/// The total first, then natural weights, and then those of either sign, each by the sum of their sizes.
fn candidates(heaps: usize) -> impl Iterator<Item = Vec<i64>> {
    let natural = move || {
        let of_size = move |size: i64| {
            let parts = move |cuts: Vec<i64>| {
                [0].into_iter().chain(cuts).chain([size]).tuple_windows().map(|(a, b)| b - a).collect_vec()
            };
            (0..=size)
                .rev()
                .combinations_with_replacement(heaps - 1)
                .map(move |cuts| parts(cuts.into_iter().rev().collect()))
        };
        (1..=if heaps == 1 { 1 } else { 100 }).flat_map(of_size)
    };
    let signs = |weights: Vec<i64>| {
        weights.into_iter().map(|weight| [weight, -weight].into_iter().dedup()).multi_cartesian_product().skip(1)
    };
    [vec![1; heaps]]
        .into_iter()
        .chain(natural().take(MOST_WEIGHTS))
        .chain(natural().flat_map(signs).take(MOST_WEIGHTS / 10))
}
