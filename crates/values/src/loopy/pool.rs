//! The workspace of one operation on one side. Each stopper is in it once, in canonical form.

use base::digraph::Digraph;
use base::error::{Error, Result};
use base::limits::Limits;
use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::order::Claim;
use super::side::Side;
use crate::{Arena, Player, Value};

/// The most positions in the sum of two sides.
pub(super) const MAX_SUM: usize = 100_000;
const LITTLE_PATIENCE: usize = 500;

/// A game: a finite value, or a node of the graph at hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Link {
    Finite(Value),
    Node(u32),
}

impl Link {
    pub fn finite(self) -> Option<Value> {
        if let Self::Finite(value) = self { Some(value) } else { None }
    }
}

/// Left's options and Right's.
pub(super) type Links = [Vec<Link>; 2];

/// An option in a list of positions whose values are sought: a game that is known, or one of the list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum To<G> {
    Known(G),
    Open(u32),
}

impl<G> To<G> {
    /// The game, where `open` gives those of the list.
    pub fn known_or(self, open: impl FnOnce(u32) -> G) -> G {
        match self {
            Self::Known(game) => game,
            Self::Open(index) => open(index),
        }
    }

    pub fn open(&self) -> Option<u32> {
        if let Self::Open(index) = self { Some(*index) } else { None }
    }
}

/// Left's options and Right's, in such a list.
pub type Row<G> = [Vec<To<G>>; 2];

pub(super) fn map_row<A: Copy, B>(row: &[Vec<A>; 2], mut map: impl FnMut(A) -> B) -> [Vec<B>; 2] {
    row.each_ref().map(|options| options.iter().copied().map(&mut map).collect())
}

/// The components of a list of positions, each after those that it leads to.
pub(super) fn components(rows: &[Row<Link>], limits: &Limits) -> Result<Vec<Vec<u32>>> {
    if rows.len() == 1 {
        return Ok(vec![vec![0]]);
    }
    Digraph::of(rows.iter().map(|row| row.iter().flatten().filter_map(To::open)), limits)?.components(limits)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// A stopper that is being simplified, and may yet turn out to be finite.
    Draft,
    Canonical,
    /// No stopper was found that equals it. This one is at least as good for the favoured player.
    NonStopper(Link),
}

pub(super) struct Node {
    pub options: Links,
    pub kind: Kind,
}

pub(super) struct Pool<'a> {
    pub arena: &'a Arena,
    /// Who wins endless play: Left on the onside.
    pub favoured: Player,
    /// The first two are `on` and `off`.
    pub nodes: Vec<Node>,
    /// How many nodes are being simplified.
    pub drafts: usize,
    /// The stopper that has these options, each side in ascending order.
    pub by_options: HashMap<Links, Link>,
    /// The canonical nodes that lie on cycles, by a hash of their first moves.
    pub on_cycles: HashMap<u64, Vec<u32>>,
    pub claims: HashMap<Claim, bool>,
    /// How many comparisons of positions may be spent on finding stoppers for one cycle.
    pub patience: usize,
}

impl<'a> Pool<'a> {
    pub fn new(arena: &'a Arena, favoured: Player) -> Self {
        let (nodes, by_options, on_cycles, claims) = Default::default();
        let mut pool = Self { arena, favoured, nodes, drafts: 0, by_options, on_cycles, claims, patience: usize::MAX };
        for player in Player::BOTH {
            let mut options = Links::default();
            options[player as usize].push(Self::best_for(player));
            pool.by_options.insert(options.clone(), Self::best_for(player));
            pool.nodes.push(Node { options, kind: Kind::Canonical });
            let fingerprint = pool.fingerprint(Self::best_for(player));
            pool.on_cycles.insert(fingerprint, vec![player as u32]);
        }
        pool
    }

    /// `on` or `off`.
    pub fn best_for(player: Player) -> Link {
        Link::Node(player as u32)
    }

    /// `None` for a finite value.
    pub fn kind(&self, link: Link) -> Option<Kind> {
        if let Link::Node(node) = link { Some(self.nodes[node as usize].kind) } else { None }
    }

    pub fn is_non_stopper(&self, link: Link) -> bool {
        matches!(self.kind(link), Some(Kind::NonStopper(_)))
    }

    pub fn options(&self, link: Link, player: Player) -> Result<Vec<Link>> {
        Ok(match link {
            Link::Finite(value) => self.arena.options(value, player)?.iter().copied().map(Link::Finite).collect(),
            Link::Node(node) => self.nodes[node as usize].options[player as usize].clone(),
        })
    }

    /// Whether `link` is a number in which nobody need move while `beside` is there, as that is no number.
    pub fn is_avoided(&self, link: Link, beside: Link) -> bool {
        link.finite().is_some_and(|value| self.arena.is_number(value)) && self.kind(beside) == Some(Kind::Canonical)
    }

