"""The choice among cards, with ALSA's names for them and a stand-in for each device."""

from array import array
from types import SimpleNamespace

import miniaudio
import pytest
from miniaudio import Backend

from companion.narration import Mixer
from companion.narration.audio import pcm
from companion.table.seating.evening import HOST_PAD
from hardware import speaker as speaker_module
from hardware.sound_cards import Card, in_order
from hardware.speaker import LOST, PERIOD_MS, Speaker
from tests.support.tables import seat

USB = "UACDemoV1.0, USB Audio"
I2S = "snd_rpi_hifiberry_dac, HifiBerry DAC HiFi pcm5102a-hifi-0"
JACK = "bcm2835 Headphones, bcm2835 Headphones"
HDMI = "vc4-hdmi-0, MAI PCM i2s-hifi-0"
DEFAULT = "Default Audio Device"
NOT_CARDS = ["JACK Audio Connection Kit", "Discard all samples (playback)", "Loopback, PCM"]


def outputs(names, default=DEFAULT):
    return [(Card(name, name), name == default) for name in names]


def test_alsa_is_tried_from_usb_to_hdmi_and_a_desktop_from_its_default():
    listed = [*NOT_CARDS, DEFAULT, HDMI, JACK, I2S, USB]
    found = in_order(outputs(listed), Backend.ALSA, None)
    assert [card.name for card in found] == [USB, I2S, JACK, HDMI, DEFAULT]
    found = in_order(outputs([HDMI, JACK, USB], default=JACK), Backend.PULSEAUDIO, None)
    assert [card.id for card in found[:2]] == [None, USB]


@pytest.fixture
def machine(table, monkeypatch):
    machine = SimpleNamespace(cards=[HDMI, JACK], dead=set(), playing=[], streams=[])

    def device(backend, card, period_ms=PERIOD_MS):
        if card.name in machine.dead:
            raise miniaudio.MiniaudioError

        def start(stream):
            machine.playing.append(card.name)
            machine.streams.append((period_ms, stream))
            machine.running = True

        def stop():
            machine.running = False

        return SimpleNamespace(_context=None, start=start, stop=stop, close=lambda: None)

    for name, value in {
        "BACKENDS": [Backend.ALSA],
        "CHECK": 60,
        "SEARCH": 0,
        "outputs_of": lambda _: outputs(machine.cards),
        "find": lambda backend, wanted: in_order(outputs(machine.cards), backend, wanted),
        "playback_device": device,
    }.items():
        monkeypatch.setattr(speaker_module, name, value)
    machine.speaker = Speaker(Mixer(), table)
    monkeypatch.setattr(machine.speaker._closed, "wait", lambda seconds: None)
    return machine


def test_a_card_that_will_not_open_gives_way_to_the_next(machine):
    machine.dead = {JACK}
    assert machine.speaker.open() == HDMI


def test_a_better_card_takes_over_once_it_opens_but_not_at_night(machine, table):
    machine.speaker.open()
    machine.cards.append(USB)
    machine.dead = {USB}
    machine.speaker._tend()
    table.night.begin(HOST_PAD)
    machine.dead = set()
    machine.speaker._tend()
    assert machine.playing == [JACK]
    table.night.stop(HOST_PAD)
    machine.speaker._tend()
    machine.speaker._tend()
    assert machine.playing == [JACK, USB]


def test_the_host_is_told_when_the_speaker_goes_even_if_another_card_stands_in(machine, table):
    machine.cards = [HDMI, USB]
    machine.speaker.open()
    machine.cards = [HDMI]
    machine.speaker._tend()
    assert (machine.playing, table.snapshot.machine.troubles) == ([USB, HDMI], {"speaker": LOST})
    machine.cards = [HDMI, USB]
    machine.speaker._tend()
    assert (machine.playing, table.snapshot.machine.troubles) == ([USB, HDMI, USB], {})


def test_a_stream_that_falls_behind_starts_again_with_a_longer_period(
    machine, table, clock, monkeypatch
):
    monkeypatch.setattr(speaker_module, "time", SimpleNamespace(monotonic=clock))
    machine.speaker.open()
    generation = machine.speaker._mixer.generation
    for pulled in (1, 0.5, 1, 0.5, 0.5):
        clock.advance(1)
        machine.streams[-1][1].send(int(pulled * pcm.RATE))
        machine.speaker._tend()
    assert [period for period, _ in machine.streams] == [30, 60, 120, 120]
    assert (machine.speaker._mixer.generation, table.snapshot.machine.troubles) == (generation, {})


WORD = array("h", range(1000, 1000 + pcm.RATE // 2)).tobytes()
PULL = pcm.RATE // 10


@pytest.fixture
def television(machine, clock, monkeypatch):
    """Records a speaker that sleeps after a second of silence, and then drops the first 1.5 s."""
    monkeypatch.setattr(speaker_module, "time", SimpleNamespace(monotonic=clock))
    monkeypatch.setattr(machine.speaker._mixer, "wait_for_sound", lambda *_: None)
    monkeypatch.setattr(speaker_module, "SEARCH", 60)
    machine.speaker.open()
    silent, deaf = 10, 0

    def record(seconds):
        nonlocal silent, deaf
        heard = bytearray()
        for _ in range(round(seconds * 10)):
            machine.speaker._tend()
            clock.advance(0.1)
            sound = machine.streams[-1][1].send(PULL) if machine.running else b""
            deaf = 15 if silent >= 10 else deaf - 1
            silent = 0 if any(sound) else silent + 1
            heard += sound if deaf <= 0 else b""
        return heard

    return record


@pytest.mark.parametrize("quiet", [0, 5, 20])
def test_a_speaker_that_sleeps_loses_no_first_word(machine, television, quiet):
    assert pcm.trim(bytes(television(quiet))) == b""
    assert machine.running is (quiet < speaker_module.LINGER)
    machine.speaker._mixer.speak(WORD)
    assert WORD in television(3)


def test_in_a_game_the_speaker_is_kept_awake_so_no_line_waits(machine, television, table):
    television(20)
    table.play.start(seat(table)[0])
    television(speaker_module.LINGER_SEATED + 10)
    machine.speaker._mixer.speak(WORD)
    assert television(0.5) == WORD


def test_between_games_it_rests_only_when_the_table_has_long_been_quiet(machine, television, table):
    seat(table)
    television(speaker_module.LINGER_SEATED - 10)
    assert machine.running
    television(20)
    assert not machine.running
