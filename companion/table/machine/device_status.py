"""What the speaker, the pads, the display and the network say of themselves."""

from collections.abc import Sequence

from companion.messages import Message
from companion.table.faults import log
from companion.table.machine.state import Audio, Radio
from companion.table.overlays import Hotspot
from companion.table.writer import Writer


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