    /// Makes a node of each row, and gives the number of the first.
    pub fn push(&mut self, rows: &[Row<Link>], kind: impl Fn(usize) -> Kind) -> Result<u32> {
        let first = self.nodes.len() as u32;
        for (index, row) in rows.iter().enumerate() {
            let options = map_row(row, |to| to.known_or(|index| Link::Node(first + index)));
            self.arena.limits.push(&mut self.nodes, Node { options, kind: kind(index) })?;
        }
        Ok(first)
    }

    /// Solves each component of the rows, once its options outside itself are known.
    pub fn by_components(
        &mut self,
        rows: &[Row<Link>],
        solve: impl Fn(&mut Self, &[Row<Link>]) -> Result<Vec<Link>>,
    ) -> Result<Vec<Link>> {
        let mut found = vec![To::Open(0); rows.len()];
        let mut links = vec![Link::Finite(Value::ZERO); rows.len()];
        for component in components(rows, &self.arena.limits)? {
            self.arena.limits.check()?;
            (0..).zip(&component).for_each(|(place, &index)| found[index as usize] = To::Open(place));
            let local = |to: To<Link>| to.open().map_or(to, |index| found[index as usize]);
            let own: Vec<_> = component.iter().map(|&index| map_row(&rows[index as usize], local)).collect();
            for (&index, link) in component.iter().zip(solve(self, &own)?) {
                (found[index as usize], links[index as usize]) = (To::Known(link), link);
            }
        }
        Ok(links)
    }

    pub fn import(&mut self, side: &Side) -> Result<Link> {
        let Link::Node(root) = side.root else { return Ok(side.root) };
        let to = |link| if let Link::Node(index) = link { To::Open(index) } else { To::Known(link) };
        let rows: Vec<_> = side.nodes.iter().map(|options| map_row(options, to)).collect();
        // What stoppers it has were found when it was made.
        let links = if side.is_stopper {
            self.by_components(&rows, Self::intern)?
        } else {
            self.sides_with_patience(&rows, 0)?
        };
        Ok(links[root as usize])
    }

    pub fn export(&self, root: Link) -> Result<Side> {
        Side::extract(root, |node| &self.nodes[node as usize].options, !self.is_non_stopper(root), self.arena)
    }

    /// This side of the sum.
    pub fn add(&mut self, a: Link, b: Link) -> Result<Link> {
        if let Some(sum) = self.plain_sum(a, b)? {
            return Ok(sum);
        }
        let (mut pairs, mut rows) = (IndexSet::<_, FixedState>::from_iter([[a, b]]), Vec::new());
        while let Some(&pair) = pairs.get_index(rows.len()) {
            self.arena.limits.check()?;
            if pairs.len() > MAX_SUM {
                return Err(Error::input(format!("a sum of loopy values has at most {MAX_SUM} positions")));
            }
            let mut row = Row::default();
            for (player, term) in itertools::iproduct!(Player::BOTH, 0..2) {
                if self.is_avoided(pair[term], pair[1 - term]) {
                    continue;
                }
                for option in self.options(pair[term], player)? {
                    let next = [option.min(pair[1 - term]), option.max(pair[1 - term])];
                    let to = match self.plain_sum(next[0], next[1])? {
                        Some(sum) => To::Known(sum),
                        None => To::Open(pairs.insert_full(next).0 as u32),
                    };
                    self.arena.limits.push(&mut row[player as usize], to)?;
                }
            }
            rows.push(row);
        }
        // With a term that equals no stopper the sum seldom does, and the search for one only makes larger bounds.
        let patience = if self.is_non_stopper(a) || self.is_non_stopper(b) { LITTLE_PATIENCE } else { usize::MAX };
        Ok(self.sides_with_patience(&rows, patience)?[0])
    }

    fn sides_with_patience(&mut self, rows: &[Row<Link>], patience: usize) -> Result<Vec<Link>> {
        let usual = std::mem::replace(&mut self.patience, patience);
        self.sides_of(rows).inspect(|_| self.patience = usual)
    }

    /// The sum, if it takes no look at the options of a node.
    fn plain_sum(&self, a: Link, b: Link) -> Result<Option<Link>> {
        let [best, worst] = [self.favoured, self.favoured.opponent()].map(Self::best_for);
        Ok(match (a.min(b), a.max(b)) {
            (Link::Finite(a), Link::Finite(b)) => Some(Link::Finite(self.arena.add(a, b)?)),
            (Link::Finite(Value::ZERO), other) => Some(other),
            (Link::Finite(_), other) if other == worst => Some(worst),
            _ => (a == best || b == best).then_some(best),
        })
    }
}
