//! Every report and every kind of value as LaTeX: read here, and compiled by pdfLaTeX where that is installed.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use bouton::{Answer, Format, Session};

/// The commands of LaTeX itself that may appear. None reads a file or changes a setting beyond its group.
const TEXT_COMMANDS: &str = "begin end item hline medskip hspace allowbreak parbox raggedright strut makebox raisebox \
    texttt char dots textbackslash textasciicircum textasciitilde textless textgreater textbar textendash textemdash \
    textquoteleft textquoteright textquotedblleft textquotedblright textexclamdown textquestiondown pounds texteuro \
    textyen S copyright ss ae AE oe OE o O l L i j u v r H d c b textcommabelow";
const MATH_COMMANDS: &str = "textrm texttt frac mathcal mathbf mathrm mathbin ldots pm times div cdot ast oplus otimes \
    surd infty lfloor rfloor lceil rceil leq geq neq approx equiv in emptyset mid parallel to gets leftrightarrow \
    uparrow downarrow Uparrow Downarrow bullet circ clubsuit diamondsuit heartsuit spadesuit alpha beta gamma delta \
    varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho varsigma sigma tau upsilon varphi chi psi omega Gamma \
    Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega mapsto";

const AWKWARD: [&str; 8] = [
    "[x]",
    "*y",
    "<a|b>",
    "\"q\" ''r'' !`s`",
    "a--b---c",
    "\\input{x} 5% $_^~#&",
    "Möller ąș e\u{301} ǘ",
    "Ж中😀\u{202e}",
];

fn latex(answer: &Answer) -> String {
    answer.render(Format::Latex, &bouton::Limits::default()).unwrap()
}

fn eval(program: &str) -> Answer {
    Session::default().eval(program).unwrap_or_else(|error| panic!("{program}: {error}")).unwrap()
}

fn json(answer: &Answer) -> serde_json::Value {
    serde_json::from_str(&answer.render(Format::Json, &bouton::Limits::default()).unwrap()).unwrap()
}

/// A program's result for the body of a document. Inside a list, even a report is a value for math mode.
fn in_a_document(program: &str) -> [String; 2] {
    let (alone, listed) = (eval(program), eval(&format!("[{program}]")));
    let is_report = format!("[{}]", latex(&alone)) != latex(&listed);
    [if is_report { latex(&alone) } else { format!("${}$", latex(&alone)) }, format!("${}$", latex(&listed))]
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// What each piece is, and its LaTeX.
static PIECES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let (mut pieces, mut session) = (Vec::new(), Session::default());
    let mut add = |name: &str, answer: bouton::Result<Answer>| {
        pieces.push((name.to_string(), latex(&answer.unwrap_or_else(|error| panic!("{name}: {error}")))));
    };
    add("rules", session.catalogue(None));
    let catalogue = json(&session.catalogue(None).unwrap());
    let examples = catalogue.as_array().unwrap().iter().map(|entry| entry["example"].as_str().unwrap());
    let others = [
        "wythoff(10**30, 7)",
        "euclid(10, 17)",
        "nim(2**200, 5)",
        "kayles(5) + nim(3) + wythoff(2, 2)",
        "domineering(2, 3) + domineering(2, 7) + ^ + {1/2|-3/4}",
        "{on|off} + *",
        "over + tiny(on)",
        "impartial(n -> [n, n // 2])(3) + nim(2)",
    ];
    for game in examples.chain(others) {
        add(game, session.solve(game, false));
        match session.solve(game, true) {
            Err(error) if error.kind() == bouton::ErrorKind::Input => {}
            answer => add(&format!("misère {game}"), answer),
        }
    }
    for code in ["0.77", "0.6", "0.3F"] {
        let mut run = session.sequence(code).unwrap();
        run.advance(Some(300)).unwrap();
        add(code, run.report());
    }
    add("discover", session.discover_on_heaps("welter", Some(4), Some(9)));
    add("discover", session.discover("n -> [0, 1, -1, *][n % 4]", "0..99"));
    for labels in AWKWARD.map(|label| label.replace('"', "\"\"")).chunks(2) {
        let [a, b] = labels else { unreachable!() };
        let file = format!(",\"{a}\",\"{b}\"\n\"{a}\",\"1/2,-3\",\"0,1\"\n\"{b}\",\"0,2\",\"4,-1/3\"\n");
        let game = session.matrix_game("game.csv", &file, Default::default()).unwrap();
        add("nash", game.equilibria());
        add("nash --one", game.one_equilibrium());
    }

    let mut programs = vec![
        "misere_quotient(octal(\"0.123\"), 20)".to_string(),
        "table(domineering, 1..4, 1..4, value)".into(),
        "table((a, b) -> a / 4 - b, 0..99, 1..30)".into(),
        "table((a, b) -> [a, b], [on, upon, dud, 1/2 + ^*], [tiny(2), {1|-1}])".into(),
        "2**700000".into(),
        "0..50000".into(),
    ];
    // Each name's own example shows its kind of result.
    for name in json(&eval("help()"))["names"].as_str().unwrap().split(' ') {
        let help = format!("help(\"{name}\")");
        let example = json(&eval(&help))["example"].as_str().unwrap().to_string();
        programs.extend([help].into_iter().chain((!example.contains("read_")).then_some(example)));
    }
    let alphabets =
        ('\u{a0}'..='\u{45f}').chain('\u{1e00}'..='\u{22ff}').chain('\u{2660}'..='\u{2667}').chain(['⧾', '⧿', '●']);
    let letters: String = alphabets.flat_map(|letter| [letter, ' ']).collect();
    for text in AWKWARD.into_iter().chain([&*letters]).map(quoted) {
        programs.push(text.clone());
        if text.len() < 100 {
            programs.push(format!("table((a, b) -> a, [{text}, {text}], [{text}])"));
            programs.push(format!("solve(impartial(s -> if s == 0 then [{text}] else [])(0))"));
            programs.push(format!("retrograde(impartial(s -> [{text}])(0))"));
        }
    }
    pieces.extend(programs.iter().flat_map(|program| in_a_document(program).map(|latex| (program.clone(), latex))));
    pieces
});

