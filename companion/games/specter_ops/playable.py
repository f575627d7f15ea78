"""What a board must have for a game to be played on it."""

from companion.games.specter_ops.grid import PLACES, within
from companion.games.specter_ops.terrain import (
    EXITS,
    PRINTED_VEHICLE_START,
    SECTIONS,
    START,
    VEHICLE_START,
    Terrain,
    reach,
)
from companion.messages import msg
from companion.script import Refused


def check_playable(terrain: Terrain) -> None:
    if START not in terrain.ground:
        raise Refused(msg("The agent starts on {space}, so it cannot be a structure.", space=START))
    for space in (VEHICLE_START, PRINTED_VEHICLE_START):
        if space not in terrain.roads:
            raise Refused(
                msg("The vehicle may start on {space}, so it must be a road.", space=space)
            )
    reachable = reach(START, len(PLACES), terrain.ground)
    for space in (*EXITS, VEHICLE_START):
        if space not in reachable:
            raise Refused(msg("{space} cannot be reached from {start}.", space=space, start=START))
    for section in SECTIONS:
        if not (sites := terrain.marked(section)):
            raise Refused(
                msg("No structure is marked {mark}, so that objective has no site.", mark=section)
            )
        for site in sites:
            if reachable.keys().isdisjoint(within(site, 1)):
                raise Refused(
                    msg(
                        "The objective site on {space} cannot be reached from {start}.",
                        space=site,
                        start=START,
                    )
                )
