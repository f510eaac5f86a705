//! What is known of each key: in an array where the states fill their box, and else hashed.

use std::cell::{Cell, RefCell};

use base::error::Result;
use base::limits::Limits;
use foldhash::HashMap;

use super::kernel::Kernels;
use super::layout::{Extent, Layout};

/// An array may have so many cells for each state that is stored.
const CELLS_PER_STATE: u64 = 32;
/// It may have this many in any case, and up to the second number one for each look into the hash table.
const FREE_CELLS: [u64; 2] = [1 << 12, 1 << 22];

/// What is known of a state. The lowest bit tells that the mover wins, and the next that the mover loses. The others are
/// 0, or its Grundy number plus 1. A loss alone gives no Grundy number, since that would say that play ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(pub u32);

impl Entry {
    pub const UNKNOWN: Self = Self(0);
    pub const WON: Self = Self(1);
    pub const LOST: Self = Self(2);
    pub const GRUNDY_UNIT: u32 = 4;

    pub fn of_grundy(number: u32) -> Self {
        Self((number + 1) * Self::GRUNDY_UNIT + if number == 0 { Self::LOST.0 } else { Self::WON.0 })
    }

    pub fn grundy(self) -> Option<u32> {
        (self.0 / Self::GRUNDY_UNIT).checked_sub(1)
    }

    pub fn is_lost(self) -> bool {
        self.0 & Self::LOST.0 != 0
    }
}

#[derive(Default)]
pub(super) struct Table {
    pub layout: Layout,
    /// Empty while the keys are hashed.
    pub array: Vec<Cell<u32>>,
    hashed: RefCell<HashMap<u64, u32>>,
    /// The least box that holds every state that was met. The layout has margins beyond it.
    pub met: RefCell<Extent>,
    pub stored: Cell<u64>,
    looks: Cell<u64>,
    pub kernels: Kernels,
}

impl Table {
    #[inline]
    pub fn get(&self, key: u64) -> Entry {
        if !self.array.is_empty() {
            return Entry(self.array[key as usize].get());
        }
        self.looks.set(self.looks.get() + 1);
        Entry(self.hashed.borrow().get(&key).copied().unwrap_or(0))
    }

    #[inline]
    pub fn set(&self, key: u64, entry: Entry, limits: &Limits) -> Result<()> {
        self.stored.set(self.stored.get() + 1);
        if !self.array.is_empty() {
            self.array[key as usize].set(entry.0);
            return Ok(());
        }
        let mut hashed = self.hashed.borrow_mut();
        if hashed.len() == hashed.capacity() {
            limits.ensure_room::<[u64; 5]>(hashed.len())?;
        }
        hashed.insert(key, entry.0);
        Ok(())
    }

    fn affords_array(&self, extent: &Extent, limits: &Limits) -> bool {
        let most = (CELLS_PER_STATE * self.stored.get()).max(self.looks.get().clamp(FREE_CELLS[0], FREE_CELLS[1]));
        let cells = extent.volume().filter(|&cells| cells <= most).and_then(|cells| usize::try_from(cells).ok());
        cells.is_some_and(|cells| limits.ensure_room::<[u32; 2]>(cells).is_ok())
    }

    /// Whether the hashed states have come to fill their box. It asks for twice the margin that `lay_out` does, so
    /// that a table does not go back and forth.
    pub fn is_ready_for_array(&self, limits: &Limits) -> bool {
        let mut doubled = self.met.borrow().clone();
        doubled.numbers.push([0, 1]);
        self.array.is_empty() && self.affords_array(&doubled, limits)
    }

    /// Gives every state a new key, in a box that also holds this one. It is false if no key can hold them all.
    pub fn lay_out(&mut self, kind: u32, numbers: &[i64], limits: &Limits) -> Result<bool> {
        let earlier = self.met.get_mut().clone();
        self.met.get_mut().include(kind, numbers);
        let (met, old) = (self.met.get_mut().clone(), &self.layout.extent);
        let snug = met.beyond(if self.array.is_empty() { &earlier } else { old }, true);
        let is_array = self.affords_array(&snug, limits);
        let choices = if is_array { vec![snug] } else { vec![met.beyond(old, false), snug, met] };
        let Some((volume, extent)) = choices.into_iter().find_map(|extent| Some((extent.volume()?, extent))) else {
            return Ok(false);
        };
        let new = Self {
            layout: Layout::new(extent, self.layout.lens_with(kind, numbers.len())),
            array: vec![Cell::new(0); if is_array { volume as usize } else { 0 }],
            met: self.met.clone(),
            looks: self.looks.clone(),
            kernels: self.kernels.for_next_layout(),
            ..Self::default()
        };
        let in_array = (0..).zip(&self.array).map(|(key, cell)| (key, cell.get())).filter(|&(_, entry)| entry != 0);
        for (key, entry) in in_array.chain(self.hashed.get_mut().iter().map(|(&key, &entry)| (key, entry))) {
            limits.check()?;
            let (kind, numbers) = self.layout.state(key);
            new.set(new.layout.key(kind, &numbers).expect("the box holds all that was met"), Entry(entry), limits)?;
        }
        *self = new;
        Ok(true)
    }
}
