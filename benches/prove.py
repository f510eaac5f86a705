#!/usr/bin/env python3
"""Times `prove` on known games beside Walnut, and runs it over a table of games, on one thread."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from harness import best_run, build_bouton, hardware, table

SECONDS = 10
# The largest heap, for one heap, two and so on, on which each proved law is held against the search.
CHECKED = [400, 30, 9, 5]

WYTHOFF = (
    "impartial((a, b) -> [[x, b] for x in 0..a - 1] + [[a, y] for y in 0..b - 1]"
    " + [[a - k, b - k] for k in 1..min(a, b)])"
)
KNOWN = [
    ("Wythoff, from its rules", WYTHOFF, 2),
    ("misère Wythoff", "h -> misere(wythoff(h))", 2),
    ("Fibonacci Nim", "fibonacci_nim", 2),
    ("2-Wythoff", "r_wythoff(2)", 2),
    ("Nim, four heaps", "nim", 4),
]


@dataclass(frozen=True)
class Attempt:
    """What came of one game."""

    family: str
    seconds: float
    reason: str | None


def walnut_seconds(jar: Path, home: Path) -> float:
    """Runs an exported proof, and stops the benchmark unless Walnut agrees with all of it."""
    start = time.perf_counter()
    command: list[str | Path] = ["java", "-jar", jar, "proof.txt"]
    lines = subprocess.run(command, cwd=home, input="exit;", capture_output=True, text=True, check=True).stdout.split()
    seconds = time.perf_counter() - start
    if lines.count("TRUE") != (home / "Command Files" / "proof.txt").read_text().count("eval "):
        sys.exit(f"Walnut does not confirm the proof in {home}")
    return seconds


def known_row(bouton: Path, name: str, rules: str, heaps: int, jar: Path | None) -> list[str]:
    """The times to find and prove a law, to verify its certificate, and for Walnut to check it."""
    prove: list[str | Path] = [bouton, "prove", rules, "--heaps", str(heaps), "--threads", "1"]
    with tempfile.TemporaryDirectory() as folder:
        certificate, home = Path(folder, "proof.json"), Path(folder, "walnut")
        subprocess.run([*prove, "--certificate", certificate, "--walnut", home], check=True, capture_output=True)
        states = len(json.loads(certificate.read_text())["law"])
        times = [best_run(prove).seconds, best_run([bouton, "verify", certificate]).seconds]
        walnut = f"{walnut_seconds(jar.resolve(), home):.2f}" if jar else ""
    return [name, str(states), *(f"{seconds:.3f}" for seconds in times), walnut]


def attempt(bouton: Path, family: str, heaps: int, rules: str) -> Attempt:
    """Proves one game's law, and holds it against the search. It stops the benchmark if they differ."""
    common = ["--threads", "1", "--json"]
    start = time.perf_counter()
    command: list[str | Path] = [bouton, "prove", rules, "--heaps", str(heaps), "--time-limit", str(SECONDS), *common]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    result = json.loads(ended.stdout) if ended.returncode == 0 else {"status": "open", "text": f"over {SECONDS} s"}
    if result["status"] != "proved":
        return Attempt(family, seconds, result["text"].split(" in tables of")[0])
    domain = f"0..{CHECKED[0]}" if heaps == 1 else f"tuples({heaps}, 0..{CHECKED[heaps - 1]})"
    check = f"g = {rules}; law = prove(g, {heaps}).rule; check(h -> law(h) == (outcome(search(g(h))) == P), {domain}).failed"
    if subprocess.run([bouton, "eval", check, *common], capture_output=True, text=True, check=True).stdout != "0\n":
        sys.exit(f"the search disagrees with the law of {rules}")
    return Attempt(family, seconds, None)


def reach_row(name: str, attempts: list[Attempt]) -> list[str]:
    """How many of some games were proved, and how soon."""
    proved = [each.seconds for each in attempts if each.reason is None]
    times = [f"{statistics.median(each.seconds for each in attempts):.3f}", f"{max(proved, default=0):.2f}"]
    return [name, str(len(attempts)), str(len(proved)), f"{len(proved) / len(attempts):.1%}", *times]


def reach(bouton: Path, games: Path, every: int) -> None:
    """Prints the share that is proved, by family, and why the others stay open."""
    lines = [line.split("\t") for line in games.read_text().splitlines() if line and not line.startswith("#")]
    attempts = [attempt(bouton, family, int(heaps), rules) for family, heaps, rules in lines[::every]]
    sizes, families = Counter(each.family for each in attempts), defaultdict(list)
    for each in attempts:
        families[each.family if sizes[each.family] * every >= 20 else "the small families"].append(each)
    rows = [reach_row(name, members) for name, members in [*sorted(families.items()), ("all", attempts)]]
    print(table(["family", "games", "proved", "share", "median s", "longest proof s"], rows))
    for reason, count in Counter(each.reason for each in attempts if each.reason).most_common():
        print(f"\n{count}: {reason}")


def main() -> None:
    """Runs the known games, and the table if one is given."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="?", type=Path, help="a file whose lines have a family, the heaps and the rules")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take every Nth game")
    parser.add_argument("--walnut", type=Path, metavar="JAR", help="Walnut's program")
    arguments = parser.parse_args()
    bouton = build_bouton()
    rows = [known_row(bouton, name, rules, heaps, arguments.walnut) for name, rules, heaps in KNOWN]
    print(f"{hardware()}\n")
    print(table(["game", "states", "find and prove s", "verify s", "Walnut s"], rows) + "\n")
    if arguments.games:
        reach(bouton, arguments.games, arguments.every)


if __name__ == "__main__":
    main()
