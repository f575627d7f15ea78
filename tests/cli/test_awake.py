import sys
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


def test_the_inhibitor_runs_until_it_is_let_go(tmp_path, monkeypatch):
    log = tmp_path / "log"
    command = ("sh", "-c", 'echo held > "$0"; cat; echo released > "$0"', str(log))
    monkeypatch.setitem(awake.INHIBITORS, sys.platform, command)
    with awake.staying_awake():
        eventually(lambda: log.exists() and log.read_text() == "held\n", "the inhibitor")
    assert log.read_text() == "released\n"
