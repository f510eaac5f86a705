//! Names that take a list apart.

use base::error::Result;
use data::Datum;

/// With names as they are parsed, and with slots of the frame once they are resolved.
pub(super) enum Pattern<T> {
    Whole(T),
    List(Vec<Pattern<T>>),
}

impl<T> Pattern<T> {
    pub fn map<U>(&self, change: &mut impl FnMut(&T) -> U) -> Pattern<U> {
        match self {
            Self::Whole(name) => Pattern::Whole(change(name)),
            Self::List(items) => Pattern::List(items.iter().map(|item| item.map(change)).collect()),
        }
    }

    /// Tells `bind` what each name stands for in `value`, which is called `what` if it does not fit.
    pub fn deal(&self, value: Datum, what: &str, bind: &mut impl FnMut(&T, Datum)) -> Result<()> {
        let items = match self {
            Self::Whole(name) => {
                bind(name, value);
                return Ok(());
            }
            Self::List(items) => items,
        };
        let Some(list) = value.as_list().filter(|list| list.len() == items.len() as u64) else {
            return Err(value.mismatch(what, &format!("a list of {}, one for each name", items.len())));
        };
        items.iter().zip(list.iter()).try_for_each(|(item, part)| item.deal(part, "what is dealt to these names", bind))
    }
}

impl Pattern<usize> {
    #[inline]
    pub fn fill(&self, value: Datum, what: &str, frame: &mut [Datum]) -> Result<()> {
        self.deal(value, what, &mut |slot, part| frame[*slot] = part)
    }
}
