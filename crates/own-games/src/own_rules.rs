//! Games whose moves the user writes as a function.

use std::borrow::Cow;

use base::error::Result;
use base::number::Count;
use data::{Compiled, Datum, Definition, Function, Meaning, Moves};
use engine::position::{Position, Which};
use engine::rules::drawing::Drawing;
use engine::rules::flat::{Flat, FlatRules, Sites, WriteOption};
use engine::rules::{
    Block, Ending, Extent, Flow, Hints, Inner, Lab, Name, Packed, Presentation, Rules, Stop, Theorems, Verdict, Visit,
    VisitInSum,
};
use machine::{Builder, Word};
use values::Player;

use crate::lawful::Lawful;
use crate::other_games::{self, GAMES_ARE_STATES, Reader};
use crate::user_state::UserState;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "impartial(state -> options)(state)",
        summary: "Your own rules: a function from a state to the list of its options, which may be parts(a, b), a \
                  value or another game's position.",
        example: "impartial(n -> [parts(a, n - 2 - a) for a in 0..n // 2 - 1])(9)",
        meaning: Meaning::Function(1..=2, |arguments, _| ruleset(arguments, false)),
    },
    Definition {
        usage: "partizan((state, player) -> options)(state)",
        summary: "Your own rules, where the options depend on the player.",
        example: "partizan((n, p) -> [n - k for k in (if p == left then [1, 3] else [2, 3]) if k <= n])(6)",
        meaning: Meaning::Function(1..=2, |arguments, _| ruleset(arguments, true)),
    },
];

fn ruleset(arguments: &[Datum], partizan: bool) -> Result<Datum> {
    let games_are_states = other_games::is_asked_for(arguments.get(1))?;
    let rules = OwnRules { rule: arguments[0].function("a rule")?.clone(), partizan, games_are_states };
    let start = |rules: &OwnRules, arguments: &[Datum], lab: &Lab| {
        Ok(Position::new(rules.started_on(arguments), UserState::start(arguments, lab)?))
    };
    Ok(Datum::provable_ruleset(rules, start, |rules, _| (!rules.partizan).then(|| Moves::Rule(rules.rule.clone()))))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct OwnRules {
    pub rule: Function,
    pub partizan: bool,
    /// Whether an option that is a game is a state of the rule in any case.
    pub games_are_states: bool,
}

impl Rules for OwnRules {
    type State = UserState;

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &UserState, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        if let Some(game) = from.other_game() {
            return other_games::moves(game, Which::All(player), lab, visit);
        }
        let reader = Reader::new(self, from, player, lab);
        from.each_option(
            &self.rule,
            self.partizan.then_some(Datum::Player(Some(player))),
            lab,
            &|option| reader.states(option),
            #[inline(always)]
            |option| visit(None, option),
        )
    }

    #[inline(always)]
    fn inner<'a>(&self, state: &'a UserState) -> Option<Inner<'a>> {
        other_games::inner(state.other_game()?)
    }

    fn is_partizan(&self, state: &UserState) -> bool {
        state.other_game().map_or(self.partizan, |game| game.is_partizan())
    }

    fn ending(&self, state: &UserState) -> Ending {
        state.other_game().map_or(Ending::Unknown, other_games::ending)
    }

    #[inline(always)]
    fn split(&self, state: &UserState, visit: &mut impl FnMut(&UserState) -> Flow) -> Flow {
        if let Some(game) = state.other_game() { other_games::split(game, visit) } else { visit(state) }
    }

    #[inline(always)]
    fn normal_form<'a>(&self, state: &'a UserState) -> Cow<'a, UserState> {
        state.other_game().map_or(Cow::Borrowed(state), |game| Cow::Owned(UserState::Game(game.normal_form())))
    }

    fn heap(&self, size: &Count) -> Option<UserState> {
        Some(UserState::Int(size.small()?.try_into().ok()?))
    }

    fn nesting(&self, state: &UserState) -> usize {
        state.nesting()
    }

    fn own_nesting(&self) -> usize {
        self.rule.nesting()
    }

    #[inline(always)]
    fn slot(&self, state: &UserState) -> Option<usize> {
        state.slot()
    }

    #[inline]
    fn flat(&self, state: &UserState) -> Option<(&dyn FlatRules, Flat)> {
        Some((self, self.rule.compiled()?.flatten(&state.value())?))
    }
}

impl OwnRules {
    fn call_with(&self, rule: &str) -> String {
        let kind = if self.partizan { "partizan" } else { "impartial" };
        if self.games_are_states {
            format!("{kind}({rule}, \"{GAMES_ARE_STATES}\")")
        } else {
            format!("{kind}({rule})")
        }
    }

    fn compiled(&self) -> &dyn Compiled {
        self.rule.compiled().expect("only a rule that can be compiled has flat states")
    }

    fn restored(&self, state: &Flat, lab: &Lab) -> Result<UserState> {
        self.compiled().restore(state, lab.limits).map(UserState::new)
    }
}

