//! The engine against the definition, and against itself.

use base::error::ErrorKind;
use base::isa::Isa;
use codes::heap_rule::OctalCode;
use verify::certificate;

use super::splitting::Method;
use super::*;

fn octal(code: &str) -> HeapRule {
    HeapRule::Octal(OctalCode::parse(code).unwrap())
}

/// The values by the definition, with none of the engine's code.
fn by_definition(rule: &HeapRule, heaps: usize) -> Vec<u32> {
    let mut values: Vec<u32> = Vec::new();
    let mut seen_by = vec![usize::MAX; 1 << 17];
    for heap in 0..heaps {
        let mut see = |value: u32| seen_by[value as usize] = heap;
        match rule {
            HeapRule::Subtraction(takes) => {
                takes.iter().filter(|&&take| take <= heap as u64).for_each(|&take| see(values[heap - take as usize]));
            }
            HeapRule::UnequalSplit => (1..heap.div_ceil(2)).for_each(|part| see(values[part] ^ values[heap - part])),
            HeapRule::Octal(code) => {
                for (take, &digit) in code.digits().iter().enumerate().take(heap + 1) {
                    let rest = heap - take;
                    if (digit & 1 != 0 && rest == 0) || (digit & 2 != 0 && rest > 0) {
                        see(values[rest]);
                    }
                    if digit & 4 != 0 {
                        (1..=rest / 2).for_each(|part| see(values[part] ^ values[rest - part]));
                    }
                }
            }
        }
        values.push(seen_by.iter().take_while(|&&by| by == heap).count() as u32);
    }
    values
}

fn sought(rule: &HeapRule, heaps: Option<usize>) -> GrundySequence {
    let mut sequence = GrundySequence::new(rule.clone());
    sequence.seek_period(heaps, &Limits::default()).unwrap();
    sequence
}

fn reopened(rule: HeapRule, bytes: &[u8], limits: &Limits) -> Result<GrundySequence> {
    let (values, _) = checkpoint::read(&rule, bytes, limits)?;
    GrundySequence::resumed(rule, values, limits)
}

/// The least period that `values` prove, by trying every one.
fn provable_period(rule: &HeapRule, values: &[u32]) -> Option<Period> {
    let theorem = Theorem::of(rule)?;
    (1..values.len()).find_map(|period| {
        let last_break = (0..values.len() - period).rfind(|&heap| values[heap] != values[heap + period]);
        let period = Period { preperiod: last_break.map_or(0, |heap| heap + 1), period };
        (theorem.heaps_to_prove(period) <= values.len()).then_some(period)
    })
}

/// Holds values, period, bound and certificate against `heaps` values by the definition.
fn assert_period_is_exact(rule: &HeapRule, heaps: usize) {
    let limits = Limits::default();
    let expected = by_definition(rule, heaps);
    let mut sequence = sought(rule, Some(heaps));
    assert_eq!(sequence.period(), provable_period(rule, &expected), "{rule:?}");
    if let (Some(period), Some(needed)) = (sequence.period(), sequence.heaps_to_prove()) {
        assert_eq!(sequence.len(), needed, "{rule:?}");
        assert_eq!(sought(rule, Some(needed)).period(), Some(period), "{rule:?}");
        let short = sought(rule, Some(needed - 1));
        assert_eq!((short.period(), short.len()), (None, needed - 1), "{rule:?}");
        let text = certificate::write(
            rule,
            (period.preperiod as u64, period.period as u64),
            None,
            sequence.values().take(period.first_repeat()),
        );
        assert_eq!(certificate::verify(&text, &limits).unwrap().period, period.period as u64, "{rule:?}");
    }
    sequence.extend_to(heaps, &limits).unwrap();
    assert!(sequence.values().eq(expected), "{rule:?}");
}

#[test]
fn every_code_of_three_digits_gets_exactly_the_provable_period() {
    for whole in [0, 4] {
        for digits in 0..0o1000 {
            assert_period_is_exact(&octal(&format!("{whole}.{digits:03o}")), 1200);
        }
    }
}

