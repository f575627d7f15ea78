"""Chiefs and Hunters: the night, the investigations and the accusations."""

import pytest

from companion.script import Outcome
from tests.games.resistance.rounds import (
    HUNTERS,
    R,
    S,
    looks,
    pile,
    play,
    results,
    rounds,
    shown,
    start,
)
from tests.support.matches import answer, asked, board, propose, told, vote

CHIEF, HUNTER, SPY_CHIEF, SPY_HUNTER = 1, 2, 3, 4
FIVE = [*HUNTERS, R]
SEVEN = [*HUNTERS, R, R, S]
TEN = [*HUNTERS, "dummy_agent", "coordinator", "deep_agent", "pretender", *HUNTERS[::2]]
FAIL, CHIEFS_FAIL = {SPY_HUNTER: "fail"}, {SPY_CHIEF: "fail"}
EARLY = {SPY_HUNTER: "accuse"}
either_roles = pytest.mark.parametrize("roles", ["dealt", "box"])


def accuse(match, hunter, seat, right):
    """With box roles the leader enters the name, and that seat says whether it is right."""
    if board(match)["options"]["roles"] == "dealt":
        answer(match, "accuse", {hunter: seat})
    else:
        answer(match, "accuse", {board(match)["leader"]: seat})
        answer(match, "was_chief", {seat: "yes" if right else "no"})


def test_the_spies_see_each_other_and_their_chief():
    match = start(SEVEN)
    assert shown(match) == {3: [4, 7], 4: [3, 7], 7: [3, 4]}
    assert shown(match, "chiefs") == {4: [3], 7: [3]}


def test_the_night_with_four_chiefs_and_every_optional_character():
    match = start(TEN)
    assert shown(match) == {3: [4, 7, 8, 10], 4: [3, 7, 8, 10], 10: [3, 4, 7, 8]}
    assert shown(match, "deep_agents") == {3: [7, 8], 4: [7, 8], 10: [7, 8]}
    assert shown(match, "chiefs") == {1: [9], 9: [1], 3: [10], 10: [3], 4: [3, 10]}
    assert shown(match, "coordinators") == {1: [6], 9: [6]}


def test_each_leader_names_an_investigator_who_stays_at_home():
    match = start(FIVE)
    for leader, choices in [(1, [2, 5]), (2, [1, 5])]:
        propose(match, [3, 4])
        assert match.prompt(leader).options == choices
        answer(match, "investigator", {leader: 5})
        vote(match, 0)


def test_with_nobody_else_at_home_the_leader_is_the_investigator():
    match = rounds(start(FIVE, trapper=True), {})
    assert "investigator" not in play(match, FAIL, team=[1, 3, 4, 5], until="investigate")
    assert (results(match)[1], asked(match)) == ("fail", ("investigate", [2]))


def test_the_fifth_round_has_no_investigator():
    match = start(FIVE)
    names = [play(match, cards) for cards in ({}, FAIL, {}, FAIL, {})]
    for prompt in ("investigator", "investigate"):
        assert [prompt in each for each in names] == [True] * 4 + [False]


@pytest.mark.parametrize(("deal", "third"), [([*FIVE, R], []), (SEVEN, ["chief_fail"])])
def test_chief_fail_is_offered_from_seven_players(deal, third):
    match = start(deal)
    play(match, until="card")
    assert match.prompt(1).options == ["success", "fail", *third]


@pytest.mark.parametrize(
    ("roles", "seat", "played", "counted"),
    [
        ("dealt", SPY_CHIEF, "chief_fail", "chief_fail"),
        ("dealt", SPY_CHIEF, "fail", "chief_fail"),
        ("dealt", SPY_CHIEF, "success", "success"),
        ("dealt", SPY_HUNTER, "chief_fail", "success"),
        ("dealt", SPY_HUNTER, "fail", "fail"),
        ("dealt", CHIEF, "chief_fail", "success"),
        ("box", SPY_CHIEF, "fail", "fail"),
        ("box", SPY_HUNTER, "chief_fail", "chief_fail"),
    ],
)
def test_chief_fail_is_a_spy_chiefs_only_fail(roles, seat, played, counted):
    match = rounds(start(SEVEN, roles), {seat: played})
    assert pile(match) == [counted, "success"]
    assert results(match) == ["success" if counted == "success" else "fail"]


