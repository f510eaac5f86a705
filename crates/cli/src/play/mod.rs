//! `bouton play`: a game in the terminal.

mod record_file;
mod replay;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use bouton::{Contestant, Error, ErrorKind, Format, Play, Result, Session, Setup};
use clap::Args;

use crate::arguments::{program_of, seconds};
use crate::destination::Destination;
use crate::files;
use crate::lines::Lines;
use crate::output::{Stream, first_failure, note, write_failed};
use crate::supervisor::Supervisor;
use record_file::RecordFile;
pub use record_file::resumption;

pub const MAX_RECORD: usize = 256 << 20;
/// A human who has waited so long for the perfect opponent is told of the strong one.
const LONG_WAIT: Duration = Duration::from_secs(5);
/// Up to so many moves are offered on each turn, and up to so many on request.
const MOST_OFFERED: usize = 6;
const MOST_LISTED: usize = 200;

const HELP: &str = "Type a move, or one of these:
  moves       list the moves
  hint        a hint; each further one tells more
  undo, redo  take back your last move, or make it again
  review      mark the mistakes so far
  save FILE   keep the game in a file, from now on after each move
  quit        stop";

#[derive(Args)]
pub struct Request {
    /// A position such as 'subtraction(1,2,3)(21)', or the first of some Nim heaps
    #[arg(allow_hyphen_values = true, required_unless_present = "replay")]
    position: Option<String>,
    /// More Nim heaps
    #[arg(allow_negative_numbers = true)]
    heaps: Vec<String>,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
    /// Who moves first: human, perfect, strong, fallible, random or dr_nim
    #[arg(long, value_name = "PLAYER", default_value = "human")]
    first: Contestant,
    /// Who moves second [default: perfect, or human if --first is a computer]
    #[arg(long, value_name = "PLAYER")]
    second: Option<Contestant>,
    /// The time for a move of strong or fallible, a hint or a review [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    think: Option<Duration>,
    /// In a partizan game, the first player is Right
    #[arg(long)]
    right_starts: bool,
    /// Dr. Nim makes one deliberate mistake
    #[arg(long)]
    equalizer: bool,
    /// Settle all that is left to chance [default: from the clock]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Keep the record of the game in this file, after each move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Show a recorded game, and play on if it is unfinished
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["position", "misere", "first", "second", "right_starts", "equalizer", "seed"])]
    replay: Option<PathBuf>,
    /// Let the record of --replay read this file without asking
    #[arg(long, value_name = "FILE", requires = "replay")]
    allow_read: Vec<PathBuf>,
}

impl Request {
    fn begin(&self, session: Session) -> Result<Play> {
        let mut setup = Setup::new(program_of(self.position.iter().chain(&self.heaps)));
        let against = if self.first == Contestant::Human { Contestant::Perfect } else { Contestant::Human };
        (setup.first, setup.second) = (self.first, self.second.unwrap_or(against));
        (setup.misere, setup.right_starts, setup.equalizer) = (self.misere, self.right_starts, self.equalizer);
        let clock = || SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.subsec_nanos().into());
        setup.seed = self.seed.unwrap_or_else(clock);
        session.play(setup)
    }
}

pub fn run(request: &Request, session: impl Fn() -> Session, supervisor: &Supervisor, format: Format) -> Result<()> {
    if !matches!(format, Format::Text | Format::Json) {
        return Err(Error::input("a game is shown as text").with_hint("--json ends with its record"));
    }
    let file = request.save.as_deref().map(Destination::locate).transpose()?;
    let replayed = request.replay.as_deref().map(|file| files::read_text(file, MAX_RECORD)).transpose()?;
    let mut play = match &replayed {
        Some(record) => replay::replay(record, request.allow_read.clone(), session, supervisor)?,
        None => request.begin(session())?,
    };
    play.think_for(request.think.unwrap_or(Play::THINKING_TIME));
    let json = format == Format::Json || file.as_ref().is_some_and(Destination::is_dash);
    let file = file.filter(|file| !file.is_dash());
    let file = file.map(|file| RecordFile::open(file, &play.record(), replayed.as_deref())).transpose()?;
    supervisor.be_patient();
    let mut table = Table { play, supervisor, file, replayed, json, hints: 0 };
    let result = table.play_out();
    supervisor.stand_down();
    let kept = table.keep();
    // As in `main`, the system takes the tables back faster.
    std::mem::forget(table);
    // A save that has ended the game fails again in `keep`, and is told once.
    let is_same = |a: &Error| kept.as_ref().is_err_and(|b| a.to_string() == b.to_string());
    if result.as_ref().is_err_and(is_same) { result } else { first_failure([kept, result]) }
}

