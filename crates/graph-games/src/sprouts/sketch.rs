//! A position under construction, which sheds what cannot affect play as it is written down.

use std::ops::Range;

use super::land::{FIRST_LETTER, ONE, Region, TWO};

/// Stands for no corner: `Sketch::extend` passes over it.
pub(super) const DEAD: u8 = 0;

#[derive(Default)]
pub(super) struct Sketch {
    /// A letter whose other corner lay in a region without moves occurs only once.
    pub corners: Vec<u8>,
    /// Ranges of `corners`.
    pub boundaries: Vec<Range<usize>>,
    pub regions: Vec<SketchedRegion>,
    /// The letters that the last line has used up.
    dead: [u8; 2],
}

pub(super) struct SketchedRegion {
    pub untouched: u8,
    pub boundaries: Range<usize>,
    pub corners: Range<usize>,
}

impl Sketch {
    /// Starts afresh. These letters will be left out wherever they occur.
    pub fn restart(&mut self, dead: [u8; 2]) {
        self.dead = dead;
        self.keep_regions(0);
    }

    pub fn keep_regions(&mut self, count: usize) {
        self.regions.truncate(count);
        let (boundaries, corners) = self.region_start();
        self.boundaries.truncate(boundaries);
        self.corners.truncate(corners);
    }

    fn region_start(&self) -> (usize, usize) {
        self.regions.last().map_or((0, 0), |last| (last.boundaries.end, last.corners.end))
    }

    /// Adds the boundary that runs through these stretches of corners.
    #[inline]
    pub fn add_boundary(&mut self, stretches: &[&[u8]]) {
        let start = self.corners.len();
        let mut previous = DEAD;
        for stretch in stretches {
            for &symbol in *stretch {
                if symbol == DEAD || symbol == self.dead[0] || symbol == self.dead[1] {
                    continue;
                }
                // With nothing alive between them, the two corners of a spot are as good as one.
                match self.corners.last_mut() {
                    Some(last) if symbol == previous && symbol >= FIRST_LETTER => *last = TWO,
                    _ => self.corners.push(symbol),
                }
                previous = symbol;
            }
        }
        match &mut self.corners[start..] {
            [] => return,
            [first, .., last] if first == last && *first >= FIRST_LETTER => {
                *first = TWO;
                self.corners.pop();
            }
            _ => {}
        }
        self.boundaries.push(start..self.corners.len());
    }

    /// Closes the region that the last boundaries belong to.
    #[inline]
    pub fn end_region(&mut self, untouched: u8) {
        let (first_boundary, first_corner) = self.region_start();
        if untouched == 0 {
            match self.corners[first_corner..] {
                // The only way for three lives to have four corners.
                [a, x, b, y] | [x, a, y, b] if a == b && a >= FIRST_LETTER && x != ONE && y != ONE => {
                    self.corners.truncate(first_corner);
                    self.corners.extend([TWO, x, y]);
                }
                _ => {}
            }
            match self.corners[first_corner..] {
                [] => return,
                [only] if only != ONE => return self.keep_regions(self.regions.len()),
                // With three lives or fewer, it does not matter how they are spread over boundaries.
                [ONE, ONE] | [ONE, _, _] | [_, ONE, _] | [_, _, ONE] | [_, _, _, _, ..] => {}
                _ => {
                    self.boundaries.truncate(first_boundary);
                    self.boundaries.push(first_corner..self.corners.len());
                }
            }
        }
        let (boundaries, corners) = (first_boundary..self.boundaries.len(), first_corner..self.corners.len());
        self.regions.push(SketchedRegion { untouched, boundaries, corners });
    }

    pub fn add_region(&mut self, region: Region) {
        region.boundaries().for_each(|boundary| self.add_boundary(&[boundary]));
        self.end_region(region.untouched);
    }
}
