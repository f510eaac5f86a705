//! Reports as plain text.

use itertools::Itertools;
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

use crate::rules::{Block, Table};

const WIDTH: usize = 100;

pub(crate) fn blocks(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Paragraph(text) => {
            let whole_words = Options::new(WIDTH).break_words(false).word_separator(WordSeparator::AsciiSpace);
            textwrap::fill(text, whole_words.word_splitter(WordSplitter::NoHyphenation))
        }
        Block::List(heading, items) => {
            format!("{heading}\n{}", items.iter().map(|item| format!("  {item}")).join("\n"))
        }
        Block::Table(cells) | Block::Values(cells, _) => table(cells),
    };
    blocks.iter().map(block).join("\n\n")
}

impl Table {
    /// The groups of rows that a rule parts.
    pub(super) fn sections(&self) -> impl Iterator<Item = &[Vec<String>]> {
        let header = if self.header.is_empty() { &[] } else { std::slice::from_ref(&self.header) };
        [header, &self.rows, &self.footer].into_iter().filter(|rows| !rows.is_empty())
    }

    fn lines(&self) -> impl Iterator<Item = &Vec<String>> {
        self.sections().flatten()
    }

    /// For each column, whether it holds words. The others hold numbers and marks, and go to the right.
    pub(super) fn wordy_columns(&self) -> Vec<bool> {
        let columns = self.lines().map(Vec::len).max().unwrap_or(0);
        let wordy = |cell: &String| cell.len() > 1 && cell.contains(char::is_alphabetic);
        (0..columns).map(|column| self.rows.iter().filter_map(|row| row.get(column)).any(wordy)).collect()
    }
}

fn table(table: &Table) -> String {
    let width = |column| table.lines().filter_map(|row| row.get(column)).map(|cell: &String| display_width(cell)).max();
    let columns: Vec<_> =
        table.wordy_columns().into_iter().enumerate().map(|(at, wordy)| (width(at).unwrap_or(0), wordy)).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&columns).map(|(cell, &(width, wordy))| {
            let padding = " ".repeat(width - display_width(cell));
            if wordy { format!("  {cell}{padding}") } else { format!("  {padding}{cell}") }
        });
        cells.collect::<String>().trim_end().to_string()
    };
    let rule = format!("  {}", "-".repeat(columns.iter().map(|(width, _)| width + 2).sum::<usize>().saturating_sub(2)));
    table.sections().map(|rows| rows.iter().map(line).join("\n")).join(&format!("\n{rule}\n"))
}
