//! Canonical forms against play from the definition, and the laws of the operators, on seeded random games.

use std::collections::HashMap;

use base::limits::Limits;
use base::number::Dyadic;
use fastrand::Rng;

use super::{Arena, Options, Player, Simple, Value};

/// Games as written, each built from earlier ones, with the order that play gives them and nothing else.
#[derive(Default)]
struct Forms {
    sides: Vec<[Vec<usize>; 2]>,
    played: HashMap<(Vec<usize>, Vec<usize>), bool>,
}

impl Forms {
    fn random(random: &mut Rng, count: usize, all_small: bool) -> Self {
        let mut sides = vec![[vec![], vec![]]];
        for earlier in 1..count {
            let mut side = || {
                let pool = if random.bool() { earlier } else { earlier.min(8) };
                (0..random.usize(usize::from(all_small)..4)).map(|_| random.usize(..pool)).collect()
            };
            sides.push([side(), side()]);
        }
        Self { sides, ..Self::default() }
    }

    fn values(&self, arena: &Arena) -> Vec<Value> {
        let mut values = Vec::new();
        for sides in &self.sides {
            let mut sides: [Options; 2] = sides.each_ref().map(|side| side.iter().map(|&form| values[form]).collect());
            values.push(arena.make(&mut sides).unwrap());
        }
        values
    }

    fn of_value(&mut self, arena: &Arena, value: Value, known: &mut HashMap<Value, usize>) -> usize {
        if !known.contains_key(&value) {
            let mut side = |player| {
                arena.options(value, player).unwrap().iter().map(|&it| self.of_value(arena, it, known)).collect()
            };
            let sides = [side(Player::Left), side(Player::Right)];
            known.insert(value, self.sides.len());
            self.sides.push(sides);
        }
        known[&value]
    }

    /// Whether the sum of `low` is at most the sum of `high`: Right has no winning first move in the difference.
    fn at_most(&mut self, low: &[usize], high: &[usize]) -> bool {
        let key = (low.to_vec(), high.to_vec());
        if let Some(&answer) = self.played.get(&key) {
            return answer;
        }
        let options = |sum: &[usize], side: usize| -> Vec<Vec<usize>> {
            let replaced = |at: usize, option: usize| [&sum[..at], &[option], &sum[at + 1..]].concat();
            (0..sum.len())
                .flat_map(|at| self.sides[sum[at]][side].iter().map(move |&option| replaced(at, option)))
                .collect()
        };
        let (raised, lowered) = (options(low, 0), options(high, 1));
        let answer =
            !raised.iter().any(|low| self.at_most(high, low)) && !lowered.iter().any(|high| self.at_most(high, low));
        self.played.insert(key, answer);
        answer
    }

    fn equal(&mut self, a: &[usize], b: &[usize]) -> bool {
        self.at_most(a, b) && self.at_most(b, a)
    }
}

fn each_family(families: u64, count: usize, test: impl Fn(&Arena, &mut Forms, &[Value], &mut Rng)) {
    for seed in 0..families {
        let (arena, mut random) = (Arena::new(Limits::default()), Rng::with_seed(seed));
        let mut forms = Forms::random(&mut random, count, seed % 3 == 0);
        let values = forms.values(&arena);
        test(&arena, &mut forms, &values, &mut random);
    }
}

fn each_triple(test: impl Fn(&Arena, Value, Value, Value) -> base::error::Result<()>) {
    each_family(60, 40, |arena, _, values, random| {
        for _ in 0..25 {
            let [a, b, c] = [(); 3].map(|()| values[random.usize(..values.len())]);
            test(arena, a, b, c).unwrap();
        }
    });
}

#[test]
fn order_equality_and_sums_are_those_of_play() {
    each_family(120, 36, |arena, forms, values, random| {
        let mut known = HashMap::new();
        for (a, b) in itertools::iproduct!(0..values.len(), 0..values.len()) {
            assert_eq!(arena.at_most(values[a], values[b]).unwrap(), forms.at_most(&[a], &[b]));
            assert_eq!(values[a] == values[b], forms.equal(&[a], &[b]));
        }
        for a in 0..values.len() {
            let b = random.usize(..values.len());
            let [own, sum, negative] = [Ok(values[a]), arena.add(values[a], values[b]), arena.negative(values[a])]
                .map(|value| forms.of_value(arena, value.unwrap(), &mut known));
            assert!(forms.equal(&[own], &[a]) && forms.equal(&[sum], &[a, b]) && forms.equal(&[a, negative], &[]));
        }
    });
}

#[test]
fn values_form_an_ordered_group() {
    each_triple(|arena, a, b, c| {
        assert_eq!(arena.add(arena.add(a, b)?, c)?, arena.add(a, arena.add(b, c)?)?);
        assert_eq!(arena.subtract(arena.add(a, b)?, b)?, a);
        assert_eq!(arena.compare(a, b)?, arena.compare(arena.add(a, c)?, arena.add(b, c)?)?);
        assert_eq!(arena.multiple(a, &(-3).into())?, arena.negative(arena.sum([a; 3])?)?);
        Ok(())
    });
}

