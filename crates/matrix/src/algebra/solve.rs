//! The positive solutions of equations that have finitely many complex ones.
//!
//! A sum t of multiples of the unknowns tells the solutions apart. Then each unknown is a polynomial in t, and t is a
//! root of one polynomial.

use std::cmp::Ordering;

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;
use dashu_ratio::RBig;
use indexmap::IndexSet;
use itertools::Itertools;

use super::factor::factors;
use super::{Ideal, Monomial, Polynomial, RealRoot, Univariate, eliminate};
use crate::game::over_one_denominator;

pub(crate) struct Solution {
    pub root: RealRoot,
    /// A denominator, and then each unknown's numerator. All are positive at the root.
    pub parts: Vec<Univariate>,
    /// Whether it is known to have multiplicity 1.
    pub is_simple: bool,
}

/// The ideal must have no free variable.
pub(crate) fn solutions(ideal: &Ideal, limits: &Limits) -> Result<Vec<Solution>> {
    let monomials = staircase(ideal, limits)?;
    for base in 0usize.. {
        let multiples = (0..ideal.variables).rev().zip(0..).map(|(at, power)| (at, IBig::from(base).pow(power)));
        let sum = Polynomial::new(multiples.map(|(at, multiple)| (Monomial::variable(at), multiple)));
        let powers = Powers::new(ideal, &monomials, &sum, limits)?;
        let once = powers.relation.square_free(limits)?;
        if powers.relation.degree() == monomials.len() {
            return powers.solutions(&once, limits);
        } else if once.degree() < powers.relation.degree() {
            // Multiple roots are in the way, and this equation makes them less so.
            let terms = once.coefficients().iter().zip(&powers.remainders);
            let shares = terms.clone().map(|(each, (_, scale))| RBig::from(each.clone()) / scale).collect_vec();
            let shares = over_one_denominator(shares.iter(), limits)?.0;
            let terms =
                terms.zip(&shares).flat_map(|((_, (power, _)), by)| power.0.iter().map(move |t| (t.0, &t.1 * by)));
            let Some(smaller) = ideal.with([Polynomial::new(terms)], limits)? else { break };
            return Ok(solutions(&smaller, limits)?.into_iter().update(|each| each.is_simple = false).collect());
        }
    }
    Ok(Vec::new())
}

/// The monomials that a remainder can have.
fn staircase(ideal: &Ideal, limits: &Limits) -> Result<IndexSet<Monomial>> {
    let (mut found, mut done) = (IndexSet::from([Monomial::ONE]), 0);
    while let Some(&monomial) = found.get_index(done) {
        limits.spend((ideal.variables * ideal.basis.len() + done) as u64)?;
        let above = (0..ideal.variables).map(|at| monomial.times(Monomial::variable(at)));
        found.extend(above.filter(|&above| !ideal.basis.iter().any(|each| each.leading().divides(above))));
        done += 1;
    }
    Ok(found)
}

/// The powers of t, up to the first that depends on those before it.
struct Powers<'a> {
    ideal: &'a Ideal,
    monomials: &'a IndexSet<Monomial>,
    /// Each with the number that its power is multiplied by.
    remainders: Vec<(Polynomial, RBig)>,
    /// In echelon form, each with its pivot. A row has the coefficients of a remainder, and then the multiples of the
    /// powers that make it, with one more for an unknown.
    rows: Vec<(usize, Vec<IBig>)>,
    relation: Univariate,
}

impl<'a> Powers<'a> {
    fn new(ideal: &'a Ideal, monomials: &'a IndexSet<Monomial>, sum: &Polynomial, limits: &Limits) -> Result<Self> {
        let mut powers = Self { ideal, monomials, remainders: vec![], rows: vec![], relation: Univariate::default() };
        let mut power = (Polynomial::new([(Monomial::ONE, IBig::ONE)]), RBig::ONE);
        loop {
            let mut row = powers.reduced(&power, powers.rows.len(), limits)?;
            let Some(pivot) = row[..monomials.len()].iter().position(|cell| !cell.is_zero()) else {
                powers.relation = Univariate::new(row.split_off(monomials.len())).primitive();
                return Ok(powers);
            };
            powers.rows.push((pivot, row));
            let (next, scale) = ideal.remainder(power.0.times(sum), limits)?;
            let next = (next, scale * &power.1);
            powers.remainders.push(std::mem::replace(&mut power, next));
        }
    }

    fn reduced(&self, (remainder, scale): &(Polynomial, RBig), tag: usize, limits: &Limits) -> Result<Vec<IBig>> {
        let size = self.monomials.len();
        let mut row = vec![IBig::ZERO; 2 * size + 1];
        for (monomial, coefficient) in &remainder.0 {
            row[self.monomials.get_index_of(monomial).expect("it is a remainder")] = coefficient * scale.denominator();
        }
        row[size + tag] = scale.numerator().clone();
        self.rows.iter().try_for_each(|(at, pivot)| eliminate(&mut row, pivot, *at, limits))?;
        Ok(row)
    }

    /// `once` has each root of the relation once.
    fn solutions(&self, once: &Univariate, limits: &Limits) -> Result<Vec<Solution>> {
        let mut roots = Vec::new();
        for factor in factors(once, limits)? {
            roots.extend(RealRoot::positive(&factor, limits)?);
        }
        let size = self.monomials.len();
        let mut unknowns = Vec::new();
        for variable in (0..self.ideal.variables).filter(|_| !roots.is_empty()) {
            let unknown = Polynomial::new([(Monomial::variable(variable), IBig::ONE)]);
            let mut row = self.reduced(&self.ideal.remainder(unknown, limits)?, size, limits)?.split_off(size);
            unknowns.push((RBig::from_parts_signed(IBig::NEG_ONE, row.remove(size)), Univariate::new(row)));
        }
        let (shares, common) = over_one_denominator(unknowns.iter().map(|unknown| &unknown.0), limits)?;
        let numerators = unknowns.iter().zip(&shares).map(|(unknown, share)| unknown.1.map(|each| each * share));
        let parts = [Univariate::new([common.into()])].into_iter().chain(numerators).collect_vec();

        let mut found = Vec::new();
        'roots: for mut root in roots {
            // Over the derivative, the numerators have far smaller coefficients.
            let mut slope = root.polynomial.derivative();
            if root.sign(&slope, limits)?.is_lt() {
                slope = slope.map(|each| -each);
            }
            let mut parts = parts.iter().map(|part| part.times(&slope)).collect_vec();
            root.polynomial.reduce_together(&mut parts, limits)?;
            for part in &parts {
                if root.sign(part, limits)? != Ordering::Greater {
                    continue 'roots;
                }
            }
            let is_simple = self.relation.divided(&root.polynomial.times(&root.polynomial)).is_none();
            found.push(Solution { root, parts, is_simple });
        }
        Ok(found)
    }
}
