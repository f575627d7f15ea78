"""Devices draw moments. They know no module, and templates are given no event and no board."""

import re
from collections.abc import Mapping
from dataclasses import is_dataclass

import pytest
from msgspec import Struct, structs

from companion.games import GAMES
from companion.games.resistance.modules import MODULES
from companion.match.referee import Setup
from companion.script import Event
from companion.table.preferences import Pace
from tests.support.catalogue import ROOT
from tests.support.recorded_tables import moments, table_for
from tests.support.records import play_at_random
from web.layouts.phone import phone_page
from web.layouts.table import table_page

OTHER_GAMES = re.compile(r"exploit|specter|maps\.py")
EVERYDAY_WORDS = {
    "appear",
    "characters",
    "mission",
    "switch",
    "watch",
    "inspect",
    "expose",
    "reverse",
    "reversed",
    "switched",
    "caught",
}
EVERY_MODULE = {
    "roles": "dealt",
    "characters": ["commander"],
    **dict.fromkeys(("targeting", "plots", "trapper", "sergeant", "inquisitor", "defector"), True),
}


def test_no_device_names_a_module_or_one_of_its_pieces():
    own = {
        str(word).removesuffix("s")
        for module in MODULES
        for word in (module.name, *module.characters, *module.cast, *module.prompts, *module.terms)
        if word not in EVERYDAY_WORDS
    }
    named = re.compile(rf"\b({'|'.join(own)})s?\b", re.IGNORECASE)
    files = [
        path
        for folder in ("web", "hardware", "companion/table")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".js", ".css") and not OTHER_GAMES.search(path.name)
    ]
    assert len(files) > 100
    assert {path.name: found for path in files if (found := named.findall(path.read_text()))} == {}


def within(value, seen):
    if id(value) in seen:
        return
    seen[id(value)] = value
    yield value
    if isinstance(value, Struct):
        value = structs.astuple(value)
    elif is_dataclass(value):
        value = tuple(vars(value).values())
    elif isinstance(value, Mapping):
        value = tuple(value.values())
    for part in value if isinstance(value, tuple | list | set | frozenset) else ():
        yield from within(part, seen)


@pytest.mark.parametrize(
    ("game", "players", "options"),
    [("resistance", 7, EVERY_MODULE), ("exploit", 3, {}), ("specter_ops", 2, {})],
)
def test_no_template_is_given_an_event_or_a_board(game, players, options, tmp_path):
    """mypy cannot see into a template, so only Python may read them."""
    record, seen = play_at_random(Setup.read(GAMES[game], players, options), seed=1), {}
    board = type(record.finish().scene.play.board)
    with table_for(record, tmp_path, Pace.DRAMATIC) as table:
        every = list(moments(table, record))
        table.unmasking.unmask(table.snapshot.evening.host)
        while (now := table.snapshot).pause:
            every.append(now)
            table.presenter.end_pause(now.pause.id)
    tokens = [player.token for player in now.evening.players[:2]]
    pages = [
        page
        for each in (*every, now)
        for page in (table_page(each), *(phone_page(each, t) for t in tokens))
    ]
    given = {type(value) for value in within([pages, now.playing.debrief], seen)}
    assert len(given) > 20
    assert [kind for kind in given if issubclass(kind, (Event, board))] == []
