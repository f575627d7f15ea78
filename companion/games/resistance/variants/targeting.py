"""Targeting: the leader chooses the mission as well as the team."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.games.resistance.board import MISSIONS, Board
from companion.games.resistance.pieces import Card
from companion.script import Event, Line, Script, Seat, ask, number, say, who

SUCCESSES_TO_OPEN_THE_LAST = 2


@dataclass(frozen=True)
class TargetWanted(Event):
    leader: Seat


@dataclass(frozen=True)
class TargetChosen(Event):
    mission: int
    fails_needed: int


def choose_mission(board: Board) -> Script[None]:
    if not board.options.targeting:
        return
    last_is_open = board.results.count(Card.SUCCESS) >= SUCCESSES_TO_OPEN_THE_LAST
    missions = [each for each in board.unplayed if each != MISSIONS[-1] or last_is_open]
    yield from say(TargetWanted(board.leader))
    board.mission = yield from ask(board.leader, "mission", missions)
    # A round's first call for a team names its mission anyway.
    if board.rejections:
        yield from say(TargetChosen(board.mission, board.fails_to_fail))


def lines(event: Event) -> Iterator[Line]:
    match event:
        case TargetWanted(leader):
            yield Line(f"{who(leader)}, choose a mission.")
        case TargetChosen(mission, fails_needed):
            yield Line(f"Mission {number(mission)}.")
            if fails_needed > 1:
                yield Line("It takes two fail cards to stop this mission.")
