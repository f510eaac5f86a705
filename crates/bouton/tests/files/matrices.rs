//! Payoff tables and Gambit's files.

use bouton::{CsvHints, Format, Session};
use itertools::Itertools;

/// The names and then the cells, from the table that `nash` shows; or the error.
fn read_with(text: &str, hints: CsvHints) -> String {
    let session = Session::default();
    let report = match session.matrix_game("f", text, hints).and_then(|game| game.one_equilibrium()) {
        Ok(report) => report,
        Err(error) => return error.to_string(),
    };
    let json: serde_json::Value =
        serde_json::from_str(&report.render(Format::Json, session.limits()).unwrap()).unwrap();
    let [rows, columns] = ["rows", "columns"]
        .map(|side| json[side].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect_vec());
    let shown = report.to_string().replace('*', "").replace(", ", ":");
    let lines = shown.lines().skip_while(|line| !line.trim().starts_with("--")).skip(1).take(rows.len());
    let pair = |cell: &str| match cell.strip_prefix('-') {
        _ if cell.contains(':') => cell.to_string(),
        Some(loss) => format!("{cell}:{loss}"),
        None => format!("{cell}:{}{cell}", if cell == "0" { "" } else { "-" }),
    };
    let cells = lines.map(|line| line.split_whitespace().tail(columns.len()).map(pair).join(" ")).join(" | ");
    format!("{} / {} = {cells}", rows.join("+"), columns.join("+"))
}

fn hints(decimal_comma: Option<bool>, row_labels: Option<bool>, column_labels: Option<bool>) -> CsvHints {
    let mut hints = CsvHints::default();
    (hints.decimal_comma, hints.row_labels, hints.column_labels) = (decimal_comma, row_labels, column_labels);
    hints
}

fn all_read_as(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(read_with(text, CsvHints::default()), expected, "{text:?}");
    }
}

fn all_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let message = read_with(text, CsvHints::default());
        assert!(message.starts_with('f') && message.contains(cause), "{text:?}: {message}");
    }
}

