//! Node Kayles: remove a vertex with its neighbours.

#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::iter;
use std::sync::{Arc, LazyLock};

use base::error::{Error, Result};
use base::number::Count;
use base::words::join;
use codes::heap_rule::{HeapRule, OctalCode};
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Flow, Hints, Lab, Method, Packed, Presentation, Rules, Theorems, Verdict, Visit};
use engine::solve::heap_values::heap_grundy;
use graphs::{Adjacency, Graph, Pieces, Shape};
use smallvec::SmallVec;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "node_kayles(graph)",
    summary: "Remove a vertex with its neighbours. A second argument lists the vertices that are still there.",
    example: "node_kayles(grid(3, 4))",
    meaning: Meaning::Constant(|| {
        Datum::ruleset(NodeKayles, |_, arguments, lab| Ok(Position::new(NodeKayles, [read(arguments, lab)?])))
    }),
}];

static DAWSON: LazyLock<Arc<HeapRule>> =
    LazyLock::new(|| Arc::new(HeapRule::Octal(OctalCode::parse("0.137").expect("the code is octal"))));

/// The graph is no part of the ruleset, so what is learnt on one graph serves on all.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct NodeKayles;

/// Play is on a `Board`, and the solvers turn its parts into shapes.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Remains {
    Board(Arc<Board>),
    Shape(Shape),
}

impl Packed for Remains {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        if let Self::Shape(shape) = self { shape.pack(words) } else { None }
    }

    fn unpack(words: &mut &[u64]) -> Self {
        Self::Shape(Shape::unpack(words))
    }
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Board {
    /// Ascending.
    left: Vec<u32>,
    graph: Arc<Graph>,
}

fn read(arguments: &[Datum], lab: &Lab) -> Result<Remains> {
    let (graph, left) = match arguments {
        [graph] => (graph.graph()?, (0..graph.graph()?.vertices as u32).collect()),
        [graph, left] => (graph.graph()?, left.vertices(graph.graph()?, "the vertices that are still there", lab)?),
        _ => return Err(Error::input("node_kayles takes a graph").with_hint("write node_kayles(grid(3, 4))")),
    };
    graph.require_undirected("node_kayles")?;
    Ok(Remains::Board(Arc::new(Board { left, graph: graph.clone() })))
}

impl Board {
    /// With the vertices numbered by their places in `left`.
    fn adjacency(&self) -> Adjacency {
        self.graph.adjacency().induced(&self.left, |vertex| self.left.binary_search(&vertex).ok().map(|at| at as u32))
    }

    fn with(&self, left: Vec<u32>) -> Remains {
        Remains::Board(Arc::new(Self { left, graph: self.graph.clone() }))
    }

    fn take(&self, vertex: u32, lab: &Lab, visit: &mut impl Visit<NodeKayles>) -> Flow {
        lab.limits.check()?;
        let stays = |other: &u32| *other != vertex && self.graph.successors(vertex).binary_search(other).is_err();
        let left = self.left.iter().copied().filter(stays).collect();
        visit(Some(&|| self.graph.vertex_name(vertex as usize)), &[self.with(left)])
    }

    /// The vertices of each piece from end to end, if all the pieces are paths.
    fn paths(&self) -> Option<Vec<Vec<u32>>> {
        let graph = self.adjacency();
        let in_line = |piece: &[u32]| {
            let end = *piece.iter().find(|&&vertex| graph.of(vertex).len() < 2)?;
            let onward =
                |&(last, vertex): &(u32, u32)| Some((vertex, *graph.of(vertex).iter().find(|&&next| next != last)?));
            let is_path = piece.iter().all(|&vertex| graph.of(vertex).len() <= 2);
            is_path.then(|| {
                iter::successors(Some((end, end)), onward).map(|(_, vertex)| self.left[vertex as usize]).collect()
            })
        };
        Pieces::of(&graph, iter::empty()).iter().map(in_line).collect()
    }
}

/// The paths on either side when vertex `at` of a path is taken. They may be empty.
fn sides(vertices: u32, at: u32) -> [u32; 2] {
    [at.saturating_sub(1), (vertices - at).saturating_sub(2)]
}

fn value_of_paths(paths: impl IntoIterator<Item = u32>, lab: &Lab) -> Result<Count> {
    paths.into_iter().try_fold(Count::ZERO, |sum, path| Ok(&sum ^ &heap_grundy(&DAWSON, &path.into(), lab)?.0))
}

impl Rules for NodeKayles {
    type State = Remains;

