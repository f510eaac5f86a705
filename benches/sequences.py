#!/usr/bin/env python3
"""Times `bouton sequence` against ogsolve, checks that their values agree, and prints a Markdown table."""

import argparse
import json
import re
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness import Run, best_run, build_bouton, hardware, install_crate, run, table

PEER_VERSION = "0.0.7"
PEER_METHODS = ["naive", "rc", "rcs", "rc2", "rc2s"]


@dataclass(frozen=True)
class Workload:
    """A game, how many heaps (None: until the period is proved), and the peer's quickest method for it."""

    code: str
    heaps: int | None
    peer_method: str


HEADLINE = [
    Workload("0.127", None, "rc2"),
    Workload("0.16", None, "rcs"),
    Workload("0.56", None, "rcs"),
    Workload("0.376", None, "rcs"),
    Workload("0.354", None, "rcs"),
    Workload("0.6", 2**20, "rc2"),
    Workload("0.161", 2**20, "rcs"),
    Workload("0.014", 2**20, "rcs"),
    Workload("0.163", 2**17, "naive"),
]
SPREAD = [
    Workload("0.007", 2**16, "naive"),
    Workload("0.06", 2**16, "naive"),
    Workload("0.064", 2**17, "rcs"),
    Workload("0.104", 2**23, "rc2s"),
    Workload("0.106", 2**23, "rc2"),
    Workload("0.114", 2**16, "naive"),
    Workload("0.14", 2**18, "rcs"),
    Workload("0.205", 2**22, "rc2"),
    Workload("0.206", 2**16, "naive"),
    Workload("0.362", 2**19, "rcs"),
    Workload("0.454", 2**22, "rc"),
    Workload("0.64", 2**19, "rcs"),
    Workload("0.76", 2**16, "naive"),
    Workload("0.774", 2**19, "rc"),
    Workload("4.045", 2**19, "rcs"),
]
# Runs that are too long for the peer: each code, and its heaps or None for its period.
LONG = {
    "0.104": None,
    "0.454": None,
    "0.106": 2**28,
    "0.6": 2**25,
    "0.161": 2**24,
    "0.774": 2**24,
    "0.014": 2**21,
    "0.163": 2**18,
    "0.76": 2**18,
}


@dataclass(frozen=True)
class Measurement:
    """The runs of one workload."""

    workload: Workload
    heaps: int
    method: str
    peer: Run
    one_thread: Run
    two_threads: Run

    @property
    def ratio(self) -> float:
        """How many times quicker bouton is on one thread."""
        return self.peer.seconds / self.one_thread.seconds


def require(agree: bool, workload: Workload, what: str) -> None:
    """Ends the benchmark unless two results agree."""
    if not agree:
        sys.exit(f"{workload.code}: {what} differ")


def b_file_values(path: Path) -> Iterator[int]:
    """The values in an OEIS b-file."""
    with path.open() as lines:
        yield from (int(line.split()[1]) for line in lines if line.strip() and not line.startswith("#"))


def peer_field(pattern: str, output: str) -> tuple[str, ...] | None:
    """The groups of `pattern` in the peer's report."""
    match = re.search(pattern, output)
    return match.groups() if match else None


def checksum(values: Iterator[int]) -> int:
    """The checksum that the peer prints over all its values: Fletcher's, modulo 2^16."""
    low = high = 0
    for value in values:
        low = (low + value) % 65536
        high = (high + low) % 65536
    return high << 16 | low


def command(bouton: Path, code: str, heaps: int | None) -> list[str | Path]:
    """The command that reports on a sequence."""
    return [bouton, "sequence", code, *([] if heaps is None else ["--heaps", str(heaps)]), "--json"]


def long_row(bouton: Path, code: str, heaps: int | None) -> list[str]:
    """Takes turns between one thread, two, and two copies on one thread each, which show what the machine allows."""
    one, two = ([*command(bouton, code, heaps), "--threads", threads] for threads in "12")
    with ThreadPoolExecutor(2) as pool:
        rounds = [(run(one), run(two), max(each.seconds for each in pool.map(run, [one, one]))) for _ in range(2)]
    if len({each.output for alone, shared, _ in rounds for each in (alone, shared)}) != 1:
        sys.exit(f"{code}: the results on one thread and on two differ")
    alone, shared, pair = (min(times) for times in zip(*((a.seconds, b.seconds, c) for a, b, c in rounds), strict=True))
    report = json.loads(rounds[0][0].output)
    reached = f"{heaps:,} heaps" if heaps else f"period {report['period']:,} from heap {report['preperiod']:,}"
    figures = [alone, shared, alone / shared, 2 * alone / pair]
    rate = f"{heaps / shared / 1e6:.2f}" if heaps else ""
    return [code, reached, *(f"{figure:.2f}" for figure in figures), rate, f"{rounds[0][1].peak_mib:.0f}"]


