//! `bouton draw`, and tables in each format.

use std::fs;
use std::process::Command;

use super::{assert_is_svg, fails, scratch, stdout};

fn draw(program: &str) -> String {
    draw_with(program, &[])
}

/// The texts that a picture shows.
fn texts(program: &str, options: &[&str]) -> Vec<String> {
    let picture = draw_with(program, options);
    let picture = roxmltree::Document::parse(&picture).unwrap();
    picture
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().trim().into())
        .collect()
}

fn draw_with(program: &str, options: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "picture.svg");
    assert_eq!(stdout(&[&["draw", program, "--out", &file], options].concat()), "");
    let picture = fs::read_to_string(file).unwrap();
    assert_is_svg(&picture);
    assert!(!picture.contains("NaN") && !picture.contains("inf"), "{program}");
    picture
}

#[test]
fn heaps_show_each_counter_until_they_are_huge() {
    assert_eq!(draw("nim(3, 0, 4) + kayles(5)").matches("<circle").count(), 12);
    let huge = draw("nim([10**1000] * 1000)");
    assert!(huge.contains("(1,001 digits)") && huge.contains("977 more") && huge.len() < 100_000);
}

#[test]
fn a_text_state_is_a_board_whatever_it_holds() {
    let board = draw(r#"impartial(s -> [])("x.o|<&\u{1}")"#);
    assert_eq!(board.matches("<circle").count(), 2);
    assert!(board.contains("&lt;"));
}

#[test]
fn a_large_heat_map_marks_each_loss_and_is_small() {
    let picture = draw("table(nim, 0..299, 0..299)");
    assert_eq!(picture.matches("h.01").count(), 300);
    assert!(picture.contains("0: the mover loses") && picture.len() < 100_000);
}

#[test]
fn tables_of_any_values_have_a_legend() {
    for (cell, entry) in
        [("a < b", "false"), ("text(a)", "2"), ("[a, b]", "[0, 0]"), ("0", "0"), ("1 / (a + 1)", "1/3")]
    {
        assert!(draw(&format!("table((a, b) -> {cell}, 0..2, [0])")).contains(&format!("\n{entry}\n")), "{cell}");
    }
}

#[test]
fn lists_of_numbers_are_plotted_on_any_scale() {
    assert_eq!(draw("sequence(kayles, 50)").matches("<circle").count(), 50);
    for list in ["[-1, 1/2, 3]", "[10**200, 0, -10**100]", "[1/10**400, 0, -1/10**9]"] {
        assert_eq!(draw(list).matches("h.01").count(), 3, "{list}");
    }
}

#[test]
fn graphs_and_trees_mark_the_winning_moves() {
    // The legend has one such line too.
    assert_eq!(draw("game_graph(nim(1, 2))").matches("stroke-width=\"3\"").count(), 3 + 1);
    assert_eq!(draw("game_tree(nim(1, 1))").matches("stroke-width=\"3\"").count(), 2 + 1);
}

#[test]
fn what_cannot_be_drawn_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "picture.svg");
    for (program, cause) in [
        ("true", "no picture of true"),
        ("[]", "no picture of []"),
        ("[1, N]", "must be a number"),
        ("[[1, 2], [3]]", "a pair of numbers"),
        ("[[[1, 2]], 3]", "a list of pairs"),
        ("table((a, b) -> [a, b], 0..49, 0..49)", "at most 100 colours"),
        ("[10**400]", "too large to plot"),
        ("1..10**15", "at most"),
        ("x = 1", "no expression"),
        ("impartial(s -> [])(1/2)", "has no picture"),
        ("game_tree(nim(3, 4, 5))", "too large to show"),
        ("table(nim, 0..2000, [0])", "at most 1,024"),
    ] {
        fails(&["draw", program, "--out", &file], 2, cause);
    }
    fails(&["draw", "nim(1)", "--out", &scratch(&folder, "picture.png")], 2, "pictures are SVG");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_table_is_written_as_latex_and_as_csv() {
    let table = "table(nim, 0..1, 2..3)";
    assert!(stdout(&["eval", table, "--latex"]).contains(" & 2 & 3 \\\\\n\\hline\n0 & 2 & 3 \\\\\n1 & 3 & 2"));
    assert_eq!(stdout(&["eval", table, "--csv"]), ",2,3\n0,2,3\n1,3,2\n");
}

