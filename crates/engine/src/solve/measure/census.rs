//! The size of a game: its positions, and its tree.

use std::cell::RefCell;

use base::error::Result;
use base::number::Count;
use dashu_base::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::{each_option, evaluate};
use crate::rules::{Lab, Ruleset};

pub struct Census {
    pub positions: Count,
    pub up_to_symmetry: Count,
    pub tree: Tree,
}

#[derive(Clone)]
pub struct Tree {
    pub nodes: Count,
    pub plays: Count,
    pub depth: Count,
}

/// The whole numbers among the followers of a game. Each is a chain down to 0, which may be too long to walk.
#[derive(Default)]
pub struct Chains {
    met: usize,
    least: IBig,
    greatest: IBig,
}

impl Chains {
    pub fn meet(&mut self, integer: &IBig) {
        self.met += 1;
        if *integer < self.least {
            self.least = integer.clone();
        } else if *integer > self.greatest {
            self.greatest = integer.clone();
        }
    }

    /// How many positions there are, if so many were visited, the tops of these chains among them.
    pub fn count_with(&self, visited: usize) -> UBig {
        (&self.greatest - &self.least).unsigned_abs() + usize::from(self.met > 0) + (visited - self.met)
    }
}

/// `as_integer` tells of a position that is a whole number in canonical form.
pub fn census<R: Ruleset>(
    rules: &R,
    states: &[R::State],
    as_integer: fn(&[R::State]) -> Option<&IBig>,
    count_positions: impl FnOnce() -> Result<Count>,
    lab: &Lab,
) -> Result<Census> {
    let chains = RefCell::new(Chains::default());
    // The tree comes first, since it is what finds a game that does not end.
    let (tree, visited) = evaluate::<R, Tree>(rules, &rules.normal_sum(states), lab, |sum, tree_of| {
        if let Some(integer) = as_integer(sum) {
            chains.borrow_mut().meet(integer);
            let depth = Count::from(integer.unsigned_abs());
            return Ok(Tree { nodes: &depth + &Count::ONE, plays: Count::ONE, depth });
        }
        let mut tree = Tree { nodes: Count::ONE, plays: Count::ZERO, depth: Count::ZERO };
        each_option(rules, sum, None, lab, |option| {
            let branch = tree_of(&rules.normal_sum(&option))?;
            tree.nodes = &tree.nodes + &branch.nodes;
            tree.plays = &tree.plays + &branch.plays;
            if branch.depth >= tree.depth {
                tree.depth = &branch.depth + &Count::ONE;
            }
            Ok(())
        })?;
        Ok(if tree.depth.is_zero() { Tree { plays: Count::ONE, ..tree } } else { tree })
    })?;
    Ok(Census { positions: count_positions()?, up_to_symmetry: chains.into_inner().count_with(visited).into(), tree })
}
