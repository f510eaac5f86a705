//! Every parser of the library, on seeded mutations of good input.

use std::time::Duration;

use bouton::{Checkpoint, Format, Limits, Result, Session, Sweep, host};
use fastrand::Rng;

use super::{effort, limits, survives};

const ROUNDS: u32 = 2000;
const AWKWARD: &[&str] = &[
    "0",
    "-1",
    "255",
    "65536",
    "4294967296",
    "18446744073709551615",
    "99999999999999999999999",
    "1e999",
    "1/0",
    "\u{feff}",
    "\r",
    "\n",
    "\t",
    " ",
    "\0",
    "é",
    "∗",
    "𝟘",
    "\"",
    "'",
    "\\",
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    "|",
    ",",
    ";",
    "*",
    "-",
    "null",
];

fn mutated(samples: &[impl AsRef<[u8]>], random: &mut Rng) -> Vec<u8> {
    let pick = |random: &mut Rng| samples[random.usize(..samples.len())].as_ref();
    let stretch = |bytes: &[u8], random: &mut Rng| {
        let start = random.usize(..=bytes.len());
        start..bytes.len().min(start + random.usize(..=1 << random.clone().u8(..5)))
    };
    let mut bytes = pick(random).to_vec();
    for _ in 0..random.u8(1..4) {
        let mut place = stretch(&bytes, random);
        let other = pick(random);
        let new = match random.u8(..8) {
            0 => Vec::new(),
            1 => (0..place.len()).map(|_| random.u8(..)).collect(),
            2 => bytes[place.clone()].repeat(random.choice([2, 3, 300]).unwrap()),
            3 | 4 => other[stretch(other, random)].to_vec(),
            5 => AWKWARD[random.usize(..AWKWARD.len())].into(),
            // A changed digit leaves the syntax whole, and so reaches what comes after the parser.
            _ => match (place.start..bytes.len()).find(|&index| bytes[index].is_ascii_digit()) {
                Some(digit) => {
                    place = digit..digit + 1;
                    AWKWARD[random.usize(..7)].bytes().chain([]).take(random.choice([1, 99]).unwrap()).collect()
                }
                None => continue,
            },
        };
        bytes.splice(place, new);
    }
    bytes
}

fn fuzz_bytes(samples: &[impl AsRef<[u8]>], read: impl Fn(Session, &[u8]) -> Result<()>) {
    let (limits, mut random) = (limits(), Rng::with_seed(effort().into()));
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..ROUNDS * effort() {
        let bytes = mutated(samples, &mut random);
        let what = format!("{:?}", String::from_utf8_lossy(&bytes));
        survives(&what, &limits, Limits::time_out, Duration::from_millis(5), || {
            match read(Session::new(limits.clone()), &bytes) {
                Ok(()) => accepted += 1,
                Err(error) => refused += usize::from(!error.render(false).is_empty()),
            }
        });
    }
    assert!(accepted > 0 && refused > 0, "{accepted} accepted and {refused} refused");
}

fn fuzz(samples: &[&str], read: impl Fn(Session, &str) -> Result<()>) {
    fuzz_bytes(samples, |session, bytes| read(session, &String::from_utf8_lossy(bytes)));
}

fn shown(mut session: Session, program: &str) -> Result<()> {
    let Some(answer) = session.eval(program)? else { return Ok(()) };
    drop(answer.svg(session.limits()));
    [Format::Text, Format::Json, Format::Latex].iter().try_for_each(|&to| answer.render(to, session.limits()).map(drop))
}

/// Whatever text one of these functions accepts gives something that prints as a program for the same thing.
fn fuzz_notation(functions: &[&str], samples: &[&str]) {
    fuzz(samples, |mut session, text| {
        let escaped: String = text.chars().map(|letter| letter.escape_unicode().to_string()).collect();
        let mut made = functions.iter().map(|function| session.eval(&format!("it = {function}('{escaped}'); it")));
        let first = made.next().unwrap();
        let printed = made.fold(first, Result::or)?.unwrap().render(Format::Text, session.limits())?;
        match session.eval(&printed) {
            Ok(again) => assert_eq!(again.unwrap().render(Format::Text, session.limits())?, printed),
            Err(error) => {
                assert!(session.limits().check().is_err() || error.to_string().contains("nest"), "{printed}: {error}")
            }
        }
        shown(session, "solve(it)").or(Ok(()))
    });
}

#[test]
fn the_language() {
    let tables = [
        include_str!("../cases/language.tsv"),
        include_str!("../cases/values.tsv"),
        include_str!("../cases/loopy.tsv"),
        include_str!("../cases/own.tsv"),
        include_str!("../cases/surreal.tsv"),
    ];
    let cases = tables.iter().flat_map(|table| table.lines()).filter_map(|line| Some(line.split_once('\t')?.0));
    fuzz(&cases.chain(host::catalogue().map(|entry| entry.example)).collect::<Vec<_>>(), shown);
}

