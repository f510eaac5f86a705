//! A list of neighbours for each vertex.

/// The lists lie end to end.
#[derive(Debug)]
pub struct Adjacency {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Adjacency {
    /// From the pairs of a vertex and a neighbour. Each list keeps their order.
    pub fn of_steps(vertices: usize, steps: &[(u32, u32)]) -> Self {
        let mut starts = vec![0; vertices + 1];
        steps.iter().for_each(|&(from, _)| starts[from as usize] += 1);
        (0..vertices).for_each(|vertex| starts[vertex + 1] += starts[vertex]);
        let mut items = vec![0; steps.len()];
        for &(from, to) in steps.iter().rev() {
            starts[from as usize] -= 1;
            items[starts[from as usize] as usize] = to;
        }
        Self { starts, items }
    }

    #[inline]
    pub fn vertices(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn steps(&self) -> usize {
        self.items.len()
    }

    #[inline]
    pub fn of(&self, vertex: u32) -> &[u32] {
        &self.items[self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize]
    }

    /// The graph on some of the vertices, without its loops. `number` gives a vertex's index among them.
    #[inline]
    pub fn induced(&self, vertices: &[u32], number: impl Fn(u32) -> Option<u32>) -> Self {
        let mut starts = Vec::with_capacity(vertices.len() + 1);
        let mut items = Vec::with_capacity(4 * vertices.len());
        starts.push(0);
        for &vertex in vertices {
            items.extend(self.of(vertex).iter().filter(|&&other| other != vertex).filter_map(|&other| number(other)));
            starts.push(items.len() as u32);
        }
        Self { starts, items }
    }
}
