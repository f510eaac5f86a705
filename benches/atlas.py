#!/usr/bin/env python3
"""Sweeps every octal code of up to three digits, compares the rows with published figures, and rewrites docs/atlas.md."""

import argparse
import csv
import json
import tempfile
import textwrap
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from typing import Any

from harness import ROOT, build_bouton, hardware, run, table

Row = dict[str, Any]

CODES = ["0.???", "4.???"]
COMPARED_HEAPS = 2_000
# A game that gets this far in its time has so few rare heaps that a period may be near.
PROMISING_HEAPS = 50_000_000
PUBLISHED = Path(__file__).with_name("atlas_published.csv")


def padded(code: str) -> str:
    """The code as the sweep names it."""
    return code.ljust(len("0.???"), "0")


def short(code: str) -> str:
    """The code as the books write it."""
    return code[:3] + code[3:].rstrip("0")


def sweep(bouton: Path, codes: list[str], seconds: float, folder: str) -> dict[str, Row]:
    """The row of each code."""
    command = [str(bouton), "sweep", *codes, "--json", "--time-per-game", str(seconds)]
    lines = run([*command, "--checkpoint", f"{folder}/checkpoint"]).output.splitlines()
    return {row["code"]: row for row in map(json.loads, lines)}


def first_values(bouton: Path, codes: list[str]) -> dict[str, list[int]]:
    """How each sequence begins."""
    program = f"[sequence(octal(code), {COMPARED_HEAPS}) for code in {json.dumps(codes)}]"
    return dict(zip(codes, json.loads(run([bouton, "eval", program, "--json"]).output), strict=True))


def first_difference(values: list[int], others: list[int]) -> int | None:
    """The first heap of `values` that differs, once both sequences are shifted to their first value above 0."""
    own, other = (list(dropwhile(lambda value: value == 0, each)) for each in (values, others))
    pairs = enumerate(zip(own, other, strict=False), len(values) - len(own))
    return next((heap for heap, (first, second) in pairs if first != second), None)


def comparisons(
    claim: dict[str, str], rows: dict[str, Row], values: dict[str, list[int]]
) -> Iterator[tuple[str, str, str | None]]:
    """Each figure of a published row: the code, what is said of it, and what is found if that differs."""
    code = padded(claim["code"])
    row = rows[code]
    if claim["period"] == "open":
        yield code, "not yet solved", row["period"] and f"period {row['period']:,} from heap {row['preperiod']:,}"
    elif claim["period"] and row["period"] is None:
        yield code, f"period {int(claim['period']):,}", f"none within {row['heaps']:,} heaps"
    else:
        for field in filter(claim.get, ["period", "preperiod", "max", "max_at"]):
            figure = int(claim[field])
            yield code, f"{field} {figure:,}", None if row[field] == figure else f"{field} {row[field]:,}"
    for other in map(padded, claim["equivalents"].split()):
        heap = first_difference(values[other], values[code])
        yield other, f"the values of {short(code)}", None if heap is None else f"they differ at its heap {heap}"


def grouped(rows: list[Row], fields: list[str], values: dict[str, list[int]]) -> list[list[str]]:
    """A line for the codes that have the same first values and the same figures."""
    groups: dict[tuple[int, ...], list[Row]] = {}
    for row in rows:
        groups.setdefault((*(row[field] for field in fields), *values[row["code"]]), []).append(row)
    return [
        [", ".join(short(row["code"]) for row in group), *(f"{group[0][field]:,}" for field in fields)]
        for group in groups.values()
    ]


def page(rows: dict[str, Row], values: dict[str, list[int]], claims: list[dict[str, str]], seconds: float) -> str:
    """The text of the manual's page."""
    solved = [row for row in rows.values() if row["period"]]
    unsolved = [row for row in rows.values() if not row["period"]]
    compared = [(claim["source"], *each) for claim in claims for each in comparisons(claim, rows, values)]
    differences = [[short(code), source, said, found] for source, code, said, found in compared if found]
    blocks = [
        "# An atlas of octal games",
        (
            f"Of the {len(rows):,} codes 0.??? and 4.???, {len(solved)} have a proved period and {len(unsolved)} have none"
            f" yet. `benches/atlas.py` writes this page. It gives each game {seconds:g} seconds, and more to a game whose"
            f" published period lies further on, or that passes {PROMISING_HEAPS:,} heaps. How far that reaches depends on"
            f" the machine: here, {hardware()}."
        ),
        "## Beside the published tables",
        (
            f"{len(compared):,} published figures are compared, and {len(differences)} differ. A claim that two codes have"
            f" the same values up to a shift is tested on {COMPARED_HEAPS:,} heaps."
        ),
        table(["code", "source", "published", "computed"], differences, text_columns=4),
        (
            "The figures are in `benches/atlas_published.csv`. Most are from Tomek Czajka's tables"
            " (github.com/tczajka/octal-games, April 2025), which cover all these codes, and which he checked against"
            " those of Berlekamp, Conway and Guy's *Winning Ways* and of Achim Flammenkamp. Those two are compared only"
            " through what Czajka and the OEIS quote from them, and through Flammenkamp's account of 0.051. Where the OEIS"
            " gives a last exception, the preperiod is the next heap. Czajka's list of unsolved games is of his own work in"
            " progress, so a period found here for one of them need not be new."
        ),
        "## Proved periods",
        table(
            ["codes", "period", "from heap", "largest value", "first at"],
            grouped(solved, ["period", "preperiod", "max", "max_at"], values),
        ),
        "## No period yet",
        table(
            ["codes", "heaps searched", "largest value", "first at"],
            grouped(unsolved, ["heaps", "max", "max_at"], values),
        ),
    ]
    return "\n\n".join(block if block[0] in "#|" else textwrap.fill(block, 120) for block in blocks) + "\n"


def main() -> None:
    """Computes the rows and writes the page."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="the time for each game (3)")
    seconds = parser.parse_args().seconds
    bouton = build_bouton()
    claims = list(csv.DictReader(PUBLISHED.read_text(encoding="utf-8").splitlines()))
    known = {padded(claim["code"]) for claim in claims if claim["period"].isdigit()}
    with tempfile.TemporaryDirectory() as folder:
        rows = dict(sorted(sweep(bouton, CODES, seconds, folder).items()))
        values = first_values(bouton, list(rows))
        unsolved = {code: row["heaps"] for code, row in rows.items() if not row["period"]}
        further = [
            code
            for code, heaps in unsolved.items()
            if heaps > PROMISING_HEAPS or any(first_difference(values[code], values[other]) is None for other in known)
        ]
        rows |= sweep(bouton, further, 10 * seconds, folder) if further else {}
    (ROOT / "docs" / "atlas.md").write_text(page(rows, values, claims, seconds), encoding="utf-8")


if __name__ == "__main__":
    main()
