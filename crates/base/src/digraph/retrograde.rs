//! Retrograde analysis: positions are labelled backwards from the ends, and each move is looked at once.

use super::Digraph;
use crate::error::Result;
use crate::limits::Limits;

/// What best play gives the player who is to move, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Loss,
    Draw,
    Win,
}

impl Fate {
    /// The fate of whoever moved here.
    pub fn opposite(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

pub struct Labels {
    pub fates: Vec<Fate>,
    rounds: Vec<u32>,
}

impl Labels {
    /// Labels a graph whose arrows are moves. `outside` is the best that the mover can get without any of them, which
    /// in normal play is a loss.
    pub fn of(moves: &Digraph, reversed: &Digraph, outside: &dyn Fn(u32) -> Fate, limits: &Limits) -> Result<Self> {
        limits.ensure_room::<[u32; 4]>(moves.len())?;
        let mut labels = Self { fates: vec![Fate::Draw; moves.len()], rounds: vec![0; moves.len()] };
        // How many ways a vertex has left to avoid a loss, and 0 once it is labelled.
        let mut hopes = vec![0u32; moves.len()];
        let mut labelled = Vec::new();
        for vertex in moves.vertices() {
            match (outside(vertex), moves.targets(vertex).len() as u32) {
                (fate @ Fate::Win, _) | (fate @ Fate::Loss, 0) => labelled.push((vertex, fate)),
                (fate, count) => hopes[vertex as usize] = count + u32::from(fate == Fate::Draw),
            }
        }
        let (mut round, mut next) = (0, Vec::new());
        while !labelled.is_empty() {
            for (vertex, fate) in labelled.drain(..) {
                limits.check()?;
                (labels.fates[vertex as usize], labels.rounds[vertex as usize]) = (fate, round);
                for &source in reversed.targets(vertex) {
                    let left = &mut hopes[source as usize];
                    if *left > 0 {
                        *left = if fate == Fate::Loss { 0 } else { *left - 1 };
                        if *left == 0 {
                            next.push((source, fate.opposite()));
                        }
                    }
                }
            }
            std::mem::swap(&mut labelled, &mut next);
            round += 1;
        }
        Ok(labels)
    }

    pub fn fate(&self, vertex: u32) -> Fate {
        self.fates[vertex as usize]
    }

    /// The round in which a vertex was labelled: how long play lasts if the winner hurries and the loser delays.
    pub fn round(&self, vertex: u32) -> Option<u32> {
        (self.fate(vertex) != Fate::Draw).then(|| self.rounds[vertex as usize])
    }
}
