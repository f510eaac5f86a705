//! The misère quotient of a heap ruleset, as it is computed and as it is reported.

use base::error::{Error, ErrorKind, Result};
use base::number::Count;
use base::words::{grouped, join, plural};
use data::{Datum, ListBuilder, Record, Rules};
use engine::position::Mixed;
use engine::rules::{Block, Lab, Table};
use engine::solve::misere::quotient::{HeapGrowth, HeapQuotients, Presentation, Quotient};
use itertools::Itertools;

use super::genus::impartial_term;

/// Elements that only continue a period are listed up to this heap.
const LAST_LISTED_HEAP: usize = 10_000;
const HEAPS_IN_A_ROW: usize = 10;
const MOST_HEAPS_SHOWN: usize = 300;
const MOST_WORDS_SHOWN: usize = 120;

pub fn misere_quotient(rules: &Rules, largest: &Count, lab: &Lab) -> Result<Datum> {
    let mut study = QuotientStudy::new(rules.clone());
    study.advance(Some(largest), lab, |_, _, _| ())?;
    study.report(Some(largest), lab)
}

pub struct QuotientStudy {
    rules: Rules,
    known: HeapQuotients,
}

impl QuotientStudy {
    pub fn new(rules: Rules) -> Self {
        Self { rules, known: HeapQuotients::default() }
    }

    /// Works from heap 0 up to `largest` or a proved period, and tells `grew` the heap, the order and the number of
    /// P-elements of each new monoid. What was verified is kept if a budget ends this.
    pub fn advance(&mut self, largest: Option<&Count>, lab: &Lab, mut grew: impl FnMut(u64, u64, u64)) -> Result<()> {
        let mut growth = HeapGrowth::new(&self.rules.sequence_law());
        let mut work = || {
            while !largest.map_or(growth.known.is_periodic(), |largest| growth.known.covers(largest)) {
                let heap = growth.known.heaps();
                lab.limits.report("heaps", heap.saturating_sub(1) as u64, largest.and_then(Count::small));
                let term = impartial_term(&self.rules.position(&[heap.into()], lab)?)?;
                growth.add(&Mixed::SUM, &[term], lab)?;
                if let Some((_, monoid)) = growth.known.stages().last().filter(|&(first, _)| first == heap) {
                    grew(heap as u64, monoid.order() as u64, monoid.losing().count() as u64);
                }
            }
            Ok(())
        };
        let progress: Result<()> = work();
        self.known = growth.known;
        progress.map_err(|error| match self.last_heap() {
            Some(last) if error.kind() != ErrorKind::Input => error
                .during(format!("with the quotient verified to heap {last}"))
                .with_hint(format!("heap {} needs a larger budget, unless its quotient is infinite", last + 1)),
            _ => error,
        })
    }

    pub fn last_heap(&self) -> Option<usize> {
        self.known.heaps().checked_sub(1)
    }

    /// The quotient as far as it is verified. If a period is proved, it is continued to heap `largest`.
    pub fn report(&self, largest: Option<&Count>, lab: &Lab) -> Result<Datum> {
        let last = self.last_heap().ok_or_else(|| Error::input("no heap has been verified yet"))?;
        let quotient = self.known.up_to(&last.into());
        let names = Presentation::of(&quotient, lab.limits)?;
        let wanted = largest.filter(|_| quotient.period.is_some());
        let listed = wanted.map_or(0, |heap| heap.index().unwrap_or(usize::MAX)).min(LAST_LISTED_HEAP).max(last);
        lab.limits.ensure_room::<[Datum; 4]>(listed)?;
        let heaps = (0..=listed).map(|heap| names.name(quotient.element(&heap.into()))).collect_vec();
        let losing = names.elements.iter().filter(|&&element| quotient.monoid.is_losing(element));
        let losing = losing.map(|&element| names.name(element)).collect_vec();
        let (generators, relations) = (names.generators(), names.relations(lab.limits)?);

        let mut shown = vec![self.headline(&quotient), self.growth_table()];
        shown.extend([words("Generators", &generators), words("Relations", &relations), words("P-elements", &losing)]);
        shown.extend(heap_table(&heaps[..=last]));
        shown.extend(proof_of_period(&quotient));

        let texts = |texts: Vec<String>| ListBuilder::collect(texts.into_iter().map(Datum::from), lab.limits);
        let growth = self.known.stages().map(|(heap, monoid)| {
            let losing = monoid.losing().count();
            Record::of([("heap", heap.into()), ("order", monoid.order().into()), ("losing", losing.into())])
        });
        let fields = [
            ("game", Datum::Rules(self.rules.clone())),
            ("verified_to", last.into()),
            ("order", quotient.monoid.order().into()),
            ("losing", texts(losing)?),
            ("generators", texts(generators)?),
            ("relations", texts(relations)?),
            ("elements", texts(names.elements.iter().map(|&element| names.name(element)).collect())?),
            ("heaps", texts(heaps)?),
            ("period", quotient.period.map(|found| found.period).into()),
            ("preperiod", quotient.period.map(|found| found.preperiod).into()),
            ("growth", ListBuilder::try_collect(growth, lab.limits)?),
        ];
        Record::shown_as(fields, shown)
    }

    fn headline(&self, quotient: &Quotient) -> Block {
        let reach = match quotient.period {
            Some(_) => "of any size".into(),
            None => format!("of at most {}", grouped(quotient.last_heap())),
        };
        Block::Paragraph(format!(
            "{}: the misère quotient has order {}, with {}. It is verified for any number of heaps {reach}.",
            self.rules.name(),
            grouped(quotient.monoid.order()),
            plural(quotient.monoid.losing().count(), "P-element"),
        ))
    }

    fn growth_table(&self) -> Block {
        let stages = self.known.stages().map(|(heap, monoid)| [heap, monoid.order(), monoid.losing().count()]);
        Block::Table(Table {
            header: ["from heap", "order", "P-elements"].map(String::from).into(),
            rows: stages.map(|row| row.map(grouped).into()).collect(),
            footer: Vec::new(),
        })
    }
}

fn proof_of_period(quotient: &Quotient) -> Option<Block> {
    let (found, last) = (quotient.period?, quotient.last_heap());
    Some(Block::Paragraph(format!(
        "The elements have period {} from heap {}, as far as heap {last}. That is far enough for every larger heap \
         to have options with the same elements as the heap a period before it, so the period holds for ever \
         (Plambeck and Siegel's periodicity theorem).",
        found.period, found.preperiod,
    )))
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

fn heap_table(heaps: &[String]) -> Vec<Block> {
    let rows = heaps[..heaps.len().min(MOST_HEAPS_SHOWN)].chunks(HEAPS_IN_A_ROW).enumerate();
    let rows = rows.map(|(row, names)| [&[(row * HEAPS_IN_A_ROW).to_string()], names].concat()).collect();
    let columns = (0..HEAPS_IN_A_ROW.min(heaps.len())).map(|column| format!("+{column}"));
    let header = ["heap".into()].into_iter().chain(columns).collect();
    let names = heaps[..heaps.len().min(MOST_HEAPS_SHOWN)].to_vec();
    let mut blocks = vec![Table { header, rows, footer: Vec::new() }.with_formulas(move |line, column, _| {
        Ok((line > 0 && column > 0).then(|| word_in_latex(&names[(line - 1) * HEAPS_IN_A_ROW + column - 1])))
    })];
    if heaps.len() > MOST_HEAPS_SHOWN {
        blocks.push(Block::Paragraph("--json lists the elements of the larger heaps.".into()));
    }
    blocks
}
