//! Reports as LaTeX that needs no package. Whatever text they hold stays text.

use std::ops::Range;

use base::error::Result;
use base::limits::Limits;
use data::latex_text::{escape, width};
use engine::rules::{Block, Table};
use itertools::Itertools;

/// The text of an article, in widths of a digit and in lines. A `tabular` cannot break, so a larger table is parted.
const PAGE_WIDTH: usize = 66;
const PAGE_LINES: usize = 35;
/// The space that comes with each column.
const GAP: f64 = 2.4;
/// No column is wrapped to less than this.
const NARROWEST_WRAPPED: usize = 16;
const AROUND_A_TABLE: &str = "\n\n\\medskip\n";
/// TeX reads no line of more than 200,000 letters.
const LONGEST_LINE: usize = 10_000;

pub fn blocks(blocks: &[Block], limits: &Limits) -> Result<String> {
    let block = |block: &Block| match block {
        Block::Paragraph(text) => Ok(escape(text)),
        Block::List(heading, items) if items.is_empty() => Ok(escape(heading)),
        Block::List(heading, items) => {
            let items = items.iter().map(|item| format!("\\item {}", escape(item))).join("\n");
            Ok(format!("{}\n\\begin{{itemize}}\n{items}\n\\end{{itemize}}", escape(heading)))
        }
        Block::Table(table) => Layout::of(table).write(limits),
    };
    let is_table = |block: &Block| matches!(block, Block::Table(_));
    let mut latex = String::new();
    for (at, next) in blocks.iter().enumerate() {
        if at > 0 {
            latex += if is_table(next) || is_table(&blocks[at - 1]) { AROUND_A_TABLE } else { "\n\n" };
        }
        latex += &block(next)?;
    }
    Ok(latex)
}

/// The same LaTeX with its longest lines broken: at a space, or else within a number.
pub fn in_short_lines(latex: String) -> String {
    let (mut broken, mut start, mut copied) = (String::new(), 0, 0);
    for (at, pair) in latex.as_bytes().windows(2).enumerate() {
        let (kept, ending) = match pair {
            [b'\n', _] => {
                start = at;
                continue;
            }
            _ if at - start < LONGEST_LINE => continue,
            [b' ', next] if !next.is_ascii_whitespace() => (at, "\n"),
            [b'0'..=b'9', b'0'..=b'9'] => (at + 1, "%\n"),
            _ => continue,
        };
        broken.extend([&latex[copied..kept], ending]);
        (start, copied) = (at, at + 1);
    }
    if copied == 0 { latex } else { broken + &latex[copied..] }
}

struct Layout<'a> {
    table: &'a Table,
    lines: Vec<&'a [String]>,
    columns: Vec<Column>,
}

struct Column {
    width: usize,
    is_wordy: bool,
    is_wrapped: bool,
}

impl<'a> Layout<'a> {
    fn of(table: &'a Table) -> Self {
        let lines = table.lines().map(Vec::as_slice).collect_vec();
        let cells = |column: usize| lines.iter().filter_map(move |line| line.get(column));
        let wordy = table.wordy_columns();
        let widths =
            (0..wordy.len()).map(|column| cells(column).map(|cell| width(cell)).max().unwrap_or(0)).collect_vec();
        // The widest columns give way first. If that is not enough, they may as well go on a part of their own.
        let fits =
            |&most: &usize| widths.iter().map(|&width| width.min(most) as f64 + GAP).sum::<f64>() <= PAGE_WIDTH as f64;
        let most = (NARROWEST_WRAPPED..PAGE_WIDTH).rfind(fits).unwrap_or(PAGE_WIDTH / 2 - 3);
        let column =
            |(width, is_wordy): (usize, bool)| Column { width: width.min(most), is_wordy, is_wrapped: width > most };
        Self { table, columns: widths.iter().copied().zip(wordy).map(column).collect(), lines }
    }

    /// Each part has the header and the first column.
    fn write(&self, limits: &Limits) -> Result<String> {
        let Some(first) = self.columns.first() else { return Ok(String::new()) };
        let header = usize::from(!self.table.header.is_empty());
        let room = PAGE_WIDTH as f64 - GAP - first.width as f64;
        let mut latex = String::new();
        for band in runs(1..self.columns.len(), room, |column| self.columns[column].width as f64 + GAP) {
            let band = [0].into_iter().chain(band).collect_vec();
            let alignment: String = band.iter().map(|&at| &self.columns[at]).map(Column::alignment).collect();
            let height = |line| band.iter().map(|&column| self.height(line, column)).max().unwrap_or(1) as f64;
            for page in runs(header..self.lines.len(), PAGE_LINES as f64, height) {
                limits.ensure_room::<u8>(latex.len())?;
                latex += if latex.is_empty() { "" } else { AROUND_A_TABLE };
                latex += &format!("\\begin{{tabular}}{{{alignment}}}\n");
                for line in (0..header).chain(page.clone()) {
                    limits.check()?;
                    let begins_footer = line == header + self.table.rows.len() && line > page.start;
                    if begins_footer || header == 1 && line == page.start {
                        latex += "\\hline\n";
                    }
                    let cells: Vec<_> = band.iter().map(|&column| self.cell(line, column, limits)).try_collect()?;
                    let row = cells.join(" & ");
                    // Fractions in neighbouring rows would touch.
                    latex.extend([row.as_str(), if row.contains("\\frac") { " \\\\[3pt]\n" } else { " \\\\\n" }]);
                }
                latex += "\\end{tabular}";
            }
        }
        Ok(latex)
    }

    fn height(&self, line: usize, column: usize) -> usize {
        match (self.lines[line].get(column), &self.columns[column]) {
            (Some(text), column) if column.is_wrapped => width(text).div_ceil(column.width).max(1),
            _ => 1,
        }
    }

    fn cell(&self, line: usize, column: usize, limits: &Limits) -> Result<String> {
        let Some(text) = self.lines[line].get(column) else { return Ok(String::new()) };
        let formula = self.table.formula(line, column, text, limits)?;
        let latex = formula.map_or_else(|| escape(text), |formula| format!("${formula}$"));
        if self.height(line, column) == 1 {
            return Ok(latex);
        }
        let ems = self.columns[column].width as f64 / 2.0;
        Ok(format!("\\parbox[t]{{{ems}em}}{{\\raggedright\\strut {latex}\\strut}}"))
    }
}

impl Column {
    fn alignment(&self) -> char {
        if self.is_wordy || self.is_wrapped { 'l' } else { 'r' }
    }
}

/// Parts the places into runs whose sizes add up to at most `room`, or that have one place. There is at least one run.
fn runs(places: Range<usize>, room: f64, size: impl Fn(usize) -> f64) -> Vec<Range<usize>> {
    let (mut runs, mut start, mut used) = (Vec::new(), places.start, 0.0);
    for place in places.clone() {
        let size = size(place);
        if place > start && used + size > room {
            runs.push(start..place);
            (start, used) = (place, 0.0);
        }
        used += size;
    }
    runs.push(start..places.end);
    runs
}
