"""Figures: the words around them, and their formats."""

import doctest
from pathlib import Path
from xml.etree import ElementTree

import bouton
import pytest


def texts(picture: bouton.Picture) -> list[str]:
    found = ElementTree.fromstring(picture.svg).iterfind(".//{*}text")
    return [text for node in found if (text := (node.text or "").strip())[0].isalpha()]


def test_the_words_around_a_figure_can_be_set() -> None:
    series = [[(n, n * n) for n in range(5)], [(n, n) for n in range(5)]]
    assert texts(bouton.draw(series)) == ["x", "y", "series 1", "series 2"]
    named = bouton.draw(series, title="Growth", x_label="n", y_label="size", legend=("squares", "line"))
    assert texts(named) == ["n", "size", "squares", "line", "Growth"]
    assert texts(bouton.draw(series, legend=False)) == ["x", "y"]
    assert texts(bouton.draw(series[0], legend="squares", bare=True)) == ["squares"]
    with pytest.raises(bouton.InputError, match="needs 2 names"):
        bouton.draw(series, legend=["one"])


def test_a_table_of_a_python_function_does_not_name_it() -> None:
    table = bouton.table(lambda a, b: bouton.nim(a, b), range(2), range(2))
    assert texts(bouton.draw(table))[-1] == "Grundy values"


def test_the_name_of_a_file_chooses_its_format(tmp_path: Path) -> None:
    picture = bouton.draw(bouton.nim(1, 2), title="50% & more")
    for name, start in [("a.svg", b"<svg"), ("a.PDF", b"%PDF-"), ("a.tex", b"% Needs")]:
        picture.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert r"50\% \& more" in picture.tikz
    with pytest.raises(bouton.InputError, match="another format"):
        picture.save(tmp_path / "a.png")
    assert not (tmp_path / "a.png").exists()


def test_the_manual_makes_its_figure(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    doctest.testfile(str(Path(__file__).parents[2] / "docs" / "figures.md"), module_relative=False, encoding="utf-8")
    assert (tmp_path / "domineering.pdf").read_bytes().startswith(b"%PDF-")
