"""What the machine's devices say of themselves, and what the host may ask of the machine."""

import re
import secrets
import threading
import unicodedata
from collections.abc import Callable, Sequence
from typing import Protocol

from msgspec import Struct

from companion.messages import Message, msg, sentences
from companion.script import Refused, WrongMoment
from companion.table.cues import Notice, Overlay
from companion.table.faults import NotAllowed, TooManyTries, log
from companion.table.machine.findings import Findings
from companion.table.machine.state import Audio, Hotspot, Radio
from companion.table.play.presenter import Presenter
from companion.table.seating.evening import Actor
from companion.table.writer import Writer

WRONG_CODES_A_MINUTE = 5
NEWS_SECONDS = 15
UNPLUGGING = msg("Wait for the green light to stop before you unplug.")


class DeviceStatus:
    def __init__(self, writer: Writer) -> None:
        self._writer = writer

    def report(self, device: str, trouble: Message | None) -> None:
        """Tell the host, and the log, once, that a device is out of order; None when it is back."""
        with self._writer.change() as (now, change):
            if now.machine.troubles.get(device) == trouble:
                return
            log.warning("%s", trouble or f"Working again: the {device}.")
            others = {name: text for name, text in now.machine.troubles.items() if name != device}
            change.set_machine(troubles=others | ({device: trouble} if trouble else {}))

    def set_audio(self, audio: Audio) -> None:
        with self._writer.change() as (now, change):
            if audio is not now.machine.audio:
                change.set_machine(audio=audio)

    def set_address(
        self, address: str, hotspot: Hotspot | None = None, others: Sequence[str] = ()
    ) -> None:
        with self._writer.change() as (now, change):
            every = [address, *others]
            address = now.machine.chosen_address if now.machine.chosen_address in every else address
            rest = tuple(each for each in every if each != address)
            if (address, hotspot, rest) != (
                now.machine.address,
                now.machine.hotspot,
                now.machine.other_addresses,
            ):
                change.set_machine(address=address, hotspot=hotspot, other_addresses=rest)

    def set_radio(self, radio: Radio) -> None:
        with self._writer.change() as (_, change):
            change.set_machine(radio=radio)

    def offer_pads(self) -> None:
        with self._writer.change() as (_, change):
            change.set_machine(has_pads=True)


class Wifi(Protocol):
    """Each change is only asked for. What comes of it is told later, by `tell_of_network`."""

    def owner_code(self) -> str: ...
    def join(self, name: str, password: str) -> None: ...
    def raise_hotspot(self) -> None: ...


class Machine(Struct, frozen=True):
    """Only the installed appliance can shut down, or change its network."""

    examine: Callable[[], Findings] = list
    shut_down: Callable[[], None] | None = None
    wifi: Wifi | None = None


class MachineControls:
    def __init__(self, writer: Writer, presenter: Presenter) -> None:
        self._writer = writer
        self._presenter = presenter
        self._wrong_codes: list[float] = []
        self._lock = threading.Lock()
        self.fitted = Machine()

    def examine(self, by: Actor) -> Findings:
        self._writer.published.evening.check_host(by)
        return self.fitted.examine()

    def shut_down(self, by: Actor) -> None:
        self._writer.published.evening.check_host(by)
        if not self.fitted.shut_down:
            raise Refused(msg("Only an installed companion can do that."))
        self.fitted.shut_down()
        with self._writer.change() as (_, change):
            change.say(Notice(sentences(msg("Shutting down."), UNPLUGGING)))
            self._presenter.show_overlay(Overlay(msg("Shutting down"), UNPLUGGING))

    def join_wifi(self, by: Actor, owner: object, network: str, password: str = "") -> None:
        wifi = self._wifi(by)
        self._check_owner(wifi, owner)
        wifi.join(read_network_name(network), read_password(password))

    def raise_hotspot(self, by: Actor, owner: object = None) -> None:
        """With no network to lose, any host may."""
        wifi = self._wifi(by)
        if not self._writer.published.machine.offline:
            self._check_owner(wifi, owner)
        wifi.raise_hotspot()

    def advertise(self, by: Actor, address: str) -> None:
        """Put another of the machine's addresses in the QR code."""
        with self._writer.for_host(by) as (now, change):
            if address == now.machine.address:
                return
            if address not in now.machine.other_addresses:
                raise WrongMoment(msg("That is not one of this machine's addresses."))
            others = [
                now.machine.address,
                *(each for each in now.machine.other_addresses if each != address),
            ]
            change.set_machine(
                address=address, chosen_address=address, other_addresses=tuple(others)
            )

    def tell_of_network(self, news: Message) -> bool:
        """False if it must wait, since eyes are closed."""
        with self._writer.change() as (now, change):
            if now.eyes_closed:
                return False
            change.set_machine(network_news=news)
            change.say(Notice(news))
            if not now.in_game:  # In a game the display shows the notice.
                until = self._writer.clock() + NEWS_SECONDS
                self._presenter.show_overlay(Overlay(msg("Wi-Fi"), news, deadline=until))
        return True

    def _wifi(self, by: Actor) -> Wifi:
        self._writer.published.evening.check_host(by)
        if not self.fitted.wifi:
            raise Refused(msg("Only an installed companion can do that."))
        return self.fitted.wifi

    def _check_owner(self, wifi: Wifi, given: object) -> None:
        right, now = bare(wifi.owner_code()), self._writer.clock()
        if not right:
            raise Refused(msg("This machine has no owner's code. Run the installer again."))
        with self._lock:
            self._wrong_codes = [time for time in self._wrong_codes if time > now - 60]
            # The right code is refused too, or guessing could simply carry on.
            if len(self._wrong_codes) >= WRONG_CODES_A_MINUTE:
                raise TooManyTries(msg("Too many wrong codes. Wait a minute, then try again."))
            if not secrets.compare_digest(bare(given), right):
                self._wrong_codes.append(now)
                raise NotAllowed(msg("That is not the owner's code."))


def bare(code: object) -> bytes:
    """Anything but text is one more wrong guess."""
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
