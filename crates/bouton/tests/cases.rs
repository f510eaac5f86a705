//! The tables under `cases/`: a program, a tab, and what it prints or `error: ` and a part of the message.

use bouton::{Error, ErrorKind, Limits, Session};

fn has_cause(error: &Error, expected: &str) -> bool {
    expected.strip_prefix("error: ").is_some_and(|cause| error.to_string().contains(cause))
}

fn check(table: &str) {
    let cases: Vec<_> = table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert!(!cases.is_empty());
    let mut failures = Vec::new();
    for case in cases {
        let (program, expected) = case.split_once('\t').unwrap();
        assert!(!matches!(expected.trim_end(), "error" | "error:"), "{program}: write `error: ` and the cause");
        let got = match Session::new(Limits::default().with_threads(2)).eval(program) {
            Ok(answer) => answer.unwrap().to_string(),
            Err(error) if error.kind() == ErrorKind::Input && has_cause(&error, expected) => continue,
            Err(error) => error.render(false),
        };
        if got != expected {
            failures.push(format!("{program}\n  expected {expected}\n  got      {got}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

macro_rules! tables {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            check(include_str!(concat!("cases/", stringify!($name), ".tsv")));
        }
    )*};
}

tables!(
    language,
    heaps,
    edges,
    own,
    own_edges,
    own_rules,
    own_tools,
    lab,
    many_heaps,
    measures,
    sprouts,
    matrix,
    matrix_edges,
    family,
    discovery,
    values,
    values_published,
    partizan,
    graphs,
    graph_games,
    loopy,
    misere,
    misere_edges,
    faults,
    forms,
    peers,
    prove,
    prove_edges,
    discover,
    written,
    go,
    go_edges,
    surreal,
    surreal_edges,
    operators
);
