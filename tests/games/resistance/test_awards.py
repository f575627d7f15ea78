"""Every award and turning point, worked out again from what the players of real games did."""

from collections import Counter

from companion.games.resistance.awards import AWARDS, EVERY_AWARD, Story, earned

from companion.games.resistance import RESISTANCE
from companion.games.resistance.modules import MODULES
from companion.games.resistance.options import Options
from companion.games.resistance.record import proposals_in
from companion.narration.speech.prerender import record_of
from companion.script import to_facts
from tests.support.matches import begun
from tests.support.recorded_games import played, recorded_games


def times(award, seat, game):
    """How often that seat did what the award's sentence says."""
    spies, rounds = set(game["spies"]), game["rounds"]
    spy, teams = seat in spies, [team for each in rounds for team in each["proposals"]]
    missions = [each | {"team": each["proposals"][-1]["team"]} for each in rounds if each["result"]]
    went = [each for each in missions if seat in each["team"]]
    led = [team for team in teams if team["leader"] == seat]
    backed = [team for team in teams if seat in team["approve"]]
    opposed = [team for team in teams if seat not in team["approve"]]

    def spies_on(team):
        return len(spies & set(team["team"]))

    return {
        "saboteur": lambda: sum(seat in each["fails"] for each in missions),
        "sharp_eye": lambda: (not spy) * sum(spies_on(team) > 0 for team in opposed),
        "wrong_place": lambda: (not spy) * sum(each["result"] == "fail" for each in went),
        "trusted_spy": lambda: (
            spy * sum(seat in t["team"] and t["leader"] not in spies for t in teams)
        ),
        "lone_voice": lambda: (
            sum(len(team["approve"]) == 1 for team in backed)
            + sum(len(team["approve"]) == game["players"] - 1 for team in opposed)
        ),
        "good_judge": lambda: (not spy) * sum(spies_on(team) == 0 for team in led),
        "sleeper": lambda: spy * sum(seat not in each["fails"] for each in went),
        "too_trusting": lambda: (not spy) * sum(spies_on(team) > 0 for team in backed),
        "at_home": lambda: 0 if went else len(missions),
        "recruiter": lambda: (not spy) * sum(map(spies_on, led)),
        "hard_to_please": lambda: len(opposed),
        "workhorse": lambda: len(went),
        "second_thoughts": lambda: sum(seat not in team["approve"] for team in led),
        "rubber_stamp": lambda: len(backed),
        "popular": lambda: sum(seat in team["team"] for team in teams),
        "last_word": lambda: int(teams[-1]["leader"] == seat),
        "first_word": lambda: int(teams[0]["leader"] == seat),
        "second_word": lambda: int(teams[-2]["leader"] == seat),
    }[award]()


def check_turning_point(turn, game):
    results = [each["result"] for each in game["rounds"]]
    if results[-1] is None:
        assert (turn["mission"], turn["result"]) == (len(results), None)
        return
    leads = [2 * results[:at].count(results[-1]) - at for at in range(len(results) + 1)]
    assert leads[turn["mission"] - 1] == 0
    assert min(leads[turn["mission"] :]) > 0
    mission = game["rounds"][turn["mission"] - 1]
    assert (turn["leader"], turn["failed_by"]) == (
        mission["proposals"][-1]["leader"],
        sorted(mission["fails"]),
    )


def story_of(record, spies):
    proposals = proposals_in(record.events, Options(record.options, MODULES))
    return Story(record.seats, lambda proposal: spies, proposals)


def test_every_award_is_true_of_every_recorded_game():
    given = Counter()
    for number, game in enumerate(recorded_games(), 1):
        record, seats = record_of(played(game, votes="open")), range(1, game["players"] + 1)
        story = story_of(record, frozenset(game["spies"]))
        for name in EVERY_AWARD:
            if award := earned(name, story):
                counts = {seat: times(name, seat, game) for seat in seats}
                assert award.times == max(counts.values()), name
                assert award.seats == tuple(s for s in seats if counts[s] == award.times), name
        steps = [to_facts(step) for step in RESISTANCE.debrief.unmasking(record, number)]
        turned = [step["seat"] for step in steps if step["event"] == "seat_turned"]
        assert turned[-len(game["spies"]) :] == sorted(game["spies"])
        assert sorted(turned) == list(seats)
        turn, *awards = steps[-4:]
        check_turning_point(turn, game)
        for step in awards:
            assert earned(step["award"], story) == (
                step["award"],
                tuple(step["seats"]),
                step["count"],
            )
        given.update(step["award"] for step in awards)
    assert len(AWARDS) >= 12
    assert set(given) >= set(AWARDS)


def test_a_game_of_five_rejections_by_token_still_has_three_awards():
    match = begun(roles="dealt", votes="tokens")
    for leader in range(1, 6):
        match.answer(leader, [leader, leader % 5 + 1])
        match.answer(leader, 0)
    steps = RESISTANCE.debrief.unmasking(record_of(match._referee), 1)
    assert len({step.award for step in steps[-3:]}) == 3
