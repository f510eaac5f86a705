//! What a user declares of a rule: how a state falls into parts, and which states are alike.

use base::digraph::{Digraph, Explorer};
use base::error::{Error, Result};
use base::memo::Memo;
use base::words::{grouped, join};
use data::{Datum, Function};
use engine::rules::Lab;

use crate::user_state::{States, UserState};

/// The most states that the symmetries may lead to from one. Eight heaps in every order are fewer.
const MOST_ALIKE: usize = 50_000;

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Declarations {
    pub split: Option<Function>,
    pub symmetries: Vec<Function>,
}

impl Declarations {
    /// The parts of a state, unless it is its own only part.
    pub fn parts(&self, state: &UserState, lab: &Lab) -> Result<Option<States>> {
        let Some(split) = self.split.as_ref().filter(|_| state.other_game().is_none()) else { return Ok(None) };
        let parts = apply(split, state, lab, |given| match given.as_items() {
            Some(list) => {
                list.to_vec(lab.limits).map(|parts| parts.into_iter().flat_map(UserState::of_option).collect())
            }
            None if matches!(given, Datum::Parts(..)) => Ok(UserState::of_option(given)),
            None => {
                Err(given.mismatch("what a split gives", "a list of states").with_hint("one part is written [state]"))
            }
        })?;
        Ok((!matches!(&parts[..], [only] if only == state)).then_some(parts))
    }

    /// One chosen state among those that the symmetries make alike.
    pub fn normal(&self, state: &UserState, lab: &Lab) -> Result<UserState> {
        if self.symmetries.is_empty() || state.other_game().is_some() {
            return Ok(state.clone());
        }
        let known: &Memo<UserState, UserState> = lab.shared(self, Memo::default)?;
        if let Some(normal) = known.get(state) {
            return Ok(normal.clone());
        }
        // One that sorts or mirrors needs no table.
        if let [symmetry] = &self.symmetries[..] {
            let once = image(symmetry, state, lab)?;
            match if once == *state { once.clone() } else { image(symmetry, &once, lab)? } {
                twice if twice == once => return Ok(once),
                twice if twice == *state => return Ok(once.min(twice)),
                _ => {}
            }
        }
        let alike = self.recurring(state, lab)?;
        let normal = alike.iter().min().unwrap_or(state).clone();
        for other in alike.into_iter().chain([state.clone()]) {
            known.insert(other, normal.clone(), lab.limits)?;
        }
        Ok(normal)
    }

    /// The states that the symmetries keep coming back to: all turns of a board, but only the sorted one among lists.
    fn recurring(&self, state: &UserState, lab: &Lab) -> Result<Vec<UserState>> {
        let (mut explorer, mut states, mut images) =
            (Explorer::starting_at(state.clone()), Vec::new(), Digraph::default());
        while let Some(next) = explorer.next() {
            for symmetry in &self.symmetries {
                images.push(explorer.meet(image(symmetry, &next, lab)?, None, lab.limits)?, lab.limits)?;
                if explorer.len() > MOST_ALIKE {
                    let error = Error::input(format!("the symmetries make over {} states alike", grouped(MOST_ALIKE)))
                        .with_hint("declare one function that gives a standard state, as sort does");
                    return Err(blame(symmetry, state, error));
                }
            }
            images.close(lab.limits)?;
            states.push(next);
        }
        let last = images.components(lab.limits)?.into_iter().next().unwrap_or_default();
        Ok(last.into_iter().map(|number| states[number as usize].clone()).collect())
    }

    /// Adds what the solvers take a state for: its parts, each in normal form.
    pub fn add_reduced(&self, state: &UserState, sum: &mut Vec<UserState>, lab: &Lab) -> Result<()> {
        let parts = self.parts(state, lab)?;
        for part in parts.as_deref().unwrap_or(std::slice::from_ref(state)) {
            lab.limits.push(sum, self.normal(part, lab)?)?;
        }
        Ok(())
    }

    pub fn nesting(&self) -> usize {
        self.split.iter().chain(&self.symmetries).map(|function| function.nesting()).max().unwrap_or(0)
    }

    /// The calls that declare these of a ruleset.
    pub fn around(&self, rules: String) -> String {
        self.written_around(rules, |function| Some(function.text())).unwrap_or_default()
    }

    pub fn written_around(&self, mut rules: String, write: impl Fn(&Function) -> Option<String>) -> Option<String> {
        if let Some(split) = &self.split {
            rules = format!("with_split({rules}, {})", write(split)?);
        }
        Some(match &self.symmetries.iter().map(write).collect::<Option<Vec<_>>>()?[..] {
            [] => rules,
            [only] => format!("with_symmetry({rules}, {only})"),
            several => format!("with_symmetry({rules}, [{}])", join(several, ", ")),
        })
    }
}

pub(crate) fn image(symmetry: &Function, state: &UserState, lab: &Lab) -> Result<UserState> {
    apply(symmetry, state, lab, |given| match given {
        Datum::Parts(..) => Err(given.mismatch("what a symmetry gives", "one state")),
        _ => Ok(UserState::new(given)),
    })
}

fn apply<T>(function: &Function, state: &UserState, lab: &Lab, read: impl FnOnce(Datum) -> Result<T>) -> Result<T> {
    lab.limits.check()?;
    let given = function.call(&function.arguments_for(state.value(), 0), lab);
    given.and_then(read).map_err(|error| blame(function, state, error))
}

pub(crate) fn blame(function: &Function, state: &UserState, error: Error) -> Error {
    function.blame(error, format!("for the state {}", state.value().shortened(200)))
}
