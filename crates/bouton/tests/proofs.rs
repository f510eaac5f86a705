//! Proofs of random games against the search, and what becomes of a proof that is tampered with.

use bouton::{ErrorKind, Session};
use fastrand::Rng;
use serde_json::{Value, json};

fn eval(program: &str) -> String {
    Session::default().eval(program).unwrap_or_else(|error| panic!("{program}: {error}")).unwrap().to_string()
}

fn certificate(rules: &str, heaps: usize, claim: Option<&str>) -> Value {
    let proof = Session::default().prove(rules, heaps, claim, None).unwrap();
    serde_json::from_str(&proof.certificate().unwrap().unwrap_or_else(|| panic!("{rules}: {}", proof.answer())))
        .unwrap()
}

fn verdict(certificate: &Value) -> Result<String, ErrorKind> {
    Session::default().verify(&certificate.to_string()).map(|answer| answer.to_string()).map_err(|error| error.kind())
}

const WYTHOFF: &str =
    "[[x, b] for x in 0..a - 1] + [[a, y] for y in 0..b - 1] + [[a - k, b - k] for k in 1..min(a, b)]";
const GOLDEN: &str = "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) // 2";

fn random_rule(random: &mut Rng) -> String {
    let moves = [
        "[[a - k, b] for k in 1..min(a, #)]",
        "[[a, b - k] for k in 1..min(b, #)]",
        "[[a - k, b] for k in 1..a if k % 2 == # % 2]",
        "[[a, b - k] for k in 1..b if k % 2 == 1]",
        "[[a - #, b - #] for k in [0] if min(a, b) >= 4]",
        "[[a - 2, b + 1] for k in [0] if a > 1 + b % 2]",
        "[[b, a - #] for k in [0] if a >= 4]",
        "[[max(a - #, 0), min(b, #)] for k in [0] if a > 0]",
        "[sort([a - 1, b]) for k in [0] if a > 0]",
        "[[a // 2, b] for k in [0] if a > #]",
    ];
    let chosen: Vec<_> = (0..random.u8(2..4)).map(|_| *random.choice(&moves).unwrap()).collect();
    chosen.join(" + ").chars().map(|letter| if letter == '#' { random.char('1'..='4') } else { letter }).collect()
}

#[test]
fn the_laws_of_random_games_agree_with_the_search_and_verify() {
    let (mut random, mut proved) = (Rng::with_seed(1901), 0);
    for round in 0..24 {
        let game = format!("impartial((a, b) -> {})", random_rule(&mut random));
        let rules = if round % 3 == 0 { format!("h -> misere({game}(h))") } else { game };
        // A game that has no law takes seconds to give up on, and the claim shows sooner whether it has.
        if eval(&format!("len([law for law in discover({rules}, tuples(2, 0..30)) if law.status == \"theorem\"])"))
            == "0"
        {
            continue;
        }
        proved += 1;
        let agree = "[check(h -> law(h) == (outcome(search(g(h))) == P), tuples(2, 0..40)).failed for law in laws]";
        let written = certificate(&rules, 2, None);
        let formula = written["formula"].as_str().unwrap_or("prove(g, 2).rule");
        let formula = format!("h -> ({formula})(h[0], h[1])");
        assert_eq!(eval(&format!("g = {rules}; laws = [prove(g, 2).rule, {formula}]; {agree}")), "[0, 0]", "{rules}");
        assert!(verdict(&written).is_ok(), "{rules}");
    }
    assert!(proved >= 8, "{proved}");
}

