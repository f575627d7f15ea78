import os
import socket
import threading
import uuid

import pytest

from companion.appliance.systemd import find_shutdown, keep_watchdog, notify_ready
from companion.cli.application import running_application
from companion.cli.options import RunConfig
from companion.script import Refused
from companion.settings import parse
from tests.support.server import eventually


@pytest.fixture(autouse=True)
def outside_systemd(monkeypatch):
    for name in ("NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID", "COMPANION_SHUTDOWN_FILE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def manager(tmp_path, monkeypatch):
    """Stands where systemd would listen."""
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        manager.setblocking(False)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        yield manager


def heard(manager):
    try:
        return [manager.recv(100), *heard(manager)]
    except BlockingIOError:
        return []


def test_readiness_reaches_the_socket(manager):
    notify_ready()
    assert heard(manager) == [b"READY=1"]


def test_readiness_reaches_an_abstract_socket(monkeypatch):
    name = uuid.uuid4().hex
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"\0{name}")
        manager.setblocking(False)
        notify_ready()
        assert heard(manager) == [b"READY=1"]


def test_a_socket_that_is_gone_is_only_logged(manager, caplog):
    manager.close()
    notify_ready()
    assert "Notifying systemd" in caplog.text


def test_pings_come_well_within_the_timeout_until_the_table_closes(manager, table, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "60000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        if len(waits) == 3:
            table.close()

    keep_watchdog(table, sleep)
    assert waits == [15] * 3
    assert heard(manager) == [b"WATCHDOG=1"] * 3


def test_a_stuck_writer_stops_the_pings(manager, table, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "60000000")
    atomically, asked = table.atomically, threading.Event()
    monkeypatch.setattr(table, "atomically", lambda: asked.set() or atomically())
    watchdog = threading.Thread(target=keep_watchdog, args=[table, lambda _: table.close()])
    with atomically():
        watchdog.start()
        assert asked.wait(30)
        assert heard(manager) == []
    assert eventually(lambda: heard(manager)) == [b"WATCHDOG=1"]
    watchdog.join()


@pytest.mark.parametrize(
    "environment",
    [{}, {"WATCHDOG_USEC": "soon"}, {"WATCHDOG_USEC": "1000", "WATCHDOG_PID": "0"}],
)
def test_no_pings_unless_this_process_is_watched(manager, table, monkeypatch, environment):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    keep_watchdog(table, lambda _: table.close())
    assert heard(manager) == []


def test_only_the_service_can_shut_down():
    assert find_shutdown() is None


def test_shutting_down_leaves_the_request(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_SHUTDOWN_FILE", str(tmp_path / "shutdown"))
    shut_down = find_shutdown()
    assert not (tmp_path / "shutdown").exists()
    shut_down()
    assert (tmp_path / "shutdown").exists()


def test_a_request_that_cannot_be_left_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("COMPANION_SHUTDOWN_FILE", str(tmp_path / "gone/shutdown"))
    with pytest.raises(Refused, match="could not shut"):
        find_shutdown()()


def test_a_dead_part_stops_the_pings(manager, table, monkeypatch):
    monkeypatch.setenv("WATCHDOG_USEC", "60000000")
    keep_watchdog(table, lambda _: table.close(), is_working=lambda: False)
    assert heard(manager) == []


def test_the_application_notices_that_its_narrator_has_ended(tmp_path):
    config = RunConfig(tmp_path, "127.0.0.1", 0, parse(""), None, "off")
    with running_application(config) as application:
        assert application.is_working()
        application.narrator.close()
        assert eventually(lambda: not application.is_working())
