//! The public face: one session object behind every front end.

mod answer;
mod discovery;
mod long_search;
mod matrix_game;
mod old_records;
mod play;
mod proof;
mod quotient_run;
mod sequence_run;
mod sweep;

use base::error::{Error, ErrorKind, Result, Source};
use base::limits::Limits;
use codes::break_code::BreakCode;
use codes::heap_rule::OctalCode;
use data::{Datum, Definition, ListBuilder, Record};
use engine::position::Position;
use engine::rules::{Block, Lab, Store, Table};
use language::names::{Globals, unknown};
use reports::study::solution;
use verify::certificate;

use crate::catalogue::{CATALOGUE, describe, games};

pub use answer::{Answer, Format};
pub use long_search::Checkpoint;
pub use matrix_game::MatrixGame;
pub use play::Play;
pub use proof::Proof;
pub use quotient_run::{QuotientRun, QuotientStage};
pub use sequence_run::SequenceRun;
pub use sweep::Sweep;

/// The names that the user has bound, and the tables of all that has been solved.
///
/// ```
/// let mut session = bouton::Session::default();
/// session.eval("g = kayles(5) + nim(3)")?;
/// assert_eq!(session.eval("value(g)")?.unwrap().to_string(), "*7");
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Session {
    limits: Limits,
    shortcuts: bool,
    globals: Globals,
    store: Store,
}

impl Default for Session {
    fn default() -> Self {
        Self::new(Limits::default())
    }
}

impl Session {
    /// A session with no names bound, within the given limits.
    ///
    /// ```
    /// let session = bouton::Session::new(bouton::Limits::default().with_threads(2));
    /// session.limits().check()?;
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn new(limits: Limits) -> Self {
        Self { limits, shortcuts: true, globals: Globals::new(CATALOGUE), store: Store::default() }
    }

    /// Makes every answer come from the moves alone, as `search` does for one game.
    ///
    /// ```
    /// let answer = bouton::Session::default().without_shortcuts().eval("grundy(nim(3, 4, 5))")?;
    /// assert_eq!(answer.unwrap().to_string(), "2");
    /// # Ok::<(), bouton::Error>(())
    /// ```
    #[must_use]
    pub fn without_shortcuts(self) -> Self {
        Self { shortcuts: false, ..self }
    }

    /// Lets programs read files, as `import` and `read_graph` do: `read` gives the text of the file with a name.
    ///
    /// ```
    /// let mut session = bouton::Session::default().with_files(|_name| Ok("digraph { a -> b }".into()));
    /// assert_eq!(session.eval("read_graph('g.dot')")?.unwrap().to_string(), r#"graph("a->b")"#);
    /// # Ok::<(), bouton::Error>(())
    /// ```
    #[must_use]
    pub fn with_files(mut self, read: impl Fn(&str) -> Result<String> + Send + Sync + 'static) -> Self {
        self.store.reader = Some(Box::new(read));
        self
    }

    /// The session's limits, through which another thread can stop it.
    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Runs a program and passes the value of each bare expression to `show`. `name` stands for it in errors,
    /// and the files that it imports are found beside that name.
    ///
    /// ```
    /// let mut shown = Vec::new();
    /// bouton::Session::default().run("sums.bouton", "^ + ^; * + *2", |answer| Ok(shown.push(answer.to_string())))?;
    /// assert_eq!(shown, ["^^", "*3"]);
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn run(&mut self, name: &str, program: &str, mut show: impl FnMut(Answer) -> Result<()>) -> Result<()> {
        let source = Source { name: name.into(), text: program.into() };
        let lab = Lab::new(&self.limits, &self.store, self.shortcuts);
        let result = language::run(source, &mut self.globals, &lab, |value| show(value.into()));
        self.recover(result)
    }

    /// Runs a program and gives the value of its last expression, if it has one.
    pub fn eval(&mut self, program: &str) -> Result<Option<Answer>> {
        let mut last = None;
        self.run("", program, |answer| {
            last = Some(answer);
            Ok(())
        })?;
        Ok(last)
    }

