//! Random games of the user's own, against the same rules written plainly, with nothing split and no symmetry.

use bouton_conformance::in_lab;
use data::Datum;
use fastrand::Rng;

use crate::{program_conforms, value_of};

fn holds(program: &str) {
    let verdict = in_lab(|lab| value_of(program, lab)).unwrap_or_else(|error| panic!("{program}: {error}"));
    assert!(verdict == Datum::Bool(true), "{program}");
}

fn pick(random: &mut Rng, letters: &str) -> char {
    char::from(*random.choice(letters.as_bytes()).unwrap())
}

/// Rules as the language reads them. Many are closed under reflections, or are another player's with colours exchanged.
fn random_rules(random: &mut Rng, letters: &str) -> String {
    let mut rule = || loop {
        let (rows, columns) = *random.choice(&[(1, 2), (1, 2), (2, 1), (1, 3), (2, 2), (1, 1)]).unwrap();
        let cell =
            |random: &mut Rng| if random.u8(..6) == 0 { ['?'; 2] } else { [0; 2].map(|_| pick(random, letters)) };
        let cells: Vec<Vec<_>> = (0..rows).map(|_| (0..columns).map(|_| cell(random)).collect()).collect();
        let picture = |side: usize| {
            cells.iter().map(|row| row.iter().map(|cell| cell[side]).collect()).collect::<Vec<String>>().join("|")
        };
        if picture(0) != picture(1) {
            return format!("\"{} -> {}\"", picture(0), picture(1));
        }
    };
    let list = format!("[{}, {}]", rule(), rule());
    if random.bool() { format!("orientations({list})") } else { list }
}

/// The options of a board as text, straight from the definition.
const BY_TEXT: &str = r#"
    at(rows, rule, r, c) = (
        a, b = [split(picture, "|") for picture in split(rule, " -> ")];
        cells = [[i, j] for i in 0..len(a) - 1 for j in 0..len(a[0]) - 1 if a[i][j] != "?"];
        new(i, j) = if [i - r, j - c] in cells then b[i - r][j - c] else rows[i][j];
        if r + len(a) > len(rows) or c + len(a[0]) > len(rows[0]) or any(rows[r + i][c + j] != a[i][j] for i, j in cells)
        then [] else [join([join([new(i, j) for j in 0..len(rows[0]) - 1], "") for i in 0..len(rows) - 1], "|")])
    after(board, rules) = (rows = split(board, "|");
        [to for rule in rules for r in 0..len(rows) - 1 for c in 0..len(rows[0]) - 1 for to in at(rows, rule, r, c)])
"#;

#[test]
fn random_pictures_agree_with_rewriting_text() {
    let mut random = Rng::with_seed(1982);
    for round in 0..240 {
        let letters = ["..x#", "xo.", "xo.#", "xo..ab"][round % 4];
        let left = random_rules(&mut random, letters);
        let right = match random.u8(..3) {
            0 => left
                .replace("orientations", "@")
                .replace('x', "X")
                .replace('o', "x")
                .replace('X', "o")
                .replace('@', "orientations"),
            _ => random_rules(&mut random, letters),
        };
        // Some boards are padded, to reach the wider layouts.
        let (rows, columns) = *random.choice(&[(1, 6), (2, 3), (3, 2), (2, 2)]).unwrap();
        let padding = "z".repeat([0, 0, 0, 0, 0, 40, 0, 70][round / 4 % 8]);
        let mut row = || (0..columns).map(|_| pick(&mut random, letters)).collect::<String>() + &padding;
        let board = (0..rows).map(|_| row()).collect::<Vec<_>>().join("|");
        let games = match round % 3 {
            0 => "g = board_game(left_rules)(b); h = impartial(s -> after(s, left_rules))(b)",
            _ => {
                "g = board_game(left_rules, right_rules)(b); h = partizan((s, p) -> after(s, if p == left then left_rules else right_rules))(b)"
            }
        };
        holds(&format!(
            "{BY_TEXT}; left_rules = {left}; right_rules = {right}; b = {board:?}; {games}; ends = termination(h).ends
             termination(g).ends == ends and outcome(g) == outcome(h) and outcome(misere(g)) == outcome(misere(h))
             and (not ends or g == h)"
        ));
    }
}

