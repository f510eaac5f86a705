//! Settling a misère sum without searching it: by the quotient of its ruleset, or because its parts are tame.
//!
//! Either may be out of reach, so each gets a number of steps that depends on the position alone.

use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use base::words::join;
use codes::heap_rule::HeapRule;
use heaps::sequence::Period;

use super::quotient::{HeapQuotients, Presentation, Quotient, of_parts, within_steps};
use super::tame::Tame;
use super::tame_parts::{QUICK_STEPS, tame_within};
use crate::rules::{Block, Lab, Method, Presentation as _, Rules, Ruleset, SequenceLaw, Table, Verdict};
use crate::solve::numbered::Numbered;

/// The allowances. A position gets the largest that is no more than a search of it would take, or else the first.
const STEPS: [u64; 3] = [QUICK_STEPS, 400_000, 4_000_000];
const MOST_PARTS_SHOWN: usize = 200;

pub enum Shortcut {
    Quotient {
        known: Arc<HeapQuotients>,
        heaps: Vec<Count>,
        largest: Count,
    },
    /// The quotient of the parts that play can come to.
    OfParts {
        order: usize,
        is_lost: bool,
    },
    Tame(Vec<Tame>),
}

/// The states are impartial.
pub fn find<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> Result<Option<Shortcut>> {
    if !may_use_theory(rules, states, lab) {
        return Ok(None);
    }
    let (rules, parts) = Numbered::of(rules, None, states, lab)?;
    find_for_parts(rules, &parts, lab)
}

/// Whether `search(…)` is neither around the sum nor around any of its terms.
pub fn may_use_theory<R: Ruleset>(rules: &R, states: &[R::State], lab: &Lab) -> bool {
    lab.shortcuts && !states.iter().filter_map(|state| rules.inner(state)).any(|inner| inner.game.mode().search)
}

pub fn find_for_parts(rules: &Numbered, parts: &[u32], lab: &Lab) -> Result<Option<Shortcut>> {
    let mut tame_steps = (parts.len() > 1).then_some(QUICK_STEPS);
    if let Some(heaps) = parts.iter().map(|&part| rules.heap_size(part)).collect::<Option<Vec<_>>>()
        && let Some(largest) = heaps.iter().max().cloned()
    {
        let law = rules.sequence_law();
        let search = search_steps(&law, &heaps, rules.is_of_heaps());
        let steps = STEPS.into_iter().rfind(|&steps| steps <= search).unwrap_or(STEPS[0]);
        if let Some(known) = within_steps(steps, rules, &largest, lab)? {
            return Ok(Some(Shortcut::Quotient { known, heaps, largest }));
        }
        if rules.is_of_heaps() && may_split(&law) {
            tame_steps = Some(steps);
        }
    }
    let Some(steps) = tame_steps else { return Ok(None) };
    let tame = parts.iter().map(|part| tame_within(steps, rules, part, lab).transpose());
    if let Some(tame) = tame.collect::<Option<Result<_>>>() {
        return Ok(Some(Shortcut::Tame(tame?)));
    }
    // The quotient of heaps has been tried already.
    let found =
        if parts.iter().all(|&part| rules.heap_size(part).is_some()) { None } else { of_parts(rules, parts, lab)? };
    Ok(found.map(|(monoid, sum)| Shortcut::OfParts { order: monoid.order(), is_lost: monoid.is_losing(sum) }))
}