#[test]
fn stops_past_the_keys_range_change_nothing() {
    each_triple(|arena, a, b, _| {
        for shift in [Dyadic::from(1u128 << 70), Dyadic::new((-1).into(), 90), Dyadic::from(16383)] {
            let shift = arena.number(shift)?;
            let (x, y) = (arena.add(a, shift)?, arena.add(b, shift)?);
            assert_eq!(arena.compare(x, y)?, arena.compare(a, b)?);
            assert_eq!(arena.subtract(x, y)?, arena.subtract(a, b)?);
        }
        Ok(())
    });
}

/// Large nimbers and many ups take shortcuts, which the definition does not.
#[test]
fn sums_with_large_simple_values_are_those_of_play() {
    each_family(25, 14, |arena, forms, values, random| {
        let mut known = HashMap::new();
        for (form, &value) in values.iter().enumerate() {
            let ups = if random.bool() { 0 } else { random.i8(-15..16) };
            let simple =
                arena.simple(Simple { ups: ups.into(), star: random.u64(..16).into(), ..Simple::ZERO }).unwrap();
            let [large, sum] =
                [simple, arena.add(value, simple).unwrap()].map(|value| forms.of_value(arena, value, &mut known));
            assert!(forms.equal(&[sum], &[form, large]));
            assert_eq!(arena.at_most(value, simple).unwrap(), forms.at_most(&[form], &[large]));
        }
    });
}

#[test]
fn a_simple_value_is_made_again_from_its_options() {
    let arena = Arena::new(Limits::default());
    for (eighths, ups, star) in itertools::iproduct!(-20..20, -4..5, 0..6u64) {
        let value = arena
            .simple(Simple { number: Dyadic::new(eighths.into(), 3), ups: ups.into(), star: star.into() })
            .unwrap();
        assert_eq!(arena.map_options(value, |_, option| Ok(option)).unwrap(), value);
        let options = Player::BOTH.into_iter().flat_map(|player| arena.options(value, player).unwrap());
        assert_eq!(
            arena.birthday(value).unwrap(),
            options.map(|&it| arena.birthday(it).unwrap() + 1u8).max().unwrap_or_default()
        );
    }
}

#[test]
fn a_thermograph_is_the_stops_of_the_cooled_game() {
    each_triple(|arena, a, b, c| {
        let hot = arena.switch(arena.add(a, arena.number(3)?)?, arena.heat(b, arena.number(1)?)?)?;
        let game = arena.add(hot, c)?;
        let graph = arena.thermograph(game)?;
        assert_eq!(graph.mean, &arena.thermograph(hot)?.mean + &arena.thermograph(c)?.mean);
        for player in Player::BOTH {
            for (temperature, stop) in graph.wall(player) {
                let cooled = arena.cool(game, &temperature)?;
                assert_eq!(*arena.stop(cooled, player), stop);
                assert_eq!(cooled, arena.add(arena.cool(hot, &temperature)?, arena.cool(c, &temperature)?)?);
                assert!(arena.is_number(game) || !arena.is_number(cooled));
            }
        }
        assert!(arena.is_infinitesimal(arena.subtract(arena.freeze(game)?, arena.number(graph.mean)?)?));
        Ok(())
    });
}

#[test]
fn the_reduced_form_forgets_exactly_the_infinitesimals() {
    each_triple(|arena, a, b, c| {
        let game = arena.switch(arena.add(a, arena.number(2)?)?, b).and_then(|hot| arena.add(hot, c))?;
        let reduced = arena.reduced(game)?;
        assert!(arena.is_infinitesimal(arena.subtract(game, reduced)?));
        for small in [Value::STAR, arena.ups(-2)?, arena.tiny(arena.number(1)?)?] {
            assert_eq!(arena.reduced(arena.add(game, small)?)?, reduced);
        }
        Ok(())
    });
}

#[test]
fn atomic_weights_add_and_count_ups() {
    each_triple(|arena, a, b, _| {
        if arena.is_all_small(a) && arena.is_all_small(b) {
            let weight = |value| arena.atomic_weight(value).map(Option::unwrap);
            assert_eq!(weight(arena.add(a, b)?)?, arena.add(weight(a)?, weight(b)?)?);
        }
        assert_eq!(arena.atomic_weight(arena.norton_product(a, arena.ups(1)?)?)?, Some(a));
        Ok(())
    });
}

