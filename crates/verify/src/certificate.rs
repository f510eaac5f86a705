//! Certificates of a period, and their verifier.
//!
//! The verifier is a second opinion on the sequence engine, so it uses none of its code.

mod window;

use base::error::{Error, ErrorKind, Result};
use base::header::Header;
use base::limits::Limits;
use base::words::join;
use codes::heap_rule::{HeapRule, OctalCode};
use serde::{Deserialize, Serialize};
use serde_json::Number;

const HEADER: Header = Header { format: "bouton period certificate", version: 2, what: "a certificate" };
const VALUES_PER_LINE: usize = 32;

/// What a valid certificate proves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verified {
    pub game: String,
    pub preperiod: u64,
    pub period: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Certificate {
    #[serde(rename = "format")]
    _format: String,
    version: u64,
    game: Game,
    preperiod: Number,
    period: Number,
    /// In version 2, where only the first values are listed.
    depth: Option<usize>,
    values: Vec<Claimed>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Game {
    Octal(String),
    Subtraction(Vec<u64>),
    #[serde(rename = "grundys_game")]
    UnequalSplit,
}

/// A value as claimed. A number that no Grundy value can be becomes `u32::MAX`, and is refuted in its turn.
#[derive(Deserialize)]
#[serde(from = "Number")]
struct Claimed(u32);

impl From<Number> for Claimed {
    fn from(number: Number) -> Self {
        Self(number.as_u64().and_then(|value| value.try_into().ok()).unwrap_or(u32::MAX))
    }
}

/// The certificate of a period. It lists the first `preperiod + period` values, or with a `depth` at least twice that
/// many, after which each heap is confirmed by splits with a part below it.
pub fn write(
    rule: &HeapRule,
    (preperiod, period): (u64, u64),
    depth: Option<usize>,
    values: impl Iterator<Item = u32>,
) -> String {
    use std::fmt::Write;
    let game = serde_json::json!(match rule {
        HeapRule::Octal(code) => Game::Octal(code.to_string()),
        HeapRule::Subtraction(takes) => Game::Subtraction(takes.clone()),
        HeapRule::UnequalSplit => Game::UnequalSplit,
    });
    let (format, version) = (HEADER.format, if depth.is_some() { 2 } else { 1 });
    let depth = depth.map_or(String::new(), |depth| format!("\n  \"depth\": {depth},"));
    let mut text = format!(
        "{{\n  \"format\": \"{format}\",\n  \"version\": {version},\n  \"game\": {game},\n  \
         \"preperiod\": {preperiod},\n  \"period\": {period},{depth}\n  \"values\": ["
    );
    for (heap, value) in values.enumerate() {
        let comma = if heap == 0 { "" } else { "," };
        let line_break = if heap % VALUES_PER_LINE == 0 { "\n    " } else { "" };
        write!(text, "{comma}{line_break}{value}").expect("writing to a string cannot fail");
    }
    text + "\n  ]\n}\n"
}

/// Checks a certificate. The error is `Refuted` if its claim is false, and `Input` if it is no certificate.
pub fn verify(text: &str, limits: &Limits) -> Result<Verified> {
    let certificate = parse(text, limits)?;
    let (game, rules) = Rules::of(certificate.game)?;
    let mut values: Vec<u32> = certificate.values.into_iter().map(|claimed| claimed.0).collect();
    if let Some(depth) = certificate.depth {
        let claim = certificate.preperiod.as_u64().zip(certificate.period.as_u64());
        let claim = claim.filter(|&(preperiod, period)| period > 0 && preperiod.max(period) < 1 << 60);
        let (preperiod, period) = claim.ok_or_else(|| refuted("the preperiod or the period cannot be one"))?;
        window::check(&rules, values, depth, (preperiod, period), limits)?;
        return Ok(Verified { game, preperiod, period });
    }
    let count = |number: &Number| number.as_u64().and_then(|count| usize::try_from(count).ok());
    let (preperiod, period) = match (count(&certificate.preperiod), count(&certificate.period)) {
        (Some(preperiod), Some(period @ 1..)) if preperiod.checked_add(period) == Some(values.len()) => {
            (preperiod, period)
        }
        (preperiod, period) => {
            let mismatch = format!(
                "preperiod {} and period {} do not fit the {} values listed",
                certificate.preperiod,
                certificate.period,
                values.len()
            );
            let first_wrong = preperiod.zip(period).and_then(|(preperiod, period)| {
                let first_repeat = preperiod.checked_add(period)?;
                (first_repeat..values.len()).find(|&heap| values[heap] != values[heap - period])
            });
            return Err(refuted(match first_wrong {
                Some(heap) => format!("{mismatch}: heap {heap} breaks that period"),
                None => mismatch,
            }));
        }
    };
    rules.check(&mut values, preperiod, period, limits)?;
    check_least(&values[..preperiod + period], preperiod)?;
    Ok(Verified { game, preperiod: preperiod as u64, period: period as u64 })
}

fn parse(text: &str, limits: &Limits) -> Result<Certificate> {
    let text = text.trim_start_matches('\u{feff}');
    HEADER.check(text)?;
    limits.ensure_room::<u32>(text.bytes().filter(|&byte| byte == b',').count())?;
    let certificate: Certificate = serde_json::from_str(text).map_err(|error| HEADER.refusal(error))?;
    if certificate.depth.is_some() != (certificate.version == 2) {
        return Err(HEADER.refusal("version 2 has a depth, and version 1 has none"));
    }
    Ok(certificate)
}

fn refuted(why: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Refuted, format!("the certificate is wrong: {why}"))
}

