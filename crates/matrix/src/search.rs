//! The search for all extreme equilibria, over pairs of faces.
//!
//! Each branching asks of one strategy whether it is a best response. If so, its regret is 0. If not, its regret is
//! positive and its probability is 0. A pair of faces ends when one is empty, and the two answers share no equilibrium,
//! so each is found once. Most vertices of the two polyhedra are never visited.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError, mpsc};

use base::error::{Error, Result};
use base::limits::Limits;
use base::threads::{messages, pool};
use itertools::Itertools;
use rayon::Scope;
use smallvec::SmallVec;

use super::face::{Face, Known, Vertex};
use super::{Game, Mix};

/// How many branches a thread takes on before it offers the rest of its stack to the others.
const TURN: u64 = 64;

/// Down to this depth, faces of at least this dimension in all have each strategy tried as a best response before one
/// is chosen to branch on. That costs little beside what lies below, and it unravels games that dominance solves.
const PROBED_DEPTH: usize = 4;
const PROBED_DIMENSION: usize = 32;

/// Strategies of each player, such that any two make an extreme equilibrium.
pub(super) type Product = [Vec<Mix>; 2];

type Labels = SmallVec<[usize; 16]>;

#[derive(Clone)]
struct Branch {
    faces: [Face; 2],
    /// A player and a label whose variable has yet to be made 0.
    pending: Option<(usize, usize)>,
    depth: usize,
}

struct FaceSearch<'a> {
    limits: &'a Limits,
    found: Mutex<Vec<Product>>,
    branches: AtomicU64,
    failure: OnceLock<Error>,
}

/// Every extreme equilibrium, once, in no fixed order.
pub(super) fn search(game: &Game, limits: &Limits) -> Result<Vec<Product>> {
    let search = FaceSearch { limits, found: Mutex::default(), branches: AtomicU64::new(0), failure: OnceLock::new() };
    let mut stack = Vec::from_iter(search.root(game)?);
    search.take_turn(&mut stack)?;
    let wants_threads = limits.threads() > 1 && !stack.is_empty();
    if let Some(pool) = wants_threads.then(|| pool(limits.threads())).flatten() {
        let (search, (sender, done)) = (&search, mpsc::channel());
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                rayon::scope(|scope| search.share(stack, scope));
                let _ = sender.send(());
            });
            messages(done, limits).next();
        });
    } else {
        while !stack.is_empty() {
            search.take_turn(&mut stack)?;
        }
    }
    match search.failure.into_inner() {
        Some(error) => Err(error),
        None => Ok(search.found.into_inner().unwrap_or_else(PoisonError::into_inner)),
    }
}

impl<'a> FaceSearch<'a> {
    /// The first branch, unless the game is solved without any.
    fn root(&self, game: &Game) -> Result<Option<Branch>> {
        let mut faces = [Face::whole(game, 0, self.limits)?, Face::whole(game, 1, self.limits)?];
        if !(self.propagate(&mut faces)? && self.probe(&mut faces)?) {
            return Ok(None);
        }
        // A degenerate polyhedron can have few vertices and yet a great many faces.
        for player in [0, 1].into_iter().filter(|_| !faces.iter().any(Face::is_plain)) {
            let ties = (0..game.size()[player]).filter(|&own| game.best_responses(1 - player, own).len() > 1);
            if ties.count() > 1
                && let Some(vertices) = faces[player].few_vertices(self.limits)?
            {
                return self.complete(player, vertices, &faces[1 - player]).map(|()| None);
            }
        }
        Ok(Some(Branch { faces, pending: None, depth: 0 }))
    }

    fn share(&'a self, stack: Vec<Branch>, scope: &Scope<'a>) {
        for branch in stack {
            scope.spawn(move |scope| {
                let mut stack = vec![branch];
                if self.failure.get().is_none() {
                    match self.take_turn(&mut stack) {
                        Ok(()) => self.share(stack, scope),
                        Err(error) => drop(self.failure.set(error)),
                    }
                }
            });
        }
    }

    fn take_turn(&self, stack: &mut Vec<Branch>) -> Result<()> {
        let mut taken = 0;
        while taken < TURN
            && let Some(branch) = stack.pop()
        {
            self.limits.check()?;
            self.explore(branch, stack)?;
            taken += 1;
        }
        let before = self.branches.fetch_add(taken, Ordering::Relaxed);
        if before >> 12 != (before + taken) >> 12 {
            self.limits.report("branches", before + taken, None);
        }
        Ok(())
    }

