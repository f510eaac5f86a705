//! Pupils' rules, held against the same rules written in Rust.

use bouton_wasm::Engine;
use serde_json::{Value, json};

const FLAGS: &[&str] = &["number of flags left"];
const RACE: &[&str] = &["total so far"];
const START: &[&str] = &["number of counters at the start"];
const NIM: &[&str] = &["first heap", "second heap", "third heap"];

type OfOne = fn(i64) -> bool;
type OfTwo = fn(i64, i64) -> bool;
type OfThree = fn(i64, i64, i64) -> bool;

fn positions(heaps: usize) -> Vec<Vec<i64>> {
    let triples = (1..216).map(|index| vec![index / 36, index / 6 % 6, index % 6]);
    if heaps == 1 { (1..100).map(|n| vec![n]).collect() } else { triples.collect() }
}

fn reply(text: &str, meanings: &[&str]) -> Value {
    let request = json!({ "op": "rule", "text": text, "meanings": meanings, "positions": positions(meanings.len()) });
    let mut reply = Value::Null;
    Engine::default().serve(request.to_string().as_bytes(), &mut |text| reply = serde_json::from_str(text).unwrap());
    reply
}

fn words(reply: &Value) -> Vec<&str> {
    reply["done"].as_array().into_iter().flatten().map(|reading| reading["words"].as_str().unwrap()).collect()
}

/// Each of the rules, which ` | ` parts, has one reading, and that is `truth`.
fn faults(meanings: &[&str], rules: &str, truth: impl Fn(&[i64]) -> Option<bool>) -> Vec<String> {
    let expected = json!(positions(meanings.len()).iter().map(|position| truth(position)).collect::<Vec<_>>());
    let fault = |rule: &str| {
        let reply = reply(rule, meanings);
        let is_right = words(&reply).len() == 1 && reply["done"][0]["says"] == expected;
        (!is_right).then(|| format!("{rule}: {:?} {}", words(&reply), reply["error"]["message"]))
    };
    rules.split(" | ").filter_map(fault).collect()
}

