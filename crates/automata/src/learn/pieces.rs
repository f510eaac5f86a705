//! Laws that are a few sets of linear equations, inequalities and congruences among the heaps.
//!
//! Each piece grows from one lost position. It takes the condition that best parts lost from won positions, as Quinlan's
//! FOIL does, until no won one is left. Its images under the symmetries of the sample come with it.

use dashu_int::{IBig, UBig};
use foldhash::HashMap;
use itertools::Itertools;
use logic::{Formula, Linear};
use smallvec::SmallVec;

use super::Point;
use crate::{Flow, Work};

const MOST_PIECES: usize = 12;
const SEEDS: usize = 6;
/// Each condition has to be borne out by so many lost positions.
const POSITIONS_PER_ATOM: usize = 2;
/// The most heaps among whose orders symmetries are sought, and the most that a law is sought for.
const MOST_PERMUTED: usize = 7;
const MOST_HEAPS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Test {
    Equal,
    AtMost,
    Modulo(i64),
}

/// A weighted total of the heaps is the constant, at most that, or leaves that remainder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom {
    pub test: Test,
    pub weights: Vec<i64>,
    pub constant: i64,
}

impl Atom {
    fn total(&self, heaps: &[i64]) -> i64 {
        self.weights.iter().zip(heaps).map(|(weight, heap)| weight * heap).sum()
    }

    fn passes(&self, total: i64) -> bool {
        match self.test {
            Test::Equal => total == self.constant,
            Test::AtMost => total <= self.constant,
            Test::Modulo(modulus) => total.rem_euclid(modulus) == self.constant,
        }
    }

    /// About the bits that it takes to write it.
    pub fn bits(&self) -> f64 {
        let size = |number: i64| 1.5 * (number.abs() as f64 + 1.0).log2();
        let modulus = if let Test::Modulo(modulus) = self.test { size(modulus - 1) } else { 0.0 };
        1.0 + modulus + size(self.constant) + self.weights.iter().map(|&weight| size(weight)).sum::<f64>()
    }

    fn permuted(&self, order: &[usize]) -> Self {
        Self { weights: order.iter().map(|&index| self.weights[index]).collect(), ..self.clone() }
    }

    fn formula(&self) -> Formula {
        let gap = Linear::weighted(&self.weights, &Linear::heaps(self.weights.len())) - self.constant;
        match self.test {
            Test::Equal => Formula::equal(gap, 0),
            Test::AtMost => Formula::at_most(gap, 0),
            Test::Modulo(modulus) => Formula::multiple(gap, &modulus.unsigned_abs().into()),
        }
    }
}

/// A position is lost when it meets all the atoms of some piece.
#[derive(Clone, Debug)]
pub struct Pieces {
    /// Each piece, followed by its other images.
    pub orbits: Vec<Vec<Vec<Atom>>>,
    /// The orders of the heaps that leave the outcome as it is.
    pub symmetries: Vec<Vec<usize>>,
}

/// A bit for each point.
type Set = Vec<u64>;

fn count(words: impl Iterator<Item = u64>) -> usize {
    words.map(|word| word.count_ones() as usize).sum()
}

fn both<'a>(a: &'a Set, b: &'a Set) -> impl Iterator<Item = u64> + 'a {
    a.iter().zip(b).map(|(a, b)| a & b)
}

impl Pieces {
    pub fn formula(&self) -> Formula {
        Formula::any(self.orbits.iter().flatten().map(|piece| Formula::all(piece.iter().map(Atom::formula))))
    }

    pub fn holds(&self, heaps: &[UBig]) -> bool {
        let passes = |atom: &Atom| {
            let gap = atom.weights.iter().zip(heaps).map(|(&weight, heap)| IBig::from(weight) * heap).sum::<IBig>()
                - atom.constant;
            match atom.test {
                Test::Equal => gap.is_zero(),
                Test::AtMost => gap <= IBig::ZERO,
                Test::Modulo(modulus) => gap % modulus == 0,
            }
        };
        self.orbits.iter().flatten().any(|piece| piece.iter().all(passes))
    }

