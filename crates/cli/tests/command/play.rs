//! `bouton play`, with its input piped.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::{bouton, fails, run, scratch};

const FLAGS: &str = "subtraction(1,2,3)(9)";

fn start(arguments: &[&str], input: &str) -> Child {
    let mut command = bouton(&[&["play"], arguments].concat());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

/// Standard output and standard error.
fn play(arguments: &[&str], input: &str) -> (String, String) {
    let output = start(arguments, input).wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{stderr}");
    (stdout, stderr)
}

fn record(arguments: &[&str], input: &str) -> Value {
    serde_json::from_str(&play(&[arguments, &["--json"]].concat(), input).0).unwrap()
}

#[test]
fn an_illegal_move_is_asked_for_again() {
    let input = "\u{feff}Take 1\r\n4\n\nbanana\n3\n3\n";
    let (shown, complaints) = play(&[FLAGS], input);
    assert!(shown.contains("9  ●●●●● ●●●●") && shown.contains("You win!"), "{shown}");
    assert_eq!(complaints.matches("is not a move here").count(), 2);
    let record = record(&[FLAGS], input);
    assert_eq!(record["moves"], json!(["take 1", "take 1", "take 3", "take 1", "take 3"]));
    assert_eq!(record["winner"], "first");
}

#[test]
fn hints_come_in_steps_and_the_review_marks_the_losing_move() {
    let (shown, _) = play(&[FLAGS], "hint\nhint\nhint\n2\nundo\nredo\n1\n");
    assert!(shown.contains("Hint 1 of 4: You can win") && shown.contains("Hint 3 of 4: A good move is “take 1”"));
    assert!(!shown.contains("Hint 4"));
    assert!(shown.contains("You lost the game on move 1, with “take 2”. “take 1” would have won."), "{shown}");
}

#[test]
fn the_seed_settles_a_game_between_computers() {
    let game = |seed| record(&["7", "9", "12", "--first", "random", "--second", "random", "--seed", seed], "");
    assert_eq!(game("5"), game("5"));
    assert_ne!(game("5")["moves"], game("6")["moves"]);
    let marbles = ["subtraction(1,2,3)(15)", "--misere", "--first", "dr_nim", "--second", "perfect"];
    assert_eq!(record(&marbles, "")["winner"], "first");
    assert_eq!(record(&[&marbles[..], &["--equalizer"]].concat(), "")["winner"], "second");
}

#[test]
fn a_saved_game_goes_on_where_it_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "game.json");
    assert_eq!(record(&[FLAGS, "--save", &file], "1\nquit\n3\n")["winner"], Value::Null);
    let finished = record(&["--replay", &file, "--save", &file], "3\n3\n");
    assert_eq!(finished["winner"], "first");
    assert!(play(&["--replay", &file], "").0.contains("5. You: take 3"));
    fs::write(&file, "take 1").unwrap();
    fails(&["play", "--replay", &file], 2, "not the record of a game");
}

#[test]
fn what_cannot_be_played_is_refused() {
    fails(&["play", "nim(3, 4)", "--second", "dr_nim"], 2, "Dr. Nim plays only one heap");
    fails(&["play", "nim(3)", "--second", "genius"], 2, "human, perfect, strong, fallible, random, dr_nim");
    fails(&["play", "nim(3)", "--think", "-1"], 2, "expected seconds");
    fails(&["play", "\"nim\""], 2, "a game");
    let slow = run(&["play", "domineering(9, 9)", "--first", "perfect", "--time-limit", "0.2", "--json"]);
    assert_eq!(slow.status.code(), Some(3));
    assert!(String::from_utf8_lossy(&slow.stdout).contains(r#""moves":[]"#));
}

#[test]
fn the_strong_opponent_is_perfect_where_it_has_time_and_answers_where_it_has_not() {
    let record = |game, think| {
        let players = ["--first", "strong", "--second", "fallible", "--seed", "1"];
        let output = run(&[&["play", game, "--think", think, "--json"], &players[..]].concat());
        assert!(output.status.success());
        (serde_json::from_slice::<Value>(&output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
    };
    let (solved, shown) = record("nim(3, 4, 5)", "1000");
    assert_eq!((&solved["moves"][0], &solved["winner"]), (&json!("heap 1: take 2"), &json!("first")));
    assert!(!shown.contains("not sure"));
    let (guessed, shown) = record("domineering(12, 12)", "0.01");
    assert!(guessed["winner"].is_string() && shown.contains("Player 1 is not sure of its move"));
    assert!(shown.contains("The computer is not sure of moves 1 to "), "{shown}");
}
