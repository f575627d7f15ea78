from array import array

import pytest

from companion.moments.lines import Sound
from companion.narration.audio import pcm
from companion.narration.audio.effects import effect
from tests.support.sound import level


@pytest.mark.parametrize("sound", Sound)
def test_an_effect_is_audible_but_well_under_speech_and_does_not_click(sound):
    samples = array("h", effect(sound))
    assert -40 < level(effect(sound)) < -18 - 6
    assert max(abs(samples[0]), abs(samples[-1])) < pcm.QUIET


def test_no_two_effects_are_alike_and_the_beat_is_the_softest():
    assert len({effect(sound) for sound in Sound}) == len(Sound)
    assert min(Sound, key=lambda sound: level(effect(sound))) is Sound.BEAT
