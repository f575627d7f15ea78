import pytest

from companion.match.chance import Chance
from tests.faults.fairness import LIMIT, deal_bias, dealing_setups, shuffle_bias


class Lazy(Chance):
    """Leaves every third pile as it was."""

    def draw(self, request, turn):
        result = super().draw(request, turn)
        return sorted(result) if isinstance(result, list) and self._seed % 3 == 0 else result


def test_shuffles_and_rolls_favour_no_order():
    assert shuffle_bias(map(Chance, range(5000))) < LIMIT < shuffle_bias(map(Lazy, range(500)))


@pytest.mark.parametrize("setup", dealing_setups(), ids=lambda setup: setup.game.name)
def test_deals_favour_no_seat(setup):
    fair, lazy = (deal_bias(setup, map(kind, range(600))) for kind in (Chance, Lazy))
    assert fair < LIMIT < lazy
