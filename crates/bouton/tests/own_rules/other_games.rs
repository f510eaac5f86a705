//! Options that are values or positions, against braces and against a rule that plays those games move by move.

use bouton::Session;
use fastrand::Rng;
use itertools::Itertools;

use super::{ABOUT, eval};

const IMPARTIAL: &[&str] =
    &["*0", "*", "*3", "nim(2)", "nim(1, 2)", "kayles(4)", "nim()", "* + *", "with_pass(nim(2))"];
const PARTIZAN: &[&str] =
    &["{1|-1}", "value(2)", "{0|1}", "v", "domineering(2, 3)", "-domineering(1, 3)", "{*|*}", "1 + *", "other(2)"];
const OTHER: &str = "other = partizan((n, p) -> if n == 0 then [] else if p == left then [n - 1] else [*2])";

/// For each state, its options as lists of parts. A part is a game, or a state below `bound(state)`.
fn options(random: &mut Rng, games: &[&str], size: usize, bound: fn(usize) -> usize) -> String {
    let mut of_state = |state| {
        let option = |random: &mut Rng| {
            // A state that came back with more beside it would have no end of positions.
            let most = if bound(state) > state { 1 } else { 2 };
            let part = |random: &mut Rng| match bound(state) {
                bound @ 1.. if random.bool() => format!("[true, {}]", random.usize(..bound)),
                _ => format!("[false, {}]", games[random.usize(..games.len())]),
            };
            format!("[{}]", (0..random.usize(1..=most)).map(|_| part(random)).join(", "))
        };
        format!("[{}]", (0..random.usize(..4)).map(|_| option(random)).join(", "))
    };
    format!("[{}]", (0..size).map(&mut of_state).join(", "))
}

fn session(random: &mut Rng, is_partizan: bool, bound: fn(usize) -> usize) -> (Session, String) {
    let games = if is_partizan { [IMPARTIAL, PARTIZAN].concat() } else { IMPARTIAL.into() };
    let left = options(random, &games, 4, bound);
    let right = if is_partizan { options(random, &games, 4, bound) } else { left.clone() };
    let rules = if is_partizan { "partizan(rule)" } else { "impartial(n -> rule(n, left))" };
    let program = format!(
        "{ABOUT}; {OTHER}; sides = [{left}, {right}]
         listed(n, p) = sides[if p == left then 0 else 1][n]
         rule(n, p) = [parts([x for _, x in option]) for option in listed(n, p)]
         r = {rules}
         slow = partizan((s, p) -> if s[0] then [parts(kept(option)) for option in listed(s[1], p)]
             else [[false, x] for x in options(s[1], p)])
         kept(option) = [[is_state, if is_state then x else nim() + x] for is_state, x in option]
         written(n) = {{[sum_of(o) for o in listed(n, left)] | [sum_of(o) for o in listed(n, right)]}}
         sum_of(option) = sum([if is_state then written(x) else x for is_state, x in option])"
    );
    let mut session = Session::default();
    eval(&mut session, &program);
    (session, program)
}

#[test]
fn play_goes_on_in_the_other_game() {
    let mut random = Rng::with_seed(4);
    for round in 0..50 {
        let (session, program) = &mut session(&mut random, round % 2 == 0, |state| state);
        let expected = eval(session, "[[value(g), about(g)] for g in [written(n) for n in 0..3]]");
        assert_eq!(eval(session, "[[value(r(n)), about(r(n))] for n in 0..3]"), expected, "{program}");
        assert_eq!(
            eval(session, "[[value(g), about(g)] for n in 0..3 for g in [search(r(n))]]"),
            expected,
            "{program}"
        );
        for player in ["left", "right"] {
            let reached = format!("reached = options(r(3), {player}); reached");
            let (printed, about) = (eval(session, &reached), "[[value(g), outcome(misere(g))] for g in reached]");
            assert_eq!(eval(session, about), eval(session, &format!("reached = {printed}; {about}")), "{program}");
        }
    }
}

#[test]
fn it_does_so_from_a_rule_with_cycles() {
    let mut random = Rng::with_seed(5);
    for round in 0..60 {
        let (session, program) = &mut session(&mut random, round % 2 == 0, |_| 4);
        let outcomes =
            |game| format!("[[outcome(g), outcome(misere(g)), outcome(g + *)] for n in 0..3 for g in [{game}]]");
        assert_eq!(eval(session, &outcomes("r(n)")), eval(session, &outcomes("slow(true, n)")), "{program}");
    }
}

#[test]
fn a_record_from_when_every_option_was_a_state_still_replays() {
    let record = r#"{"format":"bouton play","version":1,"first":"human","second":"human","moves":["to nim(3)","to 7"],
        "game":"impartial(s -> if s in [0] then [nim(3)] else if s in [7] then [] else [7])(0)"}"#;
    let play = Session::default().replay(record).unwrap();
    assert_eq!((play.played(), play.to_move()), (2, None));
}
