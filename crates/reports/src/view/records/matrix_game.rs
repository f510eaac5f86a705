//! The answers about a matrix game, as records.

pub mod players;

use base::error::Result;
use base::limits::Limits;
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, Record};
use engine::rules::Block;
use itertools::Itertools;
use matrix::dominance::{Dominator, Reduction};
use matrix::{Deviation, Equilibria, Game, Names};

use super::payoffs::{self, SIDES};
use super::{list, numbers};
use crate::study::matrix_game::NamedGame;

/// For each equilibrium its `row`, `column` and `payoffs`, with each number as `number` gives it.
fn fields<'a>(
    found: &'a Equilibria,
    number: fn(RBig) -> Result<Datum>,
    limits: &'a Limits,
) -> Result<impl Iterator<Item = Result<[(&'static str, Datum); 3]>> + 'a> {
    let lists = |player| -> Result<Vec<_>> {
        found.mixes(player).map(|mix| ListBuilder::try_collect(mix.probabilities().map(number), limits)).collect()
    };
    let (rows, columns) = (lists(0)?, lists(1)?);
    limits.ensure_room::<[Datum; 12]>(found.pairs.len())?;
    Ok(found.pairs.iter().map(move |&pair| {
        let payoffs = ListBuilder::try_collect(found.payoffs(pair).map(|payoff| number(payoff.clone())), limits)?;
        Ok([("row", rows[pair[0]].clone()), ("column", columns[pair[1]].clone()), ("payoffs", payoffs)])
    }))
}

/// What `nash` gives.
pub fn equilibrium_list(found: &Equilibria, limits: &Limits) -> Result<Datum> {
    let records = fields(found, Datum::number, limits)?
        .zip(&found.components)
        .map(|(fields, &component)| Record::of(fields?.into_iter().chain([("component", component.into())])));
    ListBuilder::try_collect(records, limits)
}

pub fn first_equilibrium(found: &Equilibria, limits: &Limits) -> Result<Datum> {
    Record::of(fields(found, Datum::number, limits)?.next().expect("a game has an equilibrium")?)
}

pub fn optimal_strategies(found: &Equilibria, limits: &Limits) -> Result<Datum> {
    let [row, column] = found.profile(found.pairs[0]).map(|mix| numbers(mix.probabilities(), limits));
    let value = Datum::number(found.payoffs(found.pairs[0])[0].clone())?;
    Record::of([("value", value), ("row", row?), ("column", column?)])
}

pub fn pure_equilibria(cells: Vec<[usize; 2]>, limits: &Limits) -> Result<Datum> {
    ListBuilder::try_collect(cells.into_iter().map(|cell| list(cell, limits)), limits)
}

fn side(player: usize) -> Datum {
    SIDES[player].into()
}

fn removals(reduction: &Reduction, name: fn(usize) -> Datum, limits: &Limits) -> Result<Datum> {
    let removed = reduction.removals.iter().map(|removal| {
        let by = match &removal.by {
            Dominator::Pure(strategy) => Datum::from(*strategy),
            Dominator::Mixed(mix) => numbers(mix.probabilities(), limits)?,
        };
        let (player, strategy) = (name(removal.player), removal.strategy.into());
        Record::of([("round", removal.round.into()), ("player", player), ("strategy", strategy), ("by", by)])
    });
    ListBuilder::try_collect(removed, limits)
}

pub fn reduction(reduction: &Reduction, limits: &Limits) -> Result<Datum> {
    let [rows, columns] = [0, 1].map(|player| list(reduction.kept[player].iter().copied(), limits));
    Record::of([("rows", rows?), ("columns", columns?), ("removed", removals(reduction, side, limits)?)])
}

fn deviations(all: Vec<Deviation>, name: fn(usize) -> Datum, limits: &Limits) -> Result<Datum> {
    let records = all.into_iter().map(|Deviation { player, strategy, gain }| {
        Record::of([("player", name(player)), ("strategy", strategy.into()), ("gain", Datum::number(gain)?)])
    });
    ListBuilder::try_collect(records, limits)
}

/// Whether a proposed profile is an equilibrium, and if not who leaves it for what.
pub fn verdict((payoffs, deviations): ([RBig; 2], Vec<Deviation>), limits: &Limits) -> Result<Datum> {
    let verb = if deviations.is_empty() { "is an" } else { "is no" };
    let mut sentences = vec![format!("This {verb} equilibrium. It pays {} and {}.", payoffs[0], payoffs[1])];
    sentences.extend(deviations.iter().map(|Deviation { player, strategy, gain }| {
        let side = SIDES[*player];
        format!("The {side} player gains {gain} by playing {side} {strategy}, counting from 0.")
    }));
    let holds = deviations.is_empty().into();
    let deviations = self::deviations(deviations, side, limits)?;
    let fields = [("holds", holds), ("payoffs", numbers(payoffs, limits)?), ("deviations", deviations)];
    Record::shown_as(fields, vec![Block::Paragraph(sentences.join(" "))])
}

impl NamedGame {
    /// What `best_responses` gives.
    pub fn record(&self, limits: &Limits) -> Result<Datum> {
        let (game, [rows, columns]) = (&self.game, self.game.size());
        let matrix = |payoff: &dyn Fn(usize, usize) -> RBig| {
            let row = |row| numbers((0..columns).map(|column| payoff(row, column)), limits);
            ListBuilder::try_collect((0..rows).map(row), limits)
        };
        let best =
            |player| ListBuilder::try_collect(self.best_responses(player).map(|best| list(best, limits)), limits);
        let fields = [
            ("row", best(0)?),
            ("column", best(1)?),
            ("a", matrix(&|row, column| game.payoff(0, row, column))?),
            ("b", matrix(&|row, column| game.payoff(1, column, row))?),
            ("row_names", list(self.names.strategies[0].clone(), limits)?),
            ("column_names", list(self.names.strategies[1].clone(), limits)?),
        ];
        Record::shown_as(fields, payoffs::table(self))
    }

    pub fn from_record(value: &Datum, limits: &Limits) -> Option<Result<Self>> {
        let Datum::Record(record) = value else { return None };
        let names = |field| -> Option<Vec<String>> {
            record.get(field)?.as_list()?.iter().map(|name| name.text("").ok().map(String::from)).collect()
        };
        let cells = |field| -> Option<Vec<RBig>> {
            let rows = record.get(field)?.as_list()?.iter().collect_vec();
            rows.iter().filter_map(Datum::as_list).flat_map(|row| row.iter()).map(|cell| cell.to_rational()).collect()
        };
        let strategies = [names("row_names")?, names("column_names")?];
        let game = Game::new(strategies[1].len(), [&cells("a")?, &cells("b")?], limits);
        let names = |game: &Game| Names::new(String::new(), &[], &strategies, &game.size());
        Some(game.map(|game| Self { names: names(&game), game }))
    }

    /// What `bouton nash` prints. `complete` says that these are all the extreme equilibria.
    pub fn report(&self, found: &Equilibria, complete: bool, limits: &Limits) -> Result<Datum> {
        let records = fields(found, |number| Ok(number.to_string().into()), limits)?.map(|fields| Record::of(fields?));
        let mut members = vec![Vec::new(); found.components.iter().max().map_or(0, |last| last + 1)];
        found.components.iter().enumerate().for_each(|(at, &component)| members[component].push(at));
        let count = members.len();
        let components = ListBuilder::try_collect(members.into_iter().map(|members| list(members, limits)), limits)?;
        let names = &self.names;
        let fields = [
            ("equilibria", ListBuilder::try_collect(records, limits)?),
            ("components", if complete { components } else { Datum::Nothing }),
            ("title", names.title.as_str().into()),
            ("players", list(names.players.clone(), limits)?),
            ("rows", list(names.strategies[0].clone(), limits)?),
            ("columns", list(names.strategies[1].clone(), limits)?),
        ];
        Record::shown_as(fields, payoffs::report(self, found, complete, count, limits)?)
    }
}
