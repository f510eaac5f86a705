//! Files that could be read as another game, and their bytes as text.

use std::fs;

use super::{fails, json, run, scratch, stdout};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/files");

#[test]
fn each_file_is_read_as_its_own_game_or_refused_with_a_remedy() {
    let table = fs::read_to_string(format!("{FOLDER}/expected.tsv")).unwrap();
    for line in table.lines().filter(|line| !line.starts_with('#')) {
        let [name, holds, rule] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let (file, is_graph) = (format!("{FOLDER}/{name}"), holds.starts_with("graph"));
        let program = format!("read_graph({file:?})");
        let command = if is_graph { ["eval", &program] } else { ["nash", &file] };
        let output = run(&command);
        if rule == "or refuse" && output.status.code() == Some(2) {
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(message.contains(&format!("{name}, line")) && message.contains("help:"), "{message}");
        } else if is_graph {
            assert_eq!(stdout(&command), stdout(&["eval", holds]), "{name}");
        } else {
            let (read, expected) = (json(&command), json(&["eval", holds]));
            for field in ["row", "column", "payoffs"] {
                let of = |list: &serde_json::Value| {
                    list.as_array()
                        .unwrap()
                        .iter()
                        .map(|one| one[field].to_string().replace('"', ""))
                        .collect::<Vec<_>>()
                };
                assert_eq!(of(&read["equilibria"]), of(&expected), "{name}");
            }
        }
    }
}

#[test]
fn a_refused_file_is_read_once_its_remedy_is_given() {
    for (name, remedy, edges) in [
        ("person.csv", "'header'", "ann-bob, bob-cy"),
        ("adjmat_np.txt", "'matrix'", "0-1, 1-2, 2-3"),
        ("nx_adj.txt", "'adjlist'", "0-1, 0-2, 0-3"),
    ] {
        let program = format!("read_graph({:?}, {remedy})", format!("{FOLDER}/{name}"));
        assert_eq!(stdout(&["eval", &program]), format!("graph({edges:?})\n"));
    }
    let pairs = json(&["nash", &format!("{FOLDER}/space_pairs.txt"), "--decimal", "point"]);
    assert_eq!(pairs["equilibria"][0]["payoffs"], serde_json::json!(["1", "1"]));
}

#[test]
fn a_name_is_one_vertex_however_its_accents_and_spaces_were_saved() {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "names.csv");
    fs::write(&file, "from,to\nZoë,Le Mans\nLe\u{a0}Mans,Zoe\u{308}\n").unwrap();
    assert_eq!(stdout(&["eval", &format!("vertices(read_graph({file:?}))")]), "[\"Zoë\", \"Le Mans\"]\n");
}

#[test]
fn no_reader_takes_a_byte_that_is_not_utf8() {
    let folder = tempfile::tempdir().unwrap();
    let file = scratch(&folder, "latin");
    fs::write(&file, b"# one\r\n# M\xf6ller\n1").unwrap();
    let program = format!("read_graph({file:?})");
    for command in [
        &["run", &file][..],
        &["nash", &file],
        &["sweep", &file],
        &["verify", &file],
        &["play", "--replay", &file],
        &["eval", &program],
    ] {
        fails(command, 2, "latin, line 2, column 4: this byte is not UTF-8");
        fails(command, 2, "save the file as UTF-8");
    }
}
