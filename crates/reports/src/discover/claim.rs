//! A conjecture in a form that a proof can read.

use automata::Automaton;
use base::words::join;
use dashu_int::UBig;
use itertools::Itertools;

use super::conjecture::Conjecture;
use super::formula::{self, is_among, one_or_list};
use super::order::Order;
use super::scope::Condition;

pub enum Statement {
    /// An expression in the names of the heaps.
    Formula(String),
    /// It is wrong exactly where the expression is true.
    Automaton(Automaton, String),
}

/// The law tells the lost elements among those of which the expression `scope` is true.
pub struct Claim {
    pub law: Statement,
    pub scope: String,
}

#[derive(Default)]
pub enum Judgement {
    Proved,
    Refuted(Vec<UBig>),
    #[default]
    Open,
}

impl Conjecture {
    /// What it says of so many heaps, if that can be written down.
    pub fn claim(&self, heaps: usize) -> Option<Claim> {
        let names = formula::names(heaps);
        let among = |is_wanted: &dyn Fn(bool) -> bool| {
            let cases = self.exceptions.iter().filter(|case| is_wanted(case.is_lost()) && case.heaps.len() == heaps);
            Some(is_among(&one_or_list(&names), cases.map(|case| one_or_list(&case.heaps))))
                .filter(|test| test != "false")
        };
        let needs_sorting =
            self.order == Order::Irrelevant && heaps > 1 && !(self.law.takes_any_order && self.exceptions.is_empty());
        let sorted = |formula: String| {
            if needs_sorting { formula::on_sorted(&names, &formula) } else { formula }
        };
        let law = match (self.law.formal.as_ref()?)(&names)? {
            Statement::Formula(formula) => {
                let formula =
                    among(&|is_lost| is_lost).map_or(formula.clone(), |lost| format!("({formula}) or {lost}"));
                Statement::Formula(sorted(
                    among(&|is_lost| !is_lost).map_or(formula.clone(), |won| format!("({formula}) and not {won}")),
                ))
            }
            Statement::Automaton(automaton, none) => {
                Statement::Automaton(automaton, among(&|_| true).map_or(none, sorted))
            }
        };
        let condition = |condition: &Condition| match condition {
            Condition::Widths(_) => "true".into(),
            Condition::AtLeast(least) => format!("min([{}]) >= {least}", join(&names, ", ")),
            Condition::Different => join(
                names.iter().array_combinations().map(|[a, b]| format!("{a} != {b}")).chain(["true".into()]),
                " and ",
            ),
            Condition::Ascending => format!("0 <= {}", join(&names, " <= ")),
            Condition::Descending => format!("{} >= 0", join(&names, " >= ")),
        };
        Some(Claim { law, scope: join(self.scope.iter().map(condition).chain(["true".into()]), " and ") })
    }
}
