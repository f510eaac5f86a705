//! Certificates of who wins, and checkpoints of solved positions.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use bouton::{Checkpoint, ErrorKind, Limits, Session};
use serde_json::{Value, json};

fn certificate(program: &str) -> Option<Value> {
    let mut file = None;
    let save = |text: Option<String>| text.map(|text| serde_json::from_str(&text).unwrap());
    Session::default().solve_with_certificate(program, false, |text| Ok(save(text)).map(|saved| file = saved)).unwrap();
    file
}

fn verify(certificate: &Value) -> bouton::Result<String> {
    let answer = Session::default().verify(&certificate.to_string())?;
    Ok(answer.to_string().split_whitespace().collect::<Vec<_>>().join(" "))
}

#[test]
fn a_certificate_names_the_theorems_that_it_trusts() {
    for (program, said) in [
        ("nim(3, 4, 10**30)", "Bouton"),
        ("hex(3)", "strategy stealing"),
        ("domineering(5, 5)", "floor"),
        ("clobber(1, 20)", "theory of sums"),
        ("search(misere(nim(2, 3)))", "and on no theorem"),
        (
            "step = 3; partizan((n, p) -> [n - k for k in (if p == left then [1, step] else [2]) if k <= n])(30)",
            "outcome L",
        ),
        ("impartial(n -> if n == 0 then [] else [n, n - 1, n // 2])(1)", "outcome N"),
    ] {
        let verdict = verify(&certificate(program).unwrap()).unwrap();
        assert!(verdict.contains(said), "{verdict}");
    }
    assert!(certificate("impartial(n -> [n])(0)").is_none());
}