fn check_least(values: &[u32], preperiod: usize) -> Result<()> {
    let cycle = &values[preperiod..];
    let period = cycle.len();
    // The least period divides every other.
    let shorter = (1..period).find(|&shift| period.is_multiple_of(shift) && cycle[shift..] == cycle[..period - shift]);
    if let Some(shorter) = shorter {
        return Err(refuted(format!("the period {period} is not the least, which is {shorter}")));
    }
    if preperiod > 0 && values[preperiod - 1] == cycle[period - 1] {
        return Err(refuted(format!("the preperiod is not the least: the period holds at heap {}", preperiod - 1)));
    }
    Ok(())
}

/// The takes that leave no heap, one heap and two heaps, ascending.
struct Rules {
    leaving: [Vec<usize>; 3],
    is_subtraction: bool,
}

impl Rules {
    /// The game's name and rules.
    fn of(game: Game) -> Result<(String, Self)> {
        match game {
            Game::Octal(code) => {
                let code = OctalCode::parse(&code).map_err(refuted)?;
                let digits = code.digits();
                let leaving = [1, 2, 4].map(|bit| (0..digits.len()).filter(|&take| digits[take] & bit != 0).collect());
                Ok((code.to_string(), Self { leaving, is_subtraction: false }))
            }
            Game::Subtraction(takes) => {
                if takes.first().is_none_or(|&take| take == 0) || !takes.is_sorted_by(|a, b| a < b) {
                    return Err(refuted("the takes must be positive and ascending"));
                }
                let name = format!("subtraction({})", join(&takes, ", "));
                let takes: Vec<_> = takes.into_iter().map(|take| take.try_into().unwrap_or(usize::MAX)).collect();
                Ok((name, Self { leaving: [takes.clone(), takes, Vec::new()], is_subtraction: true }))
            }
            Game::UnequalSplit => Err(refuted("no theorem proves a period of Grundy's game")),
        }
    }

    /// Continues `values` by their period, and checks each against the mex rule until the period is proved.
    fn check(&self, values: &mut Vec<u32>, preperiod: usize, period: usize, limits: &Limits) -> Result<()> {
        let listed = values.len();
        let largest_take = self.leaving.iter().flatten().copied().max().unwrap_or(0);
        let heaps = if self.is_subtraction {
            // A value depends only on the `largest_take` before it.
            listed.saturating_add(largest_take)
        } else {
            // Guy and Smith's theorem, which needs a preperiod of at least 1.
            2 * (preperiod.max(1) + period) + largest_take
        };
        let mut checker = Checker::new(self, values, limits)?;
        for heap in 0..heaps {
            limits.check()?;
            if heap % (1 << 14) == 0 {
                limits.report("heaps", heap as u64, Some(heaps as u64));
            }
            if heap >= listed {
                let repeated = values[heap - period];
                limits.push(values, repeated)?;
            }
            if !checker.accepts(&values[..=heap], limits)? {
                let claim = match values[heap] {
                    u32::MAX => "the number listed".into(),
                    claim if heap < listed => claim.to_string(),
                    claim => format!("{claim} as the period has it"),
                };
                return Err(refuted(format!(
                    "heap {heap} has the value {}, not {claim}",
                    checker.mex(&values[..heap])
                )));
            }
        }
        Ok(())
    }
}

