//! Conjectures as values in the language, and as the report of the command.

use base::error::Result;
use base::words::{grouped, in_words, join, plural};
use data::{Datum, Function, ListBuilder, Record};
use engine::rules::{Block, Lab};
use itertools::Itertools;
use values::Outcome;

use super::conjecture::Conjecture;
use super::law::position_text;
use super::order::Order;
use super::wording::is_partizan;
use super::{Beyond, Sample, conjectures};

const LOST_SHOWN: usize = 12;

fn fields(conjecture: &Conjecture) -> [(&'static str, Datum); 6] {
    [
        ("kind", conjecture.kind.into()),
        ("text", conjecture.sentence().into()),
        ("fitted", conjecture.fitted.all.into()),
        ("tested", conjecture.tested.all.into()),
        ("beyond", conjecture.beyond.all.into()),
        ("partial", conjecture.partial.into()),
    ]
}

/// The list that `discover` gives.
pub fn laws(sample: &Sample, lab: &Lab) -> Result<Datum> {
    let record = |conjecture: Conjecture| {
        let (fields, shown) = (fields(&conjecture), vec![Block::Paragraph(conjecture.sentence())]);
        Record::shown_as(fields.into_iter().chain([("rule", Datum::Function(Function::new(conjecture)))]), shown)
    };
    let found = conjectures(sample, &Beyond::new(sample, lab), lab.limits)?;
    ListBuilder::try_collect(found.into_iter().map(record), lab.limits)
}

/// The outcomes, the first lost positions and the laws. `domain` is the domain as it was written.
pub fn report(sample: &Sample, domain: &str, lab: &Lab) -> Result<Datum> {
    let beyond = Beyond::new(sample, lab);
    let found = conjectures(sample, &beyond, lab.limits)?;
    let counts = sample.cases.iter().map(|case| case.outcome).counts().into_iter().sorted().collect_vec();
    let mut shown = vec![census(sample, domain, &counts)];
    if sample.order == Order::AscendingOnly && sample.order_matters {
        shown.push("The order of the heaps matters, and this domain has them in ascending order only.".into());
    }
    shown.extend(found.iter().map(Conjecture::sentence));
    if found.is_empty() {
        let broken = beyond.counterexample.get().map(|heaps| position_text(heaps));
        let broken = broken.map_or(String::new(), |at| format!(" One that fits the domain fails at {at}."));
        shown.push(format!("No law was found.{broken} A long period or a late one may show in a larger domain."));
    }
    let count = |&(outcome, count): &(_, usize)| {
        Record::of([("outcome", Datum::Outcome(outcome)), ("positions", count.into())])
    };
    let laws = found.iter().map(|conjecture| Record::of(fields(conjecture)));
    let fields = [
        ("domain", domain.into()),
        ("positions", sample.cases.len().into()),
        ("lost", sample.cases.iter().filter(|case| case.is_lost()).count().into()),
        ("outcomes", ListBuilder::try_collect(counts.iter().map(count), lab.limits)?),
        ("laws", ListBuilder::try_collect(laws, lab.limits)?),
    ];
    Record::shown_as(fields, shown.into_iter().map(Block::Paragraph).collect())
}

fn census(sample: &Sample, domain: &str, counts: &[(Outcome, usize)]) -> String {
    let count = |wanted| counts.iter().find(|(outcome, _)| *outcome == wanted).map(|(_, count)| *count);
    let first =
        sample.cases.iter().filter(|case| case.is_lost()).take(LOST_SHOWN).map(|case| position_text(&case.heaps));
    let first = join(first.chain((count(Outcome::Previous) > Some(LOST_SHOWN)).then(|| "…".into())), ", ");
    let size = format!(
        "{domain} has {}{}",
        plural(grouped(sample.cases.len()), "position"),
        if sample.order == Order::Irrelevant && sample.widths.last() > Some(&1) { " up to order" } else { "" },
    );
    if counts.iter().any(|&(outcome, _)| is_partizan(outcome)) {
        let class = |(outcome, count): &(Outcome, _)| {
            format!("{} of outcome {outcome} ({})", grouped(count), outcome.in_words())
        };
        let classes = in_words(&counts.iter().map(class).collect_vec());
        return format!(
            "{size}: {classes}. Laws are sought for outcome P: {}",
            if first.is_empty() { "there is none." } else { &first }
        );
    }
    let drawn = count(Outcome::Draw).map_or(String::new(), |drawn| format!("draws {} and ", grouped(drawn)));
    let lost = count(Outcome::Previous).map_or("none.".into(), |lost| format!("{}: {first}", grouped(lost)));
    format!("{size}, of which the player to move {drawn}loses {lost}")
}
