//! Games of the catalogue that are written in the language, which must not be told from the others.

use bouton::host::SharedSession;
use bouton::{Limits, Session};

fn shows_a_program(text: &str) -> bool {
    ["impartial(", "partizan(", "board_game(", "graph_game(", "parts("].iter().any(|word| text.contains(word))
}

#[test]
fn no_report_shows_the_program() {
    for entry in data::entries(&[written_games::games]) {
        for question in
            ["solve(g)", "solve(misere(g))", "solve(misere(g + g))", "census(g)", "moves(g, left)", "grundy(g)"]
        {
            let program = format!("g = {}; {question}", entry.example);
            // Two whole boards take long in misère play.
            if question.contains('+') && Session::default().eval(&format!("grundy({})", entry.example)).is_err() {
                continue;
            }
            let text = match Session::default().eval(&program) {
                Ok(answer) => answer.unwrap().to_string(),
                Err(error) => error.render(false),
            };
            assert!(!shows_a_program(&text), "{program}: {text}");
        }
    }
}

#[test]
fn a_budget_that_ends_inside_a_rule_points_at_the_question() {
    let error = Session::new(Limits::default()).eval("value(maundy_cake(1, 2**61 - 1))").err().unwrap().render(false);
    assert!(error.contains("memory") && error.contains("1 | value(maundy_cake("), "{error}");
}

#[test]
fn a_position_stays_equal_to_its_text_when_the_tables_are_freed() {
    let (session, limits) = (SharedSession::default(), &Limits::default());
    let game = session.eval("r_wythoff(2)(3, 4)", &[], limits).unwrap();
    assert!(session.forget());
    session.eval("assert g in [r_wythoff(2)(3, 4)]", &[("g".into(), game)], limits).unwrap();
}
