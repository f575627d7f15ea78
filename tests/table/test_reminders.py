from random import Random

import pytest

from companion.messages import ENGLISH
from companion.narration.playback.phrases import marked
from companion.script import Refused
from companion.table.cues import Aside
from companion.table.play.reminders import NUDGES
from companion.table.preferences import Pace, Preferences
from tests.support.records import any_answer
from tests.support.tables import answer, board, play_until, seat


@pytest.fixture
def after(table, clock):
    """What is said once that many seconds have passed."""
    said = []
    table.listen(
        lambda cue: said.extend(marked(e.text, ENGLISH) for e in cue.events if isinstance(e, Aside))
    )

    def after(seconds):
        said.clear()
        clock.advance(seconds)
        table.tick()
        return list(said)

    return after


def test_an_overdue_vote_is_nudged_by_name_twice_and_no_more(table, start, after):
    start(table)
    play_until(table, "vote")
    for voter in (1, 2, 3):
        answer(table, voter, "approve")
    assert after(NUDGES[0] - 1) == []
    answer(table, 1, "reject")
    assert after(1) == ["Still waiting for: {4} and {5}."]
    assert [len(after(1000)), len(after(1000))] == [1, 0]


def test_an_overdue_mission_card_is_never_named(table, start, after):
    start(table)
    play_until(table, "card")
    answer(table, 1, "fail")
    assert after(NUDGES[0]) == ["Still waiting for one answer."]


def test_the_discussion_timer_warns_and_then_calls_time(table, start, after):
    host = start(table)
    table.narration.tune(host, "discussion_minutes", 2)
    play_until(table, "team")
    assert after(60) == ["One minute left."]
    assert after(60) == ["Time is up. {1}, please choose."]
    assert table.snapshot.prompt(1).name == "team"


def test_nudges_can_be_turned_off(table, start, after):
    table.narration.tune(start(table), "nudges", False)
    answer(table, 1, "ready")
    assert after(1000) == []


def test_the_hosts_tuning_lasts_until_the_default_itself_changes(open_table):
    table = open_table()
    (host,) = seat(table, 1)
    table.narration.tune(host, "volume", 40)
    table.narration.tune(host, "pace", "quick")
    with pytest.raises(Refused):
        table.narration.tune(host, "volume", 45)
    assert open_table(None).snapshot.preferences == Preferences(Pace.QUICK, volume=40)
    assert open_table(defaults=Preferences(volume=65)).snapshot.preferences.volume == 65


def test_the_host_lengthens_a_window(table):
    host, *_ = seat(table)
    table.play.start(host, options={"plots": True, "roles": "dealt"})
    dice = Random(1)
    while not board(table)["window"]:
        now = table.snapshot
        asked = next(at for at in range(1, 6) if (each := now.prompt(at)) and not each.answered)
        answer(table, asked, any_answer(now.prompt(asked), dice))
    before = table.tick()
    table.narration.tune(host, "window_seconds", 30)
    assert table.tick() == before + 20
