"""Lists that stay in the library."""

import collections.abc
import operator
from collections.abc import Iterator
from typing import Any

from bouton import _arrays, _native, _pickling
from bouton._pictures import svg_or_none

MOST_SHOWN = 1000


class Sequence(_native.Items, collections.abc.Sequence[Any]):
    """A Grundy sequence, or a long range or domain whose items are made when they are asked for.

    It reads like a list, and is equal to the list of its items. A Grundy sequence is also a read-only array of signed
    64-bit integers, which is made once and shared by `to_numpy`, `numpy.asarray` and `memoryview`.
    """

    __module__ = "bouton"

    # What this is a slice of, which pickles in a few bytes.
    _origin: tuple["Sequence", slice] | None = None

    def to_numpy(self) -> Any:
        """The items as a NumPy array: of `int64` if they are small integers, and otherwise of Python's exact objects."""
        import numpy

        return numpy.asarray(memoryview(self)) if self._is_array() else _arrays.exact(self.tolist())

    def tolist(self) -> list[Any]:
        """The items as a list."""
        return self._list(0, len(self))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        if copy is False and not self._is_array():
            raise ValueError("only a Grundy sequence is an array without a copy")
        array = self.to_numpy()
        return array.astype(array.dtype if dtype is None else dtype, copy=bool(copy))

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, int):
            return self._word(places) if self._is_array() else self._list(places, places + 1)[0]
        if places.step != 1:
            if not places:
                return []
            first, last = sorted([places[0], places[-1]])
            return self._list(first, last + 1)[:: places.step]
        part = Sequence(self._window(places.start, places.stop))
        if not self._is_array():
            part._origin = (self, index)
        return part

    def __iter__(self) -> Iterator[Any]:
        start = 0
        while start < len(self):
            # A domain is walked from its beginning to each stretch, so the stretches grow.
            stop = start + max(256, min(start, 2**16), start // 64)
            yield from self._list(start, stop)
            start = stop

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list | Sequence):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    __ne__ = object.__ne__

    def __repr__(self) -> str:
        if len(self) <= MOST_SHOWN:
            return repr(self.tolist())
        return f"{repr(self._list(0, 12))[:-1]}, … {len(self):,} in all]"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._origin:
            return operator.getitem, self._origin
        if self._is_array():
            return _of_bytes, (self._bytes(),)
        return _pickling.reduce(self)

    def _repr_svg_(self) -> str | None:
        return svg_or_none(self) if self._is_array() else None


def _of_bytes(words: bytes) -> Sequence:
    return Sequence(Sequence._of_bytes(words))
