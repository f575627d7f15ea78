"""What a screen may show besides the game."""

import re
from dataclasses import dataclass, field
from math import inf

from companion.messages import Message, msg


@dataclass(frozen=True)
class Overlay:
    """Shown on the display for a while, in place of the game: a menu, or a reply to a press."""

    title: Message = field(repr=False)
    """During a glimpse, a secret."""
    text: Message | None = None
    hint: Message | None = None
    invitation: bool = False
    """Show how to join instead."""
    deadline: float = inf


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