/// Checks heap after heap that the claimed value is the mex of the options.
///
/// Heaps have one of two colours, such that two heaps of the usual colour never add up to a value of the usual colour.
/// Any such colouring is sound. A good one leaves few unusual heaps, and only their splits can refute a usual claim.
struct Checker<'a> {
    rules: &'a Rules,
    colouring: Colouring,
    unusual_heaps: Vec<usize>,
    /// For each value, one more than the last heap that had it as an option. The length is a power of two.
    seen_by: Vec<usize>,
}

impl<'a> Checker<'a> {
    fn new(rules: &'a Rules, values: &[u32], limits: &Limits) -> Result<Self> {
        let colouring = Colouring::choose(&rules.leaving[2], values, limits)?;
        Ok(Self { rules, colouring, unusual_heaps: Vec::new(), seen_by: vec![0; 2] })
    }

    /// Whether the last of `values` is right, given that the others are.
    fn accepts(&mut self, values: &[u32], limits: &Limits) -> Result<bool> {
        let heap = values.len() - 1;
        let claim = values[heap] as usize;
        // The table has room for every sum of two earlier values, and the mex is at most one more.
        if claim > self.seen_by.len() / 2 {
            return Ok(false);
        }
        let usual = self.colouring.is_usual(heap, claim);
        let right = if usual { self.accepts_usual(&values[..heap], claim) } else { self.mex(&values[..heap]) == claim };
        if !usual && heap > 0 && !self.rules.leaving[2].is_empty() {
            limits.push(&mut self.unusual_heaps, heap)?;
        }
        self.seen_by.resize(self.seen_by.len().max(2 * (claim + 1).next_power_of_two()), 0);
        Ok(right)
    }

    fn accepts_usual(&mut self, earlier: &[u32], claim: usize) -> bool {
        self.mark_usual_options(earlier);
        self.seen_by[claim] != earlier.len() + 1 && self.has_all_below(earlier, claim, usize::MAX)
    }

    /// Marks at least the options of the usual colour.
    fn mark_usual_options(&mut self, earlier: &[u32]) {
        let heap = earlier.len();
        self.mark_unsplit(earlier);
        for total in self.rules.leaving[2].iter().filter_map(|&take| heap.checked_sub(take)) {
            for &part in self.unusual_heaps.iter().take_while(|&&part| part < total) {
                self.seen_by[(earlier[part] ^ earlier[total - part]) as usize] = heap + 1;
            }
        }
    }

    /// Whether every smaller value is marked, or is that of a split with a part below `depth`.
    fn has_all_below(&mut self, earlier: &[u32], claim: usize, depth: usize) -> bool {
        let (heap, mut least_missing) = (earlier.len(), 0);
        let totals = self.rules.leaving[2].iter().filter_map(|&take| heap.checked_sub(take));
        for first in (1..depth.min(heap / 2 + 1)).step_by(64) {
            while least_missing < claim && self.seen_by[least_missing] == heap + 1 {
                least_missing += 1;
            }
            if least_missing == claim {
                return true;
            }
            totals.clone().for_each(|total| self.mark_splits(earlier, total, first, (first + 63).min(depth - 1)));
        }
        self.seen_by[..claim].iter().all(|&seen_by| seen_by == heap + 1)
    }

    /// The value of the heap after `earlier`, from all its options.
    fn mex(&mut self, earlier: &[u32]) -> usize {
        let heap = earlier.len();
        self.mark_unsplit(earlier);
        for total in self.rules.leaving[2].iter().filter_map(|&take| heap.checked_sub(take)) {
            self.mark_splits(earlier, total, 1, total);
        }
        self.seen_by.iter().take_while(|&&seen_by| seen_by == heap + 1).count()
    }

