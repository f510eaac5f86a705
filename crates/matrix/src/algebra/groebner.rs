//! Gröbner bases, for equations whose unknowns are all positive.
//!
//! That lets a polynomial be divided by a variable, and shows that one whose coefficients have one sign is never 0.
//! Near a positive point the ideal is still the one that was given.

use base::error::{Error, ErrorKind, Result};
use base::limits::Limits;
use dashu_int::IBig;
use dashu_ratio::RBig;
use itertools::Itertools;

use super::{Monomial, Polynomial};

/// Two such degrees add up to less than a byte's top bit.
const HIGHEST_DEGREE: u32 = 60;

/// A reduced Gröbner basis.
pub(crate) struct Ideal {
    pub variables: usize,
    pub(super) basis: Vec<Polynomial>,
}

impl Ideal {
    /// By Buchberger's method. `None` shows that there is no positive solution.
    pub fn new(variables: usize, equations: Vec<Polynomial>, limits: &Limits) -> Result<Option<Self>> {
        let mut work = Work::default();
        let mut given = equations.into_iter().filter(|each| !each.is_zero()).sorted_by_key(Polynomial::leading);
        while let Some(mut next) = given.next().map(Ok).or_else(|| work.next_pair(limits)).transpose()? {
            loop {
                next.reduce(0, work.active.iter().map(|&at| &work.all[at]), limits)?;
                match next.0.iter().map(|term| term.0).reduce(Monomial::gcd) {
                    None => break,
                    Some(_) if next.sign().is_some() => return Ok(None),
                    Some(Monomial::ONE) => break work.add(next, limits)?,
                    Some(common) => next = next.shifted(|monomial| monomial.over(common)),
                }
            }
        }
        let basis = work.active.iter().map(|&at| std::mem::take(&mut work.all[at])).collect_vec();
        Ok(basis.iter().all(|each| each.sign().is_none()).then_some(Self { variables, basis }))
    }

    pub fn with(&self, more: impl IntoIterator<Item = Polynomial>, limits: &Limits) -> Result<Option<Self>> {
        Self::new(self.variables, self.basis.iter().cloned().chain(more).collect(), limits)
    }

    /// The same with no solution in which a variable is 0. One more variable is 1 over the product of the others.
    pub fn saturated(&self, limits: &Limits) -> Result<Option<Self>> {
        let product = (0..=self.variables).map(Monomial::variable).fold(Monomial::ONE, Monomial::times);
        let inverse = Polynomial::new([(product, IBig::ONE), (Monomial::ONE, IBig::NEG_ONE)]);
        Self::new(self.variables + 1, self.basis.iter().cloned().chain([inverse]).collect(), limits)
    }

    pub fn generators(&self) -> usize {
        self.basis.len()
    }

    /// The remainder of a positive multiple, and that multiple.
    pub fn remainder(&self, mut given: Polynomial, limits: &Limits) -> Result<(Polynomial, RBig)> {
        given.reduce(0, self.basis.iter(), limits).map(|scale| (given, scale))
    }

    /// As many variables as the complex solutions have dimensions, among which no equation holds.
    pub fn free_variables(&self) -> Vec<usize> {
        let leading = self.basis.iter().map(|each| each.leading().variables()).collect_vec();
        let bound = leading.iter().filter(|set| set.count_ones() == 1).fold(0, |bound, set| bound | set);
        let is_free = |set: &u32| set & bound == 0 && leading.iter().all(|leading| leading & !set != 0);
        let most = (0..1u32 << self.variables).filter(is_free).min_by_key(|set| set.count_zeros()).unwrap_or(0);
        (0..self.variables).filter(|variable| most >> variable & 1 == 1).collect()
    }

    /// Whether no leading term has one of these variables. Then the solutions move continuously with their values.
    pub fn is_flat_over(&self, free: &[usize]) -> bool {
        self.basis.iter().all(|each| free.iter().all(|variable| each.leading().variables() >> variable & 1 == 0))
    }
}

#[derive(Default)]
struct Work {
    all: Vec<Polynomial>,
    /// Those whose leading terms no later one divides.
    active: Vec<usize>,
    /// With the least common multiple of their leading terms.
    pairs: Vec<(Monomial, usize, usize)>,
}

impl Work {
    fn next_pair(&mut self, limits: &Limits) -> Option<Result<Polynomial>> {
        let (multiple, first, second) = self.pairs.swap_remove(self.pairs.iter().position_min()?);
        let shift = multiple.over(self.all[first].leading());
        let mut difference = self.all[first].shifted(|monomial| monomial.times(shift));
        Some(difference.cancel(0, &self.all[second], limits).map(|_| difference))
    }

    /// The criteria of Gebauer and Möller leave out the pairs that would give nothing.
    fn add(&mut self, new: Polynomial, limits: &Limits) -> Result<()> {
        let (leading, place) = (new.leading(), self.all.len());
        if leading.degree > HIGHEST_DEGREE {
            return Err(Error::new(ErrorKind::OutOfTime, "the equations reach too high a degree"));
        }
        limits.spend((self.active.len().pow(2) / 8 + self.pairs.len()) as u64)?;
        let with = |at: usize| self.all[at].leading().lcm(leading);
        self.pairs.retain(|&(lcm, first, second)| !leading.divides(lcm) || with(first) == lcm || with(second) == lcm);
        let is_coprime = |at: usize| self.all[at].leading().gcd(leading) == Monomial::ONE;
        let fresh = self.active.iter().map(|&at| (with(at), !is_coprime(at), at)).sorted().collect_vec();
        for (rank, &(lcm, is_needed, at)) in fresh.iter().enumerate() {
            if is_needed && !fresh[..rank].iter().any(|earlier| earlier.0.divides(lcm)) {
                self.pairs.push((lcm, at, place));
            }
        }
        self.active.retain(|&at| !leading.divides(self.all[at].leading()));
        self.active.push(place);
        self.all.push(new);
        // Reduced tails keep the coefficients small.
        for &at in &self.active {
            if self.all[at].0[1..].iter().any(|term| leading.divides(term.0)) {
                let mut reduced = self.all[at].clone();
                reduced.reduce(1, self.active.iter().map(|&at| &self.all[at]), limits)?;
                self.all[at] = reduced;
            }
        }
        Ok(())
    }
}
