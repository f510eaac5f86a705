//! Signals, and runs that meet at one checkpoint.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::writing::Desk;

pub const SIGNALS: [Signal; 3] = [Signal::INT, Signal::TERM, Signal::HUP];

/// The deadline only turns a hang into a failure.
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "waited in vain for {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// A process that does not outlive its test.
pub struct Running(pub Child);

impl Running {
    fn start(desk: &Desk, line: &str) -> Self {
        Self(desk.shell(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap())
    }

    pub fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    pub fn end(&mut self) -> ExitStatus {
        wait_until("the end of the process", || self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap()
    }

    pub fn dies_by(&mut self, signal: Signal) {
        self.send(signal);
        assert_eq!(self.end().signal(), Some(signal.as_raw()));
    }

    fn await_line(&mut self, start: &str) {
        let mut lines = BufReader::with_capacity(1, self.0.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with(start)), "{start}");
    }

    fn rest(&mut self) -> String {
        let mut text = String::new();
        self.0.stdout.as_mut().unwrap().read_to_string(&mut text).unwrap();
        text
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn await_size(desk: &Desk, file: &str, bytes: u64) {
    wait_until(file, || desk.path(file).metadata().is_ok_and(|found| found.len() > bytes));
}

#[test]
fn each_signal_saves_a_sequence_even_when_it_comes_twice() {
    for signal in SIGNALS {
        let desk = Desk::new();
        let mut run = Running::start(&desk, "exec bouton sequence 0.007 --checkpoint work --out b --json");
        await_size(&desk, "work", 100);
        run.send(signal);
        run.dies_by(signal);
        let heaps = serde_json::from_str::<serde_json::Value>(&run.rest()).unwrap()["heaps"].as_u64().unwrap();
        assert_eq!(desk.read("b").lines().count() as u64, heaps);
        assert!(desk.path("work").metadata().unwrap().len() > heaps);
    }
}

#[test]
fn a_search_keeps_its_work_however_it_is_ended() {
    let (desk, mut size) = (Desk::new(), 100);
    for signal in [Signal::KILL, Signal::INT, Signal::KILL] {
        let mut run = Running::start(
            &desk,
            "exec bouton eval '[outcome(clobber(2, 12)), outcome(clobber(7, 7))]' --checkpoint work",
        );
        await_size(&desk, "work", size);
        run.dies_by(signal);
        size = desk.path("work").metadata().unwrap().len();
    }
    assert_eq!(desk.shell("bouton eval 'outcome(clobber(2, 12))' --checkpoint work").output().unwrap().stdout, b"P\n");
}

#[test]
fn each_signal_saves_a_sweep_of_many_codes() {
    for signal in SIGNALS {
        let desk = Desk::new();
        let mut run = Running::start(&desk, "exec bouton sweep 0.77 '0.???' --heaps 1000000000000 --latex --out t");
        await_size(&desk, "t.checkpoint", 100);
        run.dies_by(signal);
        assert!(desk.read("t").ends_with("\\\\\n\\end{tabular}\n"));
    }
}

#[test]
fn a_budget_or_a_failed_write_ends_a_sweep_of_many_codes() {
    for (line, status) in [
        ("exec bouton sweep '0.???' --time-limit 0.1 > /dev/null", 3),
        ("trap '' XFSZ; ulimit -f 2; exec bouton sweep '0.????' --heaps 20 --out rows", 2),
        ("trap '' XFSZ; ulimit -f 2; exec bouton sweep '0.????' --heaps 20 > rows", 2),
        ("set -o pipefail; bouton sweep '0.????' --heaps 20 --json | head -1", 0),
    ] {
        assert_eq!(Running::start(&Desk::new(), line).end().code(), Some(status), "{line}");
    }
}

#[test]
fn each_signal_keeps_a_game_that_waits_for_a_move() {
    for signal in SIGNALS {
        let desk = Desk::new();
        let mut run = Running::start(&desk, "exec bouton play 'subtraction(1,2,3)(9)' 2> said");
        run.0.stdin.as_mut().unwrap().write_all(b"1\n").unwrap();
        run.await_line("2. Computer");
        run.dies_by(signal);
        assert!(desk.read("said").contains(r#""moves":["take 1","take 1"]"#));
    }
}

#[test]
fn each_signal_ends_a_script() {
    for signal in SIGNALS {
        let desk = Desk::new();
        desk.write("script", "\"begun\"; check(n -> sum(1..10**15) > 0, 1..9)");
        let mut run = Running::start(&desk, "exec bouton run script 2> said");
        run.await_line("\"begun");
        run.dies_by(signal);
        assert!(desk.read("said").contains("interrupted"));
    }
}

#[test]
fn a_reader_that_takes_no_more_does_not_hold_up_a_signal() {
    let desk = Desk::new();
    let mut run = Running::start(&desk, "exec bouton sequence 0.77 --heaps 1000000000000 --out -");
    run.await_line("0 0");
    run.dies_by(Signal::TERM);
}

#[test]
fn a_run_under_nohup_outlasts_a_hangup() {
    let desk = Desk::new();
    let mut run = Running::start(&desk, "trap '' HUP; exec bouton play 'subtraction(1,2,3)(2)'");
    run.await_line("Your move");
    run.send(Signal::HUP);
    run.0.stdin.as_mut().unwrap().write_all(b"2\n").unwrap();
    assert!(run.end().success() && run.rest().contains("You win"));
}

#[test]
fn a_checkpoint_or_a_game_is_held_until_its_process_dies() {
    for (first, second, bytes) in [
        // Past this size the file has been replaced at least once.
        ("sequence 0.007 --checkpoint work", "sequence 0.007 --heaps 9 --checkpoint link", 100),
        ("sweep 0.007 --heaps 1000000000000 --checkpoint work", "sweep 0.77 --checkpoint link", 0),
        ("play 3 4 5 --save work", "play --replay work --save link", 0),
    ] {
        let desk = Desk::new();
        let mut run = Running::start(&desk, &format!("ln -s work link; exec bouton {first}"));
        await_size(&desk, "work", bytes);
        desk.ends(&format!("bouton {second}"), 2, "is using link");
        run.dies_by(Signal::KILL);
        desk.run(&format!("bouton {second}"));
    }
}
