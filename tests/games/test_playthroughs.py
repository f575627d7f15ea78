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
from tests.support.records import any_answer, play_at_random, play_out
from tests.support.tables import NAMES

EVERYTHING = {
    "roles": "dealt",
    "characters": ["commander", "body_guard", "false_commander", "deep_cover", "blind_spy"],
    **dict.fromkeys(["targeting", "blind_spies", "plots", "inquisitor", "avalon_names"], True),
}
DEALT = {"roles": "dealt", "votes": "tokens"}
REVERSERS = {"characters": ["resistance_reverser", "spy_reverser"]}
ROGUES = {"votes": "tokens", "characters": ["resistance_rogue", "spy_rogue"]}
AGENTS = {"characters": ["dummy_agent", "coordinator", "deep_agent", "pretender"]}
COURT = {"characters": ["cleric", "troublemaker", "trickster", "lunatic", "brute", "revealer"]}
LOVERS = {"characters": ["commander", "revealer", "lovers"], "check_in": True}
HOUSE_RULES = {
    "fifth_team": "goes",
    "first_lead": "next",
    **dict.fromkeys(["inquisitor", "early_inquisitor", "going_round", "from_memory"], True),
}
PLAYTHROUGHS = {
    "resistance-box": ("resistance", 5, {}),
    "resistance-dealt-open": ("resistance", 7, {"roles": "dealt", "votes": "open"}),
    "resistance-everything": ("resistance", 7, EVERYTHING),
    "resistance-trapper": ("resistance", 5, DEALT | {"trapper": True}),
    "resistance-defector": ("resistance", 7, DEALT | {"defector": True, "defectors_meet": True}),
    "resistance-reverser": ("resistance", 7, DEALT | REVERSERS | {"blind_reverser": True}),
    "resistance-sergeant": ("resistance", 5, DEALT | {"sergeant": True}),
    "resistance-rogue": ("resistance", 5, ROGUES),
    "resistance-hunter": ("resistance", 9, DEALT | AGENTS | {"hunter": True}),
    "resistance-court": ("resistance", 10, DEALT | COURT | {"inquisitor": True}),
    "resistance-lovers": ("resistance", 5, LOVERS | {"votes": "tokens", "avalon_names": True}),
    "resistance-house-rules": ("resistance", 5, DEALT | HOUSE_RULES),
    "exploit": ("exploit", 4, {}),
    "specter-ops": ("specter_ops", 5, {"agent": 1}),
}
MODULE_GAMES = {
    "resistance-house-rules": (12, ["House rules:", "without a vote", "has spoken"]),
    "resistance-trapper": (5, ["In the trap", "is sabotaged", "the Resistance wins"]),
    "resistance-defector": (24, ["Defectors change sides", "Nobody changes", "go back"]),
    "resistance-reverser": (6, ["turned the result over", "changed nothing", "is sabotaged"]),
    "resistance-sergeant": (16, ["Switched:", "No card is switched", "Mission five"]),
    "resistance-court": (3, ["which side to show", "is the Revealer", "Mission five"]),
    "resistance-lovers": (
        271,
        ["a Lover, open", "show everyone", "show your cards", "named both Lovers"],
    ),
    "resistance-rogue": (18, ["Resistance Rogue wins alone"]),
    "resistance-hunter": (
        8,
        ["will not wait", "no accusation", "not enough", "counts as sabotaged"],
    ),
}
"""The seed of a game that shows the module well, and what must be said in it."""
OPENINGS = {"specter_ops": 40}
"""Of a long game, only this many prompts are kept."""
LONG_TEXTS = {"board", "trail"}


def name_of(seat):
    return NAMES[seat - 1]


def in_short(facts):
    return json.dumps({name: value for name, value in facts.items() if name not in LONG_TEXTS})


def written(record):
    setup = record.setup
    language = ENGLISH.themed(setup.game.theme(setup.options))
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
                text = language.render(line.text, name_of)
                yield f'  "{text}"' + (f" ({line.wait} s)" if line.wait else "")
            if scene.pause:
                yield "  (night)" if scene.pause.night else "  (pause)"


def text_of(record):
    return "".join(f"{line}\n" for line in written(record))


def most_varied(setup):
    opening = OPENINGS.get(setup.game.name)
    records = (play_at_random(setup, seed) for seed in range(1 if opening else 20))
    record = max(records, key=lambda record: len({asked.name for asked in record.prompts}))
    return replace(record, prompts=record.prompts[:opening])


def with_cards_by_the_rules(setup, seed):
    """With box roles the table is trusted, and random seats would all play the Rogue's card."""
    rogue, spy = 1, 2

    def choose(seat, scene, dice):
        prompt = scene.prompt(seat)
        if prompt.name != "card":
            return rogue if prompt.name == "name_rogue" else any_answer(prompt, dice)
        if seat == rogue and scene.view()["board"]["duties"].get("watch") != rogue:
            return "rogue_success"
        return "fail" if seat == spy else "success"

    return play_out(setup, seed, choose)[0]


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_the_playthrough_reads_as_it_did(name):
    game, players, options = PLAYTHROUGHS[name]
    setup = Setup.read(GAMES[game], players, options)
    if name in MODULE_GAMES:
        seed, phrases = MODULE_GAMES[name]
        play = with_cards_by_the_rules if name == "resistance-rogue" else play_at_random
        text = text_of(play(setup, seed))
        assert [phrase for phrase in phrases if phrase not in text] == []
    else:
        text = text_of(most_varied(setup))
    path = Path(__file__).parent / "playthroughs" / f"{name}.txt"
    if os.environ.get("REWRITE_PLAYTHROUGHS"):
        path.write_text(text, encoding="utf-8")
    assert text == path.read_text(encoding="utf-8")


def test_every_game_has_a_playthrough():
    assert {game for game, _, _ in PLAYTHROUGHS.values()} == set(GAMES)
