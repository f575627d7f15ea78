"""The JSON API: the routes that outside programs may rely on."""

from flask import Blueprint, Response, jsonify

from companion.script import Facts, Json
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from web.guard import read_body, remember
from web.site import site
from web.streams import Follower

routes = Blueprint("api", __name__)

DONE = ("", 204)


@routes.get("/healthz")
def health() -> Facts:
    return {"ok": True}


@routes.post("/api/join")
def join() -> tuple[Response, int]:
    body = read_body()
    site.guard.check_code(body.get("code"))
    seat, token = site.table.lobby.join(body.get("name"), body.get("key"))
    return remember(jsonify(seat=seat, token=token), token), 201


@routes.post("/api/games")
def start() -> tuple[Facts, int]:
    host, body = site.guard.host(), read_body()
    game, options = body.get("game"), body.get("options")
    site.table.play.start(host, game, {} if game is not None and options is None else options)
    return {"game": site.table.snapshot.game.name}, 201


@routes.get("/api/view")
def view() -> Facts:
    token, now = site.guard.viewer(), site.table.snapshot
    return now.view(now.viewer(token))


@routes.get("/api/events")
def events() -> Response:
    token, now = site.guard.viewer(), site.table.snapshot
    return jsonify(now.events(now.viewer(token)))


@routes.get("/api/stream")
def stream() -> Response:
    token = site.guard.viewer()
    return site.streams.respond(token, "view", view_follower(token))


def view_follower(token: Token | None) -> Follower:
    sent = None

    def changed_view(now: Snapshot) -> Json:
        nonlocal sent
        before, sent = sent, now.view(now.viewer(token))
        return None if sent == before else sent

    return changed_view


@routes.post("/api/answer")
def answer() -> tuple[str, int]:
    token, body = site.guard.token(), read_body()
    site.table.play.answer(token, body.get("prompt"), body.get("value"), body.get("serial"))
    return DONE


@routes.post("/api/undo")
def undo() -> tuple[str, int]:
    host, body = site.guard.host(), read_body()
    site.table.play.undo(host, body.get("step"))
    return DONE


@routes.post("/api/unmask")
def unmask() -> tuple[str, int]:
    host, _ = site.guard.host(), read_body()
    site.table.unmasking.unmask(host)
    return DONE


@routes.post("/api/roles")
def mark_roles() -> tuple[str, int]:
    host, body = site.guard.host(), read_body()
    site.table.unmasking.mark(host, body.get("spies"), body.get("characters"), body.get("game"))
    return DONE


@routes.post("/api/evening")
def new_evening() -> tuple[str, int]:
    host, _ = site.guard.host(), read_body()
    site.table.hosting.new_evening(host)
    return DONE


@routes.get("/api/scores")
def scores() -> Facts:
    site.guard.viewer()
    players = site.table.history.scores(tonight=False).players
    return {"players": [{"name": p.name, "played": p.played, "won": p.won} for p in players]}


@routes.post("/api/rename")
def rename() -> tuple[str, int]:
    token, body = site.guard.token(), read_body()
    site.table.lobby.rename_seat(token, body.get("seat"), body.get("name"))
    return DONE
