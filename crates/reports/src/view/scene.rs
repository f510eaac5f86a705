//! A game in play as JSON, with all that a graphical front end shows. `web/src/protocol.ts` gives its types.

use base::error::Result;
use base::shorten::shortened;
use engine::rules::{Block, Lab};
use serde_json::{Value, json};

use super::scene_panels;
use crate::play::gesture::{self, Gesture, Place, Spot};
use crate::play::hint::Hint;
use crate::play::review::Review;
use crate::play::{Contestant, Ending, Match, Move, Ply, Seat, record};

pub fn scene(game: &Match, lab: &Lab) -> Result<Value> {
    let player = |seat| {
        let side = game.start.is_partizan().then(|| game.side(seat).to_string());
        json!({ "name": game.name(seat), "contestant": game.contestant(seat), "side": side })
    };
    let winner =
        game.ending().map(|ending| if let Ending::Winner(seat) = ending { json!(seat) } else { json!("nobody") });
    let open = if winner.is_some() { &[] } else { &game.turn.moves[..] };
    let moves = open.iter().map(|option| lab.limits.check().map(|()| open_move(game, option)));
    let history = game.plies.iter().enumerate().map(|(ply, Ply { name, .. })| game.spoken(game.position(ply), name));
    Ok(json!({
        "record": record::write(game, lab),
        "position": shortened(&game.turn.position, 400),
        "misere": game.is_misere(),
        "players": { "first": player(Seat::First), "second": player(Seat::Second) },
        "turn": game.seat(),
        "winner": winner,
        "status": game.status(),
        "history": history.collect::<Vec<_>>(),
        "played": game.played,
        "can_undo": game.before_undo().is_some(),
        "can_redo": game.after_redo().is_some(),
        "moves": moves.collect::<Result<Vec<_>>>()?,
        "all_moves_listed": game.turn.is_whole,
        "panels": scene_panels::panels(game, lab)?,
        "suits_machine": game.suits_machine(lab).unwrap_or(false),
        "machine": machine(game),
    }))
}

fn open_move(game: &Match, option: &Move) -> Value {
    let way = |Gesture { panel, clicks, ordered, covers }| {
        let spots = |places: Vec<Place>| places.into_iter().map(|place| Spot(panel, place).to_string());
        json!({ "clicks": Value::from_iter(spots(clicks)), "ordered": ordered, "covers": Value::from_iter(spots(covers)) })
    };
    let ways = gesture::of(&game.turn.position, option, &game.in_runs).into_iter().map(way);
    json!({ "name": option.name, "label": game.spoken(&game.turn.position, &option.name), "ways": Value::from_iter(ways) })
}

/// Dr. Nim before the last move, and the marbles of that move.
fn machine(game: &Match) -> Option<Value> {
    let last = game.played.checked_sub(1);
    let own_turn = last.is_some_and(|ply| game.contestant(Seat::after(ply)) == Contestant::DrNim);
    let marbles = last.map_or(&[][..], |ply| &game.plies[ply].marbles);
    Some(json!({
        "before": game.machine(last.unwrap_or(0))?,
        "own_turn": own_turn,
        "marbles": marbles,
        "story": Value::from_iter(marbles.iter().map(|marble| marble.describe(own_turn))),
    }))
}

pub fn hint(Hint { blocks, spots, advice }: &Hint) -> Value {
    json!({ "blocks": self::blocks(blocks), "spots": Value::from_iter(spots.iter().map(Spot::to_string)), "advice": advice })
}

pub fn review(Review { mistakes, decisive, summary }: &Review) -> Value {
    let mistakes = mistakes.iter().map(|(ply, better)| json!({ "ply": ply, "better": better }));
    json!({ "mistakes": Value::from_iter(mistakes), "decisive": decisive, "summary": summary })
}

fn blocks(blocks: &[Block]) -> Value {
    Value::from_iter(blocks.iter().map(|block| match block {
        Block::Paragraph(text) => json!({ "kind": "paragraph", "text": text }),
        Block::List(heading, items) => json!({ "kind": "list", "heading": heading, "items": items }),
        Block::Table(table) => {
            json!({ "kind": "table", "header": table.header, "rows": table.rows, "footer": table.footer })
        }
    }))
}
