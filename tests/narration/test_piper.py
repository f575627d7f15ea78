import math
import re
import socket
import threading
from array import array
from contextlib import closing

import pytest
from platformdirs import user_cache_path

from companion.cli.say import record
from companion.narration import SystemVoice, VoiceFailed, make_renderer
from companion.narration.audio import pcm
from companion.narration.voices import install, natural
from companion.narration.voices.natural import NaturalVoice
from companion.script import Refused
from tests.support.voice_hub import NAME as DEFAULT_VOICE

VOICES = user_cache_path("resistance-companion-tests") / "voices"


@pytest.mark.slow
def test_the_real_voice_is_the_default_and_as_loud_as_the_system_voice(tmp_path, monkeypatch):
    try:
        install.fetch(DEFAULT_VOICE, VOICES, lambda blocks, size: blocks)
    except Refused as refusal:
        if not re.search("model hub|cut short|no voice called", str(refusal)):
            raise
        pytest.skip(f"The real voice is not in {VOICES}, and could not be fetched. {refusal}")
    line = "Everyone, close your eyes."
    quick = SystemVoice().render(line)
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(home))
    with closing(make_renderer(tmp_path, None, 1.0, VOICES)) as renderer:
        assert DEFAULT_VOICE in renderer.description
        sound = record(line, renderer)
    assert not list(home.iterdir()), "With its telemetry on, onnxruntime keeps a device's id here."
    assert sound != quick
    for samples in (array("h", sound), array("h", quick)):
        assert 1 < len(samples) / pcm.RATE < 3
        loudness = math.hypot(*samples) / math.sqrt(len(samples)) / pcm.LOUDEST
        assert 20 * math.log10(loudness) == pytest.approx(-18, abs=1.5)


@pytest.fixture
def voice_with(tmp_path, monkeypatch):
    def voice_with(program, **limits):
        monkeypatch.setattr(natural, "ENGINE", tmp_path / "engine.py")
        natural.ENGINE.write_text(program)
        return closing(NaturalVoice(natural.ENGINE, **limits))

    return voice_with


@pytest.fixture
def lifeline():
    """A server, and the start of a program that stays connected to it for as long as it lives."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(20)
        yield server, f"import socket, sys; s = socket.create_connection({server.getsockname()})\n"


HANG = "import time; time.sleep(60)"


@pytest.mark.parametrize("program", ["raise SystemExit(1)", HANG, "print('4\\nRIFF')"])
def test_a_broken_engine_is_a_failure(voice_with, program):
    with voice_with(program, timeout=0.3) as voice, pytest.raises(VoiceFailed):
        voice.render("Hello.")


def test_an_idle_engine_exits_and_the_next_line_starts_another(voice_with, lifeline):
    server, connect = lifeline
    wav = pcm.to_wav(b"\x10\x10" * 10)
    reply = b"%d\n%b" % (len(wav), wav)
    program = f"{connect}input(); sys.stdout.buffer.write({reply}); sys.stdout.flush()\n{HANG}"
    with voice_with(program, idle=0) as voice:
        for _ in range(2):
            assert voice.render("Hello.")
            with server.accept()[0] as engine:
                engine.settimeout(20)
                assert engine.recv(1) == b""


def test_closing_ends_a_hung_engine(voice_with, lifeline):
    server, connect = lifeline
    with voice_with(connect + HANG) as voice:
        arguments = (VoiceFailed, voice.render, "Hello.")
        threading.Thread(target=pytest.raises, args=arguments, daemon=True).start()
        engine, _ = server.accept()
    with engine:
        engine.settimeout(20)
        assert engine.recv(1) == b""
