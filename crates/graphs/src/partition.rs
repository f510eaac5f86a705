//! Colour refinement: the vertices in ordered cells, which are split until all of a cell have like neighbours.

use super::Adjacency;

/// A cell is known by its first place in `order`. No step depends on how the vertices are numbered.
#[derive(Clone)]
pub(super) struct Partition {
    pub order: Vec<u32>,
    /// Of each vertex.
    pub place: Vec<u32>,
    /// Of each vertex.
    pub cell: Vec<u32>,
    /// Of each cell.
    end: Vec<u32>,
    cells: usize,
}

/// Room to refine in. Between calls the counts are 0 and nothing waits.
pub(super) struct Scratch {
    counts: Vec<u32>,
    /// The cell, the count and the vertex, in 21 + 22 + 21 bits.
    touched: Vec<u64>,
    waiting: Vec<u32>,
    is_waiting: Vec<bool>,
}

const VERTEX_BITS: u32 = super::MAX_SIZE.ilog2();

impl Scratch {
    pub fn new(vertices: usize) -> Self {
        Self {
            counts: vec![0; vertices],
            touched: Vec::with_capacity(vertices),
            waiting: Vec::with_capacity(vertices),
            is_waiting: vec![false; vertices],
        }
    }

    fn wait(&mut self, cell: u32) {
        if !std::mem::replace(&mut self.is_waiting[cell as usize], true) {
            self.waiting.push(cell);
        }
    }
}

impl Partition {
    /// The coarsest one, of a graph that has a vertex.
    pub fn new(graph: &Adjacency, scratch: &mut Scratch) -> Self {
        let vertices = graph.vertices();
        let order: Vec<_> = (0..vertices as u32).collect();
        let mut whole = Self {
            place: order.clone(),
            order,
            cell: vec![0; vertices],
            end: vec![vertices as u32; vertices],
            cells: 1,
        };
        scratch.wait(0);
        whole.refine(graph, scratch);
        whole
    }

    pub fn is_discrete(&self) -> bool {
        self.cells == self.order.len()
    }

    #[inline]
    pub fn members(&self, cell: u32) -> &[u32] {
        &self.order[cell as usize..self.end[cell as usize] as usize]
    }

    /// The first cell from `cell` on that has several vertices, and whose vertices are `wanted`.
    pub fn open_cell(&self, mut cell: u32, wanted: impl Fn(u32) -> bool) -> Option<u32> {
        while let Some(&vertex) = self.order.get(cell as usize) {
            if self.members(cell).len() > 1 && wanted(vertex) {
                return Some(cell);
            }
            cell = self.end[cell as usize];
        }
        None
    }

    /// Gives a vertex a cell of its own, at the end of its old one, and refines.
    pub fn single_out(&mut self, vertex: u32, graph: &Adjacency, scratch: &mut Scratch) {
        let cell = self.cell[vertex as usize] as usize;
        let last = self.end[cell] - 1;
        self.put(vertex, last);
        (self.end[cell], self.end[last as usize], self.cell[vertex as usize]) = (last, last + 1, last);
        self.cells += 1;
        scratch.wait(last);
        self.refine(graph, scratch);
    }

    #[inline]
    fn put(&mut self, vertex: u32, place: u32) {
        let (old, other) = (self.place[vertex as usize], self.order[place as usize]);
        (self.order[old as usize], self.place[other as usize]) = (other, old);
        (self.order[place as usize], self.place[vertex as usize]) = (vertex, place);
    }

    fn refine(&mut self, graph: &Adjacency, scratch: &mut Scratch) {
        let mut touched = std::mem::take(&mut scratch.touched);
        while let Some(splitter) = scratch.waiting.pop() {
            scratch.is_waiting[splitter as usize] = false;
            if self.is_discrete() {
                continue;
            }
            touched.clear();
            for &vertex in self.members(splitter).iter().flat_map(|&member| graph.of(member)) {
                let cell = self.cell[vertex as usize];
                if self.end[cell as usize] > cell + 1 {
                    if scratch.counts[vertex as usize] == 0 {
                        touched.push(u64::from(cell) << (64 - VERTEX_BITS) | u64::from(vertex));
                    }
                    scratch.counts[vertex as usize] += 1;
                }
            }
            for entry in &mut touched {
                *entry |= u64::from(std::mem::take(&mut scratch.counts[vertex_of(*entry) as usize])) << VERTEX_BITS;
            }
            touched.sort_unstable();
            touched
                .chunk_by(|a, b| (a ^ b) >> (64 - VERTEX_BITS) == 0)
                .for_each(|members| self.split(members, scratch));
        }
        scratch.touched = touched;
    }

    /// Splits a cell by the counts of its touched members. They go to its end, so the others cost nothing.
    fn split(&mut self, touched: &[u64], scratch: &mut Scratch) {
        let cell = (touched[0] >> (64 - VERTEX_BITS)) as u32;
        let end = self.end[cell as usize];
        let mut start = end - touched.len() as u32;
        let same_count = |a: &u64, b: &u64| (a ^ b) >> VERTEX_BITS == 0;
        if start == cell && same_count(&touched[0], &touched[touched.len() - 1]) {
            return;
        }
        self.end[cell as usize] = start;
        let mut largest = (start - cell, cell);
        for piece in touched.chunk_by(same_count) {
            for (place, &entry) in (start..).zip(piece) {
                self.put(vertex_of(entry), place);
                self.cell[vertex_of(entry) as usize] = start;
            }
            self.cells += usize::from(start != cell);
            self.end[start as usize] = start + piece.len() as u32;
            largest = largest.max((piece.len() as u32, start));
            start += piece.len() as u32;
        }
        // Hopcroft's rule: if the whole cell has been used, its largest piece can tell nothing that the others do not.
        let spared = (!scratch.is_waiting[cell as usize]).then_some(largest.1);
        let pieces =
            std::iter::successors(Some(cell), |&piece| Some(self.end[piece as usize]).filter(|&next| next < end));
        pieces.filter(|&piece| Some(piece) != spared).for_each(|piece| scratch.wait(piece));
    }
}

#[inline]
fn vertex_of(entry: u64) -> u32 {
    entry as u32 & ((1 << VERTEX_BITS) - 1)
}
