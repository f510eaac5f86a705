//! The answers about a game of any number of players, as records.

use base::error::Result;
use base::limits::Limits;
use base::words::in_words;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, Record};
use engine::rules::Block;
use matrix::dominance::Reduction;
use matrix::players::{Equilibria, Equilibrium, Game, Kind, Number, profiles};
use matrix::{Deviation, Names};

use super::super::payoffs::players as shown;
use super::{list, numbers};

/// How a record has its numbers: as numbers for a program, and as text in JSON.
type Write = fn(&Number) -> Result<Datum>;

fn as_number(number: &Number) -> Result<Datum> {
    Datum::number(number.value.clone())
}

fn each<T>(items: impl IntoIterator<Item = T>, item: impl Fn(T) -> Result<Datum>, limits: &Limits) -> Result<Datum> {
    ListBuilder::try_collect(items.into_iter().map(item), limits)
}

fn lists(items: &[Vec<usize>], limits: &Limits) -> Result<Datum> {
    each(items, |items| list(items.iter().copied(), limits), limits)
}

fn fields(found: &Equilibrium, write: Write, limits: &Limits) -> Result<[(&'static str, Datum); 7]> {
    limits.check()?;
    let polynomial = |number: &Number| match &number.polynomial {
        Some(all) => each(all.iter().rev(), |whole| write(&Number::exact(whole.clone().into())), limits),
        None => Ok(Datum::Nothing),
    };
    let kind = match found.kind {
        Kind::Regular => "regular",
        Kind::Singular => "singular",
        Kind::Continuum => "continuum",
        Kind::Approximate => "approximate",
    };
    Ok([
        ("strategies", each(&found.strategies, |own| each(own, write, limits), limits)?),
        ("payoffs", each(&found.payoffs, write, limits)?),
        ("exact", found.is_exact().into()),
        ("kind", kind.into()),
        ("regret", write(&Number::exact(found.regret.clone()))?),
        ("polynomials", each(&found.strategies, |own| each(own, polynomial, limits), limits)?),
        ("payoff_polynomials", each(&found.payoffs, polynomial, limits)?),
    ])
}

fn all_fields(found: &Equilibria, write: Write, limits: &Limits) -> Result<[(&'static str, Datum); 4]> {
    let supports = |all: &[Vec<Vec<usize>>]| each(all, |support| lists(support, limits), limits);
    Ok([
        ("complete", found.complete.into()),
        ("equilibria", each(&found.list, |one| Record::of(fields(one, write, limits)?), limits)?),
        ("continua", supports(&found.continua)?),
        ("undecided", supports(&found.undecided)?),
    ])
}

/// In the language, players and strategies count from 0.
fn numbered(game: &Game) -> Names {
    let players = (0..game.sizes().len()).map(|player| format!("player {player}")).collect();
    let strategies = game.sizes().iter().map(|&size| (0..size).map(|at| format!("s{at}")).collect()).collect();
    Names { title: String::new(), players, strategies }
}

/// What `nash` gives.
pub fn equilibria(game: &Game, found: &Equilibria, limits: &Limits) -> Result<Datum> {
    Record::shown_as(all_fields(found, as_number, limits)?, shown::equilibria(&numbered(game), found, limits)?)
}

pub fn first_equilibrium(game: &Game, found: &Equilibria, limits: &Limits) -> Result<Datum> {
    Record::shown_as(fields(&found.list[0], as_number, limits)?, shown::equilibria(&numbered(game), found, limits)?)
}

/// What `bouton nash` prints.
pub fn report(game: &Game, names: &Names, found: &Equilibria, limits: &Limits) -> Result<Datum> {
    let fields = all_fields(found, |number| Ok(number.to_string().into()), limits)?.into_iter().chain([
        ("title", names.title.as_str().into()),
        ("players", list(names.players.clone(), limits)?),
        ("strategy_names", each(&names.strategies, |own| list(own.clone(), limits), limits)?),
    ]);
    Record::shown_as(fields, shown::report(game, names, found, limits)?)
}

pub fn pure_equilibria(game: &Game, limits: &Limits) -> Result<Datum> {
    lists(&game.pure_equilibria(limits)?, limits)
}

pub fn reduction(reduction: &Reduction, limits: &Limits) -> Result<Datum> {
    let removed = super::removals(reduction, Datum::from, limits)?;
    Record::of([("strategies", lists(&reduction.kept, limits)?), ("removed", removed)])
}

/// Whether a proposed profile is an equilibrium, and if not who leaves it for what.
pub fn verdict((payoffs, deviations): (Vec<RBig>, Vec<Deviation>), limits: &Limits) -> Result<Datum> {
    let verb = if deviations.is_empty() { "is an" } else { "is no" };
    let mut text = format!("This {verb} equilibrium. It pays {}.", in_words(&payoffs));
    for Deviation { player, strategy, gain } in &deviations {
        text += &format!(" Player {player} gains {gain} by playing strategy {strategy}.");
    }
    let fields = [
        ("holds", deviations.is_empty().into()),
        ("payoffs", numbers(payoffs, limits)?),
        ("deviations", super::deviations(deviations, Datum::from, limits)?),
    ];
    Record::shown_as(fields, vec![Block::Paragraph(text)])
}

/// What `best_responses` gives: for each player, a nested list by the strategies of the others.
pub fn best_responses(game: &Game, strategies: Option<Vec<Vec<String>>>, limits: &Limits) -> Result<Datum> {
    let sizes = game.sizes();
    let of_player = |player: usize| {
        let mut others = sizes.to_vec();
        others[player] = 1;
        limits.ensure_room::<[Datum; 2]>(others.iter().product())?;
        let best = profiles(&others)
            .map(|profile| limits.check().and_then(|()| list(game.best_responses(player, &profile), limits)));
        let mut nested = best.collect::<Result<Vec<_>>>()?;
        for other in (0..sizes.len()).rev().filter(|&other| other != player) {
            nested =
                nested.chunks(sizes[other]).map(|items| list(items.iter().cloned(), limits)).collect::<Result<_>>()?;
        }
        Ok(nested.swap_remove(0))
    };
    let mut names = numbered(game);
    if let Some(strategies) = strategies {
        names = Names::new(names.title, &names.players, &strategies, sizes);
    }
    Record::shown_as([("best", each(0..sizes.len(), of_player, limits)?)], shown::table(game, &names))
}
