import threading
from contextlib import contextmanager

from companion.appliance import awake
from tests.support.server import eventually
from tests.support.tables import seat


def test_a_laptop_is_kept_awake_only_during_a_game(table):
    states = []

    @contextmanager
    def recorded():
        states.append("awake")
        yield
        states.append("free")

    thread = threading.Thread(target=awake.keep_awake, args=[table, recorded])
    thread.start()
    host, *_ = seat(table)
    table.play.start(host)
    eventually(lambda: states == ["awake"], "the game to keep it awake")
    table.hosting.end_game(host)
    eventually(lambda: states == ["awake", "free"], "the lobby to let it sleep")
    table.close()
    thread.join()


def test_the_desktop_is_asked_to_stay_awake_until_it_is_let_go(monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with awake.staying_awake() as mode:
        assert (mode.name, mode.active) == ("keep.presenting", True)
    assert not mode.active


def test_a_desktop_that_cannot_be_kept_awake_is_passed_over_in_silence(monkeypatch, recwarn):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    with awake.staying_awake() as mode:
        assert not mode.active
    assert not recwarn
