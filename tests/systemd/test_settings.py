"""The helper that changes the settings as root."""

import json
import os
from types import SimpleNamespace

import pytest

from companion.appliance.settings import InstalledSettings
from companion.script import WrongMoment
from companion.settings import parse, read_settings
from tests.support.installed import SYSTEMD, Helper


@pytest.fixture
def pi(tmp_path):
    calls, starts = [], []

    def systemctl(verb, *_):
        calls.append(verb)
        assert verb == "reboot" or service.outcome("any") is None
        return starts.pop(0) if starts else True

    def change(**values):
        ticket = service.change(values)
        helper.run()
        found = service.outcome(ticket)
        return found and str(found.text)

    def files():
        return [path.read_bytes() for path in (helper.settings, helper.profile, helper.boot_config)]

    helper = Helper(tmp_path, systemctl)
    service = InstalledSettings(helper.request, helper.settings, parse(""), list, tmp_path)
    return SimpleNamespace(**locals())


def test_a_change_is_written_and_the_companion_restarted(pi):
    pi.helper.settings.chmod(0o640)
    before = pi.files()
    assert pi.change(pad1_name="Red", card="USB") == "Saved, and in use."
    read = read_settings(pi.helper.settings)
    assert (read.pad_names, read.card, pi.calls) == ({1: "Red"}, "USB", ["restart"])
    assert pi.helper.settings.stat().st_mode & 0o777 == 0o640
    assert pi.files()[1:] == before[1:]


@pytest.mark.parametrize(
    "values",
    [
        {"port": 22},
        {"voice": "/etc/shadow"},
        {"pad1_name": 'a"\n[network]\nport = 1'},
        {"pad1_pins": [4, 22]},
        {"hotspot_password": "pass\nword=1"},
        {"hotspot_password": ""},
        {"hotspot_always": "yes"},
        {"kind": {"a": []}},
    ],
)
def test_the_helper_checks_a_request_afresh(pi, values):
    before = pi.files()
    pi.helper.request.write_text(json.dumps({"ticket": "t", "values": values}))
    pi.helper.run()
    assert (pi.files(), pi.calls, pi.service.outcome("t").worked) == (before, [], False)


@pytest.mark.parametrize("content", ["", "[]", '{"ticket": "t"}', "[" * 9000, " " * 20_000, None])
def test_what_is_no_request_is_only_removed(pi, tmp_path, content):
    before = pi.files()
    if content is None:
        (tmp_path / "other").write_text('{"ticket": "t", "values": {"card": "x"}}')
        pi.helper.request.symlink_to(tmp_path / "other")
    else:
        pi.helper.request.write_text(content)
    pi.helper.run()
    assert (pi.files(), pi.calls) == (before, [])
    assert not any(map(os.path.lexists, (pi.helper.request, pi.helper.undo)))


def test_what_the_companion_cannot_start_with_is_put_back(pi):
    before = pi.files()
    pi.starts.append(False)
    pi.helper.hotspot_is_up = True
    assert "the old settings are back" in pi.change(kind="st7789", hotspot_name="Den")
    assert (pi.files(), pi.calls) == (before, ["restart", "restart"])
    assert not pi.helper.raised


def test_a_change_that_a_power_cut_interrupted_is_put_back_at_the_next_boot(pi):
    before, left = pi.files(), {}
    paths = pi.helper.settings, pi.helper.profile, pi.helper.undo

    def note_the_disk(_):
        left.update({path: path.read_bytes() for path in paths})
        assert pi.helper.undo.stat().st_mode & 0o777 == 0o600

    pi.helper.hotspot_is_up = True
    pi.helper.script["network"].report = note_the_disk
    pi.change(hotspot_password="another one")
    pi.helper.script["network"].report = pi.helper.told.append
    for path, content in left.items():
        path.write_bytes(content)
    assert b"another" in left[pi.helper.profile]
    pi.helper.run()
    assert (pi.files(), pi.helper.undo.exists()) == (before, False)
    assert pi.helper.raised[-1].encode() == before[1]
    unit = (SYSTEMD / "resistance-companion-settings.path").read_text()
    assert f"PathExists=/etc/resistance-companion/{pi.helper.undo.name}\n" in unit


def test_one_change_at_a_time_and_one_that_nothing_takes_is_withdrawn(pi, monkeypatch):
    ticket = pi.service.change({"card": "USB"})
    with pytest.raises(WrongMoment):
        pi.service.change({"card": "HDMI"})
    assert pi.service.outcome(ticket) is None
    monkeypatch.setattr("companion.appliance.settings.PATIENCE", -1)
    assert "old ones stay" in str(pi.service.outcome(ticket).text)


def test_a_hotspot_that_is_up_takes_its_new_password_at_once_and_no_log_has_it(pi, capfd):
    pi.helper.hotspot_is_up = True
    # Only the companion's own reader takes this line.
    pi.helper.settings.write_text(pi.helper.settings.read_text() + "[Sound]\ncard = USB\n")
    assert pi.change(hotspot_password='a "new" \\one') == "Saved, and in use."
    (profile,) = pi.helper.raised
    assert 'psk=a\\s"new"\\s\\\\one\n' in profile
    assert "autoconnect=false" in profile
    assert pi.helper.told == ["new hotspot"]
    assert '"new"' not in "".join(capfd.readouterr())


def test_a_hotspot_that_does_not_start_is_raised_as_it_was(pi):
    before = pi.files()
    pi.helper.hotspot_is_up, pi.helper.hotspot_starts = True, [False]
    assert "old name and password are back" in pi.change(hotspot_name="Den")
    assert (pi.files(), pi.helper.raised[-1].encode()) == (before, before[1])
    assert pi.helper.hotspot_is_up


def test_always_on_is_kept_through_other_changes_and_drops_no_phone(pi):
    pi.helper.hotspot_is_up = True
    pi.change(hotspot_always=True)
    assert not pi.helper.raised
    pi.change(hotspot_name="Den")
    assert "autoconnect=true" in pi.helper.profile.read_text()
    pi.change(hotspot_always=False)
    assert "autoconnect=false" in pi.helper.profile.read_text()


@pytest.mark.parametrize(("port", "line"), [(0, "dtparam=spi=on"), (1, "dtoverlay=spi1-2cs")])
def test_spi_goes_on_and_off_with_its_display_and_the_page_waits_for_the_boot(
    pi, monkeypatch, tmp_path, port, line
):
    monkeypatch.setattr("companion.appliance.settings.BOOT_ID", boot := tmp_path / "boot")
    boot.write_text("first")
    before = pi.helper.boot_config.read_text()
    assert pi.change(kind="st7789", spi_port=port) is None
    assert f"[all]\n{line}\n" in pi.helper.boot_config.read_text().removeprefix(before)
    boot.write_text("second")
    assert pi.change(rotate=90) == "Saved, and in use."
    assert pi.change(kind="auto", rotate=0) is None
    assert pi.helper.boot_config.read_text() == before
    assert pi.calls == ["restart", "reboot", "restart", "restart", "reboot"]


def test_spi_that_was_switched_on_by_hand_needs_no_boot(pi, tmp_path):
    (tmp_path / "spidev0.0").touch()
    assert (pi.change(kind="st7789"), pi.calls) == ("Saved, and in use.", ["restart"])
