//! Hints, each telling more than the one before: who wins, where to look, the move, the reason.

use base::error::Result;
use base::words::{in_words, join};
use engine::rules::drawing::Drawing;
use engine::rules::{Block, Lab, Table};
use itertools::Itertools;

use super::game::Match;
use super::gesture::{self, Place, Spot};
use super::panel::panels;
use super::strong::{Advice, Timer};
use super::turn::{Move, Standing, Turn, winning_move};
use super::{dr_nim, opponent};

pub const STEPS: usize = 4;
/// The most replies that the reason answers one by one.
const MOST_REPLIES: usize = 10;
/// The longest game that is played out to find what to leave near its end.
const LONGEST_LINE: usize = 200;
const FROM_THE_END: &str = "Work back from the end: which small heaps would you like to leave?";

pub struct Hint {
    pub blocks: Vec<Block>,
    /// What to mark in the picture.
    pub spots: Vec<Spot>,
    /// The move, from the step that gives it away.
    pub advice: Option<String>,
}

impl Hint {
    fn saying(text: impl Into<String>) -> Self {
        Self { blocks: vec![Block::Paragraph(text.into())], spots: Vec::new(), advice: None }
    }
}

/// The hint of a step from 1 to `STEPS`.
pub fn hint(game: &Match, step: usize, timer: &Timer) -> Result<Hint> {
    let (turn, Advice { best, standing, is_sure, share }) = (&game.turn, game.advice(timer)?);
    if step <= 1 {
        return Ok(Hint::saying(match standing {
            Some(Standing::Won) => "You can win from here, if you find the right moves.".into(),
            Some(Standing::Drawn) => "You cannot force a win, but you can keep the game going for ever.".into(),
            Some(Standing::Lost) => "You cannot win from here, unless your opponent makes a mistake.".into(),
            None => format!("The computer is not sure who wins: it had no time to solve the game.{}", outlook(*share)),
        }));
    }
    let name = game.spoken(&turn.position, &best.name);
    let gesture = gesture::of(&turn.position, best, &game.in_runs).into_iter().next();
    let spots = gesture.iter().flat_map(|way| way.clicks.iter().map(|&place| Spot(way.panel, place))).collect_vec();
    let (advice, standing) = (Some(best.name.clone()), standing.filter(|_| *is_sure));
    let giving_away = |blocks| Hint { blocks, spots: spots.clone(), advice: advice.clone() };
    let telling = |text| giving_away(vec![Block::Paragraph(text)]);
    Ok(match (step, standing) {
        (2, Some(Standing::Lost)) => Hint::saying("No move wins, so look for one that is hard to answer."),
        (2, Some(Standing::Won))
            if dr_nim::marbles(&turn.position).is_some() && dr_nim::marbles(&best.to).is_some() =>
        {
            let hint = timer.until(100, || work_backwards(turn, best, timer.lab))?;
            hint.unwrap_or_else(|| Hint::saying(FROM_THE_END))
        }
        (2, Some(_)) => where_to_look(turn, best, spots.first().copied(), "Look"),
        (2, None) => where_to_look(turn, best, spots.first().copied(), "The computer is not sure, but would look"),
        (3, Some(Standing::Lost)) => telling(format!("Your best chance is “{name}”.")),
        (3, Some(_)) => telling(format!("A good move is “{name}”.")),
        (3, None) => telling(format!("The computer is not sure, but would play “{name}”.")),
        (_, Some(standing)) => match timer.until(100, || reason(game, best, standing, timer.lab))? {
            Some(blocks) => giving_away(blocks),
            None => telling("The computer has checked this, but had no time to list the answers.".into()),
        },
        (_, None) => telling(match share {
            Some(share) => format!(
                "With “{name}” your side won about {:.0}% of the computer's trial games, which were played partly at \
                 random. That is no proof.",
                (share * 20.0).round() * 5.0
            ),
            None => format!("The computer had time for few trial games, so “{name}” is only a guess."),
        }),
    })
}

fn outlook(share: Option<f32>) -> &'static str {
    match share {
        None => "",
        Some(0.65..) => " Its trial games go well for you.",
        Some(..0.35) => " Its trial games go badly for you.",
        Some(_) => " Its trial games are about even.",
    }
}

/// `look` is how the sentence begins.
fn where_to_look(turn: &Turn, best: &Move, spot: Option<Spot>, look: &str) -> Hint {
    let panels = panels(&turn.position);
    let region = spot.and_then(|Spot(panel, place)| Some((panel, region(panels[panel].drawing.as_ref()?, place)?)));
    let Some((panel, (name, places))) = region else { return short_list(turn, best, look) };
    let part = if panels.len() > 1 { format!(" of part {}", panel + 1) } else { String::new() };
    let spots = places.into_iter().map(|place| Spot(panel, place)).collect();
    Hint { spots, ..Hint::saying(format!("{look} at {name}{part}.")) }
}

