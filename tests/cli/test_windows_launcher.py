import signal
import subprocess
import sys

import pytest

from companion import windows


class Machine:
    """Stands in for venv and pip, which would need the network."""

    def __init__(self):
        self.installs, self.online, self.served = [], True, None

    def call(self, command, env=None, **_):
        if command[1:3] == ["-m", "venv"]:
            windows.VENV.mkdir()
        elif not windows.VENV.exists():
            raise FileNotFoundError
        elif command[1].endswith("pip_install.py"):
            self.installs.append(command[-1])
            return int(not self.online)
        elif "companion" in command:
            self.served = command[command.index("companion") + 1 :], env
            return 7
        return 0


@pytest.fixture
def machine(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("first")
    monkeypatch.setattr(windows, "ROOT", tmp_path)
    monkeypatch.setattr(windows, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", (machine := Machine()).call)
    return machine


def test_it_installs_once_for_each_pyproject_and_passes_everything_on(machine, tmp_path):
    for _ in range(2):
        assert windows.main(["say", "Ann & Ben"]) == 7
    assert (machine.installs, machine.served[0]) == ([str(tmp_path)], ["say", "Ann & Ben"])
    (tmp_path / "pyproject.toml").write_text("second")
    windows.main(["voice"])
    windows.main([])
    assert machine.installs == [str(tmp_path), f"{tmp_path}[natural]"]


def test_a_failed_install_serves_nothing_and_is_tried_again(machine):
    machine.online = False
    with pytest.raises(SystemExit, match="1"):
        windows.main([])
    assert not machine.served
    machine.online = True
    windows.main([])
    assert len(machine.installs) == 2


@pytest.mark.parametrize(
    ("given", "fetch"), [({}, "1"), ({"CI": "1"}, None), ({"COMPANION_FETCH_VOICE": "0"}, "0")]
)
def test_the_natural_voice_is_fetched_as_by_run(machine, monkeypatch, given, fetch):
    for name in ("CI", "COMPANION_FETCH_VOICE"):
        monkeypatch.delenv(name, raising=False)
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    windows.main([])
    assert machine.served[1].get("COMPANION_FETCH_VOICE") == fetch


def test_an_old_python_is_told_so(machine, monkeypatch):
    monkeypatch.setattr(windows, "OLDEST_PYTHON", (3, sys.version_info.minor + 1))
    with pytest.raises(SystemExit, match="needs Python"):
        windows.main([])
    assert not machine.installs
