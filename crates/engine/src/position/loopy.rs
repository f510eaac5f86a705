//! Games that need not end: which of their parts do, and what the graphs of the others tell.

use base::digraph::Explorer;
use base::error::{Error, Result};
use base::number::{Count, Dyadic};
use base::shorten::shortened;
use base::words::grouped;
use values::{LoopyGame, Outcome, Player, Stops, To, Value};

use super::planner::unless_cycle;
use super::whole_graph::PlaceInGraph;
use super::written::Term;
use super::{Mixed, Mode, Position, Termination};
use crate::rules::{Ending, Lab, Method, Stop, Verdict};

/// The most positions of one part whose sides are sought.
const MAX_SIDLED: usize = 1_000_000;

/// A generalised Grundy value.
#[derive(Clone, PartialEq)]
pub enum Smith {
    Finite(Count),
    /// The finite values that one move can leave, ascending.
    Infinite(Vec<Count>),
}

impl Smith {
    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(&a ^ &b),
            (Self::Infinite(_), Self::Infinite(_)) => Self::Infinite(Vec::new()),
            (Self::Finite(value), Self::Infinite(exits)) | (Self::Infinite(exits), Self::Finite(value)) => {
                Self::Infinite(itertools::sorted(exits.iter().map(|exit| exit ^ &value)).collect())
            }
        }
    }

    fn outcome(&self) -> Outcome {
        match self {
            Self::Finite(value) => Outcome::impartial(value.is_zero()),
            Self::Infinite(exits) if exits.contains(&Count::ZERO) => Outcome::Next,
            Self::Infinite(_) => Outcome::Draw,
        }
    }
}

/// The parts of a position that have a move, in normal play.
pub(super) struct Parts {
    /// Those that end, or have a finite value by a theorem.
    pub finite: Vec<Position>,
    pub loopy: Vec<Position>,
    /// Whether a theorem stands in for the graph of a part. Its options may then be loopy even if it is not.
    pub has_known_worth: bool,
}

impl Position {
    /// The Grundy number, which a loopy game has if its Smith value is finite.
    pub fn grundy_number(&self, lab: &Lab) -> Result<Count> {
        match self.smith(lab)? {
            Smith::Finite(value) => Ok(value),
            Smith::Infinite(_) => Err(self.lacks("Grundy number", "its outcome or its smith value", lab)),
        }
    }

    /// Whether a part of it takes the solvers for loopy games.
    pub fn is_loopy(&self, lab: &Lab) -> Result<bool> {
        Ok(self.ending() != Ending::Sure && !Parts::of(self, lab)?.loopy.is_empty())
    }

    /// How many positions its loopy parts have in all.
    pub fn loopy_size(&self, lab: &Lab) -> Result<usize> {
        let parts = Parts::of(self, lab)?.loopy.into_iter().filter(|part| part.written_value().is_none());
        let size = |part: Position| match part.known_worth(lab)? {
            Some(_) => Ok(0),
            None => Ok(followers(&part.place_in_graph(lab)?, usize::MAX, lab)?.1.len()),
        };
        parts.map(size).sum()
    }

    /// The error for a question that needs an end to play. It shows a cycle.
    pub fn lacks(&self, what: &str, instead: &str, lab: &Lab) -> Error {
        let hint = format!("{} has no {what}; ask for {instead}", shortened(self, 200));
        match self.termination(lab) {
            Ok(Termination::Cycle(cycle)) => {
                Error::from(Stop::cycle(&mut cycle.iter().map(|position| position.label()))).with_hint(hint)
            }
            Ok(Termination::Longest(_)) => Error::input(hint),
            Err(error) => error,
        }
    }

    /// Its place in a graph of the whole. Parts without a move do not make a sum of a game in normal play.
    pub(super) fn place_in_one_graph(&self, lab: &Lab) -> Result<PlaceInGraph> {
        if self.mode().misere {
            self.place_in_graph(lab)
        } else {
            together(&self.live_parts(lab)?)?.place_in_graph(lab)
        }
    }

    /// How it ends, given that a theorem is of no use when shortcuts are off.
    pub(super) fn ending_in(&self, lab: &Lab) -> Ending {
        match self.ending() {
            Ending::Reversible if !lab.shortcuts => Ending::Loopy,
            ending => ending,
        }
    }

    fn live_parts(&self, lab: &Lab) -> Result<Vec<Self>> {
        let mut parts = self.in_mode(Mode { misere: false, ..self.mode() }).summands();
        // A heap that has too many moves to list has a move. Any other error shows when the part is solved.
        parts.retain(|part| part.each_option_of_either(lab, &mut |_| Err(Stop::Enough)).is_err());
        lab.limits.check().map(|()| parts)
    }

