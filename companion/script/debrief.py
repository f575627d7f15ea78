"""Looking back on a game. It works from stored events, so old games outlive their scripts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from companion.messages import Message, msg
from companion.script.data import Event, Facts, Json, Seat
from companion.script.refusals import Refused

YES_OR_NO = "yes", "no"


@dataclass(frozen=True)
class Record:
    players: int
    options: Facts
    outcome: Facts | None
    unsealed: bool
    events: list[Facts] = field(repr=False)
    """The public ones, and once unsealed all the rest. A confided one has its seat under "to"."""
    entered: Json = None
    """What the table has said of secrets that the companion never knew."""
    answered_by: Mapping[str, Seat] = field(default_factory=dict, repr=False)
    """Once unsealed: for each kind of prompt, the last seat to answer one."""

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)


def nothing_to_enter(record: Record, given: Json) -> Json:
    raise Refused(msg("The companion already knows all of this game's secrets."))


@dataclass(frozen=True)
class UnknownSides:
    sides: tuple[str, str]
    """The answers for Yes and for No: two sides, or `YES_OR_NO` to a question about a side."""
    certain: Mapping[Seat, tuple[str, Message]]
    """Each side that the record proves, and why."""
    request: Message
    """As it is spoken."""
    heading: Message
    brief: Message
    """For the small display."""

    @property
    def is_yes_or_no(self) -> bool:
        return self.sides == YES_OR_NO


@dataclass(frozen=True)
class Debrief:
    shows: Message
    """A sentence on what unsealing gives away."""
    tell: Callable[[Record], Facts]
    """Whatever the game's debrief template needs."""
    winners: Callable[[Record], set[Seat] | None]
    """None while the record does not say who won."""
    never_told: Callable[[Facts, Facts], bool] = lambda event, options: False
    """Whether a sealed event stays in the journal even when the game is opened."""
    read_entry: Callable[[Record, Json], Json] = nothing_to_enter
    unmasking: Callable[[Record, int], Sequence[Event]] = lambda record, number: ()
    """From the open record and the game's number: the steps in which the table is told of it."""
    unknown_sides: Callable[[Record], UnknownSides | None] = lambda record: None
    """None unless the players must first give their sides, which go to `read_entry`."""
