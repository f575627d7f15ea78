"""What the owner's code allows. It is enough by itself: the owner needs no seat."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from companion.messages import msg
from companion.script import Refused, WrongMoment
from companion.table.code_lock import CodeLock
from companion.table.faults import NotAllowed
from companion.table.machine.controls import NOT_INSTALLED, MachineControls
from companion.table.machine.installation import (
    LARGEST_BACKUP,
    TOO_LARGE,
    Backups,
    Outcome,
    Settings,
    SettingsShown,
    Wifi,
)
from companion.table.writer import Writer

WRONG_CODES_A_MINUTE = 5
RESTORE = "restore"
"""The ticket of a restore."""

Part = TypeVar("Part")


class OwnerControls:
    """What the machine's owner can do. Call `check_code` before any other method."""

    def __init__(self, writer: Writer, machine: MachineControls) -> None:
        self._writer = writer
        self._machine = machine
        self._code_lock = CodeLock(WRONG_CODES_A_MINUTE, writer.clock)

    def check_code(self, given: object, address: str | None) -> None:
        if not (right := bare(self._wifi.owner_code())):
            raise Refused(msg("This machine has no owner's code. An update gives it one."))
        if not self._code_lock.opens(bare(given), right, address):
            raise NotAllowed(msg("That is not the owner's code."))

    def join_wifi(self, network: str, password: str = "") -> None:
        self._wifi.join(read_network_name(network), read_password(password))

    def raise_hotspot(self) -> None:
        self._wifi.raise_hotspot()

    def settings(self) -> SettingsShown:
        return self._settings.shown()

    def check_settings(self, values: Mapping[str, object]) -> None:
        self._settings.check(values)

    def change_settings(self, values: Mapping[str, object]) -> str:
        return self._settings.change(values)

    def outcome(self, ticket: str) -> Outcome | None:
        return self._backups.outcome() if ticket == RESTORE else self._settings.outcome(ticket)

    def untold(self) -> str | None:
        """The ticket of a change whose outcome nobody has seen, as after a page was reloaded."""
        backups = self._machine.fitted.backups
        return RESTORE if backups and backups.is_untold() else self._settings.untold()

    def back_up(self) -> bytes:
        self._check_no_secrets()
        backup = self._backups.make()
        self._check_no_secrets()  # A game may have begun meanwhile.
        return backup

    def receive_backup(self, size: int, at: int, piece: bytes) -> None:
        """`size` is the whole file's, so that a large one is refused at its first piece."""
        self._check_no_game()
        if max(size, at + len(piece)) > LARGEST_BACKUP:
            raise Refused(TOO_LARGE)
        self._backups.receive(at, piece)

    def restore(self) -> str:
        self._check_no_game()
        if mistake := self.settings().mistake:  # The companion would not start again.
            raise Refused(mistake)
        self._backups.restore()
        return RESTORE

    def _check_no_game(self) -> None:
        if self._writer.published.in_game:
            raise WrongMoment(msg("A restore waits until the game is over."))

    def _check_no_secrets(self) -> None:
        now = self._writer.published
        if now.in_game:
            raise WrongMoment(
                msg("A backup holds every secret, so it waits until the game is over.")
            )
        if now.past.last_finished and not now.past.last_unsealed:
            raise WrongMoment(
                msg(
                    "A backup holds every secret, so the last game's debrief must be open. "
                    "The host opens it from that game in Past games, or with Unmask in the "
                    "pads' menu. No roles need to be marked."
                )
            )

    @property
    def _wifi(self) -> Wifi:
        return installed(self._machine.fitted.wifi)

    @property
    def _settings(self) -> Settings:
        return installed(self._machine.fitted.settings)

    @property
    def _backups(self) -> Backups:
        return installed(self._machine.fitted.backups)


def installed(part: Part | None) -> Part:
    if part is None:
        raise Refused(NOT_INSTALLED)
    return part


def bare(code: object) -> bytes:
    """The code as it is compared. Anything but text counts as a wrong guess."""
    typed = code if isinstance(code, str) else ""
    return "".join(filter(str.isalnum, typed)).upper().encode()


def read_network_name(name: str) -> str:
    if is_one_line(name) and 1 <= len(name.encode()) <= 32:
        return name
    raise Refused(msg("A network's name is one line of 1 to 32 letters, or fewer with accents."))


def read_password(password: str) -> str:
    """Or none, or the key itself in hexadecimal."""
    is_key = re.fullmatch(r"([0-9a-fA-F]{64})?", password)
    if is_one_line(password) and (is_key or 8 <= len(password.encode()) <= 63):
        return password
    raise Refused(msg("A Wi-Fi password is one line of 8 to 63 characters, or empty."))


def is_one_line(text: str) -> bool:
    return not any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in text)