def measure(workload: Workload, bouton: Path, peer: Path, methods: Sequence[str]) -> Measurement:
    """Times both programs on the same heaps, and checks their results against each other."""
    ours = command(bouton, workload.code, workload.heaps)
    one_thread, two_threads = (best_run([*ours, "--threads", threads]) for threads in "12")
    report = json.loads(one_thread.output)
    require(report == json.loads(two_threads.output), workload, "the results on one thread and on two")

    heaps = report["heaps"]
    runs = {method: best_run([peer, workload.code, "-n", str(heaps - 1), "-m", method]) for method in methods}
    method = min(runs, key=lambda method: runs[method].seconds)
    output = runs[method].output
    period = None if report["period"] is None else (str(report["period"]), str(report["preperiod"]))
    require(peer_field(r"period of length (\d+) and pre-period (\d+)", output) == period, workload, "the periods")

    with tempfile.TemporaryDirectory() as folder:
        b_file = Path(folder) / "values.txt"
        run([*ours, "--out", b_file])
        expected = (f"{checksum(b_file_values(b_file)):X}",)
        require(peer_field(r"checksum: (\w+)", output) == expected, workload, "the checksums of all values")
    return Measurement(workload, heaps, method, runs[method], one_thread, two_threads)


def summary(title: str, measurements: Sequence[Measurement]) -> str:
    """The table of a group of workloads, with its geometric mean."""
    header = ["game", "heaps", "ogsolve method", "ogsolve s", "bouton s", "ratio", "2 threads s", "gain", "peak MiB"]
    rows = [
        [
            each.workload.code,
            f"{each.heaps:,}",
            each.method,
            f"{each.peer.seconds:.3f}",
            f"{each.one_thread.seconds:.3f}",
            f"{each.ratio:.1f}",
            f"{each.two_threads.seconds:.3f}",
            f"{each.one_thread.seconds / each.two_threads.seconds:.2f}",
            f"{max(each.one_thread.peak_mib, each.two_threads.peak_mib):.0f}",
        ]
        for each in measurements
    ]
    ratios = [each.ratio for each in measurements]
    mean = f"Geometric mean on one thread: {statistics.geometric_mean(ratios):.1f}; least ratio: {min(ratios):.1f}."
    return f"### {title}\n\n{table(header, rows)}\n\n{mean}\n"


def main() -> None:
    """Runs the workloads named on the command line, or all."""
    groups = {"headline": HEADLINE, "spread": SPREAD}
    known = [*groups, "long", *(workload.code for group in groups.values() for workload in group)]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"what to run: {', '.join(known)}")
    parser.add_argument("--all-methods", action="store_true", help="try every method of the peer (slow)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"no workload is named {unknown[0]}")

    bouton, peer = build_bouton(), install_crate("ogsolve", PEER_VERSION)
    print(f"{hardware()}; ogsolve {PEER_VERSION} built for this processor.\n")
    for title, group in groups.items():
        measurements = []
        for workload in group:
            if not arguments.names or {title, workload.code} & set(arguments.names):
                print(f"timing {workload.code}", file=sys.stderr)
                # The naive method would take hours over millions of heaps.
                feasible = PEER_METHODS if (workload.heaps or sys.maxsize) <= 2**17 else PEER_METHODS[1:]
                methods = feasible if arguments.all_methods else [workload.peer_method]
                measurements.append(measure(workload, bouton, peer, methods))
        if measurements:
            print(summary(title.capitalize(), measurements), flush=True)
    if not arguments.names or "long" in arguments.names:
        header = ["game", "to", "1 thread s", "2 threads s", "gain", "of two copies", "million heaps/s", "peak MiB"]
        print(f"### Long runs\n\n{table(header, [long_row(bouton, *each) for each in LONG.items()], text_columns=2)}")


if __name__ == "__main__":
    main()
