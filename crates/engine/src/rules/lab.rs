//! What every solver is handed: the budget, the shared tables, and whether closed forms may be used.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use base::error::{Error, Result};
use base::limits::Limits;
use base::memo::Memo;
use foldhash::fast::FixedState;
use graphs::HeldGraphs;
use values::{Arena, Game, Value};

use crate::solve::journal::Journal;

/// A key and its table.
type Entry = dyn Any + Send + Sync;

/// Gives the text of the file with this name. The host supplies it, if it has files.
pub type Reader = dyn Fn(&str) -> Result<String> + Send + Sync;

/// The tables of a session, found by their type and by a key such as the ruleset.
#[derive(Default)]
pub struct Store {
    /// By hash. Entries that share a hash take the numbers after it.
    shelves: Memo<u64, Box<Entry>>,
    /// Held while an entry is added.
    adding: Mutex<()>,
    /// No other store has it, nor this one once it is cleared.
    id: OnceLock<u64>,
    values: OnceLock<Arc<Arena>>,
    pub reader: Option<Box<Reader>>,
    pub journal: Option<Arc<Journal>>,
    /// Only the session of a game in play has these.
    pub held_graphs: Option<HeldGraphs>,
    /// And these: the text of each program that it has imported, by the name of its file.
    pub held_imports: Option<Mutex<BTreeMap<String, String>>>,
}

impl Store {
    /// The store of a session that threads share, each call with limits of its own.
    pub fn shared() -> Self {
        Self { values: Arc::new(Arena::new(Limits::of_each_caller())).into(), ..Self::default() }
    }

    /// Forgets all that has been solved. The values stay, since the user's names may hold them.
    pub fn clear(&mut self) {
        (self.shelves, self.id) = Default::default();
    }

    // Not generic, since there are hundreds of types of table.
    fn find(
        &self,
        hash: u64,
        matches: &dyn Fn(&Entry) -> bool,
        make: &mut dyn FnMut() -> Box<Entry>,
        limits: &Limits,
    ) -> Result<&Entry> {
        let look_up = || {
            let mut place = hash;
            while let Some(entry) = self.shelves.get(&place) {
                if matches(&**entry) {
                    return Ok(&**entry);
                }
                place = place.wrapping_add(1);
            }
            Err(place)
        };
        look_up().or_else(|_| {
            let made = make();
            let _adding = self.adding.lock().unwrap_or_else(PoisonError::into_inner);
            look_up().or_else(|free| Ok(&**self.shelves.insert(free, made, limits)?))
        })
    }
}

/// What the search of a partizan game does beyond trying moves. The tests switch each off.
#[derive(Clone, Copy, Debug)]
pub enum Technique {
    /// Parts that keep coming up are replaced by their values.
    Database,
    /// A part and its negative cancel.
    Twins,
    /// Stops, atomic weights and a game's floors end the search early.
    Bounds,
    /// A move is also tried without the values that favour the mover.
    Concessions,
    /// The order of moves is learnt from the results so far.
    Learning,
}

#[derive(Clone, Copy)]
pub struct Lab<'a> {
    pub limits: &'a Limits,
    store: &'a Store,
    /// Where the canonical forms of positions are kept, if not in `tables`.
    own_forms: Option<&'a Store>,
    /// The store that has the tables, which is the session's unless this work is set aside.
    tables: &'a Store,
    pub shortcuts: bool,
    /// What `shortcuts` is outside any `search(…)`.
    session_shortcuts: bool,
    /// How many of the user's function calls are under way.
    pub calls: u32,
    /// Whether this is inside work that has the threads and the progress bar already.
    pub is_nested: bool,
    /// A search for a canonical form stops as `Spent` after so many positions.
    pub most_positions: u64,
    /// A search for who wins runs out of time after so many.
    pub most_searched: u64,
    /// A bit for each [`Technique`] that is off.
    switched_off: u8,
}

impl<'a> Lab<'a> {
    pub fn new(limits: &'a Limits, store: &'a Store, shortcuts: bool) -> Self {
        Self {
            limits,
            store,
            own_forms: None,
            tables: store,
            shortcuts,
            session_shortcuts: shortcuts,
            calls: 0,
            is_nested: false,
            most_positions: u64::MAX,
            most_searched: u64::MAX,
            switched_off: 0,
        }
    }

    pub fn without_shortcuts(&self) -> Self {
        Self { shortcuts: false, ..*self }
    }

    /// With or without shortcuts, inside the user's functions too.
    pub fn throughout(&self, shortcuts: bool) -> Self {
        Self { shortcuts, session_shortcuts: shortcuts, ..*self }
    }

    /// The setting for the body of a user's function, which a `search(…)` further out does not reach into.
    pub fn inside_call(&self) -> Self {
        Self {
            shortcuts: self.session_shortcuts,
            calls: self.calls + 1,
            most_positions: u64::MAX,
            most_searched: u64::MAX,
            own_forms: None,
            ..*self
        }
    }

