//! Another name for a ruleset. The solvers never see it, so a position is as fast under it as without.

use base::error::Error;
use base::shorten::shortened;
use base::words::join;

use crate::rules::drawing::Drawing;
use crate::rules::{Presentation, Stop};

/// How the positions of a ruleset are written and drawn in place of its own [`Presentation`].
pub trait Alias: Send + Sync {
    /// The ruleset in the language. No other alias has it.
    fn name(&self) -> &str;

    /// What the name is called with, given what the ruleset itself is called with.
    fn arguments(&self, own: String) -> String;

    /// The picture of the state with these arguments, given the ruleset's own.
    fn drawing(&self, arguments: &str, own: Option<Drawing>) -> Option<Drawing>;

    /// Whether what the ruleset takes for heaps are heaps.
    fn has_heaps(&self) -> bool;
}

/// Some states as they are written, under the alias if there is one.
pub(crate) fn notation<R: Presentation>(rules: &R, alias: Option<&dyn Alias>, states: &[R::State]) -> String {
    match alias {
        Some(alias) => calls(alias, &mut states.iter().map(|state| rules.arguments(state))),
        None => rules.notation(states),
    }
}

#[cold]
pub(super) fn endless(game: &str) -> Stop {
    Stop::Cycle(Error::input(format!("play can go on for ever in {}", shortened(&game, 200))))
}

fn calls(alias: &dyn Alias, arguments: &mut dyn Iterator<Item = String>) -> String {
    let sum = join(arguments.map(|own| format!("{}({})", alias.name(), alias.arguments(own))), " + ");
    if sum.is_empty() { "0".into() } else { sum }
}
