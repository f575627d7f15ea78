"""The Lunatic is a spy who must play Fail on every mission."""

from companion.games.resistance.court import best_with_seven, needs_two_cards
from companion.games.resistance.module import AVALON, Module
from companion.games.resistance.options import Options, Roles
from companion.games.resistance.pieces import Card, CharacterCard, Playable, Side, barring
from companion.games.resistance.portraits import BUST, SQUARE_FACE
from companion.messages import msg
from companion.moments.portraits import circle, ink, knife, shade

NAME = "lunatic"
PORTRAIT = (
    BUST
    + SQUARE_FACE
    + shade(
        "M34 58l-13 3 6-10-11-6 11-5-8-12 13 1-1-14 11 7 7-14"
        "l7 14 12-8-1 14 14-1-8 12 11 6-12 5 7 11-14-3-4-22-7 2-5-6-6 6-7-2z"
    )
    + shade(circle(43, 47, 5), circle(57, 47, 5), "M41 61h17l-4 7h-9z")
    + ink(
        circle(43, 47, 3.5),
        circle(57, 47, 3.5),
        "M37 77l13 9 13-9 6 21-8-6-3 16-7-11-8 12-3-16-9 6z",
    )
    + knife("M43 47h.1M57 47h.1")
)
CARD = CharacterCard.of(
    Side.SPIES,
    msg("Lunatic"),
    msg("the Lunatic"),
    msg("A spy who must play Fail on every mission."),
    portrait=PORTRAIT,
)


def cards(players: int, options: Options, others: Playable) -> Playable:
    """With box roles a Lunatic can forget, so a Success clears nobody of being one."""
    return barring(NAME, Card.SUCCESS, others) if options.roles is Roles.DEALT else others


LUNATIC = Module(
    name=NAME,
    box=AVALON,
    characters={NAME: CARD},
    objections=needs_two_cards(NAME),
    advice=best_with_seven(NAME),
    cards=cards,
    played_as=lambda board, seat, role, card: Card.FAIL if role == NAME else card,
)
