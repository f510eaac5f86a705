//! Any impartial game with one pass, which either player may use while the game has a move.

use std::borrow::Cow;

use base::error::{Error, Result};
use base::number::Count;
use base::words::join;
use data::{Datum, Definition, Meaning, check_nesting};
use engine::position::{Mode, Position, Which};
use engine::rules::drawing::Drawing;
use engine::rules::{Block, Ending, Flow, Hints, Inner, Lab, Packed, Presentation, Rules, Theorems, Visit, VisitInSum};
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "with_pass(game)",
    summary: "Either player may pass, once in all, but not when the game has no move left.",
    example: "with_pass(nim(2, 3, 4))",
    meaning: Meaning::OfForm(1..=1, |arguments, _| with_pass(&arguments[0])),
}];

fn with_pass(argument: &Datum) -> Result<Datum> {
    let game = argument.game()?;
    if game.is_partizan() {
        return Err(Error::input(format!("with_pass takes an impartial game, and {} is partizan", argument.brief())));
    }
    let game = match game.terms() {
        Some([only]) => only.in_mode(Mode { search: game.mode().search || only.mode().search, ..game.mode() }),
        _ => game,
    };
    // Passes around passes are counted, so that it does not matter which was used.
    let state = match game.states_of::<WithPass>() {
        Some([inner]) => Passable { game: inner.game.clone(), passes: inner.passes + 1 },
        _ => Passable { game: game.in_mode(Mode::default()), passes: 1 },
    };
    // The ending rule and `search` belong to the whole position.
    let position = Position::new(WithPass, [state]).in_mode(game.mode());
    check_nesting(position.nesting())?;
    Ok(position.into())
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct WithPass;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Passable {
    game: Position,
    /// How many are still to be had.
    passes: usize,
}

impl Passable {
    fn spent(game: Position) -> Self {
        Self { game, passes: 0 }
    }

    /// The game itself, once nobody can pass.
    fn plain(&self) -> Option<&Position> {
        (self.passes == 0).then_some(&self.game)
    }
}

impl Packed for Passable {}

impl Rules for WithPass {
    type State = Passable;

    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Passable, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let mut has_move = false;
        Inner::of(&from.game).ask(|game| {
            game.each_move(Which::All(player), lab, &mut |name, game| {
                has_move = true;
                visit(Some(name), &[Passable { game, passes: from.passes }])
            })?;
            for pass in (1..=from.passes).filter(|_| has_move) {
                let name = || if from.passes == 1 { "pass".into() } else { format!("pass {pass}") };
                visit(Some(&name), &[Passable { game: from.game.clone(), passes: from.passes - 1 }])?;
            }
            Ok(())
        })
    }

    fn inner<'a>(&self, state: &'a Passable) -> Option<Inner<'a>> {
        state.plain().map(Inner::of)
    }

    fn ending(&self, state: &Passable) -> Ending {
        state.game.ending()
    }

    fn nesting(&self, state: &Passable) -> usize {
        state.game.nesting() + state.passes.saturating_sub(1)
    }

    // While a pass is held, whether it may be used depends on all the parts.
    fn split(&self, state: &Passable, visit: &mut impl FnMut(&Passable) -> Flow) -> Flow {
        match state.plain() {
            Some(game) => game.parts().into_iter().try_for_each(|part| visit(&Passable::spent(part))),
            None => visit(state),
        }
    }

    fn normal_form<'a>(&self, state: &'a Passable) -> Cow<'a, Passable> {
        Cow::Owned(Passable { game: state.game.normal_form(), passes: state.passes })
    }
}

impl Presentation for WithPass {
    fn name(&self) -> String {
        "with_pass".into()
    }

    fn portable_name(&self, states: &[Passable]) -> Option<String> {
        let passes = states.iter().map(|state| state.game.key().map(|_| state.passes));
        Some(format!("with_pass({})", join(passes.collect::<Option<Vec<_>>>()?, ", ")))
    }

    fn arguments(&self, state: &Passable) -> String {
        state.game.to_string()
    }

    fn notation(&self, states: &[Passable]) -> String {
        let wrapped = |state: &Passable| {
            format!("{}{}{}", "with_pass(".repeat(state.passes), self.arguments(state), ")".repeat(state.passes))
        };
        if states.is_empty() { "0".into() } else { join(states.iter().map(wrapped), " + ") }
    }

    fn drawing(&self, state: &Passable) -> Option<Drawing> {
        match &state.game.drawings()[..] {
            [only] => only.clone(),
            _ => state.game.heaps().map(Drawing::Heaps),
        }
    }

    fn heaps(&self, state: &Passable) -> Option<Vec<Count>> {
        state.game.heaps()
    }
}

impl Hints for WithPass {}

impl Theorems for WithPass {
    const ONLY_FORWARDS: bool = true;

    fn candidate_moves(&self, from: &Passable, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        let Some(game) = from.plain() else { return self.moves(from, Player::EITHER, lab, visit) };
        game.each_move(Which::ToGrundy(target), lab, &mut |name, to| visit(Some(name), &[Passable::spent(to)]))
    }

    fn candidate_misere_moves(&self, states: &[Passable], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        let [Passable { game, passes: 0 }] = states else {
            return self.moves_in_sum(states, Player::EITHER, lab, visit);
        };
        game.misere().each_move(Which::Winning, lab, &mut |name, to| {
            visit(0, Some(name), &[Passable::spent(to.in_mode(Mode::default()))])
        })
    }

    fn explain(&self, states: &[Passable], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let [Passable { game, passes: 0 }] = states else { return Ok(Vec::new()) };
        if misere { game.misere().explain(lab) } else { game.explain(lab) }
    }
}
