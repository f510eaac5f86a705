"""Values cross between Python and the library, and behave as Python's own do."""

import copy
import doctest
import inspect
import os
import pickle
import random
import re
import subprocess
import sys
import types
from fractions import Fraction
from functools import cache, reduce
from operator import xor
from pathlib import Path

import bouton
import pytest
from bouton import N, P, game, grundy, kayles, nim, outcome, value
from bouton._catalogue import ENTRIES

HERE = Path(__file__).parent


def test_every_name_of_the_language_is_there_with_its_help():
    reference = (HERE.parent.parent / "docs" / "reference.md").read_text(encoding="utf-8")
    listed = set(re.findall(r"^\| `(\w+)", reference, re.MULTILINE))
    assert listed == set(ENTRIES) and {"nim", "nash", "sprouts", "N"} <= listed
    for name, entry in ENTRIES.items():
        if callable(entry.value):
            assert inspect.getdoc(getattr(bouton, name)), name


@pytest.mark.parametrize("name", [name for name, entry in ENTRIES.items() if callable(entry.value)])
def test_each_example_gives_the_same_through_python(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example = ENTRIES[name].example
    if name.startswith("read_graph"):
        Path(example.split('"')[1]).write_text("digraph { a -> b }")
    through_python = bouton.eval(example, **{name: lambda *arguments: getattr(bouton, name)(*arguments)})
    assert repr(through_python) == repr(bouton.eval(example))


def test_a_star_import_leaves_pythons_own_names_alone():
    names = {}
    exec("from bouton import *", names)  # noqa: S102 - a star import is not allowed in a function
    assert "nim" in names and not {"len", "sum", "hex", "eval", "help"} & set(names)


def test_numbers_are_exact_at_any_size():
    huge = 3**20_000
    assert bouton.xor(huge, 1) == huge ^ 1
    assert grundy(nim(huge, 2**64, 2**63)) == huge ^ 2**64 ^ 2**63
    assert bouton.abs(Fraction(-huge, 7)) == Fraction(huge, 7)
    assert type(bouton.eval("6/3")) is int and bouton.eval("-2/6") == Fraction(-1, 3)
    assert value(bouton.hackenbush("BRR")) == Fraction(1, 4)
    assert bouton.minimax([[3, 0], [1, 2]]).row == [Fraction(1, 4), Fraction(3, 4)]


def test_heaps_in_any_container_give_the_nim_sum():
    draw = random.Random(9)
    for _ in range(500):
        heaps = [draw.getrandbits(draw.choice([2, 8, 63, 64])) for _ in range(draw.randrange(20))]
        expected = reduce(xor, heaps, 0)
        for position in nim(heaps), nim(*heaps), nim(tuple(heaps)), nim(iter(heaps)):
            assert (grundy(position), outcome(position)) == (expected, N if expected else P)
    assert outcome(bouton.misere(nim(1, 1))) == N


def test_games_add_negate_compare_and_hash_by_value():
    up, star = game("^"), game("*")
    assert up + up + star == game("^^*") == 2 * up - star
    assert -up < 0 < up < Fraction(1, 2**20) and not (star <= 0 or star >= 0 or star == 0)
    assert len({nim(1, 2), nim(3), kayles(3), game("*3")}) == 1
    assert {0: "zero"}[nim(2, 2)] == "zero" and hash(bouton.hackenbush("BR")) == hash(Fraction(1, 2))
    assert sum([nim(1), kayles(2), nim(4)]) == game("*7")
    assert bouton.on + bouton.off == bouton.dud and hash(bouton.on + bouton.off) == hash(bouton.dud)
    assert up != "^" and up != Fraction(1, 3)
    with pytest.raises(TypeError, match="unsupported operand"):
        up + 0.5


def test_sets_and_maps_pass_both_ways():
    made = bouton.eval('dict([[[1, set([2])], set([[3], "a"])], ["b", dict([[1/2, [1]]])]])')
    assert made == {(1, frozenset({2})): {(3,), "a"}, "b": {Fraction(1, 2): [1]}}
    assert bouton.eval("m", m=made) == made == pickle.loads(pickle.dumps(made))
    assert bouton.keys(types.MappingProxyType({2: 0, 1: 0})) == [1, 2]
    small = bouton.set([2, 1])
    assert eval(repr(small), vars(bouton).copy()) == small
    for same in small | {1}, frozenset({1, 2}) & small, small.union([2]), pickle.loads(pickle.dumps(small)):
        assert bouton.text(same) == "set([1, 2])"
    rules = bouton.impartial(lambda s: [s - {d for d in s if x % d == 0} for x in s])
    assert grundy(rules(bouton.Set(range(1, 7)))) == 4


def test_pythons_own_sets_are_still_sorted_lists():
    assert bouton.eval("[a[0], a + b]", a={3, 1}, b=frozenset({2})) == [1, [1, 3, 2]]


@pytest.mark.parametrize("program", ["set([nim(1, 2), nim(3)])", "set([true, 1])", 'dict([[N, 1], ["N", 2]])'])
def test_keys_that_python_would_take_for_one_are_not_lost(program):
    made = bouton.eval(program)
    assert bouton.len(made) == bouton.len(pickle.loads(pickle.dumps(made))) == 2


def test_a_python_rule_has_options_in_other_games_and_declarations():
    assert grundy(bouton.impartial(lambda n: [game(f"*{k}") for k in range(n)])(5)) == 5
    turned = bouton.partizan(lambda x, p: bouton.options(x, bouton.right if p == bouton.left else bouton.left))
    assert value(turned(3)) == -3
    heaps = bouton.impartial(lambda s: [[*s[:i], k, *s[i + 1 :]] for i, n in enumerate(s) for k in range(n)])
    split = bouton.with_symmetry(bouton.with_split(heaps, lambda s: [[n] for n in s]), lambda s: sorted(s))
    assert grundy(split(10, 20, 30, 40)) == 10 ^ 20 ^ 30 ^ 40


PROGRAMS = [
    "nim(3, 4, 5)",
    "misere(kayles(4) + nim(2))",
    'domineering("..#|...")',
    "{2 || 1 | -3} + *2",
    "{1, 0 | }",
    "over",
    "subtraction(1, 3, 4)",
    'graph("a-b, b->c")',
    'geography(graph("a-b, b-c"), "a")',
    "sprouts(2)",
    "with_pass(wythoff(2, 3))",
    "sequence(kayles, 30)",
    "census(nim(2, 3))",
    "winning_moves(nim(3, 4, 5))",
    "[N, left]",
    "cutcake",
    'fission(".x.") + fission("...|.x.|...")',
    "partizan_subtraction([1, 3], [2, 3])(6, 4)",
    "arc_kayles(cycle(5))",
    "hex(2, 3)",
]


@pytest.mark.parametrize("program", PROGRAMS)
def test_repr_and_pickle_read_back(program):
    made = bouton.eval(program)
    assert eval(repr(made), vars(bouton).copy()) == made
    for again in pickle.loads(pickle.dumps(made)), copy.deepcopy(made):
        assert again == made and repr(again) == repr(made)


def test_a_pickle_keeps_the_written_form_and_the_names_of_a_rule():
    base, own = bouton.eval("k = 3; down(n) = [n - t for t in 1..k if t <= n]; [{* | *}, impartial(down)(10)]")
    child = "import bouton, pickle, sys; a, b = pickle.load(sys.stdin.buffer); print(bouton.grundy(b), bouton.ordinal_sum(a, bouton.game('*')))"
    printed = subprocess.run(
        [sys.executable, "-c", child], input=pickle.dumps((base, own)), capture_output=True, check=False
    )
    assert printed.stdout == b"2 *2\n", printed.stderr


def test_pickles_of_version_1_still_open():
    stored = HERE / "fixtures" / "values.v1.pickle"
    made = [bouton.eval(program) for program in PROGRAMS[:15]]
    assert pickle.loads(stored.read_bytes()) == made


def test_a_pickle_keeps_a_canonical_form_apart_from_the_sum_that_it_prints_as():
    stored = pickle.loads((HERE / "fixtures" / "forms.v1.pickle").read_bytes())
    made = bouton.eval("[value(1 + ^), * + * + 1, misere(value({2 + *2 | 0})), value(1 + over)]")
    for games in stored, pickle.loads(pickle.dumps(made)):
        assert [str(bouton.misere(game)) for game in games] == [str(bouton.misere(game)) for game in made]


def test_values_that_are_numbers_add_as_games():
    tree = bouton.partizan(bouton.options)
    for g in bouton.born_by(2):
        for h in pickle.loads(pickle.dumps(bouton.born_by(2))):
            assert bouton.outcome(bouton.misere(g + h)) == bouton.outcome(bouton.misere(tree(g) + tree(h)))
    half, two = bouton.game("1/2"), bouton.game("2")
    assert [str(bouton.misere(game)) for game in (half - 1, 2 * half)] == ["misere(1/2 + -1)", "misere(1/2 + 1/2)"]
    assert [repr(half), repr(two), half + 0.25, [0] * two, list(range(two + 1))] == [
        "Fraction(1, 2)",
        "2",
        0.75,
        [0, 0],
        [0, 1, 2],
    ]
    assert (half + Fraction(1, 3), two * two, hash(half), copy.deepcopy(half)) == (Fraction(5, 6), 4, hash(0.5), half)


def test_python_functions_are_rules_claims_policies_and_strategies():
    def split(n):
        return [bouton.parts(a, n - a) for a in range(1, (n + 1) // 2)]

    @cache
    def plain(n):
        seen = {plain(a) ^ plain(n - a) for a in range(1, (n + 1) // 2)}
        return min(set(range(n + 1)) - seen)

    assert bouton.sequence(bouton.impartial(split), 60) == [plain(n) for n in range(60)]
    report = bouton.check(lambda a, b: (outcome(nim(a, b)) == P) == (a >= b), bouton.tuples(2, range(4)))
    assert dict(report) == {"tested": 16, "failed": 6, "first": [1, 0]}
    assert bouton.beats(nim(2, 2), lambda position: bouton.options(position)[0])
    assert bouton.iterated(lambda mine, theirs: "D", bouton.tit_for_tat, 10) == [14, 9]
    sides = bouton.partizan(lambda n, player: [n - 1] if n and player == bouton.left else [])
    assert value(sides(3)) == 3


def test_the_exception_of_a_rule_comes_through_whole():
    class Mine(Exception):
        pass

    raised = Mine("at 3")

    def rule(n):
        if n == 3:
            raise raised
        return [n - 1]

    with pytest.raises(Mine) as caught:
        grundy(bouton.impartial(rule)(200))
    assert caught.value is raised and caught.traceback[-1].name == "rule"


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nim(-1), "a heap must be a whole number, 0 or more"),
        (lambda: nim(1.5), "float"),
        (lambda: nim({}), "dict"),
        (lambda: bouton.eval("grundi(1)"), "did you mean `grundy`"),
        (lambda: bouton.eval(3), "text"),
        (lambda: grundy(bouton.domineering(2, 2)), "partizan"),
        (lambda: bouton.len(endless_list()), "deep"),
        (lambda: bouton.budget(seconds=-1).__enter__(), "above 0"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(bouton.InputError, match=cause):
        call()


def endless_list():
    endless = []
    endless.append(endless)
    return endless


@pytest.mark.parametrize("kind", [bouton.InputError, bouton.OutOfMemory, bouton.OutOfTime, bouton.WorkerError])
def test_an_error_pickles_beside_dask(kind):
    import distributed.protocol.pickle

    error = kind("the cause")
    error.rows = [1]
    again = distributed.protocol.pickle.loads(distributed.protocol.pickle.dumps(error))
    assert (type(again), str(again), again.rows) == (kind, "the cause", [1])


def test_a_failed_assert_is_an_assertion_error():
    with pytest.raises(AssertionError, match="1 > 2") as caught:
        bouton.eval("assert 1 > 2")
    assert isinstance(caught.value, bouton.Refuted)


def test_arguments_have_the_names_in_the_reference():
    assert bouton.sequence(ruleset=kayles, n=4) == [0, 1, 2, 3]
    assert len(bouton.moves(bouton.domineering(2, 3), player=bouton.left)) == 3
    with pytest.raises(TypeError, match="argument: 'game'"):
        grundy(position=nim(1))


def test_the_command_comes_with_the_package():
    command = [sys.executable, "-m", "bouton"]
    assert subprocess.run([*command, "eval", "grundy(nim(3, 4, 5))"], capture_output=True, check=False).stdout == b"2\n"
    assert subprocess.run([*command, "eval", "assert false"], capture_output=True, check=False).returncode == 1


def test_the_manual_and_the_docstrings_show_what_happens(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = os.fspath(HERE.parent.parent / "docs" / "python.md")
    results = [doctest.testfile(page, module_relative=False, optionflags=doctest.ELLIPSIS, encoding="utf-8")]
    results += [doctest.testmod(module) for module in (bouton, sys.modules[bouton.eval.__module__])]
    assert all(result.attempted and not result.failed for result in results)