#[test]
fn pictures_conform_in_every_layout() {
    let clobber = r#"board_game(orientations("xo -> .x"), orientations("ox -> .o"))"#;
    for program in [
        format!(r#"{clobber}("xox|o.x|.ox")"#),
        format!(r#"{clobber}("xoxa|oxbo")"#),
        format!(r#"{clobber}("xo.xox" + "." * 130)"#),
        r###"board_game(".|. -> #|#", ".. -> ##")("...|#..|..#")"###.into(),
        r#"board_game(orientations("..|.? -> ##|#?"))(3, 4)"#.into(),
        r#"board_game(orientations("?.. -> ?##"))(3, 3)"#.into(),
        r##"board_game([".# -> #x", "#.. -> #x#"])("..#..|#...#")"##.into(),
        r#"board_game(["x. -> .x", ".x -> x."])("x.#.x.")"#.into(),
    ] {
        program_conforms(&program);
    }
}

#[test]
fn random_graph_rules_agree_with_play_on_whole_graphs() {
    let rules = [
        "[without_vertices(g, e) for e in edges(g)]",
        "[without_vertices(g, [v]) for v in vertices(g) if len(neighbours(g, v)) % 2 == 1]",
        "[without_edges(g, [e]) for e in edges(g) if len(neighbours(g, e[0])) + len(neighbours(g, e[1])) > 3]",
        "[without_vertices(g, [v] + neighbours(g, v)) for v in vertices(g)]",
        "[without_vertices(g, neighbours(g, v)) for v in vertices(g) if neighbours(g, v) != []]",
    ];
    let mut random = Rng::with_seed(1978);
    for round in 0..60 {
        let pairs = (0..7).flat_map(|a| (a..7).map(move |b| [a, b]));
        let edges: Vec<_> = pairs.filter(|[a, b]| random.u8(..100) < if a == b { 3 } else { 33 }).collect();
        let [left, right] = [0; 2].map(|_| random.choice(rules).unwrap());
        let (rule, plain) = match round % 2 {
            0 => (format!("g -> {left}"), "impartial"),
            _ => (format!("(g, p) -> if p == left then {left} else {right}"), "partizan"),
        };
        holds(&format!(
            "rule = {rule}; b = graph({edges:?}); g = graph_game(rule)(b); h = {plain}(rule)(b)
             g == h and outcome(g) == outcome(h) and outcome(misere(g)) == outcome(misere(h))"
        ));
    }
}

#[test]
fn maker_breaker_agrees_with_claiming_every_item() {
    let mut random = Rng::with_seed(1973);
    for _ in 0..150 {
        let set = |random: &mut Rng| (0..random.usize(2..5)).map(|_| random.u8(..7)).collect::<Vec<_>>();
        let sets: Vec<_> = (0..random.usize(1..7)).map(|_| set(&mut random)).collect();
        holds(&format!(
            "sets = {sets:?}
             makes(mine, free, p) = if free == [] then any(all(item in mine for item in s) for s in sets)
                 else if p == left then any(makes(sort(mine + [k]), [j for j in free if j != k], right) for k in free)
                 else all(makes(mine, [j for j in free if j != k], left) for k in free)
             g = maker_breaker(sets)
             all((winner(h, p) == left) == makes([], 0..6, p) for p in [left, right] for h in [g, search(g)])"
        ));
    }
}

#[test]
fn the_quotient_of_parts_agrees_with_the_search() {
    // A state is a pair, so that it is no heap.
    let kayles = "impartial((n, _) -> [parts([a, 0], [n - k - a, 0]) for k in 1..2 for a in 0..n - k])";
    let mut random = Rng::with_seed(2005);
    let sums: Vec<Vec<_>> =
        (0..12).map(|_| (0..12).map(|at| if at == 0 { 9 } else { random.u8(1..7) }).collect()).collect();
    holds(&format!(
        "k = {kayles}; games = [misere(sum(k(n, 0) for n in heaps)) for heaps in {sums:?}]
         all(solve(g).method == \"quotient\" for g in games[:2])
         and [outcome(g) for g in games] == [outcome(misere(kayles(heaps))) for heaps in {sums:?}]"
    ));
}
