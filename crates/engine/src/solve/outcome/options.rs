//! The options of one node, as a [`Tree`] lists them and the table knows them.

use std::ops::Range;

use base::error::Result;
use base::limits::Limits;

use super::guide::{Guess, Guide};
use super::key_map::hash_of;
use super::table::{Address, Half, Known, View};
use super::{Table, Tree};
use crate::rules::{Flow, Lab, Stop, Technique, stopped_early};
use crate::solve::journal::Shelf;

/// Added to the nimber of an option for each part of it whose number is not known. No number comes near it.
const UNKNOWN_PART: u64 = 1 << 32;

/// A node goes in the journal if it took so many positions, or had so many moves.
const WORTH_KEEPING: u64 = 64;

/// Each option is a sum of nodes, its parts, and a nimber. The question is whether any has the Grundy number `star`.
pub struct Options<'a> {
    pub(super) table: View<'a>,
    tree: &'a dyn Tree,
    lab: &'a Lab<'a>,
    /// It is borrowed from the table when it is first needed.
    guide: Option<Box<Guide>>,
    shelf: Option<Shelf<'a>>,
    star: u32,
    /// Of the node itself.
    pub(super) known: Known,
    /// Whether the node has the number, or else a lower one, once that is settled.
    answer: Option<bool>,
    /// The nimber of each option, with the numbers of its parts added as they are found.
    stars: Vec<u64>,
    pub(super) parts: Vec<Part>,
    pub(super) words: Vec<u64>,
    /// How many options and parts have been looked up among the known numbers.
    looked_at: (usize, usize),
    /// The moves that earlier listings have dealt with, and those that this one has come to.
    moves: Range<u64>,
    /// A listing may end when it has so many open parts.
    enough: usize,
    is_cut_short: bool,
}

#[derive(Clone)]
pub(super) struct Part {
    key: Range<u32>,
    pub hash: u64,
    pub option: u32,
    pub hardness: u32,
    pub known: Known,
    /// Whether its option is only a cheaper way to win, which another one covers.
    pub is_optional: bool,
}

/// Its key, the number that is asked about, and what is known of it.
pub(super) type Node<'k> = (&'k [u64], u32, Known);

/// What a listing of the options has shown.
pub(super) enum Listing {
    /// Whether the node has the number.
    Settled(bool),
    /// The parts that are left in `Options::parts` have to be searched. Then the listing goes on from this move, if any.
    Open(Option<u32>),
}

impl<'a> Options<'a> {
    pub(super) fn new(tree: &'a dyn Tree, table: &'a Table, lab: &'a Lab<'a>) -> Self {
        let (known, answer, stars, parts, words, looked_at, moves) = Default::default();
        let (guide, star, enough, is_cut_short) = Default::default();
        let (table, shelf) = (View::of(table), Shelf::open(|| tree.portable_name(), lab));
        Self {
            table,
            tree,
            lab,
            guide,
            shelf,
            star,
            known,
            answer,
            stars,
            parts,
            words,
            looked_at,
            moves,
            enough,
            is_cut_short,
        }
    }

    pub(super) fn guide(&mut self) -> &mut Guide {
        self.guide.get_or_insert_with(|| self.table.table.guides.take())
    }

    pub(super) fn guess(&mut self, node: &[u64]) -> Result<Guess> {
        let (tree, lab, guide) = (self.tree, self.lab, self.guide());
        tree.describe(node, &mut guide.features, lab).map(|()| guide.guess())
    }

    pub(super) fn learn(&mut self, node: &[u64], is_lost: bool, positions: u64) -> Result<()> {
        let (tree, lab) = (self.tree, self.lab);
        if tree.has_features() && lab.uses(Technique::Learning) {
            let guide = self.guide();
            tree.describe(node, &mut guide.features, lab)?;
            guide.learn(is_lost, positions);
        }
        Ok(())
    }

    /// Stores what a search of so many positions has found.
    #[inline]
    pub(super) fn store(&mut self, address: Address, known: Known, positions: u64) {
        self.table.set(address, known, positions, self.lab.limits);
        if self.shelf.is_some() && positions.max(self.moves.end) >= WORTH_KEEPING {
            self.keep(address.key, known);
        }
    }

