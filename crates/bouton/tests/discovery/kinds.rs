//! Each kind of law is recovered from outcomes made to follow it, and none is found in noise.

use super::{eval, lost_where};

/// The first law found on `small` is of this kind, and right on `large`.
fn recovers(kind: &str, game: &str, small: &str, large: &str) {
    let program = format!(
        "g = {game}; law = discover(g, {small})[0]; [law.kind, check(h -> law.rule(h) == (outcome(g(h)) == P), {large}).failed]"
    );
    assert_eq!(eval(&program), format!("[\"{kind}\", 0]"), "{game}");
}

#[test]
fn random_outcomes_have_no_law() {
    let mut random = fastrand::Rng::with_seed(1);
    for (width, largest) in [(1, 60), (1, 200), (2, 14), (3, 7), (5, 4)] {
        for one_in in [2, 2, 3, 5, 8] {
            // There are no outcomes beyond the domain, so it alone has to show that they are noise.
            let heaps: Vec<_> = (0..(largest + 1u32).pow(width)).map(|_| u8::from(random.u8(..one_in) > 0)).collect();
            let place = format!("sum([sort(h)[i] * {}**i for i in 0..{width} - 1])", largest + 1);
            let game = format!("h -> if max(h) > {largest} then none else nim(heaps[{place}])");
            assert_eq!(eval(&format!("heaps = {heaps:?}; discover({game}, multisets({width}, 0..{largest}))")), "[]");
        }
    }
}

#[test]
fn random_late_periods_are_continued() {
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..10 {
        let lead: Vec<_> = (0..random.usize(1..15)).map(|_| random.bool()).collect();
        let cycle: Vec<_> = (0..random.usize(..15)).map(|_| random.bool()).chain([true, false]).collect();
        let lost = format!("(if n < {} then {lead:?}[n] else {cycle:?}[n % {}])", lead.len(), cycle.len());
        recovers("periodic", &lost_where("n", &lost), "0..150", "0..5000");
    }
}

#[test]
fn laws_of_one_heap() {
    let law = |kind, lost| recovers(kind, &lost_where("n", lost), "0..100", "0..8000");
    law("polynomial", "isqrt(8 * n + 1)**2 == 8 * n + 1");
    law("recurrence", "n > 0 and 3**20 % n == 0");
    law("statistic", "sum([n // 2**k % 2 for k in 0..13]) % 2 == 0");
    recovers("Beatty", &lost_where("n", "isqrt(2 * (isqrt(n * n // 2) + 1)**2) == n or n == 0"), "0..200", "0..8000");
}

#[test]
fn laws_of_several_heaps() {
    let law = |kind, lost, width, [small, large]: [u32; 2]| {
        let domain = |size| format!("multisets({width}, 0..{size})");
        recovers(kind, &lost_where("h", lost), &domain(small), &format!("[reverse(h) for h in {}]", domain(large)));
    };
    law("columns", "all([sum([x // 2**k % 2 for x in h]) % 3 == 0 for k in 0..9])", 4, [7, 12]);
    law("nim-sum", "xor([x + 1 for x in h]) == 0", 3, [10, 20]);
    law("statistic", "sum([x % 2 for x in h]) % 3 == 0", 4, [7, 10]);
    let words = "[x % 2 for x in sort(h)] in [[0, 0, 0, 0, 0], [1, 1, 1, 1, 0], [1, 1, 0, 0, 1], [0, 0, 1, 1, 1]]";
    law("linear", words, 5, [7, 9]);
    law("slices", "max(h) - min(h) == [5, 9, 7][min(h) % 3]", 2, [60, 100]);
    law(
        "Beatty",
        "min(h) == (2 * (max(h) - min(h)) + 1 + isqrt(5 * (2 * (max(h) - min(h)) + 1)**2)) // 4",
        2,
        [90, 200],
    );
}

#[test]
fn slices_say_nothing_beyond_those_seen() {
    let game = lost_where("h", "sort(h)[2] - sort(h)[1] == min(h)**2 + 1 and sort(h)[1] % 2 == 0");
    let mut session = bouton::Session::default();
    let answer = session
        .eval(&format!("law = discover({game}, multisets(3, 0..30))[0]; [law.partial, law.rule(1002, 1, 1000)]"));
    assert_eq!(answer.unwrap().unwrap().to_string(), "[true, true]");
    assert!(session.eval("law.rule(40, 1000, 2601)").unwrap_err().to_string().contains("no pattern for such"));
}
