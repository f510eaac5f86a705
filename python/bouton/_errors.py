"""The package's exceptions. Those of a user's function come through as they are."""


class Error(Exception):
    """The base of bouton's exceptions."""

    __module__ = "bouton"

    def __reduce__(self) -> tuple[object, ...]:
        # Without this, the pickler that Dask installs cannot make an `OutOfMemory` again.
        return type(self), self.args, vars(self)


class InputError(Error, ValueError):
    """The input makes no sense, or is past a stated limit."""

    __module__ = "bouton"


class Refuted(Error, AssertionError):
    """An `assert` in a program does not hold."""

    __module__ = "bouton"


class BudgetError(Error):
    """A budget ran out. What was solved on the way is kept, unless it was memory that ran out."""

    __module__ = "bouton"


class OutOfTime(BudgetError, TimeoutError):
    """The time of a `budget` ran out."""

    __module__ = "bouton"


class OutOfMemory(BudgetError, MemoryError):
    """The process would hold more memory than its budget allows."""

    __module__ = "bouton"


class WorkerError(Error, RuntimeError):
    """A cluster cannot do the work: its workers die or are gone, or one lacks this version of bouton."""

    __module__ = "bouton"
