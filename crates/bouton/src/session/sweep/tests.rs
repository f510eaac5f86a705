use std::time::{Duration, Instant};

use codes::heap_rule::OctalCode;
use serde_json::{Value, json};

use super::Sweep;
use crate::{Answer, Error, ErrorKind, Format, Limits, Session};

const UP_TO_THREE_DIGITS: [&str; 3] = ["?.?", "?.??", "?.???"];

fn parsed(answer: &Answer) -> Value {
    serde_json::from_str(&answer.render(Format::Json, &Limits::default()).unwrap()).unwrap()
}

fn rows(sweep: &Sweep, heaps: Option<u64>, threads: usize) -> Vec<Value> {
    let mut rows = vec![Value::Null; sweep.codes().len()];
    let take = |index: usize, row| {
        assert_eq!(std::mem::replace(&mut rows[index], parsed(&row)), Value::Null, "a row came twice");
        Ok(())
    };
    sweep.run(heaps, &Limits::default().with_threads(threads), take).unwrap();
    rows
}

fn alone(code: &str, heaps: Option<u64>) -> Value {
    let mut session = Session::default();
    let mut run = session.sequence(code).unwrap();
    run.advance(heaps).unwrap();
    let mut row = parsed(&run.report().unwrap());
    row["code"] = json!(code);
    row
}

fn assert_rows_are_those_of_each_code(sweep: &Sweep, heaps: Option<u64>, threads: usize) {
    for (code, row) in sweep.codes().iter().zip(rows(sweep, heaps, threads)) {
        assert_eq!(row, alone(code, heaps), "{heaps:?} heaps");
    }
}

fn by_definition(digits: &[u8], heaps: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    for heap in 0..heaps {
        let mut options = 0u128;
        for (take, digit) in digits.iter().enumerate().take(heap + 1) {
            let rest = heap - take;
            options |= u128::from(digit & 1 != 0 && rest == 0);
            if digit & 2 != 0 && rest > 0 {
                options |= 1 << values[rest];
            }
            if digit & 4 != 0 {
                (1..=rest / 2).for_each(|small| options |= 1 << (values[small] ^ values[rest - small]));
            }
        }
        values.push(options.trailing_ones());
    }
    values
}

/// Codes whose first digits are even, so that most have cousins.
fn random_codes(count: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(9);
    let mut code = || {
        let zeros = "0".repeat(random.usize(0..5));
        let digits: String = (0..random.usize(3..7)).map(|_| random.digit(8)).collect();
        format!("{}.{zeros}{}{digits}", 4 * random.u8(0..2), 2 * random.u8(0..4))
    };
    (0..count).map(|_| code()).collect()
}

fn standard_form(code: &str) -> String {
    OctalCode::parse(code).unwrap().standard_form().0.to_string()
}

#[test]
fn a_code_has_the_values_of_its_standard_form_after_its_shift() {
    const HEAPS: usize = 60;
    for text in Sweep::new(["?.???"]).unwrap().codes().iter().chain(&random_codes(300)) {
        let code = OctalCode::parse(text).unwrap();
        let (standard, shift) = code.standard_form();
        let expected = [vec![0; shift], by_definition(standard.digits(), HEAPS - shift)].concat();
        assert_eq!(by_definition(code.digits(), HEAPS), expected, "{code} and {standard}");
    }
}

#[test]
fn every_short_code_gets_its_own_row() {
    let sweep = Sweep::new(UP_TO_THREE_DIGITS).unwrap();
    assert_eq!(sweep.codes().len(), 2 * (8 + 64 + 512));
    assert_rows_are_those_of_each_code(&sweep, Some(200), 3);
}

#[test]
fn longer_cousins_get_their_own_rows() {
    let codes = random_codes(40);
    let sweep = Sweep::new(codes.iter().flat_map(|code| [code.clone(), standard_form(code)])).unwrap();
    assert!(sweep.groups().len() <= codes.len());
    assert_rows_are_those_of_each_code(&sweep, Some(400), 2);
}

