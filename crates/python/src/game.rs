//! Positions and values, with Python's operators.

use bouton::host::{self, Kind};
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::call::call;
use crate::object::{Object, hash_of_form};
use crate::{SESSION, built_in};

/// A position or a game value. Games add, subtract, negate and take whole multiples, and they compare and hash by value.
/// Numbers with omega in them also multiply, divide and take powers.
#[pyclass(frozen, extends = Object, module = "bouton")]
pub struct Game;

type Any<'py> = Bound<'py, PyAny>;

impl Game {
    #[inline]
    pub fn wrap(py: Python<'_>, object: host::Object, calls_python: bool) -> PyResult<Any<'_>> {
        Bound::new(py, PyClassInitializer::from(Object { object, calls_python }).add_subclass(Self))
            .map(Bound::into_any)
    }
}

fn held<'a>(game: &'a Bound<'_, Game>) -> &'a Object {
    game.as_super().get()
}

fn operate<'py>(sign: &str, operands: &[&Any<'py>]) -> PyResult<Any<'py>> {
    let py = operands[0].py();
    for operand in operands.iter().filter(|operand| !operand.is_instance_of::<Game>()) {
        if operand.is_instance_of::<PyBool>() || !operand.hasattr("denominator")? {
            return Ok(py.NotImplemented().into_bound(py));
        }
    }
    call(py, |call| {
        let operands = operands.iter().map(|operand| call.import(operand)).collect::<Result<_, _>>()?;
        call.export(call.solve(|limits| SESSION.operate(sign, operands, limits))?)
    })
}

/// Whether the two are equal, where that is known without solving either.
fn plainly_equal(game: &Bound<'_, Game>, other: &Any) -> PyResult<Option<bool>> {
    if let Ok(other) = other.cast::<Game>() {
        return Ok((held(game).object == held(other).object).then_some(true));
    }
    let Some(denominator) = other.getattr_opt("denominator")? else { return Ok(None) };
    Ok(denominator.call_method0("bit_count")?.gt(1)?.then_some(false))
}

#[pymethods]
impl Game {
    fn __add__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("+", &[this, other])
    }

    fn __radd__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("+", &[other, this])
    }

    fn __sub__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("-", &[this, other])
    }

    fn __rsub__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("-", &[other, this])
    }

    fn __mul__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("*", &[this, other])
    }

    fn __rmul__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("*", &[other, this])
    }

    fn __truediv__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("/", &[this, other])
    }

    fn __rtruediv__<'py>(this: &Bound<'py, Self>, other: &Any<'py>) -> PyResult<Any<'py>> {
        operate("/", &[other, this])
    }

    fn __pow__<'py>(this: &Bound<'py, Self>, other: &Any<'py>, modulus: Option<&Any<'py>>) -> PyResult<Any<'py>> {
        if modulus.is_some() {
            Ok(this.py().NotImplemented().into_bound(this.py()))
        } else {
            operate("**", &[this, other])
        }
    }

    fn __rpow__<'py>(this: &Bound<'py, Self>, other: &Any<'py>, _modulus: Option<&Any<'py>>) -> PyResult<Any<'py>> {
        operate("**", &[other, this])
    }

    fn __neg__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        operate("-", &[this])
    }

    fn __richcmp__<'py>(this: &Bound<'py, Self>, other: &Any<'py>, test: CompareOp) -> PyResult<Any<'py>> {
        let sign = match test {
            CompareOp::Eq => "==",
            CompareOp::Ne => "!=",
            CompareOp::Lt => "<",
            CompareOp::Le => "<=",
            CompareOp::Gt => ">",
            CompareOp::Ge => ">=",
        };
        if matches!(sign, "==" | "!=")
            && let Some(equal) = plainly_equal(this, other)?
        {
            return Ok(PyBool::new(this.py(), equal == (sign == "==")).to_owned().into_any());
        }
        operate(sign, &[this, other])
    }

    fn __hash__(this: &Bound<'_, Self>) -> PyResult<isize> {
        let game = held(this);
        if matches!(game.object.kind(), Kind::MiserePosition) {
            return Ok(hash_of_form(&game.object));
        }
        call(this.py(), |call| {
            let game = call.import(this)?;
            let value = call.solve(|limits| SESSION.call(built_in("value"), vec![game], limits))?;
            Ok(match value.kind() {
                Kind::Value | Kind::LongValue => hash_of_form(&value),
                // Equal loopy values need not have one form.
                Kind::LoopyValue => 1,
                _ => call.export(value)?.hash()?,
            })
        })
    }

    /// A value that is 0 is false, as the number is. A position is true, and is not solved to find out.
    fn __bool__(this: &Bound<'_, Self>) -> bool {
        held(this).object != 0.into()
    }

    fn __str__(this: &Bound<'_, Self>) -> PyResult<String> {
        held(this).__repr__(this.py())
    }

    /// `game("…")` is a value both in Python and in the language.
    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let text = Self::__str__(this)?;
        Ok(if is_value(this) && !matches!(held(this).object.kind(), Kind::LongValue) {
            format!("game(\"{text}\")")
        } else {
            text
        })
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Any<'py>>> {
        let draw = || this.py().import("bouton._pictures")?.call_method1("svg_or_none", (this,));
        (!is_value(this)).then(draw).transpose()
    }

    fn _repr_latex_(this: &Bound<'_, Self>) -> PyResult<Option<String>> {
        let latex = || Ok(format!("${}$", crate::_native::latex(this)?));
        is_value(this).then(latex).transpose()
    }
}

fn is_value(game: &Bound<'_, Game>) -> bool {
    matches!(held(game).object.kind(), Kind::Value | Kind::LoopyValue | Kind::LongValue)
}
