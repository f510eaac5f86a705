//! Matches and tournaments of the prisoner's dilemma, among classic strategies and the user's own.

use std::cmp::Reverse;
use std::sync::Arc;

use base::error::{Error, Result};
use dashu_ratio::RBig;
use data::{Callable, Datum, Function, ShortList, exactly, optional};
use engine::rules::Lab;
use itertools::Itertools;
use matrix::check_size;
use matrix::repeated::{Automaton, Classic, Move, Prisoner, Terms};

const CLASSICS: [(&str, Classic); 6] = [
    ("cooperator", Classic::Cooperator),
    ("defector", Classic::Defector),
    ("tit_for_tat", Classic::TitForTat),
    ("grudger", Classic::Grudger),
    ("alternator", Classic::Alternator),
    ("win_stay_lose_shift", Classic::WinStayLoseShift),
];

fn letter(played: Move) -> Datum {
    if played == Move::Cooperate { "C" } else { "D" }.into()
}

fn read_move(value: &Datum, what: &str) -> Result<Move> {
    match value {
        Datum::Text(text) if &**text == "C" => Ok(Move::Cooperate),
        Datum::Text(text) if &**text == "D" => Ok(Move::Defect),
        _ => Err(value.mismatch(what, "\"C\" or \"D\"")),
    }
}

/// A classic strategy as a value. In a match it runs as an automaton; called, it reads the histories.
pub struct ClassicStrategy(pub Classic);

impl Callable for ClassicStrategy {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        let [mine, theirs] = exactly(arguments, &format!("{}(mine, theirs)", self.text()))?;
        let (mine, theirs) = (mine.list("a history")?, theirs.list("a history")?);
        if mine.len() != theirs.len() {
            return Err(Error::input(format!("the histories differ in length: {} and {}", mine.len(), theirs.len())));
        }
        let mut automaton = Automaton::new(self.0);
        let start = if self.0 == Classic::Grudger { 0 } else { mine.len().saturating_sub(1) };
        for (mine, theirs) in mine.items_from(start).zip(theirs.items_from(start)) {
            lab.limits.check()?;
            automaton.observe(read_move(&mine, "a move")?, read_move(&theirs, "a move")?)?;
        }
        automaton.choose().map(letter)
    }

    fn text(&self) -> String {
        CLASSICS.iter().find(|(_, classic)| *classic == self.0).map_or("", |(name, _)| name).into()
    }

    fn is_built_in(&self) -> bool {
        true
    }

    fn parameters(&self) -> Option<usize> {
        Some(2)
    }
}

/// The user's function, with its own history and the other's.
struct Written<'a> {
    function: &'a Function,
    /// They grow in place, unless the function has kept one.
    histories: [Arc<Vec<Datum>>; 2],
    letters: [Datum; 2],
    lab: &'a Lab<'a>,
}

impl Prisoner for Written<'_> {
    fn choose(&mut self) -> Result<Move> {
        let list = |history: &Arc<Vec<Datum>>| match history.is_empty() {
            true => ShortList::default().into(),
            false => Datum::Items(1, history.clone()),
        };
        let answer = self.function.call(&self.histories.each_ref().map(list), self.lab);
        let chosen = answer.and_then(|answer| read_move(&answer, "a strategy's answer"));
        chosen.map_err(|error| self.function.blame(error, format!("in round {}", self.histories[0].len() + 1)))
    }

    fn observe(&mut self, mine: Move, theirs: Move) -> Result<()> {
        for (history, played) in self.histories.iter_mut().zip([mine, theirs]) {
            self.lab.limits.push(Arc::make_mut(history), self.letters[played as usize].clone())?;
        }
        Ok(())
    }
}

fn prisoner<'a>(function: &'a Function, lab: &'a Lab) -> Box<dyn Prisoner + 'a> {
    let name = function.is_built_in().then(|| function.text());
    match CLASSICS.iter().find(|(classic, _)| Some(*classic) == name.as_deref()) {
        Some(&(_, classic)) => Box::new(Automaton::new(classic)),
        None => {
            let letters = [Move::Cooperate, Move::Defect].map(letter);
            Box::new(Written { function, histories: Default::default(), letters, lab })
        }
    }
}

fn play(first: &Function, second: &Function, terms: &mut Terms, lab: &Lab) -> Result<[RBig; 2]> {
    terms.play([&mut *prisoner(first, lab), &mut *prisoner(second, lab)], lab.limits)
}

