//! Discovery as a report, on a given domain or on one that suits the game.

use base::error::{Error, ErrorKind, Result};
use data::Datum;
use language::builtins::discovery::discovery;
use reports::discover::{Sample, Target};

use super::{Answer, Session};

/// The largest heap for one heap, two and so on: some thousands of positions, and room for Kayles to settle in pairs.
const SIZES: [u64; 7] = [500, 120, 30, 15, 11, 9, 7];
/// For a game that refuses a large single heap, as a race does past its goal.
const SMALLER_SINGLE_HEAPS: [u64; 4] = [100, 50, 30, 20];
const SIZE_FOR_MORE_HEAPS: u64 = 5;
/// How many heaps are tried when their number is not given.
const MOST_HEAPS_TRIED: usize = 5;

impl Session {
    /// Conjectured laws for the lost positions of a game on a domain. `rules` is an octal code, or a program that ends
    /// with a ruleset or with a function from an element to a position.
    ///
    /// ```
    /// let report = bouton::Session::default().discover("subtraction(1, 3, 4)", "0..99")?;
    /// assert!(report.to_string().contains("n mod 7 is 0 or 2"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn discover(&mut self, rules: &str, domain: &str) -> Result<Answer> {
        let game = self.ruleset(rules)?;
        let sample = self.observe(&game, domain)?;
        self.report_laws(&sample, domain)
    }

    /// Like [`Session::discover`], on the positions of `heaps` heaps of at most `size`. By default they are the fewest
    /// heaps that the game accepts and that give it both outcomes, and a size that suits their number.
    ///
    /// ```
    /// let report = bouton::Session::default().discover_on_heaps("nim", Some(3), Some(9))?;
    /// assert!(report.to_string().contains("nim-sum"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn discover_on_heaps(&mut self, rules: &str, heaps: Option<usize>, size: Option<u64>) -> Result<Answer> {
        let game = self.ruleset(rules)?;
        let (mut chosen, mut refusal) = (None, None);
        let counts = heaps.map_or(1..=MOST_HEAPS_TRIED, |heaps| heaps..=heaps);
        let mut accepted = None;
        for (heaps, size) in counts.flat_map(|heaps| sizes(heaps, size).map(move |size| (heaps, size))) {
            if accepted == Some(heaps) {
                continue;
            }
            match self.observe_heaps(&game, heaps, size) {
                Ok((domain, sample)) if !sample.is_one_sided() => {
                    chosen = Some((domain, sample));
                    break;
                }
                Ok(one_sided) => (chosen, accepted) = (chosen.or(Some(one_sided)), Some(heaps)),
                Err(error) if error.kind() == ErrorKind::Input => refusal = refusal.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        match (chosen, refusal) {
            (Some((domain, sample)), _) => self.report_laws(&sample, &domain),
            (_, Some(error)) if error.hint().is_some() => Err(error),
            (_, error) => Err(error.unwrap_or_else(|| Error::input("no domain suits these rules")).with_hint(
                "if the rules are right, give a domain that suits them, such as 1..30 or 'multisets(3, 0..9)'",
            )),
        }
    }

    /// Tries the domains that a game may need: without the empty heap, without repeats, or in every order.
    fn observe_heaps(&mut self, game: &Datum, heaps: usize, size: u64) -> Result<(String, Sample)> {
        let domain = |shape: &str, least: u8| match heaps {
            1 => format!("{least}..{size}"),
            _ => format!("{shape}({heaps}, {least}..{size})"),
        };
        let mut observe = |text: String| self.observe(game, &text).map(|sample| (text, sample));
        let refused = |result: &Result<_>| result.as_ref().is_err_and(|error| error.kind() == ErrorKind::Input);
        let (mut ascending, mut least) = (observe(domain("multisets", 0)), 0);
        for (shape, from) in [("multisets", 1), ("subsets", 0)] {
            if refused(&ascending) {
                let other = observe(domain(shape, from));
                if !refused(&other) {
                    (ascending, least) = (other, from);
                }
            }
        }
        if ascending.as_ref().is_ok_and(|(_, sample)| sample.order_matters) {
            let every_order = observe(domain("tuples", least));
            if !refused(&every_order) {
                return every_order;
            }
        }
        ascending
    }

    fn report_laws(&mut self, sample: &Sample, domain: &str) -> Result<Answer> {
        let report = discovery(sample, &self.lab()).and_then(|found| found.record(domain, &self.limits));
        self.recover(report).map(Answer::from)
    }

    fn observe(&mut self, game: &Datum, domain: &str) -> Result<Sample> {
        let domain = self.value(domain)?;
        let sample = Sample::observe(game, domain.list("a domain")?, Target::Lost, &self.lab());
        self.recover(sample)
    }
}

/// The sizes to try in turn, until the game accepts one.
fn sizes(heaps: usize, given: Option<u64>) -> impl Iterator<Item = u64> {
    let first = given.or(SIZES.get(heaps.saturating_sub(1)).copied()).unwrap_or(SIZE_FOR_MORE_HEAPS);
    [first].into_iter().chain(SMALLER_SINGLE_HEAPS.into_iter().filter(move |_| heaps == 1 && given.is_none()))
}
