"""The Brute is a spy who may play Fail only on the first three missions."""

from companion.games.resistance.board import Board
from companion.games.resistance.court import MAIL, best_with_seven, needs_two_cards
from companion.games.resistance.module import AVALON, Module
from companion.games.resistance.pieces import Card, CharacterCard, Role, Side
from companion.games.resistance.portraits import BUST, SQUARE_FACE
from companion.messages import Seat, msg
from companion.moments.portraits import ink, pen, shade

NAME = "brute"
LAST_TO_FAIL = 3
"""By the mission's number, in whatever order they are played."""
PORTRAIT = (
    BUST
    + SQUARE_FACE
    + shade(
        "M31 42q-1-25 19-25t19 25H53v13h-6V42z",
        "M34 33Q15 30 19 9q4 13 19 14zM66 33q19-3 15-24-4 13-19 14z",
        "M34 55l8 5h16l8-5-3 18-13 9-13-9z",
    )
    + pen("M34 37h32M50 21v16M45 65h10")
    + ink("M8 103q1-13 16-15l-2 15zM92 103q-1-13-16-15l2 15z")
    + MAIL
)
CARD = CharacterCard.of(
    Side.SPIES,
    msg("Brute"),
    msg("the Brute"),
    msg("A spy who may play Fail only on missions one to three."),
    portrait=PORTRAIT,
)


def played_as(board: Board, seat: Seat, role: Role, card: str) -> str:
    return Card.SUCCESS if role == NAME and board.mission > LAST_TO_FAIL else card


BRUTE = Module(
    name=NAME,
    box=AVALON,
    characters={NAME: CARD},
    objections=needs_two_cards(NAME),
    advice=best_with_seven(NAME),
    played_as=played_as,
)
