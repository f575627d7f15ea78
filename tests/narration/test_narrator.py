import logging
import threading
from array import array
from concurrent.futures import Future

import pytest

from companion.narration import Clips, Mixer, Narrator, VoiceFailed, backlog, effects, pcm
from companion.narration import narrator as narrator_module
from companion.table.cues import Aside, Notice, Tick
from companion.table.snapshot import Pace
from tests.support.tables import answer_all, board, play_until, propose, seat

NIGHT = [
    "Everyone, close your eyes.",
    "Spies, open your eyes, and find each other.",
    "Spies, close your eyes.",
    "Everyone, open your eyes.",
]
STEP = 0.1
LINE = array("h", [1000] * pcm.RATE).tobytes()


class Inline:
    """Renders on the caller's thread, so that a test has only one."""

    def __init__(self, *_):
        pass

    def submit(self, render, text):
        clip = Future()
        try:
            clip.set_result(render(text))
        except VoiceFailed as failure:
            clip.set_exception(failure)
        except TimeoutError:
            pass
        return clip

    def shutdown(self, **_):
        pass


class Room:
    """A table with a voice whose lines last a second, and a speaker on the test's clock."""

    name = "test"

    def __init__(self, table, folder, caplog, speaker):
        self.table, self.caplog, self.mixer = table, caplog, Mixer()
        self.rendered, self.failure, self.playing = [], None, speaker
        self.heard, self.plans = b"", {}
        if speaker:
            self.mixer.attach()
        clips = Clips(folder, self)
        self.narrator = Narrator(table, self.mixer, clips, clock=table.clock, wait=self.wait)

    def render(self, text):
        self.rendered.append(text)
        if self.failure:
            raise self.failure
        return LINE

    def wait(self, _, seconds):
        if self.said() and (plan := self.plans.pop(self.said()[-1], None)):
            plan()
            return
        self.table.clock.advance(min(seconds, STEP))
        if self.playing:
            self.heard += self.mixer.read(round(STEP * pcm.RATE))

    def said(self, how=("Narrator", "Caption")):
        lines = [message.partition(": ") for message in self.caplog.messages]
        return [text for label, _, text in lines if label in how]

    def listen(self):
        """Returns the lines said, and keeps the seconds that they took."""
        self.caplog.clear()
        self.heard, start = b"", self.table.clock()
        self.narrator.catch_up()
        self.took = self.table.clock() - start
        return self.said()

    def start(self):
        self.host = seat(self.table)[0]
        self.table.play.start(self.host)
        return self

    def nightfall(self):
        self.start().listen()
        answer_all(self.table, "ready")
        return self


@pytest.fixture
def open_room(open_table, tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.INFO, "companion.narrator")
    monkeypatch.setattr(narrator_module, "ThreadPoolExecutor", Inline)

    def open_room(pace=Pace.DRAMATIC, speaker=True):
        return Room(open_table(pace, seed=1), tmp_path / "clips", caplog, speaker)

    return open_room


@pytest.fixture
def room(open_room):
    return open_room()


def test_the_night_keeps_its_waits_and_then_the_leader_is_named(room):
    said = room.nightfall().listen()
    leader = room.table.snapshot.evening.names[board(room.table)["leader"] - 1]
    assert said == [*NIGHT, "Mission one.", f"{leader}, you lead. Choose two players."]
    assert room.said(["Caption"]) == []
    assert room.took == pytest.approx(6 * 1.2 + 10, abs=0.5)
    assert room.table.snapshot.caption == said[-1]


def test_later_lines_are_on_order_before_the_first_has_ended(room):
    room.nightfall().plans[NIGHT[0]] = room.narrator.close
    assert room.listen() == NIGHT[:1]
    assert room.rendered[-4:] == NIGHT


def test_a_night_cut_short_by_shutdown_starts_again_after_it(room, open_room):
    room.nightfall().plans[NIGHT[1]] = room.narrator.close
    room.listen()
    assert open_room().listen()[:4] == NIGHT


def test_a_night_cued_again_starts_over_at_once(room):
    room.nightfall().plans[NIGHT[1]] = room.table.stage.repeat
    assert room.listen()[:6] == NIGHT[:2] + NIGHT
    assert array("h", room.heard).count(1000) / pcm.RATE == pytest.approx(7 + STEP)


def test_a_pause_that_is_over_says_no_more(room):
    table = room.nightfall().table
    room.plans[NIGHT[0]] = lambda: table.stage.end_pause(table.snapshot.pause.id)
    assert room.listen()[:2] == [NIGHT[0], "Mission one."]


