//! Games on graphs whose moves the user writes as a function. Pieces are solved apart, and once for each shape.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use base::error::{Error, Result};
use data::{Datum, Definition, Function, exactly, function};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{Flow, Hints, Lab, Packed, Presentation, Rules, Stop, Theorems, Visit, stopped_early};
use graphs::{Graph, Shape};
use itertools::Itertools;
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "graph_game(graph -> graphs)(graph)",
    summary: "Your own rules on a graph: a function from a graph, and the player if it has two parameters, to the list \
              of its options. It has to treat isomorphic graphs alike, and change one component in a move.",
    example: "graph_game(g -> [without_vertices(g, e) for e in edges(g)])(grid(2, 3))",
    meaning: function!(|[rule], _| {
        Ok(Datum::ruleset(GraphGame(rule.function("a rule")?.clone()), |rules, arguments, lab| {
            let [graph] = exactly(arguments, "graph_game(rule)(graph)")?;
            rules.spot_check(graph.graph()?, lab)?;
            Ok(Position::new(rules.clone(), [Piece::Named(graph.graph()?.clone())]))
        }))
    }),
}];

/// A rule is tried on a graph, and on its first options, if it has at most so many vertices and edges.
const LARGEST_CHECKED: usize = 400;
const OPTIONS_CHECKED: usize = 4;
/// A rule with more moves than this is not checked.
const MOST_MOVES_CHECKED: usize = 2000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct GraphGame(Function);

/// Play is on named vertices, and the solvers turn its parts into shapes. One with arrows or loops keeps its names.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Piece {
    Named(Arc<Graph>),
    Shape(Shape),
}

impl Packed for Piece {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        if let Self::Shape(shape) = self { shape.pack(words) } else { None }
    }

    fn unpack(words: &mut &[u64]) -> Self {
        Self::Shape(Shape::unpack(words))
    }
}

impl Piece {
    fn graph(&self) -> Arc<Graph> {
        match self {
            Self::Named(graph) => graph.clone(),
            Self::Shape(shape) => Arc::new(shape.graph()),
        }
    }
}

/// The degrees in each component, which isomorphic graphs share.
type Profile = Vec<Vec<usize>>;

fn profile(graph: &Graph) -> Profile {
    let degrees =
        |piece: Graph| (0..piece.vertices as u32).map(|vertex| piece.successors(vertex).len()).sorted().collect();
    graph.components().into_iter().map(degrees).sorted().collect()
}

impl GraphGame {
    fn has_players(&self) -> bool {
        self.0.parameters() == Some(2)
    }

    fn each_option(
        &self,
        graph: Arc<Graph>,
        player: Player,
        lab: &Lab,
        visit: &mut dyn FnMut(&Arc<Graph>) -> Flow,
    ) -> Flow {
        let (given, mut visitor_stopped) = (Datum::Graph(graph), false);
        let arguments = [given.clone(), Datum::Player(Some(player))];
        let walk = self.0.stream(&arguments[..1 + usize::from(self.has_players())], lab, &mut |option: Datum| {
            let Datum::Graph(option) = &option else { return Err(option.mismatch("each option", "a graph").into()) };
            visit(option).inspect_err(|_| visitor_stopped = true)
        });
        let blame = |error| self.blame(&given, error).into();
        match walk {
            Ok(Some(nonsense)) => Err(blame(nonsense.mismatch("what a rule gives", "a list of graphs"))),
            Err(Stop::Failed(error)) if !visitor_stopped => Err(blame(error)),
            other => other.map(drop),
        }
    }

    fn blame(&self, graph: &Datum, error: Error) -> Error {
        self.0.blame(error, format!("for the graph {}", graph.shortened(200)))
    }

    /// Tries the rule on a graph and on a few of its options. It proves nothing.
    fn spot_check(&self, graph: &Arc<Graph>, lab: &Lab) -> Result<()> {
        for &player in &Player::BOTH[..1 + usize::from(self.has_players())] {
            let options = self.checked_options(graph, player, lab)?;
            for option in options.iter().step_by(options.len().div_ceil(OPTIONS_CHECKED).max(1)) {
                self.checked_options(option, player, lab)?;
            }
        }
        Ok(())
    }

