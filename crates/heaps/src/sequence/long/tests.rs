//! Sequences that drop their values, against those that keep them all. Windows are made early and small.

use codes::heap_rule::OctalCode;
use verify::certificate;

use super::*;

fn octal(code: &str) -> HeapRule {
    HeapRule::Octal(OctalCode::parse(code).unwrap())
}

fn early(rule: &HeapRule) -> LongSequence {
    LongSequence { depth: 1 << 12, ..LongSequence::new(rule.clone()) }
}

fn assert_same(long: &LongSequence, all: &GrundySequence, random: &mut fastrand::Rng) {
    let period = all.period().map(|it| Period { preperiod: it.preperiod as u64, period: it.period as u64 });
    assert_eq!((long.len(), long.period()), (all.len() as u64, period), "{:?}", all.rule);
    let (values, from): (Vec<_>, _) = (all.values().collect(), random.usize(..all.len()));
    let end = all.len().min(from + 20_000);
    assert!(long.values(from as u64..end as u64).eq(values[from..end].iter().copied()));
    for heap in [from + 1, all.len()] {
        let max = *values[..heap].iter().max().unwrap();
        let at = values.iter().position(|&value| value == max).unwrap();
        assert_eq!(long.largest_before(heap as u64), Some((max.into(), at as u64)));
        assert_eq!(long.sum_before(heap as u64), values[..heap].iter().map(|&value| u128::from(value)).sum());
    }
}

#[test]
fn a_window_shows_what_all_the_values_do_through_slices_and_checkpoints() {
    let (mut random, mut windows, mut restarts) = (fastrand::Rng::with_seed(104), 0, 0);
    // The first windows of 0.5014 and 0.2074 prove too short.
    let codes =
        ["0.16", "0.56", "0.127", "0.356", "0.104", "0.106", "0.454", "0.644", "0.6", "0.5014", "0.2074", "0.7146"];
    for (rule, threads) in codes.map(octal).into_iter().chain([HeapRule::UnequalSplit]).zip([1, 2].into_iter().cycle())
    {
        let limits = &Limits::default().with_threads(threads);
        let (mut long, mut all, mut heaps) = (early(&rule), GrundySequence::new(rule.clone()), 10_000);
        while heaps < 600_000 && all.period().is_none() {
            let before = long.window();
            long.seek_period(Some(heaps as u64), limits).unwrap();
            all.seek_period(Some(heaps), limits).unwrap();
            assert_same(&long, &all, &mut random);
            restarts += usize::from(before.is_some() && before != long.window());
            if long.window().is_some() && random.bool() {
                let reopened = LongSequence::from_checkpoint(rule.clone(), &long.to_checkpoint(), limits).unwrap();
                assert!(reopened.len() >= long.len().min(long.computed()));
                (long.kept, windows) = (reopened.kept, windows + 1);
            }
            heaps += random.usize(1..heaps / 2);
        }
    }
    assert!(windows > 20 && restarts > 0, "{windows} {restarts}");
}

#[test]
fn a_window_proves_a_period_and_its_certificate_holds() {
    let limits = &Limits::default();
    for (code, preperiod, period) in [("0.16", 105_351, 149_459), ("0.56", 326_640, 144)] {
        let mut long = early(&octal(code));
        long.seek_period(None, limits).unwrap();
        assert_eq!(long.period(), Some(Period { preperiod, period }));
        let (depth, listed) = long.window().unwrap();
        let far = 3 * long.len();
        assert!(long.values(far..far + 999).eq(long.values(far % period + 5_000 * period..u64::MAX).take(999)));
        assert_eq!(long.sum_before(far), long.values(0..far).map(u128::from).sum());
        let verified = |preperiod, period, depth| {
            let text =
                certificate::write(&octal(code), (preperiod, period), Some(depth), long.values(0..listed as u64));
            certificate::verify(&text, limits).map_err(|error| error.to_string())
        };
        assert_eq!(verified(preperiod, period, depth).unwrap().period, period);
        assert!(verified(preperiod - 1, period, depth).unwrap_err().contains("breaks that period"));
        assert!(verified(preperiod + 1, period, depth).unwrap_err().contains("preperiod is not the least"));
        assert!(verified(preperiod, 2 * period, depth).unwrap_err().contains("is not the least"));
        assert!(verified(preperiod, period, 8).unwrap_err().contains("depth"));
    }
}

#[test]
fn a_cycle_that_has_been_gone_round_several_times_gives_the_least_period() {
    let (mut long, limits) = (early(&octal("0.56")), &Limits::default());
    long.seek_period(None, limits).unwrap();
    let Kept::Window(window, _) = &long.kept else { panic!("values have been dropped") };
    for rounds in [1, 2, 3, 7, 12, 25, 31] {
        let cycle = Period { preperiod: 327_000, period: 144 * rounds };
        assert_eq!(window.least_period(cycle, limits).unwrap(), Period { preperiod: 326_640, period: 144 });
    }
}

#[test]
fn a_cousin_follows_a_window() {
    let (limits, mut random) = (&Limits::default(), fastrand::Rng::with_seed(56));
    let mut first = early(&octal("0.1777"));
    let mut all = GrundySequence::new(octal("0.454"));
    first.seek_period(Some(600_000), limits).unwrap();
    let mut cousin = first.shifted(octal("0.454"), 1, limits).unwrap();
    cousin.seek_period(Some(700_000), limits).and_then(|()| all.seek_period(Some(700_000), limits)).unwrap();
    assert!(cousin.window().is_some());
    assert_same(&cousin, &all, &mut random);
}

#[test]
fn opens_a_checkpoint_of_version_2_and_refuses_one_whose_parts_do_not_fit() {
    let (rule, limits) = (octal("0.104"), &Limits::default());
    let saved = include_bytes!("../../../tests/fixtures/0.104.v2.checkpoint");
    let mut long = LongSequence::from_checkpoint(rule.clone(), saved, limits).unwrap();
    let mut all = GrundySequence::new(rule.clone());
    long.seek_period(Some(60_000), limits).and_then(|()| all.seek_period(Some(60_000), limits)).unwrap();
    assert!(long.window().is_some());
    assert_same(&long, &all, &mut fastrand::Rng::with_seed(2));
    let (values, rest) = checkpoint::read(&rule, saved, limits).unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    // With the checksum made right, so that the numbers are read.
    let opens = |_: &u32| {
        let mut damaged = rest.to_vec();
        damaged[random.usize(..if random.clone().bool() { 64 } else { 600 })] ^= 1 << random.u8(..8);
        let limits = &limits.counted();
        limits.set_steps_left(1 << 22);
        let file = checkpoint::write(&rule, &values, values.len(), &damaged);
        let shown = |mut long: LongSequence| {
            long.seek_period(Some(60_000), limits)
                .map(|()| (long.sum_before(long.len() / 2), long.largest_before(long.len())))
        };
        LongSequence::from_checkpoint(rule.clone(), &file, limits).and_then(shown).is_ok()
    };
    assert!((1..300).contains(&(0..300).filter(opens).count()));
    for cut in [1, 8, 64, rest.len() - 1] {
        let short = checkpoint::write(&rule, &values, values.len(), &rest[..cut]);
        assert!(LongSequence::from_checkpoint(rule.clone(), &short, limits).is_err());
    }
}