#[test]
fn a_law_that_is_changed_at_one_huge_position_is_refuted_there() {
    let mut random = Rng::with_seed(1907);
    for (rules, law) in [("nim", "a == b"), ("wythoff", GOLDEN), ("subtraction(1, 2)", "a % 3 == b % 3")] {
        let certificate = certificate(rules, 2, Some(&format!("(a, b) -> {law}")));
        assert!(verdict(&certificate).is_ok());
        for _ in 0..3 {
            let a = random.u128(1 << 70..1 << 71);
            let at = format!("[{a}, {}]", if random.bool() { a } else { random.u128(..a) });
            let changed = format!("(a, b) -> ({law}) != ([a, b] == {at})");
            assert_eq!(eval(&format!("prove({rules}, 2, {changed}).counterexample")), at);
            let mut forged = certificate.clone();
            forged["claim"] = json!(changed);
            assert_eq!(verdict(&forged), Err(ErrorKind::Refuted));
        }
    }
}

#[test]
fn a_rule_that_is_changed_at_one_huge_position_fails_its_proof() {
    let mut random = Rng::with_seed(1935);
    let sound = certificate(&format!("impartial((a, b) -> {WYTHOFF})"), 2, None);
    for _ in 0..3 {
        let gap = random.u64(1 << 40..1 << 50);
        let lost = eval(&format!("a = ({gap} + isqrt(5 * {gap} ** 2)) // 2; [a, a + {gap}]"));
        // A lost position gains a move to another; or one gains a move to itself, which leaves the law closed.
        let won = format!("[{gap}, {gap}]");
        for (at, to, answer) in [(&lost, "[0, 0]", &lost[..]), (&won, &won, "none")] {
            let rules = format!("impartial((a, b) -> {WYTHOFF} + [{to} for k in [0] if [a, b] == {at}])");
            let attempt =
                format!("r = prove({rules}, 2, (a, b) -> {GOLDEN}); [r.status == \"proved\", r.counterexample]");
            assert_eq!(eval(&attempt), format!("[false, {answer}]"));
            let mut forged = sound.clone();
            forged["rules"] = json!(rules);
            assert_eq!(verdict(&forged), Err(ErrorKind::Refuted));
        }
    }
}

#[test]
fn any_change_to_an_automaton_or_a_measure_is_refuted() {
    let sound = certificate("fibonacci_nim", 2, None);
    let refuted = |change: &dyn Fn(&mut Value)| {
        let mut forged = sound.clone();
        change(&mut forged);
        assert_eq!(verdict(&forged), Err(ErrorKind::Refuted), "{forged}");
    };
    for (state, row) in sound["law"].as_array().unwrap().iter().enumerate() {
        refuted(&|forged| forged["law"][state][0] = json!(row[0] == false));
        for arrow in 0..row[1].as_array().unwrap().len() {
            refuted(&|forged| drop(forged["law"][state][1].as_array_mut().unwrap().remove(arrow)));
            refuted(&|forged| forged["law"][state][1][arrow][1] = json!(99));
        }
    }
    refuted(&|forged| forged["law"] = json!([]));
    refuted(&|forged| forged["numeration"] = json!([2, 0]));
    refuted(&|forged| forged["measure"] = json!("(a, b) -> b"));
    refuted(&|forged| forged["measure"] = json!("(a, b) -> a - 5"));
    refuted(&|forged| forged["measure"] = json!("(a, b) -> []"));
    refuted(&|forged| forged["rules"] = json!("h -> misere(fibonacci_nim(h))"));
    refuted(&|forged| forged["heaps"] = json!(0));
}

#[test]
fn the_first_version_of_a_certificate_verifies() {
    let certificate: Value = serde_json::from_str(include_str!("fixtures/wythoff.v1.certificate.json")).unwrap();
    assert!(verdict(&certificate).unwrap().starts_with("The certificate holds: on 2 heaps of any size"));
}

#[test]
fn a_certificate_needs_nothing_outside_itself() {
    let mut session = Session::default();
    session.eval("takes = [1, 2]").unwrap();
    let proof = session.prove("subtraction(takes)", 1, None, None).unwrap();
    assert!(proof.certificate().unwrap_err().hint().unwrap().contains("no earlier name"));
    // A name of the rules does not change what the prover's own formula means.
    assert!(verdict(&certificate("xor = 3; nim", 3, None)).is_ok());
}
