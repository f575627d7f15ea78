"""What The Resistance's debrief and rules say, against what the players of random games did."""

import re
from html import unescape

import pytest

from companion.games import DEFAULT_GAME
from companion.games.resistance.feats import Feat
from companion.games.resistance.pieces import Side
from companion.games.resistance.unmasking import SeatTurned
from companion.match.referee import Setup
from companion.table.preferences import Pace
from tests.support.display import drawn, shows
from tests.support.recorded_tables import moments, table_for
from tests.support.records import play_at_random
from tests.support.server import CODE
from tests.support.tables import NAMES
from web.app import create_app
from web.layouts.table import table_page

OPTIONS = {"roles": "dealt", "plots": True, "inquisitor": True, "characters": ["commander"]}
SETUP = Setup.read(DEFAULT_GAME, 7, OPTIONS)


def told(record, name):
    events = (each.event for step in record.finish().steps for each in step.told)
    return [event for event in events if event["event"] == name]


def a_game_where(wanted):
    return next(filter(wanted, (play_at_random(SETUP, seed) for seed in range(3000))))


def last_prompt(record):
    return record.prompts[-1].name


GAMES = {
    "a Fail on a success": lambda record: any(
        each["fails"] and each["result"] == "success" for each in told(record, "mission_ended")
    ),
    "an assassination": lambda record: last_prompt(record) == "assassinate",
    "No Confidence at the last": lambda record: last_prompt(record) == "no_confidence",
    "five rejections": lambda record: last_prompt(record) == "vote",
    "three failures": lambda record: last_prompt(record) in ("card", "close_eye"),
}


def text_of(page):
    page = re.sub(r"</?(?:b|bdi|q|span)\b[^>]*>", "", page)
    return re.sub(r"[ \t]+", " ", unescape(re.sub(r"<[^>]+>", "\n", page)))


def names(seats):
    return [NAMES[seat - 1] for seat in seats]


@pytest.mark.parametrize("wanted", GAMES.values(), ids=GAMES)
def test_the_debrief_says_what_happened(tmp_path, wanted):
    record = a_game_where(wanted)
    with table_for(record, tmp_path, Pace.INSTANT) as table:
        *_, now = moments(table, record)
        spies = {seat for seat in range(1, 8) if now.view(seat)["secrets"]["side"] == "spies"}
        table.unmasking.unmask(now.evening.host)
        client = create_app(table).test_client()
        page, tv = (
            text_of(client.get(f"{at}?code={CODE}").text) for at in ("/history/1", "/table")
        )

    # From the answers, not from the events that the debrief itself reads.
    missions, last = [[]], record.prompts[-1]
    for asked in record.prompts:
        if asked.name == "card":
            missions[-1] += [
                s for s, card in asked.answers.items() if card == "fail" and s in spies
            ]
        elif asked.name == "team":
            missions.append([])
    failers = [names(sorted(seats)) for seats in missions if seats]
    said = [each.split(", ") for each in re.findall(r"^Fail: (.*)$", page, re.M)]
    assert [each for each in said if each != ["nobody"]] == failers

    results = now.view()["board"]["results"]
    for text in (page, tv):
        assert "Failed by" not in text
        for number, verb in re.findall(r"Mission (\d) (sabotaged|complete)", text):
            assert results[int(number) - 1] == {"sabotaged": "fail", "complete": "success"}[verb]
        spies_won = now.view()["outcome"]["winner"] == "spies"
        assert bool(re.search("The spies win|Won by the spies", text)) is spies_won
        assert bool(re.search("The Resistance wins|Won by the Resistance", text)) is not spies_won
        if last.name == "assassinate":
            ((assassin, named),) = last.answers.items()
            assert f"The spies named {NAMES[named - 1]}" in text
            assert f"{NAMES[assassin - 1]} was the Assassin" in text
        assert ("with No Confidence" in text) is (last.name == "no_confidence")
        assert ("Five teams in a row were rejected" in text) is (last.name == "vote")


def test_the_rules_sheet_says_when_the_inquisitor_acts():
    options = SETUP.options | {"targeting": True}
    setup, ordinals = (
        Setup.read(DEFAULT_GAME, 7, options),
        ["first", "second", "third", "fourth", "fifth"],
    )
    acted = set()
    for seed in range(60):
        prompts = play_at_random(setup, seed).prompts
        for at, asked in enumerate(prompts):
            if asked.name == "inquire":
                acted.add(
                    sum(
                        p.name == "card" and prompts[n + 1].name != "card"
                        for n, p in enumerate(prompts[:at])
                    )
                )
    rules = {str(t.title): str(t.explanation) for t in DEFAULT_GAME.rules(7, setup.options).terms}
    said = {at for at, word in enumerate(ordinals, 1) if word in rules["Inquisitor"]}
    assert said >= acted >= {2, 3}
    assert "missions played" in rules["Inquisitor"]
    assert "the Commander" in rules["The assassination"]


def screens_at(prompt, tmp_path, wanted=lambda now: True, **options):
    """The table page's words and the display's, at the first such prompt of some game."""
    for seed in range(20):
        record = play_at_random(Setup.read(DEFAULT_GAME, 5, options), seed)
        with table_for(record, tmp_path / str(seed)) as table:
            for now in moments(table, record):
                if now.playing.scene.play.asking == prompt and wanted(now):
                    page = create_app(table).extensions["site"].regions.page(table_page, now)
                    return now, " ".join(page[at].html.striptags() for at in ("main", "progress"))
    raise AssertionError(prompt)


def test_an_investigation_with_box_roles_waits_for_the_card_and_says_which(tmp_path):
    now, words = screens_at("look", tmp_path, hunter=True)
    looking = now.playing.scene.play.board.looking
    looker, target = now.names[looking.looker - 1], now.names[looking.target - 1]
    assert f"{target}, pass your loyalty card to one player only: {looker}." in words
    assert f"Waiting for {target} and {looker}" in words
    assert shows(drawn(now), "Loyalty card")


def test_a_leader_who_traps_their_own_card_is_named_once(tmp_path):
    def own(now):
        looking = now.playing.scene.play.board.looking
        return looking.looker == looking.target

    _, words = screens_at("look", tmp_path, own, trapper=True)
    assert "looks at their own mission card." in words


def test_a_defector_who_crossed_is_told_in_words():
    options = DEFAULT_GAME.read_options({"defector": True}, 7)
    steps = (SeatTurned(1, side, "resistance_defector", Feat("unasked")) for side in Side)
    sides = [str(DEFAULT_GAME.describe(step, options).figures[0].side) for step in steps]
    assert sides == ["Loyal", "Ended as a spy"]
