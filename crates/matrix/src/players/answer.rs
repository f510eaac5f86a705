//! Equilibria as they are reported.

use std::fmt;

use base::error::{Error, Result};
use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

const MOST_DIGITS: usize = 10_000;
const HIGHEST_DEGREE: usize = 50;

/// How much to say of an irrational number.
#[derive(Clone, Copy, Debug)]
pub struct Detail {
    pub(super) digits: usize,
    pub(super) degree: usize,
}

impl Default for Detail {
    fn default() -> Self {
        Self { digits: 15, degree: 8 }
    }
}

impl Detail {
    /// The decimal places, and the highest degree at which minimal polynomials are sought. `None` is the default.
    pub fn new(digits: Option<usize>, degree: Option<usize>) -> Result<Self> {
        let (digits, degree) = (digits.unwrap_or(Self::default().digits), degree.unwrap_or(Self::default().degree));
        if !(1..=MOST_DIGITS).contains(&digits) {
            return Err(Error::input(format!("a decimal has from 1 to 10,000 places, not {digits}")));
        } else if degree > HIGHEST_DEGREE {
            return Err(Error::input(format!("a minimal polynomial has a degree of at most 50, not {degree}")));
        }
        Ok(Self { digits, degree })
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number {
    pub value: RBig,
    /// If the value is rounded, to how many decimal places.
    pub digits: Option<usize>,
    /// The minimal polynomial of an irrational number, from the constant up, if it is known.
    pub polynomial: Option<Vec<IBig>>,
}

impl Number {
    pub fn exact(value: RBig) -> Self {
        Self { value, digits: None, polynomial: None }
    }

    pub(super) fn rounded(value: &RBig, digits: usize) -> Self {
        let scale = UBig::from(10u8).pow(digits);
        Self { value: RBig::from_parts((value * &scale).round(), scale), digits: Some(digits), polynomial: None }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some(digits) = self.digits else { return self.value.fmt(out) };
        let scaled = (&self.value * UBig::from(10u8).pow(digits)).round().unsigned_abs().to_string();
        let padded = format!("{scaled:0>width$}", width = digits + 1);
        let (whole, places) = padded.split_at(padded.len() - digits);
        write!(out, "{}{whole}.{places}", if self.value < RBig::ZERO { "-" } else { "" })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Every best response is played, and the Jacobian of the equations is invertible. So it is isolated.
    Regular,
    /// An equilibrium that is not shown to be regular, or to lie on a continuum.
    Singular,
    /// One of infinitely many that are connected.
    Continuum,
    /// No equilibrium for certain, but one within its regret.
    Approximate,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Equilibrium {
    /// For each player, the probability of each strategy.
    pub strategies: Vec<Vec<Number>>,
    pub payoffs: Vec<Number>,
    pub kind: Kind,
    /// The most that a player gains by deviating, which is 0 unless it is approximate.
    pub regret: RBig,
}

impl Equilibrium {
    pub fn is_exact(&self) -> bool {
        self.kind != Kind::Approximate && self.strategies.iter().flatten().all(|number| number.digits.is_none())
    }
}

pub struct Equilibria {
    /// In ascending order.
    pub list: Vec<Equilibrium>,
    /// Whether it is proved that there is no other.
    pub complete: bool,
    /// The supports that are proved to hold infinitely many equilibria.
    pub continua: Vec<Vec<Vec<usize>>>,
    /// The supports that may hold more than are listed.
    pub undecided: Vec<Vec<Vec<usize>>>,
}
