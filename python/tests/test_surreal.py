"""Go endgames and surreal numbers, from Python."""

import pickle
from fractions import Fraction

import pytest
from bouton import InputError, P, birthday, go, mean, nim, omega, outcome, solve, temperature


def test_omega_takes_the_operators_of_python():
    assert (omega**2 - 1) / (omega + 1) == omega - 1
    assert 0 < 1 / omega < Fraction(1, 10**30) and 10**30 < omega / 2 < omega
    assert birthday(Fraction(1, 3)) == omega
    assert outcome(nim(omega + 1, omega, 1)) == P
    assert pickle.loads(pickle.dumps(omega / 3 + 1)) == omega / 3 + 1
    with pytest.raises(InputError, match="first_quotient_terms"):
        1 / (omega + 1)


def test_a_go_board_has_a_count_and_a_picture():
    ko = go("bbww|bo.w|bbww")
    assert mean(ko) == temperature(ko) == Fraction(1, 3)
    report = solve(go("bbbbb|b...w|bbbbb"))
    assert [(region.count, region.gain) for region in report.regions] == [(Fraction(5, 4), Fraction(3, 4))]
    assert "what a move gains" in report._repr_svg_()