struct Table<'a> {
    play: Play,
    supervisor: &'a Supervisor,
    file: Option<RecordFile>,
    /// The record that the game was opened from.
    replayed: Option<String>,
    json: bool,
    /// How many hints were given on this turn.
    hints: usize,
}

impl Table<'_> {
    fn play_out(&mut self) -> Result<()> {
        self.say(&format!("{}\n\n{}\n", self.play.introduction(), self.play.picture(0)))?;
        (0..self.play.played()).try_for_each(|index| self.show_move(index))?;
        let mut lines = None;
        let mut is_new_turn = true;
        while let Some(contestant) = self.play.to_move() {
            if contestant != Contestant::Human {
                self.respond(contestant == Contestant::Perfect && lines.is_some())?;
                self.moved()?;
                is_new_turn = true;
                continue;
            }
            let lines = match &lines {
                Some(lines) => lines,
                None => {
                    self.say("Type a move, or: moves, hint, undo, redo, save FILE, help, quit.")?;
                    lines.insert(Lines::open(self.json)?)
                }
            };
            if is_new_turn {
                self.hints = 0;
                self.say(&self.offer())?;
            }
            let Some(line) = lines.next(self.supervisor)? else { return Ok(()) };
            let played = self.play.played();
            match self.obey(line.trim()) {
                Ok(true) => {}
                Ok(false) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::Input => note(&refusal(&error)),
                Err(error) => return Err(error),
            }
            is_new_turn = self.play.played() != played;
        }
        self.save()?;
        self.say(&self.play.status())?;
        match self.play.review() {
            Ok(review) => self.say(&format!("\n{review}")),
            Err(error) if error.kind() == ErrorKind::Interrupted => Err(error),
            Err(error) => self.say(&format!("\nThere is no review, since the game could not be solved: {error}.")),
        }
    }

    fn respond(&mut self, may_keep_waiting: bool) -> Result<()> {
        if !may_keep_waiting {
            return self.play.respond();
        }
        let (supervisor, (done, waiting)) = (self.supervisor, mpsc::channel::<()>());
        thread::scope(|scope| {
            scope.spawn(move || {
                if waiting.recv_timeout(LONG_WAIT) == Err(RecvTimeoutError::Timeout) {
                    let advice = "The perfect opponent is still solving the game. `strong` answers within a second.";
                    supervisor.without_progress(|| note(advice));
                }
            });
            let _done = done;
            self.play.respond()
        })
    }

    /// Does what a line says, and tells whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let (word, rest) = line.split_once(char::is_whitespace).map_or((line, ""), |(word, rest)| (word, rest.trim()));
        let is_move = self.play.moves().0.contains(&line);
        match (&*word.to_lowercase(), rest) {
            _ if is_move => self.enter(line)?,
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(false),
            ("help" | "?", "") => self.say(HELP)?,
            ("moves", "") => self.say(&self.list())?,
            ("hint", "") => {
                let step = (self.hints + 1).min(Play::HINT_STEPS);
                self.say(&format!("Hint {step} of {}: {}", Play::HINT_STEPS, self.play.hint(step)?))?;
                self.hints = step;
            }
            ("review", "") => self.say(&self.play.review()?)?,
            (word @ ("undo" | "redo"), "") => {
                if !if word == "undo" { self.play.undo()? } else { self.play.redo()? } {
                    return Err(Error::input(format!("there is nothing to {word}")));
                }
                self.save()?;
                self.say(&format!("\n{}\n", self.play.picture(self.play.played())))?;
            }
            ("save", "") => return Err(Error::input("say where to save").with_hint("for example: save game.json")),
            ("save", name) => self.save_as(Destination::locate(name.as_ref())?)?,
            _ => self.enter(line)?,
        }
        Ok(true)
    }

    fn enter(&mut self, line: &str) -> Result<()> {
        self.play.enter(line)?;
        self.moved()
    }

    fn moved(&mut self) -> Result<()> {
        // Between computers a game of many moves would spend its time on the disk; it is saved when it stops.
        let is_due = self.play.to_move() == Some(Contestant::Human) || self.play.played() < 100;
        let saved = if is_due { self.save() } else { Ok(()) };
        self.show_move(self.play.played() - 1).and(saved)
    }

    fn show_move(&self, index: usize) -> Result<()> {
        self.say(&format!("{}\n\n{}\n", self.play.narration(index), self.play.picture(index + 1)))
    }

    fn offer(&self) -> String {
        let offered = match self.play.moves() {
            (moves, false) => format!("{}; …", moves[0]),
            (moves, _) if moves.len() <= MOST_OFFERED => moves.join("; "),
            (moves, _) => format!("{}; {}; …; {}", moves[0], moves[1], moves[moves.len() - 1]),
        };
        format!("{} You can play: {offered}", self.play.status())
    }

    fn list(&self) -> String {
        let (moves, is_whole) = self.play.moves();
        let more = (!is_whole || moves.len() > MOST_LISTED).then_some("and more");
        format!("  {}", moves.into_iter().take(MOST_LISTED).chain(more).collect::<Vec<_>>().join("\n  "))
    }

    fn save(&mut self) -> Result<()> {
        self.file.as_mut().map_or(Ok(()), |file| file.save(&self.play.record(), false))
    }

    fn save_as(&mut self, destination: Destination) -> Result<()> {
        let record = self.play.record();
        if destination.file().is_none() {
            return destination.save(record + "\n");
        }
        let resumption = resumption(destination.given());
        if self.file.as_ref().is_some_and(|file| file.destination().is(&destination)) {
            self.save()?;
        } else {
            let mut file = RecordFile::open(destination, &record, self.replayed.as_deref())?;
            file.save(&record, false)?;
            self.file = Some(file);
        }
        self.say(&format!("Saved. {resumption} goes on with it."))
    }

    /// However the game stops, its record is not lost.
    fn keep(&mut self) -> Result<()> {
        let record = self.play.record();
        let saved = self.file.as_mut().map_or(Ok(()), |file| file.save(&record, true));
        if self.json {
            let shown = writeln!(Stream(io::stdout()), "{record}");
            return saved.and(shown.map_err(|error| write_failed("the record", error)));
        }
        let is_unfinished = self.play.to_move().is_some() && self.play.played() > 0;
        let by_hand = format!("put this line in a file and run `bouton play --replay FILE`:\n{record}");
        match &self.file {
            Some(RecordFile::File(file)) if is_unfinished && saved.is_ok() => {
                note(&format!("The game is unfinished. {} goes on with it.", resumption(file.destination().given())))
            }
            _ if is_unfinished => note(&format!("The game is unfinished. To go on, {by_hand}")),
            _ if saved.is_err() => note(&format!("To see the game again, {by_hand}")),
            _ => {}
        }
        saved
    }

    /// With `--json`, standard output holds the record alone.
    fn say(&self, text: &str) -> Result<()> {
        self.supervisor.clear_progress();
        if self.json {
            note(text);
            return Ok(());
        }
        writeln!(Stream(io::stdout()), "{text}").map_err(|error| write_failed("the game", error))
    }
}

/// An illegal move is part of playing, so it is not dressed as an error.
fn refusal(error: &Error) -> String {
    format!("Sorry: {error}{}", error.hint().map_or(".".into(), |hint| format!("; {hint}")))
}