@either_roles
@pytest.mark.parametrize(("cards", "asker"), [({}, 1), (FAIL, 5)])
def test_the_leader_investigates_a_success_and_the_investigator_a_failure(roles, cards, asker):
    match = start(FIVE, roles)
    play(match, cards, investigator=5, until="investigate")
    assert match.prompt(asker).options == [seat for seat in range(1, 6) if seat != asker]
    answer(match, "investigate", {asker: SPY_CHIEF})
    learnt = {seat: looks(match, seat) for seat in range(1, 6) if looks(match, seat)}
    assert learnt == ({asker: [(SPY_CHIEF, "chief")]} if roles == "dealt" else {})
    answer(match, "look", {asker: "done"})


@pytest.mark.parametrize(
    ("deal", "seat", "pose", "learnt"),
    [
        (FIVE, CHIEF, None, "chief"),
        ([*FIVE, R], SPY_CHIEF, None, "chief"),
        (FIVE, SPY_HUNTER, None, "not_chief"),
        (SEVEN, CHIEF, None, "resistance_chief"),
        (SEVEN, SPY_CHIEF, None, "spy_chief"),
        (SEVEN, 7, None, "not_chief"),
        ([*HUNTERS, "dummy_agent"], 5, "chief", "chief"),
        (TEN, 5, "chief", "resistance_chief"),
        (TEN, 5, "truth", "not_chief"),
        (TEN, 6, "chief", "not_chief"),
        (TEN, SPY_CHIEF, "chief", "spy_chief"),
        (TEN, 9, "truth", "resistance_chief"),
    ],
)
def test_what_an_investigation_tells(deal, seat, pose, learnt):
    match = start(deal, first_leader=HUNTER)
    play(match, until="investigate")
    answer(match, "investigate", {HUNTER: seat})
    if pose:
        assert match.prompt(seat).options == ["truth", "chief"]
        answer(match, "pose", {seat: pose})
    assert looks(match, HUNTER) == [(seat, learnt)]


def test_with_box_roles_nobody_is_asked_whether_to_pose():
    assert play(start(TEN, "box"), investigate=5)[-2:] == ["investigate", "look"]


@either_roles
@pytest.mark.parametrize(
    ("cards", "hunter", "seat", "winner"),
    [({}, HUNTER, SPY_CHIEF, R), (FAIL, SPY_HUNTER, CHIEF, S)],
)
def test_three_missions_and_the_right_name_win(roles, cards, hunter, seat, winner):
    match = rounds(start(FIVE, roles), cards, cards, cards)
    assert match.outcome is None
    assert told(match, "hunter_revealed")[0]["seat"] == (hunter if roles == "dealt" else None)
    accuse(match, hunter, seat, right=True)
    assert match.outcome == Outcome(winner, "accusation")


@pytest.mark.parametrize(
    ("cards", "hunter", "right"), [({}, HUNTER, {3, 10}), (FAIL, SPY_HUNTER, {1, 6, 9})]
)
def test_only_the_other_sides_chiefs_and_the_coordinator_are_right(cards, hunter, right):
    for seat in set(range(1, 11)) - {hunter}:
        match = rounds(start(TEN), cards, cards, cards)
        answer(match, "accuse", {hunter: seat})
        assert bool(match.outcome) is (seat in right)


@either_roles
def test_a_wrong_name_turns_the_mission_over_and_play_goes_on(roles):
    match = rounds(start(FIVE, roles), {}, {}, {})
    investigator = board(match)["duties"]["investigator"]
    accuse(match, HUNTER, SPY_HUNTER, right=False)
    assert results(match) == ["success", "success", "fail"]
    assert asked(match) == ("investigate", [investigator])
    assert investigator != board(match)["leader"]


def test_on_the_last_mission_the_hunters_take_turns_and_never_repeat_a_name():
    match = rounds(start(FIVE), {}, FAIL, {}, FAIL, {})
    for hunter, choices, named, stands in [
        (HUNTER, [1, 3, 4, 5], 5, "success"),
        (SPY_HUNTER, [1, 2, 3, 5], 5, "fail"),
        (HUNTER, [1, 3, 4], 1, "success"),
        (SPY_HUNTER, [1, 2, 3], 1, "fail"),
    ]:
        assert (match.prompt(hunter).options, results(match)[4]) == (choices, stands)
        answer(match, "accuse", {hunter: named})
    assert match.outcome == Outcome(S, "accusation")


