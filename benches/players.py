#!/usr/bin/env python3
"""Times `bouton nash` on games of three players and more beside Gambit's `enumpoly_solve`, and compares what they find.

Name any .nfg files to time them too. pygambit is installed in an environment of its own and runs as a separate
program. Its time is that of the call alone, and bouton's that of the whole command.
"""

import argparse
import json
import math
import random
import subprocess
import sys
import tempfile
import venv
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from harness import TARGET, best_run, build_bouton, hardware, table

GAMBIT = "pygambit==17.0.0b2"
SHAPES = {(3, 3, 3): 5, (4, 4, 4): 2, (5, 5, 5): 1, (3, 3, 3, 3): 1, (2, 2, 2, 2, 2, 2): 2}
# It prints each equilibrium as it is found, and last its time.
PEER = """
import json, sys, time, pygambit
game = pygambit.read_nfg(sys.argv[1])
def show(found):
    print(json.dumps([float(found[player][at]) for player in game.players for at in game.get_strategies(player)]), flush=True)
start = time.perf_counter()
pygambit.nash.enumpoly_solve(game, nash_callback=show)
print(time.perf_counter() - start)
"""

# Every player's probabilities, one after another.
Profile = list[float]


@dataclass(frozen=True)
class Result:
    """What a program found, and whether that is its whole answer: proved complete, or finished in time."""

    seconds: float
    found: list[Profile]
    is_whole: bool


def install_gambit() -> Path:
    """Returns a Python that has pygambit."""
    environment = TARGET / "peers" / "gambit"
    python = environment / "bin" / "python"
    if not python.exists():
        venv.create(environment, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--prefer-binary", GAMBIT], check=True)
    return python


def random_game(sizes: tuple[int, ...], seed: int, folder: Path) -> Path:
    """A file with independent payoffs below a million, so that ties are rare."""
    draw = random.Random(seed).randrange
    players = " ".join(f'"{number + 1}"' for number in range(len(sizes)))
    payoffs = " ".join(str(draw(10**6)) for _ in range(math.prod(sizes) * len(sizes)))
    path = folder / f"{'×'.join(map(str, sizes))}, seed {seed}.nfg"
    path.write_text(f'NFG 1 R "" {{ {players} }} {{ {" ".join(map(str, sizes))} }}\n{payoffs}\n')
    return path


def time_bouton(bouton: Path, game: Path, threads: int) -> Result:
    """The quickest of a few runs."""
    result = best_run([bouton, "nash", game, "--json", "--threads", str(threads)], budget_seconds=0.5)
    answer = json.loads(result.output)
    found = [[float(Fraction(share)) for own in each["strategies"] for share in own] for each in answer["equilibria"]]
    return Result(result.seconds, found, answer["complete"])


def time_gambit(python: Path, game: Path, patience: float) -> Result:
    """One run. If it is stopped, its time is a bound that allows a second for starting."""
    try:
        output = subprocess.run([python, "-c", PEER, game], stdout=subprocess.PIPE, timeout=patience + 1, check=True)
    except subprocess.TimeoutExpired as stopped:
        return Result(
            patience, [json.loads(line) for line in (stopped.stdout or b"").splitlines() if line.endswith(b"]")], False
        )
    *found, seconds = map(json.loads, output.stdout.splitlines())
    return Result(seconds, found, True)


def missing(found: list[Profile], others: list[Profile]) -> list[str]:
    """Those that are near none of the others."""
    lone = (one for one in found if all(math.dist(one, other) > 1e-5 for other in others))
    return [" ".join(f"{share:.6g}" for share in one) for one in lone]


def compare(games: list[Path], bouton: Path, python: Path, patience: float) -> bool:
    """Prints the tables, and tells whether each of Gambit's equilibria is in every list that is said to be complete."""
    rows, differences, is_sound = [], [], True
    for game in games:
        one, two = (time_bouton(bouton, game, threads) for threads in [1, 2])
        peer = time_gambit(python, game, patience)
        above = "" if peer.is_whole else "over "
        counts = [f"{len(one.found)}{'' if one.is_whole else ', incomplete'}", str(len(peer.found))]
        times = [f"{1000 * one.seconds:,.1f}", f"{1000 * two.seconds:,.1f}", f"{above}{1000 * peer.seconds:,.1f}"]
        rows.append([game.stem, *counts, *times, f"{above}{peer.seconds / one.seconds:,.1f}×"])
        theirs = missing(peer.found, one.found)
        differences += [[game.stem, "Gambit", each] for each in theirs]
        differences += [[game.stem, "bouton", each] for each in missing(one.found, peer.found) if peer.is_whole]
        is_sound &= one.found == two.found and not (one.is_whole and theirs)
    print(table(["game", "equilibria", "Gambit's", "1 thread, ms", "2 threads, ms", "Gambit, ms", "ratio"], rows))
    print(f"\n{table(['game', 'found only by', 'probabilities'], differences, text_columns=3)}")
    return is_sound


def main() -> None:
    """Prints the hardware and the tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="more games, in .nfg files")
    parser.add_argument("--patience", type=float, default=20, help="the seconds after which Gambit is stopped")
    arguments = parser.parse_args()
    bouton, python = build_bouton(), install_gambit()
    print(f"{hardware()}, {GAMBIT}", end="\n\n")
    with tempfile.TemporaryDirectory() as folder:
        games = [random_game(sizes, seed, Path(folder)) for sizes, count in SHAPES.items() for seed in range(count)]
        if not compare(arguments.files + games, bouton, python, arguments.patience):
            sys.exit("A list that is said to be complete lacks an equilibrium, or depends on the threads")


if __name__ == "__main__":
    main()
