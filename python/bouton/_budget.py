"""Limits on time, memory and threads."""

import contextlib
import os
from collections.abc import Iterator

from bouton import _arguments, _native

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)


@contextlib.contextmanager
def budget(
    *, seconds: float | None = None, memory_mib: float | None = None, threads: int | None = None
) -> Iterator[None]:
    """Limits the solving that this thread does in a `with` block.

    After `seconds` from the start of the block, calls raise `OutOfTime`. A call raises `OutOfMemory` when the whole
    process would hold more than `memory_mib`, by default half of what the machine has. `threads` is by default the
    number of cores. What is not given stays as it is outside the block. The time and the memory hold on each worker
    of a cluster too.
    """
    terms = _native.Budget(
        _arguments.positive("seconds", seconds),
        _arguments.positive("memory_mib", memory_mib),
        _arguments.whole("threads", threads, least=1),
    )
    with in_force(terms):
        yield


@contextlib.contextmanager
def in_force(terms: _native.Budget) -> Iterator[None]:
    """Holds this thread's calls to the terms."""
    terms.enter()
    try:
        yield
    finally:
        terms.leave()


def forget() -> bool:
    """Frees the tables of all that has been solved. Games stay valid.

    It does nothing, and gives False, while a call is under way in any thread.
    """
    return _native.forget()
