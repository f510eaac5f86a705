//! A matrix game that has been read from a file.

use base::error::Result;
use base::limits::Limits;
use matrix::read::{self, CsvHints};
use matrix::{self, Equilibria};
use reports::study::matrix_game::NamedGame;
use reports::view::responses;

use super::{Answer, Session};

/// A two-player game in strategic form, with the names of its strategies.
///
/// ```
/// let session = bouton::Session::default();
/// let game = session.matrix_game("pennies.csv", ",Heads,Tails\nHeads,1,-1\nTails,-1,1", Default::default())?;
/// assert!(game.equilibria()?.to_string().contains("Heads: 1/2, Tails: 1/2"));
/// assert!(game.one_equilibrium()?.to_string().contains("Heads: 1/2, Tails: 1/2"));
/// assert!(game.svg()?.starts_with("<svg"));
/// # Ok::<(), bouton::Error>(())
/// ```
pub struct MatrixGame<'a> {
    named: NamedGame,
    limits: &'a Limits,
}

impl Session {
    /// Reads the text of a Gambit `.nfg` file or a CSV file. `name` stands for it in errors.
    pub fn matrix_game(&self, name: &str, text: &str, hints: CsvHints) -> Result<MatrixGame<'_>> {
        let (game, names) = read::game(name, text, hints, &self.limits)?;
        Ok(MatrixGame { named: NamedGame { game, names }, limits: &self.limits })
    }
}

impl MatrixGame<'_> {
    /// The payoff table and every extreme equilibrium.
    pub fn equilibria(&self) -> Result<Answer> {
        self.report(&matrix::equilibria(&self.named.game, self.limits)?, true)
    }

    /// The payoff table and one equilibrium, which can be found in far larger games.
    pub fn one_equilibrium(&self) -> Result<Answer> {
        let game = &self.named.game;
        let found = match game.is_competitive() {
            true => matrix::minimax(game, self.limits),
            false => matrix::lemke_howson(game, None, self.limits),
        };
        self.report(&found?, false)
    }

    /// An SVG picture of the best responses. One of the players must have two strategies.
    pub fn svg(&self) -> Result<String> {
        Ok(responses::figure(&self.named, self.limits)?.svg())
    }

    fn report(&self, found: &Equilibria, complete: bool) -> Result<Answer> {
        self.named.report(found, complete, self.limits).map(Answer::from)
    }
}
