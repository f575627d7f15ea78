"""What every route works with."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from flask import current_app, request
from flask.typing import ResponseReturnValue, RouteCallable
from msgspec import Struct
from werkzeug.local import LocalProxy

from companion.languages import LANGUAGES, language
from companion.messages import Language, Theme
from companion.table import Table
from companion.table.seating.evening import Token
from web.guard import RequestGuard
from web.regions import RegionRenderer
from web.requests import with_body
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