#[test]
fn both_versions_of_nfg_list_the_first_players_strategies_fastest() {
    all_read_as(
        "R1+R2+R3 / C1+C2 = 1:2 0:0 | -1/2:1/4 30:1/50 | 1:2 5:1/2",
        &[
            "NFG 1 R \"\" { \"A\" \"B\" } { 3 2 }\n1 2 -1/2 0.25 1 2 0 0 3e1 2E-2 +5. .5",
            "\u{feff}\r\nNFG 1 D \"a \\\"b\\\" {\"{\"A\"\"B\"}{3 2}\"a\r\ncomment\"\r\n1 2 -2/4 1/4 1 2 0 0 3.0e+1 .02 5 0.5\r\n",
            r#"NFG 1 R "" {"" ""} {{"" "" ""} {"" ""}} "" {{"x" 1, 2} {"" -1/2 1/4} {"" 30, 1/50,} {"" 5,.5} {"" 9 9}} 1 2 1 0 3 4"#,
        ],
    );
    all_read_as(
        r#"say "no"+a\b+c\ / x (1)+x (2) = 0:0 0:0 | 0:0 0:0 | 0:0 0:0"#,
        &[r#"NFG 1 R "" {"A" "B"} {{"say \"no\"" "a\b" "c\\"} {"x" "x"}} {} 0 0 0 0 0 0"#],
    );
}

#[test]
fn a_bad_nfg_file_is_refused_with_the_place() {
    all_refused(&[
        ("NFG 2 R", "line 1, column 5: expected the version"),
        ("NFG 1 R \"t\"\n { \"A\" \"B\" \"C\" } { 1 1 1 } 0 0", "line 2, column 31: expected the payoff of player 3"),
        ("NFG 1 R \"\" {} {}", "from 1 to 32 players, not 0"),
        ("NFG 1 R \"\" {\"A\" \"B\" \"C\"} {999 999 999}", "at most 8,000,000 payoffs"),
        ("NFG 1 R \"t", "column 9: this quote is never closed"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {2 0}", "at least one row and one column"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {99999999999 99999999999}", "at most 4,000,000 cells"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {2 1} 1 2", "ends after 1 of the 2 × 1 cells"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {1 1} 1 2 3", "expected the end of the file"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {1 1} 1,5 2", "found `,`"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {1 1} 1/0 2", "no denominator 0"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {1 1} 1e999999999 2", "exponent of at most"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {1 1} {{\"\" 1 2}} 2", "from 0 to 1, and found `2`"),
        ("NFG 1 R \"\" {\"A\" \"B\"} {1 1} {{\"\" 1 2 3}} 1", "after the outcome's 2 payoffs"),
        ("EFG 2 R \"\"", "game tree"),
    ]);
}

#[test]
fn plain_numbers_are_a_zero_sum_game() {
    all_read_as(
        "R1+R2 / C1+C2 = 3/2:-3/2 -1:1 | 0:0 2000:-2000",
        &[
            "1.5,-1\n0,2000",
            "\u{feff}1.5, −1,\r\n\r\n0, 2e3,\r\n,,\r\n",
            "3/2;-1\r0;2.00E+03\r",
            "1,5;-1\n0;2.000",
            "1.5\t-1\n0\t2000",
            "1,5;-1\n0;2 000",
            "1,5 -1\n0 2000",
            "# a 2 by 2 game\n1.5e+00 -1\n0 2e+03",
            "  1.5  -1\n    0  2000\n",
            "sep=;\n1,5;-1\n0;2000",
            "A game; the first\n\n,1.5,-1\n,0,\"2,000\"\n\nSource: a book",
        ],
    );
    all_read_as("R1 / C1 = 7:-7", &["7"]);
    all_read_as("R1+R2 / C1 = 1:-1 | 2:-2", &["1\n2\n"]);
    all_read_as("R1 / C1+C2 = 1:-1 2:-2", &["1,2", "1;2"]);
}

#[test]
fn labels_are_found_above_and_beside_the_payoffs() {
    all_read_as(
        "Up+Down / Left+Right = 3:2 0:-1 | 5/2:0 2:4",
        &[
            ",Left,Right\nUp,\"3,2\",\"0,-1\"\nDown,\"2.5,0\",\"2,4\"",
            "Row\\Column,Left,Right\nUp,(3, 2),(0, -1)\nDown,[2.5,0],(2 4)",
            ", Left, Right\nUp, \"3, 2\", \"0, -1\"\nDown, \"2.5, 0\", \"2, 4\"",
            "Left,Right\nUp,3|2,0|-1\nDown,5/2|0,2|4",
            "Title, with a comma\nYear,2024\n\n,Left,Right\nUp,(3;2),(0;-1)\nDown,(2.5;0),(2;4)",
            ";Left;Right\nUp;(3; 2);(0; -1)\nDown;\"2,5; 0\";2, 4",
            ",,Bob,\n,,Left,Right\nAnn,Up,\"3, 2\",\"0, -1\"\n,Down,\"2.5, 0\",\"2, 4\"",
            "\tLeft\tRight\nUp\t3,2\t0,-1\nDown\t2.5,0\t2,4",
        ],
    );
    let cells = "5:-5 6:-6 | 7:-7 8:-8";
    all_read_as(&format!("a+b / C1+C2 = {cells}"), &["a,5,6\nb,7,8", "Title\na,5,6\nb,7,8"]);
    all_read_as(&format!("R1+R2 / x+y = {cells}"), &["x,y\n5,6\n7,8"]);
    all_read_as(&format!("0+1 / 0+1 = {cells}"), &[",0,1\n0,5,6\n1,7,8"]);
    all_read_as(&format!("10+20 / x+y = {cells}"), &[",x,y\n10,5,6\n20,7,8"]);
    all_read_as(&format!("a+b / 10+20 = {cells}"), &[",10,20\na,5,6\nb,7,8"]);
    all_read_as(&format!("a+b / 1+more = {cells}"), &[",1,more\na,5,6\nb,7,8"]);
    all_read_as(&format!("1+2 / V1+V2 = {cells}"), &["\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 7 8"]);
    all_read_as(&format!("$1+$2 / 5%+9% = {cells}"), &[",5%,9%\n$1,5,6\n$2,7,8"]);
    all_read_as(&format!("a;+b / x+y = {cells}"), &[";x;y\n\"a;\";5,0;6\nb;7,0;8,0"]);
    all_read_as("R1+R2 / 0+1 = 1:2 3:4 | 5:6 7:8", &["0,1\n\"(1, 2)\",\"(3, 4)\"\n\"(5, 6)\",\"(7, 8)\""]);
    all_read_as("10+20 / 10+20 = 1:2 3:4 | 5:6 7:8", &["Price,10,20\n10,(1;2),(3;4)\n20,(5;6),(7;8)"]);
}

#[test]
fn a_bad_or_ambiguous_table_is_refused_with_the_place() {
    all_refused(&[
        ("", "no game"),
        (",a,b\nx,1,2\ny,3,4\nTotal,4,6", "the last row, `Total`, may hold totals"),
        (",a,b,SUM\nx,1,2,3\ny,3,4,7", "the last column, `SUM`, may hold totals"),
        ("a,b\nc,d", "no payoffs"),
        ("1,2,3\n\n4,5", "line 3, column 3: the table is ragged"),
        ("1,2\n3,4,5", "line 1, column 3: the table is ragged"),
        (",a,b,c\nx,1,2\ny,3,4", "line 2, column 4: the table is ragged"),
        ("1,2\n3,", "line 2, column 2: the cell is empty"),
        ("1,,2\n3,,4", "line 1, column 2: the cell is empty"),
        ("a,1,2\nb,,", "line 2, column 2: the cell is empty"),
        (",2\n3,4", "line 1, column 1: the cell is empty"),
        ("x,2\n3,4", "line 1, column 1: `x` is no payoff"),
        ("1,2\n3,NaN", "`NaN` is no payoff"),
        ("1,2\nx,y\n3,4", "`x` is no payoff"),
        ("\"1,2,3\",\"4,5,6\"", "payoffs of 3 players"),
        ("(1,2,3),(4,5,6)", "payoffs of 3 players"),
        ("(1,2),(3,4)\n(5,6),7", "line 2, column 2: `7` is one payoff"),
        ("\"3,3\",\"0,5\"\n\"5,0\",1", "may be a pair of payoffs or a decimal"),
        ("3,3;0,5\n5,0;1,1", "may be the pair (3, 3) or the number 33/10"),
        ("1.250;2\n3;4", "may be the number 5/4 or the number 1250"),
        ("\"1,200\",\"2,500\"", "may be the number 1200 or the pair (1, 200)"),
        ("1.5;2,5\n3;4", "points and commas"),
        ("3;3,0;5\n5;0,1;1", "parted by `;` or by `,`"),
        ("1,2\n3,4\n\n5,6\n7,8", "one table or two"),
        ("x,a,b\n1,5,6\n2,7,8\n3,0,0", "names of the rows"),
        ("A\n1,2\n\nB\n3,4", "line 4, column 1: something else begins"),
        ("2 2\n\n3 0\n5 1\n\n3 5\n0 1", "line 6, column 1: a blank row parts two blocks"),
        ("2 2\n3 0\n5 1", "the size of the table"),
        ("0,1,2\n3,-1,-3\n-2,4,-1", "names of the columns"),
        ("0,3,-1\n1,-2,4", "names of the rows"),
        ("Price,10,20\nLow,1,2\nHigh,3,4", "names of the columns"),
        (",C,C,D,D\nC,3,3,0,5\nD,5,0,1,1", "not every column has its own label"),
        (",C,D\nC,3,0\n,3,5\nD,5,1\n,0,1", "not every row has its own label"),
        ("s1,s2,u1,u2\n1,1,3,3\n1,2,0,5\n2,1,5,0\n2,2,1,1", "one cell of the game"),
        ("5%,2%\n3,0", "`5%` may be a label or a payoff"),
        ("(5),2\n(3),0", "`(5)` may be a label or a payoff"),
        ("NA,2\n5 kg,0", "`NA` may be a label or a payoff"),
        ("$5,$2\n$3,$1\n3,0", "may be a label or a payoff"),
        ("1,000,2,000\n3,000,4,000", "`000` may be a payoff, or the end"),
        ("100 200;300 400", "may be the number 100200 or the pair (100, 200)"),
        ("3,3 0,5\n5,0 1,1", "may be the pair (3, 3) or the number 33/10"),
        (",a,b,Row min\nx,1,2,1\ny,3,4,3", "may hold totals"),
        ("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5", "Matrix Market"),
        ("R$ 5;2\nR$ 3;0", "`R$ 5` may be a label or a payoff"),
        ("USD 5,2\nUSD 3,0", "`USD 5` may be a label or a payoff"),
        ("3 3,0 5\n5 0,1 1", "no payoffs"),
        ("3 3\t0 5\n5 0\t1 1", "no payoffs"),
        ("[3, 0]\n[5, 1]", "a pair, or a row of payoffs"),
        ("# A\n3 0\n5 1\n# B\n3 5\n0 1", "one table or two"),
        ("3,0\n5,1\n---\n3,5\n0,1", "one table or two"),
        (",C_1,C_2,D_1,D_2\nC,3,3,0,5\nD,5,0,1,1", "two may hold the payoffs of one strategy"),
        ("X,L,R\n1,5,6\n2,7,8", "names of the rows"),
        ("Strategy,1,2\na,3,4\nb,5,6", "names of the columns"),
    ]);
}

#[test]
fn hints_settle_what_a_file_leaves_open() {
    let mark = |comma| hints(Some(comma), None, None);
    assert_eq!(read_with("3,3;0,5", mark(false)), "R1 / C1+C2 = 3:3 0:5");
    assert_eq!(read_with("3,3;0,5", mark(true)), "R1 / C1+C2 = 33/10:-33/10 1/2:-1/2");
    let labels = |rows, columns| hints(None, Some(rows), Some(columns));
    assert_eq!(read_with(",2\n3,4", labels(true, true)), "3 / 2 = 4:-4");
    assert_eq!(read_with("1,2\n3,4", labels(false, true)), "R1 / 1+2 = 3:-3 4:-4");
    assert_eq!(read_with("1,2\n3,4", labels(true, false)), "1+3 / C1 = 2:-2 | 4:-4");
}

#[test]
fn no_scrap_of_text_makes_a_reader_panic() {
    let pieces =
        ["1", "-2.5", ",", ",", ";", "\n", "\n", "\t", " ", "\"", "(", ")", "é", "{", "}", "\\", "0", "/", "#"];
    let mut rng = fastrand::Rng::with_seed(0);
    for round in 0..3000 {
        let scrap: String = (0..rng.usize(..14)).map(|_| rng.choice(pieces).unwrap()).collect();
        let text = if round % 8 == 0 { format!("NFG 1 R \"\" {{\"\" \"\"}} {{{scrap}") } else { scrap };
        let mut hint = || rng.choice([None, None, None, Some(false), Some(true)]).unwrap();
        let outcome = read_with(&text, hints(hint(), hint(), hint()));
        assert!(outcome.starts_with('f') || outcome.contains(" = "), "{text:?}: {outcome}");
    }
}

#[test]
fn mean_may_be_the_second_of_two_strategies() {
    all_read_as(
        "Nice+Mean / Nice+Mean = 3:3 0:5 | 5:0 1:1",
        &[",Nice,Mean\nNice,\"3,3\",\"0,5\"\nMean,\"5,0\",\"1,1\""],
    );
}

/// The equilibria of a game as JSON, or the error.
fn solved(text: &str, profiles: bool) -> Result<serde_json::Value, String> {
    let (session, mut hints) = (Session::default(), CsvHints::default());
    hints.profiles = profiles;
    let report =
        session.matrix_game("f", text, hints).and_then(|game| game.equilibria()).map_err(|error| error.to_string())?;
    let json: serde_json::Value =
        serde_json::from_str(&report.render(Format::Json, session.limits()).unwrap()).unwrap();
    Ok(json["equilibria"].clone())
}

/// A row for each profile of a 2 × 3 × 2 game, with the first player's strategy changing fastest.
fn profile_rows(row: impl Fn([usize; 3], [String; 3]) -> String) -> String {
    let payoffs = |at: usize| [0, 1, 2].map(|player| format!("{}.5", (3 * at + player + 2).pow(3) % 37));
    (0..12).map(|at| row([at % 2, at / 2 % 3, at / 6], payoffs(at))).join("\n")
}

#[test]
fn a_row_for_each_profile_is_the_game_of_its_nfg_file() {
    let nfg = format!(r#"NFG 1 R "" {{"A" "B" "C"}} {{2 3 2}} {}"#, profile_rows(|_, payoffs| payoffs.join(" ")));
    let expected = solved(&nfg, false).unwrap();
    let worded = profile_rows(|[a, b, c], payoffs| format!("a{a},b{b},c{c},{}", payoffs.join(",")));
    let numbered = profile_rows(|[a, b, c], payoffs| format!("{a},{b},{c},{}", payoffs.join(",")));
    let indexed = worded.lines().enumerate().map(|(at, line)| format!("{at},{line}")).join("\n");
    for text in [
        worded.clone(),
        format!("\u{feff}A game\r\n\r\nA,B,C,A,B,C\r\n{}\r\n,,,,,\r\nSource: a book", worded.replace('\n', "\r\n")),
        worded.replace(',', ";").replace('.', ","),
        worded.replace(',', "\t"),
        worded.replace(',', " "),
        format!(",A,B,C,x,y,z\n{indexed}"),
        format!("s1,s2,s3,u1,u2,u3\n{numbered}"),
    ] {
        assert_eq!(solved(&text, false).as_ref(), Ok(&expected), "{text:?}");
    }
    assert_eq!(solved(&numbered, true), Ok(expected));
    all_read_as("C+D / C+D = 3:3 0:5 | 5:0 1:1", &["C,C,3,3\nD,D,1,1\nC,D,0,5\nD,C,5,0"]);

    let without_last = |rows: &str| rows.lines().take(11).join("\n");
    all_refused(&[
        (&numbered, "each row may be a strategy, or a profile"),
        (&without_last(&worded), "no row has the profile `a1`, `b2`, `c1`"),
        (&format!("s1,s2,s3,u1,u2,u3\n{}", without_last(&numbered)), "no row has the profile `1`, `2`, `1`"),
        (&format!("{worded}\na0,b0,c0,1,2,3"), "line 13, column 1: line 1 has this profile too"),
        (&worded.replacen("a1", "A1", 1), "line 2, column 1: no other row has the strategy `A1`"),
        (&worded.replace('\n', ",7\n"), "line 1, column 1: this row names 3 strategies, and has 4 cells after them"),
        (&worded.replacen("8.5", "$8", 1), "line 1, column 4: `$8` is no payoff"),
        (&worded.replacen("8.5", "", 1), "line 1, column 4: the cell is empty"),
        (&format!("A,B,C,payoff B,payoff A,payoff C\n{worded}"), "`payoff B` stands where the payoffs of `A` belong"),
    ]);
}
