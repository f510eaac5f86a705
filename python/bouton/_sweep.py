"""The Grundy sequences of a family of codes."""

import contextlib
import functools
import json
from collections.abc import Iterable
from typing import Any

from bouton import _arguments, _cluster, _native
from bouton._errors import BudgetError, InputError

# Games differ a thousandfold in cost, so each thread needs many batches to finish with the others.
BATCHES_PER_THREAD = 32
# A large sweep has batches enough for the workers that may join it.
GAMES_PER_BATCH = 64
MOST_BATCHES = 20_000
MOST_NAMED = 8


def sweep(
    codes: str | Iterable[str], heaps: int | None = None, *, seconds_per_game: float | None = None, client: Any = None
) -> list[dict[str, Any]]:
    """A row for each code, in the order given, as `bouton sweep --json` writes them.

    `codes` is a code or a pattern such as "0.???", or several. Each game is covered to `heaps` heaps, or without that
    until its period is proved. It is given up after `seconds_per_game`: by default 1, or with `heaps` never.

    The sweep runs on this machine's threads, or on the workers of a Dask `client`. An exception that stops it has the
    finished rows as its attribute `rows`.
    """
    heaps = _arguments.whole("heaps", heaps, least=0)
    seconds = _arguments.positive("seconds_per_game", seconds_per_game) or (1.0 if heaps is None else None)
    every_code, groups = _native.group_codes(_patterns(codes))
    lines: list[str] = []

    def rows() -> list[dict[str, Any]]:
        by_code = {row["code"]: row for row in map(json.loads, lines)}
        return [by_code[code] for code in every_code if code in by_code]

    try:
        if client is None:
            _native.sweep(every_code, heaps, seconds, lines)
        else:
            work = functools.partial(_sweep_batch, heaps=heaps, seconds=seconds)
            batches = _batches(groups, _cluster.threads_of(client))
            results = _cluster.results(client, work, batches, lambda place: _in_words(batches[place]), in_order=False)
            with contextlib.closing(results):
                for result in results:
                    lines += result
    except BaseException as error:
        lines += vars(error).pop("_lines", [])
        vars(error)["rows"] = rows()
        raise
    return rows()


def _patterns(codes: object) -> list[str]:
    patterns = list(codes) if isinstance(codes, Iterable) and not isinstance(codes, str) else [codes]
    for pattern in patterns:
        if not isinstance(pattern, str):
            raise InputError(f'a code is text, such as "0.137", not {pattern!r}\nhelp: as a number, 0.10 would be 0.1')
    return [str(pattern) for pattern in patterns]


def _batches(groups: list[list[str]], threads: int) -> list[list[str]]:
    """Neighbouring codes cost much the same, so they are dealt out like cards. Cousins stay together."""
    count = min(len(groups), MOST_BATCHES, max(BATCHES_PER_THREAD * threads, len(groups) // GAMES_PER_BATCH))
    return [[code for group in groups[first::count] for code in group] for first in range(count)]


def _sweep_batch(codes: list[str], heaps: int | None, seconds: float | None) -> list[str]:
    lines: list[str] = []
    try:
        _native.sweep(codes, heaps, seconds, lines)
    except BudgetError as error:
        vars(error)["_lines"] = lines
        raise
    return lines


def _in_words(codes: list[str]) -> str:
    if len(codes) == 1:
        return f"the code {codes[0]}"
    more = f" and {len(codes) - MOST_NAMED:,} more" if len(codes) > MOST_NAMED else ""
    return f"the codes {', '.join(codes[:MOST_NAMED])}{more}"
