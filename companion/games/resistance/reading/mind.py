"""What a stand-in answers."""

from collections.abc import Sequence
from random import Random

from companion.games.resistance.board import MAX_REJECTIONS, Board
from companion.games.resistance.events import RoleDealt
from companion.games.resistance.pieces import Side
from companion.games.resistance.reading.suspicion import suspicion
from companion.messages import Seat, msg
from companion.script import Decision, Event, Play, Question


def decide(
    play: Play[Board],
    confided: Sequence[Event],
    question: Question,
    seat: Seat,
    temperament: str,
    chance: Random,
) -> Decision:
    board, dice = play.board, Random(chance.random())
    spy = any(isinstance(e, RoleDealt) and e.side is Side.SPIES for e in confided)
    chances = suspicion(board.players, board.options, play.events)
    trusted = sorted(board.others(seat), key=lambda other: (chances[other - 1], dice.random()))
    match play.asking:
        case "team":
            team = sorted([seat, *trusted[: board.team_size - 1]])
            return Decision(team, msg("We have to start somewhere."))
        case "vote":
            keen = board.rejections == MAX_REJECTIONS - 1 or trusted[-1] not in board.team
            return Decision("approve" if keen else "reject")
        case "card":
            return Decision("fail" if spy else "success")
        case "assassinate":
            return Decision(trusted[0])
    return Decision(str(question.options[0]))
