"""Past games: the list, each one's debrief, the export, and the people who played them."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack

from flask import Blueprint, Response, abort, request
from werkzeug.wsgi import wrap_file

from companion.games import find_game
from companion.messages import msg
from companion.script import Facts, Refused
from companion.table import Table
from companion.table.faults import logging_faults
from companion.table.play.ratings import ACHIEVEMENTS
from companion.table.seating.evening import Token
from companion.table.seating.regulars import best_spies
from companion.table.storage.archive import Entry
from web.emblems import Names
from web.routes.scores import scores_csv
from web.site import by_host, site

PAGE_LENGTH = 10

routes = Blueprint("history", __name__)


def visitor() -> Facts:
    site.guard.viewer()
    token, evening = site.guard.cookie(), site.table.snapshot.evening
    host = token is not None and evening.is_host(token)
    seated = token is not None and bool(evening.seats_of(token))
    return {"code": evening.code, "host": host, "player": host or seated}


@routes.get("/history")
def games() -> str:
    who, history = visitor(), site.table.history
    entries = history.entries(request.args.get("before", type=int), PAGE_LENGTH + 1)
    return site.render(
        "history.html",
        **who,
        entries=entries[:PAGE_LENGTH],
        more=len(entries) > PAGE_LENGTH,
        tonight=history.scores(tonight=True),
        ever=history.scores(tonight=False),
        standings=(standings := site.table.snapshot.past.of_all_time(history.standings)),
        achievements=ACHIEVEMENTS,
        best_spies=best_spies(standings),
        people=site.table.people.everyone() if who["host"] else [],
    )


@routes.get("/history/<int:number>")
def debrief(number: int) -> str:
    who, history = visitor(), site.table.history
    entry, record = history.look_up(number)
    game = find_game(entry.game)
    with logging_faults("Showing a debrief"):
        return site.render(
            "debrief.html",
            game.theme(entry.options),
            **who,
            entry=entry,
            has_card=has_card(number),
            game=game,
            story=game.debrief.tell(record),
            names=Names(holders(entry), site.table.snapshot.evening),
            words=game.glossary(entry.options),
        )
    sentence = msg("This debrief cannot be shown. The game is still in the export of past games.")
    return site.render("error.html", sentence=sentence, status=200)


def has_card(number: int) -> bool:
    now, token = site.table.snapshot, site.guard.cookie()
    cards = now.past.cards
    return bool(token and cards and cards.number == number and cards.for_device(now.evening, token))


def holders(entry: Entry) -> list[str]:
    """A name for each seat. One that was handed on has all its players', as any may have acted."""
    seats = enumerate(entry.names, 1)
    return [" / ".join([*entry.handovers.get(seat, ()), name]) for seat, name in seats]


@routes.get("/history/scores.csv")
def export_scores() -> Response:
    site.guard.viewer()
    history = site.table.history
    text = scores_csv(history.scores(tonight=False).players, history.standings(), site.language)
    response = Response(text, mimetype="text/csv")
    response.headers["Content-Disposition"] = 'attachment; filename="scores.csv"'
    return response


@routes.get("/api/history")
def export() -> Response:
    site.guard.viewer()
    # Written out first, so that a fault gives an error and not a download that breaks off.
    with ExitStack() as unless_sent:
        file = unless_sent.enter_context(tempfile.SpooledTemporaryFile(2**20))
        file.writelines(exported(site.table))
        file.seek(0)
        response = Response(wrap_file(request.environ, file), mimetype="application/json")
        unless_sent.pop_all()
    response.headers["Content-Disposition"] = 'attachment; filename="games.json"'
    return response


def exported(table: Table) -> Iterator[bytes]:
    yield b'{"games": ['
    for at, game in enumerate(table.history.export()):
        yield f"{',' if at else ''}\n{json.dumps(game)}".encode()
    yield b"\n]}\n"


@routes.get("/people/<int:number>")
def person(number: int) -> str:
    """The host's page for respelling, merging or removing a person, each after a preview."""
    host, people = site.guard.host(), site.table.people
    everyone = people.everyone()
    shown = next((each for each in everyone if each.id == number), None) or abort(404)
    correction = removal = refusal = None
    try:
        if "name" in request.args:
            correction = people.preview(host, number, request.args["name"])
        elif "remove" in request.args:
            removal = people.preview_removal(host, number)
    except Refused as refused:
        refusal = refused.message
    return site.render(
        "person.html",
        code=site.table.snapshot.evening.code,
        person=shown,
        others=[each for each in everyone if each != shown],
        correction=correction,
        removal=removal,
        refusal=refusal,
    )


@routes.post("/people/<int:number>/respell")
@by_host
def respell(by: Token, number: int, name: str) -> None:
    site.table.people.respell(by, number, name)


@routes.post("/people/<int:number>/merge")
@by_host
def merge(by: Token, number: int, into: int) -> None:
    site.table.people.merge(by, number, into)


@routes.post("/people/<int:number>/remove")
@by_host
def remove(by: Token, number: int) -> None:
    site.table.people.remove(by, number)
