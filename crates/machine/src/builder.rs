//! Writes a program. Constants are folded, repeated work is shared, and what a loop does not change is done before it.

use std::sync::Arc;

use foldhash::HashMap;

use crate::op::UNBOUNDED;
use crate::step::Step;
use crate::{Bounds, Op, Program, Word};

/// About the most steps that run between two polls.
const STEPS_PER_POLL: u64 = 1 << 22;
/// Branches this short are both run, and their result is selected.
const MOST_SPECULATED: usize = 6;

#[derive(Clone, Copy)]
pub(crate) struct Fact {
    pub bounds: Bounds,
    pub is_constant: bool,
    /// Of the scope in which it is set.
    depth: usize,
}

/// The steps of a branch or a loop that is being written.
#[derive(Default)]
pub struct Scope {
    steps: Vec<Step>,
    done: HashMap<(Op, Word, Word), Word>,
    /// A loop's counter, and its first and last values.
    range: Option<[Word; 3]>,
    /// The most steps that it runs with no poll.
    work: u64,
}

/// A register that is read and written as a loop goes round.
#[derive(Clone, Copy)]
pub struct Variable(Word);

pub struct Builder {
    facts: Vec<Fact>,
    constants: HashMap<i64, Word>,
    /// What each test compares.
    tests: HashMap<Word, (Op, Word, Word)>,
    scopes: Vec<Scope>,
    inputs: usize,
    size: usize,
    /// See [`Builder::exact`].
    is_exact: bool,
    /// The site that is told the ends of each loop as it begins.
    pub loop_site: Option<u32>,
}

impl Builder {
    /// With it come the program's inputs, which have these bounds.
    pub fn new(inputs: &[Bounds]) -> (Self, Vec<Word>) {
        let ((facts, constants, tests), scopes) = (Default::default(), vec![Scope::default()]);
        let mut builder =
            Self { facts, constants, tests, scopes, inputs: inputs.len(), size: 0, is_exact: false, loop_site: None };
        let inputs = inputs.iter().map(|&bounds| builder.word(bounds, 0)).collect();
        (builder, inputs)
    }

    /// For steps that are to be read as arithmetic on numbers of any size, and never run. The inputs are not negative.
    /// A bound at an end of `i64` then stands for none, and what only guards against overflow is left out.
    pub fn exact(inputs: usize) -> (Self, Vec<Word>) {
        let (builder, inputs) = Self::new(&vec![[0, i64::MAX]; inputs]);
        (Self { is_exact: true, ..builder }, inputs)
    }

    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// How many registers there are.
    pub fn words(&self) -> usize {
        self.facts.len()
    }

    pub fn finish(mut self) -> Program {
        Program::new(self.scopes.swap_remove(0).steps, self.facts, self.inputs, self.size)
    }

    /// How many steps have been written.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many branches and loops are open.
    pub fn depth(&self) -> usize {
        self.scopes.len() - 1
    }

    /// The depth at which a word is set.
    pub fn depth_of(&self, word: Word) -> usize {
        self.facts[word.index()].depth
    }

    pub fn bounds(&self, word: Word) -> Bounds {
        self.facts[word.index()].bounds
    }

    pub fn known(&self, word: Word) -> Option<i64> {
        Some(self.facts[word.index()]).filter(|fact| fact.is_constant).map(|fact| fact.bounds[0])
    }

    pub fn constant(&mut self, number: i64) -> Word {
        *self.constants.entry(number).or_insert_with(|| {
            self.facts.push(Fact { bounds: [number; 2], is_constant: true, depth: 0 });
            Word(self.facts.len() as u32 - 1)
        })
    }

