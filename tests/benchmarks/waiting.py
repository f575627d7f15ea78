"""How long a table waits for the narrator over games that people played."""

import json
import os
import statistics
import sys
import tempfile
from contextlib import closing, contextmanager
from itertools import product
from pathlib import Path

from companion.narration import Mixer, Narrator
from companion.narration.audio import pcm
from companion.table import Table
from companion.table.preferences import Pace
from tests.benchmarks.voices import arguments, conclude, opened
from tests.support.recorded_endings import add_talk, replay, table_of
from tests.support.tables import Clock, count_answers, seat

LONGEST_MEDIAN = 45
AFTER_A_VOTE = {Pace.QUICK: 3, Pace.DRAMATIC: 5}
UNMASKING = 30


class Room(Mixer):
    """A speaker on a simulated clock, which adds up the time for which the game is paused."""

    def __init__(self, table, voice):
        super().__init__()
        self.table, self.playback, self.paused = table, None, 0
        self.waits = {"vote": [], "unmasking": []}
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


def play(game, voice, pace, votes, characters):
    """Players answer once the narrator is silent. Returns the room, which has the figures."""
    with (
        tempfile.TemporaryDirectory() as folder,
        table_of(game, Path(folder), characters, pace, votes=votes, night=True) as (table, options),
    ):
        room = Room(table, voice)
        for asked in replay(table, game, options, lambda _: room.listen()):
            if asked == "vote":
                last_vote, paused = table.clock(), room.paused
                count_answers(table)
                window = table.clock() - last_vote
                room.listen()
                if table.snapshot.in_game:
                    room.waits["vote"].append(window + room.paused - paused)
        room.waits["game"], start = [room.paused], table.clock()
        add_talk(table, game, claims=characters)
        table.unmasking.unmask(table.snapshot.evening.host)
        room.listen()
        if game["players"] == 7:
            room.waits["unmasking"].append(table.clock() - start)
        return room


def measure(games, voice, pace, votes, characters):
    """Whether the targets are met."""
    rooms = [play(game, voice, pace, votes, characters) for game in games]
    waits = {kind: [s for room in rooms for s in room.waits[kind]] for kind in rooms[0].waits}
    print(f"{pace} pace, {votes} votes, {'with' if characters else 'no'} characters:")
    for kind, seconds in waits.items():
        if seconds:
            median, longest = statistics.median(seconds), max(seconds)
            print(f"  {kind}: median {median:.1f} s, longest {longest:.1f} s, of {len(seconds)}")
    plain = pace is Pace.QUICK and not characters
    return (
        max(waits["vote"]) <= AFTER_A_VOTE[pace]
        and max(waits["unmasking"], default=0) <= UNMASKING
        and not (plain and statistics.median(waits["game"]) > LONGEST_MEDIAN)
    )


def lesson(players, voice):
    with seated(players, voice) as (room, host):
        room.table.narration.teach(host)
        room.listen()
        assert room.paused, "The narrator said nothing."
        return room.paused


def main():
    parser = arguments(__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="play one game in N")
    parser.add_argument("--players", type=int, default=7, help="only games of this size")
    options = parser.parse_args()
    if not (path := Path(os.environ.get("RECORDED_GAMES", ""))).is_file():
        sys.exit("RECORDED_GAMES does not name a file of recorded games.")
    games = [
        game
        for game in map(json.loads, path.read_text().splitlines())
        if game["players"] == options.players and "commander" in game["characters"]
    ][:: options.every]
    with opened(options) as voice:
        print(f"The lesson: {lesson(5, voice):.0f} s for five, {lesson(7, voice):.0f} s for seven.")
        ways = product(AFTER_A_VOTE, ("anonymous", "open"), (False, True))
        met = [measure(games, voice, *way) for way in ways]
    conclude(all(met))


if __name__ == "__main__":
    main()
