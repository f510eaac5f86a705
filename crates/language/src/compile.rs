//! From a statement's tree to its code: names are resolved, and each node becomes a closure.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use base::error::{Error, ErrorKind, Place, Result, Source};
use base::stack::with_stack;
use data::Datum;
use engine::rules::Lab;
use smallvec::SmallVec;
use values::Simple;

use super::closure::{Capture, Closure, Template};
use super::code::{Code, Condition, Run, Steps};
use super::names::{Cell, Globals, is_first_name, unknown};
use super::parser_notation::downs;
use super::pattern::Pattern;
use super::quick::{self, Quick};
use super::syntax::{Binding, Clause, Expr, Lambda, Node, Operator, Span, Statement, Test, Unary};
use super::{arithmetic, compare, subscript};

/// A run of more operators than this is compiled to a loop, which keeps the code shallow.
const MAX_NESTED_OPERATORS: usize = 4;

/// Runs one statement, and gives its value if it is a bare expression.
pub(super) fn execute(
    statement: &Statement,
    wants_game: bool,
    source: &Arc<Source>,
    globals: &mut Globals,
    lab: &Lab,
) -> Result<Option<Datum>> {
    let mut compiler = Compiler { source, globals, scopes: Vec::new() };
    match statement {
        Statement::Show(expr) if wants_game => return compiler.evaluate(expr, Compiler::compile_game, lab).map(Some),
        Statement::Show(expr) => return compiler.value(expr, lab).map(Some),
        Statement::Assert(claim) => compiler.assert(claim, lab)?,
        Statement::Bind((Pattern::Whole(name), expr)) => compiler.bind(name, expr, lab)?,
        Statement::Bind((pattern, expr)) => compiler.bind_several(pattern, expr, lab)?,
    }
    Ok(None)
}

/// The local names of one function, or of a statement.
#[derive(Default)]
struct Scope {
    visible: Vec<(String, usize)>,
    slots: usize,
    /// The slots of those that have been used.
    used: HashSet<usize>,
    captures: Vec<Capture>,
    globals: Vec<(String, Cell)>,
}

impl Scope {
    fn declare(&mut self, name: &str) -> usize {
        self.visible.push((name.into(), self.slots));
        self.slots += 1;
        self.slots - 1
    }
}

struct Compiler<'a> {
    source: &'a Arc<Source>,
    globals: &'a mut Globals,
    scopes: Vec<Scope>,
}

