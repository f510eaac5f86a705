//! What `check`, `table` and `sequence` report when a budget ends them.

use serde_json::{Value, json};

use super::{json, run};

/// `stuck(n)` needs more memory than there is, so that a job ends at a known place.
const STUCK: &str = "stuck(n) = len([n] * 10**12); ";

/// Standard output and standard error.
fn cut_short(program: &str, options: &[&str]) -> (String, String) {
    let output = run(&[&["eval", &format!("{STUCK}{program}")], options].concat());
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(3), "{program}: {stderr}");
    (stdout, stderr)
}

fn finished(program: &str, options: &[&str]) -> Value {
    let whole: Value = serde_json::from_str(&cut_short(program, &[options, &["--json"]].concat()).0).unwrap();
    assert_eq!(whole.as_object().unwrap().len(), 1);
    whole["unfinished"].clone()
}

#[test]
fn a_check_gives_its_tally_so_far() {
    let program = "check(n -> if n < 1500 then n % 700 != 9 else stuck(n) > 0, 0..9999).failed";
    for threads in ["1", "2"] {
        let (shown, message) = cut_short(program, &["--threads", threads]);
        assert_eq!(shown, "Unfinished. So far:\n{tested: 1500, failed: 3, first: 9}\n");
        assert!(message.contains("`check` finished 1,500 of 10,000 cases, and 3 failed, among them 9"), "{message}");
    }
    assert_eq!(finished(program, &[]), json!({"tested": 1500, "failed": 3, "first": 9}));
    let (shown, message) = cut_short("check(n -> stuck(n) > 0, 1..9)", &[]);
    assert!(shown.is_empty() && message.contains("finished 0 of 9 cases"), "{shown}{message}");
}

#[test]
fn a_table_ends_in_question_marks() {
    let program = |last: u32| format!("table((a, b) -> if 10 * a + b <= {last} then a * b else stuck(a), 1..5, 1..3)");
    assert_eq!(finished(&program(22), &[])["cells"], json!([[1, 2, 3], [2, 4, "?"]]));
    assert_eq!(cut_short(&program(13), &["--csv"]).0, ",1,2,3\n1,1,2,3\n2,?,?,?\n");
    let (shown, message) = cut_short(&program(21), &[]);
    assert!(shown.ends_with("2  2  ?  ?\n") && message.contains("`table` finished 4 of 15 cells"), "{shown}{message}");
}

#[test]
fn a_sequence_gives_its_first_values() {
    let own = "sequence(impartial(n -> if n < 4 then 0..n - 1 else [stuck(n)]), 9)";
    assert_eq!(finished(own, &[]), json!([0, 1, 2, 3]));
    assert!(cut_short(own, &[]).1.contains("`sequence` finished 4 of 9 heaps: [0, 1, 2, 3]"));
    let outer = cut_short(&format!("check(n -> n < 3 or len({own}) > 0, 1..5)"), &[]).1;
    assert!(outer.contains("`check` finished 2 of 5 cases, and none failed"), "{outer}");

    let values = finished("sequence(treblecross, 10**7)", &["--time-limit", "1"]);
    assert_eq!(values, json(&["eval", &format!("sequence(treblecross, {})", values.as_array().unwrap().len())]));
}
