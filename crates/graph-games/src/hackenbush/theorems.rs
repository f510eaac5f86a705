//! Values in one pass: of green pictures, and of trees in any colours.

use base::error::Result;
use base::number::Dyadic;
use dashu_int::IBig;
use engine::rules::Lab;
use values::{Options, Player, Value};

use super::Edge;
use super::spanning_tree::SpanningTree;

/// By fusion, an edge on a cycle is a loop and is worth 1. By the colon principle, any other adds 1 to its load.
pub(super) fn green_value(picture: &[Edge]) -> u64 {
    let tree = SpanningTree::of(picture);
    let mut load = vec![0; tree.down.len()];
    // Leads from each vertex to the lowest one that it is fused with.
    let mut fused: Vec<usize> = (0..load.len()).collect();
    for [mut a, mut b] in tree.spare_edges() {
        load[a] ^= 1;
        loop {
            (a, b) = (lowest(&mut fused, a), lowest(&mut fused, b));
            let higher = if tree.height[a] > tree.height[b] { a } else { b };
            match tree.down[higher] {
                Some((_, lower)) if a != b => fused[higher] = lower,
                _ => break,
            }
        }
    }
    for (_, upper, lower) in tree.downwards() {
        load[lower] ^= if fused[upper] == upper { load[upper] + 1 } else { load[upper] ^ 1 };
    }
    load[0]
}

fn lowest(fused: &mut [usize], mut vertex: usize) -> usize {
    while fused[vertex] != vertex {
        fused[vertex] = fused[fused[vertex]];
        vertex = fused[vertex];
    }
    vertex
}

/// The value of a picture without cycles: each edge carries the sum of what stands on it, as an ordinal sum.
pub(super) fn tree_value(picture: &[Edge], lab: &Lab) -> Result<Option<Value>> {
    let (tree, arena) = (SpanningTree::of(picture), lab.arena());
    if tree.spare_edges().next().is_some() {
        return Ok(None);
    }
    // The number is kept apart, so that a long blue-red stalk does not store a value for each of its edges.
    let mut load = vec![(Dyadic::ZERO, Value::ZERO); tree.down.len()];
    let whole = |(number, rest): (Dyadic, Value)| arena.add(arena.number(number)?, rest);
    for (edge, upper, lower) in tree.downwards() {
        lab.limits.check()?;
        let (number, rest) = std::mem::replace(&mut load[upper], (Dyadic::ZERO, Value::ZERO));
        match picture[edge].owner {
            Some(Player::Left) if rest == Value::ZERO => load[lower].0 = &load[lower].0 + &on_blue_edge(&number),
            Some(Player::Right) if rest == Value::ZERO => load[lower].0 = &load[lower].0 - &on_blue_edge(&-&number),
            owner => {
                let base = Player::BOTH
                    .map(|player| Options::from_elem(Value::ZERO, usize::from(owner != Some(player.opponent()))));
                load[lower].1 = arena.add(load[lower].1, arena.ordinal_sum(&base, whole((number, rest))?)?)?;
            }
        }
    }
    whole(load.swap_remove(0)).map(Some)
}

/// `(x + n) / 2^(n - 1)` for the least positive `n` that makes `x + n` more than 1.
fn on_blue_edge(x: &Dyadic) -> Dyadic {
    let halvings = usize::try_from((-x).floor_at(0) + 1u8).unwrap_or(0);
    &(x + &(halvings + 1).into()) * &Dyadic::new(IBig::ONE, halvings)
}
