"""What a stand-in chooses and says, and what it may not know."""

import re
from collections import Counter
from random import Random

import pytest

from companion.games.resistance import RESISTANCE
from companion.games.resistance.modules import MODULES
from companion.match import Match
from companion.match.referee import Setup
from companion.script import Refused
from tests.support.matches import answer, asked, begun, mission, propose, vote
from tests.support.records import play_out
from tests.support.twins import resistance as twins

PLAIN = ["spies", "spies", "resistance", "resistance", "resistance"]
LED = ["spies", "spies", "commander", "resistance", "resistance"]
FIVE = ["commander", "body_guard", "false_commander", "deep_cover", "blind_spy"]
TEMPERAMENTS = list(RESISTANCE.stand_in.temperaments)


def decisions(match, seat, temperament=None, times=40):
    scene = match._referee.scene
    return [scene.suggest(seat, temperament, Random(seed)) for seed in range(times)]


def answers(match, seat, temperament=None):
    return Counter(str(each.answer) for each in decisions(match, seat, temperament))


def game_of(players, seed, **options):
    def choose(seat, scene, dice):
        return scene.suggest(seat, TEMPERAMENTS[seat % 4], dice).answer

    setup = Setup.read(RESISTANCE, players, {"roles": "dealt"} | options)
    return play_out(setup, seed, choose)[0]


def prompts_in(record):
    """The scene at each new prompt."""
    return [each.scene for each in record.play() if not each.scene.progress.answers_in]


def test_suggestions_play_a_whole_game_repeat_and_disturb_nothing():
    options = {"seed": 3, "roles": "dealt", "characters": FIVE}
    match, again, unasked = (Match("resistance", 7, **options) for _ in range(3))
    while not match.outcome:
        for seat in asked(match)[1]:
            choice = match.suggest(seat)
            assert choice == match.suggest(seat) == again.suggest(seat)
            for each in (match, again, unasked):
                each.answer(seat, choice)
    assert match._referee.steps == unasked._referee.steps


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"roles": "box"}, "roles on screens"),
        ({"votes": "tokens"}, "no hand"),
        ({"plots": True}, "The Plot Thickens"),
        ({"blind_spies": True}, "Blind Spies"),
        ({"characters": ["commander", "spy_reverser"]}, "Spy Reverser"),
    ],
)
def test_other_options_are_refused_with_the_reason(options, why):
    with pytest.raises(Refused, match=why):
        Match("resistance", 7, **{"roles": "dealt"} | options).suggest(1)


def test_every_other_module_is_refused():
    plain = {"check_in", "night", "avalon_names"}
    usual = RESISTANCE.read_options({"roles": "dealt"}, 7)
    switches = {name for name, value in usual.items() if value is False} - plain
    for name in switches & {module.name for module in MODULES}:
        assert list(RESISTANCE.stand_in.objections(7, usual | {name: True})), name
    assert not list(RESISTANCE.stand_in.objections(7, usual | dict.fromkeys(plain, True)))


def test_there_is_no_suggestion_without_a_prompt_or_in_another_game():
    with pytest.raises(Refused, match="nothing to answer"):
        begun(deal=PLAIN).suggest(2)
    with pytest.raises(Refused, match="no stand-ins"):
        Match("exploit", 4).suggest(1)


def test_the_loyal_approve_a_fifth_team_and_never_play_fail():
    match = begun(deal=LED)
    for _ in range(4):
        propose(match, [1, 2])
        vote(match, 0)
    propose(match, [1, 3])
    assert all(answers(match, s, t).keys() == {"approve"} for s in (3, 4) for t in TEMPERAMENTS)
    vote(match, 5)
    assert answers(match, 3).keys() == {"success"}


def test_a_loyal_one_keeps_a_proven_spy_off_the_team():
    match = begun(deal=["spies", "resistance", "resistance", "resistance", "spies"])
    mission(match, fails=1, team=[1, 2])
    assert all(1 not in each.answer for each in decisions(match, 2))
    propose(match, [2, 3, 4])
    vote(match, 0)
    propose(match, [1, 2, 3])
    assert answers(match, 2, "trusting").keys() == {"reject"}


def test_of_two_spies_only_one_fails_and_it_sometimes_holds_back():
    match = begun(deal=PLAIN)
    propose(match, [1, 2])
    vote(match, 5)
    assert answers(match, 2).keys() == {"success"}
    assert 0 < answers(match, 1, "bold")["success"] < answers(match, 1, "wary")["success"] < 40


@pytest.mark.parametrize("fails", [0, 1])
def test_at_match_point_a_spy_backs_its_own_side_and_fails(fails):
    match = begun(deal=PLAIN, votes="open")
    mission(match, fails)
    mission(match, fails)
    propose(match, [3, 4])
    assert answers(match, 1).keys() == {"reject"}
    vote(match, 0)
    propose(match, [1, 2])
    assert answers(match, 1).keys() == {"approve"}
    vote(match, 5)
    assert all(answers(match, s, t).keys() == {"fail"} for s in (1, 2) for t in TEMPERAMENTS)


