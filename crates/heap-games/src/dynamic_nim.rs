//! One heap, where each take limits the next. Schwenk's theorem solves it in the numeration base of that limit.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, PoisonError, RwLock};

use base::error::{Error, ErrorKind, Result};
use base::number::Count;
use base::number::numeration::Base;
use base::words::{grouped, join};
use dashu_int::UBig;
use data::{Datum, Definition, Function, Meaning, Moves, counts};
use engine::position::Position;
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Theorems, Verdict, Visit};
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "dynamic_nim(f)(heap, limit)",
        summary: "One heap; after a take of k the next is at most f(k). The first is at most the limit, or without \
                  one, anything but the whole heap.",
        example: "dynamic_nim(k -> k + 2)(14)",
        meaning: Meaning::Function(1..=1, |arguments, _| {
            Ok(DynamicNim::User(arguments[0].function("the limit on the next take")?.clone()).value())
        }),
    },
    Definition {
        usage: "identity_nim(heap, limit)",
        summary: "Take at most as many as were just taken, and at first not the whole heap.",
        example: "identity_nim(20)",
        meaning: Meaning::Constant(|| DynamicNim::Multiple(1, "identity_nim").value()),
    },
    Definition {
        usage: "fibonacci_nim(heap, limit)",
        summary: "Take at most twice as many as were just taken, and at first not the whole heap.",
        example: "fibonacci_nim(20)",
        meaning: Meaning::Constant(|| DynamicNim::Multiple(2, "fibonacci_nim").value()),
    },
    Definition {
        usage: "tripling_nim(heap, limit)",
        summary: "Take at most three times as many as were just taken, and at first not the whole heap.",
        example: "tripling_nim(20)",
        meaning: Meaning::Constant(|| DynamicNim::Multiple(3, "tripling_nim").value()),
    },
];

