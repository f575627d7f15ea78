"""Changing the installed appliance's network. The service only asks: systemd/network.py does it."""

import json
import os
import threading
from contextlib import suppress
from pathlib import Path

from companion.appliance.systemd import leave_request, read_report
from companion.messages import Message, msg
from companion.script import Refused, WrongMoment
from companion.table import Table
from companion.table.faults import log_fault

LOOK_AGAIN = 1.0


class InstalledWifi:
    def __init__(self, request: Path, report: Path, owner_code: Path, fallback_told: Path) -> None:
        """`fallback_told` outlives a restart. It exists while the table knows of a fallback."""
        self._request = request
        self._report = report
        self._owner_code = owner_code
        self._fallback_told = fallback_told
        self._asking = threading.Lock()
        # The hotspot may have come up before the service did. Anything else is old news.
        found = read_report(report)
        self._told = None if found.get("state") == "fell back" else found

    def owner_code(self) -> str:
        try:
            return self._owner_code.read_text(encoding="utf-8", errors="replace")
        except OSError:
            return ""

    def join(self, name: str, password: str) -> None:
        self._ask(action="join", name=name, password=password)

    def raise_hotspot(self) -> None:
        self._ask(action="hotspot")

    def keep_telling(self, table: Table, stop: threading.Event) -> None:
        """Until stopped. This wants a thread of its own."""
        while not stop.wait(LOOK_AGAIN):
            with suppress(Refused):
                self.tell(table)

    def tell(self, table: Table) -> None:
        report = read_report(self._report)
        state, in_game = report.get("state"), table.snapshot.in_game
        if report != self._told:
            if state == "fell back" and self._knows_of_fallback(report, in_game):
                self._told = report
            elif news := news_of(state, str(report.get("name"))):
                if not table.machine.tell_of_network(news):
                    return
                self._told = report
            if state == "fell back":
                with suppress(OSError):
                    self._fallback_told.write_text(json.dumps(report))
        if state != "fell back" and (state or not in_game):
            with suppress(OSError):
                self._fallback_told.unlink()

    def _knows_of_fallback(self, report: dict[str, object], in_game: bool) -> bool:
        """It has heard this very report, or its game was on the hotspot before the power went."""
        try:
            return self._fallback_told.read_bytes() == json.dumps(report).encode() or in_game
        except OSError:
            return False

    def _ask(self, **request: str) -> None:
        with self._asking:
            if self._request.exists():
                raise WrongMoment(msg("The network is already being changed. Wait a minute."))
            try:
                leave_request(self._request, request)
            except OSError as error:
                log_fault("Asking for another network", error)
                raise Refused(msg("The companion could not change the network.")) from None


def installed_wifi() -> InstalledWifi | None:
    names = (
        "COMPANION_NETWORK_FILE",
        "COMPANION_NETWORK_REPORT",
        "COMPANION_OWNER_CODE_FILE",
        "COMPANION_FALLBACK_TOLD_FILE",
    )
    paths = [Path(os.environ[name]) for name in names if name in os.environ]
    return InstalledWifi(*paths) if len(paths) == len(names) else None


def news_of(state: object, name: str) -> Message | None:
    return {
        "joining": msg("I am joining the Wi-Fi {network}. This may take a minute.", network=name),
        "joined": msg(
            "I have joined the Wi-Fi {network}. Join it too, and scan the new code.", network=name
        ),
        "not joined": msg(
            "I could not join the Wi-Fi {network}, so I have gone back.", network=name
        ),
        "hotspot": msg("My hotspot is on. Join it, and scan the new code."),
        "new hotspot": msg("My hotspot has a new name or password. Join it again."),
        "fell back": msg("I found no network that I know, so my hotspot is on."),
        "no hotspot": msg("I could not start my hotspot."),
        "refused": msg("The companion could not change the network."),
    }.get(str(state))
