//! The solvers against plain vertex enumeration, and against each other.

use std::collections::BTreeSet;

use base::limits::Limits;
use dashu_int::IBig;
use dashu_ratio::RBig;
use fastrand::Rng;
use itertools::Itertools;

use super::dominance::{self, Dominator, Kind};
use super::*;

type Probabilities = Vec<RBig>;

fn game(size: [usize; 2], mut payoff: impl FnMut(usize, usize, usize) -> RBig) -> Game {
    let cells = || (0..size[0]).cartesian_product(0..size[1]);
    let [first, second] = [0, 1].map(|player| cells().map(|(row, column)| payoff(player, row, column)).collect_vec());
    Game::new(size[1], [&first, &second], &Limits::default()).unwrap()
}

/// A few values, so that ties are common, spread over as many bits as the seed says.
fn random_game(seed: u64, most: usize) -> Game {
    let mut rng = Rng::with_seed(seed);
    let size = [rng.usize(1..=most), rng.usize(1..=most)];
    let words = [0, 0, 0, 1, 2, 5, 40][seed as usize % 7];
    let mut value = |small: usize| (0..words).fold(IBig::from(small), |high, _| (high << 20) + rng.u32(..1 << 20));
    let values = (0..2 + seed as usize % 3 + 20 * usize::from(seed.is_multiple_of(11))).map(&mut value).collect_vec();
    let mut table = || (0..most * most).map(|_| RBig::from(rng.choice(&values).unwrap().clone())).collect_vec();
    let (first, second) = (table(), table());
    game(size, |player, row, column| match (player, seed % 5) {
        (0, _) => first[row * most + column].clone(),
        (_, 0) => -&first[row * most + column],
        (_, 1) => first[column * most + row].clone(),
        _ => second[row * most + column].clone(),
    })
}

/// The only solution of a square system whose last column is its right side.
fn solution(mut rows: Vec<Vec<RBig>>) -> Option<Vec<RBig>> {
    for at in 0..rows.len() {
        let found = (at..rows.len()).find(|&row| !rows[row][at].is_zero())?;
        rows.swap(at, found);
        let pivot = rows[at].iter().map(|cell| cell / &rows[at][at]).collect_vec();
        for row in &mut rows {
            *row = row.iter().zip(&pivot).map(|(cell, pivot)| cell - &row[at] * pivot).collect();
        }
        rows[at] = pivot;
    }
    Some(rows.into_iter().map(|mut row| row.pop().unwrap()).collect())
}

/// The vertices of a player's polyhedron, from every choice of tight inequalities, each with the other's best
/// responses.
fn plain_vertices(game: &Game, player: usize) -> BTreeSet<(Probabilities, Vec<usize>)> {
    let (own, other) = (game.size()[player], game.size()[1 - player]);
    let payoff = |reply, strategy| game.payoff(1 - player, reply, strategy);
    let mut vertices = BTreeSet::new();
    for support in (0..own).powerset() {
        for tight in (0..other).combinations(support.len()) {
            let equation = |&reply: &usize| {
                support.iter().map(|&at| payoff(reply, at)).chain([RBig::NEG_ONE, RBig::ZERO]).collect()
            };
            let total = support.iter().map(|_| RBig::ONE).chain([RBig::ZERO, RBig::ONE]).collect();
            let Some(solved) = solution(tight.iter().map(equation).chain([total]).collect()) else { continue };
            let mut mix = vec![RBig::ZERO; own];
            support.iter().zip(&solved).for_each(|(&at, share)| mix[at] = share.clone());
            let earned = |reply| (0..own).fold(RBig::ZERO, |sum, at| sum + payoff(reply, at) * &mix[at]);
            let best = (0..other).max_set_by_key(|&reply| earned(reply));
            if mix.iter().all(|share| *share >= RBig::ZERO) && best.contains(&tight[0]) {
                vertices.insert((mix, best));
            }
        }
    }
    vertices
}

fn plain_equilibria(game: &Game) -> Vec<[Probabilities; 2]> {
    let within = |mix: &Probabilities, best: &[usize]| {
        mix.iter().positions(|share| !share.is_zero()).all(|at| best.contains(&at))
    };
    let pairs = plain_vertices(game, 0).into_iter().cartesian_product(Vec::from_iter(plain_vertices(game, 1)));
    pairs
        .filter(|((x, columns), (y, rows))| within(x, rows) && within(y, columns))
        .map(|((x, _), (y, _))| [x, y])
        .collect()
}

