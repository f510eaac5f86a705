//! Wythoff's game, whose lost pairs follow the golden ratio.

use std::borrow::Cow;
use std::sync::Arc;

use base::error::Result;
use base::number::Count;
use base::words::join;
use dashu_base::SquareRoot;
use data::{Datum, Definition, Meaning, Moves, counts, exactly};
use engine::position::Position;
use engine::rules::{
    Block, Flow, Hints, Lab, Method, Packed, Presentation, Rules, Theorems, Verdict, Visit, VisitInSum,
};
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "wythoff(a, b)",
    summary: "Take any number of counters from one of two heaps, or the same number from both.",
    example: "wythoff(9, 12)",
    meaning: Meaning::Constant(|| {
        let start = |_: &Wythoff, arguments: &[Datum], lab: &Lab| {
            let heaps = counts(arguments, "a heap", lab)?;
            Ok(Position::new(Wythoff, [Pair::new(exactly(&heaps, "wythoff(a, b)")?.clone())]))
        };
        Datum::provable_ruleset(Wythoff, start, |_, _| Moves::on_list(RULE.into()))
    }),
}];

const RULE: &str =
    "(a, b) -> [[x, b] for x in 0..a - 1] + [[a, y] for y in 0..b - 1] + [[a - k, b - k] for k in 1..min(a, b)]";
const THEOREM: Method = Method::Theorem("Wythoff: the lost pairs follow the golden ratio");

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Wythoff;

/// Two heaps in the order given. `Large` holds only what `Small` cannot, and has too many moves to go through.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Pair {
    Small(u32, u32),
    Large(Arc<[Count; 2]>),
}

impl Packed for Pair {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        self.heaps().pack(words)
    }

    fn unpack(words: &mut &[u64]) -> Self {
        Self::new(Packed::unpack(words))
    }
}

impl Pair {
    fn new(heaps: [Count; 2]) -> Self {
        match heaps.each_ref().map(|heap| u32::try_from(heap.small()?).ok()) {
            [Some(a), Some(b)] => Self::Small(a, b),
            _ => Self::Large(Arc::new(heaps)),
        }
    }

    fn heaps(&self) -> [Count; 2] {
        match self {
            &Self::Small(a, b) => [a.into(), b.into()],
            Self::Large(heaps) => (**heaps).clone(),
        }
    }

    #[cold]
    fn swapped(&self) -> Self {
        let [a, b] = self.heaps();
        Self::new([b, a])
    }

    fn is_lost(&self, misere: bool) -> bool {
        let [a, b] = self.heaps();
        least_of_lost_pair(&a.distance(&b), misere) == a.min(b)
    }

    /// Each of the three kinds of move can reach one lost pair at most.
    fn winning_options(&self, misere: bool) -> impl Iterator<Item = Self> {
        let [a, b] = self.heaps();
        let (with_b, with_a) = (partner(&b, misere), partner(&a, misere));
        let from_both = (&a).min(&b).minus(&least_of_lost_pair(&a.distance(&b), misere));
        let options = [
            (with_b < a).then(|| [with_b, b.clone()]),
            (with_a < b).then(|| [a.clone(), with_a]),
            from_both.filter(|take| !take.is_zero()).map(|take| [a.distance(&take), b.distance(&take)]),
        ];
        options.into_iter().flatten().map(Self::new)
    }
}

/// ⌊nφ⌋, which is ⌊(n + √(5n²)) / 2⌋.
fn times_golden_ratio(n: &Count) -> Count {
    let n = n.big();
    (((n.sqr() * 5u8).sqrt() + n) >> 1).into()
}

/// The smaller heap of the one lost pair with this difference. Misère play has (2, 2) and (0, 1) for the first two.
fn least_of_lost_pair(difference: &Count, misere: bool) -> Count {
    match difference.small() {
        Some(0) if misere => Count::Small(2),
        Some(1) if misere => Count::ZERO,
        _ => times_golden_ratio(difference),
    }
}

/// The one heap that makes a lost pair with this one.
fn partner(heap: &Count, misere: bool) -> Count {
    if misere && let Some(heap @ 0..=2) = heap.index() {
        return Count::Small([1, 0, 2][heap]);
    }
    // ⌊(heap + 1) / φ⌋ pairs after (0, 0) begin at or below the heap. Either the last of them begins with it, or the
    // heap ends a pair, whose difference is the count of the other numbers up to it.
    let next = heap + &Count::ONE;
    let begun = times_golden_ratio(&next).distance(&next);
    if times_golden_ratio(&begun) == *heap { heap + &begun } else { begun }
}

impl Rules for Wythoff {
    type State = Pair;

