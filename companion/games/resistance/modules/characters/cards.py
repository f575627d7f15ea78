"""The five characters, and whom each sees."""

from enum import StrEnum, auto

from companion.games.resistance.options import Options
from companion.games.resistance.pieces import CharacterCard, Role, Side
from companion.games.resistance.sights import Sight
from companion.script import Message, Term, msg


class Character(StrEnum):
    COMMANDER = auto()
    BODY_GUARD = auto()
    FALSE_COMMANDER = auto()
    DEEP_COVER = auto()
    BLIND_SPY = auto()


def card(
    side: Side, title: Message, phrase: Message, in_avalon: Message, rule: Message
) -> CharacterCard:
    return CharacterCard(side, Term.of(title, rule, phrase=phrase), Term.of(in_avalon, rule))


CARDS: dict[Role, CharacterCard] = {
    Character.COMMANDER: card(
        Side.RESISTANCE,
        msg("Commander"),
        msg("the Commander"),
        msg("Merlin"),
        msg("Loyal, and sees the spies. Loses the game if they name this player."),
    ),
    Character.BODY_GUARD: card(
        Side.RESISTANCE,
        msg("Body Guard"),
        msg("the Body Guard"),
        msg("Percival"),
        msg("Loyal, and is shown who knows the spies. If two are shown, one of them is a spy."),
    ),
    Character.FALSE_COMMANDER: card(
        Side.SPIES,
        msg("False Commander"),
        msg("the False Commander"),
        msg("Morgana"),
        msg("A spy who is shown to the guard as a second suspect."),
    ),
    Character.DEEP_COVER: card(
        Side.SPIES,
        msg("Deep Cover"),
        msg("Deep Cover"),
        msg("Mordred"),
        msg("A spy whom no loyal player sees."),
    ),
    Character.BLIND_SPY: card(
        Side.SPIES,
        msg("Blind Spy"),
        msg("the Blind Spy"),
        msg("Oberon"),
        msg("A spy who neither sees the other spies nor is seen by them."),
    ),
}


def sights(options: Options, others: list[Sight]) -> list[Sight]:
    spies, suspects = options.roles_on(Side.SPIES), (Character.COMMANDER, Character.FALSE_COMMANDER)
    return [
        *(sight.without(Character.BLIND_SPY) for sight in others),
        Sight((Character.COMMANDER,), spies, "spies").without(Character.DEEP_COVER),
        Sight((Character.BODY_GUARD,), suspects, "commanders"),
    ]
