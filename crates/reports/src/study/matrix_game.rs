//! The answers about a matrix game, as records and as reports.

use base::error::Result;
use base::limits::Limits;
use base::words::{grouped, in_words, plural};
use dashu_ratio::RBig;
use data::{Datum, ListBuilder, Record, latex};
use engine::rules::{Block, Table};
use itertools::Itertools;
use matrix::dominance::{self, Dominator, Kind};
use matrix::{Deviation, Equilibria, Game, Mix, Names, Profile};

/// The most rows, and the most columns, of a payoff table that is shown.
const MOST_SHOWN: [usize; 2] = [100, 30];
/// The most letters in a line of the table of equilibria. Longer ones are listed strategy by strategy.
const WIDEST: usize = 110;

pub fn numbers(numbers: impl IntoIterator<Item = RBig>, limits: &Limits) -> Result<Datum> {
    ListBuilder::try_collect(numbers.into_iter().map(Datum::number), limits)
}

fn indexes(indexes: impl IntoIterator<Item = usize>, limits: &Limits) -> Result<Datum> {
    ListBuilder::collect(indexes.into_iter().map(Datum::from), limits)
}

fn texts(texts: &[String], limits: &Limits) -> Result<Datum> {
    ListBuilder::collect(texts.iter().map(|text| text.as_str().into()), limits)
}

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

pub fn pure_equilibria(game: &Game, limits: &Limits) -> Result<Datum> {
    ListBuilder::try_collect(game.pure_equilibria(limits)?.into_iter().map(|cell| indexes(cell, limits)), limits)
}

fn player_name(player: usize) -> Datum {
    ["row", "column"][player].into()
}

pub fn reduction(game: &Game, kind: Kind, limits: &Limits) -> Result<Datum> {
    let reduction = dominance::remove(game, kind, limits)?;
    let removed = reduction.removals.iter().map(|removal| {
        let by = match &removal.by {
            Dominator::Pure(strategy) => Datum::from(*strategy),
            Dominator::Mixed(mix) => numbers(mix.probabilities(), limits)?,
        };
        let (player, strategy) = (player_name(removal.player), removal.strategy.into());
        Record::of([("round", removal.round.into()), ("player", player), ("strategy", strategy), ("by", by)])
    });
    let removed = ListBuilder::try_collect(removed, limits)?;
    let [rows, columns] = reduction.kept.map(|kept| indexes(kept, limits));
    Record::of([("rows", rows?), ("columns", columns?), ("removed", removed)])
}

/// Whether a proposed profile is an equilibrium, and if not who leaves it for what.
pub fn verdict(game: &Game, profile: &Profile, limits: &Limits) -> Result<Datum> {
    let (payoffs, deviations) = game.examine(profile, limits)?;
    let verb = if deviations.is_empty() { "is an" } else { "is no" };
    let mut sentences = vec![format!("This {verb} equilibrium. It pays {} and {}.", payoffs[0], payoffs[1])];
    sentences.extend(deviations.iter().map(|Deviation { player, strategy, gain }| {
        let side = ["row", "column"][*player];
        format!("The {side} player gains {gain} by playing {side} {strategy}, counting from 0.")
    }));
    let holds = deviations.is_empty().into();
    let deviations = deviations.into_iter().map(|Deviation { player, strategy, gain }| {
        Record::of([("player", player_name(player)), ("strategy", strategy.into()), ("gain", Datum::number(gain)?)])
    });
    let deviations = ListBuilder::try_collect(deviations, limits)?;
    let fields = [("holds", holds), ("payoffs", numbers(payoffs, limits)?), ("deviations", deviations)];
    Record::shown_as(fields, vec![Block::Paragraph(sentences.join(" "))])
}

/// A game under its names.
pub struct NamedGame {
    pub game: Game,
    pub names: Names,
}

/// A name from a file, on one line and with nothing that a terminal would obey.
fn shown(name: &str) -> String {
    name.split(char::is_control).filter(|part| !part.is_empty()).join(" ")
}

