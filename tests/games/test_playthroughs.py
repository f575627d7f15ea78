"""A game of each kind, kept as text, so that a change of rules or wording shows as a diff.

To accept a change: REWRITE_PLAYTHROUGHS=1 pytest tests/games/test_playthroughs.py
"""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from companion.games import GAMES
from companion.match.referee import Setup
from companion.messages import ENGLISH
from tests.support.records import play_at_random
from tests.support.tables import NAMES

EVERYTHING = {
    "roles": "dealt",
    "characters": ["commander", "body_guard", "false_commander", "deep_cover", "blind_spy"],
    **dict.fromkeys(["targeting", "blind_spies", "plots", "inquisitor", "avalon_names"], True),
}
PLAYTHROUGHS = {
    "resistance-box": ("resistance", 5, {}),
    "resistance-dealt-open": ("resistance", 7, {"roles": "dealt", "votes": "open"}),
    "resistance-everything": ("resistance", 7, EVERYTHING),
    "exploit": ("exploit", 4, {}),
    "specter-ops": ("specter_ops", 5, {"agent": 1}),
}
OPENINGS = {"specter_ops": 40}
"""Of a long game, only this many prompts are kept."""
LONG_TEXTS = {"board", "trail"}


def name_of(seat):
    return NAMES[seat - 1]


def in_short(facts):
    return json.dumps({name: value for name, value in facts.items() if name not in LONG_TEXTS})


def written(record):
    setup = record.setup
    yield f"{setup.game.title}, version {setup.game.version}: {in_short(setup.options)}"
    yield ", ".join(f"{seat} {name_of(seat)}" for seat in range(1, setup.players + 1))
    for referee in record.play():
        step = referee.steps[-1]
        if step.seat:
            yield f"{name_of(step.seat)}, {step.request}: {step.value}"
        for told in step.told:
            yield f"    [to {told.to}] {in_short(told.event)}"
        for scene in referee.scenes:
            for line in (
                line for event in scene.news for line in setup.game.lines(event, setup.options)
            ):
                text = ENGLISH.render(line.text, name_of)
                yield f'  "{text}"' + (f" ({line.wait} s)" if line.wait else "")
            if scene.pause:
                yield "  (night)" if scene.pause.night else "  (pause)"


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_the_playthrough_reads_as_it_did(name):
    game, players, options = PLAYTHROUGHS[name]
    setup = Setup.read(GAMES[game], players, options)
    records = (play_at_random(setup, seed) for seed in range(1 if game in OPENINGS else 20))
    record = max(records, key=lambda record: len({asked.name for asked in record.prompts}))
    record = replace(record, prompts=record.prompts[: OPENINGS.get(game)])
    text = "".join(f"{line}\n" for line in written(record))
    path = Path(__file__).parent / "playthroughs" / f"{name}.txt"
    if os.environ.get("REWRITE_PLAYTHROUGHS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


def test_every_game_has_a_playthrough():
    assert {game for game, _, _ in PLAYTHROUGHS.values()} == set(GAMES)
