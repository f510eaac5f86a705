//! The outcomes of a box of positions.

use itertools::Itertools;
use smallvec::SmallVec;

use crate::{Flow, Work};

/// About the most positions that linear conditions are fitted to.
const LARGEST_SAMPLE: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Label {
    Won,
    Lost,
    Unknown,
}

/// Some heaps, and whether they are lost.
pub type Point = (SmallVec<[i64; 6]>, bool);

/// Each heap is below its size. The cells are in lexicographic order.
pub struct Table {
    pub sizes: Vec<usize>,
    pub strides: Vec<usize>,
    pub labels: Vec<Label>,
}

impl Table {
    pub fn unknown(sizes: &[usize], work: &Work) -> Flow<Self> {
        let cells = sizes.iter().fold(1, |cells: usize, &size| cells.saturating_mul(size));
        work.limits.ensure_room::<[Label; 3]>(cells)?;
        work.spend(cells / 8)?;
        let strides = (1..=sizes.len()).map(|later| sizes[later..].iter().product()).collect();
        Ok(Self { sizes: sizes.into(), strides, labels: vec![Label::Unknown; cells] })
    }

    #[inline]
    pub fn heaps(&self, cell: usize) -> impl Iterator<Item = usize> + '_ {
        self.strides.iter().zip(&self.sizes).map(move |(stride, size)| cell / stride % size)
    }

    #[inline]
    pub fn cell(&self, heaps: impl IntoIterator<Item = usize>) -> usize {
        heaps.into_iter().zip(&self.strides).map(|(heap, stride)| heap * stride).sum()
    }

    /// The cells of a smaller box, in order.
    pub fn cells_within<'a>(&'a self, sizes: &'a [usize]) -> impl Iterator<Item = usize> + 'a {
        let (last, rows) = (sizes[sizes.len() - 1], sizes[..sizes.len() - 1].iter().map(|&size| 0..size));
        rows.multi_cartesian_product().flat_map(move |heaps| {
            let first = self.cell(heaps);
            first..first + last
        })
    }

    /// A large box within it in which every cell is known.
    pub(crate) fn known_box(self, work: &Work) -> Flow<Self> {
        let mut sizes = self.sizes.clone();
        for cell in self.labels.iter().positions(|&label| label == Label::Unknown) {
            let heaps: SmallVec<[_; 6]> = self.heaps(cell).collect();
            if heaps.iter().zip(&sizes).all(|(heap, size)| heap < size) {
                let farthest =
                    (0..heaps.len()).max_by_key(|&index| (heaps[index] << 20) / self.sizes[index]).unwrap_or(0);
                sizes[farthest] = heaps[farthest];
            }
        }
        if sizes == self.sizes {
            return Ok(self);
        }
        Ok(Self {
            labels: self.cells_within(&sizes).map(|cell| self.labels[cell]).collect(),
            ..Self::unknown(&sizes, work)?
        })
    }

    /// Its smallest positions.
    pub fn sample(&self) -> Vec<Point> {
        let within = |side: usize| self.sizes.iter().map(|&size| size.min(side)).collect_vec();
        let side = (1..=200).rfind(|&side| within(side).iter().product::<usize>() <= LARGEST_SAMPLE).unwrap_or(1);
        let point = |cell| (self.heaps(cell).map(|heap| heap as i64).collect(), self.labels[cell] == Label::Lost);
        self.cells_within(&within(side)).map(point).collect()
    }
}
