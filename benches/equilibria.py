#!/usr/bin/env python3
"""Times `bouton nash` beside lrsnash, checks that they find the same equilibria, and prints Markdown tables.

lrsnash comes with lrslib: `apt-get install lrslib`.
"""

import json
import random
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from statistics import median

from harness import best_run, build_bouton, hardware, table

Matrix = list[list[int]]
Game = tuple[Matrix, Matrix]
Equilibria = list[tuple[tuple[Fraction, ...], tuple[Fraction, ...]]]


def matrix(size: int, payoff: Callable[[int, int], int]) -> Matrix:
    """A square matrix, from a function of the row and the column."""
    return [[payoff(row, column) for column in range(size)] for row in range(size)]


def random_game(size: int, most: int, seed: int) -> Game:
    """Independent payoffs from 0 to `most`."""
    draw = random.Random(seed).randint
    return matrix(size, lambda _, __: draw(0, most)), matrix(size, lambda _, __: draw(0, most))


def symmetric(first: Matrix) -> Game:
    """The game in which both players have these payoffs."""
    return first, matrix(len(first), lambda row, column: first[column][row])


def zero_sum(first: Matrix) -> Game:
    """The game in which the column player pays these amounts."""
    return first, [[-payoff for payoff in row] for row in first]


@dataclass(frozen=True)
class Family:
    """Games whose times are added up, and whether lrsnash finishes them in reasonable time."""

    name: str
    games: list[Game]
    with_peer: bool = True


FAMILIES = [
    *(Family(f"{n}×{n}, 0 to 999", [random_game(n, 999, seed) for seed in range(3)]) for n in [10, 12, 14]),
    Family("14×14, 0 to 99", [random_game(14, 99, seed) for seed in range(3)]),
    Family("14×14, symmetric, 0 or 1", [symmetric(random_game(14, 1, seed)[0]) for seed in range(3)]),
    Family("12×12, identity", [symmetric(matrix(12, lambda row, column: int(row == column)))]),
    *(Family(f"{n}×{n}, 0 to 999", [random_game(n, 999, seed) for seed in range(3)], False) for n in [18, 22]),
    *(Family(f"{n}×{n}, zero-sum", [zero_sum(random_game(n, 999, 0)[0])], False) for n in [100, 300]),
]


def write_game(game: Game, folder: Path) -> Path:
    """A CSV file with a pair in each cell."""
    path = folder / "game.csv"
    rows = (",".join(f'"({a}, {b})"' for a, b in zip(*row, strict=True)) for row in zip(*game, strict=True))
    path.write_text("\n".join(rows))
    return path


def time_bouton(bouton: Path, game: Game, threads: int, folder: Path) -> tuple[float, Equilibria]:
    """The seconds for the whole command, and the equilibria in the order printed."""
    path = write_game(game, folder)
    result = best_run([bouton, "nash", path, "--json", "--threads", str(threads)], most_runs=15)
    found = json.loads(result.output)["equilibria"]
    return result.seconds, [(tuple(map(Fraction, each["row"])), tuple(map(Fraction, each["column"]))) for each in found]


def time_lrsnash(game: Game, folder: Path) -> tuple[float, Equilibria]:
    """The same for lrsnash. It prints the column player's strategies, and then the row player's that they go with."""
    path = folder / "game.txt"
    rows = (" ".join(map(str, row)) for payoffs in game for row in payoffs)
    path.write_text("\n".join([f"{len(game[0])} {len(game[0][0])}", *rows, ""]))
    result = best_run(["lrsnash", path])
    found: Equilibria = []
    columns: list[tuple[Fraction, ...]] = []
    for words in (line.split() for line in result.output.splitlines() if line.startswith(("1 ", "2 "))):
        mix = tuple(map(Fraction, words[1:-1]))
        if words[0] == "2":
            columns.append(mix)
        else:
            found += [(mix, column) for column in columns]
            columns = []
    return result.seconds, sorted(set(found))


def family_row(bouton: Path, family: Family, folder: Path) -> list[str]:
    """Runs each game on one thread, on two, and in lrsnash."""
    one = two = peer = 0.0
    count = 0
    for game in family.games:
        (alone, found), (together, same) = (time_bouton(bouton, game, threads, folder) for threads in [1, 2])
        seconds, expected = time_lrsnash(game, folder) if family.with_peer else (0.0, found)
        if not found == same == expected:
            sys.exit(f"{family.name}: {len(found)} and {len(same)} equilibria differ from {len(expected)} expected")
        one, two, peer, count = one + alone, two + together, peer + seconds, count + len(found)
    versus = [f"{1000 * peer:,.0f}", f"{peer / one:,.0f}×"] if family.with_peer else ["", ""]
    times = [f"{1000 * one:,.1f}", f"{1000 * two:,.1f}", f"{one / two:.2f}×"]
    return [family.name, str(len(family.games)), f"{count:,}", *times, *versus]


def path_row(bouton: Path, size: int, folder: Path) -> list[str]:
    """The seconds for one equilibrium of each of five games, reading included."""
    files = (write_game(random_game(size, 999, seed), folder) for seed in range(5))
    seconds = [best_run([bouton, "nash", file, "--one", "--json"], most_runs=2).seconds for file in files]
    return [f"{size}×{size}, 0 to 999", *(f"{1000 * each:,.0f}" for each in (median(seconds), max(seconds)))]


def main() -> None:
    """Prints the hardware and the tables."""
    if not shutil.which("lrsnash"):
        sys.exit("lrsnash is not on the PATH; it comes with lrslib")
    bouton = build_bouton()
    print(hardware(), end="\n\n")
    header = ["payoffs", "games", "equilibria", "1 thread, ms", "2 threads, ms", "gain", "lrsnash, ms", "ratio"]
    with tempfile.TemporaryDirectory() as folder:
        print(table(header, [family_row(bouton, family, Path(folder)) for family in FAMILIES]), end="\n\n")
        rows = [path_row(bouton, size, Path(folder)) for size in [200, 500]]
        print(table(["one equilibrium", "median, ms", "longest, ms"], rows))


if __name__ == "__main__":
    main()
