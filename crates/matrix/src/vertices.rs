//! The vertices of a tableau's polyhedron, in two ways: one for few ties, and one for many.

use std::ops::Range;

use base::error::Result;
use base::limits::Limits;
use dashu_base::{Gcd, Sign, UnsignedAbs};
use dashu_int::{IBig, UBig};
use fixedbitset::FixedBitSet;
use foldhash::HashSet;
use itertools::Itertools;

use super::tableau::Tableau;

/// Cutting takes time in the square of the number of rays, so past this many the walk is resumed.
const MOST_RAYS: usize = 30_000;
/// So it is when the rays hold more numbers than this.
const MOST_VALUES: usize = 1 << 22;

pub(super) struct Point {
    /// The labels whose variables are positive.
    pub positive: FixedBitSet,
    /// In proportion to the variables that were asked for.
    pub weights: Vec<IBig>,
}

/// Every vertex, once. `wanted` are the labels of the weights, and `labels` is how many there are in all.
pub(super) fn all(tableau: &Tableau, wanted: &Range<usize>, labels: usize, limits: &Limits) -> Result<Vec<Point>> {
    let walk = |patience| walk(tableau.clone(), wanted, labels, patience, limits);
    if let Some(points) = walk(2)? {
        return Ok(points);
    }
    if let Some(points) = cut(tableau, wanted, labels, MOST_RAYS, limits)? {
        return Ok(points);
    }
    Ok(walk(usize::MAX)?.expect("it has no end of patience"))
}

/// Walks the bases of the lexicographic perturbation, which are connected and include one for each vertex. It gives up
/// when it has met more than `patience` bases to a vertex.
pub(super) fn walk(
    mut tableau: Tableau,
    wanted: &Range<usize>,
    labels: usize,
    patience: usize,
    limits: &Limits,
) -> Result<Option<Vec<Point>>> {
    let first = set(labels, tableau.rows().iter().map(|&label| label as usize));
    let mut basis = first.clone();
    let (mut bases, mut seen, mut points) = (HashSet::default(), HashSet::default(), Vec::new());
    let exchange = |basis: &mut FixedBitSet, tableau: &Tableau, row: usize, column| {
        [tableau.rows()[row], tableau.label_of(column)].into_iter().for_each(|label| basis.toggle(label as usize));
    };
    // The pivots that led here, and the next column to try. At a new basis that is 0.
    let (mut path, mut column) = (Vec::new(), 0);
    loop {
        limits.check()?;
        if column == 0 {
            if bases.len() == bases.capacity() {
                limits.ensure_room::<[FixedBitSet; 4]>(bases.len())?;
            }
            bases.insert(basis.clone());
            let rows = tableau.near(0).iter().positions(|&value| value > 0.0);
            let positive = set(labels, rows.map(|row| tableau.rows()[row] as usize));
            if seen.insert(positive.clone()) {
                limits.push(&mut points, Point { positive, weights: tableau.values(wanted.clone()) })?;
            } else if bases.len() > patience.saturating_mul(points.len() + 2) {
                return Ok(None);
            }
        } else if !tableau.columns().contains(&column) {
            let Some((row, entered)) = path.pop() else { return Ok(Some(points)) };
            exchange(&mut basis, &tableau, row, entered);
            tableau.pivot(row, entered, limits)?;
            column = entered;
        } else if let Some(row) = tableau.leaving(column, |label| first.contains(label)) {
            exchange(&mut basis, &tableau, row, column);
            if !bases.contains(&basis) {
                tableau.pivot(row, column, limits)?;
                limits.push(&mut path, (row, column))?;
                column = 0;
                continue;
            }
            exchange(&mut basis, &tableau, row, column);
        }
        column += 1;
    }
}

/// An extreme ray of the cone over the polyhedron.
struct Ray {
    /// For each column of the tableau, and then each row. It points at a vertex if the first is positive.
    values: Vec<IBig>,
    /// The places of the values that are 0, among the columns and the rows that have been cut with.
    zeros: FixedBitSet,
}

