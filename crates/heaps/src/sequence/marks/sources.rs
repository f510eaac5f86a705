//! The stretches of the history that some terms read, as bytes.

use super::Term;

/// A lookup of the word has 16 entries.
const VALUES: usize = 16 * 32;
/// The word of a code that is out of range. It has the top bit, for which a lookup gives 0.
pub(super) const NO_WORD: u8 = 0x80;

#[derive(Default)]
pub(super) struct Sources {
    pub low: Vec<u8>,
    /// The word.
    pub high: Vec<u8>,
    /// For each term, where its first heap reads, and the two parts of its xor in every byte.
    pub terms: Vec<[u32; 3]>,
}

impl Sources {
    /// Whether the codes that are left out can give no option within so many words.
    pub fn serve(terms: &[Term], words: usize) -> bool {
        32 * words <= VALUES && (terms.iter().fold(0, |all, term| all | term.xor) as usize) < VALUES
    }

    #[inline(always)]
    pub fn read(&mut self, history: &[u16], first: usize, terms: &[Term], heaps: usize) {
        self.low.clear();
        self.high.clear();
        self.terms.clear();
        for run in terms.chunk_by(|near, far| (near.offset..near.offset + heaps).contains(&far.offset)) {
            let farthest = run[run.len() - 1].offset;
            let each = |byte: u32| byte * 0x0101_0101;
            let place = |term: &Term| (self.low.len() + farthest - term.offset) as u32;
            self.terms.extend(run.iter().map(|term| [place(term), each(term.xor % 32), each(term.xor / 32)]));
            let stretch = &history[first - farthest..first - run[0].offset + heaps];
            self.low.extend(stretch.iter().map(|&code| code as u8));
            self.high.extend(
                stretch.iter().map(|&code| if usize::from(code) < VALUES { (code / 32) as u8 } else { NO_WORD }),
            );
        }
    }
}
