//! The values of games whose moves may split a heap: octal games and Grundy's game.

mod bitmaps;
mod chain;
mod colouring;
mod confirm;
mod dense;
mod directory;
mod guess;
mod marking;
mod moves;
mod probes;
mod repeating;
mod replay;
mod scan;
mod sieve;
mod sparse;
mod strategy;
mod team;
mod tile;
mod training;

use base::error::Result;
use base::isa::Isa;
use base::limits::Limits;
use base::threads;
use codes::heap_rule::HeapRule;
use rayon::ThreadPool;

use super::SparseSpace;
use super::values::{Cell, Values, with_cells};
use colouring::Census;
use guess::Guesser;
use marking::Marking;
use moves::Moves;
use probes::Probes;
use repeating::Repeating;
pub(super) use replay::Settled;
use sparse::Sparse;
use tile::TILE;

/// The estimated cycles in one call of `advance`: a few milliseconds.
const STEP_COST: f64 = 2e7;
/// Threads have to be woken for each call, so with them it is this many times as long.
const STEPS_WITH_THREADS: f64 = 16.0;
/// Below these estimated cycles a heap, a tile is done before another thread could have joined in.
const LEAST_COST_TO_SHARE: f64 = 600.0;
/// The serial part of each kernel leaves nothing for more threads to do.
const MOST_THREADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Marking,
    Dense,
    Sparse,
}

enum Kernel {
    Marking(Marking),
    Dense,
    Sparse(Box<Sparse>),
    Repeating(Repeating),
}

/// Settings that change only the speed. The tests vary them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub isa: Isa,
    /// The kernel to use wherever it can run, in place of the cheapest.
    pub forced: Option<Method>,
    /// The estimated cycles of work before threads are started.
    pub work_before_threads: f64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { isa: Isa::best(), forced: None, work_before_threads: 1e8 }
    }
}

/// What every kernel needs at hand.
#[derive(Clone, Copy)]
struct Context<'a> {
    moves: &'a Moves,
    isa: Isa,
    limits: &'a Limits,
    /// Whether other threads share the work on one tile.
    parallel: bool,
    /// Whether one thread may guess while another confirms, and helps when it has to wait.
    pipelined: bool,
    /// Where values have been dropped, a split is at hand only if its smaller part is less than this.
    depth: Option<usize>,
}

/// The working state. All of it can be rebuilt from the values.
pub(super) struct Splitting {
    moves: Moves,
    tuning: Tuning,
    census: Census,
    probes: Probes,
    kernel: Kernel,
    /// The number of heaps at which the kernel is chosen anew.
    next_review: usize,
    /// How many heaps were rare at the last review.
    reviewed_rare: usize,
    /// The estimated cycles a heap.
    cost: f64,
    work_done: f64,
    pool: Option<ThreadPool>,
    depth: Option<usize>,
}

impl Splitting {
    pub fn new(rule: &HeapRule, tuning: Tuning) -> Self {
        Self::of(Moves::of(rule), tuning)
    }

    fn of(moves: Moves, tuning: Tuning) -> Self {
        Self {
            moves,
            tuning,
            census: Census::default(),
            probes: Probes::default(),
            kernel: Kernel::Marking(Marking::default()),
            next_review: TILE,
            reviewed_rare: 0,
            cost: 1.0,
            work_done: 0.0,
            pool: None,
            depth: None,
        }
    }

    /// For values that lack those between the first `depth` and the latest. It keeps to the sparse kernel.
    pub fn shallow(settled: &Settled, depth: usize, values: &Values, tuning: Tuning, limits: &Limits) -> Result<Self> {
        let Settled { moves, setup, .. } = settled;
        let guesser = with_cells!(values, cells => Guesser::new(moves, setup.colouring, setup.words, cells, limits))?;
        let kernel = Kernel::Sparse(Box::new(Sparse::new(guesser, depth)));
        Ok(Self {
            kernel,
            next_review: usize::MAX,
            cost: setup.cost,
            depth: Some(depth),
            ..Self::of(moves.clone(), tuning)
        })
    }

    /// Tells that the latest values have moved down by so many places, a whole number of tiles.
    pub fn drop_heaps(&mut self, count: usize) {
        self.probes.drop_heaps(count);
        if let Kernel::Sparse(sparse) = &mut self.kernel {
            sparse.drop_heaps(count);
        }
    }

    /// Computes a few milliseconds' worth of heaps: at least one, and not much beyond `wanted`. It is false if it has
    /// come to a heap that needs values that were dropped.
    ///
    /// After that or an error, `values` holds only confirmed values, and this state must not be used again.
    pub fn advance(&mut self, values: &mut Values, wanted: usize, limits: &Limits) -> Result<bool> {
        let known = values.len();
        if known >= self.next_review {
            with_cells!(&*values, cells => self.review(cells, limits))?;
        }
        self.start_threads(limits.threads());
        let parallel = self.cost >= LEAST_COST_TO_SHARE.min(self.tuning.work_before_threads);
        let pool = self.pool.as_ref().filter(|_| match self.kernel {
            Kernel::Sparse(_) => true,
            // Copying leaves only the confirmation, which is too light to share.
            Kernel::Repeating(_) => false,
            _ => parallel,
        });
        let step = STEP_COST / self.cost;
        let pipelined = pool.is_some() && matches!(self.kernel, Kernel::Sparse(_));
        let end = known + (if pool.is_some() { STEPS_WITH_THREADS * step } else { step }) as usize;
        let end = end.min(wanted).min(self.next_review).max(known + 1);
        let context = Context {
            moves: &self.moves,
            isa: self.tuning.isa,
            limits,
            parallel: pool.is_some() && parallel,
            pipelined,
            depth: self.depth,
        };
        let mut run = || run_kernel(context, &mut self.kernel, &mut self.probes, values, end);
        let suited = match pool {
            Some(pool) if pipelined => pool.install(run),
            Some(pool) => {
                let mut suited = Ok(true);
                pool.install(|| team::run([&mut || suited = run()]));
                suited
            }
            None => run(),
        }?;
        if !suited {
            (self.kernel, self.next_review) = (Kernel::Dense, 0);
        }
        self.work_done += (values.len() - known) as f64 * self.cost;
        Ok(suited || self.depth.is_none())
    }

