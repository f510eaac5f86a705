//! The operators on numbers, lists, sets, text and games.

use std::iter;
use std::sync::Arc;

use base::error::{Error, Result};
use dashu_base::{BitTest, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use data::{Datum, LazyList, ListBuilder, MAX_BITS, Recipe};
use engine::rules::Lab;
use values::Surreal;

use super::builtins::sets;
use super::syntax::Operator;

/// The result on machine integers, where it is one.
#[inline(always)]
pub(super) fn on_integers(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        Operator::Divide if b > 0 && a % b == 0 => Some(a / b),
        Operator::Power => a.checked_pow(u32::try_from(b).ok()?),
        _ => None,
    }
}

#[inline]
pub(super) fn apply(operator: Operator, a: Datum, b: &Datum, lab: &Lab) -> Result<Datum> {
    if let (&Datum::Int(a), &Datum::Int(b)) = (&a, b) {
        if let Some(result) = on_integers(operator, a, b) {
            return Ok(Datum::Int(result));
        }
        if operator == Operator::Range
            && let Some(len) = b.checked_sub(a).and_then(|gap| gap.checked_add(1))
        {
            return Ok(Datum::Range(a, len.max(0) as u64));
        }
    }
    apply_in_general(operator, a, b, lab)
}

/// The sum of terms with their signs, of which the first is `+`. If a game is wanted, or is among them, every number
/// is a term of that game.
pub(super) fn sum(
    terms: impl AsRef<[(Operator, Datum)]> + IntoIterator<Item = (Operator, Datum)>,
    wants_game: bool,
    lab: &Lab,
) -> Result<Datum> {
    let all = || terms.as_ref().iter().map(|(_, term)| term);
    if (wants_game || all().any(Datum::is_game)) && all().all(Datum::is_playable) {
        let signed = |(sign, term): (_, Datum)| if sign == Operator::Add { Ok(term) } else { negate(&term, lab) };
        return Datum::sum_of_games(&terms.into_iter().map(signed).collect::<Result<Vec<_>>>()?, lab);
    }
    let mut terms = terms.into_iter();
    let first = terms.next().map_or(Datum::Int(0), |(_, first)| first);
    terms.try_fold(first, |total, (sign, term)| apply(sign, total, &term, lab))
}

/// The sum of a list's items, where a game is wanted.
pub(super) fn sum_as_games(terms: impl IntoIterator<Item = Datum>, lab: &Lab) -> Result<Datum> {
    sum(terms.into_iter().map(|term| (Operator::Add, term)).collect::<Vec<_>>(), true, lab)
}

/// A product where a game is wanted. There a whole number times a fraction is so many copies of it.
pub(super) fn copies(a: Datum, b: Datum, lab: &Lab) -> Result<Datum> {
    match (&a, &b) {
        (Datum::Int(times), fraction @ Datum::Big(_)) | (fraction @ Datum::Big(_), Datum::Int(times))
            if fraction.is_playable() && fraction.to_integer().is_none() =>
        {
            fraction.multiple_of_game(&IBig::from(*times), lab)
        }
        _ => apply(Operator::Multiply, a, &b, lab),
    }
}

fn apply_in_general(operator: Operator, a: Datum, b: &Datum, lab: &Lab) -> Result<Datum> {
    lab.limits.check()?;
    if let (Some(x), Some(y)) = (a.to_rational(), b.to_rational()) {
        // Numbers that are games add as games, and so keep their forms.
        return match (operator, &a, b) {
            _ if operator.adds() && (a.is_game() || b.is_game()) && a.is_playable() && b.is_playable() => {
                sum([(Operator::Add, a), (operator, b.clone())], true, lab)
            }
            (Operator::Multiply, Datum::Int(times), game) | (Operator::Multiply, game, Datum::Int(times))
                if game.is_game() =>
            {
                game.multiple_of_game(&IBig::from(*times), lab)
            }
            _ => on_rationals(operator, x, y),
        };
    }
    match (operator, &a, b) {
        (_, Datum::Long(_), _) | (_, _, Datum::Long(_))
            if let (Some(x), Some(y)) = (a.to_surreal(), b.to_surreal()) =>
        {
            on_surreals(operator, &x, &y, lab)
        }
        (Operator::Add, ..) if let (Some(_), Some(tail)) = (a.as_list(), b.as_list()) => {
            let mut joined = ListBuilder::extending(a, lab.limits)?;
            joined.extend(tail, lab.limits)?;
            joined.finish()
        }
        (Operator::Add, Datum::Text(a), Datum::Text(b)) => {
            lab.limits.ensure_room::<[u8; 2]>(a.len() + b.len())?;
            Ok([&**a, b].concat().into())
        }
        (Operator::Add, Datum::Set(_), Datum::Set(_)) => sets::union(&[a, b.clone()], lab),
        (Operator::Add, Datum::Map(a), Datum::Map(b)) => sets::updated(a, b.pairs(), lab),
        (Operator::Subtract, Datum::Set(_) | Datum::Map(_), Datum::Set(_)) => sets::difference(&a, b, lab),
        (Operator::Add, ..) if a.is_game() || b.is_game() => Datum::sum_of_games(&[a, b.clone()], lab),
        (Operator::Subtract, ..) if a.is_game() || b.is_game() => Datum::sum_of_games(&[a, negate(b, lab)?], lab),
        (Operator::Multiply, ..) if let Some(multiple) = multiple(&a, b, lab).or_else(|| multiple(b, &a, lab)) => {
            multiple
        }
        (Operator::Multiply, ..) if a.is_game() || b.is_game() => Err(Error::input(format!(
            "`*` takes whole multiples of a game, and cannot multiply {} by {}",
            a.brief(),
            b.brief()
        ))
        .with_hint("see conway_product and norton_product")),
        _ => Err(Error::input(format!("`{}` does not work on {} and {}", operator.sign(), a.kind(), b.kind()))),
    }
}

