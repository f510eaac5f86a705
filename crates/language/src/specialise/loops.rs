//! Going through the items of a list without building it. A short loop over what is known is unrolled.

use std::sync::Arc;

use base::stack::with_stack;
use data::{Datum, List, ListBuilder};
use logic::MOST_HEAPS;
use machine::{Op, Scope, Word};

use super::Writer;
use super::sites::Site;
use super::terms::{Called, Frame};
use super::typed::{ANY_NUMBER, Typed};
use crate::operation::Operation;
use crate::syntax::Operator;
use crate::term::{Items, Term};

/// A loop over more numbers than the first is not unrolled, nor if its body would then stand more often than the second.
const MOST_UNROLLED: [u64; 2] = [64, 1024];

/// Writes what is done with one item. It may be called in several places of the program.
pub(super) type Consumer<'a, 'w> = dyn FnMut(&mut Writer<'w>, Typed) -> Option<()> + 'a;

impl<'w> Writer<'w> {
    /// The program fails where the term is no list.
    pub fn each(&mut self, term: &Term, frame: &Frame, take: &mut Consumer<'_, 'w>) -> Option<()> {
        self.spend()?;
        let first_word = self.builder.words();
        let written = with_stack(|| match term {
            Term::List(items, _) => self.each_made(items, frame, take),
            Term::Block(names, value) => self.bind(names, frame).and_then(|()| self.each(value, frame, take)),
            Term::If(choice) => {
                let condition = self.condition(&choice.0, frame)?;
                self.either(condition, &mut |this, holds| {
                    this.each(if holds { &choice.1 } else { &choice.2 }, frame, take)
                })
            }
            // Only a sum of lists is a list.
            Term::Arithmetic(first, rest) if let [(Operator::Add, second, _)] = &rest[..] => {
                self.each(first, frame, take).and_then(|()| self.each(second, frame, take))
            }
            Term::Sum(terms, _) if terms.iter().all(|(sign, _)| *sign == Operator::Add) => {
                terms.iter().try_for_each(|(_, term)| self.each(term, frame, take))
            }
            Term::Call(callee, arguments, _) => match self.call(callee, arguments, frame)? {
                Called::Body(template, frame) => self.inside_call(|this| this.each(&template.body, &frame, take)),
                Called::Value(list) => self.each_of(&list, take),
            },
            _ => self.value(term, frame).and_then(|list| self.each_of(&list, take)),
        });
        self.note(term, first_word, written.is_some());
        written
    }

    fn each_made(&mut self, items: &Items, frame: &Frame, take: &mut Consumer<'_, 'w>) -> Option<()> {
        match items {
            Items::These(items) => items.iter().try_for_each(|item| self.item(item, frame, take)),
            Items::Lists(lists) => lists.iter().try_for_each(|list| self.each(list, frame, take)),
            Items::If(condition, body) => {
                let condition = self.condition(condition, frame)?;
                self.either(condition, &mut |this, holds| {
                    if holds { this.each_made(body, frame, take) } else { Some(()) }
                })
            }
            Items::For { slots, list, body, .. } => {
                let round: &mut Consumer =
                    &mut |this, item| this.deal(slots, item, frame).and_then(|()| this.each_made(body, frame, take));
                match list {
                    Term::Constant(set @ Datum::Set(_)) => {
                        let items = ListBuilder::collect(set.as_items()?.iter(), self.lab.limits).ok()?;
                        self.each_of(&Typed::Known(items), round)
                    }
                    _ => self.each(list, frame, round),
                }
            }
        }
    }

    /// Each branch of an option is taken apart from the other, since they may differ in shape.
    fn item(&mut self, term: &Term, frame: &Frame, take: &mut Consumer<'_, 'w>) -> Option<()> {
        with_stack(|| match term {
            Term::Block(names, value) => self.bind(names, frame).and_then(|()| self.item(value, frame, take)),
            Term::If(choice) if !self.is_gathering => {
                let condition = self.condition(&choice.0, frame)?;
                self.either(condition, &mut |this, holds| {
                    this.item(if holds { &choice.1 } else { &choice.2 }, frame, take)
                })
            }
            _ => self.value(term, frame).and_then(|item| take(self, item)),
        })
    }

    pub fn either(&mut self, condition: Word, branch: &mut dyn FnMut(&mut Self, bool) -> Option<()>) -> Option<()> {
        if let Some(known) = self.builder.known(condition) {
            return branch(self, known != 0);
        }
        let mut write = |holds| {
            self.builder.enter(Scope::default());
            branch(self, holds).map(|()| self.builder.leave())
        };
        let scopes = [write(true)?, write(false)?];
        self.builder.branch(condition, scopes, &[]);
        Some(())
    }

    pub fn each_of(&mut self, list: &Typed, take: &mut Consumer<'_, 'w>) -> Option<()> {
        let known = match list {
            Typed::Known(known) => Some(known.clone()),
            &Typed::Range(first, last) => self.known_range(first, last),
            _ => None,
        };
        // A proof takes a range in one step, and any other list item by item.
        let is_long = |list: &List| match (self.builder.is_exact(), list) {
            (true, List::Range(..)) => {
                list.len() > if self.is_gathering { MOST_UNROLLED[0] } else { MOST_HEAPS as u64 }
            }
            (true, _) => false,
            (false, _) => list.len() > MOST_UNROLLED[0] || self.copies * list.len() > MOST_UNROLLED[1],
        };
        let long = known.as_ref().and_then(Datum::as_list).filter(is_long);
        if let Some(numbers) = long.filter(|long| !matches!(long, List::Range(..))).and_then(all_numbers) {
            let [first, last] = [0, numbers.len() as i64 - 1].map(|end| self.builder.constant(end));
            return self.repeat(first, last, &mut |this, index| {
                let item = this.builder.item(&numbers, index);
                take(this, Typed::Number(item))
            });
        }
        let list = match long {
            Some(List::Range(first, len)) => {
                Typed::Range(self.builder.constant(first), self.builder.constant(first.checked_add_unsigned(len - 1)?))
            }
            _ => self.opened(list),
        };
        match list {
            Typed::List(items) => {
                let outer = self.copies;
                self.copies = outer.saturating_mul(items.len() as u64).clamp(1, MOST_UNROLLED[1]);
                items.iter().try_for_each(|item| self.spend().and_then(|()| take(self, item.clone())))?;
                self.copies = outer;
                Some(())
            }
            Typed::Range(first, last) => {
                self.repeat(first, last, &mut |this, number| take(this, Typed::Number(number)))
            }
            other => {
                let (list, len) = self.held_list(&other)?;
                let (first, last) = (self.builder.constant(0), self.builder.op_with(Op::Subtract, len, 1));
                self.repeat(first, last, &mut |this, index| {
                    this.in_general(Operation::Index, &[list.clone(), Typed::Number(index)])
                        .and_then(|item| take(this, item))
                })
            }
        }
    }

    fn repeat(&mut self, first: Word, last: Word, body: &mut dyn FnMut(&mut Self, Word) -> Option<()>) -> Option<()> {
        if let Some(counter) = self.builder.enter_loop(first, last) {
            body(self, counter)?;
            self.builder.leave_loop();
        }
        Some(())
    }

    /// The value in a slot, and its length. The program fails where it is no list.
    pub fn held_list(&mut self, value: &Typed) -> Option<(Typed, Word)> {
        // A lazy list finds an item by its index too slowly.
        if matches!(value, Typed::Known(Datum::Lazy(_))) {
            return None;
        }
        let slot = self.new_slot();
        self.keep(value, slot)?;
        Some((Typed::Held { slot, is_likely_number: false }, self.ask(Site::ListLength(slot), &[], [0, i64::MAX])))
    }

    /// The items of a term. As long as they come outside any loop or branch they are given back. Otherwise they all
    /// go to `take`, and there are none.
    pub fn gather(&mut self, term: &Term, frame: &Frame, take: &mut Gatherer<'_, 'w>) -> Option<Option<Vec<Typed>>> {
        let (depth, mut fixed) = (self.builder.depth(), Some(Vec::new()));
        let outer = std::mem::replace(&mut self.is_gathering, true);
        self.each(term, frame, &mut |this, item| match &mut fixed {
            Some(items) if this.builder.depth() == depth => {
                items.push(item);
                Some(())
            }
            _ => take(this, fixed.take(), item),
        })?;
        self.is_gathering = outer;
        Some(fixed)
    }

    /// The value of a term that is a list.
    pub fn list(&mut self, term: &Term, frame: &Frame) -> Option<Typed> {
        let (mut start, mut list) = (Vec::new(), 0);
        let fixed = self.gather(term, frame, &mut |this, earlier, item| {
            if let Some(earlier) = earlier {
                (start, list) = (earlier, this.general.lists);
                this.general.lists += 1;
            }
            let mut words = Vec::new();
            let shape = this.shape(&item, &mut words)?;
            this.ask(Site::Push(shape, list), &words, ANY_NUMBER);
            Some(())
        })?;
        if let Some(items) = fixed {
            return Some(Typed::List(items.into()));
        }
        let slot = self.new_slot();
        self.ask(Site::Finish { list, slot }, &[], ANY_NUMBER);
        let rest = Typed::Held { slot, is_likely_number: false };
        if start.is_empty() {
            return Some(rest);
        }
        self.in_general(Operation::Binary(Operator::Add), &[Typed::List(start.into()), rest])
    }
}

/// Is given an item in a loop or branch, and the first time those that came before it.
pub(super) type Gatherer<'a, 'w> = dyn FnMut(&mut Writer<'w>, Option<Vec<Typed>>, Typed) -> Option<()> + 'a;

/// The items of a constant list, if they are all whole numbers and not too many.
pub(super) fn all_numbers(list: List) -> Option<Arc<[i64]>> {
    let numbers = list.iter().map(|item| if let Datum::Int(number) = item { Some(number) } else { None });
    (list.len() <= 1 << 20).then(|| numbers.collect())?
}
