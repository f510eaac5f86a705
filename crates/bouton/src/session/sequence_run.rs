//! A long computation of one Grundy sequence, which a front end advances, saves and reports.

use std::ops::Range;

use base::error::{Error, Result};
use base::words::{grouped, join};
use codes::heap_rule::HeapRule;
use dashu_int::UBig;
use data::{Datum, Record, Rules};
use engine::rules::{Block, Lab, SequenceLaw, Table};
use engine::solve::heap_values::break_sequence_of;
use heaps::observed::observed_period;
use heaps::sequence::{CHECKPOINT_MAGIC, LongSequence, Period};
use itertools::Either;
use reports::study::sequence::small_value;
use reports::view::plot::SequencePlot;
use verify::certificate;

use super::Answer;

/// Sums and extrapolated values stay well inside their integers below this many heaps.
const MAX_HEAPS: u64 = 1 << 60;
const FIRST_VALUES_SHOWN: u64 = 30;
/// A certificate lists a whole period of up to so many values, and else only the first ones if it can.
const MOST_LISTED: u64 = 1 << 25;

/// The Grundy values of heaps 0, 1, 2, … of one game, as far as they have been covered.
///
/// ```
/// let mut session = bouton::Session::default();
/// let mut run = session.sequence("0.77")?;
/// run.advance(Some(6))?;
/// assert_eq!((run.heaps(), run.period()), (6, None));
/// assert_eq!(run.values().collect::<Vec<_>>(), [0, 1, 2, 3, 1, 4]);
/// let saved = run.checkpoint()?;
///
/// let mut run = session.sequence("kayles")?;
/// run.resume(&saved)?;
/// run.advance(None)?;
/// assert_eq!((run.period(), run.preperiod()), (Some(12), Some(71)));
/// assert!(run.report()?.to_string().contains("Guy–Smith"));
/// assert!(run.plot().starts_with("<svg"));
/// let certificate = run.certificate()?.unwrap();
/// session.verify(&certificate)?;
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct SequenceRun<'a> {
    rules: Rules,
    lab: Lab<'a>,
    computed: Computed,
    /// How many heaps are covered: fewer than were computed if a checkpoint reaches further, more by a period.
    heaps: u64,
}

/// The largest value with the first heap that has it, and the sum of the values.
type Statistics = (Option<(u64, u64)>, u128);

enum Computed {
    Engine(LongSequence),
    /// Heap by heap, with the period that a theorem gives, if one does.
    Direct(Vec<u64>, Option<Proof>),
}

#[derive(Clone, Copy)]
struct Proof {
    preperiod: u64,
    period: u64,
    saltus: u64,
    theorem: &'static str,
    /// How many computed heaps it rests on.
    heaps: u64,
}

pub(super) fn check_heaps(heaps: Option<u64>) -> Result<()> {
    if heaps > Some(MAX_HEAPS) {
        return Err(Error::input("a sequence covers at most 2**60 heaps"));
    }
    Ok(())
}

/// Computes heap by heap, until there are `heaps` values or as many as a proof rests on.
fn extend(
    rules: &Rules,
    values: &mut Vec<u64>,
    proof: &mut Option<Proof>,
    heaps: Option<u64>,
    lab: &Lab,
) -> Result<()> {
    let law = rules.sequence_law();
    while (values.len() as u64) < heaps.unwrap_or(u64::MAX).min(proof.map_or(u64::MAX, |proof| proof.heaps)) {
        lab.limits.report("heaps", values.len() as u64, heaps);
        lab.limits.push(values, small_value(rules, values.len(), lab)?)?;
        if let (SequenceLaw::Breaking(code), true) = (&law, lab.shortcuts) {
            *proof = break_sequence_of(code, lab)?.law_within(values.len(), lab.limits)?.map(|law| Proof {
                preperiod: law.found.preperiod as u64,
                period: law.found.period as u64,
                saltus: law.saltus,
                theorem: law.theorem(),
                heaps: law.proved_by as u64,
            });
        }
    }
    Ok(())
}

