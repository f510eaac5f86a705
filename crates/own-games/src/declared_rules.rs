//! A user's rule with a split or symmetries that the user declares.
//!
//! The solvers ask for parts and normal forms where no function can be run, so each state comes with its own.

use std::borrow::Cow;
use std::sync::Arc;

use base::error::{Error, Result};
use base::number::Count;
use data::{Datum, Definition, Function, function, spread};
use engine::position::Position;
use engine::rules::drawing::Drawing;
use engine::rules::{Ending, Flow, Hints, Inner, Lab, Name, Packed, Presentation, Rules, Theorems, Visit};
use values::Player;

use crate::declarations::Declarations;
use crate::own_rules::OwnRules;
use crate::scoring;
use crate::spot_check::{TakeMove, Undeclared, spot_check};
use crate::user_state::UserState;

const MAX_SYMMETRIES: usize = 1000;

pub const DEFINITIONS: [Definition; 2] = [
    Definition {
        usage: "with_split(rules, split)",
        summary: "Your own rules, with a function from a state to the list of its independent parts, which are then \
                  solved apart. It is spot-checked.",
        example: "grundy(with_split(impartial(s -> [replace(s, i, k) for i in 0..len(s) - 1 for k in 0..s[i] - 1]), \
                  s -> [[n] for n in s])(30, 40, 50))",
        meaning: function!(|[rules, split], _| {
            declare(rules, |declared| match declared.split.replace(split.function("a split")?.clone()) {
                Some(_) => Err(Error::input("these rules have a split already")),
                None => Ok(()),
            })
        }),
    },
    Definition {
        usage: "with_symmetry(rules, symmetries)",
        summary: "Your own rules, with a function from a state to an alike state, or a list of such functions. Alike \
                  states are then solved once. They are spot-checked.",
        example: "grundy(with_symmetry(impartial(s -> [replace(s, i, k) for i in 0..2 for k in 0..s[i] - 1]), sort)(3, \
                  5, 4))",
        meaning: function!(|[rules, symmetries], lab| {
            declare(rules, |declared| {
                for symmetry in spread(std::slice::from_ref(symmetries), lab)?.iter() {
                    declared.symmetries.push(symmetry.function("a symmetry")?.clone());
                }
                if declared.symmetries.len() > MAX_SYMMETRIES {
                    return Err(Error::input("a rule has at most 1,000 symmetries")
                        .with_hint("those that generate the others are enough"));
                }
                Ok(())
            })
        }),
    },
];

fn declare(given: &Datum, add: impl Fn(&mut Declarations) -> Result<()>) -> Result<Datum> {
    let refusal = || {
        given
            .mismatch("the rules", "a ruleset from impartial(…), partizan(…) or scoring(…), before it is called")
            .with_hint("the catalogue's games, board_game and graph_game find their own parts and symmetries")
    };
    let Datum::Rules(given) = given else { return Err(refusal()) };
    if let Some(declared) = scoring::declare(given, &add) {
        return declared;
    }
    let plain = given.of::<OwnRules>().map(|rules| DeclaredRules { rules: rules.clone(), declared: Arc::default() });
    let mut rules = plain.or_else(|| given.of::<DeclaredRules>().cloned()).ok_or_else(refusal)?;
    add(Arc::make_mut(&mut rules.declared))?;
    Ok(Datum::ruleset(rules, |given, arguments, lab| {
        let rules = DeclaredRules { rules: given.rules.started_on(arguments), ..given.clone() };
        let states = UserState::start(arguments, lab)?;
        spot_check(&rules.rules, &rules.declared, &states, lab)?;
        let states = states.iter().map(|state| rules.studied(state, lab)).collect::<Result<Vec<_>>>()?;
        Ok(Position::new(rules, states))
    }))
}

/// The first state of a position of such rules.
pub(crate) fn state_of(game: &Position) -> Option<&UserState> {
    game.states_of::<DeclaredRules>()?.first().map(|studied| &studied.state)
}

impl Undeclared for OwnRules {
    fn function(&self) -> &Function {
        &self.rule
    }

