//! Sprouts held against a drawing that forgets nothing, and against published figures.

use std::collections::{BTreeSet, HashMap, HashSet};

use base::error::{Error, ErrorKind};
use base::limits::Limits;
use engine::position::Position;
use engine::rules::{Lab, Name, Stop, Store};
use itertools::Itertools;

use super::land::Land;
use super::planarity::{Disc, is_planar};
use super::{Sprouts, lines, notation};

/// Numbers game trees, in which options with the same tree count once.
#[derive(Default)]
struct Trees {
    numbers: HashMap<BTreeSet<usize>, usize>,
    of_lands: HashMap<Vec<Land>, usize>,
    of_sheets: HashMap<Sheet, usize>,
}

impl Trees {
    fn number(&mut self, options: BTreeSet<usize>) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(options).or_insert(next)
    }

    fn of_lands(&mut self, lands: Vec<Land>) -> usize {
        let lands: Vec<_> = lands.into_iter().sorted().collect();
        if let Some(&tree) = self.of_lands.get(&lands) {
            return tree;
        }
        let options = options(&lands).into_iter().map(|option| self.of_lands(option)).collect();
        let tree = self.number(options);
        *self.of_lands.entry(lands).or_insert(tree)
    }

    fn of_sheet(&mut self, sheet: Sheet) -> usize {
        if let Some(&tree) = self.of_sheets.get(&sheet) {
            return tree;
        }
        let options = sheet.options().into_iter().map(|option| self.of_sheet(option)).collect();
        let tree = self.number(options);
        *self.of_sheets.entry(sheet).or_insert(tree)
    }
}

fn read(text: &str) -> Vec<Land> {
    notation::read(text, &Limits::default()).unwrap()
}

fn options(lands: &[Land]) -> Vec<Vec<Land>> {
    let mut options = Vec::new();
    for (index, land) in lands.iter().enumerate() {
        let visit = &mut |_: Name, to: &[Land]| {
            options.push(engine::solve::after_move(lands, index, to));
            Ok(())
        };
        lines::each_line(land, &Limits::default(), visit).unwrap();
    }
    options
}

/// The game as it is on paper: every spot keeps its number, dead or alive, and every region stays.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Sheet {
    lines_at: Vec<u8>,
    regions: Vec<Vec<Vec<usize>>>,
}

impl Sheet {
    fn new(spots: usize) -> Self {
        Self { lines_at: vec![0; spots], regions: vec![(0..spots).map(|spot| vec![spot]).collect()] }
    }

    fn options(&self) -> Vec<Self> {
        let (new, mut options) = (self.lines_at.len(), Vec::new());
        for (index, region) in self.regions.iter().enumerate() {
            let corners = region.iter().enumerate().flat_map(|(b, spots)| (0..spots.len()).map(move |at| (b, at)));
            for [(b, i), (c, j)] in corners.array_combinations_with_replacement() {
                let mut lines_at = [&self.lines_at[..], &[2]].concat();
                lines_at[region[b][i]] += 1;
                lines_at[region[c][j]] += 1;
                if lines_at.iter().any(|&lines| lines > 3) {
                    continue;
                }
                let mut add = |left: Vec<Vec<Vec<usize>>>| {
                    let regions = [&self.regions[..index], &left, &self.regions[index + 1..]].concat();
                    options.push(Self { lines_at: lines_at.clone(), regions });
                };
                // The walk round a boundary, from a corner to the same one.
                let round = |b: usize, i: usize| match self.lines_at[region[b][i]] {
                    0 => region[b].clone(),
                    _ => [&region[b][i..], &region[b][..=i]].concat(),
                };
                let others = (0..region.len()).filter(|&other| other != b && other != c);
                let with = |first: Vec<usize>, rest: Vec<usize>| {
                    [first].into_iter().chain(rest.into_iter().map(|other| region[other].clone())).collect()
                };
                if b != c {
                    add(vec![with([round(b, i), vec![new], round(c, j), vec![new]].concat(), others.collect())]);
                    continue;
                }
                for inside in others.clone().powerset() {
                    let outside = others.clone().filter(|other| !inside.contains(other)).collect();
                    let walk = round(b, i);
                    let [near, far] = [&walk[..=j - i], &walk[j - i..]].map(|side| [side, &[new]].concat());
                    add(vec![with(near, inside), with(far, outside)]);
                }
            }
        }
        options
    }

    fn text(&self) -> String {
        let symbol = |&spot: &usize| match self.lines_at[spot] {
            2 => format!("S{}", "'".repeat(spot)),
            3 => String::new(),
            lines => lines.to_string(),
        };
        let boundary = |spots: &Vec<usize>| spots.iter().map(symbol).join("");
        let region = |region: &Vec<_>| region.iter().map(boundary).filter(|text| !text.is_empty()).join(".");
        self.regions.iter().map(region).filter(|text| !text.is_empty()).join("|")
    }
}

#[test]
fn simplified_lands_have_the_game_tree_of_the_drawing() {
    let (mut trees, mut random) = (Trees::default(), fastrand::Rng::with_seed(1967));
    assert_eq!(trees.of_sheet(Sheet::new(2)), trees.of_lands(read("0*2")));
    for _ in 0..80 {
        let mut sheet = Sheet::new(random.usize(2..8));
        while let Some(next) = random.choice(sheet.options()) {
            // Every stage is planar. Later ones have options with the same trees, and the last the same whole tree.
            let lands = read(&sheet.text());
            match lands.iter().map(Land::lives).sum() {
                ..=5usize => {
                    assert_eq!(trees.of_sheet(sheet.clone()), trees.of_lands(lands), "{}", sheet.text());
                    break;
                }
                6..=8 => {
                    let text = |option: &Sheet| format!("2|{}", option.text());
                    let drawn = sheet.options().iter().map(|option| trees.of_lands(read(&text(option)))).collect();
                    assert_eq!(trees.number(drawn), trees.of_lands(lands), "{}", sheet.text());
                }
                _ => {}
            }
            sheet = next;
        }
    }
}

