//! The rules that every file is written by.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Output};
use std::sync::{Arc, Once};

use signal_hook::consts::{SIGHUP, SIGINT};
use signal_hook::flag;
use tempfile::{TempDir, tempdir};

use super::assert_is_svg;

const MATRIX: &str = "1,-1\n-1,1\n";
const WRITERS: [&str; 7] = [
    "bouton sequence 0.77 --out",
    "bouton sequence 0.77 --plot",
    "bouton sequence 0.77 --certificate",
    "bouton sweep 0.77 --out",
    "bouton draw 'nim(3)' --out",
    "bouton nash m.csv --plot",
    "bouton play 1 2 --first perfect --second perfect --seed 1 --save",
];
const CHECKPOINTS: [&str; 2] = ["bouton sequence 0.77 --checkpoint", "bouton sweep 0.77 --checkpoint"];

/// A folder to run lines of shell in.
pub struct Desk(TempDir);

impl Desk {
    pub fn new() -> Self {
        // Commands inherit ignored signals, as under `nohup` or in the background, but they do not inherit handlers.
        static HANDLERS: Once = Once::new();
        HANDLERS.call_once(|| {
            flag::register(SIGHUP, Arc::default()).unwrap();
            flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
        });
        let desk = Self(tempdir().unwrap());
        desk.write("m.csv", MATRIX);
        desk
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into()
    }

    pub fn shell(&self, line: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_bouton")).parent().unwrap();
        let mut shell = Command::new("bash");
        shell.args(["-c", line]).current_dir(&self.0).env("HOME", self.0.path());
        shell.env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()));
        shell
    }

    pub fn ends(&self, line: &str, status: i32, cause: &str) -> String {
        let Output { status: found, stdout, stderr } = self.shell(line).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert!(found.code() == Some(status) && message.contains(cause), "{line}: {found}: {message}");
        String::from_utf8(stdout).unwrap()
    }

    pub fn run(&self, line: &str) -> String {
        self.ends(line, 0, "")
    }

    pub fn refuses(&self, line: &str, cause: &str, file: &str) {
        let before = self.read(file);
        self.ends(line, 2, cause);
        assert_eq!(self.read(file), before, "{line}");
    }
}

#[test]
fn no_output_replaces_an_input() {
    let desk = Desk::new();
    let rules = "impartial(n -> if n == 0 then [] else [n - 1] * len(vertices(read_graph(\"in\"))))";
    for (text, command) in [
        (MATRIX, "bouton nash in --plot"),
        (MATRIX, "bouton nash - < in --plot"),
        (MATRIX, "bouton nash /dev/stdin < in --plot"),
        ("0.77\n", "bouton sweep in --out"),
        ("0.77\n", "bouton sweep - < in --out"),
        ("0.77\n", "bouton sweep in --checkpoint"),
        ("1\n", "bouton play 'nim(5)' < in --save"),
        ("graph { a -- b }", "bouton draw 'node_kayles(read_graph(\"in\"))' --out"),
        ("graph { a -- b }", "bouton play 'node_kayles(read_graph(\"in\"))' --save"),
        ("graph { a -- b }", &format!("bouton sequence '{rules}' --heaps 5 --out")),
    ] {
        let name = if text.starts_with("graph") { "in.dot" } else { "in.csv" };
        desk.write(name, text);
        desk.run(&format!("ln -sf {name} soft; ln -f {name} hard"));
        let command = command.replace(" in ", &format!(" {name} ")).replace("\"in\"", &format!("{name:?}"));
        for output in [name, "soft", "hard", &format!("/dev/fd/3 3>> {name}")] {
            desk.refuses(&format!("{command} {output}"), "it is an input", name);
        }
    }
}

#[test]
fn no_output_replaces_another() {
    let desk = Desk::new();
    desk.write("old", "earlier");
    desk.run("ln old hard; ln -s new dangling");
    for files in ["--out old --plot hard", "--out new --checkpoint dangling", "--out - --certificate -"] {
        desk.refuses(&format!("bouton sequence 0.77 {files}"), "two different outputs", "old");
    }
    desk.run("bouton sequence 0.77 --out /dev/null --plot /dev/null");
}

#[test]
fn no_output_replaces_saved_work_or_a_read_only_file() {
    let desk = Desk::new();
    desk.run("bouton sequence 0.6 --heaps 99 --checkpoint heaps; bouton sweep 0.6 --heaps 99 --checkpoint rows");
    desk.run("echo 1 1 | bouton play 3 4 5 --save game; touch kept; mkdir man; ln -s ../kept man/bouton-run.1");
    fs::set_permissions(desk.path("kept"), Permissions::from_mode(0o444)).unwrap();
    for writer in WRITERS {
        for (file, cause) in
            [("heaps", "is a checkpoint"), ("rows", "is a checkpoint"), ("game", "unfinished"), ("kept", "read-only")]
        {
            desk.refuses(&format!("{writer} {file}"), cause, file);
        }
    }
    for (writer, foreign) in CHECKPOINTS.into_iter().zip(["rows", "heaps"]) {
        desk.refuses(&format!("{writer} kept"), "read-only", "kept");
        desk.refuses(&format!("{writer} {foreign}"), "cannot resume", foreign);
        for stream in ["-", "/dev/null", "/dev/stdout >> m.csv"] {
            desk.refuses(&format!("{writer} {stream}"), "has to be a file", "m.csv");
        }
    }
    desk.refuses("bouton man --out man", "read-only", "kept");
}

