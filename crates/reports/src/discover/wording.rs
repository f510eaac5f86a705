//! A conjecture in words. "Lost" and "won" suit only an impartial game without draws.

use base::words::{grouped, in_words, plural};
use itertools::Itertools;
use values::Outcome;

use super::conjecture::Conjecture;
use super::law::position_text;
use super::order::Order;
use super::sample::Sample;
use super::scope::{Condition, heaps_in_words};
use super::target::Target;

/// Whether who wins can depend on more than who starts.
pub(crate) fn is_partizan(outcome: Outcome) -> bool {
    !matches!(outcome, Outcome::Previous | Outcome::Next | Outcome::Draw)
}

/// What stands for "lost" and for "won" in a law about something else, and what the first means.
pub(super) struct Words {
    has: String,
    lacks: String,
    pub meaning: String,
}

impl Sample {
    pub(super) fn words(&self) -> Option<Words> {
        let (has, lacks, meaning) = match self.target {
            Target::Lost if self.is_predicate => ("true".into(), "false".into(), "the function gives true".into()),
            Target::Lost => return None,
            Target::Outcome(outcome) => {
                (outcome.to_string(), format!("non-{outcome}"), format!("the outcome is {outcome}"))
            }
            Target::Grundy => {
                ("matched".into(), "unmatched".into(), "the last number is the Grundy number of the rest".into())
            }
        };
        Some(Words { has, lacks, meaning })
    }
}

impl Conjecture {
    /// The law with its range, and its proof or the evidence.
    pub fn sentence(&self, sample: &Sample) -> String {
        let (range, claim) = (self.range(), self.in_words());
        let text = match &self.proved_for[..] {
            _ if self.is_theorem() => {
                format!("Theorem: {range}{claim}. That is proved from the moves, for every size.")
            }
            [] => format!("Conjecture: {range}{claim}. {}", self.evidence()),
            widths => format!(
                "Conjecture: {range}{claim}. {} For {} it is a theorem.",
                self.evidence(),
                plural(in_words(widths), "heap")
            ),
        };
        if let Some(Words { has, lacks, meaning }) = sample.words() {
            return retold(&text, &has, &lacks) + &format!(" A position is {has} where {meaning}.");
        }
        if self.outcomes.iter().copied().any(is_partizan) {
            let others = self.outcomes.iter().filter(|&&outcome| outcome != Outcome::Previous).collect_vec();
            let meaning = Outcome::Previous.in_words();
            let others = format!("outcome{} {}", if others.len() == 1 { "" } else { "s" }, in_words(&others));
            retold(&text, "P", "non-P") + &format!(" P means that {meaning}; the other positions had {others}.")
        } else if self.outcomes.contains(&Outcome::Draw) {
            retold(&text, "lost", "won or drawn") + " Some positions are drawn."
        } else {
            text
        }
    }

    fn range(&self) -> String {
        match &self.scope[..] {
            [Condition::Widths(widths)] if *widths == [1] => String::new(),
            [Condition::Widths(widths), Condition::AtLeast(least)] if *widths == [1] => {
                format!("from heap {least} on, ")
            }
            scope => format!("with {}, ", heaps_in_words(scope)),
        }
    }

    fn in_words(&self) -> String {
        let (mut text, mut joint) = (self.law.statement.clone(), ", except that");
        for (lost, word) in [(true, "lost"), (false, "won")] {
            let cases = self.exceptions.iter().filter(|case| case.is_lost() == lost);
            let positions = cases.map(|case| position_text(&case.heaps)).collect_vec();
            if !positions.is_empty() {
                let verb = if positions.len() == 1 { "is" } else { "are" };
                text += &format!("{joint} {} {verb} {word}", in_words(&positions));
                joint = ", and";
            }
        }
        text
    }

    fn evidence(&self) -> String {
        let (fitted, new) = (self.fitted, self.tested.and(self.beyond));
        let is_wider = new.widest > fitted.widest.max(self.tested.widest);
        format!(
            "Fitted on {}{} with heaps from {} to {}, and confirmed on {} more, {} of them lost, with {} up to {}. {}",
            plural(grouped(fitted.all), "position"),
            if self.order == Order::Irrelevant && fitted.widest > 1 { " (up to order)" } else { "" },
            self.least,
            fitted.largest,
            grouped(new.all),
            if new.lost == 0 { "none".into() } else { grouped(new.lost) },
            if is_wider { format!("up to {} heaps of", new.widest) } else { "heaps".into() },
            new.largest,
            match self.beyond.all {
                0 => "It could not be tried beyond the domain.".into(),
                beyond => format!("That includes {} beyond the domain.", grouped(beyond)),
            },
        )
    }
}

/// The text with other words for "lost" and "won".
fn retold(text: &str, lost: &str, won: &str) -> String {
    let word = |piece: &str| match piece.trim_end_matches(|letter: char| !letter.is_alphabetic()) {
        "lost" => piece.replace("lost", lost),
        "won" => piece.replace("won", won),
        _ => piece.into(),
    };
    text.split_inclusive(|letter: char| !letter.is_alphabetic()).map(word).collect()
}
