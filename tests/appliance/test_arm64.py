"""The last commit on an emulated Pi 4's core, with the wheels that a Pi would get."""

import json
import re
from pathlib import Path

import pytest
from nacl.public import PrivateKey, SealedBox
from PIL import Image

from companion.languages import LANGUAGES
from companion.narration.audio import pcm
from companion.narration.speech.clip_cache import ClipCache
from companion.narration.voices import install
from companion.narration.voices.system import SystemVoice
from tests.appliance.arm64 import parts, system
from tests.appliance.images import CACHE, run
from tests.support.display import alike, frame_of
from tests.support.server import Served, eventually
from tests.support.sound import level, sound_card
from tests.support.tables import NAMES

pytestmark = pytest.mark.xdist_group("restarts")

PATIENCE = 600
AARCH64 = 183
"""In an ELF file's header."""
LINE = "Everyone, close your eyes."


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    return system.install(tmp_path_factory.mktemp("arm64"))


@pytest.fixture
def on_arm64(programs):
    def on_arm64(function, *args):
        command = (programs / "python", parts.__file__, function.__name__, *args)
        return run(*command, env=system.environment())

    return on_arm64


@pytest.fixture
def settings(tmp_path):
    """At full volume and with no music, a speaker is given a line's very samples."""
    file = tmp_path / "settings.toml"
    file.write_text("[narrator]\nvolume = 100\nnight_seconds = 2\n[sound]\nmusic = false\n")
    return file


def test_every_compiled_module_is_for_arm64_and_loads(on_arm64):
    loaded = json.loads(on_arm64(parts.extensions))
    assert {"_miniaudio", "spidev"} < set(loaded), "One is from pip, and one from apt."
    for file in loaded.values():
        assert int.from_bytes(Path(file).read_bytes()[18:20], "little") == AARCH64, file


def test_a_box_that_is_sealed_here_is_opened_there(on_arm64):
    key = PrivateKey.generate()
    box = SealedBox(key.public_key).encrypt(b"the owner's code")
    assert on_arm64(parts.unsealed, bytes(key).hex(), box.hex()) == b"the owner's code"


def test_a_colour_display_is_drawn_as_it_is_here(on_arm64):
    words = ("Mission 3", "Zoë and Юля", "Press Yes")
    there, here, other = (
        Image.frombytes("RGB", (240, 240), pixels)
        for pixels in (
            on_arm64(parts.colour_picture, *words),
            parts.colour_picture(*words),
            parts.colour_picture("Mission 4", *words[1:]),
        )
    )
    assert alike(there, here)
    assert not alike(there, other)


def test_a_line_reaches_the_speaker_whole(programs, settings, tmp_path):
    say = (programs / "companion", "say", LINE, "--data-dir", tmp_path, "--config", settings)
    run(*say, "--wav", tmp_path / "line.wav", env=system.environment())
    line = pcm.decode((tmp_path / "line.wav").read_bytes())
    assert 1 < pcm.seconds(line) < 3
    with sound_card() as card:
        run(*say, env=system.environment(card.env))
        eventually(lambda: card.has_played(line), "the line in the recording")


def test_the_natural_voice_speaks(on_arm64):
    name, voices = LANGUAGES["en"].piper_voice, CACHE.with_name("voices")
    install.fetch(name, voices, lambda blocks, size: blocks)
    line = on_arm64(parts.natural_speech, voices / f"{name}.onnx", LINE)
    assert 1 < pcm.seconds(line) < 3
    assert level(line) == pytest.approx(-18, abs=1.5)


def test_a_narrated_game_is_played_to_its_end(programs, settings, tmp_path):
    flags = ("--audio", "auto", "--pace", "quick", "--bench", "--config", settings)
    with sound_card() as card:
        env = system.environment(card.env)
        table = Served(tmp_path, *flags, env=env, command=[programs / "companion"])
        try:
            play(table)
        finally:
            table.kill()
            print(*table.output, sep="\n")
        assert pcm.seconds(card.heard()) > 10
    assert LINE in table.said("Narrator")
    assert not re.search("Traceback|Error at", "\n".join(table.output))


def play(table):
    table.join(*NAMES[:5])
    # A line that is not ready in time is only captioned, so one is waited for.
    clips = ClipCache(table.folder / "data/clips", SystemVoice())
    eventually(lambda: clips.kept(LINE), "the night's first line to be rendered", PATIENCE)
    table.start_game(first_leader=1)
    eventually(lambda: table.answer_all() or table.view()["outcome"], "the end", PATIENCE)
    assert table.view()["outcome"]["winner"] == "resistance"
    eventually(lambda: "Resistance wins" in " ".join(table.said()), "the result", PATIENCE)
    eventually(lambda: frame_of(table.display()) == "resistance wins", "the display", PATIENCE)
