//! The algebra against polynomials whose factors and roots are known.

use base::limits::Limits;
use dashu_int::IBig;
use fastrand::Rng;
use itertools::Itertools;

use super::*;

fn polynomial(coefficients: &[i64]) -> Univariate {
    Univariate::new(coefficients.iter().map(|&each| each.into()))
}

#[test]
fn products_come_apart_into_their_irreducible_factors() {
    let limits = Limits::default();
    for seed in 0..40 {
        let mut random = Rng::with_seed(seed);
        // Irreducible by Eisenstein's criterion at 3. The last splits modulo every prime.
        let eisenstein = |_| {
            let middle = (0..random.usize(..5)).map(|_| 3 * random.i64(-999..999)).collect_vec();
            polynomial(&[&[9 * random.i64(-99..99) + 3], &middle[..], &[3 * random.i64(0..99) + 1]].concat())
                .primitive()
        };
        let mut expected = (0..seed % 4).map(eisenstein).chain([polynomial(&[1, 0, -10, 0, 1])]).collect_vec();
        let product = expected.iter().fold(expected[0].clone(), |product, each| product.times(each));
        let mut found = factor::factors(&product.square_free(&limits).unwrap(), &limits).unwrap();
        [&mut expected, &mut found].into_iter().for_each(|all| all.sort_by_key(|each| each.coefficients().to_vec()));
        assert_eq!(found, expected, "seed {seed}");
    }
}

#[test]
fn numbers_in_a_root_have_their_signs_and_minimal_polynomials() {
    // The roots are ±√2 ± √3, and (t³ − 9t) / 2 is then ±√2.
    let (limits, field) = (Limits::default(), polynomial(&[1, 0, -10, 0, 1]));
    let (above, below) = (polynomial(&[0, -9, 0, 1]), polynomial(&[2]));
    assert_eq!(field.minimal_polynomial(&above, &below, &limits).unwrap(), polynomial(&[-2, 0, 1]));
    let signs = RealRoot::positive(&field, &limits).unwrap().into_iter().map(|mut root| {
        [&above, &above.times(&above).minus(&polynomial(&[8]))].map(|each| root.sign(each, &limits).unwrap() as i8)
    });
    assert_eq!(signs.collect_vec(), [[-1, 0], [1, 0]]);
}

#[test]
fn a_root_that_no_sum_of_the_unknowns_generates_is_found_once() {
    // (x − 1)² = (y − 2)² = 0.
    let square = |variable, at: i64| {
        let x = Monomial::variable(variable);
        Polynomial::new([(x.times(x), 1), (x, -2 * at), (Monomial::ONE, at * at)].map(|(term, by)| (term, by.into())))
    };
    let limits = Limits::default();
    let ideal = Ideal::new(2, vec![square(0, 1), square(1, 2)], &limits).unwrap().unwrap();
    let found = solutions(&ideal, &limits).unwrap().into_iter().exactly_one().ok().unwrap();
    assert_eq!(found.parts.iter().map(|part| part.leading().clone()).collect_vec(), [1, 1, 2].map(IBig::from));
    assert!(!found.is_simple);
}
