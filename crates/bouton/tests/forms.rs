//! A sum of written values is the sum of their trees, under every wrapper and measure and in any order.

use std::collections::HashMap;
use std::rc::Rc;

use bouton::Session;
use fastrand::Rng;
use itertools::Itertools;

/// Left's options and Right's.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Tree(Rc<[Vec<Tree>; 2]>);

fn tree(left: &[&Tree], right: &[&Tree]) -> Tree {
    Tree(Rc::new([left, right].map(|side| side.iter().map(|&option| option.clone()).collect())))
}

impl Tree {
    fn is_impartial(&self) -> bool {
        let [left, right] = self.0.each_ref().map(|side| side.iter().sorted().dedup().collect_vec());
        left == right && left.into_iter().all(Self::is_impartial)
    }

    /// As nested lists of Left's options, for an `impartial` rule.
    fn as_lists(&self) -> String {
        format!("[{}]", self.0[0].iter().map(Self::as_lists).join(", "))
    }
}

/// Each sum that a move of `side` leaves.
fn options(sum: &[Tree], side: usize, counts: impl Fn(&Tree) -> bool) -> Vec<Vec<Tree>> {
    let after = |index: usize, option: &Tree| {
        let mut after = sum.to_vec();
        after[index] = option.clone();
        after.sort();
        after
    };
    let terms = sum.iter().enumerate().filter(|(_, term)| counts(term));
    terms.flat_map(|(index, term)| term.0[side].iter().map(move |option| after(index, option))).collect()
}

#[derive(Default)]
struct BruteForce {
    wins: HashMap<(Vec<Tree>, usize, bool, bool), bool>,
    sizes: HashMap<Vec<Tree>, [u64; 3]>,
}

impl BruteForce {
    fn wins(&mut self, sum: &[Tree], side: usize, misere: bool, pass: bool) -> bool {
        let key = (sum.to_vec(), side, misere, pass);
        if let Some(&wins) = self.wins.get(&key) {
            return wins;
        }
        let options = options(sum, side, |_| true);
        let wins = match options.is_empty() {
            true => misere,
            false => {
                options.iter().any(|option| !self.wins(option, 1 - side, misere, pass))
                    || pass && !self.wins(sum, 1 - side, misere, false)
            }
        };
        *self.wins.entry(key).or_insert(wins)
    }

    fn outcome(&mut self, sum: &[Tree], misere: bool, pass: bool) -> String {
        let [left, right] = [0, 1].map(|side| usize::from(self.wins(sum, side, misere, pass)));
        [["P", "R"], ["L", "N"]][left][right].into()
    }

    /// Nodes, plays and depth. A move that is open to both counts once.
    fn size(&mut self, sum: &[Tree]) -> [u64; 3] {
        if let Some(&size) = self.sizes.get(sum) {
            return size;
        }
        let options = [options(sum, 0, |_| true), options(sum, 1, |term| !term.is_impartial())].concat();
        let [nodes, plays, depth] = options.iter().fold([1, 0, 0], |[nodes, plays, depth], option| {
            let branch = self.size(option);
            [nodes + branch[0], plays + branch[1], depth.max(branch[2] + 1)]
        });
        *self.sizes.entry(sum.to_vec()).or_insert([nodes, plays.max(1), depth])
    }
}

/// Values as the books name them, and braces that are not canonical.
fn terms() -> Vec<(&'static str, Tree)> {
    let zero = tree(&[], &[]);
    let (one, minus_one, star) = (tree(&[&zero], &[]), tree(&[], &[&zero]), tree(&[&zero], &[&zero]));
    let star_2 = tree(&[&zero, &star], &[&zero, &star]);
    vec![
        ("2", tree(&[&one], &[])),
        ("1/2", tree(&[&zero], &[&one])),
        ("-1/2", tree(&[&minus_one], &[&zero])),
        ("{0|1}", tree(&[&zero], &[&one])),
        ("1*", tree(&[&one], &[&one])),
        ("^", tree(&[&zero], &[&star])),
        ("v", tree(&[&star], &[&zero])),
        ("^*", tree(&[&zero, &star], &[&zero])),
        ("v*", tree(&[&zero], &[&zero, &star])),
        ("{1|-1}", tree(&[&one], &[&minus_one])),
        ("{-1|1}", tree(&[&minus_one], &[&one])),
        ("{0, 1|*}", tree(&[&zero, &one], &[&star])),
        ("{*|*}", tree(&[&star], &[&star])),
        ("{*2|*2}", tree(&[&star_2], &[&star_2])),
        ("*3", tree(&[&zero, &star, &star_2], &[&zero, &star, &star_2])),
        ("*2", star_2),
        ("*", star),
        ("1", one),
        ("-1", minus_one),
        ("0", zero),
    ]
}

/// One to four terms in random order, written in one of the ways to add them.
fn random_sum(terms: &[(&str, Tree)], rng: &mut Rng) -> (String, Vec<Tree>) {
    let (names, trees): (Vec<_>, Vec<_>) = (0..rng.usize(1..5)).map(|_| rng.choice(terms).unwrap().clone()).unzip();
    let text = match rng.usize(..3) {
        0 => names.iter().map(|name| format!("({name})")).join(" + "),
        1 => names.iter().rfold("0".into(), |rest: String, name| format!("({name}) + ({rest})")),
        _ => format!("sum([{}, game('0')])", names.join(", ")),
    };
    (text, trees)
}

fn ask(session: &mut Session, program: &str) -> String {
    session.eval(program).unwrap_or_else(|error| panic!("{program}: {error}")).unwrap().to_string()
}

