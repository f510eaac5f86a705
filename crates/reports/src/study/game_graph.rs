//! The graph or the tree of a game that is small enough to look at.

use base::digraph::{Digraph, Explorer};
use base::error::{Error, Result};
use data::Datum;
use engine::position::{Position, Which};
use engine::rules::Lab;
use engine::solve::loopy::{PlayGraph, turn};
use values::{Outcome, Player};

const MAX_GRAPH_POSITIONS: usize = 60;
const MAX_TREE_NODES: usize = 150;
const MAX_MOVES: usize = 300;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Graph,
    Tree,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Arrow {
    pub from: usize,
    pub to: usize,
    /// `None` in an impartial game.
    pub player: Option<Player>,
}

/// Position 0 is the start, and every arrow leads to a later position unless it closes a cycle.
pub struct GameGraph {
    pub shape: Shape,
    pub positions: Vec<Position>,
    pub outcomes: Vec<Outcome>,
    pub arrows: Vec<Arrow>,
}

pub fn game_graph(game: &Position, shape: Shape, lab: &Lab) -> Result<GameGraph> {
    let (positions, arrows) = explore(game, shape, lab)?;
    let (positions, arrows) = in_order_of_play(positions, arrows);
    let outcomes = outcomes(positions.len(), &arrows, game.mode().misere, lab)?;
    Ok(GameGraph { shape, positions, outcomes, arrows })
}

fn explore(game: &Position, shape: Shape, lab: &Lab) -> Result<(Vec<Position>, Vec<Arrow>)> {
    let players: &[_] = if game.is_partizan() { &[Some(Player::Left), Some(Player::Right)] } else { &[None] };
    let (name, most, hint) = match shape {
        Shape::Graph => ("graph", MAX_GRAPH_POSITIONS, "census(g) gives the size of a game"),
        Shape::Tree => ("tree", MAX_TREE_NODES, "game_graph(g) shows each position only once"),
    };
    let (mut positions, mut arrows) = (vec![game.clone()], Vec::new());
    // In a tree no two nodes are the same.
    let key = |game: &Position, number| if shape == Shape::Graph { Ok(game.normal_pieces()) } else { Err(number) };
    let (mut explorer, mut numbers) = (Explorer::starting_at(key(game, 0)), 0..);
    while let Some(from) = explorer.next().and(numbers.next()) {
        let position = positions[from].clone();
        for &player in players {
            position.each_move(Which::All(player.unwrap_or(Player::EITHER)), lab, &mut |_, option| {
                let to = explorer.meet(key(&option, positions.len()), None, lab.limits)? as usize;
                if to == positions.len() {
                    // The terms of a sum keep their places, as they have no order that is the same in every build.
                    let is_tidied = shape == Shape::Graph && option.terms().is_none();
                    positions.push(if is_tidied { option.normal_form() } else { option });
                }
                let arrow = Arrow { from, to, player };
                arrows.extend((!arrows.contains(&arrow)).then_some(arrow));
                if positions.len() <= most && arrows.len() <= MAX_MOVES {
                    return Ok(());
                }
                let excess =
                    if positions.len() > most { format!("{most} positions") } else { format!("{MAX_MOVES} moves") };
                if shape == Shape::Tree && game.is_loopy(lab)? {
                    return Err(game.lacks("finite tree", "its game_graph", lab).into());
                }
                let game = Datum::from(game.clone()).brief();
                let message = format!("the game {name} of {game} is too large to show: it has more than {excess}");
                Err(Error::input(message).with_hint(hint).into())
            })?;
        }
    }
    Ok((positions, arrows))
}

/// Renumbers the positions so that each comes after all that lead to it. A cycle begins where play first meets it.
fn in_order_of_play(positions: Vec<Position>, arrows: Vec<Arrow>) -> (Vec<Position>, Vec<Arrow>) {
    let mut number = vec![None; positions.len()];
    let mut ordered = Vec::new();
    let closing = closing_arrows(positions.len(), &arrows);
    let waits = |at: usize, number: &[Option<usize>]| {
        arrows.iter().zip(&closing).any(|(arrow, closes)| arrow.to == at && !closes && number[arrow.from].is_none())
    };
    while let Some(next) = (0..positions.len()).find(|&at| number[at].is_none() && !waits(at, &number)) {
        number[next] = Some(ordered.len());
        ordered.push(positions[next].clone());
    }
    let number: Vec<usize> = number.into_iter().flatten().collect();
    let renumbered = |arrow: Arrow| Arrow { from: number[arrow.from], to: number[arrow.to], ..arrow };
    (ordered, arrows.into_iter().map(renumbered).collect())
}

/// For each arrow, whether it is on a cycle and leads to a position that was found no later than its own.
fn closing_arrows(positions: usize, arrows: &[Arrow]) -> Vec<bool> {
    let mut graph = petgraph::graph::DiGraph::<(), (), usize>::default();
    let nodes: Vec<_> = (0..positions).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(arrows.iter().map(|arrow| (arrow.from, arrow.to)));
    let returns = |arrow: &Arrow| petgraph::algo::has_path_connecting(&graph, nodes[arrow.to], nodes[arrow.from], None);
    arrows.iter().map(|arrow| arrow.to <= arrow.from && returns(arrow)).collect()
}

fn outcomes(positions: usize, arrows: &[Arrow], misere: bool, lab: &Lab) -> Result<Vec<Outcome>> {
    let targets = |(at, mover): (usize, Player)| {
        let own = move |arrow: &&Arrow| arrow.from == at && arrow.player.is_none_or(|player| player == mover);
        arrows.iter().filter(own).map(move |arrow| turn(arrow.to as u32, mover.opponent()))
    };
    let moves = Digraph::of(itertools::iproduct!(0..positions, Player::BOTH).map(targets), lab.limits)?;
    let results = PlayGraph::new(moves, true, lab.limits)?.results(misere, lab.limits)?;
    Ok((0..positions as u32).map(|at| results.outcome(at)).collect())
}

impl GameGraph {
    pub fn wins(&self, arrow: &Arrow) -> bool {
        let mover = arrow.player.unwrap_or(Player::EITHER);
        self.outcomes[arrow.to].winner(mover.opponent()) == Some(mover)
    }
}