    pub fn fit(points: &[Point], heaps: usize, work: &Work) -> Flow<Option<Self>> {
        if heaps > MOST_HEAPS {
            return Ok(None);
        }
        let mut fitter = Fitter::new(points, heaps, work)?;
        let (symmetries, mut orbits) = (symmetries(points, heaps, work)?, Vec::new());
        let mut open = fitter.set_of(|(_, is_lost)| *is_lost);
        let mut atoms_left = count(open.iter().copied()) / POSITIONS_PER_ATOM;
        let mut random = fastrand::Rng::with_seed(0);
        loop {
            let seeds = (0..points.len()).filter(|point| open[point / 64] >> (point % 64) & 1 == 1).collect_vec();
            if seeds.is_empty() {
                return Ok(Some(Self { orbits, symmetries }));
            }
            let seeds = (0..SEEDS).map(|_| seeds[random.u32(..seeds.len() as u32) as usize]).unique().collect_vec();
            let pieces: Vec<_> =
                seeds.into_iter().filter_map(|seed| fitter.grow(&points[seed].0, &open).transpose()).try_collect()?;
            let best = pieces
                .into_iter()
                .max_by_key(|(piece, covered)| (count(both(covered, &open)), usize::MAX - piece.len()));
            let Some((piece, _)) = best.filter(|(piece, _)| piece.len() <= atoms_left && orbits.len() < MOST_PIECES)
            else {
                return Ok(None);
            };
            atoms_left -= piece.len();
            let (mut orbit, mut seen) = (Vec::new(), Vec::new());
            for image in symmetries
                .iter()
                .map(|order| piece.iter().map(|atom| atom.permuted(order)).sorted().collect_vec())
                .unique()
            {
                let covered = fitter.covered(&image)?;
                if !seen.contains(&covered) {
                    open.iter_mut().zip(&covered).for_each(|(open, covered)| *open &= !covered);
                    orbit.push(image);
                    seen.push(covered);
                }
            }
            orbits.push(orbit);
        }
    }
}

/// The first is the order as it is. One counts only if the sample holds the image of each lost position.
fn symmetries(points: &[Point], heaps: usize, work: &Work) -> Flow<Vec<Vec<usize>>> {
    let lost: foldhash::HashSet<_> = points.iter().filter(|(_, is_lost)| *is_lost).map(|(heaps, _)| heaps).collect();
    let mut found = Vec::new();
    for order in (0..heaps).permutations(heaps).take(if heaps <= MOST_PERMUTED { usize::MAX } else { 1 }) {
        let image = |heaps: &[i64]| order.iter().map(|&index| heaps[index]).collect::<SmallVec<_>>();
        let kept = points
            .iter()
            .rev()
            .filter(|(_, is_lost)| *is_lost)
            .take_while(|(heaps, _)| lost.contains(&image(heaps)))
            .count();
        work.spend(2 * kept)?;
        found.extend((kept == lost.len()).then_some(order));
    }
    Ok(found)
}

struct Fitter<'a> {
    points: &'a [Point],
    won: Set,
    /// The weights that an atom may have, with the first that is not 0 positive.
    forms: Vec<Vec<i64>>,
    sets: HashMap<Atom, Set>,
    work: &'a Work<'a>,
}

impl<'a> Fitter<'a> {
    fn new(points: &'a [Point], heaps: usize, work: &'a Work<'a>) -> Flow<Self> {
        let most = if heaps <= 3 { 2 } else { 1 };
        let is_form = |weights: &Vec<i64>| {
            weights.iter().find(|&&weight| weight != 0).is_some_and(|&first| first > 0)
                && weights.iter().any(|weight| weight.abs() == 1)
        };
        // Among many heaps, a form has few of them or has no negative weight.
        let is_simple = |weights: &Vec<i64>| {
            heaps <= 6 || weights.iter().filter(|&&weight| weight != 0).count() <= 3 || !weights.contains(&-1)
        };
        let forms = vec![-most..=most; heaps]
            .into_iter()
            .multi_cartesian_product()
            .filter(is_form)
            .filter(is_simple)
            .collect_vec();
        work.spend(3usize.pow(heaps as u32))?;
        let mut fitter = Self { points, won: Vec::new(), forms, sets: HashMap::default(), work };
        fitter.won = fitter.set_of(|(_, is_lost)| !is_lost);
        Ok(fitter)
    }

    fn set_of(&self, test: impl Fn(&Point) -> bool) -> Set {
        self.points
            .chunks(64)
            .map(|points| points.iter().rev().fold(0, |word, point| word << 1 | u64::from(test(point))))
            .collect()
    }

