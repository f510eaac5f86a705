//! The user's functions.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use base::error::{Error, Place, Result};
use base::stack::with_stack;
use base::words::plural;
use data::{Callable, Compiled, Datum, Function, Recipe, Sink, check_nesting};
use engine::rules::{Flow, Lab};
use smallvec::SmallVec;

use super::names::Cell;
use super::pattern::Pattern;
use super::remembered::Remembered;
use super::specialise::Specialisations;
use super::syntax::Span;
use super::term::Term;

/// How many calls may be under way at once.
pub(super) const MAX_CALLS: u32 = 200_000;

type Frame = SmallVec<[Datum; 8]>;

/// A function as it was written. Its frame begins with its parameters.
pub(super) struct Template {
    pub name: Option<String>,
    pub place: Place,
    pub parameters: usize,
    /// The parameters that are taken apart, by their slots.
    pub patterns: Vec<(usize, Pattern<usize>)>,
    /// The local name by which it calls itself, and the slot of that.
    pub itself: Option<(String, usize)>,
    pub is_recursive: OnceLock<bool>,
    pub slots: usize,
    pub body: Term,
    /// The local names of enclosing code that it uses.
    pub captures: Vec<Capture>,
    /// The names of the session that it uses.
    pub globals: Vec<(String, Cell)>,
}

pub(super) struct Capture {
    pub outer_slot: usize,
    pub slot: usize,
    pub uses: Vec<Span>,
}

#[derive(Clone)]
pub(super) struct Closure {
    pub template: Arc<Template>,
    pub captured: Vec<Datum>,
    nesting: u16,
    remembered: OnceLock<Arc<Remembered>>,
    specialisations: OnceLock<Arc<Specialisations>>,
}

impl Closure {
    pub fn function(template: &Arc<Template>, outer: &[Datum]) -> Result<Datum> {
        Self::capturing(template, template.captures.iter().map(|capture| outer[capture.outer_slot].clone()).collect())
    }

    pub fn capturing(template: &Arc<Template>, captured: Vec<Datum>) -> Result<Datum> {
        let nesting = check_nesting(1 + captured.iter().map(Datum::nesting).max().unwrap_or(0))?;
        Ok(Datum::Function(Function::new(Self {
            template: template.clone(),
            captured,
            nesting,
            remembered: OnceLock::new(),
            specialisations: OnceLock::new(),
        })))
    }

    #[inline(always)]
    fn enter<T, E: From<Error>>(
        &self,
        arguments: &[Datum],
        lab: &Lab,
        run: impl FnOnce(&Term, &mut [Datum], &Lab) -> Result<T, E>,
    ) -> Result<T, E> {
        let template = &*self.template;
        if arguments.len() != template.parameters || lab.calls >= MAX_CALLS {
            return Err(self.call_error(arguments).into());
        }
        lab.limits.check()?;
        let mut frame = Frame::new();
        frame.extend(arguments.iter().cloned());
        frame.resize_with(template.slots, || Datum::Int(0));
        for (capture, value) in template.captures.iter().zip(&self.captured) {
            frame[capture.slot] = value.clone();
        }
        if template.itself.is_some() || !template.patterns.is_empty() {
            self.fill_other_names(&mut frame)?;
        }
        with_stack(|| run(&template.body, &mut frame, &lab.inside_call()))
    }

    #[inline(never)]
    fn fill_other_names(&self, frame: &mut [Datum]) -> Result<()> {
        let Template { itself, patterns, place, .. } = &*self.template;
        if let Some((_, slot)) = itself {
            // The copy has to share what is remembered.
            self.remembered();
            frame[*slot] = Datum::Function(Function::new(self.clone()));
        }
        let fill = |(slot, pattern): &(usize, Pattern<_>)| pattern.fill(frame[*slot].clone(), "this argument", frame);
        patterns.iter().try_for_each(fill).map_err(|error| error.at(place))
    }

    /// One copy of a call's frame serves whether or not it is remembered.
    #[inline(never)]
    fn compute(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        self.enter(arguments, lab, |body, frame, lab| body.eval(frame, lab))
    }

    fn remembered(&self) -> &Remembered {
        self.remembered.get_or_init(Arc::default)
    }