    /// Chooses the kernel and the colouring for the heaps to come.
    fn review<T: Cell>(&mut self, cells: &[T], limits: &Limits) -> Result<()> {
        self.next_review = cells.len() + cells.len() / 8;
        let sparsest = match &self.kernel {
            Kernel::Repeating(_) => return Ok(()),
            // With no new rare heap, no other colouring can have caught up.
            Kernel::Sparse(sparse) if sparse.guesser.rare_heaps() == self.reviewed_rare => {
                // A shift takes a few cycles to try, so this is a few hundredths of the work since the last review.
                let longest = (cells.len() as f64 * self.cost / 1000.0) as usize;
                if let Some(repeating) =
                    Repeating::find(&sparse.guesser, self.moves.largest_take(), cells, longest, limits)?
                {
                    self.kernel = Kernel::Repeating(repeating);
                    return Ok(());
                }
                Some((sparse.guesser.colouring(), self.reviewed_rare))
            }
            _ => {
                self.census.update(cells);
                self.census.sparsest(&self.moves)
            }
        };
        self.reviewed_rare = sparsest.map_or(0, |(_, rare)| rare);
        let setup = sparsest
            .filter(|_| cells.len() > self.moves.largest_take())
            .map(|(colouring, rare)| strategy::sparse_setup(&self.moves, cells, colouring, rare));
        let marking = (Method::Marking, strategy::marking_cost(self.tuning.isa, &self.moves, cells));
        let dense = (Method::Dense, strategy::dense_cost(&self.moves, cells, self.probes.dense_cost));
        let others = [Some(dense), setup.map(|setup| (Method::Sparse, setup.cost))];
        let rank = |(method, cost)| (Some(method) != self.tuning.forced, cost);
        let (method, cost) =
            others.into_iter().flatten().fold(marking, |best, next| if rank(next) < rank(best) { next } else { best });
        match (method, setup, &self.kernel) {
            (Method::Marking, _, Kernel::Marking(_)) => {}
            (Method::Marking, ..) => self.kernel = Kernel::Marking(Marking::default()),
            (Method::Sparse, Some(setup), Kernel::Sparse(sparse))
                if (sparse.guesser.colouring(), sparse.guesser.words()) == (setup.colouring, setup.words) => {}
            (Method::Sparse, Some(setup), _) => {
                // Frees the old history before the new one is made.
                self.kernel = Kernel::Dense;
                let guesser = Guesser::new(&self.moves, setup.colouring, setup.words, cells, limits)?;
                self.kernel = Kernel::Sparse(Box::new(Sparse::new(guesser, setup.rare_gap)));
            }
            _ => self.kernel = Kernel::Dense,
        }
        self.cost = cost;
        Ok(())
    }

    /// Starts threads once the work done says that they will pay.
    fn start_threads(&mut self, threads: usize) {
        let threads = threads.min(MOST_THREADS);
        self.pool.take_if(|pool| pool.current_num_threads() > threads);
        if threads > 1 && self.pool.is_none() && self.work_done >= self.tuning.work_before_threads {
            let threads = std::thread::available_parallelism().map_or(threads, |cores| threads.min(cores.get()));
            self.pool = if threads > 1 { threads::pool(threads) } else { None };
        }
    }
}

/// Extends `values` toward `end` heaps, or further where the kernel works in tiles. Returns whether it can go on.
fn run_kernel(
    context: Context,
    kernel: &mut Kernel,
    probes: &mut Probes,
    values: &mut Values,
    end: usize,
) -> Result<bool> {
    let tile_end = end.next_multiple_of(TILE);
    match kernel {
        Kernel::Marking(marking) => marking.extend(context, values, end)?,
        Kernel::Repeating(repeating) => return repeating.extend(context, probes, values, tile_end),
        Kernel::Dense => {
            while values.len() < end {
                dense::finish_tile(context, probes, values)?;
            }
        }
        Kernel::Sparse(sparse) => {
            if !sparse.extend(context, probes, values, tile_end)? {
                // The next review may choose this kernel again, so the step must get somewhere.
                if context.depth.is_none() {
                    dense::finish_tile(context, probes, values)?;
                }
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// The sparsest colouring of `cells`, if it leaves at most an eighth of them rare.
pub(super) fn sparse_space<T: Cell>(rule: &HeapRule, cells: &[T]) -> Option<SparseSpace> {
    let mut census = Census::default();
    census.update(cells);
    let (colouring, rare) = census.sparsest(&Moves::of(rule)).filter(|&(_, rare)| rare <= cells.len() / 8)?;
    Some(SparseSpace {
        mask: colouring.mask as u32,
        with_heap_parity: colouring.take_parity.is_some(),
        rare,
        last_rare: (1..cells.len()).rfind(|&heap| !colouring.is_common(heap, cells[heap].get())).unwrap_or(0),
    })
}
