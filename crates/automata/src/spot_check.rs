//! Trying a law at random large positions. Most wrong guesses fail here, long before a proof would show it.

use fastrand::Rng;
use itertools::Itertools;

use crate::automaton::DEAD;
use crate::{Automaton, Flow, Work};

const POSITIONS: usize = 150;
/// A position has up to so many digits, after enough zeros for its options to be longer.
const DIGITS: usize = 24;
const ZEROS: usize = 64;

/// Whether the law is what the moves make of it at each position that is tried.
pub(crate) fn seems_closed(law: &Automaton, moves: &Automaton, is_misere: bool, work: &Work) -> Flow<bool> {
    let (mut random, everything) =
        (Rng::with_seed(0), Automaton::everything(law.numeration, law.tracks.clone(), work)?);
    for round in 0..POSITIONS {
        // Lost positions may be rare, so every other one follows the law for as long as it can.
        let Some(word) = random_word(if round % 2 == 0 { law } else { &everything }, &everything, &mut random) else {
            continue;
        };
        let is_lost = law.is_accepting(
            (0..law.heaps()).cycle().zip(&word).fold(0, |node, (layer, &digit)| law.next(layer, node, digit)),
        );
        let is_won =
            has_move_into(law, moves, &word, work)? || is_misere && !has_move_into(&everything, moves, &word, work)?;
        if is_lost == is_won {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The digits of a position, which `guide` can read.
fn random_word(guide: &Automaton, everything: &Automaton, random: &mut Rng) -> Option<Vec<usize>> {
    let (width, mut nodes) = (guide.heaps(), [0, 0]);
    let mut word = vec![0; ZEROS * width];
    for layer in (0..width).cycle().take(width * random.u32(2..=DIGITS as u32) as usize) {
        let open =
            (0..guide.numeration.radix()).filter(|&digit| guide.next(layer, nodes[0], digit) != DEAD).collect_vec();
        let digit = *open.get(random.u32(..open.len().max(1) as u32) as usize)?;
        nodes = [guide.next(layer, nodes[0], digit), everything.next(layer, nodes[1], digit)];
        word.push(digit);
    }
    everything.is_accepting(nodes[1]).then_some(word)
}

/// Follows the moves and the target together, through all digits of the option.
fn has_move_into(target: &Automaton, moves: &Automaton, word: &[usize], work: &Work) -> Flow<bool> {
    let mut pairs = vec![[0, 0]];
    for (heap, &digit) in (0..target.heaps()).cycle().zip(word) {
        let step = |(&[of_move, of_target], after): (&[u32; 2], usize)| {
            [moves.next(2 * heap + 1, moves.next(2 * heap, of_move, digit), after), target.next(heap, of_target, after)]
        };
        work.spend(pairs.len() + 1)?;
        pairs = pairs
            .iter()
            .cartesian_product(0..target.numeration.radix())
            .map(step)
            .filter(|pair| !pair.contains(&DEAD))
            .collect();
        pairs.sort_unstable();
        pairs.dedup();
    }
    Ok(pairs.iter().any(|&[of_move, of_target]| moves.is_accepting(of_move) && target.is_accepting(of_target)))
}
