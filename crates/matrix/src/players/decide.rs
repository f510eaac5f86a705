//! The equilibria of one support: all of them, or a point of a continuum, or as many as the effort allows.

use std::cmp::Ordering;
use std::collections::VecDeque;

use base::error::{ErrorKind, Result};
use base::limits::Limits;
use dashu_base::Sign;
use dashu_int::IBig;
use itertools::Itertools;

use super::describe::Setting;
use super::newton::Root;
use super::point::Point;
use super::relax::Program;
use super::strict::Strictly;
use super::system::System;
use super::{Equilibrium, Kind};
use crate::algebra::{Ideal, MOST_VARIABLES, Univariate, solutions};

/// Steps of algebra that are worth a try even if the equations may have many roots.
pub(super) const BRIEF: u64 = 30_000;
/// The most points that are kept from a support that stays undecided.
const MOST_SAMPLES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    /// There is no other equilibrium with this support.
    Settled,
    Continuum,
    Undecided,
}

pub(super) struct Findings {
    pub equilibria: Vec<Equilibrium>,
    pub verdict: Verdict,
    /// Of the effort that was allowed.
    pub spent: u64,
}

/// `None` if the work takes more than so many steps.
fn attempt<T>(steps: u64, limits: &Limits, work: impl FnOnce(&Limits) -> Result<T>) -> Result<Option<T>> {
    let counted = limits.counted();
    counted.set_steps_left(steps);
    match work(&counted) {
        Err(error) if error.kind() == ErrorKind::OutOfTime => limits.check().map(|()| None),
        done => done.map(Some),
    }
}

/// What is known of one cell.
enum Cell {
    Finite(Vec<Equilibrium>),
    Continuum(Equilibrium),
    Open,
}

pub(super) struct Solver<'a> {
    pub setting: Setting<'a>,
    pub whole: System,
    /// The steps that floating point may leave to exact methods.
    effort: u64,
    pub limits: &'a Limits,
}

impl<'a> Solver<'a> {
    pub fn new(setting: Setting<'a>, effort: u64, limits: &'a Limits) -> Result<Self> {
        Ok(Self { whole: System::new(setting.game, setting.support, limits)?, setting, effort, limits })
    }

    pub fn decide(&self) -> Result<Findings> {
        if let Some(equilibria) = self.numerically(&self.whole, self.limits)? {
            return Ok(Findings { equilibria, verdict: Verdict::Settled, spent: 0 });
        }
        self.exactly()
    }

    pub fn exactly(&self) -> Result<Findings> {
        let (mut equilibria, mut spent) = (Vec::new(), self.effort);
        let verdict = attempt(self.effort, self.limits, |counted| {
            // Each with the dimension from which on the algebra has proved too hard.
            let (mut waiting, mut verdict) = (VecDeque::from([(self.whole.clone(), MOST_VARIABLES)]), Verdict::Settled);
            let mut owed = 0;
            while let Some((mut cell, mut too_hard)) = waiting.pop_front() {
                counted.spend(std::mem::take(&mut owed))?;
                match self.examine(&mut cell, &mut too_hard, counted)? {
                    Cell::Finite(found) => {
                        // Singular points that keep coming are slices of a continuum.
                        owed =
                            found.iter().filter(|each| each.kind != Kind::Regular).count() as u64 * (self.effort / 16);
                        equilibria.extend(found);
                    }
                    Cell::Open => waiting.extend(cell.split().into_iter().map(|part| (part, too_hard))),
                    Cell::Continuum(point) => {
                        equilibria.insert(0, point);
                        verdict = Verdict::Continuum;
                        break;
                    }
                }
            }
            spent -= counted.steps_left();
            Ok(verdict)
        });
        let verdict = verdict?.unwrap_or(Verdict::Undecided);
        if verdict != Verdict::Settled {
            let mut samples = if verdict == Verdict::Continuum { 0..1 } else { 0..MOST_SAMPLES };
            equilibria.retain(|found| found.kind == Kind::Regular || samples.next().is_some());
            // Regular roots may lie apart from what has stopped the search.
            if !self.whole.is_linear() {
                for root in self.whole.rounded().some_roots(4 * self.whole.dimension(), self.limits)? {
                    equilibria.extend(self.at_root(&root)?);
                }
            }
        }
        Ok(Findings { equilibria, verdict, spent })
    }

