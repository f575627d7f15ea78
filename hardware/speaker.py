"""The sound card: one stream, open all evening, that pulls from the mixer."""

import os
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import miniaudio
from miniaudio import Backend, ffi, lib

from companion.narration import Mixer, pcm

BACKENDS = [Backend.WASAPI, Backend.COREAUDIO, Backend.PULSEAUDIO, Backend.ALSA]
"""Left to itself, miniaudio falls back on a null backend that plays to nobody."""
STAND_INS = ("Dummy Output", "Discard all samples")
"""What PulseAudio, PipeWire and ALSA offer when there is no card."""
PERIOD_MS = 30
STDERR = 2


class Speaker:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._opened = ExitStack()

    def open(self) -> str | None:
        """Start playing. Returns the device's name, or None if there is nothing to play on."""
        self.close()
        with stderr_silenced():
            for backend in BACKENDS:
                with suppress(miniaudio.MiniaudioError):
                    if name := self._start(backend):
                        return name
        return None

    def close(self) -> None:
        self._opened.close()

    def _start(self, backend: Backend) -> str | None:
        with ExitStack() as opened:
            device = miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=pcm.RATE,
                buffersize_msec=PERIOD_MS,
                backends=[backend],
                app_name="Companion",
            )
            opened.callback(device.close)
            if name := name_of(device):
                self._mixer.attach()
                opened.callback(self._mixer.detach)
                stream = self._stream()
                next(stream)
                device.start(stream)
                self._opened = opened.pop_all()
            return name

    def _stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            frames = yield self._mixer.read(frames)


def name_of(device: miniaudio.PlaybackDevice) -> str | None:
    """The name of the default output, which is the one opened; None if it is no real one."""
    # miniaudio's own list does not say which is the default, and fails if any card is busy.
    found, count = ffi.new("ma_device_info**"), ffi.new("ma_uint32*")
    lib.ma_context_get_devices(device._context, found, count, ffi.NULL, ffi.NULL)
    outputs = [found[0][at] for at in range(count[0])]
    named = [(ffi.string(each.name).decode(errors="replace"), each.isDefault) for each in outputs]
    names = [name for name, default in named if default] or [name for name, _ in named]
    real = (name for name in names if not name.startswith(STAND_INS))
    return next((" ".join(name.split()) for name in real), None)


@contextmanager
def stderr_silenced() -> Iterator[None]:
    """ALSA writes a screenful there, from C, when it finds no card."""
    kept = os.dup(STDERR)
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), STDERR)
        yield
    finally:
        os.dup2(kept, STDERR)
        os.close(kept)