    pub fn within_positions(&self, most_positions: u64) -> Self {
        Self { most_positions, ..*self }
    }

    pub fn searching_at_most(&self, most_searched: u64) -> Self {
        Self { most_searched, ..*self }
    }

    pub fn without(&self, technique: Technique) -> Self {
        Self { switched_off: self.switched_off | 1 << technique as u8, ..*self }
    }

    #[inline]
    pub fn uses(&self, technique: Technique) -> bool {
        self.switched_off >> technique as u8 & 1 == 0
    }

    #[inline]
    pub fn journal(&self) -> Option<&'a Journal> {
        self.tables.journal.as_deref()
    }

    /// The setting in which the search for canonical forms knows only what is in `store`.
    pub fn with_forms_in(&self, store: &'a Store) -> Self {
        Self { own_forms: Some(store), ..*self }
    }

    pub fn has_own_forms(&self) -> bool {
        self.own_forms.is_some()
    }

    pub fn for_canonical_forms(&self) -> Self {
        Self { tables: self.own_forms.unwrap_or(self.tables), ..*self }
    }

    pub fn nested(&self) -> Self {
        Self { is_nested: true, ..*self }
    }

    /// For work whose cost must not depend on earlier questions. It keeps the session's values and files.
    pub fn aside(&self, limits: &'a Limits, tables: &'a Store) -> Self {
        // The arena outlasts this work, so it must not be made with its limits.
        self.arena();
        Self { limits, tables, own_forms: None, ..self.nested() }
    }

    /// A number for the tables in use, for what is kept elsewhere and should last no longer.
    pub fn tables_id(&self) -> u64 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        *self.tables.id.get_or_init(|| NEXT.fetch_add(1, Ordering::Relaxed))
    }

    pub fn read_file(&self, name: &str) -> Result<String> {
        let reader = self.store.reader.as_ref();
        reader.ok_or_else(|| Error::input(format!("cannot read {name}: there are no files here")))?(name)
    }

    /// The text of a file that a program imports. A game in play keeps to the text that it began with.
    pub fn read_import(&self, name: &str) -> Result<String> {
        let Some(held) = &self.store.held_imports else { return self.read_file(name) };
        let held = || held.lock().unwrap_or_else(PoisonError::into_inner);
        let known = held().get(name).cloned();
        known.map_or_else(|| self.read_file(name).inspect(|text| drop(held().insert(name.into(), text.clone()))), Ok)
    }

    pub fn held_imports(&self) -> BTreeMap<String, String> {
        let held = self.store.held_imports.as_ref();
        held.map(|held| held.lock().unwrap_or_else(PoisonError::into_inner).clone()).unwrap_or_default()
    }

    pub fn held_graphs(&self) -> Option<&'a HeldGraphs> {
        self.store.held_graphs.as_ref()
    }

    /// Where the session's values are.
    #[inline]
    pub fn arena(&self) -> &'a Arc<Arena> {
        self.store.values.get_or_init(|| Arc::new(Arena::new(self.limits.clone())))
    }

    /// The limits to be kept by what outlasts this call.
    pub fn lasting_limits(&self) -> &'a Limits {
        self.store.values.get().map_or(self.limits, |arena| &arena.limits)
    }

    pub fn game(&self, value: Value) -> Game {
        Game { arena: self.arena().clone(), value }
    }

    /// The session's one `T` for this key, made on first use.
    pub fn shared<K, T>(&self, key: &K, make: impl FnOnce() -> T) -> Result<&'a T>
    where
        K: Clone + Eq + Hash + Send + Sync + 'static,
        T: Send + Sync + 'static,
    {
        self.on_shelf(None, key, make)
    }

    /// Like `shared`, but apart for search with and without shortcuts, so that each can be held against the other.
    pub fn table<K, T>(&self, key: &K) -> Result<&'a T>
    where
        K: Clone + Eq + Hash + Send + Sync + 'static,
        T: Default + Send + Sync + 'static,
    {
        self.on_shelf(Some(self.shortcuts), key, T::default)
    }

    fn on_shelf<K, T>(&self, shelf: Option<bool>, key: &K, make: impl FnOnce() -> T) -> Result<&'a T>
    where
        K: Clone + Eq + Hash + Send + Sync + 'static,
        T: Send + Sync + 'static,
    {
        type Shelved<K, T> = (Option<bool>, K, T);
        let mut make = Some(make);
        let entry = self.tables.find(
            FixedState::default().hash_one((TypeId::of::<(K, T)>(), shelf, key)),
            &|entry| entry.downcast_ref::<Shelved<K, T>>().is_some_and(|known| (known.0, &known.1) == (shelf, key)),
            &mut || Box::new((shelf, key.clone(), make.take().expect("an entry is made once")())),
            self.limits,
        )?;
        Ok(&entry.downcast_ref::<Shelved<K, T>>().expect("the entry has been matched").2)
    }
}