fn listed(found: &Equilibria) -> Vec<[Probabilities; 2]> {
    found.pairs.iter().map(|&pair| found.profile(pair).map(|mix| mix.probabilities().collect())).collect()
}

fn count(game: &Game) -> usize {
    equilibria(game, &Limits::default()).unwrap().pairs.len()
}

/// How many random games a test tries. `BOUTON_GAMES` asks for more.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("BOUTON_GAMES").map_or(1, |times| times.parse().unwrap())
}

#[test]
fn small_degenerate_games_have_the_equilibria_of_plain_enumeration() {
    let limits = Limits::default();
    for seed in seeds(300) {
        let game = random_game(seed, if seed.is_multiple_of(4) && seed % 7 < 4 { 6 } else { 4 });
        let expected = plain_equilibria(&game);
        assert_eq!(listed(&equilibria(&game, &limits).unwrap()), expected, "seed {seed}");
        let pure = |profile: &[Probabilities; 2]| {
            let [row, column] = profile.each_ref().map(|mix| mix.iter().position(RBig::is_one));
            Some([row?, column?])
        };
        assert_eq!(game.pure_equilibria(&limits).unwrap(), expected.iter().filter_map(pure).sorted().collect_vec());
        assert!(expected.contains(&listed(&lemke_howson(&game, None, &limits).unwrap())[0]), "seed {seed}");
        for start in 0..game.size().iter().sum() {
            let exact = Equilibria::only(&game, lemke_howson::exact(&game, start, &limits).unwrap(), &limits).unwrap();
            assert!(expected.contains(&listed(&exact)[0]), "seed {seed}");
            assert_eq!(listed(&lemke_howson(&game, Some(start), &limits).unwrap()), listed(&exact), "seed {seed}");
        }
    }
}

#[test]
fn larger_games_agree_with_matching_all_vertices_on_any_number_of_threads() {
    let limits = Limits::default();
    for seed in seeds(100) {
        let game = random_game(seed, if seed % 7 < 5 { 9 } else { 7 });
        let labels = game.size().iter().sum();
        let [rows, columns] = [0, 1].map(|player| {
            let (tableau, own) =
                (lemke_howson::polytope(&game, player, &limits).unwrap(), game.labels()[player].clone());
            let cut = vertices::cut(&tableau, &own, labels, usize::MAX, &limits);
            let walked = vertices::walk(tableau, &own, labels, usize::MAX, &limits);
            let [cut, walked] = [cut, walked].map(|points| {
                let points = points.unwrap().unwrap().into_iter();
                points
                    .filter_map(|point| Some((Mix::of_weights(point.weights)?, point.positive)))
                    .sorted()
                    .collect_vec()
            });
            assert_eq!(cut, walked, "seed {seed}");
            cut
        });
        let matched = rows.iter().cartesian_product(&columns).filter(|(x, y)| x.1.is_disjoint(&y.1));
        let expected = matched.map(|(x, y)| [&x.0, &y.0]).collect_vec();
        let found = equilibria(&game, &limits.clone().with_threads(1 + seed as usize % 3)).unwrap();
        assert_eq!(found.pairs.iter().map(|&pair| found.profile(pair)).collect_vec(), expected, "seed {seed}");
    }
}

#[test]
fn a_generic_game_has_an_odd_number_of_equilibria_in_every_width_of_word() {
    for (size, bits) in [(17, 10), (9, 20), (9, 40), (7, 62)] {
        let mut rng = Rng::with_seed(bits);
        let game = game([size; 2], |_, _, _| rng.u64(..1 << bits).into());
        let [alone, together] =
            [1, 3].map(|threads| equilibria(&game, &Limits::default().with_threads(threads)).unwrap());
        assert_eq!(alone.pairs.len() % 2, 1);
        assert_eq!(listed(&alone), listed(&together));
        assert_eq!(alone.components, (0..alone.pairs.len()).collect_vec());
    }
}

#[test]
fn structured_games_have_their_known_counts() {
    assert_eq!(count(&game([12; 2], |_, _, _| RBig::ZERO)), 144);
    assert_eq!(count(&game([8; 2], |_, row, column| u8::from(row == column).into())), 255);
    assert_eq!(count(&game([24; 2], |_, row, column| u8::from(row != column).into())), 24 * 23 + 1);
    let traveller = |own: usize, other: usize| own.min(other) as i64 + 2 * other.cmp(&own) as i64;
    assert_eq!(
        count(&game([40; 2], |player, row, column| [traveller(row, column), traveller(column, row)][player].into())),
        1
    );
}

