"""The JSON API: the routes that outside programs may rely on."""

from flask import Blueprint, Response, jsonify

from companion.messages import Seat
from companion.script import Facts, Json
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from web.guard import remember
from web.site import Number, Text, by_device, by_host, site, with_body
from web.streams import Follower

routes = Blueprint("api", __name__)


@routes.get("/healthz")
def health() -> Facts:
    return {"ok": True}


def sit(code: Text, name: Text, key: Json, wait: bool = False) -> tuple[Seat | None, Token]:
    site.guard.check_code(code)
    table = site.table
    return table.latecomers.join_or_wait(name, key) if wait else table.lobby.join(name, key)


@routes.post("/api/join")
def join() -> tuple[Response, int]:
    seat, token = with_body(sit)
    return remember(jsonify(seat=seat, token=token), token), 201


@routes.post("/api/games")
@by_host
def start(by: Token, game: Text | None, options: Json) -> tuple[Facts, int]:
    site.table.play.start(by, game, {} if game is not None and options is None else options)
    return {"game": site.table.snapshot.game.name}, 201


@routes.post("/api/stand-ins")
@by_host
def choose_stand_ins(by: Token, count: Number) -> None:
    site.table.stand_ins.choose(by, count)


@routes.get("/api/view")
def view() -> Facts:
    token, now = attending(), site.table.snapshot
    return now.view(now.viewer(token))


def attending() -> Token | None:
    """The token that asks for a view. If it has a seat, the table notes that someone is there."""
    token = site.guard.viewer()
    if token and site.table.snapshot.evening.seats_of(token):
        site.table.stand_in_turns.note_program()
    return token


@routes.get("/api/events")
def events() -> Response:
    token, now = site.guard.viewer(), site.table.snapshot
    return jsonify(now.events(now.viewer(token)))


@routes.get("/api/stream")
def stream() -> Response:
    token = attending()
    return site.streams.respond(token, "view", view_follower(token))


def view_follower(token: Token | None) -> Follower:
    sent = None

    def changed_view(now: Snapshot) -> Json:
        nonlocal sent
        before, sent = sent, now.view(now.viewer(token))
        return None if sent == before else sent

    return changed_view


@routes.post("/api/answer")
@by_device
def answer(by: Token, prompt: Text, value: Json, serial: Number | None) -> None:
    site.table.play.answer(by, prompt, value, serial)


@routes.post("/api/claims")
@by_device
def claim(by: Token, look: Number | None, seat: Number | None, said: Json = "") -> None:
    site.table.claims.make(by, said, look, seat)


@routes.post("/api/suspects")
@by_device
def mark_suspects(by: Token, seats: Json, seat: Number | None) -> None:
    site.table.suspects.mark(by, seats, seat)


@routes.get("/api/suspects")
def own_suspects() -> Facts:
    return {"seats": site.table.suspects.marked(site.guard.token())}


@routes.post("/api/undo")
@by_host
def undo(by: Token, step: Text | None) -> None:
    site.table.play.undo(by, step)


@routes.post("/api/unmask")
@by_host
def unmask(by: Token) -> None:
    site.table.unmasking.unmask(by)


@routes.post("/api/roles")
@by_host
def mark_roles(by: Token, spies: Json, characters: Json, game: Number | None) -> None:
    site.table.unmasking.mark(by, spies, characters, game)


@routes.post("/api/evening")
@by_host
def new_evening(by: Token) -> None:
    site.table.hosting.new_evening(by)


@routes.get("/api/scores")
def scores() -> Facts:
    site.guard.viewer()
    players = site.table.history.scores(tonight=False).players
    return {"players": [{"name": p.name, "played": p.played, "won": p.won} for p in players]}


@routes.post("/api/rename")
@by_device
def rename(by: Token, seat: Number, name: Text) -> None:
    site.table.lobby.rename_seat(by, seat, name)
