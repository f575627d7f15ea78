"""The Troublemaker is loyal, but every look at their side shows a spy."""

from companion.games.resistance.court import CLOAK, needs_a_look, needs_two_cards
from companion.games.resistance.module import AVALON, Module
from companion.games.resistance.pieces import CharacterCard, Side
from companion.games.resistance.portraits import BUST, OVAL_FACE
from companion.messages import msg
from companion.moments.portraits import ink, pen, shade

NAME = "troublemaker"
PORTRAIT = (
    BUST
    + OVAL_FACE
    + shade(
        "M20 40l14-10Q42 10 62 15l8 17 9 4q-28-3-59 4z", "M33 38h5l-1 20-8 4zM67 36h-5l1 22 8 4z"
    )
    + shade("M60 28Q66 6 90 5 84 24 60 28z")
    + ink("M64 25Q70 11 85 8 80 21 64 25z", "M24 87l6-3 38 26H57z")
    + pen("M35 32q14-4 26-2")
    + CLOAK
)
CARD = CharacterCard.of(
    Side.RESISTANCE,
    msg("Troublemaker"),
    msg("the Troublemaker"),
    msg("Loyal, but must show as a spy to whoever looks at their side."),
    portrait=PORTRAIT,
)

TROUBLEMAKER = Module(
    name=NAME,
    box=AVALON,
    characters={NAME: CARD},
    objections=needs_two_cards(NAME),
    advice=needs_a_look(NAME),
    may_show={NAME: (Side.SPIES,)},
)
