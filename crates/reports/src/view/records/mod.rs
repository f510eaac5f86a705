//! Studies as values of the language: fields for programs, and sentences and tables for people.
//!
//! Python keeps a record as its fields alone, and so does a pickle. So whatever has a picture is read back from its
//! fields, by a `from_record` that stands beside the code that names them.

mod discovery;
mod game_graph;
pub(super) mod go_endgame;
mod long_solution;
mod loopy_solution;
pub mod matrix_game;
pub mod misere;
mod move_list;
mod payoffs;
mod quotient;
mod retrograde;
mod solution;
pub mod table;
mod theorem;
pub mod thermograph;
mod tournament;

use base::error::Result;
use base::limits::Limits;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder};
use engine::rules::Lab;

use crate::study::go_endgame::Endgame;

/// What `solve` says of any game.
pub fn report(game: &Datum, lab: &Lab) -> Result<Datum> {
    if game.is_long() {
        return long_solution::record(game, lab);
    }
    let game = crate::study::solution::subject(game, lab)?;
    match Endgame::of(&game, lab)? {
        Some(endgame) => endgame.record(&game, lab),
        None => crate::study::solution::solve(&game, lab)?.record(lab),
    }
}

fn list(items: impl IntoIterator<Item: Into<Datum>>, limits: &Limits) -> Result<Datum> {
    ListBuilder::collect(items.into_iter().map(Into::into), limits)
}

pub fn numbers(numbers: impl IntoIterator<Item = RBig>, limits: &Limits) -> Result<Datum> {
    ListBuilder::try_collect(numbers.into_iter().map(Datum::number), limits)
}
