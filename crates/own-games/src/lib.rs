//! Games that the user writes as a rule, or makes from another game. A game is one file, which defines `ENTRIES`, and one line here.

mod declarations;
mod declared_rules;
mod lawful;
mod other_games;
mod scoring;
mod spot_check;
mod user_state;

/// The names that go with these games, and are no games of the catalogue.
#[inline(never)]
pub fn functions() -> &'static [&'static [data::Definition]] {
    &[&[board_game::ORIENTATIONS], &scoring::DEFINITIONS, &declared_rules::DEFINITIONS]
}

data::games! {
    with_pass,
    own_rules,
    board_game,
    graph_game,
    impartial_variant,
    maker_breaker,
}
