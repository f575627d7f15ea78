"""The templates, once for each language: whatever message one prints comes out in its language."""

import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, pass_environment
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.runtime import Macro
from markupsafe import Markup

from companion import moments
from companion.games import GAMES
from companion.kept import keep, recall
from companion.languages import LANGUAGES
from companion.messages import Language
from companion.moments.portraits import Portrait
from companion.script import Choice, Document, Labels, SeatChoice, Several, Switch
from companion.script.options import on_offer
from web import maps, words
from web.emblems import emblem_of, member, with_emblems

DRAWINGS_KEPT = 4
"""Of each macro: a question looks one way to those who have answered, and another to the rest."""
KINDS = {
    "choice": Choice,
    "several": Several,
    "switch": Switch,
    "labels": Labels,
    "seat_choice": SeatChoice,
    "document": Document,
    "text": moments.Text,
    "team": moments.Names,
    "line_up": moments.LineUp,
    "plate": moments.Plate,
    "count": moments.Count,
    "cards": moments.Cards,
    "results": moments.Results,
    "strikes": moments.Strikes,
}
"""For `{% if figure is plate %}`."""


class Templates:
    def __init__(self, base: Environment) -> None:
        self._base = base
        self._by_language: dict[Language, Environment] = {}
        self._drawings: dict[tuple[Macro, object], list[tuple[object, Markup]]] = {}
        base.undefined = StrictUndefined
        base.trim_blocks = base.lstrip_blocks = True
        base.globals.update(words.GLOBALS, games=GAMES, languages=LANGUAGES, emblem_of=emblem_of)
        base.globals.update(on_offer=on_offer, member=member, with_emblems=with_emblems)
        base.globals.update(macros_of=macros_of, reused=self.reused, each_reused=self.each_reused)
        base.filters.update(maps.FILTERS, portrait_id=portrait_id)
        base.tests.update({name: is_a(kind) for name, kind in KINDS.items()})

    def in_language(self, language: Language) -> Environment:
        if language not in self._by_language:
            templates = self._base.overlay(finalize=words.PageLanguage(**vars(language)).html)
            own = {"language": language.tag, "avalon": language.theme is not None}
            templates.globals = {**self._base.globals, **own}
            self._by_language.setdefault(language, templates)
        return self._by_language[language]

    def reused(
        self, macro: Macro, /, *args: object, place: object = None, **named: object
    ) -> Markup:
        """A macro's drawing, made again only for inputs that it has not lately had.

        One that is used many times on a page needs a place for each use.
        """
        inputs, recent = (args, named), self._drawings.get((macro, place), [])
        for other, drawing in recent:
            if other == inputs:
                return drawing
        drawing = Markup(macro(*args, **named).strip())
        self._drawings[macro, place] = [(inputs, drawing), *recent][:DRAWINGS_KEPT]
        return drawing

    def each_reused(
        self, macro: Macro, items: Iterable[object], *args: object, place: object = None
    ) -> list[Markup]:
        """`reused` for each item of a list that grows at its end."""
        return [self.reused(macro, item, *args, place=(place, at)) for at, item in enumerate(items)]

    def forget_drawings(self) -> None:
        """A drawing keeps its inputs, and with them a part of its game."""
        self._drawings = {}


@pass_environment
def macros_of(templates: Environment, game: str) -> Any:
    return templates.get_template(f"games/{game}.html").module


def portrait_id(portrait: Portrait) -> str:
    """Every id has the same length, so that a page's size does not tell which role it shows."""
    return f"portrait-{zlib.crc32(repr(portrait).encode()):08x}"


def is_a(kind: type) -> Any:
    return lambda value: isinstance(value, kind)


class CompiledTemplates(BytecodeCache):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def load_bytecode(self, bucket: Bucket) -> None:
        if saved := recall(self._folder / bucket.key):
            bucket.bytecode_from_string(saved)

    def dump_bytecode(self, bucket: Bucket) -> None:
        keep(self._folder / bucket.key, bucket.bytecode_to_string())
