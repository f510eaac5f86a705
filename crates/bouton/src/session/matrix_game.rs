//! A matrix game that has been read from a file.

use base::error::{Error, Result};
use base::limits::Limits;
use matrix::players::{self, Detail};
use matrix::read::{self, CsvHints};
use matrix::{self, AnyGame, Names};
use reports::study::matrix_game::NamedGame;
use reports::view::records::matrix_game::players::report;
use reports::view::responses;

use super::{Answer, Session};

/// A game in strategic form, of any number of players, with the names of its strategies.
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
    game: Players,
    detail: Detail,
    limits: &'a Limits,
}

enum Players {
    Two(Box<NamedGame>),
    Other(players::Game, Names),
}

impl Session {
    /// Reads the text of a Gambit `.nfg` file or a CSV file. `name` stands for it in errors.
    pub fn matrix_game(&self, name: &str, text: &str, hints: CsvHints) -> Result<MatrixGame<'_>> {
        let game = match read::game(name, text, hints, &self.limits)? {
            (AnyGame::Two(game), names) => Players::Two(Box::new(NamedGame { game: *game, names })),
            (AnyGame::Other(game), names) => Players::Other(game, names),
        };
        Ok(MatrixGame { game, detail: Detail::default(), limits: &self.limits })
    }
}

impl MatrixGame<'_> {
    /// Gives irrational numbers to so many decimal places, and seeks their minimal polynomials up to this degree.
    /// `None` stands for the defaults, 15 and 8. Such numbers need three players or more.
    pub fn with_precision(self, digits: Option<usize>, degree: Option<usize>) -> Result<Self> {
        Ok(Self { detail: Detail::new(digits, degree)?, ..self })
    }

    /// The payoff table and the equilibria: every extreme one for two players, and otherwise a list that says whether
    /// it is proved complete.
    pub fn equilibria(&self) -> Result<Answer> {
        let limits = self.limits;
        Ok(Answer::from(match &self.game {
            Players::Two(named) => named.report(&matrix::equilibria(&named.game, limits)?, true, limits)?,
            Players::Other(game, names) => {
                report(game, names, &players::equilibria(game, self.detail, limits)?, limits)?
            }
        }))
    }

    /// The payoff table and one equilibrium, which can be found in far larger games.
    pub fn one_equilibrium(&self) -> Result<Answer> {
        let limits = self.limits;
        Ok(Answer::from(match &self.game {
            Players::Two(named) => named.report(&matrix::one_equilibrium(&named.game, limits)?, false, limits)?,
            Players::Other(game, names) => {
                report(game, names, &players::one_equilibrium(game, self.detail, limits)?, limits)?
            }
        }))
    }

    /// An SVG picture of the best responses. There must be two players, of whom one has two strategies.
    pub fn svg(&self) -> Result<String> {
        match &self.game {
            Players::Two(named) => Ok(responses::figure(named, self.limits)?.svg()),
            Players::Other(game, _) => {
                Err(Error::input(format!("best responses are drawn for two players, not {}", game.sizes().len())))
            }
        }
    }
}