    /// Whether no value that is written in it has too many followers to go through.
    pub(super) fn can_be_played_out(&self) -> Result<bool> {
        match (self.terms(), self.term()) {
            (Some(terms), _) => terms.iter().try_fold(true, |small, term| Ok(small && term.can_be_played_out()?)),
            (_, Some(Term::Number(number))) => Ok(number.birthday() <= LoopyGame::LATEST_PLAYED_OUT.into()),
            (_, Some(Term::Value(game))) => LoopyGame::from(game.clone()).can_be_played_out(),
            _ => self.written_value().map_or(Ok(true), |value| Ok(value?.1)),
        }
    }

    /// The loopy value that it was written as, and whether its options are few enough to play out.
    pub(super) fn written_value(&self) -> Option<Result<(LoopyGame, bool)>> {
        if let Some(negative) = self.as_typed::<Mixed>().filter(|sum| sum.rules.negated)
            && let [inner] = &negative.states[..]
        {
            return Some(inner.written_value()?.and_then(|(game, small)| Ok((game.negative()?, small))));
        }
        match self.term()? {
            Term::Loopy(game) => Some(game.can_be_played_out().map(|small| (game.clone(), small))),
            Term::Braces(braces) => braces.loopy_value().map(Ok),
            Term::Labelled(game) => Some(game.value()),
            _ => None,
        }
    }
}

impl Parts {
    pub fn of(game: &Position, lab: &Lab) -> Result<Self> {
        let mut parts = Self { finite: Vec::new(), loopy: Vec::new(), has_known_worth: false };
        let by_value =
            |part: Position| part.parts_by_value(lab).filter(|_| !game.mode().misere).unwrap_or_else(|| vec![part]);
        for part in game.live_parts(lab)?.into_iter().flat_map(by_value) {
            let ends = |place: PlaceInGraph| place.whole.graph.ends(place.number, lab.limits);
            let is_finite = match part.ending_in(lab) {
                Ending::Sure => true,
                Ending::Reversible => !game.mode().misere,
                _ if part.written_value().is_some() => false,
                _ if let Some(worth) = part.known_worth(lab)?.filter(|_| !game.mode().misere) => {
                    parts.has_known_worth = true;
                    worth.value().is_some()
                }
                Ending::Loopy => ends(part.place_in_graph(lab)?)?,
                Ending::Unknown => match part.known_place(lab)? {
                    Some(place) => ends(place)?,
                    // A value takes a look at every follower, where an outcome may not.
                    None => unless_cycle(part.value(lab))?.is_some(),
                },
            };
            if is_finite { &mut parts.finite } else { &mut parts.loopy }.push(part);
        }
        Ok(parts)
    }

    /// Whether every loopy part has a graph of a size that can be walked.
    pub fn have_graphs(&self) -> Result<bool> {
        self.loopy.iter().try_fold(!self.has_known_worth, |so_far, part| Ok(so_far && part.can_be_played_out()?))
    }

    /// Whether `game` is solved on one graph of all its parts.
    pub fn share_one_graph(&self, game: &Position) -> Result<bool> {
        Ok(game.mode().misere || self.finite.is_empty() && self.loopy.len() == 1 && self.have_graphs()?)
    }

    /// The outcome of `game`, whose parts these are.
    pub fn judge(&self, game: &Position, lab: &Lab) -> Result<Verdict<Outcome>> {
        if self.loopy.is_empty() {
            return self.verdict(game, lab);
        }
        if self.share_one_graph(game)? {
            let PlaceInGraph { whole, number } = game.place_in_one_graph(lab)?;
            return Ok((whole.graph.results(game.mode().misere, lab.limits)?.outcome(number), Method::Retrograde));
        }
        if !game.is_partizan() {
            return Ok((self.smith(lab)?.outcome(), Method::Smith));
        }
        let value = self.finite_value(lab)?;
        if !self.have_graphs()? {
            return Ok((self.loopy_sides(lab)?.outcome_beside(value, lab.arena())?, Method::Sides));
        }
        let PlaceInGraph { whole, number } = together(&self.loopy)?.place_in_graph(lab)?;
        Ok((whole.graph.results_beside(value, lab)?.outcome(number), Method::Retrograde))
    }

    /// The outcome of `game`, whose parts these are, if none is loopy.
    fn verdict(&self, game: &Position, lab: &Lab) -> Result<Verdict<Outcome>> {
        if !self.has_known_worth {
            return Ok(game.verdict(lab)?);
        }
        // They may be too many to add, and a stop that is not 0 tells who wins.
        let values = self.finite.iter().map(|part| Ok(part.value(lab)?.0)).collect::<Result<Vec<_>>>()?;
        let mut stops = Stops::new(lab.arena());
        let [left, right] = Player::try_both(|mover| match stops.stop(&values, mover)? {
            stop if stop.is_zero() => lab.arena().wins(&values, mover),
            stop => Ok((stop > Dyadic::ZERO) == (mover == Player::Left)),
        })?;
        Ok((Outcome::partizan(!left, !right), Method::Search))
    }