    pub fn op(&mut self, op: Op, a: Word, b: Word) -> Word {
        let swaps = op.commutes() && (self.known(a).is_some(), a) > (self.known(b).is_some(), b);
        let (a, b) = if swaps { (b, a) } else { (a, b) };
        if let Some(simpler) = self.simplified(op, a, b) {
            return simpler;
        }
        let (mut bounds, may_fail) = op.bounds(self.bounds(a), self.bounds(b));
        if self.is_exact && (may_fail || !self.are_bounded(a, b)) {
            bounds = match (op, self.known(b)) {
                _ if op.is_test() => [0, 1],
                (Op::Remainder, Some(modulus @ 1..)) => [0, modulus - 1],
                _ => UNBOUNDED,
            };
        }
        if op.is_test() && bounds[0] == bounds[1] {
            return self.constant(bounds[0]);
        }
        if let Some(&done) = self.scopes.iter().find_map(|scope| scope.done.get(&(op, a, b))) {
            return done;
        }
        let depth = if may_fail { self.depth() } else { self.earliest(&[a, b]) };
        let to = self.word(bounds, depth);
        self.scopes[depth].done.insert((op, a, b), to);
        self.tests.extend(op.is_test().then_some((to, (op, a, b))));
        self.add(depth, Step::Set { to, op, a, b, may_fail });
        to
    }

    pub fn op_with(&mut self, op: Op, a: Word, constant: i64) -> Word {
        let b = self.constant(constant);
        self.op(op, a, b)
    }

    pub fn not(&mut self, truth: Word) -> Word {
        match self.tests.get(&truth) {
            Some(&(Op::Less, a, b)) => self.op(Op::AtMost, b, a),
            Some(&(Op::AtMost, a, b)) => self.op(Op::Less, b, a),
            Some(&(Op::Equal, a, b)) => self.op(Op::Unequal, a, b),
            _ => self.op_with(Op::Xor, truth, 1),
        }
    }

    /// Combines the words, and first those that loops change least. There is at least one.
    pub fn combine(&mut self, op: Op, mut words: Vec<Word>) -> Word {
        words.sort_by_key(|word| (self.known(*word).is_none(), self.depth_of(*word)));
        words.into_iter().reduce(|a, b| self.op(op, a, b)).expect("there is a word")
    }

    pub fn select(&mut self, condition: Word, then: Word, otherwise: Word) -> Word {
        let is_truth = |word| matches!(self.bounds(word), [0..=1, 0..=1]);
        match (self.known(condition), self.known(then), self.known(otherwise)) {
            (Some(0), ..) => otherwise,
            (Some(_), ..) => then,
            _ if then == otherwise => then,
            (_, _, Some(0)) if is_truth(then) => self.op(Op::And, condition, then),
            (_, Some(1), _) if is_truth(otherwise) => self.op(Op::Or, condition, otherwise),
            _ => {
                let depth = self.earliest(&[condition, then, otherwise]);
                let to = self.word(self.either(then, otherwise), depth);
                self.add(depth, Step::Select { to, condition, then, otherwise });
                to
            }
        }
    }

    pub fn item(&mut self, list: &Arc<[i64]>, index: Word) -> Word {
        let bounds = [list.iter().min(), list.iter().max()].map(|end| end.copied().unwrap_or(0));
        self.result(bounds, |to| Step::Item { to, list: list.clone(), index })
    }

    /// A cell of [`Memory::table`](crate::Memory).
    pub fn load(&mut self, index: Word) -> Word {
        self.result([0, u32::MAX.into()], |to| Step::Load { to, index })
    }

    /// Sets one of [`Memory::marks`](crate::Memory).
    pub fn mark(&mut self, index: Word) {
        self.add(self.depth(), Step::Mark(index));
    }

    /// Calls the host. The program fails if the result is outside `bounds`.
    pub fn call(&mut self, site: u32, arguments: &[Word], bounds: Bounds) -> Word {
        let result = self.result(UNBOUNDED, |to| Step::Call { to, site, arguments: arguments.into() });
        self.within(result, bounds)
    }

    /// The same for a call that has no result.
    pub fn tell(&mut self, site: u32, arguments: &[Word]) {
        self.call(site, arguments, UNBOUNDED);
    }

    pub fn require(&mut self, condition: Word) {
        if self.known(condition) != Some(1) {
            self.add(self.depth(), Step::Require(condition));
        }
    }

    pub fn fail(&mut self) {
        let never = self.constant(0);
        self.require(never);
    }

    /// Ends the program with [`Exit::Returned`](crate::Exit).
    pub fn stop(&mut self) {
        self.add(self.depth(), Step::Return);
    }

