//! The exact conditions for an equilibrium in an open cell of a support.
//!
//! In a cell, each player's strategy is a sum of some rays, each with a positive weight. At first the rays are the
//! pure strategies of the support.

use base::error::Result;
use base::limits::Limits;
use dashu_int::IBig;
use itertools::Itertools;

use super::Game;
use super::rounded::{Rounded, bits, scaled, shares};
use super::subdivide::longest_edge;
use super::supports::Support;
use super::tensor::{Constraint, places, stride};
use crate::algebra::{Monomial, Polynomial, eliminate, make_primitive};

#[derive(Clone)]
pub(super) struct System {
    /// For each player, each ray's weights on the strategies of the support.
    pub rays: Vec<Vec<Vec<IBig>>>,
    /// Player by player.
    pub constraints: Vec<Constraint<IBig>>,
}

impl System {
    pub fn new(game: &Game, support: &Support, limits: &Limits) -> Result<Self> {
        let mut constraints = Vec::new();
        for (player, (own, payoffs)) in support.iter().zip(&game.payoffs).enumerate() {
            let against = places(&game.sizes, player, support);
            limits.ensure_room::<[IBig; 2]>(against.len() * payoffs.own)?;
            for other in (0..payoffs.own).filter(|&other| other != own[0]) {
                limits.check()?;
                let cells = against.iter().map(|&at| payoffs.whole(own[0], at) - payoffs.whole(other, at)).collect();
                constraints.push(Constraint { player, is_equation: own.contains(&other), cells });
            }
        }
        let unit = |size: usize, at| (0..size).map(|each| IBig::from(each == at)).collect();
        let rays = support.iter().map(|own| (0..own.len()).map(|at| unit(own.len(), at)).collect()).collect();
        Ok(Self { rays, constraints })
    }

    pub fn sizes(&self) -> Vec<usize> {
        self.rays.iter().map(Vec::len).collect()
    }

    pub fn dimension(&self) -> usize {
        self.rays.iter().map(|own| own.len() - 1).sum()
    }

    /// Whether at most two players mix. Then the equations of those two are linear.
    pub fn is_linear(&self) -> bool {
        self.rays.iter().filter(|own| own.len() > 1).count() <= 2
    }

    pub fn equations(&self) -> impl Iterator<Item = &Constraint<IBig>> {
        self.constraints.iter().filter(|constraint| constraint.is_equation)
    }

    pub fn inequalities(&self) -> impl Iterator<Item = &Constraint<IBig>> {
        self.constraints.iter().filter(|constraint| !constraint.is_equation)
    }

    /// Each constraint over 2 to the power of its `bits`.
    pub fn rounded(&self) -> Rounded {
        let constraints = self.constraints.iter().map(|&Constraint { player, is_equation, ref cells }| {
            let bits = bits(cells);
            Constraint { player, is_equation, cells: cells.iter().map(|cell| scaled(cell, bits)).collect() }
        });
        Rounded { sizes: self.sizes(), constraints: constraints.collect() }
    }

    /// Drops the constraints that plainly follow from others, and tells whether the rest may hold.
    pub fn tidy(&mut self, limits: &Limits) -> Result<bool> {
        let mut given = std::mem::take(&mut self.constraints);
        given.sort_by_key(|constraint| (constraint.player, !constraint.is_equation));
        let mut echelon: Vec<(usize, usize, Vec<IBig>)> = Vec::new();
        for mut constraint in given {
            limits.check()?;
            make_primitive(&mut constraint.cells);
            let mut rest = constraint.cells.clone();
            for (_, at, pivot) in echelon.iter().filter(|row| row.0 == constraint.player) {
                eliminate(&mut rest, pivot, *at, limits)?;
            }
            let signs = [&constraint.cells, &rest].map(|cells| {
                [cells.iter().any(|cell| *cell > IBig::ZERO), cells.iter().any(|cell| *cell < IBig::ZERO)]
            });
            if signs.contains(&[false, true]) || constraint.is_equation && signs.contains(&[true, false]) {
                return Ok(false);
            } else if signs == [[true; 2]; 2] {
                if constraint.is_equation {
                    let at = rest.iter().position(|cell| !cell.is_zero()).expect("it has both signs");
                    echelon.push((constraint.player, at, rest));
                }
                self.constraints.push(constraint);
            }
        }
        Ok(true)
    }

    /// Three open cells that make up this one: where two rays have the same weight, and where either has more.
    ///
    /// As in the Stern–Brocot tree, simple fractions soon become rays, and so cells of their own.
    pub fn split(&self) -> Vec<Self> {
        let vertices = self.rays.iter().map(|own| own.iter().map(|ray| shares(ray)).collect()).collect();
        let Some((_, player, [first, second])) = longest_edge(&vertices, |_, _| true) else { return Vec::new() };
        let [mut one, mut other] = [self.clone(), self.clone()];
        one.join(player, [first, second], [1, 1]);
        other.join(player, [second, first], [1, 1]);
        let mut between = one.clone();
        between.remove(player, second);
        vec![between, one, other]
    }

    /// Replaces the first of two rays by a sum of their multiples.
    pub fn join(&mut self, player: usize, ends: [usize; 2], multiples: [u32; 2]) {
        let (sizes, sum) = (self.sizes(), |a: &IBig, b: &IBig| a * multiples[0] + b * multiples[1]);
        self.constraints.iter_mut().for_each(|constraint| constraint.blend(&sizes, player, ends, sum));
        let own = &mut self.rays[player];
        own[ends[0]] = own[ends[0]].iter().zip(&own[ends[1]]).map(|(a, b)| sum(a, b)).collect();
    }

    pub fn remove(&mut self, player: usize, ray: usize) {
        let sizes = self.sizes();
        self.constraints.iter_mut().for_each(|constraint| constraint.remove(&sizes, player, ray));
        self.rays[player].remove(ray);
    }

    /// A constraint in the ratios of each player's other weights to the first.
    pub fn polynomial(&self, constraint: &Constraint<IBig>) -> Polynomial {
        let (mut monomials, mut first) = (vec![Monomial::ONE], 0);
        for (player, own) in self.rays.iter().enumerate() {
            let factors = [Monomial::ONE].into_iter().chain((first..first + own.len() - 1).map(Monomial::variable));
            if player != constraint.player {
                monomials = monomials.into_iter().cartesian_product(factors).map(|(a, b)| a.times(b)).collect();
            }
            first += own.len() - 1;
        }
        Polynomial::new(monomials.into_iter().zip(constraint.cells.iter().cloned()))
    }

    /// The most isolated complex roots that so many equations can have: their multihomogeneous Bézout number.
    pub fn most_roots(&self) -> usize {
        let sizes = self.sizes();
        // The ways to give each equation so far to another player, by how many each has been given.
        let mut ways = vec![0usize; sizes.iter().product()];
        ways[0] = 1;
        for equation in self.equations() {
            let mut next = vec![0usize; ways.len()];
            for player in (0..sizes.len()).filter(|&player| player != equation.player && sizes[player] > 1) {
                let stride = stride(&sizes, player, player);
                for at in (0..ways.len()).filter(|at| !(at / stride).is_multiple_of(sizes[player])) {
                    next[at] = next[at].saturating_add(ways[at - stride]);
                }
            }
            ways = next;
        }
        ways[ways.len() - 1]
    }
}