#[test]
fn rules_for_one_heap_are_read_as_they_are_meant() {
    let cases: &[(_, _, OfOne)] = &[
        (
            FLAGS,
            "a multiple of 4 | Multiples of four. | n = 0 mod 4 | n ≡ 0 (mod 4) | n mod 4 = 0 | n % 4 == 0 | 4, 8, 12, … | \
             4 8 12... | 4, 8, 12 and so on | 4,8,12,16 etc. | it's in the 4 times table | x is divisible by 4 | 4n | \
             the number of flags left is a multiple of 4 | there are a multiple of 4 flags left | n = 4k | \
             4 divides n | n/4 is a whole number | n ÷ 4 has no remainder | n can be divided by 4 | 0 = n mod 4 | \
             n is even and n / 2 is even | A position is lost when n is a multiple of 4 | numbers divisible by 4 | \
             the remainder when n is divided by 4 is 0 | n in [4 * k for k in 0..30] | multiples of 4 are lost | \
             every fourth number | n is congruent to 0 modulo 4 | n divides by 4 | 4|n | a multiple of 4 is left",
            |n| n % 4 == 0,
        ),
        (
            FLAGS,
            "1 more than a multiple of 4 | one more than a multiple of four | a multiple of 4 plus 1 | 4n - 3 | \
             n - 1 is a multiple of 4 | n-1 is divisible by 4 | n = 4k + 1 for some k | 1, 5, 9, … flags | n = 1 mod 4 | \
             3 less than a multiple of 4 | n leaves a remainder of 1 when divided by 4 | n + 3 mod 4 = 0 | n = -3 mod 4",
            |n| n % 4 == 1,
        ),
        (
            FLAGS,
            "n mod 7 is 0 or 2 | n = 0 or 2 mod 7 | a remainder of 0 or 2 on dividing by 7 | 2, 7, 9, 14, 16, … | \
             n mod 7 = 0 or n mod 7 = 2 | n mod 7 in {0, 2} | 0 or 2 more than a multiple of 7 | n = 7k or 7k + 2 | \
             a multiple of 7 or 2 more than a multiple of 7 | n mod 7 is even and less than 3",
            |n| matches!(n % 7, 0 | 2),
        ),
        (
            RACE,
            "100 - n is a multiple of 11 | 1, 12, 23, …, 89 | 89, 78, 67, … | one hundred minus the total is divisible by 11 | \
             (100 − n) mod 11 = 0 | totals of 1, 12, 23, 34, 45, 56, 67, 78 and 89 | n = 100 - 11k | \
             100 minus a multiple of 11 | a multiple of 11 away from 100",
            |n| n % 11 == 1,
        ),
        (START, "starting heaps that are powers of 2 | n = 2^k | 1, 2, 4, 8, … | bit_count(n) = 1", |n| {
            n & (n - 1) == 0
        }),
        (START, "Fibonacci numbers | n is in the Fibonacci sequence | 1, 2, 3, 5, 8, 13, …", |n| {
            [1, 2, 3, 5, 8, 13, 21, 34, 55, 89].contains(&n)
        }),
        (START, "2, 3, 4, 6, 8, 11, 15, 21, …", |n| [2, 3, 4, 6, 8, 11, 15, 21, 29, 40, 55, 76].contains(&n)),
        (FLAGS, "square numbers | 1, 4, 9, 16, … | n is a perfect square | n = k^2", |n| n.isqrt().pow(2) == n),
        (FLAGS, "n is not 1 or 2 | n is neither 1 nor 2 | n > 2 | 3 or more | n is not in [1, 2] | 2 < n <= 99", |n| {
            n > 2
        }),
        (FLAGS, "n is not a power of 3 | n isn't a power of three", |n| 81 % n != 0),
        (FLAGS, "odd numbers except 5 | n is odd but not 5 | n is odd and n ≠ 5", |n| n % 2 == 1 && n != 5),
        (FLAGS, "n mod 6 = 3 or n = 1", |n| n % 6 == 3 || n == 1),
        (FLAGS, "n ends in 0 or 5 | the last digit is 0 or 5", |n| n % 5 == 0),
    ];
    let faults =
        cases.iter().flat_map(|(meanings, rules, truth)| faults(meanings, rules, |heaps| Some(truth(heaps[0]))));
    assert_eq!(faults.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn rules_for_several_heaps_are_read_as_they_are_meant() {
    let of_two: &[(_, OfTwo)] = &[
        (
            "a = b | a and b are equal | both heaps are the same size | b is a | the difference is 0 | the same number of counters in both heaps",
            |a, b| a == b,
        ),
        ("a = b or a is not a power of 2", |a, b| a == b || ![1, 2, 4].contains(&a)),
        ("b is a - 1 | a is one more than b | the first heap is 1 more than the second heap", |a, b| a == b + 1),
        ("a is a multiple of b", |a, b| (0..6).any(|times| a == times * b)),
        ("a mod 2 + b mod 2 = 2 | a and b are both odd | a is odd and b is odd", |a, b| a % 2 + b % 2 == 2),
        ("a / b = 2", |a, b| b > 0 && a == 2 * b),
    ];
    let of_three: &[(_, OfThree)] = &[
        (
            "a xor b xor c = 0 | the nim-sum is zero | nim sum 0 | a ^ b ^ c == 0 | c is a ⊕ b | xor(a, b, c) == 0 | \
             every binary column has an even number of ones",
            |a, b, c| a ^ b == c,
        ),
        ("a + b + c is even | the total is even | (a + b + c) mod 2 = 0", |a, b, c| (a + b + c) % 2 == 0),
        ("a = b = c | all three heaps are equal", |a, b, c| a == b && b == c),
        ("if the largest heap is at most 1 then the total is odd, otherwise the nim-sum is 0", |a, b, c| {
            a ^ b ^ c == i64::from(a.max(b).max(c) <= 1)
        }),
    ];
    let two = of_two.iter().flat_map(|(rules, truth)| faults(NIM, rules, |p| (p[2] == 0).then(|| truth(p[0], p[1]))));
    let three = of_three.iter().flat_map(|(rules, truth)| faults(NIM, rules, |p| Some(truth(p[0], p[1], p[2]))));
    assert_eq!(two.chain(three).collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn a_rule_with_two_meanings_gets_both() {
    let cases = [
        (NIM, "two equal heaps", ["a is equal to b", "a is equal to b or a is equal to c or b is equal to c"]),
        (RACE, "100 - n mod 11 = 0", ["100 − (n mod 11) is 0", "(100 − n) mod 11 is 0"]),
        (
            RACE,
            "a multiple of 11 less than 100",
            ["n is 100 minus a multiple of 11", "n is a multiple of 11 and n is less than 100"],
        ),
        (FLAGS, "n = 2^n - 1", ["n is equal to (2 to the power n) − 1", "n is 1 less than a power of 2"]),
        (NIM, "a = b mod 3", ["a is equal to b mod 3", "a is b more than a multiple of 3"]),
        (
            FLAGS,
            "n = 1 or n is even and n > 9",
            ["n is 1 or (n is even and n is more than 9)", "(n is 1 or n is even) and n is more than 9"],
        ),
        (
            START,
            "2, 3, 5, 8, …",
            [
                "n is one of 2, 3, 5, 8, 13, 21, … (each is the sum of the two before)",
                "n is one of 2, 3, 5, 8, 12, 17, … (each gap is 1 more than the last)",
            ],
        ),
    ];
    for (meanings, rule, expected) in cases {
        assert_eq!(words(&reply(rule, meanings)), expected);
    }
    assert!(
        words(&reply("n is a multiple of 2 and 3", FLAGS)).contains(&"n is a multiple of 2 and n is a multiple of 3")
    );
}

#[test]
fn what_cannot_be_read_gets_a_reason_and_no_verdict() {
    let cases = [
        (FLAGS, "the blue ones", "I do not know “blue”"),
        (RACE, "the number left is a multiple of 11", "could not read"),
        (FLAGS, "n + 1", "true or false"),
        (FLAGS, "1, 7, 8, 30, …", "how the list goes on"),
        (FLAGS, "n < 1,000", "I do not know “000”"),
        (FLAGS, "n / 0 = 1", "when I read it as “n ÷ 0 is 1”"),
        (FLAGS, "", "could not read"),
        (FLAGS, &"n = 1 or n > 2 and ".repeat(7)[..128], "too many ways"),
        (FLAGS, &"(".repeat(500), "at most 120"),
    ];
    for (meanings, rule, reason) in cases {
        let reply = reply(rule, meanings);
        assert!(
            reply["error"]["message"].as_str().is_some_and(|message| message.contains(reason)),
            "{rule}: {:?} {}",
            words(&reply),
            reply["error"]
        );
    }
}

/// What is shown as the reading of a random rule is itself a rule, and one of its readings is the same.
#[test]
fn the_words_of_a_reading_say_what_it_does() {
    let subjects = ["n", "n + 1", "100 - n", "n mod 5", "2n", "n - 1 mod 3", "n / 2"];
    let properties =
        ["odd", "not prime", "3 or 4", "a multiple of 3", "over 7", "1 mod 4", "not a power of 2", "not 1 or 2"];
    let mut seed = 1901usize;
    let mut pick = |choices: &[&'static str]| {
        seed = seed * 48271 % 2_147_483_647;
        choices[seed % choices.len()]
    };
    for _ in 0..40 {
        let [first, second] = [(); 2].map(|()| format!("{} is {}", pick(&subjects), pick(&properties)));
        let rule = format!("{first} {} {second}", pick(&["and", "or", "unless"]));
        let readings = reply(&rule, FLAGS);
        for reading in readings["done"].as_array().unwrap_or_else(|| panic!("{rule}: {readings}")) {
            let again = reply(reading["words"].as_str().unwrap(), FLAGS);
            let is_same = |other: &Value| other["says"] == reading["says"];
            assert!(
                again["done"].as_array().is_some_and(|all| all.iter().any(is_same)),
                "{rule}: {}",
                reading["words"]
            );
        }
    }
}

#[test]
fn any_string_of_words_gets_readings_or_a_reason() {
    let words = "n is a multiple of 4 0 -1 99999999999999999999 mod or and not unless ( ) , … = < + - * / | ^ k for some \
                 the heaps first all equal sum power 2 prime than more é ' \\ [ ] {";
    let (words, mut random) = (words.split(' ').collect::<Vec<_>>(), fastrand::Rng::with_seed(120));
    let rules = ["n is a multiple of 4", "n mod 7 = 0 or 2", "1 , 5 , 9 , …", "the first heap = the second heap"];
    let is_read = |_: &u32| {
        let mut rule: Vec<_> = random.choice(rules).unwrap().split(' ').collect();
        for _ in 0..random.u8(1..4) {
            let place = random.usize(..rule.len());
            rule.splice(place..place + random.usize(..2), [*random.choice(&words).unwrap()]);
        }
        let reply = reply(&rule.join(" "), if rule.contains(&"heap") { NIM } else { FLAGS });
        assert!(reply["done"].is_array() || reply["error"]["message"].is_string(), "{rule:?}: {reply}");
        reply["done"].is_array()
    };
    assert!((1..1000).contains(&(0..1000).filter(is_read).count()));
}
