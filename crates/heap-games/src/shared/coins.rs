//! Coins that show heads or tails, and the games that turn them in one row.
//!
//! A position is worth the nim-sum of its heads, each taken alone. That holds for the value and not for the game
//! tree, so it is a closed form and no split.

use std::borrow::Cow;
use std::hash::Hash;
use std::ops::Range;

use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Count;
use base::words::{grouped, in_words, join};
use dashu_int::UBig;
use data::{Datum, exactly};
use engine::position::Position;
use engine::rules::drawing::Drawing;
use engine::rules::{Block, Flow, Hints, Lab, Method, Presentation, Rules, Table, Theorems, Verdict, Visit};
use values::Player;

const MOST_HEADS_SHOWN: usize = 40;

/// Coins numbered from 0.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Coins {
    heads: Count,
    len: usize,
}

engine::packed_by_fields!(Coins: heads, len);

impl Coins {
    pub fn parse(letters: impl Iterator<Item = char>) -> Result<Self> {
        let (mut bytes, mut len) = (Vec::<u8>::new(), 0);
        for letter in letters {
            if !matches!(letter, 'H' | 'h' | 'T' | 't') {
                return Err(
                    Error::input(format!("{letter:?} is not a coin")).with_hint("write H for heads, T for tails")
                );
            }
            bytes.resize(len / 8 + 1, 0);
            bytes[len / 8] |= u8::from(matches!(letter, 'H' | 'h')) << (len % 8);
            len += 1;
        }
        Ok(Self { heads: UBig::from_le_bytes(&bytes).into(), len })
    }

    /// The row that a game is called with.
    pub fn read(arguments: &[Datum], game: &str) -> Result<Self> {
        let [row] = exactly(arguments, game)?;
        Self::parse(row.text("a row of coins")?.trim().chars())
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn letters(&self, coins: Range<usize>) -> String {
        coins.map(|coin| if self.heads.bit(coin) { 'H' } else { 'T' }).collect()
    }

    pub fn quoted(&self) -> String {
        format!("\"{}\"", self.letters(0..self.len))
    }

    pub fn drawing(&self) -> Drawing {
        Drawing::of_text(&self.letters(0..self.len))
    }

    /// The tails past the last head are never turned.
    #[inline]
    pub fn up_to_last_head(&self) -> Self {
        Self { heads: self.heads.clone(), len: self.heads.bit_len() }
    }

    pub fn heads(&self) -> impl Iterator<Item = usize> {
        (0..self.heads.bit_len()).filter(|&coin| self.heads.bit(coin))
    }

    /// The coins that show another side in `other`.
    pub fn differences(&self, other: &Self) -> Vec<usize> {
        Self { heads: &self.heads ^ &other.heads, len: self.len }.heads().collect()
    }

    #[inline]
    pub fn turned(&self, runs: &[Range<usize>]) -> Self {
        let mask = |run: &Range<usize>| match run.end {
            ..64 => Count::Small((1 << run.end) - (1 << run.start)),
            _ => ((UBig::ONE << run.end) - (UBig::ONE << run.start)).into(),
        };
        Self { heads: runs.iter().fold(self.heads.clone(), |heads, run| &heads ^ &mask(run)), len: self.len }
    }

    /// The nim-sum of the values of the heads.
    pub fn worth(&self, value: impl Fn(usize) -> u64, limits: &Limits) -> Result<u64> {
        self.heads().try_fold(0, |total, head| limits.check().map(|()| total ^ value(head)))
    }
}

/// The run of one coin.
pub(crate) fn coin(index: usize) -> Range<usize> {
    index..index + 1
}

/// The reason for an outcome, from the game's `rule` for one head and the places and values of the heads.
pub(crate) fn explain_heads(rule: &str, heads: impl Iterator<Item = (String, u64)>) -> Vec<Block> {
    let (mut rows, mut count, mut total) = (Vec::new(), 0, 0);
    for (place, value) in heads {
        (count, total) = (count + 1, total ^ value);
        if count <= MOST_HEADS_SHOWN {
            rows.push(vec![place, value.to_string()]);
        }
    }
    if count == 0 {
        return vec![Block::Paragraph("No coin shows heads, so there is no move.".into())];
    }
    let sum = if count <= MOST_HEADS_SHOWN {
        let footer = vec![vec!["nim-sum".into(), total.to_string()]];
        Block::Table(Table::new(["head at", "value"], rows).with_footer(footer))
    } else {
        Block::Paragraph(format!("The values of the {} heads have the nim-sum {total}.", grouped(count)))
    };
    vec![
        Block::Paragraph(format!("The position is worth the nim-sum of its heads, each taken alone. {rule}")),
        sum,
        Block::Paragraph(
            "The mover loses exactly when that is 0. A winning move turns coins whose values have that same nim-sum."
                .into(),
        ),
    ]
}

/// Receives the runs of coins that a move turns.
pub(crate) trait VisitTurn: FnMut(&[Range<usize>]) -> Flow {}
impl<F: FnMut(&[Range<usize>]) -> Flow> VisitTurn for F {}

/// Which coins of a row may be turned together. The rightmost goes from heads to tails.
pub(crate) trait Turning: Clone + Ord + Hash + Send + Sync + 'static {
    const NAME: &str;
    const THEOREM: &str;
    /// What one head is worth, as a sentence that counts the coins from 1.
    const RULE: &str;

