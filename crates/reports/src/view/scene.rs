//! A game in play, with all that a graphical front end shows.

use std::time::Duration;

use base::error::Result;
use base::shorten::shortened;
use engine::rules::Lab;

use super::protocol::{Block, Hint, MachineMove, Move, Player, Players, Scene, Way};
use super::scene_panels;
use crate::play::gesture::{self, Gesture, Place, Spot};
use crate::play::strong::Timer;
use crate::play::{self, Contestant, Ending, Match, Ply, Seat, record, review};

/// It has the steps of a hint up to `hints`.
pub fn scene(game: &Match, hints: usize, with_review: bool, lab: &Lab) -> Result<Scene> {
    let player = |seat| {
        let side = game.start.is_partizan().then(|| game.side(seat).into());
        Player { name: game.name(seat), contestant: game.contestant(seat), side }
    };
    let winner = game.ending().map(|ending| match ending {
        Ending::Winner(Seat::First) => "first",
        Ending::Winner(Seat::Second) => "second",
        Ending::Repetition => "nobody",
    });
    let open = if winner.is_some() { &[] } else { &game.turn.moves[..] };
    let moves = open.iter().map(|option| lab.limits.check().map(|()| open_move(game, option)));
    let history = game.plies.iter().enumerate().map(|(ply, Ply { name, .. })| game.spoken(game.position(ply), name));
    let doubt = game.played.checked_sub(1).filter(|_| winner.is_none()).and_then(|last| game.doubt(last));
    // Worksheets and Find the pattern take their answers from hints, in games that no human plays or that have the
    // perfect opponent. A guess would not do there.
    let is_exact = game.humans() == 0 || [game.setup.first, game.setup.second].contains(&Contestant::Perfect);
    let timer = if is_exact { Timer::start(Duration::MAX, lab) } else { game.timer(lab) };
    Ok(Scene {
        record: record::write(game, lab),
        position: shortened(&game.turn.position, 400),
        misere: game.is_misere(),
        players: Players { first: player(Seat::First), second: player(Seat::Second) },
        turn: game.seat(),
        winner,
        status: doubt.map_or(game.status(), |doubt| format!("{} {doubt}.", game.status())),
        history: history.collect(),
        played: game.played,
        can_undo: game.before_undo().is_some(),
        can_redo: game.after_redo().is_some(),
        moves: moves.collect::<Result<_>>()?,
        all_moves_listed: game.turn.is_whole,
        panels: scene_panels::panels(game, lab)?,
        suits_machine: game.suits_machine(lab).unwrap_or(false),
        machine: machine_move(game),
        hints: (1..=hints.min(play::hint::STEPS)).map(|step| hint(game, step, &timer)).collect::<Result<_>>()?,
        standing: if hints > 0 { game.advice(&timer)?.standing } else { None },
        review: with_review.then(|| review::review(game, &game.timer(lab))).transpose()?,
    })
}

fn open_move(game: &Match, option: &play::Move) -> Move {
    let way = |Gesture { panel, clicks, ordered, covers }| {
        let spots = |places: Vec<Place>| places.into_iter().map(|place| Spot(panel, place).to_string()).collect();
        Way { clicks: spots(clicks), ordered, covers: spots(covers) }
    };
    let ways = gesture::of(&game.turn.position, option, &game.in_runs).into_iter().map(way).collect();
    Move { name: option.name.clone(), label: game.spoken(&game.turn.position, &option.name), ways }
}

fn machine_move(game: &Match) -> Option<MachineMove> {
    let last = game.played.checked_sub(1);
    let own_turn = last.is_some_and(|ply| game.contestant(Seat::after(ply)) == Contestant::DrNim);
    let marbles = last.map_or(Vec::new(), |ply| game.plies[ply].marbles.clone());
    let story = marbles.iter().map(|marble| marble.describe(own_turn)).collect();
    Some(MachineMove { before: game.machine(last.unwrap_or(0))?, own_turn, marbles, story })
}

fn hint(game: &Match, step: usize, timer: &Timer) -> Result<Hint> {
    let play::hint::Hint { blocks, spots, advice } = play::hint::hint(game, step, timer)?;
    let blocks = blocks.into_iter().map(Block::from);
    Ok(Hint { blocks: blocks.collect(), spots: spots.iter().map(Spot::to_string).collect(), advice })
}
