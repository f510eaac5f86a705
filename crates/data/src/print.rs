//! Values as the language writes them, and as JSON.

use std::fmt::{self, Display};

use base::error::Result;
use base::limits::Limits;
use base::words::quoted;
use itertools::Itertools;
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;
use values::{Player, Style};

use super::Datum;

impl Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(n) => n.fmt(f),
            Self::Big(n) => n.fmt(f),
            Self::Bool(truth) => truth.fmt(f),
            Self::Nothing => f.write_str("none"),
            Self::Outcome(outcome) => outcome.fmt(f),
            Self::Player(Some(Player::Left)) => f.write_str("left"),
            Self::Player(Some(Player::Right)) => f.write_str("right"),
            Self::Player(None) => f.write_str("nobody"),
            Self::Genus(genus) => genus.fmt(f),
            Self::Text(text) => quoted(text).fmt(f),
            Self::Function(function) => f.write_str(&function.text()),
            Self::Rules(rules) => f.write_str(&rules.name()),
            Self::Position(position) => position.fmt(f),
            Self::Value(value) => value.game.fmt(f),
            Self::Loopy(value) => value.game.fmt(f),
            Self::Long(long) => long.styled(Style::Plain).fmt(f),
            Self::Graph(graph) => graph.fmt(f),
            Self::Set(set) => write!(f, "set([{}])", set.keys().iter().format(", ")),
            Self::Map(map) => {
                let pairs = map.pairs().format_with(", ", |(key, value), f| f(&format_args!("[{key}, {value}]")));
                write!(f, "dict([{pairs}])")
            }
            // A list on its own would be read as the list of the parts.
            Self::Parts(_, parts) if matches!(&parts[..], [only] if only.as_items().is_some()) => {
                write!(f, "parts([{}])", parts[0])
            }
            Self::Parts(_, parts) => write!(f, "parts({})", parts.iter().format(", ")),
            Self::Record(record) => {
                let fields =
                    record.fields().iter().format_with(", ", |(name, value), f| f(&format_args!("{name}: {value}")));
                write!(f, "{{{fields}}}")
            }
            Self::Short(..) | Self::Range(..) | Self::Items(..) | Self::Lazy(_) => {
                write!(f, "[{}]", self.as_list().iter().flat_map(|list| list.iter()).format(", "))
            }
        }
    }
}

/// Collects text for as long as `allow`, given the length that it would reach, agrees.
struct Bounded<F> {
    text: Vec<u8>,
    allow: F,
}

impl<F: FnMut(usize) -> bool> std::io::Write for Bounded<F> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.text.extend_from_slice(bytes);
        if (self.allow)(self.text.len()) { Ok(bytes.len()) } else { Err(std::io::ErrorKind::FileTooLarge.into()) }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Datum {
    /// The start of how it prints, short enough for a message.
    pub fn brief(&self) -> String {
        self.shortened(60)
    }

    /// How it prints, cut off after so many letters.
    pub fn shortened(&self, letters: usize) -> String {
        if matches!(&*self.plain(), Self::Big(n) if dashu_base::BitTest::bit_len(n.numerator()) > 1 << 12) {
            return "a number of over a thousand digits".into();
        }
        base::shorten::shortened(self, letters)
    }

    /// All of how it prints, within the budget.
    pub fn printed(&self, limits: &Limits) -> Result<String> {
        self.write_within(limits, |out| out.write_fmt(format_args!("{self}")).is_ok())
    }

    pub fn json(&self, limits: &Limits) -> Result<String> {
        self.write_within(limits, |out| serde_json::to_writer(out, self).is_ok())
    }

    fn write_within(&self, limits: &Limits, write: impl FnOnce(&mut dyn std::io::Write) -> bool) -> Result<String> {
        limits.ensure_room::<[u8; 3]>(self.as_list().map_or(0, |list| list.size()))?;
        let mut budget = Ok(());
        let mut granted = 0;
        let allow = |len: usize| {
            budget = limits.check();
            if len > granted && budget.is_ok() {
                granted = 2 * len;
                budget = limits.ensure_room::<u8>(granted);
            }
            budget.is_ok()
        };
        let mut out = Bounded { text: Vec::new(), allow };
        write(&mut out);
        let text = out.text;
        budget.map(|()| String::from_utf8(text).expect("values print as text"))
    }
}

/// Integers of any size are JSON numbers; fractions, games and the rest are strings as they print.
/// A set is an array. A map is an object if its keys are all text, and else an array of pairs.
impl Serialize for Datum {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Int(n) => serializer.serialize_i64(*n),
            Self::Big(n) if n.denominator().is_one() => {
                RawValue::from_string(n.to_string()).map_err(S::Error::custom)?.serialize(serializer)
            }
            Self::Value(value) if value.is_plain || value.game.as_number().is_some() && !self.is_canonical() => {
                self.plain().serialize(serializer)
            }
            Self::Bool(truth) => serializer.serialize_bool(*truth),
            Self::Nothing => serializer.serialize_none(),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Record(record) => serializer.collect_map(record.fields().iter().map(|(name, value)| (name, value))),
            Self::Map(map) if map.keys().iter().all(|key| matches!(key, Self::Text(_))) => {
                serializer.collect_map(map.pairs())
            }
            Self::Map(map) => serializer.collect_seq(map.pairs()),
            _ => match self.as_items() {
                Some(list) => serializer.collect_seq(list.iter()),
                None => serializer.collect_str(self),
            },
        }
    }
}
