//! The bytes of a journal, as `docs/formats.md` gives them. Blocks are only ever added.

use base::error::{Error, Result};

pub const MAGIC: &[u8] = b"bouton solved positions\n";
const VERSION: u32 = 1;
/// A journal with nothing in it.
pub const START: &[u8] = b"bouton solved positions\n\x01\0\0\0";

pub(super) fn add_record(block: &mut Vec<u64>, known: u32, words: &[u64]) {
    block.push((words.len() as u64) << 32 | u64::from(known));
    block.extend_from_slice(words);
}

/// The length has a checksum of its own, which tells a block that was cut short from one that is damaged.
pub(super) fn block(words: &[u64]) -> Vec<u8> {
    if words.is_empty() {
        return Vec::new();
    }
    let (len, body) = ((8 * words.len() as u64).to_le_bytes(), words.iter().flat_map(|word| word.to_le_bytes()));
    let body: Vec<_> = body.collect();
    [&len[..], &crc32fast::hash(&len).to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
}

/// Visits the records, and gives the length of the whole blocks.
pub(super) fn each_record(bytes: &[u8], visit: &mut dyn FnMut(u32, &[u64]) -> Result<()>) -> Result<usize> {
    let Some((&version, mut rest)) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk) else {
        return Err(Error::input("this is not a checkpoint of a search"));
    };
    let version = u32::from_le_bytes(version);
    if version != VERSION {
        return Err(Error::input(format!(
            "this checkpoint has version {version}, and this bouton reads version {VERSION}"
        )));
    }
    let damaged = |rest: &[u8]| Error::input(format!("it is damaged after byte {}", bytes.len() - rest.len()));
    // After a power cut the end of a file may be zeros.
    while let Some((head, after)) = rest.split_first_chunk::<16>().filter(|_| rest.iter().any(|&byte| byte != 0)) {
        let [len, sums] = [0, 1].map(|at| u64::from_le_bytes(head.as_chunks().0[at]));
        if crc32fast::hash(&head[..8]) != sums as u32 {
            return Err(damaged(rest));
        }
        let Some((body, after)) = usize::try_from(len).ok().and_then(|len| after.split_at_checked(len)) else { break };
        if crc32fast::hash(body) != (sums >> 32) as u32 {
            return Err(damaged(rest));
        }
        let words: Vec<_> = body.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect();
        let mut words = &words[..];
        while let Some(&head) = words.split_off_first() {
            visit(head as u32, words.split_off(..(head >> 32) as usize).ok_or_else(|| damaged(rest))?)?;
        }
        rest = after;
    }
    Ok(bytes.len() - rest.len())
}
