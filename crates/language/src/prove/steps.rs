//! Reading the machine's steps as formulas.
//!
//! A register is a sum of multiples of variables, or a formula. Where an operation is not linear, such as `min` or `//`,
//! a new variable stands for its result, with a formula that defines it for any operands.

use std::collections::BTreeSet;

use base::error::Error;
use base::limits::Limits;
use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use logic::{Case, Formula, Linear, Reading, Relation, Var, Vars};
use machine::{Op, Program, Step, Word};

/// It is told each result of a function.
pub(crate) const RESULT_SITE: u32 = 0;
const LARGEST_FORMULA: usize = 20_000;
const LARGEST_POWER: usize = 1 << 13;
const MOST_ONES: i64 = 64;

pub(crate) enum Unread {
    Word(Word, &'static str),
    Failed(Error),
}

type Read<T = ()> = Result<T, Unread>;

#[derive(Clone, PartialEq)]
enum Value {
    Number(Linear),
    Truth(Formula),
    /// These two can be read only as operands: a multiple of a square under a root, and a count of ones in a test.
    Square(Word, IBig, Linear),
    Ones(Word, Linear),
}

struct Reader<'a> {
    values: Vec<Option<Value>>,
    are_truths: Vec<bool>,
    /// What holds at this step, and the counters of the loops around it.
    path: Vec<Formula>,
    counters: Vec<Var>,
    definitions: Vec<(Vec<Var>, Formula)>,
    /// What each remainder is of, and its modulus.
    remainders: HashMap<Var, (Linear, UBig)>,
    reading: Reading,
    what: &'a str,
    vars: &'a mut Vars,
    limits: &'a Limits,
}

/// `what` names the function.
pub(crate) fn read(
    program: &Program,
    inputs: &[Linear],
    what: &str,
    vars: &mut Vars,
    limits: &Limits,
) -> Read<Reading> {
    let mut values: Vec<_> = program
        .registers()
        .map(|([number, _], is_constant)| is_constant.then(|| Value::Number(number.into())))
        .collect();
    values.iter_mut().zip(inputs).for_each(|(value, input)| *value = Some(Value::Number(input.clone())));
    let are_truths = program.registers().map(|(bounds, _)| matches!(bounds, [0..=1, 0..=1])).collect();
    let (path, counters, definitions, remainders, reading) = Default::default();
    let mut reader =
        Reader { values, are_truths, path, counters, definitions, remainders, reading, what, vars, limits };
    reader.steps(program.steps())?;
    Ok(reader.reading)
}

