"""Every card, line and turning point, worked out again from what the players of real games did."""

from collections import Counter

import pytest

from companion.games.resistance import RESISTANCE, events
from companion.games.resistance.board import Tally
from companion.games.resistance.debrief import story_of
from companion.games.resistance.feats import LINES
from companion.games.resistance.modules import MODULES
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card
from companion.games.resistance.report import report
from companion.games.resistance.unmasking import ClaimsJudged, SeatTurned, TurningPoint, unmasking
from companion.script import Outcome, Record
from companion.script.debrief import Reader
from hardware.display.slides import slides
from tests.support.recorded_endings import add_talk, deal_of, marks_for, replay, seats_of, table_of
from tests.support.recorded_games import recorded_games
from tests.support.tables import end_pauses

pytestmark = pytest.mark.slow


class Reading:
    """One game, read straight from the file. A third have no marks, and half have open votes."""

    def __init__(self, game, number):
        self.game, self.open, self.spies = game, number % 2, set(game["spies"])
        self.marks = marks_for(game) if number % 3 else {}
        self.loyal = set(seats_of(game)) - self.spies
        self.teams = [
            team
            | {"mission": mission, "fifth": at == 4, "spies": self.spies & set(team["team"])}
            | {"result": team["approved"] and each["result"]}
            | {"fails": each["fails"] if team["approved"] else []}
            for mission, each in enumerate(game["rounds"], 1)
            for at, team in enumerate(each["proposals"])
        ]
        self.missions = [team for team in self.teams if team["result"]]

    def events(self):
        """As the rules tell them. Playing every game would take a minute."""
        game, players = self.game, self.game["players"]
        yield events.SpiesChosen(frozenset(self.spies), {}, tuple(deal_of(game, False)))
        for each in self.teams:
            team, ayes = tuple(sorted(each["team"])), tuple(each["approve"])
            yield events.TeamProposed(each["mission"], each["leader"], team)
            tally = Tally(len(ayes), players - len(ayes), ayes if self.open else None)
            yield events.VoteCounted(tally, each["approved"])
            if each["result"]:
                yield events.CardsPlayed(tuple(sorted(each["fails"])))
                fails = len(each["fails"])
                yield events.MissionEnded(each["mission"], team, fails, Card(each["result"]))

    def story(self):
        game = self.game
        options = RESISTANCE.read_options({"roles": "dealt"}, game["players"])
        log, outcome = [(e, None) for e in self.events()], Outcome(game["winner"], game["reason"])
        record = Record(game["players"], options, outcome, True, log, suspects=self.marks)
        return story_of(record, Options(options, MODULES))

    def calls(self, seat):
        return [
            (t["mission"], seat in t["approve"], (seat in t["approve"]) == (not t["spies"]))
            for t in self.teams
            if not t["fifth"]
        ]

    def fooled(self, seat, spy):
        if seat in self.marks:
            return spy not in self.marks[seat]
        return any(
            (t["leader"] == seat and spy in t["team"])
            or (self.open and seat in t["approve"] and t["result"] == "fail" and spy in t["fails"])
            for t in self.teams
        )

    def dupes(self, spy):
        return [seat for seat in sorted(self.loyal) if self.fooled(seat, spy)]

    def sank(self, seat):
        return [m["mission"] for m in self.missions if m["result"] == "fail" and seat in m["fails"]]

    def invitations(self, seat):
        return [t for t in self.teams if seat in t["team"] and t["leader"] in self.loyal]

    def is_true(self, name, number, seat):
        """Whether the line's sentence is."""
        spy, marks, sank = seat in self.spies, self.marks.get(seat, set()), self.sank(seat)
        went = [each for each in self.missions if seat in each["team"]]
        led = [each for each in self.teams if each["leader"] == seat]
        accusers = [each for each in self.loyal if seat in self.marks.get(each, ())]
        results, picked = [m["result"] for m in went], any(seat in t["team"] for t in self.teams)
        failed = [each["mission"] for each in went if seat in each["fails"]]
        ayes = [(seat in t["approve"], len(t["approve"])) for t in self.teams]
        return {
            "found_all": lambda: not spy and marks == self.spies,
            "found_some": lambda: not spy and len(marks & self.spies) == number,
            "found_none": lambda: not spy and marks and not marks & self.spies,
            "scapegoat": lambda: not spy and len(accusers) > 1,
            "right_votes": lambda: self.open and sum(c[2] for c in self.calls(seat)) == number,
            "surrounded": lambda: any({*m["team"]} - self.spies == {seat} for m in went),
            "betrayed": lambda: not spy and results.count("fail") == number,
            "good_judge": lambda: led and not any(t["spies"] for t in led),
            "recruiter": lambda: len({s for t in led for s in t["spies"]}) == number,
            "bad_company": lambda: not spy and any(m["spies"] for m in went),
            "wasted": lambda: not spy and not went,
            "fooled": lambda: spy and len(self.dupes(seat)) == number,
            "unsuspected": lambda: spy and self.marks and not accusers,
            "transparent": lambda: spy and not self.dupes(seat),
            "asked_back": lambda: any(t["mission"] > sank[0] for t in self.invitations(seat)),
            "patient": lambda: sank and seat not in went[0]["fails"],
            "wrecker": lambda: len(sank) == number,
            "sleeper": lambda: spy and went and not any(seat in m["fails"] for m in went),
            "shut_out": lambda: spy and not went,
            "sank": lambda: number in sank,
            "lone_voice": lambda: (
                self.open and {(True, 1), (False, self.game["players"] - 1)} & set(ayes)
            ),
            "second_thoughts": lambda: self.open and any(seat not in t["approve"] for t in led),
            "agreeable": lambda: self.open and all(yes for yes, _ in ayes),
            "ever_present": lambda: went == self.missions,
            "spotless": lambda: set(results) == {"success"} and not failed,
            "overruled": lambda: led and not any(t["approved"] for t in led),
            "unasked": lambda: not picked,
            "unsent": lambda: picked and not went,
            "delivered": lambda: (
                number not in failed
                and (number, "success") in [(m["mission"], m["result"]) for m in went]
            ),
            "in_vain": lambda: failed and not sank,
            "mixed": lambda: "success" in results,
            "empty_handed": lambda: set(results) == {"fail"},
        }[name]()

    def had_that_moment(self, text, seat):
        """Whether the mission that it names bears it out."""
        mission = int(next(filter(str.isdigit, text)))
        tests = {
            "Your vote stopped": lambda t: (
                (t["spies"] and seat not in t["approve"] and not t["approved"])
                and 2 * (len(t["approve"]) + 1) > self.game["players"]
            ),
            "You chose the team that": lambda t: (t["leader"], t["result"]) == (seat, "success"),
            "You voted against": lambda t: t["result"] == "fail" and seat not in t["approve"],
            "You helped": lambda t: t["result"] == "success" and seat in t["team"],
            "Your team": lambda t: t["leader"] == seat and not t["spies"],
            "You were right": lambda t: t["spies"] and seat not in t["approve"],
            "A loyal leader": lambda t: t["leader"] in self.loyal and seat in t["fails"],
            "You chose the team for": lambda t: (t["leader"], t["result"]) == (seat, "fail"),
            "You went": lambda t: t["result"] == "success" and seat in {*t["team"]} - {*t["fails"]},
        }
        (test,) = (test for opening, test in tests.items() if text.startswith(opening))
        return any(test(team) for team in self.teams if team["mission"] == mission)

    def turning_point(self, looked):
        """From each seat's chances: the mission, and who moved most the winners' way."""
        way = {s: 1 if s in self.spies else -1 for s in looked}
        way = way if self.game["winner"] == "resistance" else {s: -w for s, w in way.items()}
        moves = [
            {s: way[s] * (looked[s][at] - looked[s][at - 1]) for s in sorted(looked)}
            for at in range(1, len(self.missions))
        ]
        best = max(moves, key=lambda move: sum(move.values()), default={})
        if self.game["reason"] != "missions" or sum(best.values()) <= 0 or max(best.values()) < 15:
            return []
        return [(moves.index(best) + 1, max(best, key=best.get))]


