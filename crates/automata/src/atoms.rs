//! The automata of equations, inequalities, congruences and the relations on digits.

use dashu_int::{IBig, Sign, UBig};
use itertools::Itertools;
use logic::{Linear, Numeration, Relation, Var};

use crate::{Automaton, Flow, Halt, Work};

/// A larger constant is given a track of its own, and then takes a state for each digit and not for each unit.
const LARGEST_COUNTED: i64 = 40;
const LARGEST_COEFFICIENT: i64 = 1 << 24;

/// What a sum of multiples has come to. With r places to go, it is the first number times place r, and the second times
/// b times place r - 1.
#[derive(PartialEq, Eq, Hash)]
enum Sum {
    Open(i64, i64),
    /// It is negative, whatever follows.
    Negative,
}

fn small(number: &IBig) -> Flow<i64> {
    i64::try_from(number).ok().filter(|number| number.unsigned_abs() <= LARGEST_COEFFICIENT as u64).ok_or(Halt::Spent)
}

fn coefficients(sum: &Linear) -> Flow<(Vec<Var>, Vec<i64>)> {
    Ok((sum.terms.keys().copied().collect(), sum.terms.values().map(small).try_collect()?))
}

impl Automaton {
    pub(crate) fn of_number(numeration: Numeration, track: Var, number: &UBig, work: &Work) -> Flow<Self> {
        let digits = numeration.digits(number, || work.spend(1))?;
        let step = |&read: &usize, _, digit| {
            Ok(if read == 0 && digit == 0 {
                Some(0)
            } else {
                (digits.get(read) == Some(&(digit as u8))).then_some(read + 1)
            })
        };
        Self::explore((numeration, vec![track]), 0, step, |&read| read == digits.len(), work)
    }

    /// The sum is 0, or else at most 0.
    pub(crate) fn of_sum(numeration: Numeration, sum: &Linear, is_equation: bool, work: &Work) -> Flow<Self> {
        let Some(constant) = small(&sum.constant).ok().filter(|constant| constant.abs() <= LARGEST_COUNTED) else {
            let (sign, size) = sum.constant.clone().into_parts();
            let spare = Linear::from(Var::SPARE) * if sign == Sign::Negative { -1 } else { 1 };
            let general = Self::of_sum(
                numeration,
                &(sum.clone() - Linear::number(sum.constant.clone()) + spare),
                is_equation,
                work,
            )?;
            return general.and(&Self::of_number(numeration, Var::SPARE, &size, work)?, work)?.exists(Var::SPARE, work);
        };
        let ((tracks, times), [a, b]) = (coefficients(sum)?, numeration.recurrence());
        let last = numeration.second_place() - a;
        let (leading, [low, high]) = decided_beyond(numeration, &times, constant);
        let step = |sum: &Sum, layer: usize, digit: usize| {
            let &Sum::Open(mut u, mut v) = sum else { return Ok(Some(Sum::Negative)) };
            if layer == 0 {
                (u, v) = (a * u + b * v, if b == 0 { 0 } else { u });
            }
            u += times[layer] * digit as i64;
            let size = u as f64 + v as f64 * leading;
            Ok(match layer + 1 == times.len() {
                true if size > high => None,
                true if size < low => (!is_equation).then_some(Sum::Negative),
                _ => Some(Sum::Open(u, v)),
            })
        };
        let accepts = |sum: &Sum| match *sum {
            Sum::Open(u, v) if is_equation => u + v * last + constant == 0,
            Sum::Open(u, v) => u + v * last + constant <= 0,
            Sum::Negative => true,
        };
        Self::explore((numeration, tracks), Sum::Open(0, 0), step, accepts, work)?.on_numbers(work)
    }

    pub(crate) fn of_multiple(numeration: Numeration, sum: &Linear, modulus: &UBig, work: &Work) -> Flow<Self> {
        let ((tracks, times), [a, b]) = (coefficients(sum)?, numeration.recurrence());
        let (modulus, constant) = (small(&modulus.clone().into())?, small(&sum.constant)?);
        let step = |&(u, v): &(i64, i64), layer: usize, digit: usize| {
            let (u, v) = if layer == 0 { (a * u + b * v, if b == 0 { 0 } else { u }) } else { (u, v) };
            Ok(Some(((u + times[layer] * digit as i64).rem_euclid(modulus), v)))
        };
        let accepts = |&(u, v): &(i64, i64)| (u + v * (numeration.second_place() - a) + constant) % modulus == 0;
        Self::explore((numeration, tracks), (0, 0), step, accepts, work)?.on_numbers(work)
    }

    /// Any relation but the law, in the numeration that it needs.
    pub(crate) fn of_relation(numeration: Numeration, relation: Relation, vars: &[Var], work: &Work) -> Flow<Self> {
        let tracks = vars.iter().copied().sorted().collect_vec();
        let places = tracks.iter().map(|track| vars.iter().take_while(|var| *var != track).count()).collect_vec();
        // A node is what is carried from column to column, and the digits of this one.
        let step = |&(carried, mut column): &(usize, [usize; 3]), layer: usize, digit| {
            column[places[layer]] = digit;
            let [x, y, z] = column;
            let carried = match relation {
                _ if layer + 1 < places.len() => return Ok(Some((carried, column))),
                Relation::Bits(table) => (usize::from(table) >> (2 * x + y) & 1 == z).then_some(0),
                Relation::FewOnes(most) => Some(carried + x).filter(|&ones| ones <= most as usize),
                Relation::Shift(_) => (x == carried).then_some(y),
                Relation::Law => unreachable!("the law is given"),
            };
            Ok(carried.map(|carried| (carried, [0; 3])))
        };
        let accepts = |&(carried, _): &(usize, _)| carried == 0 || matches!(relation, Relation::FewOnes(_));
        Self::explore((numeration, tracks), (0, [0; 3]), step, accepts, work)?.on_numbers(work)
    }
}

/// The size of `Open(u, v)` is u + v times the first result. Beyond the two others, the sign of the whole is settled.
///
/// With each column the size is multiplied by the ratio r of the places and gains that column's sum. The same form with
/// the conjugate of r shrinks, and so stays bounded. The whole is a fixed combination of the two.
fn decided_beyond(numeration: Numeration, times: &[i64], constant: i64) -> (f64, [f64; 2]) {
    let [a, b] = numeration.recurrence().map(|number| number as f64);
    let ratio = (a + (a * a + 4.0 * b).sqrt()) / 2.0;
    let most = |sign: i64| {
        (times.iter().map(|times| (sign * times).max(0)).sum::<i64>() * (numeration.radix() as i64 - 1)) as f64
    };
    let (loss, gain, conjugate) = (most(-1), most(1), a - ratio);
    // In the two forms v counts b/r = -conjugate and -r times. In the whole it counts `last` times.
    let last = numeration.second_place() as f64 - a;
    let share = if b == 0.0 { 1.0 } else { (last + ratio) / (ratio - conjugate) };
    let doubt = (1.0 - share).abs() * loss.max(gain) / (1.0 - conjugate.abs());
    let beyond = |against: f64, constant: i64| (against / (ratio - 1.0)).max((doubt - constant as f64) / share) + 0.5;
    (-conjugate, [-beyond(gain, -constant), beyond(loss, constant)])
}
