//! Choosing a plan's probes by trying them on recent heaps.
//!
//! Values come in beats, so the likeliest probes tend to settle the same heaps. A trained plan has only such as settle
//! what the others leave, and is far shorter.

use super::probes::{Probe, Tile};
use super::tile::TileSet;
use crate::sequence::values::Cell;

/// About the cycles that training takes. A plan is trained once it has cost as many.
const COST: usize = 1 << 23;
/// A trained plan is given up when it has fallen behind the drawn one by the cost of so many tiles.
const PATIENCE: usize = 32;
/// How many tiles before the present one a plan is trained on.
const TILES: usize = 112;
/// Each probe is the best of so many, by about so many open heaps.
const RIVALS: usize = 8;
const JUDGES: usize = 128;
/// The rivals come from so many of the likeliest probes.
const POOL: usize = 8192;
const MOST_ROUNDS: usize = 1024;

/// What a plan has cost, in cycles, which tells when to train it and when to give that up.
#[derive(Default)]
pub(super) struct Account {
    pub this_tile: usize,
    /// For one tile without training, as a running average.
    usual: usize,
    since_drawn: usize,
    /// What the trained plan has saved lately.
    credit: usize,
    failures: u32,
}

impl Account {
    /// What the tile before has cost is forgotten, if nobody has closed it.
    #[inline(always)]
    pub fn open(&mut self, cycles: usize) {
        self.this_tile = cycles;
    }

    #[inline(always)]
    pub fn spend(&mut self, cycles: usize) {
        self.this_tile = self.this_tile.saturating_add(cycles);
    }

    /// Closes a tile of a drawn plan.
    pub fn is_training_due(&mut self) -> bool {
        let cycles = std::mem::take(&mut self.this_tile);
        self.usual = self.usual - self.usual / 16 + cycles / 16;
        (self.since_drawn, self.credit) =
            (self.since_drawn.saturating_add(cycles), self.usual.saturating_mul(PATIENCE));
        self.since_drawn.unbounded_shr(2 * self.failures) > COST
    }

    /// Closes a tile of a trained plan.
    pub fn has_training_failed(&mut self) -> bool {
        let credit = self.credit.saturating_add(self.usual).checked_sub(std::mem::take(&mut self.this_tile));
        match credit {
            Some(credit) => self.credit = credit.min(self.usual.saturating_mul(PATIENCE)),
            None => (self.since_drawn, self.failures) = (0, self.failures + 1),
        }
        credit.is_none()
    }
}

/// Whether the bitmaps have just come to hold the tiles to train on. Plans wait for that, so that threads share them.
#[inline(always)]
pub(super) fn is_time<T: Cell>(tile: &Tile<T>) -> bool {
    tile.earlier(TILES).is_some() && tile.earlier(TILES + 1).is_none()
}

/// Probes for `target`, for the heaps `among` those of a tile that have a larger value.
#[cold]
pub(super) fn train<T: Cell>(tile: &Tile<T>, target: usize, among: TileSet) -> Vec<Probe> {
    let pool = tile.directory.frequent.iter().flat_map(|&(value, _)| tile.probes_that_need(target, value));
    let pool: Vec<_> = pool.take(POOL).collect();
    let mut lessons = (1..=TILES).map_while(|back| tile.earlier(back));
    let settles = |probe: Probe, heap: usize| tile.cells[heap - probe.offset as usize].get() == probe.value as usize;
    let (mut probes, mut open) = (Vec::new(), Vec::new());
    for round in 0..MOST_ROUNDS.min(tile.room()) {
        while open.len() < JUDGES {
            let Some(lesson) = lessons.next() else { return probes };
            let mut left = probes.iter().fold(among, |left, &probe| left.without(lesson.settled_by(probe)));
            let heaps = std::iter::from_fn(|| left.pop_first()).map(|place| lesson.start + place);
            open.extend(heaps.filter(|&heap| tile.cells[heap].get() > target));
        }
        let heap = open.swap_remove(round % open.len());
        let settled = |&probe: &Probe| open[..JUDGES - 1].iter().filter(|&&heap| settles(probe, heap)).count();
        if let Some(best) = pool.iter().copied().filter(|&probe| settles(probe, heap)).take(RIVALS).max_by_key(settled)
        {
            open.retain(|&heap| !settles(best, heap));
            probes.push(best);
        }
    }
    probes
}

#[cfg(test)]
mod tests {
    use base::limits::Limits;
    use codes::heap_rule::{HeapRule, OctalCode};

    use super::super::confirm::REACH;
    use super::super::moves::Moves;
    use super::super::probes::Probes;
    use super::super::tile::TILE;
    use super::*;
    use crate::sequence::GrundySequence;

    #[test]
    fn trained_probes_are_moves_and_settle_nearly_all_of_the_heaps_to_come() {
        let (rule, limits) = (HeapRule::Octal(OctalCode::parse("0.6").unwrap()), &Limits::default());
        let (mut sequence, mut probes) = (GrundySequence::new(rule.clone()), Probes::default());
        sequence.extend_to(256 * TILE, limits).unwrap();
        let cells = &sequence.values().map(|value| value as u16).collect::<Vec<_>>();
        let (moves, mut times) = (&Moves::of(&rule), 0);
        for start in (100 * TILE..220 * TILE).step_by(TILE) {
            probes.prepare(cells, start, 1, REACH, limits).unwrap();
            let (bitmaps, directory) = (probes.bitmaps.window(start), &probes.directory);
            let tile = Tile { start, cells, bitmaps, directory, moves, plans: 1, depth: 20_000 };
            for target in [0, 16, 40].into_iter().filter(|_| is_time(&tile)) {
                let plan = train(&tile, target, TileSet::ALL);
                for &Probe { offset, value } in &plan {
                    assert!(offset <= 20_000 && u32::from(cells[offset as usize - 1]) ^ value == target as u32);
                }
                let is_settled =
                    |heap: usize| plan.iter().any(|it| cells[heap - it.offset as usize] == it.value as u16);
                let open = (start..start + 10 * TILE).filter(|&heap| cells[heap].get() > target && !is_settled(heap));
                assert!(plan.len() < 500 && open.count() < 200, "{target}");
                times += 1;
            }
        }
        assert_eq!(times, 3);
    }

    #[test]
    fn training_is_given_up_when_it_costs_more_and_is_then_put_off() {
        let mut account = Account::default();
        let tiles_until = |account: &mut Account, cycles, close: fn(&mut Account) -> bool| {
            (1..100_000).find(|_| (account.open(cycles), close(account)).1)
        };
        let first = tiles_until(&mut account, 5000, Account::is_training_due).unwrap();
        assert_eq!(tiles_until(&mut account, 4000, Account::has_training_failed), None);
        assert!(tiles_until(&mut account, 11_000, Account::has_training_failed).unwrap() <= PATIENCE);
        assert!(tiles_until(&mut account, 5000, Account::is_training_due).unwrap() > 3 * first);
    }
}
