//! Which picture a value gets.

use base::error::{Error, Result};
use base::limits::Limits;
use data::Datum;

use super::automaton::{self, Diagram};
use super::records::table::TableFields;
use super::records::thermograph::NamedThermograph;
use super::{game_graph, heat_map, position, responses, scatter, thermograph};
use crate::study::game_graph::GameGraph;
use crate::study::matrix_game::NamedGame;

pub fn svg(value: &Datum, limits: &Limits) -> Result<String> {
    if let Some(table) = TableFields::from_record(value) {
        return heat_map::svg(&table, limits);
    }
    if let Some(graph) = GameGraph::from_record(value) {
        return Ok(game_graph::svg(&graph));
    }
    if let Some(diagram) = Diagram::from_record(value) {
        return automaton::svg(&diagram);
    }
    if let Some(games) = NamedThermograph::from_records(value) {
        return thermograph::svg(&games);
    }
    if let Some(game) = NamedGame::from_record(value, limits) {
        return responses::svg(&game?, limits);
    }
    if let Some(game) = super::go_board::subject(value) {
        return super::go_board::svg(game, limits);
    }
    if let Some(number) = value.to_surreal().filter(|_| value.is_plain_number() || value.is_long()) {
        return super::number_tree::svg(&number, limits);
    }
    if value.is_game() && !value.is_plain_number() {
        return position::svg(&value.game()?, limits);
    }
    match value.as_list() {
        Some(list) if list.len() > 0 => scatter::svg(list, limits),
        _ => Err(Error::input(format!("there is no picture of {}", value.brief())).with_hint(
            "draw a position, a table(…), a list of numbers, a thermograph(…), best_responses(…), \
             a game_graph(…), a game_tree(…) or what prove(…) has proved",
        )),
    }
}
