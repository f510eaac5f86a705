//! Moves that take from several heaps of a row at once.

use base::error::Result;
use base::number::Count;
use base::words::{in_words, join};
use data::{Datum, Moves};
use engine::rules::{Flow, Lab, Ruleset, Visit};
use itertools::Itertools;

use super::row::Row;

/// The most heaps that one move may take from.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Width(pub Count);

/// How much a move may take from each of its heaps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Take {
    One,
    Any,
}

impl Width {
    /// The moves on so many heaps, with a list for each choice of as many as may be taken from.
    pub fn as_rule(&self, heaps: usize, take: Take) -> Option<Moves> {
        let options = |chosen: Vec<usize>| {
            let heap =
                |index| if chosen.contains(&index) { format!("h[{index}] - k{index}") } else { format!("h[{index}]") };
            let most =
                |index| if matches!(take, Take::One) { format!("min(h[{index}], 1)") } else { format!("h[{index}]") };
            let loops = join(chosen.iter().map(|index| format!("for k{index} in 0..{}", most(index))), " ");
            let taken = join(chosen.iter().map(|index| format!("k{index}")), " + ");
            format!("[[{}] {loops} if {taken} > 0]", join((0..heaps).map(heap), ", "))
        };
        // A proof takes no more heaps, and their choices would be very many.
        (heaps <= 12).then_some(())?;
        Moves::on_list(format!("h -> {}", join((0..heaps).combinations(self.heaps().min(heaps)).map(options), " + ")))
    }

    pub fn read(argument: &Datum) -> Result<Self> {
        argument.positive("the number of heaps that a move may take from").map(Self)
    }

    /// The width as a machine number. No row is so long that the cap shows, and sums of two do not overflow.
    #[inline]
    pub fn heaps(&self) -> usize {
        self.0.index().unwrap_or(usize::MAX).min(usize::MAX / 4)
    }

    /// Visits the options in lexicographic order, so a search meets the small rows first and never goes deep.
    ///
    /// From one option to the next, the last heap that is lowered gets a counter back, and the heaps after it are
    /// lowered as far as the width allows.
    #[inline(always)]
    pub fn moves<R: Ruleset<State = Row>>(&self, from: &Row, take: Take, lab: &Lab, visit: &mut impl Visit<R>) -> Flow {
        let (len, bytes) = match from {
            &Row::Small { len, bytes } => (len, bytes),
            Row::General(heaps) => return self.general_moves::<R>(heaps, take, lab, visit),
        };
        let most = match take {
            Take::One => u64::from_le_bytes(bytes.to_le_bytes().map(|heap| heap.min(1))),
            Take::Any => bytes,
        };
        let (mut taken, mut later, mut spare) = (0, most, self.heaps());
        loop {
            while spare > 0 && later != 0 {
                let first = later & 0xff << (later.trailing_zeros() & !7);
                (taken, later, spare) = (taken | first, later ^ first, spare - 1);
            }
            if taken == 0 {
                return Ok(());
            }
            visit(None, &[Row::Small { len, bytes: bytes - taken }])?;
            let last = taken.ilog2() & !7;
            taken -= 1 << last;
            if taken >> last == 0 {
                lab.limits.check()?;
                spare += 1;
            }
            later = most & !0xff << last;
        }
    }

    #[inline(never)]
    fn general_moves<R: Ruleset<State = Row>>(
        &self,
        heaps: &[Count],
        take: Take,
        lab: &Lab,
        visit: &mut impl Visit<R>,
    ) -> Flow {
        if take == Take::Any {
            heaps.iter().try_for_each(|heap| heap.listable().map(drop))?;
        }
        let mut option = heaps.to_vec();
        let mut lowered = Vec::new();
        let mut later = 0;
        loop {
            lab.limits.check()?;
            for at in (later..heaps.len()).filter(|&at| !heaps[at].is_zero()).take(self.heaps() - lowered.len()) {
                option[at] = if take == Take::One { heaps[at].distance(&Count::ONE) } else { Count::ZERO };
                lowered.push(at);
            }
            let Some(&last) = lowered.last() else { return Ok(()) };
            visit(None, &[Row::new(&option)])?;
            option[last] = &option[last] + &Count::ONE;
            if option[last] == heaps[last] {
                lowered.pop();
            }
            later = last + 1;
        }
    }
}

/// `take 3 from heap 1 and 2 from heap 4`.
pub(crate) fn move_name(from: &[Count], to: &[Count]) -> String {
    let changes = from.iter().zip(to).zip(1..).filter(|((from, to), _)| from != to);
    let takes: Vec<_> = changes.map(|((from, to), heap)| format!("{} from heap {heap}", from.distance(to))).collect();
    format!("take {}", in_words(&takes))
}

pub(crate) fn non_empty(heaps: &[Count]) -> usize {
    heaps.iter().filter(|heap| !heap.is_zero()).count()
}