/// The double description method: it cuts the cone of the columns with one row after another. It never meets a vertex
/// twice, however degenerate that is, and gives up at more than `most` rays.
pub(super) fn cut(
    tableau: &Tableau,
    wanted: &Range<usize>,
    labels: usize,
    most: usize,
    limits: &Limits,
) -> Result<Option<Vec<Point>>> {
    let (width, places) = (tableau.columns().end, tableau.columns().end + tableau.height());
    if width.saturating_mul(places) > MOST_VALUES {
        return Ok(None);
    }
    let most = most.min(MOST_VALUES / places);
    let axis = |column: usize| {
        let along = (0..width).map(|each| if each == column { tableau.denominator() } else { IBig::ZERO });
        let values = along.chain((0..tableau.height()).map(|row| tableau.exact(row, column))).collect();
        Ray { values, zeros: set(places, (0..width).filter(|&each| each != column)) }
    };
    let mut rays = (0..width).map(axis).collect_vec();
    let mut uncut = (width..places).collect_vec();
    let is_cut_off = |ray: &Ray, place: usize| ray.values[place].sign() == Sign::Negative;
    // The row that cuts off most goes first, which tends to keep the rays few.
    loop {
        limits.check()?;
        let cuts = uncut.iter().map(|&place| rays.iter().filter(|ray| is_cut_off(ray, place)).count());
        let Some((_, next)) = cuts.zip(0..).max().filter(|&(count, _)| count > 0) else { break };
        let place = uncut.swap_remove(next);
        let (outside, mut inside): (Vec<_>, Vec<_>) = rays.iter().partition(|ray| is_cut_off(ray, place));
        inside.retain(|ray| !ray.values[place].is_zero());
        let mut crossings = Vec::new();
        for (outer, inner) in outside.iter().cartesian_product(&inside) {
            limits.check()?;
            if outer.zeros.intersection_count(&inner.zeros) + 2 < width {
                continue;
            }
            // Two rays span a side of the cone exactly when no third is 0 wherever both are.
            let zeros = &outer.zeros & &inner.zeros;
            if rays.iter().filter(|ray| zeros.is_subset(&ray.zeros)).nth(2).is_none() {
                limits.push(&mut crossings, Ray { values: crossing(&outer.values, &inner.values, place), zeros })?;
                if rays.len() - outside.len() + crossings.len() > most {
                    return Ok(None);
                }
            }
        }
        rays.retain(|ray| !is_cut_off(ray, place));
        rays.append(&mut crossings);
        rays.iter_mut().for_each(|ray| ray.zeros.set(place, ray.values[place].is_zero()));
    }
    let label =
        |place: usize| if place < width { tableau.label_of(place) } else { tableau.rows()[place - width] } as usize;
    let point = |ray: Ray| {
        let positive = set(labels, ray.values.iter().positions(|value| !value.is_zero()).skip(1).map(label));
        let mut weights = vec![IBig::ZERO; wanted.len()];
        for (place, value) in
            ray.values.into_iter().enumerate().skip(1).filter(|&(place, _)| wanted.contains(&label(place)))
        {
            weights[label(place) - wanted.start] = value;
        }
        Point { positive, weights }
    };
    Ok(Some(rays.into_iter().filter(|ray| !ray.values[0].is_zero()).map(point).collect()))
}

/// The combination of two rays, in lowest terms, that is 0 at a place where the first is negative and the second
/// positive.
fn crossing(outer: &[IBig], inner: &[IBig], place: usize) -> Vec<IBig> {
    let mut values = outer.iter().zip(inner).map(|(a, b)| a * &inner[place] - b * &outer[place]).collect_vec();
    let sizes = values.iter().filter(|value| !value.is_zero()).map(UnsignedAbs::unsigned_abs);
    let common = sizes.reduce(|common: UBig, size| if common.is_one() { common } else { common.gcd(size) });
    if let Some(common) = common.filter(|common| !common.is_one()) {
        values.iter_mut().for_each(|value| *value /= &common);
    }
    values
}

fn set(size: usize, members: impl Iterator<Item = usize>) -> FixedBitSet {
    let mut set = FixedBitSet::with_capacity(size);
    members.for_each(|member| set.insert(member));
    set
}