impl NamedGame {
    /// What `best_responses` gives.
    pub fn best_responses(&self, limits: &Limits) -> Result<Datum> {
        let (game, [rows, columns]) = (&self.game, self.game.size());
        let matrix = |payoff: &dyn Fn(usize, usize) -> RBig| {
            let row = |row| numbers((0..columns).map(|column| payoff(row, column)), limits);
            ListBuilder::try_collect((0..rows).map(row), limits)
        };
        let best = |player: usize| {
            let lists = (0..game.size()[1 - player]).map(|other| indexes(game.best_responses(player, other), limits));
            ListBuilder::try_collect(lists, limits)
        };
        let fields = [
            ("row", best(0)?),
            ("column", best(1)?),
            ("a", matrix(&|row, column| game.payoff(0, row, column))?),
            ("b", matrix(&|row, column| game.payoff(1, column, row))?),
            ("row_names", texts(&self.names.strategies[0], limits)?),
            ("column_names", texts(&self.names.strategies[1], limits)?),
        ];
        Record::shown_as(fields, self.payoff_table())
    }

    /// Reads back a record of `best_responses`, for its picture.
    pub fn of(value: &Datum, limits: &Limits) -> Option<Result<Self>> {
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
        Some(
            game.map(|game| Self {
                names: Names::new(String::new(), Default::default(), strategies, game.size()),
                game,
            }),
        )
    }

    /// What `bouton nash` prints. `complete` says that these are all the extreme equilibria.
    pub fn report(&self, found: &Equilibria, complete: bool, limits: &Limits) -> Result<(Datum, Vec<Block>)> {
        let records = fields(found, |number| Ok(number.to_string().into()), limits)?.map(|fields| Record::of(fields?));
        let mut members = vec![Vec::new(); found.components.iter().max().map_or(0, |last| last + 1)];
        found.components.iter().enumerate().for_each(|(at, &component)| members[component].push(at));
        let count = members.len();
        let components = ListBuilder::try_collect(members.into_iter().map(|members| indexes(members, limits)), limits)?;
        let names = &self.names;
        let record = Record::of([
            ("equilibria", ListBuilder::try_collect(records, limits)?),
            ("components", if complete { components } else { Datum::Nothing }),
            ("title", names.title.as_str().into()),
            ("players", texts(&names.players, limits)?),
            ("rows", texts(&names.strategies[0], limits)?),
            ("columns", texts(&names.strategies[1], limits)?),
        ])?;

        let title = Some(shown(&names.title)).filter(|title| !title.trim().is_empty());
        let mut blocks = title.map(Block::Paragraph).into_iter().chain(self.payoff_table()).collect_vec();
        blocks.extend(self.dominated(limits)?);
        let is_continuum = count < found.pairs.len();
        blocks.push(Block::Paragraph(match found.pairs.len() {
            _ if !complete => "One equilibrium; there may be others.".into(),
            1 => "There is one equilibrium.".into(),
            all if !is_continuum => format!("There are {} equilibria.", grouped(all)),
            all => format!(
                "There are infinitely many equilibria, with {} extreme ones in {}.",
                grouped(all),
                plural(grouped(count), "connected component")
            ),
        }));
        blocks.extend(self.listing(found, is_continuum, limits)?);
        Ok((record, blocks))
    }

    /// Whether the payoffs are few enough to be shown.
    fn is_small(&self) -> bool {
        self.game.size().iter().zip(MOST_SHOWN).all(|(&count, most)| count <= most)
    }

    fn payoff_table(&self) -> Vec<Block> {
        let (game, [rows, columns]) = (&self.game, self.game.size());
        let [first, second] = self.names.players.each_ref().map(|name| shown(name));
        if !self.is_small() {
            let size = format!("The game has {} and {}", plural(rows, "row"), plural(columns, "column"));
            return vec![Block::Paragraph(format!("{size}, too many for a table."))];
        }
        let best = [0, 1]
            .map(|player| (0..game.size()[1 - player]).map(|other| game.best_responses(player, other)).collect_vec());
        let marked = |player: usize, own, other: usize| {
            format!("{}{}", game.payoff(player, own, other), if best[player][other].contains(&own) { "*" } else { "" })
        };
        let line = |row: usize| {
            let cells = (0..columns).map(|column| format!("{}, {}", marked(0, row, column), marked(1, column, row)));
            [shown(&self.names.strategies[0][row])].into_iter().chain(cells).collect()
        };
        let header = [String::new()].into_iter().chain(self.names.strategies[1].iter().map(|name| shown(name)));
        let key = format!(
            "{first} picks the row and gets the first payoff, {second} the second. A star marks a best response."
        );
        let table = Table { header: header.collect(), rows: (0..rows).map(line).collect(), ..Table::default() };
        let cells = table.rows.clone();
        let payoffs = table.with_formulas(move |line, column, _| {
            Ok((line > 0 && column > 0).then(|| payoffs_in_latex(&cells[line - 1][column])))
        });
        vec![payoffs, Block::Paragraph(key)]
    }

