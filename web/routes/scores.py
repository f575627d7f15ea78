"""The scores as a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING

from flask import request

from companion.languages import LANGUAGES
from companion.messages import ENGLISH, Language, msg
from companion.table.play.standings import Standings, standing
from companion.table.storage.tallies import Score

if TYPE_CHECKING:
    from babel import Locale

HEADINGS = (
    msg("Player"),
    msg("Won"),
    msg("Played"),
    msg("Won as loyal"),
    msg("Played as loyal"),
    msg("Won as a spy"),
    msg("Played as a spy"),
)
BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel does not read the file as UTF-8."""
BEGINS_A_FORMULA = tuple("=+-@#'\uff1d\uff0b\uff0d\uff20")
TRUTH_VALUE = re.compile(
    "true|false|wahr|falsch|vrai|faux|verdadei?ro|falso|истина|ложь", re.IGNORECASE
)
AFTER_A_NUMBER = {"a", "p", "am", "pm", "e", "t", "z", "de", *"\u0433年月日时分秒"}
"""As in 5 pm, 1e3 and 5 de mayo."""
CURRENCY = re.compile(r"[A-Z]{1,2}\$|\b(?:CHF|EUR|USD|GBP|kr|zł|\u0440\u0443\u0431)\b")


def spreadsheet_locale(language: Language) -> "Locale":
    """The browser's, with its country, unless its reader has chosen another language."""
    from babel import Locale, UnknownLocaleError  # A start need not wait for it.

    with suppress(ValueError, UnknownLocaleError):
        asked = Locale.parse((request.accept_languages.best or "").replace("-", "_"))
        if asked.language == language.tag or asked.language not in LANGUAGES:
            return asked
    return Locale.parse(language.tag if language.tag in LANGUAGES else ENGLISH.tag)


def separator(locale: "Locale") -> str:
    """A semicolon where the comma is the decimal sign, and in Switzerland."""
    decimal = locale.number_symbols["latn"]["decimal"]
    return ";" if decimal == "," or locale.territory in ("CH", "LI") else ","


def scores_csv(scores: Iterable[Score], standings: Standings, language: Language) -> str:
    text, locale = io.StringIO(), spreadsheet_locale(language)
    rows = csv.writer(text, delimiter=separator(locale), quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(map(language.render, HEADINGS))
    for score in scores:
        sides = standings.players.get(score.name) or standing([])
        name = as_text(score.name, locale)
        rows.writerow([name, score.won, score.played, *sides.loyal, *sides.spy])
    return BYTE_ORDER_MARK + text.getvalue()


def as_text(name: str, locale: "Locale") -> str:
    """An apostrophe is how spreadsheets mark text."""
    marked = f"'{name}" if reads_as_a_value(name, locale) else name
    # A spreadsheet that expects another separator would begin a cell there.
    return re.sub(r"([;,\t])(?=[\s\"]*[-=+@])", r"\1'", marked)


def reads_as_a_value(name: str, locale: "Locale") -> bool:
    """Whether a spreadsheet would take it for a formula, a truth value, a number or a date."""
    if name.lstrip().startswith(BEGINS_A_FORMULA) or TRUTH_VALUE.fullmatch(name):
        return True
    if not re.search(r"\d", name):
        return False
    words = re.findall(r"[^\W\d]+", CURRENCY.sub("", name).casefold())
    if words and name[0].isalpha() and words[0] in AFTER_A_NUMBER:
        return False
    return all(word in AFTER_A_NUMBER or is_month(word, locale) for word in words)


def is_month(word: str, locale: "Locale") -> bool:
    """Whether it is a month or its short form. Spreadsheets know the English ones too."""
    return len(word) >= 3 and any(
        month.casefold().startswith(word)
        for each in (locale, locale.parse(ENGLISH.tag))
        for form in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month in each.months[form][width].values()
    )
