//! Files as people and other programs write them: each is read as its own game, or refused with the cause.

mod edge_lists;
mod formats;
mod matrices;

use bouton::Session;

/// What `read_graphs` gives for a file with further `arguments`, or the error and its hint.
fn graphs(name: &str, text: &str, arguments: &str) -> String {
    let text = text.to_string();
    let mut session = Session::default().with_files(move |_| Ok(text.clone()));
    match session.eval(&format!("read_graphs({name:?}{}{arguments})", if arguments.is_empty() { "" } else { ", " })) {
        Ok(graphs) => graphs.unwrap().to_string(),
        Err(error) => format!("{error}; {}", error.hint().unwrap_or_default()),
    }
}

#[track_caller]
fn holds_with(text: &str, arguments: &str, edges: &str) {
    let expected = format!("[graph({edges:?})]");
    assert_eq!(graphs("g", text, arguments), expected, "{text}");
    let from_windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n"));
    assert_eq!(graphs("g", &from_windows, arguments), expected, "{text}");
    assert_eq!(Session::default().eval(&expected).unwrap().unwrap().to_string(), expected);
}

#[track_caller]
fn holds(text: &str, edges: &str) {
    holds_with(text, "", edges);
}

fn all_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        let message = graphs("g", text, "");
        assert!(message.starts_with('g') && message.contains(cause), "{text:?}: {message}");
    }
}
