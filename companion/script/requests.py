"""What a script can yield. Rules use the verbs in `words` instead of building these."""

from collections.abc import Callable, Generator
from enum import Enum, auto
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from companion.messages import Seat, listed, msg
from companion.script.data import Event, Json, Refused, to_json

PASS = "pass"
MOST_LISTED = 12


class Question(Struct, frozen=True):
    """What one seat may answer: any one option, or exactly `count` different ones."""

    options: tuple[Any, ...]
    count: int | None = None
    of_seats: bool = False
    glimpse: str | None = None
    """What the seat must see before it answers, even on a pad: a glossary key, capitalised."""
    about: object = None
    """A record of whatever else the seat's screen needs, to put the question well."""
    check: Callable[[Json], Any] | None = None
    """Reads answers beyond the options, such as a path. It must read its own results too."""

    def read(self, value: Json) -> Any:
        """The option, or options in their own order, that a JSON value stands for."""
        if self.check:
            return self.check(value)
        if self.count is None:
            return self.options[self.place_of(value)]
        if not isinstance(value, list | tuple) or len(value) != self.count:
            raise Refused(msg("Choose exactly {size}, as a list.", size=self.count))
        places = {self.place_of(item) for item in value}
        if len(places) != self.count:
            raise Refused(msg("Choose {size} different ones.", size=self.count))
        return tuple(self.options[place] for place in sorted(places))

    def place_of(self, value: Json) -> int:
        # Python holds True, 1 and 1.0 equal. JSON does not.
        if not isinstance(value, bool | float) and value in self.options:
            return self.options.index(value)
        if len(self.options) > MOST_LISTED:
            raise Refused(msg("That is not one of the options."))
        offered = listed((str(to_json(option)) for option in self.options), "comma")
        raise Refused(msg("That is not on offer: choose from {offered}.", offered=offered))


class Ask(Struct, frozen=True):
    """Resumed with every seat's answer, in seat order, once the last is in."""

    name: str
    questions: dict[Seat, Question]
    secret: bool = False
    """The choice is never shown in the making."""
    anonymous: bool = False
    """The table learns how many have answered, but not who has or who must."""
    disguised: bool = False
    """Put to one hidden seat, so every screen shows it. Its options must be public."""
    window: bool = False
    """At a table it is open only briefly, and silence is a pass."""
    first: bool = False
    """The first answer settles it."""
    screen: str | None = None
    """What the table sees being asked instead. Questions behind one screen look like one."""

    @property
    def answers_due(self) -> int:
        return 1 if self.first else len(self.questions)


class Audience(Enum):
    EVERYONE = auto()
    DEBRIEF = auto()


class Tell(Struct, frozen=True):
    event: Event
    to: Audience | Seat


class Say(Struct, frozen=True):
    """Spoken and staged at the table, but kept in no log."""

    event: Event


class Pause(Struct, frozen=True):
    """Holds the table on what was last said until the narrator has finished with it."""

    night: bool = False


class Shuffle(Struct, frozen=True):
    """Resumed with the numbers below `size`, in a random order."""

    name: str
    size: int


class Roll(Struct, frozen=True):
    """Resumed with a number from 1 to `sides`."""

    name: str
    sides: int


Request: TypeAlias = Ask | Tell | Say | Pause | Shuffle | Roll

T = TypeVar("T")
Script: TypeAlias = Generator[Request, Any, T]