impl Reader<'_> {
    fn steps(&mut self, steps: &[Step]) -> Read {
        for step in steps {
            self.limits.check().map_err(Unread::Failed)?;
            if let Some((to, value)) = self.step(step)? {
                self.set(to, value)?;
            }
        }
        Ok(())
    }

    fn set(&mut self, word: Word, value: Value) -> Read {
        if matches!(&value, Value::Truth(formula) if !formula.is_within(&mut { LARGEST_FORMULA })) {
            return Err(Unread::Word(word, "its formula is too long"));
        }
        self.values[word.index()] = Some(value);
        Ok(())
    }

    fn step(&mut self, step: &Step) -> Read<Option<(Word, Value)>> {
        match *step {
            Step::Set { to, op, a, b, .. } => return Ok(Some((to, self.op(to, op, a, b)?))),
            Step::Copy { to, from } => return Ok(Some((to, self.value(from)))),
            Step::Select { to, condition, then, otherwise } => {
                let condition = self.truth(condition)?;
                return Ok(Some((to, self.choice(to, &condition, self.value(then), self.value(otherwise))?)));
            }
            Step::Item { to, ref list, index } => {
                let index = self.number(index)?;
                let is_outside = Formula::any([Formula::less(&index, 0), Formula::at_most(list.len() as i64, &index)]);
                let item = self.define(list.iter().all(|&item| item >= 0), |item, _| {
                    let each = (0..)
                        .zip(list.iter())
                        .map(|(at, &value)| Formula::all([Formula::equal(&index, at), Formula::equal(item, value)]));
                    Formula::any(each.chain([Formula::all([is_outside, Formula::equal(item, 0)])]))
                });
                return Ok(Some((to, Value::Number(item))));
            }
            Step::Call { site: RESULT_SITE, ref arguments, .. } => {
                let numbers = arguments.iter().map(|&word| self.number(word)).collect::<Read<_>>()?;
                let case = self.closed(0, self.counters.clone(), Formula::all(self.path.clone()), numbers);
                self.reading.cases.push(case);
            }
            Step::Call { to, .. } | Step::Load { to, .. } => {
                return Err(Unread::Word(to, "its length or its kind depends on the heaps"));
            }
            Step::Require(condition) => {
                let fails = !self.truth(condition)?;
                self.trouble(fails, "gives an error, or a number that is not whole");
            }
            Step::If { condition, ref then, ref otherwise, .. } => self.branch(condition, [then, otherwise])?,
            Step::For { counter, first, last, ref body } => self.repeat(counter, first, last, body)?,
            Step::Mark(_) | Step::Poll | Step::Return => unreachable!("only a solver writes these"),
        }
        Ok(None)
    }

    fn branch(&mut self, condition: Word, [then, otherwise]: [&[Step]; 2]) -> Read {
        let (condition, before) = (self.truth(condition)?, self.values.clone());
        self.within(condition.clone(), then)?;
        let after_then = std::mem::replace(&mut self.values, before);
        self.within(!condition.clone(), otherwise)?;
        for word in written_in(then).into_iter().chain(written_in(otherwise)).collect::<BTreeSet<_>>() {
            if let (Some(a), Some(b)) = (&after_then[word.index()], self.values[word.index()].clone()) {
                let joined = self.choice(word, &condition, a.clone(), b)?;
                self.set(word, joined)?;
            }
        }
        Ok(())
    }

    fn within(&mut self, condition: Formula, steps: &[Step]) -> Read {
        self.path.push(condition);
        self.steps(steps)?;
        self.path.pop();
        Ok(())
    }

    /// A loop either gives results, or changes one register, which has to be that of `any` or `all`.
    fn repeat(&mut self, counter: Word, first: Word, last: Word, body: &[Step]) -> Read {
        let (round, before) = (self.vars.fresh(), self.values.clone());
        let number = self.number(first)? + round;
        let in_range = Formula::at_most(&number, self.number(last)?);
        let carried: BTreeSet<_> = written_in(body).into_iter().filter(|word| before[word.index()].is_some()).collect();
        let known = self.definitions.len();
        // What the register is after a round, if it was this before.
        let go_round = |this: &mut Self, carried: Option<(Word, bool)>| {
            this.values[counter.index()] = Some(Value::Number(number.clone()));
            carried.inspect(|(word, truth)| this.values[word.index()] = Some(Value::Truth(Formula::Constant(*truth))));
            this.counters.push(round);
            this.within(in_range.clone(), body)?;
            this.counters.pop();
            let after = carried.map(|(word, _)| this.truth(word)).transpose();
            this.values.clone_from(&before);
            after
        };
        let Some(&word) = carried.first() else { return go_round(self, None).map(drop) };
        let unread =
            Unread::Word(word, "of a list whose length depends on the heaps, a proof takes only `any` and `all`");
        if carried.len() > 1 || !self.are_truths[word.index()] {
            return Err(unread);
        }
        let [Some(from_false), Some(from_true)] =
            [go_round(self, Some((word, false)))?, go_round(self, Some((word, true)))?]
        else {
            return Err(unread);
        };
        let in_some_round = |this: &mut Self, test| {
            this.closed(known, vec![round], Formula::all([in_range.clone(), test]), Vec::new()).with(|_| Formula::TRUE)
        };
        let after = match (from_false, from_true) {
            (turns_true, Formula::Constant(true)) => Formula::any([in_some_round(self, turns_true), self.truth(word)?]),
            (Formula::Constant(false), stays_true) => {
                Formula::all([!in_some_round(self, !stays_true), self.truth(word)?])
            }
            _ => return Err(unread),
        };
        self.set(word, Value::Truth(after))
    }

    /// A case with these variables, and those that it needs of the definitions from `first` on.
    fn closed(&self, first: usize, mut vars: Vec<Var>, condition: Formula, numbers: Vec<Linear>) -> Case {
        let mut needed = condition.free();
        needed.extend(numbers.iter().flat_map(|number| number.terms.keys()));
        let mut parts = vec![condition];
        for (defined, definition) in self.definitions[first..].iter().rev() {
            if defined.iter().any(|var| needed.contains(var)) {
                needed.extend(definition.free());
                vars.extend(defined);
                parts.push(definition.clone());
            }
        }
        Case { vars, condition: Formula::all(parts), numbers }
    }

    fn trouble(&mut self, condition: Formula, words: &str) {
        let case = self.closed(
            0,
            self.counters.clone(),
            Formula::all(self.path.iter().cloned().chain([condition])),
            Vec::new(),
        );
        self.reading.troubles.push((case.with(|_| Formula::TRUE), format!("{} {words}", self.what)));
    }

    /// A new number, of which `definition` is true for exactly one value whatever the others are.
    fn define(&mut self, is_natural: bool, definition: impl FnOnce(&Linear, &mut Vars) -> Formula) -> Linear {
        let vars: Vec<_> = (0..2 - usize::from(is_natural)).map(|_| self.vars.fresh()).collect();
        let number = vars[1..].iter().fold(Linear::from(vars[0]), |number, &below| number - below);
        let definition = definition(&number, self.vars);
        self.definitions.push((vars, definition));
        number
    }

    fn value(&self, word: Word) -> Value {
        self.values[word.index()].clone().expect("a register is set before it is read")
    }

    fn number(&mut self, word: Word) -> Read<Linear> {
        self.as_number(self.value(word))
    }

    fn as_number(&mut self, value: Value) -> Read<Linear> {
        match value {
            Value::Number(number) => Ok(number),
            Value::Truth(truth) => Ok(self.either(&truth, 1.into(), 0.into(), true)),
            Value::Square(word, ..) => Err(Unread::Word(word, "it multiplies two numbers that depend on the heaps")),
            Value::Ones(word, _) => {
                Err(Unread::Word(word, "a count of binary ones can only be compared with a constant"))
            }
        }
    }

    fn truth(&mut self, word: Word) -> Read<Formula> {
        self.as_truth(self.value(word))
    }

    fn as_truth(&mut self, value: Value) -> Read<Formula> {
        match value {
            Value::Truth(truth) => Ok(truth),
            other => self.as_number(other).map(|number| self.equal(number - 1)),
        }
    }

    fn either(&mut self, condition: &Formula, then: Linear, otherwise: Linear, is_natural: bool) -> Linear {
        match condition {
            Formula::Constant(holds) => {
                if *holds {
                    then
                } else {
                    otherwise
                }
            }
            _ if then == otherwise => then,
            _ => self.define(is_natural, |number, _| {
                Formula::choice(condition.clone(), Formula::equal(number, then), Formula::equal(number, otherwise))
            }),
        }
    }

    fn choice(&mut self, to: Word, condition: &Formula, then: Value, otherwise: Value) -> Read<Value> {
        if self.are_truths[to.index()] {
            return Ok(Value::Truth(Formula::choice(
                condition.clone(),
                self.as_truth(then)?,
                self.as_truth(otherwise)?,
            )));
        }
        let (then, otherwise) = (self.as_number(then)?, self.as_number(otherwise)?);
        let is_natural = then.is_natural() && otherwise.is_natural();
        Ok(Value::Number(self.either(condition, then, otherwise, is_natural)))
    }

    /// Whether it is 0. Of a remainder less a constant, that is a congruence.
    fn equal(&self, gap: Linear) -> Formula {
        let remainder =
            (gap.clone() - Linear::number(gap.constant.clone())).as_var().and_then(|var| self.remainders.get(&var));
        match remainder.zip(UBig::try_from(-&gap.constant).ok()) {
            Some(((number, modulus), wanted)) if wanted < *modulus => {
                Formula::multiple(number.clone() + Linear::number(gap.constant), modulus)
            }
            _ => Formula::equal(gap, 0),
        }
    }

    fn op(&mut self, to: Word, op: Op, first: Word, second: Word) -> Read<Value> {
        if matches!(op, Op::And | Op::Or | Op::Xor) && self.are_truths[first.index()] && self.are_truths[second.index()]
        {
            let [a, b] = [self.truth(first)?, self.truth(second)?];
            return Ok(Value::Truth(match op {
                Op::And => Formula::all([a, b]),
                Op::Or => Formula::any([a, b]),
                _ => Formula::differ(a, b),
            }));
        }
        if let Some(value) = self.on_special_operands(op, self.value(first), self.value(second)) {
            return Ok(value);
        }
        let (a, b) = (self.number(first)?, self.number(second)?);
        let divisor = b
            .as_constant()
            .and_then(|divisor| UBig::try_from(divisor.clone()).ok())
            .filter(|divisor| !divisor.is_zero());
        Ok(Value::Number(match (op, a.as_constant(), b.as_constant(), divisor) {
            (Op::Equal, ..) => return Ok(Value::Truth(self.equal(a - b))),
            (Op::Unequal, ..) => return Ok(Value::Truth(!self.equal(a - b))),
            (Op::Less, ..) => return Ok(Value::Truth(Formula::less(a, b))),
            (Op::AtMost, ..) => return Ok(Value::Truth(Formula::at_most(a, b))),
            (Op::Below, ..) => return Ok(Value::Truth(Formula::all([Formula::at_most(0, &a), Formula::less(a, b)]))),
            (Op::Add, ..) => a + b,
            (Op::Subtract, ..) => a - b,
            (Op::Multiply, _, Some(factor), _) => a.clone() * factor.clone(),
            (Op::Multiply, Some(factor), ..) => b.clone() * factor.clone(),
            (Op::Multiply, ..) => {
                let [(p, a), (q, b)] = [a, b].map(primitive);
                return if a == b {
                    Ok(Value::Square(to, p * q, a))
                } else {
                    Err(Unread::Word(to, "it multiplies two numbers that depend on the heaps"))
                };
            }
            (Op::Power, Some(base), Some(power), _)
                if let Ok(power) = usize::try_from(power)
                    && power.saturating_mul(base.bit_len()) <= LARGEST_POWER =>
            {
                Linear::number(base.pow(power))
            }
            (Op::Divide, .., Some(divisor)) => self.define(a.is_natural(), |quotient, _| {
                let multiple = quotient.clone() * divisor.clone();
                Formula::all([Formula::at_most(&multiple, &a), Formula::less(&a, multiple + Linear::number(divisor))])
            }),
            (Op::Remainder, .., Some(modulus)) => {
                let rest = self.define(true, |rest, _| {
                    Formula::all([Formula::less(rest, &b), Formula::multiple(a.clone() - rest, &modulus)])
                });
                self.remainders.extend(rest.as_var().map(|var| (var, (a, modulus))));
                rest
            }
            (Op::Divide | Op::Remainder, ..) => {
                return Err(Unread::Word(to, "a divisor has to be a positive constant"));
            }
            (Op::Min, ..) => {
                self.either(&Formula::at_most(&a, &b), a.clone(), b.clone(), a.is_natural() && b.is_natural())
            }
            (Op::Max, ..) => {
                let is_natural = a.is_natural() || b.is_natural() || (a.clone() + &b).is_natural();
                self.either(&Formula::at_most(&b, &a), a, b, is_natural)
            }
            (Op::And | Op::Or | Op::Xor, ..) => {
                let table = if op == Op::And {
                    0b1000
                } else if op == Op::Or {
                    0b1110
                } else {
                    0b0110
                };
                let is_negative = Formula::any([Formula::less(&a, 0), Formula::less(&b, 0)]);
                self.trouble(is_negative.clone(), "takes the binary digits of a negative number");
                self.define(true, |result, vars| {
                    Formula::choice(
                        is_negative,
                        Formula::equal(result, 0),
                        Formula::holds(Relation::Bits(table), &[a, b, result.clone()], vars),
                    )
                })
            }
            (Op::BitCount, ..) => {
                self.trouble(Formula::less(&a, 0), "takes the binary digits of a negative number");
                return Ok(Value::Ones(to, a));
            }
            _ => return Err(Unread::Word(to, "it is not linear in the heaps")),
        }))
    }

    fn on_special_operands(&mut self, op: Op, a: Value, b: Value) -> Option<Value> {
        let mut at_most = |number: &Linear, ones: &Linear, less: i64| {
            let ones = i64::try_from(ones.as_constant()?).ok().filter(|&ones| ones <= MOST_ONES)?.saturating_sub(less);
            Some(u32::try_from(ones).map_or(Formula::FALSE, |ones| {
                Formula::holds(Relation::FewOnes(ones), std::slice::from_ref(number), self.vars)
            }))
        };
        Some(Value::Truth(match (op, a, b) {
            (Op::Multiply, Value::Square(word, times, of), Value::Number(factor))
            | (Op::Multiply, Value::Number(factor), Value::Square(word, times, of)) => {
                return Some(Value::Square(word, times * factor.as_constant()?, of));
            }
            (Op::SquareRoot, Value::Square(_, times, of), _) => {
                let (factor, root) = (u64::try_from(times).ok().filter(|&factor| factor > 0)?, self.vars.fresh());
                let [above, below] = [of.clone(), -of].map(|number| Formula::is_root(root, &number, factor, self.vars));
                self.definitions.push((vec![root], Formula::any([above?, below?])));
                return Some(Value::Number(root.into()));
            }
            (Op::AtMost, Value::Ones(_, number), Value::Number(ones)) => at_most(&number, &ones, 0)?,
            (Op::Less, Value::Ones(_, number), Value::Number(ones)) => at_most(&number, &ones, 1)?,
            (Op::AtMost, Value::Number(ones), Value::Ones(_, number)) => !at_most(&number, &ones, 1)?,
            (Op::Less, Value::Number(ones), Value::Ones(_, number)) => !at_most(&number, &ones, 0)?,
            (Op::Equal | Op::Unequal, Value::Ones(_, number), Value::Number(ones)) => {
                let is_equal = Formula::all([at_most(&number, &ones, 0)?, !at_most(&number, &ones, 1)?]);
                if op == Op::Equal { is_equal } else { !is_equal }
            }
            _ => return None,
        }))
    }
}

/// A sum that is no constant, as a multiple of one whose numbers have no common factor and begin with a positive one.
fn primitive(mut sum: Linear) -> (IBig, Linear) {
    let sizes = sum
        .terms
        .values()
        .chain([&sum.constant])
        .filter(|number| !number.is_zero())
        .map(|number| number.unsigned_abs());
    let factor = IBig::from(sizes.reduce(|a, b| a.gcd(b)).unwrap_or(UBig::ONE))
        * sum.terms.values().next().map_or(IBig::ONE, IBig::signum);
    sum.terms.values_mut().chain([&mut sum.constant]).for_each(|number| *number /= &factor);
    (factor, sum)
}

/// The registers that these steps copy into. No other is set twice.
fn written_in(steps: &[Step]) -> Vec<Word> {
    let of_step = |step: &Step| match step {
        Step::Copy { to, .. } => vec![*to],
        Step::If { then, otherwise, .. } => [written_in(then), written_in(otherwise)].concat(),
        Step::For { body, .. } => written_in(body),
        _ => Vec::new(),
    };
    steps.iter().flat_map(of_step).collect()
}
