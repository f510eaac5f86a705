//! Limits, budgets, threads, full disks and closed pipes.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::process::Stdio;

use super::{ROOT, bouton, fails, scratch, stdout};

/// Runs the command after a line of shell.
#[cfg(target_os = "linux")]
fn after(setting: &str, arguments: &[&str]) -> (Option<i32>, String) {
    let script = format!("{setting}; exec \"$0\" \"$@\"");
    let mut shell = std::process::Command::new("bash");
    let output = shell.args(["-c", &script, env!("CARGO_BIN_EXE_bouton")]).args(arguments).output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into())
}

#[test]
#[cfg(target_os = "linux")]
fn what_is_past_a_limit_is_refused_in_a_gibibyte_and_ten_seconds() {
    let capped = |arguments: &[&str], status| {
        let (found, message) = after("ulimit -v 1048576 -t 10", arguments);
        assert_eq!(found, Some(status), "{arguments:?}: {message:.300}");
        let first_line = message.lines().next().unwrap();
        assert!(first_line.contains(|c: char| c.is_ascii_digit()) || first_line.contains("too large"), "{first_line}");
    };
    let page = fs::read_to_string(format!("{ROOT}/docs/limits.md")).unwrap();
    let examples: Vec<_> = page.lines().filter_map(|row| row.rsplit_once(" | ").and(row.rsplit_once(" | `"))).collect();
    let examples = examples.iter().filter_map(|(_, cell)| cell.split_once('`')).filter(|(_, rest)| rest.len() < 8);
    assert!(examples.clone().count() > 25);
    for (program, rest) in examples {
        capped(&["eval", &program.replace("\\|", "|")], if rest.contains('†') { 3 } else { 2 });
    }
    capped(&["eval", &"(".repeat(100_000)], 2);
    capped(&["sweep", "0.????????????"], 2);
    capped(&["sequence", "0.6", "--heaps", "9000000000000000000"], 2);
    for command in [&["run"][..], &["nash"], &["verify"], &["play", "--replay"]] {
        capped(&[command, &["/dev/zero"]].concat(), 2);
    }
    capped(&["eval", "read_graph('/dev/zero')"], 2);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_loses_no_earlier_file() {
    let writers: [&[&str]; 7] = [
        &["sequence", "0.6", "--heaps", "5000", "--out"],
        &["sequence", "0.6", "--heaps", "5000", "--plot"],
        &["sequence", "0.6", "--heaps", "5000", "--checkpoint"],
        &["sequence", "0.156", "--certificate"],
        &["sweep", "0.??", "--heaps", "50", "--out"],
        &["draw", "nim(3, 4, 5)", "--out"],
        &["play", "nim(3, 4, 5)", "--first", "perfect", "--second", "perfect", "--save"],
    ];
    for writer in writers {
        let folder = tempfile::tempdir().unwrap();
        let file = scratch(&folder, "earlier");
        let arguments = [writer, &[&file]].concat();
        let smaller: Vec<_> = arguments.iter().map(|&word| if word == "5000" { "10" } else { word }).collect();
        assert!(bouton(&smaller).output().unwrap().status.success(), "{smaller:?}");
        let contents = || fs::read_dir(&folder).unwrap().map(|entry| fs::read(entry.unwrap().path()).unwrap());
        let earlier: BTreeSet<_> = contents().collect();
        // No file may grow, and a write that tries fails as it does on a full disk.
        let (status, message) = after("trap '' XFSZ; ulimit -f 0", &arguments);
        assert!(status == Some(2) && message.contains("cannot write"), "{arguments:?}: {message}");
        assert_eq!(contents().collect::<BTreeSet<_>>(), earlier, "{arguments:?}");
        fails(&[writer, &[&scratch(&folder, "no/such/folder")]].concat(), 2, "cannot write");
    }
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let jobs: [&[&str]; 7] = [
        &["sequence", "0.6", "--heaps", "200000"],
        &["sequence", "0.007", "--heaps", "30000"],
        &["solve", "domineering(4, 5) + toads_and_frogs('ttt...fff')"],
        &["eval", "[value(snort(3, 4)), born_by(2), winning_moves(cram(4, 7))]"],
        &["eval", "check(h -> outcome(misere(nim(h))) == outcome(nim(h)) and sum(h) != 19, tuples(5, 0..7))"],
        &[
            "eval",
            "m(k) = [[(i * i * k + j * j * j * 37 + i * j) % 101 for j in 1..13] for i in 1..13]; nash(m(5), m(71))",
        ],
        &["quotient", "0.07", "--size", "24"],
    ];
    for job in jobs {
        let [one, two, many] = ["1", "2", "64"].map(|threads| stdout(&[job, &["--threads", threads]].concat()));
        assert!(one == two && one == many, "{job:?}");
    }
}

#[test]
fn the_time_limit_ends_any_computation() {
    let endless = [
        "period(treblecross)",
        "sum(1..10**15)",
        "f(n, k) = if n == 0 then k else f(n - 1, 2 * k) + f(n - 1, 2 * k + 1); f(99, 0)",
        "grundy(search(nim(10**9)))",
        "outcome(misere(officers(300, 301, 302)))",
        "(3**10000000 + 1) / (7**5000000 + 2) + 1 / 11**4000000 + sum(1..10**15)",
    ];
    for program in endless {
        fails(&["eval", program, "--time-limit", "0.2"], 3, "time limit");
    }
}

#[test]
fn the_memory_limit_ends_any_computation() {
    let greedy =
        ["len([[n, -n] for n in 1..10**12])", "len(options(nim(10**9)))", "outcome(misere(officers(300, 301, 302)))"];
    for program in greedy {
        fails(&["eval", program, "--memory-limit", "60"], 3, "memory limit of 60 MiB");
    }
    fails(&["eval", "1..10**15"], 3, "memory limit");
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let mut child = bouton(&["eval", "1..10**6"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}
