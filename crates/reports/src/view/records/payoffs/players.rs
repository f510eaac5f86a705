//! A game of any number of players for people: a row for each profile, and its equilibria.

use base::error::Result;
use base::limits::Limits;
use base::words::{grouped, in_words, plural};
use dashu_int::IBig;
use dashu_ratio::RBig;
use engine::rules::{Block, Table};
use itertools::Itertools;
use matrix::players::{Equilibria, Equilibrium, Game, Kind, Number, profiles};
use matrix::{Names, dominance};

use super::{WIDEST, payoffs_in_latex, removed, shown, title};

/// The most profiles of a game whose payoffs a report goes through.
const MOST_PROFILES: usize = 100;
/// A longer minimal polynomial is left to the record.
const LONGEST_POLYNOMIAL: usize = 80;

fn is_small(game: &Game) -> bool {
    game.sizes().iter().product::<usize>() <= MOST_PROFILES
}

pub fn report(game: &Game, names: &Names, found: &Equilibria, limits: &Limits) -> Result<Vec<Block>> {
    let mut blocks = title(names).into_iter().chain(table(game, names)).collect_vec();
    if is_small(game) {
        let whose = |player: usize| format!("{}'s", shown(&names.players[player]));
        blocks.extend(removed(&game.dominance(dominance::Kind::Strict, limits)?.removals, names, whose));
    }
    blocks.extend(equilibria(names, found, limits)?);
    Ok(blocks)
}

pub fn table(game: &Game, names: &Names) -> Vec<Block> {
    let sizes = game.sizes();
    if !is_small(game) {
        return vec![Block::Paragraph(format!(
            "The game has {} profiles, too many for a table.",
            sizes.iter().join(" × ")
        ))];
    }
    let payoffs = |profile: &[usize]| {
        let star = |player| if game.best_responses(player, profile).contains(&profile[player]) { "*" } else { "" };
        (0..sizes.len()).map(|player| format!("{}{}", game.payoff(player, profile), star(player))).join(", ")
    };
    let line = |profile: Vec<usize>| {
        let played = profile.iter().zip(&names.strategies).map(|(&at, own)| shown(&own[at]));
        played.chain([payoffs(&profile)]).collect_vec()
    };
    vec![
        with_payoffs(names, None, profiles(sizes).map(line).collect()),
        Block::Paragraph("A star marks a best response.".into()),
    ]
}

/// A table with a column for each player, one for the payoffs, and perhaps another.
fn with_payoffs(names: &Names, more: Option<&str>, rows: Vec<Vec<String>>) -> Block {
    let header =
        names.players.iter().map(|name| shown(name)).chain(["payoffs"].into_iter().chain(more).map(String::from));
    let formulas = rows.iter().map(|row| Some(payoffs_in_latex(&row[names.players.len()]))).collect_vec();
    Block::Table(Table::new(header, rows).with_formulas_in(names.players.len(), formulas))
}

/// A sentence, a table of the equilibria that fit in one, and the rest player by player.
pub fn equilibria(names: &Names, found: &Equilibria, limits: &Limits) -> Result<Vec<Block>> {
    let has_notes = found.list.iter().any(|one| one.kind != Kind::Regular);
    let (mut rows, mut lists) = (Vec::new(), Vec::new());
    let mut widths = names.players.iter().map(|name| name.chars().count()).chain([0, 0]).collect_vec();
    for one in &found.list {
        limits.check()?;
        let mixes = one.strategies.iter().zip(&names.strategies).map(|(own, names)| match played(own).exactly_one() {
            Ok((only, _)) => shown(&names[only]),
            Err(all) => all.map(|(at, number)| format!("{}: {number}", shown(&names[at]))).join(", "),
        });
        let note = has_notes.then(|| note(one.kind).to_string());
        let row = mixes.chain([one.payoffs.iter().join(", ")]).chain(note).collect_vec();
        let wider = widths.iter().zip(&row).map(|(&width, cell)| cell.chars().count().max(width)).collect_vec();
        if one.is_exact() && wider.iter().map(|width| width + 2).sum::<usize>() <= WIDEST {
            widths = wider;
            limits.push(&mut rows, row)?;
        } else {
            limits.push(&mut lists, one)?;
        }
    }
    let (first, mut blocks) = (rows.len() + 1, vec![Block::Paragraph(summary(found))]);
    blocks.extend((!rows.is_empty()).then(|| with_payoffs(names, has_notes.then_some("note"), rows)));
    for (number, one) in (first..).zip(lists) {
        limits.check()?;
        let note = Some(note(one.kind)).filter(|note| !note.is_empty()).map(|note| format!(" ({note})"));
        blocks.push(Block::List(format!("Equilibrium {number}{}", note.unwrap_or_default()), in_full(names, one)));
    }
    Ok(blocks)
}

