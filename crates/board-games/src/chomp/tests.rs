//! The tables and the theorems, against the mex rule on lists of row lengths.

use std::collections::HashMap;

use conformance::in_lab;

use super::*;

fn by_definition(rows: &[u32], known: &mut HashMap<Vec<u32>, u64>) -> u64 {
    if let Some(&value) = known.get(rows) {
        return value;
    }
    let mut seen = vec![false; rows.iter().sum::<u32>() as usize];
    for (row, column) in (0..rows.len()).flat_map(|row| (0..rows[row]).map(move |column| (row, column))).skip(1) {
        let left = rows[..row].iter().copied().chain(rows[row..].iter().map(|&length| length.min(column)));
        seen[by_definition(&left.filter(|&length| length > 0).collect::<Vec<_>>(), known) as usize] = true;
    }
    let value = seen.iter().position(|&seen| !seen).unwrap() as u64;
    known.insert(rows.to_vec(), value);
    value
}

#[test]
fn every_staircase_within_some_bars_has_its_value_by_the_definition() {
    let bars: [&[u32]; 6] =
        [&[7; 6], &[4; 7], &[45, 45], &[140, 2, 2], &[14, 6, 6, 4, 2, 2, 1, 1], &[9, 3, 3, 3, 3, 3, 1, 1, 1]];
    for whole in bars {
        let mut known = HashMap::new();
        by_definition(whole, &mut known);
        let (ranking, limits) = (ranking::Ranking::new(whole), base::limits::Limits::default());
        assert_eq!(ranking.len(), known.len() + 1);
        let wins = sieve::Wins::of(&ranking, &limits).unwrap();
        let values = sweep::grundy_numbers(&ranking, &limits).unwrap();
        in_lab(|lab| {
            let mut known: Vec<_> = known.into_iter().collect();
            known.sort();
            for (rows, value) in known {
                let (bar, number) = (Bar::of_rows(&rows), ranking.number(rows.iter().copied()));
                assert_eq!((u64::from(values[number]), wins.has(number)), (value, value != 0), "{rows:?}");
                assert_eq!(Chomp.known_grundy(&bar, lab).unwrap().unwrap().0, value.into(), "{rows:?}");
                assert_eq!(Chomp.known_loss(&bar, lab).unwrap().unwrap().0, value == 0, "{rows:?}");
            }
        });
    }
}

#[test]
fn the_formula_for_two_rows_agrees_with_the_table() {
    let ranking = ranking::Ranking::new(&[400, 400]);
    let values = sweep::grundy_numbers(&ranking, &base::limits::Limits::default()).unwrap();
    for rows in (2..=400).flat_map(|top| (1..=top).map(move |second| [top, second])) {
        let value = values[ranking.number(rows.into_iter())];
        assert_eq!(theorems::grundy(&Bar::of_rows(&rows)).unwrap().0, u64::from(value), "{rows:?}");
    }
}
