//! A result, before it is given a format.

use std::fmt;

use base::error::{Error, Result};
use base::limits::Limits;
use data::Datum;
use data::latex::math;
use engine::rules::Block;
use reports::view::figure::Figure;
use reports::view::{csv, latex, picture, text};

/// The ways to write an [`Answer`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// For people. A value is written as the language reads it.
    #[default]
    Text,
    /// One line of JSON.
    Json,
    /// LaTeX: a value for math mode, a report for the body of a document.
    Latex,
    /// Comma-separated values, for a table or a list of lists.
    Csv,
}

/// A value or a report. It displays as [`Format::Text`].
///
/// ```
/// let mut session = bouton::Session::default();
/// let answer = session.eval("[1/2, *2]")?.unwrap();
/// assert_eq!(answer.render(bouton::Format::Json, session.limits())?, r#"["1/2","*2"]"#);
/// # Ok::<(), bouton::Error>(())
/// ```
#[derive(Clone)]
pub struct Answer {
    pub(crate) value: Datum,
    pub(super) shown: Vec<Block>,
}

impl Answer {
    pub(super) fn new(value: Datum, shown: Vec<Block>) -> Self {
        Self { value, shown }
    }

    /// The answer in a format. A lazy list can be longer than any memory, so this too is done within limits.
    pub fn render(&self, format: Format, limits: &Limits) -> Result<String> {
        match (format, self.shown.is_empty()) {
            (Format::Json, _) => self.value.json(limits),
            (Format::Csv, _) => csv::rows(&self.value, limits),
            (Format::Text, true) => self.value.printed(limits),
            (Format::Text, false) => Ok(text::blocks(&self.shown)),
            (Format::Latex, true) => math(&self.value, limits).map(latex::in_short_lines),
            (Format::Latex, false) => latex::blocks(&self.shown, limits).map(latex::in_short_lines),
        }
    }

    /// The start of a value that prints as more than so many letters; `None` for a shorter one, or a report.
    #[doc(hidden)]
    pub fn cut_short(&self, letters: usize) -> Option<String> {
        let start = self.shown.is_empty().then(|| base::shorten::shortened(&self.value, letters))?;
        (start.chars().count() > letters).then_some(start)
    }

    /// An SVG picture of a position, a graph, a table, numbers or pairs, thermographs, a game graph or a game tree.
    ///
    /// ```
    /// let mut session = bouton::Session::default();
    /// let answer = session.eval("nim(3, 4, 5)")?.unwrap();
    /// assert!(answer.svg(session.limits())?.starts_with("<svg"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn svg(&self, limits: &Limits) -> Result<String> {
        self.figure(limits).map(|figure| figure.svg())
    }

    /// The same picture, for other words around it or another format.
    ///
    /// ```
    /// let mut session = bouton::Session::default();
    /// let answer = session.eval("[[n, n * n] for n in 1..9]")?.unwrap();
    /// let mut captions = bouton::Captions::default();
    /// captions.y_label = Some("100% square".into());
    /// let tikz = answer.figure(session.limits())?.with(&captions)?.tikz()?;
    /// assert!(tikz.contains(r"100\% square"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn figure(&self, limits: &Limits) -> Result<Figure> {
        picture::figure(&self.value, limits)
    }

    /// What `check`, `table` or `sequence` had finished when a budget or an interruption ended it: the tally so far,
    /// the rows so far with `?` for each cell left in the last, or the first values, up to a million. The message of the
    /// error says how much that is.
    ///
    /// ```
    /// let limits = bouton::Limits::default().with_memory(1 << 30, || 0);
    /// let claim = "check(n -> len([0] * 2**(20 * n)) > 0, 0..9)";
    /// let error = bouton::Session::new(limits).eval(claim).unwrap_err();
    /// assert_eq!(bouton::Answer::so_far(&error).unwrap().to_string(), "{tested: 2, failed: 0, first: none}");
    /// ```
    pub fn so_far(error: &Error) -> Option<Self> {
        error.finished_value::<Datum>().cloned().map(Self::from)
    }
}

impl From<Datum> for Answer {
    fn from(value: Datum) -> Self {
        let shown = if let Datum::Record(record) = &value { record.shown.clone() } else { Vec::new() };
        Self { value, shown }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shown.is_empty() { self.value.fmt(f) } else { f.write_str(&text::blocks(&self.shown)) }
    }
}

impl fmt::Debug for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Answer({})", self.value.brief())
    }
}