#[test]
fn components_join_exactly_the_equilibria_that_a_path_joins() {
    let limits = Limits::default();
    for seed in seeds(100) {
        let game = random_game(seed, 4);
        let found = equilibria(&game, &limits).unwrap();
        let between = |first: [usize; 2], second: [usize; 2]| {
            [0, 1].map(|player| {
                let shares =
                    found.profile(first)[player].probabilities().zip(found.profile(second)[player].probabilities());
                let shares = shares.map(|(a, b)| (a * RBig::from(1008) + b) / RBig::from(1009)).collect_vec();
                Mix::of_probabilities(&shares, &limits).unwrap().unwrap()
            })
        };
        let mut joined = petgraph::unionfind::UnionFind::new(found.pairs.len());
        let all_pairs = || (0..found.pairs.len()).cartesian_product(0..found.pairs.len()).filter(|(a, b)| a < b);
        for (a, b) in all_pairs() {
            if game.examine(&between(found.pairs[a], found.pairs[b]), &limits).unwrap().1.is_empty() {
                joined.union(a, b);
            }
        }
        assert!(
            all_pairs().all(|(a, b)| joined.equiv(a, b) == (found.components[a] == found.components[b])),
            "seed {seed}"
        );
    }
}

#[test]
fn the_exact_simplex_method_and_the_guided_one_find_the_same_value() {
    let limits = Limits::default();
    for seed in seeds(60).map(|seed| 5 * seed) {
        let game = random_game(seed, if seed % 7 < 5 { 30 } else { 8 });
        let exact = Equilibria::only(&game, minimax::simplex(&game.payoffs[0], &limits).unwrap(), &limits).unwrap();
        let guided = minimax(&game, &limits).unwrap();
        assert_eq!(exact.payoffs([0, 0]), guided.payoffs([0, 0]), "seed {seed}");
    }
}

#[test]
fn lifting_agrees_with_elimination() {
    let (limits, mut rng, mut solved) = (Limits::default(), Rng::with_seed(1), 0);
    for seed in seeds(120) {
        let (size, most) = (rng.usize(1..16), [2, 1000, u64::MAX >> 5][seed as usize % 3]);
        // A heavy diagonal makes the solution positive.
        let mut cell = |diagonal: bool| rng.u64(1..=most) + if diagonal && seed % 2 == 0 { 16 * most } else { 0 };
        let matrix = (0..size).map(|row| (0..size).map(|column| cell(row == column)).collect_vec()).collect_vec();
        let big = matrix.iter().flatten().map(|&cell| IBig::from(cell)).collect_vec();
        let expected = linear::eliminated(size, |row, column| &big[row * size + column], &limits).unwrap();
        assert_eq!(linear::lifted(&matrix, &limits).unwrap().and_then(Mix::of_weights), expected, "seed {seed}");
        solved += usize::from(expected.is_some());
    }
    assert!(solved > 50);
}

#[test]
fn a_mixture_dominates_exactly_the_strategies_that_are_never_best() {
    for seed in seeds(150) {
        let game = random_game(seed * 11, 4);
        let removals = dominance::remove(&game, Kind::Mixed, &Limits::default()).unwrap().removals;
        for player in [0, 1] {
            let best: BTreeSet<_> = plain_vertices(&game, 1 - player).into_iter().flat_map(|(_, best)| best).collect();
            let removed = removals.iter().filter(|removal| (removal.round, removal.player) == (1, player));
            let never_best = (0..game.size()[player]).filter(|strategy| !best.contains(strategy));
            assert!(removed.clone().map(|removal| removal.strategy).eq(never_best), "seed {seed}");
            for (removal, other) in removed.cartesian_product(0..game.size()[1 - player]) {
                let payoff = |own| game.payoff(player, own, other);
                let better = match &removal.by {
                    Dominator::Pure(rival) => payoff(*rival),
                    Dominator::Mixed(mix) => {
                        mix.support().fold(RBig::ZERO, |sum, own| sum + mix.probability(own) * payoff(own))
                    }
                };
                assert!(better > payoff(removal.strategy));
            }
        }
    }
}

#[test]
fn a_search_ends_with_its_budget() {
    let mut rng = Rng::with_seed(0);
    let game = game([40; 2], |_, _, _| rng.u8(..100).into());
    let limits = Limits::default().with_threads(2);
    let stopper = limits.clone();
    let error = equilibria(&game, &limits.with_progress(move |_| stopper.time_out())).err().unwrap();
    assert_eq!(error.kind(), base::error::ErrorKind::OutOfTime);
}
