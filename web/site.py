"""What every route works with: the table, and a request's body as typed parameters."""

import json
from collections.abc import Callable
from functools import lru_cache, wraps
from inspect import Parameter, signature
from typing import NewType, TypeVar, cast

from flask import abort, current_app, request
from flask.typing import ResponseReturnValue, RouteCallable
from msgspec import Struct, ValidationError, convert
from werkzeug.local import LocalProxy

from companion.languages import LANGUAGES, language
from companion.messages import Language, Theme, msg
from companion.script import Facts, Refused
from companion.table import Table
from companion.table.seating.evening import Token
from web.guard import RequestGuard
from web.regions import RegionRenderer
from web.sealed import Challenges
from web.streams import Streams
from web.templating import Templates

COOKIE = "language"
"""Set by the page, when its reader chooses one."""


def own_language(tables: Language) -> Language | None:
    """A browser's own choice, or else the one that it asks for. None leaves it to the table."""
    chosen = request.cookies.get(COOKIE, "")
    return language(chosen) if chosen in LANGUAGES else accepted_language(tables)


def accepted_language(tables: Language) -> Language | None:
    for tag, quality in request.accept_languages:
        if quality and tag.lower() == tables.tag.lower():
            return tables
        if quality and (family := tag.lower().replace("_", "-").partition("-")[0]) in LANGUAGES:
            return language(family)
    return None


class Site(Struct, frozen=True):
    table: Table
    guard: RequestGuard
    streams: Streams
    templates: Templates
    regions: RegionRenderer
    challenges: Challenges

    @property
    def own_language(self) -> Language | None:
        """That of whoever made this request. The table page has none of its own."""
        if request.endpoint in ("pages.table", "pages.live_table"):
            return None
        return own_language(self.table.snapshot.language)

    @property
    def language(self) -> Language:
        return self.own_language or self.table.snapshot.language

    def render(self, template: str, theme: Theme | None = None, /, **inputs: object) -> str:
        templates = self.templates.in_language(self.language.themed(theme))
        return templates.get_template(template).render(inputs)


site = cast(Site, LocalProxy(lambda: current_app.extensions["site"]))

Text = NewType("Text", str)
Number = NewType("Number", int)
BLANKS: dict[object, object] = {Text: "", Text | None: "", Number: -1, Number | None: -1}
"""The API judges who asks and when before any value. So in a field of these types, a value of
the wrong kind reads as one that the command will refuse in its turn."""

Result = TypeVar("Result")
signature_of = lru_cache(maxsize=128)(signature)


def with_body(act: Callable[..., Result], **given: object) -> Result:
    return with_fields(act, read_body(), **given)


def with_fields(act: Callable[..., Result], body: Facts, /, **given: object) -> Result:
    """Call it with those of `given` that it takes, and with the body's fields for the rest."""
    arguments = {
        name: given[name] if name in given else field(body, parameter)
        for name, parameter in signature_of(act).parameters.items()
        if parameter.kind is not Parameter.KEYWORD_ONLY
    }
    return act(**arguments)


def field(body: Facts, parameter: Parameter) -> object:
    name, kind = parameter.name, parameter.annotation
    if name not in body and parameter.default is not Parameter.empty:
        return parameter.default
    try:
        return convert(body.get(name), kind)
    except (ValidationError, UnicodeError):
        if kind in BLANKS:
            return BLANKS[kind]
        refusal = msg("The request's {field} is missing, or of the wrong kind.", field=name)
        raise Refused(refusal) from None


def read_body() -> Facts:
    return as_object(request.get_data() or b"{}")


def as_object(content: bytes) -> Facts:
    try:
        body = json.loads(content)
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        abort(400, msg("The request's body must be a JSON object."))
    return body


DONE = ("", 204)
View = Callable[..., ResponseReturnValue | None]


def posted_by(asker: Callable[[RequestGuard], Token]) -> Callable[[View], RouteCallable]:
    """The route takes who asks as `by`, and the body's fields by name. None means it is done."""

    def decorate(view: View) -> RouteCallable:
        @wraps(view)
        def route(**path: object) -> ResponseReturnValue:
            return with_body(view, by=asker(site.guard), **path) or DONE

        return route

    return decorate


by_host, by_device = posted_by(RequestGuard.host), posted_by(RequestGuard.token)
