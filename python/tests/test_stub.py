"""Keeps `bouton/__init__.pyi` equal to what the catalogue says. `UPDATE_EXPECT=1` rewrites it.

The stub lists every public name with its parameters, so it is also the record of what programs may rely on.
"""

import json
import os
import subprocess
import sys
from inspect import Signature
from pathlib import Path

import bouton
from bouton._catalogue import ENTRIES

STUB = Path(__file__).parents[1] / "bouton" / "__init__.pyi"
# A function that gives one of these for its example gives the same for any arguments.
STEADY = {bool, bouton.Outcome, bouton.Player, bouton.Ruleset, bouton.Graph}


def result_type(entry, games):
    results = []

    def spy(*arguments):
        results.append(entry.value(*arguments))
        return results[-1]

    bouton.eval(entry.example, **{entry.name: spy})
    kind = type(results[0])
    return kind.__name__ if kind in STEADY or entry.name in games else "Any"


def declaration(entry, games):
    if not callable(entry.value):
        return f"{entry.name}: {'None' if entry.value is None else type(entry.value).__name__}"
    doc = json.dumps(entry.summary, ensure_ascii=False)
    if entry.arguments is None:
        return f'{entry.name}: {type(entry.value).__name__}\n""{doc}""'
    parameters = [parameter.replace(annotation="Any") for parameter in entry.signature().parameters.values()]
    listed = str(Signature(parameters))[1:-1].replace("'Any'", "Any")
    return f'def {entry.name}({listed}) -> {result_type(entry, games)}:\n    ""{doc}""'


def test_the_stub_is_current(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(ENTRIES["read_graph"].example.split('"')[1]).write_text("digraph { a -> b }")
    games = {
        row["name"] for row in json.loads(subprocess.check_output([sys.executable, "-m", "bouton", "rules", "--json"]))
    }
    source = Path(bouton.__file__).read_text().splitlines()
    imports = [line.split(" import ") for line in source if line.startswith("from bouton._")]
    own = [(module, name) for module, names in imports for name in names.split(" as ")[0].split(", ")]
    lines = ["# Written from the catalogue by python/tests/test_stub.py.", "", "from typing import Any", ""]
    lines += [f"{module} import {name} as {name}" for module, name in own]
    lines += ["", "__version__: str", f"__all__ = {json.dumps(bouton.__all__, indent=4)}", ""]
    lines += [
        declaration(entry, games) + "\n" for entry in ENTRIES.values() if entry.name not in {name for _, name in own}
    ]
    if os.environ.get("UPDATE_EXPECT"):
        STUB.write_text("\n".join(lines), encoding="utf-8")
    assert STUB.read_text(encoding="utf-8") == "\n".join(lines)
