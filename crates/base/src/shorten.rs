//! The start of a text that may be far too long to write out.

use std::fmt::{self, Display, Write};

pub fn shortened(whole: &impl Display, letters: usize) -> String {
    let mut start = Start { text: String::new(), room: letters };
    match write!(start, "{whole}") {
        Ok(()) => start.text,
        Err(fmt::Error) => start.text + "…",
    }
}

struct Start {
    text: String,
    room: usize,
}

impl Write for Start {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        piece.chars().try_for_each(|letter| {
            self.room = self.room.checked_sub(1).ok_or(fmt::Error)?;
            self.text.write_char(letter)
        })
    }
}
