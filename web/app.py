"""The Flask app: its parts, its headers and its errors."""

from collections.abc import Iterable

from flask import Flask, Response, jsonify, render_template, request
from werkzeug.exceptions import HTTPException

from companion.narration import Mixer
from companion.script import Refused, WrongMoment
from companion.table import Table
from companion.table.errors import NotAllowed, NotSaved, UnknownDevice
from companion.table.faults import log_fault
from companion.table.storage.archive import NoSuchGame
from web import actions, api, assets, bench, boards, history, pages, sound
from web.bench import Bench
from web.guard import BODY_LIMIT, RequestGuard
from web.regions import RegionRenderer
from web.site import Site
from web.streams import Streams

STATUS = {UnknownDevice: 401, NotAllowed: 403, NoSuchGame: 404, WrongMoment: 409, NotSaved: 503}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With no-referrer, a browser's own posts would carry "Origin: null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
SENTENCES = {
    404: "There is nothing at this address.",
    405: "This address does not take that method.",
    413: f"A request may be at most {BODY_LIMIT // 1024} KB.",
}


def create_app(
    table: Table,
    on_bench: Bench | None = None,
    hosts: Iterable[str] = (),
    mixer: Mixer | None = None,
) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = BODY_LIMIT
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    guard = RequestGuard(table, hosts)
    app.extensions["site"] = Site(table, guard, Streams(table), RegionRenderer(app.jinja_env))
    app.before_request(guard.check_request)
    app.after_request(finish)
    app.register_error_handler(Exception, explain)
    for routes in (
        api.routes,
        actions.routes,
        pages.routes,
        history.routes,
        boards.routes,
        assets.routes,
    ):
        app.register_blueprint(routes)
    if mixer:
        app.register_blueprint(sound.routes(mixer))
    if on_bench:
        app.register_blueprint(bench.routes(on_bench))
    return app


def finish(response: Response) -> Response:
    response.headers.update(HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return assets.compress(response)


def explain(error: Exception) -> tuple[Response | str, int]:
    """One sentence: as JSON, or as a page for a person who has followed a link."""
    if isinstance(error, Refused):
        status, sentence = STATUS.get(type(error), 422), str(error)
    elif isinstance(error, HTTPException) and error.code:
        status, sentence = error.code, SENTENCES.get(error.code, str(error.description))
    else:
        log_fault(f"Serving {request.endpoint}", error)
        status, sentence = 500, "Something went wrong here. The game is safe."
    if not request.path.startswith("/api/") and "text/html" in request.headers.get("Accept", ""):
        return render_template("error.html", sentence=sentence, status=status), status
    return jsonify(error=sentence), status
