import subprocess
import sys

from tests.faults.vitals import on_linux

SEEKING_A_SPEAKER = """
import os, threading
from companion.cli import main
from companion.table.faults import log
from hardware.speaker import stderr_silenced
main(["--help"])
with stderr_silenced():
    os.write(2, b"ALSA finds no card")
    log.info("A caption")
    thread = threading.Thread(target=lambda: 1 / 0)
    thread.start()
    thread.join()
"""


@on_linux
def test_nothing_of_the_log_is_lost_while_a_speaker_is_sought():
    command = [sys.executable, "-c", SEEKING_A_SPEAKER]
    logged = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "A caption" in logged
    assert "ZeroDivisionError" in logged
    assert "ALSA" not in logged
