//! From answers to what people see: text, LaTeX and pictures.

pub(crate) mod automaton;
mod canvas;
pub mod csv;
pub mod figure;
mod game_graph;
mod go_board;
mod graph_layout;
mod heat_map;
mod hexagons;
pub mod latex;
mod layers;
mod network;
mod number_tree;
pub mod picture;
mod plain_name;
pub mod play_text;
pub mod plot;
mod position;
pub mod protocol;
pub mod records;
mod regions;
pub mod responses;
mod scatter;
pub mod scene;
mod scene_panels;
mod shades;
#[cfg(test)]
mod tests;
pub mod text;
mod thermograph;
