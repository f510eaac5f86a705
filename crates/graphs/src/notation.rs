//! Graphs as they are typed: `a-b, b->c, d`.

use base::error::{Error, Result};
use base::shorten::shortened;

use super::{Graph, GraphBuilder};

pub const SEPARATORS: [char; 4] = [',', ';', '\n', '\r'];

impl Graph {
    /// Reads edges, arrows and lone vertices. Edges may be chained, as in `a-b-c`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut graph = GraphBuilder::default();
        let items = graph.add_written(text)?;
        Ok(graph.written_as(&items))
    }
}

impl GraphBuilder {
    /// Adds what a text holds, and gives its items as they print.
    pub(super) fn add_written(&mut self, text: &str) -> Result<Vec<String>> {
        let mut items = Vec::new();
        let mut rest = text;
        loop {
            let item = rest.trim_start_matches(|letter: char| letter.is_whitespace() || SEPARATORS.contains(&letter));
            if item.is_empty() {
                return Ok(items);
            }
            rest = item;
            let (mut previous, mut written) = (None, String::new());
            loop {
                let vertex = take_name(&mut rest).ok_or_else(|| bad_item(item))?;
                let to = self.vertex(&vertex)?;
                if let Some((from, directed)) = previous {
                    self.edge(from, to, directed)?;
                }
                written += &name(&vertex);
                let Some(link) = ["->", "--", "-"].into_iter().find(|link| rest.starts_with(link)) else { break };
                (previous, rest) = (Some((to, link == "->")), &rest[link.len()..]);
                written += if link == "->" { link } else { "-" };
            }
            if !rest.is_empty() && !rest.starts_with(SEPARATORS) {
                return Err(bad_item(item));
            }
            items.push(written);
        }
    }
}

/// A name as it is written: in single quotes, with those inside it doubled, unless it is one word.
pub fn name(name: &str) -> String {
    if !name.is_empty() && name.chars().all(is_word_letter) {
        name.into()
    } else {
        format!("'{}'", name.replace('\'', "''"))
    }
}

/// Takes a name and the blanks around it.
pub fn take_name(rest: &mut &str) -> Option<String> {
    let is_blank = |letter: char| letter.is_whitespace() && !SEPARATORS.contains(&letter);
    let mut text = rest.trim_start_matches(is_blank);
    let mut pieces = Vec::new();
    let quote = if text.starts_with('"') { "\"" } else { "'" };
    while let Some(inside) = text.strip_prefix(quote) {
        let (piece, after) = inside.split_once(quote)?;
        pieces.push(piece);
        text = after;
    }
    if pieces.is_empty() {
        let (word, after) = text.split_at(text.find(|letter| !is_word_letter(letter)).unwrap_or(text.len()));
        pieces.push(Some(word).filter(|word| !word.is_empty())?);
        text = after;
    }
    *rest = text.trim_start_matches(is_blank);
    Some(pieces.join(quote))
}

fn is_word_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn bad_item(rest: &str) -> Error {
    let item = rest.split(SEPARATORS).next().unwrap_or(rest).trim_end();
    Error::input(format!("{:?} is no edge or vertex", shortened(&item, 60))).with_hint(
        "write a-b for an edge, a->b for an arrow and a for a lone vertex, with commas between; \
         a name that is not one word goes in single quotes",
    )
}