def test_every_figure_on_every_card_is_true():
    for number, game in enumerate(recorded_games()):
        read = Reading(game, number)
        story, spies = read.story(), read.spies
        for seat in seats_of(game):
            votes = tuple(seat in team["approve"] for team in read.teams)
            card, marks = report(story, Reader(seat, votes=votes), spies), read.marks.get(seat, ())
            assert card.spies_found == [s for s in sorted(marks) if s in spies]
            assert card.wrongly_suspected == [s for s in sorted(marks) if s not in spies]
            assert not card.best_moment or read.had_that_moment(str(card.best_moment), seat)
            if seat in spies:
                assert (card.fooled, card.sabotaged) == (read.dupes(seat), read.sank(seat))
                assert card.suspected_by == [
                    s for s in sorted(read.loyal) if seat in read.marks.get(s, ())
                ]
                counts = len(read.sank(seat)), len(read.invitations(seat))
                assert [int(str(each).split()[0]) for each in card.got_away_with] == [
                    count for count in counts if count
                ]
            else:
                assert card.fooled_by == [s for s in sorted(spies) if seat in read.dupes(s)]
                assert [(c.mission, c.approved, c.right) for c in card.votes] == read.calls(seat)


def test_every_line_honour_and_turning_point_is_true():
    said = Counter()
    for number, game in enumerate(recorded_games()):
        read = Reading(game, number)
        steps = list(unmasking(read.story(), 1))
        turned = [step for step in steps if isinstance(step, SeatTurned)]
        assert sorted(step.seat for step in turned) == list(seats_of(game))
        assert {step.seat for step in turned[-len(read.spies) :]} == read.spies
        turns = [(s.mission, s.seat) for s in steps if isinstance(s, TurningPoint)]
        assert turns == read.turning_point({step.seat: step.looked for step in turned})
        nets = {
            s: sum(1 if marked in read.spies else -1 for marked in read.marks.get(s, ()))
            for s in read.loyal
        }
        for step in turned:
            assert read.is_true(step.feat.name, step.feat.number, step.seat), (game["id"], step)
            if step.seat in read.loyal and read.marks.get(step.seat) == read.spies:
                assert step.feat.name == "found_all"
            if step.feat.honour == "reader":
                assert nets[step.seat] == max(nets.values())
            if step.feat.honour == "liar":
                assert step.feat.number == max(len(read.dupes(spy)) for spy in read.spies) > 1
            said.update([step.feat.name, step.feat.honour])
    assert set(said) == {*LINES, "reader", "liar", None} - {"barefaced"}


