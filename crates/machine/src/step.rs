//! What a program is made of.

use std::sync::Arc;

use crate::Op;

/// A register. Only a [`Variable`](crate::Variable), and the result of a branch, is set in more than one place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(pub(crate) u32);

impl Word {
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Debug)]
pub enum Step {
    Set {
        to: Word,
        op: Op,
        a: Word,
        b: Word,
        may_fail: bool,
    },
    Select {
        to: Word,
        condition: Word,
        then: Word,
        otherwise: Word,
    },
    Copy {
        to: Word,
        from: Word,
    },
    /// An item of a constant list, and a cell of the table. Both fail outside it.
    Item {
        to: Word,
        list: Arc<[i64]>,
        index: Word,
    },
    Load {
        to: Word,
        index: Word,
    },
    /// Sets a mark, or the last if there are too few.
    Mark(Word),
    Call {
        to: Word,
        site: u32,
        arguments: Box<[Word]>,
    },
    /// Asks the host whether to go on.
    Poll,
    /// Fails unless this is true.
    Require(Word),
    Return,
    If {
        condition: Word,
        then: Box<[Step]>,
        otherwise: Box<[Step]>,
        is_rare: bool,
    },
    /// `last` is included, and is below `i64::MAX`.
    For {
        counter: Word,
        first: Word,
        last: Word,
        body: Box<[Step]>,
    },
}