/// The places of all the numbers in a part of a certificate.
fn numbers(value: &Value, place: String) -> Vec<String> {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().flat_map(|(at, item)| numbers(item, format!("{place}/{at}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, item)| numbers(item, format!("{place}/{name}"))).collect()
        }
        Value::Number(_) => vec![place],
        _ => Vec::new(),
    }
}

#[test]
fn a_changed_move_position_or_winner_fails() {
    let mut random = fastrand::Rng::with_seed(2002);
    for (program, other) in [
        ("clobber(3, 4)", "clobber(3, 3)"),
        ("search(cram(3, 5))", "search(cram(3, 3))"),
        ("domineering(5, 5) + *", "domineering(5, 5)"),
        ("misere(sprouts(4))", "sprouts(3)"),
    ] {
        let whole = certificate(program).unwrap();
        let changed = |place: &str, to: Value| {
            let mut changed = whole.clone();
            *changed.pointer_mut(place).unwrap() = to;
            verify(&changed).map_err(|error| error.kind()).map(drop)
        };
        assert_eq!(changed("/position", program.into()), Ok(()));
        assert_eq!(changed("/position", other.into()), Err(ErrorKind::Refuted), "{program}");
        assert_eq!(changed("/nodes/0", "theorem".into()), Err(ErrorKind::Refuted));
        assert_eq!(changed("/nodes/0", json!({"replies": []})), Err(ErrorKind::Refuted));
        assert_eq!(changed("/nodes/0", json!({"move": [0, 0]})), Err(ErrorKind::Refuted));
        for outcome in ["N", "P", "L", "R", "D"].into_iter().filter(|&outcome| whole["outcome"] != outcome) {
            assert_eq!(changed("/outcome", outcome.into()), Err(ErrorKind::Refuted), "{program}: {outcome}");
        }
        // Now and then another move wins in the same way.
        let places = ["nodes", "forms", "starts"].map(|field| numbers(&whole[field], format!("/{field}"))).concat();
        let holds = |_: &u32| {
            let place = random.choice(&places).unwrap();
            let number = whole.pointer(place).unwrap().as_u64().unwrap() ^ random.choice([1, 2, 4, 1 << 20]).unwrap();
            changed(place, number.into()).inspect_err(|kind| assert_eq!(*kind, ErrorKind::Refuted)).is_ok()
        };
        assert!((0..60).filter(holds).count() < 8, "{program}");
    }
}

#[test]
fn the_first_version_of_each_file_still_opens() {
    let verdict = Session::default().verify(include_str!("fixtures/clobber.v1.strategy.json")).unwrap();
    assert!(verdict.to_string().contains("outcome P"));
    let mut file = include_bytes!("fixtures/boards.v1.solved").to_vec();
    let question = "[outcome(clobber(2, 12)), grundy(cram(5, 6)), outcome(sprouts(12))]";
    assert_eq!(run(question, &mut file, 1, 1).0.as_deref(), Some("[P, 2, P]"));
}

/// The answer, unless the search reports its progress so many times first; and how many times it did.
fn run(program: &str, file: &mut Vec<u8>, threads: usize, most_reports: u64) -> (Option<String>, u64) {
    let (limits, reports) = (Limits::default().with_threads(threads), Arc::new(AtomicU64::new(0)));
    let (stop, counter) = (limits.clone(), reports.clone());
    let mut session = Session::new(limits.with_progress(move |progress| {
        assert!(progress.share.is_none_or(|share| (0.0..=1.0).contains(&share)));
        if progress.share.is_some() && counter.fetch_add(1, Ordering::Relaxed) + 1 >= most_reports {
            stop.time_out();
        }
    }));
    let checkpoint = session.checkpoint(file).unwrap();
    let answer = session.eval(program).inspect_err(|error| assert_eq!(error.kind(), ErrorKind::OutOfTime));
    file.truncate(checkpoint.resumed_bytes());
    file.extend(checkpoint.take_new_bytes());
    (answer.ok().map(|answer| answer.unwrap().to_string()), reports.load(Ordering::Relaxed))
}

#[test]
fn a_search_that_is_stopped_again_and_again_comes_to_the_same_answer() {
    let own_cram = "impartial(b -> [bit_and(b, 2**40 - 1 - d) for d in [k * 2**i for i in 0..29 for k in [3, 129]] if bit_and(b, d) == d])";
    for (program, threads) in [
        ("outcome(clobber(2, 14))".into(), 1),
        ("outcome(nogo(1, 26))".into(), 2),
        ("outcome(domineering(4, 13))".into(), 1),
        ("grundy(cram(5, 7))".into(), 2),
        ("outcome(sprouts(14))".into(), 1),
        ("outcome(misere(domineering(5, 6)))".into(), 1),
        (format!("outcome({own_cram}(sum([63 * 2**(7 * row) for row in 0..3])))"), 1),
    ] {
        let program: String = program;
        let (expected, reports) = run(&program, &mut Checkpoint::EMPTY.to_vec(), 1, u64::MAX);
        assert!(reports >= 1, "{program} is too small to be stopped");
        let mut file = Checkpoint::EMPTY.to_vec();
        // No round gets through more than a quarter. The file keeps only costly results, so each repeats some work.
        let answer = (0..100).find_map(|_| run(&program, &mut file, threads, reports.div_ceil(4)).0);
        assert_eq!(answer, expected, "{program}");
        assert_eq!(run(&program, &mut file, 1, 1), (expected, 0), "{program} is searched again");
    }
}

#[test]
fn one_file_keeps_other_rules_apart() {
    let mut file = Checkpoint::EMPTY.to_vec();
    for take in [3, 4, 3] {
        for state in ["N", "N + 1/2"] {
            let rule = format!("take = {take}; g = impartial(n -> [n - k for k in [1, take] if k <= n])");
            let program =
                format!("{rule}; [[grundy(g({state})), outcome(misere(g({state})))] for N in [500, 301, 302]]")
                    .replace('N', "m");
            assert_eq!(
                run(&program, &mut file, 1, 100).0,
                Some(Session::default().eval(&program).unwrap().unwrap().to_string())
            );
        }
    }
}

#[test]
fn half_a_block_is_dropped_and_other_damage_is_refused() {
    let mut file = Checkpoint::EMPTY.to_vec();
    run("outcome(clobber(4, 4))", &mut file, 1, 100);
    let first = file.len();
    run("outcome(cram(3, 7))", &mut file, 1, 100);
    let open = |bytes: &[u8]| Session::default().checkpoint(bytes).map(|checkpoint| checkpoint.resumed_bytes());
    assert!(Checkpoint::EMPTY.len() < first && first < file.len());
    (first..file.len()).for_each(|cut| assert_eq!(open(&file[..cut]).unwrap(), first));
    assert_eq!(open(&[&file[..], &[0; 100]].concat()).unwrap(), file.len());
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 4;
        assert_eq!(open(&damaged).unwrap_err().kind(), ErrorKind::Input, "byte {at}");
    }
}
