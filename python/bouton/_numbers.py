"""Game values that are numbers. They are Python's numbers, and their sums also keep the form that misère play needs."""

from fractions import Fraction
from typing import Any, Self

from bouton import _native, _pickling


class _OfGame:
    # Other libraries make more of a number by calling its type, and those are plain numbers.
    _game: _native.Game | None = None

    def _operate(self, name: str, *others: object) -> Any:
        result = NotImplemented if self._game is None else getattr(self._game, name)(*others)
        return getattr(super(), name)(*others) if result is NotImplemented else result

    def __add__(self, other: object) -> Any:
        return self._operate("__add__", other)

    def __radd__(self, other: object) -> Any:
        return self._operate("__radd__", other)

    def __sub__(self, other: object) -> Any:
        return self._operate("__sub__", other)

    def __rsub__(self, other: object) -> Any:
        return self._operate("__rsub__", other)

    def __mul__(self, other: object) -> Any:
        return self._operate("__mul__", other)

    def __rmul__(self, other: object) -> Any:
        return self._operate("__rmul__", other)

    def __neg__(self) -> Any:
        return self._operate("__neg__")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    def __reduce_ex__(self, protocol: Any) -> Any:
        return super().__reduce_ex__(protocol) if self._game is None else _pickling.reduce(self._game)


# As a class statement it would need a mark for type checkers that Python 3.11 lacks.
_Integer: Any = type("_Integer", (_OfGame, int), {})


class _Fraction(_OfGame, Fraction):
    def __repr__(self) -> str:
        return repr(Fraction(self))


def of_game(number: int | Fraction, game: _native.Game) -> _OfGame:
    """The number that is the value of `game`."""
    made: _OfGame = _Integer(number) if isinstance(number, int) else _Fraction(number)
    made._game = game
    return made