#[test]
fn bounds_on_a_sum_agree_with_the_sum() {
    let told = std::cell::Cell::new(0);
    each_triple(|arena, a, b, c| {
        let outcome = arena.outcome_of_sum(arena.add(a, b)?, c)?;
        for mover in Player::BOTH {
            let wins = arena.wins_by_bounds(&[a, b, c], mover)?;
            assert!(wins.is_none_or(|wins| wins == (outcome.winner(mover) == Some(mover))));
            told.set(told.get() + usize::from(wins.is_some() && [a, b, c].iter().all(|&it| arena.is_all_small(it))));
        }
        Ok(())
    });
    assert!(told.get() > 20, "the atomic weights told too little to test them");
}

#[test]
fn an_attempt_is_given_up_and_later_gets_further() {
    let arena = Arena::new(Limits::default());
    let hot = |size: i64| arena.switch(arena.integer(size)?, arena.switch(Value::STAR, arena.integer(-size)?)?);
    let sum = || arena.sum((1..6).map(hot).collect::<Result<Vec<_>, _>>()?);
    assert!(Arena::attempt(20, sum).is_none() && Arena::attempt(20, || Arena::attempt(1 << 30, sum)).is_none());
    let found = std::iter::repeat_with(|| Arena::attempt(300, sum)).take(1000).flatten().next();
    assert_eq!(found.unwrap().unwrap(), sum().unwrap());
}

#[test]
fn an_uptimal_expansion_is_found_again() {
    let (arena, mut random) = (Arena::new(Limits::default()), Rng::with_seed(5));
    for _ in 0..60 {
        let digits = [random.i8(-2..3), random.i8(-2..3), random.choice([-2, -1, 1, 2]).unwrap()].map(Into::into);
        let star = random.u64(..2);
        let terms =
            (1..).zip(&digits).map(|(power, digit)| arena.multiple(arena.up_power(power).unwrap(), digit).unwrap());
        let game = arena.sum(terms.chain([arena.nimber(star.into()).unwrap(), arena.number(2).unwrap()])).unwrap();
        let found = arena.uptimal(game).unwrap().unwrap();
        assert_eq!((found.number, found.star, found.digits), (2.into(), star.into(), digits.to_vec()));
    }
    assert!(arena.uptimal(arena.tiny(arena.number(1).unwrap()).unwrap()).unwrap().is_none());
}

#[test]
fn the_stops_of_a_sum_are_found_without_the_sum() {
    let (arena, mut random) = (Arena::new(Limits::default()), fastrand::Rng::with_seed(1994));
    fn hot(depth: u32, random: &mut fastrand::Rng, arena: &Arena) -> Value {
        if depth == 0 || random.u8(..4) == 0 {
            return arena.number(Dyadic::new(random.i8(-2..3).into(), random.usize(..2))).unwrap();
        }
        let mut side = |sign: i64| -> Options {
            let option = |_| arena.add(hot(depth - 1, random, arena), arena.integer(sign * random.i64(0..4)).unwrap());
            (0..1 + depth % 2).map(option).collect::<Result<_, _>>().unwrap()
        };
        arena.make(&mut [side(1), side(-1)]).unwrap()
    }
    let mut stops = crate::Stops::new(&arena);
    for _ in 0..150 {
        let terms: Vec<_> =
            (0..random.usize(..5)).map(|place| hot(2 + u32::from(place == 0), &mut random, &arena)).collect();
        let sum = arena.sum(terms.iter().copied()).unwrap();
        for player in Player::BOTH {
            assert_eq!(stops.stop(&terms, player).unwrap(), *arena.stop(sum, player));
        }
    }
}

#[test]
fn sums_of_bachs_carousel_are_found_and_compare() {
    use crate::{Game, LoopyGame, To};
    let arena = &std::sync::Arc::new(Arena::new(Limits::default()));
    let known = |number: i64, star: u64| {
        let value = arena.simple(Simple { number: number.into(), star: star.into(), ..Simple::ZERO }).unwrap();
        To::Known(LoopyGame::from(Game { arena: arena.clone(), value }))
    };
    let rows = [
        [vec![known(0, 0), To::Open(1)], vec![known(0, 0)]],
        [vec![known(1, 0)], vec![known(1, 0), To::Open(2)]],
        [vec![known(0, 1), To::Open(3)], vec![known(0, 1)]],
        [vec![known(1, 1)], vec![known(1, 1), To::Open(0)]],
    ];
    let carousel = LoopyGame::of_rows(arena, &rows).unwrap();
    let twice = carousel.plus(&carousel, arena).unwrap();
    let thrice = twice.plus(&carousel, arena).unwrap();
    let other_way = carousel.plus(&twice, arena).unwrap();
    assert_eq!(thrice.compare(&other_way, arena).unwrap(), Some(std::cmp::Ordering::Equal));
    assert_ne!(twice.compare(&carousel, arena).unwrap(), Some(std::cmp::Ordering::Equal));
    let difference = carousel.plus(&carousel.negative().unwrap(), arena).unwrap();
    assert_eq!(difference.compare(&difference.negative().unwrap(), arena).unwrap(), Some(std::cmp::Ordering::Equal));
}
