//! A finished program, and the register machine.

use std::cell::Cell;

use smallvec::SmallVec;

use crate::Bounds;
use crate::builder::Fact;
use crate::step::Step;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Finished,
    /// See [`Builder::stop`](crate::Builder::stop).
    Returned,
    /// A number overflowed, a requirement was not met, or the host said so.
    Failed,
}

/// What a program calls. `None` and `false` make it fail.
pub trait Host {
    fn call(&mut self, site: u32, arguments: &[i64]) -> Option<i64>;

    /// A long loop asks this every few milliseconds.
    fn may_go_on(&mut self) -> bool;
}

/// The host may change both while the program runs.
#[derive(Clone, Copy, Default)]
pub struct Memory<'a> {
    pub table: &'a [Cell<u32>],
    pub marks: &'a [Cell<u8>],
}

pub struct Program {
    pub(crate) steps: Vec<Step>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) inputs: usize,
    /// The registers at the start, which hold the constants.
    registers: Vec<i64>,
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    pub(crate) native: crate::native::Awaited,
}

impl Program {
    #[allow(unused_variables, reason = "the size matters only where there is native code")]
    pub(crate) fn new(steps: Vec<Step>, facts: Vec<Fact>, inputs: usize, size: usize) -> Self {
        Self {
            registers: facts.iter().map(|fact| fact.bounds[0]).collect(),
            steps,
            facts,
            inputs,
            #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
            native: crate::native::Awaited::new(size),
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The bounds of each register, and whether it is a constant. The inputs come first.
    pub fn registers(&self) -> impl Iterator<Item = (Bounds, bool)> {
        self.facts.iter().map(|fact| (fact.bounds, fact.is_constant))
    }

    /// It fails if an input is outside its bounds.
    pub fn run(&self, inputs: &[i64], memory: Memory, host: &mut dyn Host) -> Exit {
        let fits = |(input, fact): (&i64, &Fact)| (fact.bounds[0]..=fact.bounds[1]).contains(input);
        if inputs.len() != self.inputs || !inputs.iter().zip(&self.facts).all(fits) {
            return Exit::Failed;
        }
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(native) = self.native.get(self) {
            return native.run(inputs, memory, host);
        }
        let mut registers = SmallVec::<[i64; 64]>::from_slice(&self.registers);
        registers[..inputs.len()].copy_from_slice(inputs);
        let mut machine = Machine { memory, host, steps_run: 0 };
        let exit = machine.run(&self.steps, &mut registers).err().unwrap_or(Exit::Finished);
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        self.native.count(machine.steps_run);
        exit
    }
}

struct Machine<'a> {
    memory: Memory<'a>,
    host: &'a mut dyn Host,
    steps_run: u64,
}

impl Machine<'_> {
    fn run(&mut self, steps: &[Step], r: &mut [i64]) -> Result<(), Exit> {
        self.run_inline(steps, r)
    }

    fn repeat(&mut self, counter: usize, [first, last]: [i64; 2], body: &[Step], r: &mut [i64]) -> Result<(), Exit> {
        (first..last + 1).try_for_each(|number| {
            r[counter] = number;
            self.run_inline(body, r)
        })
    }

    #[inline(always)]
    fn run_inline(&mut self, steps: &[Step], r: &mut [i64]) -> Result<(), Exit> {
        let require = |holds: bool| if holds { Ok(()) } else { Err(Exit::Failed) };
        self.steps_run += steps.len() as u64 + 1;
        for step in steps {
            match step {
                Step::Set { to, op, a, b, .. } => {
                    r[to.index()] = op.apply(r[a.index()], r[b.index()]).ok_or(Exit::Failed)?;
                }
                Step::Select { to, condition, then, otherwise } => {
                    r[to.index()] = r[if r[condition.index()] != 0 { then } else { otherwise }.index()];
                }
                Step::Copy { to, from } => r[to.index()] = r[from.index()],
                Step::Item { to, list, index } => r[to.index()] = *item(list, r[index.index()])?,
                Step::Load { to, index } => r[to.index()] = item(self.memory.table, r[index.index()])?.get().into(),
                Step::Mark(index) => {
                    let marks = self.memory.marks;
                    item(marks, r[index.index()]).ok().or(marks.last()).ok_or(Exit::Failed)?.set(1);
                }
                Step::Call { to, site, arguments } => {
                    let arguments: SmallVec<[i64; 16]> = arguments.iter().map(|word| r[word.index()]).collect();
                    r[to.index()] = self.host.call(*site, &arguments).ok_or(Exit::Failed)?;
                }
                Step::Poll => require(self.host.may_go_on())?,
                Step::Require(condition) => require(r[condition.index()] != 0)?,
                Step::Return => return Err(Exit::Returned),
                Step::If { condition, then, otherwise, .. } => {
                    let branch = if r[condition.index()] != 0 { then } else { otherwise };
                    if !branch.is_empty() {
                        self.run(branch, r)?;
                    }
                }
                Step::For { counter, first, last, body } => {
                    self.repeat(counter.index(), [r[first.index()], r[last.index()]], body, r)?;
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn item<T>(list: &[T], index: i64) -> Result<&T, Exit> {
    usize::try_from(index).ok().and_then(|index| list.get(index)).ok_or(Exit::Failed)
}
