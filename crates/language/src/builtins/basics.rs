//! Numbers, text and the named constants.

use std::borrow::Cow;

use base::error::Result;
use base::number::Count;
use dashu_base::{Abs, SquareRoot};
use data::{Datum, Definition, ListBuilder, Meaning, Primitive, counts, function, spread};
use engine::rules::Lab;
use values::{Outcome, Player, Surreal};

const TERM: &str = "each term of a nim-sum";

pub(super) const DEFINITIONS: &[Definition] = &[
    Definition {
        usage: "abs(x)",
        summary: "A number without its sign.",
        example: "abs(-3/4)",
        meaning: Meaning::Primitive(
            Primitive::Abs,
            &function!(|[x], _| match x {
                Datum::Long(_) if let Some(number) = x.to_surreal() => Datum::surreal((-&number).max(number)),
                _ => Datum::number(rational(x)?.abs()),
            }),
        ),
    },
    Definition {
        usage: "floor(x)",
        summary: "The largest whole number that is at most x.",
        example: "floor(-1/2)",
        meaning: Meaning::Primitive(Primitive::Floor, &function!(|[x], _| Ok(rational(x)?.floor().into()))),
    },
    Definition {
        usage: "ceil(x)",
        summary: "The least whole number that is at least x.",
        example: "ceil(7/2)",
        meaning: Meaning::Primitive(Primitive::Ceil, &function!(|[x], _| Ok(rational(x)?.ceil().into()))),
    },
    Definition {
        usage: "isqrt(n)",
        summary: "The whole part of the square root.",
        example: "isqrt(99)",
        meaning: Meaning::Primitive(
            Primitive::Isqrt,
            &function!(|[n], _| {
                let n = n.count("the square")?;
                Ok(n.small().map_or_else(|| n.big().sqrt().into(), |n| n.isqrt().into()))
            }),
        ),
    },
    Definition {
        usage: "mex(numbers…)",
        summary: "The least whole number, from 0, that is missing from the arguments or from a list.",
        example: "mex(0, 1, 3)",
        meaning: Meaning::Function(0..=usize::MAX, mex),
    },
    Definition {
        usage: "xor(numbers…)",
        summary: "The nim-sum of the arguments or of a list: their binary sum without carries. They may be ordinals.",
        example: "xor(3, 5, 7)",
        meaning: Meaning::Primitive(
            Primitive::Xor,
            &Meaning::Function(0..=usize::MAX, |arguments, lab| {
                counts(arguments, TERM, lab).map(|terms| Count::nim_sum(&terms).into()).or_else(|error| {
                    let terms = spread(arguments, lab)?;
                    terms.iter().find(|term| matches!(term, Datum::Long(_))).ok_or(error)?;
                    Datum::surreal(
                        terms
                            .iter()
                            .try_fold(Surreal::ZERO, |sum, term| term.ordinal(TERM).map(|it| sum.nim_sum(&it)))?,
                    )
                })
            }),
        ),
    },
    Definition {
        usage: "text(x)",
        summary: "x as it prints.",
        example: "text(nim(3, 4))",
        meaning: function!(|[x], lab| Ok(x.printed(lab.limits)?.into())),
    },
    Definition {
        usage: "join(list, separator)",
        summary: "The items as one text, with the separator between them if one is given. Text among them has no quotes.",
        example: "join([\"x.\", \".o\"], \"|\")",
        meaning: Meaning::Function(1..=2, join),
    },
    Definition {
        usage: "split(text, separator)",
        summary: "The pieces of the text between the separators. With \"\" they are its letters.",
        example: "split(\"xo.x\", \".\")",
        meaning: function!(|[text, separator], lab| match (
            text.text("what is split")?,
            separator.text("the separator")?
        ) {
            (text, "") => ListBuilder::collect(text.chars().map(|letter| letter.to_string().into()), lab.limits),
            (text, separator) => ListBuilder::collect(text.split(separator).map(Datum::from), lab.limits),
        }),
    },
    constant("N", "The outcome in which the next player wins.", || Datum::Outcome(Outcome::Next)),
    constant("P", "The outcome in which the previous player wins: the mover loses.", || {
        Datum::Outcome(Outcome::Previous)
    }),
    constant("L", "The outcome in which Left wins, whoever starts.", || Datum::Outcome(Outcome::Left)),
    constant("R", "The outcome in which Right wins, whoever starts.", || Datum::Outcome(Outcome::Right)),
    constant("D", "The outcome in which the game is drawn, whoever starts.", || Datum::Outcome(Outcome::Draw)),
    constant("left", "One of the two players.", || Datum::Player(Some(Player::Left))),
    constant("right", "The other player.", || Datum::Player(Some(Player::Right))),
    constant("nobody", "The winner of a drawn game.", || Datum::Player(None)),
    constant("none", "What a field holds when it has no value.", || Datum::Nothing),
];

pub(super) const fn constant(name: &'static str, summary: &'static str, value: fn() -> Datum) -> Definition {
    Definition { usage: name, summary, example: name, meaning: Meaning::Constant(value) }
}

fn rational(value: &Datum) -> Result<dashu_ratio::RBig> {
    value.to_rational().ok_or_else(|| value.mismatch("this", if value.is_long() { "a fraction" } else { "a number" }))
}

fn join(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let separator = arguments.get(1).map_or(Ok(""), |separator| separator.text("the separator"))?;
    let mut joined = String::new();
    for (index, item) in arguments[0].list("the first argument of join")?.checked(lab.limits).enumerate() {
        let item = item?;
        let item =
            if let Datum::Text(text) = &item { Cow::Borrowed(&**text) } else { item.printed(lab.limits)?.into() };
        let len = joined.len() + separator.len() + item.len();
        if len > joined.capacity() {
            lab.limits.ensure_room::<[u8; 3]>(len)?;
        }
        joined.extend([if index == 0 { "" } else { separator }, &item]);
    }
    Ok(joined.into())
}

fn mex(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let numbers = counts(arguments, "each number in a mex", lab)?;
    let mut seen = vec![false; numbers.len()];
    for number in numbers.iter().filter_map(Count::index).filter(|&number| number < numbers.len()) {
        seen[number] = true;
    }
    Ok(seen.iter().take_while(|&&seen| seen).count().into())
}
