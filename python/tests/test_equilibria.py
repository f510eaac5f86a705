"""Games of three players, as Python gives them."""

from fractions import Fraction
from itertools import product

import bouton
import numpy


def entry(profile):
    """Each enters with the probability √2 - 1."""
    a, b, c = profile
    return [own * (1 - 2 * following - following * last) for own, following, last in [(a, b, c), (b, c, a), (c, a, b)]]


def test_a_function_and_an_array_are_the_same_game():
    array = numpy.array([entry(profile) for profile in product(range(2), repeat=3)]).reshape(2, 2, 2, 3)
    for found in bouton.nash(entry, [2, 2, 2], digits=40), bouton.nash(array, digits=40):
        (only,) = found.equilibria
        assert found.complete and not only.exact and only.polynomials[0][1] == [1, 2, -1]
        assert abs((only.strategies[0][1] + 1) ** 2 - 2) < Fraction(1, 10**39)
    assert bouton.pure_equilibria(array) == []
    assert bouton.dominance(array, kind="weak").strategies == [[0, 1]] * 3
    assert bouton.check_equilibrium(array, [0, 0, 1]).deviations[0].gain == 1


def test_a_function_may_take_one_strategy_for_each_parameter():
    found = bouton.one_equilibrium(lambda a, b, c: (a ^ b, b ^ c, c ^ a), [2, 2, 2])
    assert found.strategies == [[Fraction(1, 2)] * 2] * 3


def test_self_play_is_asked_for_by_name():
    assert bouton.tournament([bouton.tit_for_tat, bouton.defector], 10, self_play=True).scores == [[30, 9], [14, 10]]
