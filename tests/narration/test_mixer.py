from array import array

import pytest

from companion.narration import Mixer
from companion.narration.audio import pcm
from companion.narration.audio.ambience import LOOP
from companion.table.machine.state import Audio
from tests.support.sound import level


def sound(*samples):
    return array("h", samples).tobytes()


def test_a_line_is_over_when_it_has_been_pulled():
    mixer = Mixer()
    line = mixer.speak(sound(1, 2, 3))
    assert (mixer.read(2), line.over) == (sound(1, 2), False)
    assert (mixer.read(2), line.over) == (sound(3, 0), True)
    assert mixer.read(2) == sound(0, 0)


def test_an_effect_is_added_to_speech_without_overflowing():
    mixer = Mixer()
    mixer.attach()
    mixer.speak(sound(1, 30_000, -30_000, 4))
    mixer.overlay(sound(10, 30_000, -30_000))
    assert mixer.read(4) == sound(11, 32_767, -32_767, 4)


def test_there_is_only_one_output():
    mixer = Mixer()
    mixer.attach()
    with pytest.raises(RuntimeError):
        mixer.attach()


@pytest.mark.parametrize(("volume", "height"), [(1, 1000), (0.5, 250), (0, 0)])
def test_half_volume_is_a_quarter_of_the_height(volume, height):
    mixer = Mixer()
    mixer.volume = volume
    line = mixer.speak(sound(1000))
    assert (mixer.read(1), line.over) == (sound(height), True)


def test_a_speaker_takes_over_from_a_browser_and_watchers_are_told():
    mixer, seen = Mixer(), []
    mixer.watch(lambda: seen.append((mixer.generation, mixer.output)))
    loan = mixer.lend()
    mixer.attach()
    mixer.speak(sound(7))
    mixer.detach(loan)
    assert mixer.lend() is None
    assert (mixer.read(1, loan), mixer.read(1)) == (sound(0), sound(7))
    mixer.detach()
    assert seen == [(1, Audio.BROWSER), (2, Audio.SPEAKER), (3, Audio.WANTED)]


@pytest.fixture
def night():
    mixer = Mixer()
    mixer.attach()
    mixer.ambience(True)
    return mixer


def test_the_ambience_is_12_db_under_speech_from_the_first_syllable(night):
    night.read(2 * pcm.RATE)
    assert level(night.read(pcm.RATE)) > -35
    night.speak(pcm.silence(7))
    night.read(pcm.MARGIN)
    assert -45 < max(level(night.read(pcm.RATE // 20)) for _ in range(130)) < -18 - 12
    night.read(pcm.RATE)
    assert level(night.read(pcm.RATE)) > -35


def test_the_ambience_fades_in_and_out_and_is_the_same_every_night(night):
    first = night.read(LOOP + 100)
    assert level(first[:2000]) < level(first[-2000:]) - 20
    night.ambience(False)
    assert level(night.read(1000)) > -35
    night.read(pcm.RATE)
    assert not night.sounding
    night.ambience(True)
    assert night.read(LOOP + 100) == first


def test_short_effects_that_are_over_do_not_push_out_a_long_one():
    mixer = Mixer()
    mixer.attach()
    mixer.overlay(sound(*[5] * 100))
    for _ in range(10):
        mixer.overlay(sound(1))
        assert mixer.read(1) == sound(6)
