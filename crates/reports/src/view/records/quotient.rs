//! A misère quotient: its presentation, the element of each heap, and why its period holds.

use base::error::Result;
use base::limits::Limits;
use base::words::{grouped, join, plural};
use data::{Datum, ListBuilder, Record};
use engine::rules::{Block, Table};
use heaps::sequence::Period;

use super::list;
use crate::study::quotient::MisereQuotient;

const HEAPS_IN_A_ROW: usize = 10;
const MOST_HEAPS_SHOWN: usize = 300;
const MOST_WORDS_SHOWN: usize = 120;

impl MisereQuotient {
    pub fn record(self, limits: &Limits) -> Result<Datum> {
        let shown = self.blocks();
        let growth = self.growth.into_iter().map(|[heap, order, losing]| {
            Record::of([("heap", heap.into()), ("order", order.into()), ("losing", losing.into())])
        });
        let fields = [
            ("game", Datum::Rules(self.rules)),
            ("verified_to", self.verified_to.into()),
            ("order", self.elements.len().into()),
            ("losing", list(self.losing, limits)?),
            ("generators", list(self.generators, limits)?),
            ("relations", list(self.relations, limits)?),
            ("elements", list(self.elements, limits)?),
            ("heaps", list(self.heaps, limits)?),
            ("period", self.period.map(|found| found.period).into()),
            ("preperiod", self.period.map(|found| found.preperiod).into()),
            ("growth", ListBuilder::try_collect(growth, limits)?),
        ];
        Record::shown_as(fields, shown)
    }

    fn blocks(&self) -> Vec<Block> {
        let last = self.verified_to;
        let reach = if self.period.is_some() { "of any size".into() } else { format!("of at most {}", grouped(last)) };
        let headline = format!(
            "{}: the misère quotient has order {}, with {}. It is verified for any number of heaps {reach}.",
            self.rules.name(),
            grouped(self.elements.len()),
            plural(self.losing.len(), "P-element"),
        );
        let growth = Table::new(["from heap", "order", "P-elements"], self.growth.iter().map(|row| row.map(grouped)));
        let mut blocks = vec![
            Block::Paragraph(headline),
            Block::Table(growth),
            words("Generators", &self.generators),
            words("Relations", &self.relations),
            words("P-elements", &self.losing),
            Block::Table(heap_table(&self.heaps[..MOST_HEAPS_SHOWN.min(last + 1)])),
        ];
        if last >= MOST_HEAPS_SHOWN {
            blocks.push(Block::Paragraph("--json lists the elements of the larger heaps.".into()));
        }
        if let Some(Period { preperiod, period }) = self.period {
            blocks.push(Block::Paragraph(format!(
                "The elements have period {period} from heap {preperiod}, as far as heap {last}. That is far enough \
                 for every larger heap to have options with the same elements as the heap a period before it, so the \
                 period holds for ever (Plambeck and Siegel's periodicity theorem)."
            )));
        }
        blocks
    }
}

fn words(heading: &str, words: &[String]) -> Block {
    // The spaces of a relation are taken out, so that no line breaks inside one.
    let first = join(words.iter().take(MOST_WORDS_SHOWN).map(|word| word.replace(' ', "")), ", ");
    Block::Paragraph(match words.len() {
        0 => format!("{heading}: none"),
        1..=MOST_WORDS_SHOWN => format!("{heading}: {first}"),
        all => format!("{heading}: {first}, … ({} in all; --json lists them)", grouped(all)),
    })
}

/// `a^12b` with its exponents in braces.
fn word_in_latex(word: &str) -> String {
    let mut pieces = word.split('^');
    let first = pieces.next().unwrap_or_default().to_string();
    pieces.fold(first, |latex, piece| {
        let (exponent, rest) = piece.split_at(piece.bytes().take_while(u8::is_ascii_digit).count());
        format!("{latex}^{{{exponent}}}{rest}")
    })
}

fn heap_table(heaps: &[String]) -> Table {
    let rows = heaps.chunks(HEAPS_IN_A_ROW).enumerate();
    let rows = rows.map(|(row, names)| [&[(row * HEAPS_IN_A_ROW).to_string()], names].concat());
    let columns = (0..HEAPS_IN_A_ROW.min(heaps.len())).map(|column| format!("+{column}"));
    Table::new(["heap".into()].into_iter().chain(columns), rows)
        .with_formulas(|line, column, word, _| Ok((line > 0 && column > 0).then(|| word_in_latex(word))))
}
