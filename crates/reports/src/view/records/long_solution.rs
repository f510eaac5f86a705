//! The solution of a game that is not short.

use base::error::Result;
use base::words::plural;
use data::{Datum, ListBuilder, Record};
use engine::rules::{Block, Lab, Table};
use values::{Floor, Outcome, Player};

use super::solution::MOST_LETTERS;
use crate::study::temperature::thermograph;

pub(super) fn record(game: &Datum, lab: &Lab) -> Result<Datum> {
    let (outcome, value, nim) = (game.outcome(lab)?, game.simplest(lab)?, game.as_ordinal_nim());
    let mut fields = vec![("position", game.clone()), ("outcome", Datum::Outcome(outcome)), ("value", value)];
    let mut rows = Vec::new();
    let reason = if let Some(nim) = nim {
        rows.push(("nim-sum", Datum::surreal(nim.grundy(lab)?)?));
        "The multiples of each power of omega add as finite heaps do. The mover loses exactly when all these nim-sums \
         are 0 (Bouton's theorem)."
    } else if let Some(number) = game.to_surreal() {
        rows.push(("birthday", Datum::surreal(number.birthday(lab.limits)?)?));
        "It is a number, so its sign says who wins. It has infinitely many options, and 0 is among them."
    } else {
        let graph = thermograph(game, None, Floor::Zero, lab)?;
        rows.extend([("temperature", Datum::surreal(graph.temperature)?), ("mean", Datum::surreal(graph.mean)?)]);
        fields.extend(rows.iter().map(|(name, figure)| (*name, figure.to_string().into())));
        "Nobody moves in a number while there is anything else to play, so its stops decide who wins."
    };
    let verdict = match outcome {
        Outcome::Next if nim.is_some() => "the player to move wins",
        Outcome::Previous => "the player to move loses",
        _ => outcome.in_words(),
    };
    let rows = rows.iter().map(|(name, figure)| [name.to_string(), figure.shortened(MOST_LETTERS)]);
    let headline = format!("{}: {verdict} (outcome {outcome}).", game.shortened(MOST_LETTERS));
    let (mut shown, mut moves) =
        (vec![Block::Paragraph(headline), Block::Table(Table::without_header(rows))], Vec::new());
    for &player in &Player::BOTH[..if nim.is_some() { 1 } else { 2 }] {
        let own = game.long_winning_moves(player, lab)?;
        let whose = if nim.is_some() { String::new() } else { format!(" for {player}") };
        let line = |(name, to): &(String, Datum)| {
            if nim.is_some() { format!("{name} → {}", to.shortened(200)) } else { name.clone() }
        };
        shown.push(match own.len() {
            0 => Block::Paragraph(format!("There is no winning move{whose}.")),
            count => Block::List(format!("{}{whose}:", plural(count, "winning move")), own.iter().map(line).collect()),
        });
        let player = nim.is_none().then_some(("player", Datum::Player(Some(player))));
        moves.extend(
            own.into_iter()
                .map(|(name, to)| Record::of([("name", name.into()), ("to", to)].into_iter().chain(player.clone()))),
        );
    }
    shown.push(Block::Paragraph(reason.into()));
    fields.extend([
        ("winning_moves", ListBuilder::try_collect(moves, lab.limits)?),
        ("all_moves_listed", game.to_surreal().is_none().into()),
        ("method", "theorem".into()),
    ]);
    Record::shown_as(fields, shown)
}
