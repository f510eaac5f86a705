//! Laws that fit a domain and are wrong, and rules that fail outside it.

use bouton::{Limits, Session};

use super::{eval, lost_where};

fn report(rules: &str, domain: &str) -> String {
    let report = Session::default().discover(rules, domain).unwrap().to_string();
    report.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The rules, with an error for any heap above `largest`.
fn only_up_to(largest: u32, game: &str) -> String {
    format!("n -> if n > {largest} then 1 // 0 else {game}(n)")
}

#[test]
fn a_law_that_breaks_late_is_not_offered() {
    for late in [196, 204, 3000] {
        let text = report(&lost_where("n", &format!("n % 4 == 0 and n != {late}")), "0..200");
        assert!(text.contains("No law was found"), "{text}");
        assert_eq!(text.contains(&format!("fails at {late}.")), late > 200, "{text}");
    }
    for (late, domain) in
        [("[30, 31]", "tuples"), ("[300, 1]", "tuples"), ("[31, 30]", "multisets"), ("[0, 301]", "multisets")]
    {
        let game = lost_where("a, b", &format!("(a + b) % 3 == 0 or [a, b] == {late}"));
        assert_eq!(
            eval(&format!("[law.text for law in discover({game}, {domain}(2, 0..20)) if not law.partial]")),
            "[]"
        );
    }
}

#[test]
fn exceptions_that_keep_coming_are_no_exceptions() {
    for family in ["10, 100, 1000", "2, 6, 24, 120, 720", "2, 4, 16, 256, 65536"] {
        let game = lost_where("n", &format!("n % 2 == 1 or n in [{family}]"));
        assert_eq!(eval(&format!("discover({game}, 1..500)")), "[]", "{family}");
        assert_eq!(eval(&format!("discover({}, 1..500)", only_up_to(500, &game))), "[]", "{family}");
    }
    // These are a law of their own, on digits.
    let powers = only_up_to(2048, &lost_where("n", "n % 2 == 1 or n in [2, 8, 32, 128, 512, 2048]"));
    let laws = format!("[[law.kind, law.rule(2**41), law.rule(2**40)] for law in discover({powers}, 1..500)]");
    assert_eq!(eval(&laws), r#"[["automaton", true, false]]"#);
    let ended = lost_where("n", "n % 2 == 1 or n in [2, 8, 32]");
    assert_eq!(eval(&format!("f = discover({ended}, 1..500)[0].rule; [f(32), f(128)]")), "[true, false]");
}

#[test]
fn a_law_needs_new_positions_of_both_outcomes() {
    let has_law = |lost, largest, playable| {
        eval(&format!("discover({}, 0..{largest})", only_up_to(playable, &lost_where("n", lost)))) != "[]"
    };
    let powers = "n > 0 and 3**9 % n == 0";
    assert!(!has_law("n % 2 == 0", 12, 500) && has_law("n % 2 == 0", 24, 24));
    assert!(!has_law(powers, 100, 100) && has_law(powers, 100, 1000));
    assert!(!has_law("n % 30 != 0", 75, 75) && has_law("n % 30 != 0", 150, 150));
    assert!(!has_law("n == 0", 30, 30) && has_law("n == 0", 100, 100));
}

#[test]
fn the_evidence_is_stated_as_it_is() {
    for (playable, evidence) in [
        (130, "80 more, 16 of them lost, with heaps up to 130. That includes 30 beyond the domain."),
        (100, "50 more, 10 of them lost, with heaps up to 100. It could not be tried beyond the domain."),
    ] {
        let text = report(&only_up_to(playable, &lost_where("n", "n % 5 == 0")), "0..100");
        assert!(
            text.contains(&format!("Fitted on 51 positions with heaps from 0 to 50, and confirmed on {evidence}")),
            "{text}"
        );
    }
}

#[test]
fn one_order_that_differs_is_enough() {
    let game = lost_where("a, b, c", "(a + b + c) % 3 == 0 or [a, b, c] == [8, 5, 7]");
    let mut session = Session::default();
    assert!(session.discover_on_heaps(&game, None, Some(8)).unwrap().to_string().starts_with("tuples(3, 0..8)"));
    let law = session.eval(&format!("f = discover({game}, multisets(3, 0..8))[0].rule; f(5, 7, 9)")).unwrap().unwrap();
    assert_eq!(law.to_string(), "true");
    assert!(session.eval("f(8, 5, 7)").unwrap_err().to_string().contains("3 heaps in ascending order"));
}

#[test]
fn a_law_keeps_to_the_kind_of_position_on_which_it_holds() {
    let range = |lost: &str, domain| {
        let text = eval(&format!("discover({}, {domain})[0].text", lost_where("h", lost)));
        text.split_once(", a position").unwrap().0.split_once(": with ").unwrap().1.to_string()
    };
    assert_eq!(range("sum(h) % 3 == 0", "multisets(2, 1..12)"), "2 heaps");
    assert_eq!(range("sum(h) % 3 == 0 or min(h) == 0", "multisets(2, 1..12)"), "2 heaps of at least 1");
    assert_eq!(range("sum(h) % 3 == 0 or h[0] == h[1]", "subsets(2, 0..12)"), "2 heaps, all different");
    let descending = "[reverse(h) for h in multisets(2, 0..12)]";
    assert_eq!(range("sum(h) % 3 == 0 or h[0] < h[1]", descending), "2 heaps in descending order");
    assert_eq!(range("xor(h) == 0", "multisets(3, 0..7)"), "any number of heaps");
    assert_eq!(range("xor(h) == 0 or len(h) == 5", "multisets(3, 0..7)"), "3 heaps");
}

#[test]
fn other_outcomes_than_won_and_lost_are_named() {
    let text = report("n -> [0, 1, -1, *][n % 4]", "0..99");
    assert!(text.contains("25 of outcome L (Left wins, whoever starts)"), "{text}");
    assert!(text.contains("a heap of n is P exactly when n mod 4 is 0"), "{text}");
    assert!(text.contains("the other positions had outcomes N, L and R"), "{text}");
    assert!(!["lost", "won", "the player to move"].iter().any(|word| text.contains(word)), "{text}");
    // Swapping the heaps swaps the winner.
    assert!(report("(a, b) -> a - b", "tuples(2, 0..9)").contains("100 positions: 10 of outcome P"));

    let text = report("impartial(n -> if n % 3 == 2 or n == 3 then [n] else if n % 3 == 1 then [0] else [])", "0..99");
    assert!(text.contains("the player to move draws 34 and loses 33"), "{text}");
    assert!(text.contains("won or drawn"), "{text}");
}

#[test]
fn rules_that_are_too_costly_outside_the_domain_end_the_trial() {
    for beyond in ["impartial(k -> [k + 1])(0)", "nim(len([k for k in 0..10**15 if k < 0]))", "grundys_game(10**11)"] {
        let program = format!("discover(n -> if n > 110 then {beyond} else nim(n % 2), 0..100)[0].beyond");
        assert_eq!(eval(&program), "10", "{beyond}");
    }
    // Here the cost is in comparing values.
    let rules = "partizan((n, p) -> [n - k for k in (if p == left then [1, 3] else [2, 3]) if k <= n])";
    let game = format!("n -> value({rules}(n))");
    assert_eq!(eval(&format!("discover({game}, 0..60)[0].beyond < 900")), "true");
}

#[test]
fn how_far_a_trial_gets_depends_on_no_thread_and_no_earlier_question() {
    let game = "g = impartial(n -> [n - k for k in 1..n // 2 for again in 1..100])";
    let question = "law = discover(g, 1..100)[0]; [law.beyond < 1500, law.text]";
    let first = eval(&format!("{game}; {question}"));
    assert!(first.starts_with("[true"), "{first}");
    let mut session = Session::new(Limits::default().with_threads(2));
    let later = session.eval(&format!("{game}; grundy(g(400)); {question}")).unwrap().unwrap();
    assert_eq!(later.to_string(), first);
}
