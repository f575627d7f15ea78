import threading

import pytest

from companion.narration import SpeechRenderer, VoiceFailed, make_renderer
from companion.narration.speech.renderer import REST


class Actor:
    def __init__(self, name):
        self.name, self.asked, self.broken = name, [], False
        self.free, self.begun = threading.Event(), threading.Event()
        self.free.set()

    def render(self, text):
        self.asked.append(text)
        self.begun.set()
        self.free.wait()
        if self.broken:
            raise VoiceFailed
        return self.name.encode()


class Session:
    def __init__(self, folder):
        self.quick, self.natural, self.now = Actor("fast"), Actor("lovely"), 0
        self.renderer = SpeechRenderer(folder, self.quick, self.natural, clock=lambda: self.now)

    def job(self, text, hurry=False):
        settled = threading.Event()
        job = self.renderer.order(text, settled.set)
        if hurry:
            job.hurry()
        assert settled.wait(20)
        return job

    def stall_on(self, *phrases):
        self.natural.free.clear()
        self.renderer.prerender(phrases)
        assert self.natural.begun.wait(20)

    def finish(self):
        self.natural.free.set()
        assert self.renderer.prerendered.wait(20)


@pytest.fixture
def session(tmp_path):
    session = Session(tmp_path)
    yield session
    session.renderer.close()
    session.natural.free.set()


def test_a_rehearsed_phrase_is_ready_at_once(session):
    session.renderer.prerender(["Vote."])
    session.finish()
    assert session.renderer.order("Vote.", lambda: None).sound == b"lovely"
    assert (session.natural.asked, session.quick.asked) == (["Vote."], [])


def test_a_hurried_line_is_quick_now_and_natural_next_time(session):
    session.stall_on("Other.")
    job = session.job("Vote.", hurry=True)
    job.cancel()
    session.finish()
    assert job.sound == b"fast"
    assert session.renderer.order("Vote.", lambda: None).sound == b"lovely"


def test_orders_go_first_and_what_was_called_off_is_never_rendered(session):
    session.stall_on("Begun.", "Replaced.")
    session.renderer.prerender(["Rehearsed."])
    session.renderer.order("Cancelled.", lambda: None).cancel()
    session.renderer.order("Ordered.", lambda: None)
    session.finish()
    assert session.natural.asked == ["Begun.", "Ordered.", "Rehearsed."]


def test_a_natural_voice_that_fails_is_rested_and_tried_again(session):
    session.natural.broken = True
    assert session.job("One.").sound == b"fast"
    session.natural.broken = False
    assert session.job("Two.").sound == b"fast"
    session.now += REST
    assert session.job("One.").sound == b"lovely"


def test_with_no_working_voice_a_take_fails_and_a_rehearsal_ends(session):
    session.natural.broken = session.quick.broken = True
    assert session.job("Vote.").failed
    session.renderer.prerender(iter(lambda: "For ever.", None))
    session.finish()


def test_a_list_that_raises_does_not_stop_the_studio(session):
    session.renderer.prerender(str(1 / each) for each in [0])
    session.finish()
    assert session.job("Vote.").sound == b"lovely"


def test_a_voice_that_is_not_set_up_gives_way_to_the_system_voice(tmp_path, caplog):
    renderer = make_renderer(tmp_path, "en_GB-cori-high", 1.0, tmp_path / "voices")
    renderer.close()
    assert renderer.description == "the system's own"
    assert "en_GB-cori-high is not set up" in caplog.text
