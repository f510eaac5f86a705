//! The stops of a sum of many games, whose own canonical form may be huge.
//!
//! Infinitesimals change no stop, so the terms are reduced. Play is searched among the moves whose incentive no other
//! move has beaten, and ends where the mean and the temperature settle it.

use base::error::Result;
use base::number::Dyadic;
use base::stack::with_stack;
use foldhash::HashMap;
use smallvec::SmallVec;

use super::canonical::keep_best_by;
use super::thermograph::Score;
use super::{Arena, Player, Value};

/// A reduced form, moved along so that its Left stop is 0.
struct Term {
    mean: Dyadic,
    temperature: Dyadic,
    /// The most binary places in any of its numbers.
    places: usize,
    moves: [Vec<Move>; 2],
}

#[derive(Clone)]
struct Move {
    /// What is left, if it is hot, and the number beside that.
    to: Option<u32>,
    number: Dyadic,
    /// For the mover.
    incentive: Value,
}

/// The terms by their numbers, ascending.
type Hot = SmallVec<[u32; 8]>;

/// Remembers its work, for questions about sums with many of the same terms.
pub struct Stops<'a> {
    arena: &'a Arena,
    numbers: HashMap<Value, u32>,
    terms: Vec<Term>,
    /// The least and the most that the mover may get.
    known: HashMap<(Hot, Player), [Dyadic; 2]>,
    beats: HashMap<(Value, Value), bool>,
}

impl<'a> Stops<'a> {
    pub fn new(arena: &'a Arena) -> Self {
        let (numbers, terms, known, beats) = Default::default();
        Self { arena, numbers, terms, known, beats }
    }

    /// The stop of the sum when `mover` starts.
    pub fn stop(&mut self, values: &[Value], mover: Player) -> Result<Dyadic> {
        let (hot, number) = self.sum(values)?;
        let [mut least, mut most] = self.bounds(&hot, mover);
        let step = self.step(&hot);
        while least < most {
            let middle = Dyadic::new((&least + &most).over(2).floor_at(step.exponent()) + 1u8, step.exponent());
            if self.gets(&hot, mover, &middle)? { least = middle } else { most = &middle - &step }
        }
        Ok(&number + &least.times(mover.sign().into()))
    }

    /// Whether the stop when `mover` starts is `stop`, or better for that player.
    pub fn reaches(&mut self, values: &[Value], mover: Player, stop: &Dyadic) -> Result<bool> {
        let (hot, number) = self.sum(values)?;
        self.gets(&hot, mover, &(stop - &number).times(mover.sign().into()))
    }

    fn sum(&mut self, values: &[Value]) -> Result<(Hot, Dyadic)> {
        let (mut hot, mut total) = (Hot::new(), Dyadic::ZERO);
        for &value in values {
            let (term, number) = self.term(value)?;
            hot.extend(term);
            total = &total + &number;
        }
        hot.sort_unstable();
        Ok((hot, total))
    }

    fn term(&mut self, value: Value) -> Result<(Option<u32>, Dyadic)> {
        let arena = self.arena;
        let stop = arena.stop(value, Player::Left);
        if stop == arena.stop(value, Player::Right) {
            return Ok((None, stop.clone()));
        }
        let moved = arena.add(value, arena.number(-stop)?)?;
        if let Some(&known) = self.numbers.get(&moved) {
            return Ok((Some(known), stop.clone()));
        }
        let reduced = arena.reduced(moved)?;
        let number = if reduced == moved { Some(self.new_term(moved)?) } else { self.term(reduced)?.0 };
        self.numbers.extend(number.map(|number| (moved, number)));
        Ok((number, stop.clone()))
    }