impl Compiler<'_> {
    fn value(&mut self, expr: &Expr, lab: &Lab) -> Result<Datum> {
        self.evaluate(expr, Self::compile, lab)
    }

    fn evaluate(&mut self, expr: &Expr, compile: fn(&mut Self, &Expr) -> Result<Code>, lab: &Lab) -> Result<Datum> {
        self.scopes = vec![Scope::default()];
        let code = compile(self, expr)?;
        let mut frame = vec![Datum::Int(0); self.scope().slots];
        with_stack(|| code.eval(&mut frame, lab)).map_err(|error| error.at(&self.place(&expr.span)))
    }

    fn assert(&mut self, claim: &Expr, lab: &Lab) -> Result<()> {
        let place = self.place(&claim.span);
        let failure = Error::new(ErrorKind::Refuted, "this assertion is false");
        let verdict = match &claim.node {
            Node::Comparison(first, rest) if let [(test, second)] = &rest[..] => {
                let (a, b) = (self.value(first, lab)?, self.value(second, lab)?);
                let sides =
                    || format!("the left side is {}, and the right side is {}", a.shortened(400), b.shortened(400));
                compare::holds(*test, &a, &b, lab)
                    .and_then(|holds| if holds { Ok(()) } else { Err(failure.with_hint(sides())) })
            }
            _ => self
                .value(claim, lab)?
                .truth("an assertion")
                .and_then(|holds| if holds { Ok(()) } else { Err(failure) }),
        };
        verdict.map_err(|error| error.at(&place))
    }

    fn bind(&mut self, name: &str, expr: &Expr, lab: &Lab) -> Result<()> {
        let earlier = self.globals.cells.get(name).cloned();
        // In a function, its own name means itself. In any other value, the name still has its old meaning.
        if matches!(expr.node, Node::Function(_)) {
            self.globals.cells.insert(name.into(), self.globals.awaited(name));
        }
        // A statement that was told to stop binds nothing, even if its last operation went on to the end.
        let value = self.value(expr, lab).and_then(|value| lab.limits.check().map(|()| value));
        let value = value.inspect_err(|_| match earlier {
            Some(cell) => drop(self.globals.cells.insert(name.into(), cell)),
            None => drop(self.globals.cells.remove(name)),
        })?;
        self.globals.fill(name, value);
        Ok(())
    }

    fn bind_several(&mut self, pattern: &Pattern<String>, expr: &Expr, lab: &Lab) -> Result<()> {
        let (value, mut names) = (self.value(expr, lab)?, Vec::new());
        let dealt = pattern.deal(value, "what follows `=`", &mut |name, value| names.push((name.clone(), value)));
        dealt.and_then(|()| lab.limits.check()).map_err(|error| error.at(&self.place(&expr.span)))?;
        names.into_iter().for_each(|(name, value)| self.globals.fill(&name, value));
        Ok(())
    }

    fn compile(&mut self, expr: &Expr) -> Result<Code> {
        with_stack(|| self.compile_node(&expr.node, self.place(&expr.span)))
    }

    fn compile_all(&mut self, exprs: &[Expr]) -> Result<Vec<Code>> {
        exprs.iter().map(|expr| self.compile(expr)).collect()
    }

    /// An expression whose moves will be looked at. There `1/2 - 1` is two games side by side, and not -1/2.
    fn compile_game(&mut self, expr: &Expr) -> Result<Code> {
        let place = self.place(&expr.span);
        with_stack(|| match &expr.node {
            Node::Arithmetic(first, rest) if rest[0].0.adds() => {
                let mut terms = vec![(Operator::Add, self.compile_game(first)?)];
                for (operator, term) in rest {
                    terms.push((*operator, self.compile_game(term)?));
                }
                Ok(sum(terms, true, place))
            }
            Node::Arithmetic(first, rest) if let [(Operator::Multiply, second)] = &rest[..] => {
                let (a, b) = (self.compile(first)?, self.compile(second)?);
                Ok(located(place, move |frame, lab| arithmetic::copies(a.eval(frame, lab)?, b.eval(frame, lab)?, lab)))
            }
            Node::Call(callee, arguments)
                if let [list] = &arguments[..]
                    && self.is_built_in(callee, "sum")? =>
            {
                let list = self.compile(list)?;
                Ok(located(place, move |frame, lab| {
                    let terms = list.eval(frame, lab)?.list("the argument of sum")?.to_vec(lab.limits)?;
                    arithmetic::sum_as_games(terms, lab)
                }))
            }
            Node::Block(bindings, value) => self.block(bindings, value, Self::compile_game),
            Node::Unary(Unary::Negate, operand) => Ok(negative(self.compile_game(operand)?, place)),
            _ => self.compile(expr),
        })
    }

    fn is_built_in(&mut self, expr: &Expr, name: &str) -> Result<bool> {
        Ok(matches!(&expr.node, Node::Name(written) if written == name)
            && self.compile(expr)?.built_in_name().as_deref() == Some(name))
    }

    fn compile_node(&mut self, node: &Node, place: Place) -> Result<Code> {
        Ok(match node {
            Node::Literal(value) => Code::Constant(value.clone()),
            Node::Simple(simple) => simple_value(simple.clone()),
            Node::Braces([left, right]) => {
                let sides = [self.compile_all(left)?, self.compile_all(right)?];
                located(place, move |frame, lab| {
                    Datum::braces([&options(&sides[0], frame, lab)?, &options(&sides[1], frame, lab)?], lab)
                })
            }
            Node::Switch(left) => {
                let left = self.compile_all(left)?;
                located(place, move |frame, lab| Datum::switch(&options(&left, frame, lab)?, lab))
            }
            Node::Name(name) => self.name(name, &place)?,
            Node::Unary(operator, operand) => self.unary(*operator, operand, place)?,
            Node::Arithmetic(first, rest) => self.arithmetic(first, rest, place)?,
            Node::Comparison(first, rest) => self.comparison(first, rest, place)?,
            Node::And(operands) => self.connective(operands, false)?,
            Node::Or(operands) => self.connective(operands, true)?,
            Node::If(parts) => {
                let choice = (self.condition(&parts[0])?, self.compile(&parts[1])?, self.compile(&parts[2])?);
                let quick = quick::choice(&choice.0.0, &choice.1, &choice.2);
                Code::If(Box::new(choice)).with_quick(quick, Code::Int)
            }
            Node::List(items) => {
                let items = self.compile_all(items)?;
                let quick = quick::list(&items);
                Code::List(Box::new(Steps::Items(items)), place).with_quick(quick, Code::Short)
            }
            Node::Comprehension(item, clauses) => {
                let visible = self.scope().visible.len();
                let steps = self.steps(item, clauses)?;
                self.scope().visible.truncate(visible);
                Code::List(steps, place)
            }
            Node::Function(lambda) => self.function(lambda, None, place)?,
            Node::Block(bindings, value) => self.block(bindings, value, Self::compile)?,
            Node::Call(callee, arguments) => {
                let callee = self.compile(callee)?;
                let arguments = match (&callee, &arguments[..]) {
                    (Code::Constant(Datum::Function(function)), [game, rest @ ..]) if function.reads_form() => {
                        std::iter::once(self.compile_game(game)?).chain(self.compile_all(rest)?).collect()
                    }
                    _ => self.compile_all(arguments)?,
                };
                let (list, number) = (quick::list_call(&callee, &arguments), quick::number_call(&callee, &arguments));
                located(place, move |frame, lab| {
                    if let [only] = &arguments[..] {
                        let argument = only.eval(frame, lab)?;
                        return callee.borrow(frame, lab)?.call(std::slice::from_ref(&argument), lab);
                    }
                    let mut values = SmallVec::<[Datum; 4]>::new();
                    for argument in &arguments {
                        values.push(argument.eval(frame, lab)?);
                    }
                    callee.borrow(frame, lab)?.call(&values, lab)
                })
                .with_quick(list, Code::Short)
                .with_quick(number, Code::Int)
            }
            Node::Index(parts) => {
                let (list, index) = (self.compile(&parts[0])?, self.compile(&parts[1])?);
                let quick = quick::item(&list, &index);
                located(place, move |frame, lab| {
                    let index = index.eval(frame, lab)?;
                    subscript::item(&*list.borrow(frame, lab)?, &index, lab)
                })
                .with_quick(quick, Code::Int)
            }
            Node::Slice(list, ends) => {
                let list = self.compile(list)?;
                let [from, to, step] = ends.each_ref().map(|end| end.as_ref().map(|end| self.compile(end)).transpose());
                let ends = [from?, to?, step?];
                located(place, move |frame, lab| {
                    let [from, to, step] =
                        ends.each_ref().map(|end| end.as_ref().map(|end| end.eval(frame, lab)).transpose());
                    subscript::slice(&*list.borrow(frame, lab)?, [from?, to?, step?], lab)
                })
            }
            Node::Field(record, name) => {
                let (record, name) = (self.compile(record)?, name.clone());
                located(place, move |frame, lab| subscript::field(&*record.borrow(frame, lab)?, &name))
            }
        })
    }

    fn name(&mut self, name: &str, place: &Place) -> Result<Code> {
        if let Some(slot) = local(&mut self.scopes, name, &place.span) {
            return Ok(Code::Local(slot));
        }
        match self.globals.cells.get(name).map(|cell| cell.get()) {
            Some(Some(value)) => {
                let code = Code::Constant(value.clone());
                self.global(name);
                return Ok(code);
            }
            None if is_first_name(name)
                && let Some(value) = self.globals.built_in_value(name) =>
            {
                return Ok(Code::Constant(value));
            }
            None if let Some(downs) = downs(name) => {
                let after = self.source.text[place.span.end..].strip_prefix('*');
                if after.is_some_and(|after| after.starts_with(|digit: char| digit.is_ascii_digit())) {
                    return Err(Error::input(format!(
                        "`{name}` is bound elsewhere but not here, so the `*` after it is unclear"
                    ))
                    .with_hint("write v + *2 for down plus a nimber, or 2 * v for a multiple")
                    .at(place));
                }
                return Ok(simple_value(downs));
            }
            _ => {}
        }
        // Any later built-in name gives way to one that the program binds after this function.
        if let Some(value) = self.globals.built_in_value(name).filter(|_| !is_first_name(name)) {
            return Ok(if self.scopes.len() == 1 {
                Code::Constant(value)
            } else {
                Code::LateBound(self.global(name), Ok(value))
            });
        }
        let locals = self.scopes.iter().flat_map(|scope| &scope.visible).map(|(name, _)| name.as_str());
        let unbound = unknown("name", name, self.globals.names().chain(locals)).at(place);
        if self.scopes.len() == 1 {
            return Err(unbound);
        }
        Ok(Code::LateBound(self.global(name), Err(unbound)))
    }

    /// The cell of a name of the session, which is noted as used by each enclosing function.
    fn global(&mut self, name: &str) -> Cell {
        let cell = self.globals.cells.entry(name.into()).or_default();
        for scope in &mut self.scopes[1..] {
            if !scope.globals.iter().any(|(_, known)| Arc::ptr_eq(known, cell)) {
                scope.globals.push((name.into(), cell.clone()));
            }
        }
        cell.clone()
    }

    fn unary(&mut self, operator: Unary, operand: &Expr, place: Place) -> Result<Code> {
        let operand = self.compile(operand)?;
        Ok(match operator {
            Unary::Negate => {
                let quick = quick::arithmetic(Operator::Subtract, &Code::Constant(Datum::Int(0)), &operand);
                negative(operand, place).with_quick(quick, Code::Int)
            }
            Unary::Not => {
                let quick = quick::negation(&operand);
                located(place, move |frame, lab| Ok((!operand.eval(frame, lab)?.truth("what follows `not`")?).into()))
                    .with_quick(quick, Code::Test)
            }
            Unary::Star => located(place, move |frame, lab| {
                Datum::value(lab.arena().nimber(operand.eval(frame, lab)?.count("the size of a nimber")?)?, lab)
            }),
            Unary::AddStar => located(place, move |frame, lab| operand.eval(frame, lab)?.with_star(lab)),
        })
    }

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)], place: Place) -> Result<Code> {
        let first = self.compile(first)?;
        let mut steps = Vec::new();
        for (operator, operand) in rest {
            steps.push((*operator, self.compile(operand)?, self.place(&(place.span.start..operand.span.end))));
        }
        if first.is_list() && steps.iter().all(|(operator, list, _)| *operator == Operator::Add && list.is_list()) {
            let lists = [first].into_iter().chain(steps.into_iter().map(|(_, list, _)| list));
            return Ok(Code::List(Box::new(Steps::Lists(lists.collect())), place));
        }
        if steps.len() > 1 && steps[0].0.adds() {
            let rest = steps.into_iter().map(|(operator, term, _)| (operator, term));
            let terms: Vec<_> = [(Operator::Add, first)].into_iter().chain(rest).collect();
            let quick = quick::sum(&terms);
            return Ok(sum(terms, false, place).with_quick(quick, Code::Int));
        }
        if steps.len() > MAX_NESTED_OPERATORS {
            return Ok(Code::run(move |frame, lab| {
                steps.iter().try_fold(first.eval(frame, lab)?, |so_far, (operator, operand, place)| {
                    arithmetic::apply(*operator, so_far, &operand.eval(frame, lab)?, lab)
                        .map_err(|error| error.at(place))
                })
            }));
        }
        Ok(steps.into_iter().fold(first, |a, (operator, b, place)| {
            let quick = quick::arithmetic(operator, &a, &b);
            located(place, move |frame, lab| {
                arithmetic::apply(operator, a.eval(frame, lab)?, &*b.borrow(frame, lab)?, lab)
            })
            .with_quick(quick, Code::Int)
        }))
    }

    fn comparison(&mut self, first: &Expr, rest: &[(Test, Expr)], place: Place) -> Result<Code> {
        let first = self.compile(first)?;
        let rest = rest.iter().map(|(test, expr)| Ok((*test, self.compile(expr)?))).collect::<Result<Vec<_>>>()?;
        let quick = if let [(test, second)] = &rest[..] { quick::comparison(*test, &first, second) } else { None };
        let general = located(place, move |frame, lab| {
            let mut a = first.eval(frame, lab)?;
            for (index, (test, b)) in rest.iter().enumerate() {
                let b = b.borrow(frame, lab)?;
                if !compare::holds(*test, &a, &b, lab)? {
                    return Ok(false.into());
                }
                if index + 1 < rest.len() {
                    a = b.into_owned();
                }
            }
            Ok(true.into())
        });
        Ok(general.with_quick(quick, Code::Test))
    }

    /// The operands are tried in turn until one comes out as `decisive`.
    fn connective(&mut self, operands: &[Expr], decisive: bool) -> Result<Code> {
        let operands = operands.iter().map(|operand| self.condition(operand)).collect::<Result<Vec<_>>>()?;
        let quick = quick::connective(operands.iter().map(|operand| &operand.0), decisive);
        let general = Code::run(move |frame, lab| {
            for operand in &operands {
                if operand.holds(frame, lab)? == decisive {
                    return Ok(decisive.into());
                }
            }
            Ok((!decisive).into())
        });
        Ok(general.with_quick(quick, Code::Test))
    }

    fn condition(&mut self, expr: &Expr) -> Result<Condition> {
        Ok(Condition(self.compile(expr)?, self.place(&expr.span)))
    }

    fn steps(&mut self, item: &Expr, clauses: &[Clause]) -> Result<Box<Steps>> {
        Ok(Box::new(match clauses {
            [] => Steps::Item(self.compile(item)?),
            [Clause::If(condition), rest @ ..] => Steps::If(self.condition(condition)?, self.steps(item, rest)?),
            [Clause::For(names, list), rest @ ..] => Steps::For {
                place: self.place(&list.span),
                list: self.compile(list)?,
                slots: names.map(&mut |name| self.scope().declare(name)),
                body: self.steps(item, rest)?,
            },
        }))
    }

    fn block(
        &mut self,
        bindings: &[Binding],
        value: &Expr,
        compile: fn(&mut Self, &Expr) -> Result<Code>,
    ) -> Result<Code> {
        let (visible, mut names) = (self.scope().visible.len(), Vec::new());
        for (pattern, expr) in bindings {
            let place = self.place(&expr.span);
            let code = match (pattern, &expr.node) {
                (Pattern::Whole(name), Node::Function(lambda)) => self.function(lambda, Some(name), place.clone())?,
                _ => self.compile(expr)?,
            };
            names.push((pattern.map(&mut |name| self.scope().declare(name)), code, place));
        }
        let value = compile(self, value)?;
        self.scope().visible.truncate(visible);
        Ok(Code::Block(names, Box::new(value)))
    }

    /// In a function that is bound to a local name, that name means itself.
    fn function(&mut self, lambda: &Lambda, local_name: Option<&String>, place: Place) -> Result<Code> {
        let (parameters, mut patterns) = (lambda.parameters.len(), Vec::new());
        let mut scope = Scope { slots: parameters, ..Scope::default() };
        let own_slot = local_name.map(|name| scope.declare(name));
        for (slot, parameter) in lambda.parameters.iter().enumerate() {
            match parameter {
                Pattern::Whole(name) => scope.visible.push((name.clone(), slot)),
                Pattern::List(_) => patterns.push((slot, parameter.map(&mut |name| scope.declare(name)))),
            }
        }
        self.scopes.push(scope);
        let body = self.compile(&lambda.body)?;
        let Scope { slots, captures, globals, used, .. } = self.scopes.pop().expect("it was pushed above");
        let itself = local_name.cloned().zip(own_slot.filter(|slot| used.contains(slot)));
        let (name, is_recursive) = (lambda.name.clone(), OnceLock::new());
        let template = Arc::new(Template {
            name,
            place: place.clone(),
            parameters,
            patterns,
            itself,
            is_recursive,
            slots,
            body,
            captures,
            globals,
        });
        // Made once where it can be, so that `impartial(n -> …)` in a loop is one ruleset with one table.
        Ok(if template.captures.is_empty() {
            Code::Constant(Closure::function(&template, &[])?)
        } else {
            located(place, move |frame, _| Closure::function(&template, frame))
        })
    }

    fn scope(&mut self) -> &mut Scope {
        self.scopes.last_mut().expect("a statement has a scope")
    }

    fn place(&self, span: &Span) -> Place {
        Place { source: self.source.clone(), span: span.clone() }
    }
}

