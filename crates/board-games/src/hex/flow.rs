//! How much each cell matters, by Shannon's circuit: the current through it when a player's sides are the poles.

use super::field::{Field, each};

/// Enough to rank the cells, though the voltages have not settled.
const ROUNDS: usize = 12;
const OVERSHOOT: f32 = 1.5;

/// The two players' shares, added.
pub(super) fn flow(field: &Field) -> [f32; 64] {
    let mut total = [1e-6; 64];
    for player in 0..2 {
        let (groups, mut links) = (&field.groups[player], field.links(player).of);
        // Cells on one side are linked through the pole itself.
        groups[..2].iter().for_each(|&side| each(side).for_each(|cell| links[cell] &= !side | field.near[cell]));
        let poles = |cell: usize| [0, 1].map(|side| 2.0 * (groups[side] >> cell & 1) as f32);
        let mut volts = [0.5f32; 64];
        for _ in 0..ROUNDS {
            for cell in each(field.empty) {
                let [low, high] = poles(cell);
                let around = each(links[cell]).map(|other| volts[other]).sum::<f32>() + high;
                volts[cell] +=
                    OVERSHOOT * (around / (links[cell].count_ones() as f32 + low + high).max(1.0) - volts[cell]);
            }
        }
        let mut through = [0.0; 64];
        for cell in each(field.empty) {
            let ([low, high], own) = (poles(cell), volts[cell]);
            through[cell] = each(links[cell]).map(|other| (volts[other] - own).abs()).sum::<f32>()
                + low * own.abs()
                + high * (1.0 - own).abs();
        }
        let most = through.iter().copied().fold(1e-6, f32::max);
        each(field.empty).for_each(|cell| total[cell] += through[cell] / most);
    }
    total
}
