//! `discover`: the laws that it finds, and those that it must not offer.

mod kinds;
mod random_rules;
mod trials;

use bouton::Session;

fn eval(program: &str) -> String {
    Session::default().eval(program).unwrap_or_else(|error| panic!("{program}: {error}")).unwrap().to_string()
}

/// A game of the named heaps that is lost exactly where the condition holds.
fn lost_where(heaps: &str, condition: &str) -> String {
    format!("(({heaps}) -> nim(if {condition} then 0 else 1))")
}
