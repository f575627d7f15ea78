"""What the narrator says. A line names seats, never people, so rules know no names."""

from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto

from companion.messages import Message, sentences

ONLY_SOUND = sentences()


class Sound(StrEnum):
    TICK = auto()
    """Acknowledges a press, whichever it was."""
    BEAT = auto()
    """Counts down a look at night."""
    TALLY = auto()
    CARD = auto()
    BAD_CARD = auto()
    SUCCESS = auto()
    FAILURE = auto()
    WARNING = auto()
    VICTORY = auto()
    DEFEAT = auto()


@dataclass(frozen=True)
class Line:
    text: Message
    wait: float = 0
    """Seconds of silence after it, for the table to act in."""
    _: KW_ONLY
    also: tuple[Message, ...] = ()
    """Other wordings, taken in turn."""
    sound: Sound | None = None
    look: bool = False
    """Eyes are open after it, for as long as the table has chosen."""
    flourish: bool = False
    """Left out at quick pace."""
    brief: Message | None = None
    """Its wording at quick pace, which may be `ONLY_SOUND`."""
    trailing: bool = False
    """At quick pace, the game goes on as soon as this line has begun."""
