//! Laws for the lost positions, found from their outcomes.

use data::{Definition, function};
use reports::discover::{Discovery, Sample};

pub(super) const DEFINITIONS: &[Definition] = &[Definition {
    usage: "discover(ruleset, domain)",
    summary: "Conjectured laws for which ruleset(element) have outcome P, best first; any function from an element to a \
              position will do for the ruleset. Each has its .kind and .text, how many positions of the domain it was \
              .fitted on and .tested on, on how many it held .beyond the domain, whether it is .partial, and its .rule, \
              a function from an element of any size to true where the outcome is P.",
    example: "discover(subtraction(1, 3, 4), 0..99)[0].rule(7**50)",
    meaning: function!(|[ruleset, domain], lab| {
        Discovery::of(&Sample::observe(ruleset, domain.list("a domain")?, lab)?, lab)?.law_list(lab.limits)
    }),
}];
