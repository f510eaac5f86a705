//! The prompt, a game and the progress line, on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::sync::{Arc, Mutex};

use rustix::process::Signal;
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};
use rustix::termios::{LocalModes, Winsize, tcgetattr, tcsetwinsize};

use super::records::READS_A_FILE;
use super::signals::{Running, SIGNALS, wait_until};
use super::writing::Desk;

const CTRL_C: &str = "\x03";
/// Reducing this fraction is one operation, and takes minutes.
const HUGE: &str = "(3**10000000 + 1) / (7**5000000 + 2)";

struct Terminal {
    keys: File,
    screen: Arc<Mutex<vt100::Parser>>,
    process: Running,
}

impl Terminal {
    fn open(desk: &Desk, line: &str) -> Self {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let keys = File::from(openpt(flags).unwrap());
        unlockpt(&keys).unwrap();
        tcsetwinsize(&keys, Winsize { ws_row: 200, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let side = || ioctl_tiocgptpeer(&keys, flags).unwrap();
        let mut shell = desk.shell("exec setsid --ctty bash -c \"$LINE\"");
        shell.env("LINE", line).env("TERM", "xterm").stdin(side()).stdout(side()).stderr(side());
        let screen = Arc::new(Mutex::new(vt100::Parser::new(200, 100, 0)));
        let (mut shown, parser, mut bytes) = (keys.try_clone().unwrap(), screen.clone(), [0; 4096]);
        std::thread::spawn(move || {
            while let Ok(len @ 1..) = shown.read(&mut bytes) {
                parser.lock().unwrap().process(&bytes[..len]);
            }
        });
        Self { process: Running(shell.spawn().unwrap()), keys, screen }
    }

    fn text(&self) -> String {
        self.screen.lock().unwrap().screen().contents()
    }

    fn shows(&self, text: &str) {
        wait_until(text, || self.text().contains(text));
    }

    fn press(&mut self, keys: &str) {
        self.keys.write_all(keys.as_bytes()).unwrap();
    }

    fn await_prompt(&self) {
        wait_until("a prompt", || self.text().trim_end().ends_with("\n>"));
    }

    fn is_as_usual(&self) -> bool {
        tcgetattr(&self.keys).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
    }
}

#[test]
fn every_line_of_a_plain_paste_is_run() {
    let desk = Desk::new();
    let mut prompt = Terminal::open(&desk, "exec bouton");
    prompt.await_prompt();
    let steps = "n = n + 1\r".repeat(150);
    prompt.press(&format!("n = 1000\r{steps}f(k) = [k,\r\t\tk * 2]\rf(n)\r"));
    prompt.shows("[1150, 2300]");
    assert_eq!(desk.read(".bouton_history"), "#V2\nn = 1000\nn = n + 1\nf(k) = [k,\\nk * 2]\nf(n)\n");
    assert_eq!(desk.path(".bouton_history").metadata().unwrap().permissions().mode() & 0o777, 0o600);

    let mut game = Terminal::open(&desk, "exec bouton play 'subtraction(1,2,3)(9)'");
    game.await_prompt();
    game.press("1\r3\r3\r");
    game.shows("You win!");
}

#[test]
fn a_read_only_history_is_recalled_and_left_alone() {
    let desk = Desk::new();
    desk.write(".bouton_history", "#V2\n6 * 111\n");
    let mut prompt = Terminal::open(&desk, "chmod 400 .bouton_history; exec bouton");
    prompt.await_prompt();
    prompt.press("\x10 + 1\rquit\r");
    prompt.shows("667");
    assert!(prompt.process.end().success());
    assert_eq!(desk.read(".bouton_history"), "#V2\n6 * 111\n");
}

#[test]
fn the_prompt_comes_back_from_huge_arithmetic_with_its_names() {
    for (options, keys, message) in [("--time-limit 1", "", "time limit"), ("", CTRL_C, "interrupted")] {
        let desk = Desk::new();
        let mut prompt = Terminal::open(&desk, &format!("exec bouton {options}"));
        prompt.await_prompt();
        prompt.press(&format!("g = {{2|1}}; x = 5\ry = 70; y * 11; x = {HUGE}\r"));
        prompt.shows("770");
        prompt.press(keys);
        prompt.shows(message);
        prompt.await_prompt();
        prompt.press("[value(g + g), x + y]\rquit\r");
        prompt.shows("[3, 75]");
        assert!(prompt.process.end().success());
    }
}

#[test]
fn the_prompt_shows_what_an_entry_finished() {
    let desk = Desk::new();
    let mut prompt = Terminal::open(&desk, "exec bouton --time-limit 1");
    prompt.await_prompt();
    prompt.press("check(n -> if n < 4 then n != 2 else sum(1..10**15) > 0, 1..9)\r");
    prompt.shows("So far:\n{tested: 3, failed: 1, first: 2}");
}

#[test]
fn a_signal_in_the_middle_of_a_line_leaves_the_terminal_as_it_was() {
    let cases = SIGNALS.map(|signal| ("play 3 4 5 --first perfect", signal));
    for (command, signal) in cases.into_iter().chain([("", Signal::TERM), ("", Signal::HUP)]) {
        let desk = Desk::new();
        let mut terminal = Terminal::open(&desk, &format!("exec bouton {command}"));
        terminal.await_prompt();
        assert!(!terminal.is_as_usual());
        terminal.process.dies_by(signal);
        assert!(terminal.is_as_usual());
        terminal.shows(if command.is_empty() { ">" } else { "The game is unfinished" });
    }
}

#[test]
fn ctrl_c_clears_the_progress_line_and_stops_a_loop() {
    for (command, sign) in [
        ("sequence 0.007 --heaps 1000000000", " a second"),
        ("sequence 0.007", " a second"),
        ("sweep '0.???' --heaps 1000000000000", " a second"),
        ("play 3 4 5", "\n>"),
    ] {
        let desk = Desk::new();
        let mut terminal = Terminal::open(&desk, &format!("for n in 1 2; do bouton {command}; done; touch went_on"));
        terminal.shows(sign);
        // The echo of Ctrl-C would wrap if it came before the return that ends a progress line.
        wait_until("a line's end", || terminal.screen.lock().unwrap().screen().cursor_position().1 <= 2);
        terminal.press(CTRL_C);
        assert_eq!(terminal.process.end().signal(), Some(Signal::INT.as_raw()), "{command}");
        terminal.shows("interrupted");
        assert!(!terminal.text().contains(" a second") && !desk.path("went_on").exists(), "{}", terminal.text());
    }
}

#[test]
fn a_record_asks_before_it_reads_a_file() {
    for (answer, shown) in [("y\r", "secret"), ("\r", "--allow-read g.dot")] {
        let desk = Desk::new();
        desk.write("g.dot", "graph { secret -- b }");
        desk.write("old", READS_A_FILE);
        let mut terminal = Terminal::open(&desk, "exec bouton play --replay old");
        terminal.shows("would read the file \"g.dot\". Allow that?");
        assert!(!terminal.text().contains("secret"));
        terminal.press(answer);
        terminal.shows(shown);
    }
}
