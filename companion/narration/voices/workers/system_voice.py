"""A program of its own: pyttsx3 saves standard input as speech. Arguments: a file and a rate.

An engine that is used again loses lines, so each line gets a process.
"""

import sys
import threading
import time
from typing import Any

import pyttsx3

PATIENCE = 60
"""Seconds after which this gives up by itself, should its parent be gone."""
RATE_PATIENCE = 2


def set_rate(engine: Any, rate: int) -> None:
    """espeak-ng takes it on a thread of its own, and pyttsx3 cancels whatever that thread has in
    hand just before it speaks. A busy machine would now and then speak at the default rate."""
    if sys.platform != "linux":
        engine.setProperty("rate", rate)
        return
    engine.proxy.setBusy(False)
    engine.setProperty("rate", rate)
    deadline = time.monotonic() + RATE_PATIENCE
    while engine.getProperty("rate") != rate and time.monotonic() < deadline:
        time.sleep(0.002)
    engine.proxy.setBusy(True)


def save(text: str, file: str, rate: int) -> bool:
    finished = threading.Event()
    errors: list[Exception] = []
    engine = pyttsx3.init()
    engine.connect("error", lambda exception, **_: errors.append(exception))
    engine.connect("finished-utterance", lambda **_: finished.set())
    set_rate(engine, rate)
    engine.save_to_file(text, file)
    engine.runAndWait()
    # Windows has written the file by now, and never says so. The others may still be writing it.
    return not errors and (sys.platform == "win32" or finished.wait(PATIENCE))


if __name__ == "__main__":
    sys.exit(0 if save(sys.stdin.buffer.read().decode(), sys.argv[1], int(sys.argv[2])) else 1)
