//! Formulas. Their makers do the simplifications that need no thought.

use std::collections::BTreeSet;
use std::ops::Not;
use std::sync::Arc;

use dashu_base::{DivEuclid, Gcd, RemEuclid, UnsignedAbs};
use dashu_int::{IBig, UBig};
use itertools::Itertools;

use crate::{Linear, Numeration, Var, Vars};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Formula {
    Constant(bool),
    /// It is 0; it is at most 0; it is a multiple of this.
    Zero(Linear),
    NotPositive(Linear),
    Multiple(Linear, UBig),
    /// The variables are all different.
    Holds(Relation, Vec<Var>),
    Not(Arc<Formula>),
    All(Arc<[Formula]>),
    Any(Arc<[Formula]>),
    Differ(Arc<[Formula; 2]>),
    Exists(Vec<Var>, Arc<Formula>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    /// The position is lost by the law that is being tried. Variable i is heap i, before or after the move.
    Law,
    /// Each binary digit of the third is this function of those of the first two. Bit `2x + y` is its value.
    Bits(u8),
    /// The number has at most so many binary ones.
    FewOnes(u32),
    /// The second has the digits of the first, and then a 0.
    Shift(Numeration),
}

impl Formula {
    pub const TRUE: Self = Self::Constant(true);
    pub const FALSE: Self = Self::Constant(false);

    pub fn equal(a: impl Into<Linear>, b: impl Into<Linear>) -> Self {
        let (mut gap, factor) = with_factor(a.into() - b);
        let is_signed = |gap: &Linear| (gap.clone() - 1).is_natural();
        if factor.is_zero() || is_signed(&gap) || is_signed(&-gap.clone()) || !(&gap.constant % &factor).is_zero() {
            return Self::Constant(gap == Linear::default());
        }
        let factor = if gap.terms.values().next() < Some(&IBig::ZERO) { -factor } else { factor };
        gap.terms.values_mut().chain([&mut gap.constant]).for_each(|number| *number /= &factor);
        Self::Zero(gap)
    }

    pub fn at_most(a: impl Into<Linear>, b: impl Into<Linear>) -> Self {
        let (mut gap, factor) = with_factor(a.into() - b);
        if (-gap.clone()).is_natural() || (gap.clone() - 1).is_natural() {
            return Self::Constant(gap.constant <= IBig::ZERO);
        }
        gap.terms.values_mut().for_each(|times| *times /= &factor);
        gap.constant = -(-gap.constant).div_euclid(factor);
        Self::NotPositive(gap)
    }

    pub fn less(a: impl Into<Linear>, b: impl Into<Linear>) -> Self {
        Self::at_most(a.into() + 1, b)
    }

    /// The modulus is positive.
    pub fn multiple(mut number: Linear, modulus: &UBig) -> Self {
        let signed = IBig::from(modulus.clone());
        number
            .terms
            .values_mut()
            .chain([&mut number.constant])
            .for_each(|part| *part = (&*part).rem_euclid(&signed).into());
        number.terms.retain(|_, times| !times.is_zero());
        match number.as_constant() {
            Some(constant) => Self::Constant(constant.is_zero()),
            None => Self::Multiple(number, modulus.clone()),
        }
    }

    /// It is false of a negative number.
    pub fn holds(relation: Relation, arguments: &[Linear], vars: &mut Vars) -> Self {
        let (mut used, mut new, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for argument in arguments {
            used.push(argument.as_var().filter(|var| !used.contains(var)).unwrap_or_else(|| {
                new.push(vars.fresh());
                parts.push(Self::equal(new[new.len() - 1], argument));
                new[new.len() - 1]
            }));
        }
        Self::exists(new, Self::all(parts.into_iter().chain([Self::Holds(relation, used)])))
    }

    /// The heaps have these sizes.
    pub fn at(heaps: &[UBig]) -> Self {
        Self::all(
            heaps.iter().enumerate().map(|(index, heap)| Self::equal(Var::heap(index), Linear::number(heap.clone()))),
        )
    }

    /// The heaps mention no heap after a move.
    pub fn law(heaps: &[Linear]) -> Self {
        let is_moved = |index: &usize| heaps[*index].as_var() != Some(Var::heap(*index));
        let moved = (0..heaps.len()).filter(is_moved).collect_vec();
        let vars =
            (0..heaps.len()).map(|index| if moved.contains(&index) { Var::after(index) } else { Var::heap(index) });
        let equations = moved.iter().map(|&index| Self::equal(Var::after(index), &heaps[index]));
        let body = Self::all(equations.chain([Self::Holds(Relation::Law, vars.collect())]));
        Self::exists(moved.into_iter().map(Var::after).collect(), body)
    }

    /// `root` is the whole part of `number` times the square root of `factor`, if some numeration can tell that.
    ///
    /// The places of the numeration (a, 1) grow by the ratio r = (a + √(a² + 4)) / 2. The whole part of (n + 1)r is a
    /// plus n with its digits shifted.
    pub fn is_root(root: Var, number: &Linear, factor: u64, vars: &mut Vars) -> Option<Self> {
        let square_root = |square: u64| Some(square.isqrt()).filter(|root| root * root == square);
        let (a, times) = (1..=12).find_map(|a| Some((a, square_root(factor.checked_mul(a * a + 4)?)?)))?;
        // So √factor is (times (2r - a)) / (a² + 4).
        let common = (2 * times).gcd(a * times).gcd(a * a + 4);
        let [of_ratio, whole, under] = [2 * times, a * times, a * a + 4].map(|part| part / common);
        let (shifted, multiple) = (vars.fresh(), number.clone() * of_ratio);
        let top = Linear::from(shifted) + a as i64 - number.clone() * whole;
        let shift = Relation::Shift(Numeration::try_from([a as i64, 1]).ok()?);
        let positive = Self::all([
            Self::holds(shift, &[multiple - 1, shifted.into()], vars),
            Self::at_most(Linear::from(root) * under, &top),
            Self::less(top, (Linear::from(root) + 1) * under),
        ]);
        let at_zero = Self::all([Self::equal(number, 0), Self::equal(root, 0)]);
        Some(Self::any([at_zero, Self::exists(vec![shifted], positive)]))
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, false)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(parts, true)
    }

    fn joined(parts: impl IntoIterator<Item = Self>, decisive: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (&part, decisive) {
                (Self::Constant(truth), _) if *truth == decisive => return part,
                (Self::Constant(_), _) => {}
                (Self::All(inner), false) | (Self::Any(inner), true) => kept.extend_from_slice(inner),
                _ => kept.push(part),
            }
        }
        match &kept.into_iter().unique().collect_vec()[..] {
            [] => Self::Constant(!decisive),
            [only] => only.clone(),
            several if decisive => Self::Any(several.into()),
            several => Self::All(several.into()),
        }
    }

    pub fn differ(a: Self, b: Self) -> Self {
        match (a, b) {
            (Self::Constant(truth), other) | (other, Self::Constant(truth)) if truth => !other,
            (Self::Constant(_), other) | (other, Self::Constant(_)) => other,
            (a, b) => Self::Differ([a, b].into()),
        }
    }

    pub fn choice(condition: Self, then: Self, otherwise: Self) -> Self {
        match (then, otherwise) {
            (then, otherwise) if then == otherwise => then,
            (Self::Constant(true), otherwise) => Self::any([condition, otherwise]),
            (then, Self::Constant(true)) => Self::any([!condition, then]),
            (then, otherwise) => Self::any([Self::all([condition.clone(), then]), Self::all([!condition, otherwise])]),
        }
    }

    /// The formulas that it is made of.
    pub fn parts(&self) -> &[Self] {
        match self {
            Self::Not(only) | Self::Exists(_, only) => std::slice::from_ref(only),
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Differ(both) => &both[..],
            _ => &[],
        }
    }

    pub(crate) fn with_parts(&self, change: &mut impl FnMut(&Self) -> Self) -> Self {
        match self {
            Self::Not(only) => !change(only),
            Self::Exists(vars, only) => Self::exists(vars.clone(), change(only)),
            Self::All(parts) => Self::all(parts.iter().map(change)),
            Self::Any(parts) => Self::any(parts.iter().map(change)),
            Self::Differ(both) => Self::differ(change(&both[0]), change(&both[1])),
            atom => atom.clone(),
        }
    }

    pub fn free(&self) -> BTreeSet<Var> {
        match self {
            Self::Zero(sum) | Self::NotPositive(sum) | Self::Multiple(sum, _) => sum.terms.keys().copied().collect(),
            Self::Holds(_, vars) => vars.iter().copied().collect(),
            Self::Exists(bound, body) => body.free().into_iter().filter(|var| !bound.contains(var)).collect(),
            _ => self.parts().iter().flat_map(Self::free).collect(),
        }
    }

    /// Whether any relation in it, with its variables, passes the test.
    pub fn has(&self, test: &mut impl FnMut(Relation, &[Var]) -> bool) -> bool {
        match self {
            Self::Holds(relation, vars) => test(*relation, vars),
            _ => self.parts().iter().any(|part| part.has(test)),
        }
    }

    pub fn has_law(&self) -> bool {
        self.has(&mut |relation, _| relation == Relation::Law)
    }

    /// The numerations that its relations need.
    pub fn numerations(&self) -> BTreeSet<Numeration> {
        match self {
            Self::Holds(Relation::Bits(_) | Relation::FewOnes(_), _) => [Numeration::BINARY].into(),
            Self::Holds(Relation::Shift(numeration), _) => [*numeration].into(),
            _ => self.parts().iter().flat_map(Self::numerations).collect(),
        }
    }

    /// Whether it has at most so many parts in all, each counted as often as it stands.
    pub fn is_within(&self, room: &mut usize) -> bool {
        room.checked_sub(1).is_some_and(|left| {
            *room = left;
            self.parts().iter().all(|part| part.is_within(room))
        })
    }
}

/// With it goes the greatest common divisor of its coefficients.
fn with_factor(sum: Linear) -> (Linear, IBig) {
    let factor = sum.terms.values().map(|times| times.unsigned_abs()).reduce(|a, b| a.gcd(b));
    (sum, factor.unwrap_or_default().into())
}

impl Not for Formula {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Constant(truth) => Self::Constant(!truth),
            Self::NotPositive(sum) => Self::less(0, sum),
            Self::Not(inner) => Arc::unwrap_or_clone(inner),
            other => Self::Not(other.into()),
        }
    }
}
