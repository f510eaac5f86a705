//! Graphs that games are played on.

mod adjacency;
mod canonical;
mod derived;
pub mod files;
mod held;
mod mirror;
pub mod notation;
mod partition;
mod shape;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::OnceLock;

use base::error::{Error, Result};
use base::words::quoted;
use foldhash::fast::FixedState;
use indexmap::IndexSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

pub use adjacency::Adjacency;
pub use held::HeldGraphs;
pub use shape::{Pieces, Shape};

/// The most vertices, and the most edges.
const MAX_SIZE: usize = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub directed: bool,
}

impl Edge {
    /// `a-b` or `a->b`.
    fn written<T: fmt::Display>(&self, name: impl Fn(u32) -> T) -> String {
        format!("{}{}{}", name(self.from), if self.directed { "->" } else { "-" }, name(self.to))
    }
}

/// Loops and parallel edges are allowed. A graph is known by the call that makes it.
#[derive(Debug)]
pub struct Graph {
    /// With its hash: a position is hashed far more often than a large graph could be. A graph that a rule makes is
    /// seldom written at all.
    notation: OnceLock<(String, u64)>,
    pub vertices: usize,
    names: Names,
    pub edges: Vec<Edge>,
    adjacency: OnceLock<Adjacency>,
    levels: OnceLock<Vec<u32>>,
}

#[derive(Debug)]
enum Names {
    /// The vertices are known by their places.
    Indexes,
    /// Ascending.
    Numbers(Vec<u32>),
    Texts(IndexSet<String>),
}

/// Collects a graph whose vertices have names, and are numbered as they come.
#[derive(Default)]
pub struct GraphBuilder {
    names: IndexSet<String>,
    edges: Vec<Edge>,
}

impl GraphBuilder {
    pub fn vertex(&mut self, name: &str) -> Result<u32> {
        let number = self.names.get_index_of(name).unwrap_or_else(|| self.names.insert_full(name.into()).0);
        check_size(self.names.len())?;
        Ok(number as u32)
    }

    pub fn edge(&mut self, from: u32, to: u32, directed: bool) -> Result<()> {
        self.edges.push(Edge { from, to, directed });
        check_size(self.edges.len())
    }

    pub fn finish(self) -> Graph {
        Graph::new(None, self.names.len(), Names::Texts(self.names), self.edges)
    }

    fn written_as(self, items: &[String]) -> Graph {
        Graph::new(Some(call_of(items)), self.names.len(), Names::Texts(self.names), self.edges)
    }
}

fn call_of(items: &[String]) -> String {
    format!("graph({})", quoted(&items.join(", ")))
}

fn with_hash(notation: String) -> (String, u64) {
    let hash = FixedState::default().hash_one(&notation);
    (notation, hash)
}

impl Graph {
    fn new(notation: Option<String>, vertices: usize, names: Names, edges: Vec<Edge>) -> Self {
        let notation = notation.map_or_else(OnceLock::new, |notation| with_hash(notation).into());
        Self { notation, vertices, names, edges, adjacency: OnceLock::new(), levels: OnceLock::new() }
    }

    /// By default it is written edge by edge. A vertex is listed alone where it would otherwise be met out of turn.
    fn notation(&self) -> &(String, u64) {
        self.notation.get_or_init(|| {
            let name = |vertex: u32| notation::name(&self.vertex_name(vertex as usize));
            let (mut items, mut met) = (Vec::new(), 0);
            for edge @ &Edge { from, to, .. } in &self.edges {
                let end = met.max(from.max(to) + 1);
                let brought = if from + 1 == to { 2 } else { 1 };
                items.extend((met..end.saturating_sub(brought)).map(name));
                items.push(edge.written(name));
                met = end;
            }
            items.extend((met..self.vertices as u32).map(name));
            with_hash(call_of(&items))
        })
    }

    pub fn complete_bipartite(a: usize, b: usize) -> Result<Self> {
        let all = a.saturating_add(b);
        Self::numbered(
            format!("complete_bipartite({a}, {b})"),
            all,
            (0..a).flat_map(|from| (a..all).map(move |to| (from, to))),
        )
    }

    pub fn hypercube(dimension: usize) -> Result<Self> {
        let vertices = 1usize << dimension.min(30);
        let upward =
            |from: usize| (0..dimension).map(move |bit| (from, from | 1 << bit)).filter(|(from, to)| from != to);
        Self::numbered(format!("hypercube({dimension})"), vertices, (0..vertices).flat_map(upward))
    }

    pub fn path(n: usize) -> Result<Self> {
        Self::numbered(format!("path({n})"), n, (1..n).map(|to| (to - 1, to)))
    }

    pub fn cycle(n: usize) -> Result<Self> {
        Self::numbered(format!("cycle({n})"), n, (0..n).map(|from| (from, (from + 1) % n)))
    }

    pub fn complete(n: usize) -> Result<Self> {
        Self::numbered(format!("complete({n})"), n, (0..n).flat_map(|from| (from + 1..n).map(move |to| (from, to))))
    }