/// The slot of a local name in the innermost scope, captured from further out if need be.
fn local(scopes: &mut [Scope], name: &str, used_at: &Span) -> Option<usize> {
    let (scope, outer) = scopes.split_last_mut()?;
    if let Some((_, slot)) = scope.visible.iter().rfind(|(visible, _)| visible == name) {
        scope.used.insert(*slot);
        return Some(*slot);
    }
    let outer_slot = local(outer, name, used_at)?;
    let known = scope.captures.iter().position(|capture| capture.outer_slot == outer_slot);
    let index = known.unwrap_or_else(|| {
        scope.captures.push(Capture { outer_slot, slot: scope.slots, uses: Vec::new() });
        scope.slots += 1;
        scope.captures.len() - 1
    });
    scope.captures[index].uses.push(used_at.clone());
    Some(scope.captures[index].slot)
}

/// Terms with their signs. They are added all at once, so that their order does not change the game that they make.
fn sum(terms: Vec<(Operator, Code)>, wants_game: bool, place: Place) -> Code {
    located(place, move |frame, lab| {
        let mut values = SmallVec::<[_; 4]>::new();
        for (sign, term) in &terms {
            values.push((*sign, term.eval(frame, lab)?));
        }
        arithmetic::sum(values, wants_game, lab)
    })
}