/// The reason for the outcome, if a shortcut gives it.
pub fn explain(rules: &Numbered, parts: &[u32], lab: &Lab) -> Result<Vec<Block>> {
    let Some(shortcut) = find_for_parts(rules, parts, lab)? else { return Ok(Vec::new()) };
    let (lost, method) = shortcut.verdict();
    let (heading, cells, reason): (_, Vec<String>, _) = match &shortcut {
        Shortcut::Quotient { known, heaps, largest } => {
            let quotient = known.up_to(largest);
            let names = Presentation::of(&quotient, lab.limits)?;
            let product = names.name(quotient.sum(heaps));
            let reason = format!(
                "This was found by {method}. The elements of the heaps multiply to {product}, which is {} of its {} \
                 P-elements. A winning move makes the product one of those.",
                if lost { "one" } else { "none" },
                quotient.monoid.losing().count(),
            );
            ("element", heaps.iter().map(|heap| names.name(quotient.element(heap))).collect(), reason)
        }
        Shortcut::OfParts { .. } => {
            let reason = format!("This was found by {method}, which is verified for any sum of their followers.");
            return Ok(vec![Block::Paragraph(reason)]);
        }
        Shortcut::Tame(parts) => {
            let nim = |tame: &Tame| format!("nim({})", join(tame.nim_heaps(), ", "));
            let reason = format!(
                "Every part is tame, so the sum plays as the Nim position {}. In misère Nim the mover loses when the \
                 nim-sum is 0; or, if no heap is larger than 1, when it is 1.",
                nim(&total(parts))
            );
            ("plays as", parts.iter().map(nim).collect(), reason)
        }
    };
    let mut blocks = Vec::new();
    if cells.len() <= MOST_PARTS_SHOWN {
        let row = |(&part, cell)| vec![rules.notation(&[part]), cell];
        blocks.push(Block::Table(Table::new(["part", heading], parts.iter().zip(cells).map(row))));
    }
    blocks.push(Block::Paragraph(reason));
    Ok(blocks)
}

impl Shortcut {
    /// Whether the mover loses.
    pub fn verdict(&self) -> Verdict<bool> {
        match self {
            Self::Quotient { known, heaps, largest } => {
                let quotient = known.up_to(largest);
                let (order, period) = (quotient.monoid.order(), quotient.period.map(|found| found.period));
                let method = Method::Quotient { order, heaps: quotient.last_heap(), period };
                (quotient.monoid.is_losing(quotient.sum(heaps)), method)
            }
            &Self::OfParts { order, is_lost } => (is_lost, Method::QuotientOfParts { order }),
            Self::Tame(parts) => (total(parts).misere_grundy().is_zero(), Method::Tame),
        }
    }

    /// The quotient, if it covers heaps of every size, with its period.
    pub fn periodic(&self) -> Option<(Quotient<'_>, Period)> {
        let Self::Quotient { known, largest, .. } = self else { return None };
        let quotient = known.up_to(largest);
        quotient.period.map(|period| (quotient, period))
    }

    /// The Grundy number of the whole, if it is tame.
    pub fn tame_grundy(&self) -> Option<Count> {
        if let Self::Tame(parts) = self { Some(total(parts).grundy) } else { None }
    }
}

fn total(parts: &[Tame]) -> Tame {
    parts.iter().fold(Tame::ZERO, Tame::plus)
}

fn may_split(law: &SequenceLaw) -> bool {
    !matches!(law, SequenceLaw::Engine(rule) if !rule.splits())
}

/// Roughly what a search takes: a step for each partition of the counters, or if heaps stay whole, for each choice
/// of their sizes. A user's rule may be of either kind, and is charged as the cheaper.
fn search_steps(law: &SequenceLaw, heaps: &[Count], built_in: bool) -> u64 {
    let sizes = || heaps.iter().map(|heap| heap.small().unwrap_or(u64::MAX));
    let counters = sizes().fold(0, u64::saturating_add);
    let partitions = 1 << counters.saturating_mul(13).isqrt().min(63);
    let reachable = |size: u64| match law {
        SequenceLaw::Engine(rule) if let HeapRule::Subtraction(takes) = &**rule => {
            size.min((size / takes[0]).saturating_add(1).saturating_pow(takes.len().min(64) as u32))
        }
        _ => size,
    };
    let choices = sizes().map(|size| reachable(size).saturating_add(1)).fold(8, u64::saturating_mul);
    match (may_split(law), built_in) {
        (true, true) => partitions,
        _ => choices.min(partitions),
    }
}
