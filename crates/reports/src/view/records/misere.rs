//! The genus of each heap, and the classes of positions in misère play.

use base::error::Result;
use base::limits::Limits;
use base::words::{grouped, join, plural};
use data::{Datum, Record, latex};
use engine::position::Position;
use engine::rules::{Block, Table};
use engine::solve::misere::forms::Character;
use itertools::Itertools;

use super::list;
use crate::study::misere_classes::MisereClasses;

pub fn genus_table(heaps: Vec<Character>, limits: &Limits) -> Result<Datum> {
    limits.ensure_room::<[String; 8]>(heaps.len())?;
    let rows = heaps.iter().enumerate().map(|(heap, Character { genus, is_tame, plays_as })| {
        let kind = match plays_as {
            Some(tame) => format!("tame, as nim({})", join(tame.nim_heaps(), ", ")),
            None => if *is_tame { "tame, with no Nim position proved" } else { "wild" }.into(),
        };
        [heap.to_string(), genus.to_string(), kind]
    });
    let formulas = heaps.iter().map(|heap| Some(latex::genus(&heap.genus)));
    let table = Table::new(["heap", "genus", "kind"], rows).with_formulas_in(1, formulas);
    let wild = list(heaps.iter().positions(|heap| !heap.is_tame), limits)?;
    let symbols = list(heaps.into_iter().map(|heap| Datum::Genus(heap.genus.into())), limits)?;
    Record::shown_as([("genus", symbols), ("wild", wild)], vec![Block::Table(table)])
}

impl MisereClasses {
    pub fn record(self, limits: &Limits) -> Result<Datum> {
        let Self { rules, positions, count, size, members, tests } = self;
        let headline = format!(
            "{}: the {} of at most {} of at most {size} fall into {} {}.",
            rules.name(),
            plural(grouped(positions), "position"),
            plural(count, "heap"),
            grouped(members.len()),
            if members.len() == 1 { "class" } else { "classes" },
        );
        let heading = format!("Told apart by adding {}:", plural(tests.len(), "test"));
        let caveat = "This is no proof beyond these positions: a larger test may split a class. misere_quotient proves \
                      its classes for any number of heaps.";
        let shown = vec![
            Block::Paragraph(headline),
            Block::List(heading, tests.iter().map(Position::to_string).collect()),
            Block::Paragraph(caveat.into()),
        ];
        let fields = [
            ("positions", positions.into()),
            ("count", members.len().into()),
            ("tests", list(tests, limits)?),
            ("members", list(members, limits)?),
        ];
        Record::shown_as(fields, shown)
    }
}
