"""Runs the system voice's worker as if on Windows: pyttsx3's real driver, on faked COM objects.

A program of its own, with the worker's arguments. The fake speaks a tenth of a second a word.
"""

import runpy
import sys
import wave
from types import SimpleNamespace

import pyttsx3  # noqa: F401 (Its own imports must see the real platform.)

from companion.narration.voices.system import ENGINE

RATE = 22_050
CREATE_FOR_WRITE = 3
events = []


class ComObject:
    def __getattr__(self, name):
        """comtypes ignores case, and the driver counts on that."""
        return object.__getattribute__(self, name.capitalize())


class FileStream(ComObject):
    def Open(self, file, mode):  # noqa: N802
        assert mode == CREATE_FOR_WRITE
        self.file, self.sound = file, b""

    def Close(self):  # noqa: N802
        with wave.open(self.file, "wb") as wav:
            wav.setparams((1, 2, RATE, 0, "NONE", ""))
            wav.writeframes(self.sound)


class Voice(ComObject):
    Voice = SimpleNamespace(Id="TTS_MS_EN-US_ZIRA_11.0")
    AudioOutputStream = None

    def GetVoices(self):  # noqa: N802
        return [self.Voice]

    def Speak(self, text, flags=0):  # noqa: N802
        assert not flags, "Only a call with no flags has finished when it returns."
        self.AudioOutputStream.sound += b"\x00\x10" * (RATE // 10) * len(text.split())
        if "breaks" in text:
            self.AudioOutputStream.Close()
            raise OSError("The voice failed part of the way through.")
        events.append(lambda: self.sink._ISpeechVoiceEvents_EndStream(1, 0))


def pump():
    while events:
        events.pop(0)()


if __name__ == "__main__":
    classes = {"sapi.spvoice": Voice, "sapi.spfilestream": FileStream}
    client = SimpleNamespace(
        CreateObject=lambda name: classes[name.lower()](),
        GetEvents=lambda voice, sink: setattr(voice, "sink", sink),
    )
    library = SimpleNamespace(SSFMCreateForWrite=CREATE_FOR_WRITE)
    sys.modules |= {
        "comtypes": SimpleNamespace(client=client),
        "comtypes.client": client,
        "comtypes.gen": SimpleNamespace(SpeechLib=library),
        "pythoncom": SimpleNamespace(PumpWaitingMessages=pump),
    }
    sys.platform = "win32"
    runpy.run_path(str(ENGINE), run_name="__main__")
