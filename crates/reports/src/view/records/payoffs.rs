//! A matrix game for people: its payoff table, what dominance removes, and its equilibria.

pub(super) mod players;

use base::error::Result;
use base::limits::Limits;
use base::words::{grouped, in_words, plural};
use data::latex;
use engine::rules::{Block, Table};
use itertools::Itertools;
use matrix::dominance::Removal;
use matrix::{Equilibria, Mix, Names};

use crate::study::matrix_game::NamedGame;

pub(super) const SIDES: [&str; 2] = ["row", "column"];
/// The most letters in a line of the table of equilibria. Longer ones are listed strategy by strategy.
const WIDEST: usize = 110;

/// A name from a file, on one line and with nothing that a terminal would obey.
fn shown(name: &str) -> String {
    name.split(char::is_control).filter(|part| !part.is_empty()).join(" ")
}

fn title(names: &Names) -> Option<Block> {
    Some(shown(&names.title)).filter(|title| !title.trim().is_empty()).map(Block::Paragraph)
}

pub(super) fn report(
    named: &NamedGame,
    found: &Equilibria,
    complete: bool,
    components: usize,
    limits: &Limits,
) -> Result<Vec<Block>> {
    let mut blocks = title(&named.names).into_iter().chain(table(named)).collect_vec();
    blocks.extend(removed(&named.dominated(limits)?, &named.names, |player| SIDES[player].into()));
    let is_continuum = components < found.pairs.len();
    blocks.push(Block::Paragraph(match found.pairs.len() {
        _ if !complete => "One equilibrium; there may be others.".into(),
        1 => "There is one equilibrium.".into(),
        all if !is_continuum => format!("There are {} equilibria.", grouped(all)),
        all => format!(
            "There are infinitely many equilibria, with {} extreme ones in {}.",
            grouped(all),
            plural(grouped(components), "connected component")
        ),
    }));
    blocks.extend(listing(&named.names, found, is_continuum, limits)?);
    Ok(blocks)
}

pub(super) fn table(named: &NamedGame) -> Vec<Block> {
    let (NamedGame { game, names }, [rows, columns]) = (named, named.game.size());
    let [first, second] = [0, 1].map(|player| shown(&names.players[player]));
    if !named.is_small() {
        let size = format!("The game has {} and {}", plural(rows, "row"), plural(columns, "column"));
        return vec![Block::Paragraph(format!("{size}, too many for a table."))];
    }
    let best = [0, 1].map(|player| named.best_responses(player).collect_vec());
    let marked = |player: usize, own, other: usize| {
        format!("{}{}", game.payoff(player, own, other), if best[player][other].contains(&own) { "*" } else { "" })
    };
    let line = |row: usize| {
        let cells = (0..columns).map(|column| format!("{}, {}", marked(0, row, column), marked(1, column, row)));
        [shown(&names.strategies[0][row])].into_iter().chain(cells).collect_vec()
    };
    let header = [String::new()].into_iter().chain(names.strategies[1].iter().map(|name| shown(name)));
    let key =
        format!("{first} picks the row and gets the first payoff, {second} the second. A star marks a best response.");
    let table = Table::new(header, (0..rows).map(line))
        .with_formulas(|line, column, cell, _| Ok((line > 0 && column > 0).then(|| payoffs_in_latex(cell))));
    vec![Block::Table(table), Block::Paragraph(key)]
}

fn removed(removals: &[Removal], names: &Names, whose: impl Fn(usize) -> String) -> Option<Block> {
    let name = |removal: &Removal| {
        format!("{} {}", whose(removal.player), shown(&names.strategies[removal.player][removal.strategy]))
    };
    let rounds = removals.chunk_by(|a, b| a.round == b.round);
    let rounds = rounds.map(|round| in_words(&round.iter().map(name).collect_vec())).join("; then ");
    (!removals.is_empty()).then(|| Block::Paragraph(format!("Strict dominance removes {rounds}.")))
}

/// The equilibria, component by component.
fn listing(names: &Names, found: &Equilibria, with_components: bool, limits: &Limits) -> Result<Vec<Block>> {
    let terms = |player: usize, mix: &Mix| {
        let name = |strategy: usize| shown(&names.strategies[player][strategy]);
        match mix.support().exactly_one() {
            Ok(only) => vec![name(only)],
            Err(all) => all.map(|strategy| format!("{}: {}", name(strategy), mix.probability(strategy))).collect(),
        }
    };
    let all_terms = |player| -> Result<Vec<_>> {
        found.mixes(player).map(|mix| limits.check().map(|()| terms(player, mix))).collect()
    };
    let terms = [all_terms(0)?, all_terms(1)?];
    let players = [0, 1].map(|player| shown(&names.players[player]));
    let in_order = found.components.iter().zip(&found.pairs).sorted_by_key(|(component, _)| **component).collect_vec();
    let payoffs = |pair| found.payoffs(pair).iter().join(", ");
    let width =
        |player: usize| terms[player].iter().map(|terms| terms.iter().map(|term| term.chars().count() + 2).sum()).max();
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
            limits.check().map(|()| cells.into_iter().skip(skipped).collect_vec())
        };
        let header = ["component", &players[0], &players[1], "payoffs"].into_iter().skip(skipped);
        let rows: Vec<_> = in_order.iter().map(line).try_collect()?;
        let formulas = in_order.iter().map(|&(_, &pair)| Some(payoffs_in_latex(&payoffs(pair))));
        return Ok(vec![Block::Table(Table::new(header, rows).with_formulas_in(3 - skipped, formulas))]);
    }
    let list = |(at, &(component, &pair)): (usize, &(&usize, &[usize; 2]))| {
        let within = if with_components { format!(", in component {},", component + 1) } else { String::new() };
        let (terms, players) = (&terms, &players);
        let items = (0..2).flat_map(|player| {
            terms[player][pair[player]].iter().map(move |term| format!("{} plays {term}", players[player]))
        });
        limits
            .check()
            .map(|()| Block::List(format!("Equilibrium {}{within} pays {}", at + 1, payoffs(pair)), items.collect()))
    };
    in_order.iter().enumerate().map(list).collect()
}

/// From how they print: `1/2*, -3`.
fn payoffs_in_latex(payoffs: &str) -> String {
    let payoff = |text: &str| latex::number(text.trim_end_matches('*')) + if text.ends_with('*') { "^{*}" } else { "" };
    payoffs.split(", ").map(payoff).join(",\\ ")
}
