//! Lists that stay in the library: lazy ones, and Grundy sequences, which Python may also read as arrays.

use std::ffi::{CStr, c_int, c_long};
use std::ptr::null_mut;
use std::sync::OnceLock;

use bouton::host::{self, Kind};
use pyo3::exceptions::{PyBufferError, PyTypeError};
use pyo3::ffi;
use pyo3::prelude::*;

use crate::call::call;
use crate::object::Object;

#[pyclass(frozen, subclass, extends = Object, module = "bouton._native")]
pub struct Items {
    len: ffi::Py_ssize_t,
    /// The array of a Grundy sequence, once it has been asked for. The library's own words are narrow and unsigned,
    /// and NumPy's arithmetic on them would wrap round.
    array: OnceLock<Vec<i64>>,
}

/// The buffer format of `i64` that NumPy takes for its own `int64`.
const FORMAT: &CStr = if size_of::<c_long>() == size_of::<i64>() { c"l" } else { c"q" };

fn array<'a>(items: &'a Bound<'_, Items>) -> PyResult<&'a [i64]> {
    let (list, array) = (&items.as_super().get().object, &items.get().array);
    if let Some(array) = array.get() {
        return Ok(array);
    }
    let widened = call(items.py(), |call| call.solve(|limits| list.widened_words(limits)))?
        .ok_or_else(|| PyBufferError::new_err("only a Grundy sequence lies in memory as an array"))?;
    Ok(array.get_or_init(|| widened))
}

#[pymethods]
impl Items {
    #[new]
    fn new(other: &Object) -> PyResult<PyClassInitializer<Self>> {
        let Kind::LazyList(len) = other.object.kind() else { return Err(PyTypeError::new_err("this is no lazy list")) };
        Ok(PyClassInitializer::from(other.clone()).add_subclass(Self { len: len.try_into()?, array: OnceLock::new() }))
    }

    /// The Grundy sequence whose values are these little-endian words.
    #[staticmethod]
    fn _of_bytes(bytes: &[u8]) -> Object {
        let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
        Object { object: host::Object::words(words), calls_python: false }
    }

    fn _bytes(this: &Bound<'_, Self>) -> Option<Vec<u8>> {
        Some(this.as_super().get().object.as_words()?.iter().flat_map(|word| word.to_le_bytes()).collect())
    }

    fn _is_array(this: &Bound<'_, Self>) -> bool {
        this.as_super().get().object.as_words().is_some()
    }

    /// One value of a Grundy sequence.
    fn _word(this: &Bound<'_, Self>, place: usize) -> Option<u32> {
        this.as_super().get().object.as_words()?.get(place).copied()
    }

    fn _window(this: &Bound<'_, Self>, start: u64, stop: u64) -> Object {
        Object { object: this.as_super().get().object.window(start..stop), calls_python: false }
    }

    fn _list<'py>(this: &Bound<'py, Self>, start: u64, stop: u64) -> PyResult<Bound<'py, PyAny>> {
        call(this.py(), |call| call.export_lazy(&this.as_super().get().object.window(start..stop)))
    }

    fn __len__(&self) -> usize {
        self.len as usize
    }

    #[expect(unsafe_code, reason = "the buffer protocol hands out a pointer")]
    unsafe fn __getbuffer__(this: Bound<'_, Self>, view: *mut ffi::Py_buffer, flags: c_int) -> PyResult<()> {
        if flags & ffi::PyBUF_WRITABLE != 0 {
            return Err(PyBufferError::new_err("a Grundy sequence is read-only"));
        }
        let words = array(&this)?;
        let wanted = |flag: c_int| flags & flag == flag;
        // SAFETY: Python gives a view to be filled. The view holds a reference to `this`, whose array and
        // length never change once set, so they outlive it; it is read-only, so nothing writes through them.
        unsafe {
            view.write(ffi::Py_buffer {
                buf: words.as_ptr().cast_mut().cast(),
                len: size_of_val(words) as ffi::Py_ssize_t,
                itemsize: size_of::<i64>() as ffi::Py_ssize_t,
                readonly: 1,
                ndim: 1,
                format: if wanted(ffi::PyBUF_FORMAT) { FORMAT.as_ptr().cast_mut() } else { null_mut() },
                shape: if wanted(ffi::PyBUF_ND) { (&raw const this.get().len).cast_mut() } else { null_mut() },
                strides: if wanted(ffi::PyBUF_STRIDES) { &raw mut (*view).itemsize } else { null_mut() },
                suboffsets: null_mut(),
                internal: null_mut(),
                obj: this.clone().into_ptr(),
            });
        }
        Ok(())
    }
}
