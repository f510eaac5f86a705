//! A finished picture, with a title, axis names and a legend that can still be changed, in any format.

pub(super) mod legend;
pub(super) mod shape;
mod svg;
mod tikz;

use base::error::{Error, Result};
use base::words::{grouped, join, plural};

use super::canvas::{Anchor, INK, Point, abridged, text_width};
use legend::Legend;
use shape::{Bounds, Lettering, Shape};

const TITLE_TEXT: f64 = 15.0;
const SMALL_TEXT: f64 = 12.0;
const MARGIN: f64 = 14.0;
/// A title or a legend may be this wide over a narrower picture.
const NARROWEST: f64 = 420.0;
const MAX_LETTERS: usize = 500;
/// On paper a pixel has its size in CSS, unless the figure would then not fit the text of LaTeX's `article`.
const POINTS_PER_PIXEL: f64 = 0.75;
const PAGE: Point = (340.0, 500.0);

/// The words around a [`Figure`]. What is `None` stays as the figure has it, and an empty text is left out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Captions {
    /// The heading.
    pub title: Option<String>,
    /// The name of the axis that runs across.
    pub x_label: Option<String>,
    /// The name of the axis that runs up.
    pub y_label: Option<String>,
    /// A name for each entry of the legend, in order. With no names there is no legend.
    pub legend: Option<Vec<String>>,
    /// Whether to leave out all of these that are `None`.
    pub bare: bool,
}

/// A picture, which can be written in several formats.
#[derive(Clone)]
pub struct Figure {
    /// What stands for it where it is not seen.
    pub(super) description: String,
    pub(super) title: String,
    pub(super) shapes: Vec<Shape>,
    /// What it takes up if nothing is drawn.
    pub(super) size: Point,
    pub(super) axes: Option<Axes>,
    pub(super) legend: Legend,
}

#[derive(Clone)]
pub(super) struct Axes {
    pub area: Bounds,
    /// Across and up.
    pub names: [String; 2],
}

impl Figure {
    /// It has no heading, and is described by `description`.
    pub(super) fn untitled(self, description: impl Into<String>) -> Self {
        Self { title: String::new(), description: description.into(), ..self }
    }

    pub(super) fn titled(self, title: String) -> Self {
        Self { description: title.clone(), title, ..self }
    }

    /// The figure with other words around it.
    pub fn with(mut self, captions: &Captions) -> Result<Self> {
        let Captions { title, x_label, y_label, legend, bare } = captions;
        let mut texts = [title, x_label, y_label].into_iter().flatten().chain(legend.iter().flatten());
        if texts.any(|text| text.chars().count() > MAX_LETTERS) {
            return Err(Error::input(format!("a title or a name has at most {} letters", grouped(MAX_LETTERS))));
        }
        let set = |own: &mut String, given: &Option<String>| {
            given.clone().or(bare.then(String::new)).into_iter().for_each(|text| *own = text);
        };
        set(&mut self.title, title);
        self.description = title.clone().filter(|title| !title.is_empty()).unwrap_or(self.description);
        match &mut self.axes {
            Some(axes) => axes.names.iter_mut().zip([x_label, y_label]).for_each(|(own, given)| set(own, given)),
            None if x_label.iter().chain(y_label).all(String::is_empty) => {}
            None => return Err(Error::input("this picture has no axes to name")),
        }
        let entries = &mut self.legend.entries;
        match legend.as_deref().or(bare.then_some(&[])) {
            None => {}
            Some([]) => self.legend = Legend::default(),
            Some(_) if entries.is_empty() => return Err(Error::input("this picture has no legend")),
            Some(names) if names.len() == entries.len() => {
                entries.iter_mut().zip(names).for_each(|(entry, name)| entry.name.clone_from(name));
            }
            Some(names) => {
                let own = join(entries.iter().map(|entry| format!("{:?}", abridged(&entry.name, 30))), ", ");
                let needed = plural(entries.len(), "name");
                return Err(Error::input(format!("this legend needs {needed}, not {}", names.len()))
                    .with_hint(format!("they take the place of {own}")));
            }
        }
        Ok(self)
    }

    /// An SVG file.
    pub fn svg(&self) -> String {
        let (shapes, size) = self.laid_out();
        svg::write(&shapes, size, &self.description)
    }

    /// A `tikzpicture` that fits the text of an article. One of very many shapes is refused.
    pub fn tikz(&self) -> Result<String> {
        let (shapes, (width, height)) = self.laid_out();
        let unit = POINTS_PER_PIXEL.min(PAGE.0 / (width - MARGIN)).min(PAGE.1 / height);
        tikz::write(&shapes, height, unit)
    }

    /// All the shapes, the words among them, and the size of the page that they just fill.
    fn laid_out(&self) -> (Vec<Shape>, Point) {
        let mut shapes = self.shapes.clone();
        let bounds = |shapes: &[Shape]| Bounds::of(shapes).unwrap_or(Bounds::at((0.0, 0.0), self.size));
        let drawn = bounds(&shapes);
        if let Some(Axes { area, names: [across, up] }) = &self.axes {
            let ((x, y), step) = (area.centre(), 1.25 * SMALL_TEXT);
            for (line, text) in (1..).zip(wrapped(across, SMALL_TEXT, area.width().max(200.0))) {
                shapes.push(caption(
                    (x, drawn.bottom + step * f64::from(line)),
                    &text,
                    SMALL_TEXT,
                    Anchor::Middle,
                    false,
                ));
            }
            for (line, text) in (1..).zip(wrapped(up, SMALL_TEXT, area.height().max(200.0)).iter().rev()) {
                shapes.push(caption((drawn.left - step * f64::from(line), y), text, SMALL_TEXT, Anchor::Middle, true));
            }
        }
        let with_axes = bounds(&shapes);
        shapes.extend(self.legend.shapes(Bounds { top: drawn.top, ..with_axes }, with_axes.width().max(NARROWEST)));
        let all = bounds(&shapes);
        for (line, text) in (1..).zip(wrapped(&self.title, TITLE_TEXT, all.width().max(NARROWEST)).iter().rev()) {
            let at = (all.centre().0, all.top - 2.0 - 1.25 * TITLE_TEXT * f64::from(line));
            shapes.push(caption(at, text, TITLE_TEXT, Anchor::Middle, false));
        }
        let all = bounds(&shapes);
        // Whole pixels, so that what was sharp stays so.
        let shift = ((MARGIN - all.left).round(), (MARGIN - all.top).round());
        let size = ((all.width() + 2.0 * MARGIN).ceil(), (all.height() + 2.0 * MARGIN).ceil());
        (shapes.into_iter().map(|shape| shape.moved(shift)).collect(), size)
    }
}

fn caption(at: Point, text: &str, size: f64, anchor: Anchor, is_upright: bool) -> Shape {
    Shape::Texts {
        texts: vec![(at, text.into())],
        lettering: Lettering { size, anchor, is_upright },
        colour: INK.into(),
    }
}

/// The lines of a text that is set within a width. They break only at spaces.
fn wrapped(text: &str, size: f64, width: f64) -> Vec<String> {
    let options = textwrap::Options::new((width / text_width("0", size)) as usize).break_words(false);
    let lines = textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation));
    lines.into_iter().filter(|line| !line.is_empty()).map(String::from).collect()
}