@pytest.mark.parametrize(("pace", "said"), [(Pace.DRAMATIC, True), (Pace.QUICK, False)])
def test_quick_pace_leaves_out_flourishes(open_room, pace, said):
    room = open_room(pace).start()
    play_until(room.table, "vote")
    answer_all(room.table, "approve")
    lines = room.listen()
    assert ("The votes are in." in lines) is said
    assert lines[-1] == "Team, play your cards."


def test_stale_lines_are_dropped_but_never_a_notice(room):
    play_until(room.start().table, "team")
    room.table.stage.say(Notice("{2} is the host, and {9} is not."))
    propose(room.table)
    assert room.listen() == [
        "Ben is the host, and Seat 9 is not.",
        "The team is Ann and Ben.",
        "Vote now.",
    ]


def test_instant_pace_says_a_whole_game_without_waits(open_room):
    room = open_room(Pace.INSTANT).start()
    play_until(room.table)
    said = room.listen()
    assert (said[0], said[-1]) == (
        "Five players: three Resistance, two spies.",
        "The Resistance wins.",
    )
    assert room.took == pytest.approx(len(said) * 1.2)


def test_a_long_backlog_loses_its_oldest_lines(open_room, monkeypatch):
    monkeypatch.setattr(backlog, "LONG_BACKLOG", 5)
    room = open_room(Pace.INSTANT)
    room.table.stage.say(Notice("Kept."))
    play_until(room.start().table)
    said = room.listen()
    assert (said[0], said[-1]) == ("Kept.", "The Resistance wins.")
    assert NIGHT[0] not in said


def test_an_aside_is_cut_short_by_the_next(room):
    room.table.stage.say(Aside("One."))
    room.plans["One."] = lambda: [room.table.stage.say(Aside(text)) for text in ("Two.", "Three.")]
    assert room.listen() == ["One.", "Three."]
    assert room.took == pytest.approx(STEP + 1.2)


def test_repeat_says_the_last_thing_once_however_often_it_is_pressed(room):
    briefing = room.start().listen()
    room.table.stage.repeat()
    room.table.stage.repeat()
    assert room.listen() == briefing


def test_a_tick_sounds_over_the_line_under_way(room):
    room.table.stage.say(Notice("Hello."))
    room.plans["Hello."] = lambda: room.table.stage.say(Tick())
    assert room.listen() == ["Hello."]
    tick = array("h", (sample + 1000 for sample in array("h", effects.TICK)))
    assert room.heard.index(tick.tobytes()) == len(pcm.silence(STEP))


def test_with_audio_off_captions_are_held_and_nothing_is_rendered_or_reported(open_room):
    room = open_room(speaker=False).nightfall()
    assert room.listen()[:4] == NIGHT
    assert room.took > 10 + 6
    assert (room.said(["Narrator"]), room.rendered, room.table.snapshot.troubles) == ([], [], {})


@pytest.mark.parametrize(
    ("device", "part", "broken", "mended"),
    [
        ("voice", "failure", VoiceFailed(), None),
        ("voice", "failure", TimeoutError(), None),
        ("speaker", "playing", False, True),
    ],
)
def test_a_dead_device_is_reported_once_and_used_when_back(room, device, part, broken, mended):
    setattr(room.nightfall(), part, broken)
    room.listen()
    assert room.said(["Caption"])[:4] == NIGHT
    assert [record.levelname for record in room.caplog.records].count("WARNING") == 1
    assert list(room.table.snapshot.troubles) == [device]
    assert room.table.snapshot.pause is None

    setattr(room, part, mended)
    propose(room.table)
    room.listen()
    assert room.said(["Narrator"])[-1] == "Vote now."
    assert room.table.snapshot.troubles == {}


def test_a_fault_in_the_wording_does_not_stall_its_pause_or_log_its_text(room, monkeypatch):
    def fail(*_, **__):
        raise ValueError("a secret")

    room.nightfall()
    monkeypatch.setitem(room.table.snapshot.game.lines.__globals__, "Line", fail)
    assert room.listen() == []
    assert board(room.table)["asking"] == "team"
    assert "ValueError" in room.caplog.text
    assert "a secret" not in room.caplog.text


def test_closing_ends_the_thread_in_mid_night(open_table, tmp_path):
    table = open_table(Pace.DRAMATIC)
    table.play.start(seat(table)[0])
    answer_all(table, "ready")
    narrator = Narrator(table, Mixer(), Clips(tmp_path, None))
    thread = threading.Thread(target=narrator.run, daemon=True)
    before = table.snapshot
    thread.start()
    assert table.wait(before, 30).caption == NIGHT[0]
    narrator.close()
    thread.join(30)
    assert not thread.is_alive()
    assert table.snapshot.night