impl FlatRules for OwnRules {
    fn each_option(&self, from: &Flat, player: Player, lab: &Lab, visit: &mut dyn FnMut(&[Flat]) -> Flow) -> Flow {
        let flat = |part: &UserState| self.compiled().flatten(&part.value()).ok_or(Stop::Spent);
        self.moves(&self.restored(from, lab)?, player, lab, &mut |_: Name, parts: &[UserState]| match parts {
            [only] => visit(&[flat(only)?]),
            _ => visit(&parts.iter().map(flat).collect::<Flow<Vec<_>>>()?),
        })
    }

    fn write_options(
        &self,
        from: &Flat<Word>,
        player: Player,
        builder: &mut Builder,
        lab: &Lab,
        write: &mut WriteOption,
    ) -> Option<Box<dyn Sites>> {
        self.compiled().write_options(from, self.partizan.then_some(player), builder, lab, write)
    }

    fn is_of_numbers(&self, state: &Flat) -> bool {
        self.compiled().is_of_numbers(state)
    }

    fn notation(&self, state: &Flat, lab: &Lab) -> String {
        self.restored(state, lab).map_or_else(|_| self.name(), |state| Presentation::notation(self, &[state]))
    }
}

impl Presentation for OwnRules {
    fn name(&self) -> String {
        self.call_with(&self.rule.text())
    }

    fn portable_name(&self, states: &[UserState]) -> Option<String> {
        let is_plain = |state: &UserState| {
            state.pack(&mut Vec::new()).is_some() || self.inner(state).is_some() || state.value().source().is_some()
        };
        Some(self.call_with(&Datum::Function(self.rule.clone()).source()?)).filter(|_| states.iter().all(is_plain))
    }

    fn notation(&self, states: &[UserState]) -> String {
        self.notation_with(&mut states.iter(), &|name| name)
    }

    fn arguments(&self, state: &UserState) -> String {
        state.arguments()
    }

    fn move_name(&self, _from: &UserState, to: &[UserState]) -> String {
        UserState::move_name(to)
    }

    fn heaps(&self, state: &UserState) -> Option<Vec<Count>> {
        state.heaps()
    }

    fn drawing(&self, state: &UserState) -> Option<Drawing> {
        match state.value() {
            _ if let Some(game) = state.other_game() => other_games::drawing(game),
            Datum::Text(board) => Some(Drawing::of_text(&board)),
            _ => state.heaps().map(Drawing::Heaps),
        }
    }
}

impl Hints for OwnRules {
    // The rule's own states have none, so no other game's may.
    #[inline(always)]
    fn hardness(&self, _state: &UserState) -> Option<u32> {
        None
    }
}

impl Theorems for OwnRules {
    fn known_loss(&self, state: &UserState, lab: &Lab) -> Result<Option<Verdict<bool>>> {
        Lawful::of(self, state, false, lab)?.map(|position| position.verdict(lab)).transpose()
    }

    fn known_misere_loss(&self, states: &[UserState], lab: &Lab) -> Result<Option<Verdict<bool>>> {
        let [state] = states else { return Ok(None) };
        Lawful::of(self, state, true, lab)?.map(|position| position.verdict(lab)).transpose()
    }

    fn is_known_to_end(&self, state: &UserState, lab: &Lab) -> bool {
        matches!(Lawful::in_either_play(self, state, lab), Ok(Some(_)))
    }

    fn candidate_moves(&self, from: &UserState, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        match self.inner(from) {
            Some(inner) => other_games::moves(inner.game, Which::ToGrundy(target), lab, visit),
            None if target.is_zero()
                && let Some(position) = Lawful::of(self, from, false, lab)? =>
            {
                position.each_lost_option(lab, &mut |to| visit(None, &[to]))
            }
            None => self.moves(from, Player::EITHER, lab, visit),
        }
    }

    fn candidate_misere_moves(&self, states: &[UserState], lab: &Lab, visit: &mut VisitInSum<Self>) -> Flow {
        match states {
            [only] if let Some(position) = Lawful::of(self, only, true, lab)? => {
                position.each_lost_option(lab, &mut |to| visit(0, None, &[to]))
            }
            _ => self.moves_in_sum(states, Player::EITHER, lab, visit),
        }
    }

    fn move_to_heaps(
        &self,
        from: &UserState,
        heaps: &[Count],
        lab: &Lab,
        visit: &mut dyn FnMut(UserState) -> Flow,
    ) -> Flow {
        Lawful::in_either_play(self, from, lab)?.ok_or(Stop::Spent)?.move_to(heaps, lab, visit)
    }

    fn affordable(&self, part: &UserState, lab: &Lab) -> Result<Option<Extent>> {
        match self.inner(part) {
            Some(inner) => inner.game.affordable(lab),
            None => Ok(Lawful::of(self, part, false, lab)?.map(|position| position.extent())),
        }
    }

    fn explain(&self, states: &[UserState], misere: bool, lab: &Lab) -> Result<Vec<Block>> {
        let [state] = states else { return Ok(Vec::new()) };
        let position =
            Lawful::of(self, state, misere, lab)?.filter(|position| misere || position.extent() < Extent::Value);
        Ok(position.map(|position| Block::Paragraph(position.reason())).into_iter().collect())
    }
}
