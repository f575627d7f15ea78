import json
from contextlib import closing

import pytest

from tests.support.server import CODE
from tests.support.tables import answer, play_until, seat
from web.app import create_app
from web.streams import PUBLIC_STREAMS


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture
def tokens(table):
    tokens = seat(table)
    table.play.start(tokens[0], "resistance", {"roles": "dealt", "first_leader": 2})
    return tokens


def test_seats_fill_in_order_and_a_retried_join_takes_no_second(client):
    ann = {"code": f" {CODE.lower()} ", "name": " Ann  Lee ", "key": "k"}
    first, again = client.post("/api/join", json=ann), client.post("/api/join", json=ann)
    assert (first.status_code, again.status_code, first.json) == (201, 201, again.json)
    assert client.post("/api/join", json={"code": CODE, "name": "Ben"}).json["seat"] == 2
    view = client.get("/api/view", headers=bearer(first.json["token"])).json
    assert view["players"] == [{"seat": 1, "name": "Ann Lee"}, {"seat": 2, "name": "Ben"}]
    assert [view[key] for key in ("seat", "game", "board", "prompt", "outcome")] == [1, *[None] * 4]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"name": "Zoe"}, 401),
        ({"code": "WRONG", "name": ""}, 403),
        ({"code": CODE, "name": "ANN"}, 422),
        ({"code": CODE, "name": "x" * 21}, 422),
        ({"code": CODE, "name": ["Zoe"]}, 422),
    ],
)
def test_a_bad_join_changes_nothing(client, table, body, status):
    seat(table, 1)
    before = table.snapshot
    response = client.post("/api/join", json=body)
    assert (response.status_code, table.snapshot) == (status, before)
    assert response.json["error"].endswith(".")


def test_only_the_host_starts_and_only_between_games(client, table):
    host, guest, *_ = seat(table)

    def start(token, **body):
        return client.post("/api/games", json=body, headers=bearer(token)).status_code

    assert start("nobody") == 401
    assert start(guest, game="chess") == 403
    assert start(host, game="chess") == 422
    assert start(host, game="resistance", options={"colour": 1}) == 422
    assert start(host, game="resistance", options=[]) == 422
    assert start(host, game="resistance", options={"votes": "open"}) == 201
    assert start(host, game="chess") == 409
    assert client.post("/api/join", json={"code": CODE, "name": "Zoe"}).status_code == 409


def test_who_is_checked_first_then_the_moment_then_the_value(client, table, tokens):
    play_until(table, "team")
    prompt = table.snapshot.prompt(2).id

    def send(token, prompt, value):
        body = {"prompt": prompt, "value": value}
        return client.post("/api/answer", json=body, headers=bearer(token)).status_code

    assert send("nobody", "stale", None) == 401
    assert send(tokens[0], prompt, [1, 2]) == 409
    assert send(tokens[1], "stale", None) == 409
    assert send(tokens[1], prompt, [1, 2, 3]) == 422
    assert send(tokens[1], prompt, [1, 2]) == 204
    assert send(tokens[1], prompt, [1, 2]) == 409
    assert table.snapshot.prompt(1).name == "vote"


def test_two_taps_on_undo_undo_once(client, table, tokens):
    play_until(table, "card")
    body = {"step": client.get(f"/api/view?code={CODE}").json["step"]}
    statuses = [
        client.post("/api/undo", json=body, headers=bearer(token)).status_code
        for token in (tokens[1], tokens[0], tokens[0])
    ]
    assert statuses == [403, 204, 409]
    assert table.snapshot.prompt(1).name == "vote"


def test_the_code_gives_the_public_side_and_a_token_its_own_secrets(client, tokens):
    assert client.get("/api/view").status_code == 401
    assert client.get(f"/api/view?code={CODE}").json["secrets"] == {}
    assert "side" in client.get("/api/view", headers=bearer(tokens[2])).json["secrets"]
    public = client.get(f"/api/events?code={CODE}").json
    own = client.get("/api/events", headers=bearer(tokens[2])).json
    assert [event["event"] for event in own if event not in public] == ["role_dealt"]


