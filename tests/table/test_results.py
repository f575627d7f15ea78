"""A finished game stays on the table until the host moves on, and within reach after."""

import pytest

from companion.script import WrongMoment
from companion.table.preferences import Pace
from companion.table.seating.evening import Pad
from tests.support.tables import NAMES, answer_all, end_pauses, play_until

CHANGES = {
    "a latecomer": lambda table, host: table.lobby.join("Late"),
    "a pad": lambda table, host: table.lobby.sit(Pad(1)),
    "a leaver": lambda table, host: table.lobby.remove(host, "Ben"),
    "a move": lambda table, host: table.lobby.place(host, "Eva", 1),
    "an option": lambda table, host: table.play.prepare(host, options={"plots": True}),
    "another game": lambda table, host: table.play.prepare(host, "exploit"),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_the_result_outlasts_a_change_and_a_restart(open_table, start, change):
    table = open_table()
    host = start(table, roles="dealt")
    play_until(table)
    before = table.snapshot.view()
    change(table, host)
    for now in (table.snapshot, open_table().snapshot):
        view = now.view()
        assert view | {"players": view["players"][:5]} == before


def test_a_seat_that_changes_hands_gives_away_no_role(open_table, start):
    table = open_table()
    host = start(table, roles="dealt")
    play_until(table)
    _, late = table.lobby.join("Late")
    assert table.snapshot.view(table.snapshot.viewer(late))["secrets"] == {}
    assert table.snapshot.view(table.snapshot.viewer(host))["secrets"]
    for name in ("Late", "Eva"):
        table.lobby.remove(host, name)
    _, impostor = table.lobby.join("Eva")
    with pytest.raises(WrongMoment, match="seats have changed"):
        table.play.undo(host)
    for now in (table.snapshot, open_table().snapshot):
        seat = now.viewer(impostor)
        assert (seat, now.view(seat)["secrets"], now.events(seat)) == (5, {}, now.events())


def test_unmasking_brings_the_last_game_back(table, start):
    host = start(table, roles="dealt")
    with pytest.raises(WrongMoment):
        table.unmasking.unmask(host)
    play_until(table)
    table.hosting.end_game(host)
    table.lobby.remove(host, "Ben")
    table.unmasking.unmask(host)
    now = table.snapshot
    assert (now.names, now.past.last_unsealed) == (tuple(NAMES[:5]), True)
    assert len(list(now.playing.debrief.spies)) == 2


def test_a_game_is_not_the_last_finished_until_its_end_has_been_heard(open_table, start):
    table = open_table(Pace.QUICK)
    start(table)
    for _ in range(3):
        play_until(table, "card")
        answer_all(table, "success")
    assert table.snapshot.past.last_finished is None
    end_pauses(table)
    assert table.snapshot.past.last_finished == 1
