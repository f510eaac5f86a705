//! The repeated prisoner's dilemma.

use base::error::{Error, Result};
use base::limits::Limits;
use dashu_int::UBig;
use dashu_ratio::RBig;
use fastrand::Rng;

const MAX_ROUNDS: u64 = 1_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Move {
    Cooperate,
    Defect,
}

/// One side of one match.
pub trait Prisoner {
    fn choose(&mut self) -> Result<Move>;

    /// Learns what was played, noise included.
    fn observe(&mut self, mine: Move, theirs: Move) -> Result<()>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Classic {
    Cooperator,
    Defector,
    TitForTat,
    Grudger,
    Alternator,
    WinStayLoseShift,
}

/// A classic strategy with all that it remembers.
pub struct Automaton {
    strategy: Classic,
    /// Its own last move, and the other's.
    last: Option<(Move, Move)>,
    betrayed: bool,
}

impl Automaton {
    pub fn new(strategy: Classic) -> Self {
        Self { strategy, last: None, betrayed: false }
    }
}

impl Prisoner for Automaton {
    fn choose(&mut self) -> Result<Move> {
        let defects = match (self.strategy, self.last) {
            (Classic::Defector, _) => true,
            (Classic::Cooperator, _) | (_, None) => false,
            (Classic::Grudger, _) => self.betrayed,
            (Classic::TitForTat, Some((_, theirs))) => theirs == Move::Defect,
            (Classic::Alternator, Some((mine, _))) => mine == Move::Cooperate,
            (Classic::WinStayLoseShift, Some((mine, theirs))) => mine != theirs,
        };
        Ok(if defects { Move::Defect } else { Move::Cooperate })
    }

    fn observe(&mut self, mine: Move, theirs: Move) -> Result<()> {
        self.last = Some((mine, theirs));
        self.betrayed |= theirs == Move::Defect;
        Ok(())
    }
}

/// What the matches of a tournament share.
pub struct Terms {
    rounds: u64,
    /// Temptation, reward, punishment and the sucker's payoff.
    payoffs: [RBig; 4],
    /// The chance that a move comes out as the other one, times 2^64.
    noise: u128,
    random: Rng,
}

impl Terms {
    pub fn new(rounds: u64, payoffs: [RBig; 4], noise: &RBig, seed: u64) -> Result<Self> {
        if rounds > MAX_ROUNDS {
            return Err(Error::input("a match has at most 1,000,000,000 rounds"));
        }
        let scaled = (RBig::ZERO..=RBig::ONE).contains(noise).then(|| (noise * (UBig::ONE << 64)).floor());
        let noise = scaled.and_then(|scaled| u128::try_from(scaled).ok());
        let noise = noise.ok_or_else(|| Error::input("the noise is a probability, from 0 to 1"))?;
        Ok(Self { rounds, payoffs, noise, random: Rng::with_seed(seed) })
    }

    pub fn rounds(&self) -> u64 {
        self.rounds
    }

    /// The two total scores of one match.
    pub fn play(&mut self, [first, second]: [&mut dyn Prisoner; 2], limits: &Limits) -> Result<[RBig; 2]> {
        let mut counts = [[0u64; 2]; 2];
        let mut disturbed = |meant: Move| match (meant, self.noise > 0 && u128::from(self.random.u64(..)) < self.noise)
        {
            (_, false) => meant,
            (Move::Cooperate, true) => Move::Defect,
            (Move::Defect, true) => Move::Cooperate,
        };
        for round in 0..self.rounds {
            limits.check()?;
            if round % (1 << 16) == 1 << 15 {
                limits.report("rounds", round, Some(self.rounds));
            }
            let (a, b) = (disturbed(first.choose()?), disturbed(second.choose()?));
            counts[a as usize][b as usize] += 1;
            first.observe(a, b)?;
            second.observe(b, a)?;
        }
        let [[peace, first_fooled], [second_fooled, war]] = counts.map(|counts| counts.map(UBig::from));
        let [temptation, reward, punishment, sucker] = &self.payoffs;
        let shared = reward * peace + punishment * war;
        Ok([
            &shared + temptation * &second_fooled + sucker * &first_fooled,
            shared + temptation * first_fooled + sucker * second_fooled,
        ])
    }
}
