//! A theorem as a record: its statement, its automaton and why it holds.

use automata::Automaton;
use base::error::{Error, Result};
use base::limits::Limits;
use base::number::Count;
use base::shorten::shortened;
use base::words::{grouped, join, plural};
use data::{Callable, Datum, Function, ListBuilder, Record, counts};
use engine::rules::{Block, Lab, Table};
use itertools::Itertools;

use super::list;
use crate::discover::{element, formula, position_text};
use crate::study::theorem::{Proof, Theorem};
use crate::view::automaton::{Diagram, State};

/// An automaton with more arrows is left out of the record, and one with more than the second number out of the report.
const MOST_ARROWS: [usize; 2] = [100_000, 120];
const MOST_LETTERS: usize = 700;
/// A formula this short stands on a line of its own.
const MOST_DISPLAYED: usize = 96;

impl Theorem {
    pub fn record(&self, limits: &Limits) -> Result<Datum> {
        let (status, text, counterexample) = match self {
            Self::Proved(proof) => return proof.record(limits),
            Self::Refuted { at, is_lost } => {
                let (fate, said) = if *is_lost { ("lost", false) } else { ("not lost", true) };
                (
                    "refuted",
                    format!("Refuted: {} is {fate}, and there the claim is {said}.", position_text(at)),
                    element(at),
                )
            }
            Self::Open(reason) => ("open", format!("Open: {reason}."), Datum::Nothing),
        };
        let fields = [("status", status.into()), ("text", text.as_str().into()), ("counterexample", counterexample)];
        let others = ["rule", "formula", "measure", "automaton"].map(|name| (name, Datum::Nothing));
        Record::shown_as(fields.into_iter().chain(others), vec![Block::Paragraph(text)])
    }
}

impl Proof {
    /// The function that is true where an element is lost, as a program.
    pub fn formula_as_function(&self) -> Option<String> {
        self.formula.as_ref().map(|expression| formula::function(self.lost.heaps(), expression))
    }

    fn record(&self, limits: &Limits) -> Result<Datum> {
        let (names, diagram) = (formula::names(self.lost.heaps()), Diagram::of(&self.lost, MOST_ARROWS[0]));
        let (position, play) = (position_text(&names), if self.is_misere { " in misère play" } else { "" });
        let automaton = format!(
            "an automaton of {} on {}",
            plural(grouped(self.lost.states()), "state"),
            self.lost.numeration().digits_name()
        );
        let short = self.formula.as_ref().filter(|formula| formula.len() <= MOST_LETTERS);
        let unsorted = short.and_then(|formula| formula::inside_sorted(&names, formula));
        let (opening, condition) = match (&self.claim, short) {
            (Some(claim), _) => ("it meets the claim", shortened(claim, MOST_LETTERS)),
            (_, Some(formula)) => ("", unsorted.unwrap_or(formula).into()),
            _ => ("", format!("it is accepted by {automaton}")),
        };
        let size = if names.len() == 1 { "a heap of any size" } else { "heaps of every size" };
        let order = if unsorted.is_some() { ", taken from the smallest up" } else { "" };
        let opening = format!("Theorem: for {size}{order}, {position} is lost{play} exactly when {opening}")
            .trim_end()
            .to_string();
        let statement = format!("{opening} {condition}.");
        let proof = format!(
            "Proof: play ends, since every move lowers the measure {}. No move joins two positions of the law, and every other \
             position has a move into it{}. That was decided by {automaton}.",
            shortened(&self.measure, MOST_LETTERS),
            if self.is_misere { ", or has none and so is won" } else { "" },
        );
        let mut shown = if self.claim.is_none() && short.is_none() || condition.len() > MOST_DISPLAYED {
            vec![Block::Paragraph(statement.clone())]
        } else {
            let math = formula::latex(&condition);
            vec![
                Block::Paragraph(opening),
                Block::Table(Table::without_header([[condition]]).with_formulas_in(0, [math])),
            ]
        };
        if let Some(diagram) = diagram
            .as_ref()
            .filter(|diagram| self.claim.is_none() && short.is_none() && diagram.arrows() <= MOST_ARROWS[1])
        {
            shown.extend([Block::Paragraph(diagram.reading()), Block::Table(diagram.table())]);
        }
        shown.push(Block::Paragraph(proof.clone()));
        let fields = [
            ("status", "proved".into()),
            ("text", format!("{statement} {proof}").into()),
            ("counterexample", Datum::Nothing),
            ("rule", Datum::Function(Function::new(ProvedLaw(self.lost.clone())))),
            ("formula", self.formula_as_function().into()),
            ("measure", self.measure.as_str().into()),
            ("automaton", diagram.map(|diagram| diagram.record(limits)).transpose()?.into()),
        ];
        Record::shown_as(fields, shown)
    }
}