    pub(super) fn keep(&mut self, node: &[u64], known: Known) {
        let Self { shelf, tree, lab, .. } = self;
        shelf.iter_mut().for_each(|shelf| shelf.put(known.0, &mut |spelling| tree.spell(node, spelling, lab)));
    }

    /// Puts in the table what an earlier run knew of a node, and tells whether that is news.
    pub(super) fn recall(&mut self, node: &[u64]) -> bool {
        let Self { shelf: Some(shelf), table, tree, lab, .. } = self else { return false };
        let Some(kept) = shelf.get(&mut |spelling| tree.spell(node, spelling, lab)) else { return false };
        let address = Address::new(node, tree.slot(node, lab));
        let known = table.get(address);
        table.set(address, known.and(Known(kept)), WORTH_KEEPING, lab.limits);
        known.and(Known(kept)) != known
    }

    /// Lists the options of a node from the move `first` on, until it is settled or has `enough` open parts.
    pub(super) fn list(&mut self, node: Node, first: u32, enough: usize) -> Flow<Listing> {
        let listing = self.list_unsifted(node, first, enough)?;
        if let Listing::Open(_) = listing {
            self.sift();
        }
        Ok(listing)
    }

    /// Lists them all, and keeps those that fail too: they may win beside another heap.
    pub(super) fn list_whole(&mut self, node: Node) -> Flow<Listing> {
        self.list_unsifted(node, 0, usize::MAX)
    }

    fn list_unsifted(&mut self, node: Node, first: u32, enough: usize) -> Flow<Listing> {
        self.enough = enough;
        let listing = self.list_once(node, first)?;
        let mut has_news = false;
        if matches!(listing, Listing::Open(_)) && self.shelf.as_ref().is_some_and(Shelf::has_earlier_work) {
            let (parts, words) = (std::mem::take(&mut self.parts), std::mem::take(&mut self.words));
            for part in parts.iter().filter(|part| part.known.exact().is_none()) {
                has_news |= self.recall(&words[part.key.start as usize..part.key.end as usize]);
            }
            (self.parts, self.words) = (parts, words);
        }
        if has_news { self.list_once(node, first) } else { Ok(listing) }
    }

    fn list_once(&mut self, (key, star, known): Node, first: u32) -> Flow<Listing> {
        (self.star, self.known, self.answer) = (star, known, None);
        (self.moves, self.looked_at, self.is_cut_short) = (first.into()..0, (0, 0), false);
        self.stars.clear();
        self.parts.clear();
        self.words.clear();
        let (tree, lab) = (self.tree, self.lab);
        stopped_early(tree.list_options(key, self, lab).and_then(|()| self.look_after(1)))?;
        if self.answer.is_none() && !self.is_cut_short && self.stars.iter().all(|&star| star < UNKNOWN_PART) {
            self.stars.sort_unstable();
            self.known =
                Known::exactly(self.stars.iter().fold(0, |mex, &star| mex + u32::from(star == u64::from(mex))));
            self.answer = self.known.is(star);
        }
        Ok(self.answer.map_or(Listing::Open(self.is_cut_short.then_some(self.moves.end as u32)), Listing::Settled))
    }

    /// What the open parts of its option have to add up to, for the option to win.
    #[inline]
    pub(super) fn wanted(&self, part: &Part) -> u32 {
        self.star ^ self.stars[part.option as usize] as u32
    }

    #[inline(always)]
    pub(super) fn key(&self, part: &Part) -> &[u64] {
        &self.words[part.key.start as usize..part.key.end as usize]
    }

    /// The nimber of each option, with the numbers of the parts that are known.
    pub(super) fn stars(&self) -> impl ExactSizeIterator<Item = u32> {
        self.stars.iter().map(|&star| star as u32)
    }

    /// Ends the listing with whether the mover loses the node. It is for a tree that is only ever asked that, and such
    /// a tree may also leave out the options that it knows to fail.
    pub fn settle(&mut self, is_lost: bool) -> Flow {
        assert!(self.star == 0, "a game has a hardness for all of its parts or for none");
        self.known = if is_lost { Known::exactly(0) } else { self.known.without(0) };
        self.answer = Some(is_lost);
        Err(Stop::Enough)
    }