    fn dominated(&self, limits: &Limits) -> Result<Option<Block>> {
        let removals =
            if self.is_small() { dominance::remove(&self.game, Kind::Strict, limits)?.removals } else { Vec::new() };
        let rounds = removals.chunk_by(|a, b| a.round == b.round).map(|round| {
            let name = |removal: &dominance::Removal| {
                format!(
                    "{} {}",
                    ["row", "column"][removal.player],
                    shown(&self.names.strategies[removal.player][removal.strategy])
                )
            };
            in_words(&round.iter().map(name).collect_vec())
        });
        let sentence = format!("Strict dominance removes {}.", rounds.collect_vec().join("; then "));
        Ok((!removals.is_empty()).then_some(Block::Paragraph(sentence)))
    }

    /// The equilibria, component by component.
    fn listing(&self, found: &Equilibria, with_components: bool, limits: &Limits) -> Result<Vec<Block>> {
        let terms = |player: usize, mix: &Mix| {
            let name = |strategy: usize| shown(&self.names.strategies[player][strategy]);
            match mix.support().exactly_one() {
                Ok(only) => vec![name(only)],
                Err(all) => all.map(|strategy| format!("{}: {}", name(strategy), mix.probability(strategy))).collect(),
            }
        };
        let all_terms = |player| -> Result<Vec<_>> {
            found.mixes(player).map(|mix| limits.check().map(|()| terms(player, mix))).collect()
        };
        let terms = [all_terms(0)?, all_terms(1)?];
        let players = self.names.players.each_ref().map(|name| shown(name));
        let in_order =
            found.components.iter().zip(&found.pairs).sorted_by_key(|(component, _)| **component).collect_vec();
        let payoffs = |pair| found.payoffs(pair).iter().join(", ");
        let width = |player: usize| {
            terms[player].iter().map(|terms| terms.iter().map(|term| term.chars().count() + 2).sum()).max()
        };
        let widest: usize =
            [width(0), width(1), found.pairs.iter().map(|&pair| payoffs(pair).len()).max()].iter().flatten().sum();
        limits.ensure_room::<u8>(found.pairs.len().saturating_mul(4 * widest + 200))?;

        if widest <= WIDEST {
            let skipped = usize::from(!with_components);
            let line = |&(component, &pair): &(&usize, &[usize; 2])| {
                let cells = [
                    (component + 1).to_string(),
                    terms[0][pair[0]].join(", "),
                    terms[1][pair[1]].join(", "),
                    payoffs(pair),
                ];
                limits.check().map(|()| cells.into_iter().skip(skipped).collect())
            };
            let header = ["component", &players[0], &players[1], "payoffs"].into_iter().skip(skipped).map(String::from);
            let rows = in_order.iter().map(line).try_collect()?;
            let formulas = in_order.iter().map(|&(_, &pair)| Some(payoffs_in_latex(&payoffs(pair))));
            let table = Table { header: header.collect(), rows, ..Table::default() };
            return Ok(vec![table.with_formulas_in(3 - skipped, formulas)]);
        }
        let list = |(at, &(component, &pair)): (usize, &(&usize, &[usize; 2]))| {
            let within = if with_components { format!(", in component {},", component + 1) } else { String::new() };
            let (terms, players) = (&terms, &players);
            let items = (0..2).flat_map(|player| {
                terms[player][pair[player]].iter().map(move |term| format!("{} plays {term}", players[player]))
            });
            limits.check().map(|()| {
                Block::List(format!("Equilibrium {}{within} pays {}", at + 1, payoffs(pair)), items.collect())
            })
        };
        in_order.iter().enumerate().map(list).collect()
    }
}

/// From how they print: `1/2*, -3`.
fn payoffs_in_latex(payoffs: &str) -> String {
    let payoff = |text: &str| latex::number(text.trim_end_matches('*')) + if text.ends_with('*') { "^{*}" } else { "" };
    payoffs.split(", ").map(payoff).join(",\\ ")
}
