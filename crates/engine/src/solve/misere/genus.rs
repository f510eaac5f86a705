//! Conway's genus symbol.

use std::fmt;

use base::number::Count;
use base::words::join;

use super::tame::Tame;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Genus {
    pub grundy: Count,
    /// The misère Grundy numbers of g, g + *2, g + *2 + *2, … up to the first two that alternate for ever.
    pub exponents: Vec<Count>,
}

impl Genus {
    pub fn of_tame(tame: &Tame) -> Self {
        let mut exponents = vec![tame.misere_grundy(), &tame.grundy ^ &2u64.into()];
        exponents.extend(tame.fickle.then(|| tame.grundy.clone()));
        Self { grundy: tame.grundy.clone(), exponents }
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.exponents.iter().all(|exponent| *exponent <= 9u64.into()) {
            write!(f, "{}^{}", self.grundy, join(&self.exponents, ""))
        } else {
            write!(f, "{}^({})", self.grundy, join(&self.exponents, ","))
        }
    }
}
