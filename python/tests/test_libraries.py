"""NumPy, pandas and Jupyter."""

import subprocess
import sys
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import bouton
import nbclient
import nbformat
import numpy
import pandas
import pytest


def test_none_of_them_is_needed():
    script = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "pandas", "networkx", "distributed", "IPython", "cloudpickle"]))
import bouton
assert bouton.sequence(bouton.kayles, 5) == [0, 1, 2, 3, 1] and bouton.sweep("0.77")[0]["period"] == 12
assert bouton.table(bouton.nim, range(2), range(2)).cells == [[0, 1], [1, 0]]
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_arrays_of_a_sequence_share_their_memory():
    values = bouton.sequence(bouton.officers, 10_000)
    array = values.to_numpy()
    assert numpy.shares_memory(array, numpy.asarray(values)) and not array.flags.writeable
    del values
    assert array.dtype == numpy.int64 and array[:8].tolist() == [0, 0, 1, 2, 0, 1, 2, 3]


def test_the_differences_of_a_sequence_go_below_zero():
    values = bouton.sequence(bouton.kayles, 8)
    assert numpy.diff(values).tolist() == [1, 1, 1, -2, 3, -1, -1]
    assert (values[-1], values[numpy.int64(3)], memoryview(values).tolist()) == (2, 3, [0, 1, 2, 3, 1, 4, 3, 2])


@pytest.mark.parametrize("convert", [numpy.asarray, numpy.array, bouton.Sequence.to_numpy, pandas.Series])
@pytest.mark.parametrize(
    "program",
    [
        "sequence(kayles, 80)",
        "sequence(nim, 70000)",
        "-70000..0",
        "2**31..2**31 + 70000",
        "2**62..2**62 + 70000",
    ],
)
def test_arithmetic_on_an_array_is_that_of_python(program, convert):
    values = bouton.eval(program)
    array, exact = convert(values), list(values)
    assert numpy.diff(array).tolist() == [b - a for a, b in pairwise(exact)]
    assert (-array * array * 2).tolist() == [-2 * n * n for n in exact]
    assert array.sum() == sum(exact)


@pytest.mark.parametrize("last", [9, 2**40, 2**63, 2**70])
def test_the_array_of_a_domain_is_exact(last):
    domain = bouton.tuples(17, [0, last])[:300]
    for array in domain.to_numpy(), numpy.asarray(domain):
        assert array.shape == (300, 17) and (-array * array).tolist() == [[-n * n for n in row] for row in domain]


def test_an_array_is_made_within_the_budget():
    values = bouton.sequence(bouton.kayles, 10**6)
    with pytest.raises(bouton.OutOfMemory), bouton.budget(memory_mib=1):
        values.to_numpy()


@pytest.mark.parametrize(
    "cell",
    [lambda a, b: a * b, lambda a, b: a * 2**40, lambda a, b: 2**63 + a, lambda a, b: Fraction(a, 3) + b],
)
@pytest.mark.parametrize("labels", [[1, 2], [2**63, 2**63 + 1], [2**40, 5]])
def test_arithmetic_on_a_frame_is_that_of_python(cell, labels):
    frame = bouton.table(cell, labels, labels).to_pandas()
    assert (-frame * frame).to_numpy().tolist() == [[-(cell(a, b) ** 2) for b in labels] for a in labels]
    for axis in frame.index, frame.columns:
        assert (-axis * axis).tolist() == [-n * n for n in labels]


def test_a_gap_in_a_frame_makes_no_floats():
    frame = bouton.table(lambda a, b: 2**53 + 1 if a else None, [0, 1], [0]).to_pandas()
    assert frame[0].tolist() == [None, 2**53 + 1]
    values = bouton.table(lambda a, b: bouton.value(bouton.domineering(a, b)), [1], [4])
    assert values.to_pandas().dtypes.tolist() == [numpy.int64]
    assert bouton.table(lambda a, b: a < b, [0, 1], [1]).to_pandas().dtypes.tolist() == [bool]
    assert bouton.table(lambda a, b: [a, b], [[0, 1]], [2]).to_pandas()[2].to_dict() == {(0, 1): [[0, 1], 2]}


def test_numpys_numbers_come_in_whole():
    most = 2**64 - 1
    assert bouton.sum(numpy.array([most, most], dtype=numpy.uint64)) == 2 * most
    assert bouton.eval("[a * a, -b, c]", a=numpy.int8(100), b=numpy.uint64(most), c=numpy.True_) == [
        10_000,
        -most,
        True,
    ]
    assert bouton.sum(pandas.DataFrame({"a": [-1], "b": numpy.array([most], dtype=numpy.uint64)})) == [-1, most]
    assert bouton.abs(Fraction(numpy.int64(-1), numpy.int64(3))) == Fraction(1, 3)
    assert bouton.game("^") * numpy.uint8(200) - numpy.uint8(1) == 200 * bouton.game("^") - 1


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (numpy.float32(2), "float"),
        (numpy.longdouble(2), "float"),
        (numpy.array([1, 2], dtype=numpy.longdouble), "float"),
        (numpy.array([2**63, -1]), "float"),
        (pandas.Series([1, None]), "float"),
        (numpy.timedelta64(3, "ns"), "timedelta"),
        (numpy.array([3], dtype="datetime64[ns]"), "datetime"),
    ],
)
def test_what_is_no_exact_number_is_refused(value, cause):
    with pytest.raises(bouton.InputError, match=cause):
        bouton.nim(value)


def test_arrays_and_frames_are_lists():
    assert bouton.grundy(bouton.nim(numpy.array([3, 4, 5]))) == bouton.grundy(bouton.nim(numpy.int64(2))) == 2
    assert bouton.minimax(pandas.DataFrame([[1, -1], [-1, 1]], columns=["heads", "tails"])).value == 0


def test_tables_and_sweeps_go_into_pandas():
    frame = bouton.table(bouton.nim, range(2, 6), range(3)).to_pandas()
    assert frame.shape == (4, 3) and frame.loc[5, 2] == 7
    assert pandas.DataFrame(bouton.sweep(["0.10", "0.77"])).set_index("code").period.to_dict() == {
        "0.10": 1,
        "0.77": 12,
    }


@pytest.mark.parametrize(
    "program", ["nim(3, 4)", "hex(3)", "thermograph({4 | 1})", "thermograph(+-1, ^)", "table(nim, 0..3, 0..3)"]
)
def test_things_draw_themselves(program):
    assert ElementTree.fromstring(bouton.eval(program)._repr_svg_()).tag.endswith("svg")


def test_the_example_notebook_runs_and_draws():
    notebook = nbformat.read(Path(__file__).parents[2] / "examples" / "tour.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    shown = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in data for data in shown) == 6