fn negative(operand: Code, place: Place) -> Code {
    located(place, move |frame, lab| arithmetic::negate(&operand.eval(frame, lab)?, lab))
}

fn simple_value(simple: Simple) -> Code {
    Code::run(move |_, lab| Datum::value(lab.arena().simple(simple.clone())?, lab))
}

/// One side of a pair of braces. A list there gives its items.
fn options(side: &[Code], frame: &mut [Datum], lab: &Lab) -> Result<Vec<Datum>> {
    let mut options = Vec::new();
    for code in side {
        options.extend_from_slice(&data::spread(&[code.eval(frame, lab)?], lab)?);
    }
    Ok(options)
}

/// Code whose errors point at `place`, unless they have a nearer one.
fn located(place: Place, run: impl Fn(&mut [Datum], &Lab) -> Result<Datum> + Send + Sync + 'static) -> Code {
    Code::run(move |frame, lab| run(frame, lab).map_err(|error| error.at(&place)))
}

impl Code {
    fn with_quick<T>(self, quick: Option<Quick<T>>, join: fn(Quick<T>, Run) -> Self) -> Self {
        match (quick, self) {
            (None, code) => code,
            (Some(quick), Self::Run(run)) => join(quick, run),
            (Some(quick), code) => join(quick, Box::new(move |frame, lab| code.eval(frame, lab))),
        }
    }
}
