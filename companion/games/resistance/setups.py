"""The few sets of options that the lobby leads with."""

from collections.abc import Iterator

from companion.games.resistance.options import Roles, Votes
from companion.script import Facts, NamedSetup, msg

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
            msg("Commander and guard"),
            msg("Adds the Body Guard and the False Commander."),
            roles | {"characters": ["commander", "body_guard", "false_commander"]},
        )
    yield NamedSetup(
        "eyes_open",
        msg("Eyes open"),
        msg("No night, for a deaf or blind guest. A screen reader needs headphones."),
        classic | DEALT,
    )
