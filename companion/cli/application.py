"""Puts a table together with its narrator, pads, display and web server.

The libraries for pins and displays are imported only where there may be such a device.
"""

import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from companion.appliance import machine
from companion.appliance.awake import is_desktop, keep_awake
from companion.appliance.backups import InstalledBackups
from companion.appliance.machine import true_date
from companion.appliance.network import keep_address, listen, listen_ahead, own_address, whereabouts
from companion.appliance.settings import installed_settings
from companion.appliance.systemd import (
    claim_framebuffer,
    find_shutdown,
    hotspot_address,
    offer_table_page,
    restart_soon,
)
from companion.appliance.wifi import installed_wifi
from companion.cli.memory_tuning import for_good, trim_heap
from companion.cli.options import SOUNDS, TEMPLATES, RunConfig
from companion.cli.voice_fetching import keep_voice_fetched, may_ever_fetch_voice, may_fetch_voice
from companion.messages import Message, msg
from companion.narration import Mixer, Narrator
from companion.narration.audio.kept import KEPT
from companion.narration.audio.music import keep_music
from companion.narration.speech.prerender import keep_prerendered
from companion.settings import Settings
from companion.table import Table
from companion.table.faults import log_fault
from companion.table.machine.controls import Machine
from companion.table.machine.findings import Findings
from companion.table.machine.state import Audio
from hardware.speaker import Speaker
from web.app import create_app
from web.routes.connectivity import serve_checks
from web.server import Server
from web.templating import CompiledTemplates

if TYPE_CHECKING:
    from hardware.bench import Bench
    from hardware.display import Display
    from hardware.pads import Pads
    from hardware.pads.page_link import PageLink

PATIENCE = 0.3
"""Seconds that a part gets to finish in, at shutdown."""
HEAD_START = 1.0
"""Seconds that returning phones get before prerendering competes with them for the interpreter."""


