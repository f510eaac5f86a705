//! A report depends on neither the earlier questions nor the threads.

use bouton::{Format, Limits, Session};

fn report(session: &mut Session, game: &str) -> String {
    let limits = session.limits().clone();
    match session.eval(&format!("solve({game})")) {
        Ok(report) => {
            [Format::Text, Format::Json].map(|format| report.clone().unwrap().render(format, &limits).unwrap()).concat()
        }
        Err(error) => panic!("{game}: {error}"),
    }
}

/// `earlier` has the session's tables filled before the report is asked for.
fn is_repeatable(game: &str, earlier: &[String]) {
    let fresh = report(&mut Session::default(), game);
    let mut session = Session::new(Limits::default().with_threads(2));
    for question in earlier {
        // Not every game has every answer.
        let _ = session.eval(question);
    }
    assert_eq!(report(&mut session, game), fresh, "{game} after {earlier:?}");
    assert_eq!(report(&mut session, game), fresh, "{game}, asked again");
}

#[test]
fn every_game_of_the_catalogue() {
    let catalogue = Session::default().catalogue(None).unwrap().render(Format::Json, &Limits::default()).unwrap();
    let catalogue: Vec<serde_json::Value> = serde_json::from_str(&catalogue).unwrap();
    assert!(catalogue.len() > 40);
    for example in catalogue.iter().map(|entry| entry["example"].as_str().unwrap()) {
        for game in ["g", "-g", "g + {1|-1}", "misere(g)", "search(g)"] {
            let game = game.replace('g', &format!("({example})"));
            let earlier = [format!("value({example})"), format!("[outcome(h) for h in options({game}, left)]")];
            is_repeatable(&game, &earlier);
        }
    }
}

#[test]
fn games_that_a_theorem_and_a_value_both_settle() {
    for game in
        ["hex(3)", "domineering(7, 2)", "domineering(9, 2) + 5", "domineering(2, 8) + partizan((n, p) -> [])(0) - 4"]
    {
        is_repeatable(game, &[format!("value({game})")]);
    }
}

#[test]
fn heaps_after_their_sequence_is_known() {
    for rules in ["kayles", "dawson", "subtraction(2, 5, 7)", "hexadecimal('0.3F')", "all_but(2, 4)", "octal('0.[3]')"]
    {
        for heap in [5, 60, 170, 700] {
            is_repeatable(
                &format!("{rules}({heap})"),
                &[format!("period({rules})"), format!("sequence({rules}, 3000)")],
            );
        }
    }
}

#[test]
fn a_value_out_of_reach_stays_so() {
    let rules = "r = partizan((n, p) -> if n > 0 then [0, n - 1] else [])";
    let mut session = Session::default();
    let answers = session.eval(&format!("{rules}; [solve(r(600000)).value, value(r(300000)), solve(r(600000)).value]"));
    assert_eq!(answers.unwrap().unwrap().to_string(), "[none, *2, none]");
}
