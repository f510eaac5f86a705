//! What the solvers see of a rule that can be compiled.

use base::error::Result;
use base::limits::Limits;
use engine::rules::Lab;
use engine::rules::flat::{Flat, Sites, WriteOption};
use logic::Reading;
use machine::{Builder, Word};
use values::Player;

use super::Datum;

/// The built-in functions that a compiled rule does in registers, or that a proof can read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Primitive {
    Abs,
    All,
    Any,
    BitAnd,
    BitCount,
    BitLength,
    BitOr,
    Ceil,
    Count,
    Floor,
    Gcd,
    Isqrt,
    Len,
    Max,
    Min,
    Misere,
    Parts,
    Product,
    Replace,
    Reverse,
    Search,
    Sort,
    Sum,
    Xor,
    Zip,
}

/// A function from a state, and perhaps a player, to a list of options. It numbers the shapes of its states itself.
pub trait Compiled {
    fn flatten(&self, state: &Datum) -> Option<Flat>;

    fn is_of_numbers(&self, state: &Flat) -> bool;

    fn restore(&self, state: &Flat, limits: &Limits) -> Result<Datum>;

    /// See `FlatRules::write_options`.
    fn write_options(
        &self,
        from: &Flat<Word>,
        player: Option<Player>,
        builder: &mut Builder,
        lab: &Lab,
        write: &mut WriteOption,
    ) -> Option<Box<dyn Sites>>;

    /// Its moves as formulas, if they can be read so, on a list of so many heaps or else on one number.
    fn as_formulas(&self, list: Option<usize>, lab: &Lab) -> Result<Option<Reading>>;
}
