"""The games that the companion referees."""

from collections import UserDict
from pkgutil import resolve_name
from typing import Any

from companion.games.resistance import RESISTANCE
from companion.messages import listed, msg
from companion.script import Game, Refused


class Games(UserDict[str, Any]):
    """By name. One that is given as "module:NAME" is imported when it is first wanted."""

    def __getitem__(self, name: str) -> Game:
        if isinstance(self.data[name], str):
            self.data[name] = resolve_name(self.data[name])
        game: Game = self.data[name]
        return game


GAMES = Games(
    resistance=RESISTANCE,
    exploit="companion.games.exploit:EXPLOIT",
    specter_ops="companion.games.specter_ops:SPECTER_OPS",
)
DEFAULT_GAME = RESISTANCE


def find_game(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise Refused(
            msg("There is no such game; choose from {games}.", games=listed(GAMES, "comma"))
        )
    return GAMES[name]
