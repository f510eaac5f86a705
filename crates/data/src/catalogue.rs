//! The lists of built-in names that the language is handed.

use crate::Definition;

/// The entries of each game in a crate, in the order in which they are listed.
pub type Games = &'static [&'static [Definition]];

/// The names that a session has besides the language's own.
pub type Catalogue = &'static [Games];

pub fn entries(catalogue: Catalogue) -> impl Iterator<Item = &'static Definition> {
    catalogue.iter().copied().flatten().copied().flatten()
}

/// Declares the module of each game, and lists their `ENTRIES` as `GAMES`.
#[macro_export]
macro_rules! games {
    ($($game:ident,)*) => {
        $(mod $game;)*

        pub const GAMES: $crate::Games = &[$($game::ENTRIES),*];
    };
}
