//! Showing that a value is an option of many heaps at once.
//!
//! A *probe* fixes the take and one part of a split, and asks which heaps of a tile leave another part of the value
//! that it needs. That is one shifted load from a bitmap. A value's *plan* starts with the probes that need the most
//! frequent values, and learns more from the witnesses that scans find. In a long run it is replaced by a trained one.

use base::error::Result;
use base::limits::Limits;

use super::bitmaps::{BATCH, Batch, Bitmaps, Window};
use super::directory::Directory;
use super::moves::Moves;
use super::scan::Witness;
use super::tile::{TILE, TileSet};
use super::training::{self, Account};
use crate::sequence::values::Cell;

/// The most probes in all plans together.
const BUDGET: usize = 1 << 20;
/// The most probes in one plan.
pub(super) const LONGEST_PLAN: usize = 4096;
/// How many witnesses a new plan should expect for each heap. Probes overlap, so it takes this many to miss few.
const EXPECTED_WITNESSES: f32 = 16.0;
/// The cycles that a learnt probe takes with the bitmaps, and when it reaches back beyond them.
const PROBE_COST: usize = 12;
const DEEP_PROBE_COST: usize = 150;
/// Those of a batch.
const BATCH_COST: usize = 50;

/// The fewest heaps for which a directory is kept, since drawing the plans costs as much as several tiles.
const DIRECTORY_LIFE: usize = 1 << 14;

/// What lasts from tile to tile.
#[derive(Default)]
pub(super) struct Probes {
    pub bitmaps: Bitmaps,
    pub directory: Directory,
    /// A plan for each value.
    pub plans: Vec<Plan>,
    /// The cycles a heap that plans and scans have lately taken to show options in the dense kernel.
    pub dense_cost: f64,
}

impl Probes {
    /// Tells that the latest values have moved down by so many places. Plans go by offsets, and so still hold.
    pub fn drop_heaps(&mut self, count: usize) {
        self.bitmaps.forget();
        self.directory.made_at = self.directory.made_at.saturating_sub(count);
    }

    /// Takes in what a tile of the dense kernel has cost, which had so many targets.
    pub fn count_dense_tile(&mut self, targets: usize) {
        let cycles: f64 = self.plans[..targets].iter().map(|plan| plan.account.this_tile as f64).sum();
        self.dense_cost += (cycles / TILE as f64 - self.dense_cost) / 8.0;
    }

    /// Gets ready for the tile at `start` and the values below `targets`, with probes up to `reach` heaps deep.
    pub fn prepare<T: Cell>(
        &mut self,
        cells: &[T],
        start: usize,
        targets: usize,
        reach: usize,
        limits: &Limits,
    ) -> Result<()> {
        self.plans.resize_with(self.plans.len().max(targets), Plan::default);
        let layout = self.bitmaps.layout();
        self.bitmaps.cover(cells, start, reach, limits)?;
        // Plans hold addresses in the bitmaps, so a new layout needs new plans.
        let made_at = self.directory.made_at;
        if layout != self.bitmaps.layout() || start > made_at + (made_at / 4).max(DIRECTORY_LIFE) {
            self.directory = Directory::new(&cells[..start], self.bitmaps.reach(), self.directory.edition + 1);
        }
        Ok(())
    }
}

/// Heap n has the plan's value as an option if heap n − `offset` has `value`.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub offset: u32,
    pub value: u32,
}

/// The probes for one value.
#[derive(Default)]
pub(super) struct Plan {
    /// The trained probes, or else those drawn from the directory, the likeliest first.
    batches: Vec<Batch>,
    trained: Option<Vec<Probe>>,
    account: Account,
    learnt: Vec<Probe>,
    /// The learnt probes that reach back beyond the bitmaps.
    deep: Vec<Probe>,
    /// The edition of the directory that the batches were made with, or 0.
    edition: usize,
}

