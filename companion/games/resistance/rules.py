"""The rulebook, as a script."""

from collections.abc import Mapping
from typing import Any

from companion.games.resistance import events
from companion.games.resistance.board import (
    MAX_REJECTIONS,
    Board,
    Card,
    OpenTally,
    Report,
    Side,
    Tally,
    Vote,
)
from companion.games.resistance.events import Reason
from companion.games.resistance.options import Options, Roles, Votes
from companion.script import (
    Outcome,
    Script,
    Seat,
    announce,
    ask,
    ask_each,
    ask_seats,
    confide,
    night,
    pause,
    roll,
    say,
    seal,
    shuffle,
    tell,
)

Sides = Mapping[Seat, Side]
"""Empty with box roles, where the companion knows nobody's side."""


def set_up(players: int, options: Mapping[str, Any]) -> tuple[Board, Script[Outcome]]:
    board = Board(players, Options(**options))
    return board, play(board)


def play(board: Board) -> Script[Outcome]:
    options = board.options
    board.leader = options.first_leader or (yield from roll("first leader", board.players))
    yield from tell(events.GameBegan(board.players, board.spy_count, options.roles, options.votes))
    sides = (yield from deal(board)) if options.roles is Roles.DEALT else {}
    yield from ask_each(board.seats, "ready", ["ready"])
    yield from night(events.NightFell())

    while (yield from build_team(board)):
        yield from go_on_mission(board, sides)
        if board.winner:
            return (yield from win(board.winner, Reason.MISSIONS))
        board.next_round()
    return (yield from win(Side.SPIES, Reason.REJECTIONS))


def deal(board: Board) -> Script[Sides]:
    loyal_count = board.players - board.spy_count
    deck = yield from shuffle(
        "roles", [Side.SPIES] * board.spy_count + [Side.RESISTANCE] * loyal_count
    )
    sides = dict(zip(board.seats, deck, strict=True))
    spies = frozenset(seat for seat, side in sides.items() if side is Side.SPIES)
    yield from seal(events.SpiesChosen(spies))
    for seat, side in sides.items():
        shown = spies - {seat} if side is Side.SPIES else frozenset()
        yield from confide(seat, events.RoleDealt(side, None, shown, frozenset()))
    return sides


def build_team(board: Board) -> Script[bool]:
    """Leaders propose in turn until a team is approved, or five have been rejected."""
    while True:
        yield from propose(board)
        if (yield from vote(board)):
            return True
        board.rejections += 1
        if board.rejections == MAX_REJECTIONS:
            return False
        board.pass_leadership()


def propose(board: Board) -> Script[None]:
    yield from say(
        events.TeamWanted(
            board.mission, board.leader, board.team_size, board.rejections, board.fails_to_fail
        )
    )
    board.team = yield from ask_seats(board.leader, "team", board.seats, board.team_size)
    yield from announce(events.TeamProposed(board.mission, board.leader, board.team))


def vote(board: Board) -> Script[bool]:
    count = count_tokens if board.options.votes is Votes.TOKENS else count_ballots
    board.last_vote = tally = yield from count(board)
    yield from announce(events.VoteCounted(tally, tally.approved))
    return tally.approved


def count_ballots(board: Board) -> Script[Tally]:
    yield from say(events.VoteOpened(board.rejections))
    votes = yield from ask_each(board.seats, "vote", Vote, secret=True)
    approved_by = tuple(seat for seat, vote in votes.items() if vote is Vote.APPROVE)
    yield from seal(events.VotesCast(approved_by))
    yield from pause(events.VotesIn())
    counts = len(approved_by), board.players - len(approved_by)
    return OpenTally(*counts, approved_by) if board.options.votes is Votes.OPEN else Tally(*counts)


def count_tokens(board: Board) -> Script[Tally]:
    yield from say(events.TokensWanted(board.leader))
    approvals = yield from ask(board.leader, "tally", range(board.players + 1))
    return Tally(approvals, board.players - approvals)


def go_on_mission(board: Board, sides: Sides) -> Script[None]:
    yield from say(events.CardsWanted())
    played = yield from ask_each(board.team, "card", Card, secret=True, anonymous=True)
    # The Resistance must play Success. Refusing a loyal Fail would show who is loyal.
    cards = {
        seat: Card.SUCCESS if sides.get(seat) is Side.RESISTANCE else card
        for seat, card in played.items()
    }
    yield from seal(events.CardsPlayed(tuple(seat for seat in cards if cards[seat] is Card.FAIL)))

    pile = yield from shuffle("mission cards", cards.values())
    for turned in range(len(pile) + 1):
        yield from pause(events.CardsTurned(tuple(pile[:turned]), len(pile)))

    fails = pile.count(Card.FAIL)
    result = Card.FAIL if fails >= board.fails_to_fail else Card.SUCCESS
    board.results[board.mission - 1] = result
    board.last_mission = Report(fails)
    yield from announce(events.MissionEnded(board.mission, board.team, fails, result))


def win(side: Side, reason: Reason) -> Script[Outcome]:
    yield from tell(events.GameEnded(side, reason))
    return Outcome(side.value, reason.value)
