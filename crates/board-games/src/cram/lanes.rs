//! The options of a reduced part within 8×8 or 4×16, several at a time. The steps have no branches, so they compile to vector
//! instructions.

use std::array::from_fn;
use std::hint::select_unpredictable;

use base::isa::Isa;
use engine::rules::board::{Cells, Layout, SmallGrid, transpose};
use engine::rules::{Flow, Lab};
use engine::solve::outcome::{Options, Tree};

use super::mirror;
use super::reduced::{Reduced, dominoes, hardness, looks_for_mirrors, reduce};

const OPTIONS_AT_A_TIME: usize = 8;

/// `STRIDE` is the number of columns.
pub(super) struct InLanes<const STRIDE: u32>(pub Isa);

impl<const STRIDE: u32> Tree for InLanes<STRIDE> {
    fn list_options(&self, node: &[u64], options: &mut Options, _lab: &Lab) -> Flow {
        let part = [node[0], node[1]];
        self.0.run(
            #[inline(always)]
            || {
                let [mut across, mut down] = dominoes(&grid::<STRIDE>(), &part[0]);
                let mut alone = part[1];
                for left in (1..=(across.len() + down.len() + alone.len()) as usize).rev().step_by(OPTIONS_AT_A_TIME) {
                    let mut taken = [0; OPTIONS_AT_A_TIME];
                    for taken in &mut taken {
                        *taken = next_move(&mut across, &mut down, &mut alone, STRIDE);
                    }
                    add_options::<STRIDE>(part, taken, left.min(OPTIONS_AT_A_TIME), options);
                    options.look_at_keys_of(Some(2))?;
                }
                options.weigh(
                    #[inline(always)]
                    |key| hardness(&grid::<STRIDE>(), &[key[0], key[1]]),
                );
                Ok(())
            },
        )
    }

    fn has_hardness(&self) -> bool {
        true
    }

    fn portable_name(&self) -> Option<String> {
        Reduced(SmallGrid::filling(STRIDE)).portable_name()
    }
}

#[inline(always)]
fn grid<const STRIDE: u32>() -> SmallGrid {
    const { SmallGrid::filling(STRIDE) }
}

/// A quick test that every set passes which a half turn leaves as it is. The set is not empty.
#[inline(always)]
fn reads_both_ways(cells: u64) -> bool {
    cells >> cells.trailing_zeros() == (cells << cells.leading_zeros()).reverse_bits()
}

/// The cells of the first move that is left in these sets, which loses it; or none.
#[inline(always)]
fn next_move(across: &mut u64, down: &mut u64, alone: &mut u64, stride: u32) -> u64 {
    let lowest = |set: u64| set & set.wrapping_neg();
    let of_across = lowest(*across);
    let of_down = select_unpredictable(*across == 0, lowest(*down), 0);
    let of_alone = select_unpredictable(*across | *down == 0, lowest(*alone), 0);
    (*across, *down, *alone) = (*across ^ of_across, *down ^ of_down, *alone ^ of_alone);
    of_across | of_across << 1 | of_down | of_down << stride | of_alone
}

/// Adds the options that the first `count` of these moves leave.
#[inline(always)]
fn add_options<const STRIDE: u32>(
    [cells, marked]: [u64; 2],
    taken: [u64; OPTIONS_AT_A_TIME],
    count: usize,
    options: &mut Options,
) {
    let (mut joined, mut marks, mut stars) = (taken, taken, taken);
    for lane in 0..OPTIONS_AT_A_TIME {
        let [cells, marked] = reduce(&grid::<STRIDE>(), [cells & !taken[lane], marked & !taken[lane]]);
        joined[lane] = cells & grid::<STRIDE>().neighbours(&cells);
        (marks[lane], stars[lane]) = (marked, u64::from((cells & !joined[lane]).len() % 2));
    }
    let (first_option, mirrors) = (options.add(&stars[..count]), looks_for_mirrors(&cells));
    // Each round cuts one region from every option that has any left.
    let mut cut = cut_regions::<STRIDE, _>(&mut joined, marks);
    let mut lanes: [usize; OPTIONS_AT_A_TIME] = from_fn(|lane| lane);
    let mut lanes_left = count;
    let (mut parts, mut of_option) = ([[0; 2]; OPTIONS_AT_A_TIME], [0; OPTIONS_AT_A_TIME]);
    loop {
        let (mut added, mut kept) = (0, 0);
        for index in 0..lanes_left {
            let (lane, part) = (lanes[index], [cut[0][index], cut[1][index]]);
            (parts[added], of_option[added]) = (part, first_option + lane as u32);
            let is_mirrored = mirrors
                && part[0] != 0
                && reads_both_ways(part[0])
                && mirror::loses(&grid::<STRIDE>(), &part) == Some(true);
            added += usize::from((part[0] != 0) & !is_mirrored);
            (lanes[kept], joined[kept], marks[kept]) = (lane, joined[index], marks[index]);
            kept += usize::from(joined[index] != 0);
        }
        options.add_parts(&of_option[..added], &parts[..added]);
        lanes_left = kept;
        match (kept, joined.first_chunk_mut::<4>(), marks.first_chunk()) {
            (0, ..) => return,
            (..=4, Some(joined), Some(&marks)) => {
                let [cells, marked] = cut_regions::<STRIDE, _>(joined, marks);
                cut[0][..4].copy_from_slice(&cells);
                cut[1][..4].copy_from_slice(&marked);
            }
            _ => cut = cut_regions::<STRIDE, _>(&mut joined, marks),
        }
    }
}