    /// The same number, and a failure if it is outside these bounds.
    pub fn within(&mut self, word: Word, bounds: Bounds) -> Word {
        let is_for_the_machine = |end: i64| self.is_exact && end.unsigned_abs() >= 1 << 61;
        let [least, most] = [0, 1].map(|side| if is_for_the_machine(bounds[side]) { UNBOUNDED } else { bounds }[side]);
        let [low, high] = self.bounds(word);
        if least <= low && high <= most {
            return word;
        }
        if least == 0 && most < i64::MAX {
            let fits = self.op_with(Op::Below, word, most + 1);
            self.require(fits);
        } else {
            let sides = [(low < least, [self.constant(least), word]), (high > most, [word, self.constant(most)])];
            for (_, [a, b]) in sides.into_iter().filter(|(may_cross, _)| *may_cross) {
                let fits = self.op(Op::AtMost, a, b);
                self.require(fits);
            }
        }
        self.result([low.clamp(least, most), high.clamp(least, most)], |to| Step::Copy { to, from: word })
    }

    /// It is set to `first` at `depth`, before the scopes inside that. Whoever writes it keeps it within `bounds`.
    pub fn variable(&mut self, depth: usize, first: Word, bounds: Bounds) -> Variable {
        let to = self.word(bounds, depth);
        self.add(depth, Step::Copy { to, from: first });
        Variable(to)
    }

    pub fn read(&mut self, Variable(from): Variable) -> Word {
        self.result(self.bounds(from), |to| Step::Copy { to, from })
    }

    pub fn write(&mut self, Variable(to): Variable, from: Word) {
        let from = self.within(from, self.bounds(to));
        self.add(self.depth(), Step::Copy { to, from });
    }

    /// Begins a branch, or goes on with one that was left.
    pub fn enter(&mut self, scope: Scope) {
        self.scopes.push(scope);
    }

    pub fn leave(&mut self) -> Scope {
        self.scopes.pop().expect("a scope was entered")
    }

    /// Runs one of two branches. Each pair is a result of the first and of the second, and becomes one word.
    pub fn branch(&mut self, condition: Word, [mut then, mut otherwise]: [Scope; 2], pairs: &[[Word; 2]]) -> Vec<Word> {
        let depth = self.depth();
        let is_plain = |step: &Step| matches!(step, Step::Set { may_fail: false, .. } | Step::Select { .. });
        let steps = || then.steps.iter().chain(&otherwise.steps);
        if steps().count() <= MOST_SPECULATED && steps().all(is_plain) {
            for step in then.steps.into_iter().chain(otherwise.steps) {
                if let Step::Set { to, .. } | Step::Select { to, .. } = step {
                    self.facts[to.index()].depth = depth;
                }
                self.add(depth, step);
            }
            return pairs.iter().map(|&[a, b]| self.select(condition, a, b)).collect();
        }
        let join = |&[a, b]: &[Word; 2]| {
            if a == b {
                return a;
            }
            let to = self.word(self.either(a, b), depth);
            then.steps.push(Step::Copy { to, from: a });
            otherwise.steps.push(Step::Copy { to, from: b });
            to
        };
        let results = pairs.iter().map(join).collect();
        self.add_branch(condition, then, otherwise, false);
        results
    }

    /// Runs `write`'s steps where the condition holds, which it seldom does. The result is then theirs, and else `usual`.
    pub fn rarely(&mut self, condition: Word, usual: Word, write: impl FnOnce(&mut Self) -> Word) -> Word {
        self.enter(Scope::default());
        let rare = write(self);
        let (mut then, depth) = (self.leave(), self.depth());
        let mut to = usual;
        if rare != usual {
            to = self.word(self.either(usual, rare), depth);
            self.add(depth, Step::Copy { to, from: usual });
            then.steps.push(Step::Copy { to, from: rare });
        }
        self.add_branch(condition, then, Scope::default(), true);
        to
    }

    /// Begins a loop from `first` to `last` and gives its counter, unless it can never go round.
    pub fn enter_loop(&mut self, first: Word, last: Word) -> Option<Word> {
        let last = self.within(last, [i64::MIN, i64::MAX - 1]);
        let bounds = Some([self.bounds(first)[0], self.bounds(last)[1]]).filter(|[least, most]| least <= most)?;
        self.loop_site.inspect(|&site| self.tell(site, &[first, last]));
        let counter = self.word(bounds, self.depth() + 1);
        self.enter(Scope { range: Some([counter, first, last]), ..Scope::default() });
        Some(counter)
    }

