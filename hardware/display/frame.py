"""What a display is asked to show, with no word of pixels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from companion.messages import Message
from companion.script import Json, Seat, Term

YES, NO = "✓", "✗"
"""Marks that any text may hold."""

Named = Seat | Message
"""A seat, or what is offered in place of one, such as "Nobody"."""


@dataclass(frozen=True)
class Headline:
    text: Message
    """Here and in a note, a line break starts a new line."""


@dataclass(frozen=True)
class Nameplate:
    """A player's name, large: whose turn it is, or whom the news is about."""

    seat: Seat
    timer: str = ""


@dataclass(frozen=True)
class Stamp:
    text: Message
    good: bool


@dataclass(frozen=True)
class Note:
    text: Message
    pointing_at: Named | None = None
    optional: bool = False
    """Left out where there is no room, from the last one up."""


@dataclass(frozen=True)
class Roster:
    """Seats by name, and a blank for each place still to fill."""

    seats: tuple[Named, ...]
    places: int
    roomy: bool = False
    """The frame has little else to show, so this may take more space."""


@dataclass(frozen=True)
class Score:
    """Figures side by side, each with what it counts."""

    figures: tuple[tuple[int, Message], ...]


@dataclass(frozen=True)
class Special:
    """The face of a card that is more than plain good or bad. A note gives its title."""

    good: bool | None
    """None for one that turns the result over."""


Face = bool | Special | None
"""Good, bad, special, or None while face down."""


@dataclass(frozen=True)
class Cards:
    faces: tuple[Face, ...]
    held: bool = False
    """The last is being kept back."""
    beat: bool = False
    """A held card is lit on every other beat."""
    still: int = 0
    """How many were face up before this frame, and so do not turn."""

    def turning(self, progress: float) -> list[tuple[Face, float]]:
        """The face that each card shows, and how much of its width."""
        return [
            (face, 1)
            if face is None or at < self.still
            else (face if progress > 0.5 else None, abs(2 * progress - 1))
            for at, face in enumerate(self.faces)
        ]


@dataclass(frozen=True)
class Credits:
    """Who did something, such as approve."""

    text: Message
    seats: tuple[Seat, ...]
    mark: str = YES
    """Stands for the text where that has no room."""
    most_lines: int = 3


class Drawing(Enum):
    EYE = auto()
    SUNRISE = auto()
    SPY = auto()
    MASK = auto()
    WARNING = auto()
    SIGHTS = auto()
    TURN = auto()
    MEDAL = auto()
    QUARREL = auto()


@dataclass(frozen=True)
class Poster:
    """A drawing with a few words. It is its frame's only part."""

    drawing: Drawing
    text: Message | tuple[Seat, ...]
    note: Message | None = None
    seats: tuple[Seat, ...] = ()
    """Named after the note."""
    good: bool | None = None


Part = Headline | Nameplate | Stamp | Note | Roster | Score | Cards | Credits | Poster
Parts = tuple[Part, ...]
Holdings = tuple[tuple[Seat, Message], ...]
Terms = Mapping[str, Term]
"""The game's glossary."""


@dataclass(frozen=True)
class Round:
    label: str
    won: bool | None
    current: bool
    special: bool


@dataclass(frozen=True)
class Tracks:
    rounds: tuple[Round, ...]
    strikes: int
    strikes_allowed: int
    last_leader: Seat | None = None
    """Who would lead the last try."""
    alarm: bool = False
    """This is the last try."""


@dataclass(frozen=True)
class Counters:
    """For a game with no tracks: a few figures, each under its name."""

    figures: tuple[tuple[Message, int | str], ...]


@dataclass(frozen=True)
class Heading:
    text: Message
    asides: tuple[Message, ...] = ()
    """One or two short lines beside it."""
    good: bool | None = None


@dataclass(frozen=True)
class Sides:
    """A token for each seat: good, bad, or None while unknown."""

    known: tuple[bool | None, ...]


Band = Tracks | Counters | Heading | Sides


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


@dataclass(frozen=True)
class Choice:
    """As much of a draft as a game needs to describe it. Only a pad has a cursor."""

    chosen: tuple[Json, ...] = ()
    cursor: Json = None
    glimpse: bool = False
    """The chooser is about to be shown a secret here."""
    named: Message | None = None
    """The words for the option under a pad's cursor, or for the only one."""
    seconds_left: int | None = None
    """Until silence becomes a pass."""

    @property
    def pointed(self) -> Json:
        return self.cursor if self.cursor is not None else next(iter(self.chosen), None)
