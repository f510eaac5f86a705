//! Reasons as data: how an answer was reached, and the sentences and tables that show it.

use std::fmt::{self, Display};
use std::sync::Arc;

use base::error::Result;
use base::limits::Limits;

/// How an answer was reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// A closed form, by name.
    Theorem(&'static str),
    Period {
        preperiod: usize,
        period: usize,
    },
    /// A misère quotient, verified up to a heap, and beyond it if it has a period.
    Quotient {
        order: usize,
        heaps: usize,
        period: Option<usize>,
    },
    /// The misère quotient of the followers of the parts.
    QuotientOfParts {
        order: usize,
    },
    /// Misère Nim, which a sum of tame parts plays as.
    Tame,
    /// Labelling backwards from the ends, in a game that need not end.
    Retrograde,
    /// The generalised Grundy values of the parts.
    Smith,
    /// The onside and offside of a loopy value.
    Sides,
    Search,
    /// The nim-sum of parts that were not all reached the same way.
    Parts,
}

impl Method {
    pub const MIRROR: Self = Self::Theorem("the mirror strategy");

    /// The method of an answer that rests on both.
    #[inline]
    pub fn and(self, other: Self) -> Self {
        if self == other { self } else { Self::Parts }
    }

    /// The same, where there may be no earlier part.
    #[inline]
    pub fn after(self, earlier: Option<Self>) -> Self {
        earlier.map_or(self, |earlier| earlier.and(self))
    }

    /// One word for programs to match on.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Theorem(_) => "theorem",
            Self::Period { .. } => "period",
            Self::Quotient { .. } | Self::QuotientOfParts { .. } => "quotient",
            Self::Tame => "tame",
            Self::Retrograde => "retrograde",
            Self::Smith => "smith",
            Self::Sides => "sides",
            Self::Search => "search",
            Self::Parts => "parts",
        }
    }
}

impl Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Theorem(name) => write!(f, "theorem ({name})"),
            Self::Period { preperiod, period } => write!(f, "proved period ({period} from heap {preperiod})"),
            Self::Quotient { order, heaps, period: None } => {
                write!(f, "the misère quotient (order {order}, verified to heap {heaps})")
            }
            Self::Quotient { order, period: Some(period), .. } => {
                write!(f, "the misère quotient (order {order}, with proved period {period})")
            }
            Self::QuotientOfParts { order } => write!(f, "the misère quotient of its parts (order {order})"),
            Self::Tame => f.write_str("the tameness of its parts"),
            Self::Retrograde => f.write_str("retrograde analysis"),
            Self::Smith => f.write_str("the Smith values of its parts"),
            Self::Sides => f.write_str("its onside and offside"),
            Self::Search => f.write_str("exhaustive search"),
            Self::Parts => f.write_str("the nim-sum of the parts"),
        }
    }
}

/// An answer and how it was reached.
pub type Verdict<T> = (T, Method);

/// A piece of a report, before it is formatted.
#[derive(Clone)]
pub enum Block {
    Paragraph(String),
    /// Items under a heading.
    List(String, Vec<String>),
    Table(Table),
}

/// Cells in rows. A table with an empty header has none.
#[derive(Clone, Default)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Rows under a rule, such as totals.
    pub footer: Vec<Vec<String>>,
    formulas: Option<Arc<Formulas>>,
}

type Formulas = dyn Fn(usize, usize, &str, &Limits) -> Result<Option<String>> + Send + Sync;

impl Table {
    pub fn new(
        header: impl IntoIterator<Item: Into<String>>,
        rows: impl IntoIterator<Item: Into<Vec<String>>>,
    ) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), ..Self::without_header(rows) }
    }

    pub fn without_header(rows: impl IntoIterator<Item: Into<Vec<String>>>) -> Self {
        Self { rows: rows.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub fn with_footer(self, footer: Vec<Vec<String>>) -> Self {
        Self { footer, ..self }
    }

    /// The groups of rows that a rule parts.
    pub fn sections(&self) -> impl Iterator<Item = &[Vec<String>]> {
        let header = if self.header.is_empty() { &[] } else { std::slice::from_ref(&self.header) };
        [header, &self.rows, &self.footer].into_iter().filter(|rows| !rows.is_empty())
    }

    pub fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        self.sections().flatten()
    }

    /// For each column, whether it holds words. The others hold numbers and marks, and go to the right.
    pub fn wordy_columns(&self) -> Vec<bool> {
        let columns = self.lines().map(Vec::len).max().unwrap_or(0);
        let wordy = |cell: &String| cell.len() > 1 && cell.contains(char::is_alphabetic);
        (0..columns).map(|column| self.rows.iter().filter_map(|row| row.get(column)).any(wordy)).collect()
    }

    /// `latex` gives a cell for math mode, by its line, where the header counts, its column and its text. It is asked
    /// only when LaTeX is wanted, and gives none for a cell that is text.
    pub fn with_formulas(
        self,
        latex: impl Fn(usize, usize, &str, &Limits) -> Result<Option<String>> + Send + Sync + 'static,
    ) -> Self {
        Self { formulas: Some(Arc::new(latex)), ..self }
    }

    /// [`Table::with_formulas`], where they are at hand, for one column of the rows.
    pub fn with_formulas_in(self, column: usize, latex: impl IntoIterator<Item = Option<String>>) -> Self {
        let header = (!self.header.is_empty()).then_some(None);
        let latex: Vec<_> = header.into_iter().chain(latex).collect();
        self.with_formulas(move |line, at, _, _| Ok(latex.get(line).filter(|_| at == column).cloned().flatten()))
    }

    pub fn formula(&self, line: usize, column: usize, text: &str, limits: &Limits) -> Result<Option<String>> {
        self.formulas.as_ref().map_or(Ok(None), |latex| latex(line, column, text, limits))
    }
}
