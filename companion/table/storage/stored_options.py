"""Options that any release may have stored, as this one understands them."""

from companion.script import Facts, Game, Json, Refused, SeatChoice, Several, to_json
from companion.script.options import Option


def remembered_options(game: Game, stored: Facts) -> Facts:
    """Only those that were stored, and that this release has and remembers."""
    return {
        option.name: understood(option, stored[option.name], game.players[-1])
        for option in game.options
        if option.name in stored and not isinstance(option, SeatChoice)
    }


def played_options(game: Game, stored: Facts, players: int) -> Facts:
    """A value for each of this release's options."""
    return {
        option.name: understood(option, stored.get(option.name, option.default), players)
        for option in game.options
    }


def understood(option: Option, value: Json, players: int) -> Json:
    if isinstance(option, Several) and isinstance(value, list):
        value = [known for known in option.values if known in value]
    try:
        return to_json(option.read(value, players))
    except Refused:
        return to_json(option.default)
