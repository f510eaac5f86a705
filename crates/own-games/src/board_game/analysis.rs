//! What follows from the rules of a board game alone, on any board. Nothing is assumed.

use std::collections::{BTreeMap, BTreeSet};

use base::words::{join, quoted};
use itertools::Itertools;

use super::picture::{Rule, Square};

pub(super) struct Analysis {
    /// As it is written in the language.
    pub name: String,
    /// Left's rules and Right's, or one list for both.
    pub sides: Vec<Vec<Rule>>,
    /// Whether a part may be moved about the board.
    pub is_movable: bool,
    /// Whether both reflections keep the game, and whether quarter turns do too.
    pub reflects: bool,
    pub turns: bool,
    pub negation: Option<Negation>,
    /// Whether play is sure to end.
    pub ends: bool,
    /// Whether the rules of both players look for the same pictures.
    pub is_all_small: bool,
    /// For each letter that a rule looks for, those that play can turn into it, itself among them.
    pub sources: BTreeMap<char, BTreeSet<char>>,
}

/// A change of the board that makes the players change places.
#[derive(Clone, Copy)]
pub(super) enum Negation {
    Exchange([char; 2]),
    Transpose,
}

impl Analysis {
    pub fn of(sides: Vec<Vec<Rule>>) -> Self {
        let list = |rules: &Vec<Rule>| {
            format!("[{}]", join(rules.iter().map(|rule| quoted(&rule.to_string()).to_string()), ", "))
        };
        let name = format!("board_game({})", join(sides.iter().map(list), ", "));
        let sets: Vec<BTreeSet<&Rule>> = sides.iter().map(|rules| rules.iter().collect()).collect();
        let takes = |from: usize, to: usize, change: &dyn Fn(&Rule) -> Rule| {
            sets[from].len() == sets[to].len() && sets[from].iter().all(|rule| sets[to].contains(&change(rule)))
        };
        let keeps = |change: fn(&Rule) -> Rule| (0..sides.len()).all(|side| takes(side, side, &change));
        let reflects = keeps(Rule::mirrored) && keeps(Rule::upside_down);
        let all = sides.iter().flatten().collect_vec();
        let letters: BTreeSet<char> =
            all.iter().flat_map(|rule| rule.squares()).flat_map(|at| [at.before, at.after]).collect();
        // Each of these changes undoes itself, so it takes Right's rules to Left's too.
        let negates = |negation: &Negation| match *negation {
            _ if sides.len() == 1 => false,
            Negation::Exchange(pair) => takes(0, 1, &|rule| rule.with_exchanged(pair)),
            Negation::Transpose => takes(0, 1, &Rule::transposed),
        };
        let exchanges = letters.iter().copied().array_combinations().map(Negation::Exchange);
        let sought = |rule: &Rule| rule.squares().map(|at| (at.row, at.column, at.before)).collect_vec();
        Self {
            name,
            is_all_small: sides.iter().map(|rules| rules.iter().map(sought).collect::<BTreeSet<_>>()).all_equal(),
            is_movable: !all.iter().any(|rule| rule.has_margin()),
            reflects,
            turns: reflects && keeps(Rule::transposed),
            negation: exchanges.chain([Negation::Transpose]).find(negates),
            ends: has_falling_measure(all.clone(), &letters),
            sources: sources(&all),
            sides,
        }
    }

    pub fn letters(&self) -> impl Iterator<Item = char> {
        self.sides.iter().flatten().flat_map(Rule::squares).flat_map(|square| [square.before, square.after])
    }
}

fn sources(rules: &[&Rule]) -> BTreeMap<char, BTreeSet<char>> {
    let changes: BTreeSet<_> = rules.iter().flat_map(|rule| rule.squares()).map(|at| (at.before, at.after)).collect();
    let of = |letter| {
        let mut sources = BTreeSet::from([letter]);
        while let Some(&(before, _)) =
            changes.iter().find(|(before, after)| sources.contains(after) && !sources.contains(before))
        {
            sources.insert(before);
        }
        (letter, sources)
    };
    changes.iter().map(|&(before, _)| before).dedup().map(of).collect()
}

/// A rule that moves some bounded total one way, which no rule moves back, can be used only so often and is set aside.
/// The totals are the count of a letter, and where that stays the same, the sum of its rows or of its columns.
fn has_falling_measure(mut rules: Vec<&Rule>, letters: &BTreeSet<char>) -> bool {
    let weights: [fn(Square) -> i64; 3] = [|_| 1, |at| at.row as i64, |at| at.column as i64];
    while !rules.is_empty() {
        let changes = |letter: char, weight: fn(Square) -> i64| {
            let change = |at: Square| weight(at) * (i64::from(at.after == letter) - i64::from(at.before == letter));
            rules.iter().map(|rule| rule.squares().map(change).sum::<i64>().signum()).collect_vec()
        };
        let totals = letters.iter().flat_map(|&letter| {
            let keeps_count = changes(letter, weights[0]).iter().all(|&change| change == 0);
            weights[..if keeps_count { 3 } else { 1 }].iter().map(move |&weight| (letter, weight))
        });
        let mut totals = totals.map(|(letter, weight)| changes(letter, weight));
        let Some(signs) = totals.find(|signs| signs.contains(&1) != signs.contains(&-1)) else { return false };
        drop(totals);
        rules = rules.into_iter().zip(signs).filter(|&(_, sign)| sign == 0).map(|(rule, _)| rule).collect();
    }
    true
}