def test_claims_are_stamped_and_the_voice_names_only_the_liar(tmp_path):
    game = next(each for each in recorded_games() if "commander" in each["characters"])
    with table_of(game, tmp_path, characters=True) as (table, options):
        list(replay(table, game, options))
        add_talk(table, game, claims=True)
        table.unmasking.unmask(table.snapshot.evening.host)
        end_pauses(table)
        now, liar, commander = table.snapshot, game["spies"][0], game["characters"]["commander"]
    (step,) = (each for each in now.unmasking.shown if isinstance(each, ClaimsJudged))
    assert {each.seat: each.true for each in step.claims} == {liar: False, commander: True}
    (line,) = RESISTANCE.lines(step, now.playing.setup.options)
    assert str(line.text.naming(str)) == f"Caught lying: {liar}."
    on_the_display = [getattr(slide.subject, "title", None) for slide in slides(now)]
    assert {*now.names, "True", "False"} <= set(on_the_display)
    for stamps in (now.stage.pieces.unmasked.claims, now.playing.debrief.claims):
        assert sorted(str(each.verdict) for each in stamps) == ["False", "True"]
    honours = {s.seat: s.feat.honour for s in now.unmasking.shown if isinstance(s, SeatTurned)}
    assert honours[commander] is None
    card = now.past.cards.for_device(now.evening, now.evening.player(commander).token)[commander]
    assert set(card.fooled_by) <= {game["characters"].get("deep_cover")}
    assert set(card.spies_found) < set(card.spies)
    assert not any(s.hurried for s in now.unmasking.shown if getattr(s, "seat", 0) == commander)
