"""The sound card: it pulls from the mixer, rests in a long silence, and may come and go."""

import math
import os
import threading
import time
from array import array
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import cycle, islice, takewhile
from pathlib import Path

import miniaudio
from miniaudio import Backend

from companion.messages import Message, msg
from companion.narration import Mixer
from companion.narration.audio import pcm
from companion.table import Table
from companion.table.faults import log_fault
from hardware.sound_cards import Card, alsa_number, find, in_order, outputs_of
from hardware.sound_level import Level, levels_of, raise_level

BACKENDS = [Backend.WASAPI, Backend.COREAUDIO, Backend.PULSEAUDIO, Backend.ALSA]
"""Left to itself, miniaudio falls back on a null backend that plays to nobody."""
PERIOD_MS = 30
LONGEST_PERIOD_MS = 120
LATE = 0.1
"""Seconds by which a stream may fall behind its card."""
CHECK = 1.0
"""Seconds between looks at a card."""
MOST_LOOKS = 2
"""Without a pull, before a card is lost. Seconds would blame it for a stall of the machine."""
SEARCH = 4.0
"""Seconds between searches for a missing one."""
LINGER = 8.0
"""Seconds of silence before the stream rests at an empty table."""
LINGER_SEATED = 600.0
"""The same between games, with people seated. During a game it never rests."""
WAKING = 1.6
"""Seconds that sound waits after a rest. HDMI and Bluetooth speakers lose up to the first 1.5."""
HUM = [round(6 * math.sin(math.tau * at / 450)) for at in range(450)]
"""One wave of 49 Hz, 75 dB down: nobody hears it, but a speaker does not take it for silence."""
LOST = msg("The speaker has stopped. Plug it in again, or play the sound on a page.")
STDERR = 2


