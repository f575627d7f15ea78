"""Changing the installed settings. The service only asks: systemd/settings.py does it."""

import json
import os
import secrets
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from companion.appliance.systemd import leave_request, read_report
from companion.messages import msg
from companion.script import Refused, WrongMoment
from companion.settings import Settings, parse, read_text
from companion.settings.lines import Mistake
from companion.table.faults import log_fault
from companion.table.machine.installation import Outcome, SettingsShown

REPORT, UNDO = "last-change", "unproven-change"
"""Beside the settings file. The second exists for as long as the helper is at work."""
ALWAYS = "hotspot_always"
"""Asked for like a setting, though it is kept in NetworkManager's profile."""
BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
PATIENCE = 180
"""Seconds after which a request that nothing has taken is withdrawn."""
NOT_CHANGED = msg("The companion could not change its settings, so the old ones stay.")
OUTCOMES = {
    "applied": Outcome(msg("Saved, and in use."), True),
    "no start": Outcome(
        msg("The companion could not start with that, so the old settings are back."), False
    ),
    "no hotspot": Outcome(
        msg("The hotspot did not start with that, so its old name and password are back."), False
    ),
}


class InstalledSettings:
    def __init__(
        self,
        request: Path,
        file: Path,
        running: Settings,
        cards: Callable[[], Sequence[str]],
        data_dir: Path,
    ) -> None:
        self._untold = data_dir / "untold-change"
        self._request = request
        self._file = file
        self._running = running
        self._cards = cards
        self._asking = threading.Lock()
        self._asked_at = time.monotonic()

    def shown(self) -> SettingsShown:
        from companion.settings.editing import PAGE_KEYS, in_the_file

        settings, mistake = self._running, None
        try:
            settings = parse(read_text(self._file))
        except Mistake as error:
            mistake = in_the_file(error)
        except Refused as error:
            mistake = error.message
        values = {key: settings[key] for key in PAGE_KEYS - {"hotspot_password"}}
        values |= {"wired": tuple(settings.wiring), ALWAYS: is_always_hotspot()}
        edited = settings != self._running
        return SettingsShown(values, self._cards(), settings.pads_left_out, mistake, edited)

    def check(self, values: Mapping[str, object]) -> None:
        with_changes(read_text(self._file), values)

    def change(self, values: Mapping[str, object]) -> str:
        with self._asking:
            if self.is_changing():
                raise WrongMoment(msg("The settings are already being changed. Wait a minute."))
            self.check(values)
            ticket, self._asked_at = secrets.token_hex(8), time.monotonic()
            try:
                leave_request(self._request, {"ticket": ticket, "values": values})
            except OSError as error:
                log_fault("Asking for other settings", error)
                raise Refused(NOT_CHANGED) from None
            with suppress(OSError):
                self._untold.write_text(json.dumps({"ticket": ticket}))
        return ticket

    def untold(self) -> str | None:
        return str(read_report(self._untold).get("ticket", "")) or None

    def outcome(self, ticket: str) -> Outcome | None:
        if self.is_changing():
            return None
        if ticket == self.untold():
            with suppress(OSError):
                self._untold.unlink()
        report = read_report(self._file.with_name(REPORT))
        state = report.get("state") if report.get("ticket") == ticket else None
        return OUTCOMES.get(str(state), Outcome(NOT_CHANGED, False))

    def is_changing(self) -> bool:
        """In the order in which the helper leaves these signs, so that none is missed."""
        if time.monotonic() > self._asked_at + PATIENCE:
            with suppress(OSError):
                self._request.unlink()
        if self._request.exists() or self._file.with_name(UNDO).exists():
            return True
        return read_report(self._file.with_name(REPORT)).get("ends_boot") == BOOT_ID.read_text()


def with_changes(text: str, values: Mapping[str, object]) -> str:
    """The one check of a request, which the service makes and the helper makes again."""
    from companion.settings.editing import edited

    if not isinstance(values.get(ALWAYS, False), bool):
        raise Refused(msg("That is not one of the choices for {setting}.", setting=ALWAYS))
    return edited(text, {key: value for key, value in values.items() if key != ALWAYS})


def is_always_hotspot() -> bool:
    """Only root can read the profile, but NetworkManager tells anyone all but its password."""
    ask = ["nmcli", "-g", "connection.autoconnect", "connection", "show", "resistance-companion"]
    try:
        told = subprocess.run(
            ask, capture_output=True, timeout=10, env=os.environ | {"LC_ALL": "C"}
        )
    except (OSError, subprocess.SubprocessError):
        return False
    return told.stdout.strip() == b"yes"


def installed_settings(
    running: Settings, cards: Callable[[], Sequence[str]], data_dir: Path
) -> InstalledSettings | None:
    request, file = map(os.environ.get, ("COMPANION_SETTINGS_REQUEST", "COMPANION_SETTINGS_FILE"))
    if not (request and file):
        return None
    return InstalledSettings(Path(request), Path(file), running, cards, data_dir)
