//! The language: text is lexed, parsed, resolved to terms and run. A rule that runs often is compiled.

mod arithmetic;
mod book_loops;
mod book_notation;
pub mod builtins;
mod closure;
mod compare;
mod evaluate;
mod idioms;
mod imports;
mod lexer;
mod misere_notation;
pub mod names;
mod operation;
mod parser;
mod parser_bindings;
mod parser_notation;
mod pattern;
pub mod prove;
mod remembered;
mod resolve;
mod specialise;
mod statement;
mod subscript;
mod syntax;
mod term;

use std::sync::Arc;

use base::error::{Error, Result, Source};
use base::words::plural;
use data::{Catalogue, Datum};
use engine::rules::Lab;

use imports::Step;
use names::Globals;

/// Runs a program, passing the value of each bare expression to `show`. A program that does not parse is not begun.
pub fn run(source: Source, globals: &mut Globals, lab: &Lab, mut show: impl FnMut(Datum) -> Result<()>) -> Result<()> {
    run_stepwise(source, globals, lab, |value, _| value.map_or(Ok(()), &mut show))
}

/// The same, with a call after every statement, which is also given the names as they then stand.
pub fn run_stepwise(
    source: Source,
    globals: &mut Globals,
    lab: &Lab,
    mut step: impl FnMut(Option<Datum>, &Globals) -> Result<()>,
) -> Result<()> {
    for Step { statement, source, is_imported } in imports::program(source, globals, lab)? {
        step(statement::execute(&statement, false, &source, globals, lab)?.filter(|_| !is_imported), globals)?;
    }
    Ok(())
}

/// The value of a program's last expression, or `none`.
pub fn eval(program: &str, globals: &mut Globals, lab: &Lab) -> Result<Datum> {
    last_value(program, false, globals, lab).map(Datum::from)
}

/// The same in a session of its own.
pub fn value_of(program: &str, catalogue: Catalogue, lab: &Lab) -> Result<Datum> {
    eval(program, &mut Globals::new(catalogue), lab)
}

/// The value of a program's last expression, where a sum is one of games even if all its terms are numbers.
pub fn game_of(program: &str, globals: &mut Globals, lab: &Lab) -> Result<Option<Datum>> {
    last_value(program, true, globals, lab)
}

fn last_value(program: &str, wants_game: bool, globals: &mut Globals, lab: &Lab) -> Result<Option<Datum>> {
    let (source, mut last) = (Source { name: String::new(), text: program.into() }, None);
    for Step { statement, source, is_imported } in imports::program(source, globals, lab)? {
        let value = statement::execute(&statement, wants_game && !is_imported, &source, globals, lab)?;
        last = value.filter(|_| !is_imported).or(last);
    }
    Ok(last)
}

/// What the operator or test with this sign makes of one operand or two.
pub fn operate(sign: &str, operands: &[Datum], lab: &Lab) -> Result<Datum> {
    let operator = syntax::operators().find(|(known, _)| *known == sign);
    let test = syntax::TESTS.iter().find(|(known, _)| *known == sign);
    match (operands, operator, test) {
        ([only], ..) if sign == "-" => arithmetic::negate(only, lab),
        ([a, b], Some((_, operator)), _) => arithmetic::apply(*operator, a.clone(), b, lab),
        ([a, b], _, Some((_, test))) => compare::holds(*test, a, b, lab).map(Datum::from),
        _ => Err(Error::input(format!("`{sign}` is no operator on {}", plural(operands.len(), "operand")))),
    }
}

/// Where each expression stands whose value a program shows, or its mistake of syntax.
pub fn shown_expressions(text: &str) -> Result<Vec<std::ops::Range<usize>>> {
    let entries = parser::parse(&Arc::new(Source { name: String::new(), text: text.into() }), &Default::default())?;
    let spans = entries.into_iter().filter_map(|entry| match entry {
        parser::Entry::Statement(syntax::Statement::Show(shown)) => Some(shown.span),
        _ => None,
    });
    Ok(spans.collect())
}

pub fn is_unfinished(text: &str) -> bool {
    parser::is_unfinished(&Arc::new(Source { name: String::new(), text: text.into() }))
}
