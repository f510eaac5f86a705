//! Numbers, values and braces as positions.

use std::cmp::Ordering;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use base::error::Result;
use base::number::{Count, Dyadic};
use base::words::join;
use foldhash::fast::FixedState;
use values::{Game, LoopyGame, Player, Value};

use super::labelled::Labelled;
use super::{Position, Which};
use crate::rules::drawing::Drawing;
use crate::rules::{Ending, Flow, Hints, Inner, Lab, Method, Packed, Presentation, Rules, Theorems, Verdict, Visit};

/// Braces that share their options can be far longer in writing than in memory.
const LONGEST_NOTATION: usize = 1 << 20;
const GIVEN: Method = Method::Theorem("a value is its own canonical form");

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Written;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Term {
    Number(Dyadic),
    /// A canonical form that is no number.
    Value(Game),
    /// The value of a game whose moves are not known.
    WithoutForm(Game),
    /// A value that is not finite.
    Loopy(LoopyGame),
    Braces(Braces),
    Labelled(Labelled),
    /// An option of braces.
    Position(Position),
}

impl Packed for Term {}

impl From<Game> for Term {
    fn from(game: Game) -> Self {
        game.as_number().cloned().map_or(Self::Value(game), Self::Number)
    }
}

/// Options as they were written.
#[derive(Clone)]
pub(super) struct Braces {
    sides: Arc<[Vec<Position>; 2]>,
    worth: Worth,
    ending: Ending,
    partizan: bool,
    nesting: usize,
    fingerprint: u64,
}

#[derive(Clone)]
enum Worth {
    Finite(Game),
    /// Some option is loopy. With the value goes whether the options are few enough to play out.
    Loopy(Arc<(LoopyGame, bool)>),
}

impl Braces {
    pub fn new(sides: [Vec<Position>; 2], game: Game) -> Self {
        Self::worth(sides, Worth::Finite(game))
    }

    pub fn loopy(sides: [Vec<Position>; 2], game: LoopyGame) -> Result<Self> {
        let small = sides
            .iter()
            .flatten()
            .try_fold(true, |small, option| option.can_be_played_out().map(|own| small && own))?;
        Ok(Self::worth(sides, Worth::Loopy(Arc::new((game, small)))))
    }

    pub fn loopy_value(&self) -> Option<(LoopyGame, bool)> {
        if let Worth::Loopy(value) = &self.worth { Some((**value).clone()) } else { None }
    }

    fn worth(sides: [Vec<Position>; 2], worth: Worth) -> Self {
        let options = || sides.iter().flatten();
        let [left, right] = sides.each_ref().map(|side| side.iter().collect::<std::collections::BTreeSet<_>>());
        Self {
            partizan: left != right || options().any(|option| option.is_partizan()),
            nesting: options().map(|option| option.nesting()).max().unwrap_or(0),
            fingerprint: FixedState::default().hash_one(&sides),
            // An option whose ending was unknown has been through a search for its value.
            ending: match worth {
                Worth::Finite(_)
                    if options().all(|option| matches!(option.ending(), Ending::Sure | Ending::Unknown)) =>
                {
                    Ending::Sure
                }
                _ => Ending::Loopy,
            },
            worth,
            sides: Arc::new(sides),
        }
    }

    fn write(&self, out: &mut String) {
        for (side, before) in self.sides.iter().zip(["{", "|"]) {
            *out += before;
            for (index, option) in side.iter().enumerate() {
                *out += if index == 0 { "" } else { ", " };
                match option.term() {
                    _ if out.len() > LONGEST_NOTATION => return *out += "…",
                    Some(Term::Braces(inner)) => inner.write(out),
                    _ => *out += &option.as_operand(),
                }
            }
        }
        *out += "}";
    }
}

impl Ord for Braces {
    fn cmp(&self, other: &Self) -> Ordering {
        if Arc::ptr_eq(&self.sides, &other.sides) {
            return Ordering::Equal;
        }
        (self.fingerprint, &self.sides).cmp(&(other.fingerprint, &other.sides))
    }
}

base::compare_by_ord!(Braces);

impl Hash for Braces {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

impl Term {
    fn of(position: Position) -> Self {
        position.term().cloned().unwrap_or(Self::Position(position))
    }

    fn valued(game: &LoopyGame, lab: &Lab) -> Self {
        game.as_finite().map_or_else(|| Self::Loopy(game.clone()), |value| lab.game(value).into())
    }

    fn nimber(&self) -> Option<&Count> {
        match self {
            Self::Number(number) => number.is_zero().then_some(&Count::ZERO),
            Self::Value(game)
            | Self::WithoutForm(game)
            | Self::Braces(Braces { worth: Worth::Finite(game), partizan: false, .. }) => {
                game.arena.as_nimber(game.value)
            }
            _ => None,
        }
    }
}

/// Whether the name of a canonical form has a sum in it, as in `2+^3`, `1-upon` or `upon*`.
fn reads_as_sum(name: &str) -> bool {
    name.contains("upon*")
        || name.as_bytes().windows(2).any(|pair| matches!(pair, [b'+', ..=b',' | b'.'..] | [b'0'..=b'9', b'-']))
}

impl Rules for Written {
    type State = Term;

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Term, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        match from {
            Term::Number(number) => {
                number.option(player == Player::Right).map_or(Ok(()), |option| visit(None, &[Term::Number(option)]))
            }
            Term::Value(game) => {
                let options = game.arena.ordered_options(game.value, player)?;
                options.into_iter().try_for_each(|option| visit(None, &[lab.game(option).into()]))
            }
            Term::WithoutForm(_) => Err(Position::lost_form().into()),
            Term::Loopy(game) => game
                .options(player, lab.arena())?
                .iter()
                .try_for_each(|option| visit(None, &[Term::valued(option, lab)])),
            Term::Labelled(game) => game.options(player).try_for_each(|option| {
                visit(None, &[option.map_or_else(|value| Term::valued(value, lab), Term::Labelled)])
            }),
            Term::Braces(braces) => {
                braces.sides[player as usize].iter().try_for_each(|option| visit(None, &[Term::of(option.clone())]))
            }
            Term::Position(position) => {
                position.each_move(Which::All(player), lab, &mut |name, to| visit(Some(name), &[Term::of(to)]))
            }
        }
    }