const THEOREM: &str = "Schwenk: take the least summand";
const MOST_SHOWN: usize = 12;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum DynamicNim {
    Multiple(u8, &'static str),
    User(Function),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Turn {
    heap: Count,
    /// The largest take allowed, which is never more than the heap.
    limit: Count,
}

engine::packed_by_fields!(Turn: heap, limit);

/// What the session has learnt about one function. No lock is held while the user's function runs, since that may
/// ask about this very game.
#[derive(Default)]
struct Learnt {
    base: RwLock<Arc<Base>>,
    /// Up to here f never falls, and f(k) is at least k.
    checked: AtomicU64,
    fails_next: AtomicBool,
}

fn opening_limit(heap: &Count) -> Count {
    heap.minus(&Count::ONE).unwrap_or(Count::ZERO)
}

impl DynamicNim {
    fn value(self) -> Datum {
        let start = |rules: &Self, arguments: &[Datum], lab: &Lab| {
            let turn = match &counts(arguments, "a heap or a limit", lab)?[..] {
                [heap] => Turn { heap: heap.clone(), limit: opening_limit(heap) },
                [heap, limit] => Turn { heap: heap.clone(), limit: limit.min(heap).clone() },
                _ => {
                    return Err(Error::input(format!("{} takes one heap, and perhaps a limit", rules.name()))
                        .with_hint("several heaps, each with its own limit, are added with +"));
                }
            };
            Ok(Position::new(rules.clone(), [turn]))
        };
        Datum::provable_ruleset(self, start, |rules, heaps| {
            let Self::Multiple(factor, _) = rules else { return None };
            let rule = format!("(n, most) -> [[n - k, {factor} * k] for k in 1..min(n, most)]");
            Some(Moves::Text { rule, states: if heaps == 1 { "h -> [[h[0], max(h[0] - 1, 0)]]" } else { "h -> [h]" } })
        })
    }

    #[inline]
    fn limit_after(&self, take: &Count, lab: &Lab) -> Result<Count> {
        match self {
            Self::Multiple(factor, _) => {
                let small = take.small().and_then(|take| take.checked_mul(u64::from(*factor)));
                Ok(small.map_or_else(|| (take.big() * *factor).into(), Count::Small))
            }
            Self::User(f) => f
                .call(&[take.clone().into()], lab)
                .and_then(|limit| limit.count("the limit on the next take"))
                .map_err(|error| f.blame(error, format!("after a take of {take}"))),
        }
    }

    #[inline]
    fn take(&self, from: &Turn, take: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let heap = from.heap.distance(take);
        let limit = if heap.is_zero() { Count::ZERO } else { self.limit_after(take, lab)?.min(heap.clone()) };
        visit(None, &[Turn { heap, limit }])
    }

    /// Whether the theorem's hypotheses hold for every take that can be made from this heap.
    fn theorem_covers(&self, heap: &Count, learnt: &Learnt, lab: &Lab) -> Result<bool> {
        if let Self::Multiple(..) = self {
            return Ok(true);
        }
        let Ok(heap) = heap.listable() else { return Ok(false) };
        let checked = learnt.checked.load(Ordering::Relaxed);
        if heap <= checked + 1 {
            return Ok(true);
        }
        if learnt.fails_next.load(Ordering::Acquire) {
            return Ok(heap <= learnt.checked.load(Ordering::Relaxed) + 1);
        }
        let mut previous = Count::ZERO;
        for take in checked.max(1)..heap {
            lab.limits.check()?;
            match self.limit_after(&take.into(), lab) {
                Ok(limit) if limit >= previous && limit >= take.into() => previous = limit,
                Err(error) if error.kind() != ErrorKind::Input => return Err(error),
                // A function may fail on a take that play never reaches; if play does, the search reports it.
                _ => {
                    learnt.fails_next.store(true, Ordering::Release);
                    return Ok(false);
                }
            }
            learnt.checked.fetch_max(take, Ordering::Relaxed);
        }
        Ok(true)
    }

    fn base(&self, heap: &Count, lab: &Lab) -> Result<Option<Arc<Base>>> {
        let learnt = lab.shared(self, Learnt::default)?;
        if !self.theorem_covers(heap, learnt, lab)? {
            return Ok(None);
        }
        let mut base = learnt.base.read().unwrap_or_else(PoisonError::into_inner).clone();
        if !base.covers(heap) {
            Arc::make_mut(&mut base).cover(heap, |take| self.limit_after(take, lab), lab.limits)?;
            *learnt.base.write().unwrap_or_else(PoisonError::into_inner) = base.clone();
        }
        Ok(Some(base))
    }

    /// The heap's summands from the largest down, if the theorem applies.
    fn summands(&self, heap: &Count, lab: &Lab) -> Result<Option<Vec<Count>>> {
        if let Self::Multiple(1, _) = self {
            // Binary needs no table of terms.
            let places: Vec<usize> = (0..heap.bit_len()).rev().filter(|&place| heap.bit(place)).collect();
            lab.limits.ensure_room::<u8>(places.iter().fold(0, |bytes, place| (place / 8).saturating_add(bytes)))?;
            return Ok(Some(places.into_iter().map(|place| (UBig::ONE << place).into()).collect()));
        }
        self.base(heap, lab)?.map(|base| base.summands(heap, lab.limits)).transpose()
    }

    fn describe_base(&self, heap: &Count, lab: &Lab) -> Result<String> {
        let shown = heap.min(&Count::Small(1000));
        let first = self.base(shown, lab)?.map(|base| join(base.up_to(shown).iter().take(MOST_SHOWN), ", "));
        let first = first.unwrap_or_default();
        Ok(match self {
            Self::Multiple(1, _) => format!("powers of two ({first}, …)"),
            Self::Multiple(2, _) => format!("Fibonacci numbers ({first}, …)"),
            _ => format!("terms of this game's base ({first}, …)"),
        })
    }
}

impl Rules for DynamicNim {
    type State = Turn;

    fn moves(&self, from: &Turn, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let most = from.limit.listable().map_err(|_| match self {
            Self::Multiple(..) => from.heap.too_many_moves(),
            Self::User(_) => from.heap.too_many_moves().with_hint(
                "Schwenk's theorem is used only as far as a function has been checked, take by take; \
                 identity_nim, fibonacci_nim and tripling_nim have outcomes at any size",
            ),
        })?;
        (1..=most).try_for_each(|take| self.take(from, &take.into(), lab, visit))
    }

    fn own_nesting(&self) -> usize {
        if let Self::User(f) = self { f.nesting() } else { 0 }
    }

    #[inline]
    fn slot(&self, turn: &Turn) -> Option<usize> {
        let heap = turn.heap.index().filter(|&heap| heap < 1 << 15)?;
        Some(heap * (heap + 1) / 2 + turn.limit.index()?)
    }
}

impl Presentation for DynamicNim {
    fn name(&self) -> String {
        match self {
            Self::Multiple(_, name) => (*name).into(),
            Self::User(f) => format!("dynamic_nim({})", f.text()),
        }
    }

    fn portable_name(&self, _turns: &[Turn]) -> Option<String> {
        let Self::User(f) = self else { return Some(self.name()) };
        Some(format!("dynamic_nim({})", Datum::Function(f.clone()).source()?))
    }

    fn arguments(&self, Turn { heap, limit }: &Turn) -> String {
        if *limit == opening_limit(heap) { heap.to_string() } else { format!("{heap}, {limit}") }
    }

    fn move_name(&self, from: &Turn, to: &[Turn]) -> String {
        from.heap.distance(&to[0].heap).to_string()
    }

    fn heaps(&self, turn: &Turn) -> Option<Vec<Count>> {
        Some(vec![turn.heap.clone()])
    }
}

impl Hints for DynamicNim {}

impl Theorems for DynamicNim {
    fn known_loss(&self, turn: &Turn, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let lost = |summands: Vec<Count>| summands.last().is_none_or(|least| *least > turn.limit);
        Ok(self.summands(&turn.heap, lab)?.map(|summands| (lost(summands), Method::Theorem(THEOREM))))
    }

    // After a winning take, the summands of the take and of the rest together represent the heap. That can be done in
    // one way only, so the take is the sum of the heap's last few summands.
    fn candidate_moves(&self, from: &Turn, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let summands = if target.is_zero() { self.summands(&from.heap, lab)? } else { None };
        let Some(mut summands) = summands else { return self.moves(from, Player::EITHER, lab, visit) };
        let mut take = Count::ZERO;
        while let Some(summand) = summands.pop() {
            lab.limits.check()?;
            take = &take + &summand;
            if take > from.limit {
                break;
            }
            match summands.last() {
                Some(next) if *next <= self.limit_after(&take, lab)? => {}
                _ => self.take(from, &take, lab, visit)?,
            }
        }
        Ok(())
    }

    fn explain(&self, turns: &[Turn], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let ([Turn { heap, limit }], false) = (turns, misere) else { return Ok(Vec::new()) };
        let summands = self.summands(heap, lab)?.unwrap_or_default();
        let Some(least) = summands.last() else { return Ok(Vec::new()) };
        let sum = match &summands[..] {
            [_] => format!("{heap} is one of them itself"),
            all if all.len() <= MOST_SHOWN => format!("{heap} = {}", join(all, " + ")),
            all => format!("here there are {} summands", grouped(all.len())),
        };
        let verdict = if least > limit {
            format!("The least summand is {least}, and the mover may take at most {limit}.")
        } else if summands.len() == 1 {
            "The mover may take it all.".into()
        } else {
            let (next, reply) = (&summands[summands.len() - 2], self.limit_after(least, lab)?);
            format!("Take {least}: the reply is then at most {reply}, which is short of the next summand, {next}.")
        };
        let mut blocks = vec![
            Block::Paragraph(format!(
                "A move is named by the number taken. Write the heap as a sum of {}, always using the largest that \
                 fits: {sum}.",
                self.describe_base(heap, lab)?
            )),
            Block::Paragraph(format!(
                "The mover wins exactly when allowed to take the least summand (Schwenk's theorem). {verdict}"
            )),
        ];
        if let Self::User(_) = self {
            blocks.push(Block::Paragraph(format!(
                "The theorem needs that f never falls and that f(k) ≥ k. Both were checked for every k below {heap}."
            )));
        }
        Ok(blocks)
    }
}