    fn mark_unsplit(&mut self, earlier: &[u32]) {
        let heap = earlier.len();
        if self.rules.leaving[0].binary_search(&heap).is_ok() {
            self.seen_by[0] = heap + 1;
        }
        for &take in self.rules.leaving[1].iter().take_while(|&&take| take < heap) {
            self.seen_by[earlier[heap - take] as usize] = heap + 1;
        }
    }

    /// Marks the splits of `total` whose smaller part is from `first` to `last`.
    fn mark_splits(&mut self, earlier: &[u32], total: usize, first: usize, last: usize) {
        let last = last.min(total / 2);
        if first <= last {
            let seen_by = self.seen_by.as_mut_slice();
            for (small, large) in earlier[first..=last].iter().zip(earlier[..=total - first].iter().rev()) {
                seen_by[(small ^ large) as usize] = earlier.len() + 1;
            }
        }
    }
}

/// A heap is usual when its value has an odd number of the bits of `mask`.
///
/// If all splitting takes have the parity `take_parity`, the parity of heap plus take may count as one more bit:
/// it is the sum of the same bits of the two parts.
#[derive(Clone, Copy)]
struct Colouring {
    mask: usize,
    take_parity: Option<usize>,
}

impl Colouring {
    fn is_usual(self, heap: usize, value: usize) -> bool {
        ((value & self.mask).count_ones() as usize + self.take_parity.map_or(0, |parity| heap + parity)) % 2 == 1
    }

    /// Tries every mask on the counts of the values.
    fn choose(splitting_takes: &[usize], values: &[u32], limits: &Limits) -> Result<Self> {
        const MASKS: usize = 1 << 12;
        let mut counts = vec![0usize; 2 * MASKS];
        for (heap, &value) in values.iter().enumerate() {
            counts[value as usize % MASKS * 2 + heap % 2] += 1;
        }
        let counts: Vec<_> = counts.into_iter().enumerate().filter(|&(_, count)| count > 0).collect();
        let masks = counts.last().map_or(1, |&(key, _)| (key / 2 + 1).next_power_of_two());
        let shared_parity = (0..2).find(|&parity| splitting_takes.iter().all(|take| take % 2 == parity));
        let mut best = (0, Self { mask: 0, take_parity: None });
        for mask in 0..masks {
            limits.check()?;
            for colouring in [None, shared_parity].map(|take_parity| Self { mask, take_parity }) {
                let usual = counts.iter().filter(|&&(key, _)| colouring.is_usual(key % 2, key / 2));
                let usual = usual.map(|&(_, count)| count).sum();
                if usual > best.0 {
                    best = (usual, colouring);
                }
            }
        }
        Ok(best.1)
    }
}

#[cfg(test)]
mod tests {
    use heaps::sequence::GrundySequence;
    use serde_json::{Value, json};

    use super::*;

    const KAYLES: &str = include_str!("../tests/fixtures/kayles.v1.certificate.json");

    fn verify_changed(text: &str, change: impl FnOnce(&mut Value)) -> Error {
        let mut certificate: Value = serde_json::from_str(text).unwrap();
        change(&mut certificate);
        verify(&certificate.to_string(), &Limits::default()).unwrap_err()
    }

    fn certificate_of(rule: HeapRule) -> String {
        let mut sequence = GrundySequence::new(rule);
        sequence.seek_period(None, &Limits::default()).unwrap();
        let period = sequence.period().unwrap();
        let listed = sequence.values().take(period.preperiod + period.period);
        write(sequence.rule(), (period.preperiod as u64, period.period as u64), None, listed)
    }

    #[test]
    fn opens_version_1_however_it_is_laid_out() {
        let kayles = Verified { game: "0.77".into(), preperiod: 71, period: 12 };
        for text in [KAYLES.into(), format!("\u{feff}{}", KAYLES.replace('\n', "\r\n\t"))] {
            assert_eq!(verify(&text, &Limits::default()).unwrap(), kayles);
        }
    }

