//! The colours of a heat map. Numbers may share one as a range, and anything else has a colour of its own.

use std::f64::consts::TAU;

use data::Datum;
use itertools::Itertools;
use values::Outcome;

use super::canvas::{Canvas, GREY, INK, abridged};

/// From low to high. All colours are light enough for black marks and figures to stand out.
const FOR_NUMBERS: [&str; 6] = ["#fdf8e4", "#e6f0c2", "#c2e3c0", "#9bd0c8", "#7db7d4", "#6c9bd2"];
/// They differ in lightness as well as in hue.
const FOR_CATEGORIES: [&str; 8] =
    ["#fdf8e4", "#5b8fcb", "#f2a65a", "#b9e0c5", "#b06fa8", "#f0dc5a", "#4a9a78", "#c9c9c9"];
/// Nobody could tell more colours apart.
pub(super) const MOST_CATEGORIES: usize = 100;
const LONGEST_NAME: usize = 41;

/// Which values are marked, and which have each shade.
pub(super) struct Shades {
    marked: Option<Datum>,
    /// The least and the greatest value of each shade, ascending.
    bands: Vec<[Datum; 2]>,
    pub are_numbers: bool,
}

impl Shades {
    pub fn of(cells: &[Datum]) -> Self {
        let marks = [Datum::Outcome(Outcome::Previous), Datum::Int(0), Datum::Bool(true)];
        let marked = marks.into_iter().find(|mark| cells.contains(mark));
        let values: Vec<_> = cells.iter().filter(|&value| Some(value) != marked.as_ref()).unique().sorted().collect();
        let are_numbers = values.iter().all(|value| value.to_rational().is_some());
        let count = if are_numbers { values.len().min(FOR_NUMBERS.len()) } else { values.len() };
        let start = |band: usize| (band as u64 * values.len() as u64 / count as u64) as usize;
        let bands = (0..count).map(|band| [start(band), start(band + 1) - 1].map(|index| values[index].clone()));
        Self { marked, bands: bands.collect(), are_numbers }
    }

    pub fn len(&self) -> usize {
        self.bands.len()
    }

    /// `None` for the marked value.
    pub fn shade(&self, value: &Datum) -> Option<usize> {
        (Some(value) != self.marked.as_ref()).then(|| self.bands.partition_point(|[least, _]| least <= value) - 1)
    }

    pub fn colour(&self, shade: usize) -> String {
        if self.are_numbers {
            // Few shades are spread as far apart as they go.
            return FOR_NUMBERS[shade * (FOR_NUMBERS.len() - 1) / (self.len() - 1).max(1)].into();
        }
        if self.len() <= FOR_CATEGORIES.len() {
            return FOR_CATEGORIES[shade].into();
        }
        // Each hue is a golden angle from the last, at one of three lightnesses.
        let (hue, lightness) = (shade as f64 * 0.381_966, [215.0_f64, 185.0, 150.0][shade % 3]);
        let channel =
            |third: f64| (lightness + 0.7 * (270.0 - lightness).min(80.0) * (TAU * (hue + third / 3.0)).cos()) as u8;
        format!("#{:02x}{:02x}{:02x}", channel(0.0), channel(1.0), channel(2.0))
    }

    /// `zero_loses` if the values are Grundy numbers.
    pub fn add_legend(&self, canvas: &mut Canvas, zero_loses: bool) {
        let marked = self.marked.iter().map(|value| match value {
            Datum::Outcome(_) => (INK.into(), "P: the mover loses".into()),
            _ if zero_loses => (INK.into(), "0: the mover loses".into()),
            _ => (INK.into(), name(value)),
        });
        let shaded = self.bands.iter().enumerate().map(|(shade, [least, greatest])| {
            let name = match least {
                Datum::Outcome(Outcome::Next) => "N: the mover wins".into(),
                Datum::Outcome(Outcome::Left) => "L: Left wins".into(),
                Datum::Outcome(Outcome::Right) => "R: Right wins".into(),
                Datum::Outcome(Outcome::Draw) => "D: a draw".into(),
                _ if least == greatest => name(least),
                _ => format!("{} to {}", name(least), name(greatest)),
            };
            (self.colour(shade), name)
        });
        for (colour, name) in marked.chain(shaded.take_while(|_| self.len() <= MOST_CATEGORIES)) {
            canvas.key(&name, |canvas| canvas.frame((-8.0, -8.0), (16.0, 16.0), 0.0, &colour, GREY));
        }
        canvas.put_legend_beside();
    }
}

fn name(value: &Datum) -> String {
    match value {
        Datum::Text(text) if text.is_empty() => "\"\"".into(),
        Datum::Text(text) => abridged(text, LONGEST_NAME),
        _ => value.shortened(LONGEST_NAME),
    }
}