/// Takes the first region from the cells in each lane, and gives it with its marks in normal form.
#[inline(always)]
fn cut_regions<const STRIDE: u32, const LANES: usize>(
    cells: &mut [u64; LANES],
    marked: [u64; LANES],
) -> [[u64; LANES]; 2] {
    let regions = first_regions::<STRIDE, _>(*cells);
    *cells = from_fn(|lane| cells[lane] ^ regions[lane]);
    least_images::<STRIDE, _>(regions, from_fn(|lane| regions[lane] & marked[lane]))
}

/// In each lane, the cells that are connected to the first.
#[inline(always)]
fn first_regions<const STRIDE: u32, const LANES: usize>(cells: [u64; LANES]) -> [u64; LANES] {
    let mut regions: [u64; LANES] = from_fn(|lane| cells[lane] & cells[lane].wrapping_neg());
    loop {
        let mut grown = 0;
        for lane in 0..LANES {
            let grow = |region: u64| (region | grid::<STRIDE>().neighbours(&region)) & cells[lane];
            let before = grow(grow(grow(regions[lane])));
            regions[lane] = grow(before);
            grown |= regions[lane] ^ before;
        }
        if grown == 0 {
            return regions;
        }
    }
}

/// A word for each lane. Short loops of this one form become vector instructions across the lanes.
#[inline(always)]
fn each<const LANES: usize>(word: impl Fn(usize) -> u64) -> [u64; LANES] {
    let mut words = [0; LANES];
    for (lane, place) in words.iter_mut().enumerate() {
        *place = word(lane);
    }
    words
}

/// In each lane, one chosen image of a region and its marks under the symmetries that keep it on the grid, in the top left corner.
#[inline(always)]
fn least_images<const STRIDE: u32, const LANES: usize>(cells: [u64; LANES], marked: [u64; LANES]) -> [[u64; LANES]; 2] {
    type Images<const LANES: usize> = [[u64; LANES]; 2];
    #[inline(always)]
    fn both<const LANES: usize>(sets: Images<LANES>, change: impl Fn(u64, usize) -> u64) -> Images<LANES> {
        [each(|lane| change(sets[0][lane], lane)), each(|lane| change(sets[1][lane], lane))]
    }
    // Any order will do, and vector instructions compare with a sign.
    #[inline(always)]
    fn least<const LANES: usize>(a: Images<LANES>, b: Images<LANES>) -> Images<LANES> {
        let is_less = |set: usize, lane: usize| (b[set][lane] as i64) < a[set][lane] as i64;
        let takes_b: [u64; LANES] =
            each(|lane| u64::from(is_less(0, lane) | (b[0][lane] == a[0][lane]) & is_less(1, lane)).wrapping_neg());
        let pick = |set: usize, lane: usize| a[set][lane] ^ (a[set][lane] ^ b[set][lane]) & takes_b[lane];
        [each(|lane| pick(0, lane)), each(|lane| pick(1, lane))]
    }
    #[inline(always)]
    fn least_reflection<const STRIDE: u32, const LANES: usize>(
        sets: Images<LANES>,
        spare_rows: [u64; LANES],
        spare_columns: [u64; LANES],
    ) -> Images<LANES> {
        const EVEN_BYTES: u64 = u64::MAX / 257;
        let rows_reversed = |set: u64| match set.swap_bytes() {
            bytes if STRIDE == 8 => bytes,
            bytes => (bytes & EVEN_BYTES) << 8 | bytes >> 8 & EVEN_BYTES,
        };
        let upside_down = |set: u64, lane: usize| rows_reversed(set) >> (spare_rows[lane] * u64::from(STRIDE) % 64);
        let mirrored =
            both(sets, |set, lane| rows_reversed(set.reverse_bits()) >> (spare_columns[lane] % u64::from(STRIDE)));
        least(least(sets, both(sets, upside_down)), least(mirrored, both(mirrored, upside_down)))
    }
    /// How many of the lines in `all` lie before the first that is used, and how many are not used.
    #[inline(always)]
    fn before_and_spare<const LANES: usize>(used: [u64; LANES], all: u64) -> Images<LANES> {
        let count = |lines: u64| u64::from((lines & all).count_ones());
        [each(|lane| count(!used[lane] & used[lane].wrapping_sub(1))), each(|lane| count(!used[lane]))]
    }
    #[inline(always)]
    fn folded<const LANES: usize>(cells: [u64; LANES], shifts: &[u32]) -> [u64; LANES] {
        each(|lane| shifts.iter().fold(cells[lane], |folded, by| folded | folded >> by))
    }

    if STRIDE == 16 {
        let [left, spare_columns] = before_and_spare(folded(cells, &[32, 16]), 0xffff);
        let rows = folded(cells, &[8, 4, 2, 1]);
        let [top, spare_rows] =
            before_and_spare(each(|lane| rows[lane] & 0x0001_0001_0001_0001), 0x0001_0001_0001_0001);
        let upright = both([cells, marked], |set, lane| set >> ((top[lane] * 16 + left[lane]) % 64));
        return least_reflection::<STRIDE, _>(upright, spare_rows, spare_columns);
    }
    let (upright, turned) = ([cells, marked], both([cells, marked], |set, _| transpose(set)));
    let [left, spare_columns] = before_and_spare(folded(cells, &[32, 16, 8]), 0xff);
    let [top, spare_rows] = before_and_spare(folded(turned[0], &[32, 16, 8]), 0xff);
    let upright = both(upright, |set, lane| set >> ((top[lane] * 8 + left[lane]) % 64));
    let turned = both(turned, |set, lane| set >> ((left[lane] * 8 + top[lane]) % 64));
    least(
        least_reflection::<STRIDE, _>(upright, spare_rows, spare_columns),
        least_reflection::<STRIDE, _>(turned, spare_columns, spare_rows),
    )
}
