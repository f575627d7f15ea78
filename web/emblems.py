"""The drawing of each player's emblem. Its place in `STENCILS` is stored, so the order stays."""

from collections.abc import Sequence
from functools import partial

from markupsafe import Markup

from companion.messages import Message, Seat
from companion.table.seating.evening import Evening
from companion.table.seating.names import EMBLEMS, STAND_INS, free_emblem, name_key
from web.words import name

STENCILS = {
    "star": "M12 1l3 8h8l-6.5 5 2.5 8.5-7-5-7 5L7.5 14 1 9h8z",
    "moon": "M14 2a10 10 0 1 0 8 15A9 9 0 0 1 14 2z",
    "bolt": "M15 1 4 14h6L8 23 20 9h-7z",
    "key": "M7 6a6 6 0 1 0 5.6 8H16v4h3v-4h1v3h3v-7H12.6A6 6 0 0 0 7 6zm0 4a2 2 0 1 1 0 4 "
    "2 2 0 0 1 0-4z",
    "crown": "M2 5l5 6 5-8 5 8 5-6-2 12H4zM4 19h16v3H4z",
    "tower": "M5 2h3v3h2.5V2h3v3H16V2h3v7l-2 2v8l3 3H4l3-3v-8L5 9zm6 9v5h2v-5z",
    "flame": "M12 1c1 6 8 8 8 14a8 8 0 0 1-16 0c0-3 2-5 3-7l2 3c2-3 3-6 3-10zm0 13-3 4 3 3 3-3z",
    "hourglass": "M4 2h16v3l-6 7 6 7v3H4v-3l6-7-6-7zm8 13-4 4.5h8z",
    "fox": "M2 2l7 5h6l7-5v11L12 23 2 13zm4 9 4 4v-3zm12 0-4 1v3z",
    "fish": "M1 12Q9 1 18 10l5-5v14l-5-5Q9 23 1 12zm5-2v2.5h2.5V10z",
    "pine": "M12 1l6 8h-3l6 9h-7v5h-4v-5H3l6-9H6z",
    "bell": "M12 1l2 2c7 2 3 11 8 14v2H2v-2C7 14 3 5 10 3zM9 20.5h6L12 24z",
    "umbrella": "M1 12a11 10 0 0 1 22 0h-9.5v11H6v-5h2.5v2.5h2V12z",
    "peaks": "M0 21 9 3l5 10 3-5 7 13zM9 8l-2.5 5L9 12l2.5 1z",
    "hat": "M7 4l5 1.5L17 4l2 8H5zM4.5 14h15l4.5 2c-4 5-20 5-24 0z",
    "sail": "M13 1l9 15h-9zm-2 4v11H3zM1 18h22l-4 5H5z",
    "gem": "M6 3h12l5 5H1zM1 10h6l3 11zm8 0h6l-3 12zm8 0h6l-9 11z",
    "flag": "M3 1h3v22H3zm5 1h15l-5 6 5 6H8z",
    "owl": "M3 1l5 3h8l5-3v13a9 9 0 0 1-18 0zm5 6a3 3 0 1 0 0 6 3 3 0 0 0 0-6zm8 0a3 3 0 1 0 0 6 "
    "3 3 0 0 0 0-6zm-6 8 2 4 2-4z",
    "dagger": "M12 0l3 5v9H9V5zM5 15.5h14V18h-5.5v6h-3v-6H5z",
}
HEADS = (
    "M11 0h2v5h8v17H3V5h8zM0 10h2v7H0zm22 0h2v7h-2z",
    "M2 22v-9a10 9 0 0 1 20 0v9zM3 1 4.5 0 8 3.5 6.3 4.5zm18 0-1.5-1L16 3.5l1.7 1z",
    "M6 5h12l5 5v8l-4 4H5l-4-4v-8zM7 1h10v3H7z",
    "M1 6h22l-4 17H5zM5 1h3v4H5zm11 0h3v4h-3z",
)
FACES = (
    "M6 10h4v4H6zm8 0h4v4h-4zM8 17h8v2H8z",
    "M6 10h12v3.5H6zM8 16h2v4H8zm3 0h2v4h-2zm3 0h2v4h-2z",
    "M12 8a3.5 3.5 0 1 0 0 7 3.5 3.5 0 0 0 0-7zM8 17h8l-2 3h-4z",
)
ROBOTS = [HEADS[at % len(HEADS)] + FACES[at % len(FACES)] for at in range(len(STAND_INS))]
"""The stand-ins' own, which follow the people's."""
DRAWINGS = [
    Markup(
        f'<svg class="player-emblem" viewBox="0 0 24 24" aria-hidden="true"><path d="{d}"/></svg>'
    )
    for d in (*STENCILS.values(), *ROBOTS)
]


class Names(dict[Seat, str]):
    """Players' names by seat, which also knows their emblems."""

    def __init__(self, names: Sequence[str], evening: Evening) -> None:
        super().__init__(enumerate(names, 1))
        here = {name_key(player.name): player.emblem for player in evening.everyone}
        here |= {name_key(called): at for at, called in enumerate(STAND_INS, EMBLEMS)}
        self.emblems: dict[Seat, int] = {}
        for seat, called in self.items():
            own, taken = here.get(name_key(called)), [*self.emblems.values(), *here.values()]
            self.emblems[seat] = free_emblem(called, taken) if own is None else own

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) is True and self.emblems == getattr(other, "emblems", None)

    def __ne__(self, other: object) -> bool:
        return not self == other


def emblem_of(names: Names, seat: Seat) -> Markup:
    return DRAWINGS[names.emblems[seat]]


def member(names: Names, seat: Seat) -> Markup:
    """A name with its emblem, as one of a team."""
    return Markup('<span class="member">{}{}</span>').format(
        emblem_of(names, seat), name(names, seat)
    )


def with_emblems(message: Message, names: Names) -> Message:
    return message.naming(partial(member, names))
