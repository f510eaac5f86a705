//! What the rulesets that users write have in common: their states, and how their rule is run.

use std::cell::Cell;
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use base::words::join;
use data::{Datum, Function, List, ListBuilder, ShortList, Sink};
use engine::position::Position;
use engine::rules::{Flow, Lab, Packed, Stop};
use smallvec::SmallVec;

use crate::other_games;

pub(crate) type States = SmallVec<[UserState; 4]>;

/// A longer list is not taken for heaps. It may be a range that no memory would hold.
const MOST_HEAPS: u64 = 1 << 20;

/// Any value, with the two usual kinds held so that they hash and compare in a few instructions.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum UserState {
    Int(i64),
    Short(ShortList),
    Other(Box<Datum>),
    /// No state of the rule: play has gone on in another game.
    Game(Position),
}

impl Packed for UserState {
    #[inline]
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        let as_word = |item: &Datum| if let &Datum::Int(n) = item { Some(n as u64) } else { None };
        match self {
            &Self::Int(n) => [0, n as u64].pack(words),
            // Its upper word holds its length, and is above every tag.
            Self::Short(list) => [list.words()[1], list.words()[0]].pack(words),
            Self::Other(value) => match &**value {
                Datum::Text(text) => 1u8.pack(words).and_then(|()| u8::pack_all(text.as_bytes(), words)),
                Datum::Items(_, items) => {
                    words.extend([2, items.len() as u64]);
                    items.iter().try_for_each(|item| as_word(item)?.pack(words))
                }
                _ => None,
            },
            Self::Game(_) => None,
        }
    }

    #[inline]
    fn unpack(words: &mut &[u64]) -> Self {
        Self::Other(Box::new(match u64::unpack(words) {
            0 => return Self::Int(u64::unpack(words) as i64),
            1 => String::from_utf8(u8::unpack_all(words).collect()).expect("it was text").into(),
            2 => Datum::Items(1, Arc::new(u64::unpack_all(words).map(|n| Datum::Int(n as i64)).collect())),
            upper => return Self::Short(ShortList::from_words([u64::unpack(words), upper])),
        }))
    }
}

impl UserState {
    #[inline(always)]
    pub fn new(value: Datum) -> Self {
        match value {
            Datum::Int(n) => Self::Int(n),
            Datum::Short(words) => Self::Short(ShortList::from_words(words)),
            other => Self::in_general(other),
        }
    }

    /// A short list may also come as a range or a lazy list, and is the same state then.
    fn in_general(value: Datum) -> Self {
        if let Some(value) = as_state(&value, true) {
            return Self::new(value);
        }
        let pack = |list: List| {
            list.iter().try_fold(
                ShortList::default(),
                |short, item| if let Datum::Int(n) = item { short.pushed(n) } else { None },
            )
        };
        value.as_list().and_then(pack).map_or_else(|| Self::Other(Box::new(value)), Self::Short)
    }

    /// The states that a ruleset's arguments describe. Several arguments make a list.
    pub fn start(arguments: &[Datum], lab: &Lab) -> Result<SmallVec<[Self; 4]>> {
        let given = |state: &Datum| Self::new(as_state(state, false).unwrap_or_else(|| state.clone()));
        Ok(match arguments {
            [Datum::Parts(_, parts)] => parts.iter().map(given).collect(),
            [only] => [given(only)].into_iter().collect(),
            _ => [given(&ListBuilder::collect(arguments.iter().cloned(), lab.limits)?)].into_iter().collect(),
        })
    }

    /// The states that an option of a rule leaves.
    pub fn of_option(option: Datum) -> SmallVec<[Self; 4]> {
        match option {
            Datum::Parts(_, parts) => parts.iter().cloned().map(Self::new).collect(),
            state => [Self::new(state)].into_iter().collect(),
        }
    }

    pub fn value(&self) -> Datum {
        match self {
            Self::Int(n) => Datum::Int(*n),
            Self::Short(list) => (*list).into(),
            Self::Other(value) => Datum::clone(value),
            Self::Game(game) => game.clone().into(),
        }
    }

    #[inline(always)]
    pub fn other_game(&self) -> Option<&Position> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    fn printed(&self) -> String {
        self.other_game().map_or_else(|| self.value().shortened(1 << 20), other_games::written)
    }

    pub fn arguments(&self) -> String {
        let (value, printed) = (self.value(), self.printed());
        match value.as_list() {
            Some(list) if list.len() > 1 && printed.starts_with('[') && printed.ends_with(']') => {
                printed[1..printed.len() - 1].into()
            }
            _ => printed,
        }
    }

    pub fn move_name(to: &[Self]) -> String {
        let states = join(to.iter().map(Self::printed), ", ");
        if to.len() == 1 { format!("to {states}") } else { format!("to parts({states})") }
    }

    pub fn heaps(&self) -> Option<Vec<Count>> {
        let value = self.value();
        match value.as_list() {
            _ if let Self::Game(game) = self => game.heaps(),
            Some(list) if list.len() > MOST_HEAPS => None,
            Some(list) => list.iter().map(|heap| heap.count("").ok()).collect(),
            None => Some(vec![value.count("").ok()?]),
        }
    }

