"""Gets phrases rendered, ahead of time if it can, and never keeps its caller waiting."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from companion.narration.clips import Clips
from companion.narration.natural import NaturalVoice, choose_natural
from companion.narration.voice import SystemVoice, Voice, VoiceFailed, plain
from companion.table.faults import log_fault
from companion.table.writer import Clock

REST = 30.0
"""Seconds for which a natural voice that has failed is left alone."""


@dataclass(eq=False)
class Take:
    """One order. It settles once: with a sound, which may be empty, or as failed."""

    text: str
    notify: Callable[[], object]
    fall_back: Callable[["Take"], None]
    sound: bytes | None = None
    failed: bool = False
    hurried: bool = False
    cancelled: bool = False

    @property
    def wanted(self) -> bool:
        return self.sound is None and not self.failed and not self.cancelled

    def hurry(self) -> None:
        """Settle for the quick voice. The natural clip is still made, for next time."""
        self.fall_back(self)

    def cancel(self) -> None:
        self.cancelled = True


@dataclass(eq=False)
class Booth:
    """A voice and its queue. Each has a thread, so a slow voice never holds up the other."""

    clips: Clips
    orders: deque[Take] = field(default_factory=deque)
    resting_until: float = float("-inf")


class Studio:
    def __init__(
        self,
        folder: Path,
        quick: Voice,
        natural: Voice | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self._voice, self._clock = natural or quick, clock
        self._quick = Booth(Clips(folder, quick))
        self._best = Booth(Clips(folder, natural)) if natural else self._quick
        self._changed = threading.Condition()
        self._rehearsal: Iterator[str] | None = None
        self._closed = False
        self.rehearsed = threading.Event()
        """Set when the latest list is finished, or no voice can go on with it."""
        for booth in {self._quick, self._best}:
            threading.Thread(target=self._work, args=[booth], name="studio", daemon=True).start()

    @property
    def description(self) -> str:
        if isinstance(self._voice, NaturalVoice):
            return f"{self._voice.model.stem} (natural)"
        return "the system's own"

    def order(self, text: str, notify: Callable[[], object]) -> Take:
        take = Take(text, notify, self._fall_back)
        if isinstance(self._voice, NaturalVoice):
            self._voice.keep_warm()
        self._book(self._best, take)
        return take

    def rehearse(self, texts: Iterable[str]) -> None:
        with self._changed:
            self._rehearsal = (text for text in texts)
            self.rehearsed.clear()
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        if isinstance(self._voice, NaturalVoice):
            self._voice.close()

    def _book(self, booth: Booth, take: Take) -> None:
        sound = booth.clips.kept(take.text) if plain(take.text) else b""
        if sound is not None or self._closed:
            self._settle(take, sound)
        elif self._resting(booth):
            self._fall_back(take)
        else:
            with self._changed:
                booth.orders.append(take)
                self._changed.notify_all()

    def _fall_back(self, take: Take) -> None:
        if take.wanted and not take.hurried and self._best is not self._quick:
            take.hurried = True
            self._book(self._quick, take)

    def _settle(self, take: Take, sound: bytes | None) -> None:
        with self._changed:
            if not take.wanted:
                return
            take.sound, take.failed = sound, sound is None
        take.notify()

    def _resting(self, booth: Booth) -> bool:
        return self._clock() < booth.resting_until

    def _work(self, booth: Booth) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: (
                        self._closed or booth.orders or (booth is self._best and self._rehearsal)
                    )
                )
                if self._closed:
                    return
                take, rehearsal = booth.orders.popleft() if booth.orders else None, self._rehearsal
            if take:
                self._fill(booth, take)
            elif rehearsal and not self._rehearse_next(rehearsal):
                with self._changed:
                    if self._rehearsal is rehearsal:
                        self._rehearsal = None
                        self.rehearsed.set()

    def _fill(self, booth: Booth, take: Take) -> None:
        if take.wanted or (take.hurried and booth is not self._quick):
            sound = self._render(booth, take.text)
            if sound is None and booth is not self._quick:
                self._fall_back(take)
            else:
                self._settle(take, sound)

    def _rehearse_next(self, rehearsal: Iterator[str]) -> bool:
        """Whether to go on."""
        try:
            text = next(rehearsal, None)
        except Exception as error:
            log_fault("Listing phrases", error)
            return False
        booths = dict.fromkeys([self._best, self._quick])
        return text is not None and any(self._render(each, text) is not None for each in booths)

    def _render(self, booth: Booth, text: str) -> bytes | None:
        if self._closed or self._resting(booth):
            return booth.clips.kept(text)
        try:
            return booth.clips.get(text)
        except Exception as error:
            natural = booth is not self._quick
            if natural:
                booth.resting_until = self._clock() + REST
            if not self._closed and (natural or not isinstance(error, VoiceFailed)):
                log_fault("The natural voice" if natural else "The voice", error)
            return None


def make_studio(folder: Path, voice: str | None, rate: float, voices: Path) -> Studio:
    """`voice` is "system", an installed voice's name, or None for the best that there is."""
    quick = SystemVoice(rate=round(SystemVoice.rate * rate))
    return Studio(folder, quick, choose_natural(voice, rate, voices))
