//! Any game in which either player may make any move of either.

use std::borrow::Cow;

use base::error::Result;
use base::number::Count;
use base::words::join;
use data::{Datum, Definition, check_nesting, function};
use engine::position::{Mode, Position, Which};
use engine::rules::drawing::Drawing;
use engine::rules::{Ending, Flow, Hints, Inner, Lab, Presentation, Rules, Theorems, Visit};
use values::Player;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "impartial_variant(game)",
    summary: "Either player may make any move of either.",
    example: "impartial_variant(toppling_dominoes(\"lrrl\"))",
    meaning: function!(OfForm, |[game], _| impartial_variant(game.game()?)),
}];

fn impartial_variant(game: Position) -> Result<Datum> {
    if !game.is_partizan() {
        return Ok(game.into());
    }
    // The ending rule and `search` belong to the whole position.
    let position = Position::new(ImpartialVariant, states_of(&game.in_mode(Mode::default()))).in_mode(game.mode());
    check_nesting(position.nesting())?;
    Ok(position.into())
}

/// No state is a sum, so that a term which is impartial has each of its moves once.
fn states_of(game: &Position) -> Vec<Position> {
    game.terms().map_or_else(|| game.pieces(), |terms| terms.iter().flat_map(states_of).collect())
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct ImpartialVariant;

impl Rules for ImpartialVariant {
    type State = Position;

    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Position, _player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        Inner::of(from).ask(|game| {
            if !game.is_partizan() {
                return game
                    .each_move(Which::All(Player::EITHER), lab, &mut |name, to| visit(Some(name), &states_of(&to)));
            }
            Player::BOTH.into_iter().try_for_each(|player| {
                game.each_move(Which::All(player), lab, &mut |name, to| {
                    visit(Some(&|| format!("as {player}: {}", name())), &states_of(&to))
                })
            })
        })
    }

    fn ending(&self, game: &Position) -> Ending {
        // Only the game's own theorem can take such moves back.
        if game.ending() == Ending::Reversible { Ending::Loopy } else { game.ending() }
    }

    fn nesting(&self, game: &Position) -> usize {
        game.nesting()
    }

    fn split(&self, game: &Position, visit: &mut impl FnMut(&Position) -> Flow) -> Flow {
        game.summands().iter().try_for_each(visit)
    }

    fn normal_form<'a>(&self, game: &'a Position) -> Cow<'a, Position> {
        Cow::Owned(game.normal_form())
    }

    // It does not matter here which player is which.
    fn part_form<'a>(&self, part: &'a Position) -> Cow<'a, Position> {
        let forms = [Some(part.clone()), part.swapped()].into_iter().flatten().map(|part| part.parts_in_normal_form());
        let least = forms.filter_map(|mut parts| parts.pop().filter(|_| parts.is_empty())).min();
        least.map_or(Cow::Borrowed(part), Cow::Owned)
    }
}

impl Presentation for ImpartialVariant {
    fn name(&self) -> String {
        "impartial_variant".into()
    }

    fn portable_name(&self, games: &[Position]) -> Option<String> {
        games.iter().all(|game| game.key().is_some()).then(|| self.name())
    }

    fn arguments(&self, game: &Position) -> String {
        game.as_operand()
    }

    fn notation(&self, games: &[Position]) -> String {
        let written = games.iter().map(|game| {
            if game.is_partizan() { format!("impartial_variant({})", self.arguments(game)) } else { game.to_string() }
        });
        if games.is_empty() { "0".into() } else { join(written, " + ") }
    }

    fn drawing(&self, game: &Position) -> Option<Drawing> {
        if let [only] = &game.drawings()[..] { only.clone() } else { None }
    }

    fn heaps(&self, game: &Position) -> Option<Vec<Count>> {
        game.heaps()
    }
}

impl Hints for ImpartialVariant {}

impl Theorems for ImpartialVariant {}
