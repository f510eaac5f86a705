//! Options of a user's rule that are values or positions of other games. Play goes on in those games.
//!
//! A game may also be a state, which the rule is run on. It is so for a rule that is started on a game, that asks for the
//! moves of its state, or that says so.

use std::cell::Cell;
use std::slice;

use base::error::{Error, ErrorKind, Result};
use base::shorten::shortened;
use base::words::join;
use data::{Datum, check_nesting};
use engine::position::{Mode, Position, Which};
use engine::rules::drawing::Drawing;
use engine::rules::{Ending, Flow, Inner, Lab, Presentation, Stop, Visit};
use values::Player;

use crate::own_rules::OwnRules;
use crate::user_state::{States, UserState};

pub(crate) const GAMES_ARE_STATES: &str = "games are states";
/// The steps that a rule has in which to ask for the moves of its state.
const STEPS_WATCHED: u64 = 20_000;

/// Whether a ruleset's second argument is there, and says that games are states.
pub(crate) fn is_asked_for(argument: Option<&Datum>) -> Result<bool> {
    match argument {
        Some(other) if *other != GAMES_ARE_STATES.into() => {
            Err(other.mismatch("a second argument, after the rule,", &format!("\"{GAMES_ARE_STATES}\"")))
        }
        given => Ok(given.is_some()),
    }
}

/// Whether an option is a game, or has one among its parts.
#[inline]
pub(crate) fn has_game(option: &Datum) -> bool {
    parts_of(option).iter().any(Datum::is_game)
}

#[inline]
fn parts_of(option: &Datum) -> &[Datum] {
    if let Datum::Parts(_, parts) = option { parts } else { slice::from_ref(option) }
}

impl OwnRules {
    /// The ruleset of the position that these arguments describe.
    pub fn started_on(&self, arguments: &[Datum]) -> Self {
        let is_on_game = matches!(arguments, [only] if has_game(only));
        Self { games_are_states: self.games_are_states || is_on_game, ..self.clone() }
    }

    /// A sum of states as it reads back, where `around` adds to the name of the ruleset.
    pub fn notation_with(
        &self,
        states: &mut dyn Iterator<Item = &UserState>,
        around: &dyn Fn(String) -> String,
    ) -> String {
        let states: Vec<_> = states.collect();
        if let [UserState::Game(game)] = states[..] {
            return game.to_string();
        }
        let term = |state: &UserState| {
            if let Some(game) = state.other_game() {
                return written(game);
            }
            // To start on a game says as much.
            let rules = Self { games_are_states: self.games_are_states && !state.value().is_game(), ..self.clone() };
            format!("{}({})", around(rules.name()), state.arguments())
        };
        if states.is_empty() { "0".into() } else { join(states.into_iter().map(term), " + ") }
    }
}

