"""The five characters, and whom each sees."""

from enum import StrEnum, auto

from companion.games.resistance.modules.characters import portraits
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import CharacterCard, Role, Side, Sight, beside
from companion.messages import msg


class Character(StrEnum):
    COMMANDER = auto()
    BODY_GUARD = auto()
    FALSE_COMMANDER = auto()
    DEEP_COVER = auto()
    BLIND_SPY = auto()


LOVERS_CHOSEN, LOVER = "lovers", "lover"
"""The Lovers as a table chooses them, and each of their two cards."""

CARDS: dict[Role, CharacterCard] = {
    Character.COMMANDER: CharacterCard.of(
        Side.RESISTANCE,
        msg("Commander"),
        msg("the Commander"),
        msg("Loyal, and sees the spies. Loses the game if they name this player."),
        msg("Steer gently. Being right too often is what gives you away."),
        portrait=portraits.COMMANDER,
    ),
    Character.BODY_GUARD: CharacterCard.of(
        Side.RESISTANCE,
        msg("Body Guard"),
        msg("the Body Guard"),
        msg("Loyal, and is shown who knows the spies. If two are shown, one of them is a spy."),
        msg("Act as if you knew the spies, so that they aim at you instead."),
        portrait=portraits.BODY_GUARD,
        applies=beside(Character.COMMANDER),
    ),
    Character.FALSE_COMMANDER: CharacterCard.of(
        Side.SPIES,
        msg("False Commander"),
        msg("the False Commander"),
        msg(
            "A spy who is shown to the guard as a second suspect.",
            avalon="An evil player who is shown to Percival as a second suspect.",
        ),
        msg("Sound sure of yourself. One loyal player hopes to trust you."),
        portrait=portraits.FALSE_COMMANDER,
        applies=beside(Character.COMMANDER),
    ),
    Character.DEEP_COVER: CharacterCard.of(
        Side.SPIES,
        msg("Deep Cover"),
        msg("Deep Cover"),
        msg("A spy whom no loyal player sees."),
        msg("No loyal player can see you. Earn their trust, and spend it late."),
        portrait=portraits.DEEP_COVER,
        applies=beside(Character.COMMANDER),
    ),
    Character.BLIND_SPY: CharacterCard.of(
        Side.SPIES,
        msg("Blind Spy"),
        msg("the Blind Spy"),
        msg("A spy who neither sees the other spies nor is seen by them."),
        msg("The other spies do not know you. A Fail of yours will tell them."),
        portrait=portraits.BLIND_SPY,
    ),
}


COMMANDER = CARDS[Character.COMMANDER].term


def sights(players: int, options: Options) -> list[Sight]:
    spies, suspects = options.roles_on(Side.SPIES), (Character.COMMANDER, Character.FALSE_COMMANDER)
    return [
        Sight((Character.COMMANDER,), spies, "spies").without(Character.DEEP_COVER),
        Sight((Character.BODY_GUARD,), suspects, "commanders"),
    ]
