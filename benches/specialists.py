#!/usr/bin/env python3
"""Times who wins Domineering beside Obsequi and linear Clobber beside SEGClobber, and holds records against bouton."""

import argparse
import csv
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from harness import best_run, build_bouton, hardware, table

DOMINEERING = [(7, 8), (8, 8), (7, 7), (6, 9), (6, 10), (5, 12), (4, 13), (4, 14), (7, 9)]
# The sizes of Obsequi's table that are tried. A larger one takes longer to clear than it saves.
TABLE_BITS = [18, 20, 22]
STONES = [48, 54, 60]
RANDOM_ROWS = 10
OUTCOMES = {"VH": "N", "HV": "P", "VV": "L", "HH": "R"}
# For each file of records, the question, and bouton's words for its answers where they differ.
RECORDS = {
    "domineering_outcomes": ("outcome(domineering({rows}, {columns}))", {"1": "N", "2": "P", "V": "L", "H": "R"}),
    "domineering_records": ("winner(domineering({rows}, {columns}), left)", {"V": "left", "H": "right"}),
    "clobber_outcomes": ("outcome(clobber({rows}, {columns}))", {}),
    "nogo_outcomes": ("outcome(nogo({rows}, {columns}))", {}),
    "cram_nimbers": ("grundy(cram({rows}, {columns}))", {}),
    "sprouts_proof_sizes": ("outcome(sprouts({spots}))", {}),
}


def obsequi(program: Path, rows: int, columns: int, starter: str) -> tuple[str, float]:
    """The winner, and the time with the best size of table."""
    runs = []
    for bits in TABLE_BITS:
        start = time.perf_counter()
        question = f"solve rows {rows} cols {columns} bits {bits} {starter}\n"
        output = subprocess.run([program], input=question, capture_output=True, text=True, check=True).stdout
        runs.append((re.findall(r"winner ([VH])", output)[-1], time.perf_counter() - start))
    return min(runs, key=lambda run: run[1])


def domineering_row(bouton: Path, peer: Path, rows: int, columns: int) -> list[str]:
    """On a square board one starter is enough."""
    left, seconds = obsequi(peer, rows, columns, "V")
    right, more = ("VH".replace(left, ""), 0.0) if rows == columns else obsequi(peer, rows, columns, "H")
    ours = best_run([bouton, "eval", f"outcome(domineering({rows}, {columns}))", "--threads", "1"], 2)
    if ours.output.strip() != OUTCOMES[left + right]:
        sys.exit(f"Domineering {rows} by {columns}: Obsequi's winners are {left} and {right}, against {ours.output}")
    times = [f"{seconds + more:.3f}", f"{ours.seconds:.3f}", f"{(seconds + more) / ours.seconds:.1f}"]
    return [f"{rows}\N{MULTIPLICATION SIGN}{columns}", ours.output.strip(), *times]


def clobber_times(bouton: Path, peer: Path, row: str) -> tuple[float, float]:
    """Black starts. The peer's time is the one that it reports, which leaves out loading its database."""
    command: list[str | Path] = [peer, row.replace("x", "B").replace("o", "W"), "B"]
    winner, _move, seconds, _nodes = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    ours = best_run([bouton, "eval", f'winner(clobber("{row}"), left)', "--threads", "1"], 0.5)
    if ours.output.strip() != {"B": "left", "W": "right"}[winner]:
        sys.exit(f"{row}: SEGClobber's winner is {winner}, against {ours.output}")
    return float(seconds), ours.seconds


def clobber_rows(bouton: Path, peer: Path) -> Iterator[list[str]]:
    """Rows whose stones alternate, and seeded random ones."""
    chance = random.Random(2025)
    for stones in STONES:
        mixed = ["".join(chance.choices("xo", k=stones)) for _ in range(RANDOM_ROWS)]
        for name, rows in [("alternating", ["xo" * (stones // 2)]), (f"{RANDOM_ROWS} at random", mixed)]:
            times = [clobber_times(bouton, peer, row) for row in rows]
            theirs, ours = (sum(each) for each in zip(*times, strict=True))
            median = statistics.median(peer / own for peer, own in times)
            yield [name, str(stones), f"{theirs:.2f}", f"{ours:.3f}", f"{theirs / ours:.1f}", f"{median:.1f}"]


def record_row(bouton: Path, file: Path, seconds: float) -> list[str]:
    """How many entries are reached. After one that is not, the longer boards with as many rows are left out."""
    question, words = RECORDS[file.stem]
    lines = [line for line in file.read_text().splitlines() if not line.startswith("#")]
    entries, reached, too_hard = list(csv.DictReader(lines, delimiter="\t")), 0, set()
    for entry in entries:
        if entry.get("rows") in too_hard:
            continue
        published = entry.get("outcome") or entry.get("nimber") or entry["winner"]
        command: list[str | Path] = [bouton, "eval", question.format(**entry), "--time-limit", str(seconds)]
        ended = subprocess.run(command, capture_output=True, text=True, check=False)
        if ended.returncode == 3:
            too_hard.add(entry.get("rows", ""))
        elif ended.stdout.strip() == words.get(published, published):
            reached += 1
        else:
            sys.exit(f"{question.format(**entry)}: {ended.stdout}{ended.stderr} against the published {published}")
    return [file.stem.replace("_", " "), str(len(entries)), str(reached)]


def main() -> None:
    """Prints a table for each peer, or folder of records, that is given."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--obsequi", type=Path, metavar="PROGRAM")
    parser.add_argument("--segclobber", type=Path, metavar="PROGRAM")
    parser.add_argument("--records", type=Path, metavar="FOLDER", help=f"with some of {', '.join(RECORDS)} as .tsv")
    parser.add_argument("--seconds", type=float, default=3, help="for each record")
    arguments = parser.parse_args()
    bouton = build_bouton()
    print(hardware(), end="\n\n")
    if arguments.obsequi:
        rows = [domineering_row(bouton, arguments.obsequi, *size) for size in DOMINEERING]
        print(table(["board", "outcome", "Obsequi s", "bouton s", "ratio"], rows), end="\n\n", flush=True)
    if arguments.segclobber:
        header = ["rows", "stones", "SEGClobber s", "bouton s", "ratio", "median ratio"]
        print(table(header, list(clobber_rows(bouton, arguments.segclobber))), end="\n\n", flush=True)
    if arguments.records:
        files = [file for file in sorted(arguments.records.glob("*.tsv")) if file.stem in RECORDS]
        print(table(["records", "entries", "reached"], [record_row(bouton, file, arguments.seconds) for file in files]))


if __name__ == "__main__":
    main()
