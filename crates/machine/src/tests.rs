//! Random expressions and loops, on the register machine and as native code, against plain evaluation.

use std::cell::Cell;

use fastrand::Rng;

use crate::Op::*;
use crate::{Bounds, Builder, Exit, Host, Memory, Op, Program, Scope, Word};

const OPS: [Op; 19] = [
    Add, Subtract, Multiply, Divide, Remainder, Power, Min, Max, And, Or, Xor, Equal, Unequal, Less, AtMost, Gcd,
    SquareRoot, BitCount, BitLength,
];

enum Tree {
    Number(i64),
    /// An input, or the counter of a loop.
    Name(usize),
    Op(Op, Box<[Tree; 2]>),
    IfLess(Box<[Tree; 4]>),
    /// The sum of the second for a counter from 0 to the first, modulo 4.
    Sum(Box<[Tree; 2]>),
}

fn number(rng: &mut Rng) -> i64 {
    match rng.u8(..10) {
        0 => [i64::MAX, i64::MIN + 1, 1 << 32, -(1 << 31), 1 << 62][rng.usize(..5)],
        _ => rng.i64(-3..8),
    }
}

fn tree(rng: &mut Rng, depth: u32, names: usize) -> Tree {
    match rng.u8(..if depth == 0 { 3 } else { 14 }) {
        0 => Tree::Number(number(rng)),
        1 | 2 => Tree::Name(rng.usize(..names)),
        3 | 4 => Tree::IfLess(Box::new([(); 4].map(|()| tree(rng, depth - 1, names)))),
        5 | 6 => Tree::Sum(Box::new([names, names + 1].map(|names| tree(rng, depth - 1, names)))),
        _ => Tree::Op(OPS[rng.usize(..OPS.len())], Box::new([(); 2].map(|()| tree(rng, depth - 1, names)))),
    }
}

fn evaluate(tree: &Tree, names: &[i64]) -> Option<i64> {
    let of = |tree| evaluate(tree, names);
    match tree {
        Tree::Number(number) => Some(*number),
        Tree::Name(index) => Some(names[*index]),
        Tree::Op(op, both) => op.apply(of(&both[0])?, of(&both[1])?),
        Tree::IfLess(parts) => of(if of(&parts[0])? < of(&parts[1])? { &parts[2] } else { &parts[3] }),
        Tree::Sum(parts) => (0..=of(&parts[0])?.rem_euclid(4))
            .try_fold(0i64, |total, counter| total.checked_add(evaluate(&parts[1], &[names, &[counter]].concat())?)),
    }
}

fn write(tree: &Tree, names: &[Word], builder: &mut Builder) -> Word {
    match tree {
        Tree::Number(number) => builder.constant(*number),
        Tree::Name(index) => names[*index],
        Tree::Op(op, both) => {
            let [a, b] = both.each_ref().map(|tree| write(tree, names, builder));
            builder.op(*op, a, b)
        }
        Tree::IfLess(parts) => {
            let [a, b] = [0, 1].map(|index| write(&parts[index], names, builder));
            let is_less = builder.op(Less, a, b);
            let [(a, then), (b, otherwise)] = [2, 3].map(|index| {
                builder.enter(Scope::default());
                (write(&parts[index], names, builder), builder.leave())
            });
            builder.branch(is_less, [then, otherwise], &[[a, b]])[0]
        }
        Tree::Sum(parts) => {
            let (last, zero) = (write(&parts[0], names, builder), builder.constant(0));
            let last = builder.op_with(Remainder, last, 4);
            let total = builder.variable(builder.depth(), zero, [i64::MIN, i64::MAX]);
            let counter = builder.enter_loop(zero, last).unwrap();
            let (term, so_far) = (write(&parts[1], &[names, &[counter]].concat(), builder), builder.read(total));
            let sum = builder.op(Add, so_far, term);
            builder.write(total, sum);
            builder.leave_loop();
            builder.read(total)
        }
    }
}

#[derive(Default)]
struct Listener {
    heard: Vec<i64>,
    polls: u32,
}

impl Host for Listener {
    fn call(&mut self, _site: u32, arguments: &[i64]) -> Option<i64> {
        self.heard.extend(arguments);
        Some(0)
    }

    fn may_go_on(&mut self) -> bool {
        self.polls += 1;
        self.polls < 3
    }
}

/// Runs `check` on the register machine, and then on native code where there is any.
fn both_ways(program: &Program, mut check: impl FnMut()) {
    check();
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    {
        program.native.count(1 << 40);
        assert!(program.native.get(program).is_some());
        check();
    }
}

#[test]
fn programs_give_the_exact_number_or_fail_where_there_is_none() {
    let (mut rng, mut answers) = (Rng::with_seed(1), 0);
    for _ in 0..400 {
        let samples: Vec<[i64; 3]> = (0..rng.usize(1..8)).map(|_| [(); 3].map(|()| number(&mut rng))).collect();
        let column = |index: usize| samples.iter().map(move |sample| sample[index]);
        let bounds: [Bounds; 3] = [0, 1, 2].map(|index| [column(index).min().unwrap(), column(index).max().unwrap()]);
        let (tree, (mut builder, inputs)) = (tree(&mut rng, 3, 3), Builder::new(&bounds));
        let result = write(&tree, &inputs, &mut builder);
        builder.tell(0, &[result]);
        let program = builder.finish();
        both_ways(&program, || {
            for sample in &samples {
                let (mut host, expected) = (Listener::default(), evaluate(&tree, sample));
                assert_eq!(program.run(sample, Memory::default(), &mut host) == Exit::Finished, expected.is_some());
                assert_eq!(host.heard.pop(), expected);
                answers += usize::from(expected.is_some());
            }
        });
    }
    assert!(answers > 1000);
}

#[test]
fn no_index_reaches_outside_a_list_the_table_or_the_marks() {
    let (mut builder, inputs) = Builder::new(&[[-9, 9]]);
    let index = builder.item(&[1, 0, 2, -1].into(), inputs[0]);
    let cell = builder.load(index);
    builder.mark(cell);
    let (program, table) = (builder.finish(), [1, 70].map(Cell::new));
    both_ways(&program, || {
        let run = |input, len| {
            let marks = vec![Cell::new(0); len];
            let exit = program.run(&[input], Memory { table: &table, marks: &marks }, &mut Listener::default());
            (exit == Exit::Finished).then(|| marks.iter().position(|mark| mark.get() == 1).unwrap())
        };
        assert_eq!(
            [-1, 0, 1, 2, 3, 4, 10].map(|input| run(input, 5)),
            [None, Some(4), Some(1), None, None, None, None]
        );
        assert_eq!(run(1, 0), None);
    });
}

#[test]
fn long_loops_ask_whether_to_go_on_however_they_nest() {
    for (depth, last) in [(1, 1 << 60), (6, 999), (40, 2)] {
        let (mut builder, inputs) = Builder::new(&[[1, 1], [0, last]]);
        (0..depth).for_each(|_| assert!(builder.enter_loop(inputs[0], inputs[1]).is_some()));
        (0..depth).for_each(|_| builder.leave_loop());
        let program = builder.finish();
        let run = || program.run(&[1, last], Memory::default(), &mut Listener::default());
        both_ways(&program, || assert_eq!(run(), Exit::Failed));
    }
}
