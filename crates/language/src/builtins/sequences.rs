//! Grundy sequences and their periods.

use data::{Definition, Meaning, function};
use reports::study::sequence;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "sequence(ruleset, n)",
        summary: "The Grundy numbers of heaps 0 to n - 1.",
        example: "sequence(kayles, 13)",
        meaning: function!(|[ruleset, n], lab| sequence::values(ruleset.rules()?, n.size("the number of heaps")?, lab)),
    },
    Definition {
        usage: "period(ruleset, heaps)",
        summary: "From .preperiod on, g(n + .period) = g(n) + .saltus; the .exceptions are the heaps that differ from \
                  that part continued backwards. The .status is \"proved\", or where no theorem applies, \"observed\" in \
                  the first .heaps. It is none if the heaps looked at show no period; that bound is optional. Of a list, or of a partizan ruleset's outcomes, the period is observed.",
        example: "period(dawson)",
        meaning: Meaning::Function(1..=2, |arguments, lab| {
            let bound = arguments.get(1).map(|heaps| heaps.size("the number of heaps")).transpose()?;
            match arguments[0].as_list() {
                Some(list) => {
                    sequence::period_of_items(list.checked(lab.limits).take(bound.unwrap_or(usize::MAX)), lab)
                }
                None => sequence::period(arguments[0].rules()?, bound, lab),
            }
        }),
    },
];
