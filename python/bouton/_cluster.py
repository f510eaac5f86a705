"""Batches of work sent to a Dask cluster. Dask is imported only when a client is given."""

import contextlib
import functools
import pickle
import queue
import time
import uuid
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any

from bouton import _native, _worker
from bouton._errors import InputError, OutOfTime, WorkerError

SECONDS_BETWEEN_LOOKS = 1.0
# Time enough for Dask to start a dead worker again.
TIME_WITHOUT_WORKERS = "30s"

# The rules in some work keep their tables from one batch to the next only if they are the same objects.
unpickled = functools.lru_cache(maxsize=4)(pickle.loads)


def threads_of(client: Any) -> int:
    """How many batches the cluster works on at once."""
    if not hasattr(client, "nthreads"):
        raise InputError(f"client must be a distributed.Client, not {type(client).__name__}")
    return max(1, sum(client.nthreads().values()))


def results(
    client: Any, work: Callable[[Any], Any], batches: Sequence[Any], describe: Callable[[int], str], *, in_order: bool
) -> Generator[Any, None, None]:
    """What `work` gives for each batch. Closing the iterator early stops the workers.

    `describe` says what is in the batch at a place, for a message.
    """
    import cloudpickle

    guarded = _guard(_native.VERSION)
    workers = client.run(guarded, on_error="ignore")
    for address, (fault, _) in workers.items():
        _refuse(fault, address)
    job = f"bouton-{uuid.uuid4().hex}"
    # The machines' clocks may differ, so a batch gets all the time that is left now, and is called off at its end.
    task = functools.partial(guarded, job, _native.seconds_left(), _native.memory_mib(), cloudpickle.dumps(work))
    # Keys of our own spare Dask hashing the batches.
    keys = [f"{job}-{place}" for place in range(len(batches))]
    futures = client.map(task, [cloudpickle.dumps(batch) for batch in batches], key=keys)
    places = {key: place for place, key in enumerate(keys)}
    waiting: dict[int, tuple[Any, Exception | None]] = {}
    delivered = 0
    try:
        for future in _as_finished(client, futures, had_workers=bool(workers)):
            place = places[future.key]
            # Fetched now, for its worker may die before its turn.
            waiting[place if in_order else delivered] = _fetch(future, functools.partial(describe, place))
            while delivered in waiting:
                result, error = waiting.pop(delivered)
                if error is not None:
                    raise error
                yield result
                delivered += 1
    finally:
        if delivered < len(futures) and client.status == "running":
            # A cluster that is gone must not hide the error that brought us here.
            with contextlib.suppress(Exception):
                client.cancel(futures)
                client.run(_worker.call_off, job, on_error="ignore")


def _guard(version: str) -> Callable[..., tuple[str | None, Any]]:
    """A function that gives what is wrong with a worker's bouton, or else None and the result of a batch.

    It is an inner function that uses nothing of this module, so it is pickled whole and runs where bouton is missing.
    """

    def guarded(*batch: Any) -> tuple[str | None, Any]:
        from distributed import get_worker

        try:
            import bouton

            found = getattr(bouton, "__version__", "of no known version")
            fault = None if found == version else f"has bouton {found}"
        except ImportError as error:
            fault = f"cannot import bouton ({error})"
        if not batch:
            return fault, None
        if fault:
            return fault, get_worker().address
        from bouton._worker import run

        return None, run(*batch)

    return guarded


def _refuse(fault: str | None, address: str) -> None:
    if fault:
        raise WorkerError(
            f"the worker {address} {fault}, and this is bouton {_native.VERSION}\n"
            "help: install the same version on every machine, and start the workers again"
        )


def _fetch(future: Any, describe: Callable[[], str]) -> tuple[Any, Exception | None]:
    """The result of a batch, or what its work raised. A fault of the cluster is raised at once."""
    from distributed import KilledWorker, scheduler

    try:
        fault, result = future.result()
    except KilledWorker as killed:
        raise WorkerError(
            f"every worker that took up {describe()} died, {killed.allowed_failures + 1} in all; "
            f"the last was {killed.last_worker.address}\n"
            "help: its log says why; most often it has passed its memory limit"
        ) from killed
    except Exception as error:
        # The older releases of Dask have no NoWorkerError.
        if future.cancelled() or isinstance(error, getattr(scheduler, "NoWorkerError", ())):
            raise WorkerError(f"the cluster gave up {describe()}: {error}") from error
        return None, error
    _refuse(fault, result)
    return result, None


def _as_finished(client: Any, futures: list[Any], *, had_workers: bool) -> Iterator[Any]:
    """Each future when it is done. Dask's own `as_completed` would wait for ever for workers that have gone."""
    import dask

    setting = "distributed.scheduler.no-workers-timeout"
    patience = dask.utils.parse_timedelta(dask.config.get(setting, None) or TIME_WITHOUT_WORKERS)
    finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
    for future in futures:
        future.add_done_callback(finished.put)
    left, last_seen = len(futures), time.monotonic() if had_workers else None
    while left:
        seconds = _native.seconds_left()
        try:
            future = finished.get(
                timeout=SECONDS_BETWEEN_LOOKS if seconds is None else min(seconds, SECONDS_BETWEEN_LOOKS)
            )
        except queue.Empty:
            if _native.seconds_left() == 0:
                raise OutOfTime("the time limit ran out") from None
            if _has_workers(client):
                last_seen = time.monotonic()
            elif last_seen is not None and time.monotonic() - last_seen > patience:
                raise WorkerError(
                    f"all the workers are gone, with {left} of {len(futures)} batches still to do, "
                    f"and none has come in {patience:g} s\nhelp: Dask's setting {setting} gives them longer"
                ) from None
        else:
            last_seen = time.monotonic()
            left -= 1
            yield future


def _has_workers(client: Any) -> bool:
    try:
        return client.status == "running" and bool(client.nthreads())
    except OSError:
        return False
