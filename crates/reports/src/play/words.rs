//! How the players, their moves and the result are put into words.

use base::shorten::shortened;
use base::words::join;
use engine::position::Position;

use super::dr_nim;
use super::game::{Ending, Match, Seat};
use super::setup::Contestant;

impl Match {
    /// `You` and `Computer`, or where that would not tell them apart, `Player 1` and `Player 2`.
    pub fn name(&self, seat: Seat) -> String {
        let number = if seat == Seat::First { 1 } else { 2 };
        match (self.contestant(seat), self.humans()) {
            (Contestant::DrNim, _) if self.setup.first != self.setup.second => "Dr. Nim".into(),
            (Contestant::Human, 1) => "You".into(),
            (_, 1) => "Computer".into(),
            _ => format!("Player {number}"),
        }
    }

    /// The game, who plays it and how it is won.
    pub fn introduction(&self) -> String {
        let player = |seat| {
            let kind =
                Some(self.contestant(seat)).filter(|kind| ![Contestant::Human, Contestant::DrNim].contains(kind));
            let side = self.start.is_partizan().then(|| self.side(seat).to_string());
            let notes = join(kind.map(|kind| kind.to_string()).into_iter().chain(side), ", ");
            if notes.is_empty() { self.name(seat) } else { format!("{} ({notes})", self.name(seat)) }
        };
        format!(
            "{}: {} against {}. Whoever makes the last move {}.",
            shortened(&self.start, 400),
            player(Seat::First),
            player(Seat::Second),
            if self.is_misere() { "loses" } else { "wins" },
        )
    }

    /// The name of a move, with a verb if it is only the number taken.
    pub fn spoken(&self, from: &Position, name: &str) -> String {
        let is_take = name.bytes().all(|letter| letter.is_ascii_digit()) && dr_nim::marbles(from).is_some();
        if is_take { format!("take {name}") } else { self.described(from, name).unwrap_or_else(|| name.into()) }
    }

    /// The start of a sentence on the move of this index, if the computer could not solve the position.
    pub fn doubt(&self, ply: usize) -> Option<String> {
        let name = self.name(Seat::after(ply));
        let who = if self.humans() == 1 { "The computer" } else { &name };
        self.plies[ply].is_guess.then(|| format!("{who} is not sure"))
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> String {
        let (seat, name) = (self.seat(), self.name(self.seat()));
        let side = if self.start.is_partizan() { format!(" ({})", self.side(seat)) } else { String::new() };
        match self.ending() {
            Some(Ending::Repetition) => "A draw: the same position has come up three times.".into(),
            Some(Ending::Winner(winner)) => match &*self.name(winner) {
                "You" => "You win!".into(),
                winner => format!("{winner} wins."),
            },
            None if name == "You" => format!("Your move{side}."),
            None => format!("{name}{side} to move."),
        }
    }
}
