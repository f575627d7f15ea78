"""What only an installed machine can do. The appliance provides it, and the owner asks for it."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

from msgspec import Struct

from companion.messages import Message, msg

LARGEST_BACKUP = 50_000_000
TOO_LARGE = msg(
    "This page takes a backup of at most {size} MB. A larger one needs the companion command.",
    size=LARGEST_BACKUP // 10**6,
)


class Wifi(Protocol):
    """Each change is only asked for. What comes of it is told later, by `tell_of_network`."""

    def owner_code(self) -> str: ...
    def join(self, name: str, password: str) -> None: ...
    def raise_hotspot(self) -> None: ...


class SettingsShown(Struct, frozen=True):
    values: Mapping[str, Any]
    """By the file's keys, with `hotspot_always`, and never with the hotspot's password."""
    cards: Sequence[str]
    """The sound cards that are here now."""
    pads_left_out: Message | None = None
    mistake: Message | None = None
    """In the file, so the values are those that the companion started with."""
    edited: bool = False
    """By hand, since the companion started."""


class Outcome(Struct, frozen=True):
    text: Message
    worked: bool


class Settings(Protocol):
    def shown(self) -> SettingsShown: ...

    def check(self, values: Mapping[str, object]) -> None:
        """Refuses what `change` would."""

    def change(self, values: Mapping[str, object]) -> str:
        """Asks for it, and returns a ticket. The companion is then restarted."""

    def outcome(self, ticket: str) -> Outcome | None:
        """None while a change is under way."""

    def untold(self) -> str | None:
        """The ticket of the last change, until somebody has been given its outcome."""


class Backups(Protocol):
    def make(self) -> bytes: ...

    def receive(self, at: int, piece: bytes) -> None: ...

    def restore(self) -> None:
        """Checks what was received. The companion then restarts with it."""

    def outcome(self) -> Outcome | None:
        """None until that restart."""

    def is_untold(self) -> bool:
        """Whether there is a restore whose outcome nobody has been given."""
