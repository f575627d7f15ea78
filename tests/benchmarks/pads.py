"""From a pin's edge to the frame at the display's bus, and to the tick in the mixer."""

import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles

from companion.appliance.network import listen
from companion.cli.application import start
from companion.narration import Mixer, Narrator, make_renderer
from companion.table import Table
from companion.table.preferences import Pace
from companion.table.seating.evening import Pad
from hardware.bench import Bench
from hardware.display import Display
from hardware.pads import DEFAULT_WIRING, Pads
from hardware.speaker import PERIOD_MS
from tests.benchmarks.evenings import report
from tests.benchmarks.screens import watching
from tests.benchmarks.voices import conclude
from tests.support.server import CODE, eventually
from tests.support.tables import board, play_until
from web.app import create_app
from web.server import Server

SEATS = 10
VOTES = 34
"""Each is pressed by all but one pad, and then cleared."""
MOST_MILLISECONDS = 30
BETWEEN_PRESSES = 0.06


def main():
    with ExitStack() as opened:
        folder = Path(opened.enter_context(tempfile.TemporaryDirectory()))
        table = opened.enter_context(closing(Table(folder, code=CODE, pace=Pace.INSTANT)))
        bench, mixer, ticks, frames = Bench(), Mixer(), SimpleQueue(), SimpleQueue()
        screens = opened.enter_context(watching(run(table, bench, mixer, folder, frames), []))
        mixer.overlay = timed(mixer.overlay, ticks)
        for pad in (*range(1, SEATS + 1), 0):
            tap(bench, pad)
        eventually(lambda: table.snapshot.in_game, "the start")
        play_until(table, "vote")
        delays = []
        for _ in range(VOTES):
            eventually(lambda: not table.snapshot.overlay and not table.snapshot.pause)
            for pad in range(1, SEATS):
                screens.settle()
                for moments in (frames, ticks):
                    while not moments.empty():
                        moments.get()
                edge = tap(bench, pad)
                delays.append([(each.get(timeout=5) - edge) * 1000 for each in (frames, ticks)])
            assert board(table)["answers_in"] == SEATS - 1
            table.play.ask_again(Pad(0))
            time.sleep(BETWEEN_PRESSES)
    met = []
    for name, times in zip(("frame", "tick"), zip(*delays, strict=True), strict=True):
        figure = f"To the {name}: median {median(times):.2f} ms of {len(times)}; 99th percentile"
        met.append(report(figure, quantiles(times, n=100)[-1], MOST_MILLISECONDS, "ms"))
    print(f"A speaker takes the tick within its period of {PERIOD_MS} ms, and then buffers it.")
    conclude(all(met))


def run(table, bench, mixer, folder, frames):
    """The product's threads, on mock pins and a panel in memory. Returns the web server's port."""

    def connect():
        panel = bench.panel.connect()
        panel.light = timed(panel.light, frames)
        return panel

    renderer = make_renderer(folder / "clips", "system", 1.0, folder / "voices")
    pads, listener = Pads(table), listen("127.0.0.1", 0)
    pads.connect_gpio(bench.pins)
    for part in (pads, Display(table, connect), Narrator(table, mixer, renderer)):
        start(type(part).__name__, part.run)
    start("clock", table.keep_time)
    start("web", Server(create_app(table), listener).run)
    return listener.getsockname()[1]


def timed(call, moments):
    def noting(*arguments):
        call(*arguments)
        moments.put(time.perf_counter())

    return noting


def tap(bench, pad):
    """Returns the moment of the press."""
    pressed = time.perf_counter()
    for down in (True, False):
        bench.set_pin(DEFAULT_WIRING[pad][0], down)
        time.sleep(BETWEEN_PRESSES / 2)
    return pressed


if __name__ == "__main__":
    main()