#[test]
fn csv_keeps_text_from_being_run_as_a_formula() {
    let rows = r#"[["=1+1", " @a", "-x", "a,\"b\""], [-1, 1/2, nim(1, 2)]]"#;
    assert_eq!(stdout(&["eval", rows, "--csv"]), "'=1+1,' @a,'-x,\"a,\"\"b\"\"\"\n-1,1/2,\"nim(1, 2)\"\n");
    fails(&["eval", "[1, 2]", "--csv"], 2, "a table or a list of lists");
    fails(&["sequence", "0.6", "--csv"], 2, "no table for CSV");
    fails(&["eval", "[[1]]", "--csv", "--json"], 2, "cannot be used with");
}

#[test]
fn a_policy_that_cheats_is_named_with_its_move() {
    fails(&["eval", "beats(nim(2, 2), g -> nim(7))"], 2, "nim(7) is not an option of nim(0, 2)");
}

#[test]
fn endless_measures_stop_at_the_time_limit() {
    for program in ["census(nim(10**6, 10**6))", "strategy(nim(10**6, 10**6))", "followers(nim(10**6, 10**6))"] {
        fails(&["eval", program, "--time-limit", "0.05"], 3, "time limit");
    }
}

#[test]
fn boards_pictures_and_thermographs_are_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let file = super::scratch(&folder, "picture.svg");
    let expected = [
        ("thermograph({4|1}, domineering(2, 3))", "mean 3/4, temperature 5/4"),
        ("hackenbush(\"BRG\") + snort(path(3)) + amazons(\"x.|.o\")", "Snort"),
        ("game_tree({1|*})", "Left"),
    ];
    for (program, text) in expected {
        super::stdout(&["draw", program, "--out", &file]);
        let picture = std::fs::read_to_string(&file).unwrap();
        super::assert_is_svg(&picture);
        assert!(picture.contains(text), "{program}");
    }
}

const OWN: &str = "impartial(n -> [n - k for k in 1..2 if k <= n])";
const OUTCOMES: &str = "table((m, n) -> domineering(m, n), 1..3, 1..3)";

#[test]
fn no_picture_shows_source_code_unasked() {
    let sum = format!("{OWN}(2) + nim(1)");
    for program in [
        format!("{OWN}(3)"),
        format!("game_graph({sum})"),
        format!("thermograph({sum}, 1)"),
        format!("table((a, b) -> {OWN}(a + b), 0..2, 0..2, g -> grundy(g) + 1)"),
        "board_game(\"xo -> .x\")(\"xo\")".into(),
        sum,
    ] {
        let picture = draw(&program);
        assert!(["&gt;", "impartial", "board_game", "nim("].iter().all(|code| !picture.contains(code)), "{program}");
    }
    assert_eq!(texts("misere(nim(1, 2))", &[]), ["1", "2", "Misère Nim (1, 2)"]);
}

#[test]
fn titles_axes_and_legends_are_the_users_to_set() {
    let words =
        |options: &[&str]| texts(OUTCOMES, options).into_iter().filter(|text| text.len() > 1).collect::<Vec<_>>();
    assert_eq!(words(&[]), ["P: the mover loses", "N: the mover wins", "L: Left wins", "R: Right wins", "Outcomes"]);
    let legend = ["--legend", "pp", "--legend", "nn", "--legend", "", "--legend", "-r, r"];
    let all = [&["--title", "<b> & co", "--x-label", "across", "--y-label", "up"], &legend[..]].concat();
    assert_eq!(words(&all), ["across", "up", "pp", "nn", "-r, r", "<b> & co"]);
    assert_eq!(words(&["--no-legend"]), ["Outcomes"]);
    assert_eq!(words(&["--bare", "--y-label", "rows"]), ["rows"]);
    assert_eq!(texts("game_graph(nim(1))", &["--bare"]), ["1", "0"]);
    fails(&["draw", OUTCOMES, "--out", "-", "--legend", "one"], 2, "needs 4 names, not 1");
    fails(&["draw", "nim(1)", "--out", "-", "--legend", "one"], 2, "has no legend");
    fails(&["draw", "nim(1)", "--out", "-", "--x-label", "heap"], 2, "no axes");
}

