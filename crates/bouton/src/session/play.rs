//! A game that is being played.

use std::time::Duration;

use base::error::Result;
use engine::rules::{Block, Lab};
use reports::play::record::{self, Saved};
use reports::play::{Contestant, Match, Setup, hint, review};
use reports::view::{play_text, scene, text};

use super::Session;

/// A game between people or computers, with undo, hints and a record. A move is text.
///
/// A call that fails, or is stopped by the session's [`Limits`](crate::Limits), leaves the game as it was.
///
/// ```
/// use bouton::{Contestant, Play, Session, Setup};
///
/// let mut play = Session::default().play(Setup::new("subtraction(1, 2, 3)(6)"))?;
/// println!("{}\n{}\n{}", play.introduction(), play.picture(0), play.status());
/// assert_eq!(play.to_move(), Some(Contestant::Human));
/// assert_eq!(play.moves().0.len(), 3);
/// assert!(play.hint(Play::HINT_STEPS - 1)?.contains("take 2"));
///
/// play.enter("take 1")?;
/// play.respond()?;
/// assert_eq!(play.narration(1), "2. Computer: take 1");
/// assert!(play.enter("take 4").is_err_and(|error| error.to_string().contains("is not a move here")));
/// assert!(play.review()?.contains("better: take 2"));
///
/// assert!(play.undo()? && play.redo()?);
/// let mut again = Session::default().replay(&play.record())?;
/// assert_eq!(again.played(), 2);
/// again.seek(0)?;
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct Play {
    session: Session,
    game: Match,
}

impl Session {
    /// Begins a game.
    pub fn play(mut self, setup: Setup) -> Result<Play> {
        self.store.held_graphs.get_or_insert_default();
        self.store.held_imports.get_or_insert_default();
        let game = self.begin(setup)?;
        Ok(Play { session: self, game })
    }

    pub(super) fn begin(&mut self, setup: Setup) -> Result<Match> {
        let start = self.start(&setup)?;
        Match::begin(setup, start.for_play().unwrap_or(start), &self.lab())
    }

    pub(super) fn start(&mut self, setup: &Setup) -> Result<engine::position::Position> {
        let game = self.game(&setup.game)?.game()?;
        Ok(if setup.misere { game.misere() } else { game })
    }

    /// Begins a game after another. If its program is the same, so are the graphs and the files that it reads.
    #[doc(hidden)]
    pub fn play_after(mut self, earlier: Option<&Play>, setup: Setup) -> Result<Play> {
        if let Some(earlier) = earlier.filter(|earlier| earlier.game.setup.game == setup.game) {
            self.store.held_graphs.clone_from(&earlier.session.store.held_graphs);
            self.store.held_imports = Some(earlier.session.lab().held_imports().into());
        }
        self.play(setup)
    }

    /// The game of a [`Play::record`], after its last move.
    ///
    /// A record has a program, which is given any file that it asks for and does not hold. So replay the record of a
    /// stranger in a session that has no [files](Session::with_files), or whose reader asks first.
    pub fn replay(mut self, record: &str) -> Result<Play> {
        let mut saved = Saved::read(record)?;
        self.store.held_graphs = Some(std::mem::take(&mut saved.graphs));
        self.store.held_imports = Some(std::mem::take(&mut saved.imports).into());
        let mut play = self.play(saved.setup.clone())?;
        let replayed = play.change(|game, lab| saved.replay(game, lab));
        if !saved.names_the_moves_of(&play.game)
            && let Some(game) = play.session.replay_as_it_was_played(&saved)
        {
            return Ok(Play { game, ..play });
        }
        replayed.map(|()| play)
    }
}

impl Play {
    /// How many steps a hint has.
    pub const HINT_STEPS: usize = hint::STEPS;

    /// How long the strong and the fallible opponent think about a move, and how long a hint or a review takes, unless
    /// [`Play::think_for`] has set another time.
    pub const THINKING_TIME: Duration = reports::play::THINKING_TIME;

    /// Sets the time for a move, a hint or a review. What cannot be solved in it is guessed, and said to be so.
    pub fn think_for(&mut self, time: Duration) {
        self.game.think_for(time);
    }

