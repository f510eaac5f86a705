//! Pictures, for `python/bouton/_pictures.py`.

use std::path::PathBuf;

use bouton::Captions;
use bouton_cli::PictureFormat;
use pyo3::prelude::*;

use crate::SESSION;
use crate::call::call;

#[pyfunction]
pub fn svg(value: &Bound<'_, PyAny>) -> PyResult<String> {
    call(value.py(), |call| {
        let object = call.import(value)?;
        call.solve(|limits| Ok(SESSION.figure(&object, limits)?.svg()))
    })
}

/// The SVG, and the TikZ unless the picture is too large for that.
#[pyfunction]
pub fn draw(
    value: &Bound<'_, PyAny>,
    title: Option<String>,
    x_label: Option<String>,
    y_label: Option<String>,
    legend: Option<Vec<String>>,
    bare: bool,
) -> PyResult<(String, Option<String>)> {
    let mut captions = Captions::default();
    (captions.title, captions.x_label, captions.y_label) = (title, x_label, y_label);
    (captions.legend, captions.bare) = (legend, bare);
    call(value.py(), |call| {
        let object = call.import(value)?;
        call.solve(|limits| {
            let figure = SESSION.figure(&object, limits)?.with(&captions)?;
            Ok((figure.svg(), figure.tikz().ok()))
        })
    })
}

#[pyfunction]
pub fn pdf(py: Python<'_>, svg: &str) -> PyResult<Vec<u8>> {
    call(py, |call| call.solve(|_| bouton_cli::pdf(svg)))
}

/// The format that a file's name asks for.
#[pyfunction]
pub fn picture_format(py: Python<'_>, file: PathBuf) -> PyResult<&'static str> {
    Ok(match call(py, |call| call.solve(|_| PictureFormat::of(&file)))? {
        PictureFormat::Svg => "svg",
        PictureFormat::Tikz => "tikz",
        PictureFormat::Pdf => "pdf",
    })
}