impl Diagram {
    fn table(&self) -> Table {
        let row = |(number, state): (usize, &State)| {
            let arrows = state.by_target().map(|(to, columns)| format!("{} to {to}", join(columns, ", "))).join("; ");
            [number.to_string(), if state.is_lost { "lost" } else { "" }.into(), arrows]
        };
        Table::new(["state", "", "digits, and the next state"], self.states.iter().enumerate().map(row))
    }

    fn record(&self, limits: &Limits) -> Result<Datum> {
        let arrow = |(digits, to): &(Vec<u8>, usize)| {
            Record::of([("digits", list(digits.iter().map(|&digit| u32::from(digit)), limits)?), ("to", (*to).into())])
        };
        let state = |state: &State| {
            Record::of([
                ("lost", state.is_lost.into()),
                ("moves", ListBuilder::try_collect(state.arrows.iter().map(arrow), limits)?),
            ])
        };
        let states = ListBuilder::try_collect(self.states.iter().map(state), limits)?;
        Record::shown_as(
            [("digits", self.digits.as_str().into()), ("heaps", self.heaps.into()), ("states", states)],
            vec![Block::Paragraph(self.reading()), Block::Table(self.table())],
        )
    }

    /// From the record of a theorem, or of its automaton.
    pub fn from_record(value: &Datum) -> Option<Self> {
        let Datum::Record(record) = value else { return None };
        if let Some(automaton) = record.get("automaton") {
            return Self::from_record(automaton);
        }
        let field =
            |item: &Datum, name| if let Datum::Record(record) = item { record.get(name).cloned() } else { None };
        let (states, heaps) = (record.get("states")?.as_list()?, record.get("heaps")?.size("").ok()?);
        let arrow = |arrow: Datum| {
            let digits = field(&arrow, "digits")?
                .as_list()?
                .iter()
                .map(|digit| digit.size("").ok()?.try_into().ok())
                .collect::<Option<_>>()?;
            Some((digits, field(&arrow, "to")?.size("").ok().filter(|&to| to < states.size())?))
        };
        let state = |state: Datum| {
            let arrows = field(&state, "moves")?.as_list()?.iter().map(arrow).collect::<Option<_>>()?;
            Some(State { is_lost: field(&state, "lost")? == Datum::Bool(true), arrows })
        };
        let digits = record.get("digits")?.text("").ok()?.into();
        Some(Self { digits, heaps, states: states.iter().map(state).collect::<Option<_>>()? })
            .filter(|_| states.len() > 0)
    }
}

struct ProvedLaw(Automaton);

impl Callable for ProvedLaw {
    fn call(&self, arguments: &[Datum], lab: &Lab) -> Result<Datum> {
        let heaps = counts(arguments, "a heap", lab)?.iter().map(Count::big).collect_vec();
        if heaps.len() != self.0.heaps() {
            return Err(Error::input(format!(
                "this law is for {}, not {}",
                plural(self.0.heaps(), "heap"),
                heaps.len()
            )));
        }
        self.0.accepts(&heaps, lab.limits).map(Datum::from)
    }

    fn text(&self) -> String {
        "<proved law>".into()
    }
}
