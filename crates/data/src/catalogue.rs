//! The lists of built-in names that the language is handed.

use crate::Definition;

/// The entries of each game in a crate, in the order in which they are listed.
///
/// It is a function, since a constant would have the solvers of its games compiled again in each crate that names it.
pub type Games = fn() -> &'static [&'static [Definition]];

/// The names that a session has besides the language's own.
pub type Catalogue = &'static [Games];

pub fn entries(catalogue: Catalogue) -> impl Iterator<Item = &'static Definition> {
    catalogue.iter().flat_map(|games| games()).copied().flatten()
}

/// Declares the module of each game, and lists their `ENTRIES` as `games`.
#[macro_export]
macro_rules! games {
    ($($game:ident,)*) => {
        $(mod $game;)*

        // A crate's unit tests then compile only the games that they name.
        #[cfg_attr(test, inline)]
        #[cfg_attr(not(test), inline(never))]
        pub fn games() -> &'static [&'static [$crate::Definition]] {
            &[$($game::ENTRIES),*]
        }
    };
}
