//! A land: regions that living spots link, written as a string of corners in the manner of Lemoine and Viennot.

use smallvec::SmallVec;

/// With no more lives than this in a land, every letter fits in a byte, and so does the number of every region.
pub(super) const MAX_LIVES: usize = 240;

pub(super) const REGION_END: u8 = 0;
/// A spot with one line.
pub(super) const ONE: u8 = 1;
/// A spot with two lines, of which only one side matters.
pub(super) const TWO: u8 = 2;
pub(super) const NEXT_BOUNDARY: u8 = 3;
/// From here on, a symbol is one of the two corners of a spot with two lines.
pub(super) const FIRST_LETTER: u8 = 4;

/// For each region: how many untouched spots it has, its other boundaries, and `REGION_END`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Land(pub SmallVec<[u8; 32]>);

engine::packed_by_fields!(Land: 0);

#[derive(Clone, Copy)]
pub(super) struct Region<'a> {
    pub untouched: u8,
    symbols: &'a [u8],
}

impl Land {
    pub fn regions(&self) -> impl Iterator<Item = Region<'_>> {
        let mut rest = &self.0[..];
        std::iter::from_fn(move || {
            let (&untouched, after) = rest.split_first()?;
            let end = after.iter().position(|&symbol| symbol == REGION_END)?;
            rest = &after[end + 1..];
            Some(Region { untouched, symbols: &after[..end] })
        })
    }

    pub fn lives(&self) -> usize {
        let of_region = |region: Region| {
            6 * usize::from(region.untouched) + region.symbols.iter().copied().map(half_lives).sum::<usize>()
        };
        self.regions().map(of_region).sum::<usize>() / 2
    }

    /// A guess at the work of refuting every move. It grows a little faster than their number, and untouched spots
    /// and regions add to it, since they make for a long game. The weights come from trials with 8 to 20 spots.
    pub fn work_to_refute(&self) -> u32 {
        let (mut moves, mut weight) = (1.0, 4.0);
        for region in self.regions() {
            let (mut corners, mut squares, mut choices) = (0.0, 0.0, 1.0);
            for boundary in region.boundaries() {
                let len = boundary.len() as f32;
                (corners, squares, choices) = (corners + len, squares + len * len, 2.0 * choices);
            }
            let untouched = f32::from(region.untouched);
            let joins = (corners * corners - squares) / 2.0 + untouched.min(1.0) * corners + f32::from(untouched > 1.0);
            let cuts = (squares * (untouched + 1.0) / 2.0 + untouched) * choices / 2.0;
            moves += joins + cuts;
            weight *= 1.05 * 1.1f32.powi(region.untouched.into());
        }
        (weight * moves * f32::sqrt(moves).sqrt()) as u32
    }

    /// The letters are numbered from `FIRST_LETTER` up to this one, which is not among them.
    pub fn unused_letter(&self) -> u8 {
        self.regions().flat_map(|region| region.symbols).fold(FIRST_LETTER, |unused, &symbol| unused.max(symbol + 1))
    }
}

impl<'a> Region<'a> {
    /// The corners met on a walk along each boundary but the untouched spots.
    pub fn boundaries(self) -> impl Iterator<Item = &'a [u8]> {
        self.symbols.split(|&symbol| symbol == NEXT_BOUNDARY).filter(|boundary| !boundary.is_empty())
    }
}

/// Twice the lives that a corner stands for: a letter shares its one life with its other corner.
pub(super) fn half_lives(symbol: u8) -> usize {
    match symbol {
        ONE => 4,
        TWO => 2,
        NEXT_BOUNDARY => 0,
        _ => 1,
    }
}
