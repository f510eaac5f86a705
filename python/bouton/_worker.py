"""One batch of work on a Dask worker, within its caller's budget."""

import pickle
import threading
from typing import Any

from bouton import _native
from bouton._budget import in_force
from bouton._errors import OutOfMemory

# Dask pauses a worker at 80% of its memory limit, and kills it at 95%.
SHARE_OF_LIMIT = 0.7

# The budgets of the batches under way, by job, and the jobs that have been called off.
_running: dict[_native.Budget, str] = {}
_called_off: set[str] = set()
# The tables cannot be freed while any batch uses them, so after memory has run out the last batch to end does it.
_ran_out = threading.Event()


def run(job: str, seconds: float | None, memory_mib: float | None, work: bytes, batch: bytes) -> Any:
    """What the pickled function gives for the pickled batch."""
    from distributed import get_worker

    worker = get_worker()
    limit_mib = (worker.memory_manager.memory_limit or float("inf")) / 2**20
    wanted = _native.usual_memory_mib() if memory_mib is None else memory_mib
    allowed = min(wanted, SHARE_OF_LIMIT * limit_mib)
    # Dask gives each task one thread.
    terms = _native.Budget(seconds, allowed, 1)
    _running[terms] = job
    try:
        if job in _called_off:
            terms.expire()
        with in_force(terms):
            return pickle.loads(work)(pickle.loads(batch))
    except OutOfMemory as error:
        _ran_out.set()
        cause, _, remedy = str(error).partition("\n")
        if allowed < wanted:
            remedy = f"help: Dask allows that worker {limit_mib:.0f} MiB; start it with a larger --memory-limit"
        error.args = (f"{cause}, on the worker {worker.address}\n{remedy}".strip(),)
        raise
    finally:
        del _running[terms]
        if _ran_out.is_set() and _native.forget():
            _ran_out.clear()


def call_off(job: str) -> None:
    """Dask cannot stop a task that has begun, but its budget can."""
    _called_off.add(job)
    for terms, owner in _running.copy().items():
        if owner == job:
            terms.expire()
