//! The checkpoint format: the values so far, from which all working state can be rebuilt.

use base::error::{Error, Result};
use base::limits::Limits;
use base::shorten::shortened;
use base::words::join;
use codes::heap_rule::HeapRule;

use super::values::{Cell, Values, largest_of, with_cells};

pub const MAGIC: &[u8] = b"bouton checkpoint\n";
/// Version 2 has more after the values. A sequence that has dropped none is still written as version 1.
const VERSION: u32 = 2;

pub(super) fn damaged() -> Error {
    Error::input("the checkpoint is damaged")
}

/// The first `heaps` of `values` as bytes, with the `rest` after them.
pub(super) fn write(rule: &HeapRule, values: &Values, heaps: usize, rest: &[u8]) -> Vec<u8> {
    let game = game_name(rule);
    // The width follows from the values, so that equal sequences give equal files.
    let width = match with_cells!(values, cells => largest_of(&cells[..heaps])) {
        0..=0xff => 1,
        0x100..=0xffff => 2,
        _ => 4,
    };
    let mut bytes = Vec::with_capacity(MAGIC.len() + game.len() + heaps * width + rest.len() + 32);
    bytes.extend(MAGIC);
    bytes.extend(if rest.is_empty() { 1 } else { VERSION }.to_le_bytes());
    bytes.extend((game.len() as u64).to_le_bytes());
    bytes.extend(game.as_bytes());
    bytes.extend((heaps as u64).to_le_bytes());
    bytes.push(width as u8);
    with_cells!(values, cells => match width {
        1 => bytes.extend(cells[..heaps].iter().map(|cell| cell.get() as u8)),
        2 => bytes.extend(cells[..heaps].iter().flat_map(|cell| (cell.get() as u16).to_le_bytes())),
        _ => bytes.extend(cells[..heaps].iter().flat_map(|cell| (cell.get() as u32).to_le_bytes())),
    });
    bytes.extend(rest);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(super) fn read<'a>(rule: &HeapRule, bytes: &'a [u8], limits: &Limits) -> Result<(Values, &'a [u8])> {
    if !bytes.starts_with(MAGIC) {
        return Err(Error::input("the checkpoint is damaged, or is not a checkpoint"));
    }
    // Every version ends with this checksum, so damage is never mistaken for a newer version.
    let (body, checksum) = bytes.split_last_chunk().ok_or_else(damaged)?;
    if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
        return Err(damaged());
    }
    let (version, rest) = body.get(MAGIC.len()..).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
    let version = u32::from_le_bytes(*version);
    match version {
        0 => return Err(damaged()),
        1..=VERSION => {}
        version => {
            return Err(Error::input(format!(
                "the checkpoint has format {version}, from a newer version of bouton; this one reads up to format {VERSION}"
            )));
        }
    }
    let (game, rest) = length(rest).and_then(|(length, rest)| rest.split_at_checked(length)).ok_or_else(damaged)?;
    let (saved, wanted) = (String::from_utf8_lossy(game), game_name(rule));
    if saved != wanted {
        let (saved, wanted) = (shortened(&saved, 80), shortened(&wanted, 80));
        return Err(Error::input(format!("the checkpoint is of another game: {saved}, not {wanted}")));
    }
    let (heaps, rest) = length(rest).ok_or_else(damaged)?;
    let (&width, cells) = rest.split_first().ok_or_else(damaged)?;
    let parts = heaps.checked_mul(width.into()).and_then(|length| cells.split_at_checked(length));
    let (cells, rest) = parts.filter(|(_, rest)| rest.is_empty() == (version == 1)).ok_or_else(damaged)?;
    limits.ensure_room::<u8>(cells.len())?;
    let values = match width {
        1 => Values::U8(cells.to_vec()),
        2 => Values::U16(cells.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect()),
        4 => Values::U32(cells.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()),
        _ => return Err(damaged()),
    };
    if with_cells!(&values, cells => could_be_grundy_values(rule, cells)) { Ok((values, rest)) } else { Err(damaged()) }
}

/// The kernels size their tables by the largest value, so it must be one that the game can reach.
fn could_be_grundy_values<T: Cell>(rule: &HeapRule, cells: &[T]) -> bool {
    let most_options = match rule {
        HeapRule::Octal(code) => code.digits().len().saturating_mul(cells.len()),
        HeapRule::Subtraction(takes) => takes.len(),
        HeapRule::UnequalSplit => cells.len(),
    };
    largest_of(cells) <= most_options
}

fn length(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    Some((usize::try_from(u64::from_le_bytes(*length)).ok()?, rest))
}

fn game_name(rule: &HeapRule) -> String {
    match rule {
        HeapRule::Octal(code) => code.to_string(),
        HeapRule::Subtraction(takes) => format!("subtraction({})", join(takes, ", ")),
        HeapRule::UnequalSplit => "grundys_game".into(),
    }
}
