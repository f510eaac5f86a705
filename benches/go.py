#!/usr/bin/env python3
"""Times Go endgames: corridors, open regions of each size, and whole boards of twenty regions. No peer is known."""

import argparse
import random
import statistics
import subprocess
import time
from pathlib import Path

from harness import build_bouton, hardware, table

Cell = tuple[int, int]
SECONDS = 10


def beside(cell: Cell) -> list[Cell]:
    """The four neighbours."""
    return [(cell[0] + down, cell[1] + right) for down, right in [(-1, 0), (0, 1), (1, 0), (0, -1)]]


def region(points: int, rows: int, columns: int, chance: random.Random) -> list[str]:
    """A random connected region in a box, with Black's wall on one side of a line through it and White's on the other."""
    cells = [(chance.randrange(rows), chance.randrange(columns))]
    while len(cells) < points:
        cell = chance.choice(beside(chance.choice(cells)))
        if cell not in cells and 0 <= cell[0] < rows and 0 <= cell[1] < columns:
            cells.append(cell)
    down, right, share = chance.uniform(-1, 1), chance.uniform(-1, 1), chance.uniform(0.15, 0.85)
    walls = sorted(
        {wall for cell in cells for wall in beside(cell)} - set(cells), key=lambda it: it[0] * down + it[1] * right
    )
    black = set(walls[: max(1, round(share * len(walls)))])
    return [
        "".join(
            "." if (row, column) in cells else "b" if (row, column) in black else "w"
            for column in range(-1, columns + 1)
        )
        for row in range(-1, rows + 1)
    ]


def has_no_ko(rows: list[str]) -> bool:
    """Whether every point touches Black's wall, or every point White's, so that only one side can lose stones."""
    cells = [(row, column) for row, line in enumerate(rows) for column, letter in enumerate(line) if letter == "."]
    return any(all(wall in [rows[row][column] for row, column in beside(cell)] for cell in cells) for wall in "bw")


def board(chance: random.Random, with_kos: bool) -> list[str]:
    """Twenty random regions of four to six points on 19×19. The last of each row and column lies at the edge."""

    def box(is_last: tuple[bool, bool]) -> list[str]:
        while True:
            rows = [line[: 4 if is_last[1] else 5] for line in region(chance.randint(4, 6), 2, 3, chance)]
            if with_kos or has_no_ko([line + "#" for line in rows[: 3 if is_last[0] else 4]] + ["#" * 6]):
                return rows

    bands = [[box((band == 4, place == 3)) for place in range(4)] for band in range(5)]
    return ["".join(each[line] for each in band) for band in bands for line in range(4)][:19]


def seconds(bouton: Path, rows: list[str]) -> float | None:
    """The time of `solve`, or none if it is refused or runs out of time."""
    command: list[str | Path] = [bouton, "solve", f'go("{"|".join(rows)}")', "--time-limit", str(SECONDS)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, check=False)
    return time.perf_counter() - start if done.returncode == 0 else None


def row(name: str, bouton: Path, boards: list[list[str]]) -> list[str]:
    """Solves each board from nothing."""
    times = [each for rows in boards if (each := seconds(bouton, rows)) is not None]
    figures = [f"{figure(times):.3f}" if times else "" for figure in (statistics.median, max)]
    return [name, f"{len(times)} of {len(boards)}", *figures]


def main() -> None:
    """Prints the hardware and the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=19)
    parser.add_argument("--each", type=int, default=10, help="boards of each kind")
    arguments = parser.parse_args()
    bouton, chance, each = build_bouton(), random.Random(arguments.seed), range(arguments.each)
    print(hardware(), end="\n\n")
    rows = [row("a corridor of 17 points", bouton, [["b" * 19, "b" + "." * 17 + "w", "b" * 19]])]
    rows += [
        row(f"a region of {size} points", bouton, [region(size, 4, 5, chance) for _ in each]) for size in (8, 10, 12)
    ]
    for with_kos, name in [(False, "and no ko"), (True, "that may have kos")]:
        rows.append(row(f"19×19, twenty regions {name}", bouton, [board(chance, with_kos) for _ in each]))
    print(table(["position", f"solved in {SECONDS} s", "median seconds", "most seconds"], rows))


if __name__ == "__main__":
    main()
