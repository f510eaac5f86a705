//! The lines that can be drawn in a land. Of those that leave the same lands, only the first is visited.

use std::collections::HashSet;

use base::limits::Limits;
use base::words::join;
use engine::rules::{Flow, Name};
use foldhash::fast::FixedState;
use smallvec::SmallVec;

use super::land::{FIRST_LETTER, Land, ONE, Region, TWO};
use super::sketch::{DEAD, Sketch};
use super::spelling::Speller;

type Lands = SmallVec<[Land; 2]>;
type Visitor<'a> = dyn FnMut(Name, &[Land]) -> Flow + 'a;

/// The boundary of an untouched spot, which a sketch counts and does not write.
const UNTOUCHED: &[u8] = &[DEAD];

#[derive(Clone, Copy)]
struct Boundary<'a> {
    corners: &'a [u8],
    /// The number of its first corner. The corners of a land count from 1, in the order written.
    number: usize,
    /// Whether it is the one before over again, so that nothing new comes of using it first.
    is_repeat: bool,
}

pub(super) fn each_line(land: &Land, limits: &Limits, visit: &mut Visitor) -> Flow {
    let regions: SmallVec<[Region; 12]> = land.regions().collect();
    let mut pen = Pen {
        regions: &regions,
        region: 0,
        new_spot: land.unused_letter(),
        sketch: Sketch::default(),
        speller: Speller::default(),
        seen: HashSet::with_capacity_and_hasher(2 * land.0.len(), FixedState::default()),
        limits,
        visit,
    };
    let mut boundaries = Vec::<Boundary>::new();
    let mut number = 1;
    for (index, region) in regions.iter().enumerate() {
        pen.region = index;
        boundaries.clear();
        for corners in std::iter::repeat_n(UNTOUCHED, region.untouched.into()).chain(region.boundaries()) {
            let is_repeat = boundaries.last().is_some_and(|last| are_alike(last.corners, corners));
            boundaries.push(Boundary { corners, number, is_repeat });
            number += corners.len();
        }
        for first in (0..boundaries.len()).filter(|&first| !boundaries[first].is_repeat) {
            for second in first + 1..boundaries.len() {
                if second == first + 1 || !boundaries[second].is_repeat {
                    pen.join(&boundaries, first, second)?;
                }
            }
            pen.cut(&boundaries, first)?;
        }
    }
    Ok(())
}

/// Whether two boundaries differ only in the names of letters that occur nowhere else.
fn are_alike(first: &[u8], second: &[u8]) -> bool {
    let mate =
        |corners: &[u8], at: usize| (0..corners.len()).find(|&other| other != at && corners[other] == corners[at]);
    first.len() == second.len()
        && (0..first.len()).all(|at| match (first[at], second[at]) {
            (FIRST_LETTER.., FIRST_LETTER..) => mate(first, at).is_some_and(|other| mate(second, at) == Some(other)),
            (one, other) => one == other,
        })
}

/// What a line makes of the corner at its end, just after the line and just before it on a walk round the boundary.
fn beside_line(symbol: u8, unused_letter: u8) -> ([u8; 1], [u8; 1]) {
    match symbol {
        DEAD => ([ONE], [DEAD]),
        ONE => ([unused_letter], [unused_letter]),
        _ => ([DEAD], [DEAD]),
    }
}

struct Pen<'a, 'v> {
    regions: &'a [Region<'a>],
    /// The region that is being drawn in.
    region: usize,
    /// The letter of the spot on the line. The next two are free for its ends.
    new_spot: u8,
    sketch: Sketch,
    speller: Speller,
    seen: HashSet<Lands, FixedState>,
    limits: &'a Limits,
    visit: &'a mut Visitor<'v>,
}

impl Pen<'_, '_> {
    /// Lines between two boundaries, which they make one.
    fn join(&mut self, boundaries: &[Boundary], first: usize, second: usize) -> Flow {
        let (one, other, spot) = (boundaries[first], boundaries[second], [self.new_spot]);
        for (from, &start) in one.corners.iter().enumerate() {
            for (to, &end) in other.corners.iter().enumerate() {
                self.sketch_other_regions([start, end]);
                let (leave, back) = beside_line(start, self.new_spot + 1);
                let (arrive, go) = beside_line(end, self.new_spot + 2);
                let (a, b) = (one.corners, other.corners);
                self.sketch.add_boundary(&[
                    &leave,
                    &a[from + 1..],
                    &a[..from],
                    &back,
                    &spot,
                    &arrive,
                    &b[to + 1..],
                    &b[..to],
                    &go,
                    &spot,
                ]);
                self.end_region(boundaries, |index| index != first && index != second);
                self.offer(&|| format!("join {} and {}", one.number + from, other.number + to))?;
            }
        }
        Ok(())
    }

