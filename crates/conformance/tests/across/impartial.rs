//! Impartial sums, passes and random heap games.

use std::collections::HashMap;

use base::limits::Limits;
use base::number::Count;
use bouton_conformance::moves;
use engine::position::{Position, Which};
use engine::rules::{Lab, Store};
use values::Player;

use crate::{position, program_conforms};

#[test]
fn sums_across_rulesets_conform() {
    program_conforms("hackenbush(grid(2, 3))");
    program_conforms("kayles(4) + nim(2, 1) + race(6, 2)(1)");
}

#[test]
fn passes_around_sums_and_passes_conform() {
    program_conforms("with_pass(kayles(3) + nim(2))");
    program_conforms("with_pass(with_pass(wythoff(2, 3)))");
}

#[test]
fn random_heap_games_conform() {
    let mut random = fastrand::Rng::with_seed(1956);
    for _ in 0..30 {
        let code = format!("{}.{}{}{}", 4 * random.u8(..2), random.u8(2..8), random.u8(..8), random.u8(..8));
        program_conforms(&format!("octal(\"{code}\")(8)"));
        let takes = [random.u8(1..4), random.u8(1..9), random.u8(1..9)];
        program_conforms(&format!("subtraction({takes:?})(14, 5)"));
    }
}

/// The shortcuts that find moves in huge heaps, on heaps whose moves can still be listed.
#[test]
fn moves_to_each_value_are_all_found_in_large_heaps() {
    let (limits, store) = (Limits::default(), Store::default());
    let lab = Lab::new(&limits, &store, true);
    let games = [("kayles", 160..200), ("dawson", 170..215), ("octal(\"4.7\")", 0..40), ("lasker", 0..140)];
    for (rules, heaps) in games {
        for heap in heaps {
            let game = position(&format!("{rules}({heap})"), &lab);
            let mut by_value: HashMap<Count, Vec<Position>> = HashMap::new();
            for (_, option) in moves(&game, Which::All(Player::EITHER), &lab) {
                by_value.entry(option.search().grundy(&lab).unwrap().0).or_default().push(option);
            }
            for target in (0..150u64).map(Count::from) {
                let found: Vec<_> =
                    moves(&game, Which::ToGrundy(&target), &lab).into_iter().map(|(_, to)| to).collect();
                assert!(found == by_value.remove(&target).unwrap_or_default(), "{game} to {target}");
            }
        }
    }
}
