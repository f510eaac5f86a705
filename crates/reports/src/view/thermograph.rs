//! Thermographs, several to a plot. As in the books, Left's good values lie to the left.

use base::error::{Error, Result};
use dashu_ratio::RBig;
use itertools::Itertools;

use super::canvas::{Anchor, BLUE, Canvas, FAINT, GREEN, GREY, INK, ORANGE, PURPLE, Pen, abridged};
use super::figure::Figure;
use super::plain_name::plain_name;
use super::records::thermograph::NamedThermograph;

const WIDTH: f64 = 440.0;
const HEIGHT: f64 = 280.0;
const LEFT: f64 = 72.0;
const BOTTOM: f64 = 64.0 + HEIGHT;
const COLOURS: [&str; 6] = [BLUE, ORANGE, GREEN, PURPLE, INK, GREY];
const MOST_GAMES: usize = 12;

/// A range of numbers, with room around it.
struct Axis {
    low: RBig,
    span: RBig,
    /// A power of two between neighbouring labels.
    step: RBig,
}

impl Axis {
    fn covering(low: &RBig, high: &RBig, below: u8) -> Self {
        let spread = if low == high { RBig::from(2u8) } else { high - low };
        let mut step = RBig::ONE;
        while &step * RBig::from(8u8) < spread {
            step *= RBig::from(2u8);
        }
        while &step * RBig::from(4u8) > spread {
            step /= RBig::from(2u8);
        }
        let low = RBig::from((low / &step).floor() - below) * &step;
        Self { span: RBig::from((high / &step).ceil() + 1u8) * &step - &low, low, step }
    }

    /// From 0 at the low end to 1 at the high end.
    fn share(&self, number: &RBig) -> f64 {
        ((number - &self.low) / &self.span).to_f64().value()
    }

    fn labels(&self) -> impl Iterator<Item = RBig> {
        std::iter::successors(Some(self.low.clone()), |label| Some(label + &self.step))
            .take_while(|label| *label <= &self.low + &self.span)
    }
}

pub(super) fn figure(games: &[NamedThermograph]) -> Result<Figure> {
    if games.len() > MOST_GAMES {
        return Err(Error::input(format!("a plot shows at most {MOST_GAMES} thermographs")));
    }
    let zero = &RBig::default();
    let points = || games.iter().flat_map(|game| game.walls.iter().flatten());
    let (least, greatest) = points().map(|[_, stop]| stop).minmax().into_option().unwrap_or((zero, zero));
    let temperatures = points().map(|[temperature, _]| temperature).chain([zero]);
    let (coldest, hottest) = temperatures.minmax().into_option().unwrap_or((zero, zero));
    let (across, up) = (Axis::covering(least, greatest, 1), Axis::covering(coldest, hottest, 0));
    let x = |stop: &RBig| LEFT + WIDTH * (1.0 - across.share(stop));
    let y = |temperature: &RBig| BOTTOM - HEIGHT * up.share(temperature);

    let title = if games.len() == 1 { "Thermograph" } else { "Thermographs" };
    let mut canvas = Canvas::new(LEFT + WIDTH + 40.0, BOTTOM, title);
    for label in up.labels() {
        canvas.line((LEFT, y(&label)), (LEFT + WIDTH, y(&label)), FAINT, 1.0);
        canvas.text((LEFT - 8.0, y(&label)), &abridged(&label.to_string(), 9), 12.0, Anchor::End, INK);
    }
    for label in across.labels() {
        canvas.line((x(&label), BOTTOM - HEIGHT), (x(&label), BOTTOM), FAINT, 1.0);
        canvas.text((x(&label), BOTTOM + 16.0), &abridged(&label.to_string(), 7), 12.0, Anchor::Middle, INK);
    }
    canvas.line((LEFT, BOTTOM), (LEFT + WIDTH, BOTTOM), INK, 1.0);
    canvas.axes((LEFT, BOTTOM - HEIGHT), (WIDTH, HEIGHT), "stop (better for Left to the left)", "temperature");

    for (index, game) in games.iter().enumerate() {
        let pen = Pen { colour: COLOURS[index % COLOURS.len()], width: 2.5, dashed: index >= COLOURS.len() };
        for ([from, start], [to, end]) in game.walls.iter().flat_map(|wall| wall.iter().tuple_windows()) {
            canvas.stroke((x(start), y(from)), (x(end), y(to)), pen);
        }
        let foot = (x(&game.mean), y((&game.temperature).max(coldest)));
        let top = (foot.0, BOTTOM - HEIGHT);
        canvas.stroke(foot, (top.0, top.1 + 6.0), pen);
        canvas.arrowhead(foot, top, 10.0, pen.colour);
        // Numbers tell the games apart where colours do not.
        let number = if games.len() > 1 { (index + 1).to_string() } else { String::new() };
        canvas.text((foot.0 + 7.0, foot.1 - 10.0), &number, 12.0, Anchor::Start, pen.colour);
        let [mean, temperature] = [&game.mean, &game.temperature].map(|number| abridged(&number.to_string(), 15));
        let name = plain_name(&game.name).map(|name| format!("{}: ", abridged(&name, 45))).unwrap_or_default();
        canvas.key(&format!("{name}mean {mean}, temperature {temperature}"), |canvas| {
            canvas.stroke((-14.0, 0.0), (14.0, 0.0), pen);
            canvas.text((-20.0, 0.0), &number, 12.0, Anchor::End, pen.colour);
        });
    }
    Ok(canvas.finish())
}
