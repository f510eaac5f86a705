//! Python's values as the library's.

use bouton::Error;
use bouton::host::Object;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyFrozenSet, PyInt, PyIterator, PyList, PyRange, PySet, PyString, PyTuple};

use crate::call::Call;
use crate::errors::Result;
use crate::hosted::Hosted;
use crate::to_python::{fraction_class, record_class, set_class};
use crate::{object, symbols};

/// Deeper than the library allows. It ends the descent into a list that holds itself.
const MAX_DEPTH: usize = 256;

impl<'py> Call<'_, 'py> {
    pub fn import(&mut self, value: &Bound<'py, PyAny>) -> Result<Object> {
        self.import_at(0, value)
    }

    pub fn import_names(&mut self, names: &Bound<'py, PyDict>) -> Result<Vec<(String, Object)>> {
        self.import_names_at(0, names)
    }

    fn import_names_at(&mut self, depth: usize, names: &Bound<'py, PyDict>) -> Result<Vec<(String, Object)>> {
        names.iter().map(|(name, value)| Ok((name.extract()?, self.import_at(depth, &value)?))).collect()
    }

    fn import_at(&mut self, depth: usize, value: &Bound<'py, PyAny>) -> Result<Object> {
        if let Ok(truth) = value.cast_exact::<PyBool>() {
            return Ok(truth.is_true().into());
        }
        if value.is_instance_of::<PyInt>() {
            if !value.is_exact_instance_of::<PyInt>()
                && let Some(game) = game_of_number(value)?
            {
                return Ok(game);
            }
            return value.extract::<i64>().map_or_else(|_| number(value), |small| Ok(small.into()));
        }
        if let Ok(ours) = value.cast::<object::Object>() {
            self.calls_python |= ours.get().calls_python;
            return Ok(ours.get().object.clone());
        }
        if let Ok(text) = value.cast::<PyString>() {
            return Ok(symbols::import(value)?.unwrap_or(text.to_str()?.into()));
        }
        if depth > MAX_DEPTH {
            return Err(Error::input("these lists lie too deep in one another").into());
        }
        let limits = self.limits();
        let mut item = |item: PyResult<Bound<'py, PyAny>>| {
            limits.check()?;
            self.import_at(depth + 1, &item.map_err(Error::from_host)?).map_err(|failure| failure.0)
        };
        if let Ok(list) = value.cast::<PyList>() {
            return Ok(Object::list(list.iter().map(Ok).map(item), limits)?);
        }
        if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyIterator>() {
            return Ok(Object::list(value.try_iter()?.map(item), limits)?);
        }
        if value.is_instance_of::<PyFrozenSet>() && value.is_instance(set_class(value.py())?)? {
            return Ok(Object::keyed_set(value.try_iter()?.map(item), limits)?);
        }
        if let Ok(map) = value.cast::<PyDict>() {
            // A copy, since importing a value may run code that changes the dict.
            let map = map.copy()?;
            return Ok(Object::map(map.iter().map(|(key, value)| Ok((item(Ok(key))?, item(Ok(value))?))), limits)?);
        }
        // Python's own sets are lists, as they were before the language had any.
        if value.is_instance_of::<PySet>() || value.is_instance_of::<PyFrozenSet>() {
            return Ok(Object::set(value.try_iter()?.map(&mut item), limits)?);
        }
        self.import_rare(depth, value)
    }

    fn import_rare(&mut self, depth: usize, value: &Bound<'py, PyAny>) -> Result<Object> {
        static SIMPLER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        static IS_VIEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = self.py;
        if value.is_none() {
            return Ok(Object::NOTHING);
        }
        if value.is_instance_of::<PyRange>() {
            let part = |name| value.getattr(name)?.extract::<i64>();
            let parts = [intern!(py, "start"), intern!(py, "stop"), intern!(py, "step")].map(part);
            if let [Ok(start), Ok(stop), Ok(1)] = parts
                && stop.checked_sub(start).is_some()
            {
                return Ok(Object::range(start..stop));
            }
        }
        if value.get_type().is_subclass(fraction_class(py)?)? {
            return game_of_number(value)?.map_or_else(|| number(value), Ok);
        }
        if value.get_type().is(record_class(py)?) {
            let fields = value.getattr(intern!(py, "_fields"))?.cast_into().map_err(PyErr::from)?;
            return Ok(Object::record(self.import_names_at(depth + 1, &fields)?)?);
        }
        // `graph.nodes` and `graph.edges` can be called too.
        if value.is_callable() && !IS_VIEW.import(py, "bouton._networkx", "is_view")?.call1((value,))?.is_truthy()? {
            self.calls_python = true;
            return Ok(Object::function(Hosted::new(value)?));
        }
        self.import_at(depth + 1, &SIMPLER.import(py, "bouton._foreign", "simpler")?.call1((value,))?)
    }
}

/// The game that a number of `bouton._numbers` is the value of.
fn game_of_number(value: &Bound<'_, PyAny>) -> Result<Option<Object>> {
    let game = value.getattr_opt(intern!(value.py(), "_game"))?;
    Ok(game.and_then(|game| Some(game.cast::<object::Object>().ok()?.get().object.clone())))
}

/// Hexadecimal takes linear time, and Python puts no limit on its digits.
fn number(value: &Bound<'_, PyAny>) -> Result<Object> {
    let digits = |part| value.getattr(part)?.call_method1("__format__", ("x",))?.extract::<String>();
    Ok(Object::number(&digits("numerator")?, &digits("denominator")?)?)
}
