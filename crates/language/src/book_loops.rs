//! Cycles in the books' notation: `pass` for the innermost game, and labels, as in `a{1 || a | 0}`.

use base::digraph::Explorer;
use base::error::{Error, Result};
use data::Datum;
use engine::position::{Position, Which};
use engine::rules::Lab;
use values::{LoopyGame, Player, Row, To};

const MOST_FOLLOWERS: usize = 100;

/// What has been read.
pub(super) enum Parsed {
    Game(Datum),
    Pass,
    /// A row that waits for the braces of a label to close. `outermost` is the row of that label.
    Open {
        row: usize,
        outermost: usize,
    },
}

impl Parsed {
    pub fn closed(self) -> Result<Datum> {
        match self {
            Self::Game(game) => Ok(game),
            _ => Err(Error::input("`pass` and labels stand for whole options, and only inside their own braces")
                .with_hint("write {0|pass} or a{0|a}, and add to the game outside its braces")),
        }
    }
}

#[derive(Default)]
pub(super) struct Loops {
    /// The labels whose braces are open, each with its row.
    labels: Vec<(String, usize)>,
    rows: Vec<Row<LoopyGame>>,
    /// Whether an option in the rows has lost the form in which it was written.
    has_forms: bool,
}

impl Loops {
    pub fn reference(&self, word: &str) -> Option<Parsed> {
        match self.labels.iter().rfind(|(label, _)| label == word) {
            Some(&(_, row)) => Some(Parsed::Open { row, outermost: row }),
            None => (word == "pass").then_some(Parsed::Pass),
        }
    }

    pub fn open(&mut self, label: &str) {
        self.labels.push((label.into(), self.rows.len()));
        self.rows.push(Row::default());
    }

    /// Ends the innermost label, whose braces held `body`.
    pub fn close(&mut self, body: Parsed, lab: &Lab) -> Result<Parsed> {
        let (_, own) = self.labels.pop().expect("a label is opened before it is closed");
        match body {
            Parsed::Open { row, outermost } if row > own => {
                self.rows[own] = self.rows[row].clone();
                if outermost < own { Ok(Parsed::Open { row: own, outermost }) } else { self.solve(own, lab) }
            }
            _ => {
                self.rows.truncate(own);
                body.closed().map(Parsed::Game)
            }
        }
    }

    pub fn braces(&mut self, sides: [Vec<Parsed>; 2], lab: &Lab) -> Result<Parsed> {
        let game = |option: &Parsed| if let Parsed::Game(game) = option { Some(game.clone()) } else { None };
        if let [Some(left), Some(right)] =
            sides.each_ref().map(|side| side.iter().map(game).collect::<Option<Vec<_>>>())
        {
            return Datum::braces([&left, &right], lab).map(Parsed::Game);
        }
        let own = self.rows.len();
        let mut first_label = own;
        self.rows.push(Row::default());
        for (side, option) in
            (0..2).zip(sides).flat_map(|(side, options)| options.into_iter().map(move |it| (side, it)))
        {
            let to = match option {
                Parsed::Game(game) => self.as_written(&game, lab)?,
                Parsed::Pass => To::Open(own as u32),
                Parsed::Open { row, outermost } => {
                    first_label = first_label.min(outermost);
                    To::Open(row as u32)
                }
            };
            self.rows[own][side].push(to);
        }
        if first_label < own { Ok(Parsed::Open { row: own, outermost: first_label }) } else { self.solve(own, lab) }
    }

    /// An option that is not in canonical form gets a row for each of its followers, if they are few.
    fn as_written(&mut self, game: &Datum, lab: &Lab) -> Result<To<LoopyGame>> {
        let first = self.rows.len() as u32;
        let mut followers = game.written().cloned().map(Explorer::starting_at).unwrap_or_default();
        while let Some(from) = followers.next().filter(|_| followers.len() <= MOST_FOLLOWERS) {
            self.rows.push(Player::try_both(|player| {
                from.list_moves(Which::All(player), lab, |_, to| match to.is_canonical() {
                    true => to.sides(lab).map(To::Known),
                    false => followers.meet(to, None, lab.limits).map(|number| To::Open(first + number)),
                })
            })?);
        }
        if (1..=MOST_FOLLOWERS).contains(&followers.len()) {
            return Ok(To::Open(first));
        }
        self.rows.truncate(first as usize);
        self.has_forms |= !game.is_canonical();
        game.sides(lab).map(To::Known)
    }

    /// The value of a row, which refers to none before it.
    fn solve(&mut self, first: usize, lab: &Lab) -> Result<Parsed> {
        let mut rows = self.rows.split_off(first);
        for to in rows.iter_mut().flatten().flatten() {
            if let To::Open(row) = to {
                *row -= first as u32;
            }
        }
        let game = LoopyGame::of_rows(lab.arena(), &rows)?;
        Ok(Parsed::Game(match self.has_forms {
            // The rows have only the values of their options, so misère play must not take them for the game.
            true => Datum::any_with_form(game, None, lab),
            false if is_canonical(&rows, &game, lab)? => Datum::any_value(game, lab)?,
            false => Datum::any_with_form(game, Some(Position::labelled(rows, lab)?), lab),
        }))
    }
}

/// Whether each row has just the options of its value. `game` is the value of the first.
fn is_canonical(rows: &[Row<LoopyGame>], game: &LoopyGame, lab: &Lab) -> Result<bool> {
    if !game.is_stopper() && !game.is_dud() {
        return Ok(false);
    }
    let values = LoopyGame::of_each_row(lab.arena(), rows, rows.len())?;
    rows.iter().zip(&values).try_fold(true, |so_far, (row, value)| {
        let value_of = |to: &To<LoopyGame>| to.clone().known_or(|row| values[row as usize].clone());
        let options = row.each_ref().map(|side| side.iter().map(value_of).collect());
        Ok(so_far && value.has_options(&options, lab.arena())?)
    })
}
