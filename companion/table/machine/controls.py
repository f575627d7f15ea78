"""What the machine's devices say of themselves, and what the host may ask of the machine."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from companion.messages import Message, Value, listed, msg, sentences
from companion.script import Refused, WrongMoment
from companion.table.cues import Notice, Overlay
from companion.table.faults import NotAllowed, log
from companion.table.machine.findings import Findings
from companion.table.machine.installation import Backups, Settings, Wifi
from companion.table.machine.state import Audio, Hotspot, Radio
from companion.table.play.presenter import Presenter
from companion.table.seating.evening import Actor
from companion.table.snapshot import Snapshot
from companion.table.writer import Writer

NEWS_SECONDS = 15
NOT_INSTALLED = msg("Only an installed companion can do that.")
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


class Machine(Struct, frozen=True):
    """Only the installed appliance can shut down, or has an owner to change it."""

    examine: Callable[[], Findings] = list
    shut_down: Callable[[], None] | None = None
    wifi: Wifi | None = None
    settings: Settings | None = None
    backups: Backups | None = None
    wired: tuple[int, ...] = ()
    """The pads whose pins are watched."""


class MachineControls:
    def __init__(self, writer: Writer, presenter: Presenter) -> None:
        self._writer = writer
        self._presenter = presenter
        self.fitted = Machine()

    def examine(self, by: Actor) -> Findings:
        self._writer.published.evening.check_host(by)
        return self.fitted.examine()

    def shut_down(self, by: Actor) -> None:
        self._writer.published.evening.check_host(by)
        if not self.fitted.shut_down:
            raise Refused(NOT_INSTALLED)
        self.fitted.shut_down()
        with self._writer.change() as (_, change):
            change.say(Notice(sentences(msg("Shutting down."), UNPLUGGING)))
            self._presenter.show_overlay(Overlay(msg("Shutting down"), UNPLUGGING))

    def raise_hotspot(self, by: Actor) -> None:
        """The host may do this without the owner's code, but only while there is no network."""
        now = self._writer.published
        now.evening.check_host(by)
        if not self.fitted.wifi:
            raise Refused(NOT_INSTALLED)
        if not now.machine.offline:
            raise NotAllowed(msg("That is not the owner's code."))
        self.fitted.wifi.raise_hotspot()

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


def invitation_aloud(now: Snapshot) -> Message:
    code = msg("The join code is {letters}.", letters=listed(now.evening.code, "comma"))
    if not now.machine.address:
        return code
    where = spoken_address(now.machine.address.removeprefix("http://"))
    return sentences(code, msg("The address is {address}.", address=where))


def spoken_address(address: str) -> Value:
    before, colon, after = address.partition(":")
    if colon:
        return msg(
            "{before} colon {after}", before=spoken_address(before), after=spoken_address(after)
        )
    before, dot, after = address.partition(".")
    return (
        msg("{before} dot {after}", before=before, after=spoken_address(after)) if dot else address
    )