    pub fn smith(&self, lab: &Lab) -> Result<Smith> {
        let finite = self.finite.iter().map(|part| Ok(Smith::Finite(part.grundy(lab)?.0)));
        let loopy = self.loopy.iter().map(|part| {
            let PlaceInGraph { whole, number } = part.place_in_graph(lab)?;
            let values = whole.graph.smith(lab.limits)?;
            let count = |position| values.value(position).map(|value| Count::from(u64::from(value)));
            let exits = || {
                whole.graph.options(number, Player::EITHER).filter_map(count).collect::<std::collections::BTreeSet<_>>()
            };
            Ok(count(number).map_or_else(|| Smith::Infinite(exits().into_iter().collect()), Smith::Finite))
        });
        finite.chain(loopy).try_fold(Smith::Finite(Count::ZERO), |total, part: Result<_>| Ok(total.plus(part?)))
    }

    pub fn finite_value(&self, lab: &Lab) -> Result<Value> {
        lab.arena().sum(self.finite.iter().map(|part| Ok(part.value(lab)?.0)).collect::<Result<Vec<_>>>()?)
    }

    pub fn loopy_sides(&self, lab: &Lab) -> Result<LoopyGame> {
        let zero = LoopyGame::from(lab.game(Value::ZERO));
        self.loopy.iter().try_fold(zero, |total, part| total.plus(&sides_of_part(part, lab)?, lab.arena()))
    }
}

/// The sum of some parts, as a position of their ruleset if they have one.
pub fn together(parts: &[Position]) -> Result<Position> {
    parts.first().and_then(|first| first.merged(parts)).map_or_else(|| Position::sum(parts), Ok)
}

fn sides_of_part(part: &Position, lab: &Lab) -> Result<LoopyGame> {
    if let Some(written) = part.written_value() {
        return Ok(written?.0);
    }
    if let Some(worth) = part.known_worth(lab)? {
        if !worth.is_final {
            return Err(part.lacks("value that could be found", "its mean or its temperature", lab));
        }
        let [offside, onside] = worth.floors.map(|floor| LoopyGame::from(lab.game(floor)));
        return LoopyGame::with_sides(lab.arena(), &onside, &offside);
    }
    let place = part.place_in_graph(lab)?;
    let graph = &place.whole.graph;
    let smith = if part.is_partizan() { None } else { Some(graph.smith(lab.limits)?) };
    let nimber = |position| -> Option<Result<LoopyGame>> {
        Some(lab.arena().nimber(u64::from(smith?.value(position)?).into()).map(|star| lab.game(star).into()))
    };
    if let Some(nimber) = nimber(place.number) {
        return nimber;
    }
    let (reached, numbers) = followers(&place, MAX_SIDLED, lab)?;
    if numbers.len() > MAX_SIDLED {
        let (game, most) = (shortened(part, 200), grouped(MAX_SIDLED));
        return Err(Error::input(format!("{game} has more than {most} positions, too many for a loopy value"))
            .with_hint("its outcome and its winning_moves take no value"));
    }
    let to = |option| match nimber(option) {
        Some(nimber) => nimber.map(To::Known),
        None => Ok(To::Open(numbers.number_of(&option, None).expect("an option is a follower"))),
    };
    let mut rows = Vec::new();
    for &position in &reached {
        // A position with a finite Smith value is never referred to.
        let options = |player| {
            graph.options(position, player).filter(|_| smith.and_then(|smith| smith.value(position)).is_none())
        };
        let [left, right] = Player::BOTH.map(|player| options(player).map(to).collect::<Result<Vec<_>>>());
        lab.limits.push(&mut rows, [left?, right?])?;
    }
    LoopyGame::of_rows(lab.arena(), &rows)
}

/// The positions that can be reached, nearest first, until there are more than `most`.
fn followers(place: &PlaceInGraph, most: usize, lab: &Lab) -> Result<(Vec<u32>, Explorer<u32>)> {
    let (mut reached, mut explorer) = (Vec::new(), Explorer::starting_at(place.number));
    while let Some(position) = explorer.next().filter(|_| explorer.len() <= most) {
        lab.limits.check().and_then(|()| lab.limits.push(&mut reached, position))?;
        for option in Player::BOTH.into_iter().flat_map(|player| place.whole.graph.options(position, player)) {
            explorer.meet(option, None, lab.limits)?;
        }
    }
    Ok((reached, explorer))
}