def test_with_box_roles_a_hunter_who_has_named_every_seat_has_won():
    match = rounds(start(FIVE, "box"), {}, FAIL, {}, FAIL, {})
    for seat in (1, 1, 2, 2, 3, 3, 4, 4, 5):
        accuse(match, None, seat, right=False)
    assert match.outcome == Outcome(R, "accusation")


def test_five_rejections_win_with_no_accusation():
    match = start(FIVE)
    for _ in range(5):
        play(match, vote="reject")
    assert match.outcome == Outcome(S, "rejections")


@either_roles
@pytest.mark.parametrize(
    ("deal", "missions", "opens"),
    [
        (FIVE, [{}], False),
        (FIVE, [FAIL], True),
        (FIVE, [FAIL, FAIL], True),
        (FIVE, [FAIL, FAIL, CHIEFS_FAIL], False),
        (SEVEN, [FAIL], False),
        (SEVEN, [{SPY_CHIEF: "chief_fail"}], True),
        (SEVEN, [{}, FAIL, FAIL, {SPY_CHIEF: "chief_fail"}], False),
    ],
)
def test_the_early_window_opens_whenever_the_public_cards_allow(roles, deal, missions, opens):
    match = rounds(start(deal, roles), *missions[:-1])
    play(match, missions[-1], until="accuse_early")
    assert (asked(match) == ("accuse_early", list(range(1, len(deal) + 1)))) is opens


@either_roles
def test_a_right_early_accusation_wins_at_once(roles):
    match = rounds(start(FIVE, roles), CHIEFS_FAIL, accuse_early=EARLY)
    accuse(match, SPY_HUNTER, CHIEF, right=True)
    assert match.outcome == Outcome(S, "accusation")


@either_roles
def test_a_wrong_early_accusation_turns_the_mission_over_and_is_the_only_one(roles):
    match = rounds(start(FIVE, roles), CHIEFS_FAIL, accuse_early=EARLY)
    accuse(match, SPY_HUNTER, 5, right=False)
    assert (results(match), asked(match)) == (["success"], ("investigate", [1]))
    play(match)
    assert "accuse_early" not in play(match, CHIEFS_FAIL)


def test_a_wrong_early_accusation_can_give_the_resistance_its_third():
    match = rounds(start(FIVE), {}, {}, CHIEFS_FAIL, accuse_early=EARLY)
    answer(match, "accuse", {SPY_HUNTER: 5})
    answer(match, "accuse", {HUNTER: SPY_CHIEF})
    assert match.outcome == Outcome(R, "accusation")


@pytest.mark.parametrize(
    ("cards", "pressing"),
    [
        (CHIEFS_FAIL, [1, 2, 3, 5]),
        (FAIL, [SPY_HUNTER]),
        (FAIL | {SPY_CHIEF: "success"}, [SPY_HUNTER]),
    ],
)
def test_a_press_without_the_right_is_a_pass_that_nobody_can_tell(cards, pressing):
    pressed = rounds(start(FIVE), cards, accuse_early=dict.fromkeys(pressing, "accuse"))
    passed = rounds(start(FIVE), cards)
    assert (pressed.view(), pressed.events()) == (passed.view(), passed.events())
    play(pressed, CHIEFS_FAIL, accuse_early=EARLY)
    assert asked(pressed) == ("accuse", [SPY_HUNTER])


@pytest.mark.parametrize(("seat", "then"), [(HUNTER, "team"), (SPY_HUNTER, "accuse")])
def test_after_a_check_in_a_loyal_press_is_a_pass(seat, then):
    match = rounds(start(FIVE, "box", check_in=True), FAIL, accuse_early={seat: "accuse"})
    assert asked(match)[0] == then


@pytest.mark.parametrize(("deal", "opens"), [(FIVE, True), (SEVEN, False)])
def test_a_chiefs_trapped_card_gives_no_early_accusation(deal, opens):
    match = start(deal, trapper=True)
    names = play(match, FAIL | CHIEFS_FAIL, trap=SPY_CHIEF, accuse_early=EARLY)
    assert (results(match), asked(match)[0]) == (["fail"], "team")
    assert ("accuse_early" in names) is opens
