"""Targeting: the leader chooses the mission as well as the team."""

from dataclasses import dataclass

from companion.games.resistance.board import MISSIONS
from companion.games.resistance.module import Module
from companion.games.resistance.moments import name_mission
from companion.games.resistance.options import Options
from companion.games.resistance.phrases import mission_title, team_wanted
from companion.games.resistance.pieces import Card
from companion.games.resistance.steps import Steps
from companion.messages import Message, Seat, msg, who
from companion.moments.lines import Line
from companion.moments.moment import Moment
from companion.moments.parts import Nameplate, Note, Term
from companion.moments.questions import Choices, Label
from companion.script import Event, Script, Switch, Undo, ask, say

SUCCESSES_TO_OPEN_THE_LAST = 2


class TargetWanted(Event, tag="target_wanted", frozen=True):
    leader: Seat
    team_sizes: tuple[int, ...]
    fails_needed: tuple[int, ...]


class TargetChosen(Event, tag="target_chosen", frozen=True):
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
        yield from say(TargetWanted(board.leader, board.team_sizes, board.fails_needed))
        board.mission = yield from ask(board.leader, "mission", missions)
        board.pieces(Target).mission_open = False
        # A round's first call for a team names its mission anyway.
        if board.rejections:
            yield from say(TargetChosen(board.mission, board.fails_to_fail))


def describe(event: Event, options: Options) -> Moment | None:
    match event:
        case TargetWanted(leader, sizes, fails):
            order = msg("{name}, choose a mission.", name=who(leader))
            labels = {
                at: Label(mission_title(at), team_wanted(size, needed))
                for at, size, needed in zip(MISSIONS, sizes, fails, strict=True)
            }
            return Moment(
                order,
                lines=(Line(order),),
                brief=lambda live: (Nameplate(leader), Note(on_offer(live.pointed))),
                choices=Choices(labels, argued=True),
            )
        case TargetChosen(mission, fails_needed):
            return Moment(lines=tuple(name_mission(mission, fails_needed)))
    return None


def on_offer(mission: int | None) -> Message:
    return msg("Mission {mission}?", mission=mission) if mission else msg("Pick a mission")


TITLE = msg("Targeting")
RULE = msg("The leader also picks the mission. Mission 5 opens once two are complete.")
TARGETING = Module(
    name="targeting",
    options=(Switch("targeting", TITLE, msg("The leader also chooses which mission to try.")),),
    pieces=lambda players, options: Target(options["targeting"]),
    steps=Targeting,
    chooses_mission=True,
    mission_open=lambda board: board.pieces(Target).mission_open,
    prompts={
        "mission": Undo(
            msg("Take back the choice of mission"),
            msg("The host has taken back the choice of mission."),
        )
    },
    describe=describe,
    briefing=lambda options: [Line(msg("The leader chooses each mission."))],
    lesson=lambda options: [
        Line(msg("The leader also picks the mission. The fifth opens once two are complete."))
    ],
    rules_text=lambda players, options: [Term.of(TITLE, RULE)],
)
