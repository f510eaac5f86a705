//! All extreme equilibria: found, checked, put in order and grouped.

use base::error::Result;
use base::limits::Limits;
use dashu_ratio::RBig;
use itertools::Itertools;
use petgraph::unionfind::UnionFind;

use super::dominance;
use super::face::Face;
use super::profile::failed_check;
use super::search::{Product, search};
use super::{Game, Mix, Profile, minimax};

/// Checked equilibria, in ascending order. Degenerate games have far more of them than strategies, so those are shared.
pub struct Equilibria {
    /// Each player's mixed strategies, ascending, each with what the other player earns against it.
    strategies: [Vec<(Mix, RBig)>; 2],
    /// The places of the two strategies in those lists.
    pub pairs: Vec<[usize; 2]>,
    /// For each equilibrium, its connected component. These count from 0 in order of appearance.
    pub components: Vec<usize>,
}

impl Equilibria {
    pub fn mixes(&self, player: usize) -> impl Iterator<Item = &Mix> {
        self.strategies[player].iter().map(|(mix, _)| mix)
    }

    pub fn profile(&self, pair: [usize; 2]) -> [&Mix; 2] {
        [0, 1].map(|player| &self.strategies[player][pair[player]].0)
    }

    pub fn payoffs(&self, pair: [usize; 2]) -> [&RBig; 2] {
        [1, 0].map(|other| &self.strategies[other][pair[other]].1)
    }

    pub fn only(game: &Game, profile: Profile, limits: &Limits) -> Result<Self> {
        Self::checked(game, &[profile.map(|mix| vec![mix])], limits)
    }

    fn checked(game: &Game, products: &[Product], limits: &Limits) -> Result<Self> {
        let distinct =
            |player: usize| products.iter().flat_map(|product| &product[player]).unique().sorted().collect_vec();
        let mixes = [distinct(0), distinct(1)];
        let replies = |player: usize| -> Result<Vec<_>> {
            mixes[player].iter().map(|mix| game.replies(1 - player, mix, limits)).collect()
        };
        let replies = [replies(0)?, replies(1)?];

        let count = products.iter().map(|[rows, columns]| rows.len().saturating_mul(columns.len()));
        limits.ensure_room::<[usize; 3]>(count.fold(0, usize::saturating_add))?;
        let mut pairs = Vec::new();
        // Equilibria that share a strategy are joined by a segment of equilibria, and components meet in no other way.
        let mut joined = UnionFind::new(mixes[0].len() + mixes[1].len());
        for product in products {
            let [rows, columns] = [0, 1].map(|player| {
                product[player].iter().map(|mix| mixes[player].partition_point(|each| *each < mix)).collect_vec()
            });
            for (&row, &column) in rows.iter().cartesian_product(&columns) {
                limits.check()?;
                if !(replies[0][row].cover(mixes[1][column]) && replies[1][column].cover(mixes[0][row])) {
                    return Err(failed_check());
                }
                joined.union(row, mixes[0].len() + column);
                pairs.push([row, column]);
            }
        }
        pairs.sort_unstable();
        let mut roots = indexmap::IndexSet::<usize>::new();
        let components = pairs.iter().map(|&[row, _]| roots.insert_full(joined.find_mut(row)).0).collect();
        let strategies = [0, 1].map(|player| {
            mixes[player]
                .iter()
                .zip(&replies[player])
                .map(|(&mix, replies)| (mix.clone(), replies.payoff.clone()))
                .collect()
        });
        if pairs.is_empty() { Err(failed_check()) } else { Ok(Self { strategies, pairs, components }) }
    }
}

/// Every extreme equilibrium.
pub fn equilibria(game: &Game, limits: &Limits) -> Result<Equilibria> {
    let size = game.size();
    let kept = dominance::survivors(&game.payoffs, limits)?;
    let rest = game.restricted(&kept, limits)?;
    let mut products = if rest.is_competitive() { vec![optimal(&rest, limits)?] } else { search(&rest, limits)? };
    for (player, mixes) in products.iter_mut().flat_map(|product| product.iter_mut().enumerate()) {
        limits.ensure_room::<dashu_int::IBig>(mixes.len().saturating_mul(size[player]))?;
        *mixes = mixes.drain(..).map(|mix| mix.spread(&kept[player], size[player])).collect();
    }
    Equilibria::checked(game, &products, limits)
}

/// The extreme optimal strategies of a zero-sum game: those in equilibrium with any one optimal strategy of the other.
fn optimal(game: &Game, limits: &Limits) -> Result<Product> {
    let solution = minimax::solve(&game.payoffs[0], limits)?;
    let best = [game.replies(0, &solution[1], limits)?.best, game.replies(1, &solution[0], limits)?.best];
    // The solution is basic. If it plays every best response, its equations leave room for no other.
    if best[0].len() == best[1].len()
        && [0, 1].iter().all(|&player| solution[player].support().eq(best[player].clone()))
    {
        return Ok(solution.map(|mix| vec![mix]));
    }
    let vertices = |player: usize| {
        let (size, first) = (game.size(), game.labels().map(|labels| labels.start));
        let worse = (0..size[player]).filter(|strategy| best[player].binary_search(strategy).is_err());
        let played = solution[1 - player].support().map(|strategy| first[1 - player] + strategy);
        let mut face = Face::whole(game, player, limits)?;
        if !face.restrict(&worse.map(|strategy| first[player] + strategy).chain(played).collect_vec(), limits)? {
            return Err(failed_check());
        }
        Ok(face.vertices(limits)?.into_iter().map(|vertex| vertex.mix).collect())
    };
    Ok([vertices(0)?, vertices(1)?])
}
