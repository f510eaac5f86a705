//! Games that the user writes as a rule, or makes from another game. A game is one file, which defines `ENTRIES`, and one line here.

mod user_state;

data::games! {
    with_pass,
    own_rules,
}
