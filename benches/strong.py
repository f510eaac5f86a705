#!/usr/bin/env python3
"""Plays `strong` against `random` on boards that are too large to solve. It has to win 95% of the games on each."""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

from harness import build_bouton, hardware, table

GAMES = {"Hex 9": "hex(9)", "Domineering 10x10": "domineering(10, 10)", "Clobber 6x6": "clobber(6, 6)"}
TARGET = 0.95


def play(bouton: Path, game: str, seed: int, think: float) -> tuple[bool, int, int]:
    """Whether `strong` won, how many moves it made, and how many of them were guesses. It starts every other game."""
    seat, other = ("first", "second") if seed % 2 == 0 else ("second", "first")
    players = [f"--{seat}", "strong", f"--{other}", "random"]
    command = [str(bouton), "play", game, *players, "--think", str(think), "--seed", str(seed), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    record = json.loads(done.stdout)
    return record["winner"] == seat, len(record["moves"][seed % 2 :: 2]), done.stderr.count("not sure of its move")


def main() -> None:
    """Prints a row for each game, and fails if one is below the target."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="on each board")
    parser.add_argument("--think", type=float, default=0.05, help="seconds a move")
    parser.add_argument("--bouton", type=Path, help="a binary to use in place of a release build")
    options = parser.parse_args()
    bouton = options.bouton or build_bouton()
    rows, missed = [], []
    for name, game in GAMES.items():
        start = time.perf_counter()
        results = [play(bouton, game, seed, options.think) for seed in range(options.games)]
        wins, moves, guesses = (sum(column) for column in zip(*results, strict=True))
        seconds = (time.perf_counter() - start) / moves
        rows.append([name, f"{wins} of {options.games}", f"{1 - guesses / moves:.0%}", f"{seconds:.3f} s"])
        if wins < TARGET * options.games:
            missed.append(name)
    print(f"{hardware()}, --think {options.think}\n")
    print(table(["game", "won against `random`", "moves that it was sure of", "time a move"], rows))
    if missed:
        sys.exit(f"Below {TARGET:.0%}: {', '.join(missed)}")


if __name__ == "__main__":
    main()
