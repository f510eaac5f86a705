//! The game on paper, held against the simplified one.

use std::collections::BTreeSet;

use base::limits::Limits;
use engine::rules::drawing::{Line, Sheet};
use engine::rules::{Lab, Store};

use super::*;

fn lines(sheet: &Sheet) -> Vec<Line> {
    let mut lines = Vec::new();
    let visit = &mut |line| {
        lines.push(line);
        Ok(())
    };
    sheet::each_line(sheet, visit).unwrap();
    lines
}

/// Every stage of some random games.
fn sheets(has_crosses: bool, most: usize) -> Vec<Sheet> {
    let (mut random, mut sheets) = (fastrand::Rng::with_seed(1967), Vec::new());
    for _ in 0..40 {
        let mut sheet = sheet::blank(random.usize(1..=most), has_crosses);
        while let Some(line) = random.choice(lines(&sheet)) {
            sheets.push(sheet.clone());
            sheet = sheet::with_line(&sheet, &line);
        }
        assert!(!has_crosses || sheet.lines.len() == 5 * sheet.spots - 2);
    }
    sheets
}

#[test]
fn the_lines_on_paper_lead_where_the_moves_of_the_simplified_game_do() {
    let (limits, store) = (Limits::default(), Store::default());
    let lab = &Lab::new(&limits, &store, true);
    for sheet in [sheets(false, 4), sheets(true, 3)].concat() {
        // Two spellings of one land have the same Grundy number, and as many moves left in misère play.
        let traits = |game: Position| match sheet.has_crosses {
            true => game.normal_form().to_string(),
            false => format!("{} {}", game.grundy(lab).unwrap().0, game.misere().loses(lab).unwrap().0),
        };
        let moves = Paper::of(sheet.clone()).game.list_moves(Which::All(Player::EITHER), lab, |_, to| Ok(traits(to)));
        let drawn = lines(&sheet).into_iter().map(|line| traits(Paper::of(sheet::with_line(&sheet, &line)).game));
        assert_eq!(drawn.collect::<BTreeSet<_>>(), moves.unwrap().into_iter().collect(), "{sheet:?}");
    }
}

#[test]
fn the_name_of_a_line_reads_back() {
    for sheet in [sheets(false, 5), sheets(true, 2)].concat() {
        for line in lines(&sheet) {
            let (read, paper) = reading::read(&sheet, &name(&line)).unwrap().unwrap();
            assert_eq!((read, paper.sheet.unwrap().lines.last()), (name(&line), Some(&line)));
        }
    }
}

#[test]
fn a_line_is_read_as_people_write_it_or_refused_with_the_reason() {
    let cases = [
        ("3-2", "join 3 to 2"),
        ("Join 2 to itself around 4", "loop from 2 around 4"),
        ("1 2; join 2 and 1 around 4", "join 2 to 1 around 4"),
        ("1 2; 3 5", "join 3 to 5a"),
        ("1 2; loop at 3 around 2", "loop from 3 around 1"),
        ("1 2; loop at 2 around 5", "loop from 2 around 1"),
        ("1 2; 2 3; 1 3 around 5", "join 1 to 3"),
        ("1 2; 1 5", "1 and 5 can be joined in 2 ways"),
        ("1 2; 5 5", "spot 5 has room for only one more line"),
        ("1 2; 5 3; 5 4", "spot 5 already has three lines"),
        ("1 1 around 2; 2 3", "a line from 2 to 3 would have to cross another"),
        ("1 2 around 3", "a line from 1 to 2 cannot go around 3"),
        ("1 0", "there is no spot 0"),
        ("1c 2", "no line can end at 1c"),
    ];
    for (texts, expected) in cases {
        let (mut sheet, mut said) = (sheet::blank(4, false), String::new());
        for text in texts.split(';') {
            match reading::read(&sheet, text).map(Option::unwrap) {
                Ok((name, paper)) => (said, sheet) = (name, Sheet::clone(&paper.sheet.unwrap())),
                Err(error) => said = error.to_string(),
            }
        }
        assert_eq!(said, expected, "{texts}");
    }
}
