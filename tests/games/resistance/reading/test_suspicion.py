"""Each seat's chance of being a spy, for the table and for one seat."""

import subprocess
import sys
from random import Random

import pytest

from companion.games.resistance import RESISTANCE, RULEBOOK
from companion.games.resistance.reading.clues import bits
from companion.games.resistance.reading.knowledge import Known
from companion.games.resistance.reading.suspicion import belief
from companion.games.resistance.record import acting_after
from companion.games.resistance.story import spies_among
from companion.match import Match
from companion.script import Refused
from tests.support.matches import answer, begun, board, mission, propose, stacked, vote
from tests.support.records import play_at_random, sample_of_mixes

PLAIN = ["spies", "spies", "resistance", "resistance", "resistance"]
MIXES = 25


def check_in(match, spies):
    answer(match, "side", {s: "spies" if s in spies else "resistance" for s in range(1, 6)})


def test_it_starts_even_rises_with_a_fail_and_follows_an_undo():
    match = begun(deal=PLAIN)
    assert match.suspicion() == pytest.approx([0.4] * 5)
    propose(match, [1, 3])
    vote(match, 5)
    before = match.suspicion()
    answer(match, "card", {1: "fail", 3: "success"})
    after = match.suspicion()
    assert min(after[0], after[2]) > 0.5 > max(after[1], after[3], after[4])
    assert match.suspicion(3)[0] == 1
    match.undo()
    assert match.suspicion() == before


def test_two_fails_from_two_are_proof_with_dealt_roles_or_a_check_in():
    checked = stacked(check_in=True)
    check_in(checked, [1, 2])
    for match in (begun(deal=PLAIN), checked):
        mission(match, fails=2)
        assert match.suspicion() == [1, 1, 0, 0, 0]


def test_with_unchecked_roles_a_slip_is_possible_but_no_behaviour_outweighs_the_cards():
    match = begun(votes="open")
    mission(match, fails=2)
    for _ in range(2):
        for _ in range(4):
            propose(match, [3, 4, 5][: board(match)["team_sizes"][board(match)["mission"] - 1]])
            vote(match, 0)
        mission(match)
        chances = match.suspicion()
        assert all(0.95 < each < 1 for each in chances[:2])
        assert all(0 < each < 0.05 for each in chances[2:])


def test_more_fails_than_there_are_spies_still_add_up():
    match = begun()
    mission(match, fails=2, team=[4, 5])
    mission(match, fails=3, team=[1, 2, 3])
    assert sum(match.suspicion()) == pytest.approx(2)
    assert all(0 < each < 1 for each in match.suspicion(1))


def test_a_seat_knows_the_side_that_it_checked_in_with_and_not_one_from_a_misdeal():
    match = stacked(check_in=True)
    check_in(match, [3])
    assert match.suspicion(3) == pytest.approx([0.4] * 5)
    check_in(match, [1, 2])
    assert match.suspicion(3) == pytest.approx([0.5, 0.5, 0, 0.5, 0.5])
    assert match.suspicion(1) == pytest.approx([1, 0.25, 0.25, 0.25, 0.25])


def test_what_the_night_showed_is_certain_and_no_more():
    good, evil = ["commander", "body_guard"], ["false_commander", "deep_cover", "blind_spy"]
    match = begun(7, deal=[*good, *evil, "resistance", "resistance"])
    third = 1 / 3
    assert match.suspicion(1) == pytest.approx([0, 0.25, 1, 0.25, 1, 0.25, 0.25])
    assert match.suspicion(2) == pytest.approx([0.5, 0, 0.5, 0.5, 0.5, 0.5, 0.5])
    assert match.suspicion(3) == pytest.approx([0.2, 0.2, 1, 1, 0.2, 0.2, 0.2])
    assert match.suspicion(5) == pytest.approx([third] * 4 + [1, third, third])
    mission(match, team=[6, 7])
    assert match.suspicion(2)[0] + match.suspicion(2)[2] == pytest.approx(1)


def test_votes_count_only_where_they_were_shown():
    def after(votes, approving):
        match = begun(deal=PLAIN, votes=votes)
        propose(match, [1, 2])
        answer(match, "vote", {s: "approve" if s in approving else "reject" for s in range(1, 6)})
        return match.suspicion(), match.suspicion(5)

    assert after("anonymous", {1, 3}) == after("anonymous", {1, 4})
    assert after("open", {1, 3}) != after("open", {1, 4})


@pytest.mark.slow
def test_in_any_mix_it_adds_up_and_no_viewer_rules_out_the_truth():
    dice, looks = Random(0), 0
    for setup in dice.sample(sample_of_mixes(RESISTANCE), MIXES):
        options, players = RULEBOOK.options(setup.options), setup.players
        for referee in play_at_random(setup, seed=0).play():
            scene = referee.scene
            looking = scene.play.asking == "look"
            if scene.progress.answers_in or not (looking or dice.random() < 0.05):
                continue
            seat = scene.play.board.looking.looker if looking else dice.randint(1, players)
            for viewer in (None, seat):
                chances = scene.suspicion(viewer, referee.answers_of(viewer))
                assert sum(chances) == pytest.approx(scene.play.board.spy_count)
                if options.roles == "box" and not options.checks_in:
                    assert all(0 < each < 1 for each in chances)
            if options.roles == "dealt":
                (roles,) = (t.event["roles"] for t in referee.steps[0].told if "roles" in t.event)
                deal = dict(enumerate(roles, 1))
                spies = spies_among(deal, acting_after(scene.play.events, options), options)
                known = Known(seat, scene._still.confided[seat])
                assert belief(players, options, scene.play.events, known).get(bits(spies))
                assert chances[seat - 1] == (seat in spies)
                liars = {"troublemaker", "trickster"} & set(options.characters)
                if looking and scene.play.board.looking.what == "side" and not liars:
                    target, looks = scene.play.board.looking.target, looks + 1
                    assert chances[target - 1] == (target in spies)
    assert looks


def test_other_games_and_seats_are_refused():
    with pytest.raises(Refused, match="no spies"):
        Match("exploit", 4).suspicion()
    with pytest.raises(Refused, match="no seat 6"):
        begun().suspicion(6)


def test_a_start_does_not_import_the_model():
    code = "import sys, companion.cli.application; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "companion.games.resistance.rulebook" in imported
    assert "companion.games.resistance.reading.weights" not in imported
