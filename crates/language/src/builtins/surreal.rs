//! The surreal numbers beyond the fractions.

use base::error::{Error, Result};
use data::{Datum, Definition, ListBuilder, function};
use values::Surreal;

use super::basics::constant;

pub(super) const DEFINITIONS: &[Definition] = &[
    constant("omega", "The least infinite ordinal. It takes + - * / and **, as the other numbers do.", || {
        data::LongValue::Number(Surreal::omega()).into()
    }),
    Definition {
        usage: "simplest_between(low, high)",
        summary: "The number strictly between the two that is born first.",
        example: "simplest_between(1/3, 1/3 + 1/omega)",
        meaning: function!(|[low, high], lab| {
            let ends = [number(low)?, number(high)?];
            if ends[0] >= ends[1] {
                return Err(Error::input(format!("no number lies above {} and below {}", low.brief(), high.brief())));
            }
            Datum::surreal(Surreal::simplest_between(Some((&ends[0], false)), Some((&ends[1], false)), lab.limits)?)
        }),
    },
    Definition {
        usage: "sign_expansion(x)",
        summary: "The turns on the way from 0 to a number, as text: +^3 is three pluses, and (- +)^omega repeats for ever.",
        example: "sign_expansion(omega/2 - 1)",
        meaning: function!(|[x], lab| Ok(number(x)?.signs(lab.limits)?.text()?.into())),
    },
    Definition {
        usage: "normal_form(x)",
        summary: "The terms of Conway's normal form, each as [coefficient, exponent of omega].",
        example: "normal_form((omega + 1)**2 / omega)",
        meaning: function!(|[x], lab| {
            let number = number(x)?;
            let pairs = number.terms().iter().map(|term| {
                ListBuilder::try_collect(
                    [Datum::number(term.coefficient.clone()), Datum::surreal(term.exponent.clone())],
                    lab.limits,
                )
            });
            ListBuilder::try_collect(pairs, lab.limits)
        }),
    },
    Definition {
        usage: "is_ordinal(x)",
        summary: "Whether a number is an ordinal: a whole number from 0, or a sum of ordinal powers of omega.",
        example: "is_ordinal(omega - 1)",
        meaning: function!(|[x], _| Ok(number(x)?.is_ordinal().into())),
    },
    Definition {
        usage: "first_quotient_terms(x, y, count)",
        summary: "The sum of the first terms of x / y, which may have no last one.",
        example: "first_quotient_terms(1, omega + 1, 3)",
        meaning: function!(|[x, y, count], lab| {
            Datum::surreal(number(x)?.first_quotient_terms(
                &number(y)?,
                count.size("the number of terms")?,
                lab.limits,
            )?)
        }),
    },
    Definition {
        usage: "first_power_terms(x, exponent, count)",
        summary: "The same for x**exponent, such as a root.",
        example: "first_power_terms(omega + 1, 1/2, 3)",
        meaning: function!(|[x, exponent, count], lab| {
            let count = count.size("the number of terms")?;
            Datum::surreal(number(x)?.first_power_terms(&number(exponent)?, count, lab.limits)?)
        }),
    },
];

fn number(x: &Datum) -> Result<Surreal> {
    x.to_surreal().ok_or_else(|| x.mismatch("this", "a number"))
}
