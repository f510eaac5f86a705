//! Where names get a meaning: patterns, definitions, parameters and blocks.

use base::error::Result;
use itertools::Itertools;

use super::lexer::Kind;
use super::parser::Parser;
use super::parser_notation::downs;
use super::pattern::Pattern;
use super::syntax::{Binding, Expr, Lambda, Node};

impl Parser<'_> {
    /// `name = …`, `name(…) = …` or `a, b = …`, if that comes next.
    pub(super) fn binding(&mut self) -> Result<Option<Binding>> {
        let start = self.peek().span.start;
        if matches!(self.peek().kind, Kind::Name) && self.parameters_then(1, "=") {
            let name = self.bound_name()?;
            return Ok(Some((Pattern::Whole(name.clone()), self.function(start, Some(name))?)));
        }
        if !self.after_patterns(0).is_some_and(|end| self.ahead(end).is("=")) {
            return Ok(None);
        }
        let pattern = self.patterns()?;
        self.at += 1;
        Ok(Some((pattern, self.expression()?)))
    }

    /// What stands in round brackets: an expression, after any local names.
    pub(super) fn block(&mut self) -> Result<Expr> {
        let (start, mut bindings) = (self.peek().span.start, Vec::new());
        while let Some(binding) = self.binding()? {
            bindings.push(binding);
            if !self.eat(";") {
                let hint = "local names are written (a = 1; b = 2; a + b), and `==` tests for equality";
                return Err(self.unexpected("`;`").with_hint(hint));
            }
        }
        let value = self.expression()?;
        Ok(if bindings.is_empty() { value } else { self.finish(start, Node::Block(bindings, Box::new(value))) })
    }

    /// Parameters, the `=` or `->` that was seen to follow them, and the body.
    pub(super) fn function(&mut self, start: usize, name: Option<String>) -> Result<Expr> {
        let parameters = if self.peek().is("(") { self.bracketed(")", Self::pattern)? } else { vec![self.pattern()?] };
        self.refuse_repeats(&parameters, start, "parameter")?;
        self.at += 1;
        let body = self.expression()?;
        Ok(self.finish(start, Node::Function(Box::new(Lambda { name, parameters, body }))))
    }

    /// One pattern, or several with commas between.
    pub(super) fn patterns(&mut self) -> Result<Pattern<String>> {
        let mut items = vec![self.pattern()?];
        while self.eat(",") {
            items.push(self.pattern()?);
        }
        Ok(if items.len() == 1 { items.remove(0) } else { Pattern::List(items) })
    }

    fn pattern(&mut self) -> Result<Pattern<String>> {
        let closer = match self.peek().kind {
            Kind::Fixed("(") => ")",
            Kind::Fixed("[") => "]",
            _ => return self.bound_name().map(Pattern::Whole),
        };
        let mut items = self.nested(|parser| parser.bracketed(closer, Self::pattern))?;
        Ok(if items.len() == 1 && closer == ")" { items.remove(0) } else { Pattern::List(items) })
    }

    fn refuse_repeats(&self, patterns: &[Pattern<String>], start: usize, what: &str) -> Result<()> {
        let mut names = Vec::new();
        patterns.iter().for_each(|pattern| drop(pattern.map(&mut |name| names.push(name.clone()))));
        match names.iter().filter(|name| *name != "_").duplicates().next() {
            Some(twice) => Err(self.error(start..self.end(), format!("the {what} {twice} is named twice"))),
            None => Ok(()),
        }
    }

    /// Whether patterns in round brackets stand `offset` tokens ahead, with `sign` after them.
    pub(super) fn parameters_then(&self, offset: usize, sign: &str) -> bool {
        self.ahead(offset).is("(") && self.after_pattern(offset).is_some_and(|end| self.ahead(end).is(sign))
    }

    /// How far ahead the token after a pattern stands, if one could begin `offset` tokens ahead.
    fn after_pattern(&self, offset: usize) -> Option<usize> {
        let mut open = 0;
        for at in offset.. {
            let token = self.ahead(at);
            open += token.brackets_opened();
            match token.kind {
                Kind::Name | Kind::Fixed(")" | "]") if open == 0 => return Some(at + 1),
                // No pattern is that deep, and looking on from each of many brackets would take quadratic time.
                Kind::Name | Kind::Fixed("(" | "[" | ")" | "]" | ",") if (1..=200).contains(&open) => {}
                _ => break,
            }
        }
        None
    }

    fn after_patterns(&self, offset: usize) -> Option<usize> {
        let mut end = self.after_pattern(offset)?;
        while self.ahead(end).is(",") {
            end = self.after_pattern(end + 1)?;
        }
        Some(end)
    }

    /// A name that is being given a meaning.
    fn bound_name(&mut self) -> Result<String> {
        let name = self.name()?;
        self.bound.extend(downs(&name).map(|_| name.clone()));
        Ok(name)
    }
}
