"""Which key of which device is which button, kept in the data folder."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct, ValidationError, convert, to_builtins

from companion.messages import Message, listed, msg
from companion.script import Refused
from companion.table.faults import log_fault
from companion.table.seating.evening import MOST_SEATS, Pad
from companion.table.storage.copying import write_synced
from hardware.pads.buttons import Button, Key, called

COPIES = ("usb-pads.json", "usb-pads.spare.json")
UNREADABLE = msg("The USB pairing could not be read: press a button to pair the pads again.")
PAGE = "Page "
"""Begins the name of a device that a table page reads."""
PAGE_KEYBOARD = f"{PAGE}keyboard"
"""Every keypad, encoder and keyboard of that computer: a browser cannot tell them apart."""


class UsbKey(NamedTuple):
    device: str
    code: int | str


class Row(Struct):
    pad: Annotated[int, Meta(ge=0, le=MOST_SEATS)]
    button: str
    device: str
    code: int | str


class Pairs:
    """`buttons` is replaced and never changed, so any thread may read it."""

    def __init__(self, folder: Path) -> None:
        self._paths = [folder / name for name in COPIES]
        self.buttons: Mapping[UsbKey, Button] = {}
        self.lost = False
        """No copy of the file could be read."""
        for path in self._paths:
            try:
                self.buttons, self.lost = read(path), False
                break
            except FileNotFoundError:
                continue
            except (OSError, ValueError, ValidationError, KeyError, RecursionError) as error:
                log_fault("Reading the USB pairing", error)
                self.lost = True

    @property
    def devices(self) -> set[str]:
        """Those that evdev reads."""
        return {key.device for key in self.buttons if not key.device.startswith(PAGE)}

    @property
    def page_devices(self) -> set[str]:
        return {key.device for key in self.buttons if key.device.startswith(PAGE)}

    @property
    def pads(self) -> set[Pad]:
        return {button.pad for button in self.buttons.values()}

    def knows(self, key: UsbKey) -> bool:
        """Whether its device is paired. A page's other keys may be the laptop's own."""
        if key.device == PAGE_KEYBOARD:
            return key in self.buttons
        return any(key.device == paired.device for paired in self.buttons)

    def pads_of(self, devices: Iterable[str]) -> set[Pad]:
        wanted = set(devices)
        return {button.pad for key, button in self.buttons.items() if key.device in wanted}

    def pads_on(self, devices: Iterable[str]) -> Message:
        return listed(map(called, sorted(self.pads_of(devices), key=lambda pad: pad.number)))

    def swap(self, one: str, other: str) -> None:
        """Two devices have changed names."""
        names = {one: other, other: one}
        self._keep(
            {
                UsbKey(names.get(key.device, key.device), key.code): button
                for key, button in self.buttons.items()
            }
        )

    def pair(self, pad: Pad, yes: UsbKey, no: UsbKey) -> None:
        """A pad that loses one of its keys to this one is unpaired."""
        undone = {pad, *(self.buttons[key].pad for key in (yes, no) if key in self.buttons)}
        kept = {key: button for key, button in self.buttons.items() if button.pad not in undone}
        self._keep(kept | {yes: Button(pad, Key.YES), no: Button(pad, Key.NO)})

    def forget(self) -> None:
        self._keep({})

    def _keep(self, buttons: Mapping[UsbKey, Button]) -> None:
        self.buttons, self.lost = buttons, False
        rows = [Row(button.pad.number, button.key.name, *key) for key, button in buttons.items()]
        try:
            for path in self._paths:
                draft = path.with_suffix(".new")
                write_synced(draft, json.dumps(to_builtins(rows), indent=1).encode())
                draft.replace(path)
        except OSError as error:
            log_fault("Saving the USB pairing", error)
            raise Refused(
                msg("The pairing cannot be saved, so it lasts until a restart.")
            ) from None


def read(path: Path) -> dict[UsbKey, Button]:
    rows = convert(json.loads(path.read_bytes()), list[Row])
    return {UsbKey(row.device, row.code): Button(Pad(row.pad), Key[row.button]) for row in rows}
