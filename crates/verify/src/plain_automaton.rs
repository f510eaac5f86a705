//! The textbook automata: a full table from states and columns of digits to states.

use std::collections::{BTreeSet, HashMap};
use std::hash::Hash;

use base::error::{Error, Result};
use base::limits::Limits;
use base::stack::with_stack;
use dashu_int::{IBig, Sign};
use logic::{Formula, Linear, MOST_HEAPS, Numeration, Relation, Var};

/// A larger constant is spelt out on a track of its own.
const LARGEST_COUNTED: i64 = 20;
const LARGEST_FACTOR: i64 = 1 << 24;

#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub numeration: Numeration,
    pub limits: &'a Limits,
}

/// It reads the highest digits first, and starts in state 0. What it says of a word that spells no numbers means
/// nothing, so those are taken out before a track is dropped or an example is sought.
#[derive(Clone)]
pub struct Plain {
    tracks: Vec<Var>,
    next: Vec<Vec<u32>>,
    accepts: Vec<bool>,
}

fn too_large() -> Error {
    Error::input("a number in these rules is too large for the verifier")
}

impl Setting<'_> {
    /// Every column of so many digits, in the order of their numbers.
    fn columns(self, width: usize) -> Result<Vec<Vec<usize>>> {
        let radix = self.numeration.radix();
        let count = radix.saturating_pow(width as u32);
        self.limits.ensure_room::<[usize; 16]>(count)?;
        Ok((0..count)
            .map(|column| (0..width as u32).map(|place| column / radix.pow(place) % radix).collect())
            .collect())
    }

    fn number_of(self, digits: impl DoubleEndedIterator<Item = usize>) -> usize {
        digits.rev().fold(0, |number, digit| number * self.numeration.radix() + digit)
    }

    /// `step` is given a state, the number of a column, and its digits.
    fn build<S: Clone + Eq + Hash>(
        self,
        tracks: Vec<Var>,
        start: S,
        step: impl Fn(&S, usize, &[usize]) -> S,
        accepts: impl Fn(&S) -> bool,
    ) -> Result<Plain> {
        let (columns, mut next) = (self.columns(tracks.len())?, Vec::new());
        let (mut states, mut numbers) = (vec![start.clone()], HashMap::from([(start, 0)]));
        while let Some(state) = states.get(next.len()).cloned() {
            self.limits.check()?;
            if next.len().is_power_of_two() {
                self.limits.ensure_room::<[u32; 3]>(next.len() * (columns.len() + 16))?;
            }
            let row = columns.iter().enumerate().map(|(column, digits)| {
                *numbers.entry(step(&state, column, digits)).or_insert_with_key(|new| {
                    states.push(new.clone());
                    states.len() as u32 - 1
                })
            });
            next.push(row.collect());
        }
        Plain { tracks, next, accepts: states.iter().map(accepts).collect() }.minimal(self)
    }

    /// The words that spell a number on each track.
    fn numbers(self, tracks: &[Var]) -> Result<Plain> {
        let step = |states: &Option<Vec<bool>>, _, digits: &[usize]| {
            states.as_ref()?.iter().zip(digits).map(|(&state, &digit)| self.numeration.after(state, digit)).collect()
        };
        let may_end = |states: &Option<Vec<bool>>| {
            states.as_ref().is_some_and(|states| states.iter().all(|&state| self.numeration.may_end(state)))
        };
        self.build(tracks.into(), Some(vec![false; tracks.len()]), step, may_end)
    }

    /// A sum is kept as (u, v): with r places to go it is u times place r, and b v times place r - 1.
    fn add_column(self, (u, v): (i64, i64), times: &[i64], digits: &[usize]) -> (i64, i64) {
        let [a, b] = self.numeration.recurrence();
        (
            a * u + b * v + times.iter().zip(digits).map(|(times, &digit)| times * digit as i64).sum::<i64>(),
            if b == 0 { 0 } else { u },
        )
    }

    fn at_the_end(self, (u, v): (i64, i64)) -> i64 {
        u + v * (self.numeration.second_place() - self.numeration.recurrence()[0])
    }

    /// `holds` is given the sign of the sum.
    fn of_sum(self, sum: &Linear, holds: fn(i64) -> bool) -> Result<Plain> {
        let Some(constant) = small(&sum.constant).ok().filter(|constant| constant.abs() <= LARGEST_COUNTED) else {
            let (sign, size) = sum.constant.clone().into_parts();
            let digits = self.numeration.digits(&size, || self.limits.check())?;
            let step = |&read: &Option<usize>, digit: usize, _: &[usize]| match read? {
                0 if digit == 0 => Some(0),
                read => (usize::from(*digits.get(read)?) == digit).then_some(read + 1),
            };
            let spelt = self.build(vec![Var::SPARE], Some(0), step, |&read| read == Some(digits.len()))?;
            let general = Linear { constant: IBig::ZERO, ..sum.clone() }
                + Linear::from(Var::SPARE) * if sign == Sign::Negative { -1 } else { 1 };
            return self.of_sum(&general, holds)?.joined(&spelt, |a, b| a && b, self)?.without(Var::SPARE, self);
        };
        let times = sum.terms.values().map(small).collect::<Result<Vec<_>>>()?;
        // From u >= v >= bound, the next u is no smaller, whatever the digits. So the sum stays above the constant.
        let bound = times.iter().map(|times| times.abs()).sum::<i64>() * (self.numeration.radix() as i64 - 1)
            + constant.abs()
            + 1;
        let is_base = self.numeration.recurrence()[1] == 0;
        let step = |state: &Result<(i64, i64), i64>, _, digits: &[usize]| {
            let (u, v) = self.add_column((*state)?, &times, digits);
            let is_settled =
                |sign: i64| if is_base { sign * u >= bound } else { sign * u >= sign * v && sign * v >= bound };
            [1, -1].into_iter().find(|&sign| is_settled(sign)).map_or(Ok((u, v)), Err)
        };
        let accepts = |state: &Result<_, i64>| {
            holds(state.map_or_else(|sign| sign, |open| (self.at_the_end(open) + constant).signum()))
        };
        self.build(sum.terms.keys().copied().collect(), Ok((0, 0)), step, accepts)
    }

    fn of_multiple(self, sum: &Linear, modulus: i64) -> Result<Plain> {
        let (times, constant) = (sum.terms.values().map(small).collect::<Result<Vec<_>>>()?, small(&sum.constant)?);
        let step = |&state: &(i64, i64), _, digits: &[usize]| {
            let (u, v) = self.add_column(state, &times, digits);
            (u.rem_euclid(modulus), v)
        };
        self.build(sum.terms.keys().copied().collect(), (0, 0), step, |&state| {
            (self.at_the_end(state) + constant) % modulus == 0
        })
    }
}