#[test]
fn the_books_notation() {
    let samples = [
        "{2^*||1|-1}",
        "+-{1,{2|0}}",
        "-1/2v3*2",
        "1Tiny(2)",
        "^[2]",
        "^<3>",
        "±(↑∗, 0)",
        "a{1||a|0}",
        "over & under",
        "{0|*,pass}",
        "5over",
    ];
    fuzz_notation(&["game"], &samples);
}

#[test]
fn grids_and_rows() {
    let functions = [
        "domineering",
        "amazons",
        "clobber",
        "konane",
        "nogo",
        "col",
        "hex",
        "turning_corners",
        "ruler",
        "toads_and_frogs",
        "toppling_dominoes",
        "fission",
        "queens",
        "king_dirt",
        "fox_and_geese",
        "elephants_and_rhinos",
    ];
    let samples = ["..#|...|#..", "x..|#.o", "XO\r\nox", "x..|.o.|..x", "TT|TH", "THTH", "tt.ff", "lrer", "l.r"];
    functions.chunks(4).for_each(|some| fuzz_notation(some, &samples));
}

#[test]
fn graphs_and_pictures_as_text() {
    fuzz_notation(&["graph"], &["a-b, b->c, d", "0-1-2-0", "'New York'->'it''s', x-x"]);
    fuzz_notation(&["hackenbush"], &["BRG", "0-1:B, 1-2:R, 2-2:G", "0-a:B; a-'b, \"c':R"]);
    fuzz_notation(&["sprouts"], &["0*3.AB|0.AB", "0.1a1a+12", "0.0.AB.}AB.}]!"]);
    fuzz_notation(&["brussels_sprouts"], &["4*2.8|3"]);
}

#[test]
fn go_boards_and_records() {
    let samples = [
        "bbbbw|bo..w|bbbww",
        "bbww\r\nbo.w\r\nbb#w",
        "(;GM[1]SZ[4]KM[6.5]AB[aa:ad][ba]AW[da:dd]SQ[aa][da];B[bb];W[cb](;B[])(;B[cc]C[a \\] note]))",
        "(;SZ[3:2]HA[2]AB[aa][ab]AW[ca][cb]PL[W];W[tt];AE[aa]TB[ba]TW[bb])",
    ];
    fuzz_notation(&["go"], &samples);
}

#[test]
fn misere_forms_and_rules_of_board_games() {
    fuzz_notation(&["misere_game"], &["*[2#0]", "{*, *2, {*2, *3}}", "*[(2#1)32_2]", "*4"]);
    fuzz(&["xo -> .x", "..|.? -> ##|#?", "x?|.o -> .?|xx"], |session, rule| {
        let escaped: String = rule.chars().map(|letter| letter.escape_unicode().to_string()).collect();
        shown(session, &format!("solve(board_game(orientations('{escaped}'))('xo.|..x'))"))
    });
}

#[test]
fn codes() {
    let samples = ["0.137", ".07", "4.7", "0.3F", "0.30[3]", "?.?7"];
    fuzz(&samples, |mut session, code| session.sequence(code)?.advance(Some(40)));
    fuzz(&samples, |session, code| Sweep::new([code])?.run(Some(40), session.limits(), |_, _| Ok(())));
}

#[test]
fn graph_files() {
    let samples = [
        "strict digraph G { a -> b -> {c d} [dir=none]; subgraph s { \"x\" + \"y\":p:n } /* note */ <b> -> 1.5 }",
        "graph { node [shape=box]; a -- b // note\n b -- c }",
        ">>graph6<<DQc\n~??~?????\n",
        ":Fa@x^\n&DI?AO?\n",
        "Title\n\nSource;Target;Type\n\"a b\";c;Directed\nc;d;Undirected\n",
        "(0, 1) (1, 1) {'weight': 2}\n0 1 2.5\n",
        "\"from\" \"to\"\n\"1\" a #b # note\n\"2\" #b NA\n",
        ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n",
        "c note\np edge 3 2\ne 1 2\ne 2 3\n",
        "0: 1, 2\n1: 0\n",
        "a-b, b->c # note\n'd e'\n",
    ];
    fuzz(&samples, |session, text| {
        let text = text.to_string();
        let options = ["", "", "", ", 'matrix'", ", 'adjlist'", ", 'header'", ", [1, 2]", ", ['a', 'b']"];
        let program = format!("read_graphs('file'{})", options[text.len() % options.len()]);
        shown(session.with_files(move |_| Ok(text.clone())), &program)
    });
}

