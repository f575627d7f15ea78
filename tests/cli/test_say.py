import os
import subprocess
import sys
import wave

import pytest
from click.testing import CliRunner

from companion.cli.say import say
from companion.narration.audio import pcm
from companion.narration.voices import system
from companion.script import Refused
from tests.support.sound import no_sound_card, sound_card

PROGRAM = """
import sys
from companion.cli.say import Refused, say
try:
    say()
except Refused as refusal:
    sys.exit(str(refusal))
"""


@pytest.fixture
def run(tmp_path):
    def run(*arguments):
        arguments = ["--data-dir", str(tmp_path / "data"), *map(str, arguments)]
        return CliRunner().invoke(say, arguments, catch_exceptions=False)

    return run


def say_aloud(text, folder, env):
    command = [sys.executable, "-c", PROGRAM, text, "--data-dir", folder]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=60)


def test_it_writes_a_16_bit_wav_file(run, tmp_path):
    assert run("The Resistance wins.", "--wav", tmp_path / "out.wav").output == ""
    with wave.open(str(tmp_path / "out.wav")) as wav:
        assert wav.getparams()[:3] == (1, 2, 22_050)
        assert 0.8 < wav.getnframes() / 22_050 < 3


def test_it_plays_to_the_last_word_before_it_exits(tmp_path):
    with sound_card() as card:
        done = say_aloud("Vote now.", tmp_path, card.env)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        (clip,) = (tmp_path / "clips").iterdir()
        card.wait_to_hear(pcm.seconds(pcm.decode(clip.read_bytes())) - 0.05)


def test_with_no_sound_card_one_sentence_is_all_that_is_printed(tmp_path):
    done = say_aloud("Vote now.", tmp_path, os.environ | no_sound_card(tmp_path))
    assert done.stderr == "No speaker was found; use --wav FILE to save the speech instead.\n"


@pytest.mark.parametrize("text", ["", " \n", "...", "word " * 500], ids=len)
def test_text_that_cannot_be_said_is_refused(run, tmp_path, text):
    with pytest.raises(Refused, match="text"):
        run(text, "--wav", tmp_path / "out.wav")
    assert not (tmp_path / "out.wav").exists()


@pytest.mark.parametrize("file", ["missing/out.wav", "."])
def test_a_file_that_cannot_be_written_is_refused(run, tmp_path, file):
    with pytest.raises(Refused, match="Cannot write to"):
        run("Hello.", "--wav", tmp_path / file)


def test_a_missing_engine_is_refused(run, tmp_path, monkeypatch):
    monkeypatch.setattr(system, "ENGINE", tmp_path / "missing.py")
    with pytest.raises(Refused, match="speech engine"):
        run("Hello.", "--wav", tmp_path / "out.wav")
