"""Puts a table together with its narrator, pads, display and web server."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.cli.network import address_of, listen, own_address
from companion.cli.settings import Settings
from companion.narration import Mixer, Narrator
from companion.narration.rehearsal import keep_rehearsed
from companion.table import Table
from companion.table.preferences import Pace
from companion.table.snapshot import Audio
from hardware.bench import Bench
from hardware.display import Display, open_oled
from hardware.pads import DEFAULT_WIRING, Pads, find_pin_factory
from hardware.speaker import Speaker
from web.app import create_app
from web.server import Server

PATIENCE = 0.3
"""Seconds that a part gets to finish in, at shutdown."""


@dataclass(frozen=True)
class Plan:
    data_dir: Path
    host: str
    port: int
    settings: Settings
    pace: Pace | None
    audio: str
    code: str | None = None
    names: tuple[str, ...] = ()
    bench: bool = False
    voices_from: Path | None = None
    """The data folder that holds the natural voice, if it is another."""


class Assembly:
    """Everything that is running. Parts stop in the reverse of the order they started in."""

    def __init__(self, plan: Plan, parts: ExitStack) -> None:
        self.plan = plan
        self._parts = parts
        # The port comes first, so that a second copy stops before it touches the data folder.
        listener = parts.enter_context(listen(plan.host, plan.port))
        self._after_table = parts.enter_context(ExitStack())
        self.table = parts.enter_context(
            closing(
                Table(
                    plan.data_dir,
                    code=plan.code,
                    pace=plan.pace,
                    defaults=plan.settings.preferences,
                )
            )
        )
        self.table.stage.set_address(address_of(listener))
        page = "bench" if plan.bench else ""
        self.own_page = f"{own_address(listener)}/{page}?code={self.table.snapshot.evening.code}"
        bench = Bench() if plan.bench else None
        mixer = Mixer()
        self.found = {
            "Speaker": self._add_speaker(mixer),
            "Voice": self._add_narrator(mixer),
            "Pads": self._add_pads(bench),
            "Display": self._add_display(bench),
        }
        app = create_app(self.table, bench, plan.names, None if plan.audio == "off" else mixer)
        start("clock", self.table.keep_time)
        start("web", Server(app, listener).run)

    def _add_speaker(self, mixer: Mixer) -> str:
        if self.plan.audio == "off":
            return "off"
        self.table.stage.set_audio(Audio.WANTED)
        if self.plan.audio == "auto":
            speaker = self._parts.enter_context(closing(Speaker(mixer, self.table)))
            found = speaker.open()
            start("speaker", speaker.run)
            if found:
                return found
        return "none yet: the table page or the host's phone can play the sound"

    def _add_narrator(self, mixer: Mixer) -> str:
        studio = self.plan.settings.studio(self.plan.data_dir, self.plan.voices_from)
        self._parts.callback(studio.close)
        self.narrator = self._parts.enter_context(closing(Narrator(self.table, mixer, studio)))
        start("narrator", self.narrator.run)
        start("rehearsal", lambda: keep_rehearsed(self.table, studio))
        return studio.description

    def _add_pads(self, bench: Bench | None) -> str:
        factory = bench.pins if bench else find_pin_factory()
        if factory is None:
            return "none"
        pads = Pads(self.table)
        pads.connect_gpio(factory, DEFAULT_WIRING)
        self._parts.callback(start("pads", pads.run).join, PATIENCE)
        self._parts.callback(pads.close)
        return "on the bench page" if bench else "on the GPIO pins"

    def _add_display(self, bench: Bench | None) -> str:
        display = Display(self.table, bench.panel.connect if bench else open_oled)
        connected = display.connect()
        self._after_table.callback(start("display", display.run).join, PATIENCE)
        return "on the bench page" if bench else "SSD1306" if connected else "none"


def start(name: str, work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, name=name, daemon=True)
    thread.start()
    return thread


@contextmanager
def assembled(plan: Plan) -> Iterator[Assembly]:
    with ExitStack() as parts:
        yield Assembly(plan, parts)


def stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop
