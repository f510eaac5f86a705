"""`discover` calls a Python function beyond its domain."""

import bouton
import pytest


def test_an_exception_beyond_the_domain_only_passes_over_the_position():
    heaps = [n % 3 for n in range(80)]
    law = bouton.discover(lambda n: bouton.nim(heaps[n]), range(60))[0]
    assert (law.kind, law.beyond) == ("periodic", 20)


@pytest.mark.parametrize("stop", [KeyboardInterrupt, SystemExit])
def test_a_request_to_stop_is_not_passed_over(stop):
    def game(n):
        if n == 70:
            raise stop
        return bouton.nim(n % 3)

    with pytest.raises(stop):
        bouton.discover(game, range(60))
