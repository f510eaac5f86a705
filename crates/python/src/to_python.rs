//! The library's values as Python's.

use bouton::Format;
use bouton::host::{Kind, Object};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyInt, PyList, PyTuple, PyType};

use crate::call::Call;
use crate::errors::Result;
use crate::game::Game;
use crate::hosted::Hosted;
use crate::{SESSION, object, symbols};

/// A longer lazy list stays lazy.
const MOST_LISTED: u64 = 1 << 16;

pub fn fraction_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "fractions", "Fraction")
}

pub fn record_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "bouton._record", "Record")
}

pub fn set_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "bouton._set", "Set")
}

impl<'py> Call<'_, 'py> {
    pub fn export(&self, object: Object) -> Result<Bound<'py, PyAny>> {
        static OF_GAME: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        if !object.is_number_of_game() {
            return self.export_by_kind(object);
        }
        let (number, game) = (self.export_by_kind(object.clone())?, Game::wrap(self.py, object, self.calls_python)?);
        Ok(OF_GAME.import(self.py, "bouton._numbers", "of_game")?.call1((number, game))?)
    }

    fn export_by_kind(&self, object: Object) -> Result<Bound<'py, PyAny>> {
        let py = self.py;
        Ok(match object.kind() {
            Kind::Nothing => py.None().into_bound(py),
            Kind::Truth(truth) => truth.into_bound_py_any(py)?,
            Kind::Integer(n) => n.into_bound_py_any(py)?,
            Kind::Number(numerator, denominator) => {
                let whole = |digits: &str| py.get_type::<PyInt>().call1((digits, 16));
                match &*denominator {
                    "1" => whole(&numerator)?,
                    _ => fraction_class(py)?.call1((whole(&numerator)?, whole(&denominator)?))?,
                }
            }
            Kind::Text(text) => text.into_bound_py_any(py)?,
            Kind::Genus => self.printed(&object)?.into_bound_py_any(py)?,
            Kind::Outcome(_) | Kind::Player(_) => symbols::export(py, &object)?,
            Kind::List(_) => self.export_list(&object)?,
            Kind::LazyList(len) if len <= MOST_LISTED && object.as_words().is_none() => self.export_lazy(&object)?,
            Kind::LazyList(_) => self.wrap("bouton._sequence", "Sequence", object)?,
            Kind::Record => {
                let record = record_class(py)?.call((), Some(&self.export_names(object.fields())?))?;
                if object.is_report() {
                    record.setattr("_report", self.printed(&object)?)?;
                }
                record
            }
            Kind::Position | Kind::MiserePosition | Kind::Value | Kind::LoopyValue | Kind::LongValue => {
                Game::wrap(py, object, self.calls_python)?
            }
            Kind::Function => match object.as_function::<Hosted>() {
                Some(hosted) => hosted.function.bind(py).clone(),
                None => self.wrap("bouton._objects", "Function", object)?,
            },
            Kind::Ruleset => self.wrap("bouton._objects", "Ruleset", object)?,
            Kind::Graph => self.wrap("bouton._objects", "Graph", object)?,
            Kind::Set if let Some(set) = self.export_key(&object)? => set,
            Kind::Map if let Some(map) = self.export_map(&object)? => map.into_any(),
            _ => self.hold(object).into_bound_py_any(py)?,
        })
    }

    pub fn export_names(
        &self,
        names: impl IntoIterator<Item = (impl AsRef<str>, Object)>,
    ) -> Result<Bound<'py, PyDict>> {
        let exported = PyDict::new(self.py);
        for (name, object) in names {
            exported.set_item(name.as_ref(), self.export(object)?)?;
        }
        Ok(exported)
    }

    pub fn export_lazy(&self, list: &Object) -> Result<Bound<'py, PyAny>> {
        self.export_list(&self.solve(|limits| SESSION.stored(list, limits))?)
    }

    pub fn printed(&self, object: &Object) -> Result<String> {
        self.solve(|limits| SESSION.render(object, Format::Text, limits))
    }

    fn export_list(&self, list: &Object) -> Result<Bound<'py, PyAny>> {
        let exported = PyList::empty(self.py);
        for item in list.items() {
            self.limits().check()?;
            exported.append(self.export(item)?)?;
        }
        let is_thermograph = |item: Object| item.fields().any(|(name, _)| name == "temperature");
        if list.items().next().is_some_and(is_thermograph) {
            return Ok(self.py.import("bouton._pictures")?.call_method1("Thermographs", (exported,))?);
        }
        Ok(exported.into_any())
    }

    /// An item of a set or a key of a map, if Python can hash it and tell it from the others. A list is a tuple there.
    fn export_key(&self, key: &Object) -> Result<Option<Bound<'py, PyAny>>> {
        self.limits().check()?;
        let items = || key.items().map(|item| self.export_key(&item)).collect::<Result<Option<Vec<_>>>>();
        Ok(match key.kind() {
            // Python takes equal games for one, where the language goes by their form.
            Kind::Position | Kind::MiserePosition | Kind::Map | Kind::Record => None,
            Kind::LazyList(len) if len > MOST_LISTED => None,
            Kind::List(_) | Kind::LazyList(_) => {
                items()?.map(|items| PyTuple::new(self.py, items)).transpose()?.map(Bound::into_any)
            }
            Kind::Set => {
                let Some(items) = items()? else { return Ok(None) };
                let (len, set) = (items.len(), set_class(self.py)?.call1((items,))?);
                // To Python `true` is 1, and `N` is its name.
                (set.len()? == len).then_some(set)
            }
            _ => Some(self.export(key.clone())?),
        })
    }

    fn export_map(&self, map: &Object) -> Result<Option<Bound<'py, PyDict>>> {
        let (exported, mut len) = (PyDict::new(self.py), 0);
        for (key, value) in map.pairs() {
            let Some(key) = self.export_key(&key)? else { return Ok(None) };
            exported.set_item(key, self.export(value)?)?;
            len += 1;
        }
        Ok((exported.len() == len).then_some(exported))
    }

    fn hold(&self, object: Object) -> object::Object {
        object::Object { object, calls_python: self.calls_python }
    }

    fn wrap(&self, module: &str, class: &str, object: Object) -> PyResult<Bound<'py, PyAny>> {
        self.py.import(module)?.call_method1(class, (self.hold(object),))
    }
}
