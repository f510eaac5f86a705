//! Solved positions that outlast a run. A search adds what took it some work, and looks up what earlier runs added.
//!
//! A fact is about a position of a named ruleset, and not about the question that led to it, so one journal serves any
//! number of questions. Whatever has a number of its own in a session, such as a value, goes by a name here: a list of
//! words, which has the number of its place in the journal.

mod file;
mod forms;

use std::sync::{Mutex, OnceLock, PoisonError};

use base::error::Result;
use base::limits::Limits;
use base::memo::Memo;
use foldhash::HashMap;
use smallvec::SmallVec;
use values::Value;

use super::outcome::Known;
use crate::rules::{Lab, Packed, Presentation};

pub use file::{MAGIC, START};

/// In place of what is known of a position: the record is a name.
const NAME: u32 = 0;

/// The last word of a name.
enum Named {
    Ruleset,
    RulesetWithoutShortcuts,
    State,
    Simple,
    Braces,
}

#[derive(Default)]
pub struct Journal {
    names: Memo<Vec<u64>, ()>,
    names_of_values: Memo<Value, u32>,
    values_by_name: Memo<u32, Value>,
    /// From earlier runs. Those of this run are in the search's own table.
    facts: HashMap<Box<[u64]>, u32>,
    /// Each record is a word with its length above what is known, and then its words.
    unsaved: Mutex<Vec<u64>>,
}

impl Journal {
    /// The journal in a file's bytes, and how many of them count: a run that was killed may leave half a block.
    pub fn read(bytes: &[u8], limits: &Limits) -> Result<(Self, usize)> {
        limits.ensure_room::<[u8; 3]>(bytes.len())?;
        let mut journal = Self::default();
        let whole = file::each_record(bytes, &mut |known, words| {
            if known == NAME {
                journal.names.intern(words.to_vec(), (), limits)?;
            } else {
                let fact = journal.facts.entry(words.into()).or_default();
                *fact = Known(*fact).and(Known(known)).0;
            }
            limits.check()
        })?;
        Ok((journal, whole))
    }

    pub fn has_earlier_work(&self) -> bool {
        !self.facts.is_empty()
    }

    /// The bytes to add to the file for what has been found since the last call.
    pub fn take_unsaved(&self) -> Vec<u8> {
        file::block(&std::mem::take(&mut *self.unsaved.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn name(&self, mut words: Vec<u64>, kind: Named, may_add: bool, limits: &Limits) -> Option<u64> {
        words.push(kind as u64);
        if let number @ Some(_) = self.names.number_of(&words) {
            return number.map(u64::from);
        }
        // Names are numbered in the order in which the file gets them.
        let mut unsaved = may_add.then(|| self.unsaved.lock().unwrap_or_else(PoisonError::into_inner))?;
        let (count, number) = (self.names.len(), self.names.intern(words.clone(), (), limits).ok()?);
        if number as usize == count {
            file::add_record(&mut unsaved, NAME, &words);
        }
        Some(number.into())
    }
}

/// Writes the words of a position. It fails where they hold a name that no fact can have, or there is no name.
pub type Spell<'s> = dyn FnMut(&mut Spelling) -> Option<()> + 's;

/// What is kept of a part.
#[derive(Clone, Copy)]
pub enum Worth {
    Grundy,
    Value,
}

impl Worth {
    pub fn name(self, rules: &impl Presentation) -> Option<String> {
        Some(format!("{} {}", ["impartial", "values of"][self as usize], rules.portable_name(&[])?))
    }
}

/// The facts of one kind about one ruleset.
pub struct Shelf<'a> {
    name: u64,
    spelling: Spelling<'a>,
}

impl<'a> Shelf<'a> {
    #[inline]
    pub fn open(name: impl FnOnce() -> Option<String>, lab: &Lab<'a>) -> Option<Self> {
        let journal = lab.journal()?;
        Some(Self::numbered(journal, Self::number(journal, &name()?, lab)?))
    }

    /// The same for the parts of a ruleset, which is quick enough to do for each of them.
    #[inline]
    pub fn of<R: Presentation>(rules: &R, worth: Worth, lab: &Lab<'a>) -> Option<Self> {
        struct Numbers([OnceLock<Option<u64>>; 2]);
        let journal = lab.journal()?;
        let numbers = lab.shared(&(rules.clone(), lab.shortcuts), || Numbers(Default::default())).ok()?;
        let number = numbers.0[worth as usize].get_or_init(|| Self::number(journal, &worth.name(rules)?, lab));
        Some(Self::numbered(journal, (*number)?))
    }

    fn number(journal: &Journal, name: &str, lab: &Lab) -> Option<u64> {
        let kind = if lab.shortcuts { Named::Ruleset } else { Named::RulesetWithoutShortcuts };
        journal.name(text(name), kind, true, lab.limits)
    }

    fn numbered(journal: &'a Journal, name: u64) -> Self {
        Self { name, spelling: Spelling { journal, words: Vec::new(), may_add: false } }
    }

    pub fn has_earlier_work(&self) -> bool {
        self.spelling.journal.has_earlier_work()
    }

    pub fn get(&mut self, spell: &mut Spell) -> Option<u32> {
        self.has_earlier_work().then(|| self.spell(false, spell))??;
        self.spelling.journal.facts.get(&self.spelling.words[..]).copied()
    }

    pub fn put(&mut self, known: u32, spell: &mut Spell) {
        if known != NAME
            && self.spell(true, spell).is_some()
            && let Spelling { journal, words, .. } = &self.spelling
            && journal.facts.get(&words[..]) != Some(&known)
        {
            file::add_record(&mut journal.unsaved.lock().unwrap_or_else(PoisonError::into_inner), known, words);
        }
    }

    fn spell(&mut self, may_add: bool, spell: &mut Spell) -> Option<()> {
        self.spelling.may_add = may_add;
        self.spelling.words.clear();
        self.spelling.words.push(self.name);
        spell(&mut self.spelling)
    }
}

pub struct Spelling<'a> {
    journal: &'a Journal,
    pub words: Vec<u64>,
    may_add: bool,
}

impl Spelling<'_> {
    pub(super) fn state(&self, words: Vec<u64>, lab: &Lab) -> Option<u64> {
        self.journal.name(words, Named::State, self.may_add, lab.limits)
    }

    /// Adds parts whose order depends on the session.
    pub(super) fn in_any_order<T>(
        &mut self,
        parts: impl Iterator<Item = T>,
        spell: impl Fn(T, &mut Self) -> Option<()>,
    ) -> Option<()> {
        let (start, mut spelled) = (self.words.len(), SmallVec::<[SmallVec<[u64; 4]>; 4]>::new());
        for part in parts {
            spell(part, self)?;
            spelled.push(self.words.drain(start..).collect());
        }
        spelled.sort_unstable();
        self.words.extend(spelled.into_iter().flatten());
        Some(())
    }
}

fn text(text: &str) -> Vec<u64> {
    let mut words = Vec::new();
    u8::pack_all(text.as_bytes(), &mut words);
    words
}
