//! All equilibria: the supports are sifted, those that pass are decided, and the results are put together.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use base::error::Result;
use base::limits::Limits;
use base::threads;
use itertools::{Either, Itertools};

use super::decide::{Solver, Verdict};
use super::describe::Setting;
use super::path::at_end_of_path;
use super::supports::{Passed, Sieve};
use super::{Detail, Equilibria, Equilibrium, Game, Kind};
use crate::profile::failed_check;

/// The steps of exact work on one support, while the list may yet be complete and once it cannot be.
const EFFORT: [u64; 2] = [60_000_000, 3_000_000];
/// When so many steps have gone on a list that cannot be complete, a support gets only a tenth as many.
const PATIENCE: u64 = 200_000_000;
/// So many supports get the same effort, so that the number of threads changes nothing.
const BATCH: usize = 16;
/// The most mixed points that stand for continua.
const MOST_SAMPLES: usize = 100;
/// With no more strategies in all, going through the supports is quick.
const FEW_STRATEGIES: usize = 13;

/// An equilibrium that is proved, or else a profile with a tiny regret.
pub fn one_equilibrium(game: &Game, detail: Detail, limits: &Limits) -> Result<Equilibria> {
    let mut found = at_end_of_path(game, detail, limits)?;
    if found.kind == Kind::Approximate && game.sizes.iter().sum::<usize>() <= FEW_STRATEGIES {
        found = equilibria(game, detail, limits)?.list.swap_remove(0);
    }
    Ok(Equilibria { list: vec![found], complete: false, continua: Vec::new(), undecided: Vec::new() })
}

/// Every equilibrium, or else the isolated ones that are found, with points of the rest.
pub fn equilibria(game: &Game, detail: Detail, limits: &Limits) -> Result<Equilibria> {
    let sieve = Sieve::new(game, limits)?;
    let passing = each_of(sieve.count, 64, limits, &|number| {
        if number % 64 == 63 {
            limits.report("supports", number as u64, Some(sieve.count as u64));
        }
        sieve.passing(number, limits)
    })?;
    let (mut supports, undecided): (Vec<_>, Vec<_>) = passing.into_iter().partition_map(|passed| match passed {
        Passed::Support(support) => Either::Left(support),
        Passed::TooManyTies(support) => Either::Right(support),
    });
    supports.sort_by_key(|support| support.iter().map(Vec::len).sum::<usize>());

    let mut found = Equilibria { list: Vec::new(), complete: undecided.is_empty(), continua: Vec::new(), undecided };
    let mut wasted = 0;
    for (number, batch) in supports.chunks(BATCH).enumerate() {
        limits.report("likely supports", (number * BATCH) as u64, Some(supports.len() as u64));
        let effort = EFFORT[usize::from(!found.complete)] / if wasted > PATIENCE { 10 } else { 1 };
        let is_large = batch.iter().any(|support| support.iter().map(Vec::len).product::<usize>() > 16);
        let decided = each_of(batch.len(), if is_large { 2 } else { usize::MAX }, limits, &|at| {
            Ok(vec![Solver::new(Setting { game, support: &batch[at], detail }, effort, limits)?.decide()?])
        })?;
        for (support, mut findings) in batch.iter().zip(decided) {
            match findings.verdict {
                Verdict::Settled => {}
                Verdict::Continuum => limits.push(&mut found.continua, support.clone())?,
                Verdict::Undecided => limits.push(&mut found.undecided, support.clone())?,
            }
            if findings.verdict != Verdict::Settled {
                let has_room = found.continua.len() + found.undecided.len() <= MOST_SAMPLES;
                findings.equilibria.retain(|each| has_room || each.kind == Kind::Regular);
                findings.equilibria = findings.equilibria.into_iter().sorted().dedup_by(is_same).collect();
                found.complete = false;
            }
            wasted += if found.complete { 0 } else { findings.spent };
            findings.equilibria.into_iter().try_for_each(|each| limits.push(&mut found.list, each))?;
        }
    }
    if found.list.is_empty() {
        // By Nash's theorem there is one.
        return match found.complete {
            true => Err(failed_check()),
            false => Ok(Equilibria { list: vec![at_end_of_path(game, detail, limits)?], ..found }),
        };
    }
    mark_segments(&mut found.list, limits)?;
    found.list.sort();
    Ok(found)
}

fn is_same(first: &Equilibrium, second: &Equilibrium) -> bool {
    first.strategies.iter().flatten().zip(second.strategies.iter().flatten()).all(|(a, b)| a.value == b.value)
}

/// Two equilibria that differ for only one player are joined by a segment of equilibria.
fn mark_segments(list: &mut [Equilibrium], limits: &Limits) -> Result<()> {
    for player in 0..list[0].strategies.len() {
        limits.check()?;
        let exact = (0..list.len()).filter(|&at| list[at].kind != Kind::Regular && list[at].is_exact());
        let alike = exact.into_group_map_by(|&at| (&list[at].strategies[..player], &list[at].strategies[player + 1..]));
        let joined = alike.into_values().filter(|alike| alike.len() > 1).flatten().collect_vec();
        joined.into_iter().for_each(|at| list[at].kind = Kind::Continuum);
    }
    Ok(())
}

/// What each of so many jobs gives, in order. Threads share them if there are at least `worth`.
fn each_of<T: Send>(
    count: usize,
    worth: usize,
    limits: &Limits,
    job: &(dyn Fn(usize) -> Result<Vec<T>> + Sync),
) -> Result<Vec<T>> {
    let Some(pool) = (count >= worth && limits.threads() > 1).then(|| threads::pool(limits.threads())).flatten() else {
        return (0..count).map(job).flatten_ok().collect();
    };
    let (next, (sender, receiver)) = (&AtomicUsize::new(0), mpsc::channel());
    let mut done = pool.in_place_scope(|scope| {
        scope.spawn_broadcast(move |_, _| {
            for number in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&at| at < count) {
                let result = job(number);
                if result.is_err() {
                    next.store(count, Ordering::Relaxed);
                }
                if !result.as_ref().is_ok_and(Vec::is_empty) {
                    drop(sender.send((number, result)));
                }
            }
        });
        threads::messages(receiver, limits).collect_vec()
    });
    done.sort_by_key(|(number, _)| *number);
    done.into_iter().map(|(_, result)| result).flatten_ok().collect()
}
