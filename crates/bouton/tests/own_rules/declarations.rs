//! Rules with a declared split or symmetry against the same rules without.

use bouton::{Limits, Session};
use fastrand::Rng;
use itertools::Itertools;

use super::{ABOUT, eval};

/// Rewritings of a strip, each with its mirror image. None touches `#`, and each makes one.
fn rewritings(random: &mut Rng) -> String {
    let mut rewriting = || {
        let len = random.usize(1..=3);
        let from: String = (0..len).map(|_| ['x', 'o'][random.usize(..2)]).collect();
        let wall = random.usize(..len);
        let to: String = (0..len).map(|at| if at == wall { '#' } else { ['x', 'o'][random.usize(..2)] }).collect();
        format!("['{from}', '{to}'], ['{from}'[::-1], '{to}'[::-1]]")
    };
    format!("[{}]", (0..3).map(|_| rewriting()).join(", "))
}

const STRIPS: &str = "
    moved(s, ways) = unique([s[:i] + b + s[i + len(a):] for a, b in ways for i in 0..len(s) - len(a) if s[i:i + len(a)] == a])
    pieces(s) = split(s, '#')
    mirror(s) = s[::-1]
    declared(r) = [with_split(r, pieces), with_symmetry(r, mirror), with_split(with_symmetry(r, [mirror, s -> s]), pieces)]
    names(g) = [[m.name for m in list] for p in [left, right] for list in [moves(g, p), winning_moves(g, p)]]
";

fn strip(random: &mut Rng, longest: usize) -> String {
    (0..random.usize(3..=longest)).map(|_| ['x', 'x', 'x', 'o', 'o', 'o', '#'][random.usize(..7)]).collect()
}

#[test]
fn true_declarations_change_no_answer_and_no_move() {
    let mut random = Rng::with_seed(6);
    for round in 0..30 {
        let session = &mut Session::new(Limits::default().with_threads(1 + round % 2));
        let ways = format!("ways(p) = if p == left then {} else {}", rewritings(&mut random), rewritings(&mut random));
        let (rules, question) = match round % 3 {
            0 => {
                ("impartial(s -> moved(s, ways(left)))", "[grundy(g), genus(g), about(g), names(g), names(misere(g))]")
            }
            1 => ("partizan((s, p) -> moved(s, ways(p)))", "[value(g), about(g), names(g), names(misere(g))]"),
            _ => (
                "scoring((s, p) -> [[count(split(t, ''), 'x') - count(split(s, ''), 'x'), t] for t in moved(s, ways(p))])",
                "[score(g, left), score(g, right), score(g - g, left)]",
            ),
        };
        eval(session, &format!("{ABOUT}{STRIPS}{ways}; r = {rules}; ask(g) = {question}"));
        for _ in 0..4 {
            let start = strip(&mut random, if round % 3 == 2 { 5 } else { 9 });
            let expected = eval(session, &format!("[ask(r('{start}'))] * 3"));
            assert_eq!(eval(session, &format!("[ask(d('{start}')) for d in declared(r)]")), expected, "{ways} {start}");
        }
    }
}

/// In a graph this small, the check sees every state and both trees whole.
#[test]
fn a_symmetry_of_a_small_graph_is_refused_or_changes_no_answer() {
    let (mut random, mut refused) = (Rng::with_seed(7), 0);
    for round in 0..300 {
        let session = &mut Session::default();
        let mut options =
            |state| (0..if round % 2 == 0 { state } else { 5 }).filter(|_| random.u8(..3) == 0).collect_vec();
        let graph = (0..5).map(&mut options).collect_vec();
        let image = (0..5).map(|state| if random.u8(..4) == 0 { random.usize(..5) } else { state }).collect_vec();
        eval(session, &format!("{ABOUT}; r = impartial(n -> {graph:?}[n]); d = with_symmetry(r, n -> {image:?}[n])"));
        let outcomes = |rules| format!("[[smith(g), outcome(misere(g))] for g in [{rules}(n) for n in 0..4]]");
        match session.eval(&outcomes("d")) {
            Ok(answer) => assert_eq!(answer.unwrap().to_string(), eval(session, &outcomes("r")), "{graph:?} {image:?}"),
            Err(error) => {
                assert!(error.to_string().contains("the declared symmetry does not hold"), "{error}");
                assert!(!keeps_trees(&graph, &image), "{graph:?} {image:?}");
                refused += 1;
            }
        }
    }
    assert!((50..250).contains(&refused), "{refused}");
}

/// By the definition: the largest relation in which each move of one state is matched by a move of the other.
fn keeps_trees(graph: &[Vec<usize>], image: &[usize]) -> bool {
    let mut alike = [[true; 5]; 5];
    for _ in 0..25 {
        let matched = |a: usize, b: usize| graph[a].iter().all(|&x| graph[b].iter().any(|&y| alike[x][y]));
        alike = std::array::from_fn(|a| std::array::from_fn(|b| matched(a, b) && matched(b, a)));
    }
    image.iter().enumerate().all(|(state, &other)| alike[state][other])
}

#[test]
fn a_false_declaration_is_blamed_at_its_own_line() {
    let rules = "r = impartial((a, b) -> [[x, b] for x in 0..a - 1] + [[a, b - 1] for _ in 1..min(b, 1)])";
    for (declaration, line) in [("with_symmetry", "(a, b) -> [b, a]"), ("with_split", "(a, b) -> [[a, 0], [b, 0]]")] {
        let program = format!("{rules}\nd = {declaration}(r,\n  {line})\n\ngrundy(d(9, 7))");
        let text = Session::default().eval(&program).unwrap_err().render(false);
        assert!(text.contains("does not hold, for the state [") && text.contains(&format!("3 |   {line}")), "{text}");
    }
}
