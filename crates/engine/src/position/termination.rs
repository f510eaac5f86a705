//! Whether play has to end: the longest play, or a cycle. Either player may move at each step.

use base::error::{Error, Result};
use base::number::Count;
use base::shorten::shortened;
use base::words::grouped;
use foldhash::fast::FixedState;
use indexmap::IndexMap;
use smallvec::SmallVec;

use super::written::Term;
use super::{Mode, Position};
use crate::rules::{Ending, Lab, Stop, stopped_early};

const MAX_DEPTH: usize = 2_000_000;

pub enum Termination {
    Longest(Count),
    /// Positions of one part. Each has the next as an option or in one, and the last has the first.
    Cycle(Vec<Position>),
}

enum Mark {
    Unseen,
    /// At this place on the path.
    Open(usize),
    Longest(Count),
}

/// Parts side by side, by their numbers.
type Sum = SmallVec<[usize; 2]>;

struct Visit {
    /// `None` for the position itself, which is taken as its own only option.
    part: Option<usize>,
    /// The options that are yet to be measured, last first.
    options: Vec<Sum>,
    longest: Count,
}

struct Walk<'a> {
    lab: &'a Lab<'a>,
    marks: IndexMap<Position, Mark, FixedState>,
}

impl Position {
    /// Lengths add over the parts, so each part is walked once.
    pub fn termination(&self, lab: &Lab) -> Result<Termination> {
        let mut walk = Walk { lab, marks: IndexMap::default() };
        let whole = walk.parts(&self.in_mode(Mode { misere: false, ..self.mode() }))?;
        let mut path = vec![Visit { part: None, options: vec![whole], longest: Count::ZERO }];
        loop {
            let depth = path.len();
            let visit = path.last_mut().expect("the walk ends with its first visit");
            let Some(option) = visit.options.last() else {
                let Visit { part, longest, .. } = path.pop().expect("it was just seen");
                let Some(part) = part else { return Ok(Termination::Longest(longest)) };
                walk.marks[part] = Mark::Longest(longest);
                continue;
            };
            let first = Count::from(u64::from(visit.part.is_some()));
            let length = option.iter().try_fold(first, |total, &part| match &walk.marks[part] {
                Mark::Longest(length) => Ok(&total + length),
                _ => Err(part),
            });
            let part = match length {
                Ok(length) => {
                    visit.longest = length.max(visit.longest.clone());
                    visit.options.pop();
                    continue;
                }
                Err(part) => part,
            };
            if depth > MAX_DEPTH {
                let (game, most) = (shortened(self, 200), grouped(MAX_DEPTH));
                return Err(Error::input(format!(
                    "a play of {game} lasts more than {most} moves, with no cycle so far"
                )));
            }
            if let Some(length) = walk.known_length(part)? {
                walk.marks[part] = Mark::Longest(length);
                continue;
            }
            walk.marks[part] = Mark::Open(depth);
            let (options, back_to) = walk.options(part)?;
            lab.limits.push(&mut path, Visit { part: Some(part), options, longest: Count::ZERO })?;
            if let Some(start) = back_to {
                let parts = path[start..].iter().filter_map(|visit| visit.part);
                return Ok(Termination::Cycle(parts.map(|part| walk.part(part).in_mode(self.mode())).collect()));
            }
        }
    }
}

impl Walk<'_> {
    fn part(&self, number: usize) -> &Position {
        self.marks.get_index(number).expect("a part keeps its number").0
    }

    /// The parts that may loop come first. They keep their form, so that a cycle is one of actual moves.
    fn parts(&mut self, position: &Position) -> Result<Sum> {
        let mut parts = position.summands();
        parts.sort_by_key(|part| part.ending() == Ending::Sure);
        if self.marks.len() + parts.len() > self.marks.capacity() {
            self.lab.limits.ensure_room::<[(Position, Mark); 4]>(self.marks.len())?;
        }
        let number = |part: Position| {
            let entry = self.marks.entry(if part.ending() == Ending::Sure { part.normal_form() } else { part });
            let number = entry.index();
            entry.or_insert(Mark::Unseen);
            number
        };
        Ok(parts.into_iter().map(number).collect())
    }

    fn known_length(&self, number: usize) -> Result<Option<Count>> {
        let part = self.part(number);
        Ok(match part.term() {
            Some(Term::Number(number)) => Some(number.birthday().into()),
            Some(Term::Value(game)) => Some(game.arena.birthday(game.value)?.into()),
            _ => part.known_length(self.lab),
        })
    }

    /// The options of a part, last first; or the place on the path that one of them goes back to.
    fn options(&mut self, number: usize) -> Result<(Vec<Sum>, Option<usize>)> {
        let (part, lab) = (self.part(number).clone(), self.lab);
        let (mut options, mut back_to) = (Vec::new(), None);
        stopped_early(part.each_option_of_either(lab, &mut |option| {
            let sum = self.parts(&option)?;
            back_to = sum.iter().find_map(|&part| if let Mark::Open(at) = self.marks[part] { Some(at) } else { None });
            lab.limits.push(&mut options, sum)?;
            if back_to.is_some() { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        options.reverse();
        Ok((options, back_to))
    }
}
