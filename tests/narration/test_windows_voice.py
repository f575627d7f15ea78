import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.narration import SystemVoice, VoiceFailed
from companion.narration.audio import pcm
from companion.narration.voices import piper_package, system
from tests.support import sapi


@pytest.fixture
def voice(monkeypatch):
    monkeypatch.setattr(system, "ENGINE", Path(sapi.__file__))
    return SystemVoice()


def test_windows_speaks_one_line_after_another(voice):
    assert pcm.seconds(voice.render("Everyone, close your eyes.")) == pytest.approx(0.4)
    assert pcm.seconds(voice.render("Zoë leads.")) == pytest.approx(0.2)


def test_half_a_line_is_a_failure_that_is_not_waited_for(voice):
    with pytest.raises(VoiceFailed) as failure:
        voice.render("This one breaks.")
    assert isinstance(failure.value.__cause__, subprocess.CalledProcessError)


def test_the_natural_voice_is_offered_with_no_way_to_ask_for_the_memory(monkeypatch):
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.delattr(os, "sysconf")
        offered = piper_package.can_run()
    assert offered
