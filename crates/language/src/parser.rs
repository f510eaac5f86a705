//! Tokens to a tree, by recursive descent from the loosest operator to the tightest.

use std::collections::HashSet;
use std::sync::Arc;

use base::error::{Error, Place, Result, Source};
use base::stack::with_stack;
use data::Datum;

use super::idioms;
use super::lexer::{Kind, Token, tokenize};
use super::syntax::{Clause, Expr, Level, Node, Operator, PRODUCT, RANGE, SUM, Span, Statement, TESTS, Test, Unary};

/// How deep brackets, calls, clauses and `else` branches may lie in one another.
const MAX_DEPTH: usize = 200;

/// What a file consists of.
pub(super) enum Entry {
    Statement(Statement),
    Import,
}

/// `bound` has the names like `v` that are bound outside this text.
pub(super) fn parse(source: &Arc<Source>, bound: &HashSet<String>) -> Result<Vec<Entry>> {
    let mut parser = Parser::new(source)?;
    parser.bound.clone_from(bound);
    let known = parser.bound.len();
    let program = parser.program()?;
    if parser.bound.len() == known {
        return Ok(program);
    }
    // The program binds a name such as `v`, perhaps after a use of it, and that changes how `v*2` is read.
    parser.at = 0;
    parser.program()
}

/// The file and the place of each `import` statement, in order. They are found before the text is parsed, since the
/// names that those files bind change how it is read.
pub(super) fn imports(source: &Arc<Source>) -> Result<Vec<(String, Place)>> {
    if !source.text.contains("import") {
        return Ok(Vec::new());
    }
    let (mut parser, mut found) = (Parser::new(source)?, Vec::new());
    let (mut open, mut begins_statement) = (0, true);
    while !matches!(parser.peek().kind, Kind::End) {
        if begins_statement && let Some(file) = parser.import_ahead() {
            let span = parser.peek().span.start..parser.ahead(1).span.end;
            found.push((file.into(), Place { source: source.clone(), span }));
        }
        open += parser.peek().brackets_opened();
        begins_statement = open == 0 && matches!(parser.peek().kind, Kind::Fixed(";" | "\n"));
        parser.at += 1;
    }
    Ok(found)
}

/// Whether the text stops in the middle of a statement, so that a prompt should ask for another line.
pub(super) fn is_unfinished(source: &Arc<Source>) -> bool {
    Parser::new(source).is_ok_and(|mut parser| parser.program().is_err() && parser.ran_out)
}