#[test]
fn streams_are_added_to_and_links_are_followed() {
    for writer in WRITERS {
        let desk = Desk::new();
        desk.run(&format!("{writer} plain"));
        let contents = desk.read("plain");
        assert_eq!(desk.run(&format!("{writer} -")), contents, "{writer}");
        assert!(!desk.path("-").exists());
        for stream in ["/dev/stdout >> log", "/dev/stderr 2>> log", "/dev/fd/3 3>> log", "log >> log", "- >> log"] {
            desk.write("log", "earlier\n");
            desk.run(&format!("{writer} {stream}"));
            let log = desk.read("log");
            assert!(log.starts_with("earlier\n") && log.contains(&contents), "{writer} {stream}: {log}");
        }
        assert!(desk.run(&format!("{writer} /dev/stdout > log; cat log")).contains(&contents), "{writer}");
        desk.run(&format!("mkfifo pipe; cat pipe > piped & {writer} pipe; wait"));
        assert_eq!(desk.read("piped"), contents, "{writer}");

        fs::create_dir(desk.path("links")).unwrap();
        symlink("../target", desk.path("links/dangling")).unwrap();
        desk.run(&format!("{writer} links/dangling"));
        assert!(desk.path("links/dangling").is_symlink() && desk.read("target") == contents, "{writer}");
        desk.write("target", "earlier");
        desk.run(&format!("chmod 640 target; {writer} links/dangling"));
        assert_eq!(desk.path("target").metadata().unwrap().permissions().mode() & 0o777, 0o640);
        desk.write("target", &"earlier".repeat(9999));
        desk.run(&format!("ln target hard; {writer} hard"));
        assert_eq!(desk.read("target"), contents, "{writer}");

        desk.ends(&format!("ln -s loop loop; {writer} loop"), 2, "cannot write");
        desk.ends(&format!("{writer} folder/"), 2, "directory");
        if cfg!(target_os = "linux") {
            desk.ends(&format!("{writer} /dev/full"), 2, "No space left");
        }
        assert!(!desk.run("ls -A").contains(".bouton"), "{writer}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn one_file_that_fails_costs_no_other() {
    let desk = Desk::new();
    let report = desk.ends("bouton sequence 0.77 --certificate /dev/full --out b --plot p.svg", 2, "/dev/full");
    assert!(report.contains("period 12") && desk.read("b").lines().count() == 168);
    assert_is_svg(&desk.read("p.svg"));
}

#[test]
fn a_run_that_is_cut_short_replaces_only_what_it_goes_beyond() {
    let desk = Desk::new();
    let files = || [desk.read("b.txt"), desk.read("p.svg")];
    // A heap of `end` counters needs more memory than there is.
    let line = |end: u32| {
        let rules = format!("end = {end}; impartial(n -> if n < end then 0..n - 1 else [len([n] * 10**12)])");
        format!("bouton sequence '{rules}' --out b.txt --plot p.svg")
    };
    desk.run(&format!("{} --heaps 20", line(99)));
    let whole = files();
    desk.ends(&line(12), 3, "b.txt reaches further");
    assert_eq!(files(), whole);

    desk.ends(&line(30), 3, "memory limit");
    let longer = files();
    assert!(longer[0].starts_with(&whole[0]) && longer[0].ends_with("\n29 29\n") && longer[1].contains("30 heaps"));
    desk.run(&format!("{} --heaps 20", line(99)));
    assert_eq!(files(), whole);

    desk.run("bouton sequence 0.77 --heaps 9 --out b.txt --plot p.svg");
    let of_kayles = files();
    desk.ends(&line(30), 3, "What was finished is in b.partial.txt");
    assert_eq!((files(), &desk.read("b.partial.txt")), (of_kayles, &longer[0]));
    assert_is_svg(&desk.read("p.partial.svg"));

    desk.run("bouton sequence 0.137 --heaps 9 --out b.partial.txt");
    desk.ends(&line(30), 3, "What was finished is in b.partial2.txt");
    assert_eq!(desk.read("b.partial2.txt"), longer[0]);
}

#[test]
fn a_sweep_that_is_cut_short_leaves_a_table_that_has_more() {
    for table in ["rows.csv", "rows.jsonl", "rows.txt", "rows.tex --latex"] {
        let (desk, file) = (Desk::new(), table.split(' ').next().unwrap());
        desk.run(&format!("bouton sweep '0.6?' --heaps 100 --out {table}"));
        let whole = desk.read(file);
        let endless = format!("--heaps 1000000000000 --time-limit 0.1 --out {table}");
        for other in ["0.6 0.007", "'0.6?' --checkpoint other"] {
            desk.ends(&format!("bouton sweep {other} {endless}"), 3, "is left as it is");
            assert_eq!(desk.read(file), whole);
        }
        // Here the checkpoint has every earlier row, and the table only gains.
        desk.run(&format!("bouton sweep 0.7700 --heaps 1000 --out spare --checkpoint {file}.checkpoint"));
        desk.ends(&format!("bouton sweep '0.6?' 0.7700 {endless}"), 3, "time limit");
        assert_eq!(desk.read(file).lines().count(), whole.lines().count() + 1);
    }
}
