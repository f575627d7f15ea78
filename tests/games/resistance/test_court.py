"""Avalon's further characters: worked cases."""

from dataclasses import replace

import pytest

from companion.games.resistance import RESISTANCE, RULEBOOK
from companion.games.resistance.claims import judged
from companion.games.resistance.entered_roles import read_marks
from companion.match import Match
from companion.messages import ENGLISH
from companion.narration.speech.prerender import record_of
from companion.script import Claim, Refused
from tests.games.resistance.rounds import R, S, looks, night, pile, play, results, rounds, start
from tests.support.matches import answer, asked, board, secrets, told

COURT = "cleric", "troublemaker", "trickster", "lunatic", "brute", "revealer", "lovers"
PAIR = ["lover", "lover", R, S, S]
PAIR_AND_COMMANDER = ["lover", "lover", "commander", "deep_cover", S]


def dossier(match, seat):
    scene = match._referee.scene
    return RESISTANCE.private(scene.play, scene._still.confided[seat], None)


@pytest.mark.parametrize(
    ("leader", "seen"), [(R, R), (S, S), ("troublemaker", S), ("deep_cover", S), ("commander", R)]
)
def test_the_cleric_alone_learns_the_first_leaders_side(leader, seen):
    rest = [R, R, S] if leader in (S, "deep_cover") else [R, S, S]
    match = start([leader, "cleric", *rest])
    assert [looks(match, seat) for seat in range(1, 6)] == [[], [(1, seen)], [], [], []]
    assert told(match, "look_taken") == []
    cleric, plain = dossier(match, 2), dossier(match, 3)
    said = [ENGLISH.render(line, str) for line in cleric.dossier[1].entries]
    assert said == ["1 leads first: " + ("loyal" if seen == R else "a spy")]
    assert (cleric.peek, len(cleric.dossier)) == (plain.peek, len(plain.dossier))


def test_a_cleric_who_leads_first_learns_nothing():
    assert looks(start(["cleric", R, R, S, S]), 1) == []


def test_the_cleric_is_sure_of_the_leader_unless_a_liar_is_in_play():
    assert start([S, "cleric", R, R, S]).suspicion(2)[0] == 1
    assert 0 < start(["troublemaker", "cleric", R, S, S]).suspicion(2)[0] < 1
    match = start(["trickster", "cleric", R, R, S])
    answer(match, "appear", {1: R})
    assert 0 < match.suspicion(2)[0] < 1


def test_the_night_begins_with_the_cleric_and_ends_with_the_lovers():
    lines = night(10, characters=["commander", *COURT])
    assert lines[:6] == [
        "Make sure that you all know who leads first.",
        "Everyone, close your eyes.",
        "Hold out a fist.",
        "First leader, raise your thumb if you are the Troublemaker, or a spy.",
        "If you are the Trickster, you may keep it down.",
        "If you are the Cleric, open your eyes, and look.",
    ]
    assert lines[-3] == "If you are a Lover, open your eyes, and find each other."


@pytest.mark.parametrize(
    ("target", "wish", "seen"),
    [(1, R, R), (1, S, S), (2, R, S), (3, S, R), (4, R, S)],
)
def test_anyone_is_asked_how_to_appear_and_only_the_trickster_is_heeded(target, wish, seen):
    match = rounds(start(["trickster", "troublemaker", R, S, R], inquisitor=True), {})
    play(match, until="appear", inquire=target)
    answer(match, "appear", {target: wish})
    assert looks(match, 5) == [(target, seen)]


@pytest.mark.parametrize(
    ("roles", "target", "verdicts"),
    [
        ("dealt", 2, [True, False]),
        ("box", 2, [True, False]),
        ("dealt", 1, [False, True]),
        ("box", 1, [None, None]),
    ],
)
def test_a_claim_is_judged_by_what_the_looker_was_shown(roles, target, verdicts):
    deal = ["trickster", "troublemaker", R, S, R]
    match = rounds(start(deal, roles, inquisitor=True), {}, {}, {}, inquire=target, appear=R)
    record = record_of(match._referee)
    options, found = RULEBOOK.options(record.options), []
    for said in (S, R):
        claim = Claim(seat=5, look=1, said=said, after=len(record.events))
        claimed = replace(record, claims=(claim,))
        found += [each.true for each in judged(claimed, options, dict(enumerate(deal, 1)))]
    assert found == verdicts


def test_with_box_roles_the_liars_are_reminded_at_each_look():
    match = rounds(start(["trickster", "troublemaker", R, S, R], "box", inquisitor=True), {})
    play(match, until="look")
    play_now = match._referee.scene.play
    lines = RESISTANCE.lines(play_now.latest, play_now.board.options)
    said = " ".join(ENGLISH.render(line.text, str) for line in lines)
    assert "must show as a spy" in said
    assert "may show either side" in said