    /// Lines from a boundary to itself, which cut the region in two and share out the other boundaries.
    fn cut(&mut self, boundaries: &[Boundary], own: usize) -> Flow {
        let (Boundary { corners, number, .. }, spot) = (boundaries[own], [self.new_spot]);
        let mut is_inside: SmallVec<[bool; 32]> = SmallVec::from_elem(false, boundaries.len());
        let runs = boundaries.chunk_by(|_, next| next.is_repeat);
        let choices =
            runs.map(|run| run.len() as u64 + u64::from(run[0].number != number)).fold(1, u64::saturating_mul);
        for (from, &start) in corners.iter().enumerate() {
            for (to, &end) in corners.iter().enumerate().skip(from) {
                let is_loop = from == to;
                if start == end && start >= if is_loop { TWO } else { FIRST_LETTER } {
                    continue;
                }
                let (first, last) = match start {
                    DEAD => ([self.new_spot + 1], [DEAD]),
                    _ if is_loop => ([DEAD], [DEAD]),
                    _ => (beside_line(start, self.new_spot + 1).0, beside_line(end, self.new_spot + 2).0),
                };
                let between = if is_loop { &[] } else { &corners[from + 1..to] };
                self.sketch_other_regions([start, end]);
                let other_regions = self.sketch.regions.len();
                // If the two sides are alike, the later half of the choices mirrors the earlier.
                let are_sides_alike = corners.len() == if is_loop { 1 } else { 2 };
                is_inside.fill(false);
                for _ in 0..if are_sides_alike { choices.div_ceil(2) } else { choices } {
                    self.sketch.keep_regions(other_regions);
                    self.sketch.add_boundary(&[&first, between, &last, &spot]);
                    self.end_region(boundaries, |index| is_inside[index]);
                    self.sketch.add_boundary(&[&last, &corners[to + 1..], &corners[..from], &first, &spot]);
                    self.end_region(boundaries, |index| index != own && !is_inside[index]);
                    self.offer(&|| cut_name(number + from, number + to, boundaries, &is_inside))?;
                    next_choice(&mut is_inside, boundaries, own);
                }
            }
        }
        Ok(())
    }

    fn sketch_other_regions(&mut self, ends: [u8; 2]) {
        self.sketch.restart(ends.map(|symbol| if symbol >= FIRST_LETTER { symbol } else { DEAD }));
        for (_, &region) in self.regions.iter().enumerate().filter(|&(index, _)| index != self.region) {
            self.sketch.add_region(region);
        }
    }

    fn end_region(&mut self, boundaries: &[Boundary], holds: impl Fn(usize) -> bool) {
        let mut untouched = 0;
        for (_, boundary) in boundaries.iter().enumerate().filter(|&(index, _)| holds(index)) {
            match boundary.corners {
                [DEAD] => untouched += 1,
                corners => self.sketch.add_boundary(&[corners]),
            }
        }
        self.sketch.end_region(untouched);
    }

    fn offer(&mut self, name: &dyn Fn() -> String) -> Flow {
        self.limits.check()?;
        let mut lands = Lands::new();
        self.speller.spell(&self.sketch, &mut lands);
        lands.sort_unstable();
        if self.seen.contains(&lands) {
            return Ok(());
        }
        (self.visit)(Some(name), &lands)?;
        if self.seen.len() == self.seen.capacity() {
            self.limits.ensure_room::<[Lands; 3]>(self.seen.len())?;
        }
        self.seen.insert(lands);
        Ok(())
    }
}

/// Steps to the next set of boundaries to enclose. Of a run of repeats, the first ones are taken.
fn next_choice(is_inside: &mut [bool], boundaries: &[Boundary], own: usize) {
    let Some(next) = (0..boundaries.len()).find(|&index| index != own && !is_inside[index]) else { return };
    let run_start = (0..=next).rfind(|&index| !boundaries[index].is_repeat).unwrap_or(0);
    is_inside[..run_start].fill(false);
    is_inside[next] = true;
}

fn cut_name(from: usize, to: usize, boundaries: &[Boundary], is_inside: &[bool]) -> String {
    let line = if from == to { format!("loop at {from}") } else { format!("join {from} and {to}") };
    let inside = boundaries.iter().zip(is_inside).filter(|&(_, &is_inside)| is_inside);
    let enclosed = join(inside.map(|(boundary, _)| boundary.number), ", ");
    if enclosed.is_empty() { line } else { format!("{line} around {enclosed}") }
}
