"""The types of the arrays that NumPy and pandas are given. Left to choose, they wrap integers or round them."""

from collections.abc import Iterable
from typing import Any, TypeGuard

# Below this, the product of two integers and the sum of billions of them fit an int64.
SMALL = 2**31


def _is_integer(item: object) -> TypeGuard[int]:
    """The value of a game may be of a subclass, and so is a truth value."""
    return isinstance(item, int) and not isinstance(item, bool)


def dtype_of(items: Iterable[object]) -> str:
    """A machine type for small integers and for truths, and Python's own objects for all else."""
    kinds = {"int64" if _is_integer(item) and -SMALL < item < SMALL else type(item) for item in items}
    return "int64" if kinds <= {"int64"} else "bool" if kinds == {bool} else "object"


def exact(items: list[Any]) -> Any:
    """The NumPy array of the items, with an axis for each level of lists of one length."""
    import numpy

    array = numpy.array(items, dtype=object)
    return array.astype(dtype_of(array.flat), copy=False)