def test_a_lunatics_success_is_a_fail_and_no_slip():
    match = rounds(start(["lunatic", R, R, R, S]), *[{1: "success"}] * 3)
    assert results(match) == ["fail"] * 3
    missions = RESISTANCE.debrief.tell(record_of(match._referee)).missions
    assert [(each.saboteurs, each.slips) for each in missions] == [([1], [])] * 3


def test_with_box_roles_a_lunatic_is_trusted_and_never_ruled_out():
    match = rounds(start(["lunatic", R, R, R, "brute"], "box", check_in=True), {1: "success"})
    assert results(match) == ["success"]
    assert match.suspicion()[0] > 0


def test_a_brutes_fail_counts_on_the_first_three_missions_only():
    match = rounds(start(["brute", R, R, R, S]), {}, *[{1: "fail"}] * 4)
    assert results(match) == ["success", "fail", "fail", "success", "success"]
    missions = RESISTANCE.debrief.tell(record_of(match._referee)).missions
    assert [each.slips for each in missions] == [[]] * 5


def test_under_targeting_the_brute_goes_by_the_missions_number():
    match = start(["brute", R, R, R, S], targeting=True)
    answer(match, "mission", {1: 4})
    play(match, {1: "fail"}, until="mission")
    assert pile(match) == ["success"] * 3


@pytest.mark.parametrize(("roles", "seats"), [("dealt", [5]), ("box", [])])
def test_the_revealer_is_shown_once_after_the_second_sabotage(roles, seats):
    match = rounds(start([S, R, R, R, "revealer"], roles), {1: "fail"}, {})
    assert (board(match)["revealed"], told(match, "revealer_shown")) == ([], [])
    rounds(match, {1: "fail"}, {})
    assert (board(match)["revealed"], len(told(match, "revealer_shown"))) == (seats, 1)
    assert (match.suspicion()[4] == 1) == bool(seats)


def test_the_lovers_see_each_other_and_the_commander_sees_no_troublemaker():
    match = start(["lover", "lover", "commander", "troublemaker", S, "brute"])
    assert [secrets(match, seat)["lovers"] for seat in (1, 2, 3)] == [[2], [1], []]
    assert (secrets(match, 1)["character"], secrets(match, 3)["spies"]) == ("lover", [5, 6])


@pytest.mark.parametrize(("named", "winner"), [([2, 1], S), ([1, 3], R), ([3, 4], R)])
@pytest.mark.parametrize("deal", [PAIR, PAIR_AND_COMMANDER])
@pytest.mark.parametrize("roles", ["dealt", "box"])
def test_the_spies_must_name_both_lovers(roles, deal, named, winner):
    match = rounds(start(deal, roles), {}, {}, {})
    [chooser] = asked(match)[1]
    if "commander" in deal:
        answer(match, "quarry", {chooser: "lovers"})
    answer(match, "name_lovers", {chooser: named})
    if roles == "box":
        answer(match, "was_lover", {seat: "yes" if seat < 3 else "no" for seat in named})
    else:
        assert deal[chooser - 1] == S
    reason = "assassination" if winner == S else "missions"
    assert (match.outcome.winner, match.outcome.reason) == (winner, reason)


@pytest.mark.parametrize(("named", "winner"), [(3, S), (1, R)])
def test_the_spies_have_one_shot_if_they_go_for_the_commander(named, winner):
    match = rounds(start(PAIR_AND_COMMANDER), {}, {}, {})
    answer(match, "quarry", {5: "commander"})
    answer(match, "assassinate", {5: named})
    assert match.outcome.winner == winner


def test_marking_the_roles_takes_two_lovers():
    record = record_of(rounds(start(PAIR, "box"), *[{4: "fail"}] * 3)._referee)
    options = RULEBOOK.options(record.options)
    assert read_marks(record, options, [4, 5], {"lover": [1, 2]}) == PAIR
    with pytest.raises(Refused, match="Too many"):
        read_marks(record, options, [4, 5], {"lover": [1, 2, 3]})


@pytest.mark.parametrize("character", COURT)
def test_each_mixes_with_two_mission_cards_and_is_on_the_rules_sheet(character):
    for rival in ("spy_reverser", "resistance_rogue"):
        with pytest.raises(Refused, match="adds a third mission card"):
            Match("resistance", 10, characters=[character, rival])
    with pytest.raises(Refused, match="Hunter for seven or more adds a third"):
        Match("resistance", 10, characters=[character], hunter=True)
    options = RESISTANCE.read_options({"characters": [character], "sergeant": True}, 10)
    titles = [ENGLISH.render(term.title).lower() for term in RESISTANCE.rules(10, options).terms]
    assert character.removesuffix("s") in titles


@pytest.mark.parametrize(("roles", "by_thumb"), [("box", True), ("dealt", False)])
def test_the_first_leader_shows_a_side_to_the_cleric_only_once(roles, by_thumb):
    options = RESISTANCE.read_options({"characters": ["cleric", "trickster"], "roles": roles}, 7)
    lines = RESISTANCE.lines(RESISTANCE.night(7, options), options)
    assert any(str(line.text).startswith("First leader") for line in lines) is by_thumb
