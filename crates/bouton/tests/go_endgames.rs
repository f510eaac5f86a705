//! What `solve` tells a Go player, against the value of the whole board.

use bouton::{Limits, Session};

#[test]
fn go_margins_are_the_stops_and_the_line_keeps_them() {
    let mut random = fastrand::Rng::with_seed(1994);
    let mut session = Session::new(Limits::default());
    let mut eval = |program: &str| session.eval(program).map(|answer| answer.unwrap().to_string());
    let (mut exact, mut with_kos) = (0, 0);
    while exact < 60 {
        let row =
            |random: &mut fastrand::Rng| (0..6).map(|_| char::from(*random.choice(b"bbbww....xo").unwrap())).collect();
        let rows: Vec<String> = (0..4).map(|_| row(&mut random)).collect();
        let board = format!("g = go(\"{}\", 1/2, -1); 0", rows.join("|"));
        // Stones without a liberty are refused, and large regions are slow.
        let open = rows.concat().replace(['b', 'w'], "").len();
        if open > 11 || eval(&board).is_err() || eval("r = solve(g); 0").is_err() {
            continue;
        }
        for (first, player, stop) in [("black_first", "left", "left_stop"), ("white_first", "right", "right_stop")] {
            eval(&format!("f = r.{first}; low, high = [{stop}(offside(g)), {stop}(onside(g))]; 0")).unwrap();
            assert_eq!(eval("low <= f.range[0] <= f.range[1] <= high").unwrap(), "true", "{board}");
            if eval("low == high").unwrap() == "false" {
                with_kos += 1;
                continue;
            }
            let replay = format!(
                "other(p) = if p == left then right else left
                 after(h, p, name) = [m.to for m in moves(h, p) if m.name == \"part 1: \" + name][0]
                 last(h, p, line) = if len(line) == 0 then h else last(after(h, p, line[0]), other(p), line[1:])
                 e = last(g, {player}, f.line); [f.margin == low, left_stop(offside(e)) <= low <= right_stop(onside(e))]"
            );
            assert_eq!(eval(&replay).unwrap(), "[true, true]", "{board}");
            exact += 1;
        }
    }
    assert!(with_kos > 0);
}
