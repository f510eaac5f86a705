//! Games on graphs and in the plane. A game is one file, which defines `ENTRIES`, and one line here.

pub use token::tokens_on;

data::games! {
    hackenbush,
    geography,
    node_kayles,
    token,
    sprouts,
    brussels_sprouts,
}
