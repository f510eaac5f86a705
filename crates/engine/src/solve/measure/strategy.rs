//! The size of a winning strategy: a tree with one move at the winner's turns and all at the loser's.

use base::error::Result;
use base::number::Count;
use values::Player;

use super::{Sum, each_option, evaluate};
use crate::rules::{Lab, Name, Ruleset, Stop, stopped_early};
use crate::solve::{after_move, misere, outcome, winning};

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

pub fn strategy<R: Ruleset>(rules: &R, states: &[R::State], misere: bool, lab: &Lab) -> Result<Strategy> {
    let nodes = |choice| nodes(rules, states, misere, choice, lab);
    Ok(Strategy { nodes: nodes(Choice::First)?, least_nodes: nodes(Choice::Best)? })
}

fn nodes<R: Ruleset>(rules: &R, states: &[R::State], is_misere: bool, choice: Choice, lab: &Lab) -> Result<Count> {
    // Which move is listed first depends on the form, so only the best choice may use symmetry.
    let key = |sum: Sum<R>| if choice == Choice::Best { rules.normal_sum(&sum) } else { sum };
    let loses = if is_misere { misere::loses } else { outcome::loses };
    let evaluated = evaluate::<R, Count>(rules, &key(states.into()), lab, |sum, nodes_of| {
        if loses(rules, sum, lab)?.0 {
            let mut nodes = Count::ONE;
            each_option(rules, sum, Some(Player::EITHER), lab, |option| {
                nodes_of(&key(option)).map(|branch| nodes = &nodes + &branch)
            })?;
            return Ok(nodes);
        }
        let mut least: Option<Count> = None;
        let visit = &mut |index, _: Name, to: &[R::State]| {
            let branch = nodes_of(&key(after_move(sum, index, to)))?;
            least = least.take().into_iter().chain([branch]).min();
            if choice == Choice::First { Err(Stop::Enough) } else { Ok(()) }
        };
        stopped_early(if is_misere {
            winning::misere_winning_moves(rules, sum, lab, visit)
        } else {
            winning::moves_to_grundy(rules, sum, &Count::ZERO, lab, visit)
        })?;
        // In misère play the winner may have no move.
        Ok(&Count::ONE + &least.unwrap_or(Count::ZERO))
    });
    Ok(evaluated?.0)
}
