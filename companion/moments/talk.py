"""What players claim, as every device offers it and shows it."""

from msgspec import Struct

from companion.messages import Message, Seat


class Saying(Struct, frozen=True):
    """One thing that can be claimed."""

    key: str
    """In the game's glossary."""
    label: Message
    sentence: Message
    good: bool | None = None


class Topic(Struct, frozen=True):
    """What one seat may make a claim about: a look that it took, or its own character."""

    seat: Seat
    look: int | None
    """Counted through the game from 1. None for the seat's character."""
    target: Seat | None
    title: Message
    options: tuple[Saying, ...]
    """They follow from public facts alone, and never from what was seen."""
    silence: Message
    """The sentence while nothing is claimed."""
    taken_back: Message
    at: int = 0
    """How many public events came before the look, or before the claim to a character."""
    fresh: bool = False
    """The look has only just ended, so devices offer the claim without being asked."""
    said: Saying | None = None
    revised: bool = False
    """An earlier claim was changed or taken back."""

    @property
    def sentence(self) -> Message:
        return self.said.sentence if self.said else self.silence


class Talk(Struct, frozen=True):
    """All of it is public."""

    topics: tuple[Topic, ...] = ()
    """The looks in order, then each seat's character."""
    log: tuple[tuple[int, Message], ...] = ()
    """A sentence for each claim, with the number of events that came before it."""

    @property
    def shown(self) -> list[Topic]:
        """Every look, and the characters that have been claimed."""
        return [topic for topic in self.topics if topic.look or topic.said]

    @property
    def offers(self) -> list[Topic]:
        return [each for each in self.topics if each.fresh and not (each.said or each.revised)]

    def open_to(self, seat: Seat) -> list[Topic]:
        """Its latest look first, and its character last."""
        own = (topic for topic in self.topics if topic.seat == seat)
        return sorted(own, key=lambda topic: -(topic.look or 0))

    def topic(self, seat: Seat, look: int | None) -> Topic | None:
        return next((each for each in self.open_to(seat) if each.look == look), None)
