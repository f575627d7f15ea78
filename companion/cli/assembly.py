"""Puts a table together with its narrator, pads, display and web server."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from companion.cli.network import address_of, listen, own_address
from companion.narration import Clips, Mixer, Narrator, SystemVoice
from companion.table import Table
from companion.table.snapshot import Pace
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
    pace: Pace
    audio: str
    code: str | None = None
    names: tuple[str, ...] = ()
    bench: bool = False


class Assembly:
    """Everything that is running. Parts stop in the reverse of the order they started in."""

    def __init__(self, plan: Plan, parts: ExitStack) -> None:
        self.plan = plan
        self._parts = parts
        # The port comes first, so that a second copy stops before it touches the data folder.
        listener = parts.enter_context(listen(plan.host, plan.port))
        self._after_table = parts.enter_context(ExitStack())
        self.table = parts.enter_context(
            closing(Table(plan.data_dir, code=plan.code, pace=plan.pace))
        )
        self.table.stage.set_address(address_of(listener))
        page = "bench" if plan.bench else ""
        self.own_page = f"{own_address(listener)}/{page}?code={self.table.snapshot.evening.code}"
        bench = Bench() if plan.bench else None
        self.found = {
            "Speaker": self._add_narrator(),
            "Pads": self._add_pads(bench),
            "Display": self._add_display(bench),
        }
        start("clock", self.table.keep_time)
        start("web", Server(create_app(self.table, bench, plan.names), listener).run)

    def _add_narrator(self) -> str:
        mixer, found = Mixer(), "off"
        if self.plan.audio == "auto":
            found = self._parts.enter_context(closing(Speaker(mixer))).open() or "none"
        if found == "none":
            self.table.stage.report("speaker", "No speaker was found, so lines are only captions.")
        narrator = Narrator(self.table, mixer, Clips(self.plan.data_dir / "clips", SystemVoice()))
        self._parts.callback(narrator.close)
        start("narrator", narrator.run)
        self.narrator = narrator
        return found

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
