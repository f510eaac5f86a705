//! The options of one kind of state and the looks into the table, compiled together for one layout.

use std::cell::{Cell, OnceCell};

use machine::{Builder, Op, Program, Word};

use super::search::{Question, Search};
use super::table::Entry;
use super::{MOST_KINDS, Play};
use crate::rules::flat::{Flat, Sites};

/// Gives the Grundy number of a key, plus 1.
pub(super) const GRUNDY_SITE: u32 = 0;
/// Is told of an option that may be lost.
pub(super) const OPEN_SITE: u32 = 1;
/// Is told the ends of each loop, where steps are counted.
pub(super) const LOOP_SITE: u32 = 2;
/// So many options are listed the general way before the first kernel is written.
const FIRST_WAIT: u64 = 200;

pub(super) struct Kernel {
    /// It takes the numbers of a state, and then its key.
    pub program: Program,
    pub sites: Box<dyn Sites>,
}

#[derive(Default)]
pub(super) struct Slot {
    kernel: OnceCell<Option<Kernel>>,
    /// The options that were listed the general way, and how many it takes to pay for a kernel.
    listed: Cell<u64>,
    wait: Cell<u64>,
    /// Its failures, less a share of its runs.
    failures: Cell<u32>,
}

/// For each kind, one for each question.
#[derive(Default)]
pub(super) struct Kernels([OnceCell<Box<[[Slot; 2]; ROW]>>; MOST_KINDS / ROW]);

const ROW: usize = 16;

impl Kernels {
    #[inline]
    pub fn slot(&self, kind: u32, question: Question) -> &Slot {
        &self.0[kind as usize / ROW].get_or_init(Box::default)[kind as usize % ROW][question as usize]
    }

    /// None is written yet, but what each cost is not forgotten.
    pub fn for_next_layout(&self) -> Self {
        let next = |slot: &Slot| Slot { wait: slot.wait.clone(), ..Slot::default() };
        let row = |row: &[[Slot; 2]; ROW]| Box::new(row.each_ref().map(|pair| pair.each_ref().map(next)));
        Self(self.0.each_ref().map(|old| old.get().map_or_else(OnceCell::new, |old| row(old).into())))
    }
}

impl Slot {
    /// The kernel, once it is worth writing and for as long as it mostly works.
    #[inline]
    pub fn kernel(&self, write: impl FnOnce() -> (Option<Kernel>, usize)) -> Option<&Kernel> {
        const MOST_FAILURES: u32 = 1 << 10;
        if self.listed.get() < FIRST_WAIT + self.wait.get() && self.kernel.get().is_none() {
            return None;
        }
        let kernel = self.kernel.get_or_init(|| {
            let (kernel, size) = write();
            self.wait.set(if kernel.is_some() { size as u64 } else { u64::MAX / 2 });
            kernel
        });
        kernel.as_ref().filter(|_| self.failures.get() < MOST_FAILURES)
    }

    #[inline]
    pub fn count_option(&self) {
        self.listed.set(self.listed.get() + 1);
    }

    #[inline]
    pub fn count_run(&self, has_failed: bool) {
        self.failures.set(if has_failed { self.failures.get() + 1 } else { self.failures.get().saturating_sub(1) });
    }
}

impl Search<'_> {
    /// With it goes the number of steps that were written.
    #[cold]
    pub(super) fn write_kernel(&self, kind: u32, len: usize, question: Question) -> (Option<Kernel>, usize) {
        let extent = &self.table.layout.extent;
        let keys = [0, extent.volume().map_or(0, |volume| volume as i64 - 1)];
        let (mut builder, inputs) = Builder::new(&[&extent.numbers[..len], &[keys]].concat());
        builder.loop_site = self.lab.limits.is_counted().then_some(LOOP_SITE);
        let (shape, player) = self.play.shape_and_player(kind);
        let from = Flat { shape, numbers: inputs[..len].into() };
        let sites = self.rules.write_options(&from, player, &mut builder, self.lab, &mut |builder, parts| {
            let key = |part: &Flat<Word>| {
                let to = self.play.kind(part.shape, player.opponent());
                self.table.layout.write_key(builder, to, &part.numbers, (kind, &from.numbers, inputs[len]))
            };
            let keys: Vec<_> = parts.iter().map(key).collect();
            self.write_option(builder, &keys, question);
        });
        let size = builder.size();
        (sites.map(|sites| Kernel { program: builder.finish(), sites }), size)
    }

    /// The steps for what `Search::take` does.
    fn write_option(&self, builder: &mut Builder, keys: &[Word], question: Question) {
        match (question, keys) {
            (Question::Grundy, &[only]) => {
                let above = self.write_grundy(builder, only);
                builder.mark(above);
            }
            (Question::Outcome, &[only]) => {
                if self.play.is_misere() {
                    let first = builder.constant(0);
                    builder.mark(first);
                }
                self.write_open(builder, only);
            }
            _ if self.play != Play::Normal => builder.fail(),
            _ => {
                let mut sum = builder.constant(0);
                for &key in keys {
                    let above = self.write_grundy(builder, key);
                    let number = builder.op_with(Op::Subtract, above, 1);
                    sum = builder.op(Op::Xor, sum, number);
                }
                if question == Question::Grundy {
                    let above = builder.op_with(Op::Add, sum, 1);
                    builder.mark(above);
                } else {
                    let is_lost = builder.op_with(Op::Equal, sum, 0);
                    builder.rarely(is_lost, sum, |builder| (builder.stop(), sum).1);
                }
            }
        }
    }

    fn write_grundy(&self, builder: &mut Builder, key: Word) -> Word {
        let ask = |builder: &mut Builder| builder.call(GRUNDY_SITE, &[key], [0, i32::MAX.into()]);
        if self.table.array.is_empty() {
            return ask(builder);
        }
        let entry = builder.load(key);
        let above = builder.op_with(Op::Divide, entry, Entry::GRUNDY_UNIT.into());
        let is_unknown = builder.op_with(Op::Equal, above, 0);
        builder.rarely(is_unknown, above, ask)
    }

    fn write_open(&self, builder: &mut Builder, key: Word) {
        if self.table.array.is_empty() {
            return builder.tell(OPEN_SITE, &[key]);
        }
        let entry = builder.load(key);
        let is_won = builder.op_with(Op::And, entry, Entry::WON.0.into());
        let is_open = builder.op_with(Op::Equal, is_won, 0);
        builder.rarely(is_open, key, |builder| (builder.tell(OPEN_SITE, &[key]), key).1);
    }
}
