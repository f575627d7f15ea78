"""How long a table waits for the narrator at quick pace, over games that people played."""

import json
import os
import statistics
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from companion.narration import Mixer, Narrator
from companion.narration.audio import pcm
from companion.table import Table
from companion.table.preferences import Pace
from tests.benchmarks.voices import arguments, conclude, opened
from tests.support.tables import Clock, answer, answer_all, seat

LONGEST_MEDIAN = 45


class Room(Mixer):
    """A speaker on a simulated clock, which adds up the time for which the game is paused."""

    def __init__(self, table, voice):
        super().__init__()
        self.table, self.playback, self.paused = table, None, 0
        self.attach()
        self.narrator = Narrator(table, self, voice, clock=table.clock, wait=self.pass_time)

    def speak(self, *arguments):
        self.playback = super().speak(*arguments)
        return self.playback

    def pass_time(self, stirred, seconds):
        if stirred.is_set():
            return
        if (playback := self.playback) and not playback.over:
            frames = (len(playback.sound) - playback.pulled) // pcm.WIDTH if playback.started else 1
            playback.pull(frames)
            seconds = frames / pcm.RATE
        self.table.clock.advance(seconds)
        if self.table.snapshot.pause:
            self.paused += seconds

    def listen(self):
        self.narrator.catch_up()
        assert not self.table.snapshot.machine.troubles


@contextmanager
def seated(players, voice):
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Table(Path(folder), pace=Pace.QUICK, clock=Clock(), seed=1)) as table,
    ):
        host = seat(table, players)[0]
        yield Room(table, voice), host


def play(game, votes, voice):
    """The seconds of pauses, and of all narration. Players answer once the narrator is silent."""
    with seated(game["players"], voice) as (room, host):
        table, start = room.table, room.table.clock()
        leader = game["rounds"][0]["proposals"][0]["leader"]
        options = {"roles": "box", "votes": votes, "first_leader": leader}
        table.play.start(host, "resistance", options)
        room.listen()
        answer_all(table, "ready")
        room.listen()
        for played in game["rounds"]:
            for proposal in played["proposals"]:
                answer(table, proposal["leader"], proposal["team"])
                room.listen()
                for voter in range(1, game["players"] + 1):
                    answer(table, voter, "approve" if voter in proposal["approve"] else "reject")
                room.listen()
            if played["result"]:
                for member in proposal["team"]:
                    answer(table, member, "fail" if member in played["fails"] else "success")
                room.listen()
        assert table.snapshot.view()["outcome"]
        return room.paused, table.clock() - start


def lesson(players, voice):
    with seated(players, voice) as (room, host):
        room.table.narration.teach(host)
        room.listen()
        return room.paused


def main():
    parser = arguments(__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play one game in N")
    parser.add_argument("--votes", choices=["anonymous", "open"], default="anonymous")
    options = parser.parse_args()
    if not (path := Path(os.environ.get("RECORDED_GAMES", ""))).is_file():
        sys.exit("RECORDED_GAMES does not name a file of recorded games.")
    games = [json.loads(line) for line in path.read_text().splitlines()[:: options.every]]
    with opened(options) as voice:
        print(f"The lesson: {lesson(5, voice):.0f} s for five, {lesson(7, voice):.0f} s for seven.")
        waits, totals = zip(*(play(game, options.votes, voice) for game in games), strict=True)
    median, long = statistics.median(waits), statistics.quantiles(waits, n=10)[-1]
    print(f"{len(games)} games: median wait {median:.1f} s, 90th percentile {long:.1f} s.")
    print(f"With what is said while the table may act: median {statistics.median(totals):.1f} s.")
    conclude(median <= LONGEST_MEDIAN)


if __name__ == "__main__":
    main()
