"""Each plot card, and how the cards meet each other and the base game."""

from collections import Counter

import pytest

from companion.games.resistance.modules.plots.cards import deck_for
from companion.script import Outcome, Refused
from tests.support.matches import answer, asked, begun, board, mission, propose, secrets, told, vote

DEAL = ["resistance", "spies", "resistance", "spies", "resistance", "spies", "resistance"]


def given(*gifts, players=7, then=(), **options):
    """Seat 1 has drawn these (card, seat) pairs and given them."""
    match = begun(players, deck=[*(plot for plot, _ in gifts), *then], **options)
    for plot, seat in gifts:
        if asked(match)[0] == "next_plot":
            match.answer(1, plot)
        answer(match, "give_plot", {1: seat})
    return match


def held(match):
    return sorted((each["seat"], each["plot"]) for each in board(match)["plots"])


def looks(match):
    seats = [None, *range(1, board(match)["players"] + 1)]
    seen = {seat: secrets(match, seat).get("looks", []) for seat in seats}
    return {seat: [(e["seat"], e["saw"]) for e in each] for seat, each in seen.items() if each}


def approve(match, team=None):
    propose(match, team)
    vote(match, board(match)["players"])


def reject(match):
    propose(match)
    vote(match, 0)


def test_the_decks_hold_what_the_box_does():
    small = Counter(
        strong_leader=2, no_confidence=1, close_eye=2, opinion_maker=1, take_responsibility=1
    )
    extra = Counter(no_confidence=2, opinion_maker=1, overheard=2)
    extra.update(["spotlight", "open_up", "establish_confidence"])
    assert [deck_for(players) for players in range(5, 11)] == [small] * 2 + [small + extra] * 4


@pytest.mark.parametrize(("players", "cards"), [(5, 1), (6, 1), (7, 2), (8, 2), (9, 3), (10, 3)])
def test_the_leader_draws_by_the_player_count_and_cannot_keep_a_card(players, cards):
    match = begun(players, deck=["close_eye"])
    assert len(board(match)["drawn"]) == cards
    with pytest.raises(Refused):
        match.answer(1, 1)


def test_a_new_round_draws_but_a_rejection_does_not_and_a_kind_is_explained_once():
    match = given(("close_eye", 5), players=5, then=["close_eye"])
    reject(match)
    assert asked(match) == ("team", [2])
    mission(match)
    answer(match, "close_eye", {5: "pass"})
    assert asked(match) == ("give_plot", [3])
    assert [event["new"] for event in told(match, "plot_drawn")] == [True, False]


def test_strong_leader_keeps_the_vote_track_and_rotation_goes_on_from_the_new_leader():
    match = given(("strong_leader", 4), players=5)
    reject(match)
    answer(match, "strong_leader", {4: "play"})
    assert (asked(match), board(match)["rejections"], held(match)) == (("team", [4]), 1, [])
    reject(match)
    assert asked(match) == ("team", [5])


def test_strong_leader_before_a_draw_takes_the_draw():
    match = given(("strong_leader", 4), players=5)
    mission(match)
    answer(match, "strong_leader", {4: "play"})
    assert asked(match) == ("give_plot", [4])


def test_rival_strong_leaders_go_clockwise_and_the_second_waits_for_a_vote():
    match = given(("strong_leader", 2), ("strong_leader", 5))
    reject(match)
    answer(match, "strong_leader", {5: "pass"})
    reject(match)
    answer(match, "strong_leader", {2: "play", 5: "play"})
    assert (asked(match), held(match)) == (("team", [5]), [(2, "strong_leader")])
    reject(match)
    assert asked(match) == ("strong_leader", [2])


def test_no_confidence_rejects_an_approved_team_and_only_the_first_clockwise_is_spent():
    match = given(("no_confidence", 2), ("no_confidence", 6))
    reject(match)
    reject(match)
    approve(match)
    assert board(match)["window"]
    answer(match, "no_confidence", {2: "play", 6: "play"})
    assert (asked(match), board(match)["rejections"]) == (("team", [4]), 3)
    assert held(match) == [(2, "no_confidence")]


@pytest.mark.parametrize(
    ("choice", "outcome"), [("play", Outcome("spies", "rejections")), ("pass", None)]
)
def test_no_confidence_on_a_fifth_proposal_wins_for_the_spies(choice, outcome):
    match = given(("no_confidence", 3), players=5)
    for _ in range(4):
        reject(match)
    approve(match)
    answer(match, "no_confidence", {3: choice})
    assert match.outcome == outcome


def test_two_opinion_makers_reveal_together_before_the_rest_at_every_vote():
    match = given(("opinion_maker", 3), ("opinion_maker", 6))
    for votes_held in range(2):
        propose(match)
        assert asked(match) == ("vote", [3, 6])
        match.answer(3, "approve")
        assert len(told(match, "opinions_given")) == votes_held
        match.answer(6, "reject")
        opinions = told(match, "opinions_given")[votes_held]
        assert (opinions["approving"], opinions["rejecting"]) == ([3], [6])
        answer(match, "vote", dict.fromkeys([1, 2, 4, 5, 7], "reject"))
        assert board(match)["last_vote"] == {"approve": 1, "reject": 6}