    fn prepare(&mut self, atoms: &[Atom]) -> Flow {
        for same_form in atoms.chunk_by(|a, b| a.weights == b.weights) {
            let mut totals = Vec::new();
            for atom in same_form {
                if !self.sets.contains_key(atom) {
                    self.work.spend(self.points.len() / 4)?;
                    if totals.is_empty() {
                        totals = self.points.iter().map(|(heaps, _)| atom.total(heaps)).collect();
                    }
                    let word = |totals: &[i64]| {
                        totals.iter().rev().fold(0, |word, &total| word << 1 | u64::from(atom.passes(total)))
                    };
                    self.sets.insert(atom.clone(), totals.chunks(64).map(word).collect());
                }
            }
        }
        Ok(())
    }

    fn covered(&mut self, piece: &[Atom]) -> Flow<Set> {
        self.prepare(piece)?;
        let everything = self.points.chunks(64).map(|points| u64::MAX >> (64 - points.len())).collect();
        Ok(piece.iter().fold(everything, |covered, atom| both(&covered, &self.sets[atom]).collect()))
    }

    /// The simple conditions that hold at a position.
    fn atoms_at(&self, seed: &[i64]) -> Vec<Atom> {
        let (mut atoms, heaps) = (Vec::new(), seed.len());
        for weights in &self.forms {
            let used = weights.iter().filter(|&&weight| weight != 0).count();
            let mut add =
                |test, weights: &[i64], constant| atoms.push(Atom { test, weights: weights.into(), constant });
            let total: i64 = weights.iter().zip(seed).map(|(weight, heap)| weight * heap).sum();
            let (reach, is_plain) = (if heaps <= 3 { 5 } else { 1 }, weights.iter().all(|weight| weight.abs() <= 1));
            if total.abs() <= reach + 1 {
                add(Test::Equal, weights, total);
            }
            for modulus in (2..=[8, 8, 8, 4].get(heaps).copied().unwrap_or(2))
                .filter(|&modulus| is_plain && (modulus > 2 || !weights.contains(&-1)))
            {
                add(Test::Modulo(modulus), weights, total.rem_euclid(modulus));
            }
            if used <= 2 || heaps <= 4 || used <= 3 && heaps <= 6 {
                let reach = if used <= 2 { reach } else { 1 };
                (total.max(-reach)..=reach).for_each(|most| add(Test::AtMost, weights, most));
                let opposite = weights.iter().map(|weight| -weight).collect_vec();
                ((-total).max(-reach)..=reach).for_each(|most| add(Test::AtMost, &opposite, most));
            }
        }
        atoms
    }

    /// A piece that holds the seed and no won position, with all that it holds.
    fn grow(&mut self, seed: &[i64], open: &Set) -> Flow<Option<(Vec<Atom>, Set)>> {
        let atoms = self.atoms_at(seed);
        self.prepare(&atoms)?;
        let (mut piece, mut lost, mut won) = (Vec::new(), open.clone(), self.won.clone());
        let purity = |lost: usize, won: usize| (lost as f64 / (lost + won) as f64).log2();
        while let all_won @ 1.. = count(won.iter().copied()) {
            self.work.spend(atoms.len() * (won.len() / 4 + 4))?;
            let before = purity(count(lost.iter().copied()), all_won);
            let gain = |atom: &'_ Atom| {
                let [lost, won] = [&lost, &won].map(|set| count(both(set, &self.sets[atom])));
                (won < all_won).then(|| lost as f64 * (purity(lost, won) - before) - atom.bits() / 4.0)
            };
            let best = atoms.iter().filter_map(|atom| Some((gain(atom)?, atom))).max_by(|a, b| a.0.total_cmp(&b.0));
            let Some((_, atom)) = best else { return Ok(None) };
            (lost, won) = (both(&lost, &self.sets[atom]).collect(), both(&won, &self.sets[atom]).collect());
            piece.push(atom.clone());
        }
        for index in (0..piece.len()).rev() {
            let others = [&piece[..index], &piece[index + 1..]].concat();
            if count(both(&self.covered(&others)?, &self.won)) == 0 {
                piece = others;
            }
        }
        // Each atom gives way to the plainest that leaves the piece as it is.
        let covered = self.covered(&piece)?;
        let plain_first =
            atoms.into_iter().sorted_by(|a, b| a.bits().total_cmp(&b.bits()).then(a.test.cmp(&b.test))).collect_vec();
        for index in 0..piece.len() {
            let others = self.covered(&[&piece[..index], &piece[index + 1..]].concat())?;
            let plainest = plain_first.iter().find(|atom| both(&others, &self.sets[atom]).eq(covered.iter().copied()));
            piece[index] = plainest.unwrap_or(&piece[index]).clone();
        }
        Ok(Some((piece, covered)))
    }
}
