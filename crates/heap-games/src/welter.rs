//! Welter's game, with Conway's mating method for its Grundy numbers.

use std::slice;

use base::error::{Error, Result};
use base::number::Count;
use dashu_int::UBig;
use data::{Datum, Definition, Meaning, counts};
use engine::position::Position;
use engine::rules::drawing::{Cell, Drawing};
use engine::rules::{
    Block, Flow, Hints, Lab, Method, Presentation, Rules, Table, Theorems, Verdict, Visit, VisitInSum,
};
use itertools::Itertools;
use values::Player;

use super::shared::row::Row;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "welter(squares…)",
    summary: "Coins lie on different squares, numbered from 0. Move one to any lower empty square.",
    example: "welter(1, 7, 4, 9)",
    meaning: Meaning::Constant(|| Datum::ruleset(Welter, Welter::start)),
}];

/// A table of more couples than this is not read.
const MOST_SHOWN: usize = 64;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Welter;

impl Welter {
    fn start(&self, arguments: &[Datum], lab: &Lab) -> Result<Position> {
        let coins = counts(arguments, "a square", lab)?;
        if let Some(square) = coins.iter().duplicates().next() {
            return Err(Error::input(format!("two coins lie on square {}", Datum::from(square.clone()).brief()))
                .with_hint("in Welter's game a square holds at most one coin"));
        }
        Ok(Position::new(Self, [Row::new(&coins)]))
    }

    #[inline(never)]
    fn general_moves(coins: &[Count], lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let squares: Vec<u64> = coins.iter().map(Count::listable).try_collect()?;
        let occupied: foldhash::HashSet<u64> = squares.iter().copied().collect();
        for (at, &square) in squares.iter().enumerate() {
            lab.limits.check()?;
            for lower in (0..square).filter(|lower| !occupied.contains(lower)) {
                lab.limits.check()?;
                visit(None, &[moved(coins, at, lower.into())])?;
            }
        }
        Ok(())
    }
}

impl Rules for Welter {
    row_states!();

    #[inline]
    fn moves(&self, from: &Row, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let (len, bytes) = match from {
            &Row::Small { len, bytes } => (len, bytes),
            Row::General(coins) => return Self::general_moves(coins, lab, visit),
        };
        let coins = &bytes.to_le_bytes()[..usize::from(len)];
        let mut occupied = [false; 256];
        coins.iter().for_each(|&square| occupied[usize::from(square)] = true);
        for (at, &square) in coins.iter().enumerate() {
            for lower in (0..square).filter(|&lower| !occupied[usize::from(lower)]) {
                visit(None, &[Row::Small { len, bytes: bytes - (u64::from(square - lower) << (8 * at)) }])?;
            }
        }
        Ok(())
    }
}

impl Presentation for Welter {
    row_notation!();

    fn name(&self) -> String {
        "welter".into()
    }

    fn drawing(&self, row: &Row) -> Option<Drawing> {
        const LONGEST_STRIP: usize = 200;
        let coins = row.heaps();
        let last = coins.iter().max().map_or(Some(0), Count::index).filter(|&last| last < LONGEST_STRIP)?;
        let cell = |square: usize| if coins.contains(&square.into()) { Cell::Counter } else { Cell::Empty };
        Some(Drawing::Row { cells: (0..=last).map(cell).collect(), first_number: Some(0) })
    }

    fn move_name(&self, from: &Row, to: &[Row]) -> String {
        let moved = from.heaps().into_iter().zip(to[0].heaps()).filter(|(from, to)| from != to);
        moved.map(|(from, to)| format!("move {from} to {to}")).collect()
    }
}

impl Hints for Welter {}

impl Theorems for Welter {
    fn known_grundy(&self, row: &Row, lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(Some((Mating::of(&row.heaps(), lab)?.value(), Method::Theorem("Welter's function, by mating the coins"))))
    }

    fn known_misere_loss(&self, rows: &[Row], lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let [row] = rows else { return Ok(None) };
        let coins = row.heaps();
        let lost = Mating::of(&coins, lab)?.value().is_zero() != is_mirrored(&coins);
        Ok(Some((lost, Method::Theorem("Conway's rule for misère Welter"))))
    }

    fn candidate_moves(&self, from: &Row, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        each_move_to_values(&from.heaps(), slice::from_ref(target), lab, |option| visit(None, &[option]))
    }

    // A mirrored row is worth 0 or 1, so every row that loses misère play is.
    fn candidate_misere_moves(&self, rows: &[Row], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        let [row] = rows else { return self.moves_in_sum(rows, Player::EITHER, lab, visit) };
        each_move_to_values(&row.heaps(), &[Count::ZERO, Count::ONE], lab, |option| visit(0, None, &[option]))
    }

