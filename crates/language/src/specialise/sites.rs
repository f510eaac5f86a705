//! The parts of a compiled rule that are left to the general code. Their values are held in numbered slots.

use std::sync::Arc;

use base::stack::with_stack;
use data::{Datum, ListBuilder};
use engine::rules::Lab;
use engine::rules::flat::{FIRST_SITE_OF_RULE, Sites};
use machine::Host;
use smallvec::SmallVec;

use super::shape::{Alphabet, Shape};
use crate::operation::Operation;

pub(super) enum Site {
    Apply(Operation, Vec<Shape>, usize),
    Keep(Shape, usize),
    /// Adds an item to one of the lists that are being made, and moves that list to a slot.
    Push(Shape, usize),
    Finish {
        list: usize,
        slot: usize,
    },
    /// What a slot holds, if it is of this kind.
    Number(usize),
    Truth(usize),
    ListLength(usize),
}

pub(super) struct General {
    pub sites: Vec<Site>,
    pub slots: usize,
    pub lists: usize,
    pub alphabet: Arc<Alphabet>,
}

/// One run of a program. An error makes it fail, and the general code then meets that error again and reports it.
pub(super) struct Run<'a> {
    general: &'a General,
    lab: &'a Lab<'a>,
    held: Vec<Datum>,
    lists: Vec<ListBuilder>,
}

impl General {
    #[inline]
    pub fn run<'a>(&'a self, lab: &'a Lab<'a>) -> Run<'a> {
        let lists = std::iter::repeat_with(ListBuilder::default).take(self.lists).collect();
        Run { general: self, lab, held: std::iter::repeat_with(|| Datum::Nothing).take(self.slots).collect(), lists }
    }
}

impl Sites for General {
    fn serve(&self, lab: &Lab, run: &mut dyn FnMut(&mut dyn Host)) {
        run(&mut self.run(lab));
    }
}

impl Run<'_> {
    pub fn build(&self, shape: &Shape, numbers: &mut &[i64]) -> Option<Datum> {
        shape.build(numbers, &self.general.alphabet, &self.held, self.lab.limits).ok()
    }
}

impl Host for Run<'_> {
    fn call(&mut self, site: u32, mut numbers: &[i64]) -> Option<i64> {
        match self.general.sites[(site - FIRST_SITE_OF_RULE) as usize] {
            Site::Apply(ref operation, ref shapes, slot) => {
                let operands = shapes.iter().map(|shape| self.build(shape, &mut numbers));
                let operands = operands.collect::<Option<SmallVec<[_; 4]>>>()?;
                self.held[slot] = with_stack(|| operation.apply(&operands, &self.lab.inside_call())).ok()?;
            }
            Site::Keep(ref shape, slot) => self.held[slot] = self.build(shape, &mut numbers)?,
            Site::Push(ref shape, list) => {
                let item = self.build(shape, &mut numbers)?;
                self.lists[list].push(item, self.lab.limits).ok()?;
            }
            Site::Finish { list, slot } => self.held[slot] = std::mem::take(&mut self.lists[list]).finish().ok()?,
            Site::Number(slot) if let Datum::Int(number) = self.held[slot] => return Some(number),
            Site::Truth(slot) if let Datum::Bool(truth) = self.held[slot] => return Some(truth.into()),
            Site::Number(_) | Site::Truth(_) => return None,
            Site::ListLength(slot) => return self.held[slot].as_list()?.len().try_into().ok(),
        }
        Some(0)
    }

    fn may_go_on(&mut self) -> bool {
        self.lab.limits.check().is_ok()
    }
}
