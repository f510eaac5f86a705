"""Values from other libraries, in forms that the native module takes. None of those libraries is imported."""

import inspect
import operator
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from collections.abc import Set as AbstractSet
from typing import Any

from bouton import _networkx
from bouton._errors import InputError


def simpler(value: Any) -> object:
    """The same value as a number, text, a list, a set, a dict, an iterator or a graph."""
    if _networkx.is_graph(value):
        return _networkx.graph_of(value)
    if _networkx.is_view(value):
        return _networkx.items_of(value)
    if hasattr(value, "to_numpy"):
        # A DataFrame iterates over its headings, and one column of floats would make floats of all.
        return value.astype(object).to_numpy().tolist() if hasattr(value, "astype") else value.to_numpy()
    if hasattr(value, "tolist"):
        kind = getattr(getattr(value, "dtype", None), "kind", None)
        # NumPy would turn a time into a count of nanoseconds, and leave a long float as it is.
        if kind in ("m", "M", "c"):
            raise InputError(f"bouton has no value for NumPy's {value.dtype}")
        return float(value) if kind == "f" and not value.shape else value.tolist()
    if hasattr(value, "__index__"):
        return operator.index(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, AbstractSet):
        return set(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return iter(value)
    if isinstance(value, float):
        raise InputError(f'{value} is a float, and numbers here are exact\nhelp: give an int, or Fraction("{value}")')
    raise InputError(
        f"bouton has no value for {reprlib.repr(value)}, which is of type {type(value).__name__}\n"
        "help: it takes int, Fraction, bool, str, None, lists and dicts of these, functions, graphs, and its own objects"
    )


def describe(function: Callable[..., object]) -> tuple[str, int | None]:
    """A function's name, and how many arguments it must be given unless it takes any number."""
    name = str(getattr(function, "__name__", f"<{type(function).__name__}>"))
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return name, None
    if any(parameter.kind == parameter.VAR_POSITIONAL for parameter in parameters):
        return name, None
    return name, sum(each.kind < each.VAR_POSITIONAL and each.default is each.empty for each in parameters)
