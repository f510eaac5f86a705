//! The rules, on the points that hold no safe stone: captures, suicide, and how stones become safe.

use smallvec::SmallVec;
use values::Player;

use crate::points::Points;

/// Points in play, and how they lie. All that matters of a safe stone is which points it touches.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Shape<const WORDS: usize> {
    pub neighbours: Vec<Points<WORDS>>,
    /// The points beside a safe stone of Black's, and of White's.
    pub walled: Stones<WORDS>,
}

/// Black's and White's.
pub type Stones<const WORDS: usize> = [Points<WORDS>; 2];

pub struct Played<const WORDS: usize> {
    /// Those that can still be captured.
    pub stones: Stones<WORDS>,
    /// Those that have just become safe.
    pub safe: Stones<WORDS>,
    pub captured: u32,
}

impl<const WORDS: usize> Shape<WORDS> {
    pub fn all(&self) -> Points<WORDS> {
        (0..self.neighbours.len()).collect()
    }

    #[inline]
    pub fn beside(&self, points: Points<WORDS>) -> Points<WORDS> {
        points.iter().fold(Points::NONE, |beside, point| beside | self.neighbours[point])
    }

    /// The points of `among` that are joined to `start` through it.
    #[inline]
    fn reach(&self, start: Points<WORDS>, among: Points<WORDS>) -> Points<WORDS> {
        let (mut reached, mut new) = (Points::NONE, start & among);
        while !new.is_empty() {
            reached |= new;
            new = (self.beside(new) & among) - reached;
        }
        reached
    }

    #[inline]
    pub fn components(&self, mut points: Points<WORDS>) -> impl Iterator<Item = Points<WORDS>> {
        std::iter::from_fn(move || {
            let component = self.reach(Points::only(points.first()?), points);
            points = points - component;
            Some(component)
        })
    }

    /// The stones of one colour in groups with no liberty. None of them touches a safe stone of its own.
    #[inline]
    pub fn smothered(&self, own: Points<WORDS>, empty: Points<WORDS>) -> Points<WORDS> {
        own - self.reach(own.iter().filter(|&stone| self.neighbours[stone].meets(empty)).collect(), own)
    }

    /// `None` for suicide. The point is one of the `empty` ones.
    pub fn play(
        &self,
        mut stones: Stones<WORDS>,
        empty: Points<WORDS>,
        point: usize,
        mover: Player,
    ) -> Option<Played<WORDS>> {
        let (own, other, stone) = (mover as usize, mover.opponent() as usize, Points::only(point));
        let captured = self.smothered(stones[other], empty - stone);
        (stones[own], stones[other]) = (stones[own] | stone, stones[other] - captured);
        let empty = (empty - stone) | captured;
        if !self.walled[own].has(point) && !self.beside(self.reach(stone, stones[own])).meets(empty) {
            return None;
        }
        let safe = self.safe(stones, empty);
        Some(Played { stones: [0, 1].map(|side| stones[side] - safe[side]), safe, captured: captured.len() })
    }

    /// The stones that are joined to safe ones, or pass Benson's test.
    pub fn safe(&self, stones: Stones<WORDS>, empty: Points<WORDS>) -> Stones<WORDS> {
        let joined = [0, 1].map(|side| self.reach(self.walled[side], stones[side]));
        [0, 1].map(|side| {
            let (own, other) = (stones[side] - joined[side], 1 - side);
            if own.is_empty() {
                return joined[side];
            }
            let exposed = self.walled[other] | joined[other];
            joined[side] | self.alive(own, empty | stones[other], empty, exposed)
        })
    }

    /// Benson's test: the chains that keep two eyes though their owner never moves. An eye of a chain is an area that
    /// such chains enclose, whose empty points are all its liberties. The opponent's safe stones make an area no eye.
    fn alive(
        &self,
        own: Points<WORDS>,
        others: Points<WORDS>,
        empty: Points<WORDS>,
        exposed: Points<WORDS>,
    ) -> Points<WORDS> {
        let unreached = (empty - self.beside(own)) | exposed;
        let mut eyes: SmallVec<[_; 4]> = self.components(others - self.reach(unreached, others)).collect();
        let mut alive = own;
        while eyes.len() >= 2 {
            let lacks_eyes = |&chain: &Points<WORDS>| {
                let beside = self.beside(chain);
                eyes.iter().filter(|&&eye| eye.meets(empty) && ((eye & empty) - beside).is_empty()).count() < 2
            };
            let dead = self.components(alive).filter(lacks_eyes).fold(Points::NONE, |all, chain| all | chain);
            if dead.is_empty() {
                return alive;
            }
            alive = alive - dead;
            eyes.retain(|eye| !self.beside(*eye).meets(dead));
        }
        Points::NONE
    }

    /// Some of the points on their own, once the `safe` stones have joined the walls.
    pub fn part<const FEWER: usize>(&self, points: Points<WORDS>, safe: Stones<WORDS>) -> Shape<FEWER> {
        Shape {
            neighbours: points.iter().map(|point| self.neighbours[point].within(points)).collect(),
            walled: [0, 1].map(|side| (self.walled[side] | self.beside(safe[side])).within(points)),
        }
    }
}
