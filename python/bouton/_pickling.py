"""An object is pickled as a program that makes it, since the handles inside it mean nothing in another process."""

import pickle
import re
from typing import Any

from bouton import _native
from bouton._errors import InputError

VERSION = 2

_TEXT = r'"(?:\\.|[^"\\])*"'
_NUMBER_AND_VALUE = r"-?\d+(?:/\d+)?(?:\+[\^v*][\^v*\d]*|\+(?:tiny|miny)\([\d/]+\)|[+-](?:over|under|upon\*?))"


def reduce(value: _native.Object) -> tuple[Any, ...]:
    """What `__reduce__` gives."""
    recipe = _native.recipe(value)
    if recipe is None:
        raise pickle.PicklingError(f"{value} cannot be pickled: no program makes it but the one that found it")
    try:
        # It is better to learn this now than when the pickle is needed.
        _native.evaluate(*recipe)
    except InputError as error:
        raise pickle.PicklingError("this is too large or too deep for the language to read back") from error
    return restore, (VERSION, *recipe)


def restore(version: int, program: str, names: dict[str, Any]) -> Any:
    """Makes the object again. Pickles refer to this function by its name."""
    if version not in (1, VERSION):
        raise pickle.UnpicklingError(f"this pickle has version {version}, and this bouton reads up to {VERSION}")
    if version == 1:
        program = _from_version_1(program)
    from bouton._catalogue import ENTRIES

    # A function is equal only to itself.
    return ENTRIES[program].value if program in ENTRIES else _native.evaluate(program, names)


def _from_version_1(program: str) -> str:
    """In version 1 a name such as `2+^3` stood for a canonical form, and not for a sum."""
    if re.search("->|=", re.sub(_TEXT, "", program)):
        # This is a function, as its author wrote it.
        return program
    return re.sub(
        f"{_TEXT}|({_NUMBER_AND_VALUE})", lambda found: f"value({found[1]})" if found[1] else found[0], program
    )
