//! A proof as input for Walnut, the prover for automatic sequences.

use std::collections::BTreeSet;

use dashu_int::IBig;
use itertools::Itertools;

use crate::{Formula, Linear, Numeration, Obligation, Relation, Var};

/// Whether a state accepts, and the state that each column of digits leads to.
pub type State = (bool, Vec<(Vec<u8>, usize)>);

/// The text of a command file, and that of the automaton `law`.
pub struct Walnut {
    pub commands: String,
    pub law: String,
}

impl Walnut {
    /// Commands that print TRUE for each obligation that holds. The error tells what Walnut lacks.
    pub fn of(
        obligations: &[Obligation],
        numeration: Numeration,
        heaps: usize,
        law: &[State],
    ) -> Result<Self, &'static str> {
        let (system, mut commands) = match numeration.recurrence() {
            [base, 0] => (format!("msd_{base}"), String::new()),
            [1, 1] => ("msd_ost1".into(), "ost ost1 [0 2] [1];\n".into()),
            [a, 1] => (format!("msd_ost{a}"), format!("ost ost{a} [0] [{a}];\n")),
            _ => return Err("Walnut has no numeration with these places"),
        };
        let mut definitions = BTreeSet::new();
        for obligation in obligations {
            obligation.never.has(&mut |relation, vars| {
                let systems = vec![&system[..]; vars.len()].join(" ");
                definitions.extend(
                    pattern(relation).map(|pattern| format!("reg {} {systems} \"{pattern}\";\n", name_of(relation))),
                );
                false
            });
        }
        commands.extend(definitions);
        for (number, Obligation { name, never: formula, .. }) in obligations.iter().enumerate() {
            let closed = Formula::Exists(formula.free().into_iter().collect(), formula.planned().into());
            commands += &format!("eval {name}{number} \"?{system} ~{}\";\n", text(&closed)?);
        }
        let state = |(number, (accepts, row)): (usize, &State)| {
            let arrows = row.iter().map(|(digits, to)| format!("{} -> {to}\n", digits.iter().join(" "))).join("");
            format!("\n{number} {}\n{arrows}", u8::from(*accepts))
        };
        Ok(Self {
            commands,
            law: format!("{}\n{}", vec![&system[..]; heaps].join(" "), law.iter().enumerate().map(state).join("")),
        })
    }
}

fn name_of(relation: Relation) -> String {
    match relation {
        Relation::Law => "law".into(),
        Relation::Bits(table) => format!("bits{table}"),
        Relation::FewOnes(most) => format!("ones{most}"),
        Relation::Shift(_) => "shift".into(),
    }
}

fn pattern(relation: Relation) -> Option<String> {
    Some(match relation {
        Relation::Law => return None,
        Relation::Bits(table) => {
            format!("({})*", (0..4).map(|both| format!("[{},{},{}]", both / 2, both % 2, table >> both & 1)).join("|"))
        }
        Relation::FewOnes(most) => format!("0*{}", "1?0*".repeat(most as usize)),
        // Its states are the digits that are due, and are taken out one by one.
        Relation::Shift(numeration) => {
            let from = |state: usize, to: usize| format!("[{state},{to}]");
            let mut paths = (0..numeration.radix())
                .map(|state| (0..numeration.radix()).map(|to| from(state, to)).collect_vec())
                .collect_vec();
            for last in (1..numeration.radix()).rev() {
                let through = |state: usize, to: usize| {
                    format!("({}|{}({})*{})", paths[state][to], paths[state][last], paths[last][last], paths[last][to])
                };
                paths = (0..last).map(|state| (0..last).map(|to| through(state, to)).collect()).collect();
            }
            format!("({})*", paths[0][0])
        }
    })
}

fn variable(var: &Var) -> String {
    format!("x{}", var.number())
}

/// Walnut has no negative numbers, so the terms with this sign make one side of a comparison.
fn side(sum: &Linear, sign: i32) -> Result<String, &'static str> {
    let mut terms = Vec::new();
    for (times, var) in sum.terms.iter().map(|(var, times)| (times, Some(var))).chain([(&sum.constant, None)]) {
        match (small(times)? * sign, var) {
            (..=0, _) => {}
            (times, None) => terms.push(times.to_string()),
            (1, Some(var)) => terms.push(variable(var)),
            (times, Some(var)) => terms.push(format!("{times}*{}", variable(var))),
        }
    }
    Ok(if terms.is_empty() { "0".into() } else { terms.join("+") })
}

fn small(number: &IBig) -> Result<i32, &'static str> {
    i32::try_from(number).ok().filter(|&number| number > i32::MIN).ok_or("Walnut takes no constant of 2**31 or more")
}

fn text(formula: &Formula) -> Result<String, &'static str> {
    let joined =
        |sign: &str| formula.parts().iter().map(text).collect::<Result<Vec<_>, _>>().map(|parts| parts.join(sign));
    Ok(format!(
        "({})",
        match formula {
            Formula::Constant(true) => "Aq q=q".into(),
            Formula::Constant(false) => "Eq q<q".into(),
            Formula::Zero(sum) => format!("{}={}", side(sum, 1)?, side(sum, -1)?),
            Formula::NotPositive(sum) => format!("{}<={}", side(sum, 1)?, side(sum, -1)?),
            Formula::Multiple(sum, modulus) => format!("Eq {}={}*q", side(sum, 1)?, small(&modulus.clone().into())?),
            Formula::Holds(relation, vars) =>
                format!("${}({})", name_of(*relation), vars.iter().map(variable).join(",")),
            Formula::Not(only) => format!("~{}", text(only)?),
            Formula::All(_) => joined(" & ")?,
            Formula::Any(_) => joined(" | ")?,
            Formula::Differ(_) => joined(" ^ ")?,
            Formula::Exists(vars, body) if vars.is_empty() => return text(body),
            Formula::Exists(vars, body) => format!("E{} {}", vars.iter().map(variable).join(","), text(body)?),
        }
    ))
}
