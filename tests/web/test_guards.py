import pytest

from tests.support.server import CODE
from tests.support.tables import seat
from web.guard import WRONG_CODES_A_MINUTE
from web.streams import PUBLIC_STREAMS, STREAMS_PER_DEVICE

JOIN = {"code": CODE, "name": "Zoe"}


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8080", 200),
        ("[::1]:8080", 200),
        ("LOCALHOST", 200),
        ("rebound.example:8080", 400),
        ("127.0.0.1.example", 400),
        ("[", 400),
    ],
)
def test_the_table_answers_only_to_its_own_names(client, host, status):
    assert client.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost", 201),
        ("http://localhost:81", 403),
        ("http://elsewhere.example", 403),
        ("null", 403),
    ],
)
def test_another_sites_page_cannot_post(client, origin, status):
    assert client.post("/api/join", json=JOIN, headers={"Origin": origin}).status_code == status


@pytest.mark.parametrize(
    ("body", "status"),
    [(b"{", 400), (b"[]", 400), (b"\xff", 400), (b"[" * 60_000, 400), (b" " * 70_000, 413)],
    ids=["cut", "list", "bytes", "deep", "huge"],
)
def test_an_unreadable_body_gets_a_sentence(client, body, status):
    response = client.post("/api/join", data=body)
    assert response.status_code == status
    assert response.json["error"].endswith(".")


def test_guessing_codes_is_stopped_for_a_minute_while_tokens_work(client, table, clock):
    (token,) = seat(table, 1)
    for _ in range(WRONG_CODES_A_MINUTE):
        assert client.get("/api/view?code=WRONG").status_code == 403
    assert client.get(f"/api/view?code={CODE}").status_code == 429
    assert client.post("/api/join", json=JOIN).status_code == 429
    assert client.get("/api/view", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    elsewhere = {"REMOTE_ADDR": "127.0.0.2"}
    assert client.get(f"/api/view?code={CODE}", environ_base=elsewhere).status_code == 200
    clock.advance(61)
    assert client.post("/api/join", json=JOIN).status_code == 201


def test_the_door_page_gives_away_neither_the_code_nor_a_name(client, table):
    seat(table)
    for path in ("/", "/?code=WRONG", "/table", "/join.svg", "/live/phone", "/live/table"):
        page = client.get(path, headers={"Accept": "text/html"}).text
        assert CODE not in page
        assert "Cleo" not in page


@pytest.mark.parametrize("path", ["/", f"/table?code={CODE}", "/nowhere", "/api/view"])
def test_every_answer_forbids_inline_and_outside_code(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_a_name_stays_text_on_every_page(client, table):
    name = "<i>'\"{2}{{7*7}}"
    _, token = table.lobby.join(name)
    seat(table, 4)
    table.play.start(token, options={"first_leader": 1})
    table.requests.claim(table.devices.admit(), name)
    table.presenter.caption(f"{name}, you lead.")
    cookie = {"Cookie": f"seat={token}"}
    for page in (client.get("/", headers=cookie).text, client.get(f"/table?code={CODE}").text):
        assert "&lt;i&gt;&#39;&#34;{2}{{7*7}}" in page
        assert "<i>'" not in page


def open_stream(client, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    pushes = client.get(f"/api/stream?code={CODE}", headers=headers).response
    return next(pushes), pushes


def test_watchers_cannot_crowd_out_a_player(client, table):
    (token,) = seat(table, 1)
    watchers = [open_stream(client) for _ in range(PUBLIC_STREAMS)]
    assert all(first.startswith(b"event: view") for first, _ in watchers)
    assert open_stream(client)[0].startswith(b"retry:")
    assert open_stream(client, table.devices.admit())[0].startswith(b"retry:")
    assert open_stream(client, token)[0].startswith(b"event: view")


def test_a_players_newest_stream_ends_their_oldest(client, table):
    (token,) = seat(table, 1)
    streams = [open_stream(client, token) for _ in range(STREAMS_PER_DEVICE + 1)]
    assert streams[-1][0].startswith(b"event: view")
    assert list(streams[0][1]) == [b"retry: 3000\n\n"]


def test_a_stream_ends_with_its_token(client, table):
    ann, ben = seat(table, 2)
    _, pushes = open_stream(client, ben)
    table.lobby.remove(ann, "Ben")
    assert list(pushes) == []