fn small(number: &IBig) -> Result<i64> {
    i64::try_from(number)
        .ok()
        .filter(|number| (-LARGEST_FACTOR..=LARGEST_FACTOR).contains(number))
        .ok_or_else(too_large)
}

impl Plain {
    /// `None` unless the table is deterministic, and reads zeros before the numbers as nothing.
    pub fn of_table(table: &[logic::State], heaps: usize, setting: Setting) -> Result<Option<Self>> {
        let (dead, columns) = (table.len() as u32, setting.columns(heaps)?.len());
        setting.limits.ensure_room::<u32>(columns.saturating_mul(table.len()))?;
        let mut next = vec![vec![dead; columns]; table.len() + 1];
        for (row, (_, arrows)) in next.iter_mut().zip(table) {
            for (digits, to) in arrows {
                let is_column = digits.len() == heaps
                    && digits.iter().all(|&digit| usize::from(digit) < setting.numeration.radix());
                let column = || setting.number_of(digits.iter().map(|&digit| digit.into()));
                if !is_column || *to >= table.len() || std::mem::replace(&mut row[column()], *to as u32) != dead {
                    return Ok(None);
                }
            }
        }
        let accepts = table.iter().map(|(is_lost, _)| *is_lost).chain([false]).collect();
        let law = Self { tracks: (0..heaps).map(Var::heap).collect(), next, accepts }.minimal(setting)?;
        Ok((law.next[0][0] == 0).then_some(law))
    }

    pub fn of(formula: &Formula, law: &Self, setting: Setting) -> Result<Self> {
        let of = |part| with_stack(|| Self::of(part, law, setting));
        let constant = |truth| Self { tracks: Vec::new(), next: vec![vec![0]], accepts: vec![truth] };
        let fold = |start, join: fn(bool, bool) -> bool| {
            formula.parts().iter().try_fold(constant(start), |all, part| all.joined(&of(part)?, join, setting))
        };
        match formula {
            Formula::Constant(truth) => Ok(constant(*truth)),
            Formula::Zero(sum) => setting.of_sum(sum, |sign| sign == 0),
            Formula::NotPositive(sum) => setting.of_sum(sum, |sign| sign <= 0),
            Formula::Multiple(sum, modulus) => setting.of_multiple(sum, small(&modulus.clone().into())?),
            Formula::Holds(Relation::Law, vars) => Ok(Self { tracks: vars.clone(), ..law.clone() }),
            Formula::Holds(Relation::Bits(table), vars) => setting.build(
                vars.clone(),
                true,
                |&so_far, _, d| so_far && usize::from(table >> (2 * d[0] + d[1]) & 1) == d[2],
                |&all| all,
            ),
            Formula::Holds(Relation::FewOnes(most), vars) => setting.build(
                vars.clone(),
                0,
                |&ones, digit, _| (ones + digit as u32).min(most + 1),
                |ones| ones <= most,
            ),
            Formula::Holds(Relation::Shift(_), vars) => setting.build(
                vars.clone(),
                Some(0),
                |&due, _, d| (due == Some(d[0])).then_some(d[1]),
                |&due| due == Some(0),
            ),
            Formula::Not(only) => {
                of(only).map(|only| Self { accepts: only.accepts.iter().map(|accepts| !accepts).collect(), ..only })
            }
            Formula::All(_) => fold(true, |a, b| a && b),
            Formula::Any(_) => fold(false, |a, b| a || b),
            Formula::Differ(_) => fold(false, |a, b| a != b),
            Formula::Exists(vars, body) => vars.iter().try_fold(of(body)?, |rest, &var| rest.without(var, setting)),
        }
    }