pub(super) struct Parser<'a> {
    source: &'a Arc<Source>,
    tokens: Vec<Token>,
    pub at: usize,
    /// The names like `v` that are bound anywhere, and so may not be downs.
    pub bound: HashSet<String>,
    depth: usize,
    ran_out: bool,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Arc<Source>) -> Result<Self> {
        Ok(Self { source, tokens: tokenize(source)?, at: 0, bound: HashSet::new(), depth: 0, ran_out: false })
    }

    fn program(&mut self) -> Result<Vec<Entry>> {
        let mut statements = Vec::new();
        loop {
            while self.eat(";") || self.eat("\n") {}
            if matches!(self.peek().kind, Kind::End) {
                return Ok(statements);
            }
            if self.import_ahead().is_some() {
                self.at += 2;
                statements.push(Entry::Import);
            } else {
                statements.push(Entry::Statement(self.statement()?));
            }
            if !matches!(self.peek().kind, Kind::End | Kind::Fixed(";" | "\n")) {
                return Err(self.unexpected("the end of the statement"));
            }
        }
    }

    /// `import` is a name like any other, unless text follows it.
    fn import_ahead(&self) -> Option<&str> {
        match (self.peek(), &self.ahead(1).kind) {
            (Token { kind: Kind::Name, span }, Kind::Literal(Datum::Text(file))) if self.text(span) == "import" => {
                Some(file)
            }
            _ => None,
        }
    }

    fn statement(&mut self) -> Result<Statement> {
        if self.eat("assert") {
            return self.expression().map(Statement::Assert);
        }
        match self.binding()? {
            Some(binding) => Ok(Statement::Bind(binding)),
            None => self.expression().map(Statement::Show),
        }
    }

    pub fn expression(&mut self) -> Result<Expr> {
        self.nested(|parser| {
            parser.eat("\n");
            let one_parameter = matches!(parser.peek().kind, Kind::Name) && parser.ahead(1).is("->");
            if one_parameter || parser.parameters_then(0, "->") {
                return parser.function(parser.peek().span.start, None);
            }
            parser.disjunction()
        })
    }

    fn disjunction(&mut self) -> Result<Expr> {
        self.joined("or", Node::Or, |parser| parser.joined("and", Node::And, Self::negation))
    }

    fn joined(&mut self, word: &str, node: fn(Vec<Expr>) -> Node, next: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let mut operands = vec![next(self)?];
        while self.eat(word) {
            operands.push(next(self)?);
        }
        let start = operands[0].span.start;
        Ok(if operands.len() == 1 { operands.remove(0) } else { self.finish(start, node(operands)) })
    }

    fn negation(&mut self) -> Result<Expr> {
        self.eat("\n");
        if self.peek().is("not") { self.prefixed(Unary::Not, Self::negation) } else { self.comparison() }
    }

    fn comparison(&mut self) -> Result<Expr> {
        let start = self.peek().span.start;
        let first = self.range()?;
        let mut rest = Vec::new();
        loop {
            let test = if self.peek().is("not") && self.ahead(1).is("in") {
                self.at += 2;
                Test::NotIn
            } else if let Some(test) = self.eat_one_of(&TESTS) {
                test
            } else {
                break;
            };
            rest.push((test, self.range()?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(start, Node::Comparison(Box::new(first), rest)) })
    }

    fn range(&mut self) -> Result<Expr> {
        self.operations(RANGE, Self::sum)
    }

    fn sum(&mut self) -> Result<Expr> {
        let sum = self.operations(SUM, Self::product)?;
        let (meanings, readings) = match self.peek().kind {
            Kind::Ups(_) => ("a power or a sum with ups", "write 2**3 for the power, 2 + ^3 for the ups, or xor(2, 3)"),
            Kind::Fixed("+-") => {
                ("a negative term or a switch", "write 3 + -1 for the difference, or 3 + +-1 for the switch")
            }
            _ => return Ok(sum),
        };
        let sign = self.peek().span.clone();
        Err(self.error(sign.clone(), format!("{} here could mean {meanings}", self.text(&sign))).with_hint(readings))
    }

    fn product(&mut self) -> Result<Expr> {
        let product = self.operations(PRODUCT, Self::signed)?;
        Ok(self.with_added_star(product))
    }

    fn operations(&mut self, level: Level, next: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let start = self.peek().span.start;
        let first = next(self)?;
        let mut rest = Vec::new();
        while !self.at_added_star()
            && let Some(operator) = self.eat_one_of(level)
        {
            rest.push((operator, next(self)?));
        }
        Ok(if rest.is_empty() { first } else { self.finish(start, Node::Arithmetic(Box::new(first), rest)) })
    }

    pub fn signed(&mut self) -> Result<Expr> {
        self.eat("\n");
        if self.peek().is("-") {
            return self.prefixed(Unary::Negate, Self::signed);
        }
        if self.peek().is("+-") {
            return self.switch();
        }
        if self.eat("+") {
            return self.nested(Self::signed);
        }
        let start = self.peek().span.start;
        let base = self.postfixed()?;
        if !self.eat("**") {
            return Ok(base);
        }
        let exponent = self.nested(Self::signed)?;
        Ok(self.finish(start, Node::Arithmetic(Box::new(base), vec![(Operator::Power, exponent)])))
    }

    pub fn prefixed(&mut self, operator: Unary, next: fn(&mut Self) -> Result<Expr>) -> Result<Expr> {
        let start = self.advance().start;
        let operand = self.nested(next)?;
        Ok(self.finish(start, Node::Unary(operator, Box::new(operand))))
    }

    pub fn postfixed(&mut self) -> Result<Expr> {
        let (start, depth) = (self.peek().span.start, self.depth);
        let mut expr = self.primary()?;
        loop {
            let node = match self.peek().kind {
                Kind::Fixed("(") => Node::Call(Box::new(expr), self.bracketed(")", Self::argument)?),
                Kind::Fixed("[") => self.subscript(expr)?,
                Kind::Fixed(".") => {
                    self.at += 1;
                    Node::Field(Box::new(expr), self.name()?)
                }
                _ => break,
            };
            expr = self.finish(start, node);
            self.deepen()?;
        }
        self.depth = depth;
        Ok(expr)
    }

    fn subscript(&mut self, list: Expr) -> Result<Node> {
        let open = self.advance();
        let from = if self.peek().is(":") { None } else { Some(self.expression()?) };
        let node = match (from, self.eat(":")) {
            (Some(index), false) => Node::Index(Box::new([list, index])),
            (from, _) => {
                let to = if self.peek().is("]") || self.peek().is(":") { None } else { Some(self.expression()?) };
                let step = if self.eat(":") && !self.peek().is("]") { Some(self.expression()?) } else { None };
                Node::Slice(Box::new(list), [from, to, step].map(|part| part.map(Box::new)))
            }
        };
        self.close(open, "]")?;
        Ok(node)
    }

    fn primary(&mut self) -> Result<Expr> {
        let start = self.peek().span.start;
        let node = match self.peek().kind.clone() {
            Kind::Name => self.name_or_downs()?,
            Kind::Ups(ups) => {
                self.at += 1;
                Node::Simple(ups)
            }
            Kind::Fixed("{") => return self.braces(),
            Kind::Literal(value) => self.literal(value),
            Kind::Fixed(word @ ("true" | "false")) => self.literal(Datum::Bool(word == "true")),
            Kind::Fixed("(") => {
                let open = self.advance();
                let inner = self.block()?;
                if self.peek().is(",") {
                    return Err(self.unexpected("`)`").with_hint("a list goes in square brackets: [a, b]"));
                }
                self.close(open, ")")?;
                // A function keeps its own span, which is how it prints.
                if matches!(inner.node, Node::Function(_)) {
                    return Ok(inner);
                }
                inner.node
            }
            Kind::Fixed("[") => self.list()?,
            Kind::Fixed("if") => self.conditional()?,
            Kind::Fixed("*") => return self.star(),
            _ => return Err(self.unexpected("a value")),
        };
        Ok(self.finish(start, node))
    }

    fn literal(&mut self, value: Datum) -> Node {
        self.at += 1;
        Node::Literal(value)
    }

    fn conditional(&mut self) -> Result<Node> {
        let mut after = |word: &str| {
            if self.eat(word) {
                return self.expression();
            }
            Err(self.unexpected(&format!("`{word}`")).with_hint("a choice is written: if a then b else c"))
        };
        Ok(Node::If(Box::new([after("if")?, after("then")?, after("else")?])))
    }

    fn list(&mut self) -> Result<Node> {
        let open = self.advance();
        if self.eat("]") {
            return Ok(Node::List(Vec::new()));
        }
        let first = self.expression()?;
        if !self.peek().is("for") {
            return self.remaining_items(open, "]", vec![first], Self::expression).map(Node::List);
        }
        let comprehension = self.comprehension(first)?;
        self.close(open, "]")?;
        Ok(comprehension)
    }

    /// A comprehension needs no brackets of its own inside those of a call.
    fn argument(&mut self) -> Result<Expr> {
        let first = self.expression()?;
        if !self.peek().is("for") {
            return Ok(first);
        }
        let start = first.span.start;
        self.comprehension(first).map(|node| self.finish(start, node))
    }

    fn comprehension(&mut self, item: Expr) -> Result<Node> {
        let (mut clauses, depth) = (Vec::new(), self.depth);
        while let Some(is_loop) = self.eat_one_of(&[("for", true), ("if", false)]) {
            self.deepen()?;
            clauses.push(if is_loop { self.for_clause()? } else { Clause::If(self.disjunction()?) });
        }
        self.depth = depth;
        Ok(Node::Comprehension(Box::new(item), clauses))
    }

    fn for_clause(&mut self) -> Result<Clause> {
        let names = self.patterns()?;
        if !self.eat("in") {
            return Err(self.unexpected("`in`").with_hint("it is written as in [n * n for n in 1..9]"));
        }
        Ok(Clause::For(names, self.disjunction()?))
    }

    pub fn bracketed<T>(&mut self, closer: &str, item: fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let open = self.advance();
        if self.eat(closer) {
            return Ok(Vec::new());
        }
        let first = item(self)?;
        self.remaining_items(open, closer, vec![first], item)
    }

    fn remaining_items<T>(
        &mut self,
        open: Span,
        closer: &str,
        mut items: Vec<T>,
        item: fn(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        while self.eat(",") && !self.peek().is(closer) && !matches!(self.peek().kind, Kind::End) {
            items.push(item(self)?);
        }
        self.close(open, closer)?;
        Ok(items)
    }

    pub fn close(&mut self, open: Span, closer: &str) -> Result<()> {
        if self.eat(closer) {
            return Ok(());
        }
        let error = self.unexpected(&format!("`{closer}`"));
        let later_line = self.source.text[open.start..self.peek().span.start].contains('\n');
        if self.ran_out || later_line && self.never_closed() {
            let bracket = self.text(&open);
            return Err(self
                .error(open, format!("this bracket `{bracket}` is never closed"))
                .with_hint(format!("add `{closer}`")));
        }
        Err(error)
    }

    /// Whether the bracket that the parser is in stays open to the end of the program.
    fn never_closed(&self) -> bool {
        let stays_open = |open: isize, token: &Token| Some(open + token.brackets_opened()).filter(|&open| open >= 0);
        self.tokens[self.at..].iter().try_fold(0, stays_open).is_some()
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.deepen()?;
        let parsed = with_stack(|| parse(self));
        self.depth -= 1;
        parsed
    }

    fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(
                self.error(self.peek().span.clone(), format!("an expression may nest at most {MAX_DEPTH} deep"))
            );
        }
        Ok(())
    }

    pub fn name(&mut self) -> Result<String> {
        if !matches!(self.peek().kind, Kind::Name) {
            return Err(self.unexpected("a name"));
        }
        let span = self.advance();
        Ok(self.text(&span).into())
    }

    pub fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub fn ahead(&self, offset: usize) -> &Token {
        &self.tokens[(self.at + offset).min(self.tokens.len() - 1)]
    }

    pub fn advance(&mut self) -> Span {
        self.at += 1;
        self.tokens[self.at - 1].span.clone()
    }

    pub fn eat(&mut self, fixed: &str) -> bool {
        self.eat_one_of(&[(fixed, ())]).is_some()
    }

    fn eat_one_of<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let (_, choice) = choices.iter().find(|(fixed, _)| self.peek().is(fixed))?;
        self.at += 1;
        Some(*choice)
    }

    /// Where the last token taken ends.
    pub fn end(&self) -> usize {
        self.tokens[self.at - 1].span.end
    }

    pub fn finish(&self, start: usize, node: Node) -> Expr {
        Expr { node, span: start..self.end() }
    }

    fn text(&self, span: &Span) -> &'a str {
        &self.source.text[span.clone()]
    }

    pub fn error(&self, span: Span, message: String) -> Error {
        self.locate(span, Error::input(message))
    }

    pub fn locate(&self, span: Span, error: Error) -> Error {
        error.at(&Place { source: self.source.clone(), span })
    }

    pub fn unexpected(&mut self, wanted: &str) -> Error {
        let Token { kind, span } = self.peek().clone();
        self.ran_out = matches!(kind, Kind::End);
        let found = match &kind {
            Kind::End => "the end of the program".into(),
            Kind::Fixed("\n") => "the end of the line".into(),
            Kind::Literal(value) => value.brief(),
            _ => format!("`{}`", self.text(&span)),
        };
        let before = self.at.checked_sub(1).map_or("", |at| self.text(&self.tokens[at].span));
        let advice = match kind {
            Kind::Fixed("if") => Some("a choice is written: if a then b else c"),
            Kind::Fixed("for") => idioms::for_word("for"),
            _ => idioms::for_word(before).or_else(|| idioms::for_sign(&self.source.text[span.start..])),
        };
        advice.into_iter().fold(self.error(span, format!("expected {wanted}, found {found}")), Error::with_hint)
    }
}
