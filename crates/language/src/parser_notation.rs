//! The part of the parser that reads the books' notation: braces, stars, ups and switches.

use base::error::{Error, Result};
use itertools::Itertools;
use values::Simple;

use super::lexer::Kind;
use super::parser::Parser;
use super::syntax::{Expr, Node, Operator, Unary};

/// How many downs a name such as `v`, `vv` or `v3` stands for, where it is not bound.
pub(super) fn downs(name: &str) -> Option<Simple> {
    let count = name.strip_prefix('v')?;
    let downs: dashu_int::IBig = match count.bytes().all(|letter| letter == b'v') {
        true => name.len().into(),
        false => count.parse().ok().filter(|_| count.bytes().all(|letter| letter.is_ascii_digit()))?,
    };
    Some(Simple { ups: -downs, ..Simple::ZERO })
}

/// Groups of options, and the width of each bar between them.
pub(super) type Barred<'a, T> = (Vec<Vec<T>>, &'a [usize]);

/// Left's side and Right's. More bars bind more loosely, so the widest parts them.
pub(super) fn split_at_main_bar<T>((mut groups, bars): Barred<T>) -> Result<[Barred<T>; 2]> {
    let [main] = (0..bars.len()).max_set_by_key(|&at| bars[at])[..] else {
        return Err(Error::input("these bars can be read in two ways")
            .with_hint("the main bar needs more strokes than the others, as in {3 || 2 | 1}"));
    };
    let right = groups.split_off(main + 1);
    Ok([(groups, &bars[..main]), (right, &bars[main + 1..])])
}

impl Parser<'_> {
    /// `*`, or with a size glued to it `*5`, `*n`, `*(n + 1)`.
    pub(super) fn star(&mut self) -> Result<Expr> {
        if self.is_glued(1) && matches!(self.ahead(1).kind, Kind::Literal(_) | Kind::Name | Kind::Fixed("(")) {
            return self.prefixed(Unary::Star, Self::postfixed);
        }
        let span = self.advance();
        Ok(Expr { node: Node::Simple(Simple { star: 1u64.into(), ..Simple::ZERO }), span })
    }

    /// Whether the next token is a `*` that adds a star, as in `1*`, and does not multiply.
    pub(super) fn at_added_star(&self) -> bool {
        let operand_follows = matches!(
            self.ahead(1).kind,
            Kind::Literal(_)
                | Kind::Name
                | Kind::Ups(_)
                | Kind::Fixed("(" | "[" | "{" | "*" | "-" | "+-" | "if" | "true" | "false")
        );
        self.peek().is("*") && self.is_glued(0) && !(operand_follows && self.is_glued(1))
    }

    pub(super) fn with_added_star(&mut self, value: Expr) -> Expr {
        if !self.at_added_star() {
            return value;
        }
        self.advance();
        self.finish(value.span.start, Node::Unary(Unary::AddStar, Box::new(value)))
    }

    /// A name, or the downs and nimber of `v*2` where `v` is never bound.
    pub(super) fn name_or_downs(&mut self) -> Result<Node> {
        let name = self.name()?;
        if let Some(downs) = downs(&name).filter(|_| !self.bound.contains(&name))
            && self.peek().is("*")
            && self.is_glued(0)
            && self.is_glued(1)
            && let Kind::Literal(size) = &self.ahead(1).kind
            && let Ok(star) = size.count("")
        {
            self.at += 2;
            return Ok(Node::Simple(Simple { star, ..downs }));
        }
        Ok(Node::Name(name))
    }

    /// `+-1`, `+-1/2`, `+-1*`, `+-x`, `+-{2|1}`, `+-{a, b}`.
    pub(super) fn switch(&mut self) -> Result<Expr> {
        let start = self.advance().start;
        let options = if self.peek().is("{") {
            let brace = self.peek().span.start;
            match self.groups()? {
                (mut groups, bars) if bars.is_empty() => groups.remove(0),
                (groups, bars) => vec![self.options_between(brace, (groups, &bars))?],
            }
        } else {
            let mut size = self.nested(Self::signed)?;
            if self.peek().is("/") && self.is_glued(0) {
                self.advance();
                let divisor = self.nested(Self::signed)?;
                let start = size.span.start;
                size = self.finish(start, Node::Arithmetic(Box::new(size), vec![(Operator::Divide, divisor)]));
            }
            vec![self.with_added_star(size)]
        };
        Ok(self.finish(start, Node::Switch(options)))
    }

    pub(super) fn braces(&mut self) -> Result<Expr> {
        let start = self.peek().span.start;
        let (groups, bars) = self.groups()?;
        if bars.is_empty() {
            return Err(self
                .error(start..self.end(), "braces need a bar between Left's options and Right's".into())
                .with_hint("a game is written {1 | -1}, and a list [1, -1]"));
        }
        self.options_between(start, (groups, &bars))
    }

    /// What stands in a pair of braces: the groups of options, and the width of each bar between them.
    fn groups(&mut self) -> Result<(Vec<Vec<Expr>>, Vec<usize>)> {
        let open = self.advance();
        let (mut groups, mut bars) = (Vec::new(), Vec::new());
        loop {
            let mut group = Vec::new();
            while !matches!(self.peek().kind, Kind::Bars | Kind::End | Kind::Fixed("}"))
                && (group.is_empty() || self.eat(","))
            {
                group.push(self.expression()?);
            }
            groups.push(group);
            if !matches!(self.peek().kind, Kind::Bars) {
                self.close(open, "}")?;
                return Ok((groups, bars));
            }
            bars.push(self.advance().len());
        }
    }

    fn options_between(&mut self, start: usize, barred: Barred<Expr>) -> Result<Expr> {
        let [left, right] = split_at_main_bar(barred).map_err(|error| self.locate(start..self.end(), error))?;
        let mut side = |barred: Barred<Expr>| match barred {
            (mut groups, []) => Ok(groups.remove(0)),
            _ => self.nested(|parser| parser.options_between(start, barred)).map(|game| vec![game]),
        };
        let sides = [side(left)?, side(right)?];
        Ok(self.finish(start, Node::Braces(sides)))
    }

    /// Whether the token `offset` ahead follows the one before it with no space between.
    fn is_glued(&self, offset: usize) -> bool {
        let before = if offset == 0 { self.end() } else { self.ahead(offset - 1).span.end };
        before == self.ahead(offset).span.start
    }
}
