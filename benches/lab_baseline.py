"""The jobs of lab.py as a researcher would write them in Python: one memoised function each."""

import sys
from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, pairwise, product
from math import isqrt

Heaps = tuple[int, ...]
Cells = tuple[int, ...]


def mex(values: set[int]) -> int:
    """The least natural number that is missing."""
    least = 0
    while least in values:
        least += 1
    return least


def moore_options(heaps: Heaps) -> Iterator[Heaps]:
    """Takes from one heap or from two."""
    for i, heap in enumerate(heaps):
        for a in range(heap):
            option = list(heaps)
            option[i] = a
            yield tuple(sorted(option))
    for i, j in combinations(range(len(heaps)), 2):
        for a in range(heaps[i]):
            for b in range(heaps[j]):
                option = list(heaps)
                option[i], option[j] = a, b
                yield tuple(sorted(option))


@cache
def moore_lost(heaps: Heaps) -> bool:
    """Whether the mover loses Moore's Nim. It stops at the first winning move."""
    return not any(moore_lost(option) for option in moore_options(heaps))


@cache
def wythoff(a: int, b: int) -> int:
    """The Grundy value in Wythoff's game."""
    return mex(
        {wythoff(a - k, b) for k in range(1, a + 1)}
        | {wythoff(a, b - k) for k in range(1, b + 1)}
        | {wythoff(a - k, b - k) for k in range(1, min(a, b) + 1)}
    )


@cache
def squares(n: int) -> int:
    """The Grundy value in subtract-a-square."""
    return mex({squares(n - k * k) for k in range(1, isqrt(n) + 1)})


@cache
def neighbours(heaps: Heaps) -> int:
    """The Grundy value of a row of heaps, where a move takes from one heap or from two that are side by side."""
    seen = set()
    for i, heap in enumerate(heaps):
        before, after, beyond = heaps[:i], heaps[i + 1 :], heaps[i + 2 :]
        for a in range(heap):
            seen.add(neighbours(before + (a,) + after))
            for b in range(after[0] if after else 0):
                seen.add(neighbours(before + (a, b) + beyond))
    return mex(seen)


@cache
def pegs(row: str) -> int:
    """The Grundy value of a row of pegs, where a peg jumps its neighbour into a hole and takes it."""
    seen = set()
    for old, new in ("xx.", "..x"), (".xx", "x.."):
        i = row.find(old)
        while i >= 0:
            seen.add(pegs(row[:i] + new + row[i + 3 :]))
            i = row.find(old, i + 1)
    return mex(seen)


def cram(rows: int) -> int:
    """The Grundy value of Cram on an empty board of four columns, held as its cells."""
    cells = 4 * rows
    dominoes = [(i, i + 1) for i in range(cells) if i % 4 < 3] + [(i, i + 4) for i in range(cells - 4)]

    @cache
    def grundy(board: Cells) -> int:
        seen, option = set(), list(board)
        for i, j in dominoes:
            if not (board[i] or board[j]):
                option[i] = option[j] = 1
                seen.add(grundy(tuple(option)))
                option[i] = option[j] = 0
        return mex(seen)

    return grundy((0,) * cells)


@cache
def clobber_won(row: Cells, mine: int) -> bool:
    """Whether the owner of the stones `mine`, 1 or 2, wins a row of Clobber moving first. It stops at a winning move."""
    theirs = 3 - mine
    for i, pair in enumerate(pairwise(row)):
        if pair == (mine, theirs):
            left = (0, mine)
        elif pair == (theirs, mine):
            left = (mine, 0)
        else:
            continue
        if not clobber_won(row[:i] + left + row[i + 2 :], theirs):
            return True
    return False


def answer(job: str, size: int) -> int:
    """The number that lab.py compares."""
    sizes = range(size + 1)
    if job == "moore":
        return sum(moore_lost(heaps) for heaps in combinations_with_replacement(sizes, 6))
    if job == "wythoff":
        return sum(wythoff(a, b) for a in sizes for b in sizes)
    if job == "squares":
        return sum(squares(n) for n in sizes)
    if job == "heaps":
        return sum(map(neighbours, product(range(3), repeat=size)))
    if job == "text":
        return sum(pegs("".join(row)) for row in product(".x", repeat=size))
    if job == "cells":
        return cram(size)
    if job == "partizan":
        return sum(clobber_won(row, 1) and clobber_won(row, 2) for row in product(range(3), repeat=size))
    raise SystemExit(f"no job is called {job}")


if __name__ == "__main__":
    print(answer(sys.argv[1], int(sys.argv[2])))
