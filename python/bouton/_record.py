"""Answers with named fields."""

from collections.abc import Iterator, Mapping
from typing import Any

from bouton._arrays import dtype_of
from bouton._pictures import svg_or_none


class Record(Mapping[str, Any]):
    """An answer with named fields, read as `record.field` or `record["field"]`. `print` shows it as the command does."""

    __module__ = "bouton"

    _report: str | None = None

    def __init__(self, /, **fields: Any) -> None:
        self._fields = fields

    def to_pandas(self) -> Any:
        """A `table` as a DataFrame, with its rows and columns as labels. Any other record gives a Series."""
        import pandas

        if {"rows", "columns", "cells"} <= self._fields.keys():
            cells = [list(row) for row in self.cells]
            frame = pandas.DataFrame(cells, index=_labels(self.rows), columns=_labels(self.columns), dtype=object)
            return frame.astype(dtype_of(cell for row in cells for cell in row))
        return pandas.Series(self._fields, dtype=object)

    def __getattr__(self, name: str) -> Any:
        # Unpickling looks for attributes before there are fields.
        fields = vars(self).get("_fields", {})
        if name not in fields:
            raise AttributeError(f"this record has no field {name!r}; its fields are {', '.join(fields)}")
        return fields[name]

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __repr__(self) -> str:
        return f"Record({', '.join(f'{name}={value!r}' for name, value in self._fields.items())})"

    def __str__(self) -> str:
        return self._report or repr(self)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text(str(self))

    def _repr_svg_(self) -> str | None:
        return svg_or_none(self)


def _labels(items: Any) -> Any:
    import pandas

    labels = [_hashable(item) for item in items]
    return pandas.Index(labels, dtype=dtype_of(labels), tupleize_cols=False)


def _hashable(item: Any) -> Any:
    return tuple(map(_hashable, item)) if isinstance(item, list) else item
