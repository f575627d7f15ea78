"""A body is decoded into the types that its route asks for."""

import pytest

from tests.support.server import CODE
from tests.support.tables import seat
from web.app import create_app


@pytest.fixture
def post(table):
    client, tokens = create_app(table).test_client(), seat(table)

    def post(path, body, by=1):
        return client.post(path, json=body, headers={"Authorization": f"Bearer {tokens[by - 1]}"})

    return post


@pytest.mark.parametrize(
    "place", [{}, {"seat": None}, {"seat": "2"}, {"seat": True}, {"seat": 2.0}]
)
def test_a_field_of_the_wrong_kind_is_named_and_changes_nothing(table, post, place):
    before, refusal = table.snapshot, post("/do/place", {"name": "Ann"} | place)
    assert refusal.status_code == 422
    assert refusal.json["error"] == "The request's seat is missing, or of the wrong kind."
    assert table.snapshot is before
    assert post("/do/place", {"name": "Ann"} | place, by=2).status_code == 403


def test_the_body_cannot_say_who_asks(table, post):
    body = {"name": "Cleo", "by": table.snapshot.evening.host}
    assert post("/do/remove", body, by=2).status_code == 403


def test_the_body_cannot_turn_a_refusal_into_a_grant(table, post):
    table.requests.claim(table.devices.admit(), "Ben")
    players = table.snapshot.evening.players
    assert post("/do/decline", {"claim": 1, "granted": True}).status_code == 204
    assert table.snapshot.evening.players == players


@pytest.mark.parametrize("odd", [7.5, True, ["Zoe"]])
def test_the_api_judges_who_asks_and_the_moment_before_a_value_of_the_wrong_kind(table, post, odd):
    join, rename = {"code": CODE, "name": odd}, {"seat": 3, "name": odd}
    assert post("/api/join", join | {"code": odd}).status_code == 401
    assert post("/api/join", join).status_code == 422
    assert post("/api/games", {"game": odd}).status_code == 422
    assert [post("/api/rename", rename, by).status_code for by in (2, 3)] == [403, 422]
    assert post("/api/games", {}).status_code == 201
    assert post("/api/join", join).status_code == 409
    assert post("/api/games", {"game": odd}).status_code == 409
    assert post("/api/undo", {"step": odd}).status_code == 409
    answer = {"prompt": odd, "value": "ready", "serial": odd}
    assert post("/api/answer", answer).status_code == 409
    assert post("/api/answer", answer | {"prompt": table.snapshot.prompt(1).id}).status_code == 422
