"""`check`, here or on a cluster."""

import contextlib
import functools
import re
from typing import Any

from bouton import _cluster
from bouton._catalogue import ENTRIES
from bouton._errors import BudgetError, WorkerError
from bouton._evaluate import eval
from bouton._record import Record
from bouton._sequence import Sequence

# A worker walks a domain from its beginning to each batch, so there are only a few.
BATCHES_PER_THREAD = 8


def check(claim: Any, domain: Any, *, client: Any = None) -> Record:
    """Tests a claim on each element of a list: how many were .tested, how many .failed, and the .first counterexample.

    With a Dask `client`, its workers share the domain. The answer is the same, and so is any exception: that of the
    first element to raise one. If a budget, Ctrl-C or a lost worker stops them, the exception's attribute `report`
    covers the start of the domain that they had finished.
    """
    if client is None:
        return _check(claim, domain)
    count = BATCHES_PER_THREAD * _cluster.threads_of(client)
    import cloudpickle

    if not isinstance(domain, list | tuple | range | Sequence):
        domain = eval("domain", domain=domain)
    # What is no claim or no domain is refused here, in the usual words.
    _check(claim, domain[:0] if isinstance(domain, list | tuple | range | Sequence) else domain)
    size = max(1, -(-len(domain) // count))
    batches = [domain[start : start + size] for start in range(0, len(domain), size)]
    work = functools.partial(_check_batch, cloudpickle.dumps(claim))

    def describe(place: int) -> str:
        return f"domain[{place * size}:{min((place + 1) * size, len(domain))}]"

    reports: list[Record] = []
    try:
        with contextlib.closing(_cluster.results(client, work, batches, describe, in_order=True)) as results:
            for report in results:
                reports += [report]
    except (BudgetError, WorkerError, KeyboardInterrupt) as error:
        vars(error)["report"] = _together(reports)
        raise
    return _together(reports)


def _together(reports: list[Record]) -> Record:
    return Record(
        tested=sum(report.tested for report in reports),
        failed=sum(report.failed for report in reports),
        first=next((report.first for report in reports if report.failed), None),
    )


def _check(claim: Any, domain: Any) -> Record:
    report: Record = ENTRIES["check"].value(claim, domain)
    return report


def _check_batch(pickled_claim: bytes, elements: Any) -> Record:
    try:
        return _check(_cluster.unpickled(pickled_claim), elements)
    except BudgetError as error:
        # The count is of this batch alone, and would be taken for that of the whole domain.
        error.args = (re.sub("; `check` finished .*", "", str(error)),)
        raise
