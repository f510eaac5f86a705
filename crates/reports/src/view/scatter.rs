//! The picture of a list of numbers.

use std::collections::BTreeSet;

use base::error::{Error, Result};
use base::limits::Limits;
use base::words::{grouped, plural};
use data::{Datum, List};
use itertools::Itertools;

use super::canvas::{Anchor, BLUE, Canvas, FAINT, INK, ticks};
use super::plot::SequencePlot;

const MAX_NUMBERS: u64 = 10_000_000;
/// Larger numbers would run off the axis of a sequence plot.
const MAX_PLAIN: u64 = 9_999_999;
const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 360.0;
const LEFT: f64 = 84.0;
const BOTTOM: f64 = 72.0 + HEIGHT;

pub(super) fn svg(list: List, limits: &Limits) -> Result<String> {
    if list.len() > MAX_NUMBERS {
        return Err(Error::input(format!("a plot shows at most {} numbers", grouped(MAX_NUMBERS))));
    }
    limits.ensure_room::<f64>(list.len() as usize)?;
    let number = |item: Result<Datum>| {
        let item = item?;
        let number =
            item.to_rational().ok_or_else(|| item.mismatch("each item of a list that is drawn", "a number"))?;
        Some(number.to_f64().value())
            .filter(|number| number.abs() < 1e300)
            .ok_or_else(|| Error::input(format!("{} is too large to plot", item.brief())))
    };
    let numbers = list.checked(limits).map(number).collect::<Result<Vec<f64>>>()?;
    let title = format!("A list of {}", plural(grouped(numbers.len()), "number"));
    let (least, most) = numbers.iter().copied().minmax().into_option().unwrap_or_default();
    if least < 0.0 || most > MAX_PLAIN as f64 || numbers.iter().any(|number| number.fract() != 0.0) {
        return Ok(on_any_scale(&title, &numbers, least, most));
    }
    let plot = SequencePlot {
        title,
        heaps: list.len(),
        max: most as u64,
        period: None,
        values: &|indexes| indexes.map(|index| numbers[index as usize] as u64).collect(),
    };
    Ok(plot.svg_with_axes("index", "value"))
}

fn on_any_scale(title: &str, numbers: &[f64], least: f64, most: f64) -> String {
    // The axis takes in 0, so that its labels never need many digits.
    let (least, most) = (least.min(0.0), most.max(0.0));
    let rough_step = ((most - least) / 8.0).max(1e-300);
    let power = rough_step.log10().floor() as i32;
    let digit = [1, 2, 5].into_iter().find(|&digit| f64::from(digit) * 10f64.powi(power) >= rough_step).unwrap_or(10);
    let step = f64::from(digit) * 10f64.powi(power);
    let (lowest, highest) = ((least / step).floor() as i32, (most / step).ceil() as i32);
    let x = |index: usize| LEFT + WIDTH * (index as f64 + 0.5) / numbers.len() as f64;
    let y = |steps: f64| BOTTOM - 8.0 - HEIGHT * (steps - f64::from(lowest)) / f64::from((highest - lowest).max(1));

    let mut canvas = Canvas::new(LEFT + WIDTH + 48.0, BOTTOM + 52.0, title);
    for steps in lowest..=highest {
        let label = match power {
            _ if steps == 0 => "0".into(),
            -5..=5 => format!("{:.*}", (-power).max(0) as usize, f64::from(steps) * step),
            _ => format!("{}e{power}", steps * digit),
        };
        canvas.line(
            (LEFT, y(steps.into())),
            (LEFT + WIDTH, y(steps.into())),
            if steps == 0 { INK } else { FAINT },
            1.0,
        );
        canvas.text((LEFT - 8.0, y(steps.into())), &label, 12.0, Anchor::End, INK);
    }
    for index in ticks(numbers.len() as u64 - 1, 7) {
        canvas.text((x(index as usize), BOTTOM + 12.0), &grouped(index), 12.0, Anchor::Middle, INK);
    }
    canvas.text((LEFT + WIDTH / 2.0, BOTTOM + 38.0), "index", 12.0, Anchor::Middle, INK);
    canvas.text((16.0, 46.0), "value", 12.0, Anchor::Start, INK);
    // Dots that would cover one another are drawn once.
    let grain = if numbers.len() > 2000 { 4.0 } else { 1.0 };
    let spot = |(index, number): (usize, &f64)| [x(index), y(number / step)].map(|at| (at / grain).round() as u32);
    let spots: BTreeSet<_> = numbers.iter().enumerate().map(spot).collect();
    let centres = spots.into_iter().map(|[x, y]| (f64::from(x) * grain, f64::from(y) * grain));
    canvas.dots(centres, (WIDTH / numbers.len() as f64).clamp(4.0, 8.0), BLUE);
    canvas.finish()
}
