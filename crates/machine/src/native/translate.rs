//! From steps to Cranelift's instructions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{
    AbiParam, Block, FuncRef, Function, InstBuilder, MemFlagsData, Signature, StackSlot, StackSlotData, StackSlotKind,
    Value,
};
use cranelift_codegen::isa::{CallConv, TargetFrontendConfig};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext, Variable};

use super::{CALLED, POLL, Request, answer};
use crate::builder::Fact;
use crate::step::Step;
use crate::{Exit, Op, Program, Word};

struct Translator<'a> {
    code: FunctionBuilder<'a>,
    facts: &'a [Fact],
    registers: Vec<Variable>,
    /// Each with its length.
    table: [Value; 2],
    marks: [Value; 2],
    /// It holds a [`Request`].
    request: StackSlot,
    /// The function of [`write_relay`].
    relay: FuncRef,
    failure: Block,
}

pub(super) fn translate(program: &Program, function: &mut Function, relay: FuncRef, target: TargetFrontendConfig) {
    function.signature = signature(6, 1, function.signature.call_conv);
    let mut context = FunctionBuilderContext::new();
    let mut code = FunctionBuilder::new(function, &mut context);
    let [start, failure] = [(); 2].map(|()| code.create_block());
    code.append_block_params_for_function_params(start);
    code.switch_to_block(start);
    code.set_cold_block(failure);
    let &[inputs, table, cells, marks, flags, caller] = code.block_params(start) else { unreachable!("it has six") };
    let registers: Vec<_> = program.facts.iter().map(|_| code.declare_var(I64)).collect();
    for (index, &register) in registers[..program.inputs].iter().enumerate() {
        let input = code.ins().load(I64, MemFlagsData::trusted(), inputs, 8 * index as i32);
        code.def_var(register, input);
    }
    let request = code.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 8, 3));
    code.ins().stack_store(I64, caller, request, 0);
    let (facts, table, marks) = (&program.facts[..], [table, cells], [marks, flags]);
    let mut translator = Translator { code, facts, registers, table, marks, request, relay, failure };
    translator.steps(&program.steps);
    translator.exit(Exit::Finished);
    translator.code.switch_to_block(failure);
    translator.exit(Exit::Failed);
    translator.code.seal_all_blocks();
    translator.code.finalize(target);
}

/// The function through which a program calls [`answer`]. It keeps every register, so that a loop with a rare call in
/// it does not have to keep its numbers on the stack.
pub(super) fn write_relay(function: &mut Function, target: TargetFrontendConfig) {
    let of_answer = signature(1, 0, function.signature.call_conv);
    function.signature = signature(1, 0, CallConv::PreserveAll);
    let mut context = FunctionBuilderContext::new();
    let mut code = FunctionBuilder::new(function, &mut context);
    let start = code.create_block();
    code.append_block_params_for_function_params(start);
    code.switch_to_block(start);
    let (request, of_answer) = (code.block_params(start)[0], code.import_signature(of_answer));
    let answer = code.ins().iconst(I64, answer as *const () as i64);
    code.ins().call_indirect(of_answer, answer, &[request]);
    code.ins().return_(&[]);
    code.seal_all_blocks();
    code.finalize(target);
}

fn signature(params: usize, returns: usize, call_conv: CallConv) -> Signature {
    Signature { params: vec![AbiParam::new(I64); params], returns: vec![AbiParam::new(I64); returns], call_conv }
}

