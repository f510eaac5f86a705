//! How a game is written and drawn.

use base::error::Result;
use base::number::Count;
use base::words::join;

use super::Rules;
use super::drawing::Drawing;
use crate::position::Position;

pub trait Presentation: Rules {
    /// Whether a state is one heap, so that several print in one call: `nim(3, 4)`.
    const HEAPS: bool = false;

    /// The ruleset in the language: `nim`, `subtraction(1, 3, 4)`.
    fn name(&self) -> String;

    /// A name that no other ruleset has in any run, to go with these states in a key. There is none if it, or a state
    /// that cannot be packed, holds something that its text does not tell.
    fn portable_name(&self, _states: &[Self::State]) -> Option<String> {
        Some(self.name())
    }

    /// What the ruleset is called with to give this state.
    fn arguments(&self, state: &Self::State) -> String;

    /// A name that no other move from this state has.
    fn move_name(&self, _from: &Self::State, to: &[Self::State]) -> String {
        format!("to {}", self.notation(to))
    }

    fn notation(&self, states: &[Self::State]) -> String {
        let name = self.name();
        let arguments = states.iter().map(|state| self.arguments(state));
        if Self::HEAPS {
            format!("{name}({})", join(arguments, ", "))
        } else if states.is_empty() {
            "0".into()
        } else {
            join(arguments.map(|arguments| format!("{name}({arguments})")), " + ")
        }
    }

    /// The heap sizes in a state, if it is made of heaps.
    fn heaps(&self, _state: &Self::State) -> Option<Vec<Count>> {
        None
    }

    /// The picture of a state, if it has one.
    fn drawing(&self, state: &Self::State) -> Option<Drawing> {
        self.heaps(state).map(Drawing::Heaps)
    }

    /// The same game as people play it, if they keep more than the solvers do, such as the numbers of spots.
    fn for_play(&self, _states: &[Self::State]) -> Option<Position> {
        None
    }

    /// The name of the move that a text describes and the state after it, in a game that lists only one of several
    /// moves that are alike. An error says why the move is illegal.
    fn read_move(&self, _from: &Self::State, _text: &str) -> Result<Option<(String, Self::State)>> {
        Ok(None)
    }
}
