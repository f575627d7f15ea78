import threading

import pytest

from companion.narration import Clips, Mixer, Narrator, SystemVoice, pcm
from companion.table.cues import Notice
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


def test_a_notice_comes_out_of_the_speaker_as_speech(table, tmp_path, plug_in):
    mixer, clips = Mixer(), Clips(tmp_path / "clips", SystemVoice())
    speaker, narrator = Speaker(mixer), Narrator(table, mixer, clips)
    speech = clips.get("Vote now.")
    thread = threading.Thread(target=narrator.run)
    with sound_card() as card:
        plug_in(card)
        thread.start()
        try:
            assert speaker.open() == SINK
            table.stage.say(Notice("Vote now."))
            # A busy machine may leave gaps, so look for the line's two ends.
            eventually(lambda: speech[-1200:-1000] in card.heard(), "the end of the line")
            assert speech[1000:1200] in card.heard()
            assert pcm.seconds(card.heard()) > 0.4
        finally:
            narrator.close()
            thread.join()
            speaker.close()
    assert not mixer.attached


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