    /// Who wins the game that a program ends with, its value, its winning moves and the reason.
    ///
    /// ```
    /// let answer = bouton::Session::default().solve("nim(3, 4, 5)", false)?;
    /// assert!(answer.to_string().contains("nim(1, 4, 5)"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn solve(&mut self, program: &str, misere: bool) -> Result<Answer> {
        let game = self.game(program)?;
        self.report(&if misere { game.game()?.misere().into() } else { game })
    }

    fn subject(&mut self, program: &str, misere: bool) -> Result<Position> {
        let game = self.game(program)?;
        if misere { Ok(game.game()?.misere()) } else { solution::subject(&game, &self.lab()) }
    }

    fn report(&mut self, game: &Datum) -> Result<Answer> {
        let solution = reports::view::records::report(game, &self.lab());
        self.recover(solution.map(Answer::from))
    }

    /// Begins the Grundy sequence of an octal code, or of the ruleset that a program ends with.
    pub fn sequence(&mut self, rules: &str) -> Result<SequenceRun<'_>> {
        let rules = self.ruleset(rules)?;
        Ok(SequenceRun::new(rules.rules()?.clone(), self.lab()))
    }

    /// Begins the misère quotient of an octal code, or of the ruleset that a program ends with.
    pub fn quotient(&mut self, rules: &str) -> Result<QuotientRun<'_>> {
        let rules = self.ruleset(rules)?;
        Ok(QuotientRun::new(rules.rules()?.clone(), self.lab()))
    }

    /// Checks a certificate from [`SequenceRun::certificate`], [`Proof::certificate`] or
    /// [`Session::solve_with_certificate`]. One that does not hold is [`ErrorKind::Refuted`].
    pub fn verify(&self, certificate: &str) -> Result<Answer> {
        if let Some(of_law) = verify::law::HEADER.read(certificate)? {
            return self.verify_law(&of_law);
        } else if let Some(of_strategy) = verify::strategy::HEADER.read(certificate)? {
            return self.verify_strategy(&of_strategy);
        }
        let certificate::Verified { game, preperiod, period } = certificate::verify(certificate, &self.limits)?;
        let verdict = format!("The certificate holds: {game} has period {period} from heap {preperiod}.");
        let fields = [("game", game.into()), ("preperiod", preperiod.into()), ("period", period.into())];
        Record::shown_as(fields, vec![Block::Paragraph(verdict)]).map(Answer::from)
    }

    /// The catalogue of games, or its entry for one name.
    ///
    /// ```
    /// assert!(bouton::Session::default().catalogue(Some("chomp"))?.to_string().contains("poison"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn catalogue(&self, name: Option<&str>) -> Result<Answer> {
        let Some(name) = name else {
            let first_sentence = |text: &'static str| text.split_inclusive(". ").next().unwrap_or(text).trim_end();
            let rows = games().map(|entry| [entry.name().into(), first_sentence(entry.summary).into()]);
            let advice = "`bouton rules NAME` gives more on a game: how it is written, and an example.";
            let shown = vec![Block::Table(Table::without_header(rows)), Block::Paragraph(advice.into())];
            return Ok(Answer::new(ListBuilder::try_collect(games().map(describe), &self.limits)?, shown));
        };
        let entry = games().find(|entry| entry.name() == name);
        let entry = describe(entry.ok_or_else(|| unknown("game", name, games().map(Definition::name)))?)?;
        Ok(Answer::new(ListBuilder::collect([entry.clone()], &self.limits)?, Answer::from(entry).shown))
    }

    /// The names that begin with `prefix`, in order.
    ///
    /// ```
    /// assert_eq!(bouton::Session::default().completions("wyt"), ["wythoff"]);
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn completions(&self, prefix: &str) -> Vec<String> {
        let names: std::collections::BTreeSet<_> =
            self.globals.names().filter(|name| name.starts_with(prefix)).collect();
        names.into_iter().map(String::from).collect()
    }

    /// Whether a program stops in the middle of a statement, so that a prompt should ask for another line.
    ///
    /// ```
    /// assert!(bouton::Session::is_unfinished("nim(3,"));
    /// # Ok::<(), bouton::Error>(())
    /// ```
    pub fn is_unfinished(program: &str) -> bool {
        language::is_unfinished(program)
    }

    fn value(&mut self, program: &str) -> Result<Datum> {
        self.eval(program)?.map(|answer| answer.value).ok_or_else(no_expression)
    }

    /// The same, where a game is wanted.
    fn game(&mut self, program: &str) -> Result<Datum> {
        let game = language::game_of(program, &mut self.globals, &Lab::new(&self.limits, &self.store, self.shortcuts));
        self.recover(game)?.ok_or_else(no_expression)
    }

    fn ruleset(&mut self, text: &str) -> Result<Datum> {
        let text = text.trim();
        // Read as a number, a code would lose its leading zeros and its meaning.
        let is_code = text.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '.' | '·'));
        match (is_code, BreakCode::is_beyond_octal(text)) {
            (true, true) => self.value(&format!("hexadecimal(\"{}\")", BreakCode::parse(text)?)),
            (true, false) => self.value(&format!("octal(\"{}\")", OctalCode::parse(text)?)),
            (false, _) => self.value(text),
        }
    }

    /// A session within the same limits that has no names and no files, as a verifier's does.
    fn afresh(&self) -> Self {
        Self::new(self.limits.clone())
    }

    fn lab(&self) -> Lab<'_> {
        Lab::new(&self.limits, &self.store, self.shortcuts)
    }

    /// Empties the tables when they have used up the memory, so that the session can go on.
    fn recover<T>(&mut self, result: Result<T>) -> Result<T> {
        if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::OutOfMemory) {
            self.store.clear();
        }
        result
    }
}

fn no_expression() -> Error {
    Error::input("there is no expression here")
}
