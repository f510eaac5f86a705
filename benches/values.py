#!/usr/bin/env python3
"""Times canonical forms against the cgt crate, checks that the values agree, and prints a Markdown table."""

import argparse
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import best_run, build_bouton, build_peer, hardware, run, table


@dataclass(frozen=True)
class Workload:
    """One position, as bouton's language writes it and as the peer takes it."""

    name: str
    game: str
    peer: tuple[str, str]


def domineering(rows: int, columns: int) -> Workload:
    """An empty board."""
    board = "|".join(["." * columns] * rows)
    return Workload(f"domineering-{rows}x{columns}", f"domineering({rows}, {columns})", ("domineering", board))


HOT_TERMS = [f"{{{{{n + 2}|{n}}}|{-n}}}" for n in range(1, 11)]
AMAZONS = "x.....|.....o"
WORKLOADS = [
    domineering(5, 5),
    domineering(4, 6),
    domineering(3, 8),
    Workload("snort-4x4", "snort(4, 4)", ("snort", "4")),
    Workload("toads-5+5+5", 'toads_and_frogs("ttttt.....fffff")', ("toads_and_frogs", "TTTTT.....FFFFF")),
    Workload("amazons-2x6", f'amazons("{AMAZONS}")', ("amazons", AMAZONS)),
    Workload("hot-sum", " + ".join(HOT_TERMS), ("sum", ";".join(HOT_TERMS))),
]
HOLED, TOADS, ROOM = ".....|..#..|.....|.....|#....", "tt.t.t..f.fff", ".x..|...#|o..."
UNTUNED = [
    Workload("domineering-holes", f'domineering("{HOLED}")', ("domineering", HOLED)),
    Workload("toads-mixed", f'toads_and_frogs("{TOADS}")', ("toads_and_frogs", TOADS.upper())),
    Workload("amazons-3x4", f'amazons("{ROOM}")', ("amazons", ROOM)),
]
# Boards that the peer does not finish in a minute.
ALONE = [domineering(5, 6), domineering(4, 8), domineering(6, 6)]


def ours(bouton: Path, workload: Workload, threads: int) -> list[str | Path]:
    """The command that prints a workload's value."""
    return [bouton, "eval", f"value({workload.game})", "--threads", str(threads)]


def beside_peer(bouton: Path, peer: Path, workload: Workload) -> tuple[float, list[str]]:
    """The ratio of the times, and the table's row. Both values are read back and have to be equal."""
    theirs, own = best_run([peer, *workload.peer]), best_run(ours(bouton, workload, 1), most_runs=9)
    with tempfile.NamedTemporaryFile("w", suffix=".bouton") as script:
        script.write(f'assert game("{theirs.output.strip()}") == {own.output}')
        script.flush()
        run([bouton, "run", script.name])
    ratio = theirs.seconds / own.seconds
    times = [f"{theirs.seconds:.3f}", f"{own.seconds:.4f}", f"{ratio:.0f}"]
    return ratio, [workload.name, *times, f"{theirs.peak_mib:.0f}", f"{own.peak_mib:.0f}"]


def alone(bouton: Path, workload: Workload) -> list[str]:
    """The table's row for a board on one thread and on two."""
    one, two = (best_run(ours(bouton, workload, threads)) for threads in (1, 2))
    if one.output != two.output:
        sys.exit(f"{workload.name}: the values on one thread and on two differ")
    figures = [f"{one.seconds:.2f}", f"{two.seconds:.2f}", f"{one.seconds / two.seconds:.2f}", f"{two.peak_mib:.0f}"]
    return [workload.name, *figures, f"{len(one.output.strip()):,}"]


def main() -> None:
    """Runs the workloads named on the command line, or all."""
    parser = argparse.ArgumentParser(description=__doc__)
    known = ", ".join(each.name for each in WORKLOADS + UNTUNED + ALONE)
    parser.add_argument("names", nargs="*", metavar="NAME", help=known)
    names = parser.parse_args().names
    bouton, peer = build_bouton(), build_peer("cgt")
    print(f"{hardware()}; cgt 0.11.0 built for this processor.\n")
    for title, group in [("position", WORKLOADS), ("not used in tuning", UNTUNED)]:
        if results := [beside_peer(bouton, peer, each) for each in group if not names or each.name in names]:
            ratios, header = [ratio for ratio, _ in results], [title, "cgt s", "bouton s", "ratio"]
            print(table([*header, "cgt MiB", "bouton MiB"], [row for _, row in results]))
            print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.0f}; least: {min(ratios):.0f}.\n", flush=True)
    if rows := [alone(bouton, each) for each in ALONE if not names or each.name in names]:
        print(table(["position", "1 thread s", "2 threads s", "gain", "peak MiB", "letters in the value"], rows))


if __name__ == "__main__":
    main()