#[test]
fn subtraction_games_get_exactly_the_provable_period() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..300 {
        let mut takes = Vec::new();
        for _ in 0..random.usize(1..8) {
            let first = random.u64(1..=[6, 40, 300][round % 3]);
            takes.extend(first..first + if round % 2 == 0 { 1 } else { random.u64(1..300) });
        }
        takes.sort_unstable();
        takes.dedup();
        assert_period_is_exact(&HeapRule::Subtraction(takes), 3000);
    }
}

#[test]
fn subtraction_games_may_have_many_and_large_takes() {
    let mut random = fastrand::Rng::with_seed(4);
    assert_kernels_agree(&HeapRule::Subtraction((1..5000).filter(|_| random.u8(..10) == 0).collect()), 12_000);
    let long_run = sought(&HeapRule::Subtraction((1..=70_000).collect()), None);
    assert_eq!(long_run.period(), Some(Period { preperiod: 0, period: 70_001 }));
    assert!(long_run.values().eq((0..140_001).map(|heap| heap % 70_001)));
    let out_of_reach = sought(&HeapRule::Subtraction(vec![1, u64::MAX]), Some(1000));
    assert_eq!((out_of_reach.len(), out_of_reach.period()), (1000, None));
}

#[test]
fn a_few_equal_values_are_no_period() {
    for heaps in 0..8 {
        let sequence = sought(&octal("0.4"), Some(heaps));
        assert_eq!((sequence.len(), sequence.period()), (heaps, None));
    }
}

/// Every instruction set with each kernel, and the best one on two threads as well.
fn setups() -> impl Iterator<Item = (Tuning, Limits)> {
    let machines = Isa::available().map(|isa| (isa, 1)).chain([(Isa::best(), 2)]);
    machines.flat_map(|(isa, threads)| {
        [None, Some(Method::Marking), Some(Method::Dense), Some(Method::Sparse)]
            .map(|forced| (Tuning { isa, forced, work_before_threads: 0.0 }, Limits::default().with_threads(threads)))
    })
}

fn assert_kernels_agree(rule: &HeapRule, heaps: usize) {
    let expected = by_definition(rule, heaps);
    for (tuning, limits) in setups() {
        // With no search for a period, the kernels compute every heap.
        let mut sequence = GrundySequence { tuning, no_proof_before: usize::MAX, ..GrundySequence::new(rule.clone()) };
        sequence.extend_to(heaps, &limits).unwrap();
        let first_wrong = (0..heaps).find(|&heap| sequence.get(heap) != expected[heap]);
        assert_eq!(first_wrong, None, "{rule:?} with {tuning:?} on {} threads", limits.threads());
    }
}

fn random_code(random: &mut fastrand::Rng, digits: usize) -> HeapRule {
    let whole = if random.u8(..4) == 0 { 4 } else { 0 };
    octal(&format!("{whole}.{}", (0..digits).map(|_| random.digit(8)).collect::<String>()))
}

#[test]
fn kernels_agree_with_the_definition_on_random_codes() {
    let mut random = fastrand::Rng::with_seed(2);
    for round in 0..18 {
        assert_kernels_agree(&random_code(&mut random, 2 + round % 3), 3000);
    }
}

#[test]
fn kernels_agree_with_the_definition_on_long_codes() {
    let mut random = fastrand::Rng::with_seed(3);
    assert_kernels_agree(&random_code(&mut random, 12), 1100);
    assert_kernels_agree(&octal(&format!("0.16{}7", "0".repeat(700))), 4000);
    assert_kernels_agree(&octal(&format!("0.{}4", "3".repeat(600))), 2500);
    assert_kernels_agree(&octal(&format!("0.{}4", "0".repeat(999))), 5000);
}

