//! Sprouts in play, where spots keep their numbers, and other moves that are said in the words of their pictures.

use bouton::{Play, Session, Setup};
use serde_json::Value;

fn after(game: &str, moves: &[&str]) -> Play {
    let mut play = Session::default().play(Setup::new(game)).unwrap();
    moves.iter().for_each(|text| play.enter(text).unwrap());
    play
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn spots_keep_their_numbers_and_an_unlisted_line_replays() {
    let play = after("sprouts(5)", &["join 4 and 2", "loop at 3 around 5"]);
    assert_eq!(play.picture(2), "  region: (1) (4 6a 2 6b) (3b 7a)\n  region inside (3a 7b): (5)");
    let again = Session::default().replay(&play.record()).unwrap();
    assert_eq!((again.record(), again.picture(2)), (play.record(), play.picture(2)));
}

#[test]
fn a_line_is_drawn_in_any_part_of_a_sum() {
    let play = after("misere(sprouts(2) + sprouts(3))", &["part 2: loop at 1 around 3"]);
    assert_eq!(play.narration(0), "1. You: part 2: loop from 1 around 3");
    let play = after("nim(1) + brussels_sprouts(2)", &["part 2: 2c-1a"]);
    assert_eq!(play.narration(0), "1. You: part 2: join 2c to 1a");
}

#[test]
fn records_with_the_old_numbers_replay_on_paper() {
    for record in include_str!("fixtures/sprouts.v1.play.jsonl").lines() {
        let play = Session::default().replay(record).unwrap();
        let (old, new) = (json(record), json(&play.record()));
        assert_eq!((&new["winner"], play.played()), (&old["winner"], old["moves"].as_array().unwrap().len()));
        // A game that begins under way has no sheet.
        assert_eq!(play.scene(0, false).unwrap().contains(r#""kind":"sheet""#), !old["game"].to_string().contains('|'));
        assert_eq!(Session::default().replay(&play.record()).unwrap().record(), play.record());
    }
}

#[test]
fn a_record_keeps_which_pin_fell() {
    let mut play = after("kayles(5)", &[]);
    play.enter_by("take 1, leave 1 and 3", 1).unwrap();
    let again = Session::default().replay(&play.record()).unwrap();
    assert_eq!(again.scene(0, false).unwrap(), play.scene(0, false).unwrap());
}

#[test]
fn a_move_without_a_name_of_its_own_is_told_and_typed_in_words() {
    let cases = [
        ("mem(10)", "take 3"),
        ("r_wythoff(2)(3, 2)", "leave 2 and 0"),
        ("cutcake(3, 4)", "leave 3×1 and 3×3"),
        ("arc_kayles(grid(2, 2))", "remove 1 and 3"),
        ("king_dirt(\"..|ox\")", "b2-a1"),
    ];
    for (game, words) in cases {
        assert_eq!(after(game, &[words]).narration(0), format!("1. You: {words}"));
    }
}
