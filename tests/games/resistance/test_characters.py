"""What each character is shown, the night that shows it, and the assassination."""

import pytest

from companion.match import Match
from companion.script import Outcome, Refused
from tests.games.resistance.rounds import night
from tests.support.matches import answer, asked, begun, board, mission, secrets, stacked

CHARACTERS = ["commander", "body_guard", "false_commander", "deep_cover", "blind_spy"]
TEN = [*CHARACTERS, "spies", *["resistance"] * 4]
FIVE = ["commander", "resistance", "resistance", "deep_cover", "spies"]


def three_successes(**options):
    match = begun(**options)
    for _ in range(3):
        mission(match)
    return match


@pytest.mark.parametrize(
    ("seat", "side", "spies", "commanders"),
    [
        (1, "resistance", [3, 5, 6], []),
        (2, "resistance", [], [1, 3]),
        (3, "spies", [4, 6], []),
        (4, "spies", [3, 6], []),
        (5, "spies", [], []),
        (6, "spies", [3, 4], []),
        (7, "resistance", [], []),
    ],
)
@pytest.mark.parametrize("blind", [False, True])
def test_each_character_is_shown_what_the_rules_say(seat, side, spies, commanders, blind):
    assert secrets(stacked(10, TEN, blind_spies=blind), seat) == {
        "side": side,
        "character": TEN[seat - 1] if seat <= len(CHARACTERS) else None,
        "spies": [] if blind and side == "spies" else spies,
        "commanders": commanders,
    }


def test_the_night_with_every_character():
    assert night(10, characters=CHARACTERS) == [
        "Everyone, close your eyes.",
        "Hold out a fist.",
        "All spies apart from the Blind Spy, open your eyes, and find the others.",
        "If you are a spy, close your eyes.",
        "All spies apart from Deep Cover, raise your thumb.",
        "If you are the Commander, open your eyes, and look.",
        "If you are the Commander, close your eyes.",
        "Put your thumbs down.",
        "If you are the Commander, or the False Commander, raise your thumb.",
        "If you are the Body Guard, open your eyes, and look.",
        "If you are the Body Guard, close your eyes.",
        "Put your thumbs down.",
        "Everyone, open your eyes.",
    ]


def test_blind_spies_drop_only_the_spies_step_of_the_night():
    full = night(10, characters=CHARACTERS)
    assert night(10, characters=CHARACTERS, blind_spies=True) == full[:2] + full[4:]


@pytest.mark.parametrize("character", ["body_guard", "false_commander", "deep_cover"])
def test_steps_with_nobody_in_them_are_left_out(character):
    assert night(10, characters=[character]) == night(10)


def test_the_night_names_only_those_in_play_and_in_avalons_words_if_asked():
    said = night(10, characters=["commander", "body_guard"], avalon_names=True)
    assert [line for line in said if "raise" in line] == [
        "If you are evil, raise your thumb.",
        "If you are Merlin, raise your thumb.",
    ]
    assert "If you are Percival, open your eyes, and look." in said


def test_an_odd_mix_is_allowed_but_not_more_characters_than_spies():
    assert asked(begun(characters=["body_guard", "blind_spy"])) == ("team", [1])
    with pytest.raises(Refused, match="only two spies"):
        Match("resistance", 6, characters=CHARACTERS)


@pytest.mark.parametrize(
    ("named", "outcome"),
    [
        (1, Outcome("spies", "assassination")),
        (2, Outcome("resistance", "missions")),
        (4, Outcome("resistance", "missions")),
    ],
)
def test_the_assassin_wins_only_by_naming_the_commander(named, outcome):
    match = three_successes(deal=FIVE)
    assert (match.prompt(5).options, board(match)["waiting_for"]) == ([1, 2, 3, 4, 5], [])
    answer(match, "assassinate", {5: named})
    assert match.outcome == outcome


@pytest.mark.parametrize(("last", "assassins"), [("spies", {5}), ("blind_spy", {4, 5})])
def test_a_plain_spy_is_the_assassin_or_else_any_spy(last, assassins):
    matches = [three_successes(deal=[*FIVE[:4], last], seed=seed) for seed in range(12)]
    assert {seat for match in matches for seat in asked(match)[1]} == assassins


@pytest.mark.parametrize(("reply", "winner"), [("yes", "spies"), ("no", "resistance")])
def test_with_box_roles_the_leader_enters_the_name_and_that_player_answers(reply, winner):
    match = three_successes(characters=["commander"])
    answer(match, "assassinate", {3: 5})
    answer(match, "was_commander", {5: reply})
    assert match.outcome.winner == winner


def test_there_is_no_assassination_without_a_commander_or_after_three_failures():
    assert three_successes(characters=["body_guard"]).outcome == Outcome("resistance", "missions")
    match = begun(characters=["commander"])
    for _ in range(3):
        mission(match, fails=1)
    assert match.outcome == Outcome("spies", "missions")
