"""What a game provides so that the companion can play an empty seat."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from companion.messages import Message
from companion.script.data import Json


@dataclass(frozen=True)
class Decision:
    answer: Json = field(repr=False)
    reason: Message | None = None
    """A public fact, to be said aloud once the answer is public."""


@dataclass(frozen=True)
class StandInRules:
    objections: Callable[[int, Mapping[str, Any]], Iterable[Message]]
    """Why stand-ins cannot play with this player count and these options."""
    temperaments: Mapping[str, Message]
    """Each with its title. The first is the usual one."""
    decide: Callable[..., Decision]
    """From what `Game.private` gets, then the seat, its temperament and a `Random`.

    It draws the same amount from the `Random` whatever the seat's secrets are.
    """
