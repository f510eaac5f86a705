//! `sweep`: its formats, its files of codes, and resuming.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::Value;
use tempfile::tempdir;

use super::{bouton, fails, run, scratch, stdout};

const FIXTURE: &str = include_str!("../fixtures/rows.v1.checkpoint");
/// More heaps than an unsolved game will reach.
const ENDLESS: &str = "1000000000000";

fn sweep(arguments: &[&str]) -> String {
    stdout(&[&["sweep"], arguments].concat())
}

/// Runs a sweep that has a checkpoint, and gives how many rows it computed and how many it kept.
fn computed_and_kept(arguments: &[&str]) -> (u32, u32) {
    let output = run(&[&["sweep"], arguments].concat());
    let summary = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{summary}");
    let numbers: Vec<u32> = summary.split([' ', ';', '.']).filter_map(|word| word.parse().ok()).collect();
    (numbers[2], numbers[3])
}

fn rows(json_lines: &str) -> Vec<Value> {
    json_lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn codes(json_lines: &str) -> Vec<String> {
    rows(json_lines).iter().map(|row| row["code"].as_str().unwrap().into()).collect()
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

fn read(file: &str) -> String {
    fs::read_to_string(file).unwrap_or_default()
}

/// Starts a sweep, and waits until a file has so many lines or the sweep has ended.
fn started(arguments: &[&str], file: &str, lines: usize) -> Child {
    let mut child = bouton(&[&["sweep"], arguments].concat()).stderr(Stdio::null()).spawn().unwrap();
    while read(file).matches('\n').count() < lines && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child
}

#[test]
fn a_row_is_the_report_of_sequence_after_the_code() {
    for budget in [&["--heaps", "300"][..], &["--heaps", "0"], &[]] {
        let codes = ["0.10", "0.4", "0.07", "0.137", "4.7", "0.[3]"];
        let report = |code: &str| stdout(&[&["sequence", code, "--json"], budget].concat());
        let expected = codes.map(|code| format!("{{\"code\":\"{code}\",{}", &report(code)[1..])).concat();
        assert_eq!(sorted(&sweep(&[&codes[..], budget, &["--json"]].concat())), sorted(&expected));
    }
}

#[test]
fn a_file_gets_the_format_of_its_name_and_the_order_of_the_codes() {
    let folder = tempdir().unwrap();
    let written = |name: &str, flags: &[&str]| {
        let file = scratch(&folder, name);
        computed_and_kept(&[&["0.10", "0.6", ".1", "--heaps", "9", "--out", &file], flags].concat());
        read(&file)
    };
    let csv = "code,game,heaps,period,preperiod,saltus,max,max_at,last,sum\n\
               \"0.10\",\"octal(\"\"0.1\"\")\",9,1,2,0,1,1,0,1\n\
               \"0.6\",\"octal(\"\"0.6\"\")\",9,,,,3,7,1,10\n\
               \"0.1\",\"octal(\"\"0.1\"\")\",9,1,2,0,1,1,0,1\n";
    assert_eq!((written("rows.CSV", &[]), written("rows.txt", &["--csv"])), (csv.into(), csv.into()));
    assert_eq!(codes(&written("rows.jsonl", &[])), ["0.10", "0.6", "0.1"]);
    assert_eq!(sorted(&written("rows", &[])), sorted(&sweep(&["0.10", "0.6", ".1", "--heaps", "9"])));
    let latex = written("rows.tex", &["--latex"]);
    assert!(latex.ends_with("0.6 & 9 & - & - & - & 3 & 7 \\\\\n0.1 & 9 & 1 & 2 & 0 & 1 & 1 \\\\\n\\end{tabular}\n"));
}

#[test]
fn a_file_of_codes_is_read_as_people_save_it() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "codes.csv");
    let arguments = [&file, "--heaps", "9", "--json", "--threads", "1"];
    let utf16: Vec<_> = "\u{feff}0.10\r\n0.77\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let own_csv = sweep(&["0.10", "0.77", "--heaps", "9", "--csv", "--threads", "1"]);
    for text in [
        "0.10\n0.77\n".as_bytes(),
        "\u{feff}.10\r\n\r\n·77".as_bytes(),
        b"0.10\r0.77\r",
        b"# mine, not 0.3\n 0.10, 0.77 # Kayles\n0.10",
        b"Octal codes\n\n\"0.10\";'0.77;;\n;;\n",
        b"Games like 0.3\nname,Code,seconds\n\"one, only\",0.10,0.5\n,,\n# 0.3,0.3\nKayles,0.77,0.25\n",
        b"seconds;codes\n0,5;0.10\n0,25;0.77\n",
        b"#,code\n#1,0.10\n#2,0.77\n",
        own_csv.as_bytes(),
        &utf16,
    ] {
        fs::write(&file, text).unwrap();
        let output = run(&[&["sweep"], &arguments[..]].concat());
        assert_eq!(codes(&String::from_utf8(output.stdout).unwrap()), ["0.10", "0.77"], "{}", text.escape_ascii());
    }
    for (text, cause) in [
        ("0.77\n\n0.8\n", "line 3: \"0.8\" is not an octal code"),
        ("title\ncode,n\n0.77,1\n\n\n0.8,2\n", "line 6: \"0.8\""),
        ("137\n0.77\n", "line 1: \"137\""),
        ("code;n\n0,137;1\n", "line 2: \"0,137\""),
        ("game,seconds\n0.77,0.5\n", "line 1: `game,seconds` may be a title, or head columns"),
        ("code,n\n\"0.77,1\n0.6,2\n", "line 2: this quote is never closed"),
        ("0.77 Kayles\n", "line 1: \"Kayles\""),
        ("\n# nothing\n", "has no codes"),
    ] {
        fs::write(&file, text).unwrap();
        fails(&["sweep", &file], 2, cause);
    }
}

