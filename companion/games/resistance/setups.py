"""Sets of options: those that the lobby leads with, and which can be played together."""

from collections.abc import Iterator

from companion.games.resistance.module import every_module, in_play
from companion.games.resistance.options import Options, Roles, Votes, seats_on
from companion.games.resistance.pieces import Side
from companion.messages import Message, msg
from companion.script import Facts, NamedSetup, Refused

DEALT: Facts = {"roles": Roles.DEALT, "night": False}
FEWEST_FOR_A_GUARD = 7


def setups(players: int, screens: bool) -> Iterator[NamedSetup]:
    yield NamedSetup(
        "first_game",
        msg("First game"),
        msg("The lesson, then anonymous votes."),
        {},
        lesson=True,
    )
    classic: Facts = {"votes": Votes.OPEN}
    yield NamedSetup("classic", msg("Classic"), msg("The printed rules: open votes."), classic)
    roles = classic | (DEALT if screens else {})
    yield NamedSetup(
        "commander",
        msg("Commander"),
        msg("One loyal player knows the spies. Dealt on screens.")
        if screens
        else msg("One loyal player knows the spies. Use the box's cards."),
        roles | {"characters": ["commander"]},
    )
    if players >= FEWEST_FOR_A_GUARD:
        yield NamedSetup(
            "guarded_commander",
            msg("Commander and guard", avalon="Merlin and Percival"),
            msg("Adds the Body Guard and the False Commander."),
            roles | {"characters": ["commander", "body_guard", "false_commander"]},
        )
    yield NamedSetup(
        "eyes_open",
        msg("Eyes open"),
        msg("No night, for a deaf or blind guest. A screen reader needs headphones."),
        classic | DEALT,
    )


def check(players: int, options: Options) -> None:
    for reason in objections(players, options):
        raise Refused(reason)


def objections(players: int, options: Options) -> Iterator[Message]:
    for module in in_play(options):
        yield from module.objections(players, options)
    rivals = [name for module in in_play(options) if (name := module.changes_cards(players))]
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
    for module in every_module(options):
        if module in in_play(options):
            yield from module.advice(players, options)
        else:
            idle = (each for each in module.options if options[each.name] != each.default)
            yield from (msg("{option} does nothing here.", option=each.title) for each in idle)
    if sum(module.box is not None for module in in_play(options)) > 1:
        yield msg("Try one module at a time before you mix them.")
    if not options["night"] and options.roles is Roles.BOX:
        yield msg("With roles from the box, the night is always narrated.")
