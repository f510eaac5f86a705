//! Which picture a value gets.

use base::error::{Error, Result};
use base::limits::Limits;
use data::Datum;
use engine::rules::drawing::{Cell, Drawing};

use super::automaton::{self, Diagram};
use super::canvas::Canvas;
use super::figure::Figure;
use super::plain_name::plain_name;
use super::records::table::TableFields;
use super::records::thermograph::NamedThermograph;
use super::{game_graph, go_board, heat_map, number_tree, position, responses, scatter, thermograph};
use crate::study::game_graph::GameGraph;
use crate::study::matrix_game::NamedGame;

pub fn figure(value: &Datum, limits: &Limits) -> Result<Figure> {
    if let Some(table) = TableFields::from_record(value) {
        return heat_map::figure(&table, limits);
    }
    if let Some(graph) = GameGraph::from_record(value) {
        return Ok(game_graph::figure(&graph));
    }
    if let Some(diagram) = Diagram::from_record(value) {
        return automaton::figure(&diagram);
    }
    if let Some(games) = NamedThermograph::from_records(value) {
        return thermograph::figure(&games);
    }
    if let Some(game) = NamedGame::from_record(value, limits) {
        return responses::figure(&game?, limits);
    }
    if let Some(game) = go_board::subject(value) {
        return go_board::figure(game, limits);
    }
    if let Some(number) = value.to_surreal().filter(|_| value.is_plain_number() || value.is_long()) {
        return number_tree::figure(&number, limits);
    }
    if value.is_game() && !value.is_plain_number() {
        let (figure, name) = (position::figure(&value.game()?, limits)?, plain_name(&value.shortened(200)));
        return Ok(match name {
            Some(name) => figure.titled(name),
            None => figure.untitled("A position"),
        });
    }
    if let Datum::Graph(graph) = value {
        let panel = position::panel(Drawing::of_graph(graph, |_| Cell::Empty))?;
        let mut canvas = Canvas::new(panel.size.0, panel.size.1, "");
        (panel.paint)(&mut canvas, (0.0, 0.0));
        return Ok(canvas.finish().untitled("A graph"));
    }
    match value.as_list().or_else(|| matches!(value, Datum::Set(_)).then(|| value.as_items())?) {
        Some(list) if list.len() > 0 => scatter::figure(list, limits),
        _ => Err(Error::input(format!("there is no picture of {}", value.brief())).with_hint(
            "draw a position, a number, a graph, a table(…), a list of numbers or of pairs, a thermograph(…), best_responses(…), \
             a game_graph(…), a game_tree(…) or what prove(…) has proved",
        )),
    }
}
