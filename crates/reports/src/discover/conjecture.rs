//! The test that turns a fitted law into a conjecture, and the conjecture as a function in the language.

use std::cmp::{Ordering, Reverse};

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Count;
use dashu_int::UBig;
use data::{Callable, Datum, counts};
use engine::rules::Lab;
use itertools::Itertools;
use values::Outcome;

use super::beyond::Beyond;
use super::law::{Law, Reach, choice_bits};
use super::order::Order;
use super::sample::{Case, Split};
use super::scope::{Condition, heaps_in_words};

const MOST_EXCEPTIONS: usize = 6;
/// The positions of the domain that a law was not fitted on are at least so many, with so many of each outcome.
const LEAST_TESTED: (usize, usize) = (10, 1);
/// The same, together with those beyond the domain.
const LEAST_CONFIRMED: (usize, usize) = (15, 3);
/// For a law that gives all large positions one outcome.
const LEAST_CONFIRMED_ONE_SIDED: (usize, usize) = (50, 0);
/// A law must be this much shorter than a list of the outcomes that it explains.
const LEAST_SAVING: f64 = 5.0;
/// Exceptions have ended only if the law holds this many times as far as the last.
const QUIET_FACTOR: u64 = 16;
/// Play ends among such heaps, so they are often special.
const TINY_HEAP: u64 = 2;

pub(super) struct Conjecture {
    pub kind: &'static str,
    pub law: Law,
    pub exceptions: Vec<Case>,
    /// The length of the law with its exceptions.
    pub bits: f64,
    /// Whether there are positions in its scope on which it says nothing.
    pub partial: bool,
    pub fitted: Coverage,
    pub tested: Coverage,
    pub beyond: Coverage,
    /// The outcomes of the positions that it was held against.
    pub outcomes: Vec<Outcome>,
    pub scope: Vec<Condition>,
    pub least: u64,
    pub order: Order,
    /// The numbers of heaps for which it is a theorem.
    pub proved_for: Vec<usize>,
}

/// How many positions a law spoke on, how many of them are lost, their largest heap and their most heaps.
#[derive(Clone, Copy, Default)]
pub(super) struct Coverage {
    pub all: usize,
    pub lost: usize,
    pub largest: u64,
    pub widest: usize,
}

impl Coverage {
    fn of<'a>(cases: impl IntoIterator<Item = &'a Case>) -> Self {
        let one = |case: &Case| Self {
            all: 1,
            lost: case.is_lost().into(),
            largest: case.largest(),
            widest: case.heaps.len(),
        };
        cases.into_iter().map(one).fold(Self::default(), Self::and)
    }

    pub fn and(self, other: Self) -> Self {
        let (largest, widest) = (self.largest.max(other.largest), self.widest.max(other.widest));
        Self { all: self.all + other.all, lost: self.lost + other.lost, largest, widest }
    }

    fn has(&self, (positions, of_each_outcome): (usize, usize)) -> bool {
        self.all >= positions && self.lost.min(self.all - self.lost) >= of_each_outcome
    }
}

enum Finding {
    Right,
    Silent,
    Wrong,
}

impl Conjecture {
    /// Holds a law against every case of the domain, and then against those beyond it.
    pub fn test(kind: &'static str, law: Law, split: &Split, beyond: &Beyond, limits: &Limits) -> Result<Option<Self>> {
        let Some(mut law) = Self::in_domain(kind, law, split, limits)? else { return Ok(None) };
        let stands = law.is_worth_trying()
            && law.holds_beyond(&split.sample.conditions, beyond, limits)?
            && law.is_confirmed()
            && law.exceptions_have_ended();
        Ok(stands.then_some(law))
    }

    /// The first half of that test.
    pub fn in_domain(kind: &'static str, law: Law, split: &Split, limits: &Limits) -> Result<Option<Self>> {
        let mut law = Self {
            kind,
            exceptions: Vec::new(),
            bits: law.bits,
            partial: law.reach == Reach::Partial,
            law,
            fitted: Coverage::default(),
            tested: Coverage::default(),
            beyond: Coverage::default(),
            outcomes: Vec::new(),
            scope: Vec::new(),
            least: split.sample.least,
            order: split.sample.order,
            proved_for: Vec::new(),
        };
        Ok(law.holds_in_domain(split, limits)?.then_some(law))
    }

    /// Only a few of the smallest cases may be exceptions, and no held-out one.
    fn holds_in_domain(&mut self, split: &Split, limits: &Limits) -> Result<bool> {
        let mut covered = Vec::new();
        for case in &split.sample.cases {
            match self.finding(case, limits)? {
                Finding::Right => {}
                Finding::Silent => {
                    self.partial = true;
                    continue;
                }
                Finding::Wrong
                    if case.largest() <= split.exception_bound() && self.exceptions.len() < MOST_EXCEPTIONS =>
                {
                    self.exceptions.push(case.clone());
                }
                Finding::Wrong => return Ok(false),
            }
            covered.push(case);
        }
        let (fitted, tested) = covered.split_at(covered.partition_point(|case| case.largest() <= split.bound));
        (self.fitted, self.tested) = (Coverage::of(fitted.iter().copied()), Coverage::of(tested.iter().copied()));
        self.bits += self.exceptions.len() as f64 * (2.0 + (self.fitted.all.max(1) as f64).log2());
        self.note_outcomes(&covered);
        Ok(true)
    }

    fn is_worth_trying(&self) -> bool {
        if self.law.reach == Reach::OneSided {
            return self.tested.all >= LEAST_TESTED.0;
        }
        let explained = self.fitted.and(self.tested);
        self.tested.has(LEAST_TESTED) && self.bits + LEAST_SAVING <= choice_bits(explained.all, explained.lost)
    }

