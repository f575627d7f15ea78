"""A player hears their name as they join, and can mend it from the lobby."""

import pytest

from companion.table.cues import Aside
from companion.table.seating.evening import name_among
from tests.support.tables import seat
from web.app import create_app

ALIKE = "Jon and John sound alike."


@pytest.fixture
def said(table):
    said = []
    table.listen(
        lambda cue: said.extend(
            str(event.text.naming(lambda seat: name_among(cue.players, seat)))
            for event in cue.events
            if isinstance(event, Aside)
        )
    )
    return said


@pytest.fixture
def arrive(table):
    app = create_app(table)

    def arrive(action, **sent):
        phone = app.test_client()
        phone.get("/?code=BCDFG")
        assert phone.post(f"/do/{action}?code=BCDFG", json=sent).status_code == 204
        return phone

    return arrive


def test_each_new_name_is_said_once(arrive, said):
    phone = arrive("join", name="Ann")
    phone.post("/do/join", json={"name": "Ann"})
    phone.post("/do/add-seat", json={"name": "Ben"})
    phone.post("/do/rename", json={"name": "Ben", "to": "Bo"})
    assert said == ["Ann is playing.", "Ben is playing.", "Bo is playing."]


def test_names_that_sound_alike_are_pointed_out_until_one_is_mended(arrive, said):
    host, jon, other, john = (arrive("join", name=name) for name in ("Ann", "Jon", "Bo", "John"))
    assert said[-1] == f"John is playing. {ALIKE}"

    def warned():
        return ["sound alike" in phone.get("/").text for phone in (host, jon, other, john)]

    assert warned() == [True, True, False, True]
    assert [phone.get("/").text.count('id="respell-') for phone in (host, john)] == [3, 1]
    john.post("/do/respell", json={"name": "John", "spoken": "Big John"})
    assert said[-1] == "John is playing."
    assert warned() == [False] * 4


def test_one_screen_is_told_of_them_as_its_game_starts(arrive, said):
    arrive("play-here", names="Ann, Jon, Bo, John, Eve")
    assert said == [ALIKE]


def test_a_latecomer_is_not_announced_over_the_game(table, arrive, said):
    table.play.start(seat(table)[0])
    arrive("join", name="Zoe")
    assert said == []
