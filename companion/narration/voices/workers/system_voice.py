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
    engine = pyttsx3.init()
    engine.connect("finished-utterance", lambda **_: finished.set())
    engine.setProperty("rate", rate)
    engine.save_to_file(text, file)
    engine.runAndWait()  # Despite its name, it returns before the file is written.
    return finished.wait(PATIENCE)


if __name__ == "__main__":
    sys.exit(0 if save(sys.stdin.buffer.read().decode(), sys.argv[1], int(sys.argv[2])) else 1)
