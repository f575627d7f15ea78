"""A program of its own: pyttsx3 saves standard input as speech. Arguments: a file, a rate
and, for any language but English, its tag and the name of its voice in espeak-ng.

An engine that is used again loses lines, so each line gets a process.
"""

import re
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


def set_language(engine: Any, tag: str, in_espeak: str) -> bool:
    """False if the system has no voice for it: better captions than another language's voice."""
    if sys.platform == "linux":
        engine.proxy.setBusy(False)
        engine.setProperty("voice", in_espeak)
        engine.proxy.setBusy(True)
        return True
    for voice in engine.getProperty("voices"):
        if any(re.match(f"{tag}($|[-_])", str(each)) for each in voice.languages):
            engine.setProperty("voice", voice.id)
            return True
    return False


def save(text: str, file: str, rate: int, language: list[str]) -> bool:
    finished = threading.Event()
    errors: list[Exception] = []
    engine = pyttsx3.init()
    engine.connect("error", lambda exception, **_: errors.append(exception))
    engine.connect("finished-utterance", lambda **_: finished.set())
    if language and not set_language(engine, *language):
        return False
    set_rate(engine, rate)
    engine.save_to_file(text, file)
    engine.runAndWait()
    # Windows has written the file by now, and never says so. The others may still be writing it.
    return not errors and (sys.platform == "win32" or finished.wait(PATIENCE))


if __name__ == "__main__":
    _, file, rate, *language = sys.argv
    sys.exit(0 if save(sys.stdin.buffer.read().decode(), file, int(rate), language) else 1)
