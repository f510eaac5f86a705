//! The solvers against the definition, a grid of profiles, the solver for two players and the parity of the count.

use base::limits::Limits;
use dashu_base::{Abs, SquareRoot};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::AnyGame;

fn game(sizes: &[usize], mut payoff: impl FnMut(usize, &[usize]) -> i64) -> Game {
    let cells = profiles(sizes).flat_map(|at| (0..sizes.len()).map(|player| payoff(player, &at).into()).collect_vec());
    Game::new(sizes.to_vec(), &cells.collect_vec(), &Limits::default()).unwrap()
}

fn random_game(sizes: &[usize], most: i64, seed: u64) -> Game {
    let mut random = Rng::with_seed(seed);
    game(sizes, |_, _| random.i64(0..=most))
}

fn solve(game: &Game) -> Equilibria {
    let found = equilibria(game, Detail::new(Some(40), None).unwrap(), &Limits::default()).unwrap();
    found.list.iter().for_each(|one| check(game, one, 25));
    assert!(found.list.iter().map(values).all_unique());
    found
}

fn values(found: &Equilibrium) -> Vec<Vec<RBig>> {
    found.strategies.iter().map(|own| own.iter().map(|number| number.value.clone()).collect()).collect()
}

/// From the definition, exactly or else to so many places.
fn check(game: &Game, found: &Equilibrium, places: usize) {
    let slack = RBig::from_parts(IBig::from(!found.is_exact()), UBig::from(10u8).pow(places));
    let shares = values(found);
    for (player, own) in shares.iter().enumerate() {
        let mut earned = vec![RBig::ZERO; own.len()];
        for profile in profiles(game.sizes()) {
            let others = (0..shares.len()).filter(|&other| other != player).map(|other| &shares[other][profile[other]]);
            if others.clone().all(|share| !share.is_zero()) {
                earned[profile[player]] += others.fold(game.payoff(player, &profile), |product, share| product * share);
            }
        }
        let expected = own.iter().zip(&earned).fold(RBig::ZERO, |sum, (share, earned)| sum + share * earned);
        assert!(own.iter().all(|share| *share >= RBig::ZERO));
        assert!(own.iter().fold(RBig::NEG_ONE, |sum, share| sum + share).abs() <= slack);
        assert!((&expected - &found.payoffs[player].value).abs() <= slack);
        assert!(earned.iter().all(|earned| earned - &expected <= &slack + &found.regret), "{found:?}");
    }
    for number in found.strategies.iter().flatten().chain(&found.payoffs) {
        let Some(polynomial) = &number.polynomial else { continue };
        let at = |x: RBig| polynomial.iter().rev().fold(RBig::ZERO, |sum, each| sum * &x + each).sign();
        assert!(polynomial.len() > 2 && at(&number.value - &slack) != at(&number.value + &slack), "{number:?}");
    }
}

#[test]
fn generic_games_have_an_odd_number_of_regular_equilibria() {
    let shapes: [(&[usize], u64); 6] =
        [(&[2; 3], 60), (&[3; 3], 15), (&[2; 4], 15), (&[6, 2, 3], 5), (&[2; 5], 4), (&[4; 3], 2)];
    for (sizes, seed) in shapes.into_iter().flat_map(|(sizes, count)| (0..count).map(move |seed| (sizes, seed))) {
        let game = random_game(sizes, 1 << 20, seed);
        let found = solve(&game);
        assert!(found.complete && found.list.len() % 2 == 1, "{sizes:?}, seed {seed}");
        assert!(found.list.iter().all(|one| one.kind == Kind::Regular));
        let one = one_equilibrium(&game, Detail::new(Some(40), None).unwrap(), &Limits::default()).unwrap();
        assert!(found.list.contains(&one.list[0]), "{sizes:?}, seed {seed}");
    }
}

/// The equilibria whose probabilities are multiples of 1 over `steps`, from the definition.
fn on_grid(game: &Game, steps: i64) -> Vec<Vec<Vec<i64>>> {
    let sizes = game.sizes();
    let mixes = |&size: &usize| {
        let all = std::iter::repeat_n(0..=steps, size).multi_cartesian_product();
        all.filter(|mix| mix.iter().sum::<i64>() == steps).collect_vec()
    };
    let table =
        |player| profiles(sizes).map(|at| (i64::try_from(game.payoff(player, &at).floor()).unwrap(), at)).collect_vec();
    let tables = (0..sizes.len()).map(table).collect_vec();
    let is_content = |mixes: &[Vec<i64>], player: usize| {
        let mut earned = vec![0; sizes[player]];
        for (payoff, at) in &tables[player] {
            let others = (0..sizes.len()).filter(|&other| other != player);
            earned[at[player]] += payoff * others.map(|other| mixes[other][at[other]]).product::<i64>();
        }
        earned.iter().zip(&mixes[player]).all(|(own, &weight)| weight == 0 || Some(own) == earned.iter().max())
    };
    let all = sizes.iter().map(mixes).multi_cartesian_product();
    all.filter(|mixes| (0..sizes.len()).all(|player| is_content(mixes, player))).collect()
}

