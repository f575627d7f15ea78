"""Which language a request is answered in."""

from flask import request

from companion.languages import LANGUAGES, language
from companion.messages import Language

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