#[test]
fn matrix_files() {
    let samples = [
        "NFG 1 R \"Title\" { \"A\" \"B\" } { 2 2 }\n\"note\"\n1 1 0 2 1/2 2.5 -1e2 0",
        "NFG 1 R \"\" { \"A\" \"B\" }\n{ { \"a\" \"b\" } { \"c\" } }\n\"\"\n{ { \"x\" 1, 2 } { \"y\\\"\" 3, 4 } }\n2 0",
        "Title\n\n,Left,Right\nUp,\"3, 3\",\"0, 5\"\nDown,\"5, 0\",\"1, 1\"\n",
        "sep=;\r\n0,5;-1\r\n1/3;2,5E+03\r\n",
        "(1, 2)\t[3; 4]\n5|6\t7|8\n",
        "\"V1\" \"V2\"\n\"1\" 3 0\n\"2\" 5 1\n",
        "2;2\n\n1 000;0\n5;$1\n",
        "NFG 1 R \"\" { \"A\" \"B\" \"C\" } { 2 1 2 }\n1 0 2 0 1 1 2 2 0 1 0 3",
        "A,B,C,pay A,pay B,pay C\nu,l,x,1,0,2\nu,l,y,0,1,1\nd,l,x,2,2,0\nd,l,y,1,0,3\n",
    ];
    fuzz(&samples, |session, text| {
        let game = session.matrix_game("file", text, Default::default())?;
        drop((game.svg(), game.one_equilibrium()));
        game.equilibria()?.render(Format::Latex, session.limits()).map(drop)
    });
}

#[test]
fn checkpoints() {
    let saved = [10, 300].map(|heaps| {
        let mut session = Session::default();
        let mut run = session.sequence("0.6").unwrap();
        run.advance(Some(heaps)).unwrap();
        run.checkpoint().unwrap().split_last_chunk::<4>().unwrap().0.to_vec()
    });
    // With its checksum made right, the damage gets past the first test.
    fuzz_bytes(&saved, |mut session, body| {
        let mut run = session.sequence("0.6")?;
        run.resume(&[body, &crc32fast::hash(body).to_le_bytes()].concat())?;
        run.advance(Some(600))?;
        run.report().map(drop)
    });
}

#[test]
fn checkpoints_of_a_search() {
    const QUESTION: &str = "[outcome(clobber(3, 4)), grundy(cram(4, 5))]";
    let mut session = Session::default();
    let checkpoint = session.checkpoint(Checkpoint::EMPTY).unwrap();
    session.eval(QUESTION).unwrap();
    let block = checkpoint.take_new_bytes();
    fuzz_bytes(&[&block[16..]], |mut session, records| {
        let length = (records.len() as u64).to_le_bytes();
        let sums = [&length, records].map(|bytes| crc32fast::hash(bytes).to_le_bytes());
        session.checkpoint(&[Checkpoint::EMPTY, &length, sums.as_flattened(), records].concat())?;
        session.eval(QUESTION).map(drop)
    });
}

#[test]
fn certificates() {
    let subtraction = r#"{"format":"bouton period certificate","version":1,"game":{"subtraction":[1,3,4]},"preperiod":0,"period":7,"values":[0,1,0,1,2,3,2]}"#;
    fuzz(&[subtraction, include_str!("../../../verify/tests/fixtures/kayles.v1.certificate.json")], |session, text| {
        session.verify(text).map(drop)
    });
    fuzz(&[include_str!("../fixtures/wythoff.v1.certificate.json")], |session, text| session.verify(text).map(drop));
}

#[test]
fn certificates_of_a_window_and_of_a_strategy() {
    let mut samples = vec![include_str!("../../../verify/tests/fixtures/0.7146.v2.certificate.json").to_string()];
    for program in ["nim(1, 2)", "clobber(2, 3) + 1/2", "misere(kayles(4))"] {
        let keep = |text: Option<String>| Ok(text).map(|text| samples.extend(text));
        Session::default().solve_with_certificate(program, false, keep).unwrap();
    }
    fuzz_bytes(&samples, |session, bytes| session.verify(&String::from_utf8_lossy(bytes)).map(drop));
}

#[test]
fn records_and_typed_moves() {
    let record = include_str!("../fixtures/marienbad.v1.play.json");
    fuzz(&[record], |session, text| session.replay(text)?.review().map(drop));
    let typed = ["heap 1: take 2", "2 from 3", "take two flags", "leave 1 and 4", "1 4 5", "a1-a2", "part 2: b1 to b2"];
    fuzz(&typed, |session, text| {
        let games = ["nim(3, 4, 5)", "kayles(7)", "kayles(2) + domineering(2, 2)", "nim(10**30)"];
        session.play(bouton::Setup::new(games[text.len() % games.len()]))?.enter(text)
    });
}
