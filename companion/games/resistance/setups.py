"""Sets of options: those that the lobby leads with, and which can be played together."""

from collections.abc import Iterator

from companion.games.resistance.boxes import EXPANSIONS, is_in_avalon
from companion.games.resistance.module import every_module, in_play
from companion.games.resistance.options import Options, Roles, Votes, seats_on
from companion.games.resistance.pieces import Side
from companion.messages import Message, listed, msg
from companion.script import Facts, NamedSetup, Refused

DEALT: Facts = {"roles": Roles.DEALT, "night": False}
FEWEST_FOR_A_GUARD = 7
FEWEST_FOR_THE_LADY = 7
MORE_EVIL = {
    7: ["blind_spy"],
    8: ["deep_cover"],
    9: ["deep_cover"],
    10: ["deep_cover", "blind_spy"],
}
"""Oberon and Mordred, at the sizes that suit them. One plain card is left for the Assassin."""


def setups(players: int, screens: bool, options: Options) -> Iterator[NamedSetup]:
    yield NamedSetup(
        "first_game",
        msg("First game"),
        msg("The lesson, then anonymous votes."),
        {},
        lesson=True,
    )
    classic: Facts = {"votes": Votes.OPEN}
    roles = classic | (DEALT if screens else {})
    if options["avalon_names"]:
        yield from avalon_setups(players, roles, options)
    else:
        yield NamedSetup("classic", msg("Classic"), msg("The printed rules: open votes."), classic)
        yield from commander_setups(players, roles, screens)
    yield NamedSetup(
        "eyes_open",
        msg("Eyes open"),
        msg("No night, for a deaf or blind guest. A screen reader needs headphones."),
        classic | DEALT,
    )


def commander_setups(players: int, roles: Facts, screens: bool) -> Iterator[NamedSetup]:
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


def avalon_setups(players: int, roles: Facts, options: Options) -> Iterator[NamedSetup]:
    """Avalon's named set-ups. Each adds characters to the one before."""

    def titles(cast: list[str]) -> list[Message]:
        return [options.terms[role].title for role in cast]

    cast = ["commander"]
    line = msg("The printed rules: open votes.")
    yield NamedSetup("merlin", msg("Merlin and the Assassin"), line, roles | {"characters": cast})
    additions = {"percival": ["body_guard", "false_commander"], "more_evil": MORE_EVIL.get(players)}
    for name, added in additions.items():
        if added:
            cast = [*cast, *added]
            title = msg("With {characters}", characters=listed(titles(added), "and"))
            line = listed(titles(cast), "comma")
            yield NamedSetup(name, title, line, roles | {"characters": cast})
    if players >= FEWEST_FOR_THE_LADY:
        lady = msg("Inquisitor")
        line = listed([*titles(cast), lady], "comma")
        yield NamedSetup("lady", lady, line, roles | {"characters": cast, "inquisitor": True})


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
            changed = (each for each in module.options if options[each.name] != each.default)
            idle = (each for each in changed if not each.applies(options))
            yield from (msg("{option} does nothing here.", option=each.title) for each in idle)
    added = [module for module in in_play(options) if module.box in EXPANSIONS]
    if len(added) > 1 and not (options["avalon_names"] and all(map(is_in_avalon, added))):
        yield msg("Try one module at a time before you mix them.")
    if not options["night"] and options.roles is Roles.BOX:
        yield msg("With roles from the box, the night is always narrated.")
