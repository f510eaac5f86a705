"""The language's sets."""

from collections.abc import Callable
from typing import Any


class Set(frozenset[Any]):
    """A `frozenset` that bouton takes for a set, where it takes Python's own for lists. Its operations give a `Set`."""

    __module__ = "bouton"
    __slots__ = ()

    def copy(self) -> "Set":
        """The set itself, which cannot change."""
        return self


def _giving_a_set(name: str) -> Callable[..., Any]:
    operation = getattr(frozenset, name)

    def method(self: Set, /, *others: Any) -> Any:
        result = operation(self, *others)
        return result if result is NotImplemented else Set(result)

    method.__name__, method.__doc__ = name, operation.__doc__
    return method


_OPERATORS = [f"__{side}{name}__" for name in ("or", "and", "sub", "xor") for side in ("", "r")]
for _name in [*_OPERATORS, "union", "intersection", "difference", "symmetric_difference"]:
    setattr(Set, _name, _giving_a_set(_name))
