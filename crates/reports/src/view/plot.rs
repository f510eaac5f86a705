//! The picture of a Grundy sequence. Its size does not grow with the number of heaps.

use std::ops::Range;

use base::words::grouped;

use super::canvas::{Anchor, BLUE, Canvas, FAINT, INK, ORANGE, ticks};
use super::figure::Figure;
use super::plain_name::plain_name;

const WIDTH: f64 = 540.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 72.0;
const BOTTOM: f64 = 64.0 + HEIGHT;
/// Up to this many heaps, each is a dot. More are counted in cells, and shaded by how many fall in each.
const MOST_DOTS: u64 = 600;
const COLUMNS: u64 = 180;
const ROWS: u64 = 120;
/// Each shade, from the least share of a column's fullest cell that earns it.
const SHADES: [(f64, &str); 3] = [(0.0, "#b9d0ea"), (0.1, "#6c9bd2"), (0.4, BLUE)];

pub struct SequencePlot<'a> {
    pub title: String,
    pub heaps: u64,
    pub max: u64,
    /// The preperiod and the period, once proved.
    pub period: Option<(u64, u64)>,
    /// The values of a stretch of heaps. It may leave out repeats of a period.
    pub values: &'a dyn Fn(Range<u64>) -> Vec<u64>,
}

impl SequencePlot<'_> {
    /// The SVG's own `<title>` is the whole of `title`, by which a later run knows the plot of its game.
    pub fn svg(&self) -> String {
        let (game, heaps) = self.title.rsplit_once(": ").unwrap_or_default();
        let title = plain_name(game).map_or(heaps.into(), |name| format!("{name}: {heaps}"));
        Figure { title, ..self.figure("heap", "Grundy value") }.svg()
    }

    pub(super) fn figure(&self, across: &str, up: &str) -> Figure {
        let mut canvas = Canvas::new(LEFT + WIDTH, BOTTOM, &self.title);
        let x = |heap: u64| LEFT + WIDTH * (heap as f64 + 0.5) / self.heaps.max(1) as f64;
        let y = |value: u64| BOTTOM - HEIGHT * (value as f64 + 0.5) / (self.max as f64 + 1.0);
        for value in ticks(self.max, 8) {
            canvas.line((LEFT, y(value)), (LEFT + WIDTH, y(value)), FAINT, 1.0);
            canvas.text((LEFT - 8.0, y(value)), &grouped(value), 12.0, Anchor::End, INK);
        }
        for heap in ticks(self.heaps.saturating_sub(1), if self.heaps > 1 << 30 { 3 } else { 6 }) {
            canvas.line((x(heap), BOTTOM), (x(heap), BOTTOM + 5.0), INK, 1.0);
            canvas.text((x(heap), BOTTOM + 16.0), &grouped(heap), 12.0, Anchor::Middle, INK);
        }
        canvas.line((LEFT, BOTTOM), (LEFT + WIDTH, BOTTOM), INK, 1.0);
        canvas.axes((LEFT, BOTTOM - HEIGHT), (WIDTH, HEIGHT), across, up);

        if self.heaps <= MOST_DOTS {
            let radius = (WIDTH / self.heaps as f64 / 2.0).clamp(1.8, 4.0);
            for heap in 0..self.heaps {
                (self.values)(heap..heap + 1)
                    .into_iter()
                    .for_each(|value| canvas.circle((x(heap), y(value)), radius, BLUE));
            }
            canvas.key("", |canvas| canvas.dots([(0.0, 0.0)].into_iter(), 8.0, BLUE));
        } else {
            self.shade(&mut canvas);
            canvas.key("darker: more often", |canvas| {
                for (x, (_, colour)) in [-15.0, -5.0, 5.0].into_iter().zip(SHADES) {
                    canvas.rectangle((x, -5.0), (10.0, 10.0), colour);
                }
            });
        }
        if let Some((preperiod, period)) = self.period.filter(|&(preperiod, _)| preperiod < self.heaps) {
            canvas.line((x(preperiod), 58.0), (x(preperiod), BOTTOM), ORANGE, 1.5);
            let label = format!("period {} from heap {}", grouped(period), grouped(preperiod));
            canvas.text(
                (x(preperiod).clamp(LEFT + 150.0, LEFT + WIDTH - 100.0), 50.0),
                &label,
                12.0,
                Anchor::Middle,
                ORANGE,
            );
        }
        canvas.finish()
    }

    fn shade(&self, canvas: &mut Canvas) {
        let values = u128::from(self.max) + 1;
        // Rows of equally many values, so that no stripes come from rounding.
        let per_row = values.div_ceil(ROWS.into());
        let rows = values.div_ceil(per_row) as usize;
        let edge = |column: u64| (u128::from(self.heaps) * u128::from(column) / u128::from(COLUMNS)) as u64;
        let shares = |column: u64| {
            let mut counts = vec![0.0; rows];
            for value in (self.values)(edge(column)..edge(column + 1)) {
                counts[(u128::from(value) / per_row) as usize] += 1.0;
            }
            let fullest = counts.iter().copied().fold(1.0, f64::max);
            counts.into_iter().map(|count| count / fullest).collect()
        };
        let shares: Vec<Vec<f64>> = (0..COLUMNS).map(shares).collect();
        let cell = (WIDTH / COLUMNS as f64, HEIGHT * per_row as f64 / values as f64);
        for (least, colour) in SHADES {
            canvas.cells((LEFT, BOTTOM), cell, (COLUMNS as usize, rows), colour, |column, row| {
                shares[column][row] > least
            });
        }
    }
}
