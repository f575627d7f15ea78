import pytest

from companion.games.resistance import RULEBOOK
from companion.moments.lines import Sound
from companion.narration.audio.ambience import bed
from companion.narration.audio.effects import IN_AVALON, effect
from companion.narration.audio.music import tune
from tests.support.sound import level

AVALON = RULEBOOK.avalon


def test_avalons_effects_are_its_own_and_soft_enough_to_talk_over():
    assert {each for each in Sound if effect(each, AVALON) != effect(each)} == set(IN_AVALON)
    for sound in IN_AVALON:
        assert -40 < level(effect(sound, AVALON)) < -24, sound


@pytest.mark.slow
def test_avalons_night_and_tune_are_its_own_and_as_loud_as_the_others():
    for sound, decibels in ((bed, 0.1), (tune, 3)):
        assert sound(AVALON) != sound()
        assert abs(level(sound(AVALON)) - level(sound())) < decibels
