"""What the speaker, the pads, the display and the network have said of themselves."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from companion.messages import Message
from companion.table.overlays import Hotspot, is_offline


class Audio(StrEnum):
    """Where the narrator is heard."""

    OFF = auto()
    SPEAKER = auto()
    BROWSER = auto()
    WANTED = auto()
    """Nowhere yet: a page may offer to be the speaker."""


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
