"""Which options can be played together, and which the table may not have meant."""

from collections.abc import Iterator

from companion.games.resistance.options import Options, Roles, seats_on
from companion.games.resistance.pieces import Side
from companion.script import Message, Refused, msg


def check(players: int, options: Options) -> None:
    for reason in objections(players, options):
        raise Refused(reason)


def objections(players: int, options: Options) -> Iterator[Message]:
    for module in options.in_play:
        yield from module.objections(players, options)
    rivals = [name for module in options.in_play if (name := module.changes_cards(players))]
    if len(rivals) > 1:
        yield msg(
            "{one} does not mix with {other}: only one module can change the mission cards.",
            one=rivals[0],
            other=rivals[1],
        )
    loyal, spies = (seats_on(side, players) for side in Side)
    if len(options.characters_on(Side.SPIES, players)) > spies:
        yield msg(
            "{players} players have only {spies:words} spies: leave out a spy's character.",
            players=players,
            spies=spies,
        )
    if len(options.characters_on(Side.RESISTANCE, players)) > loyal:
        yield msg(
            "Of {players} players only {loyal:words} are loyal: leave out a loyal character.",
            players=players,
            loyal=loyal,
        )


def advice(players: int, options: Options) -> Iterator[Message]:
    for module in options.modules:
        if module in options.in_play:
            yield from module.advice(players, options)
        else:
            idle = (each for each in module.options if options[each.name] != each.default)
            yield from (msg("{option} does nothing here.", option=each.title) for each in idle)
    if sum(module.box is not None for module in options.in_play) > 1:
        yield msg("Try one module at a time before you mix them.")
    if not options["night"] and options.roles is Roles.BOX:
        yield msg("With roles from the box, the night is always narrated.")
