import re
import socket

import pytest
from gpiozero import DigitalInputDevice
from gpiozero.pins.mock import MockFactory

import hardware.pads
from companion.appliance import machine
from companion.appliance.doctor.buttons import try_buttons
from companion.cli import main
from companion.narration.voices import system
from companion.table import Table
from tests.support.sound import no_sound_card

WIRING = {0: (4, 17), 1: (27, 22)}


@pytest.fixture
def doctor(tmp_path, capsys, monkeypatch):
    for name, value in no_sound_card(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(machine, "MODEL", tmp_path / "model")
    monkeypatch.setattr(machine, "DEVICES", tmp_path)

    def doctor(*flags, settings=""):
        (tmp_path / "settings.toml").write_text(settings)
        usual = ["--config", tmp_path / "settings.toml", "--data-dir", tmp_path / "data"]
        status = main(["doctor", *map(str, [*usual, "--host", "127.0.0.1", "--port", 0, *flags])])
        printed = capsys.readouterr().out
        faults = re.findall(r"(?m)^(\w+) +BROKEN.*\n +\S", printed)
        assert status == bool(faults), printed
        assert re.search(r"(To mend: \d+|Nothing is broken)\.\n$", printed)
        return faults, printed

    return doctor


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pins = MockFactory()
    (tmp_path / "model").write_text("Raspberry Pi 5")
    monkeypatch.setattr(hardware.pads, "find_pin_factory", lambda: pins)
    return pins


def test_a_bare_laptop_is_healthy_and_nothing_is_made(doctor, tmp_path):
    assert doctor()[0] == []
    assert not (tmp_path / "data").exists()


def test_what_is_asked_for_and_missing_is_broken(doctor, tmp_path):
    settings = f"""
        pads.wired = [1, 2]
        display.kind = "framebuffer"
        display.device = '{tmp_path / "fb9"}'
        sound.card = "Absent"
        narrator.voice = "en_US-absent-low"
        network.hotspot_name = "Table"
    """
    assert doctor(settings=settings)[0] == ["Pins", "Display", "Speaker", "Voice", "Network"]


def test_a_dead_engine_a_damaged_journal_and_a_taken_port_are_broken(doctor, tmp_path, monkeypatch):
    monkeypatch.setattr(system, "ENGINE", tmp_path / "missing.py")
    Table(tmp_path / "data").close()
    assert doctor()[0] == ["Voice"]
    (tmp_path / "data/journal.sqlite3").write_text("rubbish" * 100)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert doctor("--port", taken.getsockname()[1])[0] == ["Voice", "Storage", "Network"]


def test_a_running_companion_is_named_and_left_alone(doctor, serve, pi):
    served = serve()
    served.start_game()
    data = served.folder / "data"
    before = {file: file.read_bytes() for file in data.glob("journal*")}
    faults, printed = doctor("--port", served.port, "--data-dir", data)
    assert faults == []
    assert "holds the pins" in printed
    assert f"holds port {served.port}" in printed
    assert "holds the pins" in doctor("--buttons", "--data-dir", data)[1]
    assert not pi.pins
    assert {file: file.read_bytes() for file in data.glob("journal*")} == before


def test_a_pin_that_something_else_has_is_named(doctor, pi):
    assert "22 pins are free" in doctor()[1]
    with DigitalInputDevice(22, pin_factory=pi):
        assert "Cannot use No on pad 1 (GPIO 22)" in doctor()[1]


def faults_with(wires, pins=None):
    """`wires` has the pins that a button really pulls down. Every press bounces."""
    pins = pins or MockFactory()

    def press(request):
        meant = int(re.search(r"GPIO (\d+)", request)[1])
        for drive in ("drive_low", "drive_high") * 2:
            for pin in wires.get(meant, [meant]):
                getattr(pins.pin(pin), drive)()

    findings = list(try_buttons(pins, WIRING, press, patience=0))
    assert len(findings) == 4
    return [finding.text for finding in findings if finding.remedy]


def test_sound_wiring_passes():
    assert faults_with({}) == []


def test_loose_crossed_and_touching_wires_are_told_apart():
    yes, no = "Yes on pad 1 (GPIO 27)", "No on pad 1 (GPIO 22)"
    assert faults_with({27: []}) == [f"Nothing came from {yes}."]
    crossed = [f"That was {no}, not {yes}.", f"That was {yes}, not {no}."]
    assert faults_with({27: [22], 22: [27]}) == crossed
    assert faults_with({27: [27, 22], 22: [27, 22]})[0] == f"{yes} also pressed {no}."


def test_a_stuck_button_is_named(monkeypatch):
    pins = MockFactory()
    monkeypatch.setattr(pins.pin(4), "_get_state", lambda: False)
    assert faults_with({}, pins) == ["Held down: Yes on the host pad (GPIO 4)."]
