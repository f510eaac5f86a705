//! The picture of a list of numbers, of pairs, or of several lists of pairs.

use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use base::error::{Error, Result};
use base::limits::Limits;
use base::words::{grouped, plural};
use data::{Datum, List};
use itertools::Itertools;

use super::canvas::{Anchor, BLUE, Canvas, FAINT, GREEN, GREY, INK, ORANGE, PURPLE, Point, RED};
use super::figure::Figure;
use super::plot::SequencePlot;

const MAX_POINTS: u64 = 10_000_000;
/// Larger numbers would run off the axis of a sequence plot.
const MAX_PLAIN: f64 = 9_999_999.0;
const WIDTH: f64 = 480.0;
const HEIGHT: f64 = 320.0;
/// Each series has a colour and a shape of its own: a dot, or a polygon of so many corners, turned by so much.
const MARKS: [(&str, Option<(u8, f64)>); 7] = [
    (BLUE, None),
    (ORANGE, Some((3, 0.0))),
    (GREEN, Some((4, 0.125))),
    (PURPLE, Some((4, 0.0))),
    (INK, Some((3, 0.5))),
    (RED, Some((3, 0.25))),
    (GREY, Some((3, 0.75))),
];

pub(super) fn figure(list: List, limits: &Limits) -> Result<Figure> {
    let first = list.get(0).unwrap_or(Datum::Nothing);
    let Some(inner) = first.as_items() else { return Ok(of_numbers(&read(list, limits, number)?)) };
    let series = if inner.get(0).is_some_and(|item| item.as_items().is_none()) {
        vec![read(list, limits, pair)?]
    } else if list.len() <= MARKS.len() as u64 {
        let pairs = |item: &Datum| {
            item.as_items()
                .ok_or_else(|| item.mismatch("each series", "a list of pairs"))
                .and_then(|list| read(list, limits, pair))
        };
        read(list, limits, pairs)?
    } else {
        return Err(Error::input(format!("a plot shows at most {} lists of pairs", MARKS.len())));
    };
    let description = format!("A plot of {}", plural(grouped(series.iter().map(Vec::len).sum::<usize>()), "pair"));
    Ok(of_points(&series, "x", "y").untitled(description))
}

fn read<T>(list: List, limits: &Limits, one: impl Fn(&Datum) -> Result<T>) -> Result<Vec<T>> {
    if list.len() > MAX_POINTS {
        return Err(Error::input(format!("a plot shows at most {} numbers or pairs", grouped(MAX_POINTS))));
    }
    limits.ensure_room::<(T, Point)>(list.len() as usize)?;
    list.checked(limits).map(|item| one(&item?)).collect()
}

fn number(item: &Datum) -> Result<f64> {
    let number = item.to_rational().ok_or_else(|| item.mismatch("each item of a list that is drawn", "a number"))?;
    Some(number.to_f64().value())
        .filter(|number| number.abs() < 1e300)
        .ok_or_else(|| Error::input(format!("{} is too large to plot", item.brief())))
}

fn pair(item: &Datum) -> Result<Point> {
    match item.as_list().filter(|list| list.len() == 2).and_then(|list| list.iter().collect_tuple()) {
        Some((x, y)) => Ok((number(&x)?, number(&y)?)),
        None => Err(item.mismatch("each point of a scatter plot", "a pair of numbers")),
    }
}

fn of_numbers(numbers: &[f64]) -> Figure {
    let title = format!("A list of {}", plural(grouped(numbers.len()), "number"));
    let figure = if numbers.iter().all(|number| (0.0..=MAX_PLAIN).contains(number) && number.fract() == 0.0) {
        let plot = SequencePlot {
            title: String::new(),
            heaps: numbers.len() as u64,
            max: numbers.iter().copied().fold(0.0, f64::max) as u64,
            period: None,
            values: &|indexes| indexes.map(|index| numbers[index as usize] as u64).collect(),
        };
        plot.figure("index", "value")
    } else {
        of_points(&[(0u32..).map(f64::from).zip(numbers.iter().copied()).collect()], "index", "value")
    };
    figure.untitled(title)
}

/// An axis from one multiple of a round step to another.
struct Axis {
    steps: RangeInclusive<i32>,
    /// A step is `digit` times 10 to the `power`.
    digit: i32,
    power: i32,
}