    fn moves(&self, from: &Remains, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let mut take = |vertex: u32, shapes: &mut dyn Iterator<Item = Shape>| {
            lab.limits.check()?;
            visit(Some(&|| vertex.to_string()), &shapes.map(Remains::Shape).collect::<SmallVec<[_; 4]>>())
        };
        match from {
            Remains::Board(board) => board.left.iter().try_for_each(|&vertex| board.take(vertex, lab, visit)),
            &Remains::Shape(Shape::Path(vertices)) => (0..vertices).try_for_each(|at| {
                take(at, &mut sides(vertices, at).into_iter().filter(|&side| side > 0).map(Shape::Path))
            }),
            Remains::Shape(shape) => {
                let graph = shape.adjacency();
                // The vertices of high degree are last, and leave the least to search.
                (0..graph.vertices() as u32).rev().try_for_each(|vertex| {
                    // Each piece is labelled canonically.
                    lab.limits.spend(8 * graph.vertices() as u64)?;
                    let gone = graph.of(vertex).iter().copied().chain([vertex]);
                    take(vertex, &mut Pieces::of(&graph, gone).shapes(&graph))
                })
            }
        }
    }

    fn split(&self, remains: &Remains, visit: &mut impl FnMut(&Remains) -> Flow) -> Flow {
        let Remains::Board(board) = remains else { return visit(remains) };
        Pieces::of(&board.adjacency(), iter::empty()).iter().try_for_each(|piece| {
            let mut left: Vec<_> = piece.iter().map(|&at| board.left[at as usize]).collect();
            left.sort_unstable();
            visit(&board.with(left))
        })
    }

    fn part_form<'a>(&self, part: &'a Remains) -> Cow<'a, Remains> {
        match part {
            Remains::Board(board) => Cow::Owned(Remains::Shape(Shape::of(&board.adjacency()))),
            Remains::Shape(_) => Cow::Borrowed(part),
        }
    }
}

impl Presentation for NodeKayles {
    fn name(&self) -> String {
        "node_kayles".into()
    }

    fn arguments(&self, remains: &Remains) -> String {
        match remains {
            Remains::Board(board) if board.left.len() == board.graph.vertices => board.graph.to_string(),
            Remains::Board(board) => {
                let left = board.left.iter().map(|&vertex| board.graph.vertex_argument(vertex));
                format!("{}, [{}]", board.graph, join(left, ", "))
            }
            Remains::Shape(Shape::Path(vertices)) => format!("path({vertices})"),
            Remains::Shape(shape) => {
                format!("graph(\"{}\")", join(shape.edges().1.iter().map(|(a, b)| format!("{a}-{b}")), ", "))
            }
        }
    }

    fn drawing(&self, remains: &Remains) -> Option<Drawing> {
        let Remains::Board(board) = remains else { return None };
        let holds = |vertex| if board.left.binary_search(&vertex).is_ok() { Cell::Empty } else { Cell::Blocked };
        Some(Drawing::of_graph(&board.graph, holds))
    }
}

impl Hints for NodeKayles {
    fn hardness(&self, part: &Remains) -> Option<u32> {
        Some(match part {
            Remains::Board(board) => board.left.len() as u32,
            Remains::Shape(shape) => shape.vertices(),
        })
    }
}

impl Theorems for NodeKayles {
    fn known_grundy(&self, part: &Remains, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some(match *part {
            Remains::Shape(Shape::Path(vertices)) => {
                (value_of_paths([vertices], lab)?, Method::Theorem("a path is a row of Dawson's chess"))
            }
            Remains::Shape(Shape::Cycle(vertices)) => (
                u32::from(value_of_paths([vertices - 3], lab)?.is_zero()).into(),
                Method::Theorem("every move on a cycle leaves the same row of Dawson's chess"),
            ),
            // No move takes its own partner, and the two together leave the rest with a mirror.
            Remains::Shape(ref shape) if shape.vertices().is_multiple_of(2) && shape.adjacency().has_mirror() => {
                (Count::ZERO, Method::MIRROR)
            }
            _ => return Ok(None),
        }))
    }

    fn candidate_moves(&self, from: &Remains, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Remains::Board(board) = from else { return self.moves(from, Player::EITHER, lab, visit) };
        let Some(paths) = board.paths() else { return self.moves(from, Player::EITHER, lab, visit) };
        let change = target ^ &value_of_paths(paths.iter().map(|path| path.len() as u32), lab)?;
        let mut vertices = Vec::new();
        for path in paths {
            let needed = &change ^ &value_of_paths([path.len() as u32], lab)?;
            for (at, &vertex) in (0..).zip(&path) {
                if value_of_paths(sides(path.len() as u32, at), lab)? == needed {
                    vertices.push(vertex);
                }
            }
        }
        vertices.sort_unstable();
        vertices.into_iter().try_for_each(|vertex| board.take(vertex, lab, visit))
    }
}
