"""What every route works with."""

from dataclasses import dataclass
from typing import cast

from flask import current_app, request
from werkzeug.local import LocalProxy

from companion.messages import Language, Theme
from companion.table import Table
from web.guard import RequestGuard
from web.reader import own_language
from web.regions import RegionRenderer
from web.streams import Streams
from web.templating import Templates


@dataclass(frozen=True)
class Site:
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