impl<'a> SequenceRun<'a> {
    pub(super) fn new(rules: Rules, lab: Lab<'a>) -> Self {
        let computed = match rules.sequence_law() {
            SequenceLaw::Engine(rule) => Computed::Engine(LongSequence::new(HeapRule::clone(&rule))),
            SequenceLaw::Arithmetic { preperiod, period, saltus, theorem } if lab.shortcuts => {
                let (preperiod, period) = (preperiod as u64, period as u64);
                Computed::Direct(
                    Vec::new(),
                    Some(Proof { preperiod, period, saltus, theorem, heaps: preperiod + 2 * period }),
                )
            }
            _ => Computed::Direct(Vec::new(), None),
        };
        Self { rules, lab, computed, heaps: 0 }
    }

    /// Covers exactly `heaps` heaps, or with `None` as many as prove a period.
    ///
    /// When a budget ends this, the heaps that were reached stay covered.
    pub fn advance(&mut self, heaps: Option<u64>) -> Result<()> {
        check_heaps(heaps)?;
        let result = match &mut self.computed {
            Computed::Engine(sequence) => sequence.seek_period(heaps, self.lab.limits),
            Computed::Direct(values, proof) => extend(&self.rules, values, proof, heaps, &self.lab),
        };
        self.heaps = match self.any_proof() {
            Some(proof) => heaps.unwrap_or(proof.heaps),
            None => self.computed_heaps().min(heaps.unwrap_or(u64::MAX)),
        };
        result
    }

    /// Keeps every value from now on. Otherwise a long run of a game with a sparse space keeps only its first and its
    /// latest, and [`Self::values`] and [`Self::plot`] compute the others again.
    pub fn keep_all_values(&mut self) {
        if let Computed::Engine(sequence) = &mut self.computed {
            sequence.keep_all_values();
        }
    }

    /// How many heaps are covered.
    pub fn heaps(&self) -> u64 {
        self.heaps
    }

    /// The least period, if the heaps covered prove one.
    pub fn period(&self) -> Option<u64> {
        self.proof().map(|proof| proof.period)
    }

    /// The first heap from which that period holds.
    pub fn preperiod(&self) -> Option<u64> {
        self.proof().map(|proof| proof.preperiod)
    }

    /// The values of the heaps covered.
    pub fn values(&self) -> impl Iterator<Item = u64> {
        self.values_in(0..self.heaps)
    }

    /// All that has been computed, as bytes for [`Self::resume`].
    pub fn checkpoint(&self) -> Result<Vec<u8>> {
        Ok(self.engine("a checkpoint")?.to_checkpoint())
    }

    /// Whether a file that begins with these bytes is a checkpoint, of any game and version.
    #[doc(hidden)]
    pub fn begins_checkpoint(start: &[u8]) -> bool {
        start.starts_with(CHECKPOINT_MAGIC)
    }