    /// The value of a row whose only head is this coin.
    fn value(coin: usize) -> u64;

    /// Visits the moves whose rightmost coin is `head`.
    fn turns(head: usize, visit: &mut impl VisitTurn) -> Flow;

    /// Visits, in the same order, those whose other coins have values with the nim-sum `others`.
    fn turns_worth(head: usize, others: u64, visit: &mut impl VisitTurn) -> Flow;
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct CoinRow<T>(pub T);

impl<T: Turning> CoinRow<T> {
    pub fn value(self) -> Datum {
        Datum::ruleset(self, |rules, arguments, _| Ok(Position::new(rules.clone(), [Coins::read(arguments, T::NAME)?])))
    }
}

impl<T: Turning> Rules for CoinRow<T> {
    type State = Coins;

    fn moves(&self, from: &Coins, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.heads().try_for_each(|head| {
            T::turns(head, &mut |runs: &[Range<usize>]| {
                lab.limits.check()?;
                visit(None, &[from.turned(runs)])
            })
        })
    }

    #[inline]
    fn normal_form<'a>(&self, row: &'a Coins) -> Cow<'a, Coins> {
        Cow::Owned(row.up_to_last_head())
    }

    #[inline]
    fn slot(&self, row: &Coins) -> Option<usize> {
        row.heads.index()
    }
}

impl<T: Turning> Presentation for CoinRow<T> {
    fn name(&self) -> String {
        T::NAME.into()
    }

    fn arguments(&self, row: &Coins) -> String {
        row.quoted()
    }

    fn drawing(&self, row: &Coins) -> Option<Drawing> {
        Some(row.drawing())
    }

    fn move_name(&self, from: &Coins, to: &[Coins]) -> String {
        let turned: Vec<usize> = from.differences(&to[0]).iter().map(|coin| coin + 1).collect();
        match turned[..] {
            [_] => format!("turn coin {}", join(&turned, "")),
            [first, _, _, .., last] if last - first + 1 == turned.len() => format!("turn coins {first} to {last}"),
            _ => format!("turn coins {}", in_words(&turned)),
        }
    }
}

impl<T: Turning> Hints for CoinRow<T> {}

impl<T: Turning> Theorems for CoinRow<T> {
    fn known_grundy(&self, row: &Coins, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some((row.worth(T::value, lab.limits)?.into(), Method::Theorem(T::THEOREM))))
    }

    fn candidate_moves(&self, from: &Coins, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Some(target) = target.small() else { return Ok(()) };
        let change = from.worth(T::value, lab.limits)? ^ target;
        from.heads().try_for_each(|head| {
            lab.limits.check()?;
            T::turns_worth(head, change ^ T::value(head), &mut |runs: &[Range<usize>]| {
                visit(None, &[from.turned(runs)])
            })
        })
    }

    fn explain(&self, rows: &[Coins], misere: bool, _lab: &Lab) -> Result<Vec<Block>> {
        let ([row], false) = (rows, misere) else { return Ok(Vec::new()) };
        Ok(explain_heads(T::RULE, row.heads().map(|head| (format!("coin {}", head + 1), T::value(head)))))
    }
}