def test_with_tokens_an_opinion_maker_enters_nothing_and_no_confidence_still_works():
    match = given(("opinion_maker", 3), ("no_confidence", 4), votes="tokens")
    propose(match)
    answer(match, "tally", {1: 7})
    answer(match, "no_confidence", {4: "play"})
    assert board(match)["rejections"] == 1


def test_take_responsibility_takes_a_card_and_the_duty_with_it():
    match = given(("opinion_maker", 3), ("take_responsibility", 5))
    assert match.prompt(5).options == [3]
    answer(match, "take_from", {5: 3})
    propose(match)
    assert (held(match), asked(match)) == ([(5, "opinion_maker")], ("vote", [5]))


def test_take_responsibility_chooses_among_a_players_cards():
    match = given(("close_eye", 3), ("spotlight", 3), ("take_responsibility", 5), players=9)
    answer(match, "take_from", {5: 3})
    answer(match, "take_plot", {5: "spotlight"})
    assert held(match) == [(3, "close_eye"), (5, "spotlight")]


def test_take_responsibility_is_discarded_when_nobody_else_has_a_card():
    match = given(("close_eye", 5), ("take_responsibility", 5))
    assert (asked(match), held(match)) == (("team", [1]), [(5, "close_eye")])
    assert told(match, "plot_discarded")


@pytest.mark.parametrize(("seat", "counts_as"), [(2, "fail"), (3, "success")])
def test_the_spotlight_shows_a_card_as_it_counts_before_the_rest_play(seat, counts_as):
    match = given(("spotlight", 5), ("no_confidence", 6), deal=DEAL)
    approve(match, [seat, 5])
    answer(match, "no_confidence", {6: "pass"})
    answer(match, "spotlight", {5: "play"})
    assert match.prompt(5).options == [seat]
    answer(match, "expose", {5: seat})
    answer(match, "card", {seat: "fail"})
    assert [(e["seat"], e["card"]) for e in told(match, "card_shown")] == [(seat, counts_as)]
    answer(match, "card", {5: "success"})
    assert board(match)["results"][0] == counts_as


def test_close_eye_cannot_look_at_a_card_in_the_spotlight():
    match = given(("spotlight", 5), ("close_eye", 6))
    approve(match)
    answer(match, "spotlight", {5: "play"})
    answer(match, "expose", {5: 1})
    answer(match, "card", {1: "success"})
    answer(match, "card", {2: "success"})
    answer(match, "close_eye", {6: "play"})
    assert match.prompt(6).options == [2]


def test_close_eyes_see_different_cards_as_they_count_before_the_result():
    match = given(("close_eye", 5), ("close_eye", 7), deal=DEAL)
    mission(match, fails=2, team=[2, 3])
    answer(match, "close_eye", {7: "play", 5: "play"})
    answer(match, "inspect", {5: 3})
    answer(match, "look", {5: "done"})
    assert match.prompt(7).options == [2]
    answer(match, "inspect", {7: 2})
    assert (match.prompt(7).glimpse, board(match)["results"][0]) == ("Fail", None)
    answer(match, "look", {7: "done"})
    assert looks(match) == {5: [(3, "success")], 7: [(2, "fail")]}
    assert (board(match)["results"][0], held(match)) == ("fail", [])


def test_a_close_eye_left_with_no_card_to_look_at_is_kept():
    match = given(("close_eye", 2), ("close_eye", 3))
    mission(match, team=[1, 3])
    answer(match, "close_eye", {2: "play", 3: "play"})
    answer(match, "inspect", {2: 1})
    answer(match, "look", {2: "done"})
    assert (board(match)["results"][0], held(match)) == ("success", [(3, "close_eye")])


def test_overheard_conversation_shows_a_neighbours_side_and_cannot_be_undone():
    match = given(("overheard", 7), deal=DEAL)
    assert match.prompt(7).options == [1, 6]
    answer(match, "overhear", {7: 6})
    assert looks(match) == {7: [(6, "spies")]}
    with pytest.raises(Refused):
        match.undo()


def test_open_up_shows_its_holders_side_to_a_player_they_choose():
    match = given(("open_up", 4), deal=DEAL)
    assert match.prompt(4).options == [1, 2, 3, 5, 6, 7]
    answer(match, "show_side", {4: 1})
    assert looks(match) == {1: [(4, "spies")]}


def test_establish_confidence_is_not_given_and_shows_the_leaders_side():
    match = begun(7, deck=["establish_confidence", "close_eye"], deal=DEAL)
    answer(match, "next_plot", {1: "establish_confidence"})
    answer(match, "show_side", {1: 6})
    answer(match, "look", {6: "done"})
    assert (looks(match), board(match)["drawn"]) == ({6: [(1, "resistance")]}, ["close_eye"])


def test_with_box_roles_the_real_card_is_shown_and_the_game_waits():
    match = given(("open_up", 4))
    answer(match, "show_side", {4: 2})
    assert board(match)["looking"] == {"looker": 2, "target": 4, "what": "role card"}
    assert (asked(match), match.prompt(2).glimpse, looks(match)) == (("look", [2]), None, {})
