//! Pictures of partizan games and of games on graphs, and the types of the page.

use std::collections::BTreeMap;

use base::limits::Limits;
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing, Edge, Vertex};
use engine::rules::{Flow, Hints, Lab, Presentation, Rules, Store, Theorems, Visit};
use itertools::Itertools;
use ts_rs::{Config, TS, TypeVisitor};
use values::{Outcome, Player};

use super::{picture, protocol};
use crate::study::game_graph::{Shape, game_graph};

/// Left takes one counter and Right takes two. Its picture is whatever a test needs.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct OneOrTwo {
    ground: Option<usize>,
}

impl Rules for OneOrTwo {
    type State = u8;

    fn moves(&self, heap: &u8, player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        heap.checked_sub(if player == Player::Left { 1 } else { 2 }).map_or(Ok(()), |rest| visit(None, &[rest]))
    }

    fn is_partizan(&self, _heap: &u8) -> bool {
        true
    }
}

impl Presentation for OneOrTwo {
    fn name(&self) -> String {
        "one_or_two".into()
    }

    fn arguments(&self, heap: &u8) -> String {
        heap.to_string()
    }

    fn drawing(&self, _heap: &u8) -> Option<Drawing> {
        let (left, right) = (Some(Player::Left), Some(Player::Right));
        let holds = |index| if index == 1 && self.ground.is_none() { Cell::Stone(Player::Left) } else { Cell::Empty };
        let vertices = (0..5).map(|index| Vertex { name: index.to_string(), holds: holds(index) }).collect();
        let edges =
            [(0, 1, left), (0, 2, right), (1, 2, None), (1, 3, left), (3, 1, right), (3, 3, None), (2, 4, None)];
        let edges = edges.map(|(from, to, owner)| Edge { from, to, owner, directed: to == 4 && self.ground.is_none() });
        Some(Drawing::Graph { vertices, edges: edges.into(), ground: self.ground })
    }
}

impl Hints for OneOrTwo {}

impl Theorems for OneOrTwo {}

#[test]
fn a_partizan_graph_has_four_outcomes_and_tells_the_players_apart() {
    let (limits, store) = (Limits::default(), Store::default());
    let game = Position::new(OneOrTwo { ground: None }, [4]);
    let graph = game_graph(&game, Shape::Graph, &Lab::new(&limits, &store, true)).unwrap();
    assert_eq!(graph.outcomes, [Outcome::Left, Outcome::Previous, Outcome::Next, Outcome::Left, Outcome::Previous]);
    let picture = picture::figure(&graph.record(&limits).unwrap(), &limits).unwrap().svg();
    // Right's three moves, and two samples in the legend.
    assert_eq!(picture.matches("stroke-dasharray").count(), 5);
}

#[test]
fn a_graph_shows_each_edge_and_each_vertex_above_the_ground() {
    for (ground, circles) in [(Some(0), 4), (None, 6)] {
        let picture =
            picture::figure(&Position::new(OneOrTwo { ground }, [0]).into(), &Limits::default()).unwrap().svg();
        assert_eq!(picture.matches("<circle").count(), circles);
        assert_eq!(picture.matches("fill=\"none\"").count(), 7);
        assert_eq!(picture.matches("stroke-dasharray").count(), 2);
        assert!(!picture.contains("NaN"));
    }
}

/// The TypeScript for each type that is visited and for all that it uses, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + ?Sized + 'static>(&mut self) {
        // A seed is a JSON number like any other.
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            let declaration = format!("{}export {}", T::docs().unwrap_or_default(), T::decl(&config));
            self.0.insert(T::ident(&config), declaration.lines().map(str::trim_end).join("\n"));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_page_has_the_types_of_the_protocol() {
    let mut types = Declarations::default();
    types.visit::<protocol::Request>();
    types.visit::<protocol::Reply>();
    types.visit::<protocol::Scene>();
    types.visit::<crate::check::rule::Reading>();
    let header =
        "// Written from crates/reports/src/view/protocol.rs by `UPDATE_EXPECT=1 cargo test -p bouton-reports`.";
    let typescript = format!("{header}\n\n{}\n", types.0.values().join("\n\n"));
    expect_test::expect_file!["../../../../web/src/generated.ts"].assert_eq(&typescript);
}
