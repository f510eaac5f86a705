//! The name of the vertex that a value stands for.

use super::Datum;

/// A list may be lazy or hold one part many times, so its name could outgrow the memory.
const MOST_BYTES: usize = 1 << 16;

/// Text is its own name. A list is named as Python prints the tuple, `(0, 'a')`, for so NetworkX names its nodes.
pub(super) fn vertex_name(vertex: &Datum) -> Option<String> {
    if let Datum::Text(name) = vertex {
        return Some(name.to_string());
    }
    let mut name = String::new();
    spell(vertex, &mut name).map(|()| name)
}

fn spell(item: &Datum, name: &mut String) -> Option<()> {
    if let Datum::Text(text) = item {
        let quote = if text.contains('\'') && !text.contains('"') { '"' } else { '\'' };
        let escaped = text.replace('\\', r"\\").replace(quote, &format!("\\{quote}"));
        *name += &format!("{quote}{escaped}{quote}");
    } else if let Some(list) = item.as_list() {
        name.push('(');
        for (place, item) in list.iter().enumerate() {
            *name += if place == 0 { "" } else { ", " };
            spell(&item, name)?;
        }
        *name += if list.len() == 1 { ",)" } else { ")" };
    } else {
        *name += &item.to_integer()?.to_string();
    }
    (name.len() <= MOST_BYTES).then_some(())
}
