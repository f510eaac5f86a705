//! Parts a sketch into lands, and chooses one spelling for each.
//!
//! A boundary may start anywhere, a region may be mirrored, and boundaries, regions and letters may be reordered. The
//! choices go by hashes of each corner's surroundings. A tie goes to what came first, so a spelling is its own
//! spelling; in the rare tie that is no symmetry, a land has two spellings, which costs only time.

use std::ops::Range;

use super::land::{FIRST_LETTER, Land, NEXT_BOUNDARY, REGION_END, TWO};
use super::sketch::{Sketch, SketchedRegion};

const ROUNDS_OF_HASHING: usize = 2;
const ALONG: usize = 0;
const AGAINST: usize = 1;
const MULTIPLIER: u32 = 0x9e37_79b1;
/// The colour of a letter with both corners on one boundary. Below it are `ONE` and `TWO`.
const INNER: u32 = 3;
/// This bit is in the colour of a letter that links two regions.
const LINK: u32 = 1 << 31;

#[derive(Clone, Copy, Default)]
struct Corner {
    /// What orders it in its region: its kind, and for a link what is known of it without regard to spelling.
    colour: u32,
    /// A hash of its surroundings, and the next, wider one while that is worked out.
    view: u32,
    wider: u32,
    /// The corners beside it on its boundary.
    neighbours: [u16; 2],
    /// The other corner of its spot, or itself.
    mate: u16,
    /// How far it is, each way, to the next corner of the same inner letter, or that links the same two regions.
    gaps: [u16; 2],
    region: u8,
    /// Its symbol in the spelling, or 0 until that is chosen.
    symbol: u8,
}

/// Where a boundary is best started, each way round: the least rank, and the corner that has it.
struct Reading {
    corners: Range<usize>,
    starts: [(u64, usize); 2],
}

/// Room to work in, which one walk over the moves uses again and again.
pub(super) struct Speller {
    corners: Vec<Corner>,
    /// For each letter, and then for each region, the corner at which it was last met. Old entries do no harm.
    last_met: [u16; 512],
    /// The order in which regions are taken as the start of a land.
    ranks: Vec<u64>,
    /// The regions of a land in the order in which letters lead to them, and for each region its turn, from 1.
    queue: Vec<u8>,
    turns: Vec<u8>,
    readings: Vec<Reading>,
    next_letter: u8,
    spelling: Vec<u8>,
}

impl Default for Speller {
    fn default() -> Self {
        Self {
            corners: Vec::with_capacity(64),
            last_met: [0; 512],
            ranks: Vec::with_capacity(16),
            queue: Vec::with_capacity(16),
            turns: Vec::with_capacity(16),
            readings: Vec::with_capacity(8),
            next_letter: FIRST_LETTER,
            spelling: Vec::with_capacity(64),
        }
    }
}

#[inline]
fn mix(value: u32) -> u32 {
    let product = u64::from(value ^ 0x85eb_ca6b) * u64::from(MULTIPLIER);
    (product >> 32) as u32 ^ product as u32
}

impl Speller {
    /// Adds the lands of the sketch to `lands`.
    pub fn spell(&mut self, sketch: &Sketch, lands: &mut impl Extend<Land>) {
        let is_linked = self.pair_corners(sketch);
        self.measure_gaps(sketch);
        self.ranks.clear();
        self.ranks.extend(sketch.regions.iter().map(|region| {
            u64::from(!(3 * u32::from(region.untouched) + region.corners.len() as u32)) << 32
                | u64::from(region.untouched)
        }));
        if is_linked {
            (0..ROUNDS_OF_HASHING).for_each(|_| self.widen_views());
        }
        self.turns.clear();
        self.turns.resize(sketch.regions.len(), 0);
        while let Some(root) = (0..self.turns.len()).filter(|&at| self.turns[at] == 0).min_by_key(|&at| self.ranks[at])
        {
            self.queue.clear();
            self.spelling.clear();
            self.next_letter = FIRST_LETTER;
            self.enqueue(root as u8);
            let mut done = 0;
            while let Some(&region) = self.queue.get(done) {
                self.write_region(sketch, &sketch.regions[usize::from(region)]);
                done += 1;
            }
            lands.extend([Land(smallvec::SmallVec::from_slice(&self.spelling))]);
        }
    }