    /// Who is to move, unless the game is over.
    pub fn to_move(&self) -> Option<Contestant> {
        self.game.ending().is_none().then(|| self.game.contestant(self.game.seat()))
    }

    /// How many moves have been made and not undone.
    pub fn played(&self) -> usize {
        self.game.played
    }

    /// The names of the legal moves, and whether those are all. At most 2,000 are listed.
    pub fn moves(&self) -> (Vec<&str>, bool) {
        let open = self.game.turn.moves.iter().filter(|_| self.game.ending().is_none());
        (open.map(|option| &*option.name).collect(), self.game.turn.is_whole)
    }

    /// Makes a move, given by its name or as people type it.
    pub fn enter(&mut self, text: &str) -> Result<()> {
        self.enter_by(text, 0)
    }

    /// Makes a move by one of the `ways` that the scene gives for it. They differ only in the picture.
    #[doc(hidden)]
    pub fn enter_by(&mut self, text: &str, way: usize) -> Result<()> {
        self.change(|game, lab| game.enter(text, way, lab))
    }

    /// Has the computer move. For a human it makes the perfect move.
    pub fn respond(&mut self) -> Result<()> {
        self.change(Match::respond)
    }

    /// Goes back to the last turn of a human, and tells whether there was one.
    pub fn undo(&mut self) -> Result<bool> {
        self.game.before_undo().map_or(Ok(false), |plies| self.seek(plies).map(|()| true))
    }

    /// Makes again what [`Play::undo`] took back, and tells whether there was anything.
    pub fn redo(&mut self) -> Result<bool> {
        self.game.after_redo().map_or(Ok(false), |plies| self.seek(plies).map(|()| true))
    }

    /// Undoes or redoes moves until so many are played, or all are.
    pub fn seek(&mut self, played: usize) -> Result<()> {
        self.change(|game, lab| game.seek(played, lab))
    }

    /// A hint for the player to move. The steps from 1 tell who wins, where to look, the move and the reason.
    pub fn hint(&self, step: usize) -> Result<String> {
        Ok(text::blocks(&hint::hint(&self.game, step, &self.game.timer(&self.session.lab()))?.blocks))
    }

    /// The moves so far with the mistakes marked, and the move on which the game was lost.
    pub fn review(&self) -> Result<String> {
        Ok(text::blocks(&review::review(&self.game, &self.game.timer(&self.session.lab()))?.blocks(&self.game)))
    }

    /// One line of JSON with the setup, any graphs read from files, any imported programs, the moves and the winner,
    /// for [`Session::replay`].
    pub fn record(&self) -> String {
        record::write(&self.game, &self.session.lab())
    }

    /// The position, who plays and how the game is won.
    pub fn introduction(&self) -> String {
        text::blocks(&[Block::Paragraph(self.game.introduction())])
    }

    /// The position after so many moves, drawn with letters.
    pub fn picture(&self, played: usize) -> String {
        play_text::picture(&self.game, played.min(self.game.plies.len()))
    }

    /// Who made the move of this index, what it was, and whether the computer was in doubt. It is empty for a move that
    /// has not been made.
    pub fn narration(&self, index: usize) -> String {
        if index < self.game.plies.len() { play_text::narration(&self.game, index) } else { String::new() }
    }

    /// Whose turn it is, or how the game ended.
    pub fn status(&self) -> String {
        self.game.status()
    }

    /// JSON for a graphical front end: the picture, the clicks that make each move and, if asked for, the steps of a
    /// hint up to `hints` and the review. Its layout may change between versions.
    #[doc(hidden)]
    pub fn scene(&self, hints: usize, review: bool) -> Result<String> {
        let scene = scene::scene(&self.game, hints, review, &self.session.lab())?;
        Ok(serde_json::to_string(&scene).expect("a scene is plain data"))
    }

    fn change(&mut self, change: impl FnOnce(&mut Match, &Lab) -> Result<()>) -> Result<()> {
        let result = change(&mut self.game, &self.session.lab());
        self.session.recover(result)
    }
}
