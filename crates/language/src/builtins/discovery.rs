//! Laws for the lost positions: conjectured from their outcomes, and proved from the moves.

use base::error::Result;
use data::{Datum, Definition, Function, Meaning};
use engine::rules::Lab;
use reports::discover::{Discovery, Sample, Target};

use crate::prove::{self, Question};

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "discover(ruleset, domain, target)",
        summary: "Laws for which ruleset(element) have outcome P, best first; any function from an element to a position, \
                  or to true or false, will do for the ruleset. The target may be another outcome, or \"grundy\". Each law \
                  has its .kind and .text, its .status, which is \"theorem\" or \"conjecture\", how many positions of the \
                  domain it was .fitted on and .tested on, on how many it held .beyond the domain, whether it is \
                  .partial, and its .rule, a function from an element of any size to true where the outcome is P.",
        example: "discover(subtraction(1, 3, 4), 0..99)[0].rule(7**50)",
        meaning: Meaning::Function(2..=3, |arguments, lab| {
            let sample =
                Sample::observe(&arguments[0], arguments[1].list("a domain")?, Target::read(arguments.get(2))?, lab)?;
            discovery(&sample, lab)?.law_list(lab.limits)
        }),
    },
    Definition {
        usage: "prove(rules, heaps, claim, measure)",
        summary: "A theorem about the lost positions on so many heaps of every size. It proves or refutes the claim, a \
                  function that is true where an element is lost; with none it finds the law. The result has .status, which \
                  is \"proved\", \"refuted\" or \"open\", .text, .rule, .counterexample, .formula, .measure and .automaton.",
        example: "prove(nim, 3, h -> xor(h) == 0).status",
        meaning: Meaning::Function(2..=4, |arguments, lab| {
            let (claim, measure) = (function(arguments.get(2), "a claim")?, function(arguments.get(3), "a measure")?);
            let heaps = arguments[1].size("the number of heaps")?;
            Question { rules: &arguments[0], heaps, claim, measure }.prove(lab)?.record(lab.limits)
        }),
    },
];

fn function<'a>(given: Option<&'a Datum>, what: &str) -> Result<Option<&'a Function>> {
    given.filter(|given| !matches!(given, Datum::Nothing)).map(|given| given.function(what)).transpose()
}

/// The laws of a sample, each with its proof if one is found.
pub fn discovery(sample: &Sample, lab: &Lab) -> Result<Discovery> {
    Discovery::of(
        sample,
        &|rules, heaps, is_beside_nim, claims| prove::judge(rules, heaps, is_beside_nim, claims, lab),
        lab,
    )
}