    pub fn nesting(&self) -> usize {
        match self {
            Self::Other(value) => value.nesting(),
            Self::Game(game) => game.nesting(),
            _ => 1,
        }
    }

    /// Even slots for numbers, and odd ones for pairs, square by square.
    #[inline(always)]
    pub fn slot(&self) -> Option<usize> {
        match self {
            Self::Int(n) => usize::try_from(*n).ok()?.checked_mul(2),
            Self::Short(pair) if pair.len() == 2 => {
                let (a, b) = (usize::from(pair.get(0)), usize::from(pair.get(1)));
                (if a < b { b * b + a } else { a * a + a + b }).checked_mul(2).map(|even| even + 1)
            }
            _ => None,
        }
    }

    /// Runs `rule` on this state, and on the player if there is one, and visits each option as the rule makes it.
    /// `with_games` gives the states of an option that has a game in it.
    #[inline]
    pub fn each_option(
        &self,
        rule: &Function,
        player: Option<Datum>,
        lab: &Lab,
        with_games: &dyn Fn(Datum) -> Result<States>,
        visit: impl FnMut(&[Self]) -> Flow,
    ) -> Flow {
        let visitor_stopped = Cell::new(false);
        self.run(rule, player, lab, &mut Options { visit, with_games, stopped: &visitor_stopped }, &visitor_stopped)
    }

    /// The same for a rule whose items are not just options.
    pub fn each_item(
        &self,
        rule: &Function,
        player: Option<Datum>,
        lab: &Lab,
        visit: &mut dyn FnMut(Datum) -> Flow,
    ) -> Flow {
        let stopped = Cell::new(false);
        self.run(rule, player, lab, &mut |item| visit(item).inspect_err(|_| stopped.set(true)), &stopped)
    }

    #[inline]
    fn run(
        &self,
        rule: &Function,
        player: Option<Datum>,
        lab: &Lab,
        sink: &mut dyn Sink,
        sink_stopped: &Cell<bool>,
    ) -> Flow {
        let mut arguments = rule.arguments_for(self.value(), usize::from(player.is_some()));
        arguments.extend(player);
        match rule.stream(&arguments, lab, sink) {
            Ok(None) => Ok(()),
            Ok(Some(nonsense)) => {
                let error =
                    Error::input(format!("a rule must give a list of options, but this one gave {}", nonsense.brief()));
                Err(self.blame(rule, error.with_hint("one option is written [option], and none []")))
            }
            Err(Stop::Failed(error)) if !sink_stopped.get() => Err(self.blame(rule, error)),
            Err(stop) => Err(stop),
        }
    }

    #[cold]
    pub fn blame(&self, rule: &Function, error: Error) -> Stop {
        rule.blame(error, format!("for the state {}", self.value().shortened(200))).into()
    }
}

/// [`Datum::as_state`], inside lists, sets and maps too. Values are compared by value, so no state may hold one with other moves.
fn as_state(state: &Datum, computed: bool) -> Option<Datum> {
    match state {
        Datum::Items(nesting, items) if items.iter().any(has_values) => {
            let written: Vec<_> = items.iter().map(|item| as_state(item, computed)).collect();
            written.iter().any(Option::is_some).then(|| {
                let items = written.into_iter().zip(items.iter()).map(|(new, old)| new.unwrap_or_else(|| old.clone()));
                Datum::Items(*nesting, Arc::new(items.collect()))
            })
        }
        Datum::Set(_) | Datum::Map(_) if has_values(state) => state.with_entries(|item| as_state(item, computed)),
        _ => state.as_state(computed),
    }
}

fn has_values(state: &Datum) -> bool {
    match state {
        Datum::Items(_, items) => items.iter().any(has_values),
        Datum::Set(keyed) | Datum::Map(keyed) => keyed.contents().any(has_values),
        _ => matches!(state, Datum::Value(_) | Datum::Loopy(_)),
    }
}

/// Turns what a rule makes into states, for a visitor.
struct Options<'a, F> {
    visit: F,
    with_games: &'a dyn Fn(Datum) -> Result<States>,
    stopped: &'a Cell<bool>,
}

impl<F: FnMut(&[UserState]) -> Flow> Options<'_, F> {
    #[inline(always)]
    fn pass(&mut self, option: &[UserState]) -> Flow {
        (self.visit)(option).inspect_err(|_| self.stopped.set(true))
    }
}

impl<F: FnMut(&[UserState]) -> Flow> Sink for Options<'_, F> {
    fn take(&mut self, option: Datum) -> Flow {
        match option {
            _ if other_games::has_game(&option) => self.pass(&(self.with_games)(option)?),
            Datum::Parts(..) => self.pass(&UserState::of_option(option)),
            state => self.pass(&[UserState::new(state)]),
        }
    }

    fn take_int(&mut self, state: i64) -> Flow {
        self.pass(&[UserState::Int(state)])
    }

    fn take_short(&mut self, state: ShortList) -> Flow {
        self.pass(&[UserState::Short(state)])
    }
}
