//! Positions that are the same up to symmetry and the order of their heaps.

use base::error::{Error, Result};
use values::Player;

use super::{Mode, Position, Which};
use crate::rules::{Lab, Stop, stopped_early};

impl Position {
    /// Its states in normal form and in order, across the terms of a sum. Symmetric positions have equal lists.
    pub fn normal_pieces(&self) -> Vec<Self> {
        let mode = Mode { misere: false, ..self.mode() };
        let mut pieces = match self.terms() {
            Some(terms) => terms.iter().flat_map(Self::normal_pieces).collect(),
            None => self.in_mode(mode).normal_form().pieces(),
        };
        pieces.sort_unstable();
        pieces
    }

    /// The independent parts, each a position of its own ruleset and played as the whole is.
    pub fn summands(&self) -> Vec<Self> {
        let Some(terms) = self.terms() else { return self.parts() };
        let mode = |part: &Self| Mode { search: self.mode().search || part.mode().search, ..self.mode() };
        terms.iter().flat_map(Self::summands).map(|part| part.in_mode(mode(&part))).collect()
    }

    /// The position that `player` leaves by going to `chosen`, which has to be an option up to symmetry.
    pub(super) fn option_like(&self, chosen: &Self, player: Player, lab: &Lab) -> Result<Self> {
        let pieces = chosen.normal_pieces();
        let mut found = None;
        stopped_early(self.each_move(Which::All(player), lab, &mut |_, option| {
            if option.normal_pieces() != pieces {
                return Ok(());
            }
            found = Some(option);
            Err(Stop::Enough)
        }))?;
        let option = found.filter(|_| self.mode().misere || !chosen.mode().misere);
        let option = option.ok_or_else(|| Error::input(format!("{chosen} is not an option of {self}")))?;
        // A policy may depend on the order of the heaps, so play goes on from the form that it wrote.
        let written = chosen.in_mode(option.mode());
        Ok(if written.normal_form() == option.normal_form() { written } else { option })
    }
}