    /// The equilibrium at a root of the whole support's equations, if it is proved to be one.
    pub fn at_root(&self, root: &Root) -> Result<Option<Equilibrium>> {
        let found = self.among_roots(&self.whole, std::slice::from_ref(root), self.limits)?;
        let is_near = |found: &Equilibrium| {
            let played = self.setting.support.iter().zip(&found.strategies);
            let shares = played.flat_map(|(own, all)| own[1..].iter().map(|&at| all[at].value.to_f64().value()));
            root.distance(&shares.collect_vec()) < root.radius + 0.1f64.powi(self.setting.detail.digits.min(15) as i32)
        };
        Ok(found.into_iter().flatten().find(is_near))
    }

    fn examine(&self, cell: &mut System, too_hard: &mut usize, limits: &Limits) -> Result<Cell> {
        let near = loop {
            if !cell.tidy(limits)? {
                return Ok(Cell::Finite(Vec::new()));
            } else if cell.constraints.is_empty() {
                let mut middle = Point::rational(&cell.rays.iter().map(|own| vec![IBig::ONE; own.len()]).collect_vec());
                return Ok(match cell.dimension() {
                    0 => Cell::Finite(vec![self.isolated(&mut middle, cell, false)?.0]),
                    _ => Cell::Continuum(self.setting.describe(&mut middle, cell, Kind::Continuum, self.limits)?.0),
                });
            } else if let Some(Some(found)) = attempt(self.effort / 8, limits, |limits| self.numerically(cell, limits))?
            {
                return Ok(Cell::Finite(found));
            }
            match attempt(self.effort / 4, limits, |limits| cell.relax_strictly(limits))? {
                Some(Strictly::Empty) => return Ok(Cell::Finite(Vec::new())),
                Some(Strictly::Tightened) => {}
                Some(Strictly::Near(weights)) => break Some(weights),
                None => break None,
            }
        };
        if cell.dimension() > cell.equations().count()
            && let Some(point) = self.on_manifold(cell, near.as_deref(), limits)?
        {
            return Ok(Cell::Continuum(point));
        } else if cell.dimension() >= *too_hard {
            return Ok(Cell::Open);
        }
        let known = attempt(self.effort / 2, limits, |limits| self.algebraically(cell, near, limits))?;
        Ok(known.unwrap_or_else(|| {
            *too_hard = cell.dimension();
            Cell::Open
        }))
    }

    /// All the equilibria in a cell, if floating point isolates them.
    fn numerically(&self, cell: &System, limits: &Limits) -> Result<Option<Vec<Equilibrium>>> {
        match cell.rounded().roots(usize::MAX, &mut Program::default(), limits)? {
            Some(roots) => self.among_roots(cell, &roots, limits),
            None => Ok(None),
        }
    }

    /// The equilibria at these roots and perhaps others, if the sign of each weight and inequality is clear.
    fn among_roots(&self, cell: &System, roots: &[Root], limits: &Limits) -> Result<Option<Vec<Equilibrium>>> {
        let degree = self.setting.detail.degree.max(2);
        let is_small = !cell.is_linear() && !roots.is_empty() && cell.most_roots() <= degree;
        if is_small && let Some(exact) = self.by_algebra(cell, 10 * BRIEF * degree.pow(3) as u64)? {
            return Ok(Some(exact));
        }
        let (mut found, mut has_decimals, mut looks_rational) = (Vec::new(), false, false);
        for root in roots {
            let mut point = Point::at_root(root, cell, limits)?;
            match point.least_signs(cell, limits)? {
                [Some(Ordering::Less | Ordering::Equal), _] | [_, Some(Ordering::Less)] => {}
                [None, _] | [_, None] => return Ok(None),
                [_, slack] => {
                    let is_regular = std::ptr::eq(cell, &self.whole) && slack == Some(Ordering::Greater);
                    let (equilibrium, doubt) = self.isolated(&mut point, cell, is_regular)?;
                    has_decimals |= matches!(point, Point::Enclosed(_));
                    looks_rational |= doubt;
                    found.push(equilibrium);
                }
            }
        }
        // Equations with few different coefficients, as in a symmetric game, are often easier than their size suggests.
        let cells = cell.equations().flat_map(|each| &each.cells).collect_vec();
        if has_decimals
            && !is_small
            && (looks_rational || 3 * cells.iter().unique().count() < cells.len())
            && let Some(exact) = self.by_algebra(cell, if looks_rational { 100 * BRIEF } else { BRIEF })?
        {
            return Ok(Some(exact));
        }
        Ok(Some(found))
    }

