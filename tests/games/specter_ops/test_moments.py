"""What the screens and the voice are told of a game of Specter Ops."""

from copy import deepcopy
from dataclasses import is_dataclass

import pytest
from msgspec import Struct, structs

from companion.games.specter_ops import SPECTER_OPS
from companion.games.specter_ops import events as e
from companion.games.specter_ops.chart import agent_token
from companion.moments.questions import Live
from tests.support.hunts import Chase

CANNOT = "Without a warning, you cannot complete the objective next turn."
NEED_NOT = "Prophet is your traitor, so you need no warning. Giving one keeps up his cover."


def stage(game):
    return game.referee.scene.stage


def spoken(events):
    return [str(line.text) for event in events for line in SPECTER_OPS.lines(event, {})]


def test_a_street_is_not_shaded_until_the_driver_has_looked():
    game = Chase("C30")
    game.move()
    game.answer("puppet:drive:K27", 2)
    assert game.asking == "get_out"
    assert "C27" not in stage(game).pieces.chart.sight.split()
    game.answer("pass")
    assert "C27" in stage(game).pieces.chart.sight.split()


@pytest.mark.parametrize(
    ("traitor", "be_seen", "note"),
    [("prophet", "pass", NEED_NOT), ("prophet", "be_seen", CANNOT), ("gun", "pass", CANNOT)],
)
def test_the_agent_is_told_truly_whether_prophet_must_be_warned(traitor, be_seen, note):
    game = Chase("C11", traitor=traitor)
    for value in (be_seen, "pass", "C7", "pass"):
        game.answer(value)
    assert (game.asking, game.prompt.about) == ("warn", {})
    assert [str(each.text) for each in game.referee.scene.private(1).question.figures] == [note]
    game.answer("pass")
    game.rest()
    assert any(each["done"] for each in game.board["objectives"]) == (note == NEED_NOT)


@pytest.mark.parametrize(
    ("hunter", "at", "dice", "said"),
    [
        ("prophet", "N6", [1], "The Prophet rolls 3, and needs 1. The die shows 1."),
        ("gun", "N6", [1, 1], "The Gun rolls 2, and needs 1. Both dice show 1."),
        ("puppet", "N9", [2], "The Puppet rolls 2, and needs 4."),
    ],
)
def test_a_miss_with_a_high_enough_total_says_why(hunter, at, dice, said):
    game = Chase("N5", **{hunter: "O7"})
    game.move()
    shot = next(x for x in game.order(f"{hunter}:walk:{at}", dice) if isinstance(x, e.Rolled))
    assert " ".join(spoken([shot])) == f"{said} That is a miss."
    assert str(SPECTER_OPS.describe(shot, {}).record) == f"{said} That is a miss."


def test_a_space_is_spelt_out_for_the_voice_alone():
    spotted = e.Spotted("K15", traitor=False)
    assert spoken([spotted]) == ["The agent is in sight, at K 15."]
    assert str(SPECTER_OPS.describe(spotted, {}).record) == "The agent is in sight, at K15."


@pytest.mark.parametrize("look", ["", "lost", "own"])
def test_the_two_agents_have_different_tokens(look):
    kinds = [agent_token("N1", traitor, look).kind for traitor in (False, True)]
    assert kinds == ["agent", "traitor"]


@pytest.mark.parametrize("traitor", [None, "gun"])
def test_an_escape_mentions_the_traitor_only_if_there_is_one(traitor):
    game = Chase("C7", players=2, traitor=traitor)
    said = spoken(game.move("A3"))
    moment, too = stage(game).moment, ["The traitor wins too."] if traitor else []
    assert said[said.index("The game is over, and the agent wins.") + 1 :] == too
    assert [str(each.text) for each in moment.figures] == too
    assert [str(each.text) for each in moment.parts(Live())[1:]] == too
    assert "traitor" not in str(SPECTER_OPS.debrief.shows)


def changeable_parts(value):
    if isinstance(value, list):
        return {id(value)}.union(*map(changeable_parts, value))
    if isinstance(value, Struct) and not value.__struct_config__.frozen:
        return {id(value)}.union(*map(changeable_parts, structs.astuple(value)))
    if is_dataclass(value):
        return {id(value)}.union(*map(changeable_parts, vars(value).values()))
    hash(value)
    return set()


def test_a_copy_of_the_board_shares_the_map_and_nothing_that_can_change():
    game = Chase("N5", cards=["smoke_grenade"])
    game.move(before_move="smoke_grenade", throw="N7")
    board = game.referee.scene.play.board
    copy = deepcopy(board)
    assert (copy, copy.map is board.map) == (board, True)
    assert changeable_parts(copy).isdisjoint(changeable_parts(board))
