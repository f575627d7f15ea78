"""A page is a few regions, each drawn by one macro, and drawn again only if its inputs change."""

import secrets
import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from markupsafe import Markup

from companion.messages import Language, Theme
from companion.script import Facts
from companion.table.state.snapshot import Snapshot
from web.streams import Follower
from web.templating import Templates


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
ThemeOf = Callable[[Snapshot], Theme | None]
BLANK = Drawn("", Markup())
DRAWINGS_KEPT = 4
"""Of each macro: a question looks one way to those who have answered, and another to the rest."""
ANY_ID = secrets.token_hex()
"""Stands for a prompt's id. It is never sent, so no player's text can hold it."""


def revised(html: Markup) -> Drawn:
    return Drawn(f"{zlib.crc32(html.encode()):x}", html)


def tables_theme(now: Snapshot) -> Theme | None:
    return now.theme


class RegionRenderer:
    def __init__(self, templates: Templates) -> None:
        self._templates = templates
        self._recent: dict[tuple[Language, str, str], list[tuple[Part, Drawn]]] = {}
        self._game: int | None = None
        self._lock = threading.Lock()
        """Without it, phones that return together would each compile every template."""

    def page(
        self,
        layout: Layout,
        now: Snapshot,
        language: Language | None = None,
        theme_of: ThemeOf = tables_theme,
    ) -> dict[str, Drawn]:
        """By default in the table's language."""
        language = (language or now.language).themed(theme_of(now))
        self._forget_other_games(now)
        return {region: self._draw(part, language) for region, part in layout(now).items()}

    def follower(
        self,
        layout: Layout,
        have: str = "",
        language: Language | None = None,
        theme_of: ThemeOf = tables_theme,
    ) -> Follower:
        """Gives the regions that differ from the page's, which it lists as "name:revision,..."."""
        parts: dict[str, tuple[Language, Part | None]] = {}
        shown = dict(entry.partition(":")[::2] for entry in have.split(","))

        def changed_regions(now: Snapshot) -> dict[str, Drawn] | None:
            changed, first = {}, not parts
            self._forget_other_games(now)
            worded = (language or now.language).themed(theme_of(now))
            for region, part in layout(now).items():
                if parts.get(region) != (worded, part):
                    parts[region], drawn = (worded, part), self._draw(part, worded)
                    if shown.get(region) != drawn.revision:
                        shown[region], changed[region] = drawn.revision, drawn
            return changed if changed or first else None

        return changed_regions

    def _forget_other_games(self, now: Snapshot) -> None:
        """A drawing keeps its inputs, and with them a part of its game."""
        if now.evening.game_on_table != self._game:
            self._game, self._recent = now.evening.game_on_table, {}

    def _draw(self, part: Part | None, language: Language) -> Drawn:
        if part is None:
            return BLANK
        if prompt := part.inputs.get("prompt"):
            # Seats that are asked the same question share one drawing, and each fills in its id.
            unsigned = replace(part, inputs=part.inputs | {"prompt": prompt | {"id": ANY_ID}})
            return revised(self._shared(unsigned, language).html.replace(ANY_ID, prompt["id"]))
        return self._shared(part, language)

    def _shared(self, part: Part, language: Language) -> Drawn:
        """Most regions are the same on many screens, so the first to draw one does it for all."""
        key = language, part.template, part.macro
        with self._lock:
            recent = self._recent.get(key, [])
            for other, drawn in recent:
                if other == part:
                    return drawn
            macros = self._templates.in_language(language).get_template(part.template).module
            drawn = revised(getattr(macros, part.macro)(**part.inputs).strip())
            self._recent[key] = [(part, drawn), *recent][:DRAWINGS_KEPT]
            return drawn
