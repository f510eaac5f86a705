//! A function whose items are asked for often, as those of a rule are by any solver.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use data::{Datum, ShortList, Sink};
use engine::rules::{Flow, Lab, Stop};
use machine::{Builder, Exit, Host, Memory, Program};

use super::shape::{Numbers, Shape};
use super::sites::{General, Run};
use super::{Shapes, Writer};
use crate::closure::{Closure, MAX_CALLS};

/// So many calls and items are left to the general code before a function is compiled, and again for each shape.
const WAIT: usize = 1000;
/// Sums and products of two arguments within these bounds cannot overflow.
const ARGUMENTS: [i64; 2] = [-(1 << 30), 1 << 30];
/// A program that has failed so often is given up.
const MOST_FAILURES: u32 = 1 << 10;
/// It is told the number of an item's shape, and then the item.
const ITEM_SITE: u32 = 0;

#[derive(Default)]
pub(super) struct Listings {
    work: AtomicUsize,
    /// By the shape of the list of arguments.
    shapes: Shapes<Awaited>,
}

#[derive(Default)]
struct Awaited {
    work: AtomicUsize,
    failures: AtomicU32,
    listing: OnceLock<Option<Listing>>,
}

struct Listing {
    program: Program,
    general: General,
    items: Vec<Shape>,
}

impl Closure {
    /// [`Callable::stream`](data::Callable::stream), for which `in_general` is the general code.
    #[inline]
    pub fn stream_specialised(
        &self,
        arguments: &[Datum],
        lab: &Lab,
        sink: &mut dyn Sink,
        in_general: &dyn Fn(&mut dyn Sink) -> Flow<Option<Datum>>,
    ) -> Flow<Option<Datum>> {
        // Only the general code counts its steps.
        if lab.limits.is_counted() {
            return in_general(sink);
        }
        let Listings { work, shapes } = &self.specialisations().listings;
        let is_hot = |work: &AtomicUsize| work.load(Relaxed) >= WAIT;
        let found = (is_hot(work) && lab.calls < MAX_CALLS).then(|| self.shape_of_call(arguments)).flatten();
        let (mut work, mut skipped) = (work, 0);
        if let Some((shape, numbers)) = found {
            let (shape, awaited) = &shapes.known[shape];
            work = &awaited.work;
            if is_hot(work)
                && awaited.failures.load(Relaxed) < MOST_FAILURES
                && let Some(listing) = awaited.listing.get_or_init(|| self.write_listing(shape, lab))
            {
                lab.limits.check()?;
                let mut host = Lister { listing, run: listing.general.run(lab), sink, items: 0, stop: None };
                match (listing.program.run(&numbers, Memory::default(), &mut host), host.stop) {
                    (_, Some(stop)) => return Err(stop),
                    (Exit::Failed, None) => skipped = host.items,
                    _ => return Ok(None),
                }
                awaited.failures.fetch_add(1, Relaxed);
            }
        }
        if skipped == 0 && is_hot(work) {
            return in_general(sink);
        }
        let mut items = 0;
        let result = in_general(&mut |item| {
            items += 1;
            if items > skipped { sink.take(item) } else { Ok(()) }
        });
        work.fetch_add(items.min(WAIT) + 1, Relaxed);
        result
    }

    fn shape_of_call(&self, arguments: &[Datum]) -> Option<(usize, Numbers)> {
        let own = self.specialisations();
        let read = |shape: &Shape, numbers: &mut Numbers| match shape {
            Shape::List(shapes) if shapes.len() == arguments.len() => shapes
                .iter()
                .zip(arguments)
                .try_for_each(|(shape, argument)| shape.read(argument, &own.alphabet, numbers)),
            _ => None,
        };
        own.listings.shapes.find(read, || arguments.iter().map(Shape::of).collect::<Option<_>>().map(Shape::List))
    }

    #[cold]
    fn write_listing(&self, shape: &Shape, lab: &Lab) -> Option<Listing> {
        let Shape::List(shapes) = shape else { return None };
        let mut bounds = Vec::new();
        shape.add_bounds(ARGUMENTS, &mut bounds);
        let ((mut builder, inputs), mut items) = (Builder::new(&bounds), Vec::new());
        let mut inputs = &inputs[..];
        let arguments = shapes.iter().map(|shape| Writer::of_shape(shape, &mut inputs)).collect();
        let mut writer = Writer::new(self.specialisations().alphabet.clone(), &mut builder, lab);
        writer.each_item(self, arguments, &mut |writer, item| {
            let mut words = vec![writer.builder.constant(0)];
            let shape = writer.shape(&item, &mut words)?;
            words[0] = writer.builder.constant(items.len() as i64);
            items.push(shape);
            writer.builder.tell(ITEM_SITE, &words);
            Some(())
        })?;
        let general = writer.general;
        Some(Listing { program: builder.finish(), general, items })
    }
}

struct Lister<'a> {
    listing: &'a Listing,
    run: Run<'a>,
    sink: &'a mut dyn Sink,
    /// How many it has passed on.
    items: usize,
    stop: Option<Stop>,
}

impl Host for Lister<'_> {
    fn call(&mut self, site: u32, arguments: &[i64]) -> Option<i64> {
        if site != ITEM_SITE {
            return self.run.call(site, arguments);
        }
        let (shape, mut numbers) = (&self.listing.items[arguments[0] as usize], &arguments[1..]);
        let taken = match shape {
            Shape::Number => self.sink.take_int(numbers[0]),
            Shape::Row(..=ShortList::CAPACITY) if let Some(row) = ShortList::of(numbers.iter().copied()) => {
                self.sink.take_short(row)
            }
            _ => self.sink.take(self.run.build(shape, &mut numbers)?),
        };
        self.items += 1;
        taken.map(|()| 0).map_err(|stop| self.stop = Some(stop)).ok()
    }

    fn may_go_on(&mut self) -> bool {
        self.run.may_go_on()
    }
}
