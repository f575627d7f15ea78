"""A made-up module, added without a change to the base game."""

import re
from dataclasses import dataclass
from unittest.mock import patch

import pytest

from companion import messages, moments, script
from companion.games import GAMES
from companion.games.resistance import common_steps, module
from companion.games.resistance.module import Module
from companion.games.resistance.modules import MODULES
from companion.games.resistance.pieces import CharacterCard, Result, Side, Sight
from companion.games.resistance.record import proposals_in
from companion.games.resistance.rulebook import Rulebook
from companion.games.resistance.steps import Steps
from companion.match.referee import Referee, Setup
from companion.messages import verbatim
from companion.moments.parts import Term
from tests.games.resistance import rounds
from tests.support.catalogue import ROOT
from tests.support.deduction import possible_spies
from tests.support.display import drawn, shows
from tests.support.matches import loaded
from tests.support.recorded_tables import moments as recorded
from tests.support.recorded_tables import table_for
from tests.support.records import play_at_random
from web.app import create_app
from web.layouts.table import table_page


@dataclass
class Count:
    jokes: int = 0


class Counting(Steps):
    def before_pile(self, face_down):
        self.board.pieces(Count).jokes += list(face_down.values()).count("joke")
        yield from ()


def term(title):
    return Term.of(verbatim(title), verbatim("Turns a mission over."))


def turn_over(pile, result):
    return Result(result.fails, result.outcome.opposite) if "joke" in pile else result


JOKER = Module(
    name="joker",
    characters={"joker": CharacterCard(Side.RESISTANCE, term("Joker"), verbatim("Laugh."))},
    pieces=lambda players, options: Count(),
    steps=Counting,
    sights=lambda players, options: [Sight(("joker",), ("commander",), "friends")],
    mission_cards={"joke": None},
    cards=lambda players, options, playable: playable | {"joke": ("joker",)},
    judge=turn_over,
    terms={"joke": term("Joke")},
)
RULEBOOK = Rulebook((*MODULES, JOKER))
DEAL = ["joker", "commander", "resistance", "spies", "spies"]


def first_mission(cards):
    chance, options = loaded(5, DEAL, first_leader=1)
    referee = Referee(Setup.read(RULEBOOK.game(), 5, options), chance)
    for seat in range(1, 6):
        referee.answer(seat, "ready")
    referee.answer(1, list(cards))
    for seat in range(1, 6):
        referee.answer(seat, "approve")
    for seat, card in cards.items():
        assert referee.scene.prompt(seat).options == ["success", "fail", "joke"]
        referee.answer(seat, card)
    return referee


@pytest.mark.parametrize(
    ("cards", "result", "jokes"),
    [
        ({1: "joke", 3: "success"}, "fail", 1),
        ({1: "success", 3: "joke"}, "success", 0),
        ({1: "joke", 4: "fail"}, "success", 1),
    ],
)
def test_a_modules_card_counts_only_from_those_who_may_play_it(cards, result, jokes):
    board = first_mission(cards).scene.view()["board"]
    assert (board["results"][0], board["jokes"]) == (result, jokes)


def test_the_debrief_judges_as_the_rules_do():
    referee = first_mission({1: "joke", 3: "success"})
    options = RULEBOOK.options(referee.setup.options)
    (possible,) = possible_spies(5, options, proposals_in(referee.scene.play.events, options))
    assert (4, 5) in possible
    assert (1, 3) not in possible, "Only a loyal player could have turned it over."


def test_one_sight_gives_both_the_screens_secrets_and_the_night():
    referee = first_mission({1: "success", 3: "success"})
    assert [referee.scene.view(seat)["secrets"]["friends"] for seat in (1, 2)] == [[2], []]
    game, options = referee.setup.game, referee.setup.options
    night = [str(line.text) for line in game.lines(game.night(5, options), options)]
    assert night[-5:-3] == [
        "If you are the Commander, raise your thumb.",
        "If you are Joker, open your eyes, and look.",
    ]


def test_a_module_that_is_not_in_play_adds_no_card():
    options = RULEBOOK.game().read_options({}, 5)
    assert RULEBOOK.options(options).in_play == []


def example_in_the_docs(holding):
    page = (ROOT / "docs/adding-a-module.md").read_text("utf-8")
    [source] = [each for each in re.findall("```python(.*?)```", page, re.S) if holding in each]
    return source


def test_the_character_in_the_docs_passes_the_test_beside_it():
    names = {}
    exec(example_in_the_docs("MEDIC = "), names)
    exec(example_in_the_docs("def test_"), names)
    # Whoever follows the docs has a Medic of their own.
    others = [each for each in MODULES if each.name != "medic"]
    game = Rulebook((*others, names["MEDIC"])).game()
    with patch.dict(GAMES.data, resistance=game), patch.object(rounds, "RESISTANCE", game):
        names["test_only_the_medic_is_shown_the_body_guard"]()


def test_the_module_in_the_docs_plays_and_is_shown_on_pages_and_the_display(tmp_path):
    source = example_in_the_docs("INTERVIEWS = ")
    names = {
        **vars(script),
        **vars(moments),
        **vars(messages),
        **vars(module),
        **vars(common_steps),
    }
    exec(source, names)
    game = Rulebook((*MODULES, names["INTERVIEWS"])).game()
    record = play_at_random(Setup.read(game, 5, {"interviews": True}), seed=0)
    with patch.dict(GAMES.data, resistance=game), table_for(record, tmp_path) as table:
        now = next(n for n in recorded(table, record) if n.playing.scene.play.asking == "interview")
        page = create_app(table).extensions["site"].regions.page(table_page, now)
    assert "choose whom to interview." in page["main"].html
    assert shows(drawn(now), "Interview")