    fn new_term(&mut self, value: Value) -> Result<u32> {
        let (arena, mut places) = (self.arena, 0);
        let moves = Player::try_both(|player| {
            let options = arena.ordered_options(value, player)?.into_iter().map(|option| {
                let (to, number) = with_stack(|| self.term(option))?;
                places = to.map_or(0, |to| self.terms[to as usize].places).max(number.exponent()).max(places);
                let incentive = arena.reduced(arena.in_favour_of(player, arena.subtract(option, value)?)?)?;
                Ok(Move { to, number, incentive })
            });
            options.collect::<Result<Vec<_>>>()
        })?;
        let graph = arena.thermograph(value)?;
        self.terms.push(Term { mean: graph.mean, temperature: graph.temperature, places, moves });
        Ok(self.terms.len() as u32 - 1)
    }

    /// Every stop is a multiple of this.
    fn step(&self, hot: &Hot) -> Dyadic {
        Dyadic::new(1.into(), hot.iter().map(|&term| self.terms[term as usize].places).max().unwrap_or(0))
    }

    /// The mover gets the mean, and at most the highest temperature more.
    fn bounds(&self, hot: &Hot, mover: Player) -> [Dyadic; 2] {
        let terms = || hot.iter().map(|&term| &self.terms[term as usize]);
        let mean = terms().fold(Dyadic::ZERO, |sum, term| &sum + &term.mean).times(mover.sign().into());
        let most = terms().map(|term| &term.temperature).max().map_or(Dyadic::ZERO, |hottest| &mean + hottest);
        let places = self.step(hot).exponent();
        [Dyadic::new(-(-&mean).floor_at(places), places), Dyadic::new(most.floor_at(places), places)]
    }

    /// Whether the mover gets at least `target`, counted for the mover.
    fn gets(&mut self, hot: &Hot, mover: Player, target: &Dyadic) -> Result<bool> {
        let key = (hot.clone(), mover);
        let [mut least, mut most] = self.known.get(&key).cloned().unwrap_or_else(|| self.bounds(hot, mover));
        if *target <= least || *target > most {
            return Ok(*target <= least);
        }
        self.arena.limits.check()?;
        let step = self.step(hot);
        let target = Dyadic::new(-(-target).floor_at(step.exponent()), step.exponent());
        let mut succeeds = false;
        for (place, option) in self.best_moves(hot, mover)? {
            let mut next = hot.clone();
            next.remove(place);
            next.extend(option.to);
            next.sort_unstable();
            // The opponent has to get no more than the difference.
            let too_much = &(&option.number.times(mover.sign().into()) - &target) + &step;
            succeeds = !with_stack(|| self.gets(&next, mover.opponent(), &too_much))?;
            if succeeds {
                break;
            }
        }
        if succeeds {
            least = target
        } else {
            most = &target - &step
        }
        self.arena.limits.ensure_room::<[Dyadic; 12]>(self.known.len())?;
        self.known.insert(key, [least, most]);
        Ok(succeeds)
    }

    /// The moves that are worth trying, each with the place of its term, from the hottest.
    fn best_moves(&mut self, hot: &Hot, mover: Player) -> Result<Vec<(usize, Move)>> {
        let Self { arena, terms, beats, .. } = self;
        let moves = hot.iter().enumerate().flat_map(|(place, &term)| {
            terms[term as usize].moves[mover as usize].iter().map(move |option| (place, option))
        });
        let mut moves: SmallVec<[_; 32]> = moves.collect();
        moves.sort_by_key(|&(place, _)| std::cmp::Reverse(&terms[hot[place] as usize].temperature));
        keep_best_by(&mut moves, |(_, a), (_, b)| match beats.get(&(a.incentive, b.incentive)) {
            Some(&known) => Ok(known),
            None => {
                let is_as_good = *arena.stop(arena.subtract(a.incentive, b.incentive)?, Player::Right) >= Dyadic::ZERO;
                Ok(*beats.entry((a.incentive, b.incentive)).or_insert(is_as_good))
            }
        })?;
        Ok(moves.into_iter().map(|(place, option)| (place, option.clone())).collect())
    }
}
