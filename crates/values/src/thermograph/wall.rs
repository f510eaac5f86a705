//! A wall of a thermograph: a score at each temperature, in straight pieces with whole slopes.

use base::number::Dyadic;
use dashu_int::IBig;
use dashu_ratio::RBig;
use smallvec::SmallVec;

/// What walls are measured in. Kos bring thirds, and infinite leaves the other surreal numbers.
pub trait Score: Clone + Ord {
    fn whole(n: i64) -> Self;
    fn plus(&self, other: &Self) -> Self;
    fn times(&self, n: i64) -> Self;
    /// `n` is positive.
    fn over(&self, n: i64) -> Self;

    fn minus(&self, other: &Self) -> Self {
        self.plus(&other.times(-1))
    }
}

impl Score for Dyadic {
    fn whole(n: i64) -> Self {
        n.into()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, n: i64) -> Self {
        self * &n.into()
    }

    fn over(&self, n: i64) -> Self {
        assert!(n <= 2, "the slopes of a game that ends differ by 2 at most");
        Self::new(self.numerator().clone(), self.exponent() + usize::from(n == 2))
    }
}

impl Score for RBig {
    fn whole(n: i64) -> Self {
        n.into()
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, n: i64) -> Self {
        self * IBig::from(n)
    }

    fn over(&self, n: i64) -> Self {
        self / IBig::from(n)
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Line<N> {
    at_zero: N,
    slope: i64,
}

impl<N: Score> Line<N> {
    fn level(score: N) -> Self {
        Self { at_zero: score, slope: 0 }
    }

    fn at(&self, temperature: &N) -> N {
        if self.slope == 0 { self.at_zero.clone() } else { self.at_zero.plus(&temperature.times(self.slope)) }
    }

    /// Where it passes `other` from below, if it does so before `end`.
    fn overtakes(&self, other: &Self, end: Option<&N>) -> Option<N> {
        let crossing = || other.at_zero.minus(&self.at_zero).over(self.slope - other.slope);
        (self.slope > other.slope).then(crossing).filter(|crossing| end.is_none_or(|end| crossing < end))
    }
}

/// Each piece with the temperature at which it starts. The score is counted for the player who is to move. Walls that
/// meet start at the same temperature.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wall<N>(SmallVec<[(N, Line<N>); 2]>);

impl<N: Score> Wall<N> {
    pub fn level(from: N, score: N) -> Self {
        Self([(from, Line::level(score))].into_iter().collect())
    }

    fn push(&mut self, from: N, line: Line<N>) {
        if self.0.last().is_some_and(|(start, _)| *start == from) {
            self.0.pop();
        }
        if self.0.last().is_none_or(|(_, last)| *last != line) {
            self.0.push((from, line));
        }
    }

    fn line_at(&self, temperature: &N) -> &Line<N> {
        &self.0[self.0.partition_point(|(from, _)| from <= temperature) - 1].1
    }

    pub fn at(&self, temperature: &N) -> N {
        self.line_at(temperature).at(temperature)
    }

    /// The temperatures at which its pieces start.
    pub fn bends(&self) -> impl DoubleEndedIterator<Item = &N> {
        self.0.iter().map(|(from, _)| from)
    }

    /// The part from a temperature upward.
    pub fn above(&self, temperature: &N) -> Self {
        let later = self.0.iter().filter(|(from, _)| from > temperature).cloned();
        Self([(temperature.clone(), self.line_at(temperature).clone())].into_iter().chain(later).collect())
    }

    /// In other units, and with `more` added to each score.
    pub fn converted<M: Score>(&self, convert: impl Fn(&N) -> M, more: &M) -> Wall<M> {
        let line = |line: &Line<N>| Line { at_zero: convert(&line.at_zero).plus(more), slope: line.slope };
        Wall(self.0.iter().map(|(from, own)| (convert(from), line(own))).collect())
    }

    fn opposed(&self, gain: &N, tax: i64) -> Self {
        let line = |line: &Line<N>| Line { at_zero: gain.minus(&line.at_zero), slope: -line.slope - tax };
        Self(self.0.iter().map(|(from, own)| (from.clone(), line(own))).collect())
    }

    /// As the other player counts it.
    pub fn negative(&self) -> Self {
        self.opposed(&N::whole(0), 0)
    }

    /// What a move to this wall of the opponent's scores, with its gain and after the tax.
    pub fn before_move(&self, gain: &N) -> Self {
        self.opposed(gain, 1)
    }

    /// Visits each stretch on which both are straight: its start, its end and their lines.
    fn beside(&self, other: &Self, mut visit: impl FnMut(&N, Option<&N>, [&Line<N>; 2])) {
        let (mut rests, mut from) = ([&self.0[..], &other.0[..]], &self.0[0].0);
        loop {
            let ends = rests.map(|rest| rest.get(1).map(|(from, _)| from));
            let end = ends.into_iter().flatten().min();
            visit(from, end, rests.map(|rest| &rest[0].1));
            let Some(end) = end else { return };
            (rests, from) = ([0, 1].map(|side| &rests[side][usize::from(ends[side] == Some(end))..]), end);
        }
    }

    pub fn max(&self, other: &Self) -> Self {
        let mut wall = Self(SmallVec::new());
        self.beside(other, |from, end, [a, b]| {
            let (high, low) = if (a.at(from), a.slope) >= (b.at(from), b.slope) { (a, b) } else { (b, a) };
            wall.push(from.clone(), high.clone());
            if let Some(crossing) = low.overtakes(high, end) {
                wall.push(crossing, low.clone());
            }
        });
        wall
    }

    /// Left's wall and Right's, from their scaffolds: what each gets by moving at once.
    ///
    /// Where neither wants to move they share a mast. It rises straight up unless a scaffold pushes it aside, which
    /// happens only in a ko. It starts at the score nearest to 0, as the simplest number does.
    pub fn from_scaffolds([left, right]: &[Self; 2]) -> [Self; 2] {
        let (high, low) = (left.max(&right.negative()), left.negative().max(right).negative());
        let start = &left.0[0].0;
        let mut mast = Self::level(start.clone(), N::whole(0).clamp(low.at(start), high.at(start)));
        low.beside(&high, |from, end, [low, high]| {
            let level = Line::level(mast.at(from));
            let pushes = [(low.overtakes(&level, end), low), (level.overtakes(high, end), high)];
            let push = pushes.into_iter().filter_map(|(when, line)| Some((when?, line))).min_by(|a, b| a.0.cmp(&b.0));
            mast.push(from.clone(), level);
            if let Some((when, line)) = push {
                mast.push(when, line.clone());
            }
        });
        [left.max(&mast), right.max(&mast.negative())]
    }
}
