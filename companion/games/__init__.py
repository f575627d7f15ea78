"""The games that the companion referees."""

from companion.games.exploit import EXPLOIT
from companion.games.resistance import RESISTANCE
from companion.games.specter_ops import SPECTER_OPS
from companion.messages import listed, msg
from companion.script import Game, Refused

GAMES = {game.name: game for game in [RESISTANCE, EXPLOIT, SPECTER_OPS]}
DEFAULT_GAME = RESISTANCE


def find_game(name: object) -> Game:
    if not isinstance(name, str) or name not in GAMES:
        raise Refused(
            msg("There is no such game; choose from {games}.", games=listed(GAMES, "comma"))
        )
    return GAMES[name]
