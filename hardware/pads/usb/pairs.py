"""Which key of which device is which button, kept in the data folder."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from companion.messages import msg
from companion.script import Refused
from companion.table.faults import log_fault
from companion.table.state.evening import MOST_SEATS, Pad
from hardware.pads.buttons import Button, Key

COPIES = ("usb-pads.json", "usb-pads.spare.json")


class UsbKey(NamedTuple):
    device: str
    code: int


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
            except (OSError, ValueError, TypeError, KeyError, RecursionError) as error:
                log_fault("Reading the USB pairing", error)
                self.lost = True

    @property
    def devices(self) -> set[str]:
        return {key.device for key in self.buttons}

    @property
    def pads(self) -> set[Pad]:
        return {button.pad for button in self.buttons.values()}

    def pair(self, pad: Pad, yes: UsbKey, no: UsbKey) -> None:
        """A pad that loses one of its keys to this one is unpaired."""
        undone = {pad, *(self.buttons[key].pad for key in (yes, no) if key in self.buttons)}
        kept = {key: button for key, button in self.buttons.items() if button.pad not in undone}
        self._keep(kept | {yes: Button(pad, Key.YES), no: Button(pad, Key.NO)})

    def forget(self) -> None:
        self._keep({})

    def _keep(self, buttons: Mapping[UsbKey, Button]) -> None:
        self.buttons, self.lost = buttons, False
        rows = [
            {"pad": button.pad.number, "button": button.key.name, **key._asdict()}
            for key, button in buttons.items()
        ]
        try:
            for path in self._paths:
                write(path, json.dumps(rows, indent=1))
        except OSError as error:
            log_fault("Saving the USB pairing", error)
            raise Refused(
                msg("The pairing cannot be saved, so it lasts until a restart.")
            ) from None


def read(path: Path) -> dict[UsbKey, Button]:
    rows, buttons = json.loads(path.read_bytes()), {}
    if not isinstance(rows, list):
        raise TypeError
    for row in rows:
        device, code, pad = row["device"], row["code"], row["pad"]
        if (type(device), type(code), type(pad)) != (str, int, int) or not 0 <= pad <= MOST_SEATS:
            raise ValueError
        buttons[UsbKey(device, code)] = Button(Pad(pad), Key[row["button"]])
    return buttons


def write(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
