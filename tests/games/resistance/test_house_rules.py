"""Each house rule, and the order of the plot cards, in worked cases."""

import pytest

from companion.games.resistance import RESISTANCE
from companion.games.resistance.modules.plots.cards import Plot
from companion.games.resistance.modules.plots.moments import named
from companion.match import Match
from companion.messages import ENGLISH
from companion.script import Refused
from tests.games.resistance.rounds import R, S, play, start
from tests.support.matches import answer, asked, begun, board, propose, told, vote


def reject(match, teams):
    for _ in range(teams):
        propose(match)
        vote(match, 0)


def taught(**options):
    options = RESISTANCE.read_options(options, 7)
    lines = [
        line for step in RESISTANCE.lesson(7, options) for line in RESISTANCE.lines(step, options)
    ]
    texts = [line.text for line in lines]
    texts += [term.explanation for term in RESISTANCE.rules(7, options).terms]
    return " ".join(map(ENGLISH.render, texts))


def test_the_fifth_team_goes_with_no_vote_and_no_confidence_cannot_stop_it():
    match = begun(5, deck=["no_confidence", "close_eye"], fifth_team="goes")
    answer(match, "give_plot", {1: 3})
    reject(match, 4)
    propose(match, [4, 5])
    answer(match, "card", {4: "success", 5: "success"})
    assert (len(told(match, "vote_counted")), len(told(match, "team_sent"))) == (4, 1)
    assert (board(match)["results"][0], board(match)["rejections"]) == ("success", 0)
    assert board(match)["plots"] == [{"seat": 3, "plot": "no_confidence"}]


@pytest.mark.parametrize(("rule", "rejected"), [("vote", 4), ("goes", 3)])
def test_every_other_team_is_voted_on(rule, rejected):
    match = begun(5, fifth_team=rule)
    reject(match, rejected)
    propose(match)
    assert asked(match)[0] == "vote"


@pytest.mark.parametrize(("rule", "warned"), [("vote", True), ("goes", False)])
def test_five_rejections_are_taught_only_where_they_can_happen(rule, warned):
    words = taught(fifth_team=rule)
    assert ("five teams in a row" in words, "fifth rejection" in words) == (warned, warned)
    assert ("without a vote" in words) != warned


@pytest.mark.parametrize(
    ("inquisitor", "early", "uses"),
    [(True, True, [1, 2, 3, 4]), (True, False, [2, 3, 4]), (False, True, [])],
)
def test_the_early_inquisitor_is_also_used_after_the_first_mission(inquisitor, early, uses):
    options = {"inquisitor": inquisitor, "early_inquisitor": early}
    match = start([R, S, R, S, R], **options)
    cards = enumerate(["success", "fail", "success", "fail", "success"], 1)
    assert [at for at, card in cards if "inquire" in play(match, {2: card})] == uses
    titles = map(ENGLISH.render, RESISTANCE.in_play(RESISTANCE.read_options(options, 5)))
    assert ("Early Inquisitor" in titles) == ("first four" in taught(**options)) == (1 in uses)


def test_going_round_starts_from_the_leader_and_casts_no_vote():
    match = begun(5, going_round=True, first_leader=4)
    propose(match)
    for seat in (4, 5, 1, 2, 3):
        assert asked(match) == ("has_floor", [seat])
        match.answer(seat, "pass")
    assert asked(match) == ("vote", [1, 2, 3, 4, 5])
    assert board(match)["waiting_for"] == [1, 2, 3, 4, 5]


def test_take_responsibility_is_not_wasted_when_it_is_drawn_first():
    match = Match("resistance", 7, seed=82, plots=True, first_leader=1)
    answer(match, "ready", dict.fromkeys(range(1, 8), "ready"))
    first, second = board(match)["drawn"]
    assert (first, list(match.prompt(1).options)) == ("take_responsibility", [first, second])
    answer(match, "next_plot", {1: second})
    answer(match, "give_plot", {1: 2})
    answer(match, "give_plot", {1: 3})
    answer(match, "take_from", {3: 2})
    assert board(match)["plots"] == [{"seat": 3, "plot": second}]
    assert told(match, "plot_discarded") == []


def test_avalons_plots_keep_their_own_stops():
    options = RESISTANCE.read_options({"plots": True, "avalon_names": True}, 7)
    words = ENGLISH.themed(RESISTANCE.theme(options))
    said = [
        words.render(named(plot)) for plot in (Plot.OPINION_MAKER, Plot.OVERHEARD, Plot.CLOSE_EYE)
    ]
    assert said == ["Charge!", "Are You the One?", "Ambush."]


def test_the_order_is_asked_only_between_kinds_and_can_be_taken_back():
    match = begun(9, deck=["close_eye", "spotlight", "close_eye"])
    with pytest.raises(Refused):
        match.answer(1, "open_up")
    answer(match, "next_plot", {1: "close_eye"})
    match.undo()
    answer(match, "next_plot", {1: "spotlight"})
    for seat in (2, 3, 4):
        answer(match, "give_plot", {1: seat})
    assert [each["plot"] for each in board(match)["plots"]] == ["spotlight", *["close_eye"] * 2]


def test_the_lobby_calls_a_house_rule_idle_only_when_it_is():
    def advice(**chosen):
        return [str(each) for each in RESISTANCE.advice(7, RESISTANCE.read_options(chosen, 7))]

    rules = {"fifth_team": "goes", "early_inquisitor": True, "first_lead": "next"}
    assert advice(**rules, inquisitor=True, from_memory=True) == []
    assert advice(**rules) == ["Early Inquisitor does nothing here."]
