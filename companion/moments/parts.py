"""What a small display shows of a moment, with no word of pixels."""

from enum import Enum, auto
from typing import NamedTuple

from msgspec import Struct

from companion.messages import Message, Seat
from companion.moments.portraits import Portrait


class Term(NamedTuple):
    """An entry in a game's glossary."""

    title: Message
    """As a heading: "Commander"."""
    explanation: Message
    phrase: Message
    """Within a sentence: "the Commander"."""
    short: Message
    """Where there is little room."""
    icon: str
    """The path of a line drawing on a square of 24, or nothing."""
    portrait: Portrait = ()
    """Only a role card that is in play has one."""

    @classmethod
    def of(
        cls,
        title: Message,
        explanation: Message,
        *,
        phrase: Message | None = None,
        short: Message | None = None,
        icon: str = "",
    ) -> "Term":
        return cls(title, explanation, phrase or title, short or title, icon)


YES, NO = "✓", "✗"
"""Marks that any text may hold."""

Named = Seat | Message
"""A seat, or what is offered in place of one, such as "Nobody"."""


class Headline(Struct, frozen=True):
    text: Message
    """Here and in a note, a line break starts a new line."""


class Nameplate(Struct, frozen=True):
    """A player's name, large: whose turn it is, or whom the news is about."""

    seat: Seat
    timer: str = ""


class Stamp(Struct, frozen=True):
    text: Message
    good: bool


class Note(Struct, frozen=True):
    text: Message
    pointing_at: Named | None = None
    optional: bool = False
    """Left out where there is no room, from the last one up."""


class Roster(Struct, frozen=True):
    """Seats by name, and a blank for each place still to fill."""

    seats: tuple[Named, ...]
    places: int
    roomy: bool = False
    """The frame has little else to show, so this may take more space."""


class Score(Struct, frozen=True):
    """Figures side by side, each with what it counts."""

    figures: tuple[tuple[int, Message], ...]


class Special(Struct, frozen=True):
    """The face of a card that is more than plain good or bad. A note gives its title."""

    good: bool | None
    """None for one that turns the result over."""


Face = bool | Special | None
"""Good, bad, special, or None while face down."""


class Cards(Struct, frozen=True):
    faces: tuple[Face, ...]
    held: bool = False
    """The last is being kept back."""
    terms: tuple[Term, ...] = ()
    """Of those that are face up, for a screen with room for their titles."""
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


class Credits(Struct, frozen=True):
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


class Poster(Struct, frozen=True):
    """A drawing with a few words. It is its frame's only part."""

    drawing: Drawing
    text: Message | tuple[Seat, ...]
    note: Message | None = None
    seats: tuple[Seat, ...] = ()
    """Named after the note."""
    good: bool | None = None


Part = Headline | Nameplate | Stamp | Note | Roster | Score | Cards | Credits | Poster
Parts = tuple[Part, ...]


class Round(Struct, frozen=True):
    label: str
    won: bool | None
    current: bool
    special: bool


class Tracks(Struct, frozen=True):
    rounds: tuple[Round, ...]
    strikes: int
    strikes_allowed: int
    last_leader: Seat | None = None
    """Who would lead the last try."""
    alarm: bool = False
    """This is the last try."""


class Counters(Struct, frozen=True):
    """For a game with no tracks: a few figures, each under its name."""

    figures: tuple[tuple[Message, int | str], ...]


class Heading(Struct, frozen=True):
    text: Message
    asides: tuple[Message, ...] = ()
    """One or two short lines beside it."""
    good: bool | None = None


class Sides(Struct, frozen=True):
    """A token for each seat: good, bad, or None while unknown."""

    known: tuple[bool | None, ...]


Band = Tracks | Counters | Heading | Sides
