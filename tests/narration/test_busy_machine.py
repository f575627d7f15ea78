"""The system voice, where espeak-ng's own thread gets the processor last."""

import os
import subprocess
import sys

import pytest

from companion.narration.voices.system import ENGINE

STARVED = """
import os, runpy, sys, pyttsx3

def init(start=pyttsx3.init):
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
    engine = start()
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))
    return engine

pyttsx3.init = init
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.skipif(
    sys.platform != "linux" or os.geteuid() != 0, reason="A real-time priority takes root on Linux."
)
def test_a_line_is_spoken_at_the_rate_that_was_asked_for(tmp_path):
    def length(*python):
        file = tmp_path / "line.wav"
        command = [sys.executable, *python, ENGINE, file, "150"]
        subprocess.run(command, input=b"Vote.", check=True, capture_output=True, timeout=120)
        return file.stat().st_size

    assert length("-c", STARVED) == length()
