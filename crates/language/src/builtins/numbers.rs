//! The arithmetic that games give rise to: the field of nimbers, and numeration bases.

use base::error::Result;
use base::number::Count;
use base::number::nimber_field::{nim_inverse, nim_product};
use base::number::numeration::Base;
use data::{Datum, Definition, ListBuilder, function};
use engine::rules::Lab;

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "nim_product(a, b)",
        summary: "The product in the field of nimbers, where xor is the sum, of whole numbers or of ordinals below \
                  omega**omega**omega.",
        example: "nim_product(2, 2)",
        meaning: function!(|[a, b], lab| {
            if matches!(a, Datum::Long(_)) || matches!(b, Datum::Long(_)) {
                return Datum::surreal(a.ordinal("a factor")?.nim_product(&b.ordinal("a factor")?, lab.limits)?);
            }
            Ok(nim_product(&a.count("a factor")?, &b.count("a factor")?, lab.limits)?.into())
        }),
    },
    Definition {
        usage: "nim_inverse(a)",
        summary: "The number whose nim-product with a is 1.",
        example: "nim_inverse(4)",
        meaning: function!(|[a], lab| Ok(nim_inverse(&a.count("the number to invert")?, lab.limits)?.into())),
    },
    Definition {
        usage: "numeration_base(f, n)",
        summary: "The base of dynamic_nim(f), up to n: 1, and then the last term plus the least term h with f(h) at \
                  least the last term.",
        example: "numeration_base(k -> 3*k, 30)",
        meaning: function!(|[f, n], lab| {
            let (base, number) = base_and_number(f, n, lab)?;
            ListBuilder::collect(base.up_to(&number).iter().cloned().map(Datum::from), lab.limits)
        }),
    },
    Definition {
        usage: "representation(f, n)",
        summary: "The summands of n in the base of dynamic_nim(f), each the largest term that fits in what is left.",
        example: "representation(k -> 2*k, 20)",
        meaning: function!(|[f, n], lab| {
            let (base, number) = base_and_number(f, n, lab)?;
            ListBuilder::collect(base.summands(&number, lab.limits)?.into_iter().map(Datum::from), lab.limits)
        }),
    },
];

fn base_and_number(f: &Datum, n: &Datum, lab: &Lab) -> Result<(Base, Count)> {
    let (f, number) = (f.function("the first argument")?, n.count("the number")?);
    let limit_after = |take: &Count| {
        let limit = f.call(&[take.clone().into()], lab).and_then(|limit| limit.count("the limit on the next take"));
        limit.map_err(|error| f.blame(error, format!("after a take of {take}")))
    };
    let mut base = Base::default();
    base.cover(&number, limit_after, lab.limits)?;
    Ok((base, number))
}