    fn explain(&self, rows: &[Row], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let [row] = rows else { return Ok(Vec::new()) };
        let coins = row.heaps();
        let mating = Mating::of(&coins, lab)?;
        let mut blocks = vec![Block::Paragraph(
            "Mate the two coins whose squares agree modulo the highest power of 2, then the best two of the rest, and \
             so on. A couple a, b is worth (a ⊕ b) − 1, where ⊕ is the nim-sum, and a coin left over is worth its \
             square (Welter's theorem, by Conway's mating method)."
                .into(),
        )];
        if !coins.is_empty() && mating.couples.len() <= MOST_SHOWN {
            let couples = mating.couples.iter().sorted_by_key(|(a, b)| std::cmp::Reverse(agreement(a, b)));
            let couples = couples.map(|&(a, b)| {
                let modulus = UBig::ONE << agreement(a, b);
                vec![format!("{} and {}", a.min(b), a.max(b)), modulus.to_string(), worth(a, b).to_string()]
            });
            let single = mating.single.map(|coin| vec![format!("{coin} alone"), String::new(), coin.to_string()]);
            blocks.push(Block::Table(Table::new(["coins", "agree modulo", "worth"], couples.chain(single))));
        }
        let rule = if misere {
            format!(
                "In misère play too the mover loses exactly when that is 0, except that the outcome is reversed when \
                 n coins lie below square 2n and no two of their squares add up to 2n − 1. That is {} here.",
                if is_mirrored(&coins) { "so" } else { "not so" }
            )
        } else {
            "The mover loses exactly when that is 0, and a winning move makes it 0.".into()
        };
        let value = mating.value();
        blocks
            .push(Block::Paragraph(format!("The Grundy value is the nim-sum of what they are worth, {value}. {rule}")));
        Ok(blocks)
    }
}

/// Whether n coins take one square from each of the pairs (0, 2n − 1), (1, 2n − 2), …
fn is_mirrored(coins: &[Count]) -> bool {
    let squares = 2 * coins.len();
    let pair = |coin: &Count| coin.index().filter(|&at| at < squares).map(|at| at.min(squares - 1 - at));
    coins.iter().all(|coin| pair(coin).is_some()) && coins.iter().map(pair).all_unique()
}

/// Visits, in their usual order, at least the moves that leave one of these Grundy numbers.
fn each_move_to_values(coins: &[Count], targets: &[Count], lab: &Lab, mut visit: impl FnMut(Row) -> Flow) -> Flow {
    let value = Mating::of(coins, lab)?.value();
    for at in 0..coins.len() {
        let squares = targets.iter().map(|target| square_that_changes(coins, at, &(&value ^ target), lab));
        for square in squares.collect::<Result<Vec<_>>>()?.into_iter().sorted() {
            if square < coins[at] && !coins.contains(&square) {
                visit(moved(coins, at, square))?;
            }
        }
    }
    Ok(())
}

fn moved(coins: &[Count], at: usize, square: Count) -> Row {
    let mut coins = coins.to_vec();
    coins[at] = square;
    Row::new(&coins)
}

/// In how many of their lowest bits two different squares agree.
fn agreement(a: &Count, b: &Count) -> usize {
    match a ^ b {
        Count::Small(difference) => difference.trailing_zeros() as usize,
        Count::Big(difference) => difference.trailing_zeros().unwrap_or(0),
    }
}

fn worth(a: &Count, b: &Count) -> Count {
    (a ^ b).distance(&Count::ONE)
}

struct Mating<'a> {
    couples: Vec<(&'a Count, &'a Count)>,
    single: Option<&'a Count>,
}

impl<'a> Mating<'a> {
    /// Sorted by their bits from the lowest, the best mates are neighbours, so one pass finds them.
    fn of(coins: &'a [Count], lab: &Lab) -> Result<Self> {
        let by_lowest_bits = coins.iter().sorted_unstable_by(|a, b| {
            let place = agreement(a, b);
            a.bit(place).cmp(&b.bit(place))
        });
        let mut couples = Vec::new();
        // Neighbours agree more and more towards the end.
        let mut waiting: Vec<&Count> = Vec::new();
        for next in by_lowest_bits.map(Some).chain([None]) {
            lab.limits.check()?;
            while let [.., a, b] = waiting[..]
                && next.is_none_or(|next| agreement(a, b) > agreement(b, next))
            {
                couples.push((a, b));
                waiting.truncate(waiting.len() - 2);
            }
            waiting.extend(next);
        }
        Ok(Self { couples, single: waiting.pop() })
    }

    fn value(&self) -> Count {
        let single = self.single.cloned().unwrap_or(Count::ZERO);
        self.couples.iter().fold(single, |value, (a, b)| &value ^ &worth(a, b))
    }
}

/// The only square of no more bits to which moving `coins[at]` can change the value by `change`.
///
/// A coin gives each bit of the value its own bit, flipped once for each other coin that agrees with it in all lower
/// bits. So the bits of the new square follow one from another, from the lowest.
fn square_that_changes(coins: &[Count], at: usize, change: &Count, lab: &Lab) -> Result<Count> {
    let old = &coins[at];
    let mut like_old = coins.iter().filter(|&coin| coin != old).collect_vec();
    let mut like_new = like_old.clone();
    let mut new = UBig::ZERO;
    for place in 0..old.bit_len() {
        lab.limits.check()?;
        let bit = old.bit(place) ^ change.bit(place) ^ ((like_old.len() + like_new.len()) % 2 == 1);
        if bit {
            new.set_bit(place);
        }
        like_old.retain(|coin| coin.bit(place) == old.bit(place));
        like_new.retain(|coin| coin.bit(place) == bit);
    }
    Ok(new.into())
}
