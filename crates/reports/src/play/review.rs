//! A look back over a game: the moves that gave something away, and the one on which it was lost.

use base::error::Result;
use engine::rules::{Block, Lab, Table};
use serde::Serialize;

use super::game::{Ending, Match, Seat};
use super::opponent;
use super::turn::{Standing, Turn};

/// Of a longer game, the table shows only the mistakes.
const MOST_ROWS: usize = 60;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    pub mistakes: Vec<Mistake>,
    /// The loser's last mistake.
    pub decisive: Option<usize>,
    pub summary: String,
}

/// The number of a move, from 0, and a better one.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Mistake {
    pub ply: usize,
    pub better: String,
}

pub fn review(game: &Match, lab: &Lab) -> Result<Review> {
    let mover = |plies| game.side(Seat::after(plies));
    let standing = |plies| Standing::of(game.position(plies), mover(plies), lab);
    let (mut mistakes, mut before) = (Vec::new(), standing(0)?);
    for ply in 0..game.played {
        let next = standing(ply + 1)?;
        if next.for_opponent() < before {
            let turn = Turn::of(game.position(ply), mover(ply), lab)?;
            let better = opponent::perfect(&turn, &mut game.chance(), lab)?;
            mistakes.push(Mistake { ply, better: game.spoken(&turn.position, &better.name) });
        }
        before = next;
    }
    let Some(Ending::Winner(winner)) = game.ending() else {
        let summary = if mistakes.is_empty() { "No move was a mistake." } else { "The mistakes are marked." };
        return Ok(Review { mistakes, decisive: None, summary: summary.into() });
    };
    let loser = game.name(winner.other());
    let decisive = mistakes.iter().rfind(|mistake| Seat::after(mistake.ply) != winner);
    let summary = match decisive {
        Some(Mistake { ply, better }) => {
            let played = game.spoken(game.position(*ply), &game.plies[*ply].name);
            let result = if standing(*ply)? == Standing::Won { "won" } else { "held the draw" };
            format!("{loser} lost the game on move {}, with “{played}”. “{better}” would have {result}.", ply + 1)
        }
        None => format!("{loser} had no chance: the game was lost from the start, and the winner made no mistake."),
    };
    Ok(Review { decisive: decisive.map(|mistake| mistake.ply), mistakes, summary })
}

impl Review {
    pub fn blocks(&self, game: &Match) -> Vec<Block> {
        let row = |ply: usize, better: Option<&String>| {
            let mark = if self.decisive == Some(ply) { "?? lost here" } else { "? mistake" };
            let remark = better.map(|better| format!("{mark}; better: {better}")).unwrap_or_default();
            let name = game.spoken(game.position(ply), &game.plies[ply].name);
            vec![(ply + 1).to_string(), game.name(Seat::after(ply)), name, remark]
        };
        let better = |ply| self.mistakes.iter().find(|mistake| mistake.ply == ply).map(|mistake| &mistake.better);
        let rows: Vec<_> = match game.played {
            ..=MOST_ROWS => (0..game.played).map(|ply| row(ply, better(ply))).collect(),
            _ => self.mistakes.iter().rev().take(MOST_ROWS).rev().map(|it| row(it.ply, Some(&it.better))).collect(),
        };
        let table = (!rows.is_empty()).then(|| Block::Table(Table::without_header(rows)));
        table.into_iter().chain([Block::Paragraph(self.summary.clone())]).collect()
    }
}
