"""What an investigation can show, and so what may be claimed of one."""

from companion.games.resistance.module import LookKind
from companion.games.resistance.modules.hunter.cards import LARGE_TABLE, Character
from companion.games.resistance.modules.hunter.steps import CHIEFS, ON_SCREEN, REAL_CARD
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Role


def answers(players: int, options: Options) -> tuple[str, ...]:
    chiefs = Character.RESISTANCE_CHIEF, Character.SPY_CHIEF
    return *(chiefs if players >= LARGE_TABLE else ("chief",)), "not_chief"


def by_hand(role: Role, players: int, options: Options) -> set[str]:
    if role == Character.DUMMY_AGENT:
        return {"not_chief", *by_hand(Character.RESISTANCE_CHIEF, players, options)}
    if role not in CHIEFS:
        return {"not_chief"}
    return {str(role) if players >= LARGE_TABLE else "chief"}


LOOKS = dict.fromkeys((ON_SCREEN, REAL_CARD), LookKind(answers, by_hand))
