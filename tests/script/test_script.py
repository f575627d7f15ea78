import pytest

from companion.script import Refused, Switch, shuffle, to_json
from companion.script.requests import Question
from tests.support.toys import Peeked


def test_a_shuffle_hides_the_order_that_the_pile_was_built_in():
    def shuffled(cards):
        script = shuffle("pile", cards)
        next(script)
        with pytest.raises(StopIteration) as end:
            script.send([2, 0, 1])
        return end.value.value

    assert shuffled("abc") == shuffled("cba") == ["c", "a", "b"]


def test_several_choices_come_back_in_the_order_offered():
    assert Question((3, 1, 2), count=2).read([2, 3]) == (3, 2)


def test_json_names_events_and_sorts_sets():
    given = {1: [Peeked("ace"), frozenset({8, 1}), range(2)]}
    assert to_json(given) == {"1": [{"event": "peeked", "card": "ace"}, [1, 8], [0, 1]]}


@pytest.mark.parametrize("value", [1, 0, "true", None])
def test_a_switch_takes_only_true_or_false(value):
    switch = Switch("plots", "Plots", "Adds plot cards.")
    assert switch.read(True, players=5) is True
    with pytest.raises(Refused, match="true or false"):
        switch.read(value, players=5)
