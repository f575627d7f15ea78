"""The rulebook, as a script."""

from collections.abc import Mapping
from typing import Any

from companion.games.specter_ops import agent_turn, events, hunter_turn
from companion.games.specter_ops.board import (
    LAST_ROUND,
    TRAITOR_PLAYERS,
    VEHICLE_RANGE,
    Board,
    Options,
)
from companion.games.specter_ops.hunt import GameOver, Hunt
from companion.games.specter_ops.set_up import lay_out, prepare
from companion.messages import Seat
from companion.script import Outcome, Script, ask_first, say, tell


def set_up(players: int, options: Mapping[str, Any]) -> tuple[Board, Script[Outcome]]:
    hunt = lay_out(players, Options(**options))
    return hunt.board, play(hunt)


def play(hunt: Hunt) -> Script[Outcome]:
    yield from prepare(hunt)
    outcome = Outcome("hunters", "time")
    try:
        for hunt.board.round in range(1, LAST_ROUND + 1):
            yield from play_round(hunt)
    except GameOver as end:
        outcome = Outcome(end.winner, end.reason)
    hunt.board.acting = None
    yield from tell(events.GameEnded(str(outcome.winner), outcome.reason))
    if outcome.winner == "agent" and hunt.board.players == TRAITOR_PLAYERS:
        yield from say(events.TraitorWon())
    return outcome


def play_round(hunt: Hunt) -> Script[None]:
    board = hunt.board
    board.fuel = VEHICLE_RANGE
    for hunter in board.hunters:
        hunter.acted = False
    yield from tell(events.RoundBegan(board.round))
    for agent in hunt.agents:
        yield from agent_turn.take_turn(hunt, agent)
    yield from say(events.HuntersUp())
    while orders := open_orders(hunt):
        yield from hunter_turn.take_turn(hunt, (yield from ask_first("hunt", orders)))


def open_orders(hunt: Hunt) -> dict[Seat, list[str]]:
    """Hunters go in any order: whichever answers first is next."""
    orders: dict[Seat, list[str]] = {}
    for hunter in hunt.board.hunters:
        if not hunter.acted:
            orders.setdefault(hunter.seat, []).extend(hunter_turn.orders_for(hunt, hunter))
    return orders
