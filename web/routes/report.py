"""A player's own card for the last game."""

from flask import Blueprint
from msgspec import Struct, structs

from companion.games import GAMES
from companion.messages import Message, msg
from companion.script import Json, WrongMoment
from companion.table.seating.evening import Token
from companion.table.snapshot import Snapshot
from web.emblems import Names
from web.site import site

routes = Blueprint("report", __name__)


def cards_of(now: Snapshot, token: Token) -> dict[int | None, object]:
    if now.past.last_finished is None:
        raise WrongMoment(msg("No game has been finished yet."))
    if not now.past.last_unsealed:
        raise WrongMoment(msg("The debrief is sealed until the host opens it."))
    if not now.past.cards:
        raise WrongMoment(msg("The last game has no cards for its players."))
    if not (cards := now.past.cards.for_device(now.evening, token)):
        raise WrongMoment(msg("The host has not marked the spies."))
    return cards


@routes.get("/api/report")
def report() -> Json:
    token, now = site.guard.token(), site.table.snapshot
    card, *others = cards_of(now, token).values()
    if others:
        raise WrongMoment(msg("This device has several seats. Its cards are on its page."))
    return as_json(card)


def as_json(value: object) -> Json:
    """Sentences are in English, as everywhere in the API."""
    if isinstance(value, Message):
        return str(value)
    if isinstance(value, Struct):
        return {name: as_json(each) for name, each in structs.asdict(value).items()}
    return list(map(as_json, value)) if isinstance(value, list) else value


@routes.get("/card")
def page() -> str:
    token, now = site.guard.token(), site.table.snapshot
    shown, cards = cards_of(now, token), now.past.cards
    assert cards
    return site.render(
        "card.html",
        GAMES[cards.game].theme(cards.record.options),
        code=now.evening.code,
        game=cards.game,
        cards=list(shown.values()),
        names=Names(cards.names, now.evening),
    )
