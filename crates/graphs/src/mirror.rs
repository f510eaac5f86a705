//! Whether a graph has a mirror: an automorphism that pairs each vertex with another, which is not its neighbour.

use super::Adjacency;

const FREE: u32 = u32::MAX;
/// The search gives up after so many tries for each vertex.
const MOST_TRIES: usize = 16;

impl Adjacency {
    /// For a connected graph. It may miss a mirror in a very regular one.
    pub fn has_mirror(&self) -> bool {
        let vertices = self.vertices() as u32;
        // Partners have the same degree, and so have their neighbours; so every such mark comes an even number of times.
        let degree = |vertex: &u32| self.of(*vertex).len() as u64;
        let mixed = |number: u64| (number ^ number >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mark =
            |vertex| mixed(self.of(vertex).iter().fold(1, |sum: u64, it| sum.wrapping_add(mixed(mixed(degree(it))))));
        if vertices == 0 || (0..vertices).fold(0, |odd, vertex| odd ^ mark(vertex)) != 0 {
            return false;
        }
        // Each vertex after the first has an earlier neighbour, and its partner is beside that one's.
        let pieces = super::Pieces::of(self, std::iter::empty());
        let (order, all) = (pieces.iter().next().unwrap_or_default(), Vec::from_iter(0..vertices));
        let mut partner = vec![FREE; self.vertices()];
        // For each choice that stands, its place in the order and among the candidates.
        let (mut choices, mut at, mut candidate) = (Vec::new(), 0, 0);
        for _ in 0..MOST_TRIES * self.steps() {
            at += order[at..].iter().take_while(|&&vertex| partner[vertex as usize] != FREE).count();
            let Some(&vertex) = order.get(at) else { return order.len() == self.vertices() };
            let paired = |vertex| self.of(vertex).iter().map(|&near| partner[near as usize]).filter(|&it| it != FREE);
            let follows = |a, b| paired(a).all(|image| self.of(b).contains(&image));
            let fits = |other: u32| {
                let is_apart = other != vertex && partner[other as usize] == FREE && !self.of(vertex).contains(&other);
                is_apart && mark(other) == mark(vertex) && follows(vertex, other) && follows(other, vertex)
            };
            let next = paired(vertex).next().map_or(&all[..], |image| self.of(image)).get(candidate).copied();
            match next {
                Some(other) if fits(other) => {
                    (partner[vertex as usize], partner[other as usize]) = (other, vertex);
                    choices.push((at, std::mem::take(&mut candidate)));
                }
                Some(_) => candidate += 1,
                None => {
                    let Some(last) = choices.pop() else { return false };
                    (at, candidate) = (last.0, last.1 + 1);
                    let other = std::mem::replace(&mut partner[order[at] as usize], FREE);
                    partner[other as usize] = FREE;
                }
            }
        }
        false
    }
}
