//! Numbers, lists and text as messages write them.

use std::fmt::{self, Display, Write};

/// `1, 2, 3`.
pub fn join<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `1, 2 and 3`.
pub fn in_words<T: Display>(items: &[T]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", join(most, ", ")),
        _ => join(items, ""),
    }
}

/// `1 heap`, `2 heaps`.
pub fn plural(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// `1,048,576`.
pub fn grouped(number: impl Display) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    join(digits.rchunks(3).rev().map(String::from_iter), ",")
}

/// Text as the language writes it.
pub fn quoted(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_char('"')?;
        for letter in text.chars() {
            match letter {
                '"' | '\\' => write!(f, "\\{letter}")?,
                _ if letter.is_control() => letter.escape_default().fmt(f)?,
                _ => f.write_char(letter)?,
            }
        }
        f.write_char('"')
    })
}
