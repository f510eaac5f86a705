//! Quantifiers: solving for a variable where an equation gives it, and taking the others one at a time.

use std::collections::BTreeSet;

use dashu_base::Abs;
use dashu_int::IBig;

use crate::{Formula, Linear, Var};

/// A variable is cheaper than cases with more parts than this.
const MOST_IN_CASES: usize = 100;

impl Formula {
    pub fn exists(mut vars: Vec<Var>, body: Self) -> Self {
        let mut parts = Vec::new();
        for part in body.conjuncts() {
            match part {
                // Taken out, its variables must not catch any others.
                Self::Exists(inner, within)
                    if inner.iter().all(|var| !vars.contains(var) && !body.free().contains(var)) =>
                {
                    vars.extend(inner);
                    parts.push(Self::clone(within));
                }
                other => parts.push(other.clone()),
            }
        }
        let mut body = Self::all(parts);
        while let Some(simpler) = vars
            .iter()
            .rev()
            .find_map(|&var| body.solved_for(var).map(|value| body.given(var, &value)))
            .or_else(|| vars.iter().rev().find_map(|&var| body.by_cases(var)))
        {
            body = simpler;
        }
        let free = body.free();
        vars.retain(|var| free.contains(var));
        if vars.is_empty() { body } else { Self::Exists(vars, body.into()) }
    }

    fn conjuncts(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// What one of its conjuncts says that the variable is, if that can be put in its place.
    fn solved_for(&self, var: Var) -> Option<Linear> {
        let value = |part: &Self| {
            let Self::Zero(sum) = part else { return None };
            let times = sum.terms.get(&var).filter(|times| (*times).abs() == IBig::ONE)?;
            Some(Linear::from(var) - sum.clone() * times.clone())
        };
        let value = self.conjuncts().iter().filter_map(value).min_by_key(|value| value.terms.len())?;
        let is_free =
            !self.has(&mut |_, vars| vars.contains(&var)) && !value.terms.keys().any(|&other| self.binds(other));
        is_free.then_some(value)
    }

    fn given(&self, var: Var, value: &Linear) -> Self {
        Self::all([self.with(var, value), Self::at_most(0, value)])
    }

    /// The formula without the variable, if each case of a conjunct says what that is, as those of `min` do.
    fn by_cases(&self, var: Var) -> Option<Self> {
        let (mut own, others): (Vec<_>, Vec<_>) =
            self.conjuncts().iter().cloned().partition(|part| part.free().contains(&var));
        let is_choice =
            |part: &Self| matches!(part, Self::Any(cases) if cases.iter().all(|case| case.solved_for(var).is_some()));
        let choice = own.remove(own.iter().position(is_choice)?);
        let case = |case: &Self| {
            let whole = Self::all([case].into_iter().chain(&own).cloned());
            Some(whole.given(var, &whole.solved_for(var)?))
        };
        let cases = Self::any(choice.parts().iter().map(case).collect::<Option<Vec<_>>>()?);
        cases.is_within(&mut { MOST_IN_CASES }).then(|| Self::all(others.into_iter().chain([cases])))
    }

    fn binds(&self, var: Var) -> bool {
        matches!(self, Self::Exists(vars, _) if vars.contains(&var)) || self.parts().iter().any(|part| part.binds(var))
    }

    fn with(&self, var: Var, value: &Linear) -> Self {
        match self {
            Self::Zero(sum) => Self::equal(sum.with(var, value), 0),
            Self::NotPositive(sum) => Self::at_most(sum.with(var, value), 0),
            Self::Multiple(sum, modulus) => Self::multiple(sum.with(var, value), modulus),
            Self::Exists(vars, _) if vars.contains(&var) => self.clone(),
            _ => self.with_parts(&mut |part| part.with(var, value)),
        }
    }

    /// The same formula with one variable to a quantifier, and each around as few other variables as can be.
    #[must_use]
    pub fn planned(&self) -> Self {
        let Self::Exists(vars, body) = self else { return self.with_parts(&mut Self::planned) };
        let mut parts: Vec<_> = body.conjuncts().iter().map(|part| (part.planned(), part.free())).collect();
        let mut vars = vars.clone();
        let around = |parts: &[(Self, BTreeSet<Var>)], var: &Var| -> BTreeSet<Var> {
            parts.iter().filter(|(_, free)| free.contains(var)).flat_map(|(_, free)| free).copied().collect()
        };
        while let Some(index) = (0..vars.len()).rev().min_by_key(|&index| around(&parts, &vars[index]).len()) {
            let var = vars.remove(index);
            let mut free = around(&parts, &var);
            // Whatever needs no further variable comes along, since it can only make the automata smaller.
            let inside: Vec<_> = parts.extract_if(.., |(_, own)| own.is_subset(&free)).map(|(part, _)| part).collect();
            free.remove(&var);
            parts.push((Self::Exists(vec![var], Self::all(inside).into()), free));
        }
        Self::all(parts.into_iter().map(|(part, _)| part))
    }
}
