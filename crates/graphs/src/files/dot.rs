//! Graphviz's DOT language. Of all the attributes only `dir` counts: it says where the picture has its arrowheads.

use std::borrow::Cow;

use base::error::{Error, Result};
use base::limits::Limits;
use foldhash::HashMap;

use super::dot_tokens::{Token, Tokens};
use super::{excerpt, mistake};
use crate::{Edge, Graph, GraphBuilder};

const MAX_NESTING: usize = 100;

/// Whether a text begins as a graph does, up to its brace.
pub(super) fn recognises(text: &str) -> bool {
    Parser::new(text, &Limits::default()).and_then(|mut parser| parser.heading()).is_ok()
}

pub(super) fn read(text: &str, limits: &Limits) -> Result<Vec<Graph>> {
    let (mut parser, mut graphs) = (Parser::new(text, limits)?, Vec::new());
    while parser.token != Token::End {
        parser.current = parser.heading()?;
        parser.body(Scope::default(), 0)?;
        graphs.push(std::mem::take(&mut parser.current).graph.finish());
        parser.accept(";")?;
    }
    Ok(graphs)
}

#[derive(Clone, Copy)]
enum Direction {
    Forward,
    Back,
    Both,
}

/// A graph or a subgraph.
#[derive(Clone, Default)]
struct Scope {
    vertices: Vec<u32>,
    /// Set by `edge [dir=…]`.
    direction: Option<Direction>,
}

