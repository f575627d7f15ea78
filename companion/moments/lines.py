"""What the narrator says. A line names seats, never people, so rules know no names."""

from enum import StrEnum, auto

from msgspec import Struct

from companion.messages import Message, sentences

ONLY_SOUND = sentences()
HOLD = 2.4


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
    DRUM = auto()
    """The votes are in."""
    SHUFFLE = auto()
    PULSE = auto()
    """Under the last card. It lasts `HOLD` seconds, and the long one twice that."""
    LONG_PULSE = auto()
    SHOT = auto()
    STAMP = auto()
    """A seat is unmasked."""
    AWARD = auto()
    VICTORY = auto()
    DEFEAT = auto()


class Line(Struct, frozen=True):
    text: Message
    wait: float = 0
    """Seconds of silence after it, for the table to act in."""
    also: tuple[Message, ...] = ()
    """Other wordings, taken in turn."""
    sound: Sound | None = None
    look: bool = False
    """Eyes are open after it, for as long as the table has chosen."""
    flourish: bool = False
    """Left out at quick pace."""
    brief: Message | None = None
    """Its wording at quick pace, which may be `ONLY_SOUND`."""
    silent: bool = False
    """It has a caption and a sound, and no voice."""
    fades: bool = False
    """Procedure: once the table knows it, it is silent."""
    colour: bool = False
    """Each wording is said once in an evening, and then the line is left out."""
    trailing: bool = False
    """At quick pace, the game goes on as soon as this line has begun."""
    unawaited: bool = False
    """The same at any pace, heard or not. A remark that follows it is said in the same breath."""


def colour(*wordings: Message, wait: float = 0) -> Line:
    """A remark that the game could do without, as it does at quick pace."""
    return Line(wordings[0], wait, also=wordings[1:], flourish=True, colour=True)
