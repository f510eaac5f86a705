//! The number theory that rules and conjectures draw on.

use base::error::Result;
use base::number::Count;
use dashu_base::{BitTest, DivRem, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use data::{Datum, Definition, ListBuilder, MAX_BITS, Meaning, Primitive, function, spread};
use engine::rules::Lab;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "gcd(numbers…)",
        summary: "The greatest common divisor of the arguments or of a list.",
        example: "gcd(12, 18)",
        meaning: Meaning::Primitive(Primitive::Gcd, &Meaning::Function(0..=usize::MAX, gcd)),
    },
    Definition {
        usage: "binomial(n, k)",
        summary: "The number of ways to choose k things among n.",
        example: "binomial(6, 2)",
        meaning: Meaning::Function(2..=2, binomial),
    },
    Definition {
        usage: "digits(n, base)",
        summary: "The digits of n in the order in which they are written. The base is 10 unless it is given.",
        example: "digits(11, 2)",
        meaning: Meaning::Function(1..=2, digits),
    },
    Definition {
        usage: "divisors(n)",
        summary: "The divisors of n in ascending order, for n from 1 and below 2**64.",
        example: "divisors(12)",
        meaning: Meaning::Function(1..=1, divisors),
    },
    Definition {
        usage: "is_prime(n)",
        summary: "Whether n is a prime, for n below 2**64.",
        example: "is_prime(91)",
        meaning: function!(|[n], _| Ok(primal_check::miller_rabin(word(n.count("the number")?, n)?).into())),
    },
    Definition {
        usage: "bit_and(a, b)",
        summary: "The number with the binary digits that both have.",
        example: "bit_and(12, 10)",
        meaning: Meaning::Primitive(
            Primitive::BitAnd,
            &function!(|[a, b], _| bitwise(a, b, |a, b| a & b, |a, b| a & b)),
        ),
    },
    Definition {
        usage: "bit_or(a, b)",
        summary: "The number with the binary digits that either has.",
        example: "bit_or(12, 10)",
        meaning: Meaning::Primitive(
            Primitive::BitOr,
            &function!(|[a, b], _| bitwise(a, b, |a, b| a | b, |a, b| a | b)),
        ),
    },
    Definition {
        usage: "bit_count(n)",
        summary: "How many of the binary digits of n are 1.",
        example: "bit_count(13)",
        meaning: Meaning::Primitive(
            Primitive::BitCount,
            &function!(|[n], _| Ok(n.count("the number")?.big().count_ones().into())),
        ),
    },
    Definition {
        usage: "bit_length(n)",
        summary: "How many binary digits n has. It is 0 for 0.",
        example: "bit_length(13)",
        meaning: Meaning::Primitive(
            Primitive::BitLength,
            &function!(|[n], _| Ok(n.count("the number")?.bit_len().into())),
        ),
    },
    Definition {
        usage: "valuation(n, p)",
        summary: "How often p divides n, which is not 0.",
        example: "valuation(48, 2)",
        meaning: function!(|[n, p], lab| valuation(n, p, lab)),
    },
];

/// A negative number has ones without end before it, as in Python.
fn bitwise(a: &Datum, b: &Datum, small: fn(i64, i64) -> i64, large: fn(IBig, IBig) -> IBig) -> Result<Datum> {
    let whole = |number: &Datum| number.to_integer().ok_or_else(|| number.mismatch("each number", "whole"));
    match (a, b) {
        (&Datum::Int(a), &Datum::Int(b)) => Ok(Datum::Int(small(a, b))),
        _ => Datum::number(large(whole(a)?, whole(b)?).into()),
    }
}

fn valuation(n: &Datum, p: &Datum, lab: &Lab) -> Result<Datum> {
    let size = n.to_integer().filter(|n| !n.is_zero()).map(UnsignedAbs::unsigned_abs);
    let mut rest = size.ok_or_else(|| n.mismatch("the number", "whole, and not 0"))?;
    let factor = p.count("").ok().filter(|p| *p > Count::ONE);
    let factor = factor.ok_or_else(|| p.mismatch("the factor", "a whole number, 2 or more"))?.big();
    let times = rest.remove(&factor).unwrap_or(0);
    lab.limits.check().map(|()| times.into())
}

fn word(number: Count, given: &Datum) -> Result<u64> {
    number.small().ok_or_else(|| given.mismatch("the number", "below 2**64"))
}

fn gcd(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let mut common = UBig::ZERO;
    for number in spread(arguments, lab)?.iter() {
        lab.limits.check()?;
        let size = number.to_integer().ok_or_else(|| number.mismatch("each number", "whole"))?.unsigned_abs();
        common = if common.is_zero() { size } else { common.gcd(size) };
    }
    Ok(common.into())
}

fn binomial(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let (n, k) = (arguments[0].count("n")?, arguments[1].count("k")?);
    let Some(rest) = n.minus(&k) else { return Ok(Datum::Int(0)) };
    // The result is at least 2 to the power of the smaller.
    let factors = k.min(rest).index().filter(|&factors| factors <= MAX_BITS).ok_or_else(Datum::too_many_bits)?;
    let (n, mut ways) = (n.big(), UBig::ONE);
    for chosen in 0..factors {
        lab.limits.check()?;
        ways = ways * (&n - chosen) / (chosen + 1);
        if ways.bit_len() > MAX_BITS {
            return Err(Datum::too_many_bits());
        }
    }
    Ok(ways.into())
}

fn digits(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let (mut rest, base) = (arguments[0].count("the number")?.big(), arguments.get(1).unwrap_or(&Datum::Int(10)));
    let base = (base.count("").ok().filter(|base| *base > Count::ONE))
        .ok_or_else(|| base.mismatch("the base", "a whole number, 2 or more"))?
        .big();
    let mut digits = Vec::new();
    while digits.is_empty() || !rest.is_zero() {
        lab.limits.check()?;
        let digit;
        (rest, digit) = rest.div_rem(&base);
        lab.limits.push(&mut digits, Datum::from(digit))?;
    }
    ListBuilder::collect(digits.into_iter().rev(), lab.limits)
}

fn divisors(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let n = word(arguments[0].positive("the number")?, &arguments[0])?;
    let mut small = Vec::new();
    for trial in 1..=n.isqrt() {
        lab.limits.check()?;
        small.extend(n.is_multiple_of(trial).then_some(trial));
    }
    let large = small.iter().rev().filter(|&&divisor| divisor * divisor < n).map(|divisor| n / divisor);
    ListBuilder::collect(small.iter().copied().chain(large).map(Datum::from), lab.limits)
}
