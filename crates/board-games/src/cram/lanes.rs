//! The options of a reduced part within 8×8, several at a time. The steps have no branches, so they compile to vector
//! instructions.

use std::array::from_fn;
use std::hint::select_unpredictable;

use base::isa::Isa;
use engine::rules::board::{Cells, Layout, SmallGrid, transpose};
use engine::rules::{Flow, Lab};
use engine::solve::outcome::{Options, Tree};

use super::mirror;
use super::reduced::{dominoes, hardness, looks_for_mirrors, reduce};

const GRID: SmallGrid = SmallGrid::EIGHT_BY_EIGHT;
const OPTIONS_AT_A_TIME: usize = 8;

pub(super) struct InLanes(pub Isa);

impl Tree for InLanes {
    fn list_options(&self, node: &[u64], options: &mut Options, _lab: &Lab) -> Flow {
        let part = [node[0], node[1]];
        self.0.run(
            #[inline(always)]
            || {
                let [mut across, mut down] = dominoes(&GRID, &part[0]);
                let mut alone = part[1];
                for left in (1..=(across.len() + down.len() + alone.len()) as usize).rev().step_by(OPTIONS_AT_A_TIME) {
                    let mut taken = [0; OPTIONS_AT_A_TIME];
                    taken.fill_with(|| next_move(&mut across, &mut down, &mut alone));
                    add_options(part, taken, left.min(OPTIONS_AT_A_TIME), options)?;
                    options.look_at_keys_of(Some(2))?;
                }
                options.weigh(
                    #[inline(always)]
                    |key| hardness(&GRID, &[key[0], key[1]]),
                );
                Ok(())
            },
        )
    }

    fn has_hardness(&self) -> bool {
        true
    }
}

/// A quick test that every set passes which a half turn leaves as it is. The set is not empty.
#[inline(always)]
fn reads_both_ways(cells: u64) -> bool {
    cells >> cells.trailing_zeros() == (cells << cells.leading_zeros()).reverse_bits()
}

/// The cells of the first move that is left in these sets, which loses it; or none.
#[inline(always)]
fn next_move(across: &mut u64, down: &mut u64, alone: &mut u64) -> u64 {
    let lowest = |set: u64| set & set.wrapping_neg();
    let of_across = lowest(*across);
    let of_down = select_unpredictable(*across == 0, lowest(*down), 0);
    let of_alone = select_unpredictable(*across | *down == 0, lowest(*alone), 0);
    (*across, *down, *alone) = (*across ^ of_across, *down ^ of_down, *alone ^ of_alone);
    of_across | of_across << 1 | of_down | of_down << 8 | of_alone
}

/// Adds the options that the first `count` of these moves leave.
#[inline(always)]
fn add_options(
    [cells, marked]: [u64; 2],
    taken: [u64; OPTIONS_AT_A_TIME],
    count: usize,
    options: &mut Options,
) -> Flow {
    let (mut joined, mut marks, mut stars) = (taken, taken, taken);
    for lane in 0..OPTIONS_AT_A_TIME {
        let [cells, marked] = reduce(&GRID, [cells & !taken[lane], marked & !taken[lane]]);
        joined[lane] = cells & GRID.neighbours(&cells);
        (marks[lane], stars[lane]) = (marked, u64::from((cells & !joined[lane]).len() % 2));
    }
    let (first_option, mirrors) = (options.add(&stars[..count]), looks_for_mirrors(&cells));
    // Each round cuts one region from every option that has any left.
    let mut cut = cut_regions(&mut joined, marks);
    let mut lanes: [usize; OPTIONS_AT_A_TIME] = from_fn(|lane| lane);
    let mut lanes_left = count;
    loop {
        let (mut parts, mut added, mut kept) = ([([0; 2], 0); OPTIONS_AT_A_TIME], 0, 0);
        for index in 0..lanes_left {
            let lane = lanes[index];
            parts[added] = ([cut[0][index], cut[1][index]], first_option + lane as u32);
            added += usize::from(cut[0][index] != 0);
            (lanes[kept], joined[kept], marks[kept]) = (lane, joined[index], marks[index]);
            kept += usize::from(joined[index] != 0);
        }
        for (part, option) in &parts[..added] {
            if !(mirrors && reads_both_ways(part[0]) && mirror::loses(&GRID, part) == Some(true)) {
                options.add_part(*option, 0, |words| Ok(words.extend_from_slice(part)))?;
            }
        }
        lanes_left = kept;
        match (kept, joined.first_chunk_mut::<4>(), marks.first_chunk()) {
            (0, ..) => return Ok(()),
            (..=4, Some(joined), Some(&marks)) => {
                let [cells, marked] = cut_regions(joined, marks);
                cut[0][..4].copy_from_slice(&cells);
                cut[1][..4].copy_from_slice(&marked);
            }
            _ => cut = cut_regions(&mut joined, marks),
        }
    }
}

