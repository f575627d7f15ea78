"""Targeting: the leader chooses the mission as well as the team."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.resistance.board import MISSIONS
from companion.games.resistance.lines import name_mission
from companion.games.resistance.module import Module
from companion.games.resistance.options import Options
from companion.games.resistance.pieces import Card
from companion.games.resistance.steps import Steps
from companion.script import Event, Line, Script, Seat, Switch, Term, Undo, ask, msg, say, who

SUCCESSES_TO_OPEN_THE_LAST = 2


@dataclass(frozen=True)
class TargetWanted(Event, name="target_wanted"):
    leader: Seat


@dataclass(frozen=True)
class TargetChosen(Event, name="target_chosen"):
    mission: int
    fails_needed: int


@dataclass
class Target:
    mission_open: bool
    """No mission has been chosen for the next team, so the board's `mission` is only the first."""


class Targeting(Steps):
    def before_proposal(self) -> Script[None]:
        self.board.pieces(Target).mission_open = True
        yield from ()

    def choose_mission(self) -> Script[None]:
        board = self.board
        last_is_open = board.results.count(Card.SUCCESS) >= SUCCESSES_TO_OPEN_THE_LAST
        missions = [each for each in board.unplayed if each != MISSIONS[-1] or last_is_open]
        yield from say(TargetWanted(board.leader))
        board.mission = yield from ask(board.leader, "mission", missions)
        board.pieces(Target).mission_open = False
        # A round's first call for a team names its mission anyway.
        if board.rejections:
            yield from say(TargetChosen(board.mission, board.fails_to_fail))


def lines(event: Event, options: Options) -> Iterator[Line]:
    match event:
        case TargetWanted(leader):
            yield Line(msg("{name}, choose a mission.", name=who(leader)))
        case TargetChosen(mission, fails_needed):
            yield from name_mission(mission, fails_needed)


TITLE = msg("Targeting")
RULE = msg("The leader also picks the mission. Mission 5 opens once two are complete.")
TARGETING = Module(
    name="targeting",
    options=(Switch("targeting", TITLE, msg("The leader also chooses which mission to try.")),),
    pieces=lambda players, options: Target(options["targeting"]),
    steps=Targeting,
    prompts={
        "mission": Undo(
            msg("Take back the choice of mission"),
            msg("The host has taken back the choice of mission."),
        )
    },
    lines=lines,
    briefing=lambda options: [Line(msg("The leader chooses each mission."))],
    lesson=lambda options: [
        Line(msg("The leader also picks the mission. The fifth opens once two are complete."))
    ],
    rules_text=lambda players, options: [Term.of(TITLE, RULE)],
)