    fn players(&self) -> &'static [Player] {
        &Player::BOTH[..1 + usize::from(self.partizan)]
    }

    fn each_move(&self, from: &UserState, player: Player, lab: &Lab, visit: &mut TakeMove) -> Flow {
        let mut visit: &mut dyn Visit<Self> = &mut |_: Name, to: &[UserState]| visit(Datum::Nothing, to);
        self.moves(from, player, lab, &mut visit)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct DeclaredRules {
    rules: OwnRules,
    declared: Arc<Declarations>,
}

/// A state with what the declarations say of it. Without that it stands for itself, which is always right.
#[derive(Clone)]
struct Studied {
    state: UserState,
    facts: Option<Arc<Facts>>,
}

struct Facts {
    normal: UserState,
    /// `None` if it is its own only part.
    parts: Option<Vec<Studied>>,
}

base::compare_by_key!(Studied, |studied| &studied.state);

impl From<UserState> for Studied {
    fn from(state: UserState) -> Self {
        Self { state, facts: None }
    }
}

impl Packed for Studied {
    fn pack(&self, words: &mut Vec<u64>) -> Option<()> {
        self.state.pack(words)
    }

    fn unpack(words: &mut &[u64]) -> Self {
        UserState::unpack(words).into()
    }
}

impl DeclaredRules {
    fn studied(&self, state: &UserState, lab: &Lab) -> Result<Studied> {
        let parts = self.declared.parts(state, lab)?;
        let parts = parts.map(|parts| parts.iter().map(|part| self.with_parts(part, None, lab)).collect());
        self.with_parts(state, parts.transpose()?, lab)
    }

    fn with_parts(&self, state: &UserState, parts: Option<Vec<Studied>>, lab: &Lab) -> Result<Studied> {
        let normal = self.declared.normal(state, lab)?;
        let facts = (parts.is_some() || normal != *state).then(|| Arc::new(Facts { normal, parts }));
        Ok(Studied { state: state.clone(), facts })
    }

    /// Passes on the moves that `walk` visits, each with its states studied.
    fn pass_on(&self, lab: &Lab, visit: &mut dyn Visit<Self>, walk: &dyn Fn(&mut dyn Visit<OwnRules>) -> Flow) -> Flow {
        let mut states = Vec::new();
        walk(&mut |name: Name, to: &[UserState]| {
            states.clear();
            for state in to {
                states.push(self.studied(state, lab)?);
            }
            visit(name, &states)
        })
    }
}

impl Rules for DeclaredRules {
    type State = Studied;

    const HAS_PARTIZAN: bool = true;
    const MAY_LOOP: bool = true;

    fn moves(&self, from: &Studied, player: Player, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.pass_on(lab, visit, &|mut visit| self.rules.moves(&from.state, player, lab, &mut visit))
    }

    fn inner<'a>(&self, studied: &'a Studied) -> Option<Inner<'a>> {
        self.rules.inner(&studied.state)
    }

    fn is_partizan(&self, studied: &Studied) -> bool {
        self.rules.is_partizan(&studied.state)
    }

    fn ending(&self, studied: &Studied) -> Ending {
        self.rules.ending(&studied.state)
    }

    fn split(&self, studied: &Studied, visit: &mut impl FnMut(&Studied) -> Flow) -> Flow {
        match studied.facts.as_deref() {
            Some(Facts { parts: Some(parts), .. }) => parts.iter().try_for_each(visit),
            _ if studied.state.other_game().is_some() => {
                self.rules.split(&studied.state, &mut |part| visit(&part.clone().into()))
            }
            _ => visit(studied),
        }
    }

    fn normal_form<'a>(&self, studied: &'a Studied) -> Cow<'a, Studied> {
        match &studied.facts {
            // The parts of one state add up to any that is like it.
            Some(facts) => {
                Cow::Owned(Studied { state: facts.normal.clone(), facts: facts.parts.as_ref().map(|_| facts.clone()) })
            }
            None if let Cow::Owned(game) = self.rules.normal_form(&studied.state) => Cow::Owned(game.into()),
            None => Cow::Borrowed(studied),
        }
    }

    fn slot(&self, studied: &Studied) -> Option<usize> {
        studied.state.slot()
    }

    fn heap(&self, size: &Count) -> Option<Studied> {
        self.rules.heap(size).map(Studied::from)
    }

    fn nesting(&self, studied: &Studied) -> usize {
        studied.state.nesting()
    }

    fn own_nesting(&self) -> usize {
        self.rules.own_nesting().max(self.declared.nesting())
    }
}

impl Presentation for DeclaredRules {
    fn name(&self) -> String {
        self.declared.around(self.rules.name())
    }

    fn portable_name(&self, states: &[Studied]) -> Option<String> {
        let source = |function: &Function| Datum::Function(function.clone()).source();
        self.declared.written_around(self.rules.portable_name(&plain(states))?, source)
    }

    fn arguments(&self, studied: &Studied) -> String {
        studied.state.arguments()
    }

    fn move_name(&self, _from: &Studied, to: &[Studied]) -> String {
        UserState::move_name(&plain(to))
    }

    fn notation(&self, states: &[Studied]) -> String {
        self.rules.notation_with(&mut states.iter().map(|studied| &studied.state), &|name| self.declared.around(name))
    }

    fn heaps(&self, studied: &Studied) -> Option<Vec<Count>> {
        studied.state.heaps()
    }

    fn drawing(&self, studied: &Studied) -> Option<Drawing> {
        self.rules.drawing(&studied.state)
    }
}

fn plain(states: &[Studied]) -> Vec<UserState> {
    states.iter().map(|studied| studied.state.clone()).collect()
}

impl Hints for DeclaredRules {
    fn hardness(&self, studied: &Studied) -> Option<u32> {
        self.rules.hardness(&studied.state)
    }
}

impl Theorems for DeclaredRules {
    fn candidate_moves(&self, from: &Studied, target: &Count, lab: &Lab, visit: &mut impl Visit<Self>) -> Flow {
        self.pass_on(lab, visit, &|mut visit| self.rules.candidate_moves(&from.state, target, lab, &mut visit))
    }
}
