//! Whether boundaries and the letters that link them can be drawn without crossings.
//!
//! Take the boundaries as discs, and the letters as bands between them. The bands outside a spanning tree are chords of
//! the walk round that tree, and the drawing is plane when no two chords cross. The notation lets each disc be mirrored,
//! and whether two chords cross is an affine function of those choices modulo 2, so elimination finds if any will do.

use fixedbitset::FixedBitSet;
use petgraph::unionfind::UnionFind;

/// A boundary: its region, and its letters in order. The letters count from 0, and each occurs twice in all.
pub(super) struct Disc {
    pub region: usize,
    pub letters: Vec<usize>,
}

pub(super) fn is_planar(discs: &[Disc]) -> bool {
    let letters = discs.iter().map(|disc| disc.letters.len()).sum::<usize>() / 2;
    let mut ends = vec![Vec::new(); letters];
    for (index, disc) in discs.iter().enumerate() {
        disc.letters.iter().enumerate().for_each(|(place, &letter)| ends[letter].push((index, place)));
    }
    let regions = discs.iter().map(|disc| disc.region + 1).max().unwrap_or(0);
    let mut linked = UnionFind::new(discs.len() + regions);
    let is_in_tree: Vec<_> = ends.iter().map(|ends| linked.union(ends[0].0, ends[1].0)).collect();
    // A region parts its boundaries from each other, so nothing else may link two of them.
    if !discs.iter().enumerate().all(|(index, disc)| linked.union(index, discs.len() + disc.region)) {
        return false;
    }

    let forest = Forest { discs, ends, is_in_tree };
    let mut crossings = forest.crossings(None);
    let mut changes: Vec<_> = (0..discs.len()).map(|disc| &forest.crossings(Some(disc)) ^ &crossings).collect();
    while let Some(change) = changes.pop() {
        let Some(pivot) = change.minimum() else { continue };
        changes.iter_mut().chain([&mut crossings]).filter(|row| row[pivot]).for_each(|row| *row ^= &change);
    }
    crossings.is_clear()
}

struct Forest<'a> {
    discs: &'a [Disc],
    /// For each letter, its two discs and its places on them.
    ends: Vec<Vec<(usize, usize)>>,
    is_in_tree: Vec<bool>,
}

impl Forest<'_> {
    /// The pairs of chords that cross.
    fn crossings(&self, mirrored: Option<usize>) -> FixedBitSet {
        let letters = self.ends.len();
        let mut crossings = FixedBitSet::with_capacity(letters * letters);
        let mut is_walked = vec![false; self.discs.len()];
        for root in (0..self.discs.len()).filter(|&root| !self.discs[root].letters.is_empty()) {
            if is_walked[root] {
                continue;
            }
            let (mut at, mut open) = ((root, 0), Vec::new());
            loop {
                let letter = self.discs[at.0].letters[at.1];
                if self.is_in_tree[letter] {
                    at = self.ends[letter][usize::from(self.ends[letter][0] == at)];
                } else if let Some(place) = open.iter().position(|&other| other == letter) {
                    open.remove(place);
                    crossings
                        .extend(open[place..].iter().map(|&other| letter.min(other) * letters + letter.max(other)));
                } else {
                    open.push(letter);
                }
                is_walked[at.0] = true;
                let len = self.discs[at.0].letters.len();
                at.1 = (at.1 + if mirrored == Some(at.0) { len - 1 } else { 1 }) % len;
                if at == (root, 0) {
                    break;
                }
            }
        }
        crossings
    }
}
