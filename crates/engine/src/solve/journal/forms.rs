//! Values in a journal. The name of one is its number, ups and nimber, or else the names of its options.

use base::number::Dyadic;
use base::stack::with_stack;
use dashu_int::UBig;
use itertools::Itertools;
use values::{Options, Player, Simple, Value};

use super::{Journal, Named, Shelf, Spell, Spelling, text};
use crate::rules::Lab;
use crate::solve::outcome::Known;

impl Spelling<'_> {
    pub(in crate::solve) fn value(&self, value: Value, lab: &Lab) -> Option<u64> {
        let (journal, arena) = (self.journal, lab.arena());
        if let Some(&name) = journal.names_of_values.get(&value) {
            return Some(name.into());
        }
        let (words, kind) = if let Some(simple) = arena.as_simple(value) {
            (
                text(&format!(
                    "{} {} {} {}",
                    simple.number.numerator(),
                    simple.number.exponent(),
                    simple.ups,
                    simple.star
                )),
                Named::Simple,
            )
        } else {
            let mut words = Vec::new();
            for player in Player::BOTH {
                let options = arena.options(value, player).ok()?;
                let names: Option<Vec<_>> = with_stack(|| options.iter().map(|&it| self.value(it, lab)).collect());
                words.push(options.len() as u64);
                words.extend(itertools::sorted(names?));
            }
            (words, Named::Braces)
        };
        let name = journal.name(words, kind, self.may_add, lab.limits)?;
        journal.names_of_values.insert(value, name as u32, lab.limits).ok().map(|_| name)
    }
}

impl Shelf<'_> {
    pub fn put_value(&mut self, value: Value, spell: &mut Spell, lab: &Lab) {
        self.spelling.may_add = true;
        if let Some(name) = self.spelling.value(value, lab) {
            self.put(Known::exactly(name as u32).0, spell);
        }
    }

    pub fn get_value(&mut self, spell: &mut Spell, lab: &Lab) -> Option<Value> {
        let name = Known(self.get(spell)?).exact()?;
        self.spelling.journal.value_named(name, lab)
    }
}

impl Journal {
    fn value_named(&self, name: u32, lab: &Lab) -> Option<Value> {
        if let Some(&value) = self.values_by_name.get(&name) {
            return Some(value);
        }
        let (&kind, mut words) =
            ((name as usize) < self.names.len()).then(|| self.names.entry(name).0.split_last())??;
        let value = if kind == Named::Simple as u64 {
            let bytes = words.iter().skip(1).flat_map(|word| word.to_le_bytes()).take(*words.first()? as usize);
            let text = String::from_utf8(bytes.collect()).ok()?;
            let [numerator, exponent, ups, star] = text.split(' ').collect_array()?;
            let number = Dyadic::new(numerator.parse().ok()?, exponent.parse::<u16>().ok()?.into());
            lab.arena().simple(Simple { number, ups: ups.parse().ok()?, star: star.parse::<UBig>().ok()?.into() })
        } else {
            let mut side = || -> Option<Options> {
                let count = usize::try_from(*words.split_off_first()?).ok().filter(|_| kind == Named::Braces as u64)?;
                let earlier = |&option: &u64| u32::try_from(option).ok().filter(|&option| option < name);
                words.split_off(..count)?.iter().map(|it| with_stack(|| self.value_named(earlier(it)?, lab))).collect()
            };
            lab.arena().make(&mut [side()?, side()?])
        };
        self.values_by_name.insert(name, value.ok()?, lab.limits).ok().copied()
    }
}
