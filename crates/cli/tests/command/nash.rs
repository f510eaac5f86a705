//! `bouton nash`.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use super::{assert_is_svg, bouton, fails, json, scratch, stdout};

/// Runs `test` with the path of a file that holds `text`, and a path for a picture.
fn with_file(text: impl AsRef<[u8]>, test: impl FnOnce(&str, &str)) {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "game");
    fs::write(&file, text).unwrap();
    test(&file, &scratch(&folder, "picture.svg"));
}

#[test]
fn spreadsheets_have_their_recorded_equilibria() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/spreadsheets");
    for name in ["decimal_commas", "labelled_pairs", "quoted_pairs", "title_bom_crlf", "zero_sum"] {
        let expected: serde_json::Value =
            serde_json::from_slice(&fs::read(format!("{folder}/{name}.json")).unwrap()).unwrap();
        let file = format!("{folder}/{name}.csv");
        assert_eq!(json(&["nash", &file])["equilibria"], expected["equilibria"], "{name}");
        let one = json(&["nash", &file, "--one"]);
        assert!(expected["equilibria"].as_array().unwrap().contains(&one["equilibria"][0]), "{name}");
    }
}

#[test]
fn a_game_comes_from_standard_input() {
    let mut child = bouton(&["nash", "-", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(br#"NFG 1 R "" {"A" "B"} {2 2} 2 1 1 2 0 0 1 2"#).unwrap();
    let report: serde_json::Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(report["equilibria"][2], json!({"row": ["1", "0"], "column": ["1", "0"], "payoffs": ["2", "1"]}));
    assert_eq!(report["components"], json!([[0, 1], [2]]));
}

#[test]
fn names_stay_text_in_every_format() {
    let name = "</text>&\\input{x}%\u{1b}[2J";
    for more in ["", ",1"] {
        with_file(
            format!("{name}\n,{name},b{}\n[{name},1,-1{more}\n*,-1,1{more}", more.replace('1', "c")),
            |file, picture| {
                assert_eq!(json(&["nash", file])["columns"][0], name);
                assert!(!stdout(&["nash", file, "--plot", picture]).contains('\u{1b}'));
                let latex = stdout(&["nash", file, "--latex"]);
                assert!(latex.contains("\\&\\textbackslash{}input\\{x\\}\\%") && !latex.contains("\\input"));
                assert_is_svg(&fs::read_to_string(picture).unwrap());
            },
        );
    }
}

#[test]
fn every_small_game_of_two_rows_has_a_picture() {
    let games = ["[[0, 0], [0, 0]]", "[[1], [2]]", "[[0, 0, 0], [0, 0, 0]]", "[[10**400, 0], [0, 1], [1/3, 1/3]]"];
    with_file("", |_, picture| {
        for game in games {
            stdout(&["draw", &format!("best_responses({game})"), "--out", picture]);
            let drawn = fs::read_to_string(picture).unwrap();
            assert_is_svg(&drawn);
            assert!(!drawn.contains("NaN") && !drawn.contains("inf"), "{game}");
        }
        fails(&["draw", "best_responses([[1, 2, 3]])", "--out", picture], 2, "this game is 1 × 3");
    });
}

#[test]
fn options_settle_an_ambiguous_file() {
    with_file("3,3;0,5\n5,0;1,1", |file, _| {
        fails(&["nash", file], 2, "--decimal comma");
        assert_eq!(json(&["nash", file, "--decimal", "point"])["equilibria"][0]["payoffs"], json!(["1", "1"]));
        assert_eq!(json(&["nash", file, "--decimal", "comma"])["equilibria"][0]["payoffs"], json!(["11/10", "-11/10"]));
    });
    with_file(",10,20\n5,1,2", |file, _| {
        fails(&["nash", file], 2, "line 1, column 1: the cell is empty");
        assert_eq!(json(&["nash", file, "--labels", "both"])["rows"], json!(["5"]));
    });
}

#[test]
fn a_game_too_large_to_enumerate_ends_on_its_budget_and_has_one_equilibrium() {
    let payoff = |row: u64, column: u64, player: u64| (row * 61 + column * 7 + player).pow(3) % 1009;
    let row = |row| {
        (0..60).map(|column| format!("{}|{}", payoff(row, column, 0), payoff(row, column, 500))).collect::<Vec<_>>()
    };
    with_file((0..60).map(|at| row(at).join(",") + "\n").collect::<String>(), |file, _| {
        fails(&["nash", file, "--time-limit", "0.2"], 3, "time limit");
        assert_eq!(json(&["nash", file, "--one"])["equilibria"].as_array().unwrap().len(), 1);
    });
}

#[test]
fn three_players_have_decimals_polynomials_and_a_verdict() {
    // The second strategy pays 1, less 2 if the next player plays it, or less 3 if all do: x² + 2x = 1.
    let game = r#"NFG 1 R "" {"A" "B" "C"} {2 2 2} 0 0 0 1 0 0 0 1 0 -1 1 0 0 0 1 1 0 -1 0 -1 1 -2 -2 -2"#;
    with_file(game, |file, picture| {
        let all = json(&["nash", file, "--digits", "30"]);
        let only = &all["equilibria"][0];
        assert_eq!((&all["complete"], all["equilibria"].as_array().unwrap().len()), (&json!(true), 1));
        assert_eq!(
            only["strategies"][2],
            json!(["0.585786437626904951198311275790", "0.414213562373095048801688724210"])
        );
        assert_eq!(only["polynomials"][0][1], json!(["1", "2", "-1"]));
        assert_eq!((&only["exact"], &only["payoffs"]), (&json!(false), &json!(["0", "0", "0"])));
        let one = json(&["nash", file, "--digits", "30", "--one"]);
        assert_eq!((&one["complete"], &one["equilibria"]), (&json!(false), &all["equilibria"]));
        fails(&["nash", file, "--plot", picture], 2, "for two players, not 3");
        fails(&["nash", file, "--digits", "0"], 2, "from 1 to 10,000 places");
    });
}

#[test]
fn a_search_among_many_supports_ends_on_its_budget() {
    let payoffs: String = (0..3 * 9u64.pow(3)).map(|at| format!("{} ", (at + 5).pow(3) % 10_007)).collect();
    with_file(format!(r#"NFG 1 R "" {{"A" "B" "C"}} {{9 9 9}} {payoffs}"#), |file, _| {
        fails(&["nash", file, "--time-limit", "0.2"], 3, "time limit");
        assert_eq!(json(&["nash", file, "--one"])["equilibria"][0]["kind"], "regular");
    });
}
