use super::*;
use crate::sequence::Period;

fn computed(code: &str, heaps: usize) -> BreakSequence {
    let mut sequence = BreakSequence::new(Arc::new(BreakCode::parse(code).unwrap()));
    (0..heaps).for_each(|_| sequence.compute_next(&Limits::default()).unwrap());
    sequence
}

fn random_code(random: &mut fastrand::Rng) -> String {
    let digit_end = [4, 8, 16, 16][random.usize(..4)];
    let (whole, lengths) = ([0, 0, 0, 0, 4, 8][random.usize(..6)], [random.usize(1..4), random.usize(..3)]);
    let [prefix, cycle] =
        lengths.map(|len| (0..len).map(|_| format!("{:X}", random.u8(..digit_end))).collect::<String>());
    if cycle.is_empty() { format!("{whole}.{prefix}") } else { format!("{whole}.{prefix}[{cycle}]") }
}

/// Laws are guessed from so few heaps that many are false. The theorems have to turn all of those down.
#[test]
fn only_laws_that_last_are_proved() {
    let mut random = fastrand::Rng::with_seed(2004);
    let (mut proved, mut false_laws) = (0, 0);
    for _ in 0..60 {
        let code = random_code(&mut random);
        let sequence = computed(&code, 250);
        let values = sequence.values();
        for (preperiod, period) in (1..9).flat_map(|period| [(1, period), (6, period)]) {
            let Some(saltus) = values[preperiod + period].checked_sub(values[preperiod]) else { continue };
            let found = Period { preperiod, period };
            let law = Law::new(found, saltus, values);
            let obeyed = (0..values.len()).take_while(|&heap| law.at(heap) == values[heap]).count();
            let law = Law::new(found, saltus, &values[..obeyed.min(60)]);
            let holds = proof::holds_for_ever(&sequence.code, &law, &Limits::default()).unwrap();
            assert!(!holds || obeyed == values.len(), "{code} leaves period {period} at heap {obeyed}");
            proved += usize::from(holds);
            false_laws += usize::from(obeyed < values.len());
        }
    }
    assert!(proved > 20 && false_laws > 200, "{proved} proved and {false_laws} false");
}