fn on_rationals(operator: Operator, a: RBig, b: RBig) -> Result<Datum> {
    if matches!(operator, Operator::Divide | Operator::FloorDivide | Operator::Remainder) && b.is_zero() {
        return Err(Error::input("division by zero"));
    }
    // Whole numbers are divided directly: reducing their fraction first would cost a gcd.
    let floor = |a: &RBig, b: &RBig| {
        let (top, bottom) = (a.numerator() * b.denominator(), b.numerator() * a.denominator());
        dashu_base::DivEuclid::div_euclid(top * bottom.sign(), IBig::from(bottom.unsigned_abs()))
    };
    Datum::number(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a * b,
        Operator::Divide => a / b,
        Operator::FloorDivide => floor(&a, &b).into(),
        Operator::Remainder => &a - floor(&a, &b) * b,
        Operator::Power => power(a, &b)?,
        Operator::Range => return range(&a, &b),
    })
}

fn on_surreals(operator: Operator, a: &Surreal, b: &Surreal, lab: &Lab) -> Result<Datum> {
    Datum::surreal(match operator {
        Operator::Add => a + b,
        Operator::Subtract => a - b,
        Operator::Multiply => a.product(b, lab.limits)?,
        Operator::Divide => a.quotient(b, lab.limits)?,
        Operator::Power => a.power(b, lab.limits)?,
        _ => {
            return Err(Error::input(format!(
                "`{}` works on fractions, and not on numbers with omega",
                operator.sign()
            )));
        }
    })
}

fn power(base: RBig, exponent: &RBig) -> Result<RBig> {
    if !exponent.denominator().is_one() {
        return Err(Error::input(format!("an exponent must be a whole number, not {exponent}"))
            .with_hint("numbers are exact; isqrt(n) is the whole part of a square root"));
    }
    let (sign, exponent) = exponent.numerator().clone().into_parts();
    if sign == Sign::Negative && base.is_zero() {
        return Err(Error::input("division by zero"));
    }
    let base = if sign == Sign::Negative { RBig::ONE / base } else { base };
    let bits_each = base.numerator().unsigned_abs().max(base.denominator().clone()).bit_len() - 1;
    let times = match usize::try_from(&exponent) {
        Ok(times) if times.saturating_mul(bits_each) <= MAX_BITS && times <= MAX_BITS => times,
        // The powers of 0, 1 and -1 repeat.
        _ if bits_each == 0 => 2 + usize::from(exponent.bit(0)),
        _ => return Err(Datum::too_many_bits()),
    };
    Ok(base.pow(times as _))
}

struct BigRange {
    first: IBig,
    len: u64,
}

impl LazyList for BigRange {
    fn len(&self) -> u64 {
        self.len
    }

    fn items_from(&self, start: u64) -> Box<dyn Iterator<Item = Datum> + Send + '_> {
        Box::new((start..self.len).map(|step| (&self.first + step).into()))
    }

    fn recipe(&self) -> Option<Recipe> {
        Some((format!("{}..{}", self.first, &self.first + self.len - 1), Vec::new()))
    }
}

fn range(first: &RBig, last: &RBig) -> Result<Datum> {
    if let Some(fraction) = [first, last].into_iter().find(|end| !end.denominator().is_one()) {
        return Err(Error::input(format!("the ends of a range must be whole numbers, not {fraction}")));
    }
    let len = UBig::try_from(last.numerator() - first.numerator() + 1u8).unwrap_or_default();
    let len = i64::try_from(len).map_err(|_| Error::input("a range has fewer than 2**63 items"))?;
    Ok(Datum::Lazy(Arc::new(BigRange { first: first.numerator().clone(), len: len as u64 })))
}

/// A multiple of a game, or a list or text repeated.
fn multiple(times: &Datum, item: &Datum, lab: &Lab) -> Option<Result<Datum>> {
    let times = times.to_integer()?;
    if item.is_game() {
        return Some(item.multiple_of_game(&times, lab));
    }
    let copies =
        |is_empty| if times < IBig::ZERO || is_empty { 0 } else { usize::try_from(&times).unwrap_or(usize::MAX) };
    if let Datum::Text(text) = item {
        let copies = copies(text.is_empty());
        return Some(
            lab.limits.ensure_room::<[u8; 2]>(text.len().saturating_mul(copies)).map(|()| text.repeat(copies).into()),
        );
    }
    let list = item.as_list()?;
    let copies = copies(list.len() == 0);
    let len = list.size().saturating_mul(copies);
    let items = iter::repeat_n(list, copies).flat_map(|list| list.iter());
    Some(lab.limits.ensure_room::<Datum>(len).and_then(|()| ListBuilder::collect(items, lab.limits)))
}

pub(super) fn negate(value: &Datum, lab: &Lab) -> Result<Datum> {
    match value.to_rational() {
        _ if value.is_game() || matches!(value, Datum::Long(_)) => value.negative_game(lab),
        Some(number) => Datum::number(-number),
        None => Err(Error::input(format!("`-` does not work on {}", value.kind()))),
    }
}
