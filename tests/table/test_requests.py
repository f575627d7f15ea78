"""No request vanishes, and none is granted unseen."""

import pytest

from companion.table.faults import NotAllowed
from companion.table.preferences import Pace
from companion.table.seating.requests import COUNTDOWN
from tests.support.tables import NAMES, answer_all, end_pauses, play_until, seat

SCRIPT = (("Everyone, close your eyes.", 2),)


def test_a_refused_request_stays_until_it_is_dismissed(table, start):
    host, phone = start(table), table.devices.admit()
    table.requests.claim(phone, "ben")
    table.requests.settle_claim(host, table.snapshot.seating.claims[0].number, granted=False)
    assert [(claim.name, claim.refused) for claim in table.snapshot.open_claims] == [("Ben", True)]
    table.requests.dismiss_claim(phone)
    assert table.snapshot.open_claims == []


def test_a_restart_keeps_a_request_and_a_pause_and_tells_of_a_takeover(open_table, start):
    table = open_table()
    host = start(table)
    table.requests.claim(table.devices.admit(), "Ben")
    table.hosting.set_paused(host, True)
    table.requests.take_over(table.snapshot.evening.player(3).token)
    before, after = table.snapshot, open_table().snapshot
    assert (after.seating.claims, after.paused_by_host, after.seating.takeover) == (
        before.seating.claims,
        True,
        None,
    )
    assert "cancelled a takeover" in str(after.notice)
    assert open_table().snapshot.notice is None


def test_a_lost_host_gets_their_seat_back_unless_someone_objects(table, start, clock):
    host, phone = start(table), table.devices.admit()
    for objects in (True, False):
        table.requests.claim(phone, "Ann")
        if objects:
            table.requests.object_to_takeover(host)
        clock.advance(COUNTDOWN)
        table.tick()
        assert table.snapshot.evening.player(1).token == (host if objects else phone)
    assert table.snapshot.evening.host == phone


def test_a_host_who_leaves_passes_hosting_on(table):
    ann, ben = seat(table, 2)
    table.lobby.remove(ann, "Ann")
    assert (table.snapshot.evening.host, str(table.snapshot.notice)) == (
        ben,
        "Ben is now the host.",
    )


def test_a_takeover_waits_for_open_eyes(open_table, start, clock):
    table = open_table(Pace.QUICK)
    host = start(table)
    table.requests.take_over(table.snapshot.evening.player(2).token)
    answer_all(table, "ready")
    clock.advance(COUNTDOWN)
    table.tick()
    end_pauses(table)
    assert table.tick() == COUNTDOWN
    assert table.snapshot.evening.host == host


def test_a_stranger_cannot_put_a_seated_lobby_to_sleep(table):
    stranger = table.devices.admit()
    table.night.begin(stranger, {"characters": ["commander"]})
    assert table.snapshot.pause.setup.options["characters"] == ("commander",)
    table.night.stop(stranger)
    seat(table, 1)
    with pytest.raises(NotAllowed):
        table.night.begin(stranger)


def test_any_player_ends_a_night_that_is_read_aloud(open_table, start):
    table = open_table(Pace.QUICK)
    start(table)
    answer_all(table, "ready")
    table.presenter.hand_over_script(table.snapshot.pause.id, SCRIPT)
    table.presenter.keep_script()
    assert table.tick() is None
    table.narration.end_reading(table.snapshot.evening.player(3).token)
    assert not table.snapshot.night


def test_a_roll_call_goes_on_through_a_join(table):
    ann, ben, _ = seat(table, 3)
    table.lobby.call_roll(ann)
    table.lobby.answer_roll(ben, "Ben")
    table.lobby.join("Late")
    assert table.snapshot.seating.roll_call == (2,)


def test_every_device_is_shown_the_assassins_question_and_only_theirs_counts(table, start):
    start(table, roles="dealt", characters=["commander"])
    play_until(table, "assassinate")
    now = table.snapshot
    tokens = sorted((p.token for p in now.players), key=lambda t: bool(now.prompt(now.viewer(t))))
    (shown,) = {repr(now.screen_prompt(token)) for token in tokens}
    assert "assassinate" in shown
    for token in tokens:
        assert table.snapshot.view() == now.view()
        table.play.answer(token, now.screen_prompt(token).id, 1)
    assert table.snapshot.view()["outcome"]


def test_a_phone_stays_covered_until_it_is_uncovered(table, start, open_table):
    host = start(table, roles="dealt")
    table.devices.hide(host)
    answer_all(table, "ready")
    table = open_table()
    assert table.snapshot.viewer(host) is None
    table.devices.uncover(host, NAMES[0])
    assert (table.snapshot.viewer(host), table.snapshot.notice) == (1, None)
