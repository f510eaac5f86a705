//! Answers with named fields.

use std::sync::Arc;

use base::error::Result;
use engine::rules::Block;

use super::{Datum, check_nesting};

pub struct Record {
    fields: Vec<(&'static str, Datum)>,
    nesting: u16,
    /// How it is laid out for people when it is a program's result. If empty, the fields print in braces.
    pub shown: Vec<Block>,
}

impl Record {
    pub fn of(fields: impl IntoIterator<Item = (&'static str, Datum)>) -> Result<Datum> {
        Self::shown_as(fields, Vec::new())
    }

    pub fn shown_as(fields: impl IntoIterator<Item = (&'static str, Datum)>, shown: Vec<Block>) -> Result<Datum> {
        let fields: Vec<_> = fields.into_iter().collect();
        let nesting = check_nesting(1 + fields.iter().map(|(_, value)| value.nesting()).max().unwrap_or(0))?;
        Ok(Datum::Record(Arc::new(Self { fields, nesting, shown })))
    }

    pub fn fields(&self) -> &[(&'static str, Datum)] {
        &self.fields
    }

    pub fn get(&self, name: &str) -> Option<&Datum> {
        self.fields.iter().find(|(field, _)| *field == name).map(|(_, value)| value)
    }

    pub fn nesting(&self) -> usize {
        self.nesting.into()
    }
}
