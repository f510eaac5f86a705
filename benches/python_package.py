#!/usr/bin/env python3
"""Times the Python package: the cost of a call, a sweep on Dask workers, and a sample of the five-digit codes.

It needs the package and Dask in the Python that runs it: `pip install '.[dask]'`.
"""

import argparse
import random
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import bouton
from distributed import Client, LocalCluster
from harness import hardware, table
from lab_baseline import mex

POSITIONS = 100_000
SWEEP_CODES, SWEEP_HEAPS = "?.???", 50_000
SAMPLED_CODES = 400
SAMPLED_HEAPS = [1_000, 10_000, 100_000]


def seconds(work: Callable[[], object], runs: int) -> float:
    """The least wall time of several runs."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


@cache
def kayles_row(pins: int) -> int:
    """The Grundy value of one row of Kayles, as a user would write it."""
    seen = {kayles_row(left) ^ kayles_row(pins - take - left) for take in (1, 2) for left in range(pins - take + 1)}
    return mex(seen)


def kayles(rows: list[int]) -> int:
    """The same for several rows."""
    total = 0
    for pins in rows:
        total ^= kayles_row(pins)
    return total


def calls() -> str:
    """Small positions of Kayles, asked about one at a time. Each run begins with empty tables."""
    draw = random.Random(1901)
    positions = [[draw.randrange(100) for _ in range(draw.randint(3, 5))] for _ in range(POSITIONS)]

    def plain() -> list[int]:
        kayles_row.cache_clear()
        return [kayles(rows) for rows in positions]

    def ours() -> list[int]:
        bouton.forget()
        return [bouton.grundy(bouton.kayles(rows)) for rows in positions]

    if plain() != ours():
        raise SystemExit("the Grundy numbers differ from those of plain Python")
    theirs, own = seconds(plain, 9), seconds(ours, 9)
    row = [f"{POSITIONS:,} positions", f"{theirs * 1000:.1f}", f"{own * 1000:.1f}", f"{own / theirs:.2f}"]
    return table(["job", "memoised Python, ms", "`grundy(kayles(rows))`, ms", "ratio of times"], [row])


def sweep_on_threads(threads: int, codes: Any, heaps: int) -> Any:
    """A sweep in this process."""
    with bouton.budget(threads=threads):
        return bouton.sweep(codes, heaps)


def cluster() -> str:
    """One sweep on threads, and on as many worker processes."""
    expected, rows, alone = bouton.sweep(SWEEP_CODES, SWEEP_HEAPS), [], 0.0
    for workers in 1, 2:
        local = seconds(partial(sweep_on_threads, workers, SWEEP_CODES, SWEEP_HEAPS), 2)
        private = {"host": "127.0.0.1", "dashboard_address": None}
        scheduler = {"dashboard_address": "127.0.0.1:0"}
        with (
            LocalCluster(n_workers=workers, threads_per_worker=1, scheduler_kwargs=scheduler, **private) as nodes,
            Client(nodes) as client,
        ):
            on_dask = partial(bouton.sweep, SWEEP_CODES, SWEEP_HEAPS, client=client)
            if on_dask() != expected:
                raise SystemExit("the cluster's rows differ from the local ones")
            dask = seconds(on_dask, 2)
        alone = alone or dask
        rows.append([str(workers), f"{local:.2f}", f"{dask:.2f}", f"{dask / local - 1:.0%}", f"{alone / dask:.2f}"])
    return table(["workers", "threads, s", "Dask, s", "overhead", "gain over one worker"], rows)


def five_digits() -> str:
    """The cost of all the codes 0.????? and 4.?????, from a seeded sample of the games among them."""
    _, groups = bouton._native.group_codes(["?.?????"])
    sample = [code for group in random.Random(1956).sample(groups, SAMPLED_CODES) for code in group]
    rows = []
    for heaps in SAMPLED_HEAPS:
        start = time.perf_counter()
        found = sweep_on_threads(1, sample, heaps)
        whole = (time.perf_counter() - start) * len(groups) / SAMPLED_CODES
        solved = sum(row["period"] is not None for row in found) / len(found)
        rows.append([f"{heaps:,}", f"{len(groups):,}", f"{solved:.0%}", f"{whole:,.0f}"])
    return table(["heaps", "different games", "codes with a proved period", "core-seconds for all"], rows)


def main() -> None:
    """Runs the parts named on the command line, or all."""
    parts = {part.__name__: part for part in (calls, cluster, five_digits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(parts))
    names = parser.parse_args().names
    if unknown := [name for name in names if name not in parts]:
        parser.error(f"no part is called {unknown[0]}")
    print(hardware())
    for name in names or parts:
        print(f"\n{parts[name]()}", flush=True)


if __name__ == "__main__":
    main()
