//! The canonical form of a stopper: no option is dominated or reversible, and no two positions are equal.

use std::hash::BuildHasher;

use base::error::Result;
use foldhash::quality::FixedState;
use smallvec::SmallVec;

use super::pool::{Kind, Link, Links, Pool, Row, To, components, map_row};
use crate::canonical::keep_best_by;
use crate::{Options, Player};

impl Pool<'_> {
    /// The stopper with these options, which are stoppers.
    pub fn make(&mut self, mut options: Links) -> Result<Link> {
        if let Some(value) = self.as_finite(&options)? {
            return Ok(value);
        }
        put_in_order(&mut options);
        if let Some(&known) = self.by_options.get(&options) {
            return Ok(known);
        }
        let made = self.reduce_and_intern(&[map_row(&options, To::Known)])?[0];
        self.by_options.insert(options, made);
        Ok(made)
    }

    /// The canonical forms of a component in which no cycle alternates, and whose other options are stoppers.
    pub fn simplify(&mut self, rows: &[Row<Link>]) -> Result<Vec<Link>> {
        match rows {
            [row] if row.iter().flatten().all(|to| to.open().is_none()) => {
                Ok(vec![self.make(map_row(row, |to| to.known_or(|_| unreachable!("no option is open"))))?])
            }
            _ => self.reduce_and_intern(rows),
        }
    }

    /// The same for rows that have no dominated or reversible option.
    pub fn intern(&mut self, rows: &[Row<Link>]) -> Result<Vec<Link>> {
        let first = self.push(rows, |_| Kind::Draft)?;
        self.drafts = rows.len();
        self.intern_drafts(first)
    }

    fn reduce_and_intern(&mut self, rows: &[Row<Link>]) -> Result<Vec<Link>> {
        let first = self.push(rows, |_| Kind::Draft)?;
        self.drafts = rows.len();
        // No step changes the value of any node, so what is known of their order stays true.
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (node, player) in itertools::iproduct!(first..self.nodes.len() as u32, Player::BOTH) {
                self.drop_dominated(node, player)?;
                while self.bypass_one(node, player)? {
                    self.drop_dominated(node, player)?;
                    changed = rows.iter().flatten().flatten().any(|to| to.open().is_some());
                }
            }
        }
        self.intern_drafts(first)
    }

    /// Among the options that are stoppers, keeps only the best.
    pub fn drop_dominated(&mut self, node: u32, player: Player) -> Result<()> {
        let options = self.options(Link::Node(node), player)?.into_iter();
        let (others, mut stoppers): (SmallVec<[_; 8]>, SmallVec<[_; 8]>) =
            options.partition(|&option| self.is_non_stopper(option));
        self.arena.limits.check()?;
        keep_best_by(&mut stoppers, |a, b| self.arena.limits.check().and_then(|()| self.prefers(player, a, b)))?;
        self.nodes[node as usize].options[player as usize] = stoppers.into_iter().chain(others).collect();
        Ok(())
    }

    fn bypass_one(&mut self, node: u32, player: Player) -> Result<bool> {
        for (index, option) in self.options(Link::Node(node), player)?.into_iter().enumerate() {
            for reply in self.options(option, player.opponent())? {
                if self.prefers(player, Link::Node(node), reply)? {
                    let onward = self.options(reply, player)?;
                    self.nodes[node as usize].options[player as usize].splice(index..=index, onward);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Finds the drafts from `first` on among the finite values and the canonical nodes, or adds them to those.
    fn intern_drafts(&mut self, first: u32) -> Result<Vec<Link>> {
        let to = |link| match link {
            Link::Node(node) if node >= first => To::Open(node - first),
            _ => To::Known(link),
        };
        let rows: Vec<_> = self.nodes[first as usize..].iter().map(|node| map_row(&node.options, to)).collect();
        let mut links: Vec<_> = (first..self.nodes.len() as u32).map(Link::Node).collect();
        for component in components(&rows, &self.arena.limits)? {
            let relink = |pool: &mut Self, links: &[Link]| {
                for &index in &component {
                    let options = &mut pool.nodes[(first + index) as usize].options;
                    *options = map_row(&rows[index as usize], |to| to.known_or(|index| links[index as usize]));
                    put_in_order(options);
                }
            };
            relink(self, &links);
            match component[..] {
                [only] if rows[only as usize].iter().flatten().all(|to| to.open() != Some(only)) => {
                    let options = &self.nodes[(first + only) as usize].options;
                    if let Some(known) = self.as_finite(options)?.or_else(|| self.by_options.get(options).copied()) {
                        links[only as usize] = known;
                    }
                }
                _ => {
                    for &index in &component {
                        links[index as usize] = self.first_equal_on_a_cycle(first + index)?;
                    }
                    relink(self, &links);
                }
            }
            for &index in component.iter().filter(|&&index| links[index as usize] == Link::Node(first + index)) {
                let node = &mut self.nodes[(first + index) as usize];
                node.kind = Kind::Canonical;
                self.by_options.insert(node.options.clone(), Link::Node(first + index));
            }
        }
        self.drafts = 0;
        Ok(links)
    }

    fn first_equal_on_a_cycle(&mut self, node: u32) -> Result<Link> {
        let (link, fingerprint) = (Link::Node(node), self.fingerprint(Link::Node(node)));
        for other in self.on_cycles.get(&fingerprint).cloned().unwrap_or_default().into_iter().map(Link::Node) {
            if self.at_most(link, other)? && self.at_most(other, link)? {
                return Ok(other);
            }
        }
        self.on_cycles.entry(fingerprint).or_default().push(node);
        Ok(link)
    }

    /// A hash of the first moves. Equal stoppers with no dominated or reversible option have equal options, and so
    /// share it.
    pub fn fingerprint(&self, link: Link) -> u64 {
        self.fingerprint_to_depth(link, 3)
    }

    fn fingerprint_to_depth(&self, link: Link, depth: u32) -> u64 {
        let sum = |options: &Vec<Link>| {
            options.iter().fold(0u64, |sum, &option| sum.wrapping_add(self.fingerprint_to_depth(option, depth - 1)))
        };
        match link {
            Link::Finite(value) => FixedState::default().hash_one(value),
            Link::Node(_) if depth == 0 => 1,
            Link::Node(node) => FixedState::default().hash_one(self.nodes[node as usize].options.each_ref().map(sum)),
        }
    }

    fn as_finite(&self, options: &Links) -> Result<Option<Link>> {
        let values = |links: &Vec<Link>| links.iter().map(|link| link.finite()).collect::<Option<Options>>();
        let [Some(left), Some(right)] = options.each_ref().map(values) else { return Ok(None) };
        Ok(Some(Link::Finite(self.arena.make(&mut [left, right])?)))
    }
}

fn put_in_order(options: &mut Links) {
    for links in options {
        links.sort_unstable();
        links.dedup();
    }
}
