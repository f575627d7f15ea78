from tests.support.stand_ins import begin, play_on, stand_in_leads, tick
from tests.support.tables import seat
from web.app import create_app


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


def test_the_host_asks_for_stand_ins_and_the_view_marks_them(table, client):
    host, guest, *_ = map(bearing, seat(table, 4))

    def asked(count, by=host):
        return client.post("/api/stand-ins", json={"count": count}, headers=by).status_code

    assert [asked(1, guest), asked(4), asked("1"), asked(True), asked(1)] == [
        403,
        422,
        422,
        422,
        204,
    ]
    refusal = client.post("/api/games", json={"game": "resistance"}, headers=host)
    assert (refusal.status_code, "hold a card" in refusal.json["error"]) == (422, True)
    assert client.post("/api/games", json={}, headers=host).status_code == 201
    assert client.get("/api/view", headers=host).json["players"][3:] == [
        {"seat": 4, "name": "Dev"},
        {"seat": 5, "name": "⚙Radar", "stand_in": True},
    ]


def test_a_seat_that_asks_for_its_view_ends_the_wait_after_a_restart(table, open_table):
    tokens = begin(table, first_leader=5)
    play_on(table, stand_in_leads)
    table = open_table()
    client = create_app(table).test_client(use_cookies=False)
    assert client.get("/api/view?code=BCDFG").status_code == 200
    assert not tick(table)
    client.get("/api/view", headers=bearing(tokens["Ben"]))
    tick(table)
    assert table.snapshot.view()["board"]["asking"] == "vote"


def test_three_names_on_one_screen_start_with_two_stand_ins(table):
    client = create_app(table).test_client()
    client.get("/J/BCDFG", follow_redirects=True)
    form = {"names": "Ann\nBen\nCleo", "options": {"roles": "box"}, "stand_ins": [True]}
    assert client.post("/do/play-here?code=BCDFG", json=form).status_code == 204
    assert table.snapshot.in_game
    assert table.snapshot.names == ("Ann", "Ben", "⚙Radar", "Cleo", "⚙Tango")
