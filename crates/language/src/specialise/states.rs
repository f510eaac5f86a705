//! A rule on flat states, for the solver that packs them into keys.

use base::error::Result;
use base::limits::Limits;
use data::{Compiled, Datum};
use engine::rules::Lab;
use engine::rules::flat::{Flat, Sites, WriteOption};
use logic::{Linear, Reading, Vars};
use machine::{Builder, Word};
use values::Player;

use super::shape::{MOST_NUMBERS, Shape};
use super::typed::Typed;
use super::{Writer, exact};
use crate::closure::Closure;
use crate::prove::Unproved;

impl Compiled for Closure {
    #[inline]
    fn flatten(&self, state: &Datum) -> Option<Flat> {
        let own = self.specialisations();
        let (shape, numbers) =
            own.states.find(|shape, numbers| shape.read(state, &own.alphabet, numbers), || Shape::of(state))?;
        Some(Flat { shape: shape as u32, numbers })
    }

    fn is_of_numbers(&self, state: &Flat) -> bool {
        matches!(self.specialisations().states.known[state.shape as usize].0, Shape::Number | Shape::Row(_))
    }

    fn restore(&self, state: &Flat, limits: &Limits) -> Result<Datum> {
        let own = self.specialisations();
        own.states.known[state.shape as usize].0.build(&mut &state.numbers[..], &own.alphabet, &[], limits)
    }

    fn write_options(
        &self,
        from: &Flat<Word>,
        player: Option<Player>,
        builder: &mut Builder,
        lab: &Lab,
        write: &mut WriteOption,
    ) -> Option<Box<dyn Sites>> {
        let shapes = &self.specialisations().states;
        let state = Writer::of_shape(&shapes.known[from.shape as usize].0, &mut &from.numbers[..]);
        let mut arguments = Writer::arguments_for(self, state, usize::from(player.is_some()));
        arguments.extend(player.map(|player| Typed::Known(Datum::Player(Some(player)))));
        let mut writer = Writer::new(self.specialisations().alphabet.clone(), builder, lab);
        writer.each_item(self, arguments, &mut |writer, option| {
            let flat = |part: &Typed| {
                let mut words = Vec::new();
                let shape = writer.shape_of_state(part, &mut words).filter(|_| words.len() < MOST_NUMBERS)?;
                Some(Flat { shape: shapes.number(shape)? as u32, numbers: words.into() })
            };
            let parts = if let Typed::Parts(parts) = &option { parts } else { std::slice::from_ref(&option) };
            match parts.iter().map(flat).collect::<Option<Vec<_>>>() {
                Some(parts) => write(writer.builder, &parts),
                None => writer.builder.fail(),
            }
            Some(())
        })?;
        Some(Box::new(writer.general))
    }

    fn as_formulas(&self, list: Option<usize>, lab: &Lab) -> Result<Option<Reading>> {
        let (shape, heaps) = (list.map_or(Shape::Number, Shape::Row), Linear::heaps(list.unwrap_or(1)));
        match exact::moves(self, &shape, &heaps, &mut Vars::default(), lab) {
            Err(Unproved::Failed(error)) => Err(error),
            moves => Ok(moves.ok()),
        }
    }
}
