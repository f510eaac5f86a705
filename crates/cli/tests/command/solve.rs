//! `solve`, `eval`, `run` and `rules`.

use std::io::Write;
use std::process::Stdio;

use serde_json::json;

use super::{bouton, fails, json, scratch, stdout};

#[test]
fn bare_numbers_are_nim_heaps() {
    for heaps in [&["3", "4", "5"][..], &["3 4 5"], &["3,4,5"], &["nim(3,", "4,", "5)"]] {
        let answer = json(&[&["solve"], heaps].concat());
        assert_eq!((&answer["outcome"], &answer["value"]), (&json!("N"), &json!("*2")));
        assert_eq!(answer["winning_moves"], json!([{"name": "heap 1: take 2", "to": "nim(1, 4, 5)"}]));
    }
    let marienbad = json(&["solve", "1", "3", "5", "7", "--misere"]);
    assert_eq!((&marienbad["outcome"], &marienbad["value"]), (&json!("P"), &json!(null)));
}

#[test]
fn the_name_of_an_sgf_file_is_its_endgame() {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "Honinbō's \"last\" game.SGF");
    std::fs::write(&file, "(;SZ[4:3]KM[0.5]AB[aa:ca][ab][ac:cc]AW[da:dc]SQ[aa][da])").unwrap();
    assert_eq!(stdout(&["solve", &file]), stdout(&["solve", "go('bbbw|b..w|bbbw', 1/2)"]));
    let played = |game| stdout(&["play", game, "--first", "perfect", "--second", "perfect", "--seed", "1"]);
    assert_eq!(played(&file), played("go('bbbw|b..w|bbbw', 1/2)"));
}

#[test]
fn a_partizan_answer_has_each_players_moves() {
    let answer = json(&["solve", "domineering(2, 2) + 1/2"]);
    assert_eq!((&answer["outcome"], &answer["value"]), (&json!("N"), &json!("{3/2|-1/2}")));
    let players: Vec<_> = answer["winning_moves"].as_array().unwrap().iter().map(|it| it["player"].clone()).collect();
    assert_eq!(players, ["left", "left", "right", "right"]);
    assert_eq!(json(&["solve", "3+*2"])["value"], "3+*2");
    assert_eq!(json(&["solve", "domineering(2, 1)"])["value"], "1");
}

#[test]
fn each_part_says_how_it_was_solved() {
    let methods = |arguments: &[&str]| {
        json(arguments)["parts"].as_array().unwrap().iter().map(|part| part["method"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(methods(&["solve", "nim(3) + kayles(500) + officers(30)"]), ["theorem", "period", "search"]);
    assert_eq!(methods(&["solve", "nim(3) + kayles(500)", "--no-shortcuts"]), ["search", "search"]);
}

#[test]
fn a_huge_heap_says_that_its_list_of_moves_is_cut() {
    let answer = json(&["solve", "kayles(10**15)"]);
    assert_eq!((&answer["value"], &answer["all_moves_listed"]), (&json!("*"), &json!(false)));
    let last = answer["winning_moves"].as_array().unwrap().last().unwrap()["to"].as_str().unwrap();
    assert_eq!(stdout(&["eval", &format!("outcome({last})")]), "P\n");
}

#[test]
fn bad_input_is_named() {
    fails(&["solve", "3", "-4"], 2, "not -4");
    fails(&["solve", "-4"], 2, "not -4");
    fails(&["solve", "2.5"], 2, "not 5/2");
    fails(&["solve", "kayels(3)"], 2, "did you mean `kayles`?");
    fails(&["solve", ""], 2, "no expression");
    fails(&["eval", "nim(3, 4"], 2, "never closed");
    fails(&["run", "no-such-file"], 2, "no-such-file");
    fails(&["rules", "nimm"], 2, "did you mean `nim`?");
    fails(&["eval", "assert 1 + 1 == 3"], 1, "the left side is 2");
}

#[test]
fn a_program_may_begin_with_a_minus() {
    assert_eq!(stdout(&["eval", "-2 ** 70", "--json"]), "-1180591620717411303424\n");
}

#[test]
fn a_script_shows_each_bare_expression_until_it_fails() {
    let mut child =
        bouton(&["run", "-"]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let utf16 = "\u{feff}1 + 1\r\nx = 3\r\nx\r\nassert x == 4\r\n5".encode_utf16().flat_map(u16::to_le_bytes);
    child.stdin.take().unwrap().write_all(&utf16.collect::<Vec<_>>()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"2\n3\n"[..]));
}

#[test]
fn every_example_in_the_catalogue_can_be_solved() {
    let catalogue = json(&["rules"]);
    assert_eq!(catalogue[0]["name"], "nim");
    for entry in catalogue.as_array().unwrap() {
        assert!(json(&["solve", entry["example"].as_str().unwrap()])["outcome"].is_string());
        assert_eq!(&json(&["rules", entry["name"].as_str().unwrap()])[0], entry);
    }
}

#[test]
fn a_strategy_is_written_and_verified() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, work, graph] = ["proof.json", "work", "ring.txt"].map(|name| super::scratch(&folder, name));
    stdout(&["solve", "clobber(3, 4)", "--certificate", &proof, "--checkpoint", &work]);
    assert_eq!(json(&["verify", &proof])["outcome"], "P");
    std::fs::write(&proof, std::fs::read_to_string(&proof).unwrap().replace("\"P\"", "\"N\"")).unwrap();
    fails(&["verify", &proof], 1, "the certificate does not hold");

    std::fs::write(&graph, "a b\nb c\nc d\nd a\nd e\n").unwrap();
    stdout(&["solve", &format!("node_kayles(read_graph({graph:?}))"), "--misere", "--certificate", &proof]);
    std::fs::remove_file(&graph).unwrap();
    assert!(stdout(&["verify", &proof]).contains("misere(node_kayles(graph("));

    fails(&["solve", "3", "--certificate", &work], 2, "it is a checkpoint");
    fails(&["eval", "1", "--checkpoint", &proof], 2, "this is not a checkpoint of a search");
    fails(&["sequence", "0.77", "--checkpoint", &work], 2, "cannot resume");
    fails(&["eval", "outcome(clobber(7, 7))", "--checkpoint", &work, "--time-limit", "0.2"], 3, "the work is saved");
}