    /// Fails if the options of a graph are not those of its components. A graph that is too large to try gives none.
    fn checked_options(&self, graph: &Arc<Graph>, player: Player, lab: &Lab) -> Result<Vec<Arc<Graph>>> {
        if graph.vertices + graph.edges.len() > LARGEST_CHECKED {
            return Ok(Vec::new());
        }
        let direct = self.options_if_few(graph.clone(), player, lab)?;
        if let (Some(direct), Some(by_pieces)) = (&direct, self.profiles_by_pieces(graph, player, lab)?)
            && direct.iter().map(|to| profile(to)).collect::<BTreeSet<_>>() != by_pieces
        {
            let error = Error::input(
                "this rule gives other moves when the components are taken apart and their vertices renamed",
            )
            .with_hint(
                "graph_game needs a rule that does neither; impartial(…) and partizan(…) take any rule on graphs",
            );
            return Err(self.blame(&Datum::Graph(graph.clone()), error));
        }
        Ok(direct.unwrap_or_default())
    }

    /// What the moves in each component would leave, when it stands alone under other names.
    fn profiles_by_pieces(&self, graph: &Graph, player: Player, lab: &Lab) -> Result<Option<BTreeSet<Profile>>> {
        let (whole, mut profiles) = (profile(graph), BTreeSet::new());
        for piece in graph.components() {
            let (own, mut others) = (profile(&piece).remove(0), whole.clone());
            others.remove(whole.iter().position(|degrees| *degrees == own).unwrap_or(0));
            let renamed = if piece.is_simple() { piece.renumbered_backwards() } else { piece };
            let Some(options) = self.options_if_few(Arc::new(renamed), player, lab)? else { return Ok(None) };
            profiles.extend(options.iter().map(|to| profile(to).into_iter().chain(others.clone()).sorted().collect()));
        }
        Ok(Some(profiles))
    }

    fn options_if_few(&self, graph: Arc<Graph>, player: Player, lab: &Lab) -> Result<Option<Vec<Arc<Graph>>>> {
        let mut options = Vec::new();
        let is_cut = stopped_early(self.each_option(graph, player, lab, &mut |option| {
            options.push(option.clone());
            if options.len() > MOST_MOVES_CHECKED { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        Ok((!is_cut).then_some(options))
    }
}

impl Rules for GraphGame {
    type State = Piece;

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Piece, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.each_option(from.graph(), player, lab, &mut |option| visit(None, &[Piece::Named(option.clone())]))
    }

    fn is_partizan(&self, _piece: &Piece) -> bool {
        self.has_players()
    }

    fn split(&self, piece: &Piece, visit: &mut impl FnMut(&Piece) -> Flow) -> Flow {
        let Piece::Named(graph) = piece else { return visit(piece) };
        graph.components().into_iter().try_for_each(|part| visit(&Piece::Named(Arc::new(part))))
    }

    fn part_form<'a>(&self, part: &'a Piece) -> Cow<'a, Piece> {
        match part {
            Piece::Named(graph) if graph.is_simple() => Cow::Owned(Piece::Shape(Shape::of(graph.adjacency()))),
            _ => Cow::Borrowed(part),
        }
    }

    fn own_nesting(&self) -> usize {
        self.0.nesting()
    }
}

impl Presentation for GraphGame {
    fn name(&self) -> String {
        format!("graph_game({})", self.0.text())
    }

    fn portable_name(&self, _pieces: &[Piece]) -> Option<String> {
        Some(format!("graph_game({})", Datum::Function(self.0.clone()).source()?))
    }

    fn arguments(&self, piece: &Piece) -> String {
        piece.graph().to_string()
    }

    fn move_name(&self, _from: &Piece, to: &[Piece]) -> String {
        format!("to {}", to.iter().map(|piece| self.arguments(piece)).join(" + "))
    }

    fn drawing(&self, piece: &Piece) -> Option<Drawing> {
        Some(Drawing::of_graph(&piece.graph(), |_| Cell::Empty))
    }
}

impl Hints for GraphGame {}

impl Theorems for GraphGame {}
