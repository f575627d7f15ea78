from array import array

import pytest

from companion.narration import Mixer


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
