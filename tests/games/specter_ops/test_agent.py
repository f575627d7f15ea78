"""The set-up, the agent's moves, characters and cards, and the endings."""

import pytest

from companion.games.specter_ops import events as e
from companion.script import Refused
from tests.support.hunts import SITES, Chase

UNSHOWN = e.CardUsed(None, None)


@pytest.mark.parametrize(
    ("players", "printed", "vehicle", "shown", "orangutan", "cards", "exits"),
    [
        (2, False, "K17", 4, 6, 3, "A3 N1 W3"),
        (3, True, "K17", 4, 6, 3, "A3 N1 W3"),
        (4, False, "K17", 6, 6, 3, "A3 N1 W3"),
        (4, True, "K23", 6, 8, 5, "A3 N1 W3 H1"),
        (5, False, "K17", 4, 6, 3, "A3 N1 W3"),
        (5, True, "K23", 4, 6, 3, "A3 N1 W3"),
    ],
)
def test_the_set_up_fits_the_player_count(
    players, printed, vehicle, shown, orangutan, cards, exits
):
    traitor = "gun" if players == 5 else None
    game = Chase("N1", "orangutan", players=players, traitor=traitor, printed_setup=printed)
    assert [hunter["at"] for hunter in game.board["hunters"]] == [vehicle] * max(2, players - 1)
    assert game.board["exits"] == exits.split()
    assert game.agent["hit_points"] == shown
    assert shown + game.secrets["extra_hit_points"] == orangutan
    assert sum(game.secrets["cards"].values()) == cards
    assert game.secrets["objectives"] == list(SITES)
    assert ("V30" in str(game.referee.scene.view(2))) == (vehicle == "K17")


def test_the_printed_set_up_needs_its_extra_exit():
    with pytest.raises(Refused, match="H1"):
        Chase(players=4, printed_setup=True, walls="H1")


def test_a_secret_objective_is_shown_once_done():
    game = Chase("U29", players=4, printed_setup=True)
    assert [objective["at"] for objective in game.board["objectives"]] == [None, None, None, "V30"]


@pytest.mark.parametrize(
    ("path", "trail"),
    [
        ([], "P5"),
        ("P5", "P5"),
        (["P5", "Q6"], "P5 Q6"),
        (["Q6", "R5", "Q4", "P5"], "P5 Q6 R5 Q4 P5"),
    ],
)
def test_an_exact_path_is_taken_as_drawn(path, trail):
    game = Chase("P5", walls="Q5 P6")
    game.move(path)
    assert game.secrets["trail"] == trail


@pytest.mark.parametrize(
    ("path", "refusal"),
    [
        ("P10", "not in reach"),
        ("O4", "not in reach"),
        (["P6", "P7", "P8", "P9", "P10"], "at most 4"),
        (["P7"], "P7 is not one step from P5"),
        (["P6", "P6"], "not one step"),
        (["Q5"], "Q5 is blocked"),
        (["O4", "N3"], "O4 is blocked"),
        *((odd, "A move is a space") for odd in (None, 4, {}, ["X1"], [["P6"]])),
    ],
)
def test_a_bad_move_is_refused_and_costs_nothing(path, refusal):
    game = Chase("P5", walls="Q5", puppet="O4")
    game.answer("pass")
    before = game.referee.scene
    with pytest.raises(Refused, match=refusal):
        game.answer(path)
    assert game.referee.scene == before


def test_ending_in_sight_shows_the_agent_and_crossing_leaves_only_a_token():
    assert Chase("P5", puppet="T7").move("P7") == [e.Spotted("P7", False), e.Unmasked("blue_jay")]
    assert Chase("P5", puppet="T7").move(["P6", "P7", "O7", "O8"]) == [e.LastSeen("O7", False)]
    assert Chase("P5", puppet="T7", walls="R7").move("P7") == []


def test_one_space_means_the_way_round_what_is_watched():
    assert Chase("Q6", puppet="T7", walls="P7").move("Q8") == []


@pytest.mark.parametrize(
    ("character", "at", "done"),
    [
        ("cobra", "U29", True),
        ("cobra", "T29", False),
        ("blue_jay", "T28", True),
        ("blue_jay", "S28", False),
    ],
)
def test_an_objective_falls_at_the_start_of_the_next_turn(character, at, done):
    game = Chase("R27", character)
    assert game.move(at) == []
    assert game.rest() == [e.ObjectiveDone("V30", 1)] * done


def test_adrenal_surge_moves_six_once():
    game = Chase("P5")
    assert game.move("P11", before_move="adrenal_surge") == [UNSHOWN]
    game.rest()
    assert "adrenal_surge" not in game.prompt.options
    with pytest.raises(Refused):
        game.move("P5")


def test_only_one_card_is_used_in_a_turn():
    game = Chase("P5")
    game.answer("stealth_field")
    game.answer("P6")
    assert game.asking == "hunt"


def test_stealth_field_hides_beyond_two_until_the_next_turn():
    game = Chase("P5", puppet="S7")
    assert game.move("P7", before_move="stealth_field") == [UNSHOWN]
    assert game.rest() == []
    assert game.move(["P8"]) == [e.LastSeen("P7", False)]
    near = Chase("P5", puppet="R7")
    assert e.Spotted("P7", False) in near.move("P7", before_move="stealth_field")


def test_a_flash_bang_blinds_those_who_see_it_until_their_turn():
    game = Chase("P5", puppet="T7")
    news = game.move("P7", before_move="flash_bang", throw="Q7")
    assert news == [e.CardUsed("flash_bang", "Q7"), e.Blinded("puppet")]
    assert game.order("gun:wait") == []
    assert e.Spotted("P7", False) in game.order("puppet:walk:T7", dice=[1])


