"""The rulebook, as a script."""

from collections.abc import Mapping
from typing import Any

from companion.games.resistance import events
from companion.games.resistance.board import MAX_REJECTIONS, Board, OpenTally, Report, Tally
from companion.games.resistance.events import Reason
from companion.games.resistance.hidden import Hidden
from companion.games.resistance.options import Options, Roles, Votes
from companion.games.resistance.pieces import Card, Side, Vote
from companion.games.resistance.reveal import deal, reveal
from companion.games.resistance.variants import assassination, check_in, inquisitor, targeting
from companion.games.resistance.variants.plots import rules as plots
from companion.script import (
    Outcome,
    Script,
    announce,
    ask,
    ask_each,
    ask_seats,
    pause,
    roll,
    say,
    seal,
    shuffle,
    tell,
)


def set_up(players: int, options: Mapping[str, Any]) -> tuple[Board, Script[Outcome]]:
    board = Board(players, Options(**options))
    return board, play(board, Hidden())


def play(board: Board, hidden: Hidden) -> Script[Outcome]:
    """A variant's step does nothing when that variant is not in play."""
    yield from begin(board, hidden)
    while (yield from build_team(board, hidden)):
        yield from go_on_mission(board, hidden)
        if board.winner is Side.RESISTANCE and (yield from assassination.attempt(board, hidden)):
            return (yield from win(Side.SPIES, Reason.ASSASSINATION))
        if board.winner:
            return (yield from win(board.winner, Reason.MISSIONS))
        yield from inquisitor.inquire(board, hidden)
        board.next_round()
    return (yield from win(Side.SPIES, Reason.REJECTIONS))


def begin(board: Board, hidden: Hidden) -> Script[None]:
    options = board.options
    board.leader = options.first_leader or (yield from roll("first leader", board.players))
    inquisitor.set_up(board)
    yield from plots.set_up(board, hidden)
    yield from tell(events.GameBegan(board.players, board.spy_count, options))
    if options.roles is Roles.DEALT:
        yield from deal(board, hidden)
    if not (yield from check_in.take_sides(board, hidden)):
        yield from ask_each(board.seats, "ready", ["ready"])
    yield from reveal(options)


def build_team(board: Board, hidden: Hidden) -> Script[bool]:
    """Leaders propose in turn until a team is approved, or five have been rejected."""
    while True:
        yield from plots.before_proposal(board, hidden)
        yield from targeting.choose_mission(board)
        yield from propose(board)
        if (yield from vote(board)) and not (yield from plots.no_confidence(board)):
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
    votes = yield from plots.opinions(board)
    yield from say(events.VoteOpened(board.rejections))
    voters = [seat for seat in board.seats if seat not in votes]
    votes |= yield from ask_each(voters, "vote", Vote, secret=True)
    approved_by = tuple(seat for seat in board.seats if votes[seat] is Vote.APPROVE)
    yield from seal(events.VotesCast(approved_by))
    yield from pause(events.VotesIn())
    counts = len(approved_by), board.players - len(approved_by)
    return OpenTally(*counts, approved_by) if board.options.votes is Votes.OPEN else Tally(*counts)


def count_tokens(board: Board) -> Script[Tally]:
    yield from plots.opinions_by_token(board)
    yield from say(events.TokensWanted(board.leader))
    approvals = yield from ask(board.leader, "tally", range(board.players + 1))
    return Tally(approvals, board.players - approvals)


def go_on_mission(board: Board, hidden: Hidden) -> Script[None]:
    face_up = yield from plots.spotlight(board, hidden)
    yield from say(events.CardsWanted())
    members = [seat for seat in board.team if seat not in face_up]
    played = yield from ask_each(members, "card", Card, secret=True, anonymous=True)
    face_down = {seat: hidden.counted(seat, card) for seat, card in played.items()}
    cards = face_up | face_down
    yield from seal(events.CardsPlayed(tuple(s for s in board.team if cards[s] is Card.FAIL)))
    yield from plots.close_eye(board, hidden, face_down)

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
