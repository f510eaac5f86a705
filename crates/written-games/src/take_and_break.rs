//! Take-and-break games whose codes say more than an octal digit can: how many heaps, and whether they are equal.

use base::error::{Error, Result};
use base::shorten::shortened;
use data::{Datum, Definition, ListBuilder, function};
use engine::rules::Lab;

use crate::heaps::HEAPS;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "take_and_break(code)(heaps…)",
    summary: "As hexadecimal, with more digits: * lets a take leave any number of heaps, and {0,2,5+} none, two, or \
              five and more. After a digit, ! asks for heaps of different sizes and = for equal ones.",
    example: "take_and_break(\"0.3F!\")(9)",
    meaning: function!(|[code], lab| {
        let code = code.text("the code")?;
        let digits = digits(code)?.into_iter().enumerate().map(|(take, digit)| digit.listed(take, lab));
        let digits = ListBuilder::try_collect(digits, lab.limits)?;
        Ok(HEAPS.member(format!("take_and_break({})", Datum::from(code)), PROGRAM, vec![("code", digits)]))
    }),
}];

const PROGRAM: &str = r#"
    rising(n, count, least, gap) = if count == 1 then (if n >= least then [[n]] else [])
        else [[a] + rest for a in least..n // count for rest in rising(n - a, count - 1, a + gap, gap)]
    broken(n, count, sign) = if count == 0 then (if n == 0 then [[]] else [])
        else if sign == "=" then (if n % count == 0 then [[n // count] * count] else [])
        else rising(n, count, 1, if sign == "!" then 1 else 0)
    counts(n, some, onwards) = [k for k in some if k <= n] + (if onwards == none then [] else onwards..n)
    impartial(n -> [parts(pieces) for take, some, onwards, sign in code if take <= n
        for count in counts(n - take, some, onwards) for pieces in broken(n - take, count, sign)])
"#;

const MOST_LETTERS: usize = 1000;

/// The numbers of heaps that a take may leave.
struct Digit {
    /// Ascending, and all below `onwards`.
    some: Vec<u32>,
    /// This number and every larger one.
    onwards: Option<u32>,
    sign: &'static str,
}

impl Digit {
    fn listed(self, take: usize, lab: &Lab) -> Result<Datum> {
        let some = ListBuilder::collect(self.some.into_iter().map(Datum::from), lab.limits)?;
        ListBuilder::collect([take.into(), some, self.onwards.into(), self.sign.into()], lab.limits)
    }
}

/// From the one before the point.
fn digits(code: &str) -> Result<Vec<Digit>> {
    let bad = |why: &str| {
        Error::input(format!("{:?} is not a code: {why}", shortened(&code, 60)))
            .with_hint("codes are written as 0.77, 4!.0, 0.3F!, 0.*3 or {2+}=.0")
    };
    if code.len() > MOST_LETTERS {
        return Err(bad(&format!("it has more than {MOST_LETTERS} letters")));
    }
    let (whole, mut rest) = code.split_once('.').ok_or_else(|| bad("it has no point"))?;
    let mut whole = if whole.is_empty() { "0" } else { whole };
    let mut digits = vec![take_digit(&mut whole).map_err(|why| bad(&why))?];
    if !whole.is_empty() {
        return Err(bad("only one digit stands before the point"));
    }
    if digits[0].some.iter().chain(&digits[0].onwards).any(|&count| count < 2) {
        return Err(bad("a move that takes nothing has to leave two heaps or more"));
    }
    if rest.is_empty() {
        return Err(bad("no digit follows the point"));
    }
    while !rest.is_empty() {
        digits.push(take_digit(&mut rest).map_err(|why| bad(&why))?);
    }
    Ok(digits)
}

/// Reads the digit with which a text begins.
fn take_digit(text: &mut &str) -> Result<Digit, String> {
    let mut letters = text.chars();
    let first = letters.next().unwrap_or_default();
    *text = letters.as_str();
    let (mut some, mut open) = (Vec::new(), Vec::new());
    match (first, first.to_digit(16)) {
        (_, Some(digit)) => some.extend((0..4).filter(|bit| digit >> bit & 1 == 1)),
        ('*', _) => open.push(0),
        ('{', _) => {
            let inside;
            (inside, *text) = text.split_once('}').ok_or("a brace is not closed")?;
            for item in inside.split(',').map(str::trim) {
                let (count, list) = item.strip_suffix('+').map_or((item, &mut some), |count| (count, &mut open));
                list.push(count.parse().map_err(|_| format!("{item:?} is not a number of heaps"))?);
            }
        }
        _ => return Err(format!("{first} is not a digit")),
    }
    let onwards = open.into_iter().min();
    some.retain(|&count| onwards.is_none_or(|onwards| count < onwards));
    some.sort_unstable();
    some.dedup();
    let sign = ["!", "="].into_iter().find(|sign| text.starts_with(sign)).unwrap_or_default();
    *text = &text[sign.len()..];
    Ok(Digit { some, onwards, sign })
}