impl Axis {
    fn covering(numbers: impl Iterator<Item = f64> + Clone, most_steps: f64) -> Self {
        let (least, most) = numbers.clone().minmax().into_option().unwrap_or_default();
        // It takes in 0 if that is near, or if its labels would otherwise need many digits.
        let is_apart = (1.0..1000.0).contains(&(least.max(-most) / (most - least)));
        let (least, most) = if is_apart { (least, most) } else { (least.min(0.0), most.max(0.0)) };
        let finest = if numbers.into_iter().all(|number| number.fract() == 0.0) { 1.0 } else { 1e-300 };
        let rough = ((most - least) / most_steps).max(finest);
        let power = rough.log10().floor() as i32;
        let digit = [1, 2, 5].into_iter().find(|&digit| f64::from(digit) * 10f64.powi(power) >= rough).unwrap_or(10);
        let step = f64::from(digit) * 10f64.powi(power);
        let lowest = (least / step).floor() as i32;
        Self { steps: lowest..=((most / step).ceil() as i32).max(lowest + 1), digit, power }
    }

    fn at(&self, steps: i32) -> f64 {
        f64::from(steps * self.digit) * 10f64.powi(self.power)
    }

    /// From 0 at its start to 1 at its end.
    fn share(&self, number: f64) -> f64 {
        let (start, end) = (self.at(*self.steps.start()), self.at(*self.steps.end()));
        (number - start) / (end - start)
    }

    /// The share, the label and the colour of each line.
    fn lines(&self) -> impl Iterator<Item = (f64, String, &'static str)> {
        self.steps.clone().map(|steps| {
            let label = match self.power {
                _ if steps == 0 => "0".into(),
                -5..=5 => format!("{:.*}", (-self.power - self.digit / 10).max(0) as usize, self.at(steps)),
                power => format!("{}e{power}", steps * self.digit),
            };
            (self.share(self.at(steps)), label, if steps == 0 { GREY } else { FAINT })
        })
    }
}

fn of_points(series: &[Vec<Point>], x_name: &str, y_name: &str) -> Figure {
    let points = || series.iter().flatten();
    let (across, up) =
        (Axis::covering(points().map(|point| point.0), 7.0), Axis::covering(points().map(|point| point.1), 8.0));
    let mut canvas = Canvas::new(WIDTH, HEIGHT, "");
    for (share, label, colour) in up.lines() {
        let y = HEIGHT * (1.0 - share);
        canvas.line((0.0, y), (WIDTH, y), colour, 1.0);
        canvas.text((-10.0, y), &label, 12.0, Anchor::End, INK);
    }
    for (share, label, colour) in across.lines() {
        canvas.line((WIDTH * share, 0.0), (WIDTH * share, HEIGHT), colour, 1.0);
        canvas.text((WIDTH * share, HEIGHT + 16.0), &label, 12.0, Anchor::Middle, INK);
    }
    canvas.axes((0.0, 0.0), (WIDTH, HEIGHT), x_name, y_name);

    // Marks that would cover one another are drawn once.
    let count = points().count();
    let (grain, size) = (if count > 2000 { 3.0 } else { 0.1 }, (WIDTH / count as f64).clamp(4.0, 8.0));
    let spot =
        |&(x, y): &Point| [WIDTH * across.share(x), HEIGHT * (1.0 - up.share(y))].map(|at| (at / grain).round() as u32);
    for (index, points) in series.iter().enumerate() {
        let mut spots = BTreeSet::new();
        spots.extend(points.iter().map(spot));
        mark(&mut canvas, index, spots.into_iter().map(|[x, y]| (f64::from(x) * grain, f64::from(y) * grain)), size);
        let name = if series.len() > 1 { format!("series {}", index + 1) } else { String::new() };
        canvas.key(&name, |canvas| mark(canvas, index, [(0.0, 0.0)].into_iter(), 8.0));
    }
    canvas.finish()
}

fn mark(canvas: &mut Canvas, series: usize, centres: impl Iterator<Item = Point>, size: f64) {
    let (colour, shape) = MARKS[series];
    let Some((corners, turn)) = shape else { return canvas.dots(centres, size, colour) };
    let radius = size * (0.25 + 1.5 / f64::from(corners));
    for (x, y) in centres {
        let angles = (0..corners).map(|corner| TAU * (turn + f64::from(corner) / f64::from(corners)));
        let outline = angles.map(|angle| (x + radius * angle.sin(), y - radius * angle.cos()));
        canvas.polygon(&outline.collect_vec(), colour, "none");
    }
}
