import io
import wave
from array import array

import pytest

from companion.narration import ClipCache, SystemVoice, VoiceFailed
from companion.narration.audio import pcm
from companion.narration.voices import system


def test_a_line_is_speech_from_its_first_moment_to_its_last():
    samples = array("h", SystemVoice().render("Everyone, close your eyes."))
    assert 1 < len(samples) / pcm.RATE < 3
    for end in (samples[:300], samples[-300:]):
        assert max(map(abs, end)) > pcm.QUIET


def test_text_that_looks_like_an_option_is_spoken():
    assert pcm.seconds(SystemVoice().render("--version")) > 0.3


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[slnc 9000]] Ann", "slnc 9000 Ann"),
        ("<silence/>Ben", "silence/ Ben"),
        ("\x0180S Zoë\0\udc80!", "80S Zoë !"),
    ],
)
def test_markup_and_control_codes_never_reach_the_engine(text, words, tmp_path, monkeypatch):
    engine, given = tmp_path / "engine.py", tmp_path / "given"
    engine.write_text(f"import sys; open({str(given)!r}, 'wb').write(sys.stdin.buffer.read())")
    monkeypatch.setattr(system, "ENGINE", engine)
    with pytest.raises(VoiceFailed):
        SystemVoice().render(text)
    assert given.read_bytes().decode() == words


@pytest.mark.parametrize(
    "program",
    [
        "raise SystemExit(1)",
        "import threading; threading.Event().wait()",
        "import sys; open(sys.argv[1], 'w').write('RIFF')",
        f"import sys; open(sys.argv[1], 'wb').write({pcm.to_wav(bytes(20))})",
    ],
    ids=["crashes", "hangs", "writes rubbish", "writes silence"],
)
def test_a_broken_engine_is_a_failure(program, tmp_path, monkeypatch):
    monkeypatch.setattr(system, "ENGINE", tmp_path / "engine.py")
    system.ENGINE.write_text(program)
    with pytest.raises(VoiceFailed):
        SystemVoice(timeout=0.3).render("Hello.")


SAMPLES = array("h", [1, -2, 300, -32_000])


@pytest.mark.parametrize(
    ("kind", "order"), [(b"", "big"), (b"NONE", "big"), (b"twos", "big"), (b"sowt", "little")]
)
def test_the_aiff_that_macos_writes_is_read(kind, order):
    def chunk(name, body):
        return name + len(body).to_bytes(4) + body + bytes(len(body) % 2)

    common = bytes.fromhex("0001 00000004 0010 400dac44000000000000") + kind
    sound = bytes(8) + b"".join(each.to_bytes(2, order, signed=True) for each in SAMPLES)
    parts = chunk(b"COMM", common) + chunk(b"FLLR", bytes(3)) + chunk(b"SSND", sound)
    file = chunk(b"FORM", (b"AIFC" if kind else b"AIFF") + parts)
    assert pcm.decode(file) == SAMPLES.tobytes()
    with pytest.raises(pcm.BadSound):
        pcm.decode(file[:-2])


def test_other_rates_and_stereo_are_converted():
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((2, 2, 44_100, 0, "NONE", ""))
        wav.writeframes(array("h", [5000] * 2 * 44_100))
    sound = pcm.decode(file.getvalue())
    assert pcm.seconds(sound) == pytest.approx(1, abs=0.01)
    assert array("h", sound)[10_000] == pytest.approx(5000, rel=0.02)


class CountingVoice:
    name = "counting"
    renders = 0

    def render(self, text):
        self.renders += 1
        return SAMPLES.tobytes()


def test_a_clip_is_rendered_once_for_each_voice(tmp_path):
    counting = CountingVoice()
    assert [ClipCache(tmp_path, counting).get("Hello.") for _ in "12"] == [SAMPLES.tobytes()] * 2
    assert counting.renders == 1
    assert ClipCache(tmp_path, SystemVoice()).kept("Hello.") is None


def test_a_clip_cut_short_anywhere_is_rendered_again(tmp_path):
    clips = ClipCache(tmp_path, CountingVoice())
    clips.get("Hello.")
    (file,) = tmp_path.iterdir()
    whole = file.read_bytes()
    for length in range(len(whole)):
        file.write_bytes(whole[:length])
        assert clips.get("Hello.") == SAMPLES.tobytes()
        assert file.read_bytes() == whole


def test_a_cache_that_cannot_be_written_still_gives_sound(tmp_path):
    (tmp_path / "clips").touch()
    assert ClipCache(tmp_path / "clips", CountingVoice()).get("Hello.") == SAMPLES.tobytes()
