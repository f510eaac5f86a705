//! `bouton prove`.

use std::fs;

use super::{assert_is_svg, fails, json, run, scratch, stdout};

#[test]
fn a_proof_is_written_verified_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let [certificate, plot, walnut] = ["proof.json", "law.svg", "walnut"].map(|name| scratch(&folder, name));
    let files = ["--certificate", &certificate, "--plot", &plot, "--walnut", &walnut];
    assert!(stdout(&[&["prove", "fibonacci_nim", "--heaps", "2"][..], &files].concat()).contains("Zeckendorf"));
    assert_eq!(json(&["verify", &certificate])["heaps"], 2);
    assert_is_svg(&fs::read_to_string(plot).unwrap());
    assert!(fs::read_to_string(format!("{walnut}/Command Files/proof.txt")).unwrap().contains("$law(x1,x3)"));
    assert!(
        fs::read_to_string(format!("{walnut}/Automata Library/law.txt")).unwrap().starts_with("msd_ost1 msd_ost1\n")
    );

    fs::write(&certificate, fs::read_to_string(&certificate).unwrap().replace("fibonacci", "tripling")).unwrap();
    fails(&["verify", &certificate], 1, "the law is not what the moves make of it");
}

#[test]
fn only_a_refuted_claim_has_status_1_and_only_a_theorem_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let certificate = scratch(&folder, "proof.json");
    for (rules, status, word) in [("nim", 1, "Refuted: 3 is not lost"), ("impartial(n -> [n + 1])", 0, "Open: ")] {
        let output =
            run(&["prove", rules, "--heaps", "1", "--claim", "n -> n % 3 == 0", "--certificate", &certificate]);
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stdout).starts_with(word));
        assert!(!fs::exists(&certificate).unwrap());
    }
}

#[test]
fn bad_input_and_budgets() {
    fails(&["prove", "nim", "--heaps", "13"], 2, "from 1 to 12 heaps");
    fails(&["prove", "nim", "--heaps", "2", "--claim", "3"], 2, "a claim must be a function");
    fails(&["prove", "r_wythoff(5)", "--heaps", "2", "--time-limit", "0.1"], 3, "time limit");
}

#[test]
fn a_move_can_be_typed_in_a_position_that_only_a_law_reaches() {
    use std::io::Write;
    let game = "impartial((a, b) -> [[x, b] for x in 0..a - 1] + [[a, y] for y in 0..b - 1])(10**20, 10**20)";
    let mut command = super::bouton(&["play", game]);
    let piped = std::process::Stdio::piped;
    let mut child = command.stdin(piped()).stdout(piped()).stderr(piped()).spawn().unwrap();
    let moves = "to 123456789012345 123456789012345\nto 100000000000000000000 123456789012345\nquit\n";
    child.stdin.take().unwrap().write_all(moves.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).concat();
    assert!(said.contains("is not a move here") && said.contains("to [123456789012345, 123456789012345]"), "{said}");
}
