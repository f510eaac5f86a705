//! The files of `bouton play`.

use serde_json::{Value, json};

use super::writing::Desk;

pub const READS_A_FILE: &str = r#"{"format":"bouton play","version":1,"game":"node_kayles(read_graph(\"g.dot\"))","first":"human","second":"human","moves":[]}"#;

fn moves(record: &str) -> Value {
    serde_json::from_str::<Value>(record).unwrap()["moves"].take()
}

#[test]
fn an_unfinished_game_is_saved_over_only_by_itself() {
    let desk = Desk::new();
    let start = "bouton play 'subtraction(1, 2)(9)' --second human";
    desk.run(&format!("echo 1 | {start} --save game; echo 2 | {start} --save other"));
    desk.refuses(&format!("{start} --save game"), "`bouton play --replay game --save game` goes on", "game");
    desk.refuses("bouton play --replay other --save game", "unfinished game", "game");
    desk.ends(&format!("printf '2\\nsave game\\n' | {start}"), 0, "unfinished game");
    assert_eq!(moves(&desk.read("game")), json!(["take 1"]));

    desk.run("printf '2\\nsave game\\nsave ./game\\n1\\n' | bouton play --replay game");
    assert_eq!(moves(&desk.read("game")), json!(["take 1", "take 2", "take 1"]));
    desk.run("printf '2\\n2\\n1\\n' | bouton play --replay game --save game");
    desk.run(&format!("echo 2 | {start} --save game"));
    assert_eq!(moves(&desk.read("game")), json!(["take 2"]));
}

#[test]
fn a_record_holds_its_graphs_and_no_more_of_their_files() {
    for (file, text, game) in [
        ("g.dot", "graph { /* private */ z; \"it's, a-b\" -- 7; 7 -- z; lone }", "node_kayles(read_graph(\"g.dot\"))"),
        ("g.dot", "digraph { c -> b -> a; c -> a; a -> d }", "r = read_graph; token(r(\"g\" + \".dot\"), \"c\")"),
        ("g.g6", "D~{\nDQc\n", "sum([node_kayles(g) for g in read_graphs(\"g.g6\")])"),
    ] {
        let desk = Desk::new();
        desk.write(file, text);
        let position = desk.run(&format!("bouton eval '{game}'"));
        let shown = desk.run(&format!("bouton play '{game}' --first random --second random --save game"));
        assert!(shown.starts_with(position[..position.len().min(40)].trim_end()), "{position}{shown}");
        assert!(!desk.read("game").contains("private"));
        assert_eq!(desk.run(&format!("echo changed > {file}; bouton play --replay game")), shown);
        assert_eq!(desk.run(&format!("rm {file}; bouton play --replay game --json")), desk.read("game"));
    }
}

#[test]
fn a_record_reads_only_the_files_that_are_allowed() {
    let desk = Desk::new();
    desk.write("g.dot", "graph { secret -- b }");
    desk.write("old", READS_A_FILE);
    for line in
        ["bouton play --replay old", "yes | bouton play --replay old", "bouton play --replay old --allow-read x"]
    {
        assert_eq!(desk.ends(line, 2, "would read the file \"g.dot\""), "");
    }
    desk.ends("bouton play --replay old", 2, "--allow-read g.dot");
    assert!(desk.run("bouton play --replay old --allow-read ./g.dot --save old").contains("secret"));
    assert!(desk.run("rm g.dot; bouton play --replay old").contains("secret"));
}

#[test]
fn a_record_holds_its_imports_and_asks_for_any_other() {
    let desk = Desk::new();
    desk.run("mkdir lib; echo 'import \"takes\"; r = subtraction(takes)' > lib/rules; echo 'takes = 1..2' > lib/takes");
    let shown = desk.run("bouton play 'import \"lib/rules\"; r(9)' --first random --second random --save game");
    assert_eq!(desk.run("echo 'takes = [5]' > lib/takes; bouton play --replay game"), shown);
    desk.write("old", &READS_A_FILE.replace("node_kayles(", "import 'lib/rules'; node_kayles("));
    desk.ends("bouton play --replay old", 2, "would read the file \"lib/rules\"");
}
