"""Sweeps on this process's threads."""

import json
import subprocess
import sys

import bouton
import pytest


def test_rows_are_those_of_the_command():
    printed = subprocess.check_output([sys.executable, "-m", "bouton", "sweep", "0.??", "--heaps", "500", "--json"])
    expected = sorted(map(json.loads, printed.splitlines()), key=lambda row: row["code"])
    assert bouton.sweep("0.??", heaps=500) == expected and len(expected) == 64


def test_a_stopped_sweep_keeps_its_finished_rows():
    with pytest.raises(bouton.OutOfTime) as caught, bouton.budget(seconds=1):
        bouton.sweep(["0.77", "0.6"], seconds_per_game=1000)
    assert [row["code"] for row in caught.value.rows] == ["0.77"]


def test_a_code_is_text():
    with pytest.raises(bouton.InputError, match="text"):
        bouton.sweep([0.10])
