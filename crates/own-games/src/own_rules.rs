//! Games whose moves the user writes as a function.

use base::error::Result;
use base::number::Count;
use data::{Compiled, Datum, Definition, Function, Meaning};
use engine::position::Position;
use engine::rules::drawing::Drawing;
use engine::rules::flat::{Flat, FlatRules, Sites, WriteOption};
use engine::rules::{Flow, Hints, Lab, Name, Packed, Presentation, Rules, Stop, Theorems, Visit};
use machine::{Builder, Word};
use values::Player;

use crate::user_state::UserState;

pub(super) const ENTRIES: &[Definition] = &[
    Definition {
        usage: "impartial(state -> options)(state)",
        summary: "Your own rules: a function from a state to the list of its options, which may be parts(a, b).",
        example: "impartial(n -> [parts(a, n - 2 - a) for a in 0..n // 2 - 1])(9)",
        meaning: Meaning::Function(1..=1, |arguments, _| ruleset(&arguments[0], false)),
    },
    Definition {
        usage: "partizan((state, player) -> options)(state)",
        summary: "Your own rules, where the options depend on the player.",
        example: "partizan((n, p) -> [n - k for k in (if p == left then [1, 3] else [2, 3]) if k <= n])(6)",
        meaning: Meaning::Function(1..=1, |arguments, _| ruleset(&arguments[0], true)),
    },
];

fn ruleset(rule: &Datum, partizan: bool) -> Result<Datum> {
    let rules = OwnRules { rule: rule.function("a rule")?.clone(), partizan };
    Ok(Datum::ruleset(rules, |rules, arguments, lab| {
        Ok(Position::new(rules.clone(), UserState::start(arguments, lab)?))
    }))
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct OwnRules {
    rule: Function,
    partizan: bool,
}

impl Rules for OwnRules {
    type State = UserState;

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &UserState, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        from.each_option(
            &self.rule,
            self.partizan.then_some(Datum::Player(Some(player))),
            lab,
            #[inline(always)]
            |option| visit(None, option),
        )
    }

    fn is_partizan(&self, _state: &UserState) -> bool {
        self.partizan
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

    fn notation(&self, state: &Flat, lab: &Lab) -> String {
        self.restored(state, lab).map_or_else(|_| self.name(), |state| Presentation::notation(self, &[state]))
    }
}

impl Presentation for OwnRules {
    fn name(&self) -> String {
        format!("{}({})", if self.partizan { "partizan" } else { "impartial" }, self.rule.text())
    }

    fn portable_name(&self, states: &[UserState]) -> Option<String> {
        let is_plain = |state: &UserState| state.pack(&mut Vec::new()).is_some() || state.value().source().is_some();
        let kind = if self.partizan { "partizan" } else { "impartial" };
        Some(format!("{kind}({})", Datum::Function(self.rule.clone()).source()?))
            .filter(|_| states.iter().all(is_plain))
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
            Datum::Text(board) => Some(Drawing::of_text(&board)),
            _ => state.heaps().map(Drawing::Heaps),
        }
    }
}

impl Hints for OwnRules {}

impl Theorems for OwnRules {}
