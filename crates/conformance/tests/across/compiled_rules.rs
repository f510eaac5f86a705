//! Random rules, once they are compiled, against recursion in the language, which never compiles them.

use bouton_conformance::in_lab;
use fastrand::Rng;

use crate::value_of;

/// Writes expressions over the list `s`, whose three numbers are also `a`, `b` and `c`.
struct Author {
    random: Rng,
    names: Vec<String>,
}

impl Author {
    /// One of the forms, with a new number, truth or list for each `#`, `?` or `@`. A `$` is a new name, which is in
    /// use between `‹` and `›`.
    fn fill(&mut self, forms: &[&str], depth: u32) -> String {
        let (form, name) = (*self.random.choice(forms).unwrap(), format!("k{}", self.names.len()));
        let piece = |sign| match sign {
            '#' => self.number(depth - 1),
            '?' => self.truth(depth - 1),
            '@' => self.list(depth - 1),
            '$' => name.clone(),
            '‹' => (self.names.push(name.clone()), String::new()).1,
            '›' => (self.names.pop(), String::new()).1,
            other => other.into(),
        };
        format!("({})", form.chars().map(piece).collect::<String>())
    }

    fn number(&mut self, depth: u32) -> String {
        if depth == 0 || self.random.u8(..4) == 0 {
            let name = self.random.choice(&self.names).unwrap().clone();
            return if self.random.u8(..3) == 0 { self.random.u8(..5).to_string() } else { name };
        }
        let forms = [
            "# + #",
            "# - #",
            "# - # + #",
            "# * #",
            "# // 2",
            "# // -3",
            "# % 3",
            "# % (abs(#) + 1)",
            "-#",
            "# ** 2",
            "2 ** (# % 70) % 7",
            "(# + 2**61) * 4 % 5",
            "floor(# / 2)",
            "ceil(# / 3)",
            "floor(# / 2 + 1/3)",
            "min(#, #)",
            "max(#, #, #)",
            "max(@ + [#])",
            "min([#] + [‹#› for $ in @])",
            "abs(#)",
            "isqrt(abs(#))",
            "gcd(#, #)",
            "xor(abs(#), abs(#))",
            "bit_and(#, #)",
            "bit_or(#, #)",
            "bit_count(abs(#))",
            "bit_length(abs(#))",
            "sum(@)",
            "len(@)",
            "product([$ % 3 for $ in @])",
            "count(@, #)",
            "s[# % 3]",
            "s[-1 - # % 3]",
            "[3, 1, 4, 1, 5, 9, 2][# % 7]",
            "(@ + [#])[0]",
            "(@ + [#])[-1]",
            "if ? then # else #",
            "($ = #; ‹#›)",
            "($ -> ‹#›)(#)",
            "twice($ -> ‹#›, #)",
            "fib(# % 9)",
            "mex([abs($) for $ in @])",
            "sum([‹#› for $ in @ if ‹?›])",
            "sum([x * y for x, y in zip(@, s)])",
            "min([#, #], [#, #])[1]",
            "len(\"xo\" * (# % 3))",
            "len(if ? then \"x\" else [#, #])",
        ];
        self.fill(&forms, depth)
    }

    fn truth(&mut self, depth: u32) -> String {
        let forms = [
            "# < #",
            "# <= #",
            "# == #",
            "# != #",
            "# > #",
            "# >= #",
            "# < # <= #",
            "# / 2 < #",
            "# / 2 == # / 3",
            "? and ?",
            "? or ? or ?",
            "not ?",
            "? == ?",
            "# in @",
            "# not in @",
            "@ == @",
            "@ < @",
            "@ >= @",
            "any([‹?› for $ in @])",
            "all([‹?› for $ in @])",
            "is_prime(# % 20)",
            "\"xo.\"[# % 3] == \"o\"",
            "\"ox\" in replace(\"xoo.\", # % 4, \"x\")",
            "(if ? then left else right) == left",
            "# == true",
        ];
        self.fill(if depth == 0 { &["a < b", "c % 2 == 0", "true"] } else { &forms }, depth.max(1))
    }

    fn list(&mut self, depth: u32) -> String {
        let forms = [
            "[#, #]",
            "# % 3..# % 5",
            "1..70",
            "@ + @",
            "@ + [#] + @",
            "sort(@)",
            "reverse(@)",
            "@[1:]",
            "@[::-2]",
            "@[:# % 3]",
            "replace(s, # % 3, #)",
            "[‹#› for $ in @]",
            "[$ for $ in @ if ‹?›]",
            "if ? then @ else @",
            "[#] * 2",
            "digits(abs(#), 3)",
            "unique(@)",
            "[if ? then # else #]",
            "sort([[#, #], [#, #]])[0]",
        ];
        self.fill(if depth == 0 { &["s", "0..a", "[]", "[b, 1]"] } else { &forms }, depth.max(1))
    }
}

const HELPERS: &str = "twice(f, x) = f(f(x)); fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2)";