class Application:
    """Everything that is running. Parts stop in the reverse of the order they started in."""

    def __init__(self, config: RunConfig, parts: ExitStack) -> None:
        self.config = config
        self._parts = parts
        self._vital: list[threading.Thread] = []
        self._display: Display | None = None
        self._speaker: Speaker | None = None
        self._pads: Pads | None = None
        self._page_link: PageLink | None = None
        self._page_lock = threading.Lock()
        self.missing: dict[str, Message] = {}
        """For each device that should be here and is not, what the narrator says."""
        # The port comes first, so that a second copy stops before it touches the data folder.
        listener = parts.enter_context(listen(config.host, config.port))
        self._after_table = parts.enter_context(ExitStack())
        self._wired: tuple[int, ...] = ()
        self._settings = installed_settings(config.settings, self._sound_cards, config.data_dir)
        self._backups = InstalledBackups(config.data_dir, restart_soon) if self._settings else None
        opener = partial(
            Table,
            config.data_dir,
            code=config.code,
            pace=config.pace,
            calendar=true_date,
            language=config.language,
            defaults=config.settings.preferences,
        )
        self.table = self._backups.open_table(opener) if self._backups else opener()
        parts.callback(self.table.close)
        if self._settings and self._settings.is_changing():
            self.table.hosting.carry_on()  # The owner asked for this restart, in mid-evening.
        self._stop = threading.Event()
        parts.callback(self._stop.set)
        self._add_address(listener)
        page = "bench" if config.bench else ""
        here, code = own_address(listener), self.table.snapshot.evening.code
        self.own_page = f"{here}/{page}?code={code}"
        offer_table_page(f"{here}/table?code={code}&tv")
        bench = make_bench(config.settings) if config.bench else None
        mixer, KEPT.folder = Mixer(), config.data_dir / SOUNDS
        self.found = {
            "Speaker": self._add_speaker(mixer),
            "Voice": self._add_narrator(mixer),
            "Pads": self._add_pads(bench),
            "Display": self._add_display(bench),
        }
        if self.table.snapshot.evening.pad_page:
            self._link_page()
        self._add_machine(listener)
        names = [*config.names, *filter(None, [config.advertise])]
        heard = None if config.audio == "off" else mixer
        app = create_app(self.table, bench, names, heard, self._link_page)
        app.jinja_env.bytecode_cache = CompiledTemplates(config.data_dir / TEMPLATES)
        self._server = Server(app, listener)
        self._vital += [start("clock", self.table.keep_time), start("web", self._server.run)]
        start("backups", self.table.safekeeping.keep_backups)
        start("memory", lambda: trim_between_games(self.table))
        if is_desktop():
            start("awake", lambda: keep_awake(self.table))

    def is_working(self) -> bool:
        """Whether all that a game depends on is still running."""
        return all(thread.is_alive() for thread in self._vital) and self._server.is_answering(5)

    def _add_speaker(self, mixer: Mixer) -> str:
        if self.config.audio == "off":
            return "off"
        self.table.status.set_audio(Audio.WANTED)
        if self.config.audio == "auto":
            card, ours = self.config.settings.card, machine.is_appliance()
            self._speaker = speaker = Speaker(mixer, self.table, card, sets_level=ours)
            self._parts.enter_context(closing(speaker))
            found = speaker.open()
            start("speaker", speaker.run)
            if found:
                return found
        return "none yet: the table page or the host's phone can play the sound"

    def _sound_cards(self) -> list[str]:
        return self._speaker.cards() if self._speaker else []

    def _add_narrator(self, mixer: Mixer) -> str:
        config, table, language = self.config, self.table, self.table.snapshot.language
        renderer = config.settings.renderer(config.data_dir, language, config.voices_from)
        self._parts.callback(renderer.close)
        self.narrator = self._parts.enter_context(closing(Narrator(table, mixer, renderer)))
        self._vital.append(start("narrator", self.narrator.run))
        start("prerender", lambda: keep_prerendered(table, renderer), after=HEAD_START)
        start("music", lambda: keep_music(table, mixer), after=HEAD_START)
        if not renderer.is_natural and self.config.settings["voice"] not in (None, "system"):
            self.missing["voice"] = msg("I cannot find the natural voice.")
        if may_ever_fetch_voice(config):
            fetch = partial(keep_voice_fetched, config, table, self.narrator, renderer, self._stop)
            self._after_table.callback(start("voice", fetch, after=HEAD_START).join, PATIENCE)
        if not renderer.is_natural and may_fetch_voice(config, language):
            return f"{renderer.description}, while the natural one is fetched"
        return renderer.description

    def _add_address(self, listener: socket.socket) -> None:
        host, port = listener.getsockname()[:2]
        look = partial(whereabouts, host, port, self.config.settings.hotspot, self.config.advertise)
        self.table.status.set_address(*look())
        start("address", lambda: keep_address(self.table, look, self._stop))

    def _add_machine(self, listener: socket.socket) -> None:
        wifi = installed_wifi()
        self.table.machine.fitted = Machine(
            self._examine, find_shutdown(), wifi, self._settings, self._backups, self._wired
        )
        if wifi:
            start("wifi", lambda: wifi.keep_telling(self.table, self._stop), after=HEAD_START)
        if (address := hotspot_address()) and listener.getsockname()[1] != 80:
            try:
                checks = self._parts.enter_context(listen_ahead(address, 80))
            except OSError as error:
                log_fault("Listening for phones' checks on port 80", error)
            else:
                start("checks", lambda: serve_checks(self.table, checks))

    def _examine(self) -> Findings:
        from companion.appliance.doctor.running import examine  # A start need not wait for it.

        has_display = self._display is not None and self._display.name != "none"
        missing = {k: text for k, text in self.missing.items() if k != "display" or not has_display}
        level = self._speaker.level() if self._speaker else None
        return examine(self.table.snapshot, self.config.data_dir, missing, has_display, level)

    def _add_pads(self, bench: "Bench | None") -> str:
        settings = self.config.settings
        wired = bool(settings.wiring) and (machine.has_header() or settings.asks_for_pins)
        usb = not bench and machine.may_have_usb_pads()
        if not (bench or wired or usb):
            return "none"
        from hardware.pads import find_pin_factory

        pads, found = self._new_pads(), []
        if factory := bench.pins if bench else find_pin_factory() if wired else None:
            pads.connect_gpio(factory, settings.wiring, assumed=not settings.asks_for_pins)
            self._wired = tuple(settings.wiring)
            found.append("on the bench page" if bench else "on the GPIO pins")
            if left_out := settings.pads_left_out:
                self.missing["pins"] = left_out
        if (wired and not factory) or "pads" in self.table.snapshot.machine.troubles:
            self.missing["pads"] = (
                msg("I cannot find some of the buttons.")
                if factory
                else msg("I cannot find the wired pads.")
            )
        if usb:
            found += pads.connect_usb(self.config.data_dir)
        self._run_pads(pads)
        return ", ".join(found) or "none"

    def _link_page(self) -> "PageLink":
        """On a machine with no pads of its own, their code is not loaded until a page needs it."""
        with self._page_lock:
            if not self._page_link:
                pads = self._pads or self._run_pads(self._new_pads())
                self._page_link = pads.connect_page(self.config.data_dir)
            return self._page_link

    def _new_pads(self) -> "Pads":
        from hardware.pads import Pads

        return Pads(self.table, names=self.config.settings.pad_names)

    def _run_pads(self, pads: "Pads") -> "Pads":
        self._pads = pads
        self._vital.append(thread := start("pads", pads.run))
        self._parts.callback(thread.join, PATIENCE)
        self._parts.callback(pads.close)
        return pads

    def _add_display(self, bench: "Bench | None") -> str:
        settings = self.config.settings
        if not (bench or machine.may_have_display(settings)):
            return "none"
        from hardware.display import Display, opener

        connect = bench.panel.connect if bench else opener(settings.display)
        if settings["kind"] == "framebuffer" and not bench:
            claim_framebuffer()
        self._display = display = Display(self.table, connect, settings.display)
        connected = display.connect()
        self._after_table.callback(start("display", display.run).join, PATIENCE)
        if not connected:
            if settings.asks_for_display:
                self.missing["display"] = msg("I cannot find the display.")
            return "none"
        kind: str = settings["kind"]
        return "on the bench page" if bench else "an OLED" if kind == "auto" else kind


def make_bench(settings: Settings) -> "Bench":
    from hardware.bench import Bench

    bench = Bench()
    bench.wiring = settings.wiring
    return bench


def trim_between_games(table: Table) -> None:
    """Until the table closes, whenever a game comes to it or leaves it."""
    now = table.snapshot
    while not table.closed:
        before, now = now, table.wait(now)
        if now.evening.game_on_table != before.evening.game_on_table:
            trim_heap()


def start(name: str, work: Callable[[], object], after: float = 0) -> threading.Thread:
    thread = threading.Timer(after, work)
    thread.name, thread.daemon = name, True
    thread.start()
    return thread


@contextmanager
def running_application(config: RunConfig) -> Iterator[Application]:
    with ExitStack() as parts:
        with for_good():
            application = Application(config, parts)
        yield application


def stop_on_signals() -> threading.Event:
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return stop