def test_smoke_blocks_sight_through_the_next_turn():
    game = Chase("P5", cards=["smoke_grenade"], puppet="T7")
    assert game.move("P7", before_move="smoke_grenade", throw="R8") == [
        e.CardUsed("smoke_grenade", "R8")
    ]
    assert game.rest() == []
    assert game.move(["O7", "O8"]) == [e.SmokeCleared("R8")]
    game.rest()
    assert e.Spotted("O7", False) in game.move("O7")


def test_a_card_is_thrown_no_further_than_four():
    with pytest.raises(Refused):
        Chase("P5").move(before_move="flash_bang", throw="P10")


@pytest.mark.parametrize(("die", "shown_up"), [(3, False), (4, True)])
def test_a_decoy_is_a_false_sighting_that_gun_can_show_up(die, shown_up):
    game = Chase("P5", cards=["holo_decoy"], gun="T7")
    news = game.move("P3", [die], before_move="holo_decoy", throw="P7")
    shot = [e.Rolled("gun", die, 4, shown_up)] + [e.DecoyHit()] * shown_up
    assert news == [UNSHOWN, e.LastSeen("P7", False), *shot]
    assert game.agent["hit_points"] == 4


@pytest.mark.parametrize(
    ("to", "dice", "stunned"),
    [("P5", [], True), ("Q5", [4], True), ("Q5", [3, 1], False), ("Q6", [], False)],
)
def test_cobra_stuns_a_hunter_who_stops_on_or_beside_him(to, dice, stunned):
    game = Chase("P5", "cobra", puppet="R7")
    game.move()
    assert (e.Stunned("puppet") in game.order(f"puppet:walk:{to}", dice)) == stunned
    assert game.agent["hit_points"] == 4


def test_cobra_stuns_a_driver_who_gets_out_on_him():
    game = Chase("L25", "cobra")
    game.move()
    assert e.Stunned("puppet") in game.order("puppet:drive:K24", get_out="L25")


def test_the_velocity_blade_takes_three_off_every_attack_until_cobras_turn():
    game = Chase("P5", "cobra", ["velocity_blade"], puppet="P7", beast="R5")
    game.move()
    assert e.Rolled("puppet", 1, 2, False) in game.order(
        "puppet:walk:P7", [4], parry="velocity_blade"
    )
    assert e.Rolled("beast", 2, 2, True) in game.order("beast:walk:R5", [5])
    assert game.secrets["cards"]["velocity_blade"] == 1
    game.move()
    assert e.Rolled("puppet", 4, 2, True) in game.order("puppet:walk:P7", [4])


def test_power_fists_reveal_orangutan_and_stun_within_two():
    game = Chase("P5", "orangutan", ["power_fists"], puppet="R7", beast="S8")
    news = game.move(after_move="power_fists")
    assert news[1:] == [e.Unmasked("orangutan"), e.Stunned("puppet"), e.LastSeen("P5", False)]
    assert (game.agent["hit_points"], game.secrets["cards"]["power_fists"]) == (6, 1)
    assert "puppet:walk:R9" in game.orders
    assert not {"puppet:walk:R10", "puppet:sense"} & set(game.orders)
    assert game.order("puppet:walk:R5") == [e.Spotted("P5", False)]
    assert not game.board["hunters"][0]["stunned"]


def test_orangutans_own_screen_does_not_count_his_extra_hit_points_twice():
    game = Chase("P5", "orangutan", puppet="T7")
    game.move("P7")
    assert (game.agent["hit_points"], game.secrets["extra_hit_points"]) == (6, 0)


@pytest.mark.parametrize(("at", "total"), [("P8", 2), ("P9", 4)])
def test_attackers_within_three_of_spider_roll_at_minus_two(at, total):
    game = Chase("P5", "spider", puppet=at)
    game.move()
    assert game.order(f"puppet:walk:{at}", [4])[0].total == total


@pytest.mark.parametrize(("die", "stunned"), [(2, False), (3, True)])
def test_a_tangle_line_needs_the_distance(die, stunned):
    game = Chase("P5", "spider", ["tangle_line"], puppet="P8")
    assert (
        e.Stunned("puppet") in game.move((), [die], before_move="tangle_line", tangle="puppet")
    ) == stunned
    assert "tangle_line" not in Chase("P5", "spider", ["tangle_line"]).prompt.options


def test_the_agent_escapes_with_three_objectives_before_gun_can_shoot():
    game = Chase("C7", "cobra", gun="H3")
    assert game.move("A3")[-1] == e.GameEnded("agent", "escape")


def test_an_exit_is_no_way_out_with_two_objectives():
    game = Chase("C5", "cobra")
    game.move("A3")
    assert (game.board["objectives"][1]["done"], game.asking) == (True, "hunt")


@pytest.mark.parametrize(("character", "rounds"), [("spider", 4), ("orangutan", 6)])
def test_the_hunters_win_at_no_hit_points(character, rounds):
    game = Chase("P5", character, puppet="P5")
    for _ in range(rounds):
        game.move()
        news = game.rest()
    assert news[-2:] == [e.Wounded(0, False), e.GameEnded("hunters", "hit_points")]


def test_the_hunters_win_when_round_forty_ends():
    game = Chase()
    for _ in range(40):
        game.move()
        news = game.rest()
    assert news == [e.GameEnded("hunters", "time")]
