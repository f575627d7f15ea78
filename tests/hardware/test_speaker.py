import itertools
import signal
import threading
import time
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.moments.lines import Sound
from companion.narration import Mixer
from companion.narration.audio.effects import effect
from companion.table.machine.state import Audio
from hardware import speaker as speaker_module
from hardware.speaker import Speaker
from tests.support.server import eventually
from tests.support.sound import SINK, sound_card


@pytest.fixture
def plug_in(monkeypatch):
    """Points this process at a test's card, and away from any real one."""
    monkeypatch.setattr(speaker_module, "BACKENDS", [speaker_module.Backend.PULSEAUDIO])

    def plug_in(card):
        for name in ("PULSE_SERVER", "PULSE_COOKIE"):
            monkeypatch.setenv(name, card.env[name])

    return plug_in


@pytest.fixture
def tended(table, monkeypatch):
    """A mixer whose speaker is looked after, with little patience."""
    for name, seconds in {"CHECK": 0.3, "SEARCH": 0.1, "LINGER": 0.1}.items():
        monkeypatch.setattr(speaker_module, name, seconds)
    mixer = Mixer()
    speaker = Speaker(mixer, table)
    thread = threading.Thread(target=speaker.run)

    def tended():
        thread.start()
        return mixer, speaker

    yield tended
    speaker.close()
    thread.join()


def hear_a_chime(mixer, card, notify=lambda: None):
    chime = effect(Sound.CARD)
    mixer.speak(chime, notify)
    # A stream that rests this soon may keep the end in its buffer.
    eventually(lambda: card.has_played(chime[:10_000]), "the chime")


def test_a_resting_speaker_wakes_for_a_sound(plug_in, tended):
    with sound_card() as card:
        plug_in(card)
        mixer, speaker = tended()
        eventually(lambda: speaker._resting, "the stream to rest")
        hear_a_chime(mixer, card)


def test_a_sound_server_that_falters_loses_nothing(plug_in):
    def falter():
        card.server.send_signal(signal.SIGSTOP)
        time.sleep(0.2)
        card.server.send_signal(signal.SIGCONT)

    mixer = Mixer()
    with sound_card() as card, closing(Speaker(mixer)) as speaker:
        plug_in(card)
        assert speaker.open() == SINK
        hear_a_chime(mixer, card, falter)


def test_a_speaker_is_not_blamed_when_the_whole_machine_stalls(table, plug_in, tended, monkeypatch):
    leaping = SimpleNamespace(monotonic=itertools.count(step=60).__next__)
    monkeypatch.setattr(speaker_module, "time", leaping)
    with sound_card() as card:
        plug_in(card)
        mixer, speaker = tended()
        eventually(lambda: speaker._resting or table.snapshot.machine.troubles)
        assert (table.snapshot.machine.troubles, mixer.generation) == ({}, 1)


@pytest.mark.parametrize("busy", [False, True])
def test_an_unplugged_speaker_is_reported_and_takes_the_sound_back(table, plug_in, tended, busy):
    with sound_card() as card:
        plug_in(card)
        mixer, speaker = tended()
        mixer.ambience(busy)
        eventually(
            lambda: table.snapshot.machine.audio is Audio.SPEAKER and (busy or speaker._resting)
        )
        card.unplug()
        eventually(lambda: table.snapshot.machine.troubles == {"speaker": speaker_module.LOST})
    assert table.snapshot.machine.audio is Audio.WANTED
    mixer.ambience(False)
    assert mixer.lend()
    with sound_card() as card:
        plug_in(card)
        eventually(lambda: not table.snapshot.machine.troubles, "the speaker's return")
        assert table.snapshot.machine.audio is Audio.SPEAKER
        hear_a_chime(mixer, card)


@pytest.mark.parametrize(("wanted", "found"), [("usb", "USB Audio"), ("HDMI", None)])
def test_a_card_is_chosen_by_part_of_its_name(plug_in, wanted, found):
    with sound_card("USB Audio") as card, closing(Speaker(Mixer(), card=wanted)) as speaker:
        plug_in(card)
        assert speaker.open() == found


def test_a_sound_servers_stand_in_is_no_speaker(plug_in):
    mixer = Mixer()
    with sound_card("Dummy Output") as card:
        plug_in(card)
        assert Speaker(mixer).open() is None
    assert not mixer.attached


def test_a_speaker_that_has_been_unplugged_can_be_closed(plug_in):
    mixer = Mixer()
    speaker = Speaker(mixer)
    with sound_card() as card:
        plug_in(card)
        assert speaker.open() == SINK
        card.unplug()
        speaker.close()
        assert speaker.open() is None
    assert not mixer.attached


def test_each_card_that_is_listed_can_be_chosen_by_that_name(plug_in):
    with sound_card() as card:
        plug_in(card)
        (name,) = Speaker(Mixer()).cards()
        with closing(Speaker(Mixer(), card=name)) as speaker:
            assert speaker.open() == name
            assert speaker.cards() == [name]
