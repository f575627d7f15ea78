import configparser
import json
import os
import re
import runpy
from pathlib import Path
from types import SimpleNamespace

import pytest

SYSTEMD = Path(__file__).parents[2] / "systemd"
HOME = "11111111-1111-1111-1111-111111111111"


class Manager:
    """Stands in for nmcli."""

    def __init__(self, hotspot):
        self.hotspot, self.active, self.calls = hotspot, HOME, []
        self.in_range = {HOME, hotspot}
        self.takes_new = True

    def __call__(self, *arguments):
        self.calls.append(arguments)
        if "up" in arguments:
            wanted = arguments[-1]
            works = wanted in self.in_range if wanted in (HOME, self.hotspot) else self.takes_new
            self.active = wanted if works else None
            return "" if works else None
        if "--active" in arguments:
            return f"{self.active}:802-11-wireless\n" if self.active else ""
        if "show" in arguments:
            address = "IP4.ADDRESS[1]:192.168.1.9/24\n" if self.active else ""
            return (
                f"GENERAL.TYPE:wifi\n{address}\nGENERAL.TYPE:loopback\nIP4.ADDRESS[1]:127.0.0.1/8\n"
            )
        return "wifi\nloopback\n" if "TYPE" in arguments else ""


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(SYSTEMD)
    script = runpy.run_path(SYSTEMD / "network.py")["main"].__globals__
    request, report, profiles = (tmp_path / name for name in ("request", "report", "profiles"))
    profiles.mkdir()
    manager = Manager(script["HOTSPOT_UUID"])
    script.update(REQUEST=request, REPORT=report, PROFILES=profiles, NOTICE=0, nmcli=manager)

    def run(job="request", **asked):
        if asked:
            request.write_text(json.dumps(asked))
        script["main"](job)
        assert not os.path.lexists(request)
        return json.loads(report.read_text())["state"] if report.exists() else None

    return SimpleNamespace(run=run, request=request, profiles=profiles, manager=manager)


def test_a_name_and_password_reach_the_profile_alone(root, capsys):
    name, password = ' -Café"; [x]\\', " --pass 'é' \\n#"
    assert root.run(action="join", name=name, password=password) == "joined"
    (profile,) = root.profiles.iterdir()
    read = configparser.ConfigParser(interpolation=None)
    read.read(profile, "utf-8")
    assert bytes(map(int, read["wifi"]["ssid"].split(";")[:-1])).decode() == name
    assert read["wifi-security"]["psk"] == r"\s--pass\s'é'\s\\n#"
    assert profile.stat().st_mode & 0o777 == 0o600
    assert not re.search("Caf|--pass", f"{root.manager.calls}{capsys.readouterr()}")


def test_an_open_network_has_no_security_and_replaces_its_older_profile(root):
    root.run(action="join", name="Den", password="password")
    root.run(action="join", name="Den", password="")
    (profile,) = root.profiles.iterdir()
    assert "wifi-security" not in profile.read_text()


@pytest.mark.parametrize("home_is_there", [True, False])
def test_a_failed_join_goes_back_and_keeps_the_profile_that_worked(root, home_is_there):
    root.run(action="join", name="Den", password="password")
    kept, manager = list(root.profiles.iterdir()), root.manager
    manager.active, manager.takes_new = HOME, False
    if not home_is_there:
        manager.in_range.remove(HOME)
    assert root.run(action="join", name="Den", password="mistyped") == "not joined"
    assert manager.active == (HOME if home_is_there else manager.hotspot)
    assert list(root.profiles.iterdir()) == kept


def test_it_falls_back_only_with_no_network(root):
    assert (root.run("fallback"), root.manager.active) == (None, HOME)
    root.manager.active = None
    assert (root.run("fallback"), root.manager.active) == ("fell back", root.manager.hotspot)


def test_a_hotspot_that_will_not_start_gives_the_network_back(root):
    root.manager.in_range = {HOME}
    assert (root.run(action="hotspot"), root.manager.active) == ("no hotspot", HOME)


@pytest.mark.parametrize(
    "bad",
    [{"name": it} for it in ("", "a\nb", "é" * 17, 5, "\ud800")]
    + [{"password": it} for it in ("short", "password\n[ipv4]", "x" * 64, None)]
    + [{"action": "other"}, {"padding": "x" * 3000}],
)
def test_an_unfit_request_changes_nothing(root, bad):
    assert root.run(**{"action": "join", "name": "Den", "password": ""} | bad) == "refused"
    assert (root.manager.calls, list(root.profiles.iterdir())) == ([], [])


@pytest.mark.parametrize("kind", ["symlink", "hard link", "pipe", "folder", "junk"])
def test_only_a_plain_file_is_a_request(root, tmp_path, kind):
    other = tmp_path / "other"
    other.write_text('{"action": "hotspot"}')
    {
        "symlink": lambda: root.request.symlink_to(other),
        "hard link": lambda: root.request.hardlink_to(other),
        "pipe": lambda: os.mkfifo(root.request),
        "folder": root.request.mkdir,
        "junk": lambda: root.request.write_bytes(b"\xff["),
    }[kind]()
    assert (root.run(), root.manager.calls, other.exists()) == ("refused", [], True)


def test_the_service_the_units_and_the_helper_agree_on_their_files():
    service = (SYSTEMD / "resistance-companion.service").read_text()
    given = dict(re.findall(r"(?m)^Environment=COMPANION_(\w+)=(.*)", service))
    for variable, file in [
        ("NETWORK_FILE", "resistance-companion-wifi.path"),
        ("NETWORK_FILE", "network.py"),
        ("NETWORK_REPORT", "network.py"),
        ("SETTINGS_REQUEST", "resistance-companion-settings.path"),
        ("SETTINGS_REQUEST", "settings.py"),
        ("SETTINGS_FILE", "settings.py"),
        ("FRAMEBUFFER_FILE", "console.sh"),
        ("HOTSPOT_ADDRESS", "configure.py"),
    ]:
        assert given[variable] in (SYSTEMD / file).read_text()
    triggers = {unit.name for unit in SYSTEMD.iterdir() if unit.suffix in (".path", ".timer")}
    assert set(re.findall(r"(?m)^Wants=(.*)", service)) == {
        *triggers,
        "resistance-companion-tv.service",
    }