    fn explore(&self, Branch { mut faces, pending, depth }: Branch, stack: &mut Vec<Branch>) -> Result<()> {
        if let Some((player, label)) = pending
            && !faces[player].restrict(&[label], self.limits)?
        {
            return Ok(());
        }
        let probes =
            (1..=PROBED_DEPTH).contains(&depth) && faces[0].dimension() + faces[1].dimension() >= PROBED_DIMENSION;
        if !self.propagate(&mut faces)? || (probes && !self.probe(&mut faces)?) {
            return Ok(());
        }
        let plain = faces.iter().position(Face::is_plain);
        let Some(label) = plain.is_none().then(|| most_violated(&faces)).flatten() else {
            let player = plain.unwrap_or(usize::from(faces[1].dimension() < faces[0].dimension()));
            return self.complete(player, faces[player].vertices(self.limits)?, &faces[1 - player]);
        };
        let other = usize::from(faces[0].is_own(label));
        let mut worse = faces.clone();
        worse[other].require_positive(label);
        stack.push(Branch { faces: worse, pending: None, depth: depth + 1 });
        stack.push(Branch { faces, pending: Some((other, label)), depth: depth + 1 });
        Ok(())
    }

    /// Makes 0 in each face what is positive in the other, and tells whether both are left.
    fn propagate(&self, faces: &mut [Face; 2]) -> Result<bool> {
        let mut settled = 0;
        for player in [0, 1].into_iter().cycle() {
            let both = faces[player].known().iter().zip(faces[1 - player].known());
            let forced: Labels =
                both.positions(|(&own, &other)| other == Known::Positive && own != Known::Zero).collect();
            if !forced.is_empty() && !faces[player].restrict(&forced, self.limits)? {
                return Ok(false);
            }
            settled = if forced.is_empty() { settled + 1 } else { 1 };
            if settled == 2 {
                break;
            }
        }
        Ok(true)
    }

    /// Drops the strategies that are nowhere a best response, until there are none, and tells whether both faces are
    /// left.
    fn probe(&self, faces: &mut [Face; 2]) -> Result<bool> {
        let (labels, mut passed) = (faces[0].known().len(), 0);
        for label in (0..labels).cycle() {
            if passed == labels || faces.iter().any(Face::is_plain) {
                break;
            }
            passed += 1;
            let other = usize::from(faces[0].is_own(label));
            if is_open(faces, label) && !faces[other].clone().restrict(&[label], self.limits)? {
                faces[other].require_positive(label);
                if !self.propagate(faces)? {
                    return Ok(false);
                }
                passed = 0;
            }
        }
        Ok(true)
    }

    /// Finds, for each of one player's vertices, those of the other's face that make an equilibrium with it.
    fn complete(&self, player: usize, vertices: Vec<Vertex>, other: &Face) -> Result<()> {
        let vertices = vertices.into_iter().map(|vertex| {
            let forced: Labels = vertex.positive.ones().filter(|&label| other.known()[label] != Known::Zero).collect();
            (forced, vertex.mix)
        });
        for (forced, mixes) in vertices.into_group_map() {
            let mut other = other.clone();
            if other.restrict(&forced, self.limits)? {
                let mut product = [mixes, other.vertices(self.limits)?.into_iter().map(|vertex| vertex.mix).collect()];
                if !product[1].is_empty() {
                    product.rotate_left(player);
                    self.limits.push(&mut self.found.lock().unwrap_or_else(PoisonError::into_inner), product)?;
                }
            }
        }
        Ok(())
    }
}

/// Whether a label has yet to be made 0 in either face.
fn is_open(faces: &[Face; 2], label: usize) -> bool {
    faces.iter().all(|face| face.known()[label] != Known::Zero)
}

/// The open label that is hardest to make 0 in both faces, so that both of its branches are likely to end soon.
fn most_violated(faces: &[Face; 2]) -> Option<usize> {
    let mut hardness: SmallVec<[f64; 64]> = SmallVec::from_elem(1.0, faces[0].known().len());
    for face in faces {
        face.distances().for_each(|(label, distance)| hardness[label] *= 1.0 + 10.0 * distance);
    }
    (0..hardness.len()).filter(|&label| is_open(faces, label)).max_by(|&a, &b| hardness[a].total_cmp(&hardness[b]))
}