    /// A failure on a position unlike the domain's only narrows the scope, to one of the domain's `conditions`.
    fn holds_beyond(&mut self, conditions: &[Condition], beyond: &Beyond, limits: &Limits) -> Result<bool> {
        let same_widths = beyond.same_widths()?;
        let takes_any_width = self.law.reach == Reach::AnyWidth && self.exceptions.is_empty();
        let other_widths = if takes_any_width { beyond.other_widths()? } else { &[] };
        // Nothing is claimed where nothing is tried.
        let is_untried = |condition: &&Condition| match condition {
            Condition::Widths(_) => !Coverage::of(other_widths).has(LEAST_CONFIRMED),
            _ => same_widths.iter().all(|case| condition.holds(&case.heaps)),
        };
        self.scope = conditions.iter().filter(is_untried).cloned().collect();

        let (mut right, mut silent) = (Vec::new(), Vec::new());
        for case in same_widths.iter().chain(other_widths) {
            if !self.covers(&case.heaps) {
                continue;
            }
            match self.finding(case, limits)? {
                Finding::Right => right.push(case),
                Finding::Silent => silent.push(case),
                Finding::Wrong => {
                    let Some(unmet) = conditions.iter().find(|condition| !condition.holds(&case.heaps)) else {
                        beyond.counterexample.get_or_init(|| case.heaps.clone());
                        return Ok(false);
                    };
                    let is_kept = |condition: &&Condition| *condition == unmet || self.scope.contains(condition);
                    self.scope = conditions.iter().filter(is_kept).cloned().collect();
                }
            }
        }
        right.retain(|case| self.covers(&case.heaps));
        self.partial |= silent.iter().any(|case| self.covers(&case.heaps));
        self.beyond = Coverage::of(right.iter().copied());
        self.note_outcomes(&right);
        Ok(true)
    }

    fn is_confirmed(&self) -> bool {
        let least = if self.law.reach == Reach::OneSided { LEAST_CONFIRMED_ONE_SIDED } else { LEAST_CONFIRMED };
        self.tested.and(self.beyond).has(least)
    }

    /// Whether the law has held for long after its last exception: where there are several, for two more gaps like the
    /// last, too.
    fn exceptions_have_ended(&self) -> bool {
        let heaps = self.law.irregular.iter().copied().chain(self.exceptions.iter().map(Case::largest));
        let heaps = heaps.filter(|&heap| heap > 0).sorted().dedup().collect_vec();
        let reach = self.tested.and(self.beyond).largest;
        match heaps[..] {
            [] | [.., 0..=TINY_HEAP] => true,
            [.., last] if reach < last * QUIET_FACTOR => false,
            [_, .., before, last] => u128::from(reach) * u128::from(before).pow(2) >= u128::from(last).pow(3),
            _ => true,
        }
    }

    fn finding(&self, case: &Case, limits: &Limits) -> Result<Finding> {
        limits.check()?;
        let mut heaps = case.big();
        if self.order == Order::Irrelevant {
            heaps.sort_unstable();
        }
        Ok(match (self.law.verdict)(&heaps, limits)? {
            Some(lost) if lost == case.is_lost() => Finding::Right,
            // Unless it names the positions that it leaves open, a law claims to give all the lost ones.
            None if self.law.reach == Reach::Partial || !case.is_lost() => Finding::Silent,
            _ => Finding::Wrong,
        })
    }

    fn note_outcomes(&mut self, cases: &[&Case]) {
        self.outcomes =
            self.outcomes.iter().copied().chain(cases.iter().map(|case| case.outcome)).unique().sorted().collect();
    }

    /// Whether it is proved for every number of heaps that it speaks of.
    pub fn is_theorem(&self) -> bool {
        self.scope.contains(&Condition::Widths(self.proved_for.clone()))
    }

    fn covers<T: Ord + From<u64>>(&self, heaps: &[T]) -> bool {
        self.scope.iter().all(|condition| condition.holds(heaps))
    }

    /// Laws for every position come first, and then the shorter. Of the others, those that cover more do.
    pub fn rank(&self, other: &Self) -> Ordering {
        let gaps = |law: &Self| law.partial.then_some(Reverse(law.fitted.all + law.tested.all));
        gaps(self).cmp(&gaps(other)).then(self.bits.total_cmp(&other.bits))
    }

    /// Whether the heaps are lost, or why the law does not say.
    fn verdict(&self, mut heaps: Vec<UBig>, limits: &Limits) -> Result<Result<bool, String>> {
        if !self.covers(&heaps) {
            return Ok(Err(format!("it is a law for {}", heaps_in_words(&self.scope))));
        }
        if self.order == Order::Irrelevant {
            heaps.sort_unstable();
        }
        if let Some(exception) = self.exceptions.iter().find(|case| case.big()[..] == heaps[..]) {
            return Ok(Ok(exception.is_lost()));
        }
        Ok((self.law.verdict)(&heaps, limits)?.ok_or_else(|| "the domain showed no pattern for such positions".into()))
    }
}

impl Callable for Conjecture {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        let heaps = counts(arguments, "a heap", lab)?.iter().map(Count::big).collect();
        self.verdict(heaps, lab.limits)?.map(Datum::from).map_err(|reason| {
            let given = arguments.iter().map(Datum::brief).join(", ");
            Error::input(format!("this law says nothing about {given}: {reason}"))
                .with_hint("discover it again on a domain that has such positions")
        })
    }

    fn text(&self) -> String {
        format!("<{} law>", self.kind)
    }
}
