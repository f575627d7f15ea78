"""What a display is asked to show, with no word of pixels."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from companion.messages import Message, Seat
from companion.moments.parts import Band, Note, Parts, Poster

Holdings = tuple[tuple[Seat, Message], ...]


@dataclass(frozen=True)
class Frame:
    tracks: Band | None
    parts: Parts
    """From top to bottom."""
    footnote: Message | None = None
    holdings: Holdings = ()
    """Who has which card or token. Left out where there is no room."""
    buttons: Message | None = None
    """What to press. Never left out."""
    prelude: Parts = ()
    """Shown for a moment first, in place of the parts."""
    progress: float = 1
    """How far its drawings and cards have moved, from 0."""

    @property
    def poster(self) -> Poster | None:
        return next((part for part in self.parts if isinstance(part, Poster)), None)

    def fitted(self, fits: Callable[[Parts], bool]) -> Self:
        """With as many of its optional notes as there is room for."""
        parts = list(self.parts)
        for part in reversed(self.parts):
            if isinstance(part, Note) and part.optional and not fits(tuple(parts)):
                parts.remove(part)
        return replace(self, parts=tuple(parts))


@dataclass(frozen=True)
class Invitation:
    """The lobby. With no network there is no link and no address."""

    link: str
    address: str
    code: str
    seated: int
    wifi: bool = False
    """The link joins the table's own Wi-Fi: the address is its name, and the code its password."""
    buttons: tuple[Message, ...] = ()


@dataclass(frozen=True)
class TextScreen:
    """Words in place of the game, already in the table's language and cut into pages."""

    title: str
    text: str = ""
    hint: str = ""


Subject = Frame | Invitation | TextScreen
