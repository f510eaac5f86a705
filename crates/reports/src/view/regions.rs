//! The picture of regions of the plane: a card for each, with its boundaries on it as islands.

use std::f64::consts::TAU;

use base::words::join;
use engine::rules::drawing::{Corner, Sheet, Spot};

use super::canvas::{Anchor, BLUE, Canvas, FAINT, GREY, INK, Point, WHITE, abridged};
use super::position::Panel;

const RADIUS: f64 = 12.0;
/// How far apart the spots of a boundary are, and how much room there is round it for notes and lines.
const SPACING: f64 = 40.0;
const MARGIN: f64 = 40.0;
const GAP: f64 = 12.0;
const WIDTH: f64 = 640.0;

/// A region as text, such as `(1:0) (2:A 3:B)`.
pub(super) fn line(region: &[Vec<Spot>]) -> String {
    let spot = |spot: &Spot| format!("{}:{}", spot.name, spot.note);
    join(region.iter().map(|spots| format!("({})", join(spots.iter().map(spot), " "))), " ")
}

/// A line for each region in which something is alive, such as `inside (1a 4b): (2) (3)`.
pub(super) fn of_sheet(sheet: &Sheet) -> Vec<String> {
    let walk = |corners: &Vec<Corner>| format!("({})", join(corners, " "));
    let region = |boundaries: &Vec<Vec<Corner>>| match &boundaries[..] {
        [outer] if !outer.is_empty() => Some(format!("region inside {}", walk(outer))),
        [] | [_] => None,
        [outer, islands @ ..] => {
            let within = if outer.is_empty() { String::new() } else { format!(" inside {}", walk(outer)) };
            Some(format!("region{within}: {}", join(islands.iter().map(walk), " ")))
        }
    };
    sheet.regions.iter().filter_map(region).collect()
}

pub(super) fn panel(regions: Vec<Vec<Vec<Spot>>>) -> Panel {
    let extent = |spots: &Vec<Spot>| 2.0 * (ring_radius(spots.len()) + MARGIN);
    let cards: Vec<_> =
        regions.iter().map(|region| rows(region.iter().map(|spots| (extent(spots), extent(spots))), 0.0)).collect();
    let (places, size) = rows(cards.iter().map(|(_, size)| *size), GAP);
    let paint = move |canvas: &mut Canvas, (left, top): Point| {
        for ((region, (centres, size)), (x, y)) in regions.iter().zip(&cards).zip(&places) {
            let corner = (left + x - size.0 / 2.0, top + y - size.1 / 2.0);
            canvas.frame(corner, *size, 10.0, WHITE, GREY);
            for (spots, (x, y)) in region.iter().zip(centres) {
                island(canvas, spots, (corner.0 + x, corner.1 + y));
            }
        }
    };
    Panel { size, paint: Box::new(paint) }
}

fn ring_radius(spots: usize) -> f64 {
    if spots < 2 { 0.0 } else { SPACING / 2.0 / (TAU / 2.0 / spots as f64).sin() }
}

/// Sets boxes in rows, as words are set in lines. Gives the centre of each, and the size of the whole.
pub(super) fn rows(sizes: impl Iterator<Item = Point>, gap: f64) -> (Vec<Point>, Point) {
    let (mut centres, mut whole) = (Vec::<Point>::new(), (0.0, 0.0));
    let (mut left, mut top, mut first_in_row) = (0.0, 0.0, 0);
    for (width, height) in sizes {
        if left > 0.0 && left + width > WIDTH {
            (left, top, first_in_row) = (0.0, whole.1 + gap, centres.len());
        }
        centres.push((left + width / 2.0, 0.0));
        whole = (f64::max(whole.0, left + width), f64::max(whole.1, top + height));
        centres[first_in_row..].iter_mut().for_each(|centre| centre.1 = (top + whole.1) / 2.0);
        left += width + gap;
    }
    (centres, whole)
}

/// The spots run clockwise from the top. The inside is shaded, since no line may go there.
fn island(canvas: &mut Canvas, spots: &[Spot], (x, y): Point) {
    let radius = ring_radius(spots.len());
    if spots.len() > 1 {
        canvas.disc((x, y), radius, FAINT, INK);
    }
    for (index, spot) in spots.iter().enumerate() {
        let (across, up) = (TAU * index as f64 / spots.len() as f64).sin_cos();
        let at = |distance: f64| (x + distance * across, y - distance * up);
        canvas.disc(at(radius), RADIUS, WHITE, INK);
        canvas.text(at(radius), &abridged(&spot.name, 3), 12.0, Anchor::Middle, INK);
        canvas.text(at(radius + RADIUS + 10.0), &spot.note, 12.0, Anchor::Middle, BLUE);
    }
}