#[test]
fn a_row_is_written_while_other_games_go_on() {
    let arguments = ["sweep", "0.77", "0.6", "--heaps", ENDLESS, "--json"];
    let mut child = bouton(&arguments).stdout(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(child.try_wait().unwrap().is_none());
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(codes(&first), ["0.77"]);
}

#[test]
fn a_killed_sweep_loses_no_row_and_doubles_none() {
    let folder = tempdir().unwrap();
    let [file, fresh, checkpoint] =
        ["rows.jsonl", "fresh.jsonl", "rows.jsonl.checkpoint"].map(|name| scratch(&folder, name));
    // Games that split no heap are soon solved. One that is not keeps the sweep going until it is killed.
    let easy: Vec<_> = (0..256).map(|n| format!("0.{}{}{}{}", n / 64, n / 16 % 4, n / 4 % 4, n % 4)).collect();
    let easy: Vec<_> = easy.iter().map(String::as_str).chain(["--heaps", ENDLESS, "--out"]).collect();
    for lines in [0, 1, 30, 100, 200] {
        let mut child = started(&[&easy[..], &[&file, "0.6"]].concat(), &checkpoint, lines);
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        let (written, saved) = (read(&file), read(&checkpoint));
        let mut whole_lines = sorted(&written[..written.rfind('\n').map_or(0, |end| end + 1)]);
        assert!(whole_lines.iter().all(|line| saved.contains(line)), "a row is written but not saved");
        let count = whole_lines.len();
        whole_lines.dedup();
        assert_eq!(whole_lines.len(), count);
    }
    let saved = read(&checkpoint).matches('\n').count() as u32 - 1;
    assert_eq!(computed_and_kept(&[&easy[..], &[&file]].concat()), (256 - saved, saved));
    assert_eq!(read(&checkpoint).lines().count(), 257);
    computed_and_kept(&[&easy[..], &[&fresh]].concat());
    assert_eq!(read(&file), read(&fresh));
}

#[test]
fn a_kill_in_the_middle_of_a_line_costs_only_that_row() {
    let folder = tempdir().unwrap();
    let [file, checkpoint] = ["rows.csv", "rows.csv.checkpoint"].map(|name| scratch(&folder, name));
    let arguments = ["0.4", "0.07", "0.6", "--heaps", "200", "--out", &file];
    computed_and_kept(&arguments);
    let (whole, saved) = (read(&file), read(&checkpoint));
    let ends: Vec<_> = saved.match_indices('\n').map(|(end, _)| end).collect();
    for cut in ends.iter().flat_map(|&end| [end - 20, end, end + 1]).chain([0]) {
        fs::write(&checkpoint, &saved[..cut]).unwrap();
        fs::write(&file, &whole[..cut / 3]).unwrap();
        let kept = saved[..cut].matches('\n').count().saturating_sub(1) as u32;
        assert_eq!(computed_and_kept(&arguments), (3 - kept, kept), "cut at {cut}");
        assert_eq!((read(&file), sorted(&read(&checkpoint))), (whole.clone(), sorted(&saved)), "cut at {cut}");
    }
}

#[test]
fn a_stopped_sweep_keeps_its_rows_and_shares_its_checkpoint_with_no_other() {
    let folder = tempdir().unwrap();
    let [file, checkpoint] = ["rows.jsonl", "rows.jsonl.checkpoint"].map(|name| scratch(&folder, name));
    computed_and_kept(&["0.6", "--heaps", "50", "--out", &file]);
    let arguments = ["0.77", "0.6", "--heaps", ENDLESS, "--out", &file];
    let mut child = started(&arguments, &checkpoint, 3);
    fails(&["sweep", "0.1", "--out", &file], 2, "another sweep is using");
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    assert_eq!(child.wait().unwrap().code(), None);
    let interrupted = read(&file);
    assert_eq!((codes(&interrupted), &rows(&interrupted)[1]["heaps"]), (vec!["0.77".into(), "0.6".into()], &50.into()));
    fails(&[&["sweep", "--time-limit", "0.05"], &arguments[..]].concat(), 3, "goes on from here");
    assert_eq!(read(&file), interrupted);
}

#[test]
fn a_larger_budget_takes_up_only_the_unsolved_games() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "rows.jsonl");
    let within = |budget: &[&str]| {
        let counts = computed_and_kept(&[&["0.77", "0.45", "0.6", "--out", &file], budget].concat());
        (counts, rows(&read(&file)).iter().map(|row| row["heaps"].as_u64().unwrap()).collect::<Vec<_>>())
    };
    assert_eq!(within(&["--heaps", "500"]), ((3, 0), vec![500, 500, 500]));
    assert_eq!(within(&["--heaps", "1500"]), ((2, 1), vec![500, 1500, 1500]));
    assert_eq!(within(&["--heaps", "2000", "--time-per-game", "100"]), ((1, 2), vec![500, 1500, 2000]));
    assert_eq!(within(&["--heaps", "100"]), ((0, 3), vec![500, 1500, 2000]));
    // A try that falls short of the stored row leaves it, and is not made again.
    assert_eq!(within(&["--time-per-game", "0"]), ((1, 2), vec![500, 1500, 2000]));
    assert_eq!(within(&["--time-per-game", "0"]).0, (0, 3));
    assert_eq!(within(&["--time-per-game", "0.01"]).0, (1, 2));
}

