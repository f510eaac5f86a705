//! Games whose states are a few whole numbers, and whose moves can be written for the machine.

use machine::{Builder, Host, Word};
use smallvec::SmallVec;
use values::Player;

use super::{Flow, Lab};

/// The sites of a program below this one are the solver's, and the others are the rule's.
pub const FIRST_SITE_OF_RULE: u32 = 3;

/// A state as its numbers, or as the registers that hold them. The states of a shape have equally many.
#[derive(Clone, Default)]
pub struct Flat<T = i64> {
    pub shape: u32,
    pub numbers: SmallVec<[T; 8]>,
}

/// Receives the parts of an option, and writes what is to be done with them.
pub type WriteOption<'a> = dyn FnMut(&mut Builder, &[Flat<Word>]) + 'a;

/// See [`Rules::flat`](super::Rules::flat).
pub trait FlatRules {
    /// Visits the parts of each option. It stops as `Spent` at one that is not flat.
    fn each_option(&self, from: &Flat, player: Player, lab: &Lab, visit: &mut dyn FnMut(&[Flat]) -> Flow) -> Flow;

    /// Writes the same walk as steps, if it can. They may fail for any state, which is then left to `each_option`.
    fn write_options(
        &self,
        from: &Flat<Word>,
        player: Player,
        builder: &mut Builder,
        lab: &Lab,
        write: &mut WriteOption,
    ) -> Option<Box<dyn Sites>>;

    /// Whether it is a number or a list of numbers.
    fn is_of_numbers(&self, state: &Flat) -> bool;

    fn notation(&self, state: &Flat, lab: &Lab) -> String;
}

/// What the steps of a rule call.
pub trait Sites: Send + Sync {
    /// Gives `run` the host for one run of them.
    fn serve(&self, lab: &Lab, run: &mut dyn FnMut(&mut dyn Host));
}