    fn inner<'a>(&self, term: &'a Term) -> Option<Inner<'a>> {
        if let Term::Position(position) = term { Some(Inner::of(position)) } else { None }
    }

    fn is_partizan(&self, term: &Term) -> bool {
        match term {
            Term::Position(position) => position.is_partizan(),
            Term::Loopy(game) => !game.is_dud(),
            Term::Labelled(game) => game.is_partizan(),
            Term::Braces(Braces { worth: Worth::Loopy(_), partizan, .. }) => *partizan,
            _ => term.nimber().is_none(),
        }
    }

    fn ending(&self, term: &Term) -> Ending {
        match term {
            Term::Number(_) | Term::Value(_) | Term::WithoutForm(_) => Ending::Sure,
            Term::Loopy(_) | Term::Labelled(_) => Ending::Loopy,
            Term::Braces(braces) => braces.ending,
            Term::Position(position) => position.ending(),
        }
    }

    fn nim_heap(&self, term: &Term) -> Option<Count> {
        term.nimber().filter(|_| !matches!(term, Term::Braces(_) | Term::WithoutForm(_))).cloned()
    }

    fn nesting(&self, term: &Term) -> usize {
        match term {
            Term::Braces(braces) => braces.nesting,
            Term::Position(position) => position.nesting(),
            _ => 0,
        }
    }
}

impl Presentation for Written {
    fn name(&self) -> String {
        "value".into()
    }

    fn portable_name(&self, terms: &[Term]) -> Option<String> {
        let is_told = |term: &Term| match term {
            Term::WithoutForm(_) => false,
            Term::Braces(braces) if braces.sides.iter().flatten().any(|option| option.key().is_none()) => false,
            _ => !self.arguments(term).ends_with('…'),
        };
        terms.iter().all(is_told).then(|| self.name())
    }

    fn arguments(&self, term: &Term) -> String {
        let mut text = String::new();
        match term {
            Term::Number(number) => text = number.to_string(),
            Term::Value(game) | Term::WithoutForm(game) => text = game.shortened(LONGEST_NOTATION),
            Term::Loopy(game) => text = base::shorten::shortened(game, LONGEST_NOTATION),
            Term::Braces(braces) => braces.write(&mut text),
            Term::Labelled(game) => text = game.notation(LONGEST_NOTATION),
            Term::Position(position) => text = position.to_string(),
        }
        text
    }

    fn notation(&self, terms: &[Term]) -> String {
        let written = |term| match (term, self.arguments(term)) {
            (&Term::Value(_) | &Term::WithoutForm(_) | &Term::Loopy(_), name) if reads_as_sum(&name) => {
                format!("value({name})")
            }
            (_, text) => text,
        };
        join(terms.iter().map(written), " + ")
    }

    fn move_name(&self, _from: &Term, to: &[Term]) -> String {
        format!("to {}", join(to.iter().map(|term| self.arguments(term)), " + "))
    }

    fn drawing(&self, term: &Term) -> Option<Drawing> {
        term.nimber().map(|star| Drawing::Heaps(vec![star.clone()]))
    }
}

impl Hints for Written {
    // An option of braces is not split here, so it is left to its own solver to find its value.
    fn hardness(&self, _term: &Term) -> Option<u32> {
        None
    }
}

impl Theorems for Written {
    // The value is known already, so there is nothing for `search` to switch off.
    const ONLY_FORWARDS: bool = true;

    fn known_grundy(&self, term: &Term, _lab: &Lab) -> Result<Option<Verdict<Count>>> {
        Ok(term.nimber().map(|star| (star.clone(), GIVEN)))
    }

    fn known_value(&self, term: &Term, lab: &Lab) -> Result<Option<Verdict<Value>>> {
        Ok(Some(match term {
            Term::Number(number) => (lab.arena().number(number.clone())?, GIVEN),
            Term::Value(game) | Term::WithoutForm(game) | Term::Braces(Braces { worth: Worth::Finite(game), .. }) => {
                (game.value, GIVEN)
            }
            Term::Loopy(_) | Term::Braces(_) | Term::Labelled(_) | Term::Position(_) => return Ok(None),
        }))
    }

    fn parts_by_value(&self, term: &Term, lab: &Lab) -> Option<Vec<Term>> {
        Some(self.inner(term)?.game.parts_by_value(lab)?.into_iter().map(Term::Position).collect())
    }

    fn candidate_moves(&self, from: &Term, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        match from {
            Term::Value(_) if Some(target) < from.nimber() => {
                visit(None, &[lab.game(lab.arena().nimber(target.clone())?).into()])
            }
            Term::Value(_) => Ok(()),
            _ => self.moves(from, Player::EITHER, lab, visit),
        }
    }
}