#[test]
fn partizan_sums_are_sums_of_trees() {
    let (terms, mut rng, mut session, mut brute) =
        (terms(), Rng::with_seed(1), Session::default(), BruteForce::default());
    for _ in 0..400 {
        let (sum, trees) = random_sum(&terms, &mut rng);
        let mut holds = |question: &str, expected: String| {
            let program = question.replace("SUM", &sum);
            assert_eq!(ask(&mut session, &program), expected, "{program}");
        };
        let (normal, misere) = (brute.outcome(&trees, false, false), brute.outcome(&trees, true, false));
        holds("[outcome(SUM), outcome(search(SUM)), solve(SUM).outcome]", format!("[{normal}, {normal}, {normal}]"));
        for wrapped in ["misere(SUM)", "misere(search(SUM))", "search(misere(SUM))", "misere(nim(0) + search(SUM))"] {
            holds(&format!("outcome({wrapped})"), misere.clone());
        }
        let negated = misere.replace('L', "r").replace('R', "L").replace('r', "R");
        holds("outcome(misere(-(SUM)))", negated);

        let [nodes, plays, depth] = brute.size(&trees);
        holds("c = census(SUM); [c.nodes, c.plays, c.depth]", format!("[{nodes}, {plays}, {depth}]"));
        holds("[termination(SUM).longest, census(SUM).positions - len(followers(SUM))]", format!("[{depth}, 0]"));
        for (side, player) in ["left", "right"].into_iter().enumerate() {
            let options = options(&trees, side, |_| true);
            let after = options.iter().map(|option| brute.outcome(option, true, false)).sorted().join("\", \"");
            let expected = if options.is_empty() { "[]".into() } else { format!("[\"{after}\"]") };
            holds(&format!("sort([text(outcome(misere(g))) for g in options(SUM, {player})])"), expected);
            let winning = options.iter().filter(|option| !brute.wins(option, 1 - side, false, false)).count();
            holds(&format!("len(winning_moves(SUM, {player}))"), winning.to_string());
        }
        let printed = ask(&mut session, &format!("misere({sum})"));
        assert_eq!(ask(&mut session, &format!("{printed} in [misere({sum})]")), "true", "{printed}");
        assert!(session.solve(&sum, true).unwrap().to_string().contains(&format!("(outcome {misere})")), "{sum}");
    }
}

#[test]
fn impartial_sums_are_sums_of_trees() {
    let terms = terms().into_iter().filter(|(_, tree)| tree.is_impartial()).collect_vec();
    let (mut rng, mut session, mut brute) = (Rng::with_seed(2), Session::default(), BruteForce::default());
    session.eval("tree = impartial(x -> x[0]); lists(x) = [[lists(option) for option in x]]").unwrap();
    for _ in 0..120 {
        let (sum, trees) = random_sum(&terms, &mut rng);
        let mut answer = |question: &str, sum: &str| ask(&mut session, &question.replace("SUM", sum));
        assert_eq!(answer("outcome(with_pass(SUM))", &sum), brute.outcome(&trees, false, true), "{sum}");
        for wrapped in ["outcome(misere(with_pass(SUM)))", "outcome(with_pass(misere(search(SUM))))"] {
            assert_eq!(answer(wrapped, &sum), brute.outcome(&trees, true, true), "{sum}");
        }
        let plain = trees.iter().map(|tree| format!("tree(lists({}))", tree.as_lists())).join(" + ");
        for question in [
            "[three_player(SUM), three_player(misere(SUM)), strategy(SUM).least_nodes]",
            "[genus(SUM), misere_form(SUM), is_tame(SUM), grundy(with_pass(SUM))]",
            "[ordinal_sum(SUM, 1), len(retrograde(SUM).rounds) > 0, retrograde(SUM).rounds[0]]",
        ] {
            assert_eq!(answer(question, &sum), answer(question, &plain), "{question} of {sum}");
        }
    }
}

/// Adding a large multiple of up, or a large nimber, leaves out moves. Small ones are added move by move.
#[test]
fn large_infinitesimals_add_as_their_parts_do() {
    let (mut rng, mut session) = (Rng::with_seed(3), Session::default());
    let games = ["{1|-1}", "{2||1|0}", "tiny(1)", "{^|*}", "{1*|v}", "{0, *2|-1}"];
    for _ in 0..60 {
        let game = rng.choice(games).unwrap();
        let [first, second] = [(); 2].map(|()| (rng.i32(-20..20) * rng.i32(0..2), rng.u32(0..16) * rng.u32(0..2)));
        let whole = |(ups, star): (i32, u32)| format!("value({ups} * ^ + *{star})");
        let in_parts = |(ups, star): (i32, u32)| {
            format!("[{} * ^] * {} + [*{}, *{}]", ups.signum(), ups.abs(), star & 8, star & 7)
        };
        let program = format!(
            "fold(g, xs) = if xs == [] then g else fold(value(g + xs[0]), xs[1:]); g = {game}; a = {}; b = {}
             unique([fold(g, [a, b]), a + g + b, fold(g, {} + {})]) == [g + (a + b)]",
            whole(first),
            whole(second),
            in_parts(first),
            in_parts(second)
        );
        assert_eq!(ask(&mut session, &program), "true", "{program}");
    }
}

#[test]
fn records_of_games_that_were_simplified_still_replay() {
    for line in include_str!("fixtures/sums.v1.play.jsonl").lines() {
        let migrated = Session::default().replay(line).unwrap_or_else(|error| panic!("{line}: {error}")).record();
        let [old, new] = [line, &migrated].map(|text| serde_json::from_str::<serde_json::Value>(text).unwrap());
        assert_eq!((&new["moves"], &new["winner"]), (&old["moves"], &old["winner"]), "{line}");
        assert_eq!(Session::default().replay(&migrated).unwrap().record(), migrated);
    }
}
