"""A page is a few regions, each drawn by one macro, and drawn again only if its inputs change."""

import secrets
import threading
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from companion.games import GAMES
from companion.script import Choice, Document, Facts, Labels, Several, Switch, capital, number
from companion.table.state.snapshot import Snapshot
from web import maps
from web.streams import Follower


@dataclass(frozen=True)
class Part:
    """A macro and all that it is given. It can show nothing else."""

    template: str
    macro: str
    inputs: Facts


def part(name: str, /, **inputs: Any) -> Part:
    """`part("phone.header")` is the macro `header` of parts/phone.html."""
    template, macro = name.split(".")
    return Part(f"parts/{template}.html", macro, inputs)


class Drawn(NamedTuple):
    revision: str
    html: Markup


Layout = Callable[[Snapshot], dict[str, Part | None]]
BLANK = Drawn("", Markup())
DRAWINGS_KEPT = 4
"""Of each macro: a question looks one way to those who have answered, and another to the rest."""
ANY_ID = secrets.token_hex()
"""Stands for a prompt's id. It is never sent, so no player's text can hold it."""


def revised(html: Markup) -> Drawn:
    return Drawn(f"{zlib.crc32(html.encode()):x}", html)


def day(seconds: int) -> str:
    return time.strftime("%d %b %Y", time.localtime(seconds)).lstrip("0")


def is_a(kind: type) -> Any:
    return lambda value: isinstance(value, kind)


class RegionRenderer:
    def __init__(self, templates: Environment) -> None:
        self._templates = templates
        self._recent: dict[tuple[str, str], list[tuple[Part, Drawn]]] = {}
        self._lock = threading.Lock()
        """Without it, phones that return together would each compile every template."""
        templates.undefined = StrictUndefined
        templates.globals["macros_of"] = lambda game: self._macros(f"games/{game}.html")
        templates.filters.update(maps.FILTERS, counted=number, capital=capital, day=day)
        templates.tests.update(
            choice=is_a(Choice),
            several=is_a(Several),
            switch=is_a(Switch),
            labels=is_a(Labels),
            document=is_a(Document),
        )
        templates.globals["games"] = GAMES

    def page(self, layout: Layout, now: Snapshot) -> dict[str, Drawn]:
        return {region: self._draw(part) for region, part in layout(now).items()}

    def follower(self, layout: Layout, have: str = "") -> Follower:
        """Gives the regions that differ from the page's, which it lists as "name:revision,..."."""
        parts: dict[str, Part | None] = {}
        shown = dict(entry.partition(":")[::2] for entry in have.split(","))

        def changed_regions(now: Snapshot) -> dict[str, Drawn] | None:
            changed, first = {}, not parts
            for region, part in layout(now).items():
                if region not in parts or parts[region] != part:
                    parts[region], drawn = part, self._draw(part)
                    if shown.get(region) != drawn.revision:
                        shown[region], changed[region] = drawn.revision, drawn
            return changed if changed or first else None

        return changed_regions

    def _draw(self, part: Part | None) -> Drawn:
        if part is None:
            return BLANK
        if prompt := part.inputs.get("prompt"):
            # Seats that are asked the same question share one drawing, and each fills in its id.
            unsigned = replace(part, inputs=part.inputs | {"prompt": prompt | {"id": ANY_ID}})
            return revised(self._shared(unsigned).html.replace(ANY_ID, prompt["id"]))
        return self._shared(part)

    def _shared(self, part: Part) -> Drawn:
        """Most regions are the same on many screens, so the first to draw one does it for all."""
        with self._lock:
            recent = self._recent.get((part.template, part.macro), [])
            for other, drawn in recent:
                if other == part:
                    return drawn
            drawn = revised(getattr(self._macros(part.template), part.macro)(**part.inputs).strip())
            self._recent[part.template, part.macro] = [(part, drawn), *recent][:DRAWINGS_KEPT]
            return drawn

    def _macros(self, template: str) -> Any:
        return self._templates.get_template(template).module