    /// Whether the mover loses the node of this slot, if that is known.
    #[inline(always)]
    pub fn is_lost_in_slot(&self, slot: usize) -> Option<bool> {
        self.table.in_slot(slot)?.is(0)
    }

    /// Adds options that have these nimbers and no parts so far, and gives the index of the first.
    #[inline(always)]
    pub fn add(&mut self, stars: &[u64]) -> u32 {
        self.stars.extend_from_slice(stars);
        (self.stars.len() - stars.len()) as u32
    }

    /// Adds a part to an option. `pack` adds its key, which is not empty, to the words that it is given.
    #[inline(always)]
    pub fn add_part(&mut self, option: u32, hardness: u32, pack: impl FnOnce(&mut Vec<u64>) -> Flow) -> Flow {
        let start = self.words.len();
        pack(&mut self.words)?;
        let hash = hash_of(&self.words[start..]);
        self.parts.push(Part {
            key: start as u32..self.words.len() as u32,
            hash,
            option,
            hardness,
            known: Known::default(),
            is_optional: false,
        });
        Ok(())
    }

    /// Adds an option that is one node.
    #[inline(always)]
    pub(super) fn add_whole(&mut self, hardness: u32, is_optional: bool, pack: impl FnOnce(&mut Vec<u64>)) {
        let (start, option) = (self.words.len(), self.add(&[0]));
        pack(&mut self.words);
        let (key, hash) = (start as u32..self.words.len() as u32, hash_of(&self.words[start..]));
        self.parts.push(Part { key, hash, option, hardness, known: Known::default(), is_optional });
    }

    /// Adds a Nim heap to an option that has not been looked up.
    #[inline]
    pub(super) fn add_heap(&mut self, option: u32, size: u32) {
        self.stars[option as usize] ^= u64::from(size);
    }

    /// Adds several parts whose keys have one width. They get no hardness yet.
    #[inline(always)]
    pub fn add_parts<const WIDTH: usize>(&mut self, options: &[u32], keys: &[[u64; WIDTH]]) {
        let first = self.words.len();
        self.words.extend_from_slice(keys.as_flattened());
        self.parts.extend(options.iter().zip(keys).enumerate().map(
            #[inline(always)]
            |(index, (&option, key))| {
                let (start, hash) = ((first + index * WIDTH) as u32, hash_of(key));
                Part {
                    key: start..start + WIDTH as u32,
                    hash,
                    option,
                    hardness: 0,
                    known: Known::default(),
                    is_optional: false,
                }
            },
        ));
    }

    /// Looks up the options that have been added, and ends the listing if one of them wins.
    pub fn look(&mut self) -> Flow {
        self.look_at_keys_of(None)
    }

    /// The same, and quicker if all keys have a `width` that is a constant.
    #[inline(always)]
    pub fn look_at_keys_of(&mut self, width: Option<usize>) -> Flow {
        let Self { table, parts, words, stars, looked_at: (first_option, first_part), .. } = self;
        let key = |part: &Part| &words[part.key.start as usize..][..width.unwrap_or(part.key.len())];
        let parts = &mut parts[*first_part..];
        if let [only] = parts {
            only.known = table.in_half(Half::Exact, Address { key: key(only), hash: only.hash, slot: None });
        } else {
            table.look_up(Half::Exact, parts, key);
        }
        for part in &*parts {
            let total = &mut stars[part.option as usize];
            *total = part.known.exact().map_or(*total + UNKNOWN_PART, |number| *total ^ u64::from(number));
        }
        let (mut known, mut wins) = (self.known, false);
        for &star in &stars[*first_option..] {
            known = known.without(star.min(u32::MAX.into()) as u32);
            wins |= star == u64::from(self.star);
        }
        (self.known, self.looked_at) = (known, (self.stars.len(), self.parts.len()));
        if wins {
            self.answer = Some(false);
            return Err(Stop::Enough);
        }
        self.ask_for_room()
    }

