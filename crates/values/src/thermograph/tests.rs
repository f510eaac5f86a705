//! Walls against direct play beside a stack of coupons.

use base::limits::Limits;
use dashu_int::IBig;
use dashu_ratio::RBig;
use foldhash::HashMap;

use super::{Floor, KoMove, KoRow};
use crate::{Arena, Player, Simple, To, Value};

/// Coupons in one point.
const FINE: i64 = 120;

/// A game whose leaves are integers, played by the rules for kos.
struct Coupons<'a> {
    arena: &'a Arena,
    rows: &'a [KoRow],
    komaster: Option<Player>,
    known: HashMap<(Turn, i64), i64>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Turn {
    row: u32,
    mover: Player,
    /// Where the last move came from, and what it gained.
    last: Option<(u32, i64)>,
    /// The komaster who has moved in a ko, and has to answer a coupon in the game.
    obliged: Option<Player>,
    /// The moves since the last coupon. Where they could go on for ever, the walls do not depend on who has to stop.
    run: u8,
}

impl Coupons<'_> {
    /// The mover's score less the worth of the stack, in coupons, when the top one is worth `top`.
    fn score(&mut self, turn: Turn, top: i64) -> i64 {
        if let Some(&known) = self.known.get(&(turn, top)) {
            return known;
        }
        let (Turn { row, mover, last, obliged, run }, sign) = (turn, i64::from(turn.mover.sign()));
        let (next, tax) = (mover.opponent(), top.max(-FINE));
        let mut best = match obliged {
            Some(player) if player == mover => i64::MIN / 4,
            // Under the stack lie more coupons of -1. After some of them, play stops when two are taken in a row.
            _ if top < -FINE - 20 && run == 0 || top < -FINE - 60 => 0,
            _ => -self.score(Turn { mover: next, last: None, run: 0, ..turn }, top - 1),
        };
        for option in &self.rows[row as usize][mover as usize] {
            let gain = i64::try_from(&option.gain).unwrap();
            let rest = match option.to {
                To::Known(leaf) => sign * FINE * i64::try_from(self.arena.stop(leaf, mover).floor_at(0)).unwrap(),
                To::Open(to) if last == Some((to, -gain)) && self.komaster != Some(mover) => continue,
                To::Open(_) if run == 12 => continue,
                To::Open(to) => {
                    let mut replies = self.rows[to as usize][next as usize].iter();
                    let is_ko = replies.any(|reply| reply.to.open() == Some(row) && reply.gain == (-gain).into());
                    let obliged = self.komaster.filter(|&komaster| komaster == mover && is_ko);
                    -self.score(Turn { row: to, mover: next, last: Some((row, gain)), obliged, run: run + 1 }, top)
                }
            };
            best = best.max(sign * gain * FINE + rest - tax);
        }
        self.known.insert((turn, top), best);
        best
    }
}

fn open(row: usize, gain: i64) -> KoMove {
    KoMove { to: To::Open(row as u32), gain: gain.into() }
}

fn leaf(arena: &Arena, score: i64) -> KoMove {
    KoMove { to: To::Known(arena.integer(score).unwrap()), gain: IBig::ZERO }
}

/// Moves lead to later rows or to integers, and some neighbouring rows make a ko.
fn random_kos(random: &mut fastrand::Rng, arena: &Arena) -> Vec<KoRow> {
    if random.u8(..4) == 0 {
        // An approach ko: Left has to play in it once more before she can win it.
        let [win, loss] = [random.i64(4..14), -random.i64(0..3)].map(|score| leaf(arena, score));
        return vec![
            [vec![open(1, 1)], vec![loss.clone()]],
            [vec![open(3, 0)], vec![open(0, -1)]],
            [vec![open(3, 1)], vec![loss]],
            [vec![win], vec![open(2, -1)]],
        ];
    }
    let count = random.usize(2..7);
    let mut rows = vec![KoRow::default(); count];
    for row in 0..count {
        let is_ko = row + 1 < count && random.u8(..3) > 0;
        for (side, sign) in [(0, 1), (1, -1)] {
            let later = random.usize(row + 2..count + 4);
            let option = if later < count {
                open(later, sign * random.i64(0..3))
            } else {
                leaf(arena, sign * random.i64(-2..9))
            };
            rows[row][side].push(option);
        }
        if is_ko {
            let (side, sign) = if random.bool() { (0, 1) } else { (1, -1) };
            if random.bool() && rows[row][side].len() == 1 {
                rows[row][side].clear();
            }
            rows[row][side].push(open(row + 1, sign));
            rows[row + 1][1 - side].push(open(row, -sign));
        }
    }
    rows
}

