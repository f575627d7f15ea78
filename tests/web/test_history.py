from contextlib import closing

import pytest

from companion.table import Table
from companion.table.preferences import Pace
from tests.support.tables import answer, play_until, seat
from web.app import create_app

PATHS = "/history", "/history/1", "/api/history"


def read(table):
    client = create_app(table).test_client()
    responses = [client.get(f"{path}?code=BCDFG", follow_redirects=True) for path in PATHS]
    return [(response.status_code, response.data) for response in responses]


def twin(folder, spies):
    """The pages while sealed and once opened. Only who spied, and who dissented, differs."""
    with closing(Table(folder, code="BCDFG", pace=Pace.INSTANT, seed=1)) as table:
        host, *_ = seat(table)
        table.play.start(host, options={"first_leader": 1, "check_in": True})
        for at in range(1, 6):
            answer(table, at, "spies" if at in spies else "resistance")
        play_until(table, "vote")
        for at in range(1, 6):
            answer(table, at, "reject" if at in spies else "approve")
        play_until(table, card="fail")
        sealed = read(table)
        table.unmasking.unseal(host, 1)
        return sealed, read(table)


def test_twin_games_give_the_same_bytes_until_they_are_opened(tmp_path, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1_800_000_000)
    (sealed, opened), (sealed_twin, opened_twin) = (
        twin(tmp_path / str(spies[0]), spies) for spies in ((1, 4), (2, 5))
    )
    assert [status for status, _ in sealed + opened] == [200] * 6
    assert sealed == sealed_twin
    assert all(one != other for one, other in zip(opened, opened_twin, strict=True))


def test_the_game_in_play_is_on_no_history_page(table):
    host, *_ = seat(table)
    listed, _, exported = read(table)
    table.play.start(host, options={"roles": "dealt"})
    play_until(table, "card")
    during = read(table)
    assert (during[0], during[1][0], during[2]) == (listed, 409, exported)


@pytest.mark.parametrize("before", ["x", "0", "9" * 30, "-" + "9" * 30])
def test_any_page_number_gives_a_page(client, before):
    assert client.get(f"/history?code=BCDFG&before={before}").status_code == 200


def test_a_debrief_that_raises_is_explained(table, client, monkeypatch, caplog):
    host, *_ = seat(table)
    table.play.start(host)
    play_until(table)
    monkeypatch.setattr("companion.games.resistance.debrief.roles_of", lambda *_: 1 / 0)
    table.unmasking.unmask(host)
    page = client.get("/history/1", headers={"Cookie": f"seat={host}"})
    assert (page.status_code, "cannot be shown" in page.text) == (200, True)
    assert "Showing a debrief: ZeroDivisionError" in caplog.text
