//! The built-in functions that are done in registers.

use data::{Datum, Primitive};
use machine::{Op, Word};

use super::Writer;
use super::shape::MOST_NUMBERS;
use super::terms::Frame;
use super::typed::{ANY_NUMBER, Typed};
use crate::operation::Operation;
use crate::term::Term;

const NATURAL: [i64; 2] = [0, i64::MAX];
/// A longer list is sorted by the general code.
const MOST_SORTED: usize = 24;

/// For a function that folds a list: its operation, and what it gives for no items.
fn folding(primitive: Primitive) -> Option<(Op, i64)> {
    Some(match primitive {
        Primitive::Len | Primitive::Sum => (Op::Add, 0),
        Primitive::Product => (Op::Multiply, 1),
        Primitive::Xor => (Op::Xor, 0),
        Primitive::Gcd => (Op::Gcd, 0),
        Primitive::Any => (Op::Or, 0),
        Primitive::All => (Op::And, 1),
        Primitive::Min => (Op::Min, i64::MAX),
        Primitive::Max => (Op::Max, i64::MIN),
        _ => return None,
    })
}

impl Writer<'_> {
    pub fn primitive(
        &mut self,
        primitive: Primitive,
        function: &Typed,
        arguments: &[Term],
        frame: &Frame,
    ) -> Option<Typed> {
        let arguments = match (folding(primitive), arguments) {
            (Some(fold), [list]) if list.is_list() => match self.fold_as_made(primitive, fold, list, frame)? {
                Ok(total) => return Some(total),
                Err(items) => vec![Typed::List(items.into())],
            },
            _ => self.values(arguments, frame)?,
        };
        let general =
            |this: &mut Self| this.in_general(Operation::Call, &[std::slice::from_ref(function), &arguments].concat());
        self.on_values(primitive, &arguments).or_else(|| general(self))
    }

    /// Folds items as a loop makes them. If none does, they are given back.
    fn fold_as_made(
        &mut self,
        primitive: Primitive,
        (op, start): (Op, i64),
        list: &Term,
        frame: &Frame,
    ) -> Option<Result<Typed, Vec<Typed>>> {
        let is_of_truths = matches!(primitive, Primitive::Any | Primitive::All);
        let (depth, mut total, mut first) = (self.builder.depth(), None, Vec::new());
        let fixed = self.gather(list, frame, &mut |this, earlier, item| {
            first.extend(earlier.into_iter().flatten());
            let start = this.builder.constant(start);
            let bounds = if is_of_truths { [0, 1] } else { ANY_NUMBER };
            let total = *total.get_or_insert_with(|| this.builder.variable(depth, start, bounds));
            let (so_far, item) = (this.builder.read(total), this.operand(primitive, &item));
            let next = this.builder.op(op, so_far, item);
            this.builder.write(total, next);
            Some(())
        })?;
        let Some(total) = total else { return fixed.map(Err) };
        let mut words: Vec<_> = first.iter().map(|item| self.operand(primitive, item)).collect();
        words.push(self.builder.read(total));
        let total = self.builder.combine(op, words);
        if matches!(op, Op::Min | Op::Max) {
            // The list was empty, or so it may seem.
            let has_items = self.builder.op_with(Op::Unequal, total, start);
            self.builder.require(has_items);
        }
        Some(Ok(if is_of_truths { Typed::Truth(total) } else { Typed::Number(total) }))
    }

    /// What one item adds to a fold.
    fn operand(&mut self, primitive: Primitive, item: &Typed) -> Word {
        match primitive {
            Primitive::Len => self.builder.constant(1),
            Primitive::Any | Primitive::All => self.truth(item),
            Primitive::Xor => self.natural(item),
            Primitive::Gcd => self.magnitude(item),
            _ => self.number(item),
        }
    }

    fn natural(&mut self, value: &Typed) -> Word {
        let number = self.number(value);
        self.builder.within(number, NATURAL)
    }

    fn magnitude(&mut self, value: &Typed) -> Word {
        let (number, zero) = (self.number(value), self.builder.constant(0));
        let negative = self.builder.op(Op::Subtract, zero, number);
        self.builder.op(Op::Max, number, negative)
    }

    /// `None` leaves the call to the general code.
    fn on_values(&mut self, primitive: Primitive, arguments: &[Typed]) -> Option<Typed> {
        let opened: Vec<_> = arguments.iter().map(|argument| self.opened(argument)).collect();
        let unary = |this: &mut Self, op, value| {
            let number = this.number(value);
            this.builder.op(op, number, number)
        };
        let is_number = |value: &Typed| matches!(value, Typed::Number(_) | Typed::Held { .. });
        Some(Typed::Number(match (primitive, &opened[..]) {
            (Primitive::Len, [Typed::List(items)]) => self.builder.constant(items.len() as i64),
            (Primitive::Len, [Typed::Text(letters)]) => self.builder.constant(letters.len() as i64),
            (Primitive::Abs, [number @ Typed::Number(_)]) => self.magnitude(number),
            (Primitive::Floor | Primitive::Ceil, &[Typed::Number(number)]) => number,
            (Primitive::Floor, &[Typed::Fraction(top, bottom)]) => self.builder.op(Op::Divide, top, bottom),
            (Primitive::Ceil, &[Typed::Fraction(top, bottom)]) => {
                let less = self.builder.op_with(Op::Subtract, top, 1);
                let floor = self.builder.op(Op::Divide, less, bottom);
                self.builder.op_with(Op::Add, floor, 1)
            }
            (Primitive::Isqrt, [number]) if is_number(number) => unary(self, Op::SquareRoot, number),
            (Primitive::BitCount, [number]) if is_number(number) => unary(self, Op::BitCount, number),
            (Primitive::BitLength, [number]) if is_number(number) => unary(self, Op::BitLength, number),
            (Primitive::BitAnd | Primitive::BitOr, [a, b]) if is_number(a) && is_number(b) => {
                let (a, b) = (self.number(a), self.number(b));
                self.builder.op(if primitive == Primitive::BitAnd { Op::And } else { Op::Or }, a, b)
            }
            (Primitive::Count, [Typed::List(items), item]) => {
                let each = items.iter().map(|other| self.equal(other, item)).collect::<Option<_>>()?;
                self.fold(Op::Add, 0, each)
            }
            _ => return self.on_lists(primitive, &opened),
        }))
    }

    fn on_lists(&mut self, primitive: Primitive, arguments: &[Typed]) -> Option<Typed> {
        use Primitive::*;
        // Several arguments stand for the list of them.
        let spread = match arguments {
            [Typed::List(items)] => Some(&items[..]),
            [Typed::Held { .. } | Typed::Range(..) | Typed::Known(_)] => None,
            _ => Some(arguments).filter(|_| matches!(primitive, Min | Max | Xor | Gcd | Parts)),
        };
        Some(match (primitive, arguments, spread) {
            (Any | All, _, Some(items)) => {
                let truths = items.iter().map(|item| self.truth(item)).collect();
                Typed::Truth(folding(primitive).map(|(op, start)| self.fold(op, start, truths))?)
            }
            (Sum | Product | Xor | Gcd, _, Some([])) => self.constant(Datum::Int(folding(primitive)?.1)),
            (Sum | Product | Xor | Gcd | Min | Max, _, Some(items)) if let Some(words) = self.numbers(items) => {
                let words = words.into_iter().map(|word| self.operand(primitive, &Typed::Number(word))).collect();
                Typed::Number(self.builder.combine(folding(primitive)?.0, words))
            }
            (Min | Max, _, Some([first, rest @ ..])) => rest.iter().try_fold(first.clone(), |best, item| {
                let is_better = if primitive == Min { self.less(item, &best) } else { self.less(&best, item) }?;
                self.select(is_better, item, &best)
            })?,
            (Parts, _, Some(parts)) if parts.iter().all(|part| !matches!(part, Typed::Parts(_))) => {
                Typed::Parts(parts.into())
            }
            (Reverse, _, Some(items)) => Typed::List(items.iter().rev().cloned().collect()),
            (Sort, _, Some(items)) if items.len() <= MOST_SORTED => self.sorted(items.to_vec())?,
            (Replace, [Typed::List(items), index, item], _) if items.len() <= MOST_NUMBERS => {
                let offset = self.offset(index, items.len());
                let replaced = |(place, old)| {
                    let is_here = self.builder.op_with(Op::Equal, offset, place);
                    self.select(is_here, item, old)
                };
                Typed::List((0..).zip(items.iter()).map(replaced).collect::<Option<_>>()?)
            }
            (Replace, [Typed::Text(letters), index, Typed::Text(new)], _) if let [new] = new[..] => {
                let offset = self.offset(index, letters.len());
                let replaced = |(place, &old)| {
                    let is_here = self.builder.op_with(Op::Equal, offset, place);
                    self.builder.select(is_here, new, old)
                };
                Typed::Text((0..).zip(letters.iter()).map(replaced).collect())
            }
            (Zip, [_, _, ..], _) => {
                let lists = arguments.iter().map(|list| if let Typed::List(items) = list { Some(items) } else { None });
                let lists: Vec<_> = lists.collect::<Option<_>>()?;
                let row = |index: usize| Typed::List(lists.iter().map(|list| list[index].clone()).collect());
                Typed::List((0..lists.iter().map(|list| list.len()).min()?).map(row).collect())
            }
            _ => return None,
        })
    }

    /// By insertion, with the items that loops change put in last: the others are then sorted before the loops.
    fn sorted(&mut self, mut items: Vec<Typed>) -> Option<Typed> {
        items.sort_by_key(|item| if let &Typed::Number(word) = item { self.builder.depth_of(word) } else { 0 });
        for end in 1..items.len() {
            for place in (0..end).rev() {
                let (a, b) = (&items[place], &items[place + 1]);
                let ordered = match (a, b) {
                    (&Typed::Number(a), &Typed::Number(b)) => {
                        [Op::Min, Op::Max].map(|op| Typed::Number(self.builder.op(op, a, b)))
                    }
                    _ => {
                        let swaps = self.less(b, a)?;
                        [self.select(swaps, b, a)?, self.select(swaps, a, b)?]
                    }
                };
                items[place..place + 2].clone_from_slice(&ordered);
            }
        }
        Some(Typed::List(items.into()))
    }
}