    pub fn leave_loop(&mut self) {
        let scope = &self.scopes[self.depth()];
        let ([counter, first, last], each) = (scope.range.expect("a loop was entered"), scope.work.max(1));
        let [least, most] = self.bounds(counter);
        let mut work = each.saturating_mul(most.abs_diff(least).saturating_add(1));
        if work > STEPS_PER_POLL && !self.is_exact {
            // It polls in its first round, and again whenever the low bits of the counter come back.
            let changed = self.op(Op::Xor, counter, first);
            let low_bits = self.op_with(Op::And, changed, (STEPS_PER_POLL / each).next_power_of_two() as i64 - 1);
            let is_due = self.op_with(Op::Equal, low_bits, 0);
            self.rarely(is_due, counter, |builder| (builder.add(builder.depth(), Step::Poll), counter).1);
            work = 1;
        }
        let (body, depth) = (self.leave().steps.into(), self.depth());
        self.scopes[depth].work = self.scopes[depth].work.saturating_add(work);
        self.add(depth, Step::For { counter, first, last, body });
    }

    fn simplified(&mut self, op: Op, a: Word, b: Word) -> Option<Word> {
        let ([low_a, high_a], [low_b, high_b]) = (self.bounds(a), self.bounds(b));
        let is_truth = low_a >= 0 && high_a <= 1;
        Some(match (op, self.known(a), self.known(b)) {
            (_, Some(a), Some(b)) => self.constant(op.apply(a, b)?),
            (Op::Add | Op::Subtract | Op::Or | Op::Xor, _, Some(0)) => a,
            (Op::Multiply | Op::Divide | Op::Power, _, Some(1)) => a,
            (Op::Multiply | Op::And, _, Some(0)) => b,
            (Op::Power, _, Some(2)) => self.op(Op::Multiply, a, a),
            (Op::And | Op::Equal, _, Some(1)) if is_truth => a,
            (Op::Or, _, Some(1)) if is_truth => b,
            (Op::Subtract | Op::Xor | Op::Less | Op::Unequal, ..) if a == b => self.constant(0),
            (Op::Equal | Op::AtMost, ..) if a == b => self.constant(1),
            _ if self.is_exact && !self.are_bounded(a, b) => return None,
            (Op::Min, ..) if a == b || high_a <= low_b => a,
            (Op::Max, ..) if a == b || high_b <= low_a => a,
            (Op::Min, ..) if high_b <= low_a => b,
            (Op::Max, ..) if high_a <= low_b => b,
            _ => return None,
        })
    }

    fn are_bounded(&self, a: Word, b: Word) -> bool {
        [a, b].into_iter().flat_map(|word| self.bounds(word)).all(|end| !UNBOUNDED.contains(&end))
    }

    /// Where a step on these words belongs: before the outermost loop that changes none of them.
    fn earliest(&self, words: &[Word]) -> usize {
        let ready = words.iter().map(|word| self.facts[word.index()].depth).max().unwrap_or(0);
        (ready..self.depth()).find(|depth| self.scopes[depth + 1].range.is_some()).unwrap_or(self.depth())
    }

    fn either(&self, a: Word, b: Word) -> Bounds {
        let (a, b) = (self.bounds(a), self.bounds(b));
        [a[0].min(b[0]), a[1].max(b[1])]
    }

    fn word(&mut self, bounds: Bounds, depth: usize) -> Word {
        self.facts.push(Fact { bounds, is_constant: false, depth });
        Word(self.facts.len() as u32 - 1)
    }

    fn result(&mut self, bounds: Bounds, step: impl FnOnce(Word) -> Step) -> Word {
        let to = self.word(bounds, self.depth());
        self.add(self.depth(), step(to));
        to
    }

    fn add(&mut self, depth: usize, step: Step) {
        self.size += 1;
        self.scopes[depth].work = self.scopes[depth].work.saturating_add(1);
        self.scopes[depth].steps.push(step);
    }

    fn add_branch(&mut self, condition: Word, then: Scope, otherwise: Scope, is_rare: bool) {
        let depth = self.depth();
        self.scopes[depth].work = self.scopes[depth].work.saturating_add(then.work.max(otherwise.work));
        self.add(depth, Step::If { condition, then: then.steps.into(), otherwise: otherwise.steps.into(), is_rare });
    }
}
