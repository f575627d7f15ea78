"""Looking back on a game. It works from stored events, so old games outlive their scripts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from companion.messages import Message, msg
from companion.script.data import Facts, Json, Seat
from companion.script.refusals import Refused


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
class Debrief:
    shows: Message
    """A sentence on what unsealing gives away."""
    tell: Callable[[Record], Facts]
    """Whatever the game's debrief template needs."""
    winners: Callable[[Record], set[Seat] | None]
    """None while the record does not say who won."""
    read_entry: Callable[[Record, Json], Json] = nothing_to_enter
