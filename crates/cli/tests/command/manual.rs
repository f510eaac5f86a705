//! The manual's examples, and the scripts under `examples/`.

use std::fs;

use super::{ROOT, stdout};

#[test]
fn the_manual_shows_what_the_command_prints() {
    trycmd::TestCases::new().case(format!("{ROOT}/README.md")).case(format!("{ROOT}/docs/*.md"));
}

#[test]
fn every_example_script_holds_and_is_in_the_index() {
    let index = fs::read_to_string(format!("{ROOT}/examples/README.md")).unwrap();
    let paths = fs::read_dir(format!("{ROOT}/examples")).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "bouton")).collect();
    assert!(!scripts.is_empty());
    for script in scripts {
        let name = script.file_name().unwrap().to_str().unwrap();
        assert!(index.contains(&format!("({name})")), "{name} is not in the index");
        assert!(fs::read_to_string(&script).unwrap().contains("\nassert "), "{name} asserts nothing");
        stdout(&["run", script.to_str().unwrap()]);
    }
}

#[test]
fn the_page_on_adding_a_game_shows_all_of_that_game() {
    let page = fs::read_to_string(format!("{ROOT}/docs/extending.md")).unwrap();
    let code: Vec<_> = page.split("```rust\n").skip(1).map(|block| block.split_once("```").unwrap().0).collect();
    let game = fs::read_to_string(format!("{ROOT}/crates/heap-games/src/euclid.rs")).unwrap();
    assert_eq!(code.concat(), game);
}

#[test]
fn every_link_in_the_manual_leads_somewhere() {
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let others = ["README.md", "ARCHITECTURE.md", "examples/README.md"].map(|name| format!("{ROOT}/{name}").into());
    let anchor =
        |line: &str| line.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && c != '-', "");
    for page in docs.chain(others).filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| target.contains(['.', '#']) && !target.contains([':', ' '])) {
            let (file, heading) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(file.exists(), "{page:?}: {target}");
            let has_heading =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line)[1..] == *heading);
            assert!(heading.is_empty() || has_heading(fs::read_to_string(file).unwrap()), "{page:?}: {target}");
        }
    }
}