#[test]
fn walls_of_kos_are_the_scores_of_play_beside_coupons() {
    let (arena, mut random) = (Arena::new(Limits::default()), fastrand::Rng::with_seed(1996));
    let (mut solved, mut hyperactive) = (0, 0);
    for _ in 0..80 {
        let rows = random_kos(&mut random, &arena);
        let mut means = Vec::new();
        for komaster in [None, Some(Player::Left), Some(Player::Right)] {
            let Ok(found) = arena.ko_thermograph(&rows, komaster, Floor::Zero).unwrap() else { continue };
            let mut play = Coupons { arena: &arena, rows: &rows, komaster, known: HashMap::default() };
            for (top, mover) in itertools::iproduct!((-FINE..8 * FINE).step_by(20), Player::BOTH) {
                let played = play.score(Turn { row: 0, mover, last: None, obliged: None, run: 0 }, top);
                if top >= 0 {
                    let wall = found.graph.stop(mover, &(RBig::from(top) / RBig::from(FINE))).to_f64().value();
                    let error = wall - (played * i64::from(mover.sign())) as f64 / FINE as f64;
                    assert!(error.abs() < 0.1, "{mover} at {top} with {komaster:?}: the wall is off by {error}");
                }
            }
            means.push(found.graph.mean);
        }
        if let [neither, left, right] = &means[..] {
            assert!(right <= neither && neither <= left);
            (solved, hyperactive) = (solved + 1, hyperactive + usize::from(left != right));
        }
    }
    assert!(solved > 70 && hyperactive > 3, "{solved} were solved, and {hyperactive} depend on the komaster");
}

#[test]
fn a_ko_of_n_stages_takes_n_plus_two_moves() {
    let arena = Arena::new(Limits::default());
    for (stages, komaster) in itertools::iproduct!(1..5, [None, Some(Player::Left), Some(Player::Right)]) {
        let row = |row: usize| {
            let onward = if row == stages { leaf(&arena, 1) } else { open(row + 1, 0) };
            [vec![onward], vec![row.checked_sub(1).map_or(leaf(&arena, 0), |back| open(back, 0))]]
        };
        let rows: Vec<_> = (0..=stages).map(row).collect();
        let graph = arena.ko_thermograph(&rows, komaster, Floor::Zero).unwrap().ok().unwrap().graph;
        let share = RBig::ONE / RBig::from(stages + 2);
        assert_eq!([graph.mean, graph.temperature], [share.clone(), share], "{stages} stages, {komaster:?}");
    }
}

#[test]
fn a_cycle_that_nobody_can_leave_is_shown() {
    let arena = Arena::new(Limits::default());
    let step = |row: usize| {
        let (mut moves, side) = (KoRow::default(), row % 2);
        moves[side].push(open((row + 1) % 4, 0));
        moves[1 - side].push(leaf(&arena, if side == 0 { -9 } else { 9 }));
        moves
    };
    let found = arena.ko_thermograph(&[0, 1, 2, 3].map(step), None, Floor::Zero).unwrap();
    assert_eq!(found.err().unwrap().0.len(), 4);
}

#[test]
fn walls_below_zero_go_on_into_those_above() {
    let arena = Arena::new(Limits::default());
    let many = |ups: i8, star: u64| arena.simple(Simple { number: 2.into(), ups: ups.into(), star: star.into() });
    let simple = itertools::iproduct!(-5..6, 0..6).map(|(ups, star)| many(ups, star).unwrap());
    for value in arena.born_by(3).unwrap().into_iter().chain(simple) {
        let [usual, whole] = [Floor::Zero, Floor::MinusOne].map(|floor| arena.thermograph_from(floor, value).unwrap());
        assert_eq!((&usual.mean, &usual.temperature), (&whole.mean, &whole.temperature));
        assert_eq!(usual.walls, whole.walls.each_ref().map(|wall| wall.above(&0.into())));
        let tax = base::number::Dyadic::new((-3).into(), 2);
        let heated: Value = arena.cool(value, &tax).unwrap();
        assert!(Player::BOTH.into_iter().all(|player| whole.stop(player, &tax) == *arena.stop(heated, player)));
    }
}
