//! Moves as people type them. A text that could mean two moves, or none, is refused with the reason.

use std::str::FromStr;

use base::error::{Error, Result};
use base::number::Count;
use base::shorten::shortened;
use base::words::{grouped, join};
use dashu_int::UBig;
use engine::position::{Position, Which};
use engine::rules::{Lab, Stop, stopped_early};
use itertools::Itertools;

use super::gesture;
use super::turn::{Move, Turn, first_moves};

/// How many moves are gone through for one that is not listed, and how many of them are kept as candidates.
const MOST_SEARCHED: usize = 4_000_000;
const MOST_CANDIDATES: usize = 2000;
const MOST_SUGGESTED: usize = 6;

const IDLE_WORDS: [&str; 26] = [
    "take", "remove", "move", "play", "turn", "flip", "cut", "bite", "the", "and", "then", "please", "counter",
    "counters", "coin", "coins", "flag", "flags", "marble", "marbles", "match", "matches", "pin", "pins", "heaps",
    "piles",
];
/// Idle too, unless the game is one of heaps.
const LINKS: [&str; 10] = ["place", "put", "to", "from", "at", "on", "row", "rows", "column", "columns"];
const NUMBERS: [&str; 11] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

type Words = Vec<String>;

pub(super) fn find(turn: &Turn, text: &str, lab: &Lab) -> Result<Move> {
    let text = text.trim();
    let named = |moves: &[Move]| moves.iter().find(|option| option.name == text).cloned();
    if let Some(exact) = named(&turn.moves) {
        return Ok(exact);
    }
    if let Some((name, to)) = turn.position.read_move(text)? {
        return Ok(Move { name, to });
    }
    let heaps = turn.position.heaps();
    let typed = plain(text, heaps.is_some());
    let (unlisted, is_complete) = if turn.is_whole { (Vec::new(), true) } else { unlisted(turn, text, &typed, lab)? };
    if let Some(exact) = named(&unlisted) {
        return Ok(exact);
    }

    let candidates = turn.moves.iter().chain(&unlisted).unique_by(|option| &option.name);
    let fits = candidates.filter_map(|option| Some((fit(&typed, turn, heaps.as_deref(), option)?, option)));
    let best = fits.min_set_by_key(|(fit, _)| *fit).into_iter().map(|(_, option)| option).collect_vec();
    let text = shortened(&text, 60);
    match best[..] {
        [first, ..] if best.iter().all(|option| option.to == first.to) => Ok(first.clone()),
        [_, ..] => Err(Error::input(format!("{text:?} could be {} moves", best.len()))
            .with_hint(format!("type one in full: {}", some_of(best.into_iter())))),
        [] if is_complete => Err(Error::input(format!("{text:?} is not a move here"))
            .with_hint(format!("you can play {}", some_of(turn.moves.iter())))),
        [] => Err(Error::input(format!("{text:?} is not among the first {} moves", grouped(MOST_SEARCHED)))
            .with_hint(format!("you can play {}", some_of(turn.moves.iter())))),
    }
}

fn some_of<'a>(moves: impl ExactSizeIterator<Item = &'a Move>) -> String {
    let more = if moves.len() > MOST_SUGGESTED { "; …" } else { "" };
    join(moves.take(MOST_SUGGESTED).map(|option| shortened(&option.name, 60)), "; ") + more
}

/// The moves that the text may mean in a position with too many to list, and whether all were looked at.
fn unlisted(turn: &Turn, text: &str, typed: &Words, lab: &Lab) -> Result<(Vec<Move>, bool)> {
    let numerals = typed.iter().filter(|word| is_number(word)).collect_vec();
    if let Some(heaps) = turn.huge_nim_heaps() {
        let numbers =
            numerals.iter().take(2).filter_map(|word| UBig::from_str(word).ok()).map(Count::from).collect_vec();
        let named = numbers.iter().filter_map(|number| number.index()?.checked_sub(1));
        let large_enough = (0..heaps.len()).filter(|&heap| numbers.first().is_some_and(|take| *take <= heaps[heap]));
        let mut moves = Vec::new();
        for (heap, take) in named.chain(large_enough.take(MOST_SUGGESTED)).cartesian_product(&numbers) {
            moves.extend(turn.nim_move(&heaps, heap, take, lab)?);
        }
        return Ok((moves, true));
    }
    let (heaps, mut found) =
        (numerals.iter().filter_map(|word| UBig::from_str(word).ok()).map(Count::from).collect_vec(), Vec::new());
    let by_theorem = turn.position.each_move(Which::ToHeaps(&heaps), lab, &mut |name, to| {
        found.push(Move { name: name(), to });
        Ok(())
    });
    if !matches!(by_theorem, Err(Stop::Spent)) {
        return Ok(by_theorem.map(|()| (found, true))?);
    }
    // Spelling a move in every way is slow, and every spelling by its name holds the numbers typed.
    let is_near = |name: &str| {
        let has = |numeral: &&String| name.split(|letter: char| !letter.is_ascii_digit()).contains(numeral.as_str());
        numerals.iter().all(has) && (!numerals.is_empty() || plain(name, false) == *typed)
    };
    let (mut moves, mut searched) = (Vec::new(), 0);
    let is_cut = stopped_early(turn.position.each_move(Which::All(turn.mover), lab, &mut |name, to| {
        let name = name();
        let is_exact = name == text;
        if is_exact || moves.len() < MOST_CANDIDATES && is_near(&name) {
            moves.push(Move { name, to });
        }
        searched += 1;
        if is_exact || searched == MOST_SEARCHED { Err(Stop::Enough) } else { Ok(()) }
    }))?;
    if is_cut && searched == MOST_SEARCHED && !turn.position.is_partizan() {
        // A hint or a record may name a move that only a theorem finds.
        moves.extend(first_moves(&turn.position, Which::Winning, MOST_SUGGESTED, lab)?);
    }
    Ok((moves, !is_cut))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Name,
    Spelling,
    /// Part of what there is to say, such as a take without its heap.
    Loose,
}

