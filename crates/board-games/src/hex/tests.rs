//! The proofs, against a search that tries every move.

use std::collections::HashMap;

use conformance::in_lab;

use super::*;

fn wins(board: &Board, mover: Player, known: &mut HashMap<(Board, Player), bool>) -> bool {
    if let Some(&wins) = known.get(&(board.clone(), mover)) {
        return wins;
    }
    let wins =
        board.winner.is_none() && board.empty().any(|cell| !wins(&board.after(cell, mover), mover.opponent(), known));
    known.insert((board.clone(), mover), wins);
    wins
}

/// A board on which neither player is connected, nor one move from it.
fn open_board([rows, columns]: [u8; 2], empty: usize, random: &mut fastrand::Rng) -> Option<Board> {
    let mut board = Board::new(columns, std::iter::repeat_n(None, usize::from(rows * columns)).collect());
    while board.empty().count() > empty {
        let mut stones: Vec<_> = board.empty().flat_map(|cell| Player::BOTH.map(|player| (cell, player))).collect();
        random.shuffle(&mut stones);
        let is_quiet = |board: &Board, player| board.empty().all(|cell| board.after(cell, player).winner.is_none());
        let quiet = |(cell, player)| Some(board.after(cell, player)).filter(|board| is_quiet(board, player));
        board = stones.into_iter().find_map(quiet)?;
    }
    Some(board)
}

#[test]
fn random_positions_have_the_winner_that_plain_search_finds() {
    let (mut random, mut tested) = (fastrand::Rng::with_seed(1942), 0);
    in_lab(|lab| {
        for round in 0..192 {
            let Some(board) = open_board([3 + round % 4, 3 + round / 4 % 4], random.usize(7..11), &mut random) else {
                continue;
            };
            let mut known = HashMap::new();
            for mover in Player::BOTH {
                let (expected, name) = (wins(&board, mover, &mut known), Hex.arguments(&board));
                assert_eq!(Hex.known_win(&board, mover, lab).unwrap().unwrap().0, expected, "{name}, {mover}");
                let mut tried = false;
                let walk = Hex.moves_to_try(&board, mover, lab, &mut |_: engine::rules::Name, to: &[Board]| {
                    tried |= !wins(&to[0], mover.opponent(), &mut known);
                    Ok(())
                });
                assert_eq!((walk.is_ok(), tried), (true, expected), "{name}, {mover}");
                tested += 1;
            }
        }
    });
    assert!(tested > 200);
}

/// Every position with few stones, where the theorems apply or just fail to.
#[test]
fn openings_on_small_rectangles_have_the_winner_that_plain_search_finds() {
    in_lab(|lab| {
        for (rows, columns) in itertools::iproduct!(1..=6u8, 1..=6u8).filter(|(rows, columns)| rows * columns <= 12) {
            let mut boards = vec![Board::new(columns, std::iter::repeat_n(None, (rows * columns).into()).collect())];
            for _ in 0..2 {
                for board in boards.clone().iter().filter(|board| board.winner.is_none()) {
                    boards.extend(board.empty().flat_map(|cell| Player::BOTH.map(|player| board.after(cell, player))));
                }
            }
            let mut known = HashMap::new();
            for (board, mover) in itertools::iproduct!(&boards, Player::BOTH) {
                let (expected, name) = (wins(board, mover, &mut known), Hex.arguments(board));
                assert_eq!(Hex.known_win(board, mover, lab).unwrap().unwrap().0, expected, "{name}, {mover}");
                assert_eq!(wins(&board.swapped(), mover.opponent(), &mut known), expected, "{name} swapped");
            }
        }
    });
}

/// On boards too large for plain search, an answer must still follow from those for its options.
#[test]
fn a_position_is_won_exactly_when_an_option_is_lost() {
    let mut random = fastrand::Rng::with_seed(1948);
    in_lab(|lab| {
        let wins = |board: &Board, mover| Hex.known_win(board, mover, lab).unwrap().unwrap().0;
        for round in 0..15 {
            let Some(board) = open_board([5 + round % 3, 5 + round / 3 % 3], random.usize(18..25), &mut random) else {
                continue;
            };
            for mover in Player::BOTH {
                let has_win = board.empty().any(|cell| !wins(&board.after(cell, mover), mover.opponent()));
                assert_eq!(wins(&board, mover), has_win, "{}, {mover}", Hex.arguments(&board));
            }
        }
    });
}
