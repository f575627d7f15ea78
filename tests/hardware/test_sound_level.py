"""The real `amixer` and ALSA library, on a plug-in that stands in for card 1's mixer."""

import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest
from miniaudio import Backend, ffi

from companion.appliance import machine
from companion.appliance.doctor.devices import check_speaker
from companion.appliance.doctor.running import examine
from companion.narration import Mixer
from companion.settings import parse
from companion.table.machine.findings import State
from hardware import speaker as speaker_module
from hardware.sound_cards import Card, alsa_number, find
from hardware.speaker import Speaker

SOURCE = Path(__file__).parents[1] / "support" / "mixer_plugin.c"
NO_DECIBELS = 1


@pytest.fixture(scope="module")
def plugin(tmp_path_factory):
    if not (shutil.which("amixer") and Path("/usr/include/alsa").is_dir()):
        pytest.skip("alsa-utils and libasound2-dev are not installed.")
    built = tmp_path_factory.mktemp("alsa") / "mixer.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-DPIC", SOURCE, "-lasound", "-o", built], check=True)
    return built


@pytest.fixture
def card(plugin, tmp_path, monkeypatch):
    """Its volume has steps 0 to 46, of 1 dB each. By default step 40 is 0 dB."""
    values, config = tmp_path / "values", tmp_path / "alsa.conf"
    config.write_text(f"""
        ctl_type.mixer.lib "{plugin}"
        ctl.hw {{ @args [ CARD ] @args.CARD.type string type mixer }}
    """)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    monkeypatch.setenv("MIXER_FILE", str(values))
    monkeypatch.setattr(machine, "MODEL", tmp_path / "model")
    device_id = ffi.new("ma_device_id*")
    ffi.memmove(device_id, b":1,0", 4)
    device = SimpleNamespace(start=lambda stream: None, close=lambda: None)
    monkeypatch.setattr(speaker_module, "BACKENDS", [Backend.ALSA])
    monkeypatch.setattr(speaker_module, "find", lambda *_: [Card("USB Audio", device_id)])
    monkeypatch.setattr(speaker_module, "playback_device", lambda *_: device)

    def start_at(step, on=1, lowest=-40):
        values.write_text(f"{step} {on} 0 {lowest}")

    return SimpleNamespace(
        start_at=start_at, values=lambda: [int(each) for each in values.read_text().split()[:3]]
    )


@pytest.mark.parametrize(
    ("start", "step"),
    [
        pytest.param((20,), 40, id="a new card goes from -20 dB to 0 dB, and no further"),
        pytest.param((20, 0), 40, id="muted"),
        pytest.param((43,), 43, id="never turned down"),
        pytest.param((30, 1, -50), 46, id="its top is below 0 dB"),
        pytest.param((10, 1, NO_DECIBELS), 41, id="no decibels"),
        pytest.param((0, 1, 0), 44, id="its quietest step is called 0 dB"),
    ],
)
def test_the_appliance_turns_its_card_up_but_not_the_microphone(card, start, step):
    card.start_at(*start)
    speaker = Speaker(Mixer(), sets_level=True)
    speaker.open()
    assert card.values() == [step, 1, 0]
    assert not speaker.level().low


@pytest.mark.parametrize(
    ("backend", "appliance"), [(Backend.ALSA, False), (Backend.PULSEAUDIO, True)]
)
def test_a_laptops_or_a_desktops_volume_is_left_alone(card, monkeypatch, backend, appliance):
    monkeypatch.setattr(speaker_module, "BACKENDS", [backend])
    card.start_at(20, on=0)
    assert Speaker(Mixer(), sets_level=appliance).open() == "USB Audio"
    assert card.values() == [20, 0, 0]


def test_a_card_plays_without_amixer_and_the_doctor_asks_for_it(card, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    machine.MODEL.write_text("Raspberry Pi 5")
    assert Speaker(Mixer(), sets_level=True).open() == "USB Audio"
    assert check_speaker(parse(""), running=False).remedy == "sudo apt install alsa-utils"


@pytest.mark.parametrize(
    ("start", "state", "text"),
    [
        ((20,), State.NOTE, "USB Audio, at 24% (-20 dB)."),
        ((40, 0), State.NOTE, "USB Audio, muted."),
        ((40,), State.WORKING, "USB Audio, at 75% (0 dB). To hear it: companion say hello"),
    ],
)
def test_the_doctor_reports_the_level_and_changes_nothing(card, start, state, text):
    card.start_at(*start)
    before, found = card.values(), check_speaker(parse(""), running=False)
    assert (found.state, found.text, card.values()) == (state, text, before)


def test_the_machines_check_reports_the_level(card, table, tmp_path):
    card.start_at(20)
    speaker = Speaker(Mixer(), table, sets_level=True)
    speaker.open()
    findings = examine(table.snapshot, tmp_path, {}, False, speaker.level())
    (found,) = (finding for part, finding in findings if str(part) == "Speaker")
    assert str(found.text) == "The speaker's own level is 75 percent."


def test_a_cards_number_is_read_from_what_miniaudio_lists(tmp_path, monkeypatch):
    (config := tmp_path / "alsa.conf").write_text("""
        pcm.null.type null
        namehint.pcm { usb "hw:12,0|DESCUSB Audio" server "pulse|DESCSound Server" }
    """)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    listed = [find(Backend.ALSA, name) for name in ("USB", "Server")]
    assert [alsa_number(card) for (card,) in listed] == [12, None]
