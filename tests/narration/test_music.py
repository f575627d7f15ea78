import threading
from array import array
from itertools import pairwise

import pytest

from companion.narration import Mixer
from companion.narration.audio import pcm
from companion.narration.audio.music import LONGEST, keep_music, tune, wants_music
from companion.table.machine.state import Audio
from tests.support.server import eventually
from tests.support.sound import level
from tests.support.tables import play_until, seat

SPEECH = -18


@pytest.fixture
def mixer():
    mixer = Mixer()
    mixer.attach()
    return mixer


def test_the_tune_is_quiet_and_loops_without_a_click():
    assert -40 < level(tune()) < SPEECH - 14
    seam = array("h", tune()[-200:] + tune()[:200])
    steps = [abs(after - before) for before, after in pairwise(seam)]
    assert steps[99] <= max(steps[:99])


def test_it_makes_way_for_a_line_and_does_not_delay_it(mixer):
    mixer.music(tune())
    mixer.read(2 * pcm.RATE)
    line = mixer.speak(pcm.silence(3))
    mixer.read(pcm.RATE // 20)
    assert line.started
    assert level(mixer.read(2 * pcm.RATE)) < SPEECH - 25
    mixer.music(None)
    mixer.read(pcm.RATE)
    assert not mixer.sounding


def test_it_is_for_between_games_at_a_table_that_wants_it(table):
    table.status.set_audio(Audio.BROWSER)
    assert not wants_music(table.snapshot)
    host = seat(table)[0]
    for on in (False, True):
        table.narration.tune(host, "music", on)
        assert wants_music(table.snapshot) is on
    for muted in (True, False):
        table.narration.mute(host, muted)
        assert wants_music(table.snapshot) is not muted
    table.play.start(host, options={"roles": "dealt"})
    assert not wants_music(table.snapshot)
    play_until(table)
    assert not wants_music(table.snapshot)
    table.unmasking.unmask(host)
    assert wants_music(table.snapshot)


def test_it_stops_at_a_table_that_was_left_on_and_returns_with_a_player(table, mixer, clock):
    def silent():
        table.wake()
        mixer.read(pcm.RATE)
        return not mixer.sounding

    table.status.set_audio(Audio.SPEAKER)
    seat(table, 1)
    threading.Thread(target=keep_music, args=[table, mixer], daemon=True).start()
    eventually(lambda: mixer.sounding)
    clock.advance(LONGEST)
    eventually(silent)
    table.lobby.join("Zed")
    eventually(lambda: mixer.sounding)
