//! The laws of the numbers, their signs against their order, and games against short games.

use std::cmp::Ordering;

use base::limits::Limits;
use base::number::Dyadic;
use dashu_ratio::RBig;
use fastrand::Rng;

use super::{Long, Signs, Surreal};
use crate::thermograph::Score;
use crate::{Arena, Options, Player, Value};

fn number(random: &mut Rng, height: usize, denominators: &[u8]) -> Surreal {
    (0..random.usize(..=height.min(2) + 1)).fold(Surreal::ZERO, |sum, _| {
        let coefficient = RBig::from(random.i8(-4..5)).over(random.choice(denominators).copied().unwrap().into());
        let exponent = if height == 0 { Surreal::ZERO } else { number(random, height - 1, denominators) };
        &sum + &Surreal::monomial(coefficient, exponent)
    })
}

fn power(exponent: &Surreal) -> Surreal {
    Surreal::monomial(RBig::ONE, exponent.clone())
}

#[test]
fn the_field_and_order_laws_hold() {
    let (mut random, limits) = (Rng::with_seed(1974), &Limits::default());
    let times = |a: &Surreal, b: &Surreal| a.product(b, limits).unwrap();
    for _ in 0..400 {
        let [a, b, c] = [(); 3].map(|()| number(&mut random, 2, &[1, 2, 3]));
        assert_eq!(&(&a + &b) + &c, &a + &(&c + &b));
        assert_eq!(times(&times(&a, &b), &c), times(&a, &times(&c, &b)));
        assert_eq!(times(&a, &(&b + &c)), &times(&a, &b) + &times(&a, &c));
        assert_eq!(a.cmp(&b), (&a + &c).cmp(&(&b + &c)));
        assert!(c <= Surreal::ZERO || a.cmp(&b) == times(&a, &c).cmp(&times(&b, &c)));
        assert!(b.is_zero() || times(&a, &b).quotient(&b, limits).unwrap() == a);
        let [three, third] = [Surreal::whole(3), Surreal::whole(1).over(3)];
        assert_eq!(a.power(&three, limits).unwrap().power(&third, limits).unwrap(), a);
    }
}

#[test]
fn first_terms_leave_a_smaller_error_each() {
    let (mut random, limits) = (Rng::with_seed(3), &Limits::default());
    for _ in 0..100 {
        let a = &power(&Surreal::whole(40)) + &number(&mut random, 1, &[1, 2, 3]);
        let inverse = a.first_power_terms(&Surreal::whole(-1), 6, limits).unwrap();
        assert_eq!(inverse, Surreal::whole(1).first_quotient_terms(&a, 6, limits).unwrap());
        let root = a.first_power_terms(&Surreal::whole(1).over(2), 6, limits).unwrap();
        let error = &root.product(&root, limits).unwrap() - &a;
        let last = &root.0.last().unwrap().exponent + &root.0[0].exponent;
        assert!(error.0.first().is_none_or(|term| term.exponent < last), "{a}");
        assert_eq!(Surreal::whole(1).quotient(&a, limits).is_ok(), a.0.len() == 1);
    }
}

/// The order of two sign expansions, and how far they agree.
fn by_signs(a: Signs, b: Signs) -> (Ordering, Surreal) {
    let first = |signs: &Signs| signs.0.first().map_or(0, |run| if run.is_plus().unwrap() { 1 } else { -1 });
    if first(&a) != first(&b) || a.0.is_empty() {
        return (first(&a).cmp(&first(&b)), Surreal::ZERO);
    }
    let shared = a.0[0].length.clone().min(b.0[0].length.clone());
    let (order, more) = by_signs(a.after(&shared), b.after(&shared));
    (order, shared.followed_by(&more))
}

#[test]
fn signs_give_the_order_and_the_simplest_number() {
    let (mut random, limits) = (Rng::with_seed(1986), &Limits::default());
    let signs = |x: &Surreal| x.signs(limits).unwrap();
    for round in 0..3000 {
        let a = number(&mut random, 1 + round % 3, &[1, 1, 2, 4]);
        let start = Surreal(a.0[..random.usize(..=a.0.len())].to_vec());
        let b = &start + &number(&mut random, 1 + round % 2, &[1, 2]);
        let (order, shared) = by_signs(signs(&a), signs(&b));
        assert_eq!(order, a.cmp(&b), "{a} and {b}");
        let (low, high) = (a.clone().min(b.clone()), a.max(b));
        // With both ends it is their common ancestor.
        let ancestor = Surreal::simplest_between(Some((&low, true)), Some((&high, true)), limits).unwrap();
        assert!(low <= ancestor && ancestor <= high && signs(&ancestor).length() == shared, "{low} and {high}");
        if low < high {
            // Without them it is an ancestor of every number inside.
            let inside = Surreal::simplest_between(Some((&low, false)), Some((&high, false)), limits).unwrap();
            assert!(low < inside && inside < high);
            for other in [(&low + &inside).over(2), (&high + &inside).over(2), (&low + &high).over(2)] {
                assert_eq!(by_signs(signs(&inside), signs(&other)).1, signs(&inside).length(), "{low} and {high}");
            }
        }
    }
}

