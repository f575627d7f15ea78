"""Who the stand-ins are, how many of them a game has room for, and what they can play."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from companion.messages import Message, msg
from companion.script import Facts, Game, NamedSetup
from companion.table.seating.names import EMBLEMS, STAND_IN_MARK, STAND_INS

MOST_STAND_INS = 3
ON_SCREENS: Facts = {"roles": "dealt", "night": False}
"""A stand-in can neither hold a card nor raise a thumb."""

Anyone = TypeVar("Anyone")


class Character(NamedTuple):
    """The fields of a stand-in's `Player`."""

    name: str
    spoken: str
    emblem: int
    stand_in: str


def cast(game: Game) -> Iterator[Character]:
    """In the order in which they are called on. Their emblems follow the people's."""
    temperaments = list(game.stand_in.temperaments) if game.stand_in else []
    for at, name in enumerate(STAND_INS if temperaments else ()):
        spoken = name.removeprefix(STAND_IN_MARK)
        yield Character(name, spoken, EMBLEMS + at, temperaments[at % len(temperaments)])


def sitting(game: Game, people: int, wanted: int) -> list[Character]:
    """People come first. An empty table has none, unless they are a whole game by themselves."""
    room = game.players[-1] - people if people or wanted in game.players else 0
    return list(cast(game))[: max(0, min(wanted, room))]


def spread(people: Sequence[Anyone], stand_ins: Sequence[Anyone]) -> tuple[Anyone, ...]:
    """Evenly round the table, so that they do not lead one after another."""
    places = [
        ((at + offset) / len(group), each)
        for offset, group in ((0.5, people), (1, stand_ins))
        for at, each in enumerate(group)
    ]
    return tuple(each for _, each in sorted(places, key=lambda place: place[0]))


def objection(game: Game, players: int, options: Facts) -> Message | None:
    """Why stand-ins cannot play this, if they cannot."""
    if game.stand_in is None:
        return msg("{game} has no stand-ins.", game=game.title)
    return next(iter(game.stand_in.objections(players, options)), None)


def suited(game: Game, players: int, setups: Iterable[NamedSetup]) -> list[NamedSetup]:
    """With roles on screens, and without those that stand-ins cannot play or that become alike."""
    kept: list[NamedSetup] = []
    for each in setups:
        setup = each._replace(options=each.options | ON_SCREENS)
        repeated = any((setup.options, setup.lesson) == (o.options, o.lesson) for o in kept)
        if not (repeated or objection(game, players, game.read_options(setup.options, players))):
            kept.append(setup)
    return kept
