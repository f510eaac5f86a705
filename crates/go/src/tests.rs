//! The rules and the solver against plain play on a grid of letters, and records as Go programs save them.

use std::collections::{BTreeSet, HashMap};

use base::limits::Limits;
use engine::rules::{Lab, Store};
use fastrand::Rng;
use values::{Arena, Options, Player, Value};

use crate::board::Board;
use crate::sgf;

type Grid = Vec<Vec<u8>>;
type At = (usize, usize);

fn beside(grid: &Grid, (row, column): At) -> impl Iterator<Item = At> {
    let all = [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
    all.into_iter().filter(|&(row, column)| row < grid.len() && column < grid[0].len())
}

/// The group of a stone, if it has no liberty and no safe stone.
fn dead_group(grid: &Grid, start: At, own: [u8; 2]) -> Option<BTreeSet<At>> {
    let (mut group, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(at) = waiting.pop() {
        match grid[at.0][at.1] {
            cell if cell == b'.' || cell == own[1] => return None,
            cell if cell == own[0] && group.insert(at) => waiting.extend(beside(grid, at)),
            _ => {}
        }
    }
    Some(group)
}

/// Each grid after a move, with the stones captured.
fn plain_moves(grid: &Grid, mover: Player) -> Vec<(Grid, i64)> {
    let [own, other] = if mover == Player::Left { [*b"xb", *b"ow"] } else { [*b"ow", *b"xb"] };
    let empty =
        itertools::iproduct!(0..grid.len(), 0..grid[0].len()).filter(|&(row, column)| grid[row][column] == b'.');
    let play = |at: At| {
        let mut next = grid.clone();
        next[at.0][at.1] = own[0];
        let enemies = beside(grid, at).filter(|&(row, column)| grid[row][column] == other[0]);
        let captured: BTreeSet<_> = enemies.filter_map(|stone| dead_group(&next, stone, other)).flatten().collect();
        captured.iter().for_each(|&(row, column)| next[row][column] = b'.');
        dead_group(&next, at, own).is_none().then_some((next, captured.len() as i64))
    };
    empty.filter_map(play).collect()
}

/// The value when play that lasts more than `depth` moves is worth `endless`.
fn plain_value(
    grid: &Grid,
    depth: u32,
    endless: Value,
    known: &mut HashMap<(Grid, u32), Value>,
    arena: &Arena,
) -> Value {
    if let Some(&value) = known.get(&(grid.clone(), depth)).or((depth == 0).then_some(&endless)) {
        return value;
    }
    let mut sides = Player::BOTH.map(|mover| -> Options {
        let moves = plain_moves(grid, mover).into_iter().map(|(next, captured)| {
            let prisoners = arena.integer(captured * i64::from(mover.sign())).unwrap();
            arena.add(plain_value(&next, depth - 1, endless, known, arena), prisoners).unwrap()
        });
        moves.collect()
    });
    *known.entry((grid.clone(), depth)).or_insert(arena.make(&mut sides).unwrap())
}

fn random_board(random: &mut Rng, most_open: usize) -> Option<(Grid, Board)> {
    let (height, width) = (random.usize(2..5), random.usize(3..6));
    let letters: &[u8] = random.choice([&b"bbbw....xo"[..], b"bbww...xo", b"bbbbw....o"]).unwrap();
    let grid: Grid = (0..height).map(|_| (0..width).map(|_| *random.choice(letters).unwrap()).collect()).collect();
    let board = Board::parse(&String::from_utf8(grid.join(&b'|')).unwrap()).ok()?;
    (board.regions().concat().len() <= most_open).then_some((grid, board))
}

#[test]
fn random_regions_agree_with_plain_play() {
    let (limits, store, mut random) = (Limits::default(), Store::default(), Rng::with_seed(1994));
    let lab = &Lab::new(&limits, &store, true);
    let (arena, mut finite, mut kos) = (lab.arena(), 0, 0);
    while finite < 300 {
        // Plain play has no Benson's test, and a group needs more points than these to live in a corner by moves.
        let Some((grid, board)) = random_board(&mut random, 6) else { continue };
        if can_live(&board, &mut BTreeSet::new()) || board.regions().is_empty() {
            continue;
        }
        let worths: Vec<_> = board.regions().iter().map(|region| board.worth(region, lab).unwrap()).collect();
        let worth = worths[1..].iter().fold(worths[0], |sum, worth| sum.plus(worth, arena).unwrap());
        let plain = [-1000, 1000]
            .map(|score| plain_value(&grid, 30, arena.integer(score).unwrap(), &mut HashMap::new(), arena));
        assert_eq!(worth.value().is_some(), plain[0] == plain[1], "{}", board.text());
        assert!(worth.value().is_none_or(|value| value == plain[0]), "{}", board.text());
        (finite, kos) = (finite + usize::from(plain[0] == plain[1]), kos + usize::from(plain[0] != plain[1]));
    }
    assert!(kos > 5, "{kos}");
}

/// Whether a follower has a safe group that holds no stone that was safe before.
fn can_live(board: &Board, seen: &mut BTreeSet<Vec<u8>>) -> bool {
    let is_new_group = |to: &Board| {
        let is_new = |point: usize| b"bw".contains(&to.cells[point]) && to.cells[point] != board.cells[point];
        let joined = |point| to.neighbours(point).any(|it| board.cells[it] == to.cells[point]);
        (0..to.cells.len()).any(is_new)
            && b"bw".iter().any(|safe| {
                let new: Vec<_> =
                    (0..to.cells.len()).filter(|&point| is_new(point) && to.cells[point] == *safe).collect();
                !new.is_empty() && !new.into_iter().any(joined)
            })
    };
    seen.insert(board.cells.to_vec())
        && Player::BOTH
            .into_iter()
            .flat_map(|mover| board.moves(mover))
            .any(|(_, to)| is_new_group(&to) || can_live(&to, seen))
}

/// Whether the other player, moving alone, can ever take the stone.
fn can_be_taken(grid: &Grid, at: At, seen: &mut BTreeSet<Grid>) -> bool {
    grid[at.0][at.1] != b'x'
        || seen.insert(grid.clone())
            && plain_moves(grid, Player::Right).iter().any(|(next, _)| can_be_taken(next, at, seen))
}

#[test]
fn a_stone_is_safe_exactly_when_it_cannot_be_taken_while_its_owner_stands_by() {
    let (mut random, mut safe) = (Rng::with_seed(1976), 0);
    for _ in 0..1500 {
        let letters: &[u8] = random.choice([&b"xxxxx..o"[..], b"xxxxxxxx...obw"]).unwrap();
        let grid: Grid = (0..3).map(|_| (0..4).map(|_| *random.choice(letters).unwrap()).collect()).collect();
        let Ok(board) = Board::parse(&String::from_utf8(grid.join(&b'|')).unwrap()) else { continue };
        for at in itertools::iproduct!(0..3, 0..4).filter(|&(row, column)| grid[row][column] == b'x') {
            let is_safe = board.letter(at.0 * 4 + at.1) == 'b';
            assert_eq!(is_safe, !can_be_taken(&grid, at, &mut BTreeSet::new()), "{at:?} in {}", board.text());
            safe += usize::from(is_safe);
        }
    }
    assert!(safe > 1000, "{safe}");
}

const RECORD: &str = "(;GM[1]FF[4]SZ[4:3]KM[6.5]PB[A \\] (b;)]AB[aa:ba][ab]AW[da]\n;W[bb];B[bc]C[ok];W[];B[cb](;W[db]SQ[aa][da])(;W[ca]))";

#[test]
fn a_record_gives_the_end_of_its_main_line_however_it_is_saved() {
    let saved = [
        RECORD.to_string(),
        RECORD.replace('\n', "\r\n"),
        format!("From: a club (mailed)\n\n{RECORD}\n-- \nregards"),
        RECORD.replace("W[]", "W[tt]").replace("KM[6.5]", "KM[6.50]HA[0]XY[new]"),
        RECORD.replace("AB[", "AddBlack[").replace("FF[4]", "FF[3]").replace(";B", " ;\n B"),
    ];
    for text in saved {
        let record = sgf::read(&text, None).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((&*record.board.text(), record.board.prisoners), ("bb.w|b.xw|.x..", 1), "{text}");
        assert_eq!(record.komi.to_string(), "13/2");
    }
    assert_eq!(sgf::read(RECORD, Some(1)).unwrap().board.text(), "xx.o|xo..|....");
}

#[test]
fn marked_territory_is_counted_with_its_dead_stones() {
    let board = sgf::read("(;SZ[4:2]AB[ba][bb]AW[aa][ca][cb]TB[aa][ab]TW[da][db])", None).unwrap().board;
    assert_eq!((&*board.text(), board.prisoners), ("#bw#|#bw#", 1));
}

#[test]
fn a_damaged_record_is_named() {
    for (text, cause) in [
        ("SZ[9]", "no SGF record"),
        ("(;SZ[9];B[aa]", "damaged"),
        ("(;SZ[9];B[aa];W[aa])", "after 1 move: a stone is played on another at A9"),
        ("(;SZ[9];B[ak])", "row 11 is off the board"),
        ("(;SZ[nine])", "SZ[nine] cannot be read"),
        ("(;SZ[21])", "1 to 19 rows"),
        ("(;B[a])", "B[a] cannot be read"),
        ("(;KM[375.5])", "komi"),
        ("(;GM[2])", "damaged"),
        ("(;)(;)", "2 games"),
        ("(;SZ[2]AB[aa]AW[ab][ba])", "black stone at A2 has no liberty"),
    ] {
        let error = sgf::read(text, None).err().unwrap_or_else(|| panic!("{text} was read")).to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}
