import os
import signal
import subprocess
import sys
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from companion.narration.audio import pcm
from companion.narration.speech.renderer import REST, SpeechRenderer
from companion.narration.voices import natural
from tests.faults.vitals import is_running, on_linux
from tests.support.server import eventually

pytestmark = on_linux

PARENT = """
import sys
from pathlib import Path
from companion.narration.voices import natural
from companion.narration.voices import system
natural.ENGINE = system.ENGINE = Path(sys.argv[1])
{}.render("Hello.")
"""
SIGN_IN = "import os, pathlib, sys, time\npathlib.Path(__file__ + f'.{os.getpid()}').touch()\n"


def engines(program):
    return [int(file.suffix[1:]) for file in program.parent.glob(f"{program.name}.*")]


@pytest.mark.parametrize("voice", ["system.SystemVoice()", "natural.NaturalVoice(system.ENGINE)"])
def test_a_busy_engine_does_not_outlive_a_killed_parent(voice, tmp_path):
    program = tmp_path / "engine.py"
    program.write_text(f"{SIGN_IN}time.sleep(60)")
    command = [sys.executable, "-c", PARENT.format(voice), program]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(tmp_path)}) as parent:
        try:
            [engine] = eventually(lambda: engines(program), "the engine to start")
        finally:
            parent.kill()
    eventually(lambda: not is_running(engine), "the engine to end")


def test_an_engine_whose_parent_has_already_gone_never_starts(tmp_path):
    program = tmp_path / "engine.py"
    program.write_text(SIGN_IN)
    command = natural.worker_command(program)
    command[command.index(str(os.getpid()))] = "0"
    assert subprocess.run(command).returncode == 1
    assert not engines(program)


def test_an_engine_killed_in_mid_line_is_stood_in_for_and_returns(tmp_path, monkeypatch, clock):
    wav, program = pcm.to_wav(b"\x10\x10" * 10), tmp_path / "engine.py"
    reply = b"%d\n%b" % (len(wav), wav)
    speak = f"sys.stdout.buffer.write({reply}); sys.stdout.flush()"
    program.write_text(f"{SIGN_IN}while input() != 'Hang.': {speak}\ntime.sleep(60)")
    monkeypatch.setattr(natural, "ENGINE", program)
    quick = SimpleNamespace(name="quick", render=lambda text: b"\x20\x20")
    with closing(
        SpeechRenderer(tmp_path / "clips", quick, natural.NaturalVoice(program), clock)
    ) as renderer:

        def sound_of(text, meanwhile=lambda: None):
            ready = threading.Event()
            job = renderer.order(text, ready.set)
            meanwhile()
            assert ready.wait(30)
            return job.sound

        def kill():
            os.kill(eventually(lambda: engines(program))[0], signal.SIGKILL)

        assert sound_of("Hang.", kill) == sound_of("Next.") == quick.render("")
        clock.advance(REST)
        assert len(sound_of("Later.")) > len(quick.render(""))