    fn joined(&self, other: &Self, join: fn(bool, bool) -> bool, setting: Setting) -> Result<Self> {
        let tracks: Vec<Var> =
            self.tracks.iter().chain(&other.tracks).copied().collect::<BTreeSet<_>>().into_iter().collect();
        let own = |one: &Self, digits: &[usize]| {
            setting.number_of(one.tracks.iter().map(|track| digits[tracks.partition_point(|other| other < track)]))
        };
        let seen: Vec<_> =
            setting.columns(tracks.len())?.iter().map(|digits| (own(self, digits), own(other, digits))).collect();
        let step = |&(a, b): &(u32, u32), column: usize, _: &[usize]| {
            (self.next[a as usize][seen[column].0], other.next[b as usize][seen[column].1])
        };
        setting.build(tracks.clone(), (0, 0), step, |&(a, b)| join(self.accepts[a as usize], other.accepts[b as usize]))
    }

    fn on_numbers(&self, setting: Setting) -> Result<Self> {
        self.joined(&setting.numbers(&self.tracks)?, |a, b| a && b, setting)
    }

    /// The subset construction, for "there is a number on this track".
    fn without(&self, track: Var, setting: Setting) -> Result<Self> {
        let all = self.on_numbers(setting)?;
        let Some(gone) = all.tracks.iter().position(|&other| other == track) else { return Ok(all) };
        let tracks: Vec<_> = all.tracks.iter().copied().filter(|&other| other != track).collect();
        let with_each_digit = |digits: &Vec<usize>| -> Vec<usize> {
            (0..setting.numeration.radix())
                .map(|digit| setting.number_of([&digits[..gone], &[digit], &digits[gone..]].concat().into_iter()))
                .collect()
        };
        let wider: Vec<_> = setting.columns(tracks.len())?.iter().map(with_each_digit).collect();
        let step = |states: &BTreeSet<u32>, column: usize, _: &[usize]| -> BTreeSet<u32> {
            states
                .iter()
                .flat_map(|&state| wider[column].iter().map(move |&wide| (state, wide)))
                .map(|(state, wide)| all.next[state as usize][wide])
                .collect()
        };
        // That number may be longer than the others.
        let mut start = BTreeSet::from([0]);
        while let after_zeros = step(&start, 0, &[])
            && !after_zeros.is_subset(&start)
        {
            start.extend(after_zeros);
        }
        setting.build(tracks, start, step, |states| states.iter().any(|&state| all.accepts[state as usize]))
    }

    /// States are parted until those in one class go to the same classes.
    fn minimal(self, setting: Setting) -> Result<Self> {
        let (mut classes, mut count) = (vec![0; self.next.len()], 0);
        loop {
            setting.limits.check()?;
            let mut numbers = HashMap::new();
            let class = |(state, row): (usize, &Vec<u32>)| {
                let (look, new) = (
                    (self.accepts[state], row.iter().map(|&to| classes[to as usize]).collect::<Vec<u32>>()),
                    numbers.len() as u32,
                );
                *numbers.entry(look).or_insert(new)
            };
            classes = self.next.iter().enumerate().map(class).collect();
            if std::mem::replace(&mut count, numbers.len()) == count {
                break;
            }
        }
        let (mut next, mut accepts) = (vec![Vec::new(); count], vec![false; count]);
        for (state, &class) in classes.iter().enumerate() {
            next[class as usize] = self.next[state].iter().map(|&to| classes[to as usize]).collect();
            accepts[class as usize] = self.accepts[state];
        }
        Ok(Self { tracks: self.tracks, next, accepts })
    }

    /// What the heaps are in a shortest word that it accepts.
    pub fn example(&self, setting: Setting) -> Result<Option<Vec<String>>> {
        let all = self.on_numbers(setting)?;
        let (columns, mut words, mut waiting) =
            (setting.columns(all.tracks.len())?, vec![None; all.next.len()], vec![0]);
        words[0] = Some(Vec::new());
        for index in 0.. {
            let Some(&state) = waiting.get(index) else { break };
            let word: Vec<usize> = words[state].clone().unwrap_or_default();
            if all.accepts[state] {
                let heap = |(place, track): (usize, &Var)| {
                    let number = setting
                        .numeration
                        .value(&word.iter().map(|&column| columns[column][place] as u8).collect::<Vec<_>>());
                    let index = (0..MOST_HEAPS).find(|&index| [Var::heap(index), Var::after(index)].contains(track))?;
                    Some(format!(
                        "heap {} {} {number}",
                        index + 1,
                        if *track == Var::heap(index) { "is" } else { "becomes" }
                    ))
                };
                return Ok(Some(all.tracks.iter().enumerate().filter_map(heap).collect()));
            }
            for (column, &to) in all.next[state].iter().enumerate() {
                if words[to as usize].is_none() {
                    words[to as usize] = Some([&word[..], &[column]].concat());
                    waiting.push(to as usize);
                }
            }
        }
        Ok(None)
    }
}
