//! From answers to what people see: text, LaTeX and pictures.

pub(crate) mod automaton;
mod canvas;
pub mod csv;
mod game_graph;
mod graph_layout;
mod heat_map;
mod hexagons;
pub mod latex;
mod layers;
mod network;
pub mod picture;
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
#[cfg(test)]
mod tests;
pub mod text;
mod thermograph;
