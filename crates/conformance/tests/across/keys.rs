//! Keys may be stored, so they must not change with the machine, the build or what was asked before.

use bouton_conformance::in_lab;

use crate::position;

fn key(program: &str) -> Option<Vec<u64>> {
    in_lab(|lab| position(program, lab).key())
}

#[test]
fn a_key_is_the_ending_rule_the_name_and_the_states() {
    let name = |text: &[u8; 8]| u64::from_le_bytes(*text);
    assert_eq!(key("nim(3, 5)").unwrap(), [0, 3, name(b"nim\0\0\0\0\0"), 2, 0, 3, 0, 5]);
    assert_eq!(key("misere(nim(2**64))").unwrap(), [1, 3, name(b"nim\0\0\0\0\0"), 1, 0, u64::MAX, 9, 0, 1]);
    assert_eq!(key("cram(\".#|..\")").unwrap(), [0, 13, name(b"cram(\".."), name(b"|..\")\0\0\0"), 1, 0, 0x301]);
}

#[test]
fn a_key_does_not_depend_on_the_session() {
    let rule = "k = 3; rule = n -> [n - j for j in 1..k if j <= n]";
    for game in ["{3 | 1 || *2} - domineering(2, 3)", "geography(grid(2, 3), 0)", "with_pass(impartial(rule)(7))"] {
        let later = in_lab(|lab| {
            position("{5|^} + clobber(2, 3)", lab).value(lab).unwrap();
            position(&format!("{rule}; {game}"), lab).key().unwrap()
        });
        assert_eq!(key(&format!("{rule}; {game}")), Some(later), "{game}");
    }
}

#[test]
fn games_that_print_alike_or_pack_alike_have_different_keys() {
    let games = [
        "k = 2; impartial(n -> [n - j for j in 1..k if j <= n])(7)",
        "k = 3; impartial(n -> [n - j for j in 1..k if j <= n])(7)",
        "domineering(\"..|##\")",
        "domineering(\"..\")",
        "-domineering(\"..\")",
        "cram(\"..\")",
        "token(path(3), 1)",
        "token(cycle(3), 1)",
        "with_pass(nim(1))",
        "with_pass(with_pass(nim(1)))",
        "subtraction(1, 2)(4)",
        "subtraction(1, 3)(4)",
    ];
    let keys: std::collections::HashSet<_> = games.iter().map(|game| key(game).unwrap()).collect();
    assert_eq!(keys.len(), games.len());
}