class Speaker:
    def __init__(
        self,
        mixer: Mixer,
        table: Table | None = None,
        card: str | None = None,
        *,
        sets_level: bool = False,
    ) -> None:
        """`sets_level` is for a machine whose cards are the companion's own to turn up."""
        self._mixer, self._table, self._wanted = mixer, table, card
        self._sets_level = sets_level
        self._lock = threading.RLock()
        self._closed = threading.Event()
        self._opened = ExitStack()
        self._device: miniaudio.PlaybackDevice | None = None
        self._playing_on: tuple[Backend, Card] | None = None
        self._resting = False
        self._pulled_at = self._sounded_at = self._searched_at = self._filled_until = 0.0
        self._period_ms = PERIOD_MS
        self._looks_since_pull = 0

    def open(self) -> str | None:
        """Start playing. Returns the device's name, or None if there is nothing to play on."""
        with self._lock:
            if name := self._start_best():
                self._report(None)
            return name

    def level(self) -> Level | None:
        """Of the card that is playing. None where it has no control, or a desktop has it."""
        number = self._alsa_number()
        return None if number is None else next(iter(levels_of(number)), None)

    def cards(self) -> list[str]:
        """The name of each that could be chosen now."""
        with self._lock, stderr_silenced():
            names = (card.name for backend in BACKENDS for card in find(backend, None))
            return list(dict.fromkeys(names))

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

    def _alsa_number(self) -> int | None:
        if not (self._device and self._playing_on):
            return None
        backend, card = self._playing_on
        return alsa_number(card) if backend is Backend.ALSA else None

    def _start_best(self) -> str | None:
        self._let_go()
        with stderr_silenced():
            found = (
                (backend, card) for backend in BACKENDS for card in find(backend, self._wanted)
            )
            name = next((card.name for backend, card in found if self._try(backend, card)), None)
        if self._sets_level and (number := self._alsa_number()) is not None:
            raise_level(number)
        return name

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
                # The next card may be an empty jack, so the host is told in any case.
                self._start_best()
                self._report(LOST)
            elif self._is_outdone() and not self.open():
                self._report(LOST)

    def _keep_going(self, device: miniaudio.PlaybackDevice) -> bool:
        """Wake the stream or rest it. Returns whether the card is still there."""
        now = time.monotonic()
        self._looks_since_pull += 1
        try:
            if self._resting:
                if self._mixer.sounding or self._linger() == math.inf:
                    self._play(device)
            elif self._looks_since_pull > MOST_LOOKS:
                return False
            elif now - self._sounded_at > self._linger() and not self._mixer.sounding:
                device.stop()
                self._resting = True
            elif self._pulled_at - self._filled_until > LATE:
                self._catch_up(device)
        except miniaudio.MiniaudioError:
            return False
        assert self._playing_on
        _, own = self._playing_on
        return any(own.id is None or card.name == own.name for card in self._cards())

    def _linger(self) -> float:
        now = self._table.snapshot if self._table else None
        if now and (now.in_game or now.night):
            return math.inf
        return LINGER_SEATED if now and now.evening.players else LINGER

    def _catch_up(self, device: miniaudio.PlaybackDevice) -> None:
        """ALSA drops all that comes late, so a busy machine would stay silent. Longer periods cost
        it less. The mixer stays attached, or a night would start again."""
        assert self._playing_on
        backend, card = self._playing_on
        if backend is Backend.ALSA:
            device.close()
            self._period_ms = min(2 * self._period_ms, LONGEST_PERIOD_MS)
            self._device = playback_device(backend, card, self._period_ms)
            self._opened.callback(self._device.close)
            self._play(self._device, waking=False)

    def _cards(self) -> list[Card]:
        assert self._device
        assert self._playing_on
        return in_order(outputs_of(self._device._context), self._playing_on[0], self._wanted)

    def _is_outdone(self) -> bool:
        """Whether a better card will play. Not at night, which a change would start again."""
        assert self._playing_on
        backend, own = self._playing_on
        at_night = self._table is not None and self._table.snapshot.night
        following_a_server = own.id is None and backend is not Backend.ALSA
        if at_night or following_a_server or time.monotonic() < self._searched_at + SEARCH:
            return False
        self._searched_at = time.monotonic()
        for card in takewhile(lambda card: card.name != own.name, self._cards()):
            with stderr_silenced(), suppress(miniaudio.MiniaudioError):
                playback_device(backend, card).close()
                return True
        return False

    def _try(self, backend: Backend, card: Card) -> bool:
        with suppress(miniaudio.MiniaudioError), ExitStack() as opened:
            device = playback_device(backend, card)
            opened.callback(device.close)
            # Started first, so that a card that will not play never robs a page of the sound.
            self._play(device)
            self._mixer.attach()
            opened.callback(self._mixer.detach)
            self._device, self._opened = device, opened.pop_all()
            self._playing_on = backend, card
            return True
        return False

    def _play(self, device: miniaudio.PlaybackDevice, waking: bool = True) -> None:
        self._pulled_at = self._sounded_at = self._filled_until = time.monotonic()
        self._resting, self._looks_since_pull = False, 0
        stream = self._stream(round(WAKING * pcm.RATE) if waking else 0)
        next(stream)
        device.start(stream)

    def _stream(self, waking_frames: int) -> Generator[bytes, int, None]:
        hum = cycle(HUM)
        frames = yield b""
        while True:
            self._pulled_at, self._looks_since_pull = time.monotonic(), 0
            self._filled_until += frames / pcm.RATE
            if self._device and self._mixer.sounding and waking_frames <= 0:
                self._sounded_at = self._pulled_at
                frames = yield self._mixer.read(frames)
            else:
                waking_frames -= frames
                frames = yield array("h", islice(hum, frames)).tobytes()

    def _let_go(self) -> None:
        self._device = None
        self._opened.close()

    def _report(self, trouble: Message | None) -> None:
        if self._table:
            self._mixer.tell(self._table.status.set_audio)
            self._table.status.report("speaker", trouble)


def playback_device(
    backend: Backend, card: Card, period_ms: int = PERIOD_MS
) -> miniaudio.PlaybackDevice:
    return miniaudio.PlaybackDevice(
        nchannels=1,
        sample_rate=pcm.RATE,
        buffersize_msec=period_ms,
        device_id=card.id,
        backends=[backend],
        app_name="Companion",
    )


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
