//! The heaps are written in some base, and every column must sum to a multiple of a modulus: Bouton's and Moore's laws.

use automata::Automaton;
use base::error::Result;
use base::limits::Limits;
use dashu_base::DivRemAssign;
use dashu_int::UBig;
use itertools::iproduct;

use super::small_automaton;
use crate::discover::law::{Law, Reach, number_bits};
use crate::discover::sample::Split;

const LARGEST_BASE: u64 = 10;
const LARGEST_MODULUS: u64 = 16;

pub(super) fn fit(split: &Split, _: &Limits) -> Result<Vec<Law>> {
    let widest = split.sample.widths.last().map_or(0, |&width| width as u64);
    let shapes = iproduct!(2..=LARGEST_BASE.min(split.bound), 2..=LARGEST_MODULUS, [false, true]);
    let possible = shapes.filter(|&(base, modulus, _)| widest >= 2 && modulus <= widest * (base - 1));
    // Heaps that must all be equal are too little to speak for more heaps. So are heaps that may not be empty or equal:
    // four coins of Welter's game follow Bouton's law, and five do not.
    let has_empty_heaps = split.fitted.iter().any(|case| case.heaps.len() > 1 && case.largest() == 0);
    let reach = |modulus| if has_empty_heaps && widest > modulus { Reach::AnyWidth } else { Reach::SameWidth };
    Ok(possible.map(|(base, modulus, misere)| law(base, modulus, misere).reaching(reach(modulus))).collect())
}

fn law(base: u64, modulus: u64, misere: bool) -> Law {
    let mut statement = "a position is lost exactly when ".to_string()
        + &match (base, modulus) {
            (2, 2) => "each binary column of its heaps has an even number of ones".into(),
            (2, _) => format!("the number of ones in each binary column of its heaps is a multiple of {modulus}"),
            _ => format!("the digits in each column of its heaps in base {base} sum to a multiple of {modulus}"),
        };
    if misere {
        statement += &format!(", unless no heap exceeds 1: then it is lost exactly when the total mod {modulus} is 1");
    }
    let bits = 2.0 + 2.0 * number_bits(base - 2) + number_bits(modulus - 2) + if misere { 2.0 } else { 0.0 };
    let law = Law::fallible(statement, bits, move |heaps, limits| {
        if misere && heaps.iter().all(|heap| *heap <= UBig::ONE) {
            return Ok(Some(heaps.iter().sum::<UBig>() % modulus == 1));
        }
        let mut rest = heaps.to_vec();
        while rest.iter().any(|heap| !heap.is_zero()) {
            limits.check()?;
            if rest.iter_mut().map(|heap| heap.div_rem_assign(base)).sum::<u64>() % modulus != 0 {
                return Ok(Some(false));
            }
        }
        Ok(Some(true))
    });
    match (base, modulus, misere) {
        (2, 2, false) => law.written_for_any_order(|names| Some(format!("xor({}) == 0", names.join(", ")))),
        (2, 2, true) => law.written_for_any_order(|names| {
            Some(format!("xor({0}) == (if max({0}) <= 1 then 1 else 0)", names.join(", ")))
        }),
        (.., false) => law.decided_by(move |heaps| automaton(base, modulus, heaps)),
        _ => law,
    }
}

fn automaton(base: u64, modulus: u64, heaps: usize) -> Option<Automaton> {
    let radix = base as usize;
    let sum = |column: usize| (0..heaps as u32).map(|place| (column / radix.pow(place) % radix) as u64).sum::<u64>();
    let after = |_, column| (sum(column) % modulus == 0).then_some(0);
    radix.checked_pow(heaps as u32)?;
    small_automaton(base, heaps, after, |_| true)
}
