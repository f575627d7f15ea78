from dataclasses import replace

import pytest

from companion import Refused
from companion.match.chance import Chance
from companion.match.referee import Referee, ReplayDiffers, ScriptFailed, Setup, alike
from companion.match.run import Told
from tests.support.records import sights
from tests.support.toys import doors, fails_at_once, toy


@pytest.fixture
def referee():
    return Referee(Setup.read(toy(doors), 5, {}), Chance())


def test_undo_stops_at_a_private_look(referee):
    referee.answer(1, "peek")
    referee.answer(1, "empty")
    referee.undo()
    with pytest.raises(Refused, match="private look"):
        referee.undo()
    assert [referee.scene.view(seat)["secrets"] for seat in (1, 2)] == [{"card": "ace"}, {}]


def test_a_script_that_raises_refuses_the_answer_and_plays_on(referee):
    referee.answer(1, "peek")
    before = sights(referee)
    with pytest.raises(ScriptFailed):
        referee.answer(1, "trap")
    assert sights(referee) == before
    referee.answer(1, "exit")
    assert referee.scene.outcome.reason == "left"


def test_a_script_that_raises_at_once_is_refused():
    with pytest.raises(ScriptFailed):
        Referee(Setup.read(toy(fails_at_once), 5, {}), Chance())


@pytest.mark.parametrize("change", [{"request": "gate"}, {"value": "gone"}, {"told": []}])
def test_replay_notices_another_question_option_or_event(referee, change):
    referee.answer(1, "peek")
    start, step = referee.steps
    with pytest.raises(ReplayDiffers):
        Referee.replay(referee.setup, [start, replace(step, **change)], Chance())


def replay_with(referee, told):
    referee.answer(1, "peek")
    start, step = referee.steps
    return Referee.replay(referee.setup, [start, replace(step, told=[told])], Chance())


@pytest.mark.parametrize("keys", [{}, {"card": "ace", "suit": "spades"}])
def test_replay_takes_an_event_that_has_gained_or_lost_keys(referee, keys):
    replayed = replay_with(referee, Told(1, {"event": "peeked"} | keys))
    assert sights(replayed) == sights(referee)


@pytest.mark.parametrize(
    "told",
    [
        Told(1, {"event": "peeked", "card": "king"}),
        Told(1, {"event": "glanced", "card": "ace"}),
        Told(2, {"event": "peeked", "card": "ace"}),
    ],
)
def test_replay_notices_another_value_name_or_hearer(referee, told):
    with pytest.raises(ReplayDiffers):
        replay_with(referee, told)


def test_keys_may_differ_at_any_depth_unless_they_are_seats():
    assert alike({"options": [{"plots": True}]}, {"options": [{"plots": True, "fog": False}]})
    assert not alike({"options": [{"plots": True}]}, {"options": [{"plots": False}]})
    assert not alike({"cards": {"1": "fail"}}, {"cards": {"2": "fail"}})
