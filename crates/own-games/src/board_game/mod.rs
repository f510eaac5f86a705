//! Board games whose rules are pictures.

mod analysis;
mod compiled;
mod picture;
mod ruleset;

use std::sync::Arc;

use base::error::{Error, Result};
use base::words::join;
use data::{Datum, Definition, ListBuilder, Meaning, function};
use engine::position::Position;
use engine::rules::Lab;
use engine::rules::board::{Letters, MediumGrid, SmallGrid, WideGrid};
use itertools::Itertools;

use analysis::Analysis;
use picture::{ALPHABET, ANY, Rule};
use ruleset::Pictures;

pub(super) const ENTRIES: &[Definition] = &[Definition {
    usage: "board_game(rules)(grid)",
    summary: "Your own game on a board, where a move replaces one picture by another. With two lists of rules, Left \
              has the first and Right the second. It also takes rows and columns, for an empty board.",
    example: "board_game([\"x. -> .x\", \"xo. -> .ox\"], [\".o -> o.\", \".xo -> ox.\"])(\"xx..oo\")",
    meaning: Meaning::Function(1..=2, board_game),
}];

pub const ORIENTATIONS: Definition = Definition {
    usage: "orientations(rule)",
    summary: "The different turns and reflections of a rule of board_game, or of each rule in a list.",
    example: "orientations(\"xo -> .x\")",
    meaning: function!(|[rule], lab| {
        let all = rules(rule, lab)?.iter().flat_map(Rule::orientations).unique().collect_vec();
        ListBuilder::collect(all.iter().map(|rule| rule.to_string().into()), lab.limits)
    }),
};

const MOST_RULES: usize = 1000;
/// Four bits number them, beside the kind that matches nothing.
const MOST_KINDS: usize = 15;

fn board_game(arguments: &[Datum], lab: &Lab) -> Result<Datum> {
    let analysis = Arc::new(Analysis::of(arguments.iter().map(|side| rules(side, lab)).try_collect()?));
    kinds(&analysis, &Letters(Vec::new()))?;
    Ok(Datum::ruleset(Pictures::<_, 2>::new(analysis, Vec::new(), SmallGrid::EMPTY), |rules, arguments, _| {
        start(rules.analysis(), arguments)
    }))
}

/// One rule, or a list of rules and of such lists, each rule once.
fn rules(given: &Datum, lab: &Lab) -> Result<Vec<Rule>> {
    let Some(list) = given.as_items() else { return Ok(vec![Rule::parse(given.text("a rule")?)?]) };
    let mut all = Vec::new();
    for item in list.checked(lab.limits) {
        all.extend(rules(&item?, lab)?);
        if all.len() > MOST_RULES {
            return Err(Error::input(format!("a player has at most {MOST_RULES} rules")));
        }
    }
    Ok(all.into_iter().unique().collect())
}

/// The letter of each kind of cell. A `#` that no rule looks for is as good as no cell at all.
fn kinds(analysis: &Analysis, board: &Letters) -> Result<Vec<char>> {
    let nothing = if analysis.sources.contains_key(&'#') { ANY } else { '#' };
    let in_rules = analysis.letters().sorted().dedup().collect_vec();
    let on_board = board.0.iter().flatten().copied().unique().filter(|letter| !in_rules.contains(letter)).sorted();
    let mut kinds = vec![nothing];
    for letter in in_rules.iter().copied().chain(on_board).filter(|&letter| letter != nothing && letter != ANY) {
        if let Some(other) = in_rules.iter().find(|other| other.eq_ignore_ascii_case(&letter))
            && !in_rules.contains(&letter)
        {
            return Err(Error::input(format!("the board has {letter:?}, and the rules only {other:?}"))
                .with_hint("in a game of your own, a capital letter is another piece"));
        }
        kinds.push(letter);
    }
    if kinds.len() > 1 + MOST_KINDS {
        let all = join(&kinds[1..], " ");
        return Err(Error::input(format!("a board game has at most {MOST_KINDS} kinds of cell, and this has {all}")));
    }
    Ok(kinds)
}

fn start(analysis: &Arc<Analysis>, arguments: &[Datum]) -> Result<Position> {
    let listed = if let [list] = arguments { list.as_list().filter(|list| list.len() == 2) } else { None };
    let letters = match &listed.map_or_else(|| arguments.to_vec(), |list| list.iter().collect())[..] {
        [Datum::Text(text)] => {
            let letters = Letters::parse_as_written(text, ALPHABET)?;
            Letters::filled(letters.size().0, letters.size().1, |row, column| letters.0[row][column])?
        }
        [rows, columns] => {
            Letters::filled(rows.size("the number of rows")?, columns.size("the number of columns")?, |_, _| '.')?
        }
        _ => return Err(Error::input("a board game takes a grid in quotes, or its rows and columns")),
    };
    let ((rows, columns), kinds, analysis) = (letters.size(), kinds(analysis, &letters)?, analysis.clone());
    Ok(match (SmallGrid::new(rows, columns).filter(|_| kinds.len() <= 4), MediumGrid::new(rows, columns)) {
        (Some(grid), _) => Pictures::<_, 2>::new(analysis, kinds, grid).position(&letters),
        (_, Some(grid)) => Pictures::<_, 4>::new(analysis, kinds, grid).position(&letters),
        _ => Pictures::<_, 4>::new(analysis, kinds, WideGrid::new(rows, columns)).position(&letters),
    })
}
