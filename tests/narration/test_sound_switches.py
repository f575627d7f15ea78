import pytest

from companion.moments.lines import Sound
from companion.narration.audio import pcm
from companion.narration.audio.effects import PULSES, STINGS, effect
from companion.table.seating.evening import HOST_PAD
from tests.support.tables import answer_all, play_until


def mission(room, card="success"):
    """Each sound of a reveal, with the seconds from its start."""
    play_until(room.table, "card")
    room.listen()
    names = {effect(sound): sound for sound in Sound}
    sounds, start, overlay = [], room.table.clock(), room.mixer.overlay

    def note(sound):
        sounds.append((names[sound], round(room.table.clock() - start, 3)))
        overlay(sound)

    answer_all(room.table, card)
    room.mixer.overlay = note
    room.listen()
    room.mixer.overlay = overlay
    return sounds


@pytest.mark.parametrize(("switch", "silenced"), [("pulse", PULSES), ("stings", STINGS)])
def test_a_switch_takes_out_its_sounds_and_moves_nothing(open_room, switch, silenced):
    def heard(on):
        room = open_room()
        room.table.hosting.new_evening(HOST_PAD)
        room.table.narration.tune(HOST_PAD, switch, on)
        return mission(room.start()), room.took

    (sounds, took), (fewer, took_without) = heard(True), heard(False)
    assert fewer == [each for each in sounds if each[0] not in silenced] != sounds
    assert took_without == pytest.approx(took)


def test_a_pulse_lasts_until_the_card_turns(room):
    room.start()
    holds = {}
    for _ in range(3):
        sounds = mission(room)
        at = next(at for at, (sound, _) in enumerate(sounds) if sound in PULSES)
        holds[sounds[at][0]] = sounds[at + 1][1] - sounds[at][1]
    assert set(holds) == set(PULSES)
    for pulse, hold in holds.items():
        assert hold <= pcm.seconds(effect(pulse)) + 0.001 < hold + 0.3


def test_skipping_the_hold_ends_its_pulse(room, monkeypatch):
    def skip_during_pulse(sound):
        if sound is effect(Sound.PULSE):
            overlay(sound)
            room.table.narration.skip(room.host)

    play_until(room.start().table, "card")
    room.listen()
    overlay = room.mixer.overlay
    monkeypatch.setattr(room.mixer, "overlay", skip_during_pulse)
    answer_all(room.table, "success")
    room.plans["Mission complete."] = room.narrator.close
    room.listen()
    assert not room.mixer.sounding


def test_the_switches_outlast_a_restart(open_table):
    table = open_table()
    for switch in ("music", "pulse", "stings"):
        table.narration.tune(HOST_PAD, switch, False)
    kept = open_table().snapshot.preferences
    assert (kept.music, kept.pulse, kept.stings) == (False, False, False)
