//! All the roots in a closed product of simplices, by cutting it until each piece is empty or near one known root.

use base::error::Result;
use base::limits::Limits;
use fastrand::Rng;
use itertools::Itertools;

use super::dense::dot;
use super::newton::Root;
use super::relax::Program;
use super::rounded::{FIRST_ERROR, Rounded};

/// Below this length an edge is not cut.
const SHORTEST_EDGE: f64 = 1e-10;
/// Where an edge is cut. In the middle, a root with simple coordinates would stay in ever more pieces.
const CUT: f64 = 15.0 / 32.0;
/// A piece with no longer edge is small. Only a singular point keeps many of those from being ruled out.
const SMALL_EDGE: f64 = 1.0 / 16.0;
/// Newton's method is tried at every so many cuts.
const NEWTON_EVERY: usize = 3;

/// For each player, the weights at each vertex of a simplex.
pub(super) type Vertices = Vec<Vec<Vec<f64>>>;

#[derive(Clone)]
struct Piece {
    /// The constraints in terms of its own vertices.
    rounded: Rounded,
    vertices: Vertices,
    depth: usize,
}

impl Rounded {
    /// Roots of the equations, among which is every solution. `None` if floating point cannot tell, or if there are
    /// more than `most`.
    pub fn roots(&self, most: usize, program: &mut Program, limits: &Limits) -> Result<Option<Vec<Root>>> {
        let unit = |size: usize, at| (0..size).map(|each| f64::from(each == at)).collect();
        let vertices = self.sizes.iter().map(|&size| (0..size).map(|at| unit(size, at)).collect()).collect();
        let (mut waiting, mut roots) = (vec![Piece { rounded: self.clone(), vertices, depth: 0 }], Vec::<Root>::new());
        let (dimension, mut small) = (self.sizes.iter().map(|size| size - 1).sum::<usize>(), 0usize);
        while let Some(mut piece) = waiting.pop() {
            limits.spend(100)?;
            // Each cut adds at most two roundings to the cells and to the vertices.
            let error = FIRST_ERROR + piece.depth as f64 * f64::EPSILON;
            if roots.iter().any(|root| piece.reach(root) + 2.0 * error < root.radius) {
                continue;
            }
            let Some(weights) = piece.relax(error, program, limits)? else { continue };
            let near = roots.iter().min_by(|a, b| piece.reach(a).total_cmp(&piece.reach(b)));
            let edge = piece.edge_to_cut(near.map(|root| self.weights(&root.centre)));
            let Some((length, player, ends)) = edge.filter(|edge| edge.0 > SHORTEST_EDGE) else { return Ok(None) };
            if piece.depth % NEWTON_EVERY == 0
                && roots.iter().all(|root| piece.reach(root) > 2.0 * length)
                && let Some(point) = self.polish(piece.point(&weights)).filter(|point| self.admits(point, 1e-9))
            {
                match self.certify(point.clone()) {
                    Some(root) if roots.iter().any(|known| known.is_same(&root)) => {}
                    Some(root) if roots.len() < most => roots.push(root),
                    None if !self.admits(&point, 1e-14) => {}
                    _ => return Ok(None),
                }
            }
            small += usize::from(length < SMALL_EDGE);
            if small > 1000 + 200 * dimension * dimension * (roots.len() + 1)
                || length < SMALL_EDGE && small % 16 == 0 && self.is_singular_near(piece.point(&weights))
            {
                return Ok(None);
            }
            // The part with more of the weight comes first.
            let ends = if weights[player][ends[0]] < weights[player][ends[1]] { ends } else { [ends[1], ends[0]] };
            waiting.push(piece.clone().cut(player, [ends[1], ends[0]], 1.0 - CUT));
            waiting.push(piece.cut(player, ends, CUT));
        }
        Ok(Some(roots))
    }

    /// Whether Newton's method leads to what seems a solution, but no regular root. Cutting would never rule it out.
    fn is_singular_near(&self, point: Vec<f64>) -> bool {
        self.nearly_solving(point)
            .is_some_and(|point| self.polish(point).and_then(|point| self.certify(point)).is_none())
    }

