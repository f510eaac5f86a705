//! A look back over a game: the moves that gave something away, and the one on which it was lost.

use base::error::Result;
use engine::rules::{Block, Table};
use itertools::Itertools;
use serde::Serialize;
use values::Player;

use super::game::{Ending, Match, Seat};
use super::strong::{self, Timer, Trial};
use super::turn::{Standing, Turn};

/// Of a longer game, the table shows only the mistakes.
const MOST_ROWS: usize = 60;
/// The solver has the time up to the first of these percentages. Up to the second, trial games look for the loser's
/// worst move among those that it has left; and in the rest a tree search looks for a better one.
const SOLVER: u32 = 60;
const TRIALS: u32 = 80;
/// A move is doubted only if another wins so much larger a share of the trial games.
const CLEARLY_BETTER: f32 = 0.2;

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

/// It goes back from the last move for as long as the solver keeps up. Only what that has proved is marked as a mistake.
pub fn review(game: &Match, timer: &Timer) -> Result<Review> {
    let standing = |plies| timer.solve(SOLVER, || Standing::of(game.position(plies), mover(game, plies), timer.lab));
    let (mut slips, mut unsolved, mut next) = (Vec::new(), game.played, standing(game.played)?);
    while let Some(ply) = unsolved.checked_sub(1)
        && let Some(after) = next
        && let Some(before) = standing(ply)?
    {
        slips.extend((after.for_opponent() < before).then_some((ply, before)));
        (unsolved, next) = (ply, Some(before));
    }
    let winner = if let Some(Ending::Winner(winner)) = game.ending() { Some(winner) } else { None };
    let decisive = slips.iter().copied().find(|&(ply, _)| winner.is_some_and(|winner| Seat::after(ply) != winner));

    // The decisive move comes first, since each may take half of the time that is left.
    let (mut mistakes, mut is_proved) = (Vec::new(), false);
    for &(ply, before) in slips.iter().sorted_by_key(|&&slip| Some(slip) != decisive) {
        let share = Timer::start(timer.left_until(100) / 2, timer.lab);
        let advice = strong::advise(&turn(game, ply, timer)?, &mut game.chance(), &share)?;
        let better = game.spoken(game.position(ply), &advice.best.name);
        is_proved |= advice.is_sure && Some((ply, before)) == decisive;
        mistakes.push(Mistake { ply, better: if advice.is_sure { better } else { format!("perhaps {better}") } });
    }
    let verdict = match (winner.map(Seat::other), decisive) {
        (Some(loser), Some((ply, before))) => {
            let (loser, better) = (game.name(loser), &mistakes[0].better);
            let result = if before == Standing::Won { "won" } else { "held the draw" };
            let remedy = if is_proved { format!(" “{better}” would have {result}.") } else { String::new() };
            format!("{loser} lost the game on move {}, with “{}”.{remedy}", ply + 1, played(game, ply))
        }
        (Some(loser), None) if unsolved == 0 => {
            format!(
                "{} had no chance: the game was lost from the start, and the winner made no mistake.",
                game.name(loser)
            )
        }
        (Some(loser), None) => {
            let lost = format!("{} could no longer win after move {unsolved}.", game.name(loser));
            lost + &doubtful_move(game, loser, unsolved, timer)?.unwrap_or_default()
        }
        (None, _) if !mistakes.is_empty() => "The mistakes are marked.".into(),
        (None, _) if unsolved == 0 => "No move was a mistake.".into(),
        (None, _) => {
            let none = if unsolved < game.played { "No later move was a mistake." } else { "No move is marked." };
            none.to_string() + &doubtful_move(game, game.seat(), unsolved, timer)?.unwrap_or_default()
        }
    };
    let doubt = match unsolved {
        0 => String::new(),
        1 => "The computer is not sure of the first move: it had no time to solve the game there. ".into(),
        _ => format!("The computer is not sure of moves 1 to {unsolved}: it had no time to solve the game there. "),
    };
    mistakes.sort_by_key(|mistake| mistake.ply);
    Ok(Review { mistakes, decisive: decisive.map(|(ply, _)| ply), summary: doubt + &verdict })
}

fn mover(game: &Match, ply: usize) -> Player {
    game.side(Seat::after(ply))
}

fn turn(game: &Match, ply: usize, timer: &Timer) -> Result<Turn> {
    Turn::of(game.position(ply), mover(game, ply), timer.lab)
}

fn played(game: &Match, ply: usize) -> String {
    game.spoken(game.position(ply), &game.plies[ply].name)
}

/// A sentence on the move of `seat`, among the first so many, that trial games speak against most, if they clearly do.
fn doubtful_move(game: &Match, seat: Seat, plies: usize, timer: &Timer) -> Result<Option<String>> {
    let (lab, chance) = (timer.lab, &mut game.chance());
    // Left's scores from each position, in whole rounds.
    let mut scores = vec![0.0; plies + 1];
    let mut round = || -> Result<Vec<f32>> {
        (0..=plies)
            .map(|ply| Trial::of(game.position(ply), mover(game, ply), lab)?.play_out(chance, lab, |_, _| {}))
            .collect()
    };
    while let Some(round) = timer.until(TRIALS, &mut round)? {
        scores.iter_mut().zip(round).for_each(|(total, score)| *total += score);
    }
    // A move's cost shows after the answer to it.
    let fall = |ply: usize| (scores[ply] - scores[plies.min(ply + 2)]) * f32::from(game.side(seat).sign());
    let own = (0..plies).filter(|&ply| Seat::after(ply) == seat && fall(ply) > 0.0);
    let Some(ply) = own.max_by(|&a, &b| fall(a).total_cmp(&fall(b))) else { return Ok(None) };

    let turn = turn(game, ply, timer)?;
    let ranked = strong::ranked(&turn, &turn.moves, chance, timer, 100)?;
    let made = ranked.iter().find(|&&(index, _)| turn.moves[index].name == game.plies[ply].name);
    let (best, share) = ranked[0];
    let is_clear = share.zip(made.and_then(|made| made.1)).is_some_and(|(best, made)| best >= made + CLEARLY_BETTER);
    Ok(is_clear.then(|| {
        let (made, better) = (played(game, ply), game.spoken(&turn.position, &turn.moves[best].name));
        format!(" Trial games cast doubt on move {}, “{made}”. “{better}” looks better.", ply + 1)
    }))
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