    /// Finds the mates, and tells whether any are in different regions.
    fn pair_corners(&mut self, sketch: &Sketch) -> bool {
        self.corners.clear();
        self.corners.extend((0u16..).zip(&sketch.corners).map(|(at, &written)| {
            let (symbol, neighbours) = (written.min(TWO), [at + 1, at.wrapping_sub(1)]);
            Corner { colour: symbol.into(), view: symbol.into(), mate: at, neighbours, symbol, ..Corner::default() }
        }));
        let corners = &mut self.corners[..];
        for boundary in &sketch.boundaries {
            corners[boundary.start].neighbours[AGAINST] = boundary.end as u16 - 1;
            corners[boundary.end - 1].neighbours[ALONG] = boundary.start as u16;
        }
        for region in sketch.regions.iter().skip(1) {
            if let Some(first) = corners.get_mut(region.corners.start) {
                first.region += 1;
            }
        }
        let (mut is_linked, mut region) = (false, 0);
        for (at, &written) in sketch.corners.iter().enumerate() {
            // Until now a corner's `region` has told how many regions end just before it.
            region += corners[at].region;
            corners[at].region = region;
            let met = usize::from(std::mem::replace(&mut self.last_met[usize::from(written)], at as u16));
            if written >= FIRST_LETTER && met < at && sketch.corners[met] == written {
                let is_link = corners[met].region != region;
                is_linked |= is_link;
                let colour = if is_link { LINK } else { INNER };
                for (own, mate) in [(at, met), (met, at)] {
                    let corner = &mut corners[own];
                    (corner.colour, corner.view, corner.mate, corner.symbol) = (colour, colour, mate as u16, 0);
                }
            }
        }
        is_linked
    }

    fn measure_gaps(&mut self, sketch: &Sketch) {
        let corners = &mut self.corners[..];
        let beyond = |corners: &[Corner], at: usize| corners[usize::from(corners[at].mate)].region;
        for boundary in sketch.boundaries.iter().filter(|boundary| boundary.len() > 3) {
            let len = boundary.len() as u16;
            for at in boundary.clone() {
                let previous = match corners[at].colour {
                    INNER => usize::from(corners[at].mate),
                    LINK => {
                        std::mem::replace(&mut self.last_met[256 + usize::from(beyond(corners, at))], at as u16).into()
                    }
                    _ => continue,
                };
                corners[at].gaps = [len; 2];
                if (boundary.start..at).contains(&previous) && beyond(corners, previous) == beyond(corners, at) {
                    let step = (at - previous) as u16;
                    let to_first = std::mem::replace(&mut corners[previous].gaps[ALONG], step) - step;
                    corners[at].gaps = [to_first, step];
                    corners[at + usize::from(to_first) - boundary.len()].gaps[AGAINST] = to_first;
                }
            }
            for corner in &mut corners[boundary.clone()] {
                corner.view ^=
                    mix(u32::from(corner.gaps[ALONG]) * u32::from(corner.gaps[AGAINST]) + (u32::from(len) << 20));
            }
        }
    }

    /// Has each corner take in its neighbours, its mate and its mate's region.
    fn widen_views(&mut self) {
        let (corners, ranks) = (&mut self.corners[..], &mut self.ranks[..]);
        for at in 0..corners.len() {
            let Corner { view, neighbours, region, .. } = corners[at];
            let [after, before] = neighbours.map(|neighbour| corners[usize::from(neighbour)].view);
            let wider = mix(view.wrapping_mul(MULTIPLIER).wrapping_add(before).wrapping_add(after));
            corners[at].wider = wider;
            ranks[usize::from(region)] += u64::from(wider >> 11);
        }
        for at in 0..corners.len() {
            let Corner { wider, region, .. } = corners[usize::from(corners[at].mate)];
            let beyond = mix(wider ^ ranks[usize::from(region)] as u32);
            corners[at].view = corners[at].wider.wrapping_add(beyond);
        }
    }

    fn enqueue(&mut self, region: u8) {
        if self.turns[usize::from(region)] == 0 {
            self.queue.push(region);
            self.turns[usize::from(region)] = self.queue.len() as u8;
        }
    }

