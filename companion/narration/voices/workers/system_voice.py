"""A program of its own: pyttsx3 saves standard input as speech. Arguments: a file and a rate.

An engine that is used again loses lines, so each line gets a process.
"""

import sys
import threading

import pyttsx3

PATIENCE = 60
"""Seconds after which this gives up by itself, should its parent be gone."""


def save(text: str, file: str, rate: int) -> bool:
    finished = threading.Event()
    errors: list[Exception] = []
    engine = pyttsx3.init()
    engine.connect("error", lambda exception, **_: errors.append(exception))
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("rate", rate)
    engine.save_to_file(text, file)
    engine.runAndWait()
    # Windows has written the file by now, and never says so. The others may still be writing it.
    return not errors and (sys.platform == "win32" or finished.wait(PATIENCE))


if __name__ == "__main__":
    sys.exit(0 if save(sys.stdin.buffer.read().decode(), sys.argv[1], int(sys.argv[2])) else 1)
