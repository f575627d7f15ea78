"""The Flask app: its parts, its headers and its errors."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException

from companion.messages import ENGLISH, Message, msg, verbatim
from companion.narration.audio.mixer import Mixer
from companion.script import Refused, WrongMoment
from companion.table import Table, faults
from companion.table.storage.archive import NoSuchGame
from web import assets
from web.guard import BODY_LIMIT, RequestGuard
from web.regions import RegionRenderer
from web.routes import (
    actions,
    api,
    bench,
    board_routes,
    history,
    machine,
    pad_page,
    pages,
    report,
    sound,
)
from web.routes.bench import Bench
from web.routes.connectivity import answer_check
from web.sealed import Challenges
from web.site import Site, accepted_language, site
from web.streams import Streams
from web.templating import CompiledTemplates, Templates

STATUS = {
    faults.UnknownDevice: 401,
    faults.NotAllowed: 403,
    NoSuchGame: 404,
    WrongMoment: 409,
    faults.TooLate: 409,
    faults.TooManyTries: 429,
    faults.NotSaved: 503,
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        " media-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none';"
        " frame-ancestors 'none'"
    ),
    # With no-referrer, a browser's own posts would carry "Origin: null".
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
SENTENCES = {
    404: msg("There is nothing at this address."),
    405: msg("This address does not take that method."),
    413: msg("A request may be at most {size} KB.", size=BODY_LIMIT // 1024),
}
FROM_A_PAGE = "X-From-Page"
"""The pages' scripts send this header, and are also told of an error in the reader's language."""


def create_app(
    table: Table,
    on_bench: Bench | None = None,
    hosts: Iterable[str] = (),
    mixer: Mixer | None = None,
    page_link: Callable[[], pad_page.PageLink] | None = None,
) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = BODY_LIMIT
    guard, templates = RequestGuard(table, hosts), Templates(app.jinja_env)
    app.extensions["site"] = Site(
        table, guard, Streams(table), templates, RegionRenderer(templates), Challenges(table.clock)
    )
    app.before_request(partial(answer_check, table))
    app.before_request(guard.check_request)
    app.after_request(finish)
    app.register_error_handler(Exception, explain)
    for routes in (
        api.routes,
        actions.routes,
        pages.routes,
        machine.routes,
        history.routes,
        report.routes,
        board_routes.routes,
        assets.routes,
    ):
        app.register_blueprint(routes)
    if mixer:
        app.register_blueprint(sound.routes(mixer))
    if page_link:
        app.register_blueprint(pad_page.routes(page_link))
    if on_bench:
        app.register_blueprint(bench.routes(on_bench))
    return app


def compile_templates(folder: Path) -> None:
    """Compiles every template into that folder. What is compiled serves every language."""
    base = Flask(__name__, static_folder=None).jinja_env
    base.bytecode_cache = CompiledTemplates(folder)
    templates = Templates(base).in_language(ENGLISH)
    for name in templates.list_templates():
        templates.get_template(name)


def finish(response: Response) -> Response:
    response.headers.update(HEADERS)
    if response.mimetype in ("text/css", "text/javascript"):
        # Only a document obeys it, and it would be a tenth of a phone's first load.
        del response.headers["Content-Security-Policy"]
    response.headers.setdefault("Cache-Control", "no-store")
    return assets.compress(response)


def explain(error: Exception) -> tuple[Response | str, int]:
    """An error as one sentence: in JSON, or on a page for a person who has followed a link."""
    if isinstance(error, Refused):
        status, sentence = STATUS.get(type(error), 422), error.message
    elif isinstance(error, HTTPException) and error.code:
        status, sentence = error.code, SENTENCES.get(error.code, reason_for(error))
    else:
        faults.log_fault(f"Serving {request.endpoint}", error)
        status, sentence = 500, msg("Something went wrong here. The game is safe.")
    if not request.path.startswith("/api/") and "text/html" in request.headers.get("Accept", ""):
        return site.render("error.html", sentence=sentence, status=status), status
    shown = {"message": site.language.render(sentence)} if FROM_A_PAGE in request.headers else {}
    language = accepted_language(site.table.snapshot.language) or ENGLISH
    counted = (
        {"counted": error.counted, "paused": error.paused}
        if isinstance(error, faults.TooLate)
        else {}
    )
    return jsonify(error=language.render(sentence), **shown, **counted), status


def reason_for(error: HTTPException) -> Message:
    """Werkzeug's own reasons are plain text, and concern requests that no page makes."""
    reason: object = error.description
    return reason if isinstance(reason, Message) else verbatim(str(reason))