fn played(own: &[Number]) -> impl Iterator<Item = (usize, &Number)> {
    own.iter().enumerate().filter(|(_, number)| number.digits.is_some() || !number.value.is_zero())
}

fn note(kind: Kind) -> &'static str {
    match kind {
        Kind::Regular => "",
        Kind::Singular => "singular",
        Kind::Continuum => "on a continuum",
        Kind::Approximate => "approximate",
    }
}

fn summary(found: &Equilibria) -> String {
    let (count, supports) = (found.list.len(), |all: &[_]| plural(grouped(all.len()), "support"));
    let mut sentences = Vec::new();
    if found.complete {
        let all = if count == 1 { "is one equilibrium".into() } else { format!("are {} equilibria", grouped(count)) };
        sentences.push(format!("There {all}, and it is proved that there is no other."));
    } else if !found.continua.is_empty() {
        sentences
            .push(format!("There are infinitely many equilibria, with a continuum on {}.", supports(&found.continua)));
        sentences
            .push(format!("Here {}.", if count == 1 { "is one".into() } else { format!("are {}", grouped(count)) }));
    } else if found.list[0].kind != Kind::Approximate {
        let all = if count == 1 { "One equilibrium".into() } else { format!("{} equilibria", grouped(count)) };
        sentences.push(format!("{all}, proved; there may be others."));
    }
    if found.list[0].kind == Kind::Approximate {
        let bound = RBig::to_f64(&found.list[0].regret).value().max(f64::MIN_POSITIVE) * 1.1;
        sentences.push(format!(
            "This profile is not proved to be an equilibrium, but nobody gains more than {bound:.1e} by deviating."
        ));
    }
    if !found.undecided.is_empty() {
        sentences.push(format!("Ties or singular equations left {} undecided.", supports(&found.undecided)));
    }
    sentences.join(" ")
}

fn in_full(names: &Names, one: &Equilibrium) -> Vec<String> {
    let plays = one.strategies.iter().enumerate().flat_map(|(player, own)| {
        let (who, is_pure) = (shown(&names.players[player]), played(own).count() == 1);
        played(own).map(move |(at, number)| {
            let share = if is_pure { String::new() } else { format!(": {number}{}", root_of(number)) };
            format!("{who} plays {}{share}", shown(&names.strategies[player][at]))
        })
    });
    plays.chain([format!("It pays {}", in_words(&one.payoffs))]).collect()
}

fn root_of(number: &Number) -> String {
    let Some(coefficients) = &number.polynomial else { return String::new() };
    let terms = coefficients.iter().enumerate().rev().filter(|(_, each)| !each.is_zero()).map(|(power, each)| {
        let (sign, size) = if *each < IBig::ZERO { (" - ", -each) } else { (" + ", each.clone()) };
        let size = if size.is_one() && power > 0 { String::new() } else { size.to_string() };
        match power {
            0 => format!("{sign}{size}"),
            1 => format!("{sign}{size}x"),
            _ => format!("{sign}{size}x^{power}"),
        }
    });
    match terms.collect::<String>().trim_start_matches(" + ") {
        text if text.len() <= LONGEST_POLYNOMIAL => format!(", a root of {text}"),
        _ => format!(", algebraic of degree {}", coefficients.len() - 1),
    }
}
