"""What every route works with."""

from dataclasses import dataclass
from typing import cast

from flask import current_app
from werkzeug.local import LocalProxy

from companion.messages import Language, Theme
from companion.table import Table
from web.guard import RequestGuard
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
    def language(self) -> Language:
        """That of whoever made this request. Everyone reads the table's."""
        return self.table.snapshot.language

    def render(self, template: str, theme: Theme | None = None, /, **inputs: object) -> str:
        templates = self.templates.in_language(self.language.themed(theme))
        return templates.get_template(template).render(inputs)


site = cast(Site, LocalProxy(lambda: current_app.extensions["site"]))