#[test]
fn kernels_agree_with_the_definition_while_rare_heaps_come_and_stop() {
    assert_kernels_agree(&HeapRule::UnequalSplit, 9000);
    for code in ["0.127", "0.16", "0.376", "0.104", "0.106", "0.205", "0.774", "0.6", "0.163", "4.045"] {
        assert_kernels_agree(&octal(code), 9000);
    }
}

#[test]
fn finds_the_published_periods() {
    let published = [
        ("0.77", 71, 12),
        ("0.137", 52, 34),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
        ("0.376", 2_268_248, 4),
        ("0.354", 10_061_916, 1180),
    ];
    for (code, preperiod, period) in published {
        assert_eq!(sought(&octal(code), None).period(), Some(Period { preperiod, period }), "{code}");
    }
}

#[test]
fn finds_the_published_maxima() {
    for (rule, largest, heap) in [(octal("0.6"), 319, 1_274_955), (HeapRule::UnequalSplit, 231, 763_622)] {
        let mut sequence = GrundySequence::new(rule);
        sequence.seek_period(Some(1 << 21), &Limits::default().with_threads(2)).unwrap();
        assert_eq!((sequence.len(), sequence.period()), (1 << 21, None));
        assert_eq!(sequence.values().max(), Some(largest));
        assert_eq!(sequence.values().position(|value| value == largest), Some(heap));
    }
}

#[test]
fn reports_the_sparse_space() {
    let space = |code, heaps| sought(&octal(code), Some(heaps)).sparse_space();
    let officers = SparseSpace { mask: 0x1ee, with_heap_parity: false, rare: 1583, last_rare: 20_627 };
    assert_eq!(space("0.6", 40_000), Some(officers));
    assert!(space("0.127", 40_000).unwrap().with_heap_parity);
    assert_eq!(space("0.76", 3000), None);
    assert_eq!(space("0.6", 0), None);
}

fn outcome(sequence: &GrundySequence) -> (Option<Period>, Vec<u32>) {
    (sequence.period(), sequence.values().collect())
}

#[test]
fn threads_that_guess_far_past_a_rare_heap_take_it_all_back() {
    // In 0.376 rare heaps come after long calms, and its two splitting takes share their split sets.
    for (code, heaps) in [("0.376", 1_000_000), ("0.16", 100_000), ("0.64", 200_000), ("0.454", 50_000)] {
        let mut sequence = GrundySequence::new(octal(code));
        sequence.tuning.work_before_threads = 0.0;
        sequence.seek_period(Some(heaps), &Limits::default().with_threads(2)).unwrap();
        assert!(outcome(&sequence) == outcome(&sought(&octal(code), Some(heaps))), "{code}");
    }
}

#[test]
fn one_heap_at_a_time_gives_the_same() {
    for rule in [octal("0.127"), octal("0.77"), HeapRule::Subtraction(vec![2, 7, 300]), HeapRule::UnequalSplit] {
        let whole = sought(&rule, Some(100_000));
        let mut sequence = GrundySequence::new(rule);
        for heaps in 0..=100_000 {
            sequence.seek_period(Some(heaps), &Limits::default()).unwrap();
            assert_eq!(sequence.len(), heaps.min(whole.len()));
            assert_eq!(sequence.period(), whole.period().filter(|_| heaps >= whole.len()));
        }
        assert_eq!(outcome(&sequence), outcome(&whole));
    }
}

#[test]
fn goes_on_after_interruptions_and_from_checkpoints() {
    for (code, heaps) in [("0.127", 100_000), ("0.376", 70_000), ("0.163", 20_000), ("0.76", 6000), ("0.56", 700_000)] {
        let whole = sought(&octal(code), Some(heaps));
        for threads in [1, 2] {
            let limits = Limits::default().with_threads(threads);
            let stopper = limits.clone();
            let limits = limits.with_progress(move |_| stopper.interrupt());
            let mut sequence = GrundySequence::new(octal(code));
            let mut stops = 0;
            loop {
                sequence.tuning.work_before_threads = 0.0;
                let Err(error) = sequence.seek_period(Some(heaps), &limits) else { break };
                assert_eq!(error.kind(), ErrorKind::Interrupted);
                limits.resume();
                stops += 1;
                if stops % 3 == 0 {
                    sequence = reopened(octal(code), &sequence.to_checkpoint(), &limits).unwrap();
                }
            }
            assert!(stops >= 3, "{code}");
            assert_eq!(outcome(&sequence), outcome(&whole), "{code}");
        }
    }
}