    /// Gives the parts their hardness afterwards, since most listings end with no need of it.
    #[inline(always)]
    pub fn weigh(&mut self, hardness: impl Fn(&[u64]) -> u32) {
        for part in &mut self.parts {
            part.hardness = hardness(&self.words[part.key.start as usize..part.key.end as usize]);
        }
    }

    /// [`Options::look`], if so many options are waiting for it.
    pub fn look_after(&mut self, options: usize) -> Flow {
        if self.stars.len() - self.looked_at.0 < options { Ok(()) } else { self.look() }
    }

    #[inline(always)]
    fn ask_for_room(&mut self) -> Flow {
        if self.words.len() + self.stars.len() > 1 << 16 { self.grow() } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self) -> Flow {
        if self.words.len() > 1 << 31 || self.stars.len() > 1 << 31 {
            return Err(super::too_large().into());
        }
        // The lists double ahead of need, so that the budget is asked first.
        fn grow<T>(items: &mut Vec<T>, limits: &Limits) -> Result<()> {
            let more = if items.len() > items.capacity() / 8 * 7 { items.len() } else { 0 };
            limits.ensure_room::<T>(more).map(|()| items.reserve(more))
        }
        grow(&mut self.words, self.lab.limits)?;
        grow(&mut self.parts, self.lab.limits)?;
        grow(&mut self.stars, self.lab.limits)?;
        Ok(self.lab.limits.check()?)
    }

    /// For a tree that has no order for its moves, and is asked only who wins: whether an earlier listing has dealt
    /// with its next move. Listing them all at once would take memory for each move at each depth.
    #[inline(always)]
    pub fn skips_move(&mut self) -> bool {
        self.moves.end += 1;
        self.moves.end <= self.moves.start
    }

    /// Adds an option of such a tree that is one node. It ends the listing if that wins, or there is enough to search.
    #[inline(always)]
    pub fn add_node(&mut self, pack: impl FnOnce(&mut Vec<u64>) -> Flow) -> Flow {
        let start = self.words.len();
        pack(&mut self.words)?;
        self.look_at_node(start)
    }

    fn look_at_node(&mut self, start: usize) -> Flow {
        let address = Address::new(&self.words[start..], None);
        // Most nodes are won.
        let known = |half| self.table.in_half(half, address).is(0);
        match known(Half::RuledOut).or_else(|| known(Half::Exact)) {
            Some(true) => return self.settle(false),
            Some(false) => {
                self.words.truncate(start);
                return Ok(());
            }
            None => {}
        }
        let (hash, key, option) = (address.hash, start as u32..self.words.len() as u32, self.add(&[UNKNOWN_PART]));
        self.parts.push(Part { key, hash, option, hardness: 0, known: Known::default(), is_optional: false });
        self.looked_at = (self.stars.len(), self.parts.len());
        self.is_cut_short = self.parts.len() >= self.enough && self.moves.end < u32::MAX.into();
        if self.is_cut_short { Err(Stop::Enough) } else { self.ask_for_room() }
    }

    /// Drops the parts whose numbers are known, and the options that are known to fail.
    fn sift(&mut self) {
        let Self { table, parts, words, stars, .. } = self;
        parts.iter().for_each(|part| table.map(Half::RuledOut).prefetch(part.hash));
        retain(parts, |part| part.known.exact().is_none());
        table.look_up(Half::RuledOut, parts, |part| &words[part.key.start as usize..part.key.end as usize]);
        retain(parts, |part| {
            let star = stars[part.option as usize];
            (star >= 2 * UNKNOWN_PART) | part.known.is(self.star ^ star as u32).is_none()
        });
    }
}

impl Drop for Options<'_> {
    fn drop(&mut self) {
        self.guide.take().into_iter().for_each(|guide| self.table.table.guides.give_back(guide));
    }
}

/// It has no branch, since which parts are kept cannot be foreseen.
#[inline(always)]
fn retain(parts: &mut Vec<Part>, is_kept: impl Fn(&Part) -> bool) {
    let mut kept = 0;
    for index in 0..parts.len() {
        let part = parts[index].clone();
        let is_kept = is_kept(&part);
        parts[kept] = part;
        kept += usize::from(is_kept);
    }
    parts.truncate(kept);
}