    pub fn grid(rows: usize, columns: usize) -> Result<Self> {
        let cells = rows.saturating_mul(columns);
        let onward = |cell: usize| {
            let right = (!(cell + 1).is_multiple_of(columns)).then_some((cell, cell + 1));
            right.into_iter().chain((cell + columns < cells).then_some((cell, cell + columns)))
        };
        Self::numbered(format!("grid({rows}, {columns})"), cells, (0..cells).flat_map(onward))
    }

    fn numbered(notation: String, vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Result<Self> {
        check_size(vertices)?;
        let edges =
            edges.take(MAX_SIZE + 1).map(|(from, to)| Edge { from: from as u32, to: to as u32, directed: false });
        let edges: Vec<_> = edges.collect();
        check_size(edges.len())?;
        Ok(Self::new(Some(notation), vertices, Names::Indexes, edges))
    }

    pub fn vertex_name(&self, vertex: usize) -> String {
        match &self.names {
            Names::Indexes => vertex.to_string(),
            Names::Numbers(numbers) => numbers[vertex].to_string(),
            Names::Texts(texts) => texts[vertex].clone(),
        }
    }

    pub fn vertex_named(&self, name: &str) -> Option<u32> {
        match &self.names {
            Names::Texts(texts) => texts.get_index_of(name).map(|vertex| vertex as u32),
            _ => self.vertex_numbered(name.parse().ok().filter(|number: &u64| number.to_string() == name)?),
        }
    }

    /// The vertex that is called this number.
    pub fn vertex_numbered(&self, number: u64) -> Option<u32> {
        match &self.names {
            Names::Indexes => (number < self.vertices as u64).then_some(number as u32),
            Names::Numbers(numbers) => numbers.binary_search(&number.try_into().ok()?).ok().map(|vertex| vertex as u32),
            Names::Texts(_) => self.vertex_named(&number.to_string()),
        }
    }

    /// The number that a vertex is called, if it is called one.
    pub fn vertex_number(&self, vertex: u32) -> Option<u64> {
        match &self.names {
            Names::Indexes => Some(vertex.into()),
            Names::Numbers(numbers) => Some(numbers[vertex as usize].into()),
            Names::Texts(texts) => {
                texts[vertex as usize].parse().ok().filter(|number: &u64| number.to_string() == texts[vertex as usize])
            }
        }
    }

    /// A vertex as an argument in the language: `3` or `"a"`.
    pub fn vertex_argument(&self, vertex: u32) -> String {
        self.vertex_number(vertex)
            .map_or_else(|| quoted(&self.vertex_name(vertex as usize)).to_string(), |number| number.to_string())
    }

    /// The vertices that one step along an edge or an arrow leads to, ascending and each once.
    #[inline]
    pub fn successors(&self, vertex: u32) -> &[u32] {
        self.adjacency().of(vertex)
    }

    /// The successors of every vertex.
    #[inline]
    pub fn adjacency(&self) -> &Adjacency {
        self.adjacency.get_or_init(|| {
            let backwards = self.edges.iter().filter(|edge| !edge.directed).map(|edge| (edge.to, edge.from));
            let mut steps: Vec<_> = self.edges.iter().map(|edge| (edge.from, edge.to)).chain(backwards).collect();
            steps.sort_unstable();
            steps.dedup();
            Adjacency::of_steps(self.vertices, &steps)
        })
    }

    /// A number for each vertex that no step raises, and that every step lowers from which there is no way back.
    pub fn levels(&self) -> &[u32] {
        self.levels.get_or_init(|| {
            let mut levels = vec![0; self.vertices];
            if self.edges.iter().any(|edge| edge.directed) {
                let steps = |from| self.successors(from).iter().map(move |&to| (from, to));
                let arrows = DiGraph::<(), ()>::from_edges((0..self.vertices as u32).flat_map(steps));
                for (level, component) in (0..).zip(kosaraju_scc(&arrows)) {
                    component.iter().for_each(|vertex| levels[vertex.index()] = level);
                }
            }
            levels
        })
    }

    /// Fails if the graph has an arrow, for a game that has no use for one.
    pub fn require_undirected(&self, game: &str) -> Result<()> {
        let Some(arrow) = self.edges.iter().find(|edge| edge.directed) else { return Ok(()) };
        let [from, to] = [arrow.from, arrow.to].map(|vertex| self.vertex_name(vertex as usize));
        Err(Error::input(format!("{game} is played on edges without arrows, and {from}->{to} has one")))
    }
}

fn check_size(count: usize) -> Result<()> {
    if count > MAX_SIZE {
        return Err(Error::input(format!("a graph has at most {MAX_SIZE} vertices and as many edges")));
    }
    Ok(())
}

impl Ord for Graph {
    fn cmp(&self, other: &Self) -> Ordering {
        if std::ptr::eq(self, other) { Ordering::Equal } else { self.notation().0.cmp(&other.notation().0) }
    }
}

base::compare_by_ord!(Graph);

impl Hash for Graph {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.notation().1);
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.notation().0)
    }
}