#[test]
fn a_fraction_of_thirds_is_born_before_its_neighbours() {
    let (limits, omega, third) = (&Limits::default(), Surreal::omega(), Surreal::whole(1).over(3));
    let tiny = power(&Surreal::whole(-1));
    assert_eq!((&third + &tiny).signs(limits).unwrap().text().unwrap(), "+ - (- +)^omega +");
    assert_eq!((&third - &tiny.over(2)).birthday(limits).unwrap(), &omega + &Surreal::whole(2));
    assert_eq!(power(&third).birthday(limits).unwrap(), power(&omega));
    let ends = [&third - &tiny, &third + &tiny.times(5)];
    assert_eq!(Surreal::simplest_between(Some((&ends[0], false)), Some((&ends[1], false)), limits).unwrap(), third);
}

#[test]
fn the_first_generators_have_lenstras_powers() {
    let (limits, omega, n) = (&Limits::default(), Surreal::omega(), Surreal::whole);
    let kappa = |place| power(&power(&n(place)));
    let published = [
        (3, n(2)),
        (5, n(4)),
        (7, &omega + &n(1)),
        (11, &kappa(1) + &n(1)),
        (13, &omega + &n(4)),
        (17, n(16)),
        (19, &power(&n(3)) + &n(4)),
        (23, &kappa(3) + &n(1)),
        (29, &kappa(2) + &n(4)),
        (31, &kappa(1) + &n(1)),
        (37, &power(&n(3)) + &n(4)),
        (41, &kappa(1) + &n(1)),
        (43, &kappa(2) + &n(1)),
    ];
    for (place, (prime, alpha)) in (0..).zip(published) {
        let last = power(&power(&n(place)).times(prime - 1));
        assert_eq!(last.nim_product(&kappa(place), limits).unwrap(), alpha, "{prime}");
    }
}

#[test]
fn ordinals_form_a_field_of_characteristic_two() {
    let (mut random, limits) = (Rng::with_seed(1977), &Limits::default());
    let times = |a: &Surreal, b: &Surreal| a.nim_product(b, limits).unwrap();
    let mut term = || {
        let exponent = &Surreal::omega().times(random.i64(0..30)) + &Surreal::whole(random.i64(0..30));
        Surreal::monomial(random.u16(..300).into(), exponent)
    };
    for _ in 0..60 {
        let [a, b, c] = [(); 3].map(|()| term().nim_sum(&term()));
        assert_eq!(times(&times(&a, &b), &c), times(&a, &times(&c, &b)));
        assert_eq!(times(&a, &b.nim_sum(&c)), times(&a, &b).nim_sum(&times(&a, &c)));
        assert_eq!(times(&a, &b).is_zero(), a.is_zero() || b.is_zero());
    }
}

/// A game whose leaves are multiples of `unit` plus quarters, and the short game in which `unit` is `stand_in`.
fn twins(random: &mut Rng, depth: usize, units: &(Surreal, Dyadic), arena: &Arena) -> Option<(Long, Value)> {
    if depth == 0 || random.u8(..4) == 0 {
        let (times, rest) = (random.i64(-1..2), Dyadic::new(random.i8(-2..3).into(), 1));
        let long = arena.shifted(&(&units.0.times(times) + &(&rest).into()), Value::ZERO).unwrap();
        return Some((long, arena.number(&units.1.times(times) + &rest).unwrap()));
    }
    let mut side =
        || (0..random.usize(1..3)).map(|_| twins(random, depth - 1, units, arena)).collect::<Option<Vec<_>>>();
    let sides = [side()?, side()?];
    let long = arena.make_long(sides.each_ref().map(|side| side.iter().map(|twin| twin.0).collect())).unwrap();
    let short = arena.make(&mut sides.map(|side| side.into_iter().map(|twin| twin.1).collect::<Options>())).unwrap();
    // Which number is the simplest depends on the unit.
    assert_eq!(arena.as_long_number(long).is_some(), arena.is_number(short));
    (!arena.is_number(short)).then_some((long, short))
}

#[test]
fn games_with_long_leaves_play_as_short_ones_of_the_same_shape() {
    let (arena, mut random, mut tried) = (Arena::new(Limits::default()), Rng::with_seed(76), 0);
    let huge = (Surreal::omega(), Dyadic::from(1000));
    let small = (power(&Surreal::whole(-1)), Dyadic::new(1.into(), 12));
    for units in [huge, small].iter().cycle().take(6000) {
        let [Some(g), Some(h), Some(k)] = [(); 3].map(|()| twins(&mut random, 2, units, &arena)) else { continue };
        let (long, short) = (arena.add_long(g.0, h.0).unwrap(), arena.add(g.1, h.1).unwrap());
        assert_eq!(arena.compare_long(long, k.0).unwrap(), arena.compare(short, k.1).unwrap());
        assert_eq!(arena.long_outcome(long), arena.outcome_of_sum(g.1, h.1).unwrap());
        assert_eq!(arena.add_long(long, arena.negative_long(h.0).unwrap()).unwrap(), g.0);
        if !arena.is_number(short) {
            let count =
                |player| (arena.long_options(long, player).unwrap().len(), arena.options(short, player).unwrap().len());
            assert!(Player::BOTH.map(count).iter().all(|(long, short)| long == short));
        }
        let mean = |game| arena.long_thermograph(game).unwrap().mean;
        assert_eq!(mean(long), &mean(g.0) + &mean(h.0));
        tried += 1;
    }
    assert!(tried > 100, "{tried}");
}
