//! The positions of a bounded universe that no sum within it tells apart in misère play.

use std::cmp::Reverse;
use std::collections::HashMap;

use base::error::{Error, Result};
use base::words::grouped;
use data::Rules;
use engine::position::{Mode, Position};
use engine::rules::Lab;
use fixedbitset::FixedBitSet;
use foldhash::fast::FixedState;
use indexmap::IndexMap;
use itertools::Itertools;

use super::genus::impartial_term;

/// Every pair of positions is added, so more than this would take days.
const MAX_POSITIONS: usize = 200_000;
const MAX_HEAPS: usize = 100;

/// Heap sizes, ascending, without empty heaps.
type Heaps = Vec<usize>;

pub struct MisereClasses {
    pub rules: Rules,
    /// The universe has `positions` positions, of at most `count` heaps of at most `size`.
    pub positions: usize,
    pub count: usize,
    pub size: usize,
    /// The first member of each class.
    pub members: Vec<Position>,
    /// Positions whose addition tells the classes apart.
    pub tests: Vec<Position>,
}

pub fn classes(rules: &Rules, size: usize, count: usize, lab: &Lab) -> Result<MisereClasses> {
    let universe = universe(size, count, lab)?;
    let singles = (1..=size.min(universe.len())).map(|heap| impartial_term(&rules.position(&[heap.into()], lab)?));
    let singles: Vec<Position> = singles.try_collect()?;
    let misere = |heaps: &[usize]| -> Result<Position> {
        Ok(Position::sum(&heaps.iter().map(|heap| singles[heap - 1].clone()).collect_vec())?.misere())
    };

    // A class is known by the positions beside which it is lost, and stands here with its first member.
    let mut classes = IndexMap::<FixedBitSet, usize, FixedState>::default();
    let mut lost = HashMap::<Heaps, bool, FixedState>::default();
    for (index, heaps) in universe.iter().enumerate() {
        lab.limits.report("positions", index as u64, Some(universe.len() as u64));
        let mut row = FixedBitSet::with_capacity(universe.len());
        for (test, added) in universe.iter().enumerate() {
            lab.limits.check()?;
            let sum: Heaps = heaps.iter().merge(added).copied().collect();
            if lost.len() == lost.capacity() {
                lab.limits.ensure_room::<[Heaps; 3]>(lost.len())?;
            }
            let loses = |sum: &Heaps| -> Result<bool> { Ok(misere(sum)?.loses(lab)?.0) };
            let is_lost = lost.get(&sum).map_or_else(|| loses(&sum), |&known| Ok(known))?;
            lost.insert(sum, is_lost);
            row.set(test, is_lost);
        }
        classes.entry(row).or_insert(index);
    }

    let (rows, members): (Vec<_>, Vec<_>) = classes.into_iter().unzip();
    let position = |&index: &usize| misere(&universe[index]).map(|game| game.in_mode(Mode::default()));
    let tests = separating_tests(&rows, &members, lab)?.iter().map(position).try_collect()?;
    let members = members.iter().map(position).try_collect()?;
    Ok(MisereClasses { rules: rules.clone(), positions: universe.len(), count, size, members, tests })
}

/// By the number of counters, and then as `multisets` orders them.
fn universe(size: usize, count: usize, lab: &Lab) -> Result<Vec<Heaps>> {
    let mut universe = vec![Heaps::new()];
    let mut next = 0;
    while let Some(heaps) = universe.get(next).filter(|heaps| heaps.len() < count).cloned() {
        for heap in heaps.last().copied().unwrap_or(1)..=size {
            lab.limits.check()?;
            if universe.len() == MAX_POSITIONS || heaps.len() == MAX_HEAPS {
                return Err(Error::input(format!(
                    "a universe has at most {} positions, of at most {MAX_HEAPS} heaps",
                    grouped(MAX_POSITIONS)
                )));
            }
            universe.push([&heaps[..], &[heap]].concat());
        }
        next += 1;
    }
    universe.sort_by_cached_key(|heaps| (heaps.iter().sum::<usize>(), Reverse(count - heaps.len()), heaps.clone()));
    Ok(universe)
}

/// Takes the test that parts most pairs until none is left, and then drops those that later ones made needless.
/// Members of one class are the same test, so only the first of each is tried.
fn separating_tests(rows: &[FixedBitSet], candidates: &[usize], lab: &Lab) -> Result<Vec<usize>> {
    let split = |groups: Vec<Vec<usize>>, &test: &usize| -> Vec<Vec<usize>> {
        let halves = groups.into_iter().map(|group| group.into_iter().partition(|&class| rows[class][test]));
        halves.flat_map(<[Vec<usize>; 2]>::from).filter(|group| group.len() > 1).collect()
    };
    let all = || if rows.len() > 1 { vec![(0..rows.len()).collect_vec()] } else { Vec::new() };
    let (mut tests, mut confused) = (Vec::new(), all());
    while !confused.is_empty() {
        let mut best = (0, 0);
        for &test in candidates {
            lab.limits.check()?;
            let parted = |group: &Vec<usize>| {
                let lost = group.iter().filter(|&&class| rows[class][test]).count() as u64;
                lost * (group.len() as u64 - lost)
            };
            best = std::cmp::max_by_key((confused.iter().map(parted).sum(), test), best, |&(pairs, _)| pairs);
        }
        confused = split(confused, &best.1);
        tests.push(best.1);
    }
    for spare in (0..tests.len()).rev() {
        lab.limits.check()?;
        if tests[..spare].iter().chain(&tests[spare + 1..]).fold(all(), split).is_empty() {
            tests.remove(spare);
        }
    }
    Ok(tests)
}