#[test]
fn with_ties_every_equilibrium_of_a_grid_is_listed_or_on_a_continuum() {
    let effort = std::env::var("BOUTON_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let shapes: [(&[usize], i64, u64); 4] =
        [(&[2; 3], 12, 200), (&[3, 2, 2], 6, 60), (&[2; 4], 6, 30), (&[3; 3], 4, 15)];
    let mut complete = 0;
    for (sizes, steps, count) in shapes {
        for seed in 0..count * effort {
            let game = random_game(sizes, 1 + seed as i64 % 5, seed);
            let found = solve(&game);
            assert!(
                found.undecided.is_empty() && found.complete == found.continua.is_empty(),
                "{sizes:?}, seed {seed}"
            );
            complete += usize::from(found.complete);
            let listed = found.list.iter().map(values).collect_vec();
            for mixes in on_grid(&game, steps) {
                let support = mixes.iter().map(|mix| mix.iter().positions(|&weight| weight > 0).collect()).collect();
                let shares = mixes.iter().map(|mix| mix.iter().map(|&at| RBig::from(at) / RBig::from(steps)).collect());
                assert!(
                    found.continua.contains(&support) || listed.contains(&shares.collect()),
                    "{sizes:?}, seed {seed}"
                );
            }
        }
    }
    assert!(complete > 30);
}

#[test]
fn two_players_agree_with_their_own_solver() {
    for seed in 0..150 {
        let sizes = [1 + seed as usize % 4, 1 + seed as usize / 4 % 4];
        let game = random_game(&sizes, [2, 5, 999][seed as usize % 3], seed);
        let found = solve(&game);
        let AnyGame::Two(game) = game.into() else { unreachable!() };
        let known = crate::equilibria(&game, &Limits::default()).unwrap();
        assert_eq!(found.complete, known.components.iter().all_unique(), "seed {seed}");
        let profile = |&pair| known.profile(pair).map(|mix| mix.probabilities().collect_vec()).to_vec();
        assert!(!found.complete || known.pairs.iter().map(profile).eq(found.list.iter().map(values)), "seed {seed}");
    }
}

/// Each of three players gets 0 for the first strategy, and for the second a + bx + cy + dxy, where x and y tell whether
/// the next player and the one after play their second.
fn with_gains(gains: [[i64; 4]; 3]) -> Game {
    game(&[2; 3], |player, at| {
        let ([own, x, y], [a, b, c, d]) = ([0, 1, 2].map(|step| at[(player + step) % 3] as i64), gains[player]);
        own * (a + b * x + c * y + d * x * y)
    })
}

fn fully_mixed(found: &Equilibria) -> Vec<&Equilibrium> {
    found.list.iter().filter(|one| one.strategies.iter().flatten().all(|share| !share.value.is_zero())).collect()
}

#[test]
fn a_double_root_is_told_from_two_close_ones_and_from_none() {
    // y = z, x + z = 1 and xy = 1/4 - shift.
    let near = |shift: i64| with_gains([[0, 1, -1, 0], [-1, 1, 1, 0], [shift - (1 << 60), 0, 0, 1 << 62]]);
    let [none, double, two] = [-1, 0, 2].map(|shift| solve(&near(shift)));
    assert!(none.undecided.is_empty() && fully_mixed(&none).is_empty());
    assert_eq!(
        fully_mixed(&double).iter().map(|one| (one.kind, one.is_exact())).collect_vec(),
        [(Kind::Singular, true)]
    );
    assert_eq!(
        fully_mixed(&two).iter().map(|one| (one.kind, one.is_exact())).collect_vec(),
        [(Kind::Regular, false); 2]
    );
}

#[test]
fn a_curve_of_equilibria_is_a_continuum() {
    // y = z, x = z and x = y.
    let found = solve(&with_gains([[0, 1, -1, 0]; 3]));
    assert!(!found.complete && found.continua.contains(&vec![vec![0, 1]; 3]));
    assert_eq!(fully_mixed(&found)[0].kind, Kind::Continuum);
}

#[test]
fn irrational_numbers_have_as_many_places_as_are_asked() {
    // Every product of two probabilities is 1/2.
    let three = with_gains([[-1, 0, 0, 2]; 3]);
    let root = RBig::from_parts((UBig::from(10u8).pow(1000) / 2u8).sqrt().into(), UBig::from(10u8).pow(500));
    let found = equilibria(&three, Detail::new(Some(500), None).unwrap(), &Limits::default()).unwrap();
    let share = &fully_mixed(&found)[0].strategies[0][1];
    assert!((&share.value - root).abs() * UBig::from(10u8).pow(500) <= RBig::ONE);
    assert_eq!(share.polynomial, Some([-1, 0, 2].map(IBig::from).to_vec()));

    let five = random_game(&[2; 5], 999, 12);
    let found = equilibria(&five, Detail::new(Some(200), Some(0)).unwrap(), &Limits::default()).unwrap();
    assert!(found.list.iter().any(|one| !one.is_exact()));
    found.list.iter().for_each(|one| check(&five, one, 190));
}

#[test]
fn a_rational_root_of_many_equations_is_exact() {
    // Whoever of five volunteers pays 1, and all gain 16 if anyone does. So each does with the chance 1/2.
    let found = solve(&game(&[2; 5], |player, at| 16 * i64::from(at.contains(&1)) - at[player] as i64));
    assert!(found.complete && found.list.len() == 31);
    assert_eq!(values(fully_mixed(&found)[0]), vec![vec![RBig::ONE / RBig::from(2); 2]; 5]);
}

#[test]
fn an_indifferent_player_makes_every_equilibrium_part_of_a_continuum() {
    let mut random = Rng::with_seed(1);
    let found = solve(&game(&[3, 3, 2, 2], |player, _| if player == 3 { 0 } else { random.i64(0..999) }));
    assert!(found.undecided.is_empty() && found.continua.iter().all(|support| support[3] == [0, 1]));
    assert!(found.list.iter().any(|one| one.kind == Kind::Continuum && !one.is_exact()));
    assert!(found.list.iter().all(|one| one.kind != Kind::Regular));
}

#[test]
fn a_strategy_that_is_listed_twice_may_be_split_at_will() {
    for seed in 0..10 {
        let single = random_game(&[3, 2, 2], 1 << 20, seed);
        let payoff =
            |player, at: &[usize]| single.payoff(player, &[at[0], at[1], at[2] % 2]).floor().try_into().unwrap();
        let (expected, found) = (solve(&single), solve(&game(&[3, 2, 3], payoff)));
        let using = expected.list.iter().filter(|one| !one.strategies[2][0].value.is_zero()).count();
        assert!(found.undecided.is_empty(), "seed {seed}");
        assert_eq!((found.continua.len(), found.list.len()), (using, expected.list.len() + 2 * using), "seed {seed}");
    }
}

#[test]
fn payoffs_that_floating_point_cannot_tell_apart_are_decided_exactly() {
    for (seed, sizes) in (0..6).cartesian_product([[3, 3, 3], [5, 5, 5]]) {
        let mut random = Rng::with_seed(seed);
        let game = game(&sizes, |_, _| (random.i64(0..3) << 56) + random.i64(0..100));
        let one = one_equilibrium(&game, Detail::new(Some(60), None).unwrap(), &Limits::default()).unwrap();
        check(&game, &one.list[0], if one.list[0].kind == Kind::Approximate { 9 } else { 25 });
        // A regret is tiny beside the payoffs.
        assert!(one.list[0].regret < RBig::from(1u64 << 30), "seed {seed}");
        if sizes[0] == 3 {
            let all = equilibria(&game, Detail::new(Some(60), None).unwrap(), &Limits::default()).unwrap();
            assert!(
                all.undecided.is_empty() && all.list.iter().map(values).contains(&values(&one.list[0])),
                "seed {seed}"
            );
            all.list.iter().for_each(|each| check(&game, each, 25));
        }
    }
}

#[test]
fn threads_change_nothing() {
    let game = random_game(&[4, 4, 4], 5, 3);
    let [one, three] =
        [1, 3].map(|threads| equilibria(&game, Detail::default(), &Limits::default().with_threads(threads)));
    assert_eq!(one.unwrap().list, three.unwrap().list);
}

#[test]
fn a_path_ends_at_a_proved_equilibrium() {
    let shapes: [&[usize]; 4] = [&[3; 3], &[2; 6], &[7, 6, 5], &[4; 4]];
    for (seed, most) in (0..20).cartesian_product([1, 3, 9999]) {
        // The payoffs add up to 0, so that few profiles are pure equilibria.
        let (mut random, mut sum, sizes) = (Rng::with_seed(seed), 0, shapes[seed as usize % 4]);
        let game = game(sizes, |player, _| {
            let payoff = if player + 1 == sizes.len() { -sum } else { random.i64(0..=most) };
            sum += payoff;
            payoff
        });
        let found = one_equilibrium(&game, Detail::default(), &Limits::default()).unwrap();
        assert_ne!(found.list[0].kind, Kind::Approximate, "seed {seed}, up to {most}");
        check(&game, &found.list[0], 9);
    }
}
