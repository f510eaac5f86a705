//! Multilinear forms, as tables with an axis for each player. The last axis changes fastest.
//!
//! A form that belongs to a player does not depend on that player, whose axis has length 1.

use dashu_int::IBig;
use itertools::Itertools;

use crate::algebra::{Range, Univariate};

/// An equation, or an inequality that keeps a form at 0 or above.
#[derive(Clone)]
pub(super) struct Constraint<T> {
    pub player: usize,
    pub is_equation: bool,
    pub cells: Vec<T>,
}

impl<T: Clone> Constraint<T> {
    /// Replaces the slice `at` of an axis by its blend with the slice `with`.
    pub fn blend(&mut self, sizes: &[usize], axis: usize, [at, with]: [usize; 2], blend: impl Fn(&T, &T) -> T) {
        if axis != self.player {
            let stride = stride(sizes, self.player, axis);
            for block in self.cells.chunks_mut(stride * sizes[axis]) {
                for offset in 0..stride {
                    block[at * stride + offset] = blend(&block[at * stride + offset], &block[with * stride + offset]);
                }
            }
        }
    }

    pub fn remove(&mut self, sizes: &[usize], axis: usize, at: usize) {
        if axis != self.player {
            let (stride, mut place) = (stride(sizes, self.player, axis), 0..);
            self.cells.retain(|_| place.next().is_some_and(|place| place / stride % sizes[axis] != at));
        }
    }

    /// Its cells in the table of all players, with the owner's place in it.
    pub fn spread<'a>(&'a self, sizes: &[usize]) -> impl Iterator<Item = (usize, &'a [T])> + use<'a, T> {
        let own = sizes[self.player];
        let runs = self.cells.chunks(sizes[self.player + 1..].iter().product());
        runs.flat_map(move |run| (0..own).map(move |at| (at, run)))
    }
}

/// How far apart the slices of an axis are in a form of `owner`.
pub(super) fn stride(sizes: &[usize], owner: usize, axis: usize) -> usize {
    (axis + 1..sizes.len()).filter(|&later| later != owner).map(|later| sizes[later]).product()
}

/// The places in a form of `owner` at which every other player has one of these strategies.
pub(crate) fn places(sizes: &[usize], owner: usize, strategies: &[Vec<usize>]) -> Vec<usize> {
    (0..sizes.len()).filter(|&player| player != owner).fold(vec![0], |places, player| {
        places.iter().flat_map(|place| strategies[player].iter().map(move |at| place * sizes[player] + at)).collect()
    })
}

/// What the players' weights may be.
pub(super) trait Weight: Clone {
    fn of(whole: &IBig) -> Self;
    fn dot(first: &[Self], second: &[Self]) -> Self;
}

impl Weight for IBig {
    fn of(whole: &IBig) -> Self {
        whole.clone()
    }

    fn dot(first: &[Self], second: &[Self]) -> Self {
        first.iter().zip(second).map(|(a, b)| a * b).sum()
    }
}

impl Weight for Range {
    fn of(whole: &IBig) -> Self {
        Self::only(whole.clone())
    }

    fn dot(first: &[Self], second: &[Self]) -> Self {
        first.iter().zip(second).fold(Self::only(IBig::ZERO), |sum, (a, b)| sum.plus(a.times(b)))
    }
}

impl Weight for Univariate {
    fn of(whole: &IBig) -> Self {
        Self::new([whole.clone()])
    }

    fn dot(first: &[Self], second: &[Self]) -> Self {
        first.iter().zip(second).fold(Self::default(), |sum, (a, b)| sum.plus(&a.times(b)))
    }
}

/// A form of `owner` at the others' weights.
pub(super) fn value<'a, T: Weight>(cells: impl IntoIterator<Item = &'a IBig>, owner: usize, weights: &[Vec<T>]) -> T {
    let mut cells = cells.into_iter().map(T::of).collect_vec();
    for (_, weights) in weights.iter().enumerate().rev().filter(|(player, _)| *player != owner) {
        cells = cells.chunks(weights.len()).map(|line| T::dot(line, weights)).collect();
    }
    cells.swap_remove(0)
}

/// Evaluates forms of one owner in floating point, with their derivatives.
pub(super) struct Evaluator<'a> {
    /// For each other player: where its derivatives go, its weights, and the products of the weights before it.
    axes: Vec<(usize, &'a [f64], Vec<f64>)>,
    scratch: Vec<f64>,
}

impl<'a> Evaluator<'a> {
    pub fn new(owner: usize, weights: &'a [Vec<f64>]) -> Self {
        let (mut axes, mut start) = (Vec::<(usize, &[f64], Vec<f64>)>::new(), 0);
        for (player, weights) in weights.iter().enumerate() {
            if player != owner {
                let before = axes.last().map_or(vec![1.0], |(_, last, before)| {
                    before.iter().flat_map(|product| last.iter().map(move |weight| product * weight)).collect()
                });
                axes.push((start, weights, before));
            }
            start += weights.len();
        }
        Self { axes, scratch: Vec::new() }
    }

    /// The value. The derivative by each weight, player by player, is added to `slopes`.
    pub fn value(&mut self, cells: &[f64], slopes: &mut [f64]) -> f64 {
        cells.clone_into(&mut self.scratch);
        for (start, weights, before) in self.axes.iter().rev() {
            for (line, product) in before.iter().enumerate() {
                let mut sum = 0.0;
                let cells = &self.scratch[line * weights.len()..][..weights.len()];
                for ((cell, weight), slope) in cells.iter().zip(*weights).zip(&mut slopes[*start..]) {
                    sum += cell * weight;
                    *slope += cell * product;
                }
                self.scratch[line] = sum;
            }
        }
        self.scratch[0]
    }
}
