"""Pictures, as Jupyter shows them and as a paper needs them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bouton import _native
from bouton._errors import InputError


class Picture:
    """A picture as SVG, TikZ and PDF. Jupyter shows it."""

    __module__ = "bouton"
    _tikz: str | None = None

    def __init__(self, svg: str) -> None:
        self.svg = svg

    @property
    def tikz(self) -> str:
        """A `tikzpicture` for a LaTeX document."""
        if self._tikz is None:
            raise InputError("this picture has too many shapes for TikZ, or `draw` did not make it; save it as a PDF")
        return self._tikz

    @property
    def pdf(self) -> bytes:
        """A PDF file of one page."""
        return _native.pdf(self.svg)

    def save(self, file: str | os.PathLike[str]) -> None:
        """Writes it to a file: as PDF if the name ends in `.pdf`, as TikZ for `.tex` or `.tikz`, and else as SVG."""
        kind = _native.picture_format(file)
        Path(file).write_bytes(self.pdf if kind == "pdf" else (self.tikz if kind == "tikz" else self.svg).encode())

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    value: Any,
    *,
    title: str | None = None,
    x_label: str | None = None,
    y_label: str | None = None,
    legend: Sequence[str] | bool | None = None,
    bare: bool = False,
) -> Picture:
    """The picture of a position, a graph, a table, numbers or pairs, thermographs, a game graph or a game tree.

    An empty title or label is left out. `legend` has a name for each entry, or is False for no legend. `bare` leaves
    out all of these that are not given.
    """
    if isinstance(legend, bool):
        legend = None if legend else []
    names = [legend] if isinstance(legend, str) else None if legend is None else list(legend)
    svg, tikz = _native.draw(value, title, x_label, y_label, names, bare)
    picture = Picture(svg)
    picture._tikz = tikz
    return picture


def svg_or_none(value: object) -> str | None:
    """With None, Jupyter shows the value as text."""
    try:
        return _native.svg(value)
    except InputError:
        return None


class Thermographs(list[Any]):
    """A list of thermographs, which draws as one plot."""

    def _repr_svg_(self) -> str | None:
        return svg_or_none(self)
