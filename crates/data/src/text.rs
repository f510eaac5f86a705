//! Text in the language. Its length and each of its letters are found without going through it.

use std::ops::{Deref, Range};
use std::sync::Arc;

/// Letters from one mark to the next.
const STRIDE: usize = 32;

#[derive(Clone)]
pub enum Text {
    Ascii(Arc<str>),
    Wide(Arc<Wide>),
}

/// Text in which letters take different numbers of bytes.
pub struct Wide {
    text: Box<str>,
    letters: usize,
    /// The byte at which each `STRIDE`th letter begins.
    marks: Box<[usize]>,
}

impl Text {
    pub fn letters(&self) -> usize {
        match self {
            Self::Ascii(text) => text.len(),
            Self::Wide(wide) => wide.letters,
        }
    }

    /// The letters at these places, which lie within the text.
    pub fn part(&self, letters: Range<usize>) -> &str {
        &self[self.byte_of(letters.start)..self.byte_of(letters.end)]
    }

    fn byte_of(&self, letter: usize) -> usize {
        match self {
            Self::Ascii(_) => letter,
            Self::Wide(wide) if letter == wide.letters => wide.text.len(),
            Self::Wide(wide) => {
                let mark = wide.marks[letter / STRIDE];
                mark + wide.text[mark..].chars().take(letter % STRIDE).map(char::len_utf8).sum::<usize>()
            }
        }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        if text.is_ascii() {
            return Self::Ascii(text.into());
        }
        let marks = text.char_indices().step_by(STRIDE).map(|(byte, _)| byte).collect();
        Self::Wide(Arc::new(Wide { text: text.into(), letters: text.chars().count(), marks }))
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match self {
            Self::Ascii(text) => text,
            Self::Wide(wide) => &wide.text,
        }
    }
}