    /// Where Newton's method leads from so many random points, as far as it stays within the inequalities.
    pub fn some_solutions(&self, starts: usize) -> impl Iterator<Item = Option<Vec<f64>>> {
        let mut random = Rng::with_seed(0);
        (0..starts).map(move |_| {
            let weights = self.sizes.iter().map(|&size| {
                let cuts = (1..size).map(|_| random.f64()).chain([0.0, 1.0]).sorted_by(f64::total_cmp).collect_vec();
                cuts.array_windows().map(|[low, high]| high - low).collect()
            });
            self.polish(Self::point(&weights.collect_vec())).filter(|point| self.admits(point, 0.0))
        })
    }

    /// The regular roots among those.
    pub fn some_roots(&self, starts: usize, limits: &Limits) -> Result<Vec<Root>> {
        let mut roots = Vec::<Root>::new();
        for point in self.some_solutions(starts) {
            limits.check()?;
            let root = point.and_then(|point| self.certify(point));
            roots.extend(root.filter(|root| !roots.iter().any(|known| known.is_same(root))));
        }
        Ok(roots)
    }
}

/// The length, the player and the ends of the longest edge that is `allowed`.
pub(super) fn longest_edge(
    vertices: &Vertices,
    allowed: impl Fn(usize, [usize; 2]) -> bool,
) -> Option<(f64, usize, [usize; 2])> {
    let edges = vertices.iter().enumerate().flat_map(|(player, own)| {
        (0..own.len()).flat_map(|second| (0..second).map(move |first| [first, second])).map(move |ends| {
            let squares = own[ends[0]].iter().zip(&own[ends[1]]).map(|(a, b)| (a - b) * (a - b));
            (squares.sum::<f64>().sqrt(), player, ends)
        })
    });
    edges.filter(|edge| allowed(edge.1, edge.2)).max_by(|a, b| a.0.total_cmp(&b.0))
}

impl Piece {
    /// A root on a face would stay in both parts if the edge had no end on that face, so such edges are passed over.
    fn edge_to_cut(&self, root: Option<Vec<Vec<f64>>>) -> Option<(f64, usize, [usize; 2])> {
        let Some(root) = root else { return longest_edge(&self.vertices, |_, _| true) };
        let is_on_face = |player: usize, at: usize| {
            self.vertices[player][at].iter().zip(&root[player]).all(|(&weight, &root)| weight == 0.0 || root > 1e-12)
        };
        let touches = |player: usize| (0..root[player].len()).any(|at| is_on_face(player, at));
        longest_edge(&self.vertices, |player, ends| ends.iter().any(|&at| is_on_face(player, at)) || !touches(player))
    }

    /// Moves the first end of an edge this share of the way to the other.
    fn cut(mut self, player: usize, ends: [usize; 2], share: f64) -> Self {
        let middle = |a: &f64, b: &f64| (1.0 - share) * a + share * b;
        let Rounded { sizes, constraints } = &mut self.rounded;
        constraints.iter_mut().for_each(|constraint| constraint.blend(sizes, player, ends, middle));
        let own = &mut self.vertices[player];
        own[ends[0]] = own[ends[0]].iter().zip(&own[ends[1]]).map(|(a, b)| middle(a, b)).collect();
        self.depth += 1;
        self
    }

    fn relax(&mut self, error: f64, program: &mut Program, limits: &Limits) -> Result<Option<Vec<Vec<f64>>>> {
        let Rounded { sizes, constraints } = &mut self.rounded;
        constraints.retain(|each| each.is_equation || each.cells.iter().any(|&cell| cell < 0.0));
        let fails = constraints.iter().any(|each| {
            each.cells.iter().all(|&cell| cell < -error)
                || each.is_equation && each.cells.iter().all(|&cell| cell > error)
        });
        if fails { Ok(None) } else { program.relax(sizes, constraints, error, limits) }
    }

    /// The coordinates of the point that has these weights on the vertices.
    fn point(&self, weights: &[Vec<f64>]) -> Vec<f64> {
        let coordinates = self.vertices.iter().zip(weights).flat_map(|(own, weights)| {
            (1..own.len()).map(move |at| dot(&own.iter().map(|vertex| vertex[at]).collect_vec(), weights))
        });
        coordinates.collect()
    }

    /// How far it reaches from a root's centre, in any coordinate.
    fn reach(&self, root: &Root) -> f64 {
        let coordinates = self.vertices.iter().flat_map(|own| (1..own.len()).map(move |at| (own, at)));
        let gaps =
            coordinates.zip(&root.centre).flat_map(|((own, at), centre)| own.iter().map(move |v| v[at] - centre));
        super::dense::greatest(gaps)
    }
}