    #[test]
    fn opens_version_2_and_refutes_any_other_claim_in_it() {
        let text = include_str!("../tests/fixtures/0.7146.v2.certificate.json");
        let mut whole = GrundySequence::new(HeapRule::Octal(OctalCode::parse("0.7146").unwrap()));
        whole.seek_period(None, &Limits::default()).unwrap();
        let (preperiod, period) = whole.period().map(|it| (it.preperiod as u64, it.period as u64)).unwrap();
        assert_eq!(verify(text, &Limits::default()).unwrap(), Verified { game: "0.7146".into(), preperiod, period });
        let preperiods = [preperiod - 1, preperiod + 1].map(|number| ("preperiod", number));
        let periods = [period - 1, period + 1, 2 * period].map(|number| ("period", number));
        for (field, number) in preperiods.into_iter().chain(periods).chain([("depth", 0), ("depth", 5)]) {
            let error = verify_changed(text, |certificate| certificate[field] = json!(number));
            assert_eq!(error.kind(), ErrorKind::Refuted, "{field} {number}: {error}");
        }
    }

    #[test]
    fn verifies_a_sparse_space_that_takes_in_the_heap_parity() {
        let text = certificate_of(HeapRule::Octal(OctalCode::parse("0.127").unwrap()));
        assert_eq!(verify(&text, &Limits::default()).unwrap().preperiod, 46_578);
    }

    #[test]
    fn names_the_heap_of_any_changed_value() {
        for text in [KAYLES.into(), certificate_of(HeapRule::Subtraction(vec![2, 4, 7]))] {
            let values = serde_json::from_str::<Value>(&text).unwrap()["values"].as_array().unwrap().clone();
            for (heap, right) in values.iter().enumerate() {
                let claims = (0..18).map(Value::from).chain([json!(-1), json!(0.5), json!(u32::MAX - 1), json!(1e30)]);
                for claim in claims.filter(|claim| claim != right) {
                    let error = verify_changed(&text, |certificate| certificate["values"][heap] = claim);
                    assert_eq!(error.kind(), ErrorKind::Refuted);
                    assert!(error.to_string().contains(&format!("heap {heap} has the value {right},")), "{error}");
                }
            }
        }
    }

    #[test]
    fn refutes_a_changed_period_or_game() {
        let numbers = [0, 1, 11, 13, 24, 70, 72, u64::MAX].map(Value::from).into_iter().chain([json!(-1), json!(1e30)]);
        let mut changes: Vec<_> =
            numbers.flat_map(|number| [("period", number.clone()), ("preperiod", number)]).collect();
        changes.extend(["0.76", "0.777", "4.77", "0.8"].map(|code| ("game", json!({ "octal": code }))));
        changes.extend(
            [json!([1, 2]), json!([]), json!([u64::MAX])].map(|takes| ("game", json!({ "subtraction": takes }))),
        );
        changes.push(("game", json!("grundys_game")));
        for (field, value) in changes {
            let error = verify_changed(KAYLES, |certificate| certificate[field] = value);
            assert_eq!(error.kind(), ErrorKind::Refuted, "{error}");
        }
    }

    #[test]
    fn refutes_a_period_that_is_false_or_not_the_least() {
        let rule = HeapRule::Octal(OctalCode::parse("0.77").unwrap());
        let mut kayles = GrundySequence::new(rule.clone());
        kayles.extend_to(200, &Limits::default()).unwrap();
        for (preperiod, period, why) in
            [(71, 24, "which is 12"), (72, 12, "at heap 71"), (70, 12, "heap 82 has"), (0, 1, "heap 1 has")]
        {
            let error = verify(
                &write(&rule, (preperiod, period), None, kayles.values().take((preperiod + period) as usize)),
                &Limits::default(),
            )
            .unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Refuted);
            assert!(error.to_string().contains(why), "{error}");
        }
    }

    #[test]
    fn other_text_is_bad_input() {
        for text in ["", "[]", "{}", "0 0\n1 1\n", &KAYLES[..KAYLES.len() / 2]] {
            assert_eq!(verify(text, &Limits::default()).unwrap_err().kind(), ErrorKind::Input);
        }
        for (field, value) in
            [("version", json!(2)), ("version", json!(3)), ("format", json!("other")), ("extra", json!(1))]
        {
            assert_eq!(verify_changed(KAYLES, |certificate| certificate[field] = value).kind(), ErrorKind::Input);
        }
    }
}