/// Reads as TeX does, keeping track of groups and of math mode.
fn fault_in(latex: &str) -> Option<String> {
    if !latex.is_ascii() || latex.lines().any(|line| line.len() > 100_000) {
        return Some("it is not short lines of ASCII".into());
    }
    // For each open group, whether it is in math mode.
    let (mut groups, mut in_table, mut text_follows) = (vec![false], false, false);
    let mut rest = latex;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[1..];
        let in_math = *groups.last().unwrap();
        let is_right = match letter {
            '\\' => {
                let length = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
                let command;
                (command, rest) = rest.split_at(length.max(1));
                text_follows = matches!(command, "textrm" | "texttt");
                in_table = if rest.starts_with("{tabular}") { command == "begin" } else { in_table };
                match command {
                    "\\" => in_table && !rest.trim_start().starts_with('*') && !rest.starts_with("\n["),
                    "item" => !rest.trim_start().starts_with('['),
                    _ if length == 0 => "#$%&_{} \n".contains(command) || !in_math && "`'^~=.\"".contains(command),
                    _ => if in_math { MATH_COMMANDS } else { TEXT_COMMANDS }.split(' ').any(|known| known == command),
                }
            }
            '{' => {
                groups.push(in_math && !std::mem::take(&mut text_follows));
                true
            }
            '}' => groups.pop().is_some() && !groups.is_empty(),
            '$' => {
                *groups.last_mut().unwrap() = !in_math;
                true
            }
            '^' | '_' => in_math,
            '&' => in_table && groups == [false],
            '%' => rest.starts_with('\n'),
            '-' => in_math || !rest.starts_with('-'),
            '<' | '>' => rest.starts_with("U+") || rest.starts_with('}'),
            _ => !"#~|\"".contains(letter),
        };
        if !is_right {
            let at = latex.len() - rest.len();
            return Some(format!("at {}", &latex[at.saturating_sub(40)..latex.len().min(at + 10)]));
        }
    }
    (groups != [false] || in_table).then(|| "something is left open".into())
}

#[test]
fn everything_is_ascii_with_known_commands_in_balanced_groups() {
    for wrong in ["√", "\\input x", "{", "}", "$a", "a_b", "a & b", "\\frac12", "5% a", "a--b", "a < b", "\\item [a]"]
    {
        assert!(fault_in(wrong).is_some(), "{wrong}");
    }
    for (name, latex) in &*PIECES {
        assert_eq!(fault_in(latex), None, "{name:.200}");
    }
}

