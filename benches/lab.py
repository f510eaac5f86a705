#!/usr/bin/env python3
"""Times the search of rules written in the language, and of the catalogue's, against memoised Python."""

import argparse
import sys
from dataclasses import dataclass
from pathlib import Path

from harness import Run, best_run, build_bouton, hardware, run, table

BASELINE = Path(__file__).with_name("lab_baseline.py")


@dataclass(frozen=True)
class Workload:
    """A job. `question` has `{size}`, and `{game}` for either ruleset; `grown` has about ten times the positions."""

    name: str
    own_rules: str
    catalogue: str | None
    question: str
    size: int
    grown: int


WORKLOADS = [
    Workload(
        "moore",
        "impartial(h -> [sort(replace(h, i, a)) for i in 0..5 for a in 0..h[i] - 1]"
        " + [sort(replace(replace(h, i, a), j, b))"
        " for i in 0..5 for j in i + 1..5 for a in 0..h[i] - 1 for b in 0..h[j] - 1])",
        "moore(2)",
        "check(h -> outcome(search({game}(h))) == N, multisets(6, 0..{size})).failed",
        15,
        24,
    ),
    Workload(
        "wythoff",
        "impartial((a, b) -> [[a - k, b] for k in 1..a] + [[a, b - k] for k in 1..b]"
        " + [[a - k, b - k] for k in 1..min(a, b)])",
        "wythoff",
        "sum([grundy(search({game}(a, b))) for a in 0..{size} for b in 0..{size}])",
        300,
        951,
    ),
    Workload(
        "squares",
        "impartial(n -> [n - k * k for k in 1..isqrt(n)])",
        "subtraction([k * k for k in 1..isqrt({size})])",
        "sum([grundy(search({game}(n))) for n in 0..{size}])",
        100_000,
        1_000_000,
    ),
    Workload(
        "heaps",
        "impartial(h -> [replace(h, i, a) for i in 0..{size} - 1 for a in 0..h[i] - 1]"
        " + [replace(replace(h, i, a), i + 1, b)"
        " for i in 0..{size} - 2 for a in 0..h[i] - 1 for b in 0..h[i + 1] - 1])",
        None,
        "sum([grundy({game}(h)) for h in tuples({size}, 0..2)])",
        10,
        12,
    ),
    Workload(
        "text",
        'impartial(s -> [s[:i] + "..x" + s[i + 3:] for i in 0..{size} - 3 if s[i:i + 3] == "xx."]'
        ' + [s[:i] + "x.." + s[i + 3:] for i in 0..{size} - 3 if s[i:i + 3] == ".xx"])',
        None,
        'sum([grundy({game}(join([".x"[peg] for peg in row]))) for row in tuples({size}, 0..1)])',
        18,
        21,
    ),
    Workload(
        "cells",
        "(dominoes -> impartial(b -> [replace(replace(b, i, 1), j, 1) for i, j in dominoes if b[i] == 0 and b[j] == 0]))"
        "([[i, i + 1] for i in 0..4 * {size} - 1 if i % 4 < 3] + [[i, i + 4] for i in 0..4 * {size} - 5])",
        None,
        "grundy({game}([0] * (4 * {size})))",
        5,
        6,
    ),
    Workload(
        "partizan",
        "partizan((row, player) -> [replace(replace(row, i, 0), j, mine) for mine in [if player == left then 1 else 2]"
        " for i in 0..{size} - 1 if row[i] == mine for j in [i - 1, i + 1] if 0 <= j < {size} and row[j] == 3 - mine])",
        None,
        "check(row -> outcome({game}(row)) != N, tuples({size}, 0..2)).failed",
        11,
        13,
    ),
]


def command(bouton: Path, workload: Workload, rules: str, size: int, threads: int = 1) -> list[str | Path]:
    """The command that answers a workload's question about a ruleset."""
    program = f"g = {rules}; {workload.question}".format(game="g", size=size)
    return [bouton, "eval", program, "--threads", str(threads)]


def growth(small: Run, large: Run) -> str:
    """How much more time, and how much memory, the larger run took."""
    return f"{large.seconds / small.seconds:.0f}×, {large.peak_mib:.0f} MiB"


def measure(bouton: Path, workload: Workload, grow: bool) -> list[list[str]]:
    """The rows of one workload. It stops the benchmark if an answer differs from Python's."""
    python = best_run([sys.executable, BASELINE, workload.name, str(workload.size)], budget_seconds=3, most_runs=3)
    rows = []
    for kind, rules in [("own rules", workload.own_rules), ("catalogue", workload.catalogue)]:
        if rules is None:
            continue
        ours = best_run(command(bouton, workload, rules, workload.size))
        if ours.output != python.output:
            sys.exit(f"{workload.name}, {kind}: {ours.output.strip()}, and Python has {python.output.strip()}")
        figures = [f"{python.seconds:.2f}", f"{ours.seconds:.3f}", f"{python.seconds / ours.seconds:.1f}"]
        larger = growth(ours, run(command(bouton, workload, rules, workload.grown))) if grow else ""
        rows.append([f"{workload.name}, {kind}", *figures, larger])
    return rows


def main() -> None:
    """Runs the workloads named on the command line, or all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(each.name for each in WORKLOADS))
    parser.add_argument("--quick", action="store_true", help="leave out the larger runs")
    arguments = parser.parse_args()
    bouton = build_bouton()
    chosen = [each for each in WORKLOADS if not arguments.names or each.name in arguments.names]
    rows = [row for workload in chosen for row in measure(bouton, workload, not arguments.quick)]
    print(f"{hardware()}; Python {sys.version.split()[0]}.\n")
    print(table(["job", "Python s", "bouton s", "ratio", "about ten times the positions"], rows))
    if not arguments.quick:
        claim = "check(h -> (outcome(nim(h)) == P) == (xor(h) == 0), tuples(7, 0..9))"
        one, two = (run([bouton, "eval", claim, "--threads", threads]) for threads in "12")
        print(f"\n`{claim}`: {one.seconds:.1f} s, {two.seconds:.1f} s on two threads, {two.peak_mib:.0f} MiB.")


if __name__ == "__main__":
    main()
