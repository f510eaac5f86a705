//! Text that tells a value from every other, in any run.

use base::words::join;

use super::Datum;

/// Functions that call one another in a ring never come to an end of their names.
const MOST_VALUES: usize = 1 << 16;
const DEEPEST: usize = 50;

impl Datum {
    /// As it prints, and for a function with all that it uses. A game and a function of the host have none.
    pub fn source(&self) -> Option<String> {
        self.source_within(DEEPEST, &mut { MOST_VALUES })
    }

    fn source_within(&self, depth: usize, values_left: &mut usize) -> Option<String> {
        *values_left = values_left.checked_sub(1)?;
        let mut of = |value: &Self| value.source_within(depth.checked_sub(1)?, values_left);
        match self {
            Self::Function(function) => {
                let (program, names) = function.recipe()?;
                // A file may have changed by the next run.
                (!["read_graph", "go_record", "go("].iter().any(|reader| program.contains(reader))).then_some(())?;
                let names = names.iter().map(|(name, value)| Some(format!("{name} = ({}); ", of(value)?)));
                Some(names.collect::<Option<String>>()? + &program)
            }
            Self::Int(_) | Self::Big(_) | Self::Bool(_) | Self::Nothing | Self::Text(_) => Some(self.to_string()),
            Self::Outcome(_) | Self::Player(_) | Self::Graph(_) => Some(self.to_string()),
            Self::Set(set) => {
                Some(format!("set([{}])", join(set.keys().iter().map(of).collect::<Option<Vec<_>>>()?, ", ")))
            }
            Self::Map(map) => {
                let pairs = map.pairs().map(|(key, value)| Some(format!("[{}, {}]", of(key)?, of(value)?)));
                Some(format!("dict([{}])", join(pairs.collect::<Option<Vec<_>>>()?, ", ")))
            }
            _ => {
                let items = self.as_list()?.iter().map(|item| of(&item)).collect::<Option<Vec<_>>>()?;
                Some(format!("[{}]", join(items, ", ")))
            }
        }
    }
}
