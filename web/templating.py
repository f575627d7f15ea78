"""The templates, once for each language: whatever message one prints comes out in its language."""

from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, StrictUndefined, TemplateNotFound, pass_environment
from markupsafe import Markup

from companion.games import GAMES
from companion.games.resistance import RESISTANCE, RULEBOOK
from companion.games.resistance.awards import EVERY_AWARD
from companion.games.resistance.modules import MODULES
from companion.languages import LANGUAGES
from companion.messages import Language
from companion.script import Choice, Document, Labels, SeatChoice, Several, Switch
from web import maps, sightings, words
from web.emblems import emblem_of
from web.reuse import Reuse


class Templates:
    def __init__(self, base: Environment) -> None:
        self._base = base
        self._by_language: dict[Language, Environment] = {}
        self._reuses: list[Reuse] = []
        base.undefined = StrictUndefined
        base.trim_blocks = base.lstrip_blocks = True
        base.globals.update(
            words.GLOBALS, games=GAMES, awards=EVERY_AWARD, macros_of=macros_of, emblem_of=emblem_of
        )
        pieces = RULEBOOK.options(RESISTANCE.read_options({}, RESISTANCE.players[0]))
        base.globals.update(languages=LANGUAGES, side_of=pieces.side_of, counts_as=pieces.counts_as)
        base.filters.update(maps.FILTERS, with_quiet_turns=sightings.with_quiet_turns)
        base.tests.update(
            choice=is_a(Choice),
            several=is_a(Several),
            switch=is_a(Switch),
            labels=is_a(Labels),
            seat_choice=is_a(SeatChoice),
            document=is_a(Document),
        )

    def in_language(self, language: Language) -> Environment:
        if language not in self._by_language:
            templates = self._base.overlay(finalize=words.PageLanguage(**vars(language)).html)
            modules, reuse = ModuleTemplates(templates), Reuse()
            templates.globals = {
                **self._base.globals,
                "language": language.tag,
                "from_modules": modules.joined,
                "each_from_modules": modules.each,
                "reused": reuse.one,
                "each_reused": reuse.each,
            }
            self._reuses.append(reuse)
            self._by_language.setdefault(language, templates)
        return self._by_language[language]

    def forget_drawings(self) -> None:
        for reuse in self._reuses:
            reuse.forget()


class ModuleTemplates:
    """A module of The Resistance may have games/resistance/NAME.html, with any of a few macros."""

    def __init__(self, templates: Environment) -> None:
        self._templates = templates
        self._macros = cache(self._find)

    def each(self, macro: str, *inputs: object) -> list[Markup]:
        """What each module has to show, if anything."""
        return [html for draw in self._macros(macro) if (html := draw(*inputs).strip())]

    def joined(self, macro: str, *inputs: object) -> Markup:
        return Markup("".join(self.each(macro, *inputs)))

    def _find(self, macro: str) -> list[Callable[..., Markup]]:
        found = []
        for name in sorted(module.name for module in MODULES):
            try:
                template = self._templates.get_template(f"games/resistance/{name}.html")
            except TemplateNotFound:
                continue
            found.append(getattr(template.module, macro, None))
        return list(filter(None, found))


@pass_environment
def macros_of(templates: Environment, game: str) -> Any:
    return templates.get_template(f"games/{game}.html").module


def is_a(kind: type) -> Any:
    return lambda value: isinstance(value, kind)
