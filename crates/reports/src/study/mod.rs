//! Whole answers, put together from the solvers' results: each is a record with a layout for people.

pub mod dilemma;
pub mod game_graph;
pub mod genus;
mod loopy_solution;
pub mod matrix_game;
pub mod misere_classes;
mod move_list;
mod partizan_solution;
pub mod quotient;
mod reach;
pub mod retrograde;
pub mod sequence;
pub mod solution;
pub mod table;
pub mod thermograph;
