//! Running one statement.

use std::sync::Arc;

use base::error::{Error, ErrorKind, Place, Result, Source};
use base::stack::with_stack;
use data::Datum;
use engine::rules::Lab;

use super::compare;
use super::names::Globals;
use super::pattern::Pattern;
use super::resolve::resolve;
use super::syntax::{Expr, Node, Statement};

/// Gives the statement's value if it is a bare expression.
pub(super) fn execute(
    statement: &Statement,
    wants_game: bool,
    source: &Arc<Source>,
    globals: &mut Globals,
    lab: &Lab,
) -> Result<Option<Datum>> {
    let mut runner = Runner { source, globals, lab };
    match statement {
        Statement::Show(expr) => return runner.value(expr, wants_game).map(Some),
        Statement::Assert(claim) => runner.assert(claim)?,
        Statement::Bind((Pattern::Whole(name), expr)) => runner.bind(name, expr)?,
        Statement::Bind((pattern, expr)) => runner.bind_several(pattern, expr)?,
    }
    Ok(None)
}

struct Runner<'a> {
    source: &'a Arc<Source>,
    globals: &'a mut Globals,
    lab: &'a Lab<'a>,
}

impl Runner<'_> {
    fn value(&mut self, expr: &Expr, wants_game: bool) -> Result<Datum> {
        let (term, slots) = resolve(expr, wants_game, self.source, self.globals)?;
        let mut frame = vec![Datum::Int(0); slots];
        with_stack(|| term.eval(&mut frame, self.lab)).map_err(|error| error.at(&self.place(expr)))
    }

    fn assert(&mut self, claim: &Expr) -> Result<()> {
        let failure = Error::new(ErrorKind::Refuted, "this assertion is false");
        let verdict = match &claim.node {
            Node::Comparison(first, rest) if let [(test, second)] = &rest[..] => {
                let (a, b) = (self.value(first, false)?, self.value(second, false)?);
                let sides =
                    || format!("the left side is {}, and the right side is {}", a.shortened(400), b.shortened(400));
                compare::holds(*test, &a, &b, self.lab)
                    .and_then(|holds| if holds { Ok(()) } else { Err(failure.with_hint(sides())) })
            }
            _ => self
                .value(claim, false)?
                .truth("an assertion")
                .and_then(|holds| if holds { Ok(()) } else { Err(failure) }),
        };
        verdict.map_err(|error| error.at(&self.place(claim)))
    }

    fn bind(&mut self, name: &str, expr: &Expr) -> Result<()> {
        let earlier = self.globals.cells.get(name).cloned();
        // In a function, its own name means itself. In any other value, the name still has its old meaning.
        if matches!(expr.node, Node::Function(_)) {
            self.globals.cells.insert(name.into(), self.globals.awaited(name));
        }
        // A statement that was told to stop binds nothing, even if its last operation went on to the end.
        let value = self.value(expr, false).and_then(|value| self.lab.limits.check().map(|()| value));
        let value = value.inspect_err(|_| match earlier {
            Some(cell) => drop(self.globals.cells.insert(name.into(), cell)),
            None => drop(self.globals.cells.remove(name)),
        })?;
        self.globals.fill(name, value);
        Ok(())
    }

    fn bind_several(&mut self, pattern: &Pattern<String>, expr: &Expr) -> Result<()> {
        let (value, mut names) = (self.value(expr, false)?, Vec::new());
        let dealt = pattern.deal(value, "what follows `=`", &mut |name, value| names.push((name.clone(), value)));
        dealt.and_then(|()| self.lab.limits.check()).map_err(|error| error.at(&self.place(expr)))?;
        names.into_iter().for_each(|(name, value)| self.globals.fill(&name, value));
        Ok(())
    }

    fn place(&self, expr: &Expr) -> Place {
        Place { source: self.source.clone(), span: expr.span.clone() }
    }
}
