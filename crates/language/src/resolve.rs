//! From an expression's tree to its term.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use base::error::{Error, Place, Result, Source};
use base::stack::with_stack;
use data::{Datum, Primitive};

use super::closure::{Capture, Closure, Template};
use super::names::{Cell, Globals, is_first_name, unknown};
use super::operation::Operation;
use super::parser_notation::downs;
use super::pattern::Pattern;
use super::syntax::{Binding, Clause, Expr, Lambda, Node, Operator, Span, Unary};
use super::term::{Condition, Items, LateBound, Term};

/// The term of a whole statement, and the number of slots in its frame.
pub(super) fn resolve(
    expr: &Expr,
    wants_game: bool,
    source: &Arc<Source>,
    globals: &mut Globals,
) -> Result<(Term, usize)> {
    let mut resolver = Resolver { source, globals, scopes: vec![Scope::default()] };
    let term = if wants_game { resolver.game(expr) } else { resolver.term(expr) }?;
    Ok((term, resolver.scope().slots))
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

struct Resolver<'a> {
    source: &'a Arc<Source>,
    globals: &'a mut Globals,
    scopes: Vec<Scope>,
}

impl Resolver<'_> {
    fn term(&mut self, expr: &Expr) -> Result<Term> {
        with_stack(|| self.node(&expr.node, self.place(&expr.span)))
    }

    fn terms<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Term>> {
        exprs.into_iter().map(|expr| self.term(expr)).collect()
    }

    /// An expression whose moves will be looked at. There `1/2 - 1` is two games side by side, and not -1/2.
    fn game(&mut self, expr: &Expr) -> Result<Term> {
        let (operation, operands) = match &expr.node {
            Node::Arithmetic(first, rest) if rest[0].0.adds() => {
                let signs = [Operator::Add].into_iter().chain(rest.iter().map(|(sign, _)| *sign));
                let terms = [&**first].into_iter().chain(rest.iter().map(|(_, term)| term));
                let terms = terms.map(|term| with_stack(|| self.game(term)));
                (Operation::Sum(signs.collect(), true), terms.collect::<Result<_>>()?)
            }
            Node::Arithmetic(first, rest) if let [(Operator::Multiply, second)] = &rest[..] => {
                (Operation::Copies, self.terms([first, second])?)
            }
            Node::Call(callee, arguments) if arguments.len() == 1 && self.is_built_in_sum(callee)? => {
                (Operation::SumAsGames, self.terms(arguments)?)
            }
            Node::Block(bindings, value) => return with_stack(|| self.block(bindings, value, Self::game)),
            Node::Unary(Unary::Negate, operand) => (Operation::Negate, vec![with_stack(|| self.game(operand))?]),
            _ => return self.term(expr),
        };
        Ok(Term::Apply(operation, operands, self.place(&expr.span)))
    }

    fn is_built_in_sum(&mut self, expr: &Expr) -> Result<bool> {
        Ok(matches!(&expr.node, Node::Name(written) if written == "sum")
            && matches!(self.term(expr)?, Term::Constant(Datum::Function(sum)) if sum.primitive() == Some(Primitive::Sum)))
    }

    fn node(&mut self, node: &Node, place: Place) -> Result<Term> {
        Ok(match node {
            Node::Literal(value) => Term::Constant(value.clone()),
            Node::Simple(simple) => Term::Apply(Operation::Simple(simple.clone().into()), Vec::new(), place),
            Node::Braces([left, right]) => {
                Term::Apply(Operation::Braces(left.len()), self.terms(left.iter().chain(right))?, place)
            }
            Node::Switch(left) => Term::Apply(Operation::Switch, self.terms(left)?, place),
            Node::Name(name) => self.name(name, &place)?,
            Node::Unary(operator, operand) => {
                let operation = match operator {
                    Unary::Negate => Operation::Negate,
                    Unary::Not => Operation::Not,
                    Unary::Star => Operation::Star,
                    Unary::AddStar => Operation::AddStar,
                };
                Term::Apply(operation, vec![self.term(operand)?], place)
            }
            Node::Arithmetic(first, rest) => self.arithmetic(first, rest, place)?,
            Node::Comparison(first, rest) => {
                let first = self.term(first)?;
                let rest = rest.iter().map(|(test, expr)| Ok((*test, self.term(expr)?)));
                Term::Comparison(Box::new(first), rest.collect::<Result<_>>()?, place)
            }
            Node::And(operands) | Node::Or(operands) => {
                let operands = operands.iter().map(|operand| self.condition(operand));
                Term::Connective(operands.collect::<Result<_>>()?, matches!(node, Node::Or(_)))
            }
            Node::If(parts) => {
                Term::If(Box::new((self.condition(&parts[0])?, self.term(&parts[1])?, self.term(&parts[2])?)))
            }
            Node::List(items) => Term::List(Box::new(Items::These(self.terms(items)?)), place),
            Node::Comprehension(item, clauses) => {
                let visible = self.scope().visible.len();
                let items = self.items(item, clauses)?;
                self.scope().visible.truncate(visible);
                Term::List(items, place)
            }
            Node::Function(lambda) => self.function(lambda, None, place)?,
            Node::Block(bindings, value) => self.block(bindings, value, Self::term)?,
            Node::Call(callee, arguments) => {
                let callee = self.term(callee)?;
                let arguments = match (&callee, &arguments[..]) {
                    (Term::Constant(Datum::Function(function)), [game, rest @ ..]) if function.reads_form() => {
                        std::iter::once(self.game(game)?).chain(self.terms(rest)?).collect()
                    }
                    _ => self.terms(arguments)?,
                };
                Term::Call(Box::new(callee), arguments, place)
            }
            Node::Index(parts) => Term::Index(Box::new([self.term(&parts[0])?, self.term(&parts[1])?]), place),
            Node::Slice(list, ends) => {
                let operands = self.terms([list].into_iter().chain(ends.iter().flatten()).map(|operand| &**operand))?;
                Term::Apply(Operation::Slice(ends.each_ref().map(Option::is_some)), operands, place)
            }
            Node::Field(record, name) => Term::Apply(Operation::Field(name.clone()), vec![self.term(record)?], place),
        })
    }

    fn name(&mut self, name: &str, place: &Place) -> Result<Term> {
        if let Some(slot) = local(&mut self.scopes, name, &place.span) {
            return Ok(Term::Local(slot));
        }
        match self.globals.cells.get(name).map(|cell| cell.get()) {
            Some(Some(value)) => {
                let term = Term::Constant(value.clone());
                self.global(name);
                return Ok(term);
            }
            None if is_first_name(name)
                && let Some(value) = self.globals.built_in_value(name) =>
            {
                return Ok(Term::Constant(value));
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
                return Ok(Term::Apply(Operation::Simple(downs.into()), Vec::new(), place.clone()));
            }
            _ => {}
        }
        // Any later built-in name gives way to one that the program binds after this function.
        if let Some(value) = self.globals.built_in_value(name).filter(|_| !is_first_name(name)) {
            return Ok(if self.scopes.len() == 1 { Term::Constant(value) } else { self.late_bound(name, Ok(value)) });
        }
        let locals = self.scopes.iter().flat_map(|scope| &scope.visible).map(|(name, _)| name.as_str());
        let unbound = unknown("name", name, self.globals.names().chain(locals)).at(place);
        if self.scopes.len() == 1 {
            return Err(unbound);
        }
        Ok(self.late_bound(name, Err(unbound)))
    }

    fn late_bound(&mut self, name: &str, otherwise: Result<Datum>) -> Term {
        Term::LateBound(Box::new(LateBound { cell: self.global(name), otherwise }))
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

    fn arithmetic(&mut self, first: &Expr, rest: &[(Operator, Expr)], place: Place) -> Result<Term> {
        let first = self.term(first)?;
        let mut steps = Vec::new();
        for (operator, operand) in rest {
            steps.push((*operator, self.term(operand)?, self.place(&(place.span.start..operand.span.end))));
        }
        if first.is_list() && steps.iter().all(|(operator, list, _)| *operator == Operator::Add && list.is_list()) {
            let lists = [first].into_iter().chain(steps.into_iter().map(|(_, list, _)| list));
            return Ok(Term::List(Box::new(Items::Lists(lists.collect())), place));
        }
        if steps.len() > 1 && steps[0].0.adds() {
            let rest = steps.into_iter().map(|(operator, term, _)| (operator, term));
            return Ok(Term::Sum([(Operator::Add, first)].into_iter().chain(rest).collect(), place));
        }
        Ok(Term::Arithmetic(Box::new(first), steps))
    }

    fn condition(&mut self, expr: &Expr) -> Result<Condition> {
        Ok(Condition(self.term(expr)?, self.place(&expr.span)))
    }

    fn items(&mut self, item: &Expr, clauses: &[Clause]) -> Result<Box<Items>> {
        Ok(Box::new(match clauses {
            [] => Items::These(vec![self.term(item)?]),
            [Clause::If(condition), rest @ ..] => Items::If(self.condition(condition)?, self.items(item, rest)?),
            [Clause::For(names, list), rest @ ..] => Items::For {
                place: self.place(&list.span),
                list: self.term(list)?,
                slots: names.map(&mut |name| self.scope().declare(name)),
                body: self.items(item, rest)?,
            },
        }))
    }

    fn block(
        &mut self,
        bindings: &[Binding],
        value: &Expr,
        resolve: fn(&mut Self, &Expr) -> Result<Term>,
    ) -> Result<Term> {
        let (visible, mut names) = (self.scope().visible.len(), Vec::new());
        for (pattern, expr) in bindings {
            let place = self.place(&expr.span);
            let term = match (pattern, &expr.node) {
                (Pattern::Whole(name), Node::Function(lambda)) => self.function(lambda, Some(name), place.clone())?,
                _ => self.term(expr)?,
            };
            names.push((pattern.map(&mut |name| self.scope().declare(name)), term, place));
        }
        let value = resolve(self, value)?;
        self.scope().visible.truncate(visible);
        Ok(Term::Block(names, Box::new(value)))
    }

    /// In a function that is bound to a local name, that name means itself.
    fn function(&mut self, lambda: &Lambda, local_name: Option<&String>, place: Place) -> Result<Term> {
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
        let body = self.term(&lambda.body)?;
        let Scope { slots, captures, globals, used, .. } = self.scopes.pop().expect("it was pushed above");
        let itself = local_name.cloned().zip(own_slot.filter(|slot| used.contains(slot)));
        let (name, is_recursive) = (lambda.name.clone(), OnceLock::new());
        let template = Arc::new(Template {
            name,
            place,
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
            Term::Constant(Closure::function(&template, &[])?)
        } else {
            Term::Function(template)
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