#[test]
fn each_category_has_a_colour_of_its_own() {
    for (count, side) in [(7, 3), (12, 150), (100, 40)] {
        let picture = draw(&format!("table((a, b) -> \"c\" + text((a * {side} + b) % {count}), 1..{side}, 1..{side})"));
        let picture = roxmltree::Document::parse(&picture).unwrap();
        let cells = picture.descendants().filter(|node| node.has_attribute("shape-rendering"));
        let colours: std::collections::BTreeSet<_> = cells.map(|node| node.attribute("stroke")).collect();
        assert_eq!(colours.len(), count);
        assert!(picture.descendants().filter_map(|node| node.text()).all(|text| !text.contains(" to ")));
    }
}

#[test]
fn pairs_stand_where_their_axes_say() {
    let picture = draw("[[1900, -1], [1950, 1/2], [2000, 2]]");
    let picture = roxmltree::Document::parse(&picture).unwrap();
    let label = |text, axis| {
        let node = picture.descendants().find(|node| node.has_tag_name("text") && node.text().unwrap().trim() == text);
        node.unwrap().attribute(axis).unwrap().parse::<f64>().unwrap()
    };
    let dots = picture.descendants().find_map(|node| node.attribute("d")).unwrap().replace("h.01", "");
    let dots: Vec<f64> = dots.split(['M', ' ']).skip(1).map(|number| number.parse().unwrap()).collect();
    let [left, right] = ["1900", "2000"].map(|text| label(text, "x"));
    // A text's baseline is 4.2 below its middle.
    let [low, middle, high] = ["-1.0", "0.5", "2.0"].map(|text| label(text, "y") - 4.2);
    let expected = [left, low, (left + right) / 2.0, middle, right, high];
    assert!(dots.len() == 6 && dots.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.2), "{dots:?} {expected:?}");
    assert!(texts("[[[1, 2]], [], [[3, 4]]]", &[]).ends_with(&["series 1", "series 2", "series 3"].map(String::from)));
}

#[test]
fn a_graph_is_drawn_with_no_game_on_it() {
    let mut names = texts("graph(\"a-b, b->c\")", &[]);
    names.sort();
    assert_eq!(names, ["a", "b", "c"]);
}

#[test]
fn a_pdf_holds_its_font() {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "picture.PDF");
    fails(&["draw", OUTCOMES, "--out", &file, "--title", "a \u{50000}"], 2, "no font of this system has");
    stdout(&["draw", OUTCOMES, "--out", &file]);
    let pdf = String::from_utf8_lossy(&fs::read(file).unwrap()).into_owned();
    assert!(pdf.starts_with("%PDF-") && pdf.contains("/FontFile") && pdf.contains("/ToUnicode"));
}

#[test]
fn tikz_compiles_and_fits_an_article_whatever_its_text() {
    let folder = tempfile::tempdir().unwrap();
    let title = r"};\undefined{x} 5% $_^~#& é 中";
    let mut document = "\\documentclass{article}\\usepackage{tikz}\\begin{document}\n".to_string();
    for program in [
        OUTCOMES,
        "table(nim, 0..99, 0..99, outcome)",
        "hackenbush(\"BRG\") + hex(2) + nim(3) + impartial(s -> [])(\"\\\\}%\")",
        "[[[1, 2]], [[3, 4]]]",
        "thermograph({4|1}, *)",
        "game_graph(kayles(4))",
        "prove(nim, 2)",
        "best_responses([[2, 0], [0, 1]], [[1, 0], [0, 2]])",
    ] {
        let file = scratch(&folder, "picture.tex");
        stdout(&["draw", program, "--out", &file, "--title", title]);
        document += &format!("\\noindent{}\n", fs::read_to_string(file).unwrap());
    }
    let noise = "table((a, b) -> (a + b) % 2, 0..299, 0..299)";
    fails(&["draw", noise, "--out", &scratch(&folder, "noise.tex")], 2, "at most 20,000 shapes");
    fs::write(folder.path().join("all.tex"), document + "\\end{document}\n").unwrap();

    let has_tikz = Command::new("kpsewhich").arg("tikz.sty").output().is_ok_and(|output| output.status.success());
    if !has_tikz && std::env::var_os("CI").is_none() {
        return eprintln!("skipped: LaTeX with TikZ is not installed");
    }
    let options = ["-draftmode", "-no-shell-escape", "-halt-on-error", "-interaction=nonstopmode", "all.tex"];
    let output = Command::new("pdflatex").args(options).current_dir(&folder).output().unwrap();
    let log = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success() && !log.contains("Overfull"), "{log}");
}