    /// Takes up the work saved in a checkpoint of the same game.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Result<()> {
        let rule = self.engine("a checkpoint")?.rule().clone();
        self.computed = Computed::Engine(LongSequence::from_checkpoint(rule, checkpoint, self.lab.limits)?);
        self.heaps = self.computed_heaps();
        Ok(())
    }

    /// Takes up the work of a cousin, whose heap of n is this game's heap of n + `shift`.
    pub(super) fn follow(&mut self, cousin: &SequenceRun, shift: usize) -> Result<()> {
        let rule = self.engine("a cousin")?.rule().clone();
        self.computed = Computed::Engine(cousin.engine("a cousin")?.shifted(rule, shift, self.lab.limits)?);
        Ok(())
    }

    /// A proof of the period for [`super::Session::verify`], once there is a period.
    pub fn certificate(&self) -> Result<Option<String>> {
        let sequence = self.engine("a certificate")?;
        let Some(Period { preperiod, period }) = self.proof().and(sequence.period()) else { return Ok(None) };
        let window = sequence.window().filter(|_| preperiod + period > MOST_LISTED);
        let listed = window.map_or(preperiod + period, |(_, listed)| listed as u64);
        self.lab.limits.ensure_room::<[u8; 4]>(listed as usize)?;
        let depth = window.map(|(depth, _)| depth);
        Ok(Some(certificate::write(sequence.rule(), (preperiod, period), depth, sequence.values(0..listed))))
    }

    /// The values covered, as an SVG picture.
    pub fn plot(&self) -> String {
        /// A stretch past the computed heaps is judged by no more than this many.
        const SAMPLE: u64 = 1 << 16;
        let values = |heaps: Range<u64>| {
            let end = heaps.end.min(heaps.start.max(self.computed_heaps()) + SAMPLE);
            self.values_in(heaps.start..end).collect()
        };
        let title = format!("{}: {} heaps", self.rules.name(), grouped(self.heaps));
        let max = self.statistics().0.map_or(0, |(max, _)| max);
        SequencePlot { title, heaps: self.heaps, max, period: self.preperiod().zip(self.period()), values: &values }
            .svg()
    }

    /// The period or how far none was found, and the figures of the heaps covered.
    pub fn report(&self) -> Result<Answer> {
        let statistics = self.statistics();
        let mut rows = vec![vec!["heaps covered".into(), grouped(self.heaps)]];
        if let (Some((max, max_at)), Some(last)) = (statistics.0, self.last()) {
            let more = if self.heaps > FIRST_VALUES_SHOWN { " …" } else { "" };
            let first = join(self.values_in(0..self.heaps.min(FIRST_VALUES_SHOWN)), " ");
            rows.push(vec!["values".into(), first + more]);
            rows.push(vec!["largest value".into(), format!("{max}, first at heap {max_at}")]);
            rows.push(vec!["last value".into(), format!("{last}, at heap {}", self.heaps - 1)]);
        }
        if let Computed::Engine(sequence) = &self.computed
            && let Some(space) = sequence.sparse_space().filter(|_| sequence.len() <= self.heaps)
        {
            let parity = if space.with_heap_parity { " and the heap's parity" } else { "" };
            let rare = format!("{} rare heaps, the last at {}", grouped(space.rare), space.last_rare);
            rows.push(vec!["sparse space".into(), format!("mask {:#x}{parity}; {rare}", space.mask)]);
        }
        let shown = vec![Block::Paragraph(self.verdict()), Block::Table(Table::without_header(rows))];
        Record::shown_as(self.fields(statistics)?, shown).map(Answer::from)
    }

    /// The fields of the report, after the code as the user wrote it.
    pub(super) fn row(&self, code: &str) -> Result<Answer> {
        let code = ("code", String::from(code).into());
        Record::of([code].into_iter().chain(self.fields(self.statistics())?)).map(Answer::from)
    }

    fn last(&self) -> Option<u64> {
        self.values_in(self.heaps.saturating_sub(1)..self.heaps).next()
    }

    fn fields(&self, (largest, sum): Statistics) -> Result<[(&'static str, Datum); 10]> {
        let proof = self.proof();
        let observed = self.observed().map(|(Period { preperiod, period }, saltus)| {
            Record::of([("preperiod", preperiod.into()), ("period", period.into()), ("saltus", saltus.into())])
        });
        Ok([
            ("game", self.rules.name().into()),
            ("heaps", self.heaps.into()),
            ("period", proof.map(|proof| proof.period).into()),
            ("preperiod", proof.map(|proof| proof.preperiod).into()),
            ("saltus", proof.map(|proof| proof.saltus).into()),
            ("observed", observed.transpose()?.into()),
            ("max", largest.map(|(max, _)| max).into()),
            ("max_at", largest.map(|(_, max_at)| max_at).into()),
            ("last", self.last().into()),
            ("sum", UBig::from(sum).into()),
        ])
    }

    /// A period in the values of a game that has no theorem to prove one.
    fn observed(&self) -> Option<(Period, u64)> {
        let Computed::Direct(values, None) = &self.computed else { return None };
        observed_period(&values[..self.heaps as usize])
    }

    fn verdict(&self) -> String {
        let game = self.rules.name();
        let Some(Proof { preperiod, period, saltus, theorem, heaps }) = self.proof() else {
            let unproved = format!("{game}: no period is proved by the first {} heaps.", grouped(self.heaps));
            let Some((Period { preperiod, period }, saltus)) = self.observed() else { return unproved };
            let climb = if saltus == 0 { String::new() } else { format!(" with saltus {saltus}") };
            return format!(
                "{unproved}\nPeriod {period}{climb} from heap {preperiod} is observed in them, and may not last."
            );
        };
        match &self.computed {
            Computed::Engine(sequence) if sequence.window().is_some() => {
                format!("{game} has period {period} from heap {preperiod}.\nProved by a window of heaps that repeats.")
            }
            Computed::Engine(_) => {
                format!(
                    "{game} has period {period} from heap {preperiod}.\nProved by {theorem} from the first {} heaps.",
                    grouped(heaps)
                )
            }
            Computed::Direct(..) if saltus == 0 => {
                format!("{game} has period {period} from heap {preperiod}.\nProved by a theorem ({theorem}).")
            }
            Computed::Direct(..) => format!(
                "{game} has period {period} with saltus {saltus} from heap {preperiod}: g(n + {period}) = g(n) + {saltus}.\nProved by a theorem ({theorem})."
            ),
        }
    }

    fn statistics(&self) -> Statistics {
        let values = match &self.computed {
            Computed::Engine(sequence) => {
                return (sequence.largest_before(self.heaps), sequence.sum_before(self.heaps));
            }
            Computed::Direct(values, _) => values,
        };
        let computed = self.heaps.min(self.computed_heaps());
        let (mut largest, mut sum) = (None, 0);
        let mut note = |heap: u64, value: u64, total: u128| {
            if largest.is_none_or(|(max, max_at)| value > max || value == max && heap < max_at) {
                largest = Some((value, heap));
            }
            sum += total;
        };
        (0..computed).zip(values).for_each(|(heap, &value)| note(heap, value, value.into()));
        // The heaps past the computed ones fall into arithmetic progressions, one for each place in the period.
        if let Some(Proof { period, saltus, .. }) = self.proof() {
            let starts = computed..self.heaps.min(computed + period);
            for (heap, first) in starts.clone().zip(self.values_in(starts)) {
                let laps = (self.heaps - 1 - heap) / period;
                let last = first + laps * saltus;
                let total = (u128::from(first) + u128::from(last)) * u128::from(laps + 1) / 2;
                note(if saltus == 0 { heap } else { heap + laps * period }, last, total);
            }
        }
        (largest, sum)
    }

    fn values_in(&self, heaps: Range<u64>) -> impl Iterator<Item = u64> {
        let (values, proof) = match &self.computed {
            Computed::Engine(sequence) => return Either::Left(sequence.values(heaps).map(u64::from)),
            Computed::Direct(values, _) => (values, self.any_proof()),
        };
        Either::Right(heaps.map(move |heap| match proof {
            Some(Proof { preperiod, period, saltus, .. }) if heap >= values.len() as u64 => {
                values[(preperiod + (heap - preperiod) % period) as usize] + (heap - preperiod) / period * saltus
            }
            _ => values[heap as usize],
        }))
    }

    fn computed_heaps(&self) -> u64 {
        match &self.computed {
            Computed::Engine(sequence) => sequence.len(),
            Computed::Direct(values, _) => values.len() as u64,
        }
    }

    fn proof(&self) -> Option<Proof> {
        self.any_proof().filter(|proof| proof.heaps <= self.heaps)
    }

    /// A proof from all that has been computed, covered or not.
    fn any_proof(&self) -> Option<Proof> {
        match &self.computed {
            Computed::Engine(sequence) => {
                let (Period { preperiod, period }, heaps) = sequence.period().zip(sequence.heaps_to_prove())?;
                let theorem = match sequence.rule() {
                    HeapRule::Subtraction(_) => "a repeated window",
                    _ => "the Guy–Smith theorem",
                };
                Some(Proof { preperiod, period, saltus: 0, theorem, heaps })
            }
            Computed::Direct(values, proof) => proof.filter(|proof| proof.heaps <= values.len() as u64),
        }
    }

    fn engine(&self, wanted: &str) -> Result<&LongSequence> {
        match &self.computed {
            Computed::Engine(sequence) => Ok(sequence),
            Computed::Direct(..) => Err(Error::input(format!("{} cannot have {wanted}", self.rules.name()))
                .with_hint("finite octal games, subtraction games and Grundy's game can")),
        }
    }
}
