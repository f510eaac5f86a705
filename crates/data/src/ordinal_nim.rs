//! Nim with heaps that are ordinals. A move leaves any smaller ordinal, so Bouton's theorem holds as it stands.

use std::cmp::Ordering;
use std::fmt::{self, Formatter};
use std::hash::{Hash, Hasher};

use base::error::{Error, Result};
use base::number::Count;
use dashu_ratio::RBig;
use engine::position::{Position, Which};
use engine::rules::Lab;
use itertools::Itertools;
use values::{Style, Surreal, Value};

use super::{Datum, LongValue, Rules, spread};

/// The most heaps in a position.
const MAX_HEAPS: usize = 100_000;

/// At least one heap is infinite.
#[derive(Clone)]
pub struct OrdinalNim {
    /// Finite Nim, which it becomes.
    rules: Rules,
    heaps: Vec<Surreal>,
    /// Short impartial games in normal play that are added to it.
    beside: Vec<Position>,
}

impl Ord for OrdinalNim {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.heaps, &self.beside).cmp(&(&other.heaps, &other.beside))
    }
}

base::compare_by_ord!(OrdinalNim);

impl Hash for OrdinalNim {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.heaps.hash(state);
    }
}

fn finite(ordinal: &Surreal) -> Option<Count> {
    Datum::from(ordinal.as_rational()?.numerator().clone()).count("").ok()
}

fn ordinal(count: Count) -> Surreal {
    RBig::from(count.big()).into()
}

impl OrdinalNim {
    /// The position of these heaps, if the rules are Nim's and an argument is infinite or infinitesimal.
    #[cold]
    pub(super) fn of(rules: &Rules, arguments: &[Datum], lab: &Lab) -> Option<Result<Datum>> {
        let arguments = spread(arguments, lab).ok().filter(|all| all.iter().any(|it| matches!(it, Datum::Long(_))))?;
        rules.position(&[u64::MAX.into()], lab).ok().filter(|_| rules.adds_heaps())?.nim_heap()?;
        let heaps = arguments.iter().map(|heap| heap.ordinal("a heap")).collect::<Result<_>>();
        Some(heaps.and_then(|heaps| Self { rules: rules.clone(), heaps, beside: Vec::new() }.into_datum(lab)))
    }

    fn into_datum(self, lab: &Lab) -> Result<Datum> {
        let Some(heaps) = self.heaps.iter().map(|heap| finite(heap).map(Datum::from)).collect::<Option<Vec<_>>>()
        else {
            return Ok(LongValue::Nim(self).into());
        };
        let nim = self.rules.position(&heaps, lab)?;
        Ok(if self.beside.is_empty() { nim } else { Position::sum(&[&[nim], &self.beside[..]].concat())? }.into())
    }

    /// `None` if no term is of this kind.
    pub(super) fn sum(terms: &[&Datum]) -> Result<Option<Datum>> {
        let Some(first) = terms.iter().find_map(|term| term.as_ordinal_nim()) else { return Ok(None) };
        let mut sum = Self { rules: first.rules.clone(), heaps: Vec::new(), beside: Vec::new() };
        for term in terms.iter().filter(|term| !matches!(term, Datum::Int(0))) {
            if let Some(nim) = term.as_ordinal_nim() {
                sum.heaps.extend_from_slice(&nim.heaps);
                sum.beside.extend_from_slice(&nim.beside);
            } else if let Some(game) = term.game().ok().filter(|game| !game.is_partizan() && !game.mode().misere) {
                sum.beside.push(game);
            } else {
                return Err(Error::input(format!("{} cannot be added to an infinite Nim heap", term.brief()))
                    .with_hint("impartial games in normal play can"));
            }
            if sum.heaps.len() + sum.beside.len() > MAX_HEAPS {
                return Err(Error::input(format!("Nim on ordinals has at most {MAX_HEAPS} heaps")));
            }
        }
        Ok(Some(LongValue::Nim(sum).into()))
    }

    pub fn only_heaps(&self) -> Option<&[Surreal]> {
        self.beside.is_empty().then_some(&self.heaps)
    }

    pub fn grundy(&self, lab: &Lab) -> Result<Surreal> {
        let beside = self.beside.iter().map(|game| game.grundy_number(lab).map(ordinal));
        let mut all = self.heaps.iter().cloned().map(Ok).chain(beside);
        all.try_fold(Surreal::ZERO, |total, heap| lab.limits.check().and_then(|()| Ok(total.nim_sum(&heap?))))
    }

    /// One heap, or a nimber.
    pub(super) fn value(&self, lab: &Lab) -> Result<Datum> {
        let grundy = self.grundy(lab)?;
        match finite(&grundy) {
            Some(star) => Datum::value(lab.arena().nimber(star)?, lab),
            None => Self { heaps: vec![grundy], beside: Vec::new(), ..self.clone() }.into_datum(lab),
        }
    }

    pub(super) fn short_value(&self, whole: &Datum, lab: &Lab) -> Result<Value> {
        lab.arena().nimber(finite(&self.grundy(lab)?).ok_or_else(|| whole.not_short())?)
    }

    pub(super) fn compare(&self, other: &Datum, lab: &Lab) -> Result<Option<Ordering>> {
        let own = self.grundy(lab)?;
        if let Some(nim) = other.as_ordinal_nim() {
            return Ok((own == nim.grundy(lab)?).then_some(Ordering::Equal));
        }
        // To a short game, and so to any whose options are finitely many, all huge nimbers are alike.
        let remote = || Count::from(dashu_int::UBig::ONE << super::MAX_BITS);
        let star = Datum::value(lab.arena().nimber(finite(&own).unwrap_or_else(remote))?, lab)?;
        match other.is_long() {
            true => star.compare_long(other, lab),
            false => lab.arena().compare(star.worth(lab)?, other.worth(lab)?),
        }
    }

    pub(super) fn winning_moves(&self, lab: &Lab) -> Result<Vec<(String, Datum)>> {
        let (total, mut moves) = (self.grundy(lab)?, Vec::new());
        for (place, heap) in self.heaps.iter().enumerate() {
            let rest = heap.nim_sum(&total);
            if rest < *heap {
                lab.limits.ensure_room::<[Surreal; 4]>(self.heaps.len())?;
                let (name, mut next) = (format!("heap {}: leave {rest}", place + 1), self.clone());
                next.heaps[place] = rest;
                moves.push((name, next.into_datum(lab)?));
            }
        }
        for (place, game) in self.beside.iter().enumerate().filter(|_| !total.is_zero()) {
            let Some(change) = finite(&total) else { break };
            let target = &game.grundy(lab)?.0 ^ &change;
            moves.extend(game.list_moves(Which::ToGrundy(&target), lab, |name, to| {
                let mut next = self.clone();
                next.beside[place] = to;
                Ok((format!("part {}: {}", place + 2, name()), next.into_datum(lab)?))
            })?);
        }
        Ok(moves)
    }

    pub(super) fn write(&self, style: Style, f: &mut Formatter) -> fmt::Result {
        let heaps = self.heaps.iter().map(|heap| heap.styled(style)).format(", ");
        if style == Style::Plain {
            write!(f, "{}({heaps})", self.rules.name())?;
            return self.beside.iter().try_for_each(|game| write!(f, " + {game}"));
        }
        write!(f, "\\texttt{{{}}}({heaps})", self.rules.name())?;
        self.beside
            .iter()
            .try_for_each(|game| write!(f, " + \\texttt{{{}}}", super::latex_text::escape(&game.to_string())))
    }
}
