//! Keeps `docs/reference.md` equal to what the definitions say, with each example run.

use std::fmt::Write;

use base::limits::Limits;
use data::{Datum, Definition};
use engine::rules::{Lab, Store};

use super::{CATALOGUE, all, games, topics};
use language::value_of;

fn section<'a>(page: &mut String, title: &str, definitions: impl Iterator<Item = &'a Definition>, lab: &Lab) {
    write!(page, "\n## {title}\n\n| name | meaning | example |\n|---|---|---|\n").unwrap();
    for Definition { usage, summary, example, .. } in definitions {
        let shown = match value_of(example, CATALOGUE, lab).unwrap() {
            Datum::Record(record) if !record.shown.is_empty() => format!("`{example}`"),
            value if value.to_string() == *example || matches!(value, Datum::Position(_)) => format!("`{example}`"),
            value => format!("`{example}` is `{}`", value.shortened(100)),
        };
        writeln!(page, "| `{usage}` | {} | {} |", summary.replace('|', "\\|"), shown.replace('|', "\\|")).unwrap();
    }
}

#[test]
fn the_reference_page_is_current() {
    let (limits, mut store) = (Limits::default(), Store::default());
    store.reader = Some(Box::new(|_| Ok("digraph { a -> b }".into())));
    let lab = Lab::new(&limits, &store, true);
    let mut page = String::from(
        "# Games and functions\n\nEvery built-in name. `help(name)` gives the same text. Heaps and other runs of arguments \
         (`…`) may also be given as one list.\n\n<!-- Generated from the definitions by `UPDATE_EXPECT=1 cargo test \
         reference`. -->\n",
    );
    section(&mut page, "Games", games(), &lab);
    for (title, definitions) in topics() {
        section(&mut page, title, definitions, &lab);
    }
    expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/reference.md")].assert_eq(&page);
}

#[test]
fn no_name_is_defined_twice() {
    let twice: Vec<_> = itertools::Itertools::duplicates(all().map(Definition::name)).collect();
    assert_eq!(twice, [""; 0]);
}