/// The tile being worked on. The heaps before `start` are confirmed.
pub(super) struct Tile<'a, T> {
    pub start: usize,
    pub cells: &'a [T],
    pub bitmaps: Window<'a>,
    pub directory: &'a Directory,
    pub moves: &'a Moves,
    /// How many plans share the budget.
    pub plans: usize,
    /// A probe keeps a part that is less than this.
    pub depth: usize,
}

impl<T: Cell> Tile<'_, T> {
    /// Whether a probe for `target` is sound that takes `take` and keeps the heap `kept`, or none if that is 0.
    #[inline(always)]
    fn may_probe(&self, target: usize, take: usize, kept: usize) -> bool {
        // Equal parts add up to 0, so only then can a probe meet the split that Grundy's game forbids.
        let may_halve = self.moves.unequal && target == 0 && 2 * kept >= self.start;
        // Within the tile the kept part may still be a guess, and the other part could be empty.
        take + kept < self.start && kept < self.depth && !may_halve
    }

    #[inline(always)]
    fn probe(&self, target: usize, take: usize, kept: usize) -> Option<Probe> {
        let offset = (take + kept).try_into().ok().filter(|_| self.may_probe(target, take, kept))?;
        Some(Probe { offset, value: (target ^ self.cells[kept].get()) as u32 })
    }

    /// The probes within reach that ask for a heap with `value`, the shallowest first.
    #[inline(always)]
    pub fn probes_that_need(&self, target: usize, value: usize) -> impl Iterator<Item = Probe> {
        let with_takes = move |&kept: &u32| {
            let probes = self.moves.leaving_two.iter().map(move |&take| (take, take + kept as usize));
            let is_sound = move |&(take, offset): &(usize, usize)| {
                self.bitmaps.reaches(offset) && self.may_probe(target, take, kept as usize)
            };
            probes.take_while(is_sound).map(move |(_, offset)| Probe { offset: offset as u32, value: value as u32 })
        };
        self.directory.heaps_with(target ^ value).iter().flat_map(with_takes)
    }

    pub fn earlier(&self, tiles: usize) -> Option<Self> {
        let bitmaps = self.bitmaps.earlier(tiles)?;
        Some(Self { start: self.start - tiles * TILE, bitmaps, ..*self })
    }

    #[inline(always)]
    pub fn settled_by(&self, probe: Probe) -> TileSet {
        match self.bitmaps.heaps_with(probe.value as usize, probe.offset as usize) {
            Some(heaps) => heaps,
            None => TileSet::matching(&self.cells[self.start - probe.offset as usize..], T::new(probe.value as usize)),
        }
    }

    pub fn room(&self) -> usize {
        (BUDGET / self.plans).min(LONGEST_PLAN)
    }
}

impl Plan {
    /// Begins a tile: trains the plan for the heaps `among` those of each, or gives that up, if either is due.
    #[inline(always)]
    pub fn review<T: Cell>(&mut self, tile: &Tile<T>, target: usize, among: &TileSet, limits: &Limits) {
        if self.trained.is_some() {
            if self.account.has_training_failed() {
                (self.trained, self.edition) = (None, 0);
            }
        } else if self.account.is_training_due() && training::is_time(tile) && limits.check().is_ok() {
            (self.trained, self.edition) = (Some(training::train(tile, target, *among)), 0);
        }
    }

