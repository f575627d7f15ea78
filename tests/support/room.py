"""The real narrator and mixer, with a voice whose phrases last a second, on the test's clock."""

import zlib
from array import array

from companion.narration import Mixer, Narrator
from companion.narration.audio import pcm
from tests.support.tables import answer_all, seat

STEP = 0.1


class RenderJob:
    def __init__(self, room, text):
        self.sound, self.failed = None, room.voice == "broken"
        self._room, self._text = room, text
        if room.voice == "ready":
            self.hurry()

    def hurry(self):
        if self._room.voice in ("ready", "slow"):
            level = 1000 + zlib.crc32(self._text.encode()) % 1000
            self.sound = (array("h", [level]) * pcm.RATE).tobytes()

    def cancel(self):
        pass


class Room:
    """Stands in for the renderer too. `voice` is "ready", "slow", "broken" or "hung"."""

    def __init__(self, table, caplog, speaker=True):
        self.table, self.caplog, self.mixer = table, caplog, Mixer()
        self.ordered, self.voice, self.playing = [], "ready", speaker
        self.heard, self.plans = bytearray(), {}
        self.meanwhile = lambda: None
        if speaker:
            self.mixer.attach()
        self.narrator = Narrator(table, self.mixer, self, clock=table.clock, wait=self.wait)

    def speak(self, language):
        self.language = language

    def order(self, text, notify):
        self.ordered.append(text)
        return RenderJob(self, text)

    def wait(self, _, seconds):
        """Carries out the plan for the line last said, or else lets a moment pass."""
        if self.plans and self.said() and (plan := self.plans.pop(self.said()[-1], None)):
            plan()
            return
        self.meanwhile()
        self.table.clock.advance(min(seconds, STEP))
        if self.playing and self.mixer.attached:
            self.heard += self.mixer.read(round(STEP * pcm.RATE))

    def said(self, how=("Narrator", "Caption")):
        lines = [message.partition(": ") for message in self.caplog.messages]
        return [text for label, _, text in lines if label in how]

    def listen(self):
        """Returns the lines said, and keeps the seconds that they took."""
        self.caplog.clear()
        self.heard, start = bytearray(), self.table.clock()
        self.narrator.catch_up()
        self.took = self.table.clock() - start
        return self.said()

    def start(self, players=5, **options):
        self.host = seat(self.table, players)[0]
        self.table.play.start(self.host, options={"first_leader": 1} | options)
        return self

    def nightfall(self):
        self.start().listen()
        answer_all(self.table, "ready")
        return self