#[test]
fn a_checkpoint_of_version_1_is_read_and_written() {
    let folder = tempdir().unwrap();
    let [old, new] = ["old", "new"].map(|name| scratch(&folder, name));
    let arguments = ["0.10", "0.77", "0.6", "--time-per-game", "0", "--threads", "1", "--json"];
    computed_and_kept(&[&arguments[..], &["--checkpoint", &new]].concat());
    assert_eq!(read(&new), FIXTURE);
    for text in [FIXTURE.into(), format!("\u{feff}{}\r\n", FIXTURE.replace('\n', "\r\n"))] {
        fs::write(&old, text).unwrap();
        assert_eq!(computed_and_kept(&[&arguments[..], &["--checkpoint", &old]].concat()), (0, 3));
        let resumed = run(&[&["sweep", "--checkpoint", &old], &arguments[..]].concat());
        assert_eq!(String::from_utf8(resumed.stdout).unwrap(), sweep(&arguments));
    }
}

#[test]
fn a_foreign_or_damaged_checkpoint_is_refused_and_kept() {
    let folder = tempdir().unwrap();
    let [file, checkpoint] = ["rows", "rows.checkpoint"].map(|name| scratch(&folder, name));
    fs::write(&file, "earlier rows").unwrap();
    for (text, cause) in [
        ("my thesis".into(), "not the checkpoint of a sweep"),
        (FIXTURE.replace("\"version\":1", "\"version\":2"), "version 2"),
        (FIXTURE.replace(":168,", ":-,") + "{", "line 3 is damaged"),
    ] {
        fs::write(&checkpoint, &text).unwrap();
        fails(&["sweep", "0.77", "--out", &file], 2, cause);
        assert_eq!((read(&checkpoint), read(&file)), (text, "earlier rows".into()));
    }
}