    /// All the equilibria in a cell, if algebra finds them in so many steps.
    pub fn by_algebra(&self, cell: &System, steps: u64) -> Result<Option<Vec<Equilibrium>>> {
        if cell.dimension() >= MOST_VARIABLES {
            return Ok(None);
        }
        Ok(match attempt(steps, self.limits, |limits| self.algebraically(cell, None, limits))? {
            Some(Cell::Finite(found)) => Some(found),
            _ => None,
        })
    }

    fn isolated(&self, point: &mut Point, cell: &System, is_regular: bool) -> Result<(Equilibrium, bool)> {
        let is_regular = is_regular || self.setting.is_regular(point, cell, &self.whole, self.limits)?;
        self.setting.describe(point, cell, if is_regular { Kind::Regular } else { Kind::Singular }, self.limits)
    }

    /// `near` has weights at which to look for a continuum, besides the middle of the cell.
    fn algebraically(&self, cell: &System, near: Option<Vec<Vec<IBig>>>, limits: &Limits) -> Result<Cell> {
        let (empty, count) = (Cell::Finite(Vec::new()), cell.dimension());
        let equations = cell.equations().map(|each| cell.polynomial(each)).collect();
        let Some(ideal) = Ideal::new(count, equations, limits)? else { return Ok(empty) };
        if ideal.free_variables().is_empty() {
            return self.finite(cell, &ideal, limits);
        }
        // So few equations make a manifold where their derivatives are independent.
        let fewest = cell.equations().count().min(ideal.generators());
        if let Some(point) = self.on_continuum(cell, &ideal, fewest, near.as_deref(), limits)? {
            return Ok(Cell::Continuum(point));
        }
        let Some(ideal) = ideal.saturated(limits)? else { return Ok(empty) };
        if ideal.free_variables().is_empty() {
            return self.finite(cell, &ideal, limits);
        }
        for each in cell.inequalities() {
            if ideal.remainder(cell.polynomial(each), limits)?.0.sign() == Some(Sign::Negative) {
                return Ok(empty);
            }
        }
        let fewest = (fewest + 1).min(ideal.generators());
        Ok(self.on_continuum(cell, &ideal, fewest, near.as_deref(), limits)?.map_or(Cell::Open, Cell::Continuum))
    }

    fn finite(&self, cell: &System, ideal: &Ideal, limits: &Limits) -> Result<Cell> {
        let mut found = Vec::new();
        for (mut point, is_simple) in points(cell, ideal, limits)? {
            if let [_, Some(slack @ (Ordering::Equal | Ordering::Greater))] = point.least_signs(cell, limits)? {
                let is_regular = std::ptr::eq(cell, &self.whole) && is_simple && slack.is_gt();
                found.push(self.isolated(&mut point, cell, is_regular)?.0);
            }
        }
        Ok(Cell::Finite(found))
    }
}

/// The positive roots, each with whether it is simple.
pub(super) fn points(cell: &System, ideal: &Ideal, limits: &Limits) -> Result<Vec<(Point, bool)>> {
    let points = solutions(ideal, limits)?.into_iter().map(|solution| {
        let mut ratios = solution.parts[1..].iter().cloned();
        let weights = cell.rays.iter().map(|own| match own.len() {
            1 => vec![Univariate::new([IBig::ONE])],
            size => [solution.parts[0].clone()].into_iter().chain(ratios.by_ref().take(size - 1)).collect(),
        });
        (Point::Algebraic(solution.root.clone(), weights.collect()), solution.is_simple)
    });
    Ok(points.collect())
}