    fn write_region(&mut self, sketch: &Sketch, region: &SketchedRegion) {
        self.spelling.push(region.untouched);
        let Range { start, end } = region.corners;
        if end - start <= 3 && region.boundaries.len() <= 1 {
            // Turning and mirroring give every order of so few corners.
            let rank = |at: usize| if at < end { u64::from(self.colour(at)) << 32 | at as u64 } else { u64::MAX };
            let (a, b, c) = (rank(start), rank(start + 1), rank(start + 2));
            let sorted = [a.min(b).min(c), a.min(b).max(a.max(b).min(c)), a.max(b).max(c)];
            sorted[..end - start].iter().for_each(|&rank| self.write_corner(rank as u32 as usize));
        } else {
            self.write_boundaries(sketch, region);
        }
        self.spelling.push(REGION_END);
    }

    /// What has been written so far tells apart links that looked alike.
    #[inline]
    fn colour(&self, at: usize) -> u32 {
        let Corner { colour, view, mate, symbol, .. } = self.corners[at];
        let turn = self.turns[usize::from(self.corners[usize::from(mate)].region)];
        let of_link = if symbol == 0 { LINK | (view ^ u32::from(turn)) } else { symbol.into() };
        if colour == LINK { of_link } else { colour }
    }

    fn write_boundaries(&mut self, sketch: &Sketch, region: &SketchedRegion) {
        for at in region.corners.clone() {
            self.corners[at].colour = self.colour(at);
        }
        let mut totals = [0u32; 2];
        self.readings.clear();
        for boundary in &sketch.boundaries[region.boundaries.clone()] {
            let corners = &self.corners[boundary.clone()];
            let along = best_start::<ALONG>(corners);
            let starts = [along, if corners.len() > 2 { best_start::<AGAINST>(corners) } else { along }];
            totals = [ALONG, AGAINST].map(|way| totals[way].wrapping_add(mix(starts[way].0 as u32)));
            self.readings.push(Reading { corners: boundary.clone(), starts });
        }
        let way = if totals[AGAINST] < totals[ALONG] { AGAINST } else { ALONG };
        self.readings.sort_by_key(|reading| (reading.corners.len(), reading.starts[way].0));

        for index in 0..self.readings.len() {
            let Reading { corners: Range { start, end }, starts } = self.readings[index];
            if index > 0 {
                self.spelling.push(NEXT_BOUNDARY);
            }
            let (len, mut at) = (end - start, starts[way].1);
            let step = if way == ALONG { 1 } else { len - 1 };
            for _ in 0..len {
                self.write_corner(start + at);
                at += step;
                at -= if at >= len { len } else { 0 };
            }
        }
    }

    #[inline]
    fn write_corner(&mut self, at: usize) {
        let Corner { mut symbol, mate, .. } = self.corners[at];
        if symbol == 0 {
            symbol = self.next_letter;
            self.next_letter += 1;
            self.corners[usize::from(mate)].symbol = symbol;
            self.enqueue(self.corners[usize::from(mate)].region);
        }
        self.spelling.push(symbol);
    }
}

/// The least rank of a walk round the boundary, and where it starts. A rank is the first colour and a rolling hash.
#[inline]
fn best_start<const WAY: usize>(corners: &[Corner]) -> (u64, usize) {
    let place = |step: usize| if WAY == ALONG { step } else { corners.len() - 1 - step };
    let digit = |corner: &Corner| corner.colour.wrapping_add(u32::from(corner.gaps[WAY]) << 8);
    let (mut hash, mut power) = (0u32, 1u32);
    for step in 0..corners.len() {
        hash = hash.wrapping_mul(MULTIPLIER).wrapping_add(digit(&corners[place(step)]));
        power = power.wrapping_mul(MULTIPLIER);
    }
    let mut best = (u64::MAX, 0);
    for at in (0..corners.len()).map(place) {
        let rank = u64::from(corners[at].colour) << 32 | u64::from(hash);
        best = if rank < best.0 { (rank, at) } else { best };
        hash = hash.wrapping_mul(MULTIPLIER).wrapping_add(digit(&corners[at]).wrapping_mul(1u32.wrapping_sub(power)));
    }
    best
}
