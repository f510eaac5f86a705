#!/usr/bin/env python3
"""Runs `prove` over families of games, and writes docs/theorems.md."""

import json
import subprocess
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from harness import ROOT, build_bouton, table

NAMES = "abcdef"
LONGEST_FORMULA = 260

# A game's name, its rules, and its number of heaps.
Game = tuple[str, str, int]

OPENING = """# Theorems

`benches/theorems.py` writes this page with [`prove`](proofs.md). Each law holds for heaps of every size, and gives the lost
positions of the heaps a, b, c, … Where it is an automaton, `prove` prints and draws it. "Open" says only that `prove` found no
law. Many of these laws are in the literature. It has not been searched for the others, so none is claimed to be new.
"""


def taking(heaps: int, choices: list[tuple[int, ...]], least: int, most: str) -> str:
    """The rule in which a move takes from one choice of heaps: from `least` to `most` of each, and something in all."""

    def options(chosen: tuple[int, ...]) -> str:
        left = ", ".join(f"{NAMES[i]} - k{i}" if i in chosen else NAMES[i] for i in range(heaps))
        loops = " ".join(f"for k{i} in {least}..{most.format(NAMES[i])}" for i in chosen)
        return f"[[{left}] {loops} if {' + '.join(f'k{i}' for i in chosen)} > 0]"

    return f"impartial(({', '.join(NAMES[:heaps])}) -> {' + '.join(map(options, choices))})"


def sizes(most: int) -> list[tuple[int, int]]:
    """Each number of heaps from 3, with each number of them from 2 that is not all."""
    return [(n, k) for n in range(3, most + 1) for k in range(2, n)]


def circular() -> Iterator[Game]:
    """Circular Nim: a move takes from k neighbours in a ring of n heaps."""
    for n, k in sizes(6):
        yield f"n = {n}, k = {k}", taking(n, [tuple((i + j) % n for j in range(k)) for i in range(n)], 0, "{}"), n


def exact() -> Iterator[Game]:
    """Exact Nim: a move takes at least one counter from each of exactly k of the n heaps."""
    for n, k in sizes(5):
        yield f"n = {n}, k = {k}", taking(n, list(combinations(range(n), k)), 1, "{}"), n


def slow() -> Iterator[Game]:
    """Slow Nim: a move takes one counter from each of at most k, or of exactly k, of the n heaps."""
    for n, k in sizes(5):
        for words, least in [("at most", 0), ("exactly", 1)]:
            yield f"n = {n}, {words} {k}", taking(n, list(combinations(range(n), k)), least, "min({}, 1)"), n


def wythoff() -> Iterator[Game]:
    """Wythoff's game and its kin: a move takes any number from one heap, or i from a and j from b as the row allows."""
    one_heap = "[[x, b] for x in 0..a - 1] + [[a, y] for y in 0..b - 1]"
    conditions = ["i == j", "abs(i - j) < 2", "abs(i - j) < 3", "abs(i - j) < 4", "i == j and i % 2 == 0"]
    conditions += ["i == j and i % 2 == 1", "i == j and i <= 3", "max(i, j) <= 2 * min(i, j)", "i == j or i == 2 * j"]
    for condition in conditions:
        rule = f"impartial((a, b) -> {one_heap} + [[a - i, b - j] for i in 1..a for j in 1..b if {condition}])"
        yield f"`{condition}`", rule, 2
    yield "`i == j`, misère", "h -> misere(wythoff(h))", 2


def law(bouton: Path, rules: str, heaps: int) -> str:
    """What `prove` says, in a few words."""
    command: list[str | Path] = [bouton, "prove", rules, "--heaps", str(heaps), "--json"]
    result = json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
    if result["status"] != "proved":
        return "open"
    if result["formula"] and len(result["formula"]) <= LONGEST_FORMULA:
        return f"`{result['formula'].split(' -> ', 1)[1]}`"
    return str(result["text"].rsplit("decided by ", 1)[1].rstrip("."))


def main() -> None:
    """Writes the page."""
    bouton, page = build_bouton(), OPENING
    for family in (circular, exact, slow, wythoff):
        title, rules = str(family.__doc__).split(": ", 1)
        rows = [[name, law(bouton, rule, heaps)] for name, rule, heaps in family()]
        page += f"\n## {title}\n\n{rules[0].upper()}{rules[1:]}\n\n{table(['game', 'lost exactly when'], rows, 2)}\n"
    (ROOT / "docs" / "theorems.md").write_text(page)


if __name__ == "__main__":
    main()
