"""A page is a few regions, each drawn by one macro, and drawn again only if its inputs change."""

import secrets
import threading
import zlib
from collections.abc import Callable
from typing import Any, NamedTuple

from markupsafe import Markup
from msgspec import Struct, structs

from companion.messages import Language, Theme
from companion.table.snapshot import Snapshot
from web.streams import Follower
from web.templating import Templates


class Fragment(Struct, frozen=True):
    """A macro and all that it is given. It can show nothing else."""

    template: str
    macro: str
    inputs: dict[str, Any]


def fragment(name: str, /, **inputs: Any) -> Fragment:
    """`fragment("phone.header")` is the macro `header` of parts/phone.html."""
    template, macro = name.split(".")
    return Fragment(f"parts/{template}.html", macro, inputs)


class Drawn(NamedTuple):
    revision: str
    html: Markup


Layout = Callable[[Snapshot], dict[str, Fragment | None]]
ThemeOf = Callable[[Snapshot], Theme | None]
BLANK = Drawn("", Markup())
ANY_ID = secrets.token_hex()
"""Stands for a prompt's id. It is never sent, so no player's text can hold it."""


def revised(html: Markup) -> Drawn:
    return Drawn(f"{zlib.crc32(html.encode()):x}", html)


def tables_theme(now: Snapshot) -> Theme | None:
    return now.theme


class RegionRenderer:
    def __init__(self, templates: Templates) -> None:
        self._templates = templates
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
        """Draws every region of a layout, by default in the table's language."""
        language = (language or now.language).themed(theme_of(now))
        self._forget_other_games(now)
        return {region: self._draw(fragment, language) for region, fragment in layout(now).items()}

    def follower(
        self,
        layout: Layout,
        have: str = "",
        language: Language | None = None,
        theme_of: ThemeOf = tables_theme,
    ) -> Follower:
        """Gives the regions that differ from the page's, which it lists as "name:revision,..."."""
        fragments: dict[str, tuple[Language, Fragment | None]] = {}
        shown = dict(entry.partition(":")[::2] for entry in have.split(","))

        def changed_regions(now: Snapshot) -> dict[str, Drawn] | None:
            changed, first = {}, not fragments
            self._forget_other_games(now)
            worded = (language or now.language).themed(theme_of(now))
            for region, fragment in layout(now).items():
                if fragments.get(region) != (worded, fragment):
                    fragments[region], drawn = (worded, fragment), self._draw(fragment, worded)
                    if shown.get(region) != drawn.revision:
                        shown[region], changed[region] = drawn.revision, drawn
            return changed if changed or first else None

        return changed_regions

    def _forget_other_games(self, now: Snapshot) -> None:
        if now.evening.game_on_table != self._game:
            self._game = now.evening.game_on_table
            self._templates.forget_drawings()

    def _draw(self, fragment: Fragment | None, language: Language) -> Drawn:
        """Most regions are the same on many screens, so the first to draw one does it for all."""
        if fragment is None:
            return BLANK
        inputs = fragment.inputs
        if prompt := inputs.get("prompt"):
            # Seats that are asked the same question share one drawing, and each fills in its id.
            inputs = inputs | {"prompt": structs.replace(prompt, id=ANY_ID)}
        with self._lock:
            macros = self._templates.in_language(language).get_template(fragment.template).module
            html = self._templates.reused(getattr(macros, fragment.macro), **inputs)
        return revised(html.replace(ANY_ID, prompt.id) if prompt else html)
