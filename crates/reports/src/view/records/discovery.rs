//! Conjectured laws as values in the language, and as the report of the command.

use base::error::Result;
use base::limits::Limits;
use base::words::{grouped, in_words, plural};
use data::{Datum, ListBuilder, Record};
use engine::rules::Block;
use itertools::Itertools;
use values::Outcome;

use crate::discover::{Discovery, FoundLaw, is_partizan};

fn fields(law: &FoundLaw) -> [(&'static str, Datum); 7] {
    [
        ("kind", law.kind.into()),
        ("text", law.text.as_str().into()),
        ("fitted", law.fitted.into()),
        ("tested", law.tested.into()),
        ("beyond", law.beyond.into()),
        ("partial", law.partial.into()),
        ("status", if law.is_theorem { "theorem" } else { "conjecture" }.into()),
    ]
}

impl Discovery {
    /// The list that `discover` gives.
    pub fn law_list(self, limits: &Limits) -> Result<Datum> {
        let record = |law: FoundLaw| {
            let fields = fields(&law).into_iter().chain([("rule", Datum::Function(law.rule))]);
            Record::shown_as(fields, vec![Block::Paragraph(law.text)])
        };
        ListBuilder::try_collect(self.laws.into_iter().map(record), limits)
    }

    /// The outcomes, the first lost positions and the laws. `domain` is the domain as it was written.
    pub fn record(&self, domain: &str, limits: &Limits) -> Result<Datum> {
        let mut shown = vec![self.census(domain)];
        if self.misses_orders {
            shown.push("The order of the heaps matters, and this domain has them in ascending order only.".into());
        }
        shown.extend(self.laws.iter().map(|law| law.text.clone()));
        if self.laws.is_empty() {
            let broken = self.counterexample.as_ref();
            let broken = broken.map_or(String::new(), |at| format!(" One that fits the domain fails at {at}."));
            shown.push(format!("No law was found.{broken} A long period or a late one may show in a larger domain."));
        }
        let count = |&(outcome, count): &(_, usize)| {
            Record::of([("outcome", Datum::Outcome(outcome)), ("positions", count.into())])
        };
        let fields = [
            ("domain", domain.into()),
            ("positions", self.positions().into()),
            ("lost", self.count(Outcome::Previous).unwrap_or(0).into()),
            ("outcomes", ListBuilder::try_collect(self.counts.iter().map(count), limits)?),
            ("laws", ListBuilder::try_collect(self.laws.iter().map(|law| Record::of(fields(law))), limits)?),
        ];
        Record::shown_as(fields, shown.into_iter().map(Block::Paragraph).collect())
    }

    fn positions(&self) -> usize {
        self.counts.iter().map(|(_, count)| count).sum()
    }

    fn count(&self, wanted: Outcome) -> Option<usize> {
        self.counts.iter().find(|(outcome, _)| *outcome == wanted).map(|(_, count)| *count)
    }

    fn census(&self, domain: &str) -> String {
        let lost = self.count(Outcome::Previous);
        let first = self.first_lost.join(", ") + if lost > Some(self.first_lost.len()) { ", …" } else { "" };
        let order = if self.is_up_to_order { " up to order" } else { "" };
        let size = format!("{domain} has {}{order}", plural(grouped(self.positions()), "position"));
        if let Some(sought) = &self.sought {
            return format!(
                "{size}, and {sought} at {}",
                lost.map_or("none.".into(), |lost| format!("{}: {first}", grouped(lost)))
            );
        }
        if self.counts.iter().any(|&(outcome, _)| is_partizan(outcome)) {
            let class = |(outcome, count): &(Outcome, _)| {
                format!("{} of outcome {outcome} ({})", grouped(count), outcome.in_words())
            };
            let classes = in_words(&self.counts.iter().map(class).collect_vec());
            let first = if first.is_empty() { "there is none." } else { &first };
            return format!("{size}: {classes}. Laws are sought for outcome P: {first}");
        }
        let drawn = self.count(Outcome::Draw).map_or(String::new(), |drawn| format!("draws {} and ", grouped(drawn)));
        let lost = lost.map_or("none.".into(), |lost| format!("{}: {first}", grouped(lost)));
        format!("{size}, of which the player to move {drawn}loses {lost}")
    }
}