#[test]
fn an_interruption_inside_a_kernel_leaves_no_guess_behind() {
    let (rule, heaps) = (octal("0.376"), 150_000);
    let whole = sought(&rule, Some(heaps));
    for threads in [1, 2] {
        let limits = Limits::default().with_threads(threads);
        let mut sequence = GrundySequence::new(rule.clone());
        sequence.tuning.work_before_threads = 0.0;
        // The pauses grow, so the run ends on any machine. Where they fall does not matter.
        for pause in (1..).map(|round| std::time::Duration::from_micros(200 * round)) {
            let finished = std::thread::scope(|scope| {
                scope.spawn(|| (std::thread::sleep(pause), limits.interrupt()));
                sequence.seek_period(Some(heaps), &limits).is_ok()
            });
            limits.resume();
            if finished {
                break;
            }
        }
        assert_eq!(outcome(&sequence), outcome(&whole));
    }
}

#[test]
fn a_memory_budget_ends_a_run_and_keeps_its_values() {
    let limits = Limits::default().with_memory(1 << 20, || 0);
    let mut sequence = GrundySequence::new(octal("0.77"));
    assert_eq!(sequence.extend_to(usize::MAX, &limits).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert_eq!(sequence.len(), 168);
    let mut sequence = GrundySequence::new(octal("0.6"));
    assert_eq!(sequence.seek_period(None, &limits).unwrap_err().kind(), ErrorKind::OutOfMemory);
    assert!(sequence.len() > 0);
    sequence.seek_period(Some(50_000), &Limits::default()).unwrap();
    assert_eq!(outcome(&sequence), outcome(&sought(&octal("0.6"), Some(50_000))));
}

const CHECKPOINT: &[u8] = include_bytes!("../../tests/fixtures/officers.v1.checkpoint");

fn refusal(rule: HeapRule, bytes: &[u8]) -> String {
    let error = reopened(rule, bytes, &Limits::default()).err().expect("it must be refused");
    assert_eq!(error.kind(), ErrorKind::Input);
    error.to_string()
}

#[test]
fn opens_a_checkpoint_of_version_1() {
    let sequence = reopened(octal("0.6"), CHECKPOINT, &Limits::default()).unwrap();
    assert!(sequence.values().eq(by_definition(&octal("0.6"), 300)));
}

#[test]
fn checkpoints_keep_values_of_every_width() {
    for largest in [1, 255, 256, 65_535, 65_536] {
        let rule = HeapRule::Subtraction((1..=largest).collect());
        let sequence = sought(&rule, None);
        let again = reopened(rule, &sequence.to_checkpoint(), &Limits::default()).unwrap();
        assert_eq!(outcome(&again), outcome(&sequence));
    }
}

#[test]
fn refuses_checkpoints_that_are_damaged_foreign_or_newer() {
    for place in 0..CHECKPOINT.len() {
        let mut flipped = CHECKPOINT.to_vec();
        flipped[place] ^= 4;
        assert!(refusal(octal("0.6"), &flipped).contains("damaged"));
        assert!(refusal(octal("0.6"), &CHECKPOINT[..place]).contains("damaged"));
    }
    assert!(refusal(octal("0.16"), CHECKPOINT).contains("another game: 0.6,"));
    let mut newer = CHECKPOINT[..CHECKPOINT.len() - 4].to_vec();
    newer["bouton checkpoint\n".len()] = 3;
    newer.extend(crc32fast::hash(&newer).to_le_bytes());
    assert!(refusal(octal("0.6"), &newer).contains("newer version"));
}
