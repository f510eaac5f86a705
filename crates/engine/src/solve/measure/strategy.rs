//! The size of a winning strategy: a tree with one move at the winner's turns and all at the loser's.

use base::error::Result;
use base::number::Count;
use values::Player;

use super::{Sum, evaluate};
use crate::position::{Mixed, Position, Which, together};
use crate::rules::{Lab, Rules, Stop, stopped_early};

pub struct Strategy {
    /// When the winner takes the first winning move listed.
    pub nodes: Count,
    pub least_nodes: Count,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    First,
    Best,
}

pub fn strategy(game: &Position, lab: &Lab) -> Result<Strategy> {
    Ok(Strategy { nodes: nodes(game, Choice::First, lab)?, least_nodes: nodes(game, Choice::Best, lab)? })
}

fn nodes(game: &Position, choice: Choice, lab: &Lab) -> Result<Count> {
    // Which move is listed first depends on the form, so only the best choice may use symmetry.
    let key = |game: Position| -> Sum<Mixed> {
        if choice == Choice::Best { Mixed::SUM.normal_sum(&[game]) } else { [game].into_iter().collect() }
    };
    let evaluated = evaluate::<Mixed, Count>(&Mixed::SUM, &key(game.clone()), lab, |sum, nodes_of| {
        let whole = match &sum[..] {
            [only] => only.in_mode(game.mode()),
            pieces => together(pieces)?.in_mode(game.mode()),
        };
        let is_lost = whole.loses(lab)?.0;
        let (mut total, mut least) = (Count::ZERO, None);
        let which = if is_lost { Which::All(Player::EITHER) } else { Which::Winning };
        stopped_early(whole.each_move_if_finite(which, lab, &mut |_, option| {
            let branch = nodes_of(&key(option))?;
            (total, least) = (&total + &branch, least.take().into_iter().chain([branch]).min());
            if !is_lost && choice == Choice::First { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        // In misère play the winner may have no move.
        Ok(&Count::ONE + &if is_lost { total } else { least.unwrap_or(Count::ZERO) })
    });
    Ok(evaluated?.0)
}
