//! `bouton._native`: what the Python package cannot do in Python. It names no game; `python/bouton` is its public face.

mod budget;
mod call;
mod callable;
mod errors;
mod figure;
mod from_python;
mod game;
mod hosted;
mod items;
mod memory;
mod object;
mod sweep;
mod symbols;
mod to_python;

use std::sync::LazyLock;

use bouton::host::{Entry, SharedSession};
use pyo3::prelude::*;

static SESSION: LazyLock<SharedSession> = LazyLock::new(|| SharedSession::default().with_files(bouton_cli::read_data));
static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| bouton::host::catalogue().collect());

fn built_in(name: &str) -> &'static bouton::host::Object {
    &CATALOGUE.iter().find(|entry| entry.name == name).expect("the catalogue has the name").object
}

#[pymodule(gil_used = true)]
mod _native {
    use std::ffi::OsString;

    use bouton::Format;
    use pyo3::prelude::*;
    use pyo3::types::{PyDict, PyList};

    use super::call::call;
    use super::{CATALOGUE, SESSION};
    #[pymodule_export]
    use super::{
        budget::{Budget, after_fork, memory_mib, seconds_left, usual_memory_mib},
        callable::Callable,
        figure::{draw, pdf, picture_format, svg},
        game::Game,
        items::Items,
        object::Object,
        sweep::{group_codes, sweep},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// For each built-in name: the name, usage, summary, example, least and most arguments, and what it stands for.
    #[pyfunction]
    fn catalogue(py: Python<'_>) -> PyResult<Bound<'_, PyList>> {
        let entries = PyList::empty(py);
        for entry in CATALOGUE.iter() {
            let arguments = entry.arguments.clone().map(|arguments| arguments.into_inner());
            let value = call(py, |call| call.export(entry.object.clone()))?;
            entries.append((entry.name, entry.usage, entry.summary, entry.example, arguments, value))?;
        }
        Ok(entries)
    }

    #[pyfunction]
    fn evaluate<'py>(program: &str, names: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyAny>> {
        call(names.py(), |call| {
            let names = call.import_names(names)?;
            let value = call.solve(|limits| SESSION.eval(program, &names, limits))?;
            call.export(value)
        })
    }

    /// A program and its names that make the value again.
    #[pyfunction]
    fn recipe<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<(String, Bound<'py, PyDict>)>> {
        call(value.py(), |call| {
            let object = call.import(value)?;
            let recipe = call.solve(|limits| SESSION.recipe(&object, limits))?;
            recipe.map(|(program, names)| Ok((program, call.export_names(names)?))).transpose()
        })
    }

    #[pyfunction]
    fn is_partizan(game: &Bound<'_, PyAny>) -> PyResult<bool> {
        call(game.py(), |call| {
            let game = call.import(game)?;
            call.solve(|_| SESSION.is_partizan(&game))
        })
    }

    #[pyfunction]
    fn different_moves(game: &Bound<'_, PyAny>, is_right: bool) -> PyResult<Vec<usize>> {
        call(game.py(), |call| {
            let game = call.import(game)?;
            call.solve(|limits| SESSION.different_moves(&game, is_right, limits))
        })
    }

    #[pyfunction]
    pub fn latex(value: &Bound<'_, PyAny>) -> PyResult<String> {
        call(value.py(), |call| {
            let object = call.import(value)?;
            call.solve(|limits| SESSION.render(&object, Format::Latex, limits))
        })
    }

    #[pyfunction]
    fn forget(py: Python<'_>) -> bool {
        py.detach(crate::memory::forget)
    }

    /// The `bouton` command.
    #[pyfunction]
    fn command(py: Python<'_>, command_line: Vec<OsString>) -> u8 {
        py.detach(|| bouton_cli::main(command_line))
    }
}