#[derive(Default)]
struct PartialGraph {
    graph: GraphBuilder,
    is_digraph: bool,
    /// In a strict graph, which has one edge at most between two vertices, the index of that edge.
    strict_edges: Option<HashMap<[u32; 2], usize>>,
    /// A subgraph that is named again goes on where it ended.
    subgraphs: HashMap<String, Scope>,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    token: Token<'a>,
    line: usize,
    current: PartialGraph,
    limits: &'a Limits,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, limits: &'a Limits) -> Result<Self> {
        let mut tokens = Tokens::new(text);
        let (token, line) = tokens.next()?;
        Ok(Self { tokens, token, line, current: PartialGraph::default(), limits })
    }

    fn advance(&mut self) -> Result<Token<'a>> {
        self.limits.check()?;
        let next;
        (next, self.line) = self.tokens.next()?;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn is(&self, fixed: &'static str) -> bool {
        self.token == Token::Fixed(fixed)
    }

    fn accept(&mut self, fixed: &'static str) -> Result<bool> {
        if self.is(fixed) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn expected(&self, what: &str) -> Error {
        mistake(self.line, format!("expected {what}, not {}", self.token))
    }

    fn optional_name(&mut self) -> Result<Option<Cow<'a, str>>> {
        let Token::Name(name) = &mut self.token else { return Ok(None) };
        let name = std::mem::take(name);
        self.advance().map(|_| Some(name))
    }

    fn name(&mut self, what: &str) -> Result<Cow<'a, str>> {
        self.optional_name()?.ok_or_else(|| self.expected(what))
    }

    /// All before the brace.
    fn heading(&mut self) -> Result<PartialGraph> {
        let strict_edges = self.accept("strict")?.then(HashMap::default);
        let is_digraph = self.accept("digraph")?;
        if !is_digraph && !self.accept("graph")? {
            return Err(self.expected("`graph` or `digraph`"));
        }
        self.optional_name()?;
        if !self.is("{") {
            return Err(self.expected("`{`"));
        }
        Ok(PartialGraph { is_digraph, strict_edges, ..PartialGraph::default() })
    }

    fn body(&mut self, mut scope: Scope, depth: usize) -> Result<Scope> {
        let opened = self.line;
        if depth > MAX_NESTING {
            return Err(mistake(opened, format!("subgraphs lie at most {MAX_NESTING} deep in one another")));
        }
        if !self.accept("{")? {
            return Err(self.expected("`{`"));
        }
        while !self.accept("}")? {
            if self.token == Token::End {
                return Err(mistake(opened, "this `{` is never closed"));
            } else if self.accept("edge")? {
                scope.direction = self.attributes(true)?.or(scope.direction);
            } else if self.accept("node")? || self.accept("graph")? {
                self.attributes(true)?;
            } else if !self.accept(";")? {
                self.statement(&mut scope, depth)?;
            }
        }
        scope.vertices.sort_unstable();
        scope.vertices.dedup();
        Ok(scope)
    }

    /// `name = value`, or a chain of one or more ends with its attributes.
    fn statement(&mut self, scope: &mut Scope, depth: usize) -> Result<()> {
        let (line, first) = (self.line, self.optional_name()?);
        if first.is_some() && self.accept("=")? {
            return self.name("a value").map(drop);
        }
        let mut ends = vec![self.end(first, scope, depth)?];
        let (link, other, kind) = if self.current.is_digraph { ("->", "--", "digraph") } else { ("--", "->", "graph") };
        while self.accept(link)? {
            let name = self.optional_name()?;
            ends.push(self.end(name, scope, depth)?);
        }
        if self.is(other) {
            return Err(mistake(self.line, format!("the edges of a {kind} are written `{link}`, not `{other}`"))
                .with_hint("in a digraph, a -> b [dir=none] is an edge without an arrow"));
        }
        let own = self.attributes(false)?;
        for pair in ends.windows(2) {
            for (&from, &to) in itertools::iproduct!(&pair[0], &pair[1]) {
                self.limits.check()?;
                self.current.join(from, to, own, scope.direction).map_err(|error| error.on_line(line))?;
            }
        }
        if depth > 0 {
            scope.vertices.extend(ends.into_iter().flatten());
        }
        Ok(())
    }

    /// The vertices of a list that begins with `name`, or else of a subgraph.
    fn end(&mut self, name: Option<Cow<'a, str>>, outer: &Scope, depth: usize) -> Result<Vec<u32>> {
        let Some(mut name) = name else { return self.subgraph(outer, depth) };
        let mut vertices = Vec::new();
        loop {
            vertices.push(self.current.graph.vertex(&name).map_err(|error| error.on_line(self.line))?);
            while self.accept(":")? {
                self.name("a port")?;
            }
            if !self.accept(",")? {
                return Ok(vertices);
            }
            name = self.name("a vertex")?;
        }
    }

    fn subgraph(&mut self, outer: &Scope, depth: usize) -> Result<Vec<u32>> {
        let name = match self.accept("subgraph")? {
            true => self.optional_name()?,
            false if self.is("{") => None,
            false => return Err(self.expected("a vertex")),
        };
        let earlier = name.as_ref().and_then(|name| self.current.subgraphs.remove(&**name)).unwrap_or_default();
        let scope = self.body(Scope { direction: earlier.direction.or(outer.direction), ..earlier }, depth + 1)?;
        if let Some(name) = name {
            self.current.subgraphs.insert(name.into(), scope.clone());
        }
        Ok(scope.vertices)
    }

    /// Reads lists in brackets, and gives the last `dir` in them.
    fn attributes(&mut self, are_required: bool) -> Result<Option<Direction>> {
        if are_required && !self.is("[") {
            return Err(self.expected("`[`").with_hint("a vertex called node, edge or graph goes in double quotes"));
        }
        let mut direction = None;
        while self.accept("[")? {
            while !self.accept("]")? {
                let key = self.name("an attribute or `]`")?;
                if !self.accept("=")? {
                    return Err(self.expected(&format!("`=` after {}", excerpt(&key))));
                }
                direction = match (&*key, &*self.name("a value")?) {
                    ("dir", "forward") => Some(Direction::Forward),
                    ("dir", "back") => Some(Direction::Back),
                    ("dir", "both" | "none") => Some(Direction::Both),
                    _ => direction,
                };
                let _is_parted = self.accept(",")? || self.accept(";")?;
            }
        }
        Ok(direction)
    }
}

impl PartialGraph {
    fn join(&mut self, from: u32, to: u32, own: Option<Direction>, default: Option<Direction>) -> Result<()> {
        let edge = match own.or(default) {
            Some(Direction::Back) => Edge { from: to, to: from, directed: true },
            Some(Direction::Forward) => Edge { from, to, directed: true },
            Some(Direction::Both) => Edge { from, to, directed: false },
            None => Edge { from, to, directed: self.is_digraph },
        };
        let (ends, next) = (if self.is_digraph || from < to { [from, to] } else { [to, from] }, self.graph.edges.len());
        match self.strict_edges.as_mut().map(|edges| *edges.entry(ends).or_insert(next)) {
            Some(earlier) if earlier < next && own.is_some() => self.graph.edges[earlier] = edge,
            Some(earlier) if earlier < next => {}
            _ => self.graph.edge(edge.from, edge.to, edge.directed)?,
        }
        Ok(())
    }
}
