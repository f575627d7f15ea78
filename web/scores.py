"""The scores as a spreadsheet opens them."""

import csv
import io
import re
from collections.abc import Iterable

from companion.messages import Language, msg
from companion.table.state.standings import Standings, standing
from companion.table.storage.tallies import Score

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
READ_AS_A_VALUE = re.compile(r"^[\W\d_]|\d|^(true|false)$|[;\t]", re.IGNORECASE)
"""A formula, a number, a date or a truth value, here or in a cell that a semicolon would begin."""


def scores_csv(scores: Iterable[Score], standings: Standings, language: Language) -> str:
    text = io.StringIO()
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    rows.writerow(map(language.render, HEADINGS))
    for score in scores:
        sides = standings.players.get(score.name) or standing([])
        rows.writerow([as_text(score.name), score.won, score.played, *sides.loyal, *sides.spy])
    return BYTE_ORDER_MARK + text.getvalue()


def as_text(name: str) -> str:
    """An apostrophe is how spreadsheets mark text."""
    marked = f"'{name}" if READ_AS_A_VALUE.search(name) else name
    return re.sub(r";(?=\s*[-=+@\"])", ";'", marked)