#[test]
fn mistakes_are_found_before_the_work_is_done() {
    let folder = tempdir().unwrap();
    let file = scratch(&folder, "codes");
    fs::write(&file, "0.6").unwrap();
    fails(&["sweep", "0.6", "0.?8"], 2, "8 is not an octal digit");
    fails(&["sweep", "kayles"], 2, "cannot read kayles");
    fails(&["sweep", "0.????????"], 2, "too large");
    fails(&["sweep", "0.6", "--heaps", "9000000000000000000"], 2, "--heaps");
    fails(&["sweep", "0.6", "--time-per-game", "-1"], 2, "expected seconds");
    fails(&["sweep", "0.6", "--out", &scratch(&folder, "missing/out")], 2, "cannot write");
    fails(&["sweep", "0.6", "--out", &file, "--checkpoint", &file], 2, "two different outputs");
    fails(&["sweep", &file, "--out", &file], 2, "it is an input");
    assert_eq!((read(&file), fs::read_dir(folder.path()).unwrap().count()), ("0.6".into(), 1));
}

#[test]
fn a_checkpoint_with_random_damage_is_read_or_refused() {
    let (folder, mut random) = (tempdir().unwrap(), fastrand::Rng::with_seed(1956));
    let (file, codes) = (scratch(&folder, "checkpoint"), FIXTURE.split("\"code\":\"").skip(1));
    let codes: Vec<_> = codes.map(|rest| rest.split_once('"').unwrap().0).collect();
    let pieces = ["", "\n", "\0", "é", "\"", "-", "{", "null", "1e999", "99999999999999999999999", "7"];
    let mut statuses = std::collections::BTreeSet::new();
    for _ in 0..300 {
        let (mut damaged, start) = (FIXTURE.to_string(), random.usize(..FIXTURE.len() - 4));
        damaged.replace_range(start..start + random.usize(..4), random.choice(pieces).unwrap());
        fs::write(&file, &damaged).unwrap();
        let output = run(&[&["sweep", "--heaps", "50", "--checkpoint", &file], &codes[..]].concat());
        assert!(output.status.success() || output.status.code() == Some(2) && read(&file) == damaged, "{damaged}");
        statuses.insert(output.status.code());
    }
    assert_eq!(statuses.len(), 2);
}

#[test]
fn a_long_table_in_latex_is_parted_into_pages() {
    let latex = stdout(&["sweep", "0.??", "--heaps", "20", "--latex"]);
    let pages: Vec<_> =
        latex.split("\n\n").map(|page| page.lines().filter(|line| line.starts_with("0.")).count()).collect();
    assert_eq!(pages, [40, 24]);
    assert_eq!([latex.matches("\\begin{tabular}").count(), latex.matches("\\end{tabular}").count()], [2, 2]);
}
