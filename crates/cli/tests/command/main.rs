//! The `bouton` command, run as its users run it.

mod discover;
mod draw;
mod interface;
mod limits;
mod manual;
mod nash;
mod play;
mod prove;
mod quotient;
mod reading;
#[cfg(unix)]
mod records;
mod sequence;
#[cfg(unix)]
mod signals;
mod solve;
mod sweep;
#[cfg(target_os = "linux")]
mod terminal;
mod unfinished;
#[cfg(unix)]
mod writing;

use std::process::{Command, Output};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn bouton(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bouton"));
    command.args(arguments);
    command
}

fn run(arguments: &[&str]) -> Output {
    bouton(arguments).output().unwrap()
}

fn stdout(arguments: &[&str]) -> String {
    let output = run(arguments);
    assert!(output.status.success(), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    assert!(output.stderr.is_empty(), "{arguments:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn json(arguments: &[&str]) -> serde_json::Value {
    serde_json::from_str(&stdout(&[arguments, &["--json"]].concat())).unwrap()
}

/// Asserts the exit status, and that the message names the cause.
fn fails(arguments: &[&str], status: i32, cause: &str) {
    let output = run(arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{arguments:?}: {message}");
    assert!(message.contains(cause), "{arguments:?}: {message}");
}

/// A path in a folder that is removed at the end of the test.
fn scratch(folder: &tempfile::TempDir, name: &str) -> String {
    folder.path().join(name).to_str().unwrap().into()
}

fn assert_is_svg(picture: &str) {
    assert!(roxmltree::Document::parse(picture).unwrap().root_element().has_tag_name("svg"));
}
