//! Multiplies random 64-bit nimbers with bouton and with the `nimber` crate, checks that the products agree, and
//! prints the speeds as JSON. With `--check` it times nothing.

// The kernel stands alone, so the benchmark need not build the rest of the library.
#[allow(dead_code)]
#[path = "../../../crates/base/src/number/nimber_word.rs"]
mod nimber_word;

use std::hint::black_box;
use std::time::{Duration, Instant};

use nimber::FiniteNimber;

const PAIRS: usize = 4096;
const TIME_FOR_EACH: Duration = Duration::from_secs(1);

/// Products a second, in the quickest pass over the pairs.
fn rate<T, P>(pairs: &[[T; 2]], multiply: impl Fn(&T, &T) -> P) -> f64 {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < TIME_FOR_EACH {
        let pass = Instant::now();
        for [a, b] in black_box(pairs) {
            black_box(multiply(a, b));
        }
        best = best.min(pass.elapsed());
    }
    pairs.len() as f64 / best.as_secs_f64()
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1976);
    let words: Vec<[u64; 2]> = (0..PAIRS).map(|_| [random.u64(..), random.u64(..)]).collect();
    let nimbers: Vec<[FiniteNimber; 2]> = words.iter().map(|pair| pair.map(FiniteNimber::from)).collect();
    for (&[a, b], [x, y]) in words.iter().zip(&nimbers) {
        assert_eq!(FiniteNimber::from(nimber_word::nim_product(a, b)), x * y, "the products of {a} and {b} differ");
    }
    if std::env::args().any(|argument| argument == "--check") {
        return println!("{{\"agreed\": {PAIRS}}}");
    }
    let (ours, theirs) = (rate(&words, |&a, &b| nimber_word::nim_product(a, b)), rate(&nimbers, |x, y| x * y));
    println!(
        "{{\"agreed\": {PAIRS}, \"bouton\": {ours:.0}, \"nimber\": {theirs:.0}, \"ratio\": {:.1}}}",
        ours / theirs
    );
}