/// A part of the picture that holds the place.
fn region(drawing: &Drawing, place: Place) -> Option<(String, Vec<Place>)> {
    match (drawing, place) {
        (Drawing::Heaps(heaps), Place::Counter { heap, .. }) if heaps.len() > 1 => {
            let counters = (0..heaps[heap].index()?).map(|counter| Place::Counter { heap, counter });
            Some((format!("heap {}, the one with {}", heap + 1, heaps[heap]), counters.collect()))
        }
        (Drawing::Row { cells, .. }, Place::Cell { row, column }) => {
            let half = cells.len().div_ceil(2);
            let (name, columns) = if column < half { ("left", 0..half) } else { ("right", half..cells.len()) };
            Some((format!("the {name} half"), columns.map(|column| Place::Cell { row, column }).collect()))
        }
        (_, Place::Cell { row, column }) => {
            let cells = (0..drawing.rows()[row].len()).map(|column| Place::Cell { row, column });
            Some((format!("row {}", drawing.headings(row, column).1), cells.collect()))
        }
        _ => None,
    }
}

/// Half of the moves, or a few of them, in their usual order.
fn short_list(turn: &Turn, best: &Move, look: &str) -> Hint {
    let index = turn.moves.iter().position(|option| option.name == best.name);
    let size = turn.moves.len().div_ceil(2).clamp(2, 4);
    match index.filter(|_| turn.moves.len() > 2) {
        Some(index) => {
            let first = (index / size * size).min(turn.moves.len() - size);
            let names = turn.moves[first..first + size].iter().map(|option| &option.name);
            Hint::saying(format!("{look} at these moves: {}.", join(names, "; ")))
        }
        None => Hint::saying("Take each move in turn, and ask what your opponent could do next."),
    }
}

/// In one heap there is nowhere to look but ahead: these are the heaps that the winner leaves near the end.
fn work_backwards(turn: &Turn, best: &Move, lab: &Lab) -> Result<Hint> {
    let (mut left, mut position) = (Vec::new(), best.to.clone());
    for _ in 0..LONGEST_LINE {
        let replies = Turn::of(&position, turn.mover.opponent(), lab)?.moves;
        // What the last move leaves is known from the rules.
        if replies.is_empty() {
            left.pop();
        }
        let reply = replies.iter().min_by_key(|reply| opponent::change(&position, &reply.to));
        let answer = reply.map(|reply| winning_move(&reply.to, turn.mover, lab)).transpose()?.flatten();
        let Some(answer) = answer else {
            let last = left.into_iter().rev().take(3).collect_vec();
            return Ok(Hint::saying(match last.len() {
                0 => "The end is near. Try each move, and play the game out in your head.".into(),
                _ => format!("Work back from the end. Later on you will want to leave {}.", in_words(&last)),
            }));
        };
        position = answer.to;
        left.extend(dr_nim::marbles(&position));
    }
    Ok(Hint::saying(FROM_THE_END))
}

fn reason(game: &Match, best: &Move, standing: Standing, lab: &Lab) -> Result<Vec<Block>> {
    let turn = &game.turn;
    // What explains one misère heap is a quotient, which tells a player less than the answers themselves.
    let is_misere_heap = game.is_misere() && dr_nim::marbles(&turn.position).is_some();
    let theorem = if is_misere_heap { Vec::new() } else { turn.position.explain(lab)? };
    if !theorem.is_empty() {
        return Ok(theorem);
    }
    let name = game.spoken(&turn.position, &best.name);
    let replies = Turn::of(&best.to, turn.mover.opponent(), lab)?;
    let (text, answered, header) = match standing {
        Standing::Drawn => {
            let text = "Neither player can force a win: each always has a move that gives nothing away.";
            return Ok(vec![Block::Paragraph(text.into())]);
        }
        Standing::Won if replies.moves.is_empty() => {
            return Ok(vec![Block::Paragraph(format!("After “{name}” your opponent has no move, and you have won."))]);
        }
        Standing::Won => (
            format!("After “{name}” you have a winning answer to every reply."),
            &replies,
            ["if your opponent plays", "you answer"],
        ),
        Standing::Lost => {
            ("Your opponent has a winning answer to every move.".into(), turn, ["if you play", "the answer is"])
        }
    };
    let mut rows = Vec::new();
    for reply in answered.moves.iter().take(MOST_REPLIES) {
        let answer = winning_move(&reply.to, answered.mover.opponent(), lab)?;
        let answer = answer.map_or_else(|| "none needed: the game is over".into(), |m| game.spoken(&reply.to, &m.name));
        rows.push(vec![game.spoken(&answered.position, &reply.name), answer]);
    }
    rows.extend((answered.moves.len() > MOST_REPLIES).then(|| vec!["and so on".into(), String::new()]));
    Ok(vec![Block::Paragraph(text), Block::Table(Table::new(header, rows))])
}