def test_the_stream_sends_the_view_at_once_and_then_only_changes(client, table, tokens):
    play_until(table, "vote")
    pushes = client.get("/api/stream", headers=bearer(tokens[4])).response

    def pushed():
        name, data, *_ = next(pushes).decode().split("\n")
        assert name == "event: view"
        return json.loads(data.removeprefix("data: "))

    assert pushed() == client.get("/api/view", headers=bearer(tokens[4])).json
    answer(table, 1, "approve")
    assert pushed()["board"]["answers_in"] == 1
    answer(table, 1, "reject")
    table.presenter.caption("Vote now.")
    answer(table, 2, "reject")
    assert pushed()["board"]["answers_in"] == 2
    pushes.close()


def test_the_bench_is_there_only_when_asked_for(client, serve):
    assert client.get(f"/bench?code={CODE}").status_code == 404
    served, pin = serve("--bench"), f"/api/bench/pin?code={CODE}"
    assert served.request("GET", "/bench")[0] == 401
    assert served.request("POST", pin, {"pin": 2, "down": True})[0] == 422
    assert served.request("POST", pin, {"pin": 27, "down": 1})[0] == 422
    assert served.request("POST", pin, {"pin": 27, "down": True})[0] == 204


def test_unmask_scores_and_rename(client, table, tokens):
    def post(path, token, **body):
        return client.post(path, json=body, headers=bearer(token)).status_code

    host, ben = tokens[:2]
    assert [post("/api/unmask", token) for token in ("nobody", ben, host)] == [401, 403, 409]
    play_until(table)
    assert client.get(f"/api/scores?code={CODE}").json == {"players": []}
    assert [post("/api/unmask", host) for _ in range(2)] == [204, 204]
    renames = [(ben, 1, "X"), (ben, 9, "X"), (ben, 2, "ann"), (ben, 2, "Rob"), (host, 3, "Cat")]
    statuses = [post("/api/rename", by, seat=at, name=name) for by, at, name in renames]
    assert statuses == [403, 422, 422, 204, 204]
    players = client.get("/api/scores", headers=bearer(ben)).json["players"]
    assert {each["name"]: each["played"] for each in players} == dict.fromkeys(
        ["Ann", "Rob", "Cat", "Dev", "Eva"], 1
    )
    assert sum(each["won"] for each in players) == 3
    assert client.get("/api/scores").status_code == 401


def test_names_on_one_line_are_several_players(client, table):
    sent = {"names": "Ann Ben Cleo Dev Eva Finn"}
    assert client.post(f"/do/play-here?code={CODE}", json=sent).status_code == 204
    assert len(table.snapshot.evening.players) == 6


def test_a_huge_body_is_refused_in_json(serve):
    with closing(serve().connect()) as connection:
        connection.request("POST", "/api/join", headers={"Content-Length": str(20 * 2**20)})
        response = connection.getresponse()
        assert (response.status, list(json.load(response))) == (413, ["error"])


def test_a_fault_in_a_live_page_is_logged_and_the_page_tries_again(table, caplog):
    def broken(now):
        raise KeyError("a secret")

    app = create_app(table)
    with app.test_request_context():
        sent = app.extensions["site"].streams.respond(None, "regions", broken).get_data()
    assert (sent, "a secret" in caplog.text) == (b"retry: 3000\n\n", False)
    assert "Drawing a live page: KeyError" in caplog.text


def test_the_table_page_gets_in_when_watchers_hold_every_place(table):
    app = create_app(table)
    with app.test_request_context():
        respond = app.extensions["site"].streams.respond
        streams = [
            respond(None, "view", lambda now: {}).response for _ in range(PUBLIC_STREAMS + 1)
        ]
        streams.append(respond(None, "view", lambda now: {}, table_page=True).response)
        assert [next(each)[:5] for each in streams][-3:] == [b"event", b"retry", b"event"]
