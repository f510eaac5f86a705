//! Positions of any ruleset behind one type. This is the only place where a ruleset's type is erased.

pub(crate) mod alias;
mod form;
mod kos;
mod labelled;
mod loopy;
mod measures;
mod mixed;
mod planner;
mod progress;
mod symmetry;
mod termination;
mod whole_graph;
mod winning;
mod written;

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Dyadic;
use base::words::join;
use values::{Game, LoopyGame, Outcome, Player, Row};

use crate::rules::{Flow, Lab, Packed, Ruleset, Stop, stopped_early};
use form::Typed;
use written::{Braces, Term, Written};

pub use alias::Alias;
pub use form::{Among, Form, Mode, Move};
pub use kos::Kos;
pub use loopy::{Smith, together};
pub use mixed::Mixed;
pub use termination::Termination;
pub use winning::Which;

/// The most moves that are put in one list.
const MAX_LISTED_MOVES: usize = 4_000_000;

/// How deep, and in a sum how long, the written form of a value is kept.
pub const MAX_FORM: usize = 200;

/// A position, compared by its form: `nim(1, 2)` is not `nim(2, 1)`.
#[derive(Clone)]
pub struct Position(Arc<dyn Form>);

impl Position {
    #[inline]
    pub fn new<R: Ruleset>(rules: R, states: impl IntoIterator<Item = R::State>) -> Self {
        Self(Arc::new(Typed { rules, states: states.into_iter().collect(), mode: Mode::default(), alias: None }))
    }

    pub fn number(number: Dyadic) -> Self {
        Self::new(Written, [Term::Number(number)])
    }

    pub fn canonical(game: Game) -> Self {
        Self::new(Written, [game.into()])
    }

    /// A game of which only the value is known. Asking for its moves is an error.
    pub fn without_form(game: Game) -> Self {
        Self::new(Written, [Term::WithoutForm(game)])
    }

    pub fn lost_form() -> Error {
        let cause = format!("it is more than {MAX_FORM} terms long or deep, or has options that no position can hold");
        Error::input(format!("the form of this game was not kept: {cause}"))
            .with_hint("value(g) is the same game in canonical form")
    }

    /// The game with these options for Left and for Right, whose value is `game`.
    pub fn braces(sides: [Vec<Self>; 2], game: Game) -> Self {
        Self::new(Written, [Term::Braces(Braces::new(sides, game))])
    }

    /// A value that is not finite, with its canonical options.
    pub fn loopy(game: LoopyGame) -> Self {
        Self::new(Written, [Term::Loopy(game)])
    }

    /// The first of some positions whose options are values or one another.
    pub fn labelled(rows: Vec<Row<LoopyGame>>, lab: &Lab) -> Result<Self> {
        Ok(Self::new(Written, [Term::Labelled(labelled::Labelled::first_of(rows, lab.arena())?)]))
    }

    /// Like `braces`, where an option is loopy.
    pub fn loopy_braces(sides: [Vec<Self>; 2], game: LoopyGame) -> Result<Self> {
        Ok(Self::new(Written, [Term::Braces(Braces::loopy(sides, game)?)]))
    }

    /// The same game with the players' roles swapped.
    pub fn negative(&self) -> Result<Self> {
        let negative = match (self.as_typed::<Mixed>(), self.term()) {
            _ if !self.is_partizan() => return Ok(self.clone()),
            (Some(sum), _) if sum.rules.negated => Self::sum(&sum.states)?,
            (Some(sum), _) => Self::sum(&sum.states.iter().map(Self::negative).collect::<Result<Vec<_>>>()?)?,
            (_, Some(Term::Number(number))) => Self::number(-number),
            (_, Some(Term::Value(game))) => {
                Self::canonical(Game { value: game.arena.negative(game.value)?, ..game.clone() })
            }
            (_, Some(Term::Loopy(game))) => Self::loopy(game.negative()?),
            _ => Self::new(Mixed { negated: true }, [self.in_mode(Mode::default())]),
        };
        Ok(negative.in_mode(self.mode()))
    }

    /// The sum of the terms, which are all in normal play or all in misère play.
    pub fn sum(terms: &[Self]) -> Result<Self> {
        let misere = terms.iter().any(|term| term.mode().misere);
        if misere && let Some(normal) = terms.iter().find(|term| !term.mode().misere) {
            return Err(Error::input(format!("{normal} is in normal play and cannot be added to a misère game"))
                .with_hint("a sum has one ending rule: write misere(g + h)"));
        }
        let mut flat = Vec::with_capacity(terms.len());
        for term in terms {
            let search = term.mode().search;
            let inner = term.terms().unwrap_or(std::slice::from_ref(term));
            flat.extend(inner.iter().map(|g| g.in_mode(Mode { misere: false, search: search || g.mode().search })));
        }
        let sum = Self::new(Mixed::SUM, flat);
        Ok(if misere { sum.misere() } else { sum })
    }

