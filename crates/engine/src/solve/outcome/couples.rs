//! Whether a part has a given Grundy number, by the search of Lemoine and Viennot.
//!
//! A part has the number n exactly when the couple of it and a Nim heap of n is lost, and one winning move in the couple
//! refutes that. Of an option that falls apart, every part but the hardest is replaced by its number, so the search
//! stays on couples. A game opts in by calling [`has_grundy`] from the hook of that name, and must end.

use std::cmp::Reverse;
use std::hash::Hash;

use base::error::Result;
use base::isa::Isa;
use base::number::Count;
use base::stack::with_stack;
use values::Player;

use super::count_position;
use super::effort::Effort;
use super::forgetful::Forgetful;
use crate::rules::{Lab, Method, Name, Ruleset, Stop, Verdict};
use crate::solve::each_part;
use crate::solve::pool::Pool;

/// What the search needs of a game. Only Grundy numbers matter to it, so a game may use any reduction that keeps them.
pub trait Couples: Clone + Eq + Hash + Send + Sync + 'static {
    type Part: Clone + Eq + Hash + Send + Sync + 'static;

    /// Adds the options of a part to `options`, which is empty, a few at a time. After each few it asks `is_enough`.
    /// If it is `#[inline(always)]`, it is compiled for each instruction set.
    fn options(
        &self,
        part: &Self::Part,
        lab: &Lab,
        options: &mut SplitOptions<Self::Part>,
        is_enough: impl FnMut(&mut SplitOptions<Self::Part>) -> bool,
    ) -> Result<()>;

    /// Like `Hints::hardness`, on any scale.
    fn hardness(&self, part: &Self::Part) -> u32;
}

/// The search on a game's own moves, with no reduction.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ByMoves<R>(pub R);

impl<R: Ruleset> Couples for ByMoves<R> {
    type Part = R::State;

    fn options(
        &self,
        part: &R::State,
        lab: &Lab,
        options: &mut SplitOptions<R::State>,
        mut is_enough: impl FnMut(&mut SplitOptions<R::State>) -> bool,
    ) -> Result<()> {
        let walk = self.0.moves(part, Player::EITHER, lab, &mut |_: Name, to: &[R::State]| {
            let option = options.stars.len() as u32;
            options.stars.push(0);
            each_part(&self.0, to, |part| Ok(lab.limits.push(&mut options.parts, (part.clone(), option))?))?;
            if is_enough(options) { Err(Stop::Enough) } else { Ok(()) }
        });
        Stop::settle(walk).map(drop)
    }

    fn hardness(&self, part: &R::State) -> u32 {
        self.0.hardness(part).unwrap_or(0)
    }
}

/// Options, each a sum of parts and a nimber.
pub struct SplitOptions<P> {
    /// The nimber of each option.
    pub stars: Vec<u64>,
    /// In any order, each with the index of its option.
    pub parts: Vec<(P, u32)>,
}

impl<P> Default for SplitOptions<P> {
    fn default() -> Self {
        Self { stars: Vec::new(), parts: Vec::new() }
    }
}

/// Whether a part in normal form has the Grundy number `star`.
pub fn has_grundy<G: Couples>(game: &G, part: &G::Part, star: &Count, lab: &Lab) -> Result<Verdict<bool>> {
    // No part that can be searched has 2^31 options.
    let Some(star) = star.small().filter(|&star| star < Known::EXACT.into()) else {
        return Ok((false, Method::Search));
    };
    let answer = lab.table::<G, Pool<Tables<G::Part>>>(game)?.with(|tables| {
        let (isa, (options, known_of_parts, costs, open)) = (Isa::best(), Default::default());
        let mut search = Search { game, lab, isa, tables, positions: 0, options, known_of_parts, costs, open };
        search.has_grundy(part, star as u32)
    });
    Ok((answer?, Method::Search))
}

/// A part's Grundy number, or else a bit for each small number that it is not.
#[derive(Clone, Copy, Default)]
pub(super) struct Known(u32);

impl Known {
    pub const EXACT: u32 = 1 << 31;

    pub fn exactly(star: u32) -> Self {
        Self(Self::EXACT | star)
    }

    pub fn exact(self) -> Option<u32> {
        self.0.checked_sub(Self::EXACT)
    }

    pub fn is(self, star: u32) -> Option<bool> {
        match self.exact() {
            Some(exact) => Some(exact == star),
            None => (self.0.unbounded_shr(star) & 1 == 1).then_some(false),
        }
    }

    pub fn without(self, star: u32) -> Self {
        Self(self.0 | 1u32.unbounded_shl(star) & !Self::EXACT)
    }

    /// How many numbers are ruled out, if the part's own is not known.
    pub fn ruled_out(self) -> u32 {
        self.0.count_ones()
    }
}

/// A part of an option, whose number is not known.
struct Open<P> {
    part: P,
    hardness: u32,
    option: u32,
    /// What the open parts of its option have to add up to, for the option to win.
    wanted: u32,
    /// A guess at the work of showing that its option wins.
    cost: f32,
}