    // Largest take first: a search that meets the small heaps first never goes deep.
    #[inline]
    fn moves(&self, from: &Pair, _player: Player, _lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let (a, b) = match from {
            &Pair::Small(a, b) => (a, b),
            Pair::Large(heaps) => (heaps[0].listable()? as u32, heaps[1].listable()? as u32),
        };
        for rest in 0..a {
            visit(None, &[Pair::Small(rest, b)])?;
        }
        for rest in 0..b {
            visit(None, &[Pair::Small(a, rest)])?;
        }
        let least = a.min(b);
        for rest in 0..least {
            visit(None, &[Pair::Small(a - least + rest, b - least + rest)])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn normal_form<'a>(&self, pair: &'a Pair) -> Cow<'a, Pair> {
        match pair {
            &Pair::Small(a, b) => Cow::Owned(Pair::Small(a.min(b), a.max(b))),
            Pair::Large(heaps) if heaps.is_sorted() => Cow::Borrowed(pair),
            Pair::Large(_) => Cow::Owned(pair.swapped()),
        }
    }

    #[inline(always)]
    fn slot(&self, pair: &Pair) -> Option<usize> {
        let &Pair::Small(a, b) = pair else { return None };
        let (least, most) = (a.min(b), a.max(b));
        usize::try_from(u64::from(most) * (u64::from(most) + 1) / 2 + u64::from(least)).ok()
    }
}

impl Presentation for Wythoff {
    fn name(&self) -> String {
        "wythoff".into()
    }

    fn arguments(&self, pair: &Pair) -> String {
        join(pair.heaps(), ", ")
    }

    fn move_name(&self, from: &Pair, to: &[Pair]) -> String {
        let ([a, b], [rest_of_a, rest_of_b]) = (from.heaps(), to[0].heaps());
        match (a.distance(&rest_of_a), b.distance(&rest_of_b)) {
            (take, Count::Small(0)) => format!("take {take} from heap 1"),
            (Count::Small(0), take) => format!("take {take} from heap 2"),
            (take, _) => format!("take {take} from both"),
        }
    }

    fn heaps(&self, pair: &Pair) -> Option<Vec<Count>> {
        Some(pair.heaps().into())
    }
}

impl Hints for Wythoff {}

impl Theorems for Wythoff {
    fn known_grundy(&self, pair: &Pair, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(match pair.heaps() {
            [Count::Small(0), heap] | [heap, Count::Small(0)] => {
                Some((heap, Method::Theorem("one heap alone is a Nim heap")))
            }
            _ => pair.is_lost(false).then_some((Count::ZERO, THEOREM)),
        })
    }

    fn known_loss(&self, pair: &Pair, _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Ok(Some((pair.is_lost(false), THEOREM)))
    }

    fn known_misere_loss(&self, pairs: &[Pair], _lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let [pair] = pairs else { return Ok(None) };
        Ok(Some((pair.is_lost(true), THEOREM)))
    }

    fn candidate_moves(&self, from: &Pair, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let heaps = from.heaps();
        if target.is_zero() {
            from.winning_options(false).try_for_each(|option| visit(None, &[option]))
        } else if heaps.contains(&Count::ZERO) {
            let option = Pair::new(heaps.map(|heap| heap.min(target.clone())));
            if option == *from { Ok(()) } else { visit(None, &[option]) }
        } else {
            self.moves(from, Player::EITHER, lab, visit)
        }
    }

    fn candidate_misere_moves(&self, pairs: &[Pair], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        match pairs {
            [pair] => pair.winning_options(true).try_for_each(|option| visit(0, None, &[option])),
            _ => self.moves_in_sum(pairs, Player::EITHER, lab, visit),
        }
    }

    fn explain(&self, pairs: &[Pair], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let [pair] = pairs else { return Ok(Vec::new()) };
        let [a, b] = pair.heaps();
        let difference = a.distance(&b);
        let least = least_of_lost_pair(&difference, misere);
        let most = &least + &difference;
        let patch = if misere { " In misère play (2, 2) and (0, 1) take the place of the first two." } else { "" };
        let verdict = if pair.is_lost(misere) {
            "which is this one. No two lost pairs share a heap size or a difference, so no move reaches another."
        } else {
            "not this one. A winning move keeps one heap, or the difference, and leaves the lost pair that has it."
        };
        Ok(vec![
            Block::Paragraph(format!(
                "For each difference d the mover loses at one pair, ⌊dφ⌋ and ⌊dφ⌋ + d, where φ = (1 + √5)/2 is the \
                 golden ratio: (0, 0), (1, 2), (3, 5), (4, 7), … (Wythoff's theorem).{patch}"
            )),
            Block::Paragraph(format!("Here d = {difference}, and its lost pair is ({least}, {most}), {verdict}")),
        ])
    }
}
