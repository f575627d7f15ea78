"""What the speaker, the pads, the display and the network have said of themselves."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.messages import Message, msg


@dataclass(frozen=True)
class Hotspot:
    name: str
    password: str = field(repr=False)
    small: bool = False
    """Its radio's firmware cannot hold a full table."""

    @property
    def advice(self) -> Message:
        return msg("No internet? Stay connected, or turn off mobile data.")

    @property
    def limit(self) -> Message | None:
        return msg("This hotspot may hold only seven phones.") if self.small else None

    @property
    def link(self) -> str:
        """What a phone's camera takes as an offer to join this Wi-Fi."""
        name, password = (
            re.sub(r'([\\;,:"])', r"\\\1", text) for text in (self.name, self.password)
        )
        return f"WIFI:T:WPA;S:{name};P:{password};;"


def is_offline(address: str) -> bool:
    return address.startswith(("http://127.", "http://[::1]", "http://localhost"))


class Audio(StrEnum):
    """Where the narrator is heard."""

    OFF = auto()
    SPEAKER = auto()
    BROWSER = auto()
    WANTED = auto()
    """Nowhere yet: a page may offer to be the speaker."""


SILENCES = {
    Audio.OFF: msg("The sound is turned off."),
    Audio.WANTED: msg("No speaker. The table page or the host's phone can play the sound."),
}
"""Why the narrator cannot be heard."""


class Radio(StrEnum):
    """Bluetooth, for wireless pads."""

    NONE = auto()
    IDLE = auto()
    SEARCHING = auto()


@dataclass(frozen=True)
class MachineState:
    troubles: Mapping[str, Message] = field(default_factory=dict)
    """For each device that is out of order, a sentence for the host."""
    audio: Audio = Audio.OFF
    muted: bool = False
    has_pads: bool = False
    radio: Radio = Radio.NONE
    hotspot: Hotspot | None = None
    address: str = ""
    """Where phones find the table, such as "http://192.168.1.20:8080"."""
    other_addresses: tuple[str, ...] = ()
    chosen_address: str | None = None
    """The host's choice, which holds whenever the machine has that address."""
    network_news: Message | None = None

    @property
    def offline(self) -> bool:
        return is_offline(self.address)