fn fit(typed: &Words, turn: &Turn, heaps: Option<&[Count]>, option: &Move) -> Option<Fit> {
    let name = plain(&option.name, heaps.is_some());
    if typed.is_empty() {
        return None;
    } else if name == *typed {
        return Some(Fit::Name);
    }
    let says = |spelling: &str| plain(spelling, heaps.is_some()) == *typed;
    if super::described::described(&turn.position, option).is_some_and(|words| says(&words)) {
        return Some(Fit::Spelling);
    }
    if typed.len() > 1 && (says(&option.to.notation()) || says(&format!("to {}", option.to.notation()))) {
        return Some(Fit::Spelling);
    }
    if let Some((before, after)) = heaps.zip(option.to.heaps()) {
        let spellings = heap_spellings(before, &after, &name);
        return spellings.into_iter().filter(|(_, spelling)| says(spelling)).map(|(fit, _)| fit).min();
    }
    let is_shuffled = name.len() <= 3 && name.iter().sorted().eq(typed.iter().sorted());
    if is_shuffled && !moves_a_piece(&turn.position, option) {
        return Some(Fit::Spelling);
    }
    // `4` may begin `4 to the left`, but a cell does not stand for a move that names a second.
    let is_begun = name.starts_with(typed) && name.last().is_some_and(|last| last.chars().all(char::is_alphabetic));
    (is_begun || says(gesture::without_part(&option.name))).then_some(Fit::Loose)
}

fn moves_a_piece(from: &Position, option: &Move) -> bool {
    gesture::of(from, option, &[]).iter().any(|gesture| gesture.ordered)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|letter| letter.is_ascii_digit())
}

fn heap_spellings(before: &[Count], after: &[Count], name: &Words) -> Vec<(Fit, String)> {
    let rest = join(after, " ");
    let mut spellings = vec![(Fit::Spelling, format!("to {rest}")), (Fit::Spelling, format!("leave {rest}"))];
    if after.len() > 2 {
        spellings.push((Fit::Loose, rest));
    }
    let changed = (0..before.len()).filter(|&heap| Some(&before[heap]) != after.get(heap)).collect_vec();
    match changed[..] {
        [heap] if after.len() <= before.len() => {
            let rest = after.get(heap).unwrap_or(&Count::ZERO);
            let (number, amount) = (heap + 1, before[heap].distance(rest));
            let amounts = match rest {
                _ if *rest > before[heap] => vec![format!("add {amount}"), format!("+ {amount}")],
                _ if rest.is_zero() => vec![amount.to_string(), "all".into()],
                _ => vec![amount.to_string()],
            };
            for amount in amounts {
                let places = [format!("heap {number}"), format!("h{number}"), number.to_string()];
                for place in places.iter().filter(|place| before.len() > 1 || !is_number(place)) {
                    spellings.push((Fit::Spelling, format!("{place} {amount}")));
                    spellings.push((Fit::Spelling, format!("{amount} from {place}")));
                }
                spellings.push((Fit::Loose, amount));
            }
            if before.len() == 1 && name.first().is_some_and(|verb| verb == "add") {
                spellings.push((Fit::Loose, amount.to_string()));
            }
        }
        _ => {
            spellings.push((Fit::Spelling, join(name.iter().filter(|word| *word != "from"), " ")));
            if after.len() > before.len() {
                spellings.push((Fit::Loose, join(name.iter().filter(|word| is_number(word)), " ")));
            }
        }
    }
    spellings
}

/// The words of a text that tell one move from another.
fn plain(text: &str, of_heaps: bool) -> Words {
    let meaning = |word: String| match NUMBERS.iter().position(|number| *number == word) {
        Some(number) => number.to_string(),
        None if of_heaps && matches!(&*word, "pile" | "row" | "part") => "heap".into(),

        None if word == "each" => "both".into(),
        None => word,
    };
    let is_idle = |word: &String| IDLE_WORDS.contains(&&**word) || !of_heaps && LINKS.contains(&&**word);
    words(&text.to_lowercase()).into_iter().filter(|word| !is_idle(word)).map(meaning).collect()
}

/// Words, numbers, the names of cells and signs. `a1-b1` is two cells, while `-1` and `1.5` keep their signs.
pub(super) fn words(text: &str) -> Words {
    let letters: Vec<char> = text.chars().collect();
    let (mut words, mut word) = (Vec::new(), String::new());
    for (index, &letter) in letters.iter().enumerate() {
        let previous = index.checked_sub(1).map_or(' ', |previous| letters[previous]);
        let next = letters.get(index + 1).copied().unwrap_or(' ');
        let goes_on = match letter {
            '0'..='9' => previous.is_ascii_digit() || word.chars().count() <= 2 && word != "to",
            _ => (letter.is_alphabetic() || letter == '_') && !previous.is_ascii_digit(),
        };
        if !goes_on && !word.is_empty() {
            words.push(std::mem::take(&mut word));
        }
        let parts = match letter {
            '-' | '–' | '→' | '>' => previous.is_alphanumeric() || previous == '-' || !next.is_alphanumeric(),
            '/' | '.' => !next.is_ascii_digit() && (previous.is_alphanumeric() || previous == ' ' && next == ' '),
            _ => letter.is_whitespace() || ",:;()[]\"'".contains(letter),
        };
        if letter.is_alphanumeric() || letter == '_' {
            word.push(letter);
        } else if !parts {
            words.push(letter.into());
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    words
}
