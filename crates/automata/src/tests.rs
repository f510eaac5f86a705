//! Random formulas in every numeration, against integer arithmetic.

use base::limits::Limits;
use dashu_int::{IBig, UBig};
use fastrand::Rng;
use itertools::Itertools;
use logic::{Formula, Linear, Numeration, Relation, Var, Vars};

use crate::{Automaton, Decider, Work};

fn accepts(automaton: &Automaton, numbers: &[UBig]) -> bool {
    automaton.accepts(numbers, &Limits::default()).unwrap()
}

type Test = Box<dyn Fn(&[IBig]) -> bool>;

/// A formula about `names`, and the same as a function of their values. A bound variable is at most the first name + 3.
fn formula(random: &mut Rng, depth: u32, names: &[Var], vars: &mut Vars) -> (Formula, Test) {
    let mut part = |random: &mut Rng| formula(random, depth - 1, names, vars);
    match random.u8(..if depth == 0 { 3 } else { 9 }) {
        kind @ 0..3 => {
            let weights = names.iter().map(|_| [0, 0, 1, -1, 1, -1, 2, -3][random.usize(..8)]).collect_vec();
            let constant = if random.u8(..5) == 0 { random.i64(-90..90) } else { random.i64(-6..6) };
            let sum = Linear::weighted(&weights, &names.iter().map(|&name| name.into()).collect_vec()) + constant;
            let value =
                move |at: &[IBig]| at.iter().zip(&weights).map(|(x, &weight)| x * weight).sum::<IBig>() + constant;
            let modulus = random.u8(2..5);
            match kind {
                0 => (Formula::equal(sum, 0), Box::new(move |at| value(at).is_zero())),
                1 => (Formula::at_most(sum, 0), Box::new(move |at| value(at) <= IBig::ZERO)),
                _ => (
                    Formula::multiple(sum, &modulus.into()),
                    Box::new(move |at| (value(at) % IBig::from(modulus)).is_zero()),
                ),
            }
        }
        kind @ 3..7 => {
            let ((a, p), (b, q)) = (part(random), part(random));
            match kind {
                3 => (Formula::all([a, b]), Box::new(move |at| p(at) && q(at))),
                4 => (Formula::any([a, b]), Box::new(move |at| p(at) || q(at))),
                5 => (Formula::differ(a, b), Box::new(move |at| p(at) != q(at))),
                _ => (Formula::all([a, !b]), Box::new(move |at| p(at) && !q(at))),
            }
        }
        _ => {
            let bound = vars.fresh();
            let (body, test) = formula(random, depth - 1, &[names, &[bound]].concat(), vars);
            let body = Formula::all([Formula::at_most(bound, Linear::from(names[0]) + 3), body]);
            let test = move |at: &[IBig]| {
                (0..=i64::try_from(&at[0]).unwrap() + 3).any(|value| test(&[at, &[value.into()]].concat()))
            };
            (Formula::exists(vec![bound], body), Box::new(test))
        }
    }
}

#[test]
fn formulas_agree_with_arithmetic_in_every_numeration() {
    let (mut random, limits) = (Rng::with_seed(1901), Limits::default());
    for numeration in Numeration::all() {
        let mut decided = 0;
        for round in 0..if numeration.radix() <= 3 { 60 } else { 10 } {
            let work = Work::new(3_000_000, &limits);
            let (formula, test) = formula(&mut random, round % 3, &[Var::heap(0), Var::heap(1)], &mut Vars::default());
            let Ok(automaton) = Decider::new(numeration, &work).on_heaps(&formula, None, 2) else { continue };
            decided += 1;
            for _ in 0..150 {
                let first = random.u64(..40);
                let at = [first, if random.u8(..9) == 0 { random.u64(..) } else { random.u64(..3 * first + 20) }];
                assert_eq!(
                    accepts(&automaton, &at.map(UBig::from)),
                    test(&at.map(IBig::from)),
                    "{formula:?} {numeration:?} {at:?}"
                );
            }
        }
        assert!(decided >= 5, "{numeration:?}");
    }
}

#[test]
fn huge_numbers_are_added_and_found_in_every_numeration() {
    let (mut random, limits) = (Rng::with_seed(1907), Limits::default());
    for numeration in Numeration::all() {
        let (work, [x, y, z]) = (Work::new(u64::MAX, &limits), [0, 1, 2].map(Var::heap));
        let decider = Decider::new(numeration, &work);
        let adder = decider.automaton(&Formula::equal(Linear::from(x) + y, z), None, &[]).unwrap();
        for _ in 0..50 {
            let [a, b] = [(); 2].map(|()| UBig::from(random.u128(..)));
            assert!(accepts(&adder, &[a.clone(), b.clone(), &a + &b]));
            assert!(!accepts(&adder, &[a.clone(), b.clone(), a + b + random.u64(1..4).pow(random.u32(..30))]));
        }
        let huge = random.i64(1 << 40..1 << 50);
        let band = Formula::all([
            Formula::less(huge, x),
            Formula::at_most(x, huge + 3),
            Formula::equal(Linear::from(x) + 1, y),
        ]);
        let (band, mut all) = (decider.automaton(&band, None, &[]).unwrap(), Vec::new());
        band.each_accepted(&work, &mut |numbers| (all.push(numbers), true).1).unwrap();
        let expected =
            (1..=3).map(|more| [more, more + 1].map(|more| UBig::from(huge as u64 + more)).to_vec()).collect_vec();
        assert_eq!(all.into_iter().sorted().collect_vec(), expected);
        assert_eq!(decider.least(&band, 2).unwrap().as_ref(), expected.first());
    }
}

#[test]
fn bits_and_square_roots_agree_with_arithmetic() {
    let (limits, [x, y, z], vars) = (Limits::default(), [0, 1, 2].map(Var::heap), &mut Vars::default());
    let work = Work::new(u64::MAX, &limits);
    let decide = |formula: Formula, heaps| {
        Decider::new(formula.numerations().pop_first().unwrap(), &work).on_heaps(&formula, None, heaps).unwrap()
    };
    let xor = decide(Formula::holds(Relation::Bits(0b0110), &[z.into(), Linear::from(x) + 1, y.into()], vars), 3);
    let few = decide(Formula::holds(Relation::FewOnes(2), &[x.into()], vars), 1);
    for [a, b, c] in (0..4096u64).map(|all| [all % 16, all / 16 % 16, all / 256]) {
        assert_eq!(accepts(&xor, &[a, b, c].map(UBig::from)), c ^ (a + 1) == b);
        assert_eq!(accepts(&few, &[(16 * a + b).into()]), a.count_ones() + b.count_ones() <= 2);
    }
    for factor in [2, 5, 8, 13, 20] {
        let root = decide(Formula::is_root(y, &x.into(), factor, vars).unwrap(), 2);
        for number in (0..300).chain([1 << 50, 123_456_789_012_345u128]) {
            let right = (u128::from(factor) * number * number).isqrt();
            (right.saturating_sub(2)..right + 3)
                .for_each(|tried| assert_eq!(accepts(&root, &[number.into(), tried.into()]), tried == right));
        }
    }
}
