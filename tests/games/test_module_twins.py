"""Each module of The Resistance gets twins that differ in its own secrets, and none of it shows."""

import random
from functools import cache

import pytest

from companion.games import GAMES
from companion.match.referee import Setup
from tests.support.records import play_out, secrets_of
from tests.support.twins import noticing
from tests.support.twins import resistance as twins

REVERSERS = {"characters": ["resistance_reverser", "spy_reverser"]}
ROGUES = {"characters": ["resistance_rogue", "spy_rogue"]}
HUNTER = {"hunter": True}
AGENTS = HUNTER | {"characters": ["dummy_agent", "coordinator", "deep_agent", "pretender"]}
MODULES = {
    "trapper": (5, {"trapper": True}, {"event": "card_trapped"}),
    "defector": (7, {"defector": True}, {"event": "defector_card_turned", "switch": True}),
    "reverser": (5, REVERSERS, {"event": "mission_ended", "cards": ["reverse", "success"]}),
    "sergeant": (5, {"sergeant": True}, {"event": "look_taken"}),
    "rogue": (5, ROGUES, {"event": "rogue_shown"}),
    "hunter": (5, HUNTER, {"event": "hunter_revealed", "early": True}),
    "patient hunter": (6, HUNTER, {"event": "hunter_revealed", "early": False, "side": "spies"}),
    "cleric": (7, {"characters": ["cleric", "troublemaker", "trickster"]}, {"event": "game_ended"}),
    "forced cards": (
        7,
        {"characters": ["lunatic", "brute"]},
        {"event": "mission_ended", "mission": 4},
    ),
    "revealer": (7, {"characters": ["revealer", "commander"]}, {"event": "revealer_shown"}),
    "lovers": (5, {"characters": ["commander", "lovers"]}, {"event": "pair_shot"}),
    "two chiefs": (10, AGENTS, {"event": "mission_turned_over"}),
}
"""Players, options, and what must happen in a game for the module to have played its part."""
TABLES = {
    "box": ({}, [twins.other_saboteurs]),
    "check-in": ({"check_in": True}, [twins.other_sides_checked_in]),
    "dealt": ({"roles": "dealt"}, [twins.other_saboteurs, twins.another_deal]),
}
OWN_SECRETS = [
    *[("defector", table, twins.other_unturned_defector_cards) for table in ("box", "dealt")],
    *[("hunter", table, twins.other_early_presses) for table in ("check-in", "dealt")],
    *[(module, "dealt", twins.other_characters) for module in ("defector", "reverser", "rogue")],
    *[("patient hunter", table, twins.other_early_presses) for table in ("check-in", "dealt")],
    ("two chiefs", "dealt", twins.other_characters),
    ("two chiefs", "dealt", twins.other_poses),
    *[
        (m, "dealt", twins.other_characters)
        for m in ("cleric", "forced cards", "revealer", "lovers")
    ],
    ("cleric", "dealt", twins.other_appearances),
    ("lovers", "dealt", twins.another_assassin),
]
CASES = [(m, table, vary) for m in MODULES for table in TABLES for vary in TABLES[table][1]]
MOST_GAMES = 400


@cache
def game_with_its_part(module, table, seed):
    """A random game's record, or None if the module did not play its part in it."""
    players, options, wanted = MODULES[module]
    options = options | TABLES[table][0] | {"votes": "tokens"}
    record, referee = play_out(Setup.read(GAMES["resistance"], players, options), seed)
    happened = any(wanted.items() <= event.items() for event in referee.scene.events())
    return record if happened else None


def real_twins(module, table, vary):
    """Pairs that differ in a secret, with some seat at the table that must not notice."""
    for seed in range(MOST_GAMES):
        record = game_with_its_part(module, table, seed)
        twin = record and vary(record, random.Random(seed))
        unaware = twin and len(twin.owed) < record.setup.players
        if unaware and secrets_of(twin.record) != secrets_of(record):
            yield record, twin


@pytest.mark.parametrize(
    ("module", "table", "vary"), CASES + OWN_SECRETS, ids=lambda it: getattr(it, "__name__", it)
)
def test_a_module_has_real_twins_and_only_those_owed_notice(module, table, vary):
    pairs = real_twins(module, table, vary)
    for _ in range(2):
        record, twin = next(pairs)
        assert noticing(record, twin.record) == twin.owed
