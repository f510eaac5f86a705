//! What programs compute with, and what rulesets are set up from.

mod arguments;
mod datum;
mod function;
mod game_value;
pub(crate) mod latex;
pub(crate) mod latex_text;
mod list;
mod loopy_value;
mod print;
mod record;
mod rules;
mod short_list;
mod text;
mod vertex_name;

pub(crate) use arguments::{counts, exactly, spread};
pub(crate) use datum::{Datum, MAX_BITS, check_nesting};
pub(crate) use function::{Callable, Definition, Function, Meaning, Recipe, Sink};
pub(crate) use game_value::GameValue;
pub(crate) use list::{LazyList, List, ListBuilder};
pub(crate) use loopy_value::LoopyValue;
pub(crate) use record::Record;
pub(crate) use rules::{Rules, Start};
pub(crate) use short_list::ShortList;
pub(crate) use text::Text;