impl Translator<'_> {
    fn steps(&mut self, steps: &[Step]) {
        for step in steps {
            if let Some((to, value)) = self.step(step) {
                self.code.def_var(self.registers[to.index()], value);
            }
        }
    }

    /// Gives the register that the step sets, and its value.
    fn step(&mut self, step: &Step) -> Option<(Word, Value)> {
        match *step {
            Step::Set { to, op, a, b, may_fail } => return Some((to, self.op(op, a, b, may_fail))),
            Step::Select { to, condition, then, otherwise } => {
                let [condition, then, otherwise] = [condition, then, otherwise].map(|word| self.get(word));
                return Some((to, self.code.ins().select(condition, then, otherwise)));
            }
            Step::Copy { to, from } => return Some((to, self.get(from))),
            Step::Item { to, ref list, index } => {
                let list = [list.as_ptr() as i64, list.len() as i64].map(|number| self.number(number));
                let address = self.address(list, index, 8);
                return Some((to, self.code.ins().load(I64, MemFlagsData::trusted(), address, 0)));
            }
            Step::Load { to, index } => {
                let address = self.address(self.table, index, 4);
                return Some((to, self.code.ins().uload32(MemFlagsData::trusted(), address, 0)));
            }
            Step::Call { to, site, ref arguments } => return Some((to, self.call(site.into(), arguments))),
            Step::Poll => drop(self.call(POLL, &[])),
            Step::Mark(index) => self.mark(index),
            Step::Require(condition) => {
                let condition = self.get(condition);
                self.require(condition);
            }
            Step::Return => {
                self.exit(Exit::Returned);
                let unreached = self.code.create_block();
                self.code.switch_to_block(unreached);
            }
            Step::If { condition, ref then, ref otherwise, is_rare } => {
                let condition = self.get(condition);
                self.branch(condition, is_rare, |this| this.steps(then), |this| this.steps(otherwise));
            }
            Step::For { counter, first, last, ref body } => self.repeat(counter, first, last, body),
        }
        None
    }

    fn branch(&mut self, test: Value, is_rare: bool, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let [first, second, after] = [(); 3].map(|()| self.code.create_block());
        self.code.ins().brif(test, first, &[], second, &[]);
        if is_rare {
            self.code.set_cold_block(first);
        }
        self.code.switch_to_block(first);
        then(self);
        self.code.ins().jump(after, &[]);
        self.code.switch_to_block(second);
        otherwise(self);
        self.code.ins().jump(after, &[]);
        self.code.switch_to_block(after);
    }

    fn repeat(&mut self, counter: Word, first: Word, last: Word, body: &[Step]) {
        let ([first, last], counter) = ([first, last].map(|word| self.get(word)), self.registers[counter.index()]);
        let [before, round, after] = [(); 3].map(|()| self.code.create_block());
        let goes_round = self.code.ins().icmp(IntCC::SignedLessThanOrEqual, first, last);
        self.code.ins().brif(goes_round, before, &[], after, &[]);
        self.code.switch_to_block(before);
        self.code.def_var(counter, first);
        self.code.ins().jump(round, &[]);
        self.code.switch_to_block(round);
        self.steps(body);
        let (now, one) = (self.code.use_var(counter), self.number(1));
        let next = self.code.ins().iadd(now, one);
        self.code.def_var(counter, next);
        let goes_on = self.code.ins().icmp(IntCC::SignedLessThanOrEqual, next, last);
        self.code.ins().brif(goes_on, round, &[], after, &[]);
        self.code.switch_to_block(after);
    }

    fn op(&mut self, op: Op, first: Word, second: Word, may_fail: bool) -> Value {
        let (a, b, zero) = (self.get(first), self.get(second), self.number(0));
        if let Some(index) = CALLED.iter().position(|&called| called == op) {
            return self.call(POLL - 1 - index as i64, &[first, second]);
        }
        match op {
            Op::Divide | Op::Remainder if may_fail => self.require_that(IntCC::SignedGreaterThan, b, zero),
            Op::BitCount | Op::BitLength if may_fail => self.require_that(IntCC::SignedGreaterThanOrEqual, a, zero),
            _ if may_fail => {
                let (result, overflows) = match op {
                    Op::Add => self.code.ins().sadd_overflow(a, b),
                    Op::Subtract => self.code.ins().ssub_overflow(a, b),
                    _ => self.code.ins().smul_overflow(a, b),
                };
                let no = self.code.ins().iconst(I8, 0);
                self.require_that(IntCC::Equal, overflows, no);
                return result;
            }
            _ => {}
        }
        let (is_natural, ins) = (self.facts[first.index()].bounds[0] >= 0, self.code.ins());
        let test = match op {
            Op::Add => return ins.iadd(a, b),
            Op::Subtract => return ins.isub(a, b),
            Op::Multiply => return ins.imul(a, b),
            Op::Divide if is_natural => return ins.udiv(a, b),
            Op::Remainder if is_natural => return ins.urem(a, b),
            Op::Divide | Op::Remainder => return self.divide(op, a, b),
            Op::Min => return ins.smin(a, b),
            Op::Max => return ins.smax(a, b),
            Op::And => return ins.band(a, b),
            Op::Or => return ins.bor(a, b),
            Op::Xor => return ins.bxor(a, b),
            Op::BitCount => return ins.popcnt(a),
            Op::BitLength => {
                let (zeros, all) = (ins.clz(a), self.number(64));
                return self.code.ins().isub(all, zeros);
            }
            Op::Equal => ins.icmp(IntCC::Equal, a, b),
            Op::Unequal => ins.icmp(IntCC::NotEqual, a, b),
            Op::Less => ins.icmp(IntCC::SignedLessThan, a, b),
            Op::AtMost => ins.icmp(IntCC::SignedLessThanOrEqual, a, b),
            Op::Below => ins.icmp(IntCC::UnsignedLessThan, a, b),
            Op::Power | Op::Gcd | Op::SquareRoot => unreachable!("these are called"),
        };
        self.code.ins().uextend(I64, test)
    }

    /// For a negative `a`, the floor of `a / b` is the complement of that of `!a / b`.
    fn divide(&mut self, op: Op, a: Value, b: Value) -> Value {
        let top_bit = self.number(63);
        let sign = self.code.ins().sshr(a, top_bit);
        let natural = self.code.ins().bxor(a, sign);
        let quotient = self.code.ins().udiv(natural, b);
        let quotient = self.code.ins().bxor(quotient, sign);
        let multiple = self.code.ins().imul(quotient, b);
        if op == Op::Divide { quotient } else { self.code.ins().isub(a, multiple) }
    }

    fn mark(&mut self, index: Word) {
        let (index, [marks, len]) = (self.get(index), self.marks);
        let store = |this: &mut Self, index| {
            let (address, set) = (this.code.ins().iadd(marks, index), this.code.ins().iconst(I8, 1));
            this.code.ins().store(MemFlagsData::trusted(), set, address, 0);
        };
        let at_the_last = |this: &mut Self| {
            this.require(len);
            let one = this.number(1);
            let last = this.code.ins().isub(len, one);
            store(this, last);
        };
        let is_beyond = self.code.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, len);
        self.branch(is_beyond, true, at_the_last, |this| store(this, index));
    }

    fn address(&mut self, [start, len]: [Value; 2], index: Word, bytes: i64) -> Value {
        let (index, bytes) = (self.get(index), self.number(bytes));
        self.require_that(IntCC::UnsignedLessThan, index, len);
        let offset = self.code.ins().imul(index, bytes);
        self.code.ins().iadd(start, offset)
    }

    fn call(&mut self, site: i64, arguments: &[Word]) -> Value {
        let slot = &mut self.code.func.sized_stack_slots[self.request];
        slot.size = slot.size.max((size_of::<Request>() + 8 * arguments.len()) as u32);
        let head = [site, arguments.len() as i64].map(|number| self.number(number));
        let words: Vec<_> = head.into_iter().chain(arguments.iter().map(|&word| self.get(word))).collect();
        for (place, word) in (1..).zip(words) {
            self.code.ins().stack_store(I64, word, self.request, 8 * place);
        }
        let request = self.code.ins().stack_addr(I64, self.request, 0);
        self.code.ins().call(self.relay, &[request]);
        let [has_result, result] = [8, 16].map(|offset| self.code.ins().stack_load(I64, I64, self.request, offset));
        self.require(has_result);
        result
    }

    fn require_that(&mut self, test: IntCC, a: Value, b: Value) {
        let holds = self.code.ins().icmp(test, a, b);
        self.require(holds);
    }

    fn require(&mut self, condition: Value) {
        let after = self.code.create_block();
        if self.code.current_block().is_some_and(|block| self.code.func.layout.is_cold(block)) {
            self.code.set_cold_block(after);
        }
        self.code.ins().brif(condition, after, &[], self.failure, &[]);
        self.code.switch_to_block(after);
    }

    fn exit(&mut self, exit: Exit) {
        let exit = self.number(exit as i64);
        self.code.ins().return_(&[exit]);
    }

    fn get(&mut self, word: Word) -> Value {
        match self.facts[word.index()] {
            Fact { is_constant: true, bounds, .. } => self.number(bounds[0]),
            _ => self.code.use_var(self.registers[word.index()]),
        }
    }

    fn number(&mut self, number: i64) -> Value {
        self.code.ins().iconst(I64, number)
    }
}