/// Lemoine and Viennot call them canonical trees.
#[test]
fn the_numbers_of_game_trees_are_the_published_ones() {
    for (spots, published) in [(2, 10), (3, 55), (4, 713), (5, 10_461)] {
        let mut trees = Trees::default();
        trees.of_lands(read(&format!("0*{spots}")));
        assert_eq!(trees.numbers.len(), published);
    }
}

fn mex(land: &Land, known: &mut HashMap<Land, u32>) -> u32 {
    if let Some(&value) = known.get(land) {
        return value;
    }
    let of_sum = |lands: Vec<Land>| lands.iter().fold(0, |sum, land| sum ^ mex(land, known));
    let values: HashSet<_> = options(std::slice::from_ref(land)).into_iter().map(of_sum).collect();
    *known.entry(land.clone()).or_insert((0..).find(|value| !values.contains(value)).unwrap())
}

#[test]
fn proof_numbers_agree_with_the_mex() {
    let (mut known, mut random) = (HashMap::new(), fastrand::Rng::with_seed(1994));
    mex(&read("0*5")[0], &mut known);
    let (limits, mut store) = (Limits::default(), Store::default());
    let mut lands = known.iter().sorted().collect_vec();
    random.shuffle(&mut lands);
    for (land, &value) in lands.into_iter().take(500) {
        if random.u8(..20) == 0 {
            store.clear();
        }
        for star in [random.u32(..8), value, random.u32(..100)] {
            let found =
                Position::new(Sprouts, [land.clone()]).has_grundy(&star.into(), &Lab::new(&limits, &store, true));
            assert_eq!(found.unwrap().0, star == value, "{} and *{star}", notation::write(land));
        }
    }
}

/// The graph of 13 spots outgrows this budget and must be cut back; even the proofs for 21 do not fit.
#[test]
fn a_search_short_of_memory_forgets_or_gives_up() {
    let (limits, store) = (Limits::default().with_memory(0, || 0), Store::default());
    let is_lost = |text| Position::new(Sprouts, read(text)).loses(&Lab::new(&limits, &store, true));
    assert!(is_lost("0*13").unwrap().0);
    assert_eq!(Error::from(is_lost("0*21").unwrap_err()).kind(), ErrorKind::OutOfMemory);
    assert!(!is_lost("0*5").unwrap().0);
}

#[test]
fn every_land_reads_back_as_itself() {
    let mut random = fastrand::Rng::with_seed(2007);
    for spots in (2..12).cycle().take(60) {
        let mut lands = read(&format!("0*{spots}"));
        while let Some(next) = random.choice(options(&lands)) {
            next.iter().for_each(|land| assert_eq!(read(&notation::write(land)), std::slice::from_ref(land)));
            lands = next;
        }
    }
}

#[test]
fn the_largest_lands_have_letters_enough() {
    let links = (0..super::MAX_LIVES).map(|link| format!("L{}", "'".repeat(link))).join("");
    let [land] = &read(&format!("{links}|{links}"))[..] else { panic!("it is one land") };
    assert_eq!(read(&notation::write(land)), std::slice::from_ref(land));
    let mut left = 10;
    let walk = lines::each_line(land, &Limits::default(), &mut |_, to| {
        assert!(to.iter().map(Land::lives).sum::<usize>() < land.lives());
        left -= 1;
        if left == 0 { Err(Stop::Enough) } else { Ok(()) }
    });
    assert!(matches!(walk, Err(Stop::Enough)));
}

/// Euler's formula, for every way of mirroring the discs.
#[test]
fn planarity_agrees_with_counting_faces() {
    let mut random = fastrand::Rng::with_seed(1752);
    let mut seen = [0; 2];
    for _ in 0..600 {
        let (count, letters) = (random.usize(2..6), random.usize(4..9));
        let mut discs: Vec<_> = (0..count).map(|region| Disc { region, letters: Vec::new() }).collect();
        for letter in 0..letters {
            let ends = if letter + 1 < count {
                [letter + 1, random.usize(..=letter)]
            } else {
                [0; 2].map(|_| random.usize(..count))
            };
            ends.into_iter().for_each(|disc| discs[disc].letters.push(letter));
        }
        discs.iter_mut().for_each(|disc| random.shuffle(&mut disc.letters));
        let corners =
            (0..count).flat_map(|disc| (0..discs[disc].letters.len()).map(move |at| (disc, at))).collect_vec();
        let faces = |mirrored: usize| {
            let next = |from: (usize, usize)| {
                let is_mate =
                    |&&to: &&(usize, usize)| to != from && discs[to.0].letters[to.1] == discs[from.0].letters[from.1];
                let &(disc, at) = corners.iter().find(is_mate).unwrap();
                let len = discs[disc].letters.len();
                (disc, (at + if mirrored >> disc & 1 == 1 { len - 1 } else { 1 }) % len)
            };
            let least = |&from| std::iter::successors(Some(from), |&at| Some(next(at))).take(2 * letters).min();
            corners.iter().map(least).unique().count()
        };
        let expected = (0..1 << count).any(|mirrored| count + faces(mirrored) == letters + 2);
        assert_eq!(is_planar(&discs), expected);
        seen[usize::from(expected)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}
