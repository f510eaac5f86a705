//! Hackenbush: cut an edge of your colour, and whatever no longer reaches the ground goes with it.

mod notation;
mod spanning_tree;
mod theorems;

use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use data::{Datum, Definition, Meaning};
use engine::position::Position;
use engine::rules::drawing::{self, Cell, Drawing, Vertex};
use engine::rules::{Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::{Player, Value};

use spanning_tree::SpanningTree;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "hackenbush(picture)",
        summary: "Left cuts blue edges, Right red, either green; what loses the ground, vertex 0, falls. A picture is a \
              stalk such as \"BRG\", a list of edges between numbers or names, or a graph, which is all green.",
        example: "hackenbush(\"0-1:B, 1-2:R, 1-3:G, 2-3:G, 0-4:G, 4-4:R, 0-4:B\")",
        meaning: Meaning::Constant(|| ruleset(false)),
    },
    Definition {
        usage: "childish_hackenbush(picture)",
        summary: "As Hackenbush, but a blue or red edge may be cut only if no other edge falls. It takes the same text, or a graph.",
        example: "childish_hackenbush(\"0-1:B, 1-2:B, 2-3:R, 3-0:R, 2-4:G, 4-5:R\")",
        meaning: Meaning::Constant(|| ruleset(true)),
    },
];

fn ruleset(is_childish: bool) -> Datum {
    Datum::ruleset(Hackenbush { names: None, is_childish }, |rules, arguments, _| {
        notation::read(rules.clone(), arguments).map(|(rules, picture)| Position::new(rules, [picture]))
    })
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Edge {
    ends: [u32; 2],
    /// `None` is green.
    owner: Option<Player>,
}

engine::packed_by_fields!(Edge: ends, owner);

/// Edges that all reach the ground.
type Picture = Arc<[Edge]>;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Hackenbush {
    /// `None` where the vertices are known by their numbers.
    names: Option<Arc<[String]>>,
    is_childish: bool,
}

impl Hackenbush {
    fn vertex_name(&self, vertex: u32) -> String {
        self.names.as_ref().map_or_else(|| vertex.to_string(), |names| names[vertex as usize].clone())
    }
}

fn cuts(
    rules: &Hackenbush,
    picture: &Picture,
    may_cut: impl Fn(&Edge) -> bool,
    lab: &Lab,
    visit: &mut impl Visit<Hackenbush>,
) -> Flow {
    for (index, cut) in picture.iter().enumerate().filter(|(_, edge)| may_cut(edge)) {
        lab.limits.check()?;
        let rest = [&picture[..index], &picture[index + 1..]].concat();
        let tree = SpanningTree::of(&rest);
        if rules.is_childish && cut.owner.is_some() && !(0..rest.len()).all(|edge| tree.holds_up(edge)) {
            continue;
        }
        let standing = rest.iter().enumerate().filter(|&(edge, _)| tree.holds_up(edge)).map(|(_, edge)| *edge);
        let name = || match picture[..index].iter().filter(|earlier| earlier.ends == cut.ends).count() {
            0 => format!("cut {}", notation::ends(rules, cut)),
            earlier => format!("cut {} ({})", notation::ends(rules, cut), earlier + 1),
        };
        visit(Some(&name), &[standing.collect()])?;
    }
    Ok(())
}

impl Rules for Hackenbush {
    type State = Picture;

    const HAS_PARTIZAN: bool = true;

    fn moves(&self, picture: &Picture, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        cuts(self, picture, |edge| edge.owner != Some(player.opponent()), lab, visit)
    }

    fn moves_of_either(&self, picture: &Picture, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        cuts(self, picture, |_| true, lab, visit)
    }

    fn is_partizan(&self, picture: &Picture) -> bool {
        picture.iter().any(|edge| edge.owner.is_some())
    }

    /// Parts meet only at the ground.
    fn split(&self, picture: &Picture, visit: &mut impl FnMut(&Picture) -> Flow) -> Flow {
        SpanningTree::of(picture)
            .parts()
            .iter()
            .try_for_each(|part| visit(&part.iter().map(|&edge| picture[edge]).collect()))
    }

    fn swapped(&self, picture: &Picture) -> Option<Picture> {
        Some(picture.iter().map(|edge| Edge { owner: edge.owner.map(Player::opponent), ..*edge }).collect())
    }
}

impl Presentation for Hackenbush {
    fn name(&self) -> String {
        if self.is_childish { "childish_hackenbush" } else { "hackenbush" }.into()
    }

    fn portable_name(&self, _pictures: &[Picture]) -> Option<String> {
        let names = self.names.iter().flat_map(|names| names.iter()).map(|name| format!(" {}:{name}", name.len()));
        Some(self.name() + &names.collect::<String>())
    }

    fn arguments(&self, picture: &Picture) -> String {
        notation::write(self, picture)
    }

    fn drawing(&self, picture: &Picture) -> Option<Drawing> {
        let tree = SpanningTree::of(picture);
        let edges = picture.iter().zip(&tree.ends).map(|(edge, &[from, to])| drawing::Edge {
            from,
            to,
            owner: edge.owner,
            directed: false,
        });
        let mut vertices = vec![Vertex { name: "0".into(), holds: Cell::Empty }; tree.down.len()];
        for (edge, ends) in picture.iter().zip(&tree.ends) {
            edge.ends.iter().zip(ends).for_each(|(&end, &vertex)| vertices[vertex].name = self.vertex_name(end));
        }
        Some(Drawing::Graph { vertices, edges: edges.collect(), ground: Some(0) })
    }
}

impl Hints for Hackenbush {}

impl Theorems for Hackenbush {
    fn known_grundy(&self, picture: &Picture, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some((theorems::green_value(picture).into(), Method::Theorem("fusion and the colon principle"))))
    }

    fn known_value(&self, picture: &Picture, lab: &Lab) -> Result<Option<Verdict<Value>>> {
        if self.is_childish {
            return Ok(None);
        }
        Ok(theorems::tree_value(picture, lab)?
            .map(|value| (value, Method::Theorem("the colon principle, from the leaves down"))))
    }
}