    /// The terms of a sum that was made with `+`.
    pub fn terms(&self) -> Option<&[Self]> {
        self.as_typed::<Mixed>().filter(|sum| !sum.rules.negated).map(|sum| &sum.states[..])
    }

    /// The states of the position, if it is of this ruleset.
    pub fn states_of<R: Ruleset>(&self) -> Option<&[R::State]> {
        self.as_typed::<R>().map(|typed| &typed.states[..])
    }

    /// The same game where the player who cannot move wins.
    pub fn misere(&self) -> Self {
        // Terms of one ruleset are put in one position, where its misère theorem can see them all.
        let merged = self.terms().and_then(|terms| terms.first()?.merged(terms));
        let game = merged.as_ref().unwrap_or(self);
        game.in_mode(Mode { misere: true, search: self.mode().search || game.mode().search })
    }

    /// The same game, to be answered with no closed form.
    pub fn search(&self) -> Self {
        self.in_mode(Mode { search: true, ..self.mode() })
    }

    pub fn in_mode(&self, mode: Mode) -> Self {
        if mode == self.mode() { self.clone() } else { self.copy_in_mode(mode) }
    }

    /// Words that tell it from every other position, and are the same on every machine and in every run: whether it
    /// is in misère play, its ruleset's name, and its states. A position that holds a host's function has none.
    pub fn key(&self) -> Option<Vec<u64>> {
        let mut words = vec![self.mode().misere.into()];
        self.pack_states(&mut words).map(|()| words)
    }

    /// The position after a move, whose key is its number from 0 in the order of the rules.
    pub fn after(&self, mover: Player, number: u64, lab: &Lab) -> Result<Option<Self>> {
        let (mut numbers, mut after) = (0.., None);
        stopped_early(self.each_move_among(Among::All(mover), lab, &mut |found| {
            after = (numbers.next() == Some(number)).then(|| found.to());
            if after.is_some() { Err(Stop::Enough) } else { Ok(()) }
        }))?;
        Ok(after)
    }

    pub fn outcome(&self, lab: &Lab) -> Result<Outcome> {
        Ok(self.judge(lab)?.0)
    }

    /// What `keep` makes of each move, given a way to name it and the position that it leads to.
    pub fn list_moves<T>(
        &self,
        which: Which,
        lab: &Lab,
        mut keep: impl FnMut(&dyn Fn() -> String, Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut list = Vec::new();
        stopped_early(self.each_move(which, lab, &mut |name, to| -> Flow {
            if list.len() == MAX_LISTED_MOVES {
                return Err(Error::input(format!("{self} has more than {MAX_LISTED_MOVES} such moves to list")).into());
            }
            Ok(lab.limits.push(&mut list, keep(name, to)?)?)
        }))?;
        Ok(list)
    }

    /// Whether it is one number or value, with its canonical options.
    pub fn is_canonical(&self) -> bool {
        matches!(self.term(), Some(Term::Number(_) | Term::Value(_) | Term::Loopy(_)))
    }

    /// The number that it is, if it is written as one.
    pub fn as_number(&self) -> Option<&Dyadic> {
        if let Term::Number(number) = self.term()? { Some(number) } else { None }
    }

    /// How it is written where a sum of plain numbers would be taken for arithmetic.
    pub fn as_operand(&self) -> String {
        let is_number = |term: &Self| term.as_number().is_some();
        match self.terms() {
            Some([first, rest @ ..])
                if self.mode() == Mode::default()
                    && !rest.is_empty()
                    && is_number(first)
                    && rest.iter().all(is_number) =>
            {
                format!("value({first}) + {}", join(rest, " + "))
            }
            _ => self.to_string(),
        }
    }

    /// The one number, value or pair of braces that this position is, if it is one.
    fn term(&self) -> Option<&Term> {
        if let [term] = &self.as_typed::<Written>()?.states[..] { Some(term) } else { None }
    }

    fn as_typed<R: Ruleset>(&self) -> Option<&Typed<R>> {
        (&*self.0 as &dyn std::any::Any).downcast_ref()
    }
}

impl Packed for Position {}

impl Deref for Position {
    type Target = dyn Form;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = self.notation();
        match self.mode() {
            Mode { misere: false, search: false } => f.write_str(&game),
            Mode { misere: true, search: false } => write!(f, "misere({game})"),
            Mode { misere: false, search: true } => write!(f, "search({game})"),
            Mode { misere: true, search: true } => write!(f, "search(misere({game}))"),
        }
    }
}

/// An order for the keys of tables. It may differ between builds, so no output depends on it.
impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        self.compare(other)
    }
}

base::compare_by_ord!(Position);

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint());
    }
}