/// From the rounds and, if they are given, the payoffs, the noise and the seed.
fn terms(arguments: &[Datum]) -> Result<Terms> {
    let rounds = arguments[0].count("the number of rounds")?.small().unwrap_or(u64::MAX);
    let payoffs = optional(arguments, 1).map_or(Ok([5, 3, 1, 0].map(RBig::from)), |given| {
        let list = given.as_list().filter(|list| list.len() == 4);
        let payoffs = list.and_then(|list| list.iter().filter_map(|payoff| payoff.to_rational()).collect_array());
        payoffs.ok_or_else(|| given.mismatch("the payoffs", "four numbers, [temptation, reward, punishment, sucker]"))
    })?;
    let noise = optional(arguments, 2).map_or(Ok(RBig::ZERO), |noise| {
        noise.to_rational().ok_or_else(|| noise.mismatch("the noise", "a probability"))
    })?;
    let seed = optional(arguments, 3).map_or(Ok(0), |seed| {
        let word = seed.to_integer().and_then(|seed| u64::try_from(seed).ok());
        word.ok_or_else(|| seed.mismatch("the seed", "a whole number from 0 to 2**64 - 1"))
    })?;
    Terms::new(rounds, payoffs, &noise, seed)
}

pub fn iterated(arguments: &[Datum], lab: &Lab) -> Result<[RBig; 2]> {
    let (first, second) = (arguments[0].function("a strategy")?, arguments[1].function("a strategy")?);
    play(first, second, &mut terms(&arguments[2..])?, lab)
}

/// A strategy, or a list of its name and itself.
fn entrant(entry: &Datum) -> Result<(String, Function)> {
    match (entry, entry.as_list().filter(|list| list.len() == 2).and_then(|list| list.iter().collect_tuple())) {
        (Datum::Function(function), _) => Ok((entry.brief(), function.clone())),
        (_, Some((Datum::Text(name), Datum::Function(function)))) => Ok((name.to_string(), function)),
        _ => Err(entry.mismatch("an entrant", "a strategy, or [\"name\", strategy]")),
    }
}

pub struct Tournament {
    /// The best first.
    pub ranking: Vec<Placing>,
    /// What each entrant scored against each, in the order of entry.
    pub scores: Vec<Vec<RBig>>,
    pub rounds: u64,
    /// Whether each also met its twin.
    pub self_play: bool,
}

pub struct Placing {
    pub rank: usize,
    pub name: String,
    pub score: RBig,
    pub wins: usize,
}

pub fn tournament(arguments: &[Datum], lab: &Lab) -> Result<Tournament> {
    let (entries, limits) = (arguments[0].list("the strategies")?, lab.limits);
    if entries.len() < 2 || check_size(entries.len(), entries.len()).is_err() {
        return Err(Error::input(format!("a tournament has from 2 to 2,000 strategies, not {}", entries.len())));
    }
    let entrants: Vec<_> = entries.iter().map(|entry| entrant(&entry)).try_collect()?;
    let (self_play, rest) = match &arguments[1..] {
        [rest @ .., last] if rest.len() == 4 || !rest.is_empty() && matches!(last, Datum::Bool(_)) => {
            (last.truth("self_play")?, rest)
        }
        rest => (false, rest),
    };
    let (count, mut terms) = (entrants.len(), terms(rest)?);
    limits.ensure_room::<(RBig, Datum)>(count * count)?;
    let (mut scores, mut wins) = (vec![vec![RBig::ZERO; count]; count], vec![0usize; count]);
    for (first, second) in (0..count).flat_map(|first| (first + 1..count).map(move |second| (first, second))) {
        limits.check()?;
        let [a, b] = play(&entrants[first].1, &entrants[second].1, &mut terms, lab)?;
        wins[if a > b { first } else { second }] += usize::from(a != b);
        (scores[first][second], scores[second][first]) = (a, b);
    }
    // These come last, so that the other matches keep their noise.
    for (at, (_, strategy)) in entrants.iter().enumerate().filter(|_| self_play) {
        let [a, b] = play(strategy, strategy, &mut terms, lab)?;
        scores[at][at] = (a + b) / RBig::from(2);
    }

    let totals = scores.iter().map(|row| row.iter().fold(RBig::ZERO, |total, score| total + score)).collect_vec();
    let ranking = (0..count).sorted_by_key(|&at| Reverse(&totals[at])).map(|at| {
        let rank = 1 + totals.iter().filter(|&total| *total > totals[at]).count();
        Placing { rank, name: entrants[at].0.clone(), score: totals[at].clone(), wins: wins[at] }
    });
    Ok(Tournament { ranking: ranking.collect(), scores, rounds: terms.rounds(), self_play })
}
