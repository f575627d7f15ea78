import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from companion import windows

PROJECT = Path(__file__).parents[2]
LINK = "Lib/site-packages/_editable_impl_resistance_companion.pth"


class Machine:
    """Stands in for venv and pip, which would need the network."""

    def __init__(self):
        self.installs, self.online, self.served = [], True, None
        self.has_card = False

    def call(self, command, env=None, cwd=None, **_):
        if command[1:3] == ["-m", "venv"]:
            (windows.VENV / LINK).parent.mkdir(parents=True)
        elif not windows.VENV.exists():
            raise FileNotFoundError
        elif command[1].endswith("pip_install.py"):
            self.installs.append(command[-1])
            (windows.VENV / LINK).write_text(str(cwd), "utf-8")
            return int(not self.online)
        elif windows.FIND_CARD in command:
            return int(not self.has_card)
        elif "companion" in command:
            self.served = command[command.index("companion") + 1 :], env
            return 7
        return 0


@pytest.fixture
def machine(tmp_path, monkeypatch):
    (root := tmp_path / "Tom & Zoë [1]").mkdir()
    (root / "pyproject.toml").write_text("first")
    monkeypatch.setattr(windows, "ROOT", root)
    monkeypatch.setattr(windows, "VENV", root / ".venv")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", (machine := Machine()).call)
    return machine


def test_it_installs_once_for_each_pyproject_and_passes_everything_on(machine):
    for _ in range(2):
        assert windows.main(["say", "Ann & Ben"]) == 7
    assert (machine.installs, machine.served[0]) == (["."], ["say", "Ann & Ben"])
    (windows.ROOT / "pyproject.toml").write_text("second")
    windows.main(["voice"])
    windows.main([])
    assert machine.installs == [".", ".[natural]"]


def test_python_finds_the_project_whatever_the_code_page(machine):
    windows.main([])
    link = windows.VENV / LINK
    assert (link.parent / link.read_text("cp1252")).resolve() == windows.ROOT.resolve()


def test_a_double_click_readies_a_card_or_else_serves_and_says_so(machine, capsys):
    windows.main([])
    assert machine.served[0] == ["serve"]
    assert "With a Pi's card plugged in" in capsys.readouterr().err
    machine.has_card = True
    windows.main([])
    assert (machine.served[0], capsys.readouterr().err) == (["card"], "")
    windows.main(["--port", "0"])
    assert machine.served[0] == ["--port", "0"]


@pytest.mark.parametrize(("cmdline", "status"), [("root=/dev/mmcblk0p2", 0), ("", 1)])
def test_the_real_search_for_a_card_gives_its_answer(tmp_path, monkeypatch, cmdline, status):
    (card := tmp_path / "media/bootfs").mkdir(parents=True)
    (card / "config.txt").touch()
    (card / "cmdline.txt").write_text(cmdline)
    monkeypatch.setattr("companion.appliance.card.partition.ROOT", tmp_path)
    with pytest.raises(SystemExit) as ended:
        exec(windows.FIND_CARD, {})
    assert ended.value.code == status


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


def test_run_cmd_asks_for_the_same_python_and_has_each_of_its_labels():
    script = (PROJECT / "run.cmd").read_text("ascii")
    assert f"sys.version_info < {windows.OLDEST_PYTHON}" in script
    labels = set(re.findall(r"^:(\w+)", script, re.M))
    assert set(re.findall(r"(?:goto |call :)(\w+)", script)) == labels


def test_a_windows_checkout_has_crlf_only_where_it_belongs(tmp_path):
    kept = "tests/releases/0.1.0"
    saved = {
        "run.cmd": (b"one\ntwo\n", b"one\r\ntwo\r\n"),
        "run": (b"one\ntwo\n",) * 2,
        "systemd/card/hook.sh": (b"one\ntwo\n",) * 2,
        f"{kept}/board.csv": (b"one\r\ntwo\r\n",) * 2,
        f"{kept}/board.txt": (b"one\ntwo\n",) * 2,
    }
    (tmp_path / ".gitattributes").write_bytes((PROJECT / ".gitattributes").read_bytes())
    for name, (before, _) in saved.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(before)
    for command in ("init", "add .", "checkout-index --all --prefix=out/"):
        git = ["git", "-c", "core.autocrlf=true", *command.split()]
        subprocess.run(git, cwd=tmp_path, check=True, capture_output=True)
    for name, (_, after) in saved.items():
        assert (tmp_path / "out" / name).read_bytes() == after, name