#[test]
fn each_cousin_is_proved_at_its_own_heap() {
    // Some of these repeat from heap 0, so that the shift may or may not move the preperiod.
    let codes = ["0.0", "0.2", "0.02", "0.002", "0.001", "0.05", "0.005", "4.0", "4.2", "0.4", "0.07", "0.22"];
    for code in codes.into_iter().filter(|code| alone(code, Some(200))["period"] != Value::Null) {
        let sweep = Sweep::new([code.into(), standard_form(code), format!("{code}0")]).unwrap();
        assert_eq!(sweep.groups().len(), 1);
        let needed = alone(code, None)["heaps"].as_u64().unwrap();
        for heaps in (0..3).chain(needed.saturating_sub(8)..needed + 8).chain([1 << 60]).map(Some).chain([None]) {
            assert_rows_are_those_of_each_code(&sweep, heaps, 1);
        }
    }
}

#[test]
fn grouping_and_threads_change_no_row() {
    let sweep = || Sweep::new(["0.6", "0.37", "0.4", "0.137", "0.07", "0.156", "0.04", "0.007"]).unwrap();
    assert_eq!((sweep().groups().len(), sweep().without_shortcuts().groups().len()), (4, 8));
    assert_rows_are_those_of_each_code(&sweep(), Some(2000), 16);
    assert_eq!(rows(&sweep(), Some(600), 1), rows(&sweep().without_shortcuts(), Some(600), 2));
}

#[test]
fn codes_beyond_octal_are_swept_too() {
    assert_rows_are_those_of_each_code(&Sweep::new(["0.3F", "0.[?]", "8.A", "0.7[0]", "0.7"]).unwrap(), Some(70), 2);
}

#[test]
fn patterns_are_spelt_out_in_order() {
    let sweep = Sweep::new([" .10", "0·10", "?.1", "0.1?"]).unwrap();
    assert_eq!(sweep.codes(), ["0.10", "0.1", "4.1", "0.11", "0.12", "0.13", "0.14", "0.15", "0.16", "0.17"]);
    assert_eq!(rows(&Sweep::new([""; 0]).unwrap(), None, 2), [Value::Null; 0]);
}

#[test]
fn bad_patterns_are_refused() {
    let long = format!("0.{}??????", "1".repeat(900));
    for (pattern, cause) in [
        ("0.8?", "8 is not an octal digit, in the pattern 0.8?"),
        ("???", "no point"),
        ("??.1", "before the point"),
        ("0.é", "é is not"),
        ("kayles", "no point"),
        ("C.1", "before the point"),
        ("", "no point"),
        ("0.????????", "too large"),
        (&format!("0.{}", "?".repeat(100)), "too large"),
        (&long, "too large"),
    ] {
        let error = Sweep::new([pattern]).err().unwrap();
        assert!(error.kind() == ErrorKind::Input && error.to_string().contains(cause), "{pattern}: {error}");
    }
}

#[test]
fn a_game_out_of_time_gives_the_row_of_the_heaps_reached() {
    let sweep = Sweep::new(["0.6", "0.37", "0.77"]).unwrap().with_time_per_game(Duration::ZERO, Instant::now);
    let rows = rows(&sweep, None, 2);
    assert_eq!(rows[2], alone("0.77", None));
    for (code, row) in sweep.codes().iter().zip(&rows[..2]) {
        assert_eq!((row, &row["period"]), (&alone(code, row["heaps"].as_u64()), &Value::Null));
    }
}

#[test]
fn an_error_or_a_stop_ends_games_that_have_no_bound() {
    let sweep = Sweep::new(["0.77", "0.6", "0.007"]).unwrap();
    for threads in [1, 3] {
        let limits = Limits::default().with_threads(threads);
        let failed = sweep.run(None, &limits, |_, _| Err(Error::input("the disk is full")));
        assert_eq!(failed.unwrap_err().to_string(), "the disk is full");
        let stop = |index, _| {
            assert_eq!(index, 0);
            limits.interrupt();
            Ok(())
        };
        assert_eq!(sweep.run(None, &limits, stop).unwrap_err().kind(), ErrorKind::Interrupted);
    }
}
