//! Claims, and the domains that they are checked on.

use base::error::Result;
use data::{Datum, Definition, Meaning, Primitive, function, spread};
use engine::rules::Lab;
use reports::check::claim::check_until_error;
use reports::check::domain::{Shape, domain};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "check(claim, domain)",
        summary: "Tests a claim on each element of a list: how many were .tested, how many .failed, and the .first \
                  counterexample, or none.",
        example: "check(n -> outcome(kayles(n)) == N, 0..99)",
        meaning: Meaning::Function(2..=2, check_claim),
    },
    Definition {
        usage: "multisets(k, numbers)",
        summary: "The ascending lists of k of the numbers, repeats allowed, by total and then lexicographically.",
        example: "multisets(2, 0..2)",
        meaning: function!(|[k, numbers], lab| lists(Shape::Multisets, k, numbers, lab)),
    },
    Definition {
        usage: "subsets(k, numbers)",
        summary: "The ascending lists of k different numbers, in the same order.",
        example: "subsets(2, 0..2)",
        meaning: function!(|[k, numbers], lab| lists(Shape::Subsets, k, numbers, lab)),
    },
    Definition {
        usage: "tuples(k, numbers)",
        summary: "All lists of k of the numbers, in the same order.",
        example: "tuples(2, 0..1)",
        meaning: function!(|[k, numbers], lab| lists(Shape::Tuples, k, numbers, lab)),
    },
    Definition {
        usage: "parts(states…)",
        summary: "In a rule of your own, an option that is the sum of these states. One state that is a list is \
                  parts([[a, b]]).",
        example: "options(impartial(n -> [parts(1, n - 1)])(5))",
        meaning: Meaning::Primitive(
            Primitive::Parts,
            &Meaning::Function(0..=usize::MAX, |arguments, lab| Datum::parts(&spread(arguments, lab)?)),
        ),
    },
];

fn lists(shape: Shape, length: &Datum, numbers: &Datum, lab: &Lab) -> Result<Datum> {
    domain(shape, length.size("the length of each list")?, numbers, lab.lasting_limits())
}

fn check_claim(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let claim = arguments[0].function("a claim")?;
    let holds = |element: &Datum, lab: &Lab| {
        let verdict =
            claim.call(&claim.arguments_for(element.clone(), 0), lab).and_then(|verdict| verdict.truth("a claim"));
        verdict.map_err(|error| claim.blame(error, format!("for the element {}", element.shortened(200))))
    };
    let domain = arguments[1].list("a domain")?;
    match check_until_error(domain, lab, holds) {
        (tally, Ok(())) => tally.record(),
        (tally, Err(error)) => Err(tally.cut_short(error, domain.len())),
    }
}
