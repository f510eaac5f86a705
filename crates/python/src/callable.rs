//! Functions and rulesets, as Python calls them.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyList, PyString, PyTuple};

use crate::SESSION;
use crate::call::call;
use crate::object::Object;

#[pyclass(frozen, subclass, extends = Object, module = "bouton._native")]
pub struct Callable;

#[pymethods]
impl Callable {
    #[new]
    fn new(other: &Object) -> PyClassInitializer<Self> {
        PyClassInitializer::from(other.clone()).add_subclass(Self)
    }

    #[pyo3(signature = (*arguments, **keywords))]
    fn __call__<'py>(
        this: &Bound<'py, Self>,
        mut arguments: Bound<'py, PyTuple>,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = this.py();
        if let Some(keywords) = keywords
            && keywords.get_item(intern!(py, "client"))?.is_some_and(|client| !client.is_none())
        {
            return this.call_method1(intern!(py, "_on_cluster"), (arguments, keywords));
        }
        if keywords.is_some() || arguments.iter_borrowed().any(|argument| argument.is_none()) {
            arguments = this.call_method1(intern!(py, "_positional"), (arguments, keywords))?.cast_into()?;
        }
        if arguments.iter_borrowed().next().is_some_and(|first| is_foreign(&first)) {
            arguments = this.call_method1(intern!(py, "_on_graph"), (arguments,))?.cast_into()?;
        }
        call(py, |call| {
            let callee = this.as_super().get();
            call.calls_python = callee.calls_python;
            let mut imported = Vec::with_capacity(arguments.len());
            for argument in arguments.iter_borrowed() {
                imported.push(call.import(&argument)?);
            }
            call.export(call.solve(|limits| SESSION.call(&callee.object, imported, limits))?)
        })
    }
}

/// Whether it may come from NetworkX. The usual arguments are told without running any Python.
fn is_foreign(value: &Bound<'_, PyAny>) -> bool {
    !(value.is_instance_of::<PyInt>()
        || value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyString>()
        || value.is_instance_of::<Object>())
}
