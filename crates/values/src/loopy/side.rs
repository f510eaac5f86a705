//! One side of a loopy value: a graph that stands alone, numbered so that graphs of the same shape are equal.

use std::sync::Arc;

use base::error::Result;
use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use itertools::Itertools;

use super::pool::{Link, Links};
use crate::{Arena, Player, Value};

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Side {
    pub root: Link,
    /// Options are in the order in which they print.
    pub nodes: Arc<[Links]>,
    /// A stopper is in canonical form.
    pub is_stopper: bool,
}

impl Side {
    pub fn finite(value: Value) -> Self {
        Self { root: Link::Finite(value), nodes: Arc::default(), is_stopper: true }
    }

    pub fn one_node(options: Links) -> Self {
        Self { root: Link::Node(0), nodes: [options].into(), is_stopper: true }
    }

    /// `on` or `off`.
    pub fn best_for(player: Player) -> Self {
        Self::one_node(Player::BOTH.map(|mover| if mover == player { vec![Link::Node(0)] } else { Vec::new() }))
    }

    /// The part of a graph that `root` reaches. Nodes that unfold into the same tree become one.
    pub fn extract<'a>(
        root: Link,
        options: impl Fn(u32) -> &'a Links,
        is_stopper: bool,
        arena: &Arena,
    ) -> Result<Self> {
        let start = match root {
            Link::Finite(value) => return Ok(Self::finite(value)),
            Link::Node(start) => start,
        };
        let (mut reached, mut values) = (IndexSet::<u32, FixedState>::from_iter([start]), Vec::new());
        let mut next = 0;
        while let Some(&node) = reached.get_index(next) {
            for link in options(node).iter().flatten() {
                match *link {
                    Link::Finite(value) => values.push(value),
                    Link::Node(option) => drop(reached.insert(option)),
                }
            }
            next += 1;
        }
        values.sort_unstable_by(|&a, &b| arena.listing_order(a, b));
        values.dedup();
        let ranks: HashMap<Value, usize> = values.iter().copied().zip(0..).collect();

        // Nodes are told apart by the classes of their options until no class splits. The order of the classes
        // depends on their shape alone.
        let (mut classes, mut count) = (vec![0; reached.len()], 0);
        loop {
            arena.limits.check()?;
            let rank = |link: &Link| match link {
                Link::Finite(value) => ranks[value],
                Link::Node(node) => values.len() + classes[reached.get_index_of(node).expect("it was reached")],
            };
            let ranked = |node| options(node).each_ref().map(|links| links.iter().map(rank).sorted().dedup().collect());
            let shapes: Vec<(usize, [Vec<usize>; 2])> =
                reached.iter().zip(&classes).map(|(&node, &class)| (class, ranked(node))).collect();
            let distinct: Vec<_> = shapes.iter().sorted().dedup().collect();
            if distinct.len() == count {
                let link = |&rank: &usize| match values.get(rank) {
                    Some(&value) => Link::Finite(value),
                    None => Link::Node((rank - values.len()) as u32),
                };
                let nodes =
                    distinct.iter().map(|(_, ranked)| ranked.each_ref().map(|all| all.iter().map(link).collect()));
                return Ok(Self { root: Link::Node(classes[0] as u32), nodes: nodes.collect(), is_stopper });
            }
            count = distinct.len();
            classes = shapes.iter().map(|shape| distinct.partition_point(|&other| other < shape)).collect();
        }
    }

    /// The finite values at which the graph stops.
    pub fn finite_options(&self) -> impl Iterator<Item = Value> {
        self.nodes.iter().flatten().flatten().chain([&self.root]).filter_map(|link| link.finite())
    }

    /// The options of a stopper.
    pub fn options(&self, player: Player, arena: &Arena) -> Result<Vec<Self>> {
        match self.root {
            Link::Finite(value) => Ok(arena.ordered_options(value, player)?.into_iter().map(Self::finite).collect()),
            Link::Node(root) => (self.nodes[root as usize][player as usize].iter())
                .map(|&option| Self::extract(option, |node| &self.nodes[node as usize], true, arena))
                .collect(),
        }
    }

    pub fn negative(&self, arena: &Arena) -> Result<Self> {
        let negate = |link: &Link| link.finite().map_or(Ok(*link), |value| arena.negative(value).map(Link::Finite));
        let all = |links: &Vec<Link>| links.iter().map(negate).collect::<Result<Vec<_>>>();
        let nodes = self.nodes.iter().map(|[left, right]| Ok([all(right)?, all(left)?])).collect::<Result<Vec<_>>>()?;
        Self::extract(negate(&self.root)?, |node| &nodes[node as usize], self.is_stopper, arena)
    }
}
