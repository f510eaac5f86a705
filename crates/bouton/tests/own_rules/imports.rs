//! `import`, with files that a reader makes up.

use std::collections::HashMap;

use bouton::{Error, Session, Setup};

use super::eval;

fn with_files(files: &[(&str, &str)]) -> Session {
    let files: HashMap<String, String> = files.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    Session::default()
        .with_files(move |name| files.get(name).cloned().ok_or_else(|| Error::input(format!("there is no {name}"))))
}

fn complaint(files: &[(&str, &str)], program: &str) -> String {
    with_files(files).eval(program).unwrap_err().render(false)
}

#[test]
fn a_file_is_found_beside_its_importer_and_prints_nothing() {
    let files = [("a/lib/b", "\u{feff}import 'c'\r\n7\r\nf(n) = n + k\r\n"), ("a/lib/c", "k = 10; 8")];
    let mut shown = Vec::new();
    let show = |answer: bouton::Answer| {
        shown.push(answer.to_string());
        Ok(())
    };
    with_files(&files).run("a/main", "1; import \"lib/b\"; f(2)", show).unwrap();
    assert_eq!(shown, ["1", "12"]);
    assert!(with_files(&files).eval("import 'a/lib/b'").unwrap().is_none());
    let solved = with_files(&files).solve("nim(3); import 'a/lib/c'", false).unwrap();
    assert!(solved.to_string().contains("nim(3)"));
}

#[test]
fn a_file_runs_once_in_a_program() {
    let files = [("count", "n = n + 1"), ("./count", "n = n + 1"), ("a", "import 'count'"), ("b", "import './count'")];
    let session = &mut with_files(&files);
    assert_eq!(eval(session, "n = 0; import 'a'; import 'b'; import 'a'; n"), "1");
    assert_eq!(eval(session, "import 'a'; n"), "2");
}

#[test]
fn names_like_v_are_read_as_all_the_files_bind_them() {
    let files = [("binds", "v = 5"), ("uses", "x = v*2"), ("local", "f(v) = v*2")];
    for (program, expected) in [
        ("import 'binds'; v*2", "10"),
        ("import 'binds'; import 'uses'; x", "10"),
        ("v = 4; import 'uses'; x", "8"),
        ("import 'uses'; x", "v*2"),
        ("import 'local'; import 'uses'; [f(3), x, v*3]", "[6, v*2, v*3]"),
    ] {
        assert_eq!(eval(&mut with_files(&files), program), expected, "{program}");
    }
}

#[test]
fn an_error_is_at_its_own_file_and_line() {
    let files = [
        ("run", "x = 1\nf(n) = 1 / n"),
        ("syntax", "\n\nx = )"),
        ("bare", "\n1 / 0"),
        ("lacks", "x = 1\nimport 'nothing'"),
        ("a", "import 'b'"),
        ("b", "\nimport 'a'"),
    ];
    for (program, cause, place) in [
        ("import 'run'; f(0)", "division by zero", "run:2:8"),
        ("1 / 0; import 'syntax'", "expected a value", "syntax:3:5"),
        ("import 'bare'", "division by zero", "bare:2:1"),
        ("import 'lacks'", "there is no nothing", "lacks:2:1"),
        ("import 'a'", "import one another: a → b → a", "b:2:1"),
    ] {
        let text = complaint(&files, program);
        assert!(text.contains(cause) && text.contains(place), "{program}: {text}");
    }
}

#[test]
fn imports_without_end_are_refused() {
    for text in ["import 'deeper/a'", "import 'one/a'; import 'other/a'"] {
        let error = Session::default().with_files(move |_| Ok(text.into())).eval(text).unwrap_err();
        assert!(error.to_string().contains("a program imports at most"), "{error}");
    }
}

#[test]
fn a_record_holds_what_its_program_imports() {
    let files = [("rules", "import 'takes'; r = subtraction(takes)"), ("takes", "takes = [1, 2]")];
    let mut play = with_files(&files).play(Setup::new("import 'rules'; r(9)")).unwrap();
    play.enter("take 1").unwrap();
    for session in [with_files(&[files[0], ("takes", "takes = [1, 5]")]), Session::default()] {
        let again = session.replay(&play.record()).unwrap();
        assert_eq!((again.moves(), again.record()), (play.moves(), play.record()));
    }
}
