//! Virtual connections, by Anshelevich's H-search, from each of a player's groups to the other groups and to cells.
//!
//! A connection is known by its carrier, the empty cells that it needs. A full one holds even if the opponent moves
//! first, and a semi-connection if its owner does. Two full ones in a row make a full one across a group, and a
//! semi-connection across a cell. Semi-connections with no cell in common to all make a full one.

use super::field::{Cells, Field, each};

/// Groups are numbered after the cells.
const CELLS: usize = 64;
const MOST_FULL: usize = 6;
const MOST_SEMI: usize = 12;

/// How a player's two sides are joined.
pub(super) enum Threat {
    Full(Cells),
    /// There may be none.
    Semi(Vec<Cells>),
}

#[derive(Clone, Default)]
struct Pair {
    full: [Cells; MOST_FULL],
    semi: [Cells; MOST_SEMI],
    fulls: u8,
    /// How many of the full ones have been combined with the others.
    used: u8,
    semis: u8,
}

/// Kept between searches for its memory.
#[derive(Default)]
pub(super) struct Connections {
    /// For each group and each cell or later group.
    pairs: Vec<Pair>,
    groups: usize,
    /// The group and the other end of each full connection, in the order found.
    found: Vec<(u8, u8)>,
}

impl Connections {
    pub fn between_sides(&mut self, field: &Field, player: usize) -> Threat {
        let (groups, links) = (&field.groups[player], field.links(player).of);
        self.groups = groups.len();
        let pairs = self.groups * (CELLS + self.groups);
        self.pairs.resize(pairs.max(self.pairs.len()), Pair::default());
        self.found.clear();
        for group in 0..self.groups {
            for end in each(field.empty).chain(CELLS..CELLS + self.groups) {
                let pair = self.pair(group, end);
                (pair.fulls, pair.used, pair.semis) = (0, 0, 0);
            }
        }
        for (group, &beside) in
            groups.iter().enumerate().filter(|&(group, beside)| group < 2 || beside.count_ones() > 1)
        {
            each(beside).for_each(|cell| self.add_full(group, cell, 0));
        }
        let mut bridged = [0; CELLS];
        for cell in each(field.empty) {
            let (_, twice) =
                each(links[cell]).fold((0, 0), |(once, twice), step| (once | links[step], twice | once & links[step]));
            bridged[cell] = twice & !links[cell] & !(1 << cell);
        }

        let mut done = 0;
        while let Some(&(group, end)) = self.found.get(done).filter(|_| self.pairs[CELLS + 1].fulls == 0) {
            let (group, end) = (usize::from(group), usize::from(end));
            let pair = self.pair(group, end);
            let carrier = pair.full[usize::from(pair.used)];
            pair.used += 1;
            done += 1;
            if pair.full[usize::from(pair.used)..usize::from(pair.fulls)].iter().any(|later| later & !carrier == 0) {
                continue;
            }
            if let Some(other) = end.checked_sub(CELLS) {
                self.across_group(group, other, carrier, field.empty);
                self.across_group(other, group, carrier, field.empty);
                continue;
            }
            let with_key = carrier | 1 << end;
            each(links[end] & !carrier & !groups[group]).for_each(|cell| self.add_semi(group, cell, with_key));
            for cell in each(bridged[end] & !carrier & !groups[group]) {
                let mut steps = each(links[end] & links[cell] & !carrier);
                if let (Some(first), Some(second)) = (steps.next(), steps.next()) {
                    self.add_semi(group, cell, with_key | 1 << first | 1 << second);
                }
            }
            for other in (0..self.groups).filter(|&other| other != group) {
                self.beside(other, end, carrier, |this, more| this.add_semi(group, CELLS + other, with_key | more));
                if group >= 2 {
                    self.beside(group, CELLS + other, with_key, |this, more| this.add_full(other, end, carrier | more));
                }
            }
        }
        let sides = self.pair(0, CELLS + 1);
        match sides.full[..sides.fulls.into()].iter().min_by_key(|carrier| carrier.count_ones()) {
            Some(&carrier) => Threat::Full(carrier),
            None => Threat::Semi(sides.semi[..sides.semis.into()].into()),
        }
    }

    #[inline]
    fn pair(&mut self, group: usize, end: usize) -> &mut Pair {
        let (group, end) =
            if end >= CELLS && end - CELLS < group { (end - CELLS, CELLS + group) } else { (group, end) };
        &mut self.pairs[group * (CELLS + self.groups) + end]
    }

    /// Visits the carriers of the full connections already used that keep clear of `taken`.
    #[inline]
    fn beside(&mut self, group: usize, end: usize, taken: Cells, mut visit: impl FnMut(&mut Self, Cells)) {
        for index in 0..self.pair(group, end).used.into() {
            let carrier = self.pair(group, end).full[index];
            if carrier & taken == 0 {
                visit(self, carrier);
            }
        }
    }

    /// Carries a connection on from `middle`. Going by way of a side would add much work and little else.
    fn across_group(&mut self, group: usize, middle: usize, carrier: Cells, empty: Cells) {
        let others = (0..self.groups).filter(|&other| other != group && other != middle).map(|other| CELLS + other);
        for end in each(empty & !carrier).chain(others).take_while(|_| middle >= 2) {
            self.beside(middle, end, carrier, |this, more| this.add_full(group, end, carrier | more));
        }
    }

    fn add_full(&mut self, group: usize, end: usize, carrier: Cells) {
        let pair = self.pair(group, end);
        let fulls = usize::from(pair.fulls);
        if fulls < MOST_FULL && pair.full[..fulls].iter().all(|known| known & !carrier != 0) {
            pair.full[fulls] = carrier;
            pair.fulls += 1;
            self.found.push((group as u8, end as u8));
        }
    }

    fn add_semi(&mut self, group: usize, end: usize, carrier: Cells) {
        let pair = self.pair(group, end);
        let mut known = pair.full[..pair.fulls.into()].iter().chain(&pair.semi[..pair.semis.into()]);
        if usize::from(pair.fulls) == MOST_FULL || known.any(|known| known & !carrier == 0) {
            return;
        }
        let (mut kept, mut common) = (0, !0);
        for index in 0..pair.semis.into() {
            let other = pair.semi[index];
            pair.semi[kept] = other;
            if carrier & !other != 0 {
                kept += 1;
                common &= other;
            }
        }
        let others = pair.semi;
        pair.semis = (kept + 1).min(MOST_SEMI) as u8;
        if kept < MOST_SEMI {
            pair.semi[kept] = carrier;
        } else if let Some(largest) = pair.semi.iter_mut().max_by_key(|other| other.count_ones())
            && (carrier.count_ones() < largest.count_ones() || common & !carrier != 0)
        {
            *largest = carrier;
        }
        if common & carrier != 0 {
            return;
        }
        // From each partner in turn, go on with whichever leaves the fewest cells in common.
        for &partner in others[..kept].iter().filter(|&partner| carrier & !partner != 0) {
            let (mut common, mut union) = (carrier & partner, carrier | partner);
            while common != 0 {
                let cost = |&&other: &&Cells| (other & common).count_ones() << 8 | (other & !union).count_ones();
                let best = others[..kept].iter().min_by_key(cost).expect("some partner misses each common cell");
                (common, union) = (common & best, union | best);
            }
            self.add_full(group, end, union);
        }
    }
}