def test_the_commander_hides_until_the_spies_could_win():
    match = begun(deal=LED, first_leader=3)
    assert {bool({1, 2} & {*each.answer}) for each in decisions(match, 3)} == {True, False}
    match = begun(deal=LED)
    mission(match, fails=1, team=[1, 4])
    mission(match, fails=1, team=[1, 4, 5])
    assert not any({1, 2} & {*each.answer} for each in decisions(match, 3))


def test_the_assassin_names_whoever_seemed_to_know():
    match = begun(deal=LED, votes="open")
    for team in ([1, 5], [2, 4, 5], [1, 5]):
        propose(match, team)
        answer(match, "vote", {s: "reject" if s == 4 else "approve" for s in range(1, 6)})
        answer(match, "card", dict.fromkeys(team, "success"))
    name, (assassin,) = asked(match)
    assert (name, answers(match, assassin).keys()) == ("assassinate", {"4"})


def test_temperaments_differ_in_their_votes_and_in_how_much_they_say():
    match = begun(deal=PLAIN, votes="open")
    propose(match, [1, 3])
    approvals = [answers(match, 4, each)["approve"] for each in ("wary", "steady", "trusting")]
    assert approvals == sorted(set(approvals))
    said = [sum(bool(d.reason) for d in decisions(match, 3, each)) for each in ("wary", "bold")]
    assert 0 < said[0] < said[1] < 40


@pytest.mark.parametrize("votes", ["anonymous", "open"])
@pytest.mark.parametrize(("players", "characters"), [(5, []), (7, FIVE)])
def test_twins_get_the_same_choices_and_either_side_the_same_words(players, characters, votes):
    record, compared = game_of(players, 1, votes=votes, characters=characters), Counter()
    ways = twins.another_deal, twins.other_characters, twins.other_voters, twins.other_saboteurs
    for twin in filter(None, (vary(record, Random(0)) for vary in ways)):
        for at, pair in enumerate(zip(prompts_in(record), prompts_in(twin.record), strict=True)):
            for seat in range(1, players + 1):
                if not all(scene.prompt(seat) for scene in pair):
                    continue
                one, two = (scene.suggest(seat, "bold", Random(at)) for scene in pair)
                if seat not in twin.owed or one.answer == two.answer:
                    assert one == two
                    compared[seat in twin.owed, bool(one.reason)] += 1
    assert compared[False, True]
    assert compared[True, True] or votes == "anonymous"


def is_true(reason, seat, team, scene):
    """Checked from its English, against the API's own events."""
    ended = [each for each in scene.events() if each["event"] == "mission_ended"]
    lost = [each for each in ended if each["result"] == "fail"]
    named = [int(number) for number in re.findall(r"[Ss]eat (\d+)", reason)]
    went = [each for each in ended if named and named[0] in each["team"]]
    on_both = len(lost) == 2 and all(each in went for each in lost)
    words = ["one", "two", "three", "four"]
    results = {words[each["mission"] - 1]: each["result"] for each in went}
    if found := re.search(r"on mission (\w+), and it (succeeded|was sabotaged)", reason):
        wanted = "success" if found[2] == "succeeded" else "fail"
        return named[0] in team and results[found[1]] == wanted
    checks = {
        "No mission has been played": not ended,
        "has a clean record": not ended,
        "I left out": on_both and named[0] not in team,
        "was on both": on_both and named[0] in team,
        "has not been on a mission": not went,
        "has been on a mission before": went,
        "The same team": any(e["team"] == list(team) and e not in lost for e in ended),
        "Nobody on the team": not any({*team} & {*each["team"]} for each in lost),
        "fifth team": scene.play.board.rejections == 4,
        "I was picked": seat in team,
        "I was left off": seat not in team,
    }
    return next(true for phrase, true in checks.items() if phrase in reason)


def test_reasons_are_true_always_come_with_a_team_and_never_with_an_anonymous_vote():
    heard = set()
    for seed, votes in enumerate(["anonymous", *["open"] * 8]):
        for at, scene in enumerate(prompts_in(game_of(5, seed, votes=votes))):
            for seat in filter(scene.prompt, range(1, 6)):
                decision = scene.suggest(seat, "bold", Random(f"{at} {seat}"))
                leads = scene.play.asking == "team"
                if not decision.reason:
                    assert not leads
                    continue
                assert leads or (scene.play.asking, votes) == ("vote", "open")
                team = decision.answer if leads else scene.play.board.team
                assert is_true(str(decision.reason), seat, team, scene), str(decision.reason)
                heard.add(decision.reason.text)
    assert len(heard) >= 11
