//! What a law is to tell. Inside, the elements that have it are called lost.

use base::error::Result;
use data::{Callable, Datum, Function, List, ListBuilder};
use engine::rules::Lab;
use values::Outcome;

use super::explorer::position_of;

#[derive(Clone, Copy, PartialEq)]
pub enum Target {
    /// Outcome P, or whatever a predicate is true of.
    Lost,
    Outcome(Outcome),
    /// Each element gets one more number, and has the target where that is its Grundy number.
    Grundy,
}

impl Target {
    pub fn read(given: Option<&Datum>) -> Result<Self> {
        match given {
            None | Some(Datum::Outcome(Outcome::Previous)) => Ok(Self::Lost),
            Some(Datum::Outcome(outcome)) => Ok(Self::Outcome(*outcome)),
            Some(Datum::Text(word)) if &**word == "grundy" => Ok(Self::Grundy),
            Some(other) => Err(other.mismatch("the target of a law", "an outcome, or \"grundy\"")),
        }
    }

    /// A function that gives a lost position or true for the elements that have the target.
    pub(super) fn function(self, rules: &Datum, has_bare_heaps: bool) -> Datum {
        if self == Self::Lost {
            rules.clone()
        } else {
            Datum::Function(Function::new(Aimed { rules: rules.clone(), target: self, has_bare_heaps }))
        }
    }

    /// For Grundy numbers, each element with every number up to one past the largest that any has.
    pub(super) fn domain(self, rules: &Datum, domain: List, lab: &Lab) -> Result<Option<Datum>> {
        if self != Self::Grundy {
            return Ok(None);
        }
        let (mut largest, mut longer) = (0, ListBuilder::default());
        for element in domain.checked(lab.limits) {
            largest =
                largest.max(Datum::from(position_of(rules, &element?, lab)?.grundy(lab)?).size("a Grundy number")?);
        }
        for element in domain.iter() {
            let heaps = data::spread(std::slice::from_ref(&element), lab)?;
            for number in 0..=largest.saturating_add(1) {
                longer.push(
                    ListBuilder::collect(heaps.iter().cloned().chain([number.into()]), lab.limits)?,
                    lab.limits,
                )?;
            }
        }
        longer.finish().map(Some)
    }
}

struct Aimed {
    rules: Datum,
    target: Target,
    has_bare_heaps: bool,
}

impl Callable for Aimed {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        if let Target::Outcome(wanted) = self.target {
            return Ok((position_of(&self.rules, &arguments[0], lab)?.outcome(lab)? == wanted).into());
        }
        let numbers = data::spread(arguments, lab)?;
        let element = match &numbers[..numbers.len() - 1] {
            [heap] if self.has_bare_heaps => heap.clone(),
            heaps => ListBuilder::collect(heaps.iter().cloned(), lab.limits)?,
        };
        Ok((Datum::from(position_of(&self.rules, &element, lab)?.grundy(lab)?) == numbers[numbers.len() - 1]).into())
    }

    fn text(&self) -> String {
        self.rules.to_string()
    }
}