    /// Those of `heaps` for which no probe shows that `target` is an option.
    #[inline(always)]
    pub fn unsettled<T: Cell>(&mut self, tile: &Tile<T>, target: usize, mut heaps: TileSet) -> TileSet {
        if self.edition != tile.directory.edition {
            self.batches = batched(tile.bitmaps, self.trained.clone().unwrap_or_else(|| draw(tile, target)));
            (self.learnt, self.deep, self.edition) = (Vec::new(), Vec::new(), tile.directory.edition);
        }
        let (bitmaps, mut cycles) = (tile.bitmaps, 0);
        'probing: {
            for batches in self.batches.chunks(2) {
                for batch in batches {
                    heaps = heaps.without(bitmaps.any_of(batch));
                }
                cycles += 2 * BATCH_COST;
                if heaps.is_empty() {
                    break 'probing;
                }
            }
            for probes in self.learnt.chunks(BATCH).chain(self.deep.chunks(1)) {
                for &probe in probes {
                    heaps = heaps.without(tile.settled_by(probe));
                }
                cycles += BATCH * PROBE_COST;
                if heaps.is_empty() {
                    break;
                }
            }
        }
        self.account.open(cycles);
        heaps
    }

    /// Learns from a scan's witness that `heap` has the option `target`. Returns the heaps that are still `open`.
    #[inline(always)]
    pub fn learn<T: Cell>(
        &mut self,
        tile: &Tile<T>,
        target: usize,
        heap: usize,
        witness: Witness,
        open: TileSet,
    ) -> TileSet {
        let (take, parts, scanned) = match witness {
            Witness::NoHeap => return open,
            Witness::OneHeap { take } => (take, [0, heap], 0),
            Witness::TwoHeaps { take, smaller } => (take, [smaller, heap - take - smaller], smaller),
        };
        let scan_cost = 200 + (scanned * size_of::<T>()).saturating_mul(tile.moves.leaving_two.len()) / 20;
        self.account.spend(scan_cost);
        if self.trained.is_some() {
            return open;
        }
        let mut best = (0, None, open);
        for kept in parts {
            let Some(probe) = tile.probe(target, take, kept) else { continue };
            let cost = if tile.bitmaps.reaches(probe.offset as usize) { PROBE_COST } else { DEEP_PROBE_COST };
            if cost > PROBE_COST && cost > scan_cost / 8 {
                continue;
            }
            let settled = tile.settled_by(probe);
            let still_open = open.without(settled);
            // The scans that it saves in `TILE` tiles, by this tile's open heaps and by its rate of success.
            let saved = (open.len() - still_open.len()) * TILE / 2 + settled.len().saturating_sub(1);
            let worth = saved.saturating_mul(scan_cost) / cost;
            if worth > best.0 {
                best = (worth, Some(probe), still_open);
            }
        }
        let (worth, probe, still_open) = best;
        if let Some(probe) = probe.filter(|_| worth > TILE) {
            let probes = if tile.bitmaps.reaches(probe.offset as usize) { &mut self.learnt } else { &mut self.deep };
            if probes.len() >= tile.room() / 4 {
                // The oldest are the likeliest to have stopped working.
                probes.drain(..probes.len() / 2);
            }
            probes.push(probe);
        }
        still_open
    }
}

/// The probes for `target` that need the most frequent values.
fn draw<T: Cell>(tile: &Tile<T>, target: usize) -> Vec<Probe> {
    let (mut probes, mut expected) = (Vec::new(), 0.0);
    for &(value, share) in &tile.directory.frequent {
        // Probes for one value tend to fail on the same heaps, so no value may supply them all.
        let wanted = ((EXPECTED_WITNESSES - expected).min(EXPECTED_WITNESSES / 8.0) / share).ceil() as usize;
        let before = probes.len();
        probes.extend(tile.probes_that_need(target, value).take(wanted.min(tile.room() - before)));
        expected += share * (probes.len() - before) as f32;
        if expected >= EXPECTED_WITNESSES || probes.len() == tile.room() {
            break;
        }
    }
    probes
}

/// Those of `probes` that are within reach, in about the same order.
fn batched(bitmaps: Window, probes: Vec<Probe>) -> Vec<Batch> {
    let mut batches = Vec::with_capacity(probes.len() / BATCH + 8);
    let mut by_shift = [(0, [(0, 0); BATCH]); 8];
    for Probe { offset, value } in probes.into_iter().filter(|probe| bitmaps.reaches(probe.offset as usize)) {
        let (count, waiting) = &mut by_shift[offset as usize % 8];
        waiting[*count % BATCH] = (value as usize, offset as usize);
        *count += 1;
        if *count % BATCH == 0 {
            batches.push(bitmaps.batch(waiting));
        }
    }
    let unfilled = by_shift.iter().filter(|(count, _)| count % BATCH != 0);
    batches.extend(unfilled.map(|(count, waiting)| bitmaps.batch(&waiting[..count % BATCH])));
    batches
}