    pub fn specialisations(&self) -> &Specialisations {
        self.specialisations.get_or_init(Arc::default)
    }

    pub fn of(function: &Function) -> Option<&Self> {
        (&**function as &dyn Any).downcast_ref()
    }

    /// Whether it calls itself, perhaps by way of other functions.
    #[inline]
    pub fn is_recursive(&self) -> bool {
        *self.template.is_recursive.get_or_init(|| self.finds_itself())
    }

    #[cold]
    fn finds_itself(&self) -> bool {
        let mut templates = vec![&*self.template];
        for next in 0.. {
            let Some(template) = templates.get(next) else { break };
            for value in template.globals.iter().filter_map(|(_, cell)| cell.get()) {
                let Datum::Function(function) = value else { continue };
                let Some(Self { template, .. }) = Self::of(function) else { continue };
                match templates.iter().position(|known| std::ptr::eq(*known, &**template)) {
                    Some(0) => return true,
                    Some(_) => {}
                    None => templates.push(template),
                }
            }
        }
        self.template.itself.is_some()
    }

    #[cold]
    fn call_error(&self, arguments: &[Datum]) -> Error {
        let name = self.template.name.as_deref().unwrap_or("this function");
        let wanted = self.template.parameters;
        if arguments.len() == wanted {
            return Error::input(format!("calls nest more than {MAX_CALLS} deep"))
                .with_hint(format!("does {name} ever stop calling itself?"));
        }
        Error::input(format!("{name} takes {}, not {}", plural(wanted, "argument"), arguments.len()))
    }
}

impl Callable for Closure {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        let compute = || self.compute(arguments, lab);
        if self.is_recursive() { self.remembered().call(arguments, lab, compute) } else { compute() }
    }

    fn stream(&self, arguments: &[Datum], lab: &Lab, sink: &mut dyn Sink) -> Flow<Option<Datum>> {
        self.stream_specialised(arguments, lab, sink, &|sink| {
            self.enter(arguments, lab, |body, frame, lab| body.stream(frame, lab, sink))
        })
    }

    fn compiled(&self) -> Option<&dyn Compiled> {
        Some(self)
    }

    /// Its name, or else its source with the captured values written in, so that it reads back.
    fn text(&self) -> String {
        let Template { name, place, captures, .. } = &*self.template;
        if let Some(name) = name {
            return name.clone();
        }
        let uses = captures
            .iter()
            .zip(&self.captured)
            .flat_map(|(capture, value)| capture.uses.iter().map(move |span| (span, value)));
        let mut uses: Vec<_> = uses.collect();
        uses.sort_by_key(|(span, _)| span.start);
        let (mut text, mut copied) = (String::new(), place.span.start);
        for (span, value) in uses {
            text += &place.source.text[copied..span.start];
            text += &if matches!(value, Datum::Int(0..)) {
                value.to_string()
            } else {
                format!("({})", value.shortened(1 << 12))
            };
            copied = span.end;
        }
        text + &place.source.text[copied..place.span.end]
    }

    fn recipe(&self) -> Option<Recipe> {
        let Template { name, place, captures, globals, .. } = &*self.template;
        let text = |span: &Span| &place.source.text[span.clone()];
        let captured = captures.iter().zip(&self.captured);
        let mut names: Vec<_> = captured.map(|(name, value)| (text(&name.uses[0]).into(), value.clone())).collect();
        let mut program = match name {
            Some(name) => format!("{}\n{name}", text(&place.span)),
            None if let Some((name, _)) = &self.template.itself => format!("{name} = {}\n{name}", text(&place.span)),
            None => format!("({})", text(&place.span)),
        };
        for (global, cell) in globals {
            let Some(value) = cell.get() else { continue };
            if !matches!(value, Datum::Function(function) if std::ptr::addr_eq(&**function, self)) {
                names.push((global.clone(), value.clone()));
            } else if name.is_none() {
                program = format!("{global} = {}\n{global}", text(&place.span));
            }
        }
        Some((program, names))
    }

    fn parameters(&self) -> Option<usize> {
        Some(self.template.parameters)
    }

    fn place(&self) -> Option<&Place> {
        Some(&self.template.place)
    }

    fn nesting(&self) -> usize {
        self.nesting.into()
    }
}
