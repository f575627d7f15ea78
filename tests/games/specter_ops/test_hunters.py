"""Attacks, the vehicle, each hunter's abilities, and the traitor."""

import pytest

from companion.games.specter_ops import events as e
from tests.support.hunts import Chase


@pytest.mark.parametrize("table_dice", [False, True])
@pytest.mark.parametrize(
    ("hunter", "away", "dice", "total", "hit"),
    [
        ("puppet", 3, [3], 3, True),
        ("puppet", 3, [2], 2, False),
        ("puppet", 1, [1], 1, False),
        ("puppet", 13, [6, 6, 1], 13, True),
        ("puppet", 0, [], None, True),
        ("prophet", 5, [3], 5, True),
        ("prophet", 2, [1], 3, False),
        ("gun", 7, [1, 6], 7, True),
        ("gun", 2, [1, 1], 2, False),
    ],
)
def test_an_attack_is_settled_by_the_dice_and_the_distance(
    hunter, away, dice, total, hit, table_dice
):
    game = Chase("P5", table_dice=table_dice, **{hunter: f"Q{6 + away}"})
    game.move()
    news = game.order(f"{hunter}:walk:P{5 + away}", [] if table_dice else dice)
    for face in dice if table_dice else []:
        news += game.answer(face)
    assert e.Rolled(hunter, total, away, hit) in news
    assert game.agent["hit_points"] == 4 - hit


def test_the_vehicle_has_ten_spaces_of_road_a_round_for_all_inside():
    game = Chase("P24")
    game.move()
    assert "puppet:drive:K27" in game.orders
    assert not {"puppet:drive:K28", "puppet:drive:L17", "puppet:walk:M17"} & set(game.orders)
    assert game.order("puppet:drive:K24") == [e.Spotted("P24", False), e.Unmasked("blue_jay")]
    assert "gun:drive:K27" in game.orders
    assert "gun:drive:K28" not in game.orders
    game.rest()
    assert (game.board["fuel"], game.board["hunters"][1]["at"]) == (10, "K24")


def test_a_hunter_on_foot_may_get_in_but_not_drive():
    game = Chase(beast="M19")
    game.move()
    assert not [order for order in game.orders if order.startswith(("beast:drive", "beast:sense"))]
    game.order("beast:enter")
    assert game.board["hunters"][0]["inside"]


@pytest.mark.parametrize(
    ("start", "path", "direction"),
    [
        ("P5", "P7", None),
        ("P5", ["P6", "Q6", "P5"], "north-east"),
        ("N5", "K5", "north"),
        ("C24", "C21", "south-west"),
    ],
)
def test_the_sensor_finds_a_move_of_three_steps(start, path, direction):
    game = Chase(start)
    game.move(path)
    assert game.order("gun:sense") == [e.Sensed(direction, False)]


def test_puppet_drives_and_senses_from_anywhere():
    game = Chase("P5", puppet="A30")
    game.move("P8")
    assert game.order("puppet:sense") == [e.Sensed("north-east", False)]
    game.rest()
    game.move()
    game.order("puppet:drive:J20")
    assert [hunter["at"] for hunter in game.board["hunters"]] == ["A30", "J20"]


@pytest.mark.parametrize(
    ("to", "news"), [("R9", [e.Smelt(True)]), ("R10", [e.Smelt(False)]), ("R8", [])]
)
def test_beast_smells_within_four_after_three_steps(to, news):
    game = Chase("P5", beast="R12")
    game.move()
    assert game.order(f"beast:walk:{to}") == news


@pytest.mark.parametrize(
    ("start", "dice", "left"), [("Q10", [5], 2), ("Q10", [4], 3), ("Q11", [], 4)]
)
def test_beast_may_charge_five_and_then_hurts_only_in_his_own_space(start, dice, left):
    game = Chase("P5", beast=start)
    game.move()
    game.order(f"beast:walk:P{int(start[1:]) - 5}", dice)
    assert game.agent["hit_points"] == left


@pytest.mark.parametrize(("die", "left"), [(3, 4), (4, 3)])
def test_gun_shoots_at_the_token_of_an_agent_who_crosses(die, left):
    game = Chase("P6", gun="T7")
    game.move(["P7", "P8"], [die])
    assert (game.agent["hit_points"], game.agent["character"]) == (left, None)


@pytest.mark.parametrize(("direction", "left"), [("west", 3), ("north", 4)])
def test_gun_may_watch_one_direction_and_always_hits_there(direction, left):
    game = Chase("P6", gun="T7")
    game.move()
    game.order("gun:walk:T7", watch=direction)
    game.rest()
    game.move("P7")
    assert (game.agent["hit_points"], game.agent["in_sight"]) == (left, left == 3)


@pytest.mark.parametrize("warn", ["warn", "pass"])
def test_no_objective_falls_until_prophet_has_been_warned(warn):
    game = Chase("R27", prophet="A12")
    assert game.move("U29", warn=warn) == [e.Warned()] * (warn == "warn")
    assert game.rest() == [e.ObjectiveDone("V30", 1)] * (warn == "warn")


def test_prophet_learns_where_the_agent_was_two_turns_ago():
    game = Chase("P5", prophet="A12")
    for to, was in [("P6", "P5"), ("P7", "P5"), ("P8", "P6")]:
        game.move(to)
        assert game.order("prophet:foresee") == [e.Foreseen(was, False)]
        game.rest()


def test_a_traitor_reports_nothing_unless_the_agent_chooses():
    assert Chase("P5", traitor="beast", beast="T7").move("P7", be_seen="be_seen")[0].at == "P7"
    game = Chase("P5", traitor="beast", beast="T7")
    assert game.move("P7") == []
    assert game.order("beast:walk:R7") == [e.Smelt(False)]


def test_a_traitor_prophet_needs_no_warning():
    game = Chase("R27", traitor="prophet")
    assert game.move("U29") == []
    assert game.rest() == [e.ObjectiveDone("V30", 1)]


def test_a_wrong_accusation_stuns_through_the_accusers_next_turn():
    game = Chase(traitor="gun", puppet="A12", beast="E12")
    game.move()
    news = game.order("puppet:walk:A12", act="accuse:beast")
    assert news == [e.Accused("puppet", "beast", False), e.Stunned("puppet")]
    for stunned in (True, False):
        game.rest()
        game.move()
        assert ("puppet:walk:A15" not in game.orders) == stunned


def test_a_right_accusation_makes_a_second_agent_whose_fall_ends_the_game():
    game = Chase(traitor="beast", puppet="A12", beast="E12")
    game.move()
    assert e.TraitorRevealed("beast", "E12") in game.order("puppet:walk:E12", act="accuse:beast")
    game.answer(["flash_bang", "flash_bang_2"])
    for left in (3, 2, 1, 0):
        game.rest()
        game.move()
        game.move()
        news = game.order("puppet:walk:E12")
        assert e.Wounded(left, True) in news
    assert news[-1] == e.GameEnded("hunters", "hit_points")


def test_a_traitor_who_reveals_completes_objectives_and_the_first_agents_escape_wins():
    game = Chase("W5", traitor="prophet", prophet="C7")
    game.move()
    assert game.order("prophet:walk:C7", reveal="reveal")[0] == e.TraitorRevealed("prophet", "C7")
    game.answer(["flash_bang", "flash_bang_2"])
    game.rest()
    assert game.move()[-1] == e.ObjectiveDone("C8", 3)
    assert game.move("A3") == []
    game.rest()
    assert game.move("W3")[-2:] == [e.GameEnded("agent", "escape"), e.TraitorWon()]
