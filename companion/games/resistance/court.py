"""What Avalon's further characters share: which games they fit, and how they dress."""

from collections.abc import Callable, Iterator

from companion.games.resistance.missions import playable
from companion.games.resistance.module import in_play
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card, Role
from companion.messages import Message, msg
from companion.moments.portraits import circle, ink, knife, pen

Verdicts = Callable[[int, Options], Iterator[Message]]
LARGE_TABLE = 7

CLOAK = ink(circle(50, 88, 5)) + pen(
    "M36 79l9 7M64 79l-9 7M46 94l-6 15M54 94l6 15M22 94l-3 15M78 94l3 15"
)
RUFF = ink("M36 75l14 7 14-7 12 14-13-2 1 14-9-8-5 14-5-14-9 8 1-14-13 2z") + knife(
    "M40 81l10 5 10-5"
)
MAIL = pen(*(f"M{x} {y}q4 6 8 0" for y in (88, 96, 104) for x in range(26, 74, 8)))


def needs_two_cards(chosen: str) -> Verdicts:
    """A module's `objections`, for a character whose rule knows only Success and Fail."""

    def objections(players: int, options: Options) -> Iterator[Message]:
        offered = playable(players, options).keys() - set(Card)
        for module in in_play(options):
            if offered & module.mission_cards.keys() and (rival := module.changes_cards(players)):
                yield msg(
                    "{other} adds a third mission card, so it does not mix with {one}.",
                    one=options.terms[chosen].phrase,
                    other=rival,
                )

    return objections


def best_with_seven(role: Role) -> Verdicts:
    """A module's `advice`."""

    def advice(players: int, options: Options) -> Iterator[Message]:
        if players < LARGE_TABLE:
            title = options.terms[role].phrase
            yield msg("{title:capital} is best with seven or more.", title=title)

    return advice


def needs_a_look(role: Role) -> Verdicts:
    """A module's `advice`, for a character who only changes what a look at a side shows."""

    def advice(players: int, options: Options) -> Iterator[Message]:
        if not (options["inquisitor"] or options["plots"] or "cleric" in options.characters):
            title = options.terms[role].phrase
            yield msg("{title:capital} matters only if somebody looks at a side.", title=title)

    return advice
