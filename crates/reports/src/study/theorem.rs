//! What came of an attempt to prove a law.

use automata::Automaton;
use dashu_int::UBig;

pub enum Theorem {
    Proved(Box<Proof>),
    /// The claim is wrong at this element.
    Refuted {
        at: Vec<UBig>,
        is_lost: bool,
    },
    /// The reason, as a sentence without its capital and its full stop.
    Open(String),
}

pub struct Proof {
    pub is_misere: bool,
    /// The lost positions of the game, and the elements that have them. Mostly these are the same.
    pub law: Automaton,
    pub lost: Automaton,
    /// An expression in the names of the heaps that is true where an element is lost.
    pub formula: Option<String>,
    /// The text of the claim that was given, and of the function that shows that play ends.
    pub claim: Option<String>,
    pub measure: String,
}