/// Reads the options with games in them that a rule gives for one state.
pub(crate) struct Reader<'a> {
    rules: &'a OwnRules,
    from: &'a UserState,
    player: Player,
    lab: &'a Lab<'a>,
    games_are_states: Cell<Option<bool>>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(rules: &'a OwnRules, from: &'a UserState, player: Player, lab: &'a Lab<'a>) -> Self {
        Self { rules, from, player, lab, games_are_states: Cell::new(None) }
    }

    #[inline(never)]
    pub fn states(&self, option: Datum) -> Result<States> {
        let games_are_states = self.games_are_states.get().map_or_else(|| self.takes_games_as_states(), Ok)?;
        self.games_are_states.set(Some(games_are_states));
        if games_are_states {
            return Ok(UserState::of_option(option));
        }
        let mut states = States::new();
        for part in parts_of(&option) {
            if part.is_game() {
                add_terms(&self.playable(part)?, false, &mut states)?;
            } else {
                states.push(UserState::new(part.clone()));
            }
        }
        Ok(states)
    }

    fn playable(&self, option: &Datum) -> Result<Position> {
        let game = option.game()?;
        if game.mode().misere {
            return Err(Error::input(format!("the option {} has an ending rule of its own", option.brief()))
                .with_hint("a game has one ending rule: put misere(…) around the whole position"));
        }
        if game.is_partizan() && !self.rules.partizan {
            return Err(Error::input(format!("an impartial rule cannot have the partizan option {}", option.brief()))
                .with_hint("write the rule as partizan((state, player) -> …)"));
        }
        Ok(game)
    }

    fn takes_games_as_states(&self) -> Result<bool> {
        let state = self.from.value();
        Ok(self.rules.games_are_states || state.is_game() || state.is_playable() && self.asks_for_moves_of(&state)?)
    }

    /// A number is a game too. To see whether the rule takes it for one, it is run on the same number without moves.
    fn asks_for_moves_of(&self, number: &Datum) -> Result<bool> {
        let arguments = [number.without_form(self.lab)?, Datum::Player(Some(self.player))];
        let (counted, mut lab) = (self.lab.limits.counted(), *self.lab);
        counted.set_steps_left(STEPS_WATCHED);
        lab.limits = &counted;
        let arguments = &arguments[..1 + usize::from(self.rules.partizan)];
        let run = self.rules.rule.stream(arguments, &lab, &mut |_: Datum| Ok(()));
        self.lab.limits.check()?;
        match run {
            // What a host's function has failed on is not known.
            Err(Stop::Failed(error)) if error.kind() == ErrorKind::Host => {
                error.is_refusal().then_some(true).ok_or(error)
            }
            Err(Stop::Failed(error)) => Ok(error.to_string().starts_with(&Position::lost_form().to_string())),
            _ => Ok(false),
        }
    }
}

/// Adds the terms of a game. None is only a wrapper, so that rules which lead to one another come back to equal states.
fn add_terms(game: &Position, is_negated: bool, states: &mut States) -> Result<()> {
    for piece in game.pieces() {
        if let Some(inner) = piece.inner().or_else(|| wrapped_by_a_rule(&piece).map(Inner::of)) {
            inner.ask(|game| add_terms(game, is_negated != inner.is_negated, states))?;
        } else {
            let term = if is_negated { piece.negative()? } else { piece };
            check_nesting(term.nesting())?;
            states.push(UserState::Game(term.in_mode(Mode::default())));
        }
    }
    Ok(())
}

fn wrapped_by_a_rule(piece: &Position) -> Option<&Position> {
    piece
        .states_of::<OwnRules>()
        .map_or_else(|| crate::declared_rules::state_of(piece), |states| states.first())?
        .other_game()
}

#[inline(never)]
pub(crate) fn moves(game: &Position, which: Which, lab: &Lab, visit: &mut dyn Visit<OwnRules>) -> Flow {
    Inner::of(game).ask(|game| {
        game.each_move(which, lab, &mut |name, to| {
            let mut states = States::new();
            add_terms(&to, false, &mut states)?;
            visit(Some(name), &states)
        })
    })
}

/// A game that ends is left to its own solvers. Another may lead back to the rule, in a cycle that neither would see.
#[inline(never)]
pub(crate) fn inner(game: &Position) -> Option<Inner<'_>> {
    (game.ending() == Ending::Sure).then(|| Inner::of(game))
}

pub(crate) fn ending(game: &Position) -> Ending {
    // Only the game's own theorem can take such moves back.
    if game.ending() == Ending::Reversible { Ending::Loopy } else { game.ending() }
}

#[inline(never)]
pub(crate) fn split(game: &Position, visit: &mut dyn FnMut(&UserState) -> Flow) -> Flow {
    game.parts().into_iter().try_for_each(|part| visit(&UserState::Game(part)))
}

/// A number is written so that it is not taken for a state, nor a sum of two for arithmetic.
pub(crate) fn written(game: &Position) -> String {
    let text = shortened(game, 1 << 20);
    if text.bytes().all(|letter| matches!(letter, b'0'..=b'9' | b'-' | b'/')) { format!("value({text})") } else { text }
}

pub(crate) fn drawing(game: &Position) -> Option<Drawing> {
    if let [only] = &game.drawings()[..] { only.clone() } else { None }
}
