"""The bench, and the swaps that the next game will make, for every page that shows them."""

from markupsafe import Markup
from msgspec import Struct

from companion.messages import Message
from companion.table.seating.evening import Wish
from companion.table.seating.rotation import Swap
from companion.table.snapshot import Snapshot
from web.emblems import Names, emblem_of
from web.layouts import for_all_screens
from web.words import as_typed


class Turn(Struct, frozen=True):
    """Someone who is on the bench, or whose place the next game may change."""

    number: int
    """In `Turns.names`."""
    name: str
    seated: bool
    plays: bool
    put_in: bool
    sits_out: bool
    swap: Swap | None


class Turns(Struct, frozen=True):
    names: Names
    people: tuple[Turn, ...]
    """Those who come in are first."""

    @property
    def bench(self) -> list[Turn]:
        return [each for each in self.people if not each.seated]

    @property
    def listed(self) -> list[Turn]:
        """Those on the bench, and seated players who are part of a swap."""
        return [each for each in self.people if each.swap or not each.seated]

    @property
    def choices_first(self) -> list[Turn]:
        """Those whom the host may put in, or has put in, come before the rest."""
        return sorted(
            self.people, key=lambda each: each.sits_out or (each.plays and not each.put_in)
        )

    def written(self, name: str) -> Markup:
        """A name that, if it is cut short, keeps whatever tells it from the other names."""
        return as_typed(name, tuple(self.names.values()))

    def pictured(self, name: str) -> Markup:
        """Their emblem, where there is no room for their name."""
        number = list(self.names.values()).index(name) + 1
        picture = emblem_of(self.names, number)
        return Markup('<i role="img" aria-label="{}">{}</i>').format(name, picture)

    def in_short(self, swap: Swap) -> Message:
        """A swap that names only whoever arrives. The voice will tell them of any pad or screen."""
        return Swap(swap.arriving, swap.leaving).shown(
            lambda name: self.written(name) if name == swap.arriving else self.pictured(name)
        )

    def swaps_for(self, own: list[str]) -> list[Swap]:
        """All the swaps, starting with those that concern these people."""
        swaps = (each.swap for each in self.people if each.swap)
        return sorted(swaps, key=lambda swap: swap.arriving not in own and swap.leaving not in own)


@for_all_screens
def turns(now: Snapshot) -> Turns | None:
    evening, after = now.evening, now.rotation.evening
    swaps = {each.arriving or each.leaving: each for each in now.rotation.swaps}
    people = []
    for number, each in enumerate(evening.everyone, 1):
        seated, plays = each in evening.players, each.name in after.names
        if not each.stand_in and (each.wish or each.name in swaps or not (seated and plays)):
            wishes = each.wish is Wish.PLAY, each.wish is Wish.SIT_OUT
            people.append(Turn(number, each.name, seated, plays, *wishes, swaps.get(each.name)))
    if not people:
        return None
    people.sort(key=lambda each: (each.seated, not each.plays))
    return Turns(Names([each.name for each in evening.everyone], evening), tuple(people))
