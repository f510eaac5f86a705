//! Reports as plain text.

use engine::rules::{Block, Table};
use itertools::Itertools;
use textwrap::core::display_width;
use textwrap::{Options, WordSeparator, WordSplitter};

const WIDTH: usize = 100;

pub fn blocks(blocks: &[Block]) -> String {
    let block = |block: &Block| match block {
        Block::Paragraph(text) => {
            let whole_words = Options::new(WIDTH).break_words(false).word_separator(WordSeparator::AsciiSpace);
            textwrap::fill(text, whole_words.word_splitter(WordSplitter::NoHyphenation))
        }
        Block::List(heading, items) => {
            format!("{heading}\n{}", items.iter().map(|item| format!("  {item}")).join("\n"))
        }
        Block::Table(cells) => table(cells),
    };
    blocks.iter().map(block).join("\n\n")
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
