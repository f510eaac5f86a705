//! The ordinals among the surreal numbers, with their own sum and their nim-sum.

use base::number::Count;
use dashu_int::UBig;
use dashu_ratio::RBig;

use super::{Surreal, Term};

impl Surreal {
    pub fn is_ordinal(&self) -> bool {
        self.0.iter().all(|term| term.count().is_some() && term.exponent.is_ordinal())
    }

    /// The length of this ordinal followed by another, which swallows its smaller terms.
    pub fn followed_by(&self, other: &Self) -> Self {
        let Some(first) = other.0.first() else { return self.clone() };
        &Self(self.0.iter().take_while(|term| term.exponent >= first.exponent).cloned().collect()) + other
    }

    /// What follows the start of this ordinal, which is no longer than it.
    pub(super) fn after(&self, start: &Self) -> Self {
        let same = self.0.iter().zip(&start.0).take_while(|(own, other)| own == other).count();
        let rest = Self(self.0[same..].to_vec());
        match (rest.0.first(), start.0.get(same)) {
            (Some(own), Some(other)) if own.exponent == other.exponent => &rest - &Self(vec![other.clone()]),
            _ => rest,
        }
    }

    /// The length of this many blocks, each of length `omega**exponent`.
    pub(super) fn blocks_of(&self, exponent: &Self) -> Self {
        Self(
            self.0.iter().map(|term| Term { exponent: exponent.followed_by(&term.exponent), ..term.clone() }).collect(),
        )
    }

    /// Ordinals add as Nim heaps power by power.
    pub fn nim_sum(&self, other: &Self) -> Self {
        let both = |a: Term, b: Term| Term::counted(a.exponent.clone(), &(&a.multiple() ^ &b.multiple()));
        let terms = self.aligned(other).map(|pair| pair.map_any(Term::clone, Term::clone).reduce(both));
        Self(terms.filter(|term| !term.coefficient.is_zero()).collect())
    }
}

impl Term {
    pub(super) fn counted(exponent: Surreal, count: &Count) -> Self {
        Self { exponent, coefficient: RBig::from(count.big()) }
    }

    fn count(&self) -> Option<Count> {
        let whole = self.coefficient.denominator().is_one().then(|| self.coefficient.numerator().clone())?;
        UBig::try_from(whole).ok().map(Count::from)
    }

    /// The coefficient, in an ordinal.
    pub(super) fn multiple(&self) -> Count {
        self.count().expect("it is a term of an ordinal")
    }
}