/// Takes the first region from the cells in each lane, and gives it with its marks in normal form.
#[inline(always)]
fn cut_regions<const LANES: usize>(cells: &mut [u64; LANES], marked: [u64; LANES]) -> [[u64; LANES]; 2] {
    let regions = first_regions(*cells);
    *cells = from_fn(|lane| cells[lane] ^ regions[lane]);
    least_images(regions, from_fn(|lane| regions[lane] & marked[lane]))
}

/// In each lane, the cells that are connected to the first.
#[inline(always)]
fn first_regions<const LANES: usize>(cells: [u64; LANES]) -> [u64; LANES] {
    let mut regions: [u64; LANES] = from_fn(|lane| cells[lane] & cells[lane].wrapping_neg());
    loop {
        let mut grown = 0;
        for lane in 0..LANES {
            let grow = |region: u64| (region | GRID.neighbours(&region)) & cells[lane];
            let before = grow(grow(grow(regions[lane])));
            regions[lane] = grow(before);
            grown |= regions[lane] ^ before;
        }
        if grown == 0 {
            return regions;
        }
    }
}

/// In each lane, one chosen image of a region and its marks under the eight symmetries, in the top left corner.
#[inline(always)]
fn least_images<const LANES: usize>(cells: [u64; LANES], marked: [u64; LANES]) -> [[u64; LANES]; 2] {
    // Any order will do, and vector instructions compare with a sign.
    #[inline(always)]
    fn least(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        let b_is_less = ((b[0] as i64) < a[0] as i64) | (b[0] == a[0]) & ((b[1] as i64) < a[1] as i64);
        [if b_is_less { b[0] } else { a[0] }, if b_is_less { b[1] } else { a[1] }]
    }
    #[inline(always)]
    fn least_reflection([cells, marked]: [u64; 2], spare_rows: u64, spare_columns: u64) -> [u64; 2] {
        let (down, across) = (spare_rows * 8 % 64, spare_columns % 8);
        let upside_down = |[cells, marked]: [u64; 2]| [cells.swap_bytes() >> down, marked.swap_bytes() >> down];
        let mirrored = [cells.reverse_bits().swap_bytes() >> across, marked.reverse_bits().swap_bytes() >> across];
        least(least([cells, marked], upside_down([cells, marked])), least(mirrored, upside_down(mirrored)))
    }
    /// How many of a byte's bits lie below its lowest one, and how many are not set.
    #[inline(always)]
    fn before_and_spare(used: u64) -> (u64, u64) {
        (u64::from((!used & used.wrapping_sub(1) & 0xff).count_ones()), u64::from((!used & 0xff).count_ones()))
    }
    #[inline(always)]
    fn columns_used(cells: u64) -> u64 {
        let folded = cells | cells >> 32;
        let folded = folded | folded >> 16;
        folded | folded >> 8
    }

    let mut images = [[0; LANES]; 2];
    for lane in 0..LANES {
        let (upright, turned) = ([cells[lane], marked[lane]], [transpose(cells[lane]), transpose(marked[lane])]);
        let (left, spare_columns) = before_and_spare(columns_used(upright[0]));
        let (top, spare_rows) = before_and_spare(columns_used(turned[0]));
        let (corner, turned_corner) = ((top * 8 + left) % 64, (left * 8 + top) % 64);
        [images[0][lane], images[1][lane]] = least(
            least_reflection([upright[0] >> corner, upright[1] >> corner], spare_rows, spare_columns),
            least_reflection([turned[0] >> turned_corner, turned[1] >> turned_corner], spare_columns, spare_rows),
        );
    }
    images
}
