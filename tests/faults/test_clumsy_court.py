"""The clumsy table, with Avalon's further characters from the box."""

from functools import partial

import pytest

from companion.table.preferences import Pace
from companion.table.seating.evening import HOST_PAD
from tests.faults.clumsy import CHOICES, Club
from tests.support.machine import Machine
from tests.support.server import CODE


class Court(Club):
    """With these characters. The first two loyal seats are the Lovers."""

    def __init__(self, machine, characters):
        super().__init__(machine, str(characters))
        self.characters, self.shots = characters, 0

    def start(self):
        self.table.play.prepare(HOST_PAD, options={"characters": self.characters})
        return super().start()

    def end(self, game, checks_in):
        if self.board["asking"] == "name_lovers":
            loyal = sorted(set(range(1, len(self.guests) + 1)) - game.spies)
            named = self.dice.sample(loyal, 2)
            self.answer({self.board["leader"]: named})
            self.answer({seat: "yes" if seat in loyal[:2] else "no" for seat in named})
            game.winner = "spies" if set(named) == set(loyal[:2]) else "resistance"
            self.shots += 1
        super().end(game, checks_in)


@pytest.mark.parametrize(
    "characters",
    [["cleric", "troublemaker", "trickster", "lunatic"], ["brute", "revealer", "lovers"]],
    ids="-".join,
)
def test_the_history_agrees_with_what_everyone_meant(
    open_table, clock, monkeypatch, caplog, characters
):
    monkeypatch.setitem(CHOICES, "was_lover", ("yes", "no"))
    machine = Machine(partial(open_table, Pace.QUICK, code=CODE, seed=0), clock, monkeypatch)
    club = Court(machine, characters)
    while club.evening < 1 or ("lovers" in characters and not club.shots and club.evening < 10):
        club.play_an_evening(games=2)
    club.check_sides()
    assert (bool(club.shots), caplog.messages) == ("lovers" in characters, [])
