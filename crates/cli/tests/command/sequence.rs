//! `sequence` with its files, and `verify`.

use std::path::Path;
use std::process::Stdio;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tempfile::tempdir;

use super::{assert_is_svg, bouton, fails, json, run, scratch, stdout};

#[test]
fn a_period_is_reported_only_when_the_heaps_covered_prove_it() {
    let period = |arguments: &[&str]| {
        let report = json(&[&["sequence"], arguments].concat());
        json!([report["preperiod"], report["period"]])
    };
    assert_eq!(period(&["0.4", "--heaps", "2"]), json!([null, null]));
    assert_eq!(period(&["0.77", "--heaps", "0"]), json!([null, null]));
    assert_eq!(period(&["0.77", "--heaps", "160"]), json!([null, null]));
    assert_eq!(period(&[".77"]), json!([71, 12]));
    assert_eq!(period(&["subtraction(2, 4, 7)"]), json!([8, 3]));
    assert_eq!(period(&["lasker"]), json!([1, 4]));
    assert_eq!(period(&["0.16"]), json!([105351, 149459]));
}

#[test]
fn the_report_and_the_b_file_agree_with_a_search() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "b.txt");
    for (rules, heaps) in [
        ("dawson", 777),
        ("lasker", 103),
        ("nim", 1),
        ("grundys_game", 300),
        ("race(30, 6)", 31),
        ("octal(\"4.7\")", 50),
    ] {
        let searched = json(&["eval", &format!("sequence({rules}, {heaps})"), "--no-shortcuts"]);
        let values: Vec<u64> = serde_json::from_value(searched).unwrap();
        let report = json(&["sequence", rules, "--heaps", &heaps.to_string(), "--out", &file]);
        let max = values.iter().max();
        let max_at = values.iter().position(|value| Some(value) == max);
        let figures = ["heaps", "max", "max_at", "last", "sum"].map(|name| report[name].clone());
        assert_eq!(json!(figures), json!([heaps, max, max_at, values.last(), values.iter().sum::<u64>()]), "{rules}");
        let lines: String = values.iter().enumerate().map(|(heap, value)| format!("{heap} {value}\n")).collect();
        assert_eq!(fs::read_to_string(&file).unwrap(), lines, "{rules}");
    }
}

#[test]
fn a_period_covers_more_heaps_than_memory_holds() {
    let report = json(&["sequence", "subtraction(1, 2, 3)", "--heaps", "1000000000000000"]);
    assert_eq!((&report["sum"], &report["last"]), (&json!(1_500_000_000_000_000u64), &json!(3)));
}

#[test]
fn a_plot_stays_small() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "plot.svg");
    for (rules, heaps) in [("0.6", "1048576"), ("0.77", "100"), ("0.77", "0"), ("lasker", "1000000000000")] {
        stdout(&["sequence", rules, "--heaps", heaps, "--plot", &file]);
        let picture = fs::read_to_string(&file).unwrap();
        assert_is_svg(&picture);
        assert!(picture.len() < 100_000, "{rules}: {}", picture.len());
    }
}

#[test]
fn a_certificate_holds_until_it_is_changed() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "proof.json");
    stdout(&["sequence", "0.137", "--certificate", &file]);
    assert!(stdout(&["verify", &file]).contains("period 34 from heap 52"));
    let proof = fs::read_to_string(&file).unwrap();
    let mut changed_value: Value = serde_json::from_str(&proof).unwrap();
    changed_value["values"][40] = json!(77);
    for forged in [changed_value.to_string(), proof.replace("34", "17"), proof.replace("0.137", "0.136")] {
        fs::write(&file, forged).unwrap();
        fails(&["verify", &file], 1, "error");
    }
    fs::write(&file, "0 0\n1 1\n").unwrap();
    fails(&["verify", &file], 2, "certificate");
}

#[test]
fn a_run_resumes_after_a_budget_an_interrupt_or_a_kill() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "work");
    let endless = ["sequence", "0.6", "--checkpoint", &file, "--json"];
    let covered = |output: &std::process::Output| {
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["heaps"].as_u64().unwrap()
    };
    let saved_anew = |signal: &str| {
        let before = fs::read(&file).ok();
        let child = bouton(&endless).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        while fs::read(&file).ok() == before {
            thread::sleep(Duration::from_millis(20));
        }
        assert!(
            std::process::Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{signal} {}", child.id()))
                .status()
                .unwrap()
                .success()
        );
        child.wait_with_output().unwrap()
    };

    let timed_out = run(&[&endless[..], &["--time-limit", "0.2"]].concat());
    assert_eq!(timed_out.status.code(), Some(3));
    assert_eq!(saved_anew("KILL").status.code(), None);
    let interrupted = saved_anew("INT");
    assert_eq!(interrupted.status.code(), None);
    assert!(covered(&interrupted) > covered(&timed_out));

    for heaps in [1000, covered(&interrupted) + 1000] {
        let size = fs::metadata(&file).unwrap().len();
        let fresh = ["sequence", "0.6", "--heaps", &heaps.to_string()];
        assert_eq!(stdout(&[&fresh[..], &["--checkpoint", &file]].concat()), stdout(&fresh));
        assert!(fs::metadata(&file).unwrap().len() >= size, "a shorter run lost saved work");
    }
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "work");
    assert_eq!(json(&["sequence", "0.156", "--checkpoint", &file]), json(&["sequence", "0.156"]));
    let good = fs::read(&file).unwrap();
    let mut flipped = good.clone();
    flipped[good.len() / 2] ^= 1;
    for (code, bytes) in
        [("0.157", &good[..]), ("0.156", &flipped), ("0.156", &good[..good.len() - 9]), ("0.156", b"my thesis")]
    {
        fs::write(&file, bytes).unwrap();
        fails(&["sequence", code, "--checkpoint", &file], 2, "cannot resume");
        assert_eq!(fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn mistakes_are_found_before_the_work_is_done() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "out");
    fails(&["sequence", "0.68"], 2, "8 is not an octal digit");
    fails(&["sequence", "137"], 2, "no point");
    fails(&["sequence", "nim(3)"], 2, "a ruleset");
    fails(&["sequence", "0.6", "--heaps", "-3"], 2, "-3");
    fails(&["sequence", "0.6", "--out", &scratch(&folder, "missing/out")], 2, "cannot write");
    fails(&["sequence", "0.6", "--out", &file, "--checkpoint", &file], 2, "two different outputs");
    fails(&["sequence", "lasker", "--certificate", &file], 2, "cannot have a certificate");
    assert!(!Path::new(&file).exists());
}