/// `rule` takes a state and a player, and `states` is a list of them.
const COMPARISON: &str = "
    one = impartial(s -> rule(s, left)); two = partizan(rule)
    number(s) = mex([number(to) for to in rule(s, left)])
    wins(s, p, q, at_the_end) = (to = rule(s, p); if to == [] then at_the_end else any([not wins(t, q, p, at_the_end) for t in to]))
    agrees(s) = [outcome(one(s)) == N, grundy(one(s)), outcome(misere(one(s))) == N, winner(two(s), left) == left,
        winner(misere(two(s)), right) == right, [m.name for m in moves(two(s), right)]] == [
        number(s) > 0, number(s), wins(s, left, left, true), wins(s, left, right, false), wins(s, right, left, true),
        [\"to \" + text(to) for to in rule(s, right)]]
    [s for s in states if not agrees(s)][:1]";

fn has_no_counterexample(program: &str) {
    let found = in_lab(|lab| value_of(program, lab)).unwrap_or_else(|error| panic!("{program}: {error}"));
    assert_eq!(found.to_string(), "[]", "{program}");
}

fn agrees_with_recursion(rule: &str, states: &str) {
    has_no_counterexample(&format!("{HELPERS}\nrule(s, p) = {rule}\nstates = {states}{COMPARISON}"));
}

#[test]
fn random_rules_keep_their_meaning() {
    let seeds = std::env::var("SEEDS").map_or(40, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        let mut author = Author { random: Rng::with_seed(seed), names: ["a", "b", "c"].map(String::from).into() };
        let forms = ["[replace(s, ‹#› % 3, ‹#› % 8) for $ in @[:4]]", "[[‹#› % 8, b, ‹#› % 5] for $ in 0..2 if ‹?›]"];
        let [first, second] = [(); 2].map(|()| author.fill(&forms, 3));
        let rule = format!(
            "(a, b, c = s; [to for to in {first} + (if p == left then {second} else [[0, c, b]]) if sum(to) < sum(s)])"
        );
        agrees_with_recursion(&rule, if seed % 2 == 0 { "tuples(3, 0..7)" } else { "reverse(tuples(3, 0..7))" });
    }
}

#[test]
fn states_of_every_shape_keep_their_meaning() {
    let pegs =
        r#"[s[:i] + (if p == left then "..x" else "é.") + s[i + 3:] for i in 0..len(s) - 3 if s[i:i + 3] == "xx."]"#;
    agrees_with_recursion(pegs, r#"[join([".x"[peg] for peg in row]) for row in tuples(10, 0..1)]"#);
    let shrinking = "[[x for x in replace(s, i, k) if x > 0] for i in 0..len(s) - 1 for k in 0..s[i] - 1]";
    agrees_with_recursion(shrinking, "tuples(4, 1..5)");
    let nested = "((n, m), may, last = s; [[[m, n - k], may and k > 1, p] for k in 1..min(n, 3) if may or last != p])";
    agrees_with_recursion(nested, "[[[n, m], true, none] for n, m in tuples(2, 0..24)]");
    let below_zero = "[s - k for k in [1, 3, if p == left then 4 else 7] if s - k > -900]";
    agrees_with_recursion(below_zero, "-900..900");
    // These leave every box, and then the machine's numbers.
    agrees_with_recursion("[s // k for k in 2..5 if s > 0]", "[3 ** n for n in 0..42]");
    let growing = "(n, big = s; [[n - k, if n == 3 then 2**70 else big * 3 % 1000003] for k in 1..min(n, 2)])";
    agrees_with_recursion(growing, "[[n, 7] for n in reverse(0..40)]");
}

#[test]
fn options_that_fall_apart_are_added() {
    has_no_counterexample(
        "g = impartial(n -> [if k == 0 then n - 2 else parts(k, n - 2 - k) for k in 0..n // 2 - 1] + [parts() for k in [1] if n == 5])
        number(n) = mex([xor(number(k), number(n - 2 - k)) for k in 0..n // 2 - 1] + [0 for k in [1] if n == 5])
        [n for n in reverse(0..300) if (outcome(g(n)) == P) != (number(n) == 0) or grundy(g(n)) != number(n)]",
    );
}

/// It runs for long enough to become native code, and its numbers outgrow the first marks.
#[test]
fn wythoff_agrees_with_the_catalogue() {
    has_no_counterexample(
        "g = impartial((a, b, tag) -> [[x, b, tag] for x in 0..a - 1] + [[a, b - k, tag] for k in 1..b]
            + [[a - k, b - k, tag] for k in 1..min(a, b)])
        [h for h in reverse(tuples(2, 0..130)) if grundy(g(h + [40000])) != grundy(wythoff(h))]",
    );
}

#[test]
fn an_error_in_a_compiled_rule_names_its_state() {
    let program =
        "g = impartial(n -> [n - k for k in 1..min(n, 3) if 10 // (n - 5000) != 77]); [grundy(g(n)) for n in 0..6000]";
    let error = in_lab(|lab| value_of(program, lab).map(drop)).unwrap_err();
    assert!(format!("{error:?}").contains("for the state 5000") && error.to_string().contains("division by zero"));
}
