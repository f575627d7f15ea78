"""The clumsy table, with every house rule in force."""

from functools import partial

from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.faults.clumsy import Club
from tests.support.machine import Machine
from tests.support.pads import YES
from tests.support.server import CODE

RULES = {
    "fifth_team": "goes",
    "first_lead": "loser",
    **dict.fromkeys(["inquisitor", "early_inquisitor", "going_round", "from_memory"], True),
}


class HouseClub(Club):
    def start(self):
        self.table.play.prepare(HOST_PAD, options=RULES)
        return super().start()

    def answer(self, meant):
        """The first four teams of each game are rejected."""
        if self.board["asking"] == "vote" and not any(self.board["results"]):
            meant = dict.fromkeys(meant, "reject")
        meant = super().answer(meant)
        while self.board["asking"] in ("has_floor", "inquire", "look"):
            self.wait(0.4)
            (seat,) = self.board["waiting_for"]
            self.sent = {seat: []}
            if self.now.draft and (pad := self.guests[seat - 1].pad):
                self.fingers.tap(pad, YES)
                self.fingers.hold(pad, YES)
            else:
                self.give(seat, self.now.prompt(seat).options[0])
            self.listen()
        return meant


def test_the_history_agrees_with_what_everyone_meant(open_table, clock, monkeypatch, caplog):
    machine = Machine(partial(open_table, Pace.QUICK, code=CODE, seed=0), clock, monkeypatch)
    club = HouseClub(machine, "house rules")
    club.play_an_evening(games=2)
    games = list(club.table.history.export())
    assert [any(e["event"] == "team_sent" for e in game["events"]) for game in games] == [True] * 2
    assert caplog.messages == []