#[test]
fn the_product_s_own_signs_are_all_typeset() {
    for (name, latex) in PIECES.iter().filter(|(name, _)| name.is_ascii() && !name.starts_with("nash")) {
        assert!(!latex.contains("<U+"), "{name}: {latex}");
    }
}

#[test]
fn pdflatex_compiles_everything_with_no_package() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("latex");
    fs::create_dir_all(&folder).unwrap();
    let body: Vec<_> = PIECES.iter().map(|(_, latex)| latex.as_str()).collect();
    let document =
        format!("\\documentclass{{article}}\n\\begin{{document}}\n{}\n\\end{{document}}\n", body.join("\n\n"));
    fs::write(folder.join("all.tex"), document).unwrap();
    let options = ["-draftmode", "-no-shell-escape", "-halt-on-error", "-interaction=batchmode", "all.tex"];
    let output = match Command::new("pdflatex").args(options).current_dir(&folder).output() {
        Err(error) if error.kind() == ErrorKind::NotFound && std::env::var_os("CI").is_none() => {
            return eprintln!("skipped: pdflatex is not on the PATH");
        }
        output => output.expect("pdflatex runs"),
    };
    let log = String::from_utf8_lossy(&fs::read(folder.join("all.log")).unwrap()).into_owned();
    let complaint = ["\n!", "Missing character", "Overfull \\vbox"].iter().find_map(|sign| log.find(sign));
    assert_eq!(complaint.map(|at| log[at..].chars().take(800).collect::<String>()), None, "in {}", folder.display());
    assert!(output.status.success());
}

#[test]
fn a_value_in_a_table_is_set_as_it_is_alone() {
    for value in ["-3", "-1/2", "*2", "^*", "{1|-1}", "{2|{1|0}}", "tiny(2)", "over", "P", "genus(nim(2))", "[1/2, *]"]
    {
        let alone = format!("${}$", latex(&eval(value)));
        let table = latex(&eval(&format!("table((a, b) -> {value}, [{value}], [{value}])")));
        assert_eq!(table.matches(&alone).count(), 3, "{table}");
    }
    assert!(!latex(&eval("table((a, b) -> \"*2\", [1], [\"1/2\"])")).contains('$'));

    let report = latex(&eval("solve(domineering(2, 3) + ^)"));
    for value in ["value(domineering(2, 3) + ^)", "value(domineering(2, 3))", "^", "5/4"] {
        assert!(report.contains(&format!("& ${}$", latex(&eval(value)))), "{value}: {report}");
    }
    assert!(latex(&eval("solve(over)")).contains("value & $\\mathbf{over}$"));
    assert!(latex(&eval("genus_table(kayles, 5)")).contains(&format!("${}$", latex(&eval("genus(kayles(5))")))));
}

#[test]
fn a_value_that_is_cut_short_begins_as_the_whole_does() {
    let long = "{{9|8}, {9|{8|7}}|{-1/2|-5/2}} + {5|{1|-1/4}} + {3|-2}";
    let report = latex(&eval(&format!("solve(search(value({long})) + domineering(2, 2))")));
    let start = report
        .split('$')
        .filter_map(|piece| piece.strip_suffix(" \\ldots"))
        .next_back()
        .unwrap_or_else(|| panic!("{report}"));
    assert!(start.len() > 30 && latex(&eval(&format!("value({long})"))).starts_with(start), "{start}");
}

#[test]
fn a_table_too_large_for_a_page_is_parted_and_loses_no_cell() {
    let table = latex(&eval("table((a, b) -> 1000 * a + b, 1..100, 1..30)"));
    let (mut cells, mut columns) = (0, Vec::new());
    for line in table.lines().filter_map(|line| line.strip_suffix(" \\\\")) {
        let (heading, rest) = line.split_once(" & ").unwrap();
        let numbers: Vec<u32> = rest.split(" & ").map(|cell| cell.parse().unwrap()).collect();
        match heading.parse::<u32>() {
            Ok(row) => {
                assert_eq!(numbers, columns.iter().map(|column| 1000 * row + column).collect::<Vec<_>>());
                cells += numbers.len();
            }
            Err(_) => columns = numbers,
        }
    }
    assert_eq!(cells, 3000);
    assert!(table.matches("\\begin{tabular}").count() > 3);
}