enum Glance {
    /// Whether the part has the number.
    Settled(bool),
    Planned(Known),
}

/// Few parts have a known number, and those are looked up most, so they have a table that can stay in the cache.
struct Tables<P> {
    numbers: Forgetful<P, u32>,
    refuted: Forgetful<P, Known>,
    effort: Effort,
}

impl<P> Default for Tables<P> {
    fn default() -> Self {
        Self { numbers: Forgetful::default(), refuted: Forgetful::default(), effort: Effort::default() }
    }
}

/// Added to the nimber of an option for each part of it whose number is not known. No number comes near it.
const UNKNOWN_PART: u64 = 1 << 32;
const POSITIONS_BETWEEN_LOOKS: u64 = 400;

struct Search<'a, G: Couples> {
    game: &'a G,
    lab: &'a Lab<'a>,
    isa: Isa,
    tables: &'a mut Tables<G::Part>,
    positions: u64,
    options: SplitOptions<G::Part>,
    /// What is known of each part in `options`.
    known_of_parts: Vec<Known>,
    /// The cost of each of `options`.
    costs: Vec<f32>,
    /// The plans of all the nodes on the path, each with its first part last.
    open: Vec<Open<G::Part>>,
}

impl<G: Couples> Search<'_, G> {
    fn grundy(&mut self, part: &G::Part) -> Result<u32> {
        self.grundy_up_to(part, u32::MAX, self.positions)
    }

    fn has_grundy(&mut self, part: &G::Part, star: u32) -> Result<bool> {
        let before = self.positions;
        // The moves in the Nim heap come last: they leave the part as hard as it is.
        Ok(self.is_unless_lower(part, star)? && self.grundy_up_to(part, star, before)? == star)
    }

    /// The number of a part, which is known to be at most `most`. The work on it began at `before`.
    fn grundy_up_to(&mut self, part: &G::Part, most: u32, before: u64) -> Result<u32> {
        let mut star = 0;
        loop {
            if let Some(number) = self.tables.numbers.get(part) {
                return Ok(number);
            }
            if star == most || self.is_unless_lower(part, star)? {
                self.tables.numbers.set(part.clone(), star, self.positions - before, self.lab.limits);
                return Ok(star);
            }
            star += 1;
        }
    }

    /// False only if the part's number is not `star`, and true only if it is `star` or less.
    fn is_unless_lower(&mut self, part: &G::Part, star: u32) -> Result<bool> {
        let (before, base) = (self.positions, self.open.len());
        let known = match self.glance(part, star)? {
            Glance::Settled(answer) => return Ok(answer),
            Glance::Planned(known) => known,
        };
        let hardness = self.game.hardness(part);
        let looks_ahead = self.tables.effort.is_worth(hardness, self.open.len() - base);
        let refuted = with_stack(|| self.an_option_wins(base, looks_ahead))?;
        self.open.truncate(base);
        self.tables.effort.record(hardness, self.positions - before);
        let known = if refuted { known.without(star) } else { known };
        self.tables.refuted.set(part.clone(), known, self.positions - before, self.lab.limits);
        Ok(!refuted)
    }

    /// Settles a couple if the tables know it or enough of its options. Otherwise it adds its plan to `open`.
    fn glance(&mut self, part: &G::Part, star: u32) -> Result<Glance> {
        let exact = self.tables.numbers.get(part).map(Known::exactly);
        let known = exact.or_else(|| self.tables.refuted.get(part)).unwrap_or_default();
        if let Some(answer) = known.is(star) {
            return Ok(Glance::Settled(answer));
        }
        count_position(&mut self.positions, self.lab)?;
        self.isa.run(
            #[inline(always)]
            || {
                let (known, refuted) = self.look_at_options(part, star, known)?;
                match known.exact() {
                    Some(number) => self.tables.numbers.set(part.clone(), number, 1, self.lab.limits),
                    None if refuted => self.tables.refuted.set(part.clone(), known, 1, self.lab.limits),
                    None => return self.plan(star).map(|()| Glance::Planned(known)),
                }
                Ok(Glance::Settled(known.exact() == Some(star)))
            },
        )
    }

    /// Adds the numbers of its options to what is known of a part. It stops, and says so, if one of them is `star`.
    #[inline(always)]
    fn look_at_options(&mut self, part: &G::Part, star: u32, mut known: Known) -> Result<(Known, bool)> {
        let Self { options, known_of_parts, tables, .. } = self;
        options.stars.clear();
        options.parts.clear();
        known_of_parts.clear();
        let (mut looked_at, mut refuted) = (0, false);
        self.game.options(
            part,
            self.lab,
            options,
            #[inline(always)]
            |SplitOptions { stars, parts }| {
                let first = known_of_parts.len();
                known_of_parts.resize(parts.len(), Known::default());
                let (parts, known_of_parts) = (&parts[first..], &mut known_of_parts[first..]);
                parts.iter().for_each(|(part, _)| tables.refuted.prefetch(part));
                tables.numbers.get_each(parts, |(part, _)| part, |at, n| known_of_parts[at] = Known::exactly(n));
                for ((_, option), known) in parts.iter().zip(known_of_parts) {
                    let total = &mut stars[*option as usize];
                    *total = known.exact().map_or(*total + UNKNOWN_PART, |number| *total ^ u64::from(number));
                }
                for &of_option in &stars[std::mem::replace(&mut looked_at, stars.len())..] {
                    known = known.without(of_option.min(u32::MAX.into()) as u32);
                    refuted |= of_option == u64::from(star);
                }
                refuted
            },
        )?;
        if !refuted && options.stars.iter().all(|&of_option| of_option < UNKNOWN_PART) {
            options.stars.sort_unstable();
            known = Known::exactly(options.stars.iter().fold(0, |mex, &star| mex + u32::from(star == u64::from(mex))));
        }
        Ok((known, refuted))
    }

    /// Lists the parts whose numbers are not known, without the options that are known to fail.
    #[inline(always)]
    fn plan(&mut self, star: u32) -> Result<()> {
        let Self { options: SplitOptions { stars, parts }, known_of_parts, open, costs, .. } = self;
        self.lab.limits.ensure_room::<Open<G::Part>>(parts.len())?;
        let note = |index: usize, refuted| {
            let known: &mut Known = &mut known_of_parts[index];
            *known = known.exact().map_or(refuted, Known::exactly);
        };
        self.tables.refuted.get_each(parts, |(part, _)| part, note);
        let base = open.len();
        costs.clear();
        costs.resize(stars.len(), 0.0);
        for ((part, option), known) in parts.drain(..).zip(&*known_of_parts) {
            let (wanted, is_alone) = (star ^ stars[option as usize] as u32, stars[option as usize] < 2 * UNKNOWN_PART);
            if known.exact().is_none() & (!is_alone | known.is(wanted).is_none()) {
                let hardness = self.game.hardness(&part);
                // A part that has been searched before finds much of its tree in the table.
                costs[option as usize] += cost(hardness) * if known.0 == 0 { 1.0 } else { 0.5 };
                open.push(Open { part, hardness, option, wanted, cost: 0.0 });
            }
        }
        open[base..].iter_mut().for_each(|entry| entry.cost = costs[entry.option as usize]);
        Ok(())
    }

    /// Gives each option of a plan a better cost: that of the options which its hardest part still has to refute.
    fn look_ahead(&mut self, base: usize) -> Result<()> {
        let (mut first, end) = (base, self.open.len());
        while first < end {
            let Open { ref part, option, wanted, hardness, .. } = self.open[first];
            let count = self.open[first..].iter().take_while(|entry| entry.option == option).count();
            let mut total = match self.glance(&part.clone(), if count == 1 { wanted } else { 0 })? {
                Glance::Settled(_) if count == 1 => 0.0,
                Glance::Settled(_) => 5.0 * cost(hardness),
                Glance::Planned(_) => {
                    let left = (self.open.len() - end) as f32;
                    left * self.open.drain(end..).map(|entry| cost(entry.hardness)).sum::<f32>()
                }
            };
            let entries = &mut self.open[first..first + count];
            total += entries[1..].iter().map(|entry| 10.0 * cost(entry.hardness)).sum::<f32>();
            entries.iter_mut().for_each(|entry| entry.cost = total);
            first += count;
        }
        self.sort_plan(base);
        Ok(())
    }

    /// Puts the cheapest option last, and in each option its easiest part.
    fn sort_plan(&mut self, base: usize) {
        let order = |entry: &Open<_>| (u64::from(entry.cost.to_bits()) << 32 | u64::from(entry.option), entry.hardness);
        self.open[base..].sort_unstable_by_key(|entry| Reverse(order(entry)));
    }

    fn an_option_wins(&mut self, base: usize, looks_ahead: bool) -> Result<bool> {
        self.sort_plan(base);
        let mut next_look = if looks_ahead { 0 } else { u64::MAX };
        while self.open.len() > base {
            // An option that failed has left much in the tables, which changes what the others cost.
            if self.positions >= next_look {
                self.look_ahead(base)?;
                next_look = self.positions + POSITIONS_BETWEEN_LOOKS;
            }
            if self.last_option_wins(base)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn last_option_wins(&mut self, base: usize) -> Result<bool> {
        let mut beside = 0;
        loop {
            let Open { part, option, wanted, .. } = self.open.pop().expect("the plan is not empty");
            if self.open[base..].last().is_none_or(|next| next.option != option) {
                return self.has_grundy(&part, wanted ^ beside);
            }
            beside ^= self.grundy(&part)?;
        }
    }
}

fn cost(hardness: u32) -> f32 {
    (hardness as f32).powi(3)
}
