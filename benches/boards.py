#!/usr/bin/env python3
"""Times hard boards: Cram and Chomp beside igs, and others on one thread and two. Prints Markdown tables."""

import argparse
import itertools
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

from harness import best_run, build_bouton, build_peer, hardware, table

# Each board, with the size in bits of a table that holds about as many positions as igs visits.
IMPARTIAL = {
    ("cram", 5, 7): 19,
    ("cram", 4, 9): 19,
    ("cram", 5, 8): 21,
    ("cram", 3, 15): 20,
    ("chomp", 8, 12): 17,
    ("chomp", 10, 12): 20,
}
# igs's models of each game with their orders of moves, and its methods. Without `--all-methods`, only the first
# method and the first two models are tried: the rest are slower.
MODELS = {
    "cram": [("cram", "less-moves"), ("cram", "smaller"), ("cram", "none")],
    "chomp": [("skyline", "none"), ("chomp", "fewer-bars"), ("chomp", "none")],
}
METHODS = {"cram": ["aspset", "lvb", "br", "def"], "chomp": ["def", "aspset", "lvb", "br"]}
# Each table, with the bits that it gets beyond the board's. A succinct table forgets when it is full, and a map grows.
TABLES = [("succinct", 0), ("succinct", 1), ("succinct", 2), ("mixed-map", 0), ("map", 0)]
# Each question, with its published answer if there is one.
QUESTIONS = {
    "outcome(domineering(8, 8))": "N",
    "outcome(clobber(5, 5))": "P",
    "outcome(clobber(2, 15))": "P",
    "outcome(clobber(3, 10))": "P",
    "outcome(nogo(1, 33))": "N",
    "outcome(nogo(4, 5))": "N",
    "outcome(sprouts(25))": "P",
    "grundy(node_kayles(grid(7, 7)))": None,
    "len(winning_moves(hex(6), left))": "24",
}
MOST_TRIAL_SECONDS = 30


class Setting(NamedTuple):
    """The arguments of benches/igs_peer."""

    model: str
    width: int
    height: int
    method: str
    order: str
    table: str
    bits: int

    def command(self, peer: Path) -> list[str]:
        """The command that prints the Grundy number."""
        return [str(part) for part in (peer, *self)]

    def __str__(self) -> str:
        return f"{self.model} {self.width} wide, {self.method}, order {self.order}, {self.table} of {self.bits} bits"


def settings(game: str, rows: int, columns: int, all_methods: bool) -> list[Setting]:
    """The ways to run igs that are tried on a board."""
    # igs turns a bar of Chomp itself. In Cram the width sets the order in which it makes moves.
    shapes = sorted({(rows, columns), (columns, rows)}) if game == "cram" else [(columns, rows)]
    models, methods = (MODELS[game], METHODS[game]) if all_methods else (MODELS[game][:2], METHODS[game][:1])
    bits = IMPARTIAL[game, rows, columns]
    return [
        Setting(model, width, height, method, order, kind, bits + more)
        for method, (model, order), (width, height), (kind, more) in itertools.product(methods, models, shapes, TABLES)
    ]


def quickest(peer: Path, tried: list[Setting]) -> Setting:
    """Runs each setting for as long as it can still beat the best so far."""
    best, least = tried[0], float(MOST_TRIAL_SECONDS)
    for setting in tried:
        start = time.perf_counter()
        try:
            subprocess.run(setting.command(peer), timeout=least, check=True, capture_output=True)
        except subprocess.TimeoutExpired:
            continue
        if (seconds := time.perf_counter() - start) < least:
            best, least = setting, seconds
    return best


def impartial_rows(bouton: Path, all_methods: bool) -> list[list[str]]:
    """Both programs search: the mirror strategy gives none of these Grundy numbers."""
    peer, lines = build_peer("igs"), []
    for game, rows, columns in IMPARTIAL:
        setting = quickest(peer, settings(game, rows, columns, all_methods))
        theirs = best_run(setting.command(peer), 5)
        board = f"{game}({rows}, {columns})"
        ours = best_run([bouton, "eval", f"grundy({board})", "--threads", "1"], 5)
        if ours.output.strip() != theirs.output.strip():
            sys.exit(f"{board}: bouton finds {ours.output.strip()}, and igs {theirs.output.strip()}")
        times = [f"{theirs.seconds:.2f}", f"{ours.seconds:.3f}", f"{theirs.seconds / ours.seconds:.1f}"]
        memory = [f"{each.peak_mib:,.0f}" for each in (theirs, ours)]
        lines.append([f"`{board}`", str(setting), ours.output.strip(), *times, *memory])
    return lines


def question_rows(bouton: Path) -> list[list[str]]:
    """Each question from nothing, on one thread and on two."""
    lines = []
    for question, published in QUESTIONS.items():
        result, shared = (best_run([bouton, "eval", question, "--threads", threads]) for threads in "12")
        answer = result.output.strip()
        if published not in (None, answer):
            sys.exit(f"{question}: found {answer}, against the published {published}")
        if shared.output != result.output:
            sys.exit(f"{question}: found {answer} on one thread, and {shared.output.strip()} on two")
        times = [f"{result.seconds:.3f}", f"{shared.seconds:.3f}", f"{result.seconds / shared.seconds:.2f}"]
        lines.append([f"`{question}`", answer, *times, f"{result.peak_mib:,.0f}"])
    return lines


def main() -> None:
    """Prints the hardware and the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all-methods", action="store_true", help="try igs's slower methods and orders too")
    all_methods = parser.parse_args().all_methods
    bouton = build_bouton()
    print(hardware(), end="\n\n")
    header = ["board", "igs setting", "Grundy number", "igs s", "bouton s", "ratio", "igs MiB", "bouton MiB"]
    print(table(header, impartial_rows(bouton, all_methods), text_columns=2), end="\n\n", flush=True)
    print(table(["question", "answer", "1 thread s", "2 threads s", "gain", "MiB"], question_rows(bouton)))


if __name__ == "__main__":
    main()
