//! The two payoff matrices, brought to small positive integers.

use std::ops::Range;

use base::error::{Error, Result};
use base::limits::Limits;
use dashu_base::{BitTest, Gcd, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;
use itertools::Itertools;

use super::Mix;

const MAX_CELLS: u64 = 4_000_000;

/// Fails unless a game may have so many rows and columns.
pub fn check_size(rows: u64, columns: u64) -> Result<()> {
    match rows.saturating_mul(columns) {
        0 => Err(Error::input("a game needs at least one row and one column")),
        1..=MAX_CELLS => Ok(()),
        _ => Err(Error::input(format!("a game has at most 4,000,000 cells, not {rows} × {columns}"))),
    }
}

/// What a game, its players and their strategies are called.
pub struct Names {
    pub title: String,
    pub players: Vec<String>,
    pub strategies: Vec<Vec<String>>,
}

impl Names {
    /// The given names, with a default for each that is blank or missing. Repeated names get their numbers added.
    pub fn new(title: String, players: &[String], strategies: &[Vec<String>], sizes: &[usize]) -> Self {
        let (is_blank, is_pair) = (|name: &String| name.trim().is_empty(), sizes.len() == 2);
        let strategies = sizes.iter().enumerate().map(|(player, &size)| {
            let given = strategies.get(player).map_or(&[][..], Vec::as_slice);
            let counts = given.iter().counts();
            let name = |at: usize| match given.get(at).filter(|name| !is_blank(name)) {
                None => format!("{}{}", if is_pair { ["R", "C"][player] } else { "S" }, at + 1),
                Some(name) if counts[name] > 1 => format!("{name} ({})", at + 1),
                Some(name) => name.clone(),
            };
            (0..size).map(name).collect()
        });
        let players = if players.len() == sizes.len() && !players.iter().any(is_blank) && players.iter().all_unique() {
            players.to_vec()
        } else if is_pair {
            vec!["Row".into(), "Column".into()]
        } else {
            (1..=sizes.len()).map(|number| number.to_string()).collect()
        };
        // A bare number would be taken for a strategy or a payoff.
        let players =
            players.into_iter().map(|name| if name.parse::<u32>().is_ok() { format!("Player {name}") } else { name });
        Self { title, players: players.collect(), strategies: strategies.collect() }
    }
}

/// The numerators of some fractions over their least common denominator, and that denominator.
pub(super) fn over_one_denominator<'a>(
    fractions: impl Iterator<Item = &'a RBig> + Clone,
    limits: &Limits,
) -> Result<(Vec<IBig>, UBig)> {
    let mut common = UBig::ONE;
    for denominator in fractions.clone().map(RBig::denominator).filter(|denominator| !denominator.is_one()) {
        limits.check()?;
        common *= denominator / (&common).gcd(denominator);
    }
    limits.ensure_room::<u8>(fractions.size_hint().0.saturating_mul(size_of::<IBig>() + common.bit_len() / 8))?;
    let numerator =
        |fraction: &RBig| limits.check().map(|()| fraction.numerator() * (&common / fraction.denominator()));
    Ok((fractions.map(numerator).try_collect()?, common))
}

/// One player's payoffs, as `offset + unit × whole`. The least whole number is 1, and the unit is as large as it can
/// be. Such a change of scale keeps every preference.
pub(super) struct Payoffs {
    /// How many strategies the player has, and how many the other has. For several others, their profiles count.
    pub own: usize,
    pub other: usize,
    whole: Vec<IBig>,
    unit: RBig,
    offset: RBig,
}

impl Payoffs {
    pub fn new<'a>(
        own: usize,
        other: usize,
        payoff: impl Fn(usize, usize) -> &'a RBig,
        limits: &Limits,
    ) -> Result<Self> {
        let payoffs = (0..own).cartesian_product(0..other).map(|(mine, theirs)| payoff(mine, theirs));
        let (whole, denominator) = over_one_denominator(payoffs, limits)?;
        Self::of_integers(own, whole, RBig::from_parts(IBig::ONE, denominator), limits)
    }

    /// From payoffs that are `unit` times these integers, listed strategy by strategy.
    pub fn of_integers(own: usize, mut whole: Vec<IBig>, unit: RBig, limits: &Limits) -> Result<Self> {
        let least = whole.iter().min().cloned().unwrap_or_default();
        let mut step = UBig::ZERO;
        for cell in &mut whole {
            limits.check()?;
            *cell -= &least;
            if !step.is_one() && !cell.is_zero() {
                step = step.gcd((&*cell).unsigned_abs());
            }
        }
        let step = IBig::from(step.max(UBig::ONE));
        whole.iter_mut().for_each(|cell| *cell = &*cell / &step + IBig::ONE);
        Ok(Self { own, other: whole.len() / own, whole, offset: &unit * (least - &step), unit: unit * step })
    }

    #[inline]
    pub fn whole(&self, own: usize, other: usize) -> &IBig {
        &self.whole[own * self.other + other]
    }

    pub fn greatest(&self) -> &IBig {
        self.whole.iter().max().expect("a game has a cell")
    }

    /// What each strategy earns against a mixture, in whole payoffs times the mixture's total weight.
    pub fn against(&self, mix: &Mix, limits: &Limits) -> Result<Vec<IBig>> {
        let support = mix.support().collect_vec();
        let earned = |own| support.iter().map(|&other| self.whole(own, other) * mix.weight(other)).sum();
        (0..self.own).map(|own| limits.check().map(|()| earned(own))).collect()
    }

    /// A whole payoff times the first, plus the second, over the third, is the payoff that it stands for.
    pub fn scale(&self) -> [IBig; 3] {
        let (unit, offset) = (&self.unit, &self.offset);
        let common = unit.denominator() * offset.denominator();
        [unit.numerator() * offset.denominator(), offset.numerator() * unit.denominator(), common.into()]
    }

    /// The payoff that `whole / total` stands for.
    pub fn actual(&self, whole: IBig, total: &IBig) -> RBig {
        RBig::from_parts_signed(whole, total.clone()) * &self.unit + &self.offset
    }
}

