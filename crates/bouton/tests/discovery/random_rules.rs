//! On random small rules, each law that is offered holds far beyond where it was tried. The outcomes that it is held
//! against are worked out here.

use std::collections::HashMap;

use bouton::{Format, Session};
use fastrand::Rng;
use itertools::Itertools;

type Heaps = Vec<i64>;

enum Move {
    /// Takes so many from each heap. A negative number adds, but the total falls.
    Take(Heaps),
    /// Divides one heap, rounding down.
    Divide(usize, i64),
}

struct Rules {
    width: usize,
    /// Each is allowed when the total has this remainder by this modulus.
    moves: Vec<(Move, i64, i64)>,
    misere: bool,
}

impl Rules {
    fn random(width: usize, random: &mut Rng) -> Self {
        let mut moves = Vec::new();
        let is_symmetric = random.bool();
        while moves.len() < 2 || random.u8(..3) == 0 {
            let modulus = [1, 1, 1, 2, 3][random.usize(..5)];
            let remainder = random.i64(0..modulus);
            let mut take = || if width == 1 { random.i64(1..=9) } else { [-1, 0, 0, 0, 1, 1, 2][random.usize(..7)] };
            let takes = (0..width).map(|_| take()).collect_vec();
            if random.u8(..4) == 0 {
                let (by, only) = (random.i64(2..=4), random.usize(..width));
                let heaps = (0..width).filter(|&heap| is_symmetric || heap == only);
                moves.extend(heaps.map(|heap| (Move::Divide(heap, by), remainder, modulus)));
            } else if takes.iter().sum::<i64>() > 0 {
                let orders =
                    takes.into_iter().permutations(width).unique().take(if is_symmetric { usize::MAX } else { 1 });
                moves.extend(orders.map(|takes| (Move::Take(takes), remainder, modulus)));
            }
        }
        Self { width, moves, misere: random.u8(..4) == 0 }
    }

    fn program(&self) -> String {
        let names = &["a", "b", "c"][..self.width];
        let options = self.moves.iter().map(|(kind, remainder, modulus)| {
            let (mut after, mut allowed) = (names.iter().map(|name| name.to_string()).collect_vec(), Vec::new());
            match kind {
                Move::Take(takes) => {
                    allowed.extend(names.iter().zip(takes).map(|(name, take)| format!("{name} >= {take}")));
                    after = names.iter().zip(takes).map(|(name, take)| format!("{name} - ({take})")).collect();
                }
                Move::Divide(heap, by) => {
                    allowed.push(format!("{} > 0", names[*heap]));
                    after[*heap] += &format!(" // {by}");
                }
            }
            allowed.push(format!("({}) % {modulus} == {remainder}", names.join(" + ")));
            let option = if self.width == 1 { after.concat() } else { format!("[{}]", after.join(", ")) };
            format!("(if {} then [{option}] else [])", allowed.join(" and "))
        });
        let rules = format!("impartial(({}) -> {})", names.join(", "), options.format(" + "));
        format!("g = {rules}; game = {}", if self.misere { "h -> misere(g(h))" } else { "g" })
    }

    fn options(&self, heaps: &[i64]) -> Vec<Heaps> {
        let allowed =
            self.moves.iter().filter(|(_, remainder, modulus)| heaps.iter().sum::<i64>() % modulus == *remainder);
        let after = allowed.map(|(kind, ..)| match kind {
            Move::Take(takes) => heaps.iter().zip(takes).map(|(heap, take)| heap - take).collect_vec(),
            Move::Divide(at, by) => {
                (0..self.width).map(|heap| heaps[heap] / if heap == *at { *by } else { 1 }).collect()
            }
        });
        after.filter(|after| after != heaps && after.iter().all(|&heap| heap >= 0)).collect()
    }

    fn is_lost(&self, heaps: &Heaps, known: &mut HashMap<Heaps, bool>) -> bool {
        if let Some(&lost) = known.get(heaps) {
            return lost;
        }
        let options = self.options(heaps);
        let lost =
            if options.is_empty() { !self.misere } else { !options.iter().any(|option| self.is_lost(option, known)) };
        known.insert(heaps.clone(), lost);
        lost
    }
}

/// `BOUTON_EFFORT=100` tries a hundred times as many rules.
fn laws_hold(width: usize, rules: u64, small: i64, large: i64) {
    let effort: u64 = std::env::var("BOUTON_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let (mut offered, mut wrong) = (0, Vec::new());
    for seed in 0..rules * effort {
        let mut random = Rng::with_seed(seed);
        let (rules, mut session, mut known) = (Rules::random(width, &mut random), Session::default(), HashMap::new());
        let shape = if random.bool() { "tuples" } else { "multisets" };
        let domain = if width == 1 { format!("0..{small}") } else { format!("{shape}({width}, 0..{small})") };
        let program = format!("{}; laws = discover(game, {domain})", rules.program());
        let texts = session.eval(&format!("{program}; [law.text for law in laws]")).unwrap().unwrap();
        let texts: Vec<String> = serde_json::from_str(&texts.render(Format::Json, session.limits()).unwrap()).unwrap();
        for (index, text) in texts.iter().enumerate() {
            offered += 1;
            // The last heap ascends, which keeps the recursion shallow. Half of the others are small, as slices are.
            let rows = (0..40)
                .map(|row| (1..width).map(|_| random.i64(0..=if row % 2 == 0 { large } else { 3 })).collect_vec());
            let rows = rows.unique().collect_vec();
            let positions = rows.iter().cartesian_product(0..=large).map(|(row, last)| [&row[..], &[last]].concat());
            for heaps in positions {
                let lost = rules.is_lost(&heaps, &mut known);
                match session.eval(&format!("laws[{index}].rule({heaps:?})")) {
                    Ok(verdict) if verdict.as_ref().unwrap().to_string() == lost.to_string() => {}
                    Err(error) if error.to_string().contains("this law says nothing") => {}
                    _ => {
                        wrong.push(format!("{program}\n{text}\nfails at {heaps:?}"));
                        break;
                    }
                }
            }
        }
    }
    assert!(wrong.is_empty(), "of {offered} laws:\n{}", wrong.join("\n\n"));
    assert!(offered >= rules / 4, "only {offered} laws were found");
}

#[test]
fn laws_of_one_heap_hold() {
    laws_hold(1, 40, 40, 6000);
}

#[test]
fn laws_of_two_heaps_hold() {
    laws_hold(2, 16, 16, 200);
}

#[test]
fn laws_of_three_heaps_hold() {
    laws_hold(3, 10, 9, 60);
}
