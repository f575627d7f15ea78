"""The sound card: it pulls from the mixer, rests in a long silence, and may come and go."""

import os
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import miniaudio
from miniaudio import Backend, ffi, lib

from companion.messages import Message, msg
from companion.narration import Mixer
from companion.narration.audio import pcm
from companion.table import Table
from companion.table.faults import log_fault

BACKENDS = [Backend.WASAPI, Backend.COREAUDIO, Backend.PULSEAUDIO, Backend.ALSA]
"""Left to itself, miniaudio falls back on a null backend that plays to nobody."""
STAND_INS = ("Dummy Output", "Discard all samples")
"""What PulseAudio, PipeWire and ALSA offer when there is no card."""
PERIOD_MS = 30
CHECK = 1.0
"""Seconds between looks at a card. One that has pulled nothing for two of them is lost."""
SEARCH = 4.0
"""Seconds between searches for a missing one."""
LINGER = 8.0
"""Seconds of silence before the stream rests: longer than the gaps within a reveal."""
LOST = msg("The speaker has stopped. Plug it in again, or play the sound on a page.")
STDERR = 2


@dataclass(frozen=True)
class Card:
    name: str
    id: object
    """None for the system's default, which a sound server may move."""


class Speaker:
    def __init__(self, mixer: Mixer, table: Table | None = None, card: str | None = None) -> None:
        self._mixer, self._table, self._wanted = mixer, table, card
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._opened = ExitStack()
        self._device: miniaudio.PlaybackDevice | None = None
        self._resting = False
        self._pulled_at = self._sounded_at = 0.0

    def open(self) -> str | None:
        """Start playing. Returns the device's name, or None if there is nothing to play on."""
        with self._lock:
            self._let_go()
            with stderr_silenced():
                name = next(filter(None, map(self._try, BACKENDS)), None)
            if name:
                self._report(None)
            return name

    def run(self) -> None:
        """Look after the card until closed. This wants a thread of its own."""
        while not self._closed.is_set():
            try:
                self._tend()
            except Exception as error:
                log_fault("Tending the speaker", error)
                self._closed.wait(SEARCH)

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            self._let_go()

    def _tend(self) -> None:
        if self._device and self._resting:
            self._mixer.wait_for_sound(self._mixer.generation, 2 * CHECK)
        else:
            self._closed.wait(CHECK if self._device else SEARCH)
        with self._lock:
            if self._closed.is_set():
                return
            if not self._device:
                self.open()
            elif not self._keep_going(self._device):
                self._let_go()
                self._report(LOST)

    def _keep_going(self, device: miniaudio.PlaybackDevice) -> bool:
        """Wake the stream or rest it. Returns whether the card is still there."""
        now = time.monotonic()
        try:
            if self._resting:
                if self._mixer.sounding:
                    self._play(device)
            elif now - self._pulled_at > 2 * CHECK:
                return False
            elif now - self._sounded_at > LINGER and not self._mixer.sounding:
                device.stop()
                self._resting = True
        except miniaudio.MiniaudioError:
            return False
        return choose(device._context, self._wanted) is not None

    def _try(self, backend: Backend) -> str | None:
        if not (card := find(backend, self._wanted)):
            return None
        with suppress(miniaudio.MiniaudioError), ExitStack() as opened:
            device = miniaudio.PlaybackDevice(
                nchannels=1,
                sample_rate=pcm.RATE,
                buffersize_msec=PERIOD_MS,
                device_id=card.id,
                backends=[backend],
                app_name="Companion",
            )
            opened.callback(device.close)
            # Started first, so that a card that will not play never robs a page of the sound.
            self._play(device)
            self._mixer.attach()
            opened.callback(self._mixer.detach)
            self._device, self._opened = device, opened.pop_all()
            return card.name
        return None

    def _play(self, device: miniaudio.PlaybackDevice) -> None:
        self._pulled_at = self._sounded_at = time.monotonic()
        self._resting = False
        stream = self._stream()
        next(stream)
        device.start(stream)

    def _stream(self) -> Generator[bytes, int, None]:
        frames = yield b""
        while True:
            self._pulled_at = time.monotonic()
            if self._device and self._mixer.sounding:
                self._sounded_at = self._pulled_at
                frames = yield self._mixer.read(frames)
            else:
                frames = yield bytes(frames * pcm.WIDTH)

    def _let_go(self) -> None:
        self._device = None
        self._opened.close()

    def _report(self, trouble: Message | None) -> None:
        if self._table:
            self._mixer.tell(self._table.status.set_audio)
            self._table.status.report("speaker", trouble)


def find(backend: Backend, wanted: str | None) -> Card | None:
    context = ffi.new("ma_context*")
    if lib.ma_context_init([backend.value], 1, ffi.NULL, context) != lib.MA_SUCCESS:
        return None
    try:
        return choose(context, wanted)
    finally:
        lib.ma_context_uninit(context)


def choose(context: object, wanted: str | None) -> Card | None:
    """The first real output with that in its name, or else the default if it is a real one."""
    # miniaudio's own list does not say which is the default, and fails if any card is busy.
    found, count = ffi.new("ma_device_info**"), ffi.new("ma_uint32*")
    lib.ma_context_get_devices(context, found, count, ffi.NULL, ffi.NULL)
    outputs = [found[0][at] for at in range(count[0])]
    if not wanted:
        outputs = [each for each in outputs if each.isDefault] or outputs
    for output in outputs:
        name = " ".join(ffi.string(output.name).decode(errors="replace").split())
        if not name.startswith(STAND_INS) and (wanted or "").casefold() in name.casefold():
            return Card(name, ffi.new("ma_device_id*", output.id) if wanted else None)
    return None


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