/// Two players have solvers of their own.
pub enum AnyGame {
    Two(Box<Game>),
    Other(crate::players::Game),
}

pub struct Game {
    pub(super) payoffs: [Payoffs; 2],
}

impl Game {
    /// From the row player's and the column player's payoffs, each listed row by row.
    pub fn new(columns: usize, [first, second]: [&[RBig]; 2], limits: &Limits) -> Result<Self> {
        let rows = first.len() / columns;
        let first = Payoffs::new(rows, columns, |row, column| &first[row * columns + column], limits)?;
        let second = Payoffs::new(columns, rows, |column, row| &second[row * columns + column], limits)?;
        Ok(Self { payoffs: [first, second] })
    }

    /// The game in which the column player pays these amounts to the row player.
    pub fn zero_sum(columns: usize, amounts: &[RBig], limits: &Limits) -> Result<Self> {
        limits.ensure_room::<RBig>(amounts.len())?;
        Self::new(columns, [amounts, &amounts.iter().map(|amount| -amount).collect_vec()], limits)
    }

    /// How many strategies each player has.
    pub fn size(&self) -> [usize; 2] {
        [self.payoffs[0].own, self.payoffs[1].own]
    }

    /// Each player's strategies, where the rows are numbered first and then the columns.
    pub(super) fn labels(&self) -> [Range<usize>; 2] {
        let [rows, columns] = self.size();
        [0..rows, rows..rows + columns]
    }

    /// What `player` gets for the strategy `own` against `other`.
    pub fn payoff(&self, player: usize, own: usize, other: usize) -> RBig {
        let payoffs = &self.payoffs[player];
        payoffs.actual(payoffs.whole(own, other).clone(), &IBig::ONE)
    }

    /// The best responses of `player` to the pure strategy `other`, in order.
    pub fn best_responses(&self, player: usize, other: usize) -> Vec<usize> {
        let payoffs = &self.payoffs[player];
        (0..payoffs.own).max_set_by_key(|&own| payoffs.whole(own, other))
    }

    /// The rows and columns that are best responses to each other, in order.
    pub fn pure_equilibria(&self, limits: &Limits) -> Result<Vec<[usize; 2]>> {
        let [rows, columns] = self.size();
        let best_row = (0..columns).map(|column| (0..rows).map(|row| self.payoffs[0].whole(row, column)).max());
        let best_row = best_row.collect_vec();
        let mut found = Vec::new();
        for row in 0..rows {
            limits.check()?;
            for column in self.best_responses(1, row) {
                if best_row[column] == Some(self.payoffs[0].whole(row, column)) {
                    limits.push(&mut found, [row, column])?;
                }
            }
        }
        Ok(found)
    }

    /// Whether the game is zero-sum, once each player's payoffs are shifted and scaled.
    pub fn is_competitive(&self) -> bool {
        let ([first, second], [rows, columns]) = (&self.payoffs, self.size());
        let cells = (0..rows).cartesian_product(0..columns);
        cells.map(|(row, column)| first.whole(row, column) + second.whole(column, row)).all_equal()
    }

    /// A game with the same preferences among the strategies that are kept.
    pub(super) fn restricted(&self, kept: &[Vec<usize>], limits: &Limits) -> Result<Self> {
        let payoffs = |player: usize| {
            limits.ensure_room::<IBig>(kept[0].len() * kept[1].len())?;
            let cells = kept[player].iter().cartesian_product(&kept[1 - player]);
            let whole = cells.map(|(&own, &other)| self.payoffs[player].whole(own, other).clone()).collect();
            Payoffs::of_integers(kept[player].len(), whole, RBig::ONE, limits)
        };
        Ok(Self { payoffs: [payoffs(0)?, payoffs(1)?] })
    }
}
